local Flight = require "examples.love.flight"
local controls = require "examples.love.controls"
local latch = require "latch"

describe("the LÖVE game's flight", function()
  local game, input, fake

  before_each(function()
    input, fake = latch.fake()
    game = Flight.new(input, input:controls(controls))
    fake:frames(function()
      input:poll()
      game:update()
    end)
  end)

  it("waits for the first flap", function()
    fake:run(1)
    assert.equal(180, game.y)
    fake:tap "mouse:left"
    fake:run()
    assert.is_true(game.y < 180)
  end)

  it("flaps for a second key while the first is held", function()
    fake:press "key:space"
    fake:run()
    fake:press "mouse:left"
    fake:run(5 / 60)
    assert.equal(2, game.flaps)
  end)

  it("steers, and sinks slowly while it glides", function()
    fake:tap "key:space"
    fake:press "key:a"
    fake:press "key:lshift"
    fake:run(1)
    assert.near(40, game.x, 2)
    assert.equal(40, game.fall_speed)
  end)

  it("scores a gate, and keeps the best score after a crash", function()
    fake:tap "key:space"
    for _ = 1, 140 do
      fake:run()
      if game.y > 200 then fake:tap "key:space" end
    end
    assert.equal(1, game.score)
    fake:run(2)
    assert.same({ 0, 1, 180 }, { game.score, game.best, game.y })
  end)
end)
