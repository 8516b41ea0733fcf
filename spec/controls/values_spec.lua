local support = require "spec.support.game"
local near = support.near

describe("an action", function()
  local game, fake, player, pad

  local function declare(action)
    game = support.new { actions = { act = action } }
    fake, player, pad = game.fake, game.player, game.fake:plug()
  end

  local function stick(x, y)
    pad:move("leftstick", x, y)
    return game.frame()
  end

  local function wasd(options)
    options.left, options.right, options.up, options.down = "key:a", "key:d", "key:w", "key:s"
    return options
  end

  describe("that is a button", function()
    it("is down while any binding is", function()
      declare { "key:space", "key:j" }
      fake:press "key:space"
      fake:press "key:j"
      assert.same({ "act pressed" }, game.frame())
      fake:release "key:space"
      assert.same({}, game.frame())
      fake:release "key:j"
      assert.same({ "act released" }, game.frame())
    end)

    it("is not pressed again by a key that is bound to something else", function()
      game = support.new { actions = { jump = { "pad:south", "key:space" }, duck = { "key:c" } } }
      game.fake:plug():press "south"
      assert.same({ "jump pressed" }, game.step())
      game.fake:tap "key:c"
      assert.same({ "duck pressed", "duck released" }, game.step())
    end)

    it("is pressed once by a stick that wavers around the press point", function()
      declare { "pad:leftstick.right" }
      for _, x in ipairs { 0.6, 0.63, 0.61, 0.64, 0.55, 0.65 } do
        pad:move("leftstick", x, 0)
      end
      assert.same({ "act pressed" }, game.frame())
      assert.same({ "act released" }, stick(0.53, 0))
    end)

    it("takes its own press and release points", function()
      declare { "pad:leftstick.right", deadzone = 0, press = 0.9, release = 0.1 }
      assert.same({}, stick(0.89, 0))
      near({ 0.89 }, player:value "act")
      assert.same({ "act pressed" }, stick(0.9, 0))
      assert.same({}, stick(0.1, 0))
      assert.same({ "act released" }, stick(0.09, 0))
    end)

    it("stays at 1 under a key while a stick drifts", function()
      declare { "key:d", "pad:leftstick.right" }
      fake:press "key:d"
      stick(0.3, 0)
      assert.same({ 1, false }, { player:value "act", player:analog "act" })
    end)

    it("may be a whole stick, one axis of it, or nav", function()
      for source, x in pairs {
        ["pad:leftstick"] = 0.5,
        ["pad:nav"] = 0.8,
        ["pad:leftstick.x"] = -0.8,
      } do
        declare { source, type = "button" }
        assert.same({ "act pressed" }, stick(x, 0.5))
      end
    end)

    it("is pressed again by each further key of any", function()
      declare { "key:any", "pad:any", "mouse:any" }
      fake:press "key:f5"
      pad:press "dpad.up"
      fake:press "mouse:x2"
      assert.same({ "act pressed x3", "act released x2" }, game.frame())
    end)
  end)

  describe("that is an axis", function()
    it("stretches what is beyond the dead zone", function()
      declare { "pad:leftstick.x", deadzone = 0.15 }
      local values = { [0.5] = 0.4118, [-0.5] = -0.4118, [0.15] = 0, [0.06] = 0, [1] = 1 }
      for raw, value in pairs(values) do
        stick(raw, 0)
        near({ value }, player:value "act")
      end
    end)

    it("takes outer, curve, scale and inversion in that order", function()
      declare {
        "pad:leftstick.y",
        deadzone = 0.2,
        outer = 0.8,
        curve = 2,
        scale = 10,
        invert_y = true,
      }
      stick(0, 0.5)
      near({ -2.5 }, player:value "act")
      stick(0, -0.9)
      near({ 10 }, player:value "act")
    end)

    it("has its directions as buttons", function()
      declare { "pad:leftstick.y", negative = "key:q", positive = "pad:righttrigger" }
      assert.same({ "act pressed", "act.negative pressed" }, stick(0, -1))
      pad:move("righttrigger", 1)
      assert.same({ "act.negative released", "act.positive pressed" }, stick(0, 0))
      assert.same({ 1, true }, { player:value "act", player:analog "act" })
    end)

    for opposite, values in pairs { neutral = { 0, 0 }, last = { 1, -1 }, first = { -1, 1 } } do
      it("settles left with right as " .. opposite, function()
        declare { negative = "key:a", positive = "key:d", opposite = opposite }
        fake:press "key:a"
        fake:press "key:d"
        game.frame()
        assert.equal(values[1], player:value "act")
        fake:release "key:a"
        fake:press "key:a"
        game.frame()
        assert.equal(values[2], player:value "act")
      end)
    end
  end)

  describe("that is a vector", function()
    it("has a radial or an axial dead zone", function()
      declare { "pad:leftstick", deadzone = 0.15 }
      stick(0.12, 0.12)
      near({ 0.0164, 0.0164 }, player:vector "act")
      declare { "pad:leftstick", deadzone = 0.15, shape = "axial" }
      stick(0.12, 0.12)
      near({ 0, 0 }, player:vector "act")
      stick(1, -1)
      near({ 0.7071, -0.7071 }, player:vector "act")
    end)

    it("is no longer than 1, and takes its longest binding", function()
      declare(wasd { "pad:leftstick" })
      stick(0.7, 0)
      near({ 0.6, 0 }, player:vector "act")
      assert.is_true(player:analog "act")
      fake:press "key:w"
      fake:press "key:d"
      assert.same({ "act.up pressed" }, game.frame())
      near({ 0.7071, -0.7071 }, player:vector "act")
      assert.is_false(player:analog "act")
    end)

    it("lets up beat down, while left and right cancel", function()
      declare(wasd { opposite = "up" })
      for _, key in ipairs { "w", "s", "a", "d" } do
        fake:press("key:" .. key)
      end
      game.frame()
      near({ 0, -1 }, player:vector "act")
    end)

    it("inverts each axis, and keeps its directions' names", function()
      declare(wasd { invert_x = true })
      fake:press "key:d"
      assert.same({ "act pressed", "act.right pressed" }, game.frame())
      assert.equal("-1 0", ("%g %g"):format(player:vector "act"))
    end)

    it("is a digit of the number pad on the step clock, even for a tap within a step", function()
      declare(wasd {})
      local function digit()
        return player:numpad "act"
      end
      assert.equal(5, game.step(digit))
      fake:press "key:s"
      fake:tap "key:d"
      assert.same({ 3, 2 }, { game.step(digit), game.step(digit) })
    end)

    it("reads nav as whole steps", function()
      declare { "pad:nav" }
      stick(0.6, 0)
      near({ 0, 0 }, player:vector "act")
      pad:press "dpad.down"
      stick(0.7, 0)
      near({ 0.7071, 0.7071 }, player:vector "act")
    end)

    it("never mixes the axes of two pads", function()
      declare { "pad:leftstick", deadzone = 0 }
      fake:plug():move("leftstick", 0, 0.8)
      stick(0.5, 0)
      near({ 0, 0.8 }, player:vector "act")
    end)
  end)

  describe("that is a delta", function()
    it("scales the mouse", function()
      declare { "mouse:motion", scale = 0.1, invert_y = true }
      fake:motion(12, 5)
      game.frame()
      near({ 1.2, -0.5 }, player:vector "act")
    end)

    it("adds a stick at its rate over the time that it was pushed, on both clocks", function()
      declare { "mouse:motion", "pad:leftstick", scale = 0.1, rate = 180 }
      game.wait(10)
      pad:move("leftstick", 1, 0)
      fake:motion(10, 0)
      game.wait(30)
      stick(0, 0)
      near({ 6.4, 0 }, player:vector "act")
      game.frame(10)
      local steps = game.steps(function()
        return (player:vector "act")
      end)
      near({ 2.2, 3, 1.2 }, steps[1], steps[2], steps[3])
    end)

    it("may have one dimension, and keys for its directions", function()
      declare { "mouse:wheel.y", positive = "key:e", rate = 10 }
      fake:wheel(3, -2)
      fake:press "key:e"
      game.frame(500)
      assert.is_true(player:pressed "act.positive")
      near({ 3 }, player:value "act")
    end)

    it("takes single axes and directions of the mouse", function()
      declare { "mouse:motion.y", left = "mouse:wheel.up" }
      fake:motion(7, 9)
      fake:wheel(0, -0.5)
      game.frame()
      near({ -0.5, 9 }, player:vector "act")
    end)
  end)
end)

describe("one press that starts two opposite directions", function()
  it("counts them in the order of left, right, up and down", function()
    for opposite, y in pairs { first = -1, last = 1 } do
      local game = support.new {
        actions = { move = { up = "mouse:right", down = "mouse:any", opposite = opposite } },
      }
      game.fake:press "mouse:left"
      game.fake:press "mouse:right"
      game.fake:release "mouse:left"
      game.frame()
      near({ 0, y }, game.player:vector "move")
    end
  end)
end)
