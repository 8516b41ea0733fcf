local stage = require "spec.menus.stage"

local VIEW = { x = 0, y = 0, width = 200, height = 80 }

describe("a menu under the mouse", function()
  it("gives the focus to a move, and not to a nudge or a resting mouse", function()
    local game = stage.new(stage.rows "a b c")
    assert.same({ "focus b" }, game.point(9, 50))
    assert.same({ "focus c" }, game.keys "down")
    assert.same({}, game.point(10, 51))
    assert.same({ "focus b" }, game.point(20, 51))
  end)

  it("chooses by a press and a release on one enabled item", function()
    local game = stage.new(stage.rows "a b c")
    game.items[3].disabled = true
    assert.same({ "focus b" }, game.click(9, 9, 9, 50))
    assert.same({}, game.click(9, 90))
    game.fake:point(9, 50)
    game.fake:press "mouse:left"
    assert.same({ {}, game.items[2] }, { game.frame(), game.menu:held() })
    game.fake:release "mouse:left"
    assert.same({ { "choose b" } }, { game.frame(), game.menu:held() })
  end)

  it("slides an item that adjusts, even past its end", function()
    local game = stage.new(stage.rows "a b")
    game.items[1].adjusts = true
    assert.same({ "adjust a 0.25", "adjust a 1.00" }, game.click(50, 9, 300, 50))
  end)

  it("slides only from an item's track, and steps a choice by its halves", function()
    local game = stage.new(stage.rows "a b")
    game.items[1].adjusts, game.items[1].track = true, { x = 100, width = 100 }
    game.items[2].adjusts = "steps"
    assert.same({}, game.click(20, 9, 150, 9))
    assert.same({ "adjust a 0.50", "adjust a 0.00" }, game.click(150, 9, 20, 9))
    assert.same({ "focus b", "adjust b -1" }, game.click(20, 50))
    assert.same({ "adjust b 1" }, game.click(150, 50))
    game.items[2].track = { x = 100, width = 100 }
    assert.same({}, game.click(20, 50))
    assert.same({ "adjust b -1" }, game.click(120, 50))
  end)

  it("goes back on the right button, unless the game runs under it", function()
    for blocks, told in pairs { all = { "back" }, bound = {} } do
      local game = stage.new(stage.rows "a", { blocks = blocks })
      game.point(9, 9)
      game.fake:tap "mouse:right"
      assert.same(told, game.frame())
    end
  end)

  it("drags an item onto another, onto nothing or back, and drops none as focus goes", function()
    local game = stage.new(stage.rows "a b")
    game.items[1].drags = true
    assert.same({ "focus b", "drop a b" }, game.click(9, 9, 9, 50))
    assert.same({ "focus a", "drop a" }, game.click(9, 9, 500, 9))
    assert.same({}, game.click(9, 9, 90, 9))
    game.fake:press "mouse:left"
    game.point(500, 9)
    assert.equal(game.items[1], game.menu:held())
    game.fake:focus(false)
    assert.same({ {} }, { game.frame(), game.menu:held() })
  end)

  it("carries an item from one choice to the next, by any device", function()
    local game = stage.new(stage.rows "a b")
    game.items[1].drags = true
    assert.same({ {}, game.items[1] }, { game.click(9, 9), game.menu:held() })
    assert.same({ "focus b", "drop a b", "focus a" }, game.keys "down return up")
    assert.same({ "choose a", "back" }, game.keys "return return return escape escape")
  end)

  it("scrolls to the focus and by the wheel, and hides what is outside the view", function()
    local game = stage.new(stage.rows "a b c d", { view = VIEW })
    assert.same({}, game.click(9, 90))
    game.keys "down down"
    assert.same({ 0, 40 }, { game.menu:scroll() })
    game.fake:wheel(0, 9)
    game.frame()
    assert.same({ 0, 80 }, { game.menu:scroll() })
    assert.same({ "focus d", "choose d" }, game.click(9, 50))
    game.items[4], game.items[3] = nil, nil
    assert.same({ { "focus b" }, 0, 0 }, { game.frame(), game.menu:scroll() })
  end)

  it("keeps a pinned item in place, and after all that scrolls", function()
    local items = stage.rows "a b c d back"
    items[5].y, items[5].pinned = 90, true
    local game = stage.new(items, { view = VIEW })
    assert.same({ "focus b", "focus c", "focus d", "focus back" }, game.keys "down down down down")
    assert.same({ { "choose back" }, 0, 80 }, { game.click(9, 99), game.menu:scroll() })
  end)

  for _, blocks in ipairs { "none", "bound", { "keyboard" } } do
    it("keeps from the game only the clicks on items, wherever they are now", function()
      local game = stage.new(stage.rows "a", { blocks = blocks })
      game.items[1].x = 300
      assert.same({ "choose a" }, game.click(309, 9))
      game.frame(1 / 60)
      for _ in game.input:steps() do
        assert.is_false(game.player:pressed "fire")
      end
      assert.equal("withheld", select(2, game.player:why "fire").reason)
      assert.same({}, game.click(9, 9))
      assert.is_true(game.player:pressed "fire" and game.player:released "fire")
    end)
  end

  for blocks, zoom in pairs { bound = 0, none = 1 } do
    it("hears its own wheel and buttons anywhere, if it blocks " .. blocks, function()
      local page = { negative = "mouse:wheel.up", positive = "mouse:wheel.down" }
      local bindings = { page = page, back = { "mouse:right" } }
      local own = stage.new(stage.rows "a b", { blocks = blocks, bindings = bindings })
      for _, place in ipairs { 10, 500 } do
        own.point(place, place)
        own.fake:tap "mouse:wheel.up"
        own.fake:tap "mouse:right"
        assert.same({ "page -1", "back" }, own.frame())
        assert.equal(zoom, math.abs(own.player:value "zoom"))
      end
    end)
  end

  it("keeps the wheel from the game only over its view", function()
    local game = stage.new(stage.rows "a b c", { blocks = "none", view = VIEW })
    for _, case in ipairs { { x = 500, zoom = 1, scroll = 0 }, { x = 9, zoom = 0, scroll = 20 } } do
      game.fake:point(case.x, 9)
      game.fake:wheel(0, 1)
      game.frame()
      assert.same({ case.zoom, 0, case.scroll }, { game.player:value "zoom", game.menu:scroll() })
    end
  end)
end)

