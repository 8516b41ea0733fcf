-- The rules "shadowed" and "typing": presses that do something else too, or instead. The core says
-- which bindings meet. This decides which of those meetings nobody meant.
local controls = require "latch.player.controls"
local editing = require "latch.player.editing"
local options = require "latch.action.options"
local tables = require "latch.base.tables"
local ways = require "latch.tools.audit.ways"

local sharing = {}

-- Actions that differ in one of these can be told apart on one source.
local DISTINCTIONS = { "hold", "within", "taps", "press" }

---A Controls with the same actions, all in one layer. Its conflicts are the bindings that would
---meet if no context kept them apart. It hears nothing.
---@param state latch.ControlsState
---@param setup_of fun(action: latch.Action): latch.Setup
---@return latch.Controls
local function flattened(state, setup_of)
  local map = { actions = {}, contexts = {}, contexts_by_name = {}, targets = {}, devices = {} }
  for number, action in ipairs(state.map.actions) do
    local copy = tables.copy(action)
    copy.context, copy.declared, map.actions[number] = 0, setup_of(action), copy
  end
  for name, target in pairs(state.map.targets) do
    map.targets[name] =
      { name = name, action = map.actions[target.action.number], lane = target.lane }
  end
  return controls.create(state.input, map, {})
end

---One binding of an action or a direction.
---@class (private) latch.Bound
---@field action latch.Action
---@field name string
---@field chord latch.Binding

---@param audit latch.Audit
---@param asked latch.Controls the audited one, or a flattened one
---@param own latch.Bound
---@return latch.Bound[]
local function rivals_of(audit, asked, own)
  local map = audit.state.map
  return tables.map(editing.rivals(asked, map.targets[own.name], own.chord), function(rival)
    return {
      action = map.actions[rival.target.action.number],
      name = rival.target.name,
      chord = rival.binding,
    }
  end)
end

---@param action latch.Action
---@param setup latch.Setup
---@return latch.Bound[]
local function bound_to(action, setup)
  return tables.map(ways.all(action, setup), function(way)
    return { action = action, name = ways.name(action, way.lane), chord = way.chord }
  end)
end

---For each action whose declared bindings meet this one's, in how many families they do.
---@param audit latch.Audit
---@param declared latch.Controls
---@param action latch.Action
---@return table<latch.Action, integer>
local function declared_meetings(audit, declared, action)
  local counts, seen = {}, {}
  for _, own in ipairs(bound_to(action, action.declared)) do
    local family = own.chord.trigger.family
    seen[family] = seen[family] or {}
    for _, rival in ipairs(rivals_of(audit, declared, own)) do
      if not seen[family][rival.action] then
        counts[rival.action] = (counts[rival.action] or 0) + 1
      end
      seen[family][rival.action] = true
    end
  end
  return counts
end

---@param audit latch.Audit
---@param own latch.Bound
---@param rival latch.Bound
---@return boolean
local function is_told_apart(audit, own, rival)
  if own.chord.trigger.nature == "any" or rival.chord.trigger.nature == "any" then return true end
  local setups, prefix = audit.state.setups, own.chord.trigger.prefix
  for _, name in ipairs(DISTINCTIONS) do
    local counts = name ~= "press" or own.chord.trigger.nature == "analog"
    local shaped = name == "press" and prefix or nil
    if
      counts
      and options.get(setups[own.action], name, shaped)
        ~= options.get(setups[rival.action], name, shaped)
    then
      return true
    end
  end
  return false
end

---Whether the game means two actions to fire together. A slip is not made twice, in two families.
---A context that hides nothing asks for it, and two contexts need never be pushed together.
---@param audit latch.Audit
---@param own latch.Action
---@param other latch.Action
---@param families integer in how many they are declared on the same source
---@return boolean
local function is_meant(audit, own, other, families)
  local contexts, setups = audit.state.map.contexts, audit.state.setups
  local is_always = options.get(setups[own], "always") or options.get(setups[other], "always")
  if own.context == other.context or is_always then return own ~= other and families > 1 end
  local context = contexts[math.max(own.context, other.context)]
  if math.min(own.context, other.context) > 0 then return true end
  return families > (context.blocks == 0 and 0 or 1)
