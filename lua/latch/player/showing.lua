-- Which of an action's bindings a prompt shows, and as on which kind of pad.
local cells = require "latch.player.cells"
local check = require "latch.base.check"
local core = require "latch.core"
local devices = require "latch.device.devices"
local equipment = require "latch.player.equipment"
local glyphs = require "latch.player.glyphs"
local pictures = require "latch.source.pictures"
local rows = require "latch.source.rows"
local sources = require "latch.source.sources"
local suggest = require "latch.base.suggest"
local tables = require "latch.base.tables"

---The devices that a prompt is for.
---@class (private) latch.Scope
---@field name string? by which a script asks for it
---@field devices latch.DeviceSet
---@field family string? if only that one's sources count
---@field kind string? of pad, unless it follows from the devices
---@field is_shared boolean? it stands for those of its devices that the player has
---@field lost latch.Identity? the pad that stands in for its devices

---Whether a prompt may show a binding.
---@alias (private) latch.Fits fun(chord: latch.Binding): boolean

local showing = {}

local DESK = tables.set { "keyboard", "mouse" }
local PADS, JOYSTICKS = devices.set("pads", ""), devices.set("joysticks", "")
local OWN_PADS = { name = "pads", devices = PADS, is_shared = true }
local PHONES = tables.set { "Android", "iOS" }
-- As people say them: W, A, S, D.
local READING_ORDER = { [0] = {}, { 1, 2 }, { 3, 1, 4, 2 } }

---By each name that a script can give.
---@type table<string, latch.Scope>
local SCOPES = { keyboard = { devices = DESK } }
for name in pairs(devices.ALL) do
  SCOPES[name] = SCOPES[name] or { devices = { [name] = true } }
end
for family in pairs(sources.FAMILIES) do
  SCOPES[family] = SCOPES[family] or { devices = devices.ALL, family = family, is_shared = true }
end
for kind in pairs(pictures.KINDS) do
  SCOPES[kind] = { devices = PADS, kind = kind, is_shared = true }
end
for name, scope in pairs(SCOPES) do
  scope.name = name
end

---@param name any of a device, a family or a kind of pad
---@return latch.Scope
function showing.scope(name)
  local scope = SCOPES[check.type(name, "device", "string")]
  return scope or core.raise(suggest.unknown_among("device", name, SCOPES))
end

---The device that a player who has used none yet most likely has in hand.
local function likeliest(state)
  local has, love = state.devices, rawget(_G, "love")
  for slot, name in ipairs(rows.KINDS.pad) do
    if has[name] and state.input.pads[slot]:connected() then return name end
  end
  local is_on_phone = type(love) == "table" and PHONES[love._os]
  if has.touch and is_on_phone then return "touch" end
  return has.keyboard and "keyboard" or has.mouse and "mouse" or has.touch and "touch" or nil
end

---@param controls latch.Controls
---@return string?
function showing.device(controls)
  local state = core.state(controls, core.classes.controls)
  if state.preferred then return state.preferred.name end
  local used = core.prompt_device(controls) or likeliest(state)
  return used == "mouse" and state.devices.keyboard and "keyboard" or used
end

---What a player's prompts are for, unless the script says. A pad comes with its gyro, and a wheel
---with its pedals.
local function favourite(controls, state)
  local preferred = state.preferred
  if preferred then return preferred == SCOPES.pads and OWN_PADS or preferred end
  local lost = not next(state.devices) and state.seat_device
  if lost and lost.kind then return { devices = PADS, kind = lost.kind, lost = lost } end
  if lost then return SCOPES.joysticks end
  local used = showing.device(controls)
  return JOYSTICKS[used] and SCOPES.joysticks or not DESK[used] and SCOPES[used] or nil
end

---The kind of pad that a scope has. With no one pad in it, that is the player's own.
---@param controls latch.Controls
---@param scope latch.Scope?
---@return string
function showing.kind_for(controls, scope)
  local state = core.state(controls, core.classes.controls)
  for _, each in ipairs { scope or {}, favourite(controls, state) } do
    local first = next(each.devices or {})
    if each.kind then return each.kind end
    if PADS[first] and not next(each.devices, first) then
      return equipment.kind(state.input, each.devices)
    end
  end
  return equipment.kind(state.input, state.devices)
end

---Adds a binding's sources to a prompt.
---@param parts latch.Glyph[]
---@param input latch.Input
---@param chord latch.Binding
---@param kind string
---@param side string?
---@return latch.Glyph[] parts
function showing.add(parts, input, chord, kind, side)
  for place = 1, #chord.modifiers + 1 do
    local modifier = chord.modifiers[place]
    local part = glyphs.of(input, modifier or chord.trigger, kind, not modifier and side or nil)
    part.separator = place > 1 and "+" or parts[1] and "/"
    parts[#parts + 1] = part
  end
  return parts
end

---@param state latch.ControlsState
---@param scope latch.Scope
---@return latch.Fits
local function fits_for(state, scope)
  local among = scope.is_shared and state.devices or scope.devices
  return function(chord)
    local source = chord.trigger
    if (scope.family or source.family) ~= source.family then return false end
    for device in pairs(devices.with(source)) do
      if scope.devices[device] then
        return equipment.offers(state.input, among, source, scope.lost)
      end
    end
    return false
  end
end

local function first_that(bindings, fits)
  for _, chord in ipairs(bindings) do
    if fits(chord) then return chord end
  end
end

---The bindings that stand for an action that has only directions for a scope.
local function directions_for(action, setup, fits)
  local by_lane, in_order = {}, {}
  for _, lane in ipairs(READING_ORDER[action.dimensions]) do
    by_lane[lane] = first_that(setup.lanes[lane], fits)
    in_order[#in_order + 1] = by_lane[lane]
  end
  local whole = cells.whole(action, by_lane)
  return whole and { whole } or in_order
end

---@return latch.Binding[] shown
---@return string? side of a delta, which is no cell
local function choose(target, setup, fits)
  local first = first_that(setup.lanes[target.lane], fits)
  if first then return { first } end
  if target.lane == 0 then return directions_for(target.action, setup, fits) end
  for _, whole in ipairs(setup.lanes[0]) do
    local part = cells.parts(target.action, whole)[target.lane]
    local side = not part and cells.sides(target.action, whole.trigger)[target.lane] or nil
    if (part or side) and fits(whole) then return { part or whole }, side end
  end
  return {}
end

---Tries the favourite, then keyboard and mouse, then whatever else the player has.
local function scopes_of(controls, state)
  local desk = { devices = { keyboard = state.devices.keyboard, mouse = state.devices.mouse } }
  return { favourite(controls, state) or desk, desk, { devices = state.devices } }
end

---@param controls latch.Controls
---@param target latch.Target
---@param only latch.Scope?
---@return latch.Glyph[]
function showing.prompt(controls, target, only)
  local state, parts = core.state(controls, core.classes.controls), {}
  for _, scope in ipairs(only and { only } or scopes_of(controls, state)) do
    local shown, side = choose(target, state.setups[target.action], fits_for(state, scope))
    local kind = shown[1] and showing.kind_for(controls, only)
    for _, chord in ipairs(shown) do
      showing.add(parts, state.input, chord, kind, side)
    end
    if parts[1] then break end
  end
  return parts
end

return showing
