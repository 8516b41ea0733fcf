local latch = require "latch"
local support = require "spec.support.game"

local near, raises = support.near, support.raises

describe("options for one prefix", function()
  local game, player, pad

  local function declare(action)
    game = support.new { actions = { act = action } }
    player, pad = game.player, game.fake:plug()
  end

  local function vector_after(milliseconds)
    game.frame(milliseconds)
    return player:vector "act"
  end

  describe("of a delta", function()
    before_each(function()
      declare { "mouse:motion", "pad:rightstick", scale = 0.1, pad = { rate = 180, deadzone = 0 } }
    end)

    it("shape that prefix, and leave the rest the action's own", function()
      game.fake:motion(10, 20)
      near({ 1, 2 }, vector_after(0))
      pad:move("rightstick", 0.2, 0)
      near({ 18, 0 }, vector_after(500))
    end)

    it("leave the mouse as it was when the player inverts the stick", function()
      player:set("act", "pad.invert_y", true)
      game.fake:motion(0, 20)
      near({ 0, 2 }, vector_after(0))
      pad:move("rightstick", 0, 1)
      near({ 0, -18 }, vector_after(100))
      game.fake:motion(0, 20)
      near({ 0, -16 }, vector_after(100))
    end)

    it("can undo for one prefix what the action has", function()
      player:set("act", "invert_y", true)
      player:set("act", "mouse.invert_y", false)
      game.fake:motion(0, 20)
      near({ 0, 2 }, vector_after(0))
      player:inject("act", 0, 20)
      near({ 0, -2 }, vector_after(0))
    end)

    it("scale each axis after scale and after rate", function()
      player:set("act", "scale_y", 0.5)
      player:set("act", "pad.scale_x", 2)
      game.fake:motion(10, 10)
      near({ 1, 0.5 }, vector_after(0))
      pad:move("rightstick", 0.6, 0.8)
      near({ 216, 72 }, vector_after(1000))
    end)

    it("fall back to the action's in get, and to the declared ones when set to nil", function()
      assert.equal(0.1, player:get("act", "pad.scale"))
      assert.equal(1, player:get("act", "rate"))
      player:set("act", "pad.rate", 90)
      player:set("act", "pad.press", 0.8)
      assert.equal(90, player:get("act", "pad.rate"))
      near({ 0.6, 0.375 }, player:get("act", "pad.release"), player:get("act", "release"))
      player:set("act", "pad.rate", nil)
      assert.equal(180, player:get("act", "pad.rate"))
      player:reset "act"
      assert.equal(0.5, player:get("act", "pad.press"))
    end)

    it("are saved, even where they equal the action's for now", function()
      player:set("act", "mouse.invert_y", true)
      player:set("act", "pad.invert_y", false)
      player:set("act", "pad.rate", 180)
      local saved = "# latch settings 1\nact.mouse.invert_y = true\nact.pad.invert_y = false\n"
      assert.equal(saved, player:save())
      player:reset()
      assert.same({}, player:load(saved))
      player:set("act", "invert_y", true)
      assert.is_false(player:get("act", "pad.invert_y"))
      assert.is_true(player:get("act", "mouse.invert_y"))
    end)
  end)

  it("reach each source among the directions, characters as keys", function()
    declare {
      right = "char:d",
      up = "pad:leftstick.up",
      down = "key:s",
      key = { scale = 0.5 },
      pad = { invert_y = true },
    }
    game.fake:press "key:s"
    near({ 0, 0.5 }, vector_after())
    game.fake:release "key:s"
    pad:move("leftstick", 0, -1)
    near({ 0, 1 }, vector_after())
    game.fake:press "key:d"
    near({ 0.5 * math.sqrt(0.5), math.sqrt(0.5) }, vector_after())
  end)

  it("give a button the value of its strongest source, whichever is bound first", function()
    declare { "pad:righttrigger", "key:s", pad = { scale = 0.1 } }
    pad:move("righttrigger", 0.55)
    game.frame()
    near({ 0.05 }, player:value "act")
    game.fake:press "key:s"
    game.frame()
    near({ 1 }, player:value "act")
  end)

  it("choose the longest binding before its factors", function()
    declare { "pad:leftstick", left = "key:a", deadzone = 0, pad = { scale = 10, curve = 2 } }
    pad:move("leftstick", 0.5, 0)
    near({ 2.5, 0 }, vector_after())
    game.fake:press "key:a"
    near({ -1, 0 }, vector_after())
  end)

  it("let keys and a d-pad settle opposite directions each in its own way", function()
    declare { "pad:dpad", left = "key:a", right = "key:d", key = { opposite = "last" } }
    pad:press "dpad.left"
    pad:press "dpad.right"
    near({ 0, 0 }, vector_after())
    game.fake:press "key:d"
    game.fake:press "key:a"
    near({ -1, 0 }, vector_after())
  end)

  it("move a trigger's press point, and press nothing when that passes a held one", function()
    declare { "pad:righttrigger", pad = { deadzone = 0, press = 0.9 } }
    pad:move("righttrigger", 0.8)
    assert.same({}, game.frame())
    pad:move("righttrigger", 0.9)
    assert.same({ "act pressed" }, game.frame())
    pad:move("righttrigger", 0.6)
    assert.same({ "act released" }, game.frame())
    player:set("act", "pad.press", 0.5)
    assert.same({}, game.frame())
  end)

  it("hide an overshoot only while the pad has snapback", function()
    declare { "pad:leftstick", pad = { snapback = 0.05 }, key = { snapback = 0.05 } }
    pad:move("leftstick", 1, 0)
    pad:move("leftstick", -1, 0)
    near({ 0, 0 }, vector_after(10))
    player:set("act", "pad.snapback", 0)
    near({ -1, 0 }, vector_after(0))
  end)

  it("give an axis both factors, as either inversion flips it", function()
    declare { positive = "key:d", scale_x = 2, key = { scale_y = 3, invert_y = true } }
    game.fake:press "key:d"
    game.frame()
    assert.equal(-6, player:value "act")
  end)

  it("exist for every prefix that a source has", function()
    declare { "pad:leftstick" }
    for prefix in pairs(require("latch.source.sources").by_prefix) do
      player:set("act", prefix .. ".scale", 2)
      assert.equal(2, player:get("act", prefix .. ".scale"))
    end
    assert.equal(1, player:get("act", "scale"))
  end)

  describe("raise", function()
    for option, words in pairs {
      ["muose.scale"] = 'unknown prefix "muose" (did you mean "mouse"?)',
      ["keyboard.scale"] = 'unknown prefix "keyboard" (did you mean "key"?)',
      ["char.scale"] = '(did you mean "key"?)',
      ["gamepad.scale"] = '(did you mean "pad"?)',
      ["stick.scale"] = 'unknown prefix "stick"; there are: ',
      ["pad.scael"] = 'unknown option "scael" (did you mean "scale"?)',
      ["pad.toggle"] = "toggle is for the whole action",
      ["pad"] = "pad is a prefix",
    } do
      it("in set and get for " .. option, function()
        declare { "pad:leftstick" }
        raises(words, function()
          player:set("act", option, 1)
        end)
        raises(words, function()
          player:get("act", option)
        end)
      end)
    end

    for words, given in pairs {
      ['unknown prefix "pads" (did you mean "pad"?)'] = { pads = { scale = 2 } },
      ["pad must be a table of options"] = { pad = "south" },
      ["pad takes only options"] = { pad = { "south" } },
      ['write "pad.scale" as pad = { scale = ... }'] = { ["pad.scale"] = 2 },
      ["pad.rate has no meaning for an action of type vector"] = { pad = { rate = 2 } },
      ["pad.curve must be a number from"] = { pad = { curve = 0 } },
      ["for pad, deadzone must be below outer"] = { outer = 0.5, pad = { deadzone = 0.6 } },
    } do
      it("in a declaration: " .. words, function()
        given[1] = "pad:leftstick"
        raises(words, function()
          latch.fake():controls { actions = { act = given } }
        end)
      end)
    end

    it("for a change to the action that one prefix cannot bear, and change nothing", function()
      declare { "pad:leftstick", pad = { release = 0.4 } }
      raises("for pad, release must not be above press", function()
        player:set("act", "press", 0.3)
      end)
      assert.equal(0.5, player:get("act", "press"))
    end)
  end)
end)
