local latch = require "latch"

describe("10,000 taps of 5 to 80 ms", function()
  local function count_taps(frame_seconds)
    local random = require("spec.support.random").new(7)
    local input, fake = latch.fake { hz = 60 }
    local player = input:controls { actions = { jump = { "key:space" } } }
    local counts = { frame = { 0, 0 }, step = { 0, 0 } }
    local function count(totals)
      totals[1] = totals[1] + player:press_count "jump"
      totals[2] = totals[2] + player:release_count "jump"
    end
    local until_frame = 0
    local function pass(seconds)
      while seconds >= until_frame do
        fake:advance(until_frame)
        seconds, until_frame = seconds - until_frame, frame_seconds(random)
        input:poll()
        count(counts.frame)
        for _ in input:steps() do
          count(counts.step)
        end
      end
      fake:advance(seconds)
      until_frame = until_frame - seconds
    end
    for _ = 1, 10000 do
      fake:press "key:space"
      pass(random:number(0.005, 0.08))
      fake:release "key:space"
      pass(random:number(0.005, 0.08))
    end
    pass(1)
    return counts
  end

  local ALL = { frame = { 10000, 10000 }, step = { 10000, 10000 } }

  for _, rate in ipairs { 144, 30, 7 } do
    it("are all seen by both clocks at " .. rate .. " frames a second", function()
      assert.same(
        ALL,
        count_taps(function()
          return 1 / rate
        end)
      )
    end)
  end

  it("are all seen by both clocks at a jittering rate", function()
    assert.same(
      ALL,
      count_taps(function(random)
        return random:chance(0.05) and random:number(0.1, 0.4) or random:number(0.001, 0.04)
      end)
    )
  end)
end)
