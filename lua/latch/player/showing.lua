-- Which of an action's bindings a prompt shows, and as on which kind of pad.
local cells = require "latch.player.cells"
local check = require "latch.base.check"
local core = require "latch.core"
local devices = require "latch.device.devices"
local glyphs = require "latch.player.glyphs"
local pictures = require "latch.player.pictures"
local sources = require "latch.source.sources"
local suggest = require "latch.base.suggest"
local tables = require "latch.base.tables"

---What a prompt is for.
---@class (private) latch.Audience
---@field devices latch.DeviceSet
---@field family string? if only that one's sources count
---@field kind string? of pad, unless it follows from the devices

local showing = {}

local DESK, PADS = tables.set { "keyboard", "mouse" }, devices.set("pads", "")
-- As people say them: W, A, S, D.
local READING_ORDER = { [0] = {}, { 1, 2 }, { 3, 1, 4, 2 } }

---By each name that a script can give.
---@type table<string, latch.Audience>
local AUDIENCES = { pads = { devices = PADS }, keyboard = { devices = DESK } }
for family in pairs(sources.FAMILIES) do
  AUDIENCES[family] = AUDIENCES[family] or { devices = devices.ALL, family = family }
end
for name in pairs(devices.ALL) do
  AUDIENCES[name] = AUDIENCES[name] or { devices = { [name] = true } }
end
for kind in pairs(pictures.KINDS) do
  AUDIENCES[kind] = { devices = PADS, kind = kind }
end

---@param name any of a device, a family or a kind of pad
---@return latch.Audience
function showing.audience(name)
  local audience = AUDIENCES[check.type(name, "device", "string")]
  return check.must(audience, not audience and suggest.unknown("device", name, AUDIENCES) or nil)
end

---@param number integer? of its labels
---@param maker string? nil if the slot has never had a pad
---@return string?
local function kind_of(number, maker)
  return pictures.NUMBERED[number] or maker
end

---The kind of the first pad of a set that is connected, or else of the first that was.
---@param input latch.Input
---@param among latch.DeviceSet
---@return string
function showing.kind_among(input, among)
  local unplugged
  for slot, pad in ipairs(input.pads) do
    local kind = among["pad" .. slot] and kind_of(core.pad_labels(pad))
    if kind and pad:connected() then return kind end
    unplugged = unplugged or kind
  end
  return unplugged or "generic"
end

---What a player's prompts are for, unless the script says.
---@param controls latch.Controls
---@param state latch.ControlsState
---@return latch.Audience?
local function favourite(controls, state)
  local seat_pad = not next(state.devices) and state.seat_pad
  return state.preferred
    or seat_pad and { devices = PADS, kind = kind_of(seat_pad[1], seat_pad[2]) }
    or AUDIENCES[core.prompt_device(controls)]
end

---The kind of pad that an audience has. With no one pad in it, that is the player's own.
---@param controls latch.Controls
---@param audience latch.Audience?
---@return string
function showing.kind_for(controls, audience)
  local state = core.state(controls, core.classes.controls)
  for _, each in ipairs { audience or {}, favourite(controls, state) } do
    local first = next(each.devices or {})
    if each.kind then return each.kind end
    if PADS[first] and not next(each.devices, first) then
      return showing.kind_among(state.input, each.devices)
    end
  end
  return showing.kind_among(state.input, state.devices)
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

---@param bindings latch.Binding[]
---@param audience latch.Audience
---@return latch.Binding?
local function first_for(bindings, audience)
  for _, chord in ipairs(bindings) do
    local is_of_family = (audience.family or chord.trigger.family) == chord.trigger.family
    for device in pairs(is_of_family and devices.with(chord.trigger) or {}) do
      if audience.devices[device] then return chord end
    end
  end
end

---The bindings that stand for an action that has only directions for an audience.
---@param action latch.Action
---@param setup latch.Setup
---@param audience latch.Audience
---@return latch.Binding[]
local function directions_for(action, setup, audience)
  local by_lane, in_order = {}, {}
  for _, lane in ipairs(READING_ORDER[action.dimensions]) do
    by_lane[lane] = first_for(setup.lanes[lane], audience)
    in_order[#in_order + 1] = by_lane[lane]
  end
  local whole = cells.whole(action, by_lane)
  return whole and { whole } or in_order
end

---@param target latch.Target
---@param setup latch.Setup
---@param audience latch.Audience
---@return latch.Binding[] shown
---@return string? side of the mouse's motion, which is no cell
local function choose(target, setup, audience)
  local first = first_for(setup.lanes[target.lane], audience)
  if first then return { first } end
  if target.lane == 0 then return directions_for(target.action, setup, audience) end
  for _, whole in ipairs(setup.lanes[0]) do
    local part = cells.parts(target.action, whole)[target.lane]
    local side = not part and cells.sides(target.action, whole.trigger)[target.lane] or nil
    if (part or side) and first_for({ whole }, audience) then return { part or whole }, side end
  end
  return {}
end

---Tries the favourite, then keyboard and mouse, then whatever else the player has.
---@param controls latch.Controls
---@param state latch.ControlsState
---@return latch.Audience[]
local function audiences_of(controls, state)
  local desk = { devices = { keyboard = state.devices.keyboard, mouse = state.devices.mouse } }
  local first = favourite(controls, state)
  local is_at_desk = first == AUDIENCES.keyboard or first == AUDIENCES.mouse
  if not first or (is_at_desk and first ~= state.preferred) then first = desk end
  return { first, desk, { devices = state.devices } }
end

---@param controls latch.Controls
---@param target latch.Target
---@param only latch.Audience?
---@return latch.Glyph[]
function showing.prompt(controls, target, only)
  local state, parts = core.state(controls, core.classes.controls), {}
  for _, audience in ipairs(only and { only } or audiences_of(controls, state)) do
    local shown, side = choose(target, state.setups[target.action], audience)
    local kind = shown[1] and showing.kind_for(controls, only)
    for _, chord in ipairs(shown) do
      showing.add(parts, state.input, chord, kind, side)
    end
    if parts[1] then break end
  end
  return parts
end

return showing
