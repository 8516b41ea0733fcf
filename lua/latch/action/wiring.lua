-- Hands an action's bindings and options to the core, which compiles them to wires.
local core = require "latch.core"
local tables = require "latch.base.tables"

local wiring = {}

-- The core numbers a type by its dimensions, counting from here.
local FIRST_TYPES = { delta = 2, pointer = 3 }

---Puts new setups into effect: all of them or, if memory runs out, none.
---@param controls latch.Controls
---@param state latch.ControlsState
---@param setups table<latch.Action, latch.Setup>
function wiring.install(controls, state, setups)
  local actions, numbers, changed = state.map.actions, {}, {}
  for action, setup in pairs(setups) do
    if setup ~= state.setups[action] then numbers[#numbers + 1] = action.number end
  end
  table.sort(numbers)
  for place, number in ipairs(numbers) do
    changed[place] = setups[actions[number]]
  end
  core.install(controls, numbers, changed)
  state.answers = false
  -- Only what the core got: a finalizer may have changed the others meanwhile.
  for place = 1, #numbers do
    state.setups[actions[numbers[place]]] = changed[place]
  end
end

---What the core's schema needs to know of the actions. Each lists the names of its cells.
---@param actions latch.Action[]
---@return table[]
function wiring.schema(actions)
  return tables.map(actions, function(action)
    local described = {
      action.name,
      type = action.dimensions + (FIRST_TYPES[action.type] or 0),
      context = action.context,
      keepers = action.keepers,
      options = action.declared.options,
    }
    for lane, direction in ipairs(action.directions) do
      described[1 + lane] = action.name .. "." .. direction
    end
    return described
  end)
end

return wiring
