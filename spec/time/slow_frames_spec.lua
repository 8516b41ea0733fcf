local stage = require "spec.menus.stage"
local support = require "spec.support.game"

describe("a menu", function()
  for upset, happen in pairs {
    ["a pad is plugged in"] = function(fake)
      fake:plug()
    end,
    ["the layout changes"] = function(fake)
      fake:layout { a = "q" }
    end,
    ["the mouse floods"] = function(fake)
      for _ = 1, 5000 do
        fake:motion(1, 0)
      end
    end,
  } do
    it("gives the game the press after its closing, in a frame in which " .. upset, function()
      local game, told, jumps = stage.new(stage.list "a b"), {}, 0
      game.fake:tap "key:escape"
      game.fake:tap "key:space"
      happen(game.fake)
      for _ = 1, 3 do
        game.input:poll()
        jumps = jumps + game.player:press_count "jump"
        for event in game.menu:update() do
          told[#told + 1] = stage.line(event)
          game.menu:close()
        end
      end
      assert.same({ { "back" }, 1 }, { told, jumps })
    end)
  end
end)

describe("a step", function()
  it("lists a press before the cancel that an earlier step gave it", function()
    local game, listed = support.new { actions = { jump = { "key:space" } } }, {}
    game.wait(40)
    game.fake:press "key:space"
    game.frame(20)
    game.steps(function()
      for event in game.player:events() do
        listed[#listed + 1] = ("%s %.2f"):format(event.kind, event.time)
      end
      game.input:withhold { "mouse" }
      game.player:assign { "pads" }
    end)
    assert.same({ "press 0.04", "cancel 0.04" }, listed)
  end)
end)
