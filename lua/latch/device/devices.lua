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

---By the core's numbers, which start at 0.
---@type table<integer, string>
devices.NAMES = { [0] = "keyboard", "mouse", "touch" }
devices.FIRST_PAD = #devices.NAMES + 1

---@type table<string, latch.DeviceSet>
local MEANINGS = { pads = {} }
for slot = 1, core.numbers.pads do
  devices.NAMES[#devices.NAMES + 1] = "pad" .. slot
  MEANINGS.pads["pad" .. slot] = true
end

---@type table<string, integer>
devices.NUMBERS = {}
---@type latch.DeviceSet
devices.ALL = {}
for number = 0, #devices.NAMES do
  local name = devices.NAMES[number]
  MEANINGS[name] = { [name] = true }
  devices.NUMBERS[name] = number
  devices.ALL[name] = true
end
devices.WINDOW = #devices.NAMES + 1
devices.NAMES[devices.WINDOW] = "window"
devices.NAMES[devices.WINDOW + 1] = "script"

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

local HOMES = {
  key = MEANINGS.keyboard,
  char = MEANINGS.keyboard,
  mouse = MEANINGS.mouse,
  touch = MEANINGS.touch,
  pad = MEANINGS.pads,
}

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

local STATES = {
  keyboard = vocabulary("keyboard", "key"),
  mouse = vocabulary("mouse", "mouse"),
  touch = vocabulary("touch", "touch"),
  pad = vocabulary("pad", "pad"),
}
local CLASSES = core.classes.keyboard + core.classes.mouse + core.classes.touch + core.classes.pad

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
  fields.pads = {}
  for number = 0, devices.FIRST_PAD - 1 do
    local name = devices.NAMES[number]
    fields[name] = core.new_device(input, STATES[name], number)
  end
  for slot = 1, core.numbers.pads do
    fields.pads[slot] = core.new_device(input, STATES.pad, devices.FIRST_PAD + slot - 1)
  end
end

---@param fields table those that `devices.create` filled in
---@param name any
---@return any
function devices.named(fields, name)
  local number = devices.NUMBERS[check.type(name, "name", "string")]
  if name == "window" or name == "script" then return nil end
  if not number then core.raise(suggest.unknown("device", name, devices.NUMBERS)) end
  return number < devices.FIRST_PAD and fields[name] or fields.pads[number - devices.FIRST_PAD + 1]
end

return devices
