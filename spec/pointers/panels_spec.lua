local support = require "spec.support.game"

local FIRED = { "fire pressed", "fire released" }

describe("withhold with over", function()
  local game, fake

  before_each(function()
    game = support.new {
      actions = {
        fire = { "mouse:left", "touch:any" },
        jump = "key:space",
        zoom = "mouse:wheel.y",
        aim = "mouse:position",
      },
    }
    fake = game.fake
    local panels = { { x = 0, y = 0, width = 100, height = 50 }, { 200, 0, 10, 10 } }
    game.input:withhold { "mouse", "touch", over = panels }
    fake:point(300, 300)
    game.frame()
  end)

  it("keeps a click that reaches a panel within the frame", function()
    fake:click(205, 5)
    assert.same({}, game.frame(16))
    assert.equal("withheld", select(2, game.player:why "fire").reason)
    support.near({ 205, 5 }, game.player:vector "aim")
  end)

  it("passes a click that leaves a panel within the frame", function()
    fake:point(10, 10)
    game.frame(16)
    fake:click(100, 10)
    assert.same(FIRED, game.frame(16))
  end)

  it("passes the release of a press that ends on a panel", function()
    fake:press "mouse:left"
    fake:point(10, 10)
    fake:release "mouse:left"
    assert.same(FIRED, game.frame(16))
  end)

  it("judges each finger and each notch by its own place", function()
    fake:finger(1, 10, 10)
    fake:wheel(0, 1)
    fake:point(10, 10)
    fake:wheel(0, 5)
    assert.same({}, game.frame(16))
    assert.equal(1, game.player:value "zoom")
    fake:finger(2, 300, 300)
    assert.same({ "fire pressed" }, game.frame(16))
  end)

  it("withholds a device without a place everywhere, and ends with the next call", function()
    game.input:withhold { "keyboard", over = {} }
    fake:tap "key:space"
    fake:click(10, 10)
    assert.same(FIRED, game.frame(16))
  end)

  it("names a rectangle that is wrong, and changes nothing", function()
    support.raises("over[2].height must be a number", function()
      game.input:withhold { "mouse", over = { { 0, 0, 999, 999 }, { x = 0, y = 0, width = 1 } } }
    end)
    support.raises("over must be a list of rectangles", function()
      game.input:withhold { "mouse", over = { x = 0, y = 0, width = 999, height = 999 } }
    end)
    support.raises('has the key "ovre"', function()
      game.input:withhold { "mouse", ovre = {} }
    end)
    fake:click(300, 300)
    assert.same(FIRED, game.frame(16))
  end)
end)

describe("input:capturing()", function()
  it("is true from the start of a capture through the frame that ends it", function()
    local game = support.new { actions = { jump = "key:space" } }
    assert.is_false(game.input:capturing())
    game.player:capture()
    assert.is_true(game.input:capturing())
    game.fake:tap "key:space"
    assert.same({}, game.frame(16))
    assert.is_true(game.input:capturing())
    game.frame(16)
    assert.is_false(game.input:capturing())
  end)
end)
