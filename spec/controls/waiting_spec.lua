local support = require "spec.support.game"
local near = support.near

describe("a layer that hides some of an action's sources", function()
  local game, fake, player, pad

  before_each(function()
    game = support.new {
      actions = {
        jump = { "key:space", "key:j", "pad:south" },
        look = { "mouse:motion", "mouse:wheel" },
      },
      contexts = {
        typing = { blocks = "keyboard" },
        guest = { blocks = "pad2" },
        map = { blocks = "bound", actions = { mark = "key:j", zoom = "mouse:wheel" } },
      },
    }
    fake, player, pad = game.fake, game.player, game.fake:plug()
    game.step()
  end)

  local function unspent_presses()
    local count = 0
    while player:take("jump", 1) do
      count = count + 1
    end
    return count
  end

  -- By context, how to tap a source that it hides.
  for context, tap_hidden in pairs {
    typing = function()
      fake:tap "key:space"
    end,
    guest = function()
      fake:plug():tap "south"
    end,
    map = function()
      fake:tap "key:j"
    end,
  } do
    for _, order in ipairs { "before", "after" } do
      local function tap_both()
        if order == "before" then tap_hidden() end
        pad:tap "south"
        if order == "after" then tap_hidden() end
      end
      local case = ("that came from what %s hides, %s one that it does not"):format(context, order)

      it("drops the waiting tap " .. case, function()
        tap_both()
        assert.same({ "jump pressed x2", "jump released x2" }, game.frame())
        player:push(context)
        assert.same({ "jump pressed", "jump released" }, game.step())
      end)

      it("drops the unspent press " .. case, function()
        tap_both()
        game.step()
        player:push(context)
        assert.equal(1, game.step(unspent_presses))
        assert.equal(1, unspent_presses())
      end)
    end
  end

  it("drops a waiting tap of a hidden source while a visible one holds the action", function()
    fake:tap "key:space"
    pad:press "south"
    game.frame()
    player:push "typing"
    assert.same({ "jump pressed" }, game.step())
  end)

  it("leaves a press that a visible source still holds down", function()
    fake:press "key:space"
    pad:press "south"
    game.frame()
    player:push "typing"
    assert.same({ "jump pressed" }, game.step())
    pad:release "south"
    assert.same({ "jump released" }, game.step())
  end)

  it("leaves each step its own value, if all that it hid was a press that goes on", function()
    game = support.new {
      actions = { move = { "pad:leftstick", up = "key:w", left = "key:a" } },
      contexts = { menu = { blocks = "pads" } },
    }
    game.fake:plug():move("leftstick", 0, 1)
    game.fake:press "key:w"
    game.fake:press "key:a"
    game.wait(30)
    game.fake:release "key:a"
    game.frame(5)
    game.player:push "menu"
    local leftward = game.steps(function()
      return game.player:vector "move" < 0
    end)
    assert.same({ true, false }, leftward)
  end)

  it("turns the waiting release of a hidden source into a cancel", function()
    fake:press "key:space"
    game.step()
    fake:release "key:space"
    pad:tap "south"
    game.frame()
    player:push "typing"
    assert.same({ "jump pressed", "jump released", "jump cancelled" }, game.step())
  end)

  it("drops the waiting motion of a hidden source, and no other", function()
    fake:motion(30, 0)
    fake:wheel(0, 2)
    game.frame()
    player:push "map"
    game.step(function()
      near({ 30, 0 }, player:vector "look")
    end)
  end)
end)

describe("a layer that hides a delta", function()
  it("drops what a held stick has added since the last step", function()
    local game = support.new {
      actions = { look = { "pad:rightstick", type = "delta", rate = 600 } },
      contexts = { menu = {} },
    }
    local function look()
      return (game.player:vector "look")
    end
    game.fake:plug():move("rightstick", 1, 0)
    near({ 10 }, game.step(look))
    game.frame(10)
    game.player:push "menu"
    near({ 0 }, game.step(look))
  end)
end)
