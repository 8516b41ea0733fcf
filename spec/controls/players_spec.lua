local support = require "spec.support.game"
local near, raises, listed = support.near, support.raises, support.listed

describe("a player's Controls", function()
  local game, input, fake, player, pad

  before_each(function()
    game = support.new {
      actions = {
        jump = { "key:space", "pad:south" },
        fire = { "mouse:left" },
        look = { "mouse:motion", scale = 2 },
        move = { "pad:leftstick", left = "key:a", right = "key:d", up = "key:w", down = "key:s" },
      },
      contexts = { menu = {} },
    }
    input, fake, player = game.input, game.fake, game.player
    pad = fake:plug { kind = "playstation" }
  end)

  describe("devices", function()
    it("can be listed", function()
      local second =
        input:controls { actions = { jump = { "key:space", "pad:south" } }, devices = { "pad2" } }
      fake:tap "key:space"
      pad:tap "south"
      fake:plug():press "south"
      game.frame()
      assert.same({ "jump pressed" }, support.edges_of(second, { "jump" }))
    end)

    it("that are taken away cancel, from the next tick", function()
      pad:press "south"
      game.step()
      player:assign { "keyboard" }
      assert.is_true(player:down "jump")
      assert.same({ "jump cancelled" }, game.step())
    end)

    it("that are added give values and no presses", function()
      player:assign {}
      pad:press "south"
      pad:move("leftstick", 1, 0)
      game.step()
      player:assign { "pads" }
      assert.same({}, game.step())
      assert.same({ false, 1, 0 }, { player:down "jump", player:vector "move" })
    end)
  end)

  describe("last device", function()
    it("is the keyboard after Enter, though a trigger is stuck half way", function()
      assert.is_nil(player:last_device())
      pad:move("righttrigger", 0.56)
      fake:press "key:return"
      for _, level in ipairs { 0.54, 0.57, 0.53, 0.56 } do
        pad:move("righttrigger", level)
      end
      game.frame()
      assert.equal("keyboard", player:last_device())
    end)

    it("is not changed by drift, a knock on the desk or another player's pad", function()
      player:assign { "keyboard", "mouse", "pad1" }
      fake:press "key:x"
      pad:move("leftstick", 0.3, 0)
      fake:motion(2, 1)
      fake:plug():press "south"
      game.frame()
      assert.equal("keyboard", player:last_device())
      fake:motion(20, 0)
      game.frame()
      assert.equal("mouse", player:last_device())
    end)

    it("leads to its device, and decides the labels of pad buttons", function()
      fake:plug({ kind = "nintendo" }):tap "north"
      assert.equal("A", player:label "pad:south")
      game.frame()
      assert.equal(input.pads[2], input:device(player:last_device()))
      assert.same({ "B", "Cross" }, { player:label "pad:south", input:label "pad:south" })
      assert.equal(input.mouse, input:device "mouse")
      assert.is_nil(input:device "window")
      raises('unknown device "pads"', function()
        input:device "pads"
      end)
    end)

    it("is a stick that moves the hero gently, but not one that jitters or is let go", function()
      local jitter, push, let_go = { 0.3, 0.31, 0.3, 0.32, 0.3 }, { 0.35, 0.4, 0.45 }, { 0.44, 0 }
      for _, move in ipairs { jitter, push, let_go } do
        fake:tap "key:x"
        for _, x in ipairs(move) do
          pad:move("leftstick", x, 0)
        end
        game.frame()
        assert.equal(move == push and "pad1" or "keyboard", player:last_device())
      end
    end)

    it("decides the prompts", function()
      local function prompts()
        game.frame()
        return {
          player:prompt "jump",
          player:prompt "move",
          player:prompt "move.up",
          player:prompt "fire",
        }
      end
      fake:tap "key:x"
      assert.same({ "Space", "W/A/S/D", "W", "Left Click" }, prompts())
      pad:tap "north"
      assert.same({ "Cross", "Left Stick", "Left Stick Up", "Left Click" }, prompts())
      player:assign { "pad1" }
      assert.same({ "Cross", "Left Stick", "Left Stick Up" }, prompts())
    end)
  end)

  describe("inject", function()
    it("is one more binding, seen from the next tick of each clock", function()
      player:inject("jump", true)
      assert.is_false(player:down "jump")
      assert.same({ "jump pressed" }, game.step())
      assert.same({ "jump press script" }, listed(player:events(), "action", "kind", "device"))
      fake:press "key:space"
      game.step()
      player:inject("jump", 0)
      assert.same({}, game.step())
    end)

    it("from inside a step shows in the next one", function()
      game.frame(34)
      assert.same(
        { {}, { "jump pressed", "jump released" } },
        game.steps(function()
          player:inject("jump", 1)
          player:inject("jump", false)
          return game.edges()
        end)
      )
    end)

    it("sets a vector until it is set again, and adds to a delta once", function()
      player:inject("move", 0.6, -0.2)
      player:inject("look", 3, 4)
      assert.same({ "move pressed", "move.right pressed" }, game.frame())
      near({ 6, 8 }, player:vector "look")
      game.frame()
      near({ 0.6, -0.2 }, player:vector "move")
      near({ 0, 0 }, player:vector "look")
    end)

    it("is hidden by a context, like any binding", function()
      player:push "menu"
      player:inject("jump", true)
      assert.same({}, game.frame())
    end)

    it("refuses a value that the action cannot have", function()
      raises("value must be a number from 0 to 1, got 2", function()
        player:inject("jump", 2)
      end)
      raises("y must be a number from -1 to 1, got nil", function()
        player:inject("move", 1)
      end)
      raises('"jump" is no vector', function()
        player:inject("jump", 1, 1)
      end)
    end)
  end)

  describe("under withhold", function()
    it("gets no new presses or motion of those devices, which device queries still see", function()
      input:withhold { "mouse" }
      fake:press "mouse:left"
      fake:motion(5, 5)
      fake:press "key:space"
      assert.same({ "jump pressed" }, game.frame())
      assert.same({ true, 0, 0 }, { input.mouse:pressed "left", player:vector "look" })
      input:withhold {}
      assert.same({}, game.frame())
      fake:release "mouse:left"
      fake:press "mouse:left"
      assert.same({ "fire pressed" }, game.frame())
    end)

    it("keeps the presses under way", function()
      fake:press "mouse:left"
      game.frame()
      input:withhold { "mouse" }
      assert.same({}, game.frame())
      fake:release "mouse:left"
      assert.same({ "fire released" }, game.frame())
    end)

    it("gets no press from a stick that was pushed meanwhile", function()
      input:withhold { "pads" }
      pad:move("leftstick", 1, 0)
      assert.same({}, game.frame())
      near({ 0, 0 }, player:vector "move")
      input:withhold {}
      assert.same({}, game.frame())
      near({ 1, 0 }, player:vector "move")
    end)
  end)
end)
