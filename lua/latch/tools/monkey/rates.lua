-- Plays one run at several frame rates, and compares the game's state after each step.
--
-- A frame's last step takes all events that are left, so in a sound game too a press can land one
-- step earlier at one rate than at another. Here, a frame that runs steps comes just as the last of
-- them ends. It runs as many as it would have, and each step gets the same input at every rate.
local runs = require "latch.tools.monkey.runs"
local stage = require "latch.tools.monkey.stage"
local states = require "latch.tools.monkey.states"

local rates = {}

-- Times inside a step are whole microseconds, so that no rounding depends on where the frames are.
local MICROSECONDS, SLACK_STEPS = 1e6, 1e-6

---A call or a frame, some time after the end of a step.
---@class (private) latch.Stop
---@field step integer
---@field microseconds integer
---@field entry latch.Entry? none for a frame

---@param plan latch.MonkeyPlan
---@param seconds number
---@param entry latch.Entry?
---@return latch.Stop
local function stop_at(plan, seconds, entry)
  local step = math.floor(seconds / plan.step_seconds + SLACK_STEPS)
  local after = math.floor((seconds - step * plan.step_seconds) * MICROSECONDS + 0.5)
  local most = math.floor(plan.step_seconds * MICROSECONDS) - 1
  return { step = step, microseconds = math.max(1, math.min(after, most)), entry = entry }
end

---@param plan latch.MonkeyPlan
---@param run latch.Entry[]
---@return latch.Stop[] calls
---@return integer steps that it takes for the slowest frame to see them all
local function calls_of(plan, run)
  local calls, seconds = {}, 0
  for _, entry in ipairs(run) do
    seconds = seconds + runs.length(entry)
    if entry.call then calls[#calls + 1] = stop_at(plan, seconds, entry) end
  end
  return calls, stop_at(plan, seconds).step + plan.max_steps
end

---@param first latch.Stop?
---@param second latch.Stop
---@return boolean
local function is_due(first, second)
  if not first or first.step ~= second.step then
    return first ~= nil and first.step < second.step
  end
  return first.microseconds <= second.microseconds
end

---@param on latch.Stage
---@param run latch.Entry[]
---@param rate number
local function perform_at(on, run, rate)
  local plan, fake, step, microseconds = on.plan, on.present.fake, 0, 0
  local function go_to(stop)
    while step < stop.step do
      fake:advance(plan.step_seconds - microseconds / MICROSECONDS)
      step, microseconds = step + 1, 0
    end
    fake:advance((stop.microseconds - microseconds) / MICROSECONDS)
    microseconds = stop.microseconds
  end
  local calls, steps = calls_of(plan, run)
  local next_call, number = 1, 0
  while step < steps do
    number = number + 1
    local frame = stop_at(plan, number / rate)
    if frame.step > step then frame.microseconds = 0 end
    while is_due(calls[next_call], frame) do
      go_to(calls[next_call])
      on:call(calls[next_call].entry)
      next_call = next_call + 1
    end
    go_to(frame)
    on:update()
  end
end

---Has `note` called after each step, until the game skips: `skip` drops whatever the frame's steps
---have not seen, which rightly depends on the frames.
---@param on latch.Stage
---@param note fun()
local function watch_steps(on, note)
  local methods, has_skipped, is_in_step = on.methods, false, false
  local steps, step, skip = methods.steps, methods.step, methods.skip
  local function end_step()
    if is_in_step and not has_skipped then note() end
    is_in_step = false
  end
  function methods.steps(input)
    end_step()
    local next_step, subject, _, closer = steps(input)
    return function()
      end_step()
      local dt = next_step(subject)
      is_in_step = dt ~= nil
      return dt
    end,
      nil,
      nil,
      closer
  end
  function methods.step(input, work, time)
    return step(input, function(dt)
      work(dt)
      is_in_step = true
      end_step()
    end, time)
  end
  function methods.skip(input)
    has_skipped = has_skipped or on.frames > 0
    return skip(input)
  end
  function methods.wait() end
  -- A loop that ends with `break` has not asked for its next step.
  local update = on.update
  function on.update()
    update(on)
    on.is_in_game = true
    end_step()
    on.is_in_game = false
  end
end

---@param plan latch.MonkeyPlan
---@param run latch.Entry[]
---@param rate number
---@return string[] states after each step
---@return latch.Failure?
local function states_at(plan, run, rate)
  local found = {}
  local failure = stage.play(plan, function(on)
    watch_steps(on, function()
      if on.frames > 0 then found[#found + 1] = states.freeze(plan.state(on.game)) end
    end)
    on:start()
    perform_at(on, run, rate)
  end)
  if failure then
    failure.message = ("at %.14g frames a second, %s"):format(rate, failure.message)
    failure.run, failure.rates = run, { rate }
  end
  return found, failure
end

---@param step integer
---@param pair number[] two rates
---@param first string the state at the first
---@param second string
---@return string
local function difference(step, pair, first, second)
  local line = "\n\tat %.14g frames a second, %s"
  return ("the state first differs after step %d:"):format(step)
    .. line:format(pair[1], states.contrast(first, second))
    .. line:format(pair[2], states.contrast(second, first))
end

---Gives an error at any rate, or else the earliest difference from the first rate.
---@param plan latch.MonkeyPlan
---@param run latch.Entry[] with no frames
---@param list number[]
---@return latch.Failure?
function rates.compare(plan, run, list)
  local expected, earliest, found = nil, math.huge, nil
  for _, rate in ipairs(list) do
    local actual, failure = states_at(plan, run, rate)
    if failure then return failure end
    expected = expected or actual
    for step = 1, math.min(#expected, #actual, earliest - 1) do
      plan.has_compared = true
      if actual[step] ~= expected[step] then
        local pair = { list[1], rate }
        local message = difference(step, pair, expected[step], actual[step])
        earliest, found =
          step, { message = message, signature = "differs", run = run, rates = pair }
        break
      end
    end
  end
  return found
end

return rates
