local support = require "spec.support.game"
local fails, near, raises = support.fails, support.near, support.raises

local UNCHANGED = "# latch settings 1\n"

describe("the cells of an options screen", function()
  local game, player, pad

  local function start(actions, contexts)
    game = support.new { actions = actions, contexts = contexts }
    player, pad = game.player, game.fake:plug()
  end

  before_each(function()
    start {
      jump = { "key:space", "pad:south", "key:up" },
      fire = { "mouse:left", "pad:righttrigger" },
      move = { "pad:leftstick", left = "key:a", right = "key:d", up = "key:w", down = "key:s" },
      turn = { "pad:rightstick.x", negative = "key:q", positive = "key:e" },
    }
  end)

  local function cells(name, family)
    return table.concat(player:bindings(name, family), " ")
  end

  local function push(stick, x, y)
    pad:move(stick, x, y)
    return game.frame()
  end

  describe("are read", function()
    it("by family, in order, with a direction's part of a stick", function()
      assert.equal("key:space key:up", cells("jump", "keyboard"))
      assert.same({ "mouse:left", "" }, { cells("fire", "keyboard"), cells("fire", "touch") })
      assert.equal("pad:leftstick.left", cells("move.left", "pads"))
      assert.equal("pad:rightstick.right", cells("turn.positive", "pads"))
      assert.equal("pad:leftstick", cells("move", "pads"))
    end)

    it("alike with no family", function()
      assert.equal("key:a pad:leftstick.left", cells "move.left")
      assert.same({ "key:q", "pad:rightstick.left" }, player:defaults "turn.negative")
    end)

    it("from every kind of whole", function()
      start {
        climb = { "pad:leftshoulder+leftstick.y", "pad:righttrigger" },
        menu = { "pad:nav", "pad:rightstick.x" },
        look = { "mouse:motion", "mouse:wheel" },
      }
      assert.equal("pad:leftshoulder+leftstick.up", cells("climb.negative", "pads"))
      assert.equal(
        "pad:leftshoulder+leftstick.down pad:righttrigger",
        cells("climb.positive", "pads")
      )
      assert.equal("pad:nav.left pad:rightstick.left", cells("menu.left", "pads"))
      assert.equal("pad:nav.up", cells("menu.up", "pads"))
      assert.equal("mouse:wheel.up", cells("look.up", "keyboard"))
    end)

    it("as declared, whatever has changed", function()
      player:unbind "move"
      player:rebind("jump", "key:j")
      assert.same({ "pad:leftstick.up" }, player:defaults("move.up", "pads"))
      assert.same({ "key:space", "pad:south", "key:up" }, player:defaults "jump")
    end)

    for family, advice in pairs {
      pad = '(did you mean "pads"?)',
      pad2 = '(did you mean "pads"?)',
      mouse = '(did you mean "keyboard"?)',
      keybaord = '(did you mean "keyboard"?)',
      everything = "there are: ",
    } do
      it("in no family called " .. family, function()
        for _, method in ipairs { "bindings", "defaults", "reset" } do
          raises(advice, function()
            player[method](player, "jump", family)
          end)
        end
      end)
    end
  end)

  describe("are replaced", function()
    it("in their place, added at the end, and removed", function()
      assert.same({}, player:replace("jump", "KEY:SPACE", "key:j"))
      player:replace("jump", nil, "key:k")
      assert.equal("key:j pad:south key:up key:k", cells "jump")
      player:replace("jump", "key:up", nil)
      player:replace("jump", nil, nil)
      assert.equal("key:j pad:south key:k", cells "jump")
    end)

    it("beside a rival by default, and take it or swap with it when told", function()
      player:replace("jump", "key:up", "key:w")
      assert.equal("key:w", cells("move.up", "keyboard"))
      assert.same({ "move.down" }, player:replace("jump", "key:w", "key:s", "steal"))
      assert.equal("", cells("move.down", "keyboard"))
      assert.same({ "fire" }, player:replace("jump", "key:space", "mouse:left", "swap"))
      assert.equal("key:space pad:righttrigger", cells "fire")
      assert.equal("mouse:left pad:south key:s", cells "jump")
    end)

    it("by another cell of the row, which they swap with or empty", function()
      player:replace("jump", "key:up", "key:space", "swap")
      assert.equal("key:up key:space", cells("jump", "keyboard"))
      player:replace("jump", "key:up", "key:space")
      assert.equal("key:space", cells("jump", "keyboard"))
    end)

    it("with every rival, but not with a hidden one or with any", function()
      start({
        jump = "key:space",
        reload = { "key:shift", within = 0.2 },
        switch = { "key:lshift", hold = 0.2 },
        skip = "key:any",
      }, { menu = { actions = { back = "key:lshift" } } })
      assert.same({ "reload", "switch" }, player:replace("jump", "key:space", "key:lshift", "swap"))
      assert.same(
        { "key:space", "key:space", "key:any", "key:lshift" },
        { cells "reload", cells "switch", cells "skip", cells "back" }
      )
    end)

    it("in a bound context too, unless the game has put the one over the other", function()
      start(
        { jump = "key:space", map = "key:m", run = "key:h+r" },
        { car = { blocks = "bound", actions = { honk = { "key:h", "key:space" } } } }
      )
      assert.same({}, player:replace("jump", "key:space", "key:space", "steal"))
      assert.same({}, player:replace("honk", "key:h", "key:h", "steal"))
      assert.same({ "honk" }, player:replace("map", "key:m", "key:h", "swap"))
      assert.same({ "key:m key:space", "key:h+r" }, { cells "honk", cells "run" })
    end)

    it("by a swap only if that leaves each rival something in the family", function()
      local emptied = " has nothing else in the place of "
      fails("move.up" .. emptied .. "key:w", player:replace("jump", nil, "key:w", "swap"))
      fails("move.up" .. emptied, player:replace("jump", nil, "pad:leftstick.up", "swap"))
      fails("move.left" .. emptied, player:replace("move.up", nil, "key:a", "swap"))
      fails("jump" .. emptied, player:replace("fire", "mouse:left", "pad:south", "swap"))
      assert.equal(UNCHANGED, player:save())
      assert.same({ "jump" }, player:replace("fire", nil, "key:up", "swap"))
    end)

    it("with a message, and no error, if the row cannot have what the player pressed", function()
      fails("key:j has no direction", player:replace("move", "pad:leftstick", "key:j", "swap"))
      fails("pad:dpad is no button", player:replace("move.up", "key:w", "pad:dpad"))
      assert.equal(UNCHANGED, player:save())
      for number = 1, 61 do
        player:bind("jump", "joy:button" .. number)
      end
      fails("at most 64 bindings", player:replace("jump", nil, "key:w", "steal"))
      assert.equal("key:w", cells("move.up", "keyboard"))
    end)

    it("not at all if the script has made a mistake", function()
      for words, change in pairs {
        ["jump is not bound to key:j"] = { "jump", "key:j", "key:w", "steal" },
        ['clash must be "keep", "steal" or "swap"'] = { "jump", "key:up", "key:w", "take" },
        ['(did you mean "key:space"?)'] = { "jump", "key:up", "key:spcae" },
      } do
        raises(words, function()
          player:replace(change[1], change[2], change[3], change[4])
        end)
      end
      assert.equal(UNCHANGED, player:save())
    end)
  end)

  describe("of a stick", function()
    it("no longer move once one is replaced, and the others stay analog", function()
      push("leftstick", 0.5, -0.4)
      local x, y = player:vector "move"
      player:replace("move.left", "pad:leftstick.left", "pad:west")
      game.frame()
      near({ x, y }, player:vector "move")
      assert.is_true(player:analog "move")
      push("leftstick", -1, 0)
      near({ 0, 0 }, player:vector "move")
      pad:press "west"
      assert.same({ "move pressed", "move.left pressed" }, game.frame())
    end)

    it(
      "read the other way once left and right are swapped, and are whole once swapped back",
      function()
        assert.same(
          { "move.right" },
          player:replace("move.left", "pad:leftstick.left", "pad:leftstick.right", "swap")
        )
        assert.same({ "move pressed", "move.left pressed" }, push("leftstick", 1, 0))
        near({ -1, 0 }, player:vector "move")
        player:replace("move.left", "pad:leftstick.right", "pad:leftstick.left", "swap")
        assert.equal(UNCHANGED, player:save())
      end
    )

    it("stay when another action takes one of them", function()
      assert.same({ "move.up" }, player:replace("jump", "pad:south", "pad:leftstick.up", "steal"))
      assert.same({ "jump pressed" }, push("leftstick", 0, -1))
      push("leftstick", 0, 0)
      assert.same({ "move pressed", "move.down pressed" }, push("leftstick", 0, 1))
      assert.equal("pad:leftstick.left", cells("move.left", "pads"))
    end)

    it("stay in a button too", function()
      start { wake = { "pad:leftstick", type = "button" }, jump = "pad:south" }
      assert.same({ "wake" }, player:replace("jump", "pad:south", "pad:leftstick.up", "swap"))
      assert.equal(
        "pad:leftstick.left pad:leftstick.right pad:south pad:leftstick.down",
        cells "wake"
      )
    end)

    it("can be unbound one at a time", function()
      player:unbind("turn.negative", "pad:rightstick.left")
      assert.same({}, push("rightstick", -1, 0))
      assert.equal("pad:rightstick.right", cells("turn.positive", "pads"))
    end)

    it("are swapped part for part with another stick", function()
      player:bind("fire", "pad:rightstick.up")
      assert.same(
        { "fire", "turn" },
        player:replace("move", "pad:leftstick", "pad:rightstick", "swap")
      )
      assert.same({ "pad:rightstick", "pad:leftstick.x" }, { cells "move", cells "turn" })
      assert.equal("pad:righttrigger pad:leftstick.up", cells("fire", "pads"))
    end)

    it("are swapped with an axis that runs the other way", function()
      player:replace("turn", "pad:rightstick.x", "pad:leftstick.y", "swap")
      assert.equal("pad:rightstick.left", cells("move.up", "pads"))
      assert.equal("pad:leftstick.left", cells("move.left", "pads"))
    end)

    it("become a whole when each is given its part of one", function()
      for _, side in ipairs { "left", "right", "up", "down" } do
        player:replace("move." .. side, "pad:leftstick." .. side, "pad:dpad." .. side)
      end
      assert.equal(UNCHANGED .. "move = pad:dpad\n", player:save())
    end)

    it("leave the prompt of a stick whole while the d-pad beside it is in parts", function()
      start { move = { "pad:leftstick", "pad:dpad" } }
      player:replace("move.up", "pad:dpad.up", "pad:north")
      assert.equal("pad:leftstick.up pad:north", cells("move.up", "pads"))
      assert.equal("Left Stick", player:prompt "move")
    end)
  end)

  describe("are reset", function()
    before_each(function()
      player:replace("jump", "key:space", "key:j")
      player:replace("jump", "pad:south", "pad:north")
      player:replace("move.left", "key:a", "key:left")
      player:replace("move.left", "pad:leftstick.left", "pad:west")
    end)

    it("for one family of an action", function()
      player:reset("jump", "keyboard")
      assert.same(
        { "key:space key:up", "pad:north" },
        { cells("jump", "keyboard"), cells("jump", "pads") }
      )
      player:reset("move", "pads")
      assert.same(
        { "pad:leftstick", "key:left pad:leftstick.left" },
        { cells "move", cells "move.left" }
      )
    end)

    it("for a direction, which makes its stick whole", function()
      player:reset("move.left", "pads")
      assert.same(
        { "pad:leftstick", "key:left pad:leftstick.left" },
        { cells "move", cells "move.left" }
      )
      player:replace("move.left", "pad:leftstick.left", nil)
      player:reset "move.left"
      assert.same(
        { "pad:leftstick", "key:a pad:leftstick.left" },
        { cells "move", cells "move.left" }
      )
    end)

    it("for one family of every action, with the options that are for it", function()
      player:set("move", "pad.invert_y", true)
      player:set("move", "curve", 2)
      player:reset(nil, "keyboard")
      assert.same(
        { "pad:north", true },
        { cells("jump", "pads"), player:get("move", "pad.invert_y") }
      )
      player:reset(nil, "pads")
      assert.equal(UNCHANGED .. "move.curve = 2\n", player:save())
    end)
  end)
end)
