-- Turns the calls that a script makes on a fake into a run.
local runs = require "latch.tools.monkey.runs"

---Stands for a fake, its input or a pad. Each call is made on the real one too, which checks it.
---@param run latch.Entry[]
---@param on latch.Subject
---@param real any
---@return table
local function stand_in(run, on, real)
  local function method(call)
    return function(_, ...)
      local worked, result = pcall(real[call], real, ...)
      if not worked then error(result, 2) end
      if not runs.PLUGS[call] then
        run[#run + 1] = call == "advance" and runs.time(..., 0) or runs.call(on, call, ...)
        return result
      end
      local name = (call == "plug" and "pad" or "joystick") .. #run + 1
      run[#run + 1] = result and runs.call(name, call, ...)
      return result and stand_in(run, name, result)
    end
  end
  return setmetatable({}, {
    __index = function(_, key)
      if on == "input" and key ~= "clipboard" then
        error("a timeline's input has only clipboard: the monkey makes the frames", 2)
      end
      return type(real[key]) == "function" and method(key) or real[key]
    end,
  })
end

---@param plan latch.MonkeyPlan
---@return latch.Entry[]
return function(plan)
  local run, input, fake = {}, plan.latch.fake(plan.input)
  plan.timeline(stand_in(run, "fake", fake), stand_in(run, "input", input))
  input:close()
  return run
end