describe("a menu with a pointer action", function()
  local game, pad
  local function declare(other)
    local bounds = { x = 0, y = 0, width = 200, height = 200 }
    local cursor = { "pad:leftstick", type = "pointer", rate = 100, bounds = bounds }
    return { actions = { cursor = cursor, [other] = { "pad:south" } } }
  end

  local function push(y, seconds)
    pad:move("leftstick", 0, y)
    game.fake:advance(seconds)
    pad:move("leftstick", 0, 0)
  end

  before_each(function()
    game = stage.new(stage.rows "a b c", { at = "cursor" }, declare "jump")
    pad = game.fake:plug()
  end)

  it("follows it and not the mouse, and clicks where it was at the press", function()
    assert.same({}, game.point(9, 50))
    push(-1, 0.4)
    pad:tap "south"
    push(1, 1)
    pad:tap "south"
    assert.same({ "focus b", "choose b" }, game.frame())
    game.frame()
    assert.near(160, select(2, game.player:vector "cursor"), 0.01)
    assert.is_false(game.player:pressed "jump")
    pad:tap "dpad.down"
    pad:tap "south"
    assert.same({ "focus c", "choose c" }, game.frame())
  end)

  it("drags with it, after the player is redeclared too", function()
    game.items[2].drags = true
    game.player:redeclare(declare "attack")
    game.frame()
    push(-1, 0.4)
    pad:press "south"
    push(-1, 0.4)
    pad:release "south"
    assert.same({ "focus b", "focus a", "drop b a" }, game.frame())
  end)

  it("holds it still under a menu that has none", function()
    game.player:menu({}):open()
    push(-1, 0.4)
    assert.same({ {}, 100, 100 }, { game.frame(), game.player:vector "cursor" })
  end)
end)

describe("a menu under a finger", function()
  it("chooses by a tap, and by none of two fingers at once", function()
    local game = stage.new(stage.rows "a b")
    game.fake:finger(1, 9, 50)
    game.fake:lift(1)
    assert.same({ "focus b", "choose b" }, game.frame())
    game.fake:finger(1, 9, 50)
    game.fake:finger(2, 20, 50)
    assert.same({}, game.frame())
  end)

  it("scrolls along its view without working the item, and slides across it", function()
    local game = stage.new(stage.rows "a b c d", { view = VIEW })
    game.items[2].adjusts = true
    game.fake:finger(1, 50, 70)
    assert.same({ "focus b" }, game.frame())
    game.fake:finger(1, 50, 40)
    assert.same({ {}, 0, 30 }, { game.frame(), game.menu:scroll() })
    game.fake:lift(1)
    game.fake:finger(1, 50, 40)
    assert.same({}, game.frame())
    game.fake:finger(1, 100, 42)
    assert.same({ "adjust b 0.50" }, game.frame())
  end)
end)
