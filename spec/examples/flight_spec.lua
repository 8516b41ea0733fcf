local stage = require "spec.examples.stage"

describe("the LÖVE game's flight", function()
  local game, fake, play

  before_each(function()
    game, fake, play = stage.new "love.flight"
  end)

  it("waits for the first flap", function()
    play(60)
    assert.equal(180, game.y)
    fake:tap "mouse:left"
    play()
    assert.is_true(game.y < 180)
  end)

  it("flaps for a second key while the first is held", function()
    fake:press "key:space"
    play()
    fake:press "key:up"
    play(5)
    assert.equal(2, game.flaps)
  end)

  it("scores a gate, and keeps the best score after a crash", function()
    fake:tap "key:space"
    for _ = 1, 140 do
      play()
      if game.y > 200 then fake:tap "key:space" end
    end
    assert.equal(1, game.score)
    play(120)
    assert.same({ 0, 1, 180 }, { game.score, game.best, game.y })
  end)
end)
