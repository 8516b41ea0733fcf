local latch = require "latch"
local scratch = require "spec.support.scratch"

describe("one capture after another", function()
  --- A game that asks for some presses and then plays. Gives its frame, and what it has had.
  local function wizard(input, count)
    local player = input:controls { actions = { jump = { "key:space" } } }
    local capture, had = player:capture { timeout = 0.2 }, {}
    local function frame()
      input:poll()
      for _ = 1, player:press_count "jump" do
        had[#had + 1] = "jump"
      end
      if not capture or capture:result() == "waiting" then return end
      local state, source = capture:result()
      had[#had + 1] = source or state
      capture = #had < count and player:capture { timeout = 0.2 }
    end
    return frame, had
  end

  local HAD = { "key:a", "key:space", "pad:leftstick.up", "cancelled", "mouse:wheel.down", "jump" }

  --- The presses come 10 ms apart.
  local function play(input, fake, frames_a_second, moves_between)
    local pad = fake:plug()
    local frame, had = wizard(input, 5)
    local milliseconds, frame_milliseconds = 0, math.floor(1000 / frames_a_second)
    local function wait(count)
      for move = 1, moves_between do
        fake:point(move, 0)
      end
      for _ = 1, count do
        fake:advance(0.001)
        milliseconds = milliseconds + 1
        if milliseconds % frame_milliseconds == 0 then frame() end
      end
    end
    for _, source in ipairs { "key:a", "key:space", "stick", "key:escape", "mouse:wheel.down" } do
      if source == "stick" then
        pad:move("leftstick", 0, -1)
      else
        fake:tap(source)
      end
      wait(10)
    end
    fake:tap "key:space"
    wait(8 * frame_milliseconds)
    return had
  end

  for _, frames_a_second in ipairs { 1000, 144, 30, 1 } do
    it(("takes every press at %d frames a second"):format(frames_a_second), function()
      local input, fake = latch.fake()
      assert.same(HAD, play(input, fake, frames_a_second, 0))
    end)
  end

  it("takes every press of a frame that has more events than the queue has room for", function()
    local input, fake = latch.fake()
    assert.same(HAD, play(input, fake, 1, 300))
  end)

  it("gives the next one a press that came just after a timeout", function()
    local input, fake = latch.fake()
    local frame, had = wizard(input, 2)
    fake:advance(0.3)
    fake:tap "key:space"
    fake:advance(1)
    frame()
    frame()
    assert.same({ "timeout", "key:space" }, had)
  end)

  it("does the same in a replay", function()
    local folder = scratch.new()
    finally(folder.remove)
    local input, fake = latch.fake()
    assert(input:record(folder.path "wizard.rec"))
    play(input, fake, 1, 0)
    input:close()
    local replay = assert(latch.replay(folder.path "wizard.rec"))
    local frame, had = wizard(replay, 5)
    for _ = 1, 12 do
      frame()
    end
    replay:close()
    assert.same(HAD, had)
  end)
end)
