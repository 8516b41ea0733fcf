local support = require "spec.support.game"
local near = support.near

describe("chords", function()
  local game, fake

  before_each(function()
    game = support.new {
      actions = {
        one = { "key:1" },
        group = { "key:shift+1" },
        assign = { "key:shift+ctrl+1" },
        walk = { "key:w" },
        fire = { "mouse:left" },
        add = { "key:shift+mouse:left" },
        jump = { "pad:south" },
        super = { "pad:lefttrigger+south" },
        zoom = { "key:ctrl+mouse:wheel.y" },
        scroll = { "mouse:wheel.y" },
      },
    }
    fake = game.fake
  end)

  it("fire once, and letting go of Shift does not fire the plain key", function()
    fake:press "key:lshift"
    fake:press "key:1"
    assert.same({ "group pressed" }, game.step())
    fake:release "key:lshift"
    assert.same({}, game.step())
    fake:release "key:1"
    assert.same({ "group released" }, game.step())
  end)

  it("need their modifiers first", function()
    fake:press "key:1"
    fake:press "key:rshift"
    assert.same({ "one pressed" }, game.step())
    fake:release "key:1"
    assert.same({ "one released" }, game.step())
  end)

  it("go to the binding with the most modifiers", function()
    fake:press "key:rctrl"
    fake:press "key:lshift"
    fake:press "key:1"
    assert.same({ "assign pressed" }, game.step())
  end)

  it("are judged as of the press, within one frame too", function()
    fake:press "key:lshift"
    fake:tap "key:1"
    fake:release "key:lshift"
    fake:press "key:1"
    assert.same({ "group pressed", "group released", "one pressed" }, game.step())
  end)

  it("block nothing with a modifier that no chord on the key names", function()
    fake:press "key:lshift"
    fake:press "key:w"
    fake:release "key:lshift"
    fake:press "key:lalt"
    fake:press "key:1"
    assert.same({ "one pressed", "walk pressed" }, game.step())
  end)

  it("work across devices", function()
    fake:press "key:lshift"
    fake:press "mouse:left"
    assert.same({ "add pressed" }, game.step())
  end)

  it("count an analog modifier at the default press point", function()
    local pad = fake:plug()
    pad:move("lefttrigger", 0.5)
    pad:tap "south"
    pad:move("lefttrigger", 0.55)
    pad:press "south"
    assert.same({ "jump pressed", "jump released", "super pressed" }, game.step())
  end)

  it("are made on one pad", function()
    fake:plug():move("lefttrigger", 1)
    fake:plug():press "south"
    assert.same({ "jump pressed" }, game.step())
  end)

  it("share out a delta", function()
    fake:wheel(0, 1)
    fake:press "key:lctrl"
    fake:wheel(0, 2)
    game.frame()
    near({ 1, 2 }, game.player:value "scroll", game.player:value "zoom")
  end)

  it("may end on a stick", function()
    game = support.new {
      actions = {
        step = { "pad:leftstick.right" },
        dodge = { "pad:leftshoulder+leftstick.right" },
      },
    }
    local pad = game.fake:plug()
    pad:press "leftshoulder"
    pad:move("leftstick", 1, 0)
    pad:release "leftshoulder"
    pad:move("leftstick", 0.9, 0)
    assert.same({ "dodge pressed" }, game.step())
    pad:move("leftstick", 0, 0)
    pad:move("leftstick", 1, 0)
    assert.same({ "dodge released", "step pressed" }, game.step())
  end)
end)
