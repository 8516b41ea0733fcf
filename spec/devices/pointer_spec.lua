local support = require "spec.support.game"
local near, raises, listed = support.near, support.raises, support.listed

describe("the mouse", function()
  local game, input, fake, mouse

  before_each(function()
    game = support.new { actions = { next = { "mouse:wheel.up" }, fire = { "mouse:left" } } }
    input, fake, mouse = game.input, game.fake, game.input.mouse
  end)

  it("has no position until it has been over the window, and keeps it after leaving", function()
    game.frame()
    assert.is_nil(mouse:position())
    assert.is_false(mouse:inside())
    fake:point(120, 80)
    game.frame()
    assert.same({ true, true, 120, 80 }, { mouse:inside(), mouse:moved(), mouse:position() })
    fake:leave()
    game.frame()
    assert.same({ false, false, 120, 80 }, { mouse:inside(), mouse:moved(), mouse:position() })
  end)

  it("is not inside while it is dragged beyond the window", function()
    fake:resize(100, 100)
    fake:point(-5, 50)
    game.frame()
    assert.same({ false, -5, 50 }, { mouse:inside(), mouse:position() })
  end)

  it("sums motion and the wheel over the tick, fractions kept", function()
    fake:motion(12, -3)
    fake:motion(1, 1)
    fake:wheel(0.25, -0.5)
    assert.same({}, game.frame())
    assert.same({ 13, -2 }, { mouse:vector "motion" })
    assert.same({ -2, 0.25, -0.5 }, { mouse:value "motion.y", mouse:vector "wheel" })
    assert.equal(-0.5, mouse:value "wheel.y")
    game.frame()
    assert.same({ 0, 0 }, { mouse:vector "motion" })
  end)

  it("presses and releases once for each notch", function()
    for _ = 1, 3 do
      game.wait(2)
      fake:wheel(0, -1)
    end
    assert.same({ "next pressed x3", "next released x3" }, game.step())
    assert.is_false(game.player:down "next")
    assert.equal(3, mouse:press_count "wheel.up")
  end)

  it("makes one notch of ten tenths, and starts anew on turning back", function()
    for _ = 1, 9 do
      fake:wheel(0, -0.1)
    end
    assert.same({}, game.frame())
    fake:wheel(0, -0.1)
    assert.same({ "next pressed", "next released" }, game.frame())
    fake:wheel(0, -0.9)
    fake:wheel(0, 0.1)
    fake:wheel(0, -0.5)
    assert.same({}, game.frame())
  end)

  it("cancels its buttons when focus is lost", function()
    fake:press "mouse:left"
    game.frame()
    fake:focus(false)
    fake:wheel(0, -1)
    assert.same({ "fire cancelled" }, game.frame())
  end)

  it("has three modes", function()
    assert.equal("free", mouse:mode())
    assert.equal("locked", mouse:mode "locked")
    raises('mode must be "free", "confined" or "locked", got "lock"', function()
      mouse:mode "lock"
    end)
    assert.equal("locked", mouse:mode())
  end)

  describe("in a viewport", function()
    local function position_of(x, y)
      fake:point(x, y)
      game.frame()
      return mouse:position()
    end

    it("is letterboxed", function()
      fake:resize(1280, 1024)
      input:viewport { width = 640, height = 360 }
      near({ 320, 180 }, position_of(640, 512))
      near({ 320, -26 }, position_of(640, 100))
    end)

    it("is stretched", function()
      fake:resize(1280, 1024)
      input:viewport { 640, 360, fit = "stretch" }
      near({ 320, 90 }, position_of(640, 256))
    end)

    it("is scaled by a whole number of pixels, on a dense screen too", function()
      input:viewport { width = 320, height = 180, fit = "integer" }
      fake:resize(700, 400)
      near({ 0, 0 }, position_of(30, 20))
      fake:resize(500, 300, 2)
      near({ 0, 0 }, position_of(10, 15))
      near({ 320, 180 }, position_of(490, 285))
    end)

    it("follows a resize without moving, and its motion is not scaled", function()
      fake:resize(640, 360)
      input:viewport { width = 640, height = 360 }
      position_of(100, 100)
      fake:resize(1280, 720)
      fake:motion(10, 0)
      game.frame()
      near({ 50, 50 }, mouse:position())
      assert.same({ 10, 1280, 720 }, { mouse:value "motion.x", input:window() })
      input:viewport(nil)
      near({ 50, 50 }, mouse:position())
      game.frame()
      near({ 100, 100 }, mouse:position())
    end)

    it("refuses an unknown fit", function()
      raises('fit must be "letterbox", "integer" or "stretch", got "fill"', function()
        input:viewport { width = 1, height = 1, fit = "fill" }
      end)
    end)
  end)
end)

