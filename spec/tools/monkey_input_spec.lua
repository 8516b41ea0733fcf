local games = require "spec.tools.games"
local latch = require "latch"
local reports = require "spec.tools.reports"

local JUMP, on_press, finds = games.JUMP, games.on_press, reports.finds

local function log_of(options, declaration)
  local log = {}
  assert(latch.monkey(games.logging(log, declaration or JUMP, options)))
  return table.concat(log, "\n")
end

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
    local own = output(require "spec.support.interpreter", 7)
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
    "mouse:position",
    "touch:position",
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
          local rest = source:find "position" and 160 or 0
          assert((is_flat and value or player:vector "go") == rest, "moved")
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

  it("works a menu of the game's own, with keys and with the mouse", function()
    local log = log_of { runs = 6 }
    for key in ("up down left right return escape"):gmatch "%S+" do
      assert.matches("press key:" .. key, log, 1, true)
    end
    local lines = finds(
      "clicked",
      games.of(JUMP, function(_, game)
        local x, y = game.input.mouse:position()
        local is_on_button = x and x > 200 and x < 400 and y > 100 and y < 200
        assert(not (is_on_button and game.input.mouse:released "left"), "clicked")
      end)
    )
    assert.matches("fake:click%(%d+, %d+%)\nfake:run", lines)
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
