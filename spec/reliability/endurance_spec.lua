local child = require "spec.reliability.child"
local effort = require "spec.support.effort"
local game = require "spec.support.game"

local MANY = effort(100000, 1000000, 5000000)
local RECORDED_SECONDS = effort(15, 60, 3600)
local YEAR_SECONDS = 365 * 24 * 3600

local function counted(clock, taps, motion)
  local form = "%s: %d presses, %d releases, %d on the key, %d counts of motion\n"
  return form:format(clock, taps, taps, taps, motion)
end

describe("in 256 MiB", function()
  it("a program that wants more fails", function()
    assert.equal("8 MiB held\n", child.run_lua("endure", "hoard", 8))
    assert.matches("exit %d+\n$", child.run_lua("endure", "hoard", 257))
  end)

  it("a great many taps between two polls keep exact counts on both clocks", function()
    local motion = MANY / 1000
    local listed = ("%d events listed or dropped\n"):format(2 * MANY + motion)
    assert.equal(
      counted("frames", MANY, motion) .. listed .. counted("steps", MANY, motion),
      child.run_lua("endure", "taps", MANY)
    )
  end)

  it("a great many frames with no step keep exact counts on both clocks", function()
    assert.equal(
      counted("frames", MANY / 5, MANY / 5) .. counted("steps", MANY / 5, MANY / 5),
      child.run_lua("endure", "frames", MANY)
    )
  end)

  it("tracks, Controls and inputs that gave out action tables come and go", function()
    assert.equal("the heap stays level\n", child.run_lua("endure", "readers", 40000))
  end)

  it("an 8,000 Hz mouse records and plays in constant memory", function()
    local taps, motion = 125 * RECORDED_SECONDS, 8000 * RECORDED_SECONDS
    assert.equal(
      counted("recorded", taps, motion) .. counted("replayed", taps, motion),
      child.run_lua("endure", "recording", RECORDED_SECONDS)
    )
  end)
end)

describe("after a year of uptime", function()
  local DECLARATION = {
    actions = {
      jump = { "key:space" },
      charge = { "key:space", hold = 0.25 },
      dash = { "key:space", taps = 2, gap = 0.2 },
      look = { "pad:rightstick", type = "delta", rate = 180 },
    },
  }

  --- Three seconds of uneven frames and presses, and all that each step answered.
  local function play_after(seconds, hz)
    local self, story = game.new(DECLARATION, { hz = hz, max_steps = 100 }), {}
    local input, fake, player = self.input, self.fake, self.player
    local function read()
      local duration, repeated = player:duration "jump", player:repeated "jump"
      return { self.edges(), duration, repeated, player:take("jump", 0.1), player:vector "look" }
    end
    fake:advance(seconds)
    input:poll()
    input:skip()
    fake:plug():move("rightstick", 1, 0)
    for frame = 1, 300 do
      self.wait(frame % 7 + 0.000001)
      if frame % 97 == 1 or frame % 97 == 75 or frame % 97 == 85 then fake:press "key:space" end
      if frame % 97 == 70 or frame % 97 == 76 or frame % 97 == 88 then fake:release "key:space" end
      story[frame] = { self.frame(frame % 13), input:alpha(), read(), self.steps(read) }
    end
    return story
  end

  for _, hz in ipairs { 60, 144 } do
    it("every answer at " .. hz .. " Hz is what it was in the first second", function()
      assert.same(play_after(1, hz), play_after(YEAR_SECONDS, hz))
    end)
  end

  it("each 1 / hz still owes exactly one step", function()
    local self = game.new()
    self.frame(YEAR_SECONDS * 1000)
    self.steps()
    for _ = 1, 600 do
      self.step()
    end
    assert.equal(YEAR_SECONDS + 10, self.input:time())
  end)
end)
