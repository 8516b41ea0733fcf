local support = require "spec.support.game"

local near, HALF = support.near, math.sqrt(0.5)

describe("ways", function()
  local game, player, pad

  local function declare(stick, options)
    options[1], options.left, options.right, options.up = stick, "key:a", "key:d", "key:w"
    game = support.new { actions = { move = options }, contexts = { menu = {} } }
    player, pad = game.player, game.fake:plug()
  end

  --- Degrees count from straight down towards the right.
  local function tilt(degrees, length)
    local angle = math.rad(degrees)
    pad:move("leftstick", math.sin(angle) * (length or 1), math.cos(angle) * (length or 1))
  end

  for _, stick in ipairs { "pad:leftstick", "pad:nav" } do
    it("of 4 make one move of a flick 35 degrees off straight down, on " .. stick, function()
      declare(stick, { ways = 4 })
      for _, length in ipairs { 0.3, 0.7, 1, 0.6, 0 } do
        tilt(35, length)
      end
      local edges = { "move pressed", "move released", "move.down pressed", "move.down released" }
      assert.same(edges, game.frame())
    end)
  end

  it("of 4 give a direction no more than 1 in the corner of an axial dead zone", function()
    declare("pad:leftstick", { ways = 4, shape = "axial", deadzone = 0.1, outer = 0.6 })
    tilt(40, 1)
    assert.same({ "move pressed", "move.down pressed" }, game.frame())
    assert.equal(1, player:value "move.down")
  end)

  it("of 4 keep the stick's length, and its way until 7.5 degrees past the border", function()
    declare("pad:leftstick", { ways = 4, deadzone = 0 })
    tilt(40, 0.8)
    assert.same({ "move pressed", "move.down pressed" }, game.frame())
    near({ 0, 0.8 }, player:vector "move")
    tilt(52)
    assert.same({}, game.frame())
    tilt(53)
    assert.same({ "move.right pressed", "move.down released" }, game.frame())
    tilt(38)
    assert.same({}, game.frame())
    near({ 1, 0 }, player:vector "move")
    tilt(0, 0)
    tilt(44)
    game.frame()
    near({ 0, 1 }, player:vector "move")
  end)

  it("of 8 have diagonals, on which the value, the directions and numpad agree", function()
    declare("pad:leftstick", { ways = 8 })
    for _, case in ipairs { { 22, 2 }, { 29, 2 }, { 31, 3 }, { 16, 3 }, { 74, 3 }, { 76, 6 } } do
      tilt(case[1])
      game.step()
      assert.equal(case[2], player:numpad "move")
      near(
        ({ [2] = { 0, 1 }, [3] = { HALF, HALF }, [6] = { 1, 0 } })[case[2]],
        player:vector "move"
      )
    end
  end)

  it("hold a stick's way through changes that do not concern it", function()
    declare("pad:leftstick", { ways = 4 })
    tilt(10)
    tilt(50)
    game.frame()
    player:set("move", "curve", 2)
    player:bind("move.left", "pad:leftstick.left")
    assert.same({}, game.frame())
    near({ 0, 1 }, player:vector "move")
  end)

  it("forget the way of a pad that was unplugged", function()
    declare("pad:leftstick", { ways = 4 })
    tilt(10)
    pad:unplug()
    pad = game.fake:plug()
    tilt(50)
    game.frame()
    near({ 1, 0 }, player:vector "move")
  end)

  it("of 4 let the latest key override, and count each press once", function()
    declare(nil, { ways = 4 })
    game.fake:press "key:w"
    assert.same({ "move pressed", "move.up pressed" }, game.frame())
    game.fake:press "key:d"
    assert.same({ "move.right pressed", "move.up cancelled" }, game.frame())
    near({ 1, 0 }, player:vector "move")
    game.fake:press "key:a"
    assert.same({ "move.left pressed", "move.right cancelled" }, game.frame())
    game.fake:release "key:d"
    game.fake:release "key:a"
    assert.same({ "move.left released" }, game.frame())
    assert.is_true(player:down "move.up")
    near({ 0, -1 }, player:vector "move")
    game.fake:release "key:w"
    assert.same({ "move released", "move.up released" }, game.frame())
  end)

  it("of 4 give one direction of the keys that were held under a menu", function()
    declare(nil, { ways = 4 })
    player:push "menu"
    game.fake:press "key:d"
    game.fake:press "key:w"
    game.frame()
    player:pop()
    assert.same({}, game.frame())
    near({ 0, -1 }, player:vector "move")
  end)

  it("can be for the pad alone", function()
    declare("pad:leftstick", { pad = { ways = 4 } })
    tilt(35)
    game.frame()
    near({ 0, 1 }, player:vector "move")
    tilt(0, 0)
    game.fake:press "key:w"
    game.fake:press "key:d"
    game.frame()
    near({ HALF, -HALF }, player:vector "move")
  end)

  it("snap what is injected as they do a stick", function()
    declare(nil, { ways = 4 })
    player:inject("move", 0.6, 0.8)
    player:inject("move", 0.75, 0.66)
    assert.same({ "move pressed", "move.down pressed" }, game.frame())
    player:inject("move", 0.8, 0.6)
    assert.same({ "move.right pressed", "move.down released" }, game.frame())
    near({ 1, 0 }, player:vector "move")
  end)

  it("of 8 snap what a key and a trigger add up to", function()
    declare(nil, { ways = 8, down = "pad:lefttrigger", deadzone = 0 })
    game.fake:press "key:d"
    pad:move("lefttrigger", 0.3)
    game.frame()
    near({ 1, 0 }, player:vector "move")
  end)

  it("are 4 or 8, and for vectors", function()
    declare(nil, {})
    support.raises("ways must be 4 or 8, or 0 for off, got 6", function()
      player:set("move", "ways", 6)
    end)
    support.raises("ways has no meaning for an action of type button", function()
      game.input:controls { actions = { jump = { "key:space", ways = 4 } } }
    end)
  end)
end)
