-- Expands an action's bindings to wires, each from one physical source to one lane, and hands them
-- to the core. src/core/wiring.h describes the result.
local check = require "latch.base.check"
local core = require "latch.core"
local options = require "latch.action.options"
local sources = require "latch.source.sources"
local tables = require "latch.base.tables"

---Stands for the wires from the sources `first` to `last`. Its list part is its modifiers' ids.
---@class (private) latch.Wire
---@field first integer
---@field last integer
---@field lane integer
---@field group integer
---@field character integer
---@field retrigger boolean
---@field threshold boolean

local wiring = {}

local DIRECTION_LANES = { left = 1, right = 2, up = 3, down = 4 }
local POSITIVE_LANE = DIRECTION_LANES.right
local DEFAULT_DEAD_ZONE = -1

---@param wires latch.Wire[]
---@param chord latch.Binding
---@param source latch.Source a button, or what the core takes as it is
---@param lane integer
---@param group integer
local function add_wires(wires, chord, source, lane, group)
  for _, range in ipairs(sources.ranges(source)) do
    local wire = {
      first = range[1],
      last = range[2],
      lane = lane,
      group = group,
      character = source.character or 0,
      retrigger = range[1] < range[2],
      threshold = source.base == "pad:nav",
    }
    for place, modifier in ipairs(chord.modifiers) do
      wire[place] = modifier.id
    end
    wires[#wires + 1] = wire
  end
end

---The parts of a source in an action's list part, and the lane that each leads to.
---@param dimensions integer of the action
---@param source latch.Source
---@return { source: latch.Source, lane: integer }[]
function wiring.spread(dimensions, source)
  local is_whole_stick = dimensions == 0 and source.base:find "stick$"
  if source.form == "button" or source.is_delta or is_whole_stick then
    local is_vertical = dimensions == 2 and source.part == "y"
    local lane = dimensions == 0 and 0 or is_vertical and DIRECTION_LANES.down or POSITIVE_LANE
    return { { source = source, lane = lane } }
  end
  local parts = {}
  for place, direction in ipairs(sources.directions(source)) do
    local lane = dimensions == 0 and 0 or dimensions == 1 and place or DIRECTION_LANES[direction]
    parts[place] = { source = sources.by_name[source.base .. "." .. direction], lane = lane }
  end
  return parts
end

---@param wires latch.Wire[]
---@return integer
local function count_wires(wires)
  local count = 0
  for _, wire in ipairs(wires) do
    count = count + wire.last - wire.first + 1
  end
  return count
end

---@param action latch.Action
---@param setup latch.Setup
---@return table
local function compile(action, setup)
  ---@type table
  local compiled = { action = action.number }
  for lane = 1, #action.directions do
    for _, chord in ipairs(setup.lanes[lane]) do
      add_wires(compiled, chord, chord.trigger, lane, 0)
    end
  end
  for place, chord in ipairs(setup.lanes[0]) do
    for _, part in ipairs(wiring.spread(action.dimensions, chord.trigger)) do
      add_wires(compiled, chord, part.source, part.lane, action.dimensions == 0 and 0 or place)
    end
  end
  compiled.wire_count = count_wires(compiled)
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

---What the core's schema needs to know of the actions.
---@param actions latch.Action[]
---@return table[]
function wiring.schema(actions)
  return tables.map(actions, function(action)
    local repeats = options.get(action.declared, "repeats")
    return {
      name = action.name,
      type = action.dimensions + (action.type == "delta" and 2 or 0),
      context = action.context,
      scale = options.get(action.declared, "scale"),
      delay = repeats[1],
      interval = repeats[2],
    }
  end)
end

return wiring
