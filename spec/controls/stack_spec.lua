local support = require "spec.support.game"
local raises = support.raises

describe("the stack", function()
  local game, fake, player

  before_each(function()
    game = support.new {
      actions = { jump = "key:space", pause = { "key:p", "key:q" } },
      contexts = {
        car = { group = "vehicle", blocks = "bound", actions = { honk = "key:h", quit = "key:q" } },
        boat = { group = "vehicle", blocks = "none", actions = { horn = "key:h" } },
        menu = { keeps = "pause", actions = { confirm = "key:space" } },
        map = { keeps = { "pause" }, blocks = "bound", actions = { pin = { "key:p", "key:q" } } },
        photo = { keeps = { "pause" }, blocks = "bound", actions = { snap = "key:ctrl+p" } },
        film = {},
      },
    }
    fake, player = game.fake, game.player
  end)

  it("is given bottom first, in a table that the game may keep or change", function()
    assert.same({}, player:contexts())
    local before = player:contexts { "car", "menu" }
    player:push "film"
    assert.same({ "car", "menu" }, before)
    table.remove(player:contexts())
    assert.same({ "car", "menu", "film" }, player:contexts())
    assert.same({ "map" }, player:contexts "map")
  end)

  it("changes in one go, so that what stays on is not disturbed", function()
    player:contexts { "film", "menu" }
    fake:press "key:space"
    assert.same({ "confirm pressed" }, game.frame())
    player:contexts { "car", "menu" }
    assert.same({}, game.frame())
    player:contexts {}
    assert.same({ "confirm cancelled" }, game.frame())
  end)

  it("stays as it is when a list is refused", function()
    player:push "menu"
    for message, list in pairs {
      ['unknown context "mnu"'] = { "car", "mnu" },
      ['"car" is listed twice'] = { "car", "car" },
      ["car and boat are of one group"] = { "car", "boat" },
      ["no gaps"] = { "menu", car = true },
    } do
      raises(message, function()
        player:contexts(list)
      end)
    end
    assert.same({ "menu" }, player:contexts())
  end)

  it("has one context of a group, whose bindings do not conflict with the others'", function()
    player:contexts { "car", "map" }
    fake:press "key:h"
    assert.same({ "honk pressed" }, game.frame())
    player:push "boat"
    assert.same({ "map", "boat" }, player:contexts())
    assert.same({ "honk cancelled" }, game.frame())
    raises('"car" is not pushed', function()
      player:pop "car"
    end)
    assert.same({}, (player:conflicts("horn", "key:h")))
  end)

  it("lets a context keep an action, which any other context still hides", function()
    fake:press "key:p"
    fake:press "key:space"
    game.frame()
    player:push "menu"
    assert.same({ "jump cancelled" }, game.frame())
    player:push "film"
    assert.same({ "pause cancelled" }, game.frame())
    player:contexts { "film", "menu" }
    fake:tap "key:q"
    assert.same({}, game.frame())
    assert.equal("film", select(2, player:why "pause").by)
  end)

  it("lets a bound context keep an action, but not from another below it", function()
    player:contexts { "car", "map" }
    fake:tap "key:p"
    assert.same({ "pause pressed", "pause released", "pin pressed", "pin released" }, game.frame())
    fake:press "key:q"
    assert.same({ "pin pressed" }, game.frame())
    assert.equal("car", select(2, player:why "pause").by)
  end)

  it("has a kept action conflict with those of its keeper", function()
    player:bind("pause", "key:k")
    player:bind("jump", "key:k")
    assert.same({ "pause" }, (player:conflicts("confirm", "key:k")))
  end)

  it("lets only a longer chord take the press of an action that its context keeps", function()
    player:push "photo"
    fake:press "key:lctrl"
    fake:press "key:p"
    assert.same({ "snap pressed" }, game.frame())
    assert.equal("chord", select(2, player:why "pause").reason)
    player:bind("pause", "key:ctrl+o")
    player:bind("snap", "key:ctrl+o")
    fake:press "key:o"
    assert.same({ "pause pressed" }, game.frame())
  end)

  it("refuses to keep what is no action from outside the context", function()
    for message, name in pairs {
      ["unknown action"] = "mov",
      ["not move.up"] = "move.up",
      ["not ok"] = "ok",
    } do
      raises(message, function()
        game.input:controls {
          actions = { move = "pad:dpad" },
          contexts = { menu = { keeps = { name }, actions = { ok = "key:o" } } },
        }
      end)
    end
  end)
end)
