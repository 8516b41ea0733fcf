-- LÖVE 12's calls for sensors, batteries and background events are played here by stand-ins, so
-- that this runs in LÖVE 11 too.
local devices = require "spec.love.devices"
local game = require "spec.love.game"

if not game.is_fed then return end

describe("a device in a LÖVE that has the calls of version 12", function()
  local input, pad, joystick, replaced
  local now, enabled, power, hears_background

  local function replace(owner, functions)
    for name, stand_in in pairs(functions) do
      table.insert(replaced, { owner, name, rawget(owner, name) })
      rawset(owner, name, stand_in)
    end
  end

  local function sense(name, x, y, z)
    love.event.push("joysticksensorupdated", joystick, name, x, y, z)
  end

  local function aim(space)
    local player = input:controls { actions = { look = { "gyro:aim", space = space } } }
    game.frame(input)
    return player
  end

  -- Runs a frame that is this much later, and has samples of a turn to the right at 100° a second.
  local function turn(seconds, samples)
    now = now + seconds
    for _ = 1, samples do
      sense("gyroscope", 0, math.rad(-100), 0)
    end
    game.frame(input)
  end

  before_each(function()
    input, replaced = game.attach(), {}
    now, enabled, power, hears_background = 0, {}, { "unknown" }, false
    pad = devices.plug "Pad"
    love.event.pump()
    joystick = love.joystick.getJoysticks()[1]
    replace(getmetatable(joystick), {
      hasSensor = function()
        return true
      end,
      isSensorEnabled = function(_, name)
        return enabled[name] or false
      end,
      setSensorEnabled = function(_, name, on)
        enabled[name] = on or nil
      end,
      getDevicePowerInfo = function()
        return unpack(power)
      end,
    })
    replace(love.joystick, {
      hasBackgroundEvents = function()
        return hears_background
      end,
      setBackgroundEvents = function(on)
        hears_background = on
      end,
    })
    replace(love.timer, {
      getTime = function()
        return now
      end,
    })
    replace(love.handlers, { joysticksensorupdated = function() end }) -- luacheck: ignore 143
    game.frame(input)
  end)

  after_each(function()
    input:close()
    pad:unplug()
    game.pump()
    for _, original in ipairs(replaced) do
      rawset(original[1], original[2], original[3])
    end
  end)

  it("has its sensors on only while they are bound, and leaves on the game's own", function()
    assert.same({ true, {} }, { input.pads[1]:has "gyro", enabled })
    local player = aim()
    assert.same({ gyroscope = true, accelerometer = true }, enabled)
    player:close()
    game.frame(input)
    assert.same({}, enabled)
    enabled.accelerometer = true
    aim()
    input:close()
    assert.same({ accelerometer = true }, enabled)
  end)

  it("shares a frame's time among its samples, but not that of a pause", function()
    local player = aim()
    for _, frame in ipairs { { 0.016, 4, 1.6 }, { 0.15, 30, 15 }, { 10, 2, 1 } } do
      turn(frame[1], frame[2])
      assert.near(frame[3], player:vector "look", 1e-6)
    end
  end)

  it("knows which way is up", function()
    local player = aim "world"
    sense("accelerometer", 0, 9.80665 * 0.5, -9.80665 * 0.866)
    turn(0.01, 1)
    assert.near(0.5, player:vector "look", 0.001)
  end)

  it("raises nothing if its driver refuses, or a sample is out of all range", function()
    getmetatable(joystick).setSensorEnabled = function()
      error "Cannot enable sensor"
    end
    local player = aim()
    sense("gyroscope", math.huge, 0, 0)
    sense("compass", 1, 1, 1)
    game.frame(input)
    assert.same({ 0, 0 }, { player:vector "look" })
  end)

  it("tells of its battery as that changes", function()
    assert.is_nil(input.pads[1]:battery())
    power = { "onbattery", 100 }
    assert.same({ {}, "full" }, { game.frame(input), input.pads[1]:battery() })
    for percent, level in pairs { [70] = "medium", [20] = "low", [5] = "empty" } do
      power = { "onbattery", percent }
      assert.same({ { "battery" }, level }, { game.frame(input), input.pads[1]:battery() })
    end
    power = { "charging", 5 }
    game.frame(input)
    assert.equal("wired", input.pads[1]:battery())
  end)

  it("is a joystick if it is a flight stick, mapped or not, once the game asks", function()
    local methods = getmetatable(joystick)
    local before = methods.getJoystickType
    function methods.getJoystickType()
      return "flightstick"
    end
    finally(function()
      methods.getJoystickType = before
    end)
    game.frame(input)
    assert.same({ true, false }, { input.pads[1]:connected(), input.joysticks[1]:connected() })
    game.frame(input)
    assert.same({ false, true }, { input.pads[1]:connected(), input.joysticks[1]:connected() })
  end)

  it("is heard without focus only while there is a joystick", function()
    local slot, wheel = input.joysticks[1], devices.plug_joystick "Wheel"
    assert.is_false(slot:connected())
    game.frame(input)
    assert.same({ true, true }, { slot:connected(), hears_background })
    wheel:unplug()
    game.frame(input)
    assert.is_false(hears_background)
  end)
end)
