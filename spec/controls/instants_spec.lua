-- What counts at the very instant of a deadline.
local support = require "spec.support.game"

describe("a gesture's limit", function()
  it("lets a second tap come at the very end of the gap, and no later", function()
    for gap, edges in pairs { [100] = { "dash pressed" }, [101] = {} } do
      local game = support.new { actions = { dash = { "key:a", taps = 2, gap = 0.1 } } }
      game.fake:tap "key:a"
      game.wait(gap)
      game.fake:press "key:a"
      assert.same(edges, game.frame())
    end
  end)
end)

describe("debounced keys that come up at one instant", function()
  it("are released in the order in which they did", function()
    local game = support.new({}, { debounce = 0.025 })
    local keys = { "key:m", "key:z", "key:a" }
    for _, verb in ipairs { "press", "release" } do
      game.frame()
      for _, key in ipairs(keys) do
        game.fake[verb](game.fake, key)
      end
    end
    game.frame(25)
    assert.same(keys, support.listed(game.input:events(), "source"))
  end)
end)
