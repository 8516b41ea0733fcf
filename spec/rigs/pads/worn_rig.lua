-- Devices with defects, and devices that show up in odd ways.
local bed = require "spec.rigs.pads.bed"
local evdev = require "spec.rigs.pads.evdev"
local latch = require "latch"
local rig = require "spec.sdl.rig"
local support = require "spec.support.game"
local tablex = require "pl.tablex"

local FLIGHT_STICK = {
  kernel = evdev,
  name = "T.16000M",
  vendor = 0x044F,
  product = 0xB10A,
  version = 0x0100,
  buttons = {},
  axes = {},
}
for number = 1, 16 do
  FLIGHT_STICK.buttons["button" .. number] = 0x11F + number
end
for number = 1, 4 do
  FLIGHT_STICK.axes[number - 1] = evdev.stick("axis" .. number, 0, 16383)
end
local AS_PAD = "030000004f0400000ab1000000010000,Stick,a:b0,b:b1,leftx:a0,lefty:a1,"

-- Its first pedal goes from `rest` to `floor`, of an axis from -1 to 1.
local function worn_pedals(rest, floor)
  local function position(state)
    return rest + (state.brake or 0) * (floor - rest)
  end
  local axes =
    { [0] = { 0, 1023, position }, evdev.pedal("gas", 1023), evdev.pedal("clutch", 1023) }
  return tablex.union(bed.device "pedals", { axes = axes })
end

for _, way in ipairs { "open", "attach" } do
  describe("under " .. way, function()
    local game, player

    local function start(options)
      game = bed.start(way, options)
      player = game.input:controls { actions = { first = { deadzone = 0.02 }, second = {} } }
    end

    local function work(device, name, ...)
      for _, level in ipairs { ... } do
        device:send { [name] = level }
        game:frame()
      end
    end

    local function bind(action, ...)
      local capture = player:capture { devices = { "joysticks" }, timeout = math.huge }
      work(...)
      player:rebind(action, (assert(select(2, capture:result()))))
    end

    after_each(rig.clean_up)

    for rest, floor in pairs { [-1] = -0.01, [-0.4] = 0.3, [0.85] = -1 } do
      it(("a capture takes a pedal that goes from %g to %g"):format(rest, floor), function()
        start()
        game.input.joysticks[1]:connected()
        local pedals = game:plug_joystick(1, worn_pedals(rest, floor))
        bind("first", pedals, "brake", 0.25, 0.5, 1, 0.5, 0)
        for _, level in ipairs { 0.2, 1, 0 } do
          work(pedals, "brake", level)
          assert.near(level, player:value "first", 0.02)
        end
      end)
    end

    it("twin sticks are bound apart", function()
      start()
      local left = game:plug_joystick(1, FLIGHT_STICK)
      local right = game:plug_joystick(2, FLIGHT_STICK)
      bind("first", left, "axis1", 0.3, 1, 0)
      bind("second", right, "axis1", 0.3, 1, 0)
      work(right, "axis1", 1)
      assert.same({ 0, 1 }, { player:value "first", player:value "second" })
    end)

    it("a flight stick that is mapped as a pad is a joystick to a game that asks", function()
      start { mappings = rig.file(AS_PAD) }
      local stick = game:plug(FLIGHT_STICK)
      player:bind("first", "joy:button16")
      player:bind("second", "joy:axis4.positive")
      game:await_connection(false)
      work(stick, "axis4", 0.3, 1)
      work(stick, "button16", true)
      assert.same({ 1, 1 }, { player:value "first", player:value "second" })
    end)

    it("a drifting stick is calibrated, and stays so in the next game", function()
      start()
      local pad = game:plug(bed.device "xbox", { leftx = 0.2 })
      game.pad:calibrate "axes"
      work(pad, "leftx", 1, -1, 0.2)
      game.pad:calibrate "done"
      local saved = player:save()
      assert.matches("calibration.045e028e/leftstick.x", saved, 1, true)
      game.input:close()
      start()
      player:load(saved)
      work(pad, "leftx", 0.6)
      assert.near(0.5, game.pad:raw "leftstick.x", 0.001)
    end)

    it("a button that is held as focus returns is found again", function()
      game = bed.start_in_window(way)
      player = game.input:controls { actions = { gear = { "pad:south", carry = true } } }
      local pad = game:plug(bed.device "dualsense")
      work(pad, "south", true)
      game:set_focus(false)
      assert.is_false(player:down "gear")
      game:set_focus(true)
      work(pad, "leftx", 0.1)
      assert.same({ true, false }, { player:down "gear", player:pressed "gear" })
    end)

    it("a pad and its copy take one seat, and press once", function()
      start()
      player:bind("first", "pad:east")
      local seats = latch.seats(game.input, { controls = {}, join = "pad:south", mirror = 1 })
      local pad, copy = game:plug(bed.device "dualsense"), bed.plug(bed.device "xbox")
      game:await("the copy", function()
        return game.input.pads[2]:connected()
      end)
      local presses = 0
      for _, button in ipairs { "east", "south" } do
        pad:tap(button)
        copy:tap(button)
        game:frame(function()
          presses = presses + player:press_count "first"
        end)
      end
      assert.same({ 1, { "joined" } }, { presses, support.listed(seats:update(), "kind") })
    end)
  end)
end
