-- `latch.monkey`: looks for a failure, shrinks it and words the report.
local core = require "latch.core"
local improvise = require "latch.tools.monkey.improvise"
local lines = require "latch.tools.monkey.lines"
local plans = require "latch.tools.monkey.plan"
local rates = require "latch.tools.monkey.rates"
local runs = require "latch.tools.monkey.runs"
local shrink = require "latch.tools.monkey.shrink"
local stage = require "latch.tools.monkey.stage"

-- Another run may fail in the same way by a shorter road, so a long result gets more tries.
local FEW_LINES, MORE_TRIES = 10, 5

local FICKLE = "The same input did not do the same again, so the run cannot be shrunk. Have new "
  .. "start all that the game remembers afresh, and seed its random numbers there."

---Calls a function that checks the script's arguments. Under pcall, its errors get no place.
---@param checking function
---@param ... any
---@return any result
---@return string? problem
local function checked(checking, ...)
  local worked, result = pcall(core.guard(checking), ...)
  if worked then return result end
  return nil, result
end

---@param plan latch.MonkeyPlan
---@param failure latch.Failure
---@param deadline number
---@return latch.Failure? shrunk nil if it does not happen reliably
---@return boolean? is_late
local function reduce(plan, failure, deadline)
  local function play(run)
    if failure.rates then return rates.compare(plan, run, failure.rates) end
    return stage.replay(plan, run)
  end
  local again = play(failure.run)
  if not again or again.signature ~= failure.signature then return nil end
  for _, rate in ipairs(failure.rates and failure.rates[2] and failure.rates or {}) do
    if rates.compare(plan, failure.run, { rate, rate }) then return nil end
  end
  return shrink(plan, again, play, deadline)
end

---@param plan latch.MonkeyPlan
---@param origin string
---@param failure latch.Failure
---@param search? fun(): latch.Failure?, string gives further failures
---@return string
local function report(plan, origin, failure, search)
  local deadline = os.clock() + plan.patience
  local best, is_late = reduce(plan, failure, deadline)
  if not best then return ("%s: %s\n%s"):format(origin, failure.message, FICKLE) end
  for _ = 1, MORE_TRIES do
    if not search or #lines.of(plan, best) <= FEW_LINES or is_late then break end
    local other, its_origin = search()
    other = other and other.signature == best.signature and reduce(plan, other, deadline) or nil
    if other and #other.run < #best.run then
      best, origin = other, its_origin
    end
  end
  return ("%s: %s\nWith the game's own %s, these lines do it again%s:\n\n%s\n"):format(
    origin,
    best.message,
    best.rates and "new, update and state" or "new and update",
    is_late and " (more patience may shorten them)" or "",
    table.concat(lines.of(plan, best), "\n")
  )
end

---@param plan latch.MonkeyPlan
---@param run latch.Entry[]
---@return latch.Failure?
local function compare(plan, run)
  return plan.state and rates.compare(plan, runs.without_frames(run), plan.rates)
end

---@param plan latch.MonkeyPlan
---@return string? report
local function play_seeds(plan)
  local seed = plan.seed - 1
  local function search()
    while seed < plan.seed + plan.runs - 1 do
      seed = seed + 1
      local failure, run = stage.play(plan, function(on)
        improvise(on, seed)
      end)
      failure = failure or compare(plan, run)
      if failure then return failure, ("the game fails with seed %d"):format(seed) end
    end
    return nil, ""
  end
  local failure, origin = search()
  return failure and report(plan, origin, failure, search) or plans.unmet(plan)
end

---@param plan latch.MonkeyPlan
---@return string? report
local function play_timeline(plan)
  local failure = compare(plan, require "latch.tools.monkey.timeline"(plan))
  return failure and report(plan, "the game fails on the timeline", failure)
end

local UNLIKE = "On fakes the same input does not do that, so it cannot be shrunk. The game depends "
  .. "on something that fakes cannot give, or on something that new does not start afresh."

---@param plan latch.MonkeyPlan
---@return string? report
local function play_recording(plan)
  local origin = "the game fails on " .. plan.recording
  local recordings = require "latch.tools.monkey.recording"
  local recording, problem = checked(recordings.open, plan)
  if not recording then return problem end
  plan.polls = stage.finds_polling(plan)
  local failure = recordings.replay(plan, recording)
  if not failure and not plan.state then return nil end
  for _, merges_motion in ipairs { true, false } do
    local run, too_long = recordings.run(recording, failure and failure.frames, merges_motion)
    if not run then
      return failure and ("%s: %s\n%s"):format(origin, failure.message, too_long) or too_long
    end
    if not failure then
      local difference = compare(plan, run)
      return difference and report(plan, origin, difference)
    end
    local again = stage.replay(plan, run)
    if again and again.signature == failure.signature then return report(plan, origin, again) end
  end
  return ("%s: %s\n%s"):format(origin, failure and failure.message, UNLIKE)
end

---Gives what is wrong with the options or with the game, or nil.
---@param latch latch
---@param given any
---@return string?
return function(latch, given)
  local plan, problem = checked(plans.check, latch, given)
  if not plan then return problem end
  if plan.recording then
    problem = play_recording(plan)
  else
    plan.polls = stage.finds_polling(plan)
    problem = (plan.timeline and play_timeline or play_seeds)(plan)
  end
  if problem or not plan.state or plan.has_compared then return problem end
  return "state was never compared: the game ran no step before it first called skip"
end
