local action_tables = require "spec.properties.action_tables"
local bystander = require "spec.properties.bystander"
local effort = require "spec.support.effort"
local idle_calls = require "spec.properties.idle_calls"
local ownership = require "spec.properties.ownership"
local replays = require "spec.properties.replays"
local scenarios = require "spec.properties.scenarios"
local ticks = require "spec.properties.ticks"
local totals = require "spec.properties.totals"
local tracks = require "spec.properties.tracks"
local verdict = require "spec.properties.verdict"

local ROUNDS = effort(0.25, 1, 100)

--- Checks some scenarios, and that they did put the property to the test.
local function holds(check, count, wanted, make)
  local cases, seeds = 0, math.ceil(count * ROUNDS)
  for seed = 1, seeds do
    cases = cases + verdict.check(check, (make or scenarios.random)(seed, wanted))
  end
  assert.is_true(cases > 10 * seeds)
end

describe("in random play", function()
  it("whatever went down on a clock ends exactly once, by a release or a cancel", function()
    holds(ticks.balance, 60, { events = 300 })
  end)

  it("no action is pressed without a press of its own source made while it was visible", function()
    holds(ownership, 100, { events = 300 })
  end)

  it("edge and motion totals are the same on both clocks, under every frame schedule", function()
    holds(totals, 15, { events = 150, events_only = true })
  end)

  it("answers never change within a tick", function()
    holds(ticks.frozen, 25, { events = 200 })
  end)

  it("action tables agree with the methods, on both clocks and on tracks", function()
    holds(action_tables, 20, { events = 200, is_whole = true })
  end)

  it("nothing is down after focus is lost", function()
    holds(ticks.blur, 80, { events = 300 })
  end)

  it("calls that should change nothing change no answer", function()
    holds(idle_calls.check, 30, { events = 200, is_whole = true }, idle_calls.scenario)
  end)

  it("changes to an action change no answer of those that it does not compete with", function()
    holds(bystander.check, 15, { events = 200, is_whole = true }, bystander.scenario)
  end)

  it("a track has the edges and the motion of its Controls, on every step", function()
    holds(tracks, 40, { events = 300 })
  end)

  it("a replay is exact, whatever the floods, the script's calls and the collector", function()
    holds(replays.check, 8, { events = 150, is_whole = true }, replays.scenario)
  end)
end)