describe("touch", function()
  local game, input, fake, touch

  before_each(function()
    game = support.new { actions = { poke = { "touch:any" } } }
    input, fake, touch = game.input, game.fake, game.input.touch
  end)

  it("keeps a finger's id from landing to lifting", function()
    fake:finger(7, 10, 20)
    fake:finger(9, 30, 40)
    assert.same({ "poke pressed x2", "poke released" }, game.frame())
    fake:lift(7)
    fake:finger(9, 35, 45)
    assert.same({}, game.frame())
    assert.same({ { id = 9, x = 35, y = 45 } }, touch:fingers())
    fake:lift(9)
    assert.same({ "poke released" }, game.frame())
    assert.same({}, touch:fingers())
  end)

  it("lists the logical position of a tap that is shorter than a tick", function()
    fake:resize(200, 200)
    input:viewport { width = 100, height = 100 }
    game.frame()
    fake:finger(1, 50, 70)
    fake:lift(1)
    game.frame()
    assert.same({}, touch:fingers())
    assert.same(
      { "press 1 touch:any", "release 1 touch:any" },
      listed(input:events(), "kind", "id", "source")
    )
    near({ 25, 35 }, input:events()().x, input:events()().y)
    assert.is_nil(input.mouse:position())
  end)

  it("pinches by 1.5 when two fingers go from 200 to 300 apart", function()
    fake:finger(1, 100, 100)
    fake:finger(2, 300, 100)
    game.frame()
    assert.equal(1, touch:pinch())
    fake:finger(1, 50, 100)
    fake:finger(2, 350, 100)
    game.frame()
    near({ 1.5 }, touch:pinch())
    fake:finger(3, 0, 0)
    game.frame()
    assert.equal(1, touch:pinch())
  end)

  it("follows sixteen fingers and ignores more", function()
    for id = 1, 20 do
      fake:finger(id, id, id)
    end
    game.frame()
    assert.equal(16, #touch:fingers())
  end)

  it("is cancelled when focus is lost", function()
    fake:finger(1, 0, 0)
    game.frame()
    fake:focus(false)
    assert.same({ "poke cancelled" }, game.frame())
    assert.same({}, touch:fingers())
  end)
end)

describe("a locked pointer", function()
  for _, kind in ipairs { "fake", "feed" } do
    it("stays where it was on a " .. kind .. ", also as it is freed", function()
      local input, host = require("latch")[kind]()
      local function frame()
        input:poll()
        return { input.mouse:moved(), input.mouse:position() }
      end
      host:point(100, 50)
      input.mouse:mode "locked"
      assert.same({ true, 100, 50 }, frame())
      host:point(280, 170)
      assert.same({ false, 100, 50 }, frame())
      input.mouse:mode "free"
      host:point(100, 50)
      assert.same({ false, 100, 50 }, frame())
      host:point(105, 50)
      assert.same({ true, 105, 50 }, frame())
    end)
  end
end)

describe("a warp", function()
  local latch = require "latch"

  local function frame(input)
    input:poll()
    return { input.mouse:moved(), input.mouse:position() }
  end

  it("is in the viewport's units, stays in the window, and is no motion or event", function()
    local input = latch.fake { window = { width = 640, height = 360 } }
    input:viewport { width = 320, height = 180 }
    assert.is_true(input.mouse:warp(10, 20))
    assert.same({ false, 10, 20 }, frame(input))
    assert.is_nil(input:events()())
    input.mouse:warp(-5, 999)
    assert.same({ false, 0, 179.5 }, frame(input))
  end)

  it("moves no pointer action, until the mouse is used there", function()
    local input, fake = latch.fake { window = { width = 640, height = 360 } }
    local player = input:controls { actions = { aim = { "mouse:position" } } }
    fake:point(100, 50)
    input.mouse:warp(10, 20)
    input:poll()
    assert.same({ 100, 50 }, { player:vector "aim" })
    fake:point(11, 20)
    input:poll()
    assert.same({ 11, 20 }, { player:vector "aim" })
  end)

  it("is refused while the mouse is locked, and for what is no number", function()
    local input = latch.fake()
    input.mouse:mode "locked"
    assert.same({ nil, "the mouse is locked" }, { input.mouse:warp(1, 2) })
    assert.same({ false }, frame(input))
    raises("y must be", function()
      input.mouse:warp(1, 0 / 0)
    end)
  end)

  it("asks a feed's host, whose report of it is no motion", function()
    local input, feed = latch.feed { window = { width = 640, height = 360 } }
    input.mouse:warp(300, 200)
    assert.same({ kind = "warp", x = 300, y = 200 }, feed:requests()())
    feed:point(300, 200)
    assert.same({ false, 300, 200 }, frame(input))
    feed:point(301, 200)
    assert.same({ true, 301, 200 }, frame(input))
  end)

  it("is the same in a replay", function()
    local path = os.tmpname()
    finally(function()
      os.remove(path)
    end)
    local function play(input)
      local seen = { frame(input), input.mouse:warp(30, 40), frame(input) }
      input:close()
      return seen
    end
    local live = latch.fake()
    assert(live:record(path))
    assert.same({ { false }, true, { false, 30, 40 } }, play(live))
    assert.same({ { false }, true, { false, 30, 40 } }, play(assert(latch.replay(path))))
  end)
end)

describe("a text field", function()
  it("keeps its place in the viewport through a resize", function()
    local input, feed = require("latch").feed { window = { width = 320, height = 180 } }
    input:viewport { width = 320, height = 180 }
    input:text_input(true, { x = 8, y = 160, width = 100, height = 10 })
    feed:resize(640, 360)
    input:poll()
    local placed = { kind = "text", on = true, x = 16, y = 320, width = 200, height = 20 }
    assert.same(placed, feed:requests()())
    input:poll()
    assert.is_nil(feed:requests()())
  end)
end)
