local latch = require "latch"
local scratches = require "spec.support.scratch"
local support = require "spec.support.game"
local near, raises = support.near, support.raises

local STICK = { vendor = 1, product = 1, axes = { 0.2, 0 } }
local PEDALS = { vendor = 1, product = 2, axes = { 0.8 } }
local DECLARATION = {
  actions = {
    steer = { "joy:00010001/axis1", deadzone = 0 },
    gas = { "joy:00010002/axis1.falling", deadzone = 0 },
    brake = { deadzone = 0 },
  },
}
local HEADER = "# latch settings 1\n"

local game, input, fake, player

local function start()
  game = support.new(DECLARATION)
  input, fake, player = game.input, game.fake, game.player
end

local function sweep(device, axis, ...)
  for _, position in ipairs { ... } do
    device:move(axis, position)
    game.frame()
  end
end

local function calibrate(joystick, ...)
  local slot = input.joysticks[joystick.slot]
  game.frame()
  assert.is_true(slot:calibrate "axes")
  sweep(joystick, "axis1", ...)
  return slot:calibrate "done"
end

--- What an action reads at each of some positions of the first axis.
local function readings(name, joystick, ...)
  local values = {}
  for place, position in ipairs { ... } do
    sweep(joystick, "axis1", position)
    values[place] = math.floor(player:value(name) * 1000 + 0.5) / 1000
  end
  return values
end

