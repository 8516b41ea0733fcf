local support = require "spec.support.game"

describe("an action with always", function()
  local game, fake, pad

  before_each(function()
    game = support.new {
      actions = {
        fire = { "mouse:left", "pad:righttrigger" },
        talk = { "mouse:x1", "pad:lefttrigger", always = true },
        shout = { "mouse:x2+right", always = true },
        zoom = { "mouse:wheel.y", always = true },
      },
    }
    fake, pad = game.fake, game.fake:plug()
    game.input:withhold { "mouse", "pads" }
  end)

  it("gets the buttons, chords and motion of a withheld device", function()
    for _, button in ipairs { "left", "x1", "x2", "right" } do
      fake:press("mouse:" .. button)
    end
    fake:wheel(0, 2)
    assert.same({ "shout pressed", "talk pressed" }, game.frame())
    assert.equal(2, game.player:value "zoom")
  end)

  it("gets its triggers too", function()
    pad:move("lefttrigger", 1)
    pad:move("righttrigger", 1)
    assert.same({ "talk pressed" }, game.frame())
    assert.equal("pressed", select(2, game.player:why "talk").reason)
  end)

  it("does not get the press that a capture takes", function()
    local capture = game.player:capture()
    fake:press "mouse:x1"
    assert.same({}, game.frame())
    assert.same({ "done", "mouse:x1" }, { capture:result() })
  end)
end)
