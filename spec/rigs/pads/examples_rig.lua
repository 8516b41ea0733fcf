-- Examples, played behind SDL's real drivers.
local bed = require "spec.rigs.pads.bed"
local rig = require "spec.sdl.rig"
local stage = require "spec.examples.stage"

describe("the example", function()
  local game, example

  after_each(rig.clean_up)

  local function start(name, path)
    game = bed.start "attach"
    example = require("examples." .. name).new(game.input, path)
  end

  local function update()
    example:update()
  end

  local function play_until(what, condition)
    rig.eventually(what, function()
      game:frame(update)
      game.input:wait()
      return condition()
    end)
  end

  local function play_until_shown(text)
    play_until(text, function()
      return stage.shown(example):find(text, 1, true)
    end)
  end

  --- Sends reports in which a control goes through these positions.
  local function work(device, control, ...)
    for _, position in ipairs { ... } do
      device:send { [control] = position }
      game:frame(update)
    end
  end

  it("driving sets up a wheel and separate pedals, and is driven by them", function()
    start("driving", rig.file "")
    example.setup = require("examples.wheel_setup").new(game.input, example.player)
    local wheel, pedals = bed.plug(bed.device "wheel"), bed.plug(bed.device "pedals")
    play_until_shown "Plugged in: Racing pedals"
    play_until_shown "Plugged in: Logitech G29"
    work(wheel, "steering", -0.1, -0.3, -0.8, 0, 0.8, 0)
    work(pedals, "gas", 0.1, 0.3, 1, 0)
    play_until_shown "Gas    Axis 1     Racing pedals"
    work(pedals, "brake", 0.1, 0.3, 1, 0)
    assert.matches(
      "joy:0eb7183b/axis2.rising\n.*joy:0eb7183b/axis1.falling\n.*joy:046dc24f/axis1\n",
      example.player:save()
    )
    work(pedals, "gas", 1)
    work(wheel, "steering", 0.5)
    play_until("a turn against the spring", function()
      return example.car.offset > 1 and (wheel:output().spring or 0) > 0.2 * 0x7FFF
    end)
    play_until_shown "steer: Axis 1"
  end)

  it("inventory is sorted by a DualSense, whose stick moves its own cursor", function()
    start "inventory"
    local pad = game:plug(bed.device "dualsense")
    for _, button in ipairs { "dpad.down", "south", "dpad.down", "south" } do
      work(pad, button, true, false)
    end
    play_until_shown "|Bo's bag|Shield|Sword|"
    work(pad, "lefty", 1)
    play_until("the cursor at the edge", function()
      return select(2, example.bags[2].player:vector "cursor") > 355
    end)
    assert.same({ 220, 200 }, { example.bags[1].player:vector "cursor" })
  end)

  it("gallery is aimed by a DualSense's gyro and flick stick", function()
    start "gallery"
    local pad = game:plug(bed.device "dualsense", { clock = 1 })
    work(pad, "clock", 1.004, 1.008)
    for sample = 1, 10 do
      pad:send { gyro = { 0, -100, 0 }, clock = 1.008 + sample / 100 }
    end
    pad:send { gyro = { 0, 0, 0 }, clock = 1.112 }
    work(pad, "righttrigger", 1, 0)
    play_until_shown "Hits: 1 of 1"
    assert.near(20, example.yaw, 0.1)
    work(pad, "rightx", -1)
    play_until("the flick", function()
      return math.abs(example.yaw + 70) < 0.5
    end)
    stage.shows(
      example,
      "Flick Stick: look  R2: fire  R3: level  Triangle: stick  Square: calibrate"
    )
  end)
end)
