-- Which bindings get in each other's way: one press fires both, or one hides the other.
local cells = require "latch.player.cells"
local core = require "latch.core"
local devices = require "latch.device.devices"
local options = require "latch.action.options"
local sources = require "latch.source.sources"
local tables = require "latch.base.tables"

---A binding that an action or a direction has, or might get.
---@class (private) latch.Use
---@field name string of the action or direction
---@field action latch.Action
---@field lane integer
---@field binding latch.Binding
---@field trigger latch.Source the binding's; for a character, the key that types it
---@field modifiers latch.Source[] the binding's, with the Shift or AltGr that a character takes

local conflicts = {}

---Whether one press or movement can work both sources.
---@param first latch.Source
---@param second latch.Source
---@return boolean
function conflicts.overlap(first, second)
  if first.character or second.character then return first.character == second.character end
  local share_a_model = not (first.owner and second.owner)
    or require("latch.source.joysticks").share_owner(first.owner, second.owner)
  return share_a_model and core.overlap(first.id, second.id)
end

---Whether each wanted source overlaps one that is held, or the trigger.
local function are_among(wanted, held, trigger)
  for _, source in ipairs(wanted) do
    local is_met = trigger and conflicts.overlap(source, trigger)
    for _, other in ipairs(held) do
      is_met = is_met or conflicts.overlap(source, other)
    end
    if not is_met then return false end
  end
  return true
end

---@param state latch.ControlsState
---@param action latch.Action
---@param lane integer
---@param binding latch.Binding
---@return latch.Use
function conflicts.use(state, action, lane, binding)
  local use = { name = cells.row_name(action, lane), action = action, lane = lane }
  use.binding, use.trigger, use.modifiers = binding, binding.trigger, binding.modifiers
  if not use.trigger.character then return use end
  local key, modifier = sources.keystroke(use.trigger, state.input)
  use.trigger = key or use.trigger
  if modifier and not are_among({ modifier }, use.modifiers) then
    use.modifiers = tables.copy(use.modifiers)
    table.insert(use.modifiers, modifier)
  end
  return use
end

