local near = require("spec.support.game").near
local stage = require "spec.examples.stage"

-- The window is twice the screen. The first two units start at (400, 240) and (560, 240) in it.
describe("the strategy map", function()
  local game, fake, play

  local function selected()
    local numbers = {}
    for number, unit in ipairs(game.units) do
      if unit.is_selected then numbers[#numbers + 1] = number end
    end
    return numbers
  end

  local function drag(from_x, from_y, to_x, to_y)
    fake:point(from_x, from_y)
    fake:press "mouse:left"
    fake:point(to_x, to_y)
    fake:release "mouse:left"
  end

  before_each(function()
    game, fake, play = stage.new "strategy"
  end)

  it("selects a box dragged within one frame, wherever the pointer goes next", function()
    drag(600, 400, 380, 200)
    fake:point(1000, 600)
    play()
    assert.same({ 1, 2, 5, 6 }, selected())
  end)

  it("adds with Shift as it was at the click", function()
    drag(400, 240, 400, 240)
    fake:press "key:lshift"
    drag(560, 240, 560, 240)
    fake:release "key:lshift"
    play()
    assert.same({ 1, 2 }, selected())
    drag(560, 240, 560, 240)
    play()
    assert.same({ 2 }, selected())
  end)

  it("drops a box when focus is lost", function()
    fake:point(100, 100)
    fake:press "mouse:left"
    fake:point(1000, 600)
    play()
    fake:focus(false)
    play()
    assert.is_nil(game.corner)
    assert.same({}, selected())
  end)

  it("sends the selected units, and no others", function()
    drag(400, 240, 400, 240)
    fake:point(640, 360)
    fake:tap "mouse:right"
    play(120)
    near({ 800, 800, 760, 740 }, game.units[1].x, game.units[1].y, game.units[2].x, game.units[2].y)
  end)

  it("scrolls at an edge until the pointer leaves the window", function()
    fake:point(1275, 360)
    play(30)
    fake:leave()
    play(30)
    near({ 1000, 800 }, game.camera.x, game.camera.y)
  end)

  it("zooms about the pointer with the wheel", function()
    fake:point(400, 240)
    fake:wheel(0, -2)
    play(2)
    near({ 1.5625, 680, 740 }, game.camera.zoom, game:to_map(200, 120))
  end)

  it("zooms about the fingers with a pinch", function()
    fake:finger(1, 300, 240)
    fake:finger(2, 500, 240)
    play()
    fake:finger(1, 250, 240)
    fake:finger(2, 550, 240)
    play(2)
    near({ 1.5, 680, 740 }, game.camera.zoom, game:to_map(200, 120))
  end)

  describe("chat", function()
    before_each(function()
      fake:tap "key:return"
      play()
    end)

    it("takes the keyboard from the map, and leaves it the mouse", function()
      fake:press "key:w"
      fake:type "w"
      drag(400, 240, 400, 240)
      play(10)
      stage.shows(game, "> w_")
      assert.equal(800, game.camera.y)
      assert.same({ 1 }, selected())
    end)

    it("types and erases in order, and sends once", function()
      fake:type "hié"
      fake:tap "key:backspace"
      fake:type "!"
      fake:press "key:return"
      play(40)
      assert.same({ "hi!" }, game.chat.lines)
      assert.is_nil(game.player:context())
    end)

    it("does not send on the Enter that ends a composition", function()
      fake:compose "ni"
      play()
      stage.shows(game, "> ni_")
      fake:tap "key:return"
      fake:type "你"
      play()
      stage.shows(game, "> 你_")
      assert.same({}, game.chat.lines)
    end)

    it("pastes one line of bounded length", function()
      game.input:clipboard("a\n" .. ("é"):rep(100))
      fake:press "key:lctrl"
      fake:tap "key:v"
      play()
      assert.equal("a " .. ("é"):rep(70), game.chat.draft)
    end)

    it("sends nothing on Escape", function()
      fake:type "oops"
      fake:tap "key:escape"
      play()
      assert.same({}, game.chat.lines)
      assert.is_nil(game.player:context())
    end)
  end)
end)
