-- `latch.monkey`: looks for a failure, shrinks it and words the report.
local core = require "latch.core"
local improvise = require "latch.tools.monkey.improvise"
local plans = require "latch.tools.monkey.plan"
local rates = require "latch.tools.monkey.rates"
local script = require "latch.tools.monkey.script"
local shrink = require "latch.tools.monkey.shrink"
local stage = require "latch.tools.monkey.stage"

local FICKLE = "The same input did not do the same again, so the run cannot be shrunk. Have new "
  .. "start all that the game remembers afresh, and seed its random numbers there."
local UNLIKE = "On fakes the same input does not do that, so it cannot be shrunk. The game depends "
  .. "on something that fakes cannot give, or on something that new does not start afresh."
local TOO_LONG = "The recording is too long to play on fakes: the limit is 1,000,000 lines."

local SPEC = [[
With the game's own new and update, these lines do it again$late:

local input, fake = latch.fake$options
local game = new(input$note)
fake:frames(function() $update(game) end$rate)
$calls]]
local SPEC_AT_RATES = [[
With the game's own new, update and state, these lines do it again$late:

latch.monkey { new = $new, update = update, state = state, $input$rates,
  timeline = function(fake, input)
    $calls
  end }]]

---Calls a function that checks the script's arguments. Under pcall, its errors get no place.
---@param checking function
---@param ... any
---@return any result
---@return string? problem
local function checked(checking, ...)
  local worked, result = pcall(core.guard(checking), ...)
  return worked and result or nil, not worked and result or nil
end

---@param plan latch.MonkeyPlan
---@param failure latch.Failure
---@param is_late boolean
---@return string
local function spec_of(plan, failure, is_late)
  local note, rate = plan.note and ", " .. script.literal(plan.note), failure.script.rate
  local options = next(plan.input) and plan.input or nil
  local words = {
    late = is_late and " (more patience may shorten them)" or "",
    options = script.arguments({ options }, plan.hz),
    input = options and "input = " .. script.literal(options) .. ", " or "",
    note = note or "",
    new = note and "function(input) return new(input" .. note .. ") end" or "new",
    update = plan.polls and "update" or "input:poll(); update",
    rate = rate and ", " .. script.literal(rate) or "",
    rates = "rates = " .. script.literal(failure.rates),
    calls = table.concat(script.lines(failure.script, plan.hz), failure.rates and "\n    " or "\n"),
  }
  return ((failure.rates and SPEC_AT_RATES or SPEC):gsub("%$(%l+)", words))
end

---@param plan latch.MonkeyPlan
---@param failure latch.Failure
---@param deadline number
---@return latch.Failure? shrunk nil if it does not happen reliably
local function reduce(plan, failure, deadline)
  local function play(calls)
    if failure.rates then return rates.compare(plan, calls, failure.rates) end
    return stage.replay(plan, calls)
  end
  local again = play(failure.script)
  if not again or again.signature ~= failure.signature then return nil end
  for _, rate in ipairs(failure.signature == "differs" and failure.rates or {}) do
    if rates.compare(plan, failure.script, { rate, rate }) then return nil end
  end
  return shrink(again, play, plan.hz, deadline)
end

---@param plan latch.MonkeyPlan
---@param failure latch.Failure?
---@param origin string
---@return string?
local function report(plan, failure, origin)
  if not failure then return nil end
  local deadline = os.clock() + plan.patience
  local best = reduce(plan, failure, deadline)
  local rest = best and spec_of(plan, best, os.clock() >= deadline) .. "\n" or FICKLE
  return ("the game fails %s: %s\n%s"):format(origin, (best or failure).message, rest)
end

---@param plan latch.MonkeyPlan
---@return string? report
local function play_seeds(plan)
  for seed = plan.seed, plan.seed + plan.runs - 1 do
    local failure, played = improvise(plan, seed)
    failure = failure or plan.state and rates.compare(plan, played, plan.rates)
    if failure then return report(plan, failure, ("with seed %d"):format(seed)) end
  end
  return select(2, checked(plans.check_names, plan, true))
end

---Stands for a fake, its input or a pad, and notes the calls. The real one checks each.
---@param calls latch.Script
---@param on string
---@param real any
---@return table
local function stand_in(calls, on, real)
  local function find(_, name)
    if on == "input" and name ~= "clipboard" or name == "frames" then
      error("a timeline has no " .. name .. ": the monkey makes the frames", 2)
    end
    if type(real[name]) ~= "function" then return real[name] end
    return function(_, ...)
      local worked, result = pcall(real[name], real, ...)
      if not worked then error(result, 2) end
      local subject = script.PLUGS[name] and "plug" .. #calls or on
      calls[#calls + 1] = script.call(subject, name, ...)
      if name == "run" and not ... then calls[#calls][1] = 1 / calls.rate end
      return subject ~= on and result and stand_in(calls, subject, result) or result
    end
  end
  return setmetatable({}, { __index = find })
end

---@param plan latch.MonkeyPlan
---@return string? report
local function play_timeline(plan)
  local calls, input, fake = { rate = plan.hz }, plan.latch.fake(plan.input)
  plan.timeline(stand_in(calls, "fake", fake), stand_in(calls, "input", input))
  input:close()
  return report(plan, rates.compare(plan, calls, plan.rates), "on the timeline")
end

---@param plan latch.MonkeyPlan
---@return string? report
local function play_recording(plan)
  local origin, recordings = "on " .. plan.recording, require "latch.tools.monkey.recording"
  local recording, problem = checked(recordings.open, plan)
  if not recording then return problem end
  stage.find_polling(plan)
  local failure = stage.play(plan, function(on)
    on:start()
    for _ = 1, recording.frames do
      on:update()
    end
  end, plan.latch.replay(plan.recording, { files = plan.input.files }))
  if not failure then
    local calls = plan.state and recordings.script(recording, nil, true)
    if not calls then return plan.state and TOO_LONG end
    return report(plan, rates.compare(plan, calls, plan.rates), origin)
  end
  for _, merges_motion in ipairs { true, false } do
    local calls = recordings.script(recording, failure.frames, merges_motion)
    local again = calls and stage.replay(plan, calls)
    if again and again.signature == failure.signature then return report(plan, again, origin) end
    problem = calls and UNLIKE or TOO_LONG
  end
  return ("the game fails %s: %s\n%s"):format(origin, failure.message, problem)
end

---Gives what is wrong with the options or with the game, or nil.
---@param latch latch
---@param given any
---@return string?
return function(latch, given)
  local plan, problem = checked(plans.check, latch, given)
  if not plan then return problem end
  if not plan.recording then stage.find_polling(plan) end
  local play = plan.recording and play_recording or plan.timeline and play_timeline or play_seeds
  problem = play(plan)
  if problem or not plan.state or plan.has_compared then return problem end
  return "state was never compared: the game ran no step before it first called skip"
end
