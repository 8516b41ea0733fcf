local support = require "spec.support.game"
local near = support.near

local game, fake, player, pad, device

before_each(function()
  game = support.new { actions = { scroll = "pad:swipe" } }
  fake, player, pad, device = game.fake, game.player, game.fake:plug(), game.input.pads[1]
  game.frame()
end)

describe("a touchpad", function()
  it("swipes while a finger stays down", function()
    pad:finger(1, 0.25, 0.5)
    pad:finger(1, 0.5, 0.25)
    game.frame()
    near({ 0.25, -0.25 }, player:vector "scroll")
    assert.same({ { id = 1, x = 0.5, y = 0.25 } }, device:fingers())
    pad:lift(1)
    pad:finger(1, 0, 0)
    game.frame()
    near({ 0, 0 }, player:vector "scroll")
    assert.same({ { id = 1, x = 0, y = 0 } }, device:fingers())
    assert.same({}, game.input.touch:fingers())
  end)

  it("swipes by the mean of two fingers", function()
    for x = 0, 0.5, 0.5 do
      pad:finger(1, x, 0)
      pad:finger(2, x, 1)
    end
    game.frame()
    near({ 0.5, 0 }, device:vector "swipe")
  end)

  it("loses its fingers with the focus", function()
    pad:finger(1, 0.25, 0.5)
    fake:focus(false)
    pad:finger(1, 1, 1)
    game.frame()
    assert.same({}, device:fingers())
    near({ 0, 0 }, player:vector "scroll")
  end)
end)
