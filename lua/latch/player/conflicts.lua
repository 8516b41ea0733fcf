-- Which other actions a source would fire.
local core = require "latch.core"
local devices = require "latch.device.devices"
local options = require "latch.action.options"
local sources = require "latch.source.sources"
local tables = require "latch.base.tables"
local wiring = require "latch.action.wiring"

local conflicts = {}

---As the core chooses it: the key that types the character, else its place on a US board.
---@param input latch.Input
---@param source latch.Source
---@return integer
local function key_that_types(input, source)
  local last_key = core.numbers.last_key
  if source.id <= last_key and core.character(input, source.id) == source.character then
    return source.id
  end
  for key = 0, last_key do
    if core.character(input, key) == source.character then return key end
  end
  return source.id
end

---The keys, buttons and single directions that a source covers.
---@param input latch.Input
---@param source latch.Source
---@return table<integer|string, true>
local function footprint(input, source)
  if source.character then
    local key = key_that_types(input, source)
    return { [key == core.numbers.no_source and source.name or key] = true }
  end
  if source.form == "button" then return tables.set(sources.ids(source)) end
  local covered = {}
  for _, direction in ipairs(sources.directions(source)) do
    local name = source.base .. "." .. direction
    for _, id in ipairs(sources.by_name[name] and sources.ids(sources.by_name[name]) or { name }) do
      covered[id] = true
    end
  end
  return covered
end

---@param first table<any, true>
---@param second table<any, true>
---@return boolean
local function meet(first, second)
  for key in pairs(first) do
    if second[key] then return true end
  end
  return false
end

---@param input latch.Input
---@param source latch.Source
---@param others latch.Source[]
---@return boolean
local function meets_any(input, source, others)
  for _, other in ipairs(others) do
    local may_meet = other.family == source.family
    if may_meet and meet(footprint(input, other), footprint(input, source)) then return true end
  end
  return false
end

---Of two chords on one trigger, the one with more modifiers wins, so only equals fire together.
---@param input latch.Input
---@param first latch.Binding
---@param second latch.Binding
---@return boolean
local function fire_together(input, first, second)
  if #first.modifiers ~= #second.modifiers then return false end
  for place, modifier in ipairs(first.modifiers) do
    if not meets_any(input, modifier, second.modifiers) then return false end
    if not meets_any(input, second.modifiers[place], first.modifiers) then return false end
  end
  return meets_any(input, first.trigger, { second.trigger })
end

---Whether a source in an action's list part pushes only the way that `lane` does, where it meets a
---source of that lane. In a delta the two would add up.
---@param input latch.Input
---@param action latch.Action
---@param listed latch.Source
---@param lane integer
---@param directed latch.Source
---@return boolean
local function pushes_alike(input, action, listed, lane, directed)
  for _, part in ipairs(wiring.spread(action.dimensions, listed)) do
    if part.lane ~= lane and meets_any(input, directed, { part.source }) then return false end
  end
  return action.type ~= "delta"
end

---Whether two bindings of one action that fire together ask for the same thing.
---@param input latch.Input
---@param first latch.Target
---@param first_source latch.Source
---@param second latch.Target
---@param second_source latch.Source
---@return boolean
local function agree(input, first, first_source, second, second_source)
  if first.action ~= second.action or (first.lane > 0 and second.lane > 0) then return false end
  if first.lane > 0 then return agree(input, second, second_source, first, first_source) end
  return pushes_alike(input, first.action, first_source, second.lane, second_source)
end

---Whether `lower` hears a source while the context of `upper`, which binds it too, is above it.
---@param state latch.ControlsState
---@param lower latch.Action
---@param upper latch.Action
---@param source latch.Source
---@return boolean
local function shows_through(state, lower, upper, source)
  local context = state.map.contexts[upper.context]
  if not context then return false end
  if options.get(state.setups[lower], "always") then return true end
  if context.blocks_bound then return false end
  for device in pairs(devices.with(source)) do
    if not context.hides[device] then return true end
  end
  return false
end

---@param state latch.ControlsState
---@param target latch.Target
---@param chord latch.Binding
---@return string[] names in the order of the actions
---@return table<string, string[]> bindings of each of those, the ones that would fire
function conflicts.list(state, target, chord)
  local names, bindings, own = {}, {}, target.action
  for cell = 0, #state.map.targets_by_cell do
    local other = state.map.targets_by_cell[cell]
    local is_seen_with = other ~= target
      and (
        other.action.context == own.context
        or shows_through(state, own, other.action, chord.trigger)
        or shows_through(state, other.action, own, chord.trigger)
      )
    for _, bound in ipairs(is_seen_with and state.setups[other.action].lanes[other.lane] or {}) do
      if
        fire_together(state.input, chord, bound)
        and not agree(state.input, target, chord.trigger, other, bound.trigger)
      then
        if not bindings[other.name] then
          names[#names + 1], bindings[other.name] = other.name, {}
        end
        table.insert(bindings[other.name], bound.text)
      end
    end
  end
  return names, bindings
end

return conflicts
