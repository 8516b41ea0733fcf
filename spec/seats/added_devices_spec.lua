-- Joysticks and the touch screen in seats, and seats of several devices.
local latch = require "latch"
local support = require "spec.support.game"
local fails, raises = support.fails, support.raises

local WHEEL = { name = "Wheel", vendor = 1, product = 1, axes = { 0 } }
local PEDALS = { name = "Pedals", vendor = 1, product = 2, axes = { 1 } }
local ZONES = { go = { type = "button", x = 0, y = 0, width = 50, height = 50 } }
local PLAYER = {
  actions = {
    horn = { "pad:south", "joy:button1", "touch:go" },
    gas = { "joy:00010002/axis1.falling" },
  },
}

describe("a seat", function()
  local game, fake, seats

  local function start(join)
    game = support.new({}, nil, ZONES)
    fake = game.fake
    seats = latch.seats(game.input, { controls = PLAYER, join = join, leave = "joy:button9" })
  end

  before_each(function()
    start { "pad:south", "joy:any", "touch:go" }
  end)

  --- The changes of the next frame, and then the edges of each seat.
  local function next_frame()
    game.frame(10)
    local seen = {}
    for change in seats:update() do
      seen[#seen + 1] = ("%s %d %s"):format(change.kind, change.seat.number, change.device)
    end
    for _, seat in ipairs(seats:list()) do
      for _, edge in ipairs(support.edges_of(seat.controls, { "horn", "gas" })) do
        seen[#seen + 1] = seat.number .. " " .. edge
      end
    end
    return seen
  end

  local function seat_wheel()
    local wheel, pedals = fake:plug_joystick(WHEEL), fake:plug_joystick(PEDALS)
    wheel:tap "button1"
    assert.same({ "joined 1 joy1" }, next_frame())
    return wheel, pedals
  end

  it("is taken by a joystick's button or a zone, which does nothing else", function()
    local wheel, pedals = seat_wheel()
    fake:plug_joystick { held = { "button4" } }
    pedals:move("axis1", -1)
    fake:finger(1, 10, 10)
    assert.same({ "joined 2 touch" }, next_frame())
    wheel:press "button1"
    fake:lift(1)
    fake:finger(1, 10, 10)
    assert.same({ "1 horn pressed", "2 horn pressed" }, next_frame())
  end)

  it("is given to a joystick or the screen by the game, though none can press to join", function()
    start(nil)
    fake:plug_joystick(WHEEL):tap "button1"
    fake:finger(1, 10, 10)
    assert.same({}, next_frame())
    fails("joy2 is not connected", seats:join "joy2")
    assert.same({ 1, 2 }, { seats:join("joy1").number, seats:join("touch").number })
    assert.same({ "joined 1 joy1", "joined 2 touch" }, next_frame())
  end)

  it("waits for its wheel in any slot, and keeps its prompts", function()
    local wheel = seat_wheel()
    wheel:unplug()
    assert.same({ "lost 1 joy1" }, next_frame())
    assert.equal("Button 1", seats:get(1).controls:prompt "horn")
    fake:plug_joystick { name = "Box" }
    assert.same({}, next_frame())
    fake:plug_joystick(WHEEL)
    assert.same({ "back 1 joy3" }, next_frame())
  end)

  it("stills the wheel and the triggers of a player who leaves", function()
    local wheel, pad = seat_wheel(), fake:plug()
    next_frame()
    local controls = seats:add(1, "pad1").controls
    controls:force(0.5, 1, 0)
    controls:trigger_effect("left", { type = "feedback" })
    assert.same({ 1, 0.5 }, { pad:player(), (wheel:force()) })
    wheel:tap "button9"
    assert.same({ "left 1 joy1" }, next_frame())
    assert.same({ 0, 0, 0, 0 }, { pad:player(), wheel:force() })
    assert.is_nil(pad:trigger_effect "left")
  end)

  it("hears added pedals, which take no seat of their own until it is left", function()
    local _, pedals = seat_wheel()
    assert.equal(seats:get(1), seats:add(1, "joy2"))
    pedals:move("axis1", -1)
    pedals:press "button1"
    assert.same({ "1 horn pressed", "1 gas pressed" }, next_frame())
    seats:leave(1)
    pedals:tap "button2"
    assert.same({ "left 1 joy1", "joined 1 joy2" }, next_frame())
  end)

  it("gets wheel and pedals back in another plug order, and no stranger with them", function()
    local wheel, pedals = seat_wheel()
    seats:add(1, "joy2")
    pedals:unplug()
    assert.same({}, next_frame())
    local stranger = fake:plug_joystick { name = "Box" }
    stranger:tap "button1"
    wheel:unplug()
    assert.same({ "joined 2 joy" .. stranger.slot, "lost 1 joy1" }, next_frame())
    pedals = fake:plug_joystick(PEDALS)
    next_frame()
    pedals:tap "button1"
    assert.same({}, next_frame())
    wheel = fake:plug_joystick(WHEEL)
    assert.same({ "back 1 joy" .. wheel.slot }, next_frame())
    pedals:move("axis1", -1)
    assert.same({ "1 gas pressed" }, next_frame())
  end)

  it("says why a device cannot be added, or cannot join", function()
    seat_wheel()
    seats:join "joy2"
    fails("joy2 belongs to seat 2", seats:add(1, "joy2"))
    fails("joy3 is not connected", seats:add(1, "joy3"))
    raises("seat 3 is not taken", function()
      seats:add(3, "touch")
    end)
    fails("the keyboard and mouse cannot be added to a seat", seats:add(1, "mouse"))
    raises("each of join must be a source with no model", function()
      latch.seats(game.input, { controls = {}, join = "joy:00010001/button1" })
    end)
    raises("each of join must be a pad's button, a joystick's or a zone's", function()
      latch.seats(game.input, { controls = {}, join = "joy:axis1.rising" })
    end)
  end)
end)
