local support = require "spec.support.game"

describe("pad:any", function()
  local game, pad

  before_each(function()
    game = support.new {
      actions = { start = { "pad:any", "pad:lefttrigger" }, fire = "pad:righttrigger" },
      contexts = { title = { blocks = "bound", actions = { go = "pad:any" } } },
    }
    pad = game.fake:plug()
  end)

  it("hears a trigger at its press point, on the device too", function()
    pad:move("righttrigger", 0.3)
    assert.same({}, game.frame())
    pad:move("righttrigger", 1)
    assert.same({ "fire pressed", "start pressed" }, game.frame())
    assert.is_true(game.input.pads[1]:pressed "any")
    pad:move("righttrigger", 0)
    assert.same({ "fire released", "start released" }, game.frame())
    assert.is_true(game.input.pads[1]:released "any")
  end)

  it("is pressed once by a trigger that its action also binds", function()
    pad:move("lefttrigger", 1)
    assert.same({ "start pressed" }, game.frame())
  end)

  it("hides the triggers in a context that blocks what it binds", function()
    game.player:push "title"
    pad:move("righttrigger", 1)
    assert.same({ "go pressed" }, game.frame())
    game.player:pop()
    pad:move("righttrigger", 0.9)
    assert.same({ "go cancelled" }, game.frame())
  end)

  it("does not get a trigger that was withheld or captured", function()
    game.input:withhold { "pads" }
    pad:move("righttrigger", 1)
    assert.same({}, game.frame())
    game.input:withhold {}
    game.player:capture()
    pad:move("righttrigger", 0.9)
    pad:move("lefttrigger", 1)
    assert.same({}, game.frame())
  end)
end)
