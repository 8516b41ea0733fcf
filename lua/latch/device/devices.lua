-- The devices: their names, sets of them, and the objects that answer for them.
local check = require "latch.base.check"
local core = require "latch.core"
local sources = require "latch.source.sources"
local suggest = require "latch.base.suggest"
local tables = require "latch.base.tables"

---@alias latch.DeviceName "keyboard"|"mouse"|"touch"|"pads"|"pad1"|"pad2"|"pad3"|"pad4"|string
---@alias (private) latch.DeviceSet table<string, true>

local devices = {}

local LONGEST_LIST = 64

local KINDS = {}

---By the core's numbers, which start at 0.
---@type table<integer, string>
devices.NAMES = {}
---Of the devices that a player can have.
---@type table<string, integer>
devices.NUMBERS = {}
---@type latch.DeviceSet
devices.ALL = {}

---What each name in a list of devices stands for, and which devices have the sources of a prefix.
---@type table<string, latch.DeviceSet>, table<string, latch.DeviceSet>
local MEANINGS, HOMES = {}, {}

---@param kind latch.DeviceKind
local function add_kind(kind)
  KINDS[#KINDS + 1], HOMES[kind.prefix] = kind, tables.set(kind)
  if kind.is_pluggable then MEANINGS[kind.name .. "s"] = HOMES[kind.prefix] end
  for slot, name in ipairs(kind) do
    MEANINGS[name], devices.ALL[name] = { [name] = true }, true
    devices.NUMBERS[name] = kind.first_device + slot - 1
  end
end

for _, kind in ipairs(core.kinds()) do
  for slot, name in ipairs(kind) do
    devices.NAMES[kind.first_device + slot - 1] = name
  end
  if kind.prefix then add_kind(kind) end
  if kind.name == "window" then devices.WINDOW = kind.first_device end
end
HOMES.char = HOMES.key
devices.FIRST_PAD = devices.NUMBERS.pad1

---The core's set of everything, injected values included.
devices.EVERYTHING = 2 ^ (#devices.NAMES + 1) - 1

---@param value any
---@return boolean
function devices.is_name(value)
  return MEANINGS[value] ~= nil
end

---@param list any
---@param name string of the argument
---@return latch.DeviceSet
function devices.set(list, name)
  local set = {}
  for _, device in ipairs(check.list(list, name, LONGEST_LIST)) do
    local meaning = MEANINGS[check.type(device, "a device", "string")]
    if not meaning then core.raise(suggest.unknown("device", device, MEANINGS)) end
    for member in pairs(meaning) do
      set[member] = true
    end
  end
  return set
end

---@param set latch.DeviceSet
---@return number
function devices.bits(set)
  local bits = 0
  for name in pairs(set) do
    bits = bits + 2 ^ devices.NUMBERS[name]
  end
  return bits
end

---The devices that have a source.
---@param source latch.Source
---@return latch.DeviceSet
function devices.with(source)
  return HOMES[source.prefix]
end

---What the devices of one class answer to.
---@param class string
---@param prefix string
---@return latch.DeviceState
local function vocabulary(class, prefix)
  ---@type table<string, integer>, table<string, true>
  local cells, canonical = {}, {}
  for name, source in pairs(sources.by_prefix[prefix]) do
    cells[name] = source.id
    canonical[source.name:sub(#prefix + 2)] = true
  end
  local spellings = {}
  ---@class (private) latch.DeviceState
  local state = { methods = core.methods[class], cells = cells, canonical = canonical }
  function state.resolve(name)
    if spellings[name] then return spellings[name] end
    local source, problem = sources.find_on(prefix, class, name)
    spellings[name] = source and source.id
    return spellings[name], problem
  end
  return state
end

local STATES, CLASSES = {}, 0
for _, kind in ipairs(KINDS) do
  STATES[kind] = vocabulary(kind.name, kind.prefix)
  CLASSES = CLASSES + core.classes[kind.name]
end

---@class latch.Device
local Device = {}

---The names that its queries take, sorted.
---@return string[]
function Device:sources()
  return tables.sorted_keys(core.state(self, CLASSES).canonical)
end

for _, state in pairs(STATES) do
  check.publish(state.methods, Device)
end

---Gives a new input its `keyboard`, `mouse`, `touch` and `pads`.
---@param input latch.Input
---@param fields table
function devices.create(input, fields)
  for _, kind in ipairs(KINDS) do
    local slots = {}
    for slot = 1, #kind do
      slots[slot] = core.new_device(input, STATES[kind], kind.first_device + slot - 1)
    end
    fields[kind.is_pluggable and kind.name .. "s" or kind.name] = kind.is_pluggable and slots
      or slots[1]
  end
end

---@param fields table those that `devices.create` filled in
---@param name any
---@return any
function devices.named(fields, name)
  if check.type(name, "name", "string") == "window" or name == "script" then return nil end
  if not devices.ALL[name] then core.raise(suggest.unknown("device", name, devices.ALL)) end
  local kind, slot = name:match "^(%a+)(%d+)$"
  return kind and fields[kind .. "s"][tonumber(slot)] or fields[name]
end

return devices
