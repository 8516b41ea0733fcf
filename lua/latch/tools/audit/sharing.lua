-- The rules "shadowed" and "typing": presses that do something else too, or instead. Of the
-- conflicts between bindings, this picks those that nobody meant.
local conflicts = require "latch.player.conflicts"
local core = require "latch.core"
local devices = require "latch.device.devices"
local options = require "latch.action.options"
local tables = require "latch.base.tables"

local sharing = {}

-- A game that declares more pairs on one source than this has modes, and reads a few in each.
local MOST_SLIPS = 2
-- Of one context's bindings that look alike, no more are tried as rivals.
local MOST_RIVALS = 8

local function append(lists, key, item)
  lists[key] = lists[key] or {}
  table.insert(lists[key], item)
end

---The context that each action is heard in, or 0 for one that may be heard beside any other.
---@param state latch.ControlsState
---@return table<latch.Action, integer>
local function homes_of(state)
  local homes = {}
  for _, action in ipairs(state.map.actions) do
    homes[action] = state.setups[action].options.always and 0 or action.context
  end
  for _, context in ipairs(state.map.contexts) do
    for name in pairs(context.keeps) do
      homes[state.map.targets[name].action] = 0
    end
  end
  return homes
end

---Gives a search for the first of `uses` that overlaps one and passes a test. It looks only at
---those with such a trigger that may be heard beside it, and so does not slow down with the number
---of actions or contexts.
---@param state latch.ControlsState
---@param uses latch.Use[]
---@return fun(own: latch.Use, test: fun(use: latch.Use): any): latch.Use?
local function searcher(state, uses)
  local homes, places_by_trigger, counts = homes_of(state), {}, {}
  for place, use in ipairs(uses) do
    local id, action = use.trigger.id, use.action
    local is_changed = state.setups[action].lanes[use.lane] ~= action.declared.lanes[use.lane]
    local key = table.concat({ action.context, id, #use.modifiers, tostring(is_changed) }, " ")
    counts[key], places_by_trigger[id] = (counts[key] or 0) + 1, places_by_trigger[id] or {}
    if counts[key] <= MOST_RIVALS then
      append(places_by_trigger[id], "all", place)
      append(places_by_trigger[id], homes[action], place)
    end
  end
  return function(own, test)
    local first, home = math.huge, homes[own.action]
    local function try(places)
      for _, place in ipairs(places or {}) do
        if place > first then return end
        if test(uses[place]) then first = place end
      end
    end
    for id, by_home in pairs(places_by_trigger) do
      if core.overlap(id, own.trigger.id) then
        try(home == 0 and by_home.all or by_home[0])
        try(home ~= 0 and by_home[home])
      end
    end
    return uses[first]
  end
end

---In how many families the game has declared two actions on the same source. It is worked out once,
---though it comes up for each of their bindings.
---@param audit latch.Audit
---@param first latch.Action
---@param second latch.Action
---@return integer
local function shared_families(audit, first, second)
  local pair = first.name .. " " .. second.name
  if audit.shared[pair] then return audit.shared[pair] end
  local declared, families = { [first] = first.declared, [second] = second.declared }, {}
  local others = conflicts.uses(audit.state, { second }, declared)
  for _, own in ipairs(conflicts.uses(audit.state, { first }, declared)) do
    for _, other in ipairs(others) do
      if conflicts.match(own, other) then families[own.trigger.family] = true end
    end
  end
  audit.shared[pair] = #tables.sorted_keys(families)
  return audit.shared[pair]
end

---Whether a gesture or a press point decides which of two actions a press is for.
---@param state latch.ControlsState
---@param own latch.Use
---@param rival latch.Use
---@return boolean
local function is_told_apart(state, own, rival)
  local function differs(option, prefix)
    return options.get(state.setups[own.action], option, prefix)
      ~= options.get(state.setups[rival.action], option, prefix)
  end
  return differs "hold"
    or differs "within"
    or differs "taps"
    or own.trigger.nature == "analog" and differs("press", own.trigger.prefix)
end

---Whether an action is heard whenever the context of another is.
---@param state latch.ControlsState
---@param action latch.Action
---@param other latch.Action
---@return boolean?
local function is_heard_with(state, action, other)
  return action.context == other.context
    or state.setups[action].options.always
    or other.context > 0 and state.map.contexts[other.context].keeps[action.name]
end

---Whether two actions never meet, as two contexts need not, or the game means them to fire
---together. Two that share a key and also a pad button share them on purpose. So does a context
---that hides nothing.
---@param audit latch.Audit
---@param own latch.Action
---@param other latch.Action
---@return boolean
local function is_harmless(audit, own, other)
  local state = audit.state
  if is_heard_with(state, own, other) or is_heard_with(state, other, own) then
    return own ~= other and shared_families(audit, own, other) > 1
  end
  if own.context > 0 and other.context > 0 then return true end
  local hides_nothing = state.map.contexts[math.max(own.context, other.context)].blocks == 0
  return shared_families(audit, own, other) > (hides_nothing and 0 or 1)
end

---Adds a binding that fires another action too. Each pair of actions is added once.
---@param audit latch.Audit
---@param own latch.Use
---@param search function
---@param found table a list of the pairs, a set of their names, and how many were `declared`
local function add_together(audit, own, search, found)
  if own.trigger.nature == "any" then return end
  local rival = search(own, function(other)
    return other.trigger.nature ~= "any"
      and conflicts.fire_together(audit.state, own, other)
      and not is_harmless(audit, own.action, other.action)
      and not is_told_apart(audit.state, own, other)
  end)
  if not rival or found[own.name .. "\n" .. rival.name] then return end
  found[own.name .. "\n" .. rival.name], found[rival.name .. "\n" .. own.name] = true, true
  local written, is_in_layer = own.binding.text, own.action.context == rival.action.context
  local through = rival.binding.text ~= written and ", by " .. rival.binding.text or ""
  local is_declared = is_in_layer
    and own.action ~= rival.action
    and shared_families(audit, own.action, rival.action) > 0
  found.declared = found.declared + (is_declared and 1 or 0)
  found[#found + 1] = {
    action = own.name,
    message = ("%s of %s also fires %s%s"):format(written, own.name, rival.name, through),
    is_declared = is_declared,
  }
end

---A "bound" context is there to hide what the game has bound twice, but not what settings have.
---@param audit latch.Audit
---@param own latch.Use of the base
---@param search function among the bindings of such contexts
local function audit_hidden(audit, own, search)
  local rival = search(own, function(other)
    return conflicts.match(own, other)
      and conflicts.hides(audit.state, other, own)
      and shared_families(audit, own.action, other.action) == 0
  end)
  if not rival then return end
  local message = '%s of %s goes to %s instead while the context "%s" is pushed'
  local context = audit.state.map.contexts[rival.action.context]
  audit:find("shadowed", own.name, message, own.binding.text, own.name, rival.name, context.name)
end

---Finds a letter, a digit or the space bar, with at most Shift.
---@param audit latch.Audit
---@param own latch.Use
local function audit_typing(audit, own)
  local keys = own.binding.text:gsub("^key:[lr]?shift%+", "key:"):gsub("^key:char:", "char:")
  local is_typed = keys:find "^key:%w$" or keys:find "^char:%w$" or keys == "key:space"
  local action, is_always = own.action, audit.state.setups[own.action].options.always
  for _, context in ipairs(is_typed and audit.state.map.contexts or {}) do
    local is_heard = is_always or context.keeps[action.name] or context.number == action.context
    if context.text and is_heard then
      local message = '%s fires %s while the player types in the context "%s"'
      return audit:find("typing", own.name, message, own.binding.text, own.name, context.name)
    end
  end
end

---@param audit latch.Audit
function sharing.audit(audit)
  local uses, hiders = conflicts.uses(audit.state, audit.actions), {}
  local together = { declared = 0 } ---@type { [integer]: table, declared: integer }
  for _, use in ipairs(uses) do
    local context = audit.state.map.contexts[use.action.context]
    if context and context.blocks_bound then hiders[#hiders + 1] = use end
  end
  local search_all, search_hiders = searcher(audit.state, uses), searcher(audit.state, hiders)
  for _, own in ipairs(uses) do
    if devices.hear(audit.state.devices, own.binding) then
      add_together(audit, own, search_all, together)
      if own.action.context == 0 then audit_hidden(audit, own, search_hiders) end
      audit_typing(audit, own)
    end
  end
  for _, pair in ipairs(together) do
    local is_a_mode = pair.is_declared and together.declared > MOST_SLIPS
    if not is_a_mode then audit:find("shadowed", pair.action, "%s", pair.message) end
  end
end

return sharing