end

---Each pair is told of once, under the action that comes first.
---@param audit latch.Audit
---@param own latch.Bound
---@param meetings fun(other: latch.Action): integer
---@param told table<string, true>
local function audit_together(audit, own, meetings, told)
  if told[own.name .. " " .. own.chord.text] then return end
  for _, rival in ipairs(rivals_of(audit, audit.controls, own)) do
    local is_free = not audit.is_checked[rival.action] or is_told_apart(audit, own, rival)
    if not is_free and not is_meant(audit, own.action, rival.action, meetings(rival.action)) then
      told[rival.name .. " " .. rival.chord.text] = true
      local message = "%s of %s also fires %s%s"
      local through = rival.chord.text ~= own.chord.text and ", by " .. rival.chord.text or ""
      return audit:find(
        "shadowed",
        own.name,
        message,
        own.chord.text,
        own.name,
        rival.name,
        through
      )
    end
  end
end

---A "bound" context is there to hide what the game has bound twice, but not what settings have.
---@param audit latch.Audit
---@param flat latch.Controls
---@param own latch.Bound of the base
---@param meetings fun(other: latch.Action): integer
local function audit_hidden(audit, flat, own, meetings)
  for _, rival in ipairs(rivals_of(audit, flat, own)) do
    local context = audit.state.map.contexts[rival.action.context]
    if
      context
      and context.blocks_bound
      and audit.is_checked[rival.action]
      and meetings(rival.action) == 0
    then
      local message = '%s of %s goes to %s instead while the context "%s" is pushed'
      return audit:find(
        "shadowed",
        own.name,
        message,
        own.chord.text,
        own.name,
        rival.name,
        context.name
      )
    end
  end
end

---Whether a binding is a letter, a digit or the space bar, with at most Shift.
---@param chord latch.Binding
---@return boolean
local function types(chord)
  local name = chord.trigger.name
  local is_typed = name:find "^key:%w$" or name:find "^char:%w$" or name == "key:space"
  return is_typed
    and ways.holds_for_all(chord, function(source)
      return source == chord.trigger or source.name:find "^key:[lr]?shift$"
    end)
end

---@param audit latch.Audit
---@param own latch.Bound
local function audit_typing(audit, own)
  local is_always = options.get(audit.state.setups[own.action], "always")
  for _, context in ipairs(types(own.chord) and audit.state.map.contexts or {}) do
    if context.text and (is_always or context.number == own.action.context) then
      local message = '%s fires %s while the player types in the context "%s"'
      return audit:find("typing", own.name, message, own.chord.text, own.name, context.name)
    end
  end
end

---@param audit latch.Audit
---@param action latch.Action
---@param flat { declared: latch.Controls, present: latch.Controls }
---@param told table<string, true>
local function audit_action(audit, action, flat, told)
  local setup, counts = audit.state.setups[action], nil
  local function meetings(other)
    counts = counts or declared_meetings(audit, flat.declared, action)
    return counts[other] or 0
  end
  local can_be_hidden = action.context == 0 and not options.get(setup, "always")
  for _, own in ipairs(bound_to(action, setup)) do
    if ways.is_heard(audit.state.devices, own.chord) then
      audit_together(audit, own, meetings, told)
      if can_be_hidden then audit_hidden(audit, flat.present, own, meetings) end
      audit_typing(audit, own)
    end
  end
end

---@param audit latch.Audit
function sharing.audit(audit)
  local state, told = audit.state, {}
  local flat = {
    declared = flattened(state, function(action)
      return action.declared
    end),
    present = flattened(state, function(action)
      return state.setups[action]
    end),
  }
  for _, action in ipairs(audit.actions) do
    audit_action(audit, action, flat, told)
  end
  flat.declared:close()
  flat.present:close()
end

return sharing
