-- The rules "hold", "chord" and "analog": what accessibility checklists warn of. What a player has
-- chosen for themselves is no barrier to them, so the declaration must have it too.
local cells = require "latch.player.cells"
local devices = require "latch.device.devices"
local options = require "latch.action.options"
local ways = require "latch.tools.audit.ways"

local access = {}

-- Nobody chooses a longer hold on purpose.
local LONGEST_CHOSEN_HOLD_SECONDS = 5

---@param audit latch.Audit
---@param action latch.Action
local function audit_hold(audit, action)
  local seconds = options.get(audit.state.setups[action], "hold")
  local is_imposed = options.get(action.declared, "hold") > 0
    or seconds > LONGEST_CHOSEN_HOLD_SECONDS
  if seconds > 0 and is_imposed then
    local message = "%s has to be held for %.14g s, which not every player can do"
    audit:find("hold", action.name, message, action.name, seconds)
  end
end

---@param chord latch.Binding
---@return boolean
local function takes_two_at_once(chord)
  return not ways.holds_for_all(chord, function(source)
    return source == chord.trigger or ways.is_sticky(source)
  end)
end

---One of a family's ways to a lane, if all of them are chords.
---@param audit latch.Audit
---@param bindings latch.Binding[]
---@param family string
---@return latch.Binding?
local function only_chord(audit, bindings, family)
  local found
  for _, chord in ipairs(bindings) do
    if ways.is_in(chord, family) and devices.hear(audit.state.devices, chord) then
      if not takes_two_at_once(chord) then return nil end
      found = found or chord
    end
  end
  return found
end

---@param audit latch.Audit
---@param action latch.Action
---@param family string
local function audit_chords(audit, action, family)
  local first, last = ways.lanes(action)
  for lane = first, last do
    local chord =
      only_chord(audit, cells.leading_to(action, audit.state.setups[action], lane), family)
    if chord and only_chord(audit, cells.leading_to(action, action.declared, lane), family) then
      local message = "%s can be reached %s only by a chord, %s, which not every player can press"
      return audit:find("chord", action.name, message, action.name, ways.WITH[family], chord.text)
    end
  end
end

---A trigger or a pedal can be pressed like a button, and a notch of the wheel is a click.
---@param source latch.Source
---@return boolean
local function is_analog(source)
  return source.is_delta
    or source.nature == "analog" and (source.part or source.form == "vector") and true
    or false
end

---One of an action's bindings, if all of them are analog.
---@param audit latch.Audit
---@param action latch.Action
---@param setup latch.Setup
---@return latch.Binding?
local function only_analog(audit, action, setup)
  local found
  for _, way in ipairs(ways.all(action, setup)) do
    if devices.hear(audit.state.devices, way.chord) then
      if not is_analog(way.chord.trigger) then return nil end
      found = found or way.chord
    end
  end
  return found
end

---@param audit latch.Audit
function access.audit(audit)
  for _, action in ipairs(audit.actions) do
    audit_hold(audit, action)
    for _, family in ipairs(audit.families) do
      audit_chords(audit, action, family)
    end
    local chord = only_analog(audit, action, audit.state.setups[action])
    if chord and only_analog(audit, action, action.declared) then
      local message = "%s has only analog sources, such as %s: give it keys or buttons too"
      audit:find("analog", action.name, message, action.name, chord.text)
    end
  end
end

return access
