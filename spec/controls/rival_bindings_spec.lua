-- Which of two held sources an action goes by.
local support = require "spec.support.game"

local near = support.near

describe("opposite directions", function()
  local function turning(opposite)
    local turn = { "pad:leftstick.x", negative = { "key:a", "key:left" }, positive = "key:d" }
    turn.opposite = opposite
    return support.new { actions = { turn = turn } }
  end

  local function with_three_keys(opposite)
    local game = turning(opposite)
    for _, key in ipairs { "key:a", "key:d", "key:left" } do
      game.fake:press(key)
    end
    game.frame()
    return game
  end

  it("are not settled by a stick that drifts beside the keys", function()
    local game = turning "last"
    game.fake:press "key:a"
    game.fake:press "key:d"
    game.fake:plug():move("leftstick", -0.3, 0)
    game.frame()
    near({ 1 }, game.player:value "turn")
  end)

  it("go back to the newest key that is still held", function()
    local game = with_three_keys "last"
    near({ -1 }, game.player:value "turn")
    game.fake:release "key:left"
    game.frame()
    near({ 1 }, game.player:value "turn")
  end)

  it("do not take a held key for new when it is bound again under another name", function()
    local game = turning "last"
    game.player:bind("turn.negative", "key:lshift")
    game.fake:press "key:lshift"
    game.fake:press "key:d"
    game.frame()
    game.player:bind("turn.negative", "key:shift")
    assert.same({}, game.frame())
    near({ 1 }, game.player:value "turn")
  end)

  it("stay with the first key when a second one joins its side", function()
    near({ -1 }, with_three_keys("first").player:value "turn")
  end)
end)

describe("two bindings of the same length", function()
  it("leave the value with one, however the other's length rounds", function()
    local game = support.new { actions = { move = { "pad:leftstick", "pad:rightstick" } } }
    local pad = game.fake:plug()
    pad:move("leftstick", -1, -1)
    for degrees = 0, 90 do
      pad:move("rightstick", 1, math.tan(math.rad(degrees / 2)))
      game.frame()
      near({ -0.7071, -0.7071 }, game.player:vector "move")
    end
  end)
end)

describe("a source that is both in the list part and a direction", function()
  it("keeps its place in the order of presses when the action gets another binding", function()
    local turn = { "pad:dpad.x", negative = "pad:dpad.left", positive = "pad:dpad.left" }
    turn.opposite = "last"
    local game = support.new { actions = { turn = turn } }
    game.fake:plug():press "dpad.left"
    game.frame()
    local before = game.player:value "turn"
    game.player:bind("turn", "pad:rightstick.x")
    assert.same({}, game.frame())
    assert.equal(before, game.player:value "turn")
  end)
end)
