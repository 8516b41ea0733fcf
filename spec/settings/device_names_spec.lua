-- The sources of joysticks, gyros and zones, as players type them.
local support = require "spec.support.game"

local ZONES = {
  jump_pad = { type = "button", x = 0, y = 0, width = 50, height = 50 },
  back = { type = "button", x = 50, y = 0, width = 50, height = 50 },
}
local DECLARATION = { actions = { jump = "key:space", look = { "mouse:motion", "gyro:aim" } } }

describe("settings", function()
  local player

  before_each(function()
    player = support.new(DECLARATION, nil, ZONES).player
  end)

  it("keep the line of a zone that this run of the game does not have", function()
    local desktop = support.new(DECLARATION).player
    assert.matches("needs input:zones", desktop:load("jump = touch:back")[1].message)
    assert.equal("# latch settings 1\njump = touch:back\n", desktop:save())
  end)

  for typed, meant in pairs {
    ["Joystick:Button 3"] = "joy:button3",
    ["joy:046D:C24F / Axis 2.Falling"] = "joy:046dc24f/axis2.falling",
    ["joy:button_1 + button-2"] = "joy:button1+button2",
    ["Hat 1.up"] = "joy:hat1.up",
    ["button 20"] = "joy:button20",
    ["joy:axis2-"] = "joy:axis2.negative",
    ["Axis 2+"] = "joy:axis2.positive",
    ["pad:leftx-"] = "pad:leftstick.left",
    ["pad:righty+"] = "pad:rightstick.down",
    ["mouse:Button 6"] = "mouse:button6",
    ["touch:Jump Pad"] = "touch:jump_pad",
    ["jump-pad"] = "touch:jump_pad",
  } do
    it(("read %q as %s"):format(typed, meant), function()
      assert.same({}, player:load("jump = " .. typed))
      assert.same({ meant }, player:bindings "jump")
    end)
  end

  for typed, message in pairs {
    ["button6"] = "needs a prefix: mouse:button6 or joy:button6",
    ["button2"] = "needs a prefix",
    ["back"] = "needs a prefix: touch:back or pad:back",
    ["joy:-axis2"] = "unknown source",
    ["joy:button3-"] = "unknown source",
    ["joy:button129"] = "count from 1 to 128",
    ["joy:46d/axis1"] = "needs a model of eight hex digits",
    ["key:j; touch:back"] = "put commas between sources",
  } do
    it(("report %q, and apply the next line"):format(typed), function()
      local problems = player:load("jump = " .. typed .. "\nLook.Gyro.Space = World")
      assert.same({ 1, 1 }, { #problems, problems[1].line })
      assert.matches(message, problems[1].message, 1, true)
      assert.same({ "key:space" }, player:bindings "jump")
      assert.equal("world", player:get("look", "gyro.space"))
    end)
  end
end)
