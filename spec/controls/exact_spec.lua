local support = require "spec.support.game"

describe("exact", function()
  local game, player, fake

  local function declare(actions)
    game = support.new { actions = actions }
    player, fake = game.player, game.fake
  end

  before_each(function()
    declare {
      single = { "key:d", "mouse:left", exact = true },
      double = { "key:d", "mouse:left", taps = 2, exact = true },
    }
  end)

  it("gives a single press once the gap is over", function()
    fake:tap "key:d"
    assert.same({}, game.frame(300))
    assert.matches("only after 0.3 s with no further tap", (player:why "single"), 1, true)
    assert.same({ "single pressed", "single released" }, game.frame(1))
    assert.same({}, game.frame(1000))
  end)

  it("takes a press at the very end of the gap for the second tap", function()
    fake:tap "key:d"
    game.wait(300)
    fake:tap "key:d"
    assert.same({ "double pressed", "double released" }, game.frame(1000))
    assert.matches("as tap number 2; single needs 1", (player:why "single"), 1, true)
  end)

  it("gives neither for three taps", function()
    for _ = 1, 3 do
      fake:tap "key:d"
      game.wait(100)
    end
    assert.same({}, game.frame(1000))
  end)

  it("stays down while the last tap is held", function()
    fake:press "key:d"
    assert.same({ "single pressed" }, game.frame(400))
    support.near({ 0.1 }, player:duration "single")
    fake:release "key:d"
    assert.same({ "single released" }, game.frame())
  end)

  it("counts two clicks that are far apart as two single ones, each in its place", function()
    fake:click(10, 10)
    game.wait(100)
    fake:click(200, 10)
    game.frame(1000)
    local listed = table.concat(support.listed(player:events(), "action", "kind", "x"), ", ")
    assert.equal(
      "single press 10, single release 10, single press 200, single release 200",
      (listed:gsub("%.0", ""))
    )
  end)

  it("loses a waiting press with the focus", function()
    fake:tap "key:d"
    fake:focus(false)
    assert.same({}, game.frame(1000))
  end)

  it("tells a tap, a double tap and a hold of one key apart", function()
    declare {
      tap = { "key:d", exact = true, within = 0.2 },
      double = { "key:d", taps = 2 },
      long = { "key:d", hold = 0.25 },
    }
    fake:tap "key:d"
    assert.same({ "tap pressed", "tap released" }, game.frame(1000))
    fake:tap "key:d"
    fake:tap "key:d"
    assert.same({ "double pressed", "double released" }, game.frame(1000))
    fake:press "key:d"
    game.wait(280)
    fake:release "key:d"
    assert.same({ "long pressed", "long released" }, game.frame(1000))
  end)

  it("is no conflict with a longer run of taps that is within its gap", function()
    assert.same({}, player:conflicts("single", "key:d"))
    player:set("double", "gap", 0.5)
    assert.equal(1, #player:conflicts("single", "key:d"))
    player:reset "double"
    player:set("single", "exact", false)
    assert.equal(1, #player:conflicts("single", "key:d"))
  end)

  it("is typed and saved, and refused with carry", function()
    assert.same({}, player:load "Single.Exact = off")
    assert.equal("# latch settings 1\nsingle.exact = false\n", player:save())
    support.raises("carry and exact cannot be combined", function()
      player:set("double", "carry", true)
    end)
  end)
end)
