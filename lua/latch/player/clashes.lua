-- The bindings of two players that one press would fire. Each player has contexts and chords of
-- their own, so nothing that one binds hides a key from the other.
local binding = require "latch.source.binding"
local check = require "latch.base.check"
local core = require "latch.core"
local declaration = require "latch.action.declaration"
local devices = require "latch.device.devices"
local sources = require "latch.source.sources"
local tables = require "latch.base.tables"

---@class latch.Clash
---@field seat latch.Seat the other player's
---@field name string their action or direction
---@field source string its binding

local clashes = {}

---For each source of a binding, the keys and buttons that it stands for. Nil if it is on a device
---that the player lacks.
---@param state latch.ControlsState
---@param chord latch.Binding
---@return integer[][]?
local function needs_of(state, chord)
  local function typed_by(code)
    return core.character(state.input, code)
  end
  local needs = {}
  for place = 1, #chord.modifiers + 1 do
    local source = chord.modifiers[place] or chord.trigger
    if not state.devices[next(devices.with(source))] then return nil end
    needs[place] = sources.ids_in_layout(source, typed_by)
  end
  return needs
end

---Whether some way to press the first binding is also a way to press the second.
---@param pressed integer[][]
---@param needed integer[][]
---@return boolean
local function fires(pressed, needed)
  local held = {}
  for _, ids in ipairs(pressed) do
    for _, id in ipairs(ids) do
      held[id] = true
    end
  end
  for _, ids in ipairs(needed) do
    local is_met = false
    for _, id in ipairs(ids) do
      is_met = is_met or held[id]
    end
    if not is_met then return false end
  end
  return true
end

---@param found latch.Clash[]
---@param seat latch.Seat
---@param own integer[][]
local function add_clashes(found, seat, own)
  local state = core.state(seat.controls, core.classes.controls)
  for _, name in ipairs(tables.sorted_keys(state.map.targets)) do
    local target = state.map.targets[name]
    for _, chord in ipairs(state.setups[target.action].lanes[target.lane]) do
      local theirs = needs_of(state, chord)
      if theirs and (fires(own, theirs) or fires(theirs, own)) then
        found[#found + 1] = { seat = seat, name = name, source = chord.text }
      end
    end
  end
end

---@param seat latch.Seat
---@param taken latch.Seat[]
---@param name any
---@param source any
---@return latch.Clash[]
function clashes.of(seat, taken, name, source)
  local state, found = core.state(seat.controls, core.classes.controls), {}
  declaration.target(state.map, name)
  local own = needs_of(state, check.must(binding.parse(source, false, state.map.zones)))
  for _, other in ipairs(seat.share and taken or {}) do
    local is_beside = other ~= seat and other.share and core.is_open(other.controls)
    if own and is_beside then add_clashes(found, other, own) end
  end
  return found
end

return clashes
