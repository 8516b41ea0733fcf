-- All that a pad or wheel can be made to feel like.
local latch = require "latch"
local support = require "spec.support.game"
local near, raises = support.near, support.raises

local game, fake, player, pad, device

before_each(function()
  game = support.new()
  fake, player, pad, device = game.fake, game.player, game.fake:plug(), game.input.pads[1]
  game.frame()
end)

describe("a rumble", function()
  it("rises during its attack, and falls during its fade", function()
    device:rumble(1, 0.5, 1, 0.2, 0.4)
    for _, share in ipairs { 0, 0.5, 1, 1, 1, 1, 1, 0.75, 0.5, 0.25, 0 } do
      near({ share, share / 2 }, pad:motors())
      game.frame(100)
    end
  end)

  it("of the triggers is apart from that of the motors, until both are stopped", function()
    assert.is_true(player:rumble_triggers(0.25, 1, 1))
    near({ 0.25, 1 }, pad:trigger_motors())
    near({ 0, 0 }, pad:motors())
    player:stop_rumble()
    near({ 0, 0 }, pad:trigger_motors())
  end)
end)

describe("a trigger's effect", function()
  it("lasts until the next", function()
    assert.is_true(device:trigger_effect("right", { type = "weapon", strength = 0.5 }))
    game.frame(5000)
    assert.same(
      { type = "weapon", from = 0.2, to = 0.6, strength = 0.5 },
      pad:trigger_effect "right"
    )
    assert.is_nil(pad:trigger_effect "left")
    player:trigger_effect "right"
    assert.is_nil(pad:trigger_effect "right")
  end)

  it("is checked", function()
    for words, effect in pairs {
      ['type must be "feedback", "weapon" or "vibration"'] = { type = "bow" },
      ["to must be more than from"] = { type = "weapon", from = 0.7 },
      ['unknown option "hz" in a feedback effect'] = { type = "feedback", hz = 3 },
      ["strength must be a number from 0 to 1"] = { type = "feedback", strength = 8 },
    } do
      raises(words, function()
        device:trigger_effect("left", effect)
      end)
    end
  end)
end)

describe("all that can be felt", function()
  local wheel

  local function start_all()
    assert.is_true(player:force(-0.5, 0.25, 1))
    assert.is_true(player:trigger_effect("left", { type = "feedback" }))
    assert.is_true(player:rumble_triggers(1, 1, 10))
    player:rumble(1, 1, 10)
  end

  local function felt()
    local effect = pad:trigger_effect "left"
    return pad:motors(), pad:trigger_motors(), effect and effect.strength or 0, wheel:force()
  end

  before_each(function()
    wheel = fake:plug_joystick()
    game.frame()
    start_all()
    near({ 1, 1, 1, -0.5, 0.25, 1 }, felt())
  end)

  it("stops at a loss of focus, and only what resists comes back with it", function()
    fake:focus(false)
    game.frame()
    near({ 0, 0, 0, 0, 0, 0 }, felt())
    start_all()
    near({ 0, 0, 0, 0, 0, 0 }, felt())
    fake:focus(true)
    game.frame()
    near({ 0, 0, 1, 0, 0.25, 1 }, felt())
  end)

  it("stops at an unplug, and is not left to the next device", function()
    pad:unplug()
    wheel:unplug()
    pad, wheel = fake:plug(), fake:plug_joystick()
    game.frame()
    near({ 0, 0, 0, 0, 0, 0 }, felt())
  end)

  it("stops when the input is closed", function()
    game.input:close()
    near({ 0, 0, 0, 0, 0, 0 }, felt())
  end)

  it("is weakened by the player's strength", function()
    player:stop_rumble()
    player:rumble_strength(0.5)
    start_all()
    near({ 0.5, 0.5, 0.5, -0.25, 0.125, 0.5 }, felt())
  end)
end)

describe("a device that lacks a feature", function()
  it("says so, and nothing raises", function()
    pad:unplug()
    pad = fake:plug { has = { "rumble" } }
    local wheel = fake:plug_joystick { has = {} }
    game.frame()
    for _, lacking in ipairs { device, game.input.pads[2], player } do
      assert.is_false(lacking:rumble_triggers(1, 1, 1))
      assert.is_false(lacking:trigger_effect("left", { type = "feedback" }))
    end
    assert.same({ false, false }, { game.input.joysticks[1]:force(1), player:force(1) })
    assert.same(
      { true, false, false },
      { device:has "rumble", device:has "touchpad", game.input.pads[2]:has "rumble" }
    )
    near({ 0, 0, 0, 0 }, pad:trigger_motors(), wheel:force())
    raises('did you mean "gyro"', function()
      device:has "giro"
    end)
  end)
end)

describe("a feed", function()
  it("passes each of them on to its host, once", function()
    local input, feed = latch.feed()
    local fed = feed:plug { has = { "trigger_rumble", "trigger_effects", "gyro" } }
    local wheel = feed:plug_joystick { has = { "forces" } }
    local function requests()
      local list = {}
      for request in feed:requests() do
        request.seconds, list[#list + 1] = nil, request
      end
      return list
    end
    input:poll()
    local controls = input:controls { actions = { look = "gyro:aim" } }
    controls:rumble_triggers(1, 0, 50)
    controls:trigger_effect("right", { type = "vibration", hz = 40 })
    controls:force(1, 0.5)
    assert.same({
      { kind = "trigger_rumble", pad = fed, left = 1, right = 0 },
      {
        kind = "trigger_effect",
        pad = fed,
        side = "right",
        effect = { type = "vibration", from = 0, strength = 1, hz = 40 },
      },
      { kind = "sensors", pad = fed, on = true },
      { kind = "force", joystick = wheel, constant = 1, spring = 0.5, damper = 0 },
    }, requests())
    input:poll()
    assert.same({}, requests())
    feed:focus(false)
    input:poll()
    assert.same({
      { kind = "trigger_rumble", pad = fed, left = 0, right = 0 },
      { kind = "trigger_effect", pad = fed, side = "right" },
      { kind = "force", joystick = wheel, constant = 0, spring = 0, damper = 0 },
    }, requests())
  end)
end)
