local bed = require "spec.rigs.pads.bed"
local host = require "spec_host"
local rig = require "spec.sdl.rig"
local tablex = require "pl.tablex"

local WHEEL, PEDALS = bed.device "wheel", bed.device "pedals"
local BACKGROUND_HINT = "SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS"

-- What the kernel has of a wheel that has never reported.
local UNHEARD = { steering = -1, clutch = 1, gas = 1, brake = 1 }

local function car(game)
  return game.input:controls {
    actions = {
      steer = "joy:046dc24f/axis1",
      throttle = "joy:046dc24f/axis3.falling",
      gas = "joy:0eb7183b/axis1.falling",
      brake = "joy:0eb7183b/axis2.rising",
    },
  }
end

local function describe_controls(way)
  local game, player

  before_each(function()
    game = bed.start(way)
    player = car(game)
  end)

  it("has its name, its model, and each button and direction of its hat", function()
    local wheel, slot, edges = game:plug_joystick(1, WHEEL)
    assert.same({}, edges)
    assert.matches("G29", slot:name())
    assert.same({ "046dc24f", false }, { slot:model(), game.pad:connected() })
    local names = { "hat1.left", "hat1.right", "hat1.up", "hat1.down" }
    for _, name in ipairs(tablex.insertvalues(names, tablex.keys(WHEEL.buttons))) do
      wheel:tap(name)
      assert.same({ "+joy:" .. name, "-joy:" .. name }, game:frame())
    end
  end)

  it("counts every tap between two polls", function()
    local wheel, slot = game:plug_joystick(1, WHEEL)
    for _ = 1, 25 do
      wheel:tap "button2"
    end
    game:frame()
    assert.same({ 25, 25 }, { slot:press_count "button2", slot:release_count "button2" })
  end)

  it("has 16 axes and 128 buttons, and what lies beyond is ignored", function()
    local panel, slot = game:plug_joystick(1, bed.device "cockpit", { axis1 = 0.3 })
    panel:send { axis17 = 1, axis18 = -1, button129 = true, button130 = true }
    game:frame()
    assert.same({}, rig.listed(game.input))
    panel:send { button128 = true }
    assert.same({ "+joy:button128" }, game:frame())
    panel:send { axis16 = 1 }
    game:frame()
    assert.equal(1, slot:value "axis16")
  end)

  it("waits for a slot as the ninth", function()
    local sets = {}
    for number = 1, 8 do
      sets[number] = game:plug_joystick(number, PEDALS)
    end
    local wheel, slot = bed.plug(WHEEL), game.input.joysticks[3]
    game:frame()
    assert.same({}, rig.listed(game.input))
    sets[3]:unplug()
    game:await("the wheel", function()
      return slot:model() == "046dc24f"
    end)
    wheel:tap "button1"
    assert.same({ "+joy:button1", "-joy:button1" }, game:frame())
  end)

  it("keeps what was captured and saved through a restart in another plug order", function()
    local wheel, pedals =
      game:plug_joystick(1, WHEEL, { button3 = true }), game:plug_joystick(2, PEDALS)
    local declaration, path =
      { actions = { steer = "pad:leftstick.x", gas = "key:w" } }, rig.file ""
    player = game.input:controls(declaration)
    local function set_up(action, type, device, control)
      local capture = player:capture { devices = { "joysticks" }, type = type }
      for _, level in ipairs { 0.1, 1, 0 } do
        device:send { [control] = level }
        game:frame()
      end
      player:rebind(action, (select(2, capture:result())))
    end
    set_up("steer", "axis", wheel, "steering")
    set_up("gas", nil, pedals, "gas")
    assert(player:save_file(path))
    game.input:close()
    wheel:unplug()
    pedals:unplug()
    host.quit()

    game = bed.start(way)
    player = game.input:controls(declaration)
    assert.same({}, player:load_file(path))
    pedals, wheel = game:plug_joystick(1, PEDALS), game:plug_joystick(2, WHEEL)
    wheel:send { steering = -1 }
    game:frame()
    assert.same({ -1, 0 }, { player:value "steer", player:value "gas" })
    pedals:send { gas = 1 }
    game:frame()
    assert.same({ -1, 1 }, { player:value "steer", player:value "gas" })
  end)

  it("serves one player together with separate pedals", function()
    local pedals = game:plug_joystick(1, PEDALS)
    local wheel = game:plug_joystick(2, WHEEL)
    assert.same({ 0, 0, 0 }, { player:value "steer", player:value "gas", player:value "brake" })
    wheel:send { steering = -1 }
    pedals:send { gas = 1, brake = 0.5 }
    game:frame()
    assert.same({ -1, 1, 0 }, { player:value "steer", player:value "gas", player:value "throttle" })
    assert.near(0.5, player:value "brake", 0.02)
    assert.equal(1, player:press_count "gas")
  end)

  it("lets a capture find out which way each pedal runs", function()
    local pedals = game:plug_joystick(1, PEDALS)
    for pedal, source in pairs { gas = "axis1.falling", brake = "axis2.rising" } do
      local capture = player:capture { devices = { "joysticks" } }
      pedals:send { [pedal] = 1 }
      pedals:send { [pedal] = 0 }
      game:frame()
      assert.same({ "done", "joy:0eb7183b/" .. source }, { capture:result() })
    end
  end)

  it("finds a switch that is on and a pedal that is down, and presses neither", function()
    local wheel, slot, edges = game:plug_joystick(1, WHEEL, { button3 = true, gas = 1 })
    assert.same({}, edges)
    assert.same({ 1, true }, { slot:value "axis3.falling", slot:down "button3" })
    assert.is_false(player:down "throttle")
    wheel:send { button3 = false }
    wheel:tap "button3"
    game:frame()
    assert.equal(1, slot:press_count "button3")
  end)

  it(
    "takes a pedal that reads centred for released, and not for half pressed on its way",
    function()
      local wheel = game:plug_joystick(1, WHEEL, { gas = 0.5 })
      assert.equal(0, player:value "throttle")
      wheel:send { gas = 0.01 }
      game:frame()
      assert.same({ 0, false }, { player:value "throttle", player:pressed "throttle" })
      assert.equal(1, #rig.listed(game.input, "move"))
      wheel:send { gas = 0.5 }
      game:frame()
      assert.near(0.5, player:value "throttle", 0.02)
    end
  )

  it("finds what a joystick that showed nothing sends just after it is opened", function()
    local blank = { clutch = 0.5, gas = 0.5, brake = 0.5 }
    local wheel, slot = game:plug_joystick(1, WHEEL, blank)
    wheel:send { clutch = 0, gas = 1, brake = 0, button3 = true }
    assert.same({}, game:frame())
    assert.same({ 1, false }, { slot:value "axis3.falling", player:pressed "throttle" })
    wheel:tap "button1"
    assert.same({ "+joy:button1", "-joy:button1" }, game:frame())
  end)

  it("believes nothing of a wheel that the kernel has never heard from", function()
    local wheel = game:plug_joystick(1, WHEEL, UNHEARD)
    host.sleep(0.51) -- past the wait for a first report
    game:frame()
    assert.same({ 0, 0 }, { player:value "steer", player:value "throttle" })
    local capture = player:capture { devices = { "joysticks" } }
    wheel:send { steering = 0.1, clutch = 0, gas = 0, brake = 0, button3 = true }
    assert.same({}, game:frame())
    assert.equal("waiting", (capture:result()))
    wheel:send { gas = 1 }
    game:frame()
    assert.same({ "done", "joy:046dc24f/axis3.falling" }, { capture:result() })
  end)

  it("half presses no pedal as it is unplugged, and cancels what it holds", function()
    local pedals, slot = game:plug_joystick(1, PEDALS)
    pedals:send { brake = 1 }
    game:frame()
    pedals:unplug()
    game:await("the pedals to go", function()
      assert.same({}, rig.listed(game.input, "move"))
      return not slot:connected()
    end)
    assert.same({ true, false }, { player:cancelled "brake", player:released "brake" })
    assert.same({ 0, false }, { player:value "gas", player:pressed "gas" })
  end)

  it("cancels a button and a hat that it holds as it is unplugged", function()
    local wheel, slot = game:plug_joystick(1, WHEEL)
    wheel:send { button1 = true, ["hat1.up"] = true }
    game:frame()
    wheel:unplug()
    local edges = game:await("the wheel to go", function()
      return not slot:connected()
    end)
    assert.same({ "!joy:button1", "!joy:hat1.up" }, edges)
  end)

  it("returns to its slot by its model, and a twin by its path", function()
    local wheel = game:plug_joystick(1, WHEEL)
    local first = game:plug_joystick(2, PEDALS)
    local second = game:plug_joystick(3, PEDALS)
    for _, joystick in ipairs { wheel, first, second } do
      joystick:unplug()
    end
    game:await("all to go", function()
      return not game.input.joysticks[3]:connected()
    end)
    game:plug_joystick(3, PEDALS, {}, second.number)
    game:plug_joystick(2, PEDALS)
    assert.is_true(rig.listed(game.input, "connect")[1].returning)
    assert.is_false(game.input.joysticks[1]:connected())
  end)

  it("is no laptop's accelerometer", function()
    bed.plug(tablex.union(PEDALS, { name = "Acer BMA150 accelerometer", product = 1 }))
    local _, slot = game:plug_joystick(1, tablex.union(PEDALS, { name = "Accelerator" }))
    assert.same({ "Accelerator", false }, { slot:name(), game.input.joysticks[2]:connected() })
  end)
end

local function describe_focus(way)
  it("has its pedals where they are after a time without focus", function()
    local game = bed.start_in_window(way)
    local player, pedals = car(game), game:plug_joystick(1, PEDALS)
    pedals:send { brake = 1 }
    game:frame()
    game:set_focus(false)
    for _, level in ipairs { 0.5, 1, 0.5, 0 } do
      pedals:send { gas = level, brake = level }
    end
    game:frame()
    game:set_focus(true)
    assert.same({ 0, 0 }, { player:value "gas", player:value "brake" })
    assert.is_false(player:pressed "gas" or player:pressed "brake")
  end)

  it("half presses no pedal where the user has SDL ignore it without focus", function()
    host.hint(BACKGROUND_HINT, "0")
    local game = bed.start_in_window(way)
    local player, pedals = car(game), game:plug_joystick(1, PEDALS)
    game:set_focus(false)
    for _, level in ipairs { 0.45, 1, 0.45, 0 } do
      pedals:send { gas = level }
    end
    game:frame()
    game:set_focus(true)
    assert.same({ 0, false }, { player:value "gas", player:pressed "gas" })
  end)
end

local function describe_forces(way)
  local FULL, HALF = 32767, 16384
  local STILL = { constant = 0, spring = 0, damper = 0 }

  it(
    "pushes either way, centres and damps, and changes a force without starting it again",
    function()
      local game = bed.start(way)
      local wheel, slot = game:plug_joystick(1, WHEEL)
      assert.is_true(slot:has "forces")
      assert.is_true(slot:force(1, 0.5, 0))
      game:await_output(wheel, { constant = FULL, spring = HALF, damper = 0, autocentre = 0 })
      slot:force(-0.5, 1, 0.5)
      game:await_output(wheel, { constant = -HALF, spring = FULL, damper = HALF, starts = 3 })
      local writes = wheel:output().writes
      slot:force(-0.5, 1, 0.5)
      game:frame()
      assert.equal(writes, wheel:output().writes)
      slot:force(0, 0, 0)
      game:await_output(wheel, STILL)
    end
  )

  it("stops its forces without focus and at the close, and takes up only what resists", function()
    local game = bed.start_in_window(way)
    local wheel, slot = game:plug_joystick(1, WHEEL)
    slot:force(1, 1, 1)
    game:set_focus(false)
    assert.same(STILL, bed.output_of(wheel, STILL))
    game:set_focus(true)
    game:await_output(wheel, { constant = 0, spring = FULL, damper = FULL })
    game.input:close()
    assert.same(STILL, bed.output_of(wheel, STILL))
    assert.same({ {}, false }, { wheel:output().levels, wheel.node:is_open() })
    assert.equal(way == "attach", (select(2, host.running())))
  end)

  it("comes back from an unplug with no force, and takes a new one", function()
    local game = bed.start(way)
    local wheel, slot = game:plug_joystick(1, WHEEL)
    slot:force(1, 1, 1)
    wheel:unplug()
    game:await("the wheel to go", function()
      return not slot:connected()
    end)
    wheel = game:plug_joystick(1, WHEEL)
    game:frame()
    assert.is_nil(wheel:output().starts)
    slot:force(0.5)
    game:await_output(wheel, { constant = HALF, spring = 0, starts = 1 })
  end)

  it("gives the forces that it has, and says so if it has none", function()
    local game = bed.start(way)
    local plain = tablex.union(WHEEL, { effects = { constant = WHEEL.effects.constant } })
    local wheel, slot = game:plug_joystick(1, plain)
    slot:force(1, 1, 1)
    game:await_output(wheel, { constant = FULL, spring = 0, starts = 1 })
    for number, effects in ipairs { {}, { rumble = 0x50 } } do
      local _, other = game:plug_joystick(1 + number, tablex.union(PEDALS, { effects = effects }))
      assert.same({ false, false }, { other:has "forces", other:force(1) })
    end
  end)
end

for _, way in ipairs { "open", "attach" } do
  describe("a joystick under " .. way, function()
    after_each(rig.clean_up)

    it("is not opened until the game knows of joysticks", function()
      local wheel, game = bed.plug(WHEEL), bed.start(way)
      wheel:tap "button1"
      assert.same({}, game:frame())
      assert.same({ {}, false }, { rig.listed(game.input), wheel.node:is_open() })
      local slot = game.input.joysticks[1]
      assert.is_false(slot:connected())
      game:frame()
      assert.is_true(slot:connected())
    end)

    describe("in a game", function()
      describe_controls(way)
    end)
    describe_focus(way)
    describe_forces(way)
  end)
end

describe("a host with a wheel", function()
  after_each(rig.clean_up)

  it("hears joysticks without focus only while latch has one", function()
    local game = bed.start "attach"
    local wheel, slot = game:plug_joystick(1, WHEEL)
    assert.equal("1", host.hint(BACKGROUND_HINT))
    wheel:unplug()
    game:await("the wheel to go", function()
      return not slot:connected()
    end)
    assert.equal("0", host.hint(BACKGROUND_HINT))
  end)

  it("may quit SDL under a force, and start it again", function()
    local game = bed.start "attach"
    local wheel, slot = game:plug_joystick(1, WHEEL)
    slot:force(1)
    host.quit()
    slot:force(0.5)
    game.input:poll()
    assert.same({ false, 0 }, { slot:connected(), wheel:output().constant })
    host.start "offscreen"
    game:await("the wheel", function()
      return slot:connected()
    end)
    slot:force(1)
    game:await_output(wheel, { constant = 32767 })
  end)
end)
