local scratch = require "spec.support.scratch"
local stage = require "spec.examples.stage"

local WHEEL =
  { name = "Wheel", vendor = 0x046d, product = 0xc24f, axes = { 0 }, held = { "button20" } }
-- The accelerator rests at the top, and the brake at the bottom.
local PEDALS = { name = "Pedals", vendor = 0x0eb7, product = 0x183b, axes = { 1, -1 }, has = {} }
local SAVED = [[
# latch settings 1
brake = key:s, pad:lefttrigger, joy:0eb7183b/axis2.rising
gas = key:w, pad:righttrigger, joy:0eb7183b/axis1.falling
steer = pad:leftstick.x, joy:046dc24f/axis1
]]

describe("the driving game", function()
  local folder, game, fake

  local function start()
    game, fake = stage.new("driving", folder.path "driving.ini")
  end

  before_each(function()
    folder = scratch.new()
    start()
  end)

  after_each(function()
    folder.remove()
  end)

  local function tap(key)
    fake:tap(key)
    fake:run()
  end

  --- Moves an axis to each position in turn, a frame apart.
  local function work(joystick, axis, ...)
    for _, position in ipairs { ... } do
      joystick:move(axis, position)
      fake:run()
    end
  end

  it("is driven by keys, and the grass slows the car", function()
    fake:press "key:w"
    fake:run(2)
    local on_the_road = game.car.speed
    fake:press "key:d"
    fake:run(3)
    assert.is_true(on_the_road > 20 and game.car.speed < 17)
  end)

  it("sets up a wheel and separate pedals, and saves them", function()
    tap "key:tab"
    stage.shows(game, "No wheel or joystick is plugged in")
    local wheel, pedals = fake:plug_joystick(WHEEL), fake:plug_joystick(PEDALS)
    fake:run()
    stage.shows(game, "Left   Turn the wheel far to the left")
    work(wheel, "axis1", -0.3, -0.8, 0, -0.8)
    stage.shows(game, "That one is in use already")
    work(wheel, "axis1", 0, 0.8, 0)
    work(pedals, "axis1", 0.5, -1, 0, 1)
    stage.shows(
      game,
      "Right  Axis 1+    Wheel",
      "Gas    Axis 1     Pedals",
      "Brake  Press the brake"
    )
    work(pedals, "axis2", -0.5, 1, -1)
    assert.equal(SAVED, folder.read "driving.ini")
    assert.same({ 0, 0 }, { game.car.speed, game.car.offset })
  end)

  it("is driven by them after a restart in another plug order, and pushes back", function()
    folder.write("driving.ini", SAVED)
    start()
    local pedals, wheel = fake:plug_joystick(PEDALS), fake:plug_joystick(WHEEL)
    fake:run(10 / 60)
    assert.equal(0, game.car.speed)
    work(pedals, "axis1", -1)
    fake:run(4)
    local push, spring = wheel:force()
    assert.is_true(push < 0 and spring > 0.5 and game.car.offset < 0)
    work(wheel, "axis1", 0.25)
    fake:run(1)
    assert.is_true(game.car.offset > 0)
    stage.shows(game, "steer: Axis 1", "gas: Axis 1", "brake: Axis 2")
    work(pedals, "axis1", 1)
    work(pedals, "axis2", 1)
    fake:run(1.5)
    assert.equal(0, game.car.speed)
    tap "key:tab"
    assert.same({ 0, 0, 0 }, { wheel:force() })
  end)

  it("takes a wheel that runs backwards, and no pedals", function()
    local wheel = fake:plug_joystick(WHEEL)
    tap "key:tab"
    work(wheel, "axis1", 1, -1, 0)
    tap "key:return"
    tap "key:return"
    work(wheel, "axis1", -1)
    assert.equal(1, game.player:value "steer")
  end)

  it("keeps the old set-up when the player backs out of a new one", function()
    folder.write("driving.ini", SAVED)
    start()
    local wheel = fake:plug_joystick(WHEEL)
    tap "key:tab"
    work(wheel, "axis1", 1)
    tap "key:escape"
    assert.equal(SAVED, folder.read "driving.ini")
    assert.is_nil(game.player:context())
  end)
end)
