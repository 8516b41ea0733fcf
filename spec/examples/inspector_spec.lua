local latch = require "latch"
local scratch = require "spec.support.scratch"
local stage = require "spec.examples.stage"

describe("the inspector", function()
  local game, fake, play

  before_each(function()
    game, fake, play = stage.new "inspector"
  end)

  for _, rate in ipairs { 144, 10 } do
    it(("counts the same taps on both clocks at %d frames a second"):format(rate), function()
      for _ = 1, 50 do
        fake:tap "key:space"
        play(1, 1 / rate)
      end
      play(3, 1 / rate)
      assert.same({ 50, 50 }, { game.frames.presses.jump, game.steps.presses.jump })
      assert.near(rate, game.frames:rate(), 2)
      assert.near(60, game.steps:rate(), 1)
    end)
  end

  it("lists what is held until it is released or cancelled", function()
    fake:press "key:w"
    fake:press "mouse:left"
    fake:tap "key:q"
    play()
    stage.shows(game, "HELD", "keyboard W", "mouse    Left Click", "ACTIONS")
    fake:focus(false)
    play()
    stage.shows(game, "HELD", "ACTIONS")
    assert.same({ { row = 2, kind = "cancelled" } }, game.steps.ticks[#game.steps.ticks].edges)
  end)

  it("shows the pad that was last used, and its stick after the dead zone", function()
    fake:plug { name = "First" }
    fake:plug({ name = "Second" }):move("leftstick", 0.85, 0)
    play()
    stage.shows(game, "PAD 2: Second")
    stage.shows(game, "move    0.80  0.00")
  end)

  it("asks for another frame rate on Tab", function()
    fake:tap "key:tab"
    play()
    assert.equal(1 / 144, game.frame_seconds)
  end)

  it("keeps only the last three seconds", function()
    play(300)
    assert.near(180, #game.steps.ticks, 1)
  end)

  it("shows in a recording what it showed live", function()
    local folder = scratch.new()
    finally(folder.remove)
    local input
    input, fake = latch.fake()
    assert(input:record(folder.path "play"))
    local live = require("examples.inspector").new(input, "play")
    local pad = fake:plug { name = "Recorded" }
    for frame = 1, 40 do
      pad:move("leftstick", frame / 40, 0)
      pad:tap "south"
      fake:advance(1 / 45)
      input:poll()
      live:update()
    end
    assert(input:stop_recording())

    local replay = assert(latch.replay(folder.path "play"))
    local again = require("examples.inspector").new(replay, "play")
    while replay:poll() do
      again:update()
    end
    assert.equal(40, again.steps.presses.jump)
    assert.same(live.steps, again.steps)
    assert.equal(stage.shown(live), stage.shown(again))
  end)
end)