---Every binding of some actions, in order.
---@param state latch.ControlsState
---@param actions latch.Action[]
---@param setups table<latch.Action, latch.Setup>? by default the present ones
---@return latch.Use[]
function conflicts.uses(state, actions, setups)
  local uses = {}
  for _, action in ipairs(actions) do
    for lane = 0, #action.directions do
      for _, binding in ipairs((setups or state.setups)[action].lanes[lane]) do
        uses[#uses + 1] = conflicts.use(state, action, lane, binding)
      end
    end
  end
  return uses
end

---Whether working one binding also works another, if no chord takes precedence.
local function includes(worked, other)
  local held = worked.modifiers
  return are_among({ other.trigger }, held, worked.trigger)
    and are_among(other.modifiers, held, worked.trigger)
end

---Whether one press suits both. Of two chords on one trigger the longer wins, so they have to be
---equally long.
---@param own latch.Use
---@param other latch.Use
---@return boolean
function conflicts.match(own, other)
  local first, second = own.modifiers, other.modifiers
  return #first == #second
    and conflicts.overlap(own.trigger, other.trigger)
    and are_among(first, second)
    and are_among(second, first)
end

---Whether a press that is short enough for one action is always too short for the other.
local function is_tap_beside_hold(tap, hold)
  local within = options.get(tap, "within")
  return within > 0
    and within <= options.get(hold, "hold")
    and options.get(tap, "taps") >= options.get(hold, "taps")
end

---Whether one action takes only a shorter run of taps than the other needs, however slow that is.
local function has_fewer_taps(fewer, more)
  return options.get(fewer, "exact")
    and options.get(fewer, "taps") < options.get(more, "taps")
    and options.get(fewer, "gap") >= options.get(more, "gap")
end

---Whether two matching bindings of one action push it in different directions. In a delta, two
---that push the same way would add up.
local function push_apart(own, other)
  if own.lane == other.lane then return false end
  if own.action.type == "delta" or own.lane > 0 and other.lane > 0 then return true end
  local whole, single = own.lane == 0 and own or other, own.lane == 0 and other or own
  for lane, part in pairs(cells.parts(whole.action, whole.binding)) do
    local trigger = part == whole.binding and whole.trigger or part.trigger
    if lane ~= single.lane and conflicts.overlap(trigger, single.trigger) then return true end
  end
  return false
end

---What the context of `upper` does to `lower` while it lies above it. This is all that conflicts
---know of contexts.
---@param state latch.ControlsState
---@param upper latch.Use
---@param lower latch.Use
---@return "shows"|"hides bound"|nil nil if no binding could make it heard there
local function effect_of_context(state, upper, lower)
  local context = state.map.contexts[upper.action.context]
  if upper.action.context == lower.action.context then return "shows" end
  if not context then return nil end
  local below = state.map.contexts[lower.action.context]
  if below and context.group and context.group == below.group then return nil end
  if context.keeps[lower.action.name] or options.get(state.setups[lower.action], "always") then
    return "shows"
  end
  if context.blocks_bound then return "hides bound" end
  for device in pairs(devices.with(lower.trigger)) do
    if not devices.is_in(device, context.blocks) then return "shows" end
  end
end

---Whether one press fires both, under some stack of contexts.
---@param state latch.ControlsState
---@param own latch.Use
---@param other latch.Use
---@return boolean
function conflicts.fire_together(state, own, other)
  if not conflicts.match(own, other) then return false end
  if own.action == other.action then return push_apart(own, other) end
  local first, second = state.setups[own.action], state.setups[other.action]
  if is_tap_beside_hold(first, second) or is_tap_beside_hold(second, first) then return false end
  if has_fewer_taps(first, second) or has_fewer_taps(second, first) then return false end
  return effect_of_context(state, own, other) == "shows"
    or effect_of_context(state, other, own) == "shows"
end

---Whether `lower` stops working while the context of `upper` is pushed, because of that binding.
---@param state latch.ControlsState
---@param upper latch.Use
---@param lower latch.Use
---@return boolean
function conflicts.hides(state, upper, lower)
  return includes(lower, upper) and effect_of_context(state, upper, lower) == "hides bound"
end

---The actions with a binding that has some source in common with one, or might have.
---@param state latch.ControlsState
---@param own latch.Use
---@return latch.Action[]
local function actions_near(state, own)
  local near, sought = {}, { own.trigger }
  local is_near = setmetatable({}, {
    __index = function(known, other)
      known[other] = other.trigger.character ~= nil
        or are_among(sought, other.modifiers, other.trigger)
        or are_among({ other.trigger }, own.modifiers)
      return known[other]
    end,
  })
  for _, action in ipairs(state.map.actions) do
    local lanes = state.setups[action].lanes
    for lane = 0, #action.directions do
      for place = 1, #lanes[lane] do
        if near[#near] ~= action and is_near[lanes[lane][place]] then near[#near + 1] = action end
      end
    end
  end
  return near
end

---A player's bindings that one would fire with, hide or be hidden by.
---@param state latch.ControlsState
---@param own latch.Use
---@return latch.Use[]
function conflicts.of(state, own)
  local found = {}
  for _, other in ipairs(conflicts.uses(state, actions_near(state, own))) do
    local is_in_the_way = conflicts.fire_together(state, own, other)
      or conflicts.hides(state, own, other)
      or conflicts.hides(state, other, own)
    if is_in_the_way then found[#found + 1] = other end
  end
  return found
end

---Another player's bindings that fire together with one. Their contexts and chords hide nothing
---from each other.
---@param state latch.ControlsState
---@param own latch.Use
---@param other_state latch.ControlsState
---@return latch.Use[]
function conflicts.with_player(state, own, other_state)
  local found = {}
  for _, other in ipairs(conflicts.uses(other_state, other_state.map.actions)) do
    local is_shared = (includes(own, other) or includes(other, own))
      and devices.hear(state.devices, own.binding)
      and devices.hear(other_state.devices, other.binding)
    if is_shared then found[#found + 1] = other end
  end
  return found
end

return conflicts
