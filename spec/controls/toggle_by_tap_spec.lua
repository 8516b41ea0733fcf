local support = require "spec.support.game"

describe('toggle = "tap"', function()
  local game, player, fake

  before_each(function()
    game = support.new {
      actions = {
        aim = { "key:q", toggle = "tap", gap = 0.2, carry = true },
        walk = { negative = "key:a", positive = "key:d", toggle = "tap" },
      },
      contexts = { menu = {} },
    }
    player, fake = game.player, game.fake
  end)

  local function hold(source, milliseconds)
    fake:press(source)
    game.wait(milliseconds)
    fake:release(source)
    return game.frame()
  end

  it("stays on after a short press, until the next press ends", function()
    assert.same({ "aim pressed" }, hold("key:q", 199))
    fake:press "key:q"
    assert.same({}, game.frame(1000))
    assert.equal("toggle", select(2, player:why "aim").by)
    fake:release "key:q"
    assert.same({ "aim released" }, game.frame())
  end)

  it("ends with a long press", function()
    assert.same({ "aim pressed", "aim released" }, hold("key:q", 200))
  end)

  it("does both for each direction", function()
    assert.same({ "walk pressed", "walk.positive pressed" }, hold("key:d", 100))
    fake:press "key:a"
    game.frame(500)
    assert.equal(-1, player:value "walk")
    fake:release "key:a"
    assert.same({ "walk released", "walk.negative released" }, game.frame())
  end)

  it("comes back after a context only if it was left on", function()
    fake:press "key:q"
    game.frame(500)
    player:push "menu"
    fake:release "key:q"
    game.frame()
    player:pop()
    game.frame()
    assert.is_false(player:down "aim")
    hold("key:q", 50)
    player:push "menu"
    player:pop()
    game.frame()
    assert.is_true(player:down "aim")
  end)

  it("is typed and saved", function()
    assert.same({}, player:load "aim.toggle = Yes\nwalk.toggle = off")
    assert.equal("# latch settings 1\naim.toggle = true\nwalk.toggle = false\n", player:save())
    player = game.input:controls { actions = { aim = { "key:q" } } }
    assert.same({}, player:load 'aim.toggle = "Tap"')
    assert.equal("# latch settings 1\naim.toggle = tap\n", player:save())
  end)

  it("is refused where no press could be short, or none long", function()
    local reasons = { hold = "a hold is never short", within = "a tap is never long" }
    for option, reason in pairs(reasons) do
      support.raises(option .. ' and toggle = "tap" cannot be combined: ' .. reason, function()
        game.input:controls { actions = { aim = { "key:q", toggle = "tap", [option] = 1 } } }
      end)
    end
    support.raises('toggle must be true, false or "tap", got "hold"', function()
      player:set("aim", "toggle", "hold")
    end)
  end)
end)
