local bed = require "spec.rigs.pads.bed"
local host = require "spec_host"
local pads = require "spec_pads"
local rig = require "spec.sdl.rig"
local tablex = require "pl.tablex"

local DUALSENSE, BLUETOOTH = bed.device "dualsense", bed.device "dualsense_bluetooth"
local RIGHT, STILL = { 0, -100, 0 }, { 0, 0, 0 }

local function aim(game, options)
  local look = { "gyro:aim", space = options and options.space }
  return game.input:controls { actions = { look = look } }
end

-- Runs frames until all is read, and gives the sum of an action over them.
local function total(game, player, action)
  local x, y = 0, 0
  game:frame(function()
    local more_x, more_y = player:vector(action or "look")
    x, y = x + more_x, y + more_y
  end)
  return x, y
end

local function describe_dualsense(way)
  local game, pad

  -- Sends a sample for each of these lengths of time.
  local function turn(gyro, ...)
    for _, seconds in ipairs { ... } do
      pad:send { gyro = gyro, clock = pad.state.clock + seconds }
    end
  end

  local function start_aiming(options)
    local player = aim(game, options)
    game:frame()
    turn(STILL, 0.004, 0.004)
    game:frame()
    return player
  end

  before_each(function()
    game = bed.start(way)
    pad = game:plug(DUALSENSE, { clock = 1 })
  end)

  it("turns by its own clock, whenever the samples are read", function()
    local player = start_aiming()
    turn(RIGHT, 0.004, 0.001, 0.015, 0.03)
    assert.near(5, total(game, player), 0.001)
    turn({ 50, 0, 0 }, 0.02)
    local x, y = total(game, player)
    assert.near(0, x, 0.001)
    assert.near(-1, y, 0.001)
  end)

  it("learns its bias as it lies still, and then does not drift", function()
    local player = aim(game)
    local function drift_in(seconds)
      local degrees = 0
      for _ = 1, seconds do
        turn({ 0, 1, 0 }, table.unpack(tablex.new(20, 0.05)))
        degrees = degrees + total(game, player)
      end
      return degrees
    end
    game:frame()
    assert.near(-2, drift_in(3), 0.1)
    assert.near(0, drift_in(10), 0.01)
  end)

  it("aims at nothing without focus", function()
    rig.clean_up()
    game = bed.start_in_window(way)
    pad = game:plug(DUALSENSE, { clock = 1 })
    local player = start_aiming()
    game:set_focus(false)
    turn(RIGHT, 0.01, 0.01)
    assert.equal(0, (total(game, player)))
    game:set_focus(true)
    turn(STILL, 0.01)
    turn(RIGHT, 0.01)
    assert.near(1, total(game, player), 0.001)
  end)

  it("knows which way is up from its first sample on", function()
    local player = aim(game, { space = "world" })
    game:frame()
    pad:send { pull = { 0, 0.5, -0.866 }, gyro = RIGHT }
    assert.near(100 * 0.5 / 250, total(game, player), 0.002)
  end)

  it("carries on over the wrap of its clock", function()
    pad.state.clock = 2 ^ 32 / 3e6 - 0.02
    local player = start_aiming()
    turn(RIGHT, 0.01, 0.01, 0.01)
    assert.near(3, total(game, player), 0.001)
  end)

  it("goes by its rate after a pause, a step back, or while its clock stands", function()
    local player = start_aiming()
    for _, seconds in ipairs { 5, -1, 0 } do
      turn(RIGHT, seconds)
      assert.near(100 / 250, total(game, player), 0.001)
    end
  end)

  it("has its sensors on only while they are bound or measured", function()
    assert.same({ false, false }, { pads.sensors() })
    local player = start_aiming()
    assert.same({ true, true }, { pads.sensors() })
    player:close()
    game:frame()
    assert.same({ false, false }, { pads.sensors() })
    game.pad:calibrate(0.1)
    turn({ 0, 1, 0 }, 0.03, 0.03, 0.03, 0.03, 0.03)
    game:frame()
    assert.equal("done", game.pad:calibration())
    assert.same({ false, false }, { pads.sensors() })
  end)

  it("leaves on the gyro of a host, and of another input", function()
    local other = rig.attach()
    pads.sensors(true)
    start_aiming():close()
    game:frame()
    assert.same({ true, false }, { pads.sensors() })
    pads.sensors(false)
    start_aiming()
    local others_player = aim { input = other }
    other:poll()
    game.input:close()
    other:poll()
    assert.same({ true, true }, { pads.sensors() })
    others_player:close()
    other:poll()
    assert.same({ false, false }, { pads.sensors() })
  end)

  it("has fingers on its touchpad, and swipes", function()
    local player = game.input:controls { actions = { look = "pad:swipe" } }
    pad:send { finger1 = { 0.25, 0.5 } }
    pad:send { finger1 = { 0.75, 0.4 } }
    pad:send { finger2 = { 0, 0 } }
    local x, y = total(game, player)
    assert.near(0.5, x, 0.002)
    assert.near(-0.1, y, 0.002)
    assert.equal(2, #game.pad:fingers())
    pad:send { finger2 = false }
    game:frame()
    assert.equal(1, #game.pad:fingers())
    assert.near(0.75, game.pad:fingers()[1].x, 0.002)
  end)

  it("says that it is wired", function()
    assert.equal("wired", game.pad:battery())
  end)

  it("cancels a button that it holds as it is unplugged with a finger down", function()
    pad:send { south = true, finger1 = { 0.5, 0.5 } }
    game:frame()
    pad:unplug()
    assert.same({ "!pad:south" }, game:await_connection(false))
    assert.same({}, game.pad:fingers())
  end)
end

local function describe_bluetooth(way)
  local game, pad

  local function await_extended_reports()
    game:await("an effect", function()
      return pad:output().low
    end)
    pad.device = BLUETOOTH.extended
  end

  before_each(function()
    game = bed.start(way)
    pad = game:plug(BLUETOOTH, { clock = 1, charge = 10 })
  end)

  it("says what it has, and gives its gyro once that is bound", function()
    for _, feature in ipairs { "rumble", "gyro", "touchpad", "trigger_effects" } do
      assert.is_true(game.pad:has(feature), feature)
    end
    local player = aim(game)
    await_extended_reports()
    pad:send()
    pad:send { clock = 1.004 }
    pad:send { gyro = RIGHT, clock = 1.024 }
    assert.near(2, total(game, player), 0.001)
  end)

  it("gives its touchpad once that is bound, and then tells of its battery", function()
    game.input:controls { actions = { look = "pad:swipe" } }
    await_extended_reports()
    pad:send { finger1 = { 0.5, 0.5 } }
    game:frame()
    assert.same({ 1, "full" }, { #game.pad:fingers(), game.pad:battery() })
    assert.same({}, rig.listed(game.input, "battery"))
    pad:send { charge = 1 }
    game:frame()
    assert.same({ 1, "low" }, { #rig.listed(game.input, "battery"), game.pad:battery() })
  end)
end

for _, way in ipairs { "open", "attach" } do
  describe("under " .. way, function()
    after_each(rig.clean_up)

    describe("a DualSense", function()
      describe_dualsense(way)
    end)

    describe("a DualSense on Bluetooth", function()
      describe_bluetooth(way)
    end)

    it("a Switch Pro Controller counts each of the three samples in a report", function()
      local game = bed.start(way)
      local pad = game:plug(bed.device "switch_pro")
      assert.is_nil(pad:output().is_sensing)
      local player = aim(game)
      game:await_output(pad, { is_sensing = true })
      pad:send { gyros = { STILL, STILL, STILL } }
      for _ = 1, 10 do
        pad:send { gyros = { RIGHT, { 0, -300, 0 }, { 200, 0, 0 } } }
      end
      local x, y = total(game, player)
      assert.near(10 * 400 / 200, x, 0.1)
      assert.near(-10 * 200 / 200, y, 0.1)
      player:close()
      game:await_output(pad, { is_sensing = false })
    end)

    it("a PlayStation pad has no gyro in the mode that the user has forbidden", function()
      host.hint("SDL_JOYSTICK_HIDAPI_PS5_RUMBLE", "0")
      local game = bed.start(way)
      local pad = game:plug(BLUETOOTH)
      aim(game)
      game:frame()
      assert.is_false(game.pad:has "gyro" or game.pad:has "trigger_effects")
      assert.is_false(game.pad:trigger_effect("left", { type = "feedback" }))
      assert.is_nil(pad:output().low)
    end)
  end)
end
