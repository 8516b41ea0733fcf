local support = require "spec.support.game"
local near = support.near

local CLICKED = { "pick pressed", "pick released" }

for _, at in ipairs { false, "aim" } do
  describe(at and "a click and a drag at a pointer" or "a click and a drag", function()
    local game, fake, player

    before_each(function()
      game = support.new {
        actions = {
          aim = { "mouse:position", "touch:position", "pad:dpad", rate = 100 },
          pick = { "mouse:right", "touch:any", "pad:south", at = at, click = true },
          pan = { "mouse:right", "touch:any", "pad:south", at = at, drag = true },
        },
      }
      fake, player = game.fake, game.player
      fake:resize(800, 600)
      fake:point(100, 100)
    end)

    it("takes a quick, long move for a drag", function()
      fake:press "mouse:right"
      fake:point(200, 100)
      assert.same({ "pan pressed" }, game.frame(150))
      near({ 100, 100 }, player:origin "pan")
      for event in player:events() do
        near({ 200, 100 }, event.x, event.y)
      end
      fake:release "mouse:right"
      assert.same({ "pan released" }, game.frame())
      assert.matches("moved over the 8 units", (player:why "pick"))
    end)

    it("takes a slow press that slips for a click", function()
      assert.is_nil(player:origin "pick")
      fake:press "mouse:right"
      fake:point(101, 100)
      assert.same({}, game.frame(400))
      fake:release "mouse:right"
      assert.same(CLICKED, game.frame())
      near({ 100, 100 }, player:origin "pick")
      assert.matches("has not moved the 8 units", (player:why "pan"))
    end)

    it("takes a drag that comes back within one frame for a drag", function()
      fake:press "mouse:right"
      fake:point(109, 100)
      fake:point(100, 100)
      fake:release "mouse:right"
      assert.same({ "pan pressed", "pan released" }, game.frame())
    end)

    it("lets a finger slip twice as far", function()
      fake:finger(1, 300, 300)
      fake:finger(1, 316, 300)
      fake:lift(1)
      assert.same(CLICKED, game.frame())
      fake:finger(1, 300, 300)
      fake:finger(1, 317, 300)
      assert.same({ "pan pressed" }, game.frame())
    end)

    it("is neither once it is cancelled", function()
      fake:press "mouse:right"
      fake:focus(false)
      fake:point(300, 300)
      assert.same({}, game.frame())
    end)

    it("takes each press for exactly one of the two", function()
      local pad = fake:plug()
      local random = require("spec.support.random").new(7)
      for _ = 1, 300 do
        pad:press "south"
        for _ = 1, random:integer(0, 3) do
          local direction = random:pick { "dpad.left", "dpad.right", "dpad.up", "dpad.down" }
          pad:press(direction)
          game.wait(random:integer(0, 90))
          pad:release(direction)
          if random:chance(0.3) then fake:point(random:integer(95, 105), 100) end
        end
        pad:release "south"
        game.frame(30)
        assert.equal(1, player:press_count "pick" + player:press_count "pan")
      end
    end)
  end)
end

describe("a button at a pointer that a pad moves", function()
  local game, pad, player

  local function start(options)
    options[1], options.at = "pad:south", "aim"
    game = support.new {
      actions = { aim = { "pad:dpad", type = "pointer", rate = 100 }, use = options },
    }
    pad, player = game.fake:plug(), game.player
    game.fake:resize(800, 600)
    game.frame()
  end

  local function pressed_at()
    for event in player:events() do
      if event.action == "use" and event.kind == "press" then return event.x, event.y end
    end
  end

  it("is pressed where the pointer was at that moment", function()
    start {}
    pad:press "dpad.right"
    game.wait(100)
    pad:tap "south"
    assert.same({ "use pressed", "use released" }, game.frame(400))
    near({ 410, 300 }, pressed_at())
    near({ 450, 300 }, player:vector "aim")
  end)

  it("starts a drag as the pointer gets far enough, with no event", function()
    start { drag = 20 }
    pad:press "south"
    pad:press "dpad.up"
    assert.same({}, game.frame(199))
    assert.same({ "use pressed" }, game.frame(500))
    assert.near(280, select(2, pressed_at()), 0.01)
    near({ 400, 300 }, player:origin "use")
  end)

  it("starts no drag against the bounds", function()
    start { drag = true }
    player:inject("aim", 795, 300)
    pad:press "south"
    pad:press "dpad.right"
    assert.same({}, game.frame(5000))
  end)

  it("is dragged by inject", function()
    start { drag = true }
    player:inject("use", true)
    player:inject("aim", 0, 0)
    player:inject("use", false)
    assert.same({ "use pressed", "use released" }, game.frame())
  end)

  it("takes hold with click for a long press that stays in place", function()
    start { hold = 0.5, click = true }
    pad:press "south"
    assert.same({ "use pressed" }, game.frame(500))
    pad:release "south"
    assert.same({ "use released" }, game.frame(100))
    pad:press "south"
    pad:press "dpad.up"
    assert.same({}, game.frame(1000))
  end)
end)
