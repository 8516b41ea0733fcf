local support = require "spec.support.game"

describe("clear", function()
  local game, player, fake

  before_each(function()
    game = support.new {
      actions = {
        jump = { "key:space", "pad:righttrigger", carry = true },
        crouch = { "key:c", toggle = true },
        swap = { "key:r", hold = 0.2 },
        fire = { "key:x", turbo = 10 },
        move = { "pad:leftstick", left = "key:a", up = "key:w" },
        look = { "mouse:motion" },
      },
    }
    player, fake = game.player, game.fake
  end)

  it("cancels what is held, which then has to be pressed anew", function()
    fake:press "key:space"
    game.step()
    player:clear "jump"
    assert.is_true(player:down "jump")
    assert.same({ "jump cancelled" }, game.step())
    player:set("jump", "curve", 2)
    fake:release "key:space"
    assert.same({}, game.step())
    fake:press "key:space"
    assert.same({ "jump pressed" }, game.step())
  end)

  it("ends a toggle, a hold under way and turbo, and spares the other actions", function()
    for _, key in ipairs { "key:c", "key:r", "key:x", "key:space" } do
      fake:press(key)
    end
    fake:release "key:c"
    game.frame(10)
    for _, name in ipairs { "crouch", "swap", "fire" } do
      player:clear(name)
    end
    assert.same({ "crouch cancelled", "fire cancelled" }, game.frame(1000))
    assert.is_true(player:down "jump")
  end)

  it("drops unspent presses at once, and those that no step has seen", function()
    fake:tap "key:space"
    game.step()
    fake:tap "key:space"
    fake:motion(5, 5)
    game.frame(1)
    player:clear "jump"
    player:clear "look"
    assert.is_false(player:take("jump", 1))
    local seen = game.step(function()
      return { game.edges(), player:take("jump", 1), player:vector "look" }
    end)
    assert.same({ {}, false, 0, 0 }, seen)
  end)

  it("leaves a held trigger or stick at 0 until it has come back", function()
    local pad = fake:plug()
    local function push(amount)
      pad:move("righttrigger", amount)
      pad:move("leftstick", amount, 0)
      return game.frame()
    end
    push(1)
    player:clear "jump"
    player:clear "move"
    assert.same({ "jump cancelled", "move cancelled", "move.right cancelled" }, push(0.9))
    support.near({ 0, 0, 0 }, player:value "jump", player:vector "move")
    assert.same({}, push(0))
    assert.same({ "jump pressed", "move pressed", "move.right pressed" }, push(1))
  end)

  it("takes one direction", function()
    fake:press "key:a"
    fake:press "key:w"
    game.frame()
    player:clear "move.up"
    assert.same({ "move.up cancelled" }, game.frame())
    support.near({ -1, 0 }, player:vector "move")
  end)

  it("takes back what was injected", function()
    player:inject("jump", true)
    game.frame()
    player:clear "jump"
    assert.same({ "jump cancelled" }, game.frame())
    player:inject("jump", true)
    assert.same({ "jump pressed" }, game.frame())
  end)

  it("ends a motion under way", function()
    local moves = require("latch").motion { direction = "move", moves = { { "lift", "48" } } }
    for _, is_cleared in ipairs { false, true } do
      fake:tap "key:a"
      game.step()
      if is_cleared then player:clear "move" end
      game.step()
      fake:tap "key:w"
      game.step()
      assert.equal(not is_cleared and "lift" or nil, moves:match(player))
    end
  end)

  it("names an action that is not there", function()
    support.raises('unknown action "jmup" (did you mean "jump"?)', function()
      player:clear "jmup"
    end)
  end)
end)
