local Flight = require "examples.love.flight"
local controls = require "examples.love.controls"
local latch = require "latch"

describe("the LÖVE game's flight", function()
  local game, input, fake

  before_each(function()
    input, fake = latch.fake()
    game = Flight.new(input, input:controls(controls))
  end)

  local function play(frames)
    for _ = 1, frames or 1 do
      fake:advance(1 / 60)
      input:poll()
      game:update()
    end
  end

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
    fake:press "mouse:left"
    play(5)
    assert.equal(2, game.flaps)
  end)

  it("steers, and sinks slowly while it glides", function()
    fake:tap "key:space"
    fake:press "key:a"
    fake:press "key:lshift"
    play(60)
    assert.near(40, game.x, 2)
    assert.equal(40, game.fall_speed)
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