describe("calibration", function()
  before_each(start)

  it("centres a stick from the next poll on, with no press, until it is reset", function()
    local stick = fake:plug_joystick(STICK)
    assert.is_true(calibrate(stick, 1, -1, 0.2))
    assert.same({}, game.frame())
    assert.equal(0, player:value "steer")
    assert.same({ 0.5, -0.5, 1, -1 }, readings("steer", stick, 0.6, -0.4, 1, -1))
    assert.is_true(input.joysticks[1]:calibrate "reset")
    assert.same({ 0.2 }, readings("steer", stick, 0.2))
    assert.equal(HEADER, player:save())
  end)

  it("gives a short pedal its whole range", function()
    local pedals = fake:plug_joystick(PEDALS)
    calibrate(pedals, 0.83, 0, -0.2, 0.8)
    assert.same({ 0, 0, 0.5, 1, 1 }, readings("gas", pedals, 0.8, 0.9, 0.3, -0.2, -0.5))
  end)

  it("mends a pad's drifting stick and its worn trigger", function()
    local pad, slot = fake:plug(), input.pads[1]
    pad:move("leftstick", 0.2, -0.1)
    pad:move("lefttrigger", 0.2)
    game.frame()
    slot:calibrate "axes"
    pad:move("leftstick", 0.8, 0.7)
    pad:move("leftstick", -0.8, -0.9)
    sweep(pad, "lefttrigger", 0.6, 0.4)
    slot:calibrate "done"
    pad:move("leftstick", 0.5, -0.5)
    pad:move("rightstick", 0.3, 0)
    game.frame()
    near({ 0.5, -0.5 }, slot:raw "leftstick")
    near({ 0.5, 0.3, 0 }, slot:raw "lefttrigger", slot:raw "rightstick")
    sweep(pad, "lefttrigger", 0)
    assert.equal(0, slot:raw "lefttrigger")
  end)

  it("leaves an axis that hardly moved as it was, and a side that was not tried whole", function()
    local stick = fake:plug_joystick(STICK)
    calibrate(stick, 0.7, 0.2)
    assert.is_false(calibrate(stick, 0.3, 0.1, 0.2))
    assert.equal(HEADER .. "calibration.00010001/axis1 = -1, 0.2, 0.7\n", player:save())
  end)

  it("ends with its device, and is nothing to an empty slot", function()
    local stick, slot = fake:plug_joystick(STICK), input.joysticks[1]
    game.frame()
    slot:calibrate "axes"
    sweep(stick, "axis1", 1, -1)
    stick:unplug()
    game.frame()
    assert.is_false(slot:calibrate "axes")
    fake:plug_joystick(STICK)
    game.frame()
    assert.is_false(slot:calibrate "done")
    raises('"axes", "done" or "reset", got 2', function()
      slot:calibrate(2)
    end)
  end)

  it("is saved by model, and found again in any plug order", function()
    calibrate(fake:plug_joystick(STICK), 1, -1, 0.2)
    calibrate(fake:plug_joystick(PEDALS), -0.2, 0.8)
    local saved = player:save()
    start()
    local pedals = fake:plug_joystick(PEDALS)
    game.frame()
    assert.same({}, player:load(saved))
    assert.equal(saved, player:save())
    assert.same({ 0.5 }, readings("steer", fake:plug_joystick(STICK), 0.6))
    assert.same({ 0.5 }, readings("gas", pedals, 0.3))
    player:load ""
    assert.same({ 0.35 }, readings("gas", pedals, 0.3))
  end)

  it("is each twin's own, and each player's own to save and to replace", function()
    local worn, sound = fake:plug_joystick(STICK), fake:plug_joystick(STICK)
    local other = input:controls { devices = { "joy2" } }
    calibrate(worn, 1, -1, 0.2)
    assert.equal(HEADER, other:save())
    other:load ""
    assert.same({ 0.6 }, readings("steer", sound, 0.6))
    assert.equal(HEADER .. "calibration.00010001.1/axis1 = -1, 0.2, 1\n", player:save())
  end)

  it("reports a damaged line, skips it and keeps it", function()
    for line, words in pairs {
      ["calibration.00010001/axis1 = -1, 0.2"] = "three rising numbers",
      ["calibration.00010001/axis1 = 1, 0.2, -1"] = "three rising numbers",
      ["calibration.00010001/axis1 = -1, 0.2, 1e999"] = "three rising numbers",
      ["calibration.00010001/axis1 = 0, 0, 0"] = "three rising numbers",
      ["calibration.00010001/axis99 = -1, 0, 1"] = 'unknown axis "axis99"',
      ["calibration.0001/axis1 = -1, 0, 1"] = "no model",
    } do
      local good = "calibration.00010002/axis1 = -0.5, 0, 0.5\n"
      local problems = player:load(good .. line)
      assert.same({ 1, 2 }, { #problems, problems[1].line })
      assert.matches(words, problems[1].message, 1, true)
      assert.equal(HEADER .. good .. line .. "\n", player:save())
    end
  end)

  it("reports the lines that it has no room for, and keeps them", function()
    local lines = { HEADER }
    for model = 1, 130 do
      lines[#lines + 1] = ("calibration.%08x/axis1 = -1, 0.1, 1\n"):format(model)
    end
    assert.equal(2, #player:load(table.concat(lines)))
    assert.equal(table.concat(lines), player:save())
  end)

  it("is in a recording that starts later, even for a device that comes later still", function()
    local scratch = scratches.new()
    finally(scratch.remove)
    local stick = fake:plug_joystick(STICK)
    player:load "calibration.00010002/axis1 = -0.2, 0.3, 0.8"
    calibrate(stick, 1, -1, 0.6)
    assert(input:record(scratch.path "drive"))
    sweep(fake:plug_joystick(PEDALS), "axis1", 0.3)
    input:stop_recording()
    local replay = assert(latch.replay(scratch.path "drive"))
    replay:poll()
    near({ 0.5, 0.5 }, replay.joysticks[1]:raw "axis1", replay.joysticks[2]:raw "axis1.falling")
    replay:close()
  end)
end)

describe("a capture of a worn axis", function()
  before_each(start)

  local function capture(joystick, ...)
    game.frame()
    local asking = player:capture { devices = { "joysticks" } }
    sweep(joystick, "axis1", ...)
    local _, source = asking:result()
    if source then player:rebind("brake", source) end
    return source and source:match "/(.*)"
  end

  for expected, travels in pairs {
    ["axis1.rising"] = { { -1, -0.0003 }, { -1, -0.6 }, { -0.8, 1 } },
    ["axis1.falling"] = { { 1, 0.1 }, { 0.8, -1 } },
    ["axis1.positive"] = { { 0, 0.4 }, { 0.2, 1 }, { 0.6, 1 }, { -0.6, 0.2 } },
    ["axis1.negative"] = { { 0.5, -1 }, { 0.3, -0.3 } },
  } do
    for _, travel in ipairs(travels) do
      local rest, floor = travel[1], travel[2]
      it(
        ("takes a pedal from %g to %g, which then reads from 0 to 1"):format(rest, floor),
        function()
          local pedal, middle =
            fake:plug_joystick { product = 3, axes = { rest } }, (rest + floor) / 2
          assert.equal(expected, capture(pedal, middle, floor, middle, rest))
          local saved = player:save()
          start()
          player:load(saved)
          pedal = fake:plug_joystick { product = 3, axes = { rest } }
          assert.same(
            { 0, 0.1, 0.5, 1 },
            readings("brake", pedal, rest, rest + (floor - rest) / 10, middle, floor)
          )
        end
      )
    end
  end

  it("learns the rest of a pedal's travel, if it was only half pressed", function()
    local pedal = fake:plug_joystick { axes = { -1 } }
    capture(pedal, -0.5, -1)
    assert.same({ 1, 0.5 }, readings("brake", pedal, 1, 0))
  end)

  it("forgets its guess about a wheel that stood askew, once that turns the other way", function()
    local wheel = fake:plug_joystick(STICK)
    assert.equal("axis1.positive", capture(wheel, 0.9))
    assert.same({ 0, -0.5, 0.2 }, readings("steer", wheel, 0, -0.5, 0.2))
  end)

  it("takes no tremor, no pedal that is only let go, and no stick that springs back", function()
    local pedal = fake:plug_joystick { axes = { -1 } }
    assert.is_nil(capture(pedal, -0.85, -1))
    player:capture():cancel()
    pedal:unplug()
    pedal = fake:plug_joystick { axes = { -1 } }
    pedal:move("axis1", -0.4)
    assert.is_nil(capture(pedal, -0.45, -1))
    local stick = fake:plug_joystick { product = 3, axes = { 0 } }
    stick:move("axis1", -1)
    assert.is_nil(capture(stick, 0, 0.3, 0))
  end)
end)
