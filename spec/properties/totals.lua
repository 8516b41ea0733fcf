-- With no script, edge and motion totals are the same on both clocks and under every schedule.
local generator = require "spec.support.random"
local readers = require "spec.properties.readers"
local stage = require "spec.properties.stage"
local verdict = require "spec.properties.verdict"

local FIELDS = { "presses", "releases", "x", "y" }
-- The milliseconds between frames, and how each frame steps.
local SCHEDULES = {
  { least = 7, most = 7, stepping = { "steps" } },
  { least = 143, most = 143, stepping = { "steps" } },
  { least = 1, most = 90, stepping = { "steps" } },
  { least = 10, most = 60, stepping = { "step", 4 } },
  { least = 1e6, most = 1e6, stepping = { "steps" } },
}

--- The scenario with frames put between its events. It ends on a whole second, as a step does.
local function scheduled(scenario, schedule)
  local random, moves, now, due = generator.new(scenario.seed), {}, 0, 0
  local function wait_until(time)
    while due < time do
      moves[#moves + 1], now = { "wait", due - now }, due
      moves[#moves + 1] = { "poll" }
      moves[#moves + 1] = schedule.stepping
      due = due + random:integer(schedule.least, schedule.most)
    end
    moves[#moves + 1], now = { "wait", time - now }, time
  end
  for _, move in ipairs(scenario.moves) do
    if move[1] == "wait" then
      wait_until(now + move[2])
    else
      moves[#moves + 1] = move
    end
  end
  wait_until((math.floor(now / 1000) + 1) * 1000)
  moves[#moves + 1] = { "poll" }
  moves[#moves + 1] = { schedule.stepping[1], 0 }
  moves[#moves + 1] = { "step", 0 } -- after a stall, the steps may still be behind
  return setmetatable({ moves = moves }, { __index = scenario })
end

--- For each clock, a list of totals. A level counts as it is at the end, unless it lingers.
local function totals_under(scenario, schedule)
  local totals, subjects = { frame = {}, step = {} }, nil
  stage.play(scheduled(scenario, schedule), {
    start = function(played)
      subjects = readers.subjects(scenario, played)
    end,
    ticked = function(clock)
      for index, subject in ipairs(subjects) do
        local total = totals[clock][index] or { presses = 0, releases = 0, x = 0, y = 0 }
        local x, y = subject:level()
        if subject:lingers() then
          x, y = 0, 0
        end
        total.presses = total.presses + subject:ask "press_count"
        -- What goes down without a press is never seen if it ends in the same tick.
        if not subject:may_carry() then
          total.releases = total.releases + subject:ask "release_count"
        end
        total.x, total.y =
          subject.is_delta and total.x + x or x, subject.is_delta and total.y + y or y
        totals[clock][index], total.label = total, subject.label
      end
    end,
  })
  return totals
end

local function compare(expected, totals, where)
  for index, total in ipairs(totals) do
    for _, field in ipairs(FIELDS) do
      local first = expected[index][field]
      if math.abs(total[field] - first) > 1e-6 then
        verdict.fail("%s of %s: %g %s, not %g", field, total.label, total[field], where, first)
      end
    end
  end
end

--- Gives the number of presses in the scenario.
return function(scenario)
  local expected, presses = nil, 0
  for number, schedule in ipairs(SCHEDULES) do
    local totals = totals_under(scenario, schedule)
    expected = expected or totals.frame
    compare(expected, totals.frame, "in the frames of schedule " .. number)
    compare(expected, totals.step, "in the steps of schedule " .. number)
  end
  for _, total in ipairs(expected) do
    presses = presses + total.presses
  end
  return presses
end
