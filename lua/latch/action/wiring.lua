-- Hands an action's bindings and options to the core, which compiles them to wires.
local check = require "latch.base.check"
local core = require "latch.core"
local options = require "latch.action.options"
local tables = require "latch.base.tables"

local wiring = {}

local DEFAULT_DEAD_ZONE = -1

---@param action latch.Action
---@param setup latch.Setup
---@return table
local function compile(action, setup)
  ---@type table
  local compiled = { action = action.number, lanes = setup.lanes }
  for name in pairs(options.RULES) do
    compiled[name] = options.get(setup, name)
  end
  compiled.deadzone = setup.options.deadzone or DEFAULT_DEAD_ZONE
  compiled.axial = compiled.shape == "axial"
  compiled.opposite = check.choice(compiled.opposite, "", options.RULES.opposite.choices) - 1
  compiled.delay, compiled.interval = compiled.repeats[1], compiled.repeats[2]
  return compiled
end

---Puts new setups into effect: all of them or, if memory runs out, none.
---@param controls latch.Controls
---@param state latch.ControlsState
---@param setups table<latch.Action, latch.Setup>
function wiring.install(controls, state, setups)
  local compiled, changed = {}, {}
  for action, setup in pairs(setups) do
    if setup ~= state.setups[action] then
      compiled[#compiled + 1], changed[action] = compile(action, setup), setup
    end
  end
  table.sort(compiled, function(first, second)
    return first.action < second.action
  end)
  core.install(controls, compiled)
  -- Only what the core got: a finalizer may have changed the others meanwhile.
  for action, setup in pairs(changed) do
    state.setups[action] = setup
  end
end

---What the core's schema needs to know of the actions. Each lists the names of its cells.
---@param actions latch.Action[]
---@return table[]
function wiring.schema(actions)
  return tables.map(actions, function(action)
    local repeats = options.get(action.declared, "repeats")
    local described = {
      action.name,
      type = action.dimensions + (action.type == "delta" and 2 or 0),
      context = action.context,
      scale = options.get(action.declared, "scale"),
      delay = repeats[1],
      interval = repeats[2],
    }
    for lane, direction in ipairs(action.directions) do
      described[1 + lane] = action.name .. "." .. direction
    end
    return described
  end)
end

return wiring
