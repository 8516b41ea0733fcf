local support = require "spec.support.game"
local near, raises, listed = support.near, support.raises, support.listed

local FRENCH_ROW = {}
for digit, character in ("1& 2é 3\" 4' 5( 6- 7è 8_ 9ç 0à"):gmatch "(%d)(%S+)" do
  FRENCH_ROW[digit] = character
end

describe("the keyboard", function()
  local game, input, fake, keyboard

  local function start(options)
    game = support.new({
      actions = { up = { "key:up" }, jump = { "key:space" }, undo = { "key:ctrl+char:z" } },
    }, options)
    input, fake, keyboard = game.input, game.fake, game.input.keyboard
  end

  before_each(function()
    start()
  end)

  it("answers to names in any letter case", function()
    fake:press "KEY:Space"
    assert.same({ "jump pressed" }, game.frame())
    assert.is_true(keyboard:pressed "SPACE")
    assert.equal(1, keyboard:value "space")
  end)

  it("refuses prefixes, chords and unknown keys", function()
    raises("one source with no prefix", function()
      keyboard:down "key:space"
    end)
    raises("one source with no prefix", function()
      keyboard:down "ctrl+s"
    end)
    raises('unknown keyboard source "spcae" (did you mean "space"?)', function()
      keyboard:down "spcae"
    end)
  end)

  it("lists its sources, each made of letters and digits and each with a label", function()
    local names = keyboard:sources()
    assert.is_true(#names > 200)
    for _, name in ipairs(names) do
      assert.matches("^[a-z0-9]+$", name)
      assert.is_false(keyboard:down(name))
      assert.matches("%S", input:label("key:" .. name))
    end
  end)

  it("lists an auto-repeat, and never takes it for a press", function()
    fake:press "key:space"
    game.frame()
    fake:press "key:space"
    assert.same({}, game.frame())
    assert.same({ "repeat key:space" }, listed(input:events(), "kind", "source"))
  end)

  it("holds shift while either side is down", function()
    fake:press "key:lshift"
    fake:press "key:rshift"
    fake:release "key:lshift"
    game.frame()
    assert.same({ "shift pressed" }, support.edges_of(keyboard, { "shift", "ctrl" }))
    fake:release "key:rshift"
    game.frame()
    assert.same({ "shift released" }, support.edges_of(keyboard, { "shift", "ctrl" }))
  end)

  it("presses any again for each further key", function()
    fake:press "key:a"
    fake:press "key:b"
    fake:release "key:a"
    game.frame()
    assert.same({ "any pressed x2", "any released" }, support.edges_of(keyboard, { "any" }))
    assert.is_true(keyboard:down "any")
  end)

  it("cancels what is held when focus is lost, and releases nothing", function()
    fake:press "key:space"
    fake:press "key:up"
    game.step()
    fake:focus(false)
    assert.same({ "jump cancelled", "up cancelled" }, game.step())
    assert.same({ "space cancelled" }, support.edges_of(keyboard, { "space" }))
    assert.same({ false, false }, { input:focused(), game.player:down "jump" })
    fake:release "key:space"
    fake:tap "key:up"
    fake:focus(true)
    fake:release "key:up"
    assert.same({}, game.step())
    assert.is_true(input:focused())
  end)

  it("takes a key that was held before the Controls began for no press", function()
    fake:press "key:p"
    game.frame()
    local late = input:controls { actions = { pause = { "key:p", toggle = true } } }
    local function is_paused()
      game.frame(10)
      return late:down "pause"
    end
    assert.is_false(is_paused())
    fake:press "key:p"
    assert.is_false(is_paused())
    fake:release "key:p"
    fake:press "key:p"
    assert.is_true(is_paused())
    fake:press "key:p"
    assert.is_true(is_paused())
    fake:release "key:p"
    fake:press "key:p"
    assert.is_false(is_paused())
  end)

  describe("with debounce", function()
    before_each(function()
      start { debounce = 0.025 }
    end)

    it("takes repeats that come as release and press for one press", function()
      fake:press "key:up"
      game.wait(500)
      for _ = 1, 50 do
        fake:release "key:up"
        game.wait(1)
        fake:press "key:up"
        game.wait(29)
      end
      fake:release "key:up"
      assert.same({ "up pressed" }, game.frame(10))
      assert.is_true(game.player:down "up")
      assert.same({ "up released" }, game.frame(20))
      near({ 2.025 }, input:events()().time)
    end)

    it("lets a slower double tap through", function()
      fake:tap "key:up"
      game.wait(26)
      fake:tap "key:up"
      assert.same({ "up pressed x2", "up released x2" }, game.frame(26))
    end)

    it("cancels a key whose release is still waiting when focus is lost", function()
      fake:tap "key:up"
      fake:focus(false)
      assert.same({ "up pressed", "up cancelled" }, game.frame(100))
    end)
  end)

  describe("in a French layout", function()
    local FRENCH = { w = "z", z = "w", q = "a", a = "q", ["2"] = "é", leftbracket = "^" }

    it("labels keys by what they type", function()
      assert.equal("W", input:label "key:w")
      fake:layout(FRENCH)
      game.frame()
      assert.same({ "layout" }, listed(input:events(), "kind"))
      for source, label in pairs {
        ["key:w"] = "Z",
        ["key:2"] = "É",
        ["key:leftbracket"] = "^",
        ["key:space"] = "Space",
        ["key:ctrl+char:z"] = "Ctrl+Z",
      } do
        assert.equal(label, input:label(source))
      end
    end)

    it("finds a character on the key that types it", function()
      fake:layout(FRENCH)
      fake:press "key:lctrl"
      fake:tap "key:z"
      assert.same({}, game.frame())
      fake:tap "key:w"
      assert.same({ "undo pressed", "undo released" }, game.frame())
    end)

    it("cancels a character whose key the change takes away", function()
      fake:press "key:lctrl"
      fake:press "key:z"
      game.frame()
      fake:layout(FRENCH)
      assert.same({ "undo cancelled" }, game.frame())
    end)

    it("changes the prompts", function()
      local player = input:controls { actions = { ahead = { "key:w" }, two = { "char:É" } } }
      fake:layout(FRENCH)
      fake:press "key:2"
      game.frame()
      assert.equal("Z", player:prompt "ahead")
      assert.is_true(player:pressed "two")
    end)
  end)

  it("keeps a shortcut that no key types where a US board has it", function()
    fake:layout { z = "я" }
    fake:press "key:lctrl"
    fake:press "key:z"
    assert.same({ "undo pressed" }, game.frame())
    assert.equal("Я", input:label "key:z")
  end)

  it("takes the names that LÖVE gives to scancodes", function()
    for written, name in pairs {
      ["."] = "period",
      [","] = "comma",
      ["/"] = "slash",
      ["\\"] = "backslash",
      ["="] = "equals",
      ["kp-"] = "kpminus",
      ["KP+"] = "kpplus",
      ["nonus#"] = "nonushash",
      acback = "appback",
    } do
      local player = input:controls { actions = { act = { "key:ctrl+" .. written } } }
      assert.same({ "key:ctrl+" .. name }, player:bindings "act")
      fake:tap("key:" .. written)
      game.frame()
      assert.same({ true, true }, { keyboard:pressed(name), keyboard:pressed(written) })
    end
  end)

  it("labels a number row that takes Shift by its digits", function()
    fake:layout(FRENCH_ROW)
    game.frame()
    assert.same({ "1", "0" }, { input:label "key:1", input:label "key:0" })
  end)

  describe("with a character", function()
    local GERMAN = {
      ["7"] = { "7", "/", "{" },
      slash = { "-", "_" },
      minus = { "ß", "?" },
      leftbracket = "ü",
      q = { "q", "", "@" },
      ["2"] = { "2", '"' },
    }

    -- The keys that the fake presses to type it.
    local function keys_for(character)
      fake:tap("char:" .. character)
      game.frame()
      local names = {}
      for event in input:events() do
        if event.kind == "press" then names[#names + 1] = event.source:sub(5) end
      end
      return table.concat(names, "+")
    end

    local function has_no_key(character)
      raises("no key types char:" .. character, function()
        fake:press("char:" .. character)
      end)
    end

    it("takes Shift where a US board does, until there is a layout", function()
      assert.same({ "slash", "lshift+slash" }, { keys_for "/", keys_for "?" })
    end)

    it("takes the Shift or AltGr that the layout asks for", function()
      fake:layout(GERMAN)
      assert.same({ "slash", "lshift+7", "ralt+q" }, { keys_for "-", keys_for "/", keys_for "@" })
    end)

    it("has no key in a Latin layout that lacks it", function()
      game = support.new { actions = { command = "char:/", less = "char:-", back = "char:[" } }
      game.fake:layout { slash = "-", minus = "ß", leftbracket = "ü" }
      game.fake:tap "key:slash"
      game.fake:tap "key:leftbracket"
      assert.same({ "less pressed", "less released" }, game.frame())
    end)

    it("keeps its US place on a key of another script, and as a letter", function()
      fake:layout { grave = "ё", q = "/", slash = "." }
      assert.same({ "grave", "lshift+grave", "q" }, { keys_for "`", keys_for "~", keys_for "q" })
      has_no_key "?"
    end)

    it("prefers no modifier, but avoids the key that a US board lacks", function()
      fake:layout { rightbracket = "+", nonusbackslash = { "<", ">" } }
      assert.same({ "rightbracket", "lshift+comma" }, { keys_for "+", keys_for "<" })
    end)

    it("works out what Shift types in Dvorak and on a French number row", function()
      fake:layout { leftbracket = "/", slash = "[" }
      assert.equal("lshift+leftbracket", keys_for "?")
      fake:layout(FRENCH_ROW)
      assert.same({ "1", "lshift+1" }, { keys_for "&", keys_for "1" })
    end)

    it("fires only with the Shift that types it", function()
      game = support.new { actions = { help = "char:?", command = "char:/" } }
      game.fake:tap "key:slash"
      assert.same({ "command pressed", "command released" }, game.frame())
      game.fake:tap "char:?"
      assert.same({ "help pressed", "help released" }, game.frame())
    end)

    it("follows a new layout to another key and modifier", function()
      game = support.new { actions = { command = "char:/", seven = "char:7", mail = "char:@" } }
      game.fake:layout(GERMAN)
      game.fake:tap "key:q"
      game.fake:tap "key:7"
      assert.same({ "seven pressed", "seven released" }, game.frame())
      game.fake:tap "char:/"
      assert.same({ "command pressed", "command released" }, game.frame())
      game.fake:tap "char:@"
      assert.same({ "mail pressed", "mail released" }, game.frame())
    end)
  end)
end)
