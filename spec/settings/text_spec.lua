local latch = require "latch"
local support = require "spec.support.game"

local HEADER = "# latch settings 1\n"
local CLEAN = HEADER
  .. [[
crouch =
jump = key:j, pad:east
move.left = key:q
move.deadzone = 0.15
sprint.toggle = true
]]

local function new_player(changes)
  local actions = {
    jump = { "key:space", "pad:south" },
    crouch = { "key:c" },
    sprint = { "key:lshift" },
    move = { "pad:leftstick", left = "key:a", right = "key:d", up = "key:w", down = "key:s" },
  }
  for name, action in pairs(changes or {}) do
    actions[name] = action or nil
  end
  return support.new({ actions = actions }).player
end

describe("settings text", function()
  local player

  before_each(function()
    player = new_player()
  end)

  describe("save", function()
    it("gives only the version line when nothing differs", function()
      player:rebind("jump", "key:j")
      player:rebind("jump", "key:space")
      player:set("move", "deadzone", 0.25)
      player:set("sprint", "toggle", false)
      assert.equal(HEADER, player:save())
    end)

    it("lists the differences in one order, whatever the order of the changes", function()
      player:set("sprint", "toggle", true)
      player:set("move", "deadzone", 0.15)
      player:rebind("move.left", "key:q")
      player:rebind("jump", "pad:east", "key:j")
      player:unbind "crouch"
      assert.equal(CLEAN, player:save())
    end)

    it(
      "keeps a dead zone that is the default of a stick but not of the trigger beside it",
      function()
        player = new_player { gas = { "pad:righttrigger", "pad:rightstick.up" } }
        player:set("gas", "deadzone", 0.25)
        assert.equal(HEADER .. "gas.deadzone = 0.25\n", player:save())
      end
    )

    it("keeps a default that another option needs", function()
      player = new_player { gas = { "pad:righttrigger" } }
      player:set("gas", "deadzone", 0.1)
      player:set("gas", "outer", 0.2)
      assert.same({}, player:load(player:save()))
      assert.equal(0.2, player:get("gas", "outer"))
    end)
  end)

  describe("load", function()
    it("resets what the text does not name", function()
      player:rebind("move.up", "key:z")
      player:set("jump", "hold", 1)
      assert.same({}, player:load(CLEAN))
      assert.equal(CLEAN, player:save())
      assert.same({}, player:load "")
      assert.equal(HEADER, player:save())
    end)

    it("applies options that only go together, in any order", function()
      player = new_player { dash = { "key:x", hold = 0.5, release = 0.4 } }
      local lines = "dash.within = 0.2\ndash.press = 0.2\ndash.hold = 0\ndash.release = 0.1"
      assert.same({}, player:load(lines))
      assert.equal(0.2, player:get("dash", "within"))
      assert.equal(0.2, player:get("dash", "press"))
    end)

    it("lets the later of two lines win, and reports the earlier", function()
      assert.same(
        { { line = 1, message = "line 2 sets jump again" } },
        player:load "jump = key:j\njump = key:k"
      )
      assert.same({ "key:k" }, player:bindings "jump")
    end)

    for good, bad in pairs {
      ["jump = key:k"] = "jump = key:spcae",
      ["crouch = key:k"] = "crouch = mouse:motion",
      ["move = pad:rightstick"] = "move = key:w",
      ["jump.release = 0.1"] = "jump.release = 0.9",
    } do
      it(("keeps %s when %s follows"):format(good, bad), function()
        local problems = player:load(table.concat({ good, bad, bad }, "\n"))
        assert.same({ 2, 3 }, { problems[1].line, problems[2].line, problems[3] })
        assert.equal(HEADER .. good .. "\n", player:save())
      end)
    end

    it("keeps the last of the bad lines for one name", function()
      assert.equal(3, #player:load "move = key:w\nmove = key:oops\nmove = key:s")
      assert.equal(HEADER .. "move = key:s\n", player:save())
    end)

    it("never runs the text, nor takes it for a format", function()
      local problems = player:load 'os.exit(1)\njump = error("%s%n")\nmove.curve = 1+1\n%d = %1'
      assert.equal(4, #problems)
      assert.matches('"error("%s%n")"', problems[2].message, 1, true)
      assert.equal(1, player:get("move", "curve"))
    end)
  end)

  describe("reads like the clean file", function()
    for name, edited in pairs {
      ["with a byte-order mark"] = "\239\187\191" .. CLEAN,
      ["with a byte-order mark and no version line"] = "\239\187\191" .. CLEAN:sub(#HEADER + 1),
      ["with CRLF"] = CLEAN:gsub("\n", "\r\n"),
      ["with CR"] = CLEAN:gsub("\n", "\r"),
      ["with no last newline"] = CLEAN:sub(1, -2),
      ["with blank lines"] = "\n" .. CLEAN:gsub("\n", "\n\n \t\n"),
      ["with comment lines"] = CLEAN:gsub("\n", "\n# jump = key:x\n  ; crouch = key:y\n"),
      ["with comments after values"] = CLEAN:gsub("\n", " # note: mine, too\n"),
      ["with semicolon comments after values"] = CLEAN:gsub("\n", " ; note: mine, too\n"),
      ["with tabs"] = CLEAN:gsub(" ", "\t"),
      ["with no spaces"] = CLEAN:gsub(" ", ""),
      ["with spaces everywhere"] = CLEAN:gsub("[\n=,:]", "  %0  "),
      ["with non-breaking spaces"] = CLEAN:gsub(" ", "\194\160"),
      ["with values in capitals"] = CLEAN:gsub("=[^\n]*", string.upper),
      ["with options and directions in capitals"] = CLEAN:gsub("%.%a+", string.upper),
      ["with an alias and a last comma"] = CLEAN:gsub("pad:east", "pad:b,"),
      ["with action names in capitals"] = CLEAN:upper(),
      ["with marks between the words of names"] = CLEAN:gsub("deadzone", "Dead Zone")
        :gsub("jump", "_jump"),
      ["with values in quotes"] = CLEAN:gsub("= ?([^\n]*)", '= "%1"'),
      ["with each source in curled quotes"] = CLEAN:gsub("%a+:%a+", "“%0”"),
      ["as a Lua table has it"] = CLEAN:gsub("%a+:%a+", "'%0'"):gsub("= ?([^\n]*)", "= { %1 },"),
      ["as JSON has it"] = CLEAN:gsub("\n([%a.]+) = ?([^\n]*)", '\n"%1": [%2],'),
      ["with colons"] = CLEAN:gsub(" =\n", " = none\n"):gsub(" =", ":"),
      ["with no equals signs"] = CLEAN:gsub(" = ", " "),
      ["with spaces between sources"] = CLEAN:gsub(",", ""),
      ["with no prefixes, where one device has the name"] = CLEAN:gsub("%a+:", ""),
      ["with the names of devices and printed labels"] = CLEAN:gsub("key:", "Keyboard:")
        :gsub("pad:east", "gamepad:Circle"),
      ["with a decimal comma"] = CLEAN:gsub("0%.15", "0,15"),
      ["with a percentage"] = CLEAN:gsub("0%.15", "15 %%"),
      ["with yes for true"] = CLEAN:gsub("true", "Yes"),
      ["with the comments of C and Lua"] = CLEAN:gsub("\n", " # a\n// a = b\n  -- c\n")
        :gsub("true #", "true //")
        :gsub("east #", "east --"),
      ["with a later comment that looks like a version"] = CLEAN
        .. "# latch settings 2 player layout\n# latch settings 3\n",
      ["with such a comment and no version"] = CLEAN:gsub("1\n", "2 player layout\n", 1),
      ["with a number spelt another way"] = CLEAN:gsub("0%.15", "+.150"),
    } do
      it(name, function()
        assert.same({}, player:load(edited))
        assert.equal(CLEAN, player:save())
      end)
    end
  end)

  describe("takes the one meaning of", function()
    for typed, plain in pairs {
      ["jump = key:Enter, Esc, pad:L1"] = "jump = key:return, key:escape, pad:leftshoulder",
      ["jump = key:Page Up, pad:left_trigger"] = "jump = key:pageup, pad:lefttrigger",
      ["jump = key:Left-Shift, key:ctrl-s"] = "jump = key:lshift, key:ctrl+s",
      ["jump = Left Click, pad:left click"] = "jump = mouse:left, pad:leftclick",
      ["jump = LeftShift, Num 5, R"] = "jump = key:lshift, key:kp5, key:r",
      ["jump = Left Ctrl + Right Click, LMB"] = "jump = key:lctrl+mouse:right, mouse:left",
      ["jump = dpad up, ZL, Options"] = "jump = pad:dpad.up, pad:lefttrigger, pad:start",
      ["jump = Control + S, key:alt-f4"] = "jump = key:ctrl+s, key:alt+f4",
      ["jump = key:,, key:;"] = "jump = key:comma, key:semicolon",
      ['jump = "char:"", \'char:,\', [char:]]'] = 'jump = char:", char:,, char:]',
      ["jump = key:w ; up"] = "jump = key:w",
      ["jump = key:w;"] = "jump = key:w",
      ["jump = ., /, -"] = "jump = key:period, key:slash, key:minus",
      ["jump: char:="] = "jump = char:=",
      ["jump.repeats = 0,5, 0,25"] = "jump.repeats = 0.5, 0.25",
      ["jump.repeats = 0,5,0,25"] = "jump.repeats = 0.5, 0.25",
      ["jump.repeats = (500ms 0.25s)"] = "jump.repeats = 0.5, 0.25",
      ["jump.press = 1,000"] = "jump.press = 1",
      ["jump.scale = 0,125"] = "jump.scale = 0.125",
      ["jump.turbo = off\njump.toggle = 1"] = "jump.toggle = true",
      ["move.shape = 'Axial'"] = "move.shape = axial",
      ["move.invertY.Gamepad = on"] = "move.pad.invert_y = true",
      ["Rumble.Strength = 50%"] = "rumble.strength = 0.5",
    } do
      it(typed, function()
        assert.same({}, player:load(typed))
        assert.equal(HEADER .. plain .. "\n", player:save())
      end)
    end
  end)

  it("takes each button as a prompt shows it, if that is in several words", function()
    local input, count = latch.fake(), 0
    local devices = { key = input.keyboard, mouse = input.mouse, pad = input.pads[1] }
    for prefix, device in pairs(devices) do
      for _, name in ipairs(device:sources()) do
        local source = prefix .. ":" .. name
        local is_plain = name ~= "any" and not name:find "^nav"
        if is_plain and pcall(player.rebind, player, "jump", source) then
          local label = input:label(source)
          if label:find "^%a[%a-]+ [%w ]+$" then
            assert.same({}, player:load("jump = " .. label))
            assert.same({ source }, player:bindings "jump")
            count = count + 1
          end
        end
      end
    end
    assert.is_true(count > 100)
  end)

  it("reports a name that two actions have the letters of, and applies the exact ones", function()
    player = new_player { Jump = { "key:u" } }
    assert.same(
      { { line = 2, message = '"JUMP" could be the action Jump or jump' } },
      player:load "jump = key:j\nJUMP = key:k\nJump = key:l"
    )
    assert.equal(HEADER .. "Jump = key:l\njump = key:j\nJUMP = key:k\n", player:save())
  end)

  it("does not let a line that an older release kept undo the player's later choice", function()
    assert.same(
      { { line = 2, message = "line 1 sets jump by its exact name" } },
      player:load "jump = key:k\nJUMP = key:j"
    )
    assert.equal(HEADER .. "jump = key:k\n", player:save())
  end)

  it("keeps a bad line with a loose name once, until what it names is changed", function()
    assert.equal(2, #player:load "JUMP = key:oops\nsprint: key:oops")
    player:rebind("jump", "key:space")
    assert.equal(HEADER .. "sprint: key:oops\n", player:save())
  end)

  describe("reports by its number, keeps, and spares the others from", function()
    for line, words in pairs {
      ["jump.repeats = 0.4"] = "repeats takes a delay and an interval",
      ["jump.repeats = 1,2"] = '"1,2" may have a decimal comma',
      ["move.scale = 1,500"] = '"1,500" has two readings: write 1.500 or 1500',
      ["move.curve = 1, 5"] = 'curve must be a number from 0.01 to 100, got "1, 5"',
      ["move.curve = 50%"] = 'got "50%"',
      ["jump.hold = 2 min"] = 'got "2 min"',
      ["move.invert_y = maybe"] = 'invert_y must be true or false, got "maybe"',
      ["move.hold = 1"] = "hold has no meaning for an action of type vector",
      ["move.fine = true"] = "fine can only be declared",
      ["move.pda.scale = 2"] = 'unknown prefix "pda" (did you mean "pad"?)',
      ["move.pad.toggle = on"] = "toggle is for the whole action",
      ["rumble.strength = 150%"] = "strength must be a number from 0 to 1, got 1.5",
      ["sprnit = key:x"] = 'unknown action "sprnit" (did you mean "sprint"?)',
      ["sprint = key:retrun"] = '(did you mean "key:return"?)',
      ["sprint = mouse:2"] = '(did you mean "mouse:right"?)',
      ["sprint = left"] = '"left" needs a prefix: key:left or mouse:left',
      ["sprint = pad:Share"] = 'unknown source "pad:share"',
      ["sprint = key:ctrl key:x"] = 'put "+" or "," between key:ctrl and key:x',
      ['sprint = "key:x'] = "a quote or bracket is not closed",
      ["move.curve = 0x2"] = 'curve must be a number from 0.01 to 100, got "0x2"',
      ["move.curve = nan"] = "curve must be a number",
      ["move.curve = 1e999"] = "curve must be a number",
      ["move.curve ="] = "curve must be a number",
      ["move.shape = round"] = 'shape must be "radial" or "axial"',
      ["jump.release = 0.9"] = "release must not be above press",
      ["move.curv = 2"] = '(did you mean "curve"?)',
      ["jump.left = key:x"] = 'unknown option or direction "left"',
      ["sprint = key:ctrl+;"] = '"key:ctrl+" lacks a name',
      ["sprint = key:+"] = '"key:+" lacks a name',
      ["sprint = x"] = '"x" needs a prefix',
      ["sprint = key:x; pad:west"] = "put commas between sources",
      ["sprint = tab; enter"] = "put commas between sources",
      ["sprint = ,"] = '"," could be a key or a slip: write char:, or take it out',
      ['sprint = ","'] = '"," could be a key or a slip',
      ["sprint = , key:x"] = '"," could be a key or a slip',
      ["sprint = key:x, ,"] = '"," could be a key or a slip',
      ["sprint = { key:x,, key:y }"] = '"," could be a key or a slip',
      ["sprint = ;"] = '";" could be a key or a slip',
      ["sprint = ;, key:x"] = '";" could be a key or a slip',
      ["sprint = key:x, #"] = '"#" could be a key or a slip',
      ["sprint = char:\233"] = "in UTF-8",
      ["sprint = char:e\204\129"] = "whose accent is a second one",
      ["move = key:x"] = "key:x has no direction",
      ["sprint:"] = 'expected "name = value"',
      ["sprint = " .. ("key:x, "):rep(64) .. "key:y"] = "at most 64 bindings",
    } do
      it(line:sub(1, 30):gsub("\233", "(Latin-1)"), function()
        local problems =
          player:load((CLEAN:gsub("crouch =\n", "%0\r\n" .. line:gsub("%%", "%%%%") .. "\r\n")))
        assert.equal(1, #problems)
        assert.equal(4, problems[1].line)
        assert.matches(words, problems[1].message, 1, true)
        assert.equal(CLEAN .. line .. "\n", player:save())
      end)
    end
  end)

  it("drops a kept line once the player changes or resets what it names", function()
    player:load "jump = key:oops\nmove.curve = 0\ncrouch.hold = long\nfly = key:f\noops"
    player:rebind("jump", "key:space")
    player:set("move", "curve", 1)
    assert.equal(HEADER .. "crouch.hold = long\nfly = key:f\noops\n", player:save())
    player:reset()
    assert.equal(HEADER .. "fly = key:f\n", player:save())
  end)

  it("does not let a line that clashed apply later, after its action has changed", function()
    local text = HEADER .. "move.deadzone = 0.5\nmove.outer = 0.4\n"
    assert.equal(1, #player:load(text))
    player:rebind("jump", "key:j")
    player:reset "jump"
    assert.equal(text, player:save())
    player:set("move", "deadzone", 0.1)
    assert.equal(HEADER .. "move.deadzone = 0.1\n", player:save())
  end)

  it("keeps a line that can never apply through other changes to its action", function()
    assert.equal(2, #player:load "move = key:w\nmove.left = key:oops")
    player:set("move", "curve", 2)
    assert.equal(HEADER .. "move.curve = 2\nmove = key:w\nmove.left = key:oops\n", player:save())
  end)

  describe("refuses whole, changing nothing,", function()
    local utf16 = CLEAN:gsub(".", "%0\0")
    for name, case in pairs {
      ["a newer format"] = { "# latch settings 2\njump = key:x", "format 2" },
      ["a newer format as Notepad saves it"] = {
        "\239\187\191\r\n#Latch  settings 10",
        "format 10",
      },
      ["a newer format under a title"] = { "# Mine\n# latch settings 2 # old\n", "format 2" },
      ["UTF-16"] = { "\255\254" .. utf16, "UTF-16" },
      ["UTF-16 with no mark"] = { "\0" .. utf16:sub(1, -2), "UTF-16" },
      ["more than 1 MiB"] = { ("\n"):rep(1024 * 1024 + 1), "larger than 1 MiB" },
    } do
      it(name, function()
        player:load(CLEAN)
        local problems, message = player:load(case[1])
        assert.is_nil(problems)
        assert.matches(case[2], message, 1, true)
        assert.equal(CLEAN, player:save())
      end)
    end
  end)

  it("reads exactly 1 MiB", function()
    assert.same({}, player:load(("#"):rep(1024 * 1024 - #CLEAN) .. CLEAN))
    assert.equal(CLEAN, player:save())
  end)

  describe("after a game's update", function()
    it("gives a new action its default, and leaves an unbound one unbound", function()
      player = new_player { dash = { "key:x" } }
      assert.same({}, player:load(CLEAN))
      assert.same({ "key:x" }, player:bindings "dash")
      assert.same({}, player:bindings "crouch")
    end)

    it("follows new defaults only where the player chose nothing", function()
      player =
        new_player { move = { "pad:dpad", left = "key:left", up = "key:up", deadzone = 0.3 } }
      assert.same({}, player:load(CLEAN))
      assert.same({ "key:up", "pad:dpad.up" }, player:bindings "move.up")
      assert.same({ "key:q", "pad:dpad.left" }, player:bindings "move.left")
      assert.equal(0.15, player:get("move", "deadzone"))
    end)

    it("keeps the choices for an action that is gone or of another type", function()
      local updated = new_player { jump = false, move = { "pad:leftstick.x" } }
      local problems = updated:load(CLEAN)
      assert.same({ 3, 4 }, { problems[1].line, problems[2].line, problems[3] })
      assert.same({}, player:load(updated:save()))
      assert.equal(CLEAN, player:save())
    end)
  end)
end)
