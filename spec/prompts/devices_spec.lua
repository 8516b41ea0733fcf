local support = require "spec.support.game"

local WHEEL = { vendor = 1, product = 1, axes = { 0 } }
local PEDALS = { vendor = 1, product = 2, axes = { 1 } }
local ZONES = {
  high_jump = { type = "button", x = 0, y = 0, width = 50, height = 50 },
  walk = { type = "stick", x = 50, y = 0, width = 50, height = 50 },
  view = { type = "drag", x = 100, y = 0, width = 50, height = 50 },
}
local DECLARATION = {
  actions = {
    shift = { "key:e", "joy:00010003/button9", "joy:00010001/button5", "touch:high_jump" },
    horn = { "key:h", "joy:00010003/button1" },
    gas = { "key:w", "joy:00010002/axis1.falling" },
    look = { "mouse:motion", "gyro:aim", "pad:swipe", "pad:rightstick", "touch:view" },
  },
}

describe("the prompts of the further devices", function()
  local game, input, fake, player

  before_each(function()
    game = support.new(DECLARATION, nil, ZONES)
    input, fake, player = game.input, game.fake, game.player
  end)

  local function prompts()
    game.frame()
    return { player:prompt "shift", player:prompt "gas", player:prompt "horn" }
  end

  for source, expected in pairs {
    ["joy:046dc24f/button12"] = { "joy_button12", "Button 12" },
    ["joy:axis2"] = { "joy_axis2", "Axis 2" },
    ["joy:axis2.negative"] = { "joy_axis2_negative", "Axis 2-" },
    ["joy:axis2.falling"] = { "joy_axis2_falling", "Axis 2" },
    ["joy:hat1.up"] = { "joy_hat1_up", "Hat 1 Up" },
    ["mouse:button6"] = { "mouse_button6", "Mouse 6", "➏" },
    ["mouse:button16"] = { "mouse_button16", "Mouse 16" },
    ["gyro:aim"] = { "gyro_aim", "Gyro" },
    ["pad:flick"] = { "pad_flick", "Flick Stick", "⇲" },
    ["pad:swipe"] = { "pad_swipe", "Swipe", "⇧" },
    ["touch:high_jump"] = { "touch_high_jump", "High Jump" },
    ["touch:walk.left"] = { "touch_walk_left", "Walk Left" },
  } do
    it("name " .. source .. ", in any language", function()
      local part = player:glyphs(source, "nintendo")[1]
      assert.same(expected, { part.glyph, part.label, part.char })
      assert.same({ source, part.label }, { part.source, input:labels()[part.glyph] })
      input:labels { [part.glyph] = "anders" }
      assert.equal("anders", input:label(source))
    end)
  end

  it("name the directions of a delta, which can be translated too", function()
    input:labels { touch_view_up = "Hoch", pad_flick_left = "Links", pad_swipe_down = "Runter" }
    assert.same(
      { "Hoch", "Runter" },
      { player:prompt("look.up", "touch"), player:prompt("look.down", "pads") }
    )
    assert.equal("Gyro Left", player:prompt("look.left", "gyro"))
  end)

  it("take a wheel and its pedals for one, and pass over a model that is not there", function()
    local wheel, pedals = fake:plug_joystick(WHEEL), fake:plug_joystick(PEDALS)
    assert.same({ "E", "W", "H" }, prompts())
    wheel:tap "button1"
    assert.same({ "Button 5", "Axis 1", "H" }, prompts())
    pedals:move("axis1", -1)
    assert.same({ "Button 5", "Axis 1", "H" }, prompts())
    assert.same({ "Axis 1" }, { player:prompt("gas", "joy2"), player:prompt("gas", "joy1") })
    wheel:unplug()
    pedals:unplug()
    assert.same({ "Button 5", "Axis 1", "H" }, prompts())
  end)

  it("say which joystick a model is, while it is plugged in", function()
    fake:plug_joystick(WHEEL)
    local pedals = fake:plug_joystick(PEDALS)
    game.frame()
    assert.equal("joy2", player:glyphs("gas", "joysticks")[1].device)
    pedals:unplug()
    game.frame()
    assert.is_nil(player:glyphs("joy:00010002/axis1.falling")[1].device)
  end)

  it("follow a finger, and are pinned by prefer", function()
    fake:finger(1, 10, 10)
    assert.same({ "High Jump", "W", "H" }, prompts())
    player:prefer "joysticks"
    assert.same({ "Button 9", "Axis 1", "Button 1" }, prompts())
    player:prefer "pads"
    assert.same({ "Gyro", "Swipe" }, { player:prompt "look", player:prompt("look", "pads") })
  end)

  for expected, has in pairs { Gyro = { "gyro" }, Swipe = { "touchpad" }, ["Right Stick"] = {} } do
    it("show " .. expected .. " for a pad that has no better, even once it is unplugged", function()
      local pad = fake:plug { has = has }
      pad:tap "south"
      game.frame()
      assert.equal(expected, player:prompt "look")
      pad:unplug()
      game.frame()
      assert.equal(expected, player:prompt "look")
    end)
  end
end)
