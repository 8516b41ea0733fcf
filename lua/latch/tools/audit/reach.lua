-- The rules "unreachable" and "stranded": what a player with one family of devices cannot do.
local cells = require "latch.player.cells"
local check = require "latch.base.check"
local devices = require "latch.device.devices"
local options = require "latch.action.options"
local tables = require "latch.base.tables"
local ways = require "latch.tools.audit.ways"

local reach = {}

-- A few zones or a wheel are often an addition to a game, and not meant to be enough for it.
local FAMILIES, IS_MAIN =
  { "keyboard", "pads", "touch", "joysticks" }, { keyboard = true, pads = true }
local FIRST_DEVICES = { keyboard = "keyboard", pads = "pad1", touch = "touch", joysticks = "joy1" }
local RARE_PARTS = tables.set {
  "pad:paddle1",
  "pad:paddle2",
  "pad:paddle3",
  "pad:paddle4",
  "pad:misc",
  "pad:touchpad",
  "pad:swipe",
  "gyro:aim",
}
local TOOL_KEYS = tables.set { "key:printscreen", "key:grave", "key:scrolllock" }

---@param list any
---@return string[]
function reach.check_families(list)
  return tables.map(check.list(list, "families", #FAMILIES), function(name)
    return FAMILIES[check.must(check.choice(name, "each of families", FAMILIES))]
  end)
end

---@param source latch.Source
---@return boolean
local function is_common(source)
  return not RARE_PARTS[source.base]
end

---Why a binding of the right family does not do, if it does not. A player who has chosen a paddle
---has one.
---@param action latch.Action
---@param setup latch.Setup
---@param chord latch.Binding
---@return string?
local function drawback(action, setup, chord)
  if not ways.holds_for_all(chord, is_common) and ways.is_declared(action, chord) then
    return "many pads have no " .. chord.text
  end
  local factor = action.type == "delta" and not chord.trigger.is_delta and "rate" or "scale"
  if action.type ~= "button" and options.get(setup, factor, chord.trigger.prefix) == 0 then
    return ("its %s is 0"):format(factor)
  end
end

---@param audit latch.Audit
---@param action latch.Action
---@param setup latch.Setup
---@param lane integer
---@param family string
---@return boolean
---@return string? drawback of a binding that would have done
local function is_reached(audit, action, setup, lane, family)
  local problem
  for _, chord in ipairs(cells.leading_to(action, setup, lane)) do
    if ways.is_in(chord, family) and devices.hear(audit.state.devices, chord) then
      problem = drawback(action, setup, chord)
      if not problem then return true end
    end
  end
  return false, problem
end

---Whether an action is one for developers and for the desktop, such as a screenshot or a console:
---it is declared on keys that are kept for those, or as a shortcut such as Alt+Enter.
---@param action latch.Action
---@return boolean
local function is_tool(action)
  for _, way in ipairs(ways.all(action, action.declared)) do
    local name, modifier = way.chord.trigger.name, way.chord.modifiers[1]
    local is_shortcut = modifier
      and way.chord.trigger.prefix ~= "mouse"
      and ways.is_sticky(modifier)
      and not modifier.name:find "shift"
    if not (TOOL_KEYS[name] or name:find "^key:f%d+$" or is_shortcut) then return false end
  end
  return action.type == "button"
end

---What one family lacks of an action.
---@class (private) latch.Lack
---@field action latch.Action
---@field names string[] of the lanes that it should reach and does not
---@field reaches_some boolean
---@field drawback string?

---A family should reach what it was declared to. One that must be enough should also reach what
---any other was declared to.
---@param audit latch.Audit
---@param action latch.Action
---@param family string
---@param must_be_enough boolean
---@return latch.Lack
local function lack_of(audit, action, family, must_be_enough)
  local lack = { action = action, names = {}, reaches_some = false }
  local first, last = ways.lanes(action)
  local is_needed = must_be_enough and not is_tool(action)
  for lane = first, last do
    local is_there, problem = is_reached(audit, action, audit.state.setups[action], lane, family)
    local is_wanted = is_needed and cells.leading_to(action, action.declared, lane)[1]
      or is_reached(audit, action, action.declared, lane, family)
    if is_wanted and not is_there then table.insert(lack.names, cells.row_name(action, lane)) end
    lack.reaches_some, lack.drawback = lack.reaches_some or is_there, lack.drawback or problem
  end
  return lack
end

---@param context latch.Context
---@param family string
---@return boolean
local function blocks(context, family)
  local bit = 2 ^ devices.NUMBERS[FIRST_DEVICES[family]]
  return context.blocks % (2 * bit) >= bit
end

---@param audit latch.Audit
---@param lack latch.Lack
---@param family string
local function find_unreachable(audit, lack, family)
  local because = lack.drawback and ": " .. lack.drawback or ""
  local is_whole = lack.names[1] and not lack.reaches_some
  for _, name in ipairs(is_whole and { lack.action.name } or lack.names) do
    audit:find("unreachable", name, "%s cannot be reached %s%s", name, ways.WITH[family], because)
  end
end

---@param audit latch.Audit
---@param context latch.Context? nil for the base
---@param actions latch.Action[]
---@param family string
---@param must_be_enough boolean
local function audit_layer(audit, context, actions, family, must_be_enough)
  -- A text field is for whoever has a keyboard, but others must not be shut in it.
  local is_for_others = context and context.text and family ~= "keyboard"
  local is_blocked = context and blocks(context, family)
  local lacks, reaches_some = {}, false
  for _, action in ipairs(actions) do
    local lack = lack_of(audit, action, family, must_be_enough)
    reaches_some = reaches_some or lack.reaches_some
    lacks[#lacks + 1] = lack.names[1] and lack or nil
  end
  if context and is_blocked and lacks[1] and not reaches_some then
    local message = 'the context "%s" hides what is below it, and nothing in it can be reached %s'
    return audit:find("stranded", lacks[1].action.name, message, context.name, ways.WITH[family])
  end
  for _, lack in ipairs(lacks) do
    find_unreachable(
      audit,
      is_for_others and lack_of(audit, lack.action, family, false) or lack,
      family
    )
  end
end

---The keyboard and the pads, as far as they are heard and the game has bound them. If that leaves
---a player with nothing at all, whatever is heard.
---@param audit latch.Audit
---@return string[]
local function usual_families(audit)
  local heard, bound, families = audit.state.devices, {}, {}
  for _, action in ipairs(audit.actions) do
    for _, way in ipairs(is_tool(action) and {} or ways.all(action, action.declared)) do
      if devices.hear(heard, way.chord) then bound[way.chord.trigger.family] = true end
    end
  end
  for device in pairs(next(bound) == nil and heard or {}) do
    bound[device:find "^pad" and "pads" or device] = true
  end
  for _, family in ipairs(FAMILIES) do
    families[#families + 1] = IS_MAIN[family] and bound[family] and family or nil
  end
  return families
end

---@param audit latch.Audit
---@param is_usual boolean whether the script has left it open which families must be enough
function reach.audit(audit, is_usual)
  local contexts, layers = audit.state.map.contexts, {}
  if is_usual then audit.families = usual_families(audit) end
  for number = 0, #contexts do
    layers[number] = {}
  end
  for _, action in ipairs(audit.actions) do
    table.insert(layers[action.context], action)
  end
  local must_be_enough = tables.set(audit.families)
  for _, family in ipairs(is_usual and FAMILIES or audit.families) do
    for number = 0, #contexts do
      audit_layer(audit, contexts[number], layers[number], family, must_be_enough[family] or false)
    end
  end
end

return reach
