-- `input:step` for LuaJIT and Lua 5.1, where a C function can neither be yielded across nor learn
-- of an error without catching it. There the core's `step` only enters the step.
local core = require "latch.core"

local enter_step = core.methods.input.step

-- Lua 5.1's xpcall passes no arguments, and a closure would be garbage.
local next_run, next_seconds

local function run_next()
  local run = next_run
  next_run = nil
  run(next_seconds)
end

---Whether the call that will catch the error after the step is a `pcall`.
local function goes_to_pcall()
  local is_outside = false
  for level = 2, math.huge do
    local frame = debug.getinfo(level, "f")
    if not frame or is_outside and frame.func == xpcall then break end
    if is_outside and frame.func == pcall then return true end
    is_outside = is_outside or frame.func == xpcall
  end
  return false
end

---The step's own calls are gone when the error is raised again, so its message takes them along.
---A `pcall` would have had no traceback anyway.
---@param problem any
---@return any
local function add_traceback(problem)
  if type(problem) ~= "string" or not debug or goes_to_pcall() then return problem end
  return debug.traceback(problem, 2)
end

---@param input latch.Input
---@param run fun(seconds: number)
---@param time? number
return function(input, run, time)
  local has_entered, result = pcall(enter_step, input, run, time)
  if not has_entered then error(result, 2) end
  next_run, next_seconds = run, result
  local has_run, problem = xpcall(run_next, add_traceback)
  core.leave_step(input)
  if not has_run then error(problem, 0) end
end
