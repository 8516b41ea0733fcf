local near = require("spec.support.game").near
local stage = require "spec.examples.stage"

-- The window is twice the screen. The first two units start at (400, 240) and (560, 240) in it.
describe("the strategy map", function()
  local game, fake

  local function selected()
    local numbers = {}
    for number, unit in ipairs(game.units) do
      if unit.is_selected then numbers[#numbers + 1] = number end
    end
    return numbers
  end

  before_each(function()
    game, fake = stage.new "strategy"
  end)

  it("selects a box dragged within one frame, wherever the pointer goes next", function()
    fake:point(600, 400)
    fake:press "mouse:left"
    fake:point(380, 200)
    fake:release "mouse:left"
    fake:point(1000, 600)
    fake:run()
    assert.same({ 1, 2, 5, 6 }, selected())
  end)

  it("selects a box that is dragged slowly", function()
    fake:drag(600, 400, 380, 200, 0.5)
    assert.down(game.player, "select")
    fake:run()
    assert.saw(game.player, { "select pressed", "select released" })
    assert.same({ 1, 2, 5, 6 }, selected())
  end)

  it("adds with Shift as it was at the click", function()
    fake:click(400, 240)
    fake:press "key:lshift"
    fake:click(560, 240)
    fake:release "key:lshift"
    fake:run()
    assert.same({ 1, 2 }, selected())
    fake:click(560, 240)
    fake:run()
    assert.same({ 2 }, selected())
  end)

  it("drops a box when focus is lost", function()
    fake:point(100, 100)
    fake:press "mouse:left"
    fake:point(1000, 600)
    fake:run()
    fake:focus(false)
    fake:run()
    assert.is_nil(game.corner)
    assert.same({}, selected())
  end)

  it("sends the selected units, and no others", function()
    fake:click(400, 240)
    fake:point(640, 360)
    fake:tap "mouse:right"
    fake:run(2)
    near({ 800, 800, 760, 740 }, game.units[1].x, game.units[1].y, game.units[2].x, game.units[2].y)
  end)

  it("scrolls at an edge until the pointer leaves the window", function()
    fake:point(1275, 360)
    fake:run(0.5)
    fake:leave()
    fake:run(0.5)
    near({ 1000, 800 }, game.camera.x, game.camera.y)
  end)

  it("zooms about the pointer with the wheel", function()
    fake:point(400, 240)
    fake:wheel(0, -2)
    fake:run(2 / 60)
    near({ 1.5625, 680, 740 }, game.camera.zoom, game:to_map(200, 120))
  end)

  it("zooms about the fingers with a pinch", function()
    fake:finger(1, 300, 240)
    fake:finger(2, 500, 240)
    fake:run()
    fake:finger(1, 250, 240)
    fake:finger(2, 550, 240)
    fake:run(2 / 60)
    near({ 1.5, 680, 740 }, game.camera.zoom, game:to_map(200, 120))
  end)

  describe("chat", function()
    before_each(function()
      fake:tap "key:return"
      fake:run()
    end)

    it("takes the keyboard from the map, and leaves it the mouse", function()
      fake:press "key:w"
      fake:type "w"
      fake:click(400, 240)
      fake:run(10 / 60)
      stage.shows(game, "> w_")
      assert.equal(800, game.camera.y)
      assert.same({ 1 }, selected())
    end)

    it("types and erases in order, and sends once", function()
      fake:type "hié"
      fake:tap "key:backspace"
      fake:type "!"
      fake:press "key:return"
      fake:run(40 / 60)
      assert.same({ "hi!" }, game.chat.lines)
      assert.is_false(game.chat.field:is_open())
    end)

    it("does not send on the Enter that ends a composition", function()
      fake:compose "ni"
      fake:run()
      stage.shows(game, "> ni_")
      fake:tap "key:return"
      fake:type "你"
      fake:run()
      stage.shows(game, "> 你_")
      assert.same({}, game.chat.lines)
    end)

    it("pastes one line of bounded length", function()
      game.input:clipboard("a\n" .. ("é"):rep(100))
      fake:press "key:lctrl"
      fake:tap "key:v"
      fake:run()
      assert.equal("a " .. ("é"):rep(70), game.chat.field:text())
    end)

    it("sends nothing on Escape", function()
      fake:type "oops"
      fake:tap "key:escape"
      fake:run()
      assert.same({}, game.chat.lines)
      assert.is_false(game.chat.field:is_open())
    end)
  end)
end)
