local latch = require "latch"
local scratch = require "spec.support.scratch"
local stage = require "spec.examples.stage"

local GYRO = "GYRO   FLICK  TOUCHPAD"

describe("the inspector", function()
  local game, fake, frame

  before_each(function()
    game, fake, frame = stage.new "inspector"
  end)

  for _, rate in ipairs { 144, 10 } do
    it(("counts the same taps on both clocks at %d frames a second"):format(rate), function()
      fake:frames(frame, rate)
      for _ = 1, 50 do
        fake:tap "key:space"
        fake:run()
      end
      fake:run(3 / rate)
      assert.same({ 50, 50 }, { game.frames.presses.jump, game.steps.presses.jump })
      assert.near(rate, game.frames:rate(), 2)
      assert.near(60, game.steps:rate(), 1)
    end)
  end

  it("says what became of each button's latest press", function()
    fake:tap "key:space"
    fake:tap "key:lshift"
    fake:press "key:e"
    fake:advance(0.25)
    fake:release "key:e"
    fake:advance(0.05)
    fake:run(0)
    stage.shows(
      game,
      "WHY",
      "Space went down 0.30 s ago, and pressed jump",
      "Nothing that is bound to fire has been pressed",
      "Left Shift went down 0.30 s ago as tap number 1; dash needs 2",
      "E was held for 0.25 s; charge needs 0.4"
    )
  end)

  it("lists what is held until it is released or cancelled", function()
    fake:press "key:w"
    fake:press "mouse:left"
    fake:tap "key:q"
    fake:run()
    stage.shows(game, "HELD", "keyboard W", "mouse    Left Click", GYRO)
    fake:focus(false)
    fake:run()
    stage.shows(game, "HELD", GYRO)
    assert.same({ { row = 2, kind = "cancelled" } }, game.steps.ticks[#game.steps.ticks].edges)
  end)

  it("shows the pad that was last used, and its stick after the dead zone", function()
    fake:plug { name = "First" }
    fake:plug({ name = "Second" }):move("leftstick", 0.85, 0)
    fake:run()
    stage.shows(game, "PAD 2: Second")
    stage.shows(game, "move    0.80  0.00")
  end)

  it("shows a pad's battery, gyro, flick stick and touchpad", function()
    local pad = fake:plug()
    pad:battery "low"
    pad:accelerometer(0, 1, 0)
    pad:gyro(0, -90, 0, 0.5)
    pad:move("rightstick", -1, 0)
    pad:finger(2, 0.5, 0.5)
    fake:run(10 / 60)
    stage.shows(game, "battery: low")
    stage.shows(game, GYRO, "45°", "270°", "1 down")
    pad:unplug()
    fake:plug { has = {} }
    fake:run()
    stage.shows(game, GYRO, "none", "270°", "none")
  end)

  it("shows a joystick, and tries each kind of haptics", function()
    local pad, wheel =
      fake:plug(), fake:plug_joystick { name = "Wheel", vendor = 0x46d, product = 0xc24f }
    fake:run()
    wheel:press "button2"
    fake:press "key:e"
    fake:run(0.5)
    stage.shows(game, "JOY 1: Wheel", "046dc24f")
    assert.matches("|joy1  ", stage.shown(game), 1, true)
    assert.same({ 0, 0.5, 0 }, { wheel:force() })
    assert.equal("weapon", pad:trigger_effect("right").type)
    fake:tap "key:space"
    fake:tap "mouse:left"
    wheel:release "button2"
    fake:run()
    fake:tap "mouse:left"
    fake:run()
    assert.near(0.6, pad:motors(), 0.01)
    assert.near(0.6, select(2, pad:trigger_motors()), 0.01)
  end)

  it("has a touch zone of each type", function()
    for finger, name in ipairs { "stick", "drag", "button" } do
      local zone = game.input:zone(name)
      fake:finger(finger, 2 * zone.x, 2 * zone.y)
      fake:finger(finger, 2 * zone.x + 40, 2 * zone.y)
    end
    fake:run()
    stage.shows(game, "move    1.00  0.00")
    stage.shows(game, "jump    1.00")
    assert.same({ x = 20, y = 0 }, game.totals.drag)
  end)

  it("asks for another frame rate on Tab", function()
    fake:tap "key:tab"
    fake:run()
    assert.equal(1 / 144, game.frame_seconds)
  end)

  it("keeps only the last three seconds", function()
    fake:run(5)
    assert.near(180, #game.steps.ticks, 1)
  end)

  it("shows in a recording what it showed live", function()
    local folder = scratch.new()
    finally(folder.remove)
    local input
    input, fake = latch.fake()
    assert(input:record(folder.path "play"))
    local live = require("examples.inspector").new(input)
    local pad = fake:plug { name = "Recorded" }
    for number = 1, 40 do
      pad:move("leftstick", number / 40, 0)
      pad:tap "south"
      fake:advance(1 / 45)
      input:poll()
      live:update()
    end
    assert(input:stop_recording())

    local replay = assert(latch.replay(folder.path "play"))
    local again = require("examples.inspector").new(replay)
    while replay:poll() do
      again:update()
    end
    assert.equal(40, again.steps.presses.jump)
    assert.same(live.steps, again.steps)
    assert.equal(stage.shown(live), stage.shown(again))
  end)
end)

describe("the inspector's playback", function()
  local folder, game, fake

  local function is_at(state, frame, jumps)
    assert.matches(("^|%s +%d "):format(state, frame), stage.shown(game))
    assert.equal(jumps, game.inspector.frames.presses.jump or 0)
  end

  local function tap(key)
    fake:tap("key:" .. key)
    fake:run()
  end

  -- Sixty frames at 30 a second, with a jump in each twentieth. It starts long after its input did.
  before_each(function()
    folder = scratch.new()
    local input, player = latch.fake()
    player:advance(100)
    input:poll()
    assert(input:record(folder.path "play"))
    for frame = 1, 60 do
      if frame % 20 == 0 then player:tap "key:space" end
      player:advance(1 / 30)
      input:poll()
    end
    assert(input:close())
    game, fake = stage.new("inspector.playback", folder.path "play")
  end)

  after_each(function()
    folder.remove()
  end)

  it("plays at the pace of the recording, pauses, and stays on its end", function()
    fake:run(0.7)
    is_at("Play", 22, 1)
    tap "space"
    fake:run(100 / 60)
    is_at("Frame", 22, 1)
    tap "space"
    fake:run(0.15)
    is_at("Play", 27, 1)
    fake:run(100 / 60)
    is_at("End", 60, 3)
    tap "up"
    is_at("Play", 0, 0)
  end)

  it("steps to the next press, and back and forth by frames", function()
    tap "down"
    is_at("Frame", 20, 1)
    local picture = stage.shown(game)
    tap "left"
    is_at("Frame", 19, 0)
    tap "right"
    assert.equal(picture, stage.shown(game))
    for _ = 1, 3 do
      fake:tap "key:down"
    end
    fake:run()
    is_at("End", 60, 3)
    tap "left"
    is_at("Frame", 59, 2)
  end)

  it("keeps its picture when the file has gone", function()
    tap "down"
    os.remove(folder.path "play")
    tap "left"
    is_at("Frame", 20, 1)
  end)
end)
