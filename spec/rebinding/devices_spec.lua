-- Joysticks, gyros and zones in an options screen.
local support = require "spec.support.game"
local raises = support.raises

local WHEEL = { name = "Wheel", vendor = 0x046d, product = 0xc24f, axes = { 0 } }
local PEDALS = { name = "Pedals", vendor = 0x0eb7, product = 0x183b, axes = { 1, -1 } }
local ZONES = {
  jump_pad = { type = "button", x = 0, y = 0, width = 50, height = 50 },
  back = { type = "button", x = 50, y = 0, width = 50, height = 50 },
  walk = { type = "stick", x = 100, y = 0, width = 100, height = 100 },
}
local DECLARATION = {
  actions = {
    jump = { "key:space" },
    gas = { "key:w" },
    steer = { "joy:axis1" },
    move = { "pad:rightstick" },
    look = { "mouse:motion", "gyro:aim" },
  },
}

describe("joysticks, gyros and zones", function()
  local game, fake, player

  local function start()
    game = support.new(DECLARATION, nil, ZONES)
    fake, player = game.fake, game.player
  end

  before_each(start)

  local function captured(options, work)
    game.frame()
    local capture = player:capture(options)
    work()
    assert.same({}, game.frame())
    return select(2, capture:result()) or capture:result()
  end

  it("keep what was captured across a restart in another plug order", function()
    local wheel, pedals = fake:plug_joystick(WHEEL), fake:plug_joystick(PEDALS)
    player:rebind(
      "steer",
      captured({ type = "axis" }, function()
        wheel:move("axis1", -1)
      end)
    )
    player:rebind(
      "gas",
      captured({}, function()
        pedals:move("axis1", -1)
      end)
    )
    local saved = player:save()
    assert.equal(
      "# latch settings 1\ngas = key:w, joy:0eb7183b/axis1.falling\nsteer = joy:046dc24f/axis1\n",
      saved
    )
    start()
    assert.same({}, player:load(saved))
    pedals, wheel = fake:plug_joystick(PEDALS), fake:plug_joystick(WHEEL)
    assert.same({}, game.frame())
    pedals:move("axis1", -1)
    assert.same({ "gas pressed" }, game.frame())
    wheel:move("axis1", 1)
    assert.same({ "steer pressed", "steer.positive pressed" }, game.frame())
  end)

  it("let a zone and a further mouse button be captured, saved and loaded", function()
    local button = captured({}, function()
      fake:finger(1, 10, 10)
    end)
    local stick = captured({ type = "vector" }, function()
      fake:finger(2, 199, 50)
    end)
    local click = captured({}, function()
      fake:tap "mouse:button16"
    end)
    player:bind("jump", button, click)
    player:replace("move", nil, stick)
    assert.same({ "jump" }, (player:conflicts("gas", button)))
    local saved = player:save()
    start()
    assert.same({}, player:load(saved))
    assert.same({ "key:space", "touch:jump_pad", "mouse:button16" }, player:bindings "jump")
    assert.same({ "touch:walk.up" }, player:bindings("move.up", "touch"))
    player:unbind("jump", button)
    assert.same({}, player:bindings("jump", "touch"))
  end)

  it("cancel a capture by a zone, or by a button of one model alone", function()
    local wheel, pedals = fake:plug_joystick(WHEEL), fake:plug_joystick(PEDALS)
    local options = { cancel = { "touch:back", "joy:046dc24f/button2" } }
    local results = {}
    for place, tap in ipairs { { wheel, "button2" }, { pedals, "button2" }, { fake, 1, 60, 10 } } do
      results[place] = captured(options, function()
        (tap[3] and fake.finger or tap[1].tap)(tap[1], tap[2], tap[3], tap[4])
      end)
    end
    assert.same({ "cancelled", "joy:0eb7183b/button2", "cancelled" }, results)
  end)

  it("are told apart by a capture, though of one model, even after the next has begun", function()
    local _, second = fake:plug_joystick(PEDALS), fake:plug_joystick(PEDALS)
    game.frame()
    local capture = player:capture()
    assert.is_nil(capture:device())
    second:move("axis1", -1)
    game.frame()
    assert.equal("joy2", capture:device())
    local next_one = player:capture()
    fake:press "key:lctrl"
    fake:tap "mouse:button6"
    game.frame()
    assert.same({ "joy2", "mouse" }, { capture:device(), next_one:device() })
  end)

  it("give up a whole axis to its pedal, and get no axis for it in a swap", function()
    player:bind("gas", "joy:axis2.positive")
    local old, new = "joy:axis2.positive", "joy:0eb7183b/axis1.rising"
    support.fails("steer.negative has nothing else", player:replace("gas", old, new, "swap"))
    assert.same({ "steer" }, player:replace("gas", old, new, "steal"))
    assert.same({ {}, {} }, { player:bindings "steer", player:bindings "steer.positive" })
  end)

  it("give up the right stick to the flick stick, and the other way round", function()
    assert.same({ "move" }, player:replace("look", nil, "pad:flick", "steal"))
    assert.same({}, player:bindings("move.up", "pads"))
    assert.same({ "look" }, player:replace("jump", nil, "pad:rightstick.up", "steal"))
    assert.same({}, player:bindings("look", "pads"))
  end)

  it("are reset by family, each with its options", function()
    player:load [[
      steer = joy:axis3
      steer.joy.deadzone = 0.1
      look = mouse:motion, pad:lefttrigger+gyro:aim
      look.gyro.scale = 2
      look.space = local
      look.mouse.scale = 3
    ]]
    assert.same({ "pad:lefttrigger+gyro:aim" }, player:bindings("look", "gyro"))
    assert.same({ "joy:axis1.negative" }, player:defaults("steer.negative", "joysticks"))
    player:reset(nil, "joysticks")
    assert.not_matches("steer", player:save())
    player:reset("look", "gyro")
    assert.equal("# latch settings 1\nlook.mouse.scale = 3\n", player:save())
    raises('unknown family "joy" (did you mean "joysticks"?)', function()
      player:reset(nil, "joy")
    end)
  end)
end)
