-- Plays one script at several frame rates, and compares the game's state after each step.
--
-- A frame's last step takes all events that are left, so in a sound game too a press can land one
-- step earlier at one rate than at another. Here, a frame that runs steps comes just as the last of
-- them ends. It runs as many as it would have, and each step gets the same input at every rate.
local core = require "latch.core"
local script = require "latch.tools.monkey.script"
local stage = require "latch.tools.monkey.stage"
local tables = require "latch.base.tables"

local rates = {}

-- The clock moves by whole parts of a step, so that no rounding depends on where the frames are.
local PARTS, SLACK_STEPS = 10000, 1e-6
local MOST_VALUES, MOST_SHOWN = 100000, 3

local function nothing() end

---Functions and userdata are new in each game, so only their type counts.
---@param value any
---@return string
local function show(value)
  local kind = type(value)
  if kind == "number" and value - value ~= 0 then return value ~= value and "NaN" or "" .. value end
  local is_plain = kind == "number" or kind == "string" or kind == "boolean" or kind == "nil"
  return is_plain and script.literal(value) or "a " .. kind
end

---@param lines string[] gets one for the value, and one for each inside it
---@param path string
---@param value any
---@param open table<table, true> the tables that it is inside of
local function describe(lines, path, value, open)
  lines[#lines + 1] = path .. " is " .. show(value)
  if #lines > MOST_VALUES then error(("state gave more than %d values"):format(MOST_VALUES), 0) end
  if type(value) ~= "table" or open[value] then return end
  open[value] = true
  for key, item in next, value do
    local is_name = type(key) == "string" and key:find "^[A-Za-z_][A-Za-z0-9_]*$"
    local place = path .. (is_name and "." .. key or "[" .. show(key) .. "]")
    if type(key) == "table" then describe(lines, place .. "'s key", key, open) end
    describe(lines, place, item, open)
  end
  open[value] = nil
end

---What `state` gave, as text that depends neither on `next` nor on later changes to its tables.
---@param ... any
---@return string
local function freeze(...)
  local lines, count = {}, select("#", ...)
  for place = 1, count do
    describe(lines, count == 1 and "state" or "result " .. place, (select(place, ...)), {})
  end
  table.sort(lines, tables.in_byte_order)
  return table.concat(lines, "\n")
end

---@param rate number
---@param state string at that rate
---@param other string
---@return string line with what the first has and the other has not
local function contrast(rate, state, other)
  local shared, own = {}, {}
  for line in other:gmatch "[^\n]+" do
    shared[line] = true
  end
  for line in state:gmatch "[^\n]+" do
    own[#own + 1] = not shared[line] and #own < MOST_SHOWN and line or nil
  end
  local words = own[1] and table.concat(own, ", ") or "that is not so"
  return ("\n\tat %.14g frames a second, %s"):format(rate, words)
end

---Has `note` called after each step, until the game skips: `skip` drops whatever the frame's steps
---have not seen, which rightly depends on the frames.
---@param on latch.Stage
---@param note fun()
---@return fun() end_step for after a frame, whose loop may have ended with `break`
local function watch_steps(on, note)
  local methods, has_skipped, is_in_step = on.methods, false, false
  local steps, step, skip = methods.steps, methods.step, methods.skip
  local function end_step()
    if is_in_step and not has_skipped and on.frames > 0 then note() end
    is_in_step = false
  end
  function methods.steps(input)
    end_step()
    local next_step, subject, _, closer = steps(input)
    local function watched()
      end_step()
      local dt = next_step(subject)
      is_in_step = dt ~= nil
      return dt
    end
    return watched, nil, nil, closer
  end
  function methods.step(input, work, time)
    step(input, function(dt)
      work(dt)
      is_in_step = true
      end_step()
    end, time)
  end
  function methods.skip(input)
    has_skipped = has_skipped or on.frames > 0
    return skip(input)
  end
  methods.wait = nothing
  return end_step
end

---Has the fake's `run` play the frames of this rate that fall into its time, and none of its own.
---@param on latch.Stage
---@param rate number
---@param end_step fun()
local function take_over_clock(on, rate, end_step)
  local fake, hz, now, seconds, frames = on.present.fake, on.plan.hz, 0, 0, 0
  local advance, next_frame = fake.advance, 0
  local function parts_of(time) -- never on the end of a step
    local step = math.floor(time * hz + SLACK_STEPS)
    return step * PARTS + math.max(1, math.min(math.floor((time * hz - step) * PARTS), PARTS - 1))
  end
  local function go_to(part)
    while now < part do
      local stop = math.min(part, now - now % PARTS + PARTS)
      advance(fake, (stop - now) / PARTS / hz)
      now = stop
    end
  end
  local function plan_frame()
    frames = frames + 1
    local part = parts_of(frames / rate)
    next_frame = part - part % PARTS > next_frame and part - part % PARTS or part
  end
  core.state(fake, core.classes.fake).advance = function(_, more)
    seconds = seconds + more
    while next_frame < parts_of(seconds) do
      go_to(next_frame)
      on:update()
      on.is_in_game = true
      end_step()
      on.is_in_game = false
      plan_frame()
    end
    go_to(parts_of(seconds))
  end
  plan_frame()
  fake:frames(nothing)
  fake:run(0)
end

---Gives an error at any rate, or else the earliest difference from the first rate.
---@param plan latch.MonkeyPlan
---@param calls latch.Script
---@param list number[]
---@return latch.Failure?
function rates.compare(plan, calls, list)
  local expected, earliest, found = nil, math.huge, nil
  for _, rate in ipairs(list) do
    local states = {}
    local failure, played = stage.play(plan, function(on)
      local end_step = watch_steps(on, function()
        states[#states + 1] = freeze(plan.state(on.game))
      end)
      on:start()
      take_over_clock(on, rate, end_step)
      for _, call in ipairs(calls) do
        on:call(call.name == "advance" and script.call("fake", "run", call[1]) or call)
      end
      on.present.fake:run((plan.max_steps + 1) / plan.hz) -- for the slowest frame to see it all
    end)
    if failure then
      failure.message = ("at %.14g frames a second, %s"):format(rate, failure.message)
      failure.rates = { rate }
      return failure
    end
    expected, plan.has_compared = expected or states, plan.has_compared or states[1] ~= nil
    for step = 1, math.min(#expected, #states, earliest - 1) do
      if states[step] ~= expected[step] then
        local message = ("the state first differs after step %d:"):format(step)
          .. contrast(list[1], expected[step], states[step])
          .. contrast(rate, states[step], expected[step])
        found = { message = message, signature = "differs", script = played }
        earliest, found.rates = step, { list[1], rate }
        break
      end
    end
  end
  return found
end

return rates
