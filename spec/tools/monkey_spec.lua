local games = require "spec.tools.games"
local latch = require "latch"
local raises = require("spec.support.game").raises
local reports = require "spec.tools.reports"
local scratch = require "spec.support.scratch"

local JUMP, finds = games.JUMP, reports.finds
local START = "local input, fake = latch.fake()\nlocal game = new(input)\n"
local FRAME = "fake:advance(1 / 60); input:poll(); update(game)"

local function nothing() end

local function on_press(binding, options)
  return games.of({ actions = { fire = binding } }, function(player)
    if player:pressed "fire" then error "fired" end
  end, options)
end

local function log_of(options, declaration)
  local log = {}
  assert(latch.monkey(games.logging(log, declaration or JUMP, options)))
  return table.concat(log, "\n")
end

describe("the monkey", function()
  it("gives true for a sound game, after as many runs and seconds as it was told", function()
    local times = {}
    local game = games.of(JUMP, function(_, playing)
      times[playing] = playing.input:time()
    end, { runs = 3, seconds = 2, without = { "hitch" } })
    assert.is_true(latch.monkey(game))
    local whole_runs = 0
    for _, time in pairs(times) do
      if time > 1.99 and time < 2.04 then whole_runs = whole_runs + 1 end
    end
    assert.equal(3, whole_runs)
  end)

  it("raises at its caller, with the seed, the game's error and stack, and the lines", function()
    local lines, report = finds("fired", on_press { "key:j" })
    assert.equal(START .. 'fake:tap "key:j"\n' .. FRAME, lines)
    assert.matches(
      "the game fails with seed 1: [^\n]*monkey_spec.lua:%d+: fired\nstack traceback",
      report
    )
    assert.not_matches("tools/monkey/", report, 1, true)
    raises("the game fails", function()
      latch.monkey(on_press { "key:j" })
    end)
  end)

  it("names a seed that fails by itself", function()
    local function game(options)
      return games.of(JUMP, function(_, playing)
        for event in playing.input:events() do
          assert(event.kind ~= "resize" or event.time > 0.5, "resized early")
        end
      end, options)
    end
    local lines, report = finds("resized early", game { runs = 200, seconds = 1 })
    local seed = tonumber(report:match "seed (%d+)")
    assert.is_true(seed > 1)
    assert.equal(lines, (finds("resized early", game { seed = seed, runs = 1, seconds = 1 })))
  end)

  it("leaves a mistake in a call of latch at the game's own line", function()
    local _, report = finds(
      "did you mean",
      games.of(JUMP, function(player)
        player:bindings "jmup"
      end)
    )
    assert.matches('seed 1: [^\n]*monkey_spec.lua:%d+: unknown action "jmup"', report)
  end)

  it("reports a game that fails as it is made", function()
    local lines, report =
      finds("unknown source", games.of({ actions = { a = "key:spcae" } }, nothing))
    assert.equal(START, lines .. "\n")
    assert.matches("seed 1: [^\n]*games.lua:%d+: ", report)
  end)

  it("lets an update poll for itself, and then does not poll", function()
    local lines = finds(
      "jumped",
      games.of(JUMP, function(player, game)
        game.input:poll()
        if player:pressed "jump" and player:last_device() == "keyboard" then error "jumped" end
      end)
    )
    assert.equal(START .. 'fake:tap "key:space"\nfake:advance(1 / 60); update(game)', lines)
  end)

  it("ends a run when the game closes its input", function()
    local closed = 0
    assert.is_true(latch.monkey(games.of(JUMP, function(player, game)
      if player:pressed "jump" then closed = closed + (game.input:close() and 1 or 0) end
    end, { runs = 5 })))
    assert.equal(5, closed)
  end)

  it("makes the inputs with the options that it is given, and prints them", function()
    local lines =
      finds("fired", on_press({ "key:j" }, { input = { hz = 50, window = { width = 320 } } }))
    assert.matches("latch.fake { hz = 50, window = { width = 320 } }\n", lines, 1, true)
    assert.matches("fake:advance(0.02); input:poll()", lines, 1, true)
  end)

  it("keeps to one error while it shrinks", function()
    local game = games.of(
      { actions = { fire = { "key:j", hold = 0.5 } } },
      function(player, playing)
        playing.frames = (playing.frames or 0) + 1
        if player:pressed "fire" and playing.frames < 5 then error "too soon" end
        if player:pressed "fire" then error "held" end
      end,
      { without = { "hitch" } }
    )
    local lines = finds("held", game)
    assert.matches("for _ = 1, 30 do " .. FRAME .. " end", lines, 1, true)
  end)

  it("takes an error that is a table, or has no place", function()
    for _, problem in ipairs {
      setmetatable({}, {
        __tostring = function()
          return "odd 1"
        end,
      }),
      "odd 1",
    } do
      local report, lines = reports.of(games.of(JUMP, function(player)
        if player:pressed "jump" then error(problem, 0) end
      end))
      assert.matches("odd 1", report, 1, true)
      assert.is_true(#lines >= 4 and #lines <= 5)
    end
  end)

  it("says so when the same input does not fail again", function()
    local frames = 0
    local report, lines = reports.of(games.of(JUMP, function()
      frames = frames + 1
      assert(frames ~= 50, "the fiftieth frame of all")
    end))
    assert.matches("the fiftieth frame of all.*did not do the same again", report)
    assert.same({}, lines)
  end)

  it("prints lines that fail even when it has no patience to shrink them", function()
    local game = games.of(JUMP, function(player, playing)
      playing.jumps = (playing.jumps or 0) + player:press_count "jump"
      assert(playing.jumps < 60, "tired")
    end, { patience = 0 })
    local report, lines = reports.of(game)
    assert.matches("more patience may shorten them", report, 1, true)
    assert.is_true(#lines > 100)
    assert.matches("tired", reports.paste(lines, game), 1, true)
  end)

  it("prints lines that fail in a spec of busted's own", function()
    local folder = scratch.new()
    finally(folder.remove)
    local source = [[
      local latch = require "latch"
      local function new(input) return input:controls { actions = { jump = { "pad:south" } } } end
      local function update(player) assert(not player:cancelled "jump", "cut short") end
    ]]
    local report = folder.run(source .. "latch.monkey { new = new, update = update }")
    local lines = assert(report:match "again:\n\n(.-)\n\n", report)
    folder.write("pasted_spec.lua", source .. 'it("jumps", function()\n' .. lines .. "\nend)")
    local output = folder.shell(
      ("%s $(command -v busted) --ignore-lua pasted_spec.lua"):format(jit and "luajit" or "lua5.4")
    )
    assert.matches("0 successes / 1 failure / 0 errors", output, 1, true)
    assert.matches("cut short", output, 1, true)
  end)

  it("is not loaded until it is used, and neither is the audit", function()
    local folder = scratch.new()
    finally(folder.remove)
    assert.equal(
      "",
      folder.run [[
      require("latch").fake():controls { actions = { jump = { "key:space" } } }
      for name in pairs(package.loaded) do if name:find "tools" then print(name) end end
    ]]
    )
  end)
end)

describe("the monkey's input", function()
  it("follows from the seed alone, and is the same on Lua 5.4 and LuaJIT", function()
    local program = [[
      local latch, games, log = require "latch", require "spec.tools.games", {}
      local actions = {
        move = { "pad:leftstick", "joy:hat1", left = "key:a", right = "char:é" },
        look = { "mouse:motion", "gyro:aim" },
        dash = { "key:ctrl+d", "joy:axis2.rising", "touch:any", taps = 2 },
      }
      latch.monkey(games.logging(log, { actions = actions }, { seed = %d, runs = 4, seconds = 8 }))
      print(table.concat(log, "\n"))
      print(select(2, pcall(latch.monkey, games.of({ actions = actions }, function(player)
        if player:pressed "dash" and player:down "move" then error("both", 0) end
      end, { seed = 2 ^ 39 }))):match "again:.*")
    ]]
    local function output(interpreter, seed)
      local script = require("pl.utils").quote_arg(program:format(seed))
      local pipe = assert(io.popen(("%s -e %s 2>&1"):format(interpreter, script)))
      return pipe:read "*a", pipe:close()
    end
    local own = output(jit and "luajit" or "lua5.4", 7)
    assert.matches("pad1 move.*again:", own)
    assert.equal(own, (output("luajit", 7)))
    assert.not_equal(own, (output("luajit", 11)))
  end)

  it("leaves math.random alone", function()
    math.randomseed(5)
    local expected = math.random()
    math.randomseed(5)
    finds("fired", on_press { "key:j" })
    assert.equal(expected, math.random())
  end)

  for _, source in ipairs {
    "key:f13",
    "key:shift",
    "key:ctrl+alt+k",
    "char:z",
    "char:ж",
    "mouse:x2",
    "mouse:button12",
    "key:alt+mouse:wheel.left",
    "pad:paddle3",
    "pad:righttrigger",
    "pad:rightstick.up",
    "pad:nav.left",
    "pad:lefttrigger+leftshoulder+north",
    "joy:any",
    "joy:button77",
    "joy:hat2.down",
    "joy:axis3.negative",
    "joy:axis4.rising",
    "joy:axis4.falling",
    "joy:046dc24f/button5+046dc24f/axis1.positive",
  } do
    it("presses " .. source, function()
      finds("fired", on_press({ source }, { without = { "stray" } }))
    end)
  end

  local ZONES = {
    walk = { type = "stick", x = 0, y = 100, width = 20, height = 20, mode = "floating" },
    cross = { type = "dpad", x = 40, y = 100, width = 20, height = 20 },
    pan = { type = "drag", x = 80, y = 100, width = 20, height = 20 },
    a = { type = "button", x = 300, y = 170, width = 4, height = 4 },
  }
  local function lay_out(input)
    input:viewport { 320, 180 }
    input:zones(ZONES)
  end

  for _, source in ipairs {
    "mouse:motion",
    "mouse:wheel.x",
    "pad:dpad",
    "pad:leftstick.y",
    "pad:flick",
    "pad:swipe",
    "gyro:aim",
    "pad:leftshoulder+gyro:aim",
    "joy:axis9",
    "joy:hat4",
    "touch:walk",
    "touch:cross",
    "touch:pan",
    "touch:a",
  } do
    it("moves " .. source, function()
      local options =
        { without = { "stray" }, input = { window = { width = 1000, height = 1000 } } }
      finds(
        "moved",
        games.prepared(lay_out, { actions = { go = { source } } }, function(player)
          local is_flat, value = pcall(player.value, player, "go")
          assert((is_flat and value or player:vector "go") == 0, "moved")
        end, options)
      )
    end)
  end

  it("takes zones in also and avoid", function()
    local function game(options)
      return games.prepared(lay_out, JUMP, function(_, playing)
        assert(not playing.input.touch:pressed "a", "touched")
      end, options)
    end
    finds("touched", game { also = { "touch:a" }, without = { "stray" } })
    assert(
      latch.monkey(game { also = { "touch:a", "touch:walk" }, avoid = { "touch:a" }, runs = 4 })
    )
  end)

  it(
    "plugs in pads that have nothing but buttons and sticks, and turns no gyro of those",
    function()
      local function game(frame)
        return games.of(
          { actions = { look = { "gyro:aim", "pad:swipe" } }, devices = { "pad1" } },
          frame,
          { without = { "unplug" } }
        )
      end
      local lines = finds(
        "no effects",
        game(function(player, playing)
          assert(
            player:trigger_effect "left" or not playing.input.pads[1]:connected(),
            "no effects"
          )
        end)
      )
      assert.matches("fake:plug { has = {} }", lines, 1, true)
      assert(latch.monkey(game(function(player, playing)
        assert(playing.input.pads[1]:has "gyro" or player:vector "look" == 0)
      end)))
    end
  )

  it("makes the gestures that actions wait for", function()
    finds("fired", on_press { "key:j", hold = 6 })
    finds("fired", on_press { "key:j", within = 0.01 })
    finds("fired", on_press { "key:j", taps = 4, gap = 0.01 })
    for _, options in ipairs { { turbo = 2 }, { cooldown = 4 }, { toggle = true } } do
      options[1] = "key:j"
      finds(
        "twice",
        games.of({ actions = { fire = options } }, function(player, game)
          game.count = (game.count or 0) + player:press_count "fire"
          assert(game.count < 2, "twice")
        end)
      )
    end
  end)

  it("follows contexts, new bindings and Controls that are made later", function()
    local declaration = {
      actions = { open = { "key:f13" } },
      contexts = { menu = { actions = { pick = { "key:f14" } } } },
    }
    local lines = finds(
      "late",
      games.of(declaration, function(player, game)
        if game.late and game.late:pressed "go" then error "late" end
        if player:pressed "pick" then
          game.late = game.input:controls { actions = { go = "key:f16" } }
        end
        if player:pressed "open" and not player:context() then
          player:push "menu"
          player:rebind("pick", "key:f15")
        end
      end, { without = { "stray" } })
    )
    assert.matches("f13.*f15.*f16", lines)
  end)

  it("takes seats, and plugs in as many pads as a player needs", function()
    local seated = {
      new = function(input)
        local keyboards = { { join = "key:f13", bindings = { jump = "key:f14" } } }
        return latch.seats(input, { controls = JUMP, keyboards = keyboards, join = "pad:paddle1" })
      end,
      update = function(seats)
        seats:update()
        local second = seats:get(2)
        assert(not (second and second.share and second.controls:pressed "jump"), "second")
      end,
      without = { "stray" },
    }
    assert.matches("paddle1.*f13.*f14", (finds("second", seated)))
    finds(
      "sixth",
      games.of({ actions = JUMP.actions, devices = { "pad6" } }, function(player)
        assert(not player:pressed "jump", "sixth")
      end)
    )
  end)

  it("takes seats with a joystick and with a zone", function()
    local function new(input)
      lay_out(input)
      return latch.seats(
        input,
        { controls = JUMP, keyboards = {}, join = { "joy:button9", "touch:a" } }
      )
    end
    local function update(seats)
      seats:update()
      assert(not seats:get(2), "two seats")
    end
    local lines = finds("two seats", { new = new, update = update, without = { "stray" } })
    assert.matches('joystick:tap "button9"', lines, 1, true)
    finds("by touch", {
      new = new,
      without = { "stray" },
      update = function(seats)
        for change in seats:update() do
          assert(change.device ~= "touch", "by touch")
        end
      end,
    })
  end)

  it("presses what it is also told to", function()
    finds(
      "cheat",
      games.of(JUMP, function(_, game)
        assert(not game.input.keyboard:pressed "f13", "cheat")
      end, { also = { "key:f13" }, without = { "stray" } })
    )
  end)

  it("never presses what it is to avoid", function()
    local actions =
      { quit = { "key:escape", "pad:nav.up" }, jump = { "key:space", "key:any", "pad:any" } }
    local options = { avoid = { "quit", "key:shift", "mouse:wheel" }, runs = 10 }
    local everything, avoided =
      log_of({ runs = 10 }, { actions = actions }), log_of(options, { actions = actions })
    for _, words in ipairs {
      "key:escape",
      "dpad.up",
      "leftstick",
      "key:lshift",
      "key:rshift",
      "wheel",
    } do
      assert.matches(words, everything, 1, true)
      assert.not_matches(words, avoided, 1, true)
    end
    assert.matches("key:space", avoided, 1, true)
  end)

  for trouble, words in pairs {
    focus = "blur",
    unplug = "disconnect",
    battery = "battery",
    resize = "resize",
    layout = "layout",
    stray = "mouse",
  } do
    it("has " .. trouble .. ", unless it is to go without", function()
      assert.matches(words, log_of { runs = 6 }, 1, true)
      assert.not_matches(words, log_of { runs = 6, without = { trouble } }, 1, true)
    end)
  end

  it("has hitches and presses within one frame, unless it is to go without", function()
    local function hitching(options)
      return games.of(JUMP, function(_, game)
        assert(game.input:time() - (game.time or 0) < 0.04, "slow")
        game.time = game.input:time()
      end, options)
    end
    finds("slow", hitching {})
    assert(latch.monkey(hitching { without = { "hitch" }, runs = 6 }))
    local function brief(options)
      return games.of({ actions = { jump = "key:j" } }, function(player)
        local is_new = player:press_count "jump" == 1 and player:release_count "jump" == 1
        assert(not (is_new and player:duration "jump" == 0 and not player:down "jump"), "brief")
      end, options)
    end
    finds("brief", brief {})
    assert(latch.monkey(brief { without = { "flurry", "hitch", "stray" }, runs = 6 }))
    finds(
      "thrice",
      games.of(JUMP, function(player)
        assert(player:press_count "jump" < 3, "thrice")
      end, { without = { "hitch" } })
    )
  end)
end)

describe("the monkey refuses", function()
  for words, options in pairs {
    ["new must be a function, got a table"] = { new = {} },
    ['update must be a function, got "update"'] = { update = "update" },
    ["state must be a function, got false"] = { state = false },
    ["timeline must be a function"] = { state = nothing, timeline = 1 },
    ['unknown option "sede" (did you mean "seed"?)'] = { sede = 1 },
    ["seed must be a whole number, got 0.5"] = { seed = 0.5 },
    ["runs must be a number from 1"] = { runs = 0 },
    ["seconds must be a number from 0.001 to 3600, got NaN"] = { seconds = 0 / 0 },
    ["patience must be a number"] = { patience = "long" },
    ["hz must be a number from 1"] = { input = { hz = 0 } },
    ["rates needs a state"] = { rates = { 60, 30 } },
    ["rates must list a frame rate"] = { state = nothing, rates = {} },
    ["at least hz / max_steps, 7.5, below which time is dropped, got 7"] = {
      state = nothing,
      rates = { 7 },
    },
    ['(did you mean "key:space"?)'] = { also = { "key:spcae" } },
    ['avoid: unknown action "jmup" (did you mean "jump"?)'] = { avoid = { "jmup" }, runs = 1 },
    ['the game has no source "touch:b"'] = { also = { "touch:b" }, runs = 1 },
    ['each of without must be "hitch", '] = { without = { "hitches" } },
    ["recording must be a string"] = { recording = true },
    ["seed has no meaning with a recording"] = { recording = "a", seed = 1 },
    ["give only files"] = { recording = "a", input = { hz = 30 } },
    ["a recording or a timeline, not both"] = {
      recording = "a",
      state = nothing,
      timeline = nothing,
    },
    ["missing.latch: No such file"] = { recording = "missing.latch" },
  } do
    it("at the caller's line, with " .. words, function()
      local game = games.of(JUMP, nothing)
      for name, value in pairs(options) do
        game[name] = value
      end
      raises(words, function()
        latch.monkey(game)
      end)
    end)
  end

  it("no options, and a colon", function()
    raises("options must be a table, got nil", function()
      latch.monkey()
    end)
    raises("with a dot", function()
      latch:monkey {}
    end)
  end)
end)
