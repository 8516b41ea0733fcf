local games = require "spec.tools.games"
local latch = require "latch"
local raises = require("spec.support.game").raises
local reports = require "spec.tools.reports"
local scratch = require "spec.support.scratch"

local JUMP, finds = games.JUMP, reports.finds

describe("the monkey, given a recording,", function()
  local folder, path

  before_each(function()
    folder = scratch.new()
    path = folder.path "bug.latch"
  end)

  after_each(function()
    folder.remove()
  end)

  --- Records `play(fake, frame, input)`, where `frame(count)` plays frames of uneven lengths.
  local function record(play, options, note, before)
    local input, fake = latch.fake(options)
    local number = 0
    local function frame(count)
      for _ = 1, count or 1 do
        number = number + 1
        fake:advance(0.016 + number % 7 * 0.000123457)
        input:poll()
      end
    end
    local early = before and before(fake, frame)
    assert(input:record(path, note))
    play(fake, frame, input, early)
    frame()
    assert(input:close())
  end

  local function on_cancel(options)
    options = options or {}
    options.recording = path
    return games.of(JUMP, function(player)
      assert(not player:cancelled "jump", "cancelled")
    end, options)
  end

  it("shrinks a minute of play to the lines that matter", function()
    record(function(fake, frame)
      local pad = fake:plug { name = "Player's pad", serial = "AB", kind = "playstation" }
      for number = 1, 900 do
        fake:tap(number % 2 == 0 and "key:space" or "key:w")
        pad:move("leftstick", math.sin(number), 0)
        for count = 1, 8 do
          fake:advance(0.001)
          fake:point(number, count)
          fake:motion(1, 1)
        end
        frame(3)
      end
      pad:press "south"
      frame(20)
      pad:unplug()
      frame(100)
    end)
    local lines, report = finds("cancelled", on_cancel())
    assert.matches("the game fails on " .. path, report, 1, true)
    assert.equal(
      [[
local input, fake = latch.fake()
local game = new(input)
fake:frames(function() input:poll(); update(game) end)
local pad = fake:plug()
pad:press "south"
pad:unplug()
fake:run(1 / 60)]],
      lines
    )
  end)

  it("gives true once the game is mended", function()
    record(function(fake)
      fake:tap "key:space"
    end)
    assert.is_true(latch.monkey(on_cancel()))
  end)

  it("keeps the input's options, and hands the note to new as text", function()
    local note = 'seed "7"\n]] os.exit() --\\\0\255'
    local options = {
      hz = 50,
      max_steps = 3,
      debounce = 0.025,
      background = true,
      window = { width = 800, height = 600 },
    }
    record(function() end, options, note)
    local lines = finds(
      "noted",
      games.of(JUMP, function(_, game)
        assert(game.note ~= note, "noted")
      end, { recording = path })
    )
    assert.matches(
      "latch.fake { background = true, debounce = 0.025, hz = 50, max_steps = 3, "
        .. "window = { height = 600, width = 800 } }",
      lines,
      1,
      true
    )
  end)

  it("makes of every kind of event a call that does the same", function()
    record(function(fake, frame, input)
      local pad = fake:plug { name = "A pad", kind = "steamdeck", has = { "gyro", "touchpad" } }
      local wheel = fake:plug_joystick { name = "A wheel", vendor = 0x46d, product = 0xc24f }
      for _, call in ipairs {
        { fake, "press", "key:lshift" },
        { fake, "press", "key:lshift" },
        { fake, "release", "key:lshift" },
        { fake, "tap", "mouse:button9" },
        { fake, "point", 3.25, 4 },
        { fake, "motion", -2, 0.1 },
        { fake, "wheel", 0, 1.5 },
        { fake, "leave" },
        { fake, "resize", 300, 200, 2 },
        { fake, "compose", ("日本"):rep(9), 1 },
        { fake, "type", ("é"):rep(20) },
        { fake, "layout", { w = "z", ["1"] = "&" } },
        { fake, "finger", 7, 1, 2 },
        { fake, "finger", 7, 5, 2 },
        { fake, "lift", 7 },
        { pad, "tap", "dpad.up" },
        { pad, "move", "leftstick", 0.3, -1 },
        { pad, "move", "lefttrigger", 0.7 },
        { pad, "accelerometer", 0, 0.5, 0.8 },
        { pad, "gyro", 10, 200, 30, 0.004 },
        { pad, "finger", 2, 0.1, 0.2 },
        { pad, "finger", 2, 0.6, 0.2 },
        { pad, "lift", 2 },
        { pad, "battery", "low" },
        { wheel, "tap", "button100" },
        { wheel, "tap", "hat2.left" },
        { wheel, "move", "axis3", -0.75 },
        { fake, "focus", false },
        { fake, "focus", true },
        { wheel, "unplug" },
        { pad, "unplug" },
        { fake, "quit" },
      } do
        fake:advance(0.0031)
        call[1][call[2]](call[1], (table.unpack or unpack)(call, 3))
        frame()
        input:clipboard()
      end
    end)
    local declaration =
      { actions = { look = { "gyro:aim", "pad:swipe" }, turn = { "joy:046dc24f/axis3" } } }
    local function story_ending_in(frames, on_end)
      return games.of(declaration, function(player, game)
        local input, story = game.input, game.story or {}
        game.story, game.frames = story, (game.frames or 0) + 1
        input:text_input(true)
        for event in input:events() do
          story[#story + 1] = require("spec.reliability.judge").show(event)
        end
        story[#story + 1] = require("spec.reliability.judge").show {
          { player:vector "look" },
          player:value "turn",
          input:label "key:w",
          input:label "pad:south",
          input.pads[1]:name(),
          input.pads[1]:battery(),
          input.keyboard:composition(),
        }
        if game.frames == frames then on_end(table.concat(story, "\n")) end
      end, { recording = path, patience = 0 })
    end
    local stories = {}
    local game = story_ending_in(33, function(story)
      stories[#stories + 1] = story
      error "the end"
    end)
    reports.paste(select(2, reports.of(game)), game)
    assert.matches("joy:hat2.left.*quit", stories[1])
    assert.equal(stories[1], stories[#stories])
  end)

  describe("of a gyro, a touchpad, pedals, a zone and the mouse,", function()
    local ACTIONS = {
      look = { "gyro:aim" },
      turn = { "pad:flick" },
      swipe = { "pad:swipe" },
      pan = { "touch:pan" },
      mouse = { "mouse:motion" },
      gas = { "joy:0eb7183b/axis2.falling" },
    }

    local function lay_out(input)
      input:zones { pan = { type = "drag", x = 0, y = 0, width = 50, height = 50 } }
    end

    local function play(fake, frame)
      local pad = fake:plug { kind = "playstation" }
      local pedals = fake:plug_joystick { vendor = 0xeb7, product = 0x183b, axes = { 1, 1 } }
      for number = 1, 200 do
        for count = 1, 4 do
          fake:advance(0.004)
          pad:accelerometer(0, 1, count / 100)
          pad:gyro(count, -60 - count, 0, 0.004)
        end
        pad:move("rightstick", math.sin(number / 90), -math.cos(number / 90))
        pad:finger(1, number / 200, 0.5)
        pedals:move("axis2", 1 - number / 100)
        fake:finger(1, number, 10)
        fake:motion(1, 0)
        frame()
      end
      pad:battery "low"
    end

    for name, total in pairs { look = 150, turn = 100, swipe = 0.8, pan = 150, mouse = 150 } do
      it(("shrinks a total of %s that took hundreds of events"):format(name), function()
        record(play)
        finds(
          "too far",
          games.prepared(lay_out, { actions = ACTIONS }, function(player, game)
            game.total = (game.total or 0)
              + player[name == "turn" and "value" or "vector"](player, name)
            assert(game.total < total, "too far")
          end, { recording = path })
        )
      end)
    end

    it("keeps a joystick's model and a pad's battery", function()
      record(play)
      local lines = finds(
        "both",
        games.prepared(lay_out, { actions = ACTIONS }, function(player, game)
          assert(not (player:down "gas" and game.input.pads[1]:battery() == "low"), "both")
        end, { recording = path })
      )
      assert.matches("plug_joystick { product = 6203, vendor = 3767 }", lines, 1, true)
    end)
  end)

  it("keeps the labels of a pad that has its own", function()
    record(function(fake)
      fake:plug({ kind = "gamecube" }):tap "south"
    end)
    local game = games.of(JUMP, function(player)
      assert(player:label "pad:west" ~= "B", "a GameCube pad")
    end, { recording = path })
    assert.matches('fake:plug { kind = "gamecube" }', finds("a GameCube pad", game), 1, true)
  end)

  it("gives the game the stand-in for what was pasted", function()
    record(function(_, frame, input)
      frame(5)
      input:clipboard "secret\n"
      input:clipboard()
    end)
    local lines = finds(
      "pasted",
      games.of(JUMP, function(_, game)
        assert(game.input:clipboard() ~= "xxxxxx\n", "pasted")
      end, { recording = path })
    )
    assert.matches('input:clipboard "xxxxxx\\n"', lines, 1, true)
  end)

  it("starts one that began late from the devices as they were", function()
    record(
      function(_, frame, _, pad)
        frame(2)
        pad:tap "south"
      end,
      nil,
      nil,
      function(fake, frame)
        local first, second = fake:plug(), fake:plug { name = "Second" }
        fake:press "key:space"
        fake:layout { w = "z" }
        first:unplug()
        frame(500)
        return second
      end
    )
    finds(
      "on the second",
      games.of(JUMP, function(player, game)
        assert(
          not player:pressed "jump" or player:last_device() == "pad2",
          "what was held is a press"
        )
        assert(not (player:pressed "jump" and game.input:label "key:w" == "Z"), "on the second")
      end, { recording = path })
    )
  end)

  it("has what the recorded keys type with Shift", function()
    record(function(fake, frame)
      fake:layout { ["7"] = { "7", "/" }, slash = "-" }
      fake:tap "char:/"
      frame()
    end)
    local game = games.of({ actions = { command = "char:/" } }, function(player, played)
      assert(not (player:pressed "command" and played.input.keyboard:pressed "7"), "a command")
    end, { recording = path })
    finds("a command", game)
  end)

  it("keeps each move of the mouse if the error needs that", function()
    record(function(fake)
      for x = 1, 9 do
        fake:point(x, 0)
        fake:motion(x == 5 and -1 or 1, 0)
      end
    end)
    finds(
      "back",
      games.of(JUMP, function(_, game)
        for event in game.input:events() do
          assert((event.dx or 0) >= 0, "back")
        end
      end, { recording = path })
    )
  end)

  it("plays one of the first format", function()
    finds(
      "pressed",
      games.of({ actions = { any = { "key:any" } } }, function(player)
        assert(not player:pressed "any", "pressed")
      end, { recording = "spec/samples/recording-1.rec" })
    )
  end)

  it("compares it at several frame rates", function()
    record(function(fake, frame)
      for _ = 1, 10 do
        fake:tap "key:space"
        frame(5)
      end
    end, nil, "a note")
    local game = games.of(JUMP, function(player, playing)
      playing.jumped = playing.note and player:pressed "jump"
      for _ in playing.input:steps() do
      end
    end, { recording = path })
    function game.state(playing)
      return playing.jumped
    end
    finds("first differs", game)
  end)

  it("still tells of an error that fakes cannot repeat", function()
    record(function() end)
    local report, lines = reports.of(games.of(JUMP, function(_, game)
      local _, refusal = game.input:record(folder.path "again.latch")
      game.input:stop_recording()
      assert(not refusal, refusal)
    end, { recording = path }))
    assert.matches("a replay is not recorded again.*cannot be shrunk", report)
    assert.same({}, lines)
  end)

  it("refuses a file that is no recording", function()
    folder.write("bug.latch", "jump = key:j")
    raises("bug.latch: not a latch recording", function()
      latch.monkey(on_cancel())
    end)
  end)
end)
