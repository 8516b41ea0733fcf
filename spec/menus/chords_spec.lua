local stage = require "spec.menus.stage"

describe('a "bound" menu with a chord on a pad', function()
  for _, trigger in ipairs { "pad:south", "pad:righttrigger", "pad:rightstick.up" } do
    it("hides " .. trigger .. " for as long as that press lasts, and no other", function()
      local options = { blocks = "bound", bindings = { choose = { "pad:back+" .. trigger } } }
      local actions = { fire = { trigger }, turn = { "pad:rightstick.left" } }
      local game = stage.new(stage.list "a b", options, { actions = actions })
      local fake, player = game.fake, game.player
      local function seen(call, source)
        fake[call](fake, source)
        local told = game.frame(0.1)
        told[#told + 1] = player:pressed "fire" and "fire" or nil
        told[#told + 1] = player:pressed "turn" and "turn" or nil
        for _ in game.input:steps() do
          told[#told + 1] = player:pressed "fire" and "step" or nil
        end
        return table.concat(told, ", ")
      end
      assert.equal("", seen("press", "pad:back"))
      assert.equal("turn", seen("tap", "pad:rightstick.left"))
      assert.equal("choose a", seen("press", trigger))
      assert.equal("", seen("release", "pad:back"))
      assert.equal("", seen("release", trigger))
      assert.equal("fire, step", seen("press", trigger))
    end)
  end
end)

describe("a chord that the player always has", function()
  it("wins over a menu's plain key", function()
    local actions = { fullscreen = { "key:alt+return", always = true } }
    local game = stage.new(stage.list "a b", nil, { actions = actions })
    game.fake:tap "key:alt+return"
    assert.same({ {}, true }, { game.frame(), game.player:pressed "fullscreen" })
    assert.same({ { "choose a" }, false }, { game.keys "return", game.player:pressed "fullscreen" })
  end)
end)
