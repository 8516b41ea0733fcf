local support = require "spec.support.game"

describe("unless", function()
  local game, player, fake

  local function declare(actions)
    game = support.new { actions = actions }
    player, fake = game.player, game.fake
  end

  before_each(function()
    declare {
      Aim = { "key:q" },
      fire = { "key:f", unless = "Aim" },
      look = { "mouse:motion", "pad:rightstick", rate = 100, mouse = { unless = "Aim" } },
      sprint = { "key:s", toggle = true, carry = true, unless = "Aim" },
      walk = { positive = "key:d", unless = "Aim" },
    }
  end)

  it("ignores a press while the other action is down, and says so", function()
    fake:press "key:q"
    fake:press "key:f"
    fake:release "key:q"
    assert.same({ "Aim pressed", "Aim released" }, game.frame())
    assert.is_false(player:down "fire")
    fake:release "key:f"
    fake:press "key:q"
    fake:tap "key:f"
    game.frame()
    local sentence, why = player:why "fire"
    assert.matches("but Aim was down, which switches fire off", sentence, 1, true)
    assert.same({ "hidden", "Aim" }, { why.reason, why.by })
  end)

  it("cancels what is held, and keeps the presses that came before in the same tick", function()
    fake:tap "key:f"
    fake:press "key:f"
    fake:press "key:q"
    local expected = { "Aim pressed", "fire pressed x2", "fire released", "fire cancelled" }
    assert.same(expected, game.step())
    assert.same(expected, game.edges())
  end)

  it("gives a value, and a toggle with carry, back afterwards", function()
    fake:press "key:d"
    fake:tap "key:s"
    fake:press "key:q"
    game.frame()
    assert.same({ 0, false }, { player:value "walk", player:down "sprint" })
    fake:release "key:q"
    assert.same({ "Aim released" }, game.frame())
    assert.same({ 1, true }, { player:value "walk", player:down "sprint" })
  end)

  it("switches one prefix off, for just as long", function()
    fake:plug():move("rightstick", 0, 1)
    fake:motion(1, 0)
    fake:press "key:q"
    fake:motion(20, 0)
    game.wait(100)
    fake:release "key:q"
    fake:motion(300, 0)
    game.frame()
    support.near({ 301, 10 }, player:vector "look")
  end)

  it("can name a direction", function()
    player:set("fire", "unless", "look.down")
    local pad = fake:plug()
    pad:move("rightstick", 1, 0)
    fake:tap "key:f"
    pad:move("rightstick", 0, 1)
    fake:tap "key:f"
    game.frame()
    assert.equal(1, player:press_count "fire")
  end)

  it("goes on through a redeclare", function()
    fake:press "key:q"
    game.frame()
    player:redeclare { actions = { A = {}, Aim = "key:q", fire = { "key:f", unless = "Aim" } } }
    fake:tap "key:f"
    fake:release "key:q"
    fake:tap "key:f"
    game.input:poll()
    assert.equal(1, player:press_count "fire")
  end)

  it("follows a timer, and what is injected", function()
    player:set("Aim", "hold", 0.1)
    player:inject("fire", true)
    player:inject("Aim", true)
    assert.same({ "fire pressed" }, game.frame(99))
    assert.same({ "Aim pressed", "fire cancelled" }, game.frame(1))
  end)

  it("lets the first of two that name each other win", function()
    declare { one = { "key:1", unless = "two" }, two = { "key:2", unless = "one" } }
    fake:press "key:2"
    fake:press "key:1"
    assert.same({ "two pressed" }, game.frame())
  end)

  it("comes to an end even if three chase each other round", function()
    declare {
      a = { "key:x", carry = true, unless = "b" },
      b = { "key:x", carry = true, unless = "c" },
      c = { "key:x", carry = true, unless = "a" },
    }
    fake:tap "key:x"
    game.frame()
    assert.is_false(player:down "a" or player:down "b" or player:down "c")
  end)

  it("is typed and saved", function()
    assert.same({}, player:load "fire.unless = none\nlook.gyro.unless = aim")
    assert.equal("# latch settings 1\nfire.unless = false\nlook.gyro.unless = Aim\n", player:save())
    assert.same({}, player:load(player:save()))
    fake:press "key:q"
    fake:press "key:f"
    assert.same({ "Aim pressed", "fire pressed" }, game.frame())
  end)

  it("must name another action, which can be down", function()
    local refusals = { fire = "itself", look = "never down", aimm = 'unknown action "aimm"' }
    for name, words in pairs(refusals) do
      support.raises(words, function()
        player:set("fire", "unless", name)
      end)
      assert.matches(words, player:load("fire.unless = " .. name)[1].message, 1, true)
    end
    support.raises('unknown action "aim"', function()
      game.input:controls { actions = { fire = { "key:f", unless = "aim" } } }
    end)
  end)
end)
