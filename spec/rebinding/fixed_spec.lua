local support = require "spec.support.game"

describe("a fixed action", function()
  local player

  before_each(function()
    player = support.new({
      actions = {
        jump = "key:space",
        pause = { "key:escape", "pad:start", fixed = true },
        move = { "pad:leftstick", fixed = true },
      },
    }).player
  end)

  it("keeps its declared bindings, and can gain and lose others", function()
    player:rebind("pause", "key:p")
    assert.same({ "key:escape", "key:p", "pad:start" }, player:bindings "pause")
    assert.same({ "pause" }, player:replace("jump", nil, "key:p", "steal"))
    player:reset "jump"
    player:unbind "pause"
    player:unbind("move.left", "pad:leftstick.left")
    assert.equal("# latch settings 1\n", player:save())
  end)

  it("keeps them whatever the settings say", function()
    assert.equal(1, #player:load "pause = key:p\npause.fixed = false")
    assert.same({ "key:escape", "pad:start", "key:p" }, player:bindings "pause")
  end)

  it("has replace refuse to take one, and change nothing", function()
    local message = "pause is fixed, and keeps key:escape"
    support.fails(message, player:replace("pause", "key:escape", "key:p"))
    support.fails(message, player:replace("jump", "key:space", "key:escape", "swap"))
    support.fails("move is fixed", player:replace("jump", nil, "pad:leftstick.up", "steal"))
    assert.equal("# latch settings 1\n", player:save())
  end)

  it("has conflicts say that a binding cannot be taken", function()
    player:bind("pause", "key:p")
    assert.is_true(select(3, player:conflicts("jump", "key:escape")))
    assert.is_false(select(3, player:conflicts("jump", "key:p")))
  end)
end)
