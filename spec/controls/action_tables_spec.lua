local collect = require "spec.support.collect"
local support = require "spec.support.game"

local AT_REST = { down = false, pressed = false, released = false, cancelled = false, value = 0 }
local PRESSED = { down = true, pressed = true, released = false, cancelled = false, value = 1 }

describe("an action's table", function()
  local game, input, fake, player, jump

  before_each(function()
    game = support.new { actions = { jump = "key:space", move = { left = "key:a", up = "key:w" } } }
    input, fake, player = game.input, game.fake, game.player
    jump = player:action "jump"
  end)

  it("is a plain table, and the same one each time", function()
    assert.same(AT_REST, jump)
    assert.is_nil(getmetatable(jump))
    assert.equal(jump, player:action "jump")
  end)

  it("follows the frame, each step, and the frame again", function()
    fake:press "key:space"
    game.frame(40)
    assert.same(PRESSED, jump)
    assert.same(
      { true, false },
      game.steps(function()
        return jump.pressed
      end)
    )
    assert.same(PRESSED, jump)
    game.frame()
    assert.same({ true, false }, { jump.down, jump.pressed })
  end)

  it("has x and y for a vector, and a value for a direction", function()
    local move, left = player:action "move", player:action "move.left"
    fake:press "key:a"
    game.frame()
    assert.same(
      { down = true, pressed = true, released = false, cancelled = false, x = -1, y = 0 },
      move
    )
    assert.same(PRESSED, left)
  end)

  it("stays with the methods after a break, and after an error in a step", function()
    fake:press "key:space"
    game.frame(60)
    input:step(function() end, 0.001)
    for _ in input:steps() do -- luacheck: ignore 512
      break
    end
    assert.equal(player:pressed "jump", jump.pressed)
    assert.is_false(pcall(input.step, input, error))
    assert.same(PRESSED, jump)
  end)

  it("can be written to, emptied or given metamethods, with no effect on latch", function()
    jump.down, jump.pressed, jump.value, jump.own = "yes", nil, {}, 1
    setmetatable(jump, { __newindex = error, __index = error, __mode = "kv" })
    assert.same({}, game.frame())
    fake:press "key:space"
    assert.same({ "jump pressed" }, game.frame())
    assert.same({ true, true, 1, 1 }, { jump.down, jump.pressed, jump.value, jump.own })
    jump.cancelled, jump.own = 7, nil
    assert.same(PRESSED, setmetatable(player:action "jump", nil))
  end)

  it("keeps its Controls alive for as long as it is held, and no longer", function()
    local weak = setmetatable({ input:controls { actions = { fire = "key:f" } } }, { __mode = "v" })
    local held = { weak[1]:action "fire" }
    collect()
    fake:press "key:f"
    game.frame()
    assert.same(PRESSED, held[1])
    held[1] = nil
    collect()
    assert.is_nil(weak[1])
    assert.same({}, game.frame())
  end)

  it("is made anew after the last one was collected", function()
    jump = nil
    collect()
    fake:press "key:space"
    game.frame()
    assert.same(PRESSED, player:action "jump")
  end)

  for _, closed in ipairs { "player", "input" } do
    it("comes to rest when its " .. closed .. " is closed", function()
      fake:press "key:space"
      game.frame()
      game[closed]:close()
      assert.same(AT_REST, jump)
    end)
  end

  it("is refused for an unknown action", function()
    support.raises('did you mean "jump"', function()
      player:action "jmup"
    end)
  end)
end)
