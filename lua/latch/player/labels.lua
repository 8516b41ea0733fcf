-- What is printed on keys and buttons, and which of an action's bindings to show.
local core = require "latch.core"
local devices = require "latch.device.devices"
local keys = require "latch.source.keys"
local tables = require "latch.base.tables"
local text = require "latch.base.text"

local labels = {}

-- Everything else is labelled by its name.
local COMMON = {
  ["key:gui"] = "GUI",
  ["key:any"] = "Any Key",
  ["mouse:left"] = "Left Click",
  ["mouse:right"] = "Right Click",
  ["mouse:middle"] = "Middle Click",
  ["mouse:x1"] = "Mouse 4",
  ["mouse:x2"] = "Mouse 5",
  ["mouse:any"] = "Click",
  ["mouse:motion"] = "Mouse",
  ["touch:any"] = "Touch",
  ["pad:any"] = "Any Button",
  ["pad:dpad"] = "D-Pad",
  ["pad:nav"] = "D-Pad",
  ["pad:leftstick"] = "Left Stick",
  ["pad:rightstick"] = "Right Stick",
  ["pad:paddle1"] = "P1",
  ["pad:paddle2"] = "P2",
  ["pad:paddle3"] = "P3",
  ["pad:paddle4"] = "P4",
}

local KIND_COLUMNS = { generic = 1, xbox = 2, playstation = 3, nintendo = 4 }
local BY_KIND = {
  ["pad:south"] = { "A", "A", "Cross", "B" },
  ["pad:east"] = { "B", "B", "Circle", "A" },
  ["pad:west"] = { "X", "X", "Square", "Y" },
  ["pad:north"] = { "Y", "Y", "Triangle", "X" },
  ["pad:back"] = { "Back", "View", "Share", "Minus" },
  ["pad:start"] = { "Start", "Menu", "Options", "Plus" },
  ["pad:guide"] = { "Guide", "Xbox", "PS", "Home" },
  ["pad:misc"] = { "Misc", "Share", "Mute", "Capture" },
  ["pad:leftshoulder"] = { "LB", "LB", "L1", "L" },
  ["pad:rightshoulder"] = { "RB", "RB", "R1", "R" },
  ["pad:lefttrigger"] = { "LT", "LT", "L2", "ZL" },
  ["pad:righttrigger"] = { "RT", "RT", "R2", "ZR" },
  ["pad:leftclick"] = { "LS", "LS", "L3", "LS" },
  ["pad:rightclick"] = { "RS", "RS", "R3", "RS" },
}

-- The keys whose label follows the layout, though a US board has nothing in their place.
local EXTRA_PRINTED_KEYS =
  tables.set { "nonushash", "nonusbackslash", "international1", "international3" }

---@param word string
---@return string
local function capitalised(word)
  return text.encode(text.capital(word:byte())) .. word:sub(2)
end

---@param input latch.Input
---@param key latch.Key
---@return string
local function key_label(input, key)
  local typed = core.character(input, key.code)
  local is_printed = key.character or EXTRA_PRINTED_KEYS[key.name]
  return is_printed and typed > 0x20 and text.encode(text.capital(typed)) or key.label
end

---@param input latch.Input
---@param source latch.Source
---@param kind string
---@return string
local function source_label(input, source, kind)
  if source.character then return text.encode(text.capital(source.character)) end
  if keys[source.id] then return key_label(input, keys[source.id]) end
  if BY_KIND[source.name] then return BY_KIND[source.name][KIND_COLUMNS[kind]] end
  local label = COMMON[source.base] or capitalised(source.base:sub(#source.prefix + 2))
  return source.part and label .. " " .. capitalised(source.part) or label
end

---The kind of the first connected pad of a set.
---@param input latch.Input
---@param among latch.DeviceSet
---@return string
function labels.pad_kind(input, among)
  for slot, pad in ipairs(input.pads) do
    if among["pad" .. slot] and pad:connected() then return pad:kind() or "generic" end
  end
  return "generic"
end

---@param input latch.Input
---@param chord latch.Binding
---@param kind string of pad
---@return string
function labels.of(input, chord, kind)
  local parts = {}
  for place = 1, #chord.modifiers + 1 do
    parts[place] = source_label(input, chord.modifiers[place] or chord.trigger, kind)
  end
  return table.concat(parts, "+")
end

---@param bindings latch.Binding[]
---@param among latch.DeviceSet
---@return latch.Binding?
local function first_on(bindings, among)
  for _, chord in ipairs(bindings) do
    for device in pairs(devices.with(chord.trigger)) do
      if among[device] then return chord end
    end
  end
end

-- As people say them: W, A, S, D.
local READING_ORDER = { [0] = {}, { 1, 2 }, { 3, 1, 4, 2 } }

---The label of an action or direction on some of the player's devices, if it has one there.
---@param state latch.ControlsState
---@param target latch.Target
---@param among latch.DeviceSet
---@return string?
local function prompt_on(state, target, among)
  local action, input = target.action, state.input
  local lanes, kind = state.setups[action].lanes, labels.pad_kind(input, among)
  local own, listed = first_on(lanes[target.lane], among), first_on(lanes[0], among)
  if own then return labels.of(input, own, kind) end
  if listed then
    return labels.of(input, listed, kind) .. " " .. capitalised(action.directions[target.lane])
  end
  local parts = {}
  for _, lane in ipairs(target.lane == 0 and READING_ORDER[action.dimensions] or {}) do
    local chord = first_on(lanes[lane], among)
    parts[#parts + 1] = chord and labels.of(input, chord, kind)
  end
  return parts[1] and table.concat(parts, "/")
end

local DESK = tables.set { "keyboard", "mouse" }

---Prefers the last device, then keyboard and mouse, then whatever else the player has.
---@param state latch.ControlsState
---@param target latch.Target
---@param last_device string?
---@return string?
function labels.prompt(state, target, last_device)
  local desk = { keyboard = state.devices.keyboard, mouse = state.devices.mouse }
  return last_device
      and not DESK[last_device]
      and prompt_on(state, target, { [last_device] = true })
    or prompt_on(state, target, desk)
    or prompt_on(state, target, state.devices)
end

return labels
