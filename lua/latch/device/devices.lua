-- The devices: their names, sets of them, and the objects that answer for them.
local check = require "latch.base.check"
local core = require "latch.core"
local rows = require "latch.source.rows"
local sources = require "latch.source.sources"
local suggest = require "latch.base.suggest"
local tables = require "latch.base.tables"

---@alias latch.DeviceName
---| ("keyboard"|"mouse"|"touch"|"pads"|"joysticks")
---| ("pad1"|"pad2"|"pad3"|"pad4"|"pad5"|"pad6"|"pad7"|"pad8")
---| ("pad9"|"pad10"|"pad11"|"pad12"|"pad13"|"pad14"|"pad15"|"pad16")
---| ("joy1"|"joy2"|"joy3"|"joy4"|"joy5"|"joy6"|"joy7"|"joy8")
---@alias (private) latch.DeviceSet table<string, true>

local devices = {}

local LONGEST_LIST = 64

-- The kinds that a player can have, in order and by the names of their devices.
local KINDS, KIND_OF = {}, {}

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
local NO_LIST = {}

---A kind with no devices is a part of those of the kind before it.
local function add_kind(kind)
  HOMES[kind.prefix] = kind[1] and tables.set(kind) or HOMES[KINDS[#KINDS].prefix]
  KINDS[#KINDS + 1] = kind[1] and kind or nil
  if kind.is_pluggable then MEANINGS[kind.family] = HOMES[kind.prefix] end
  for slot, name in ipairs(kind) do
    MEANINGS[name], devices.ALL[name], KIND_OF[name] = { [name] = true }, true, kind
    devices.NUMBERS[name] = kind.first_device + slot - 1
  end
end

for _, kind in ipairs(rows.ALL_KINDS) do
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
    if not meaning then core.raise(suggest.unknown_among("device", device, MEANINGS)) end
    tables.copy(meaning, set)
  end
  return set
end

---Raises as `devices.set` does, and makes no garbage for a list that is right.
---@param list any
---@param name string of the argument
---@param option string? a key that the list may have besides
function devices.check_list(list, name, option)
  if MEANINGS[list] then return end
  local count, is_right = 0, type(list) == "table"
  for key in pairs(is_right and list or NO_LIST) do
    if key ~= option then
      count = count + 1
      is_right = is_right and count <= LONGEST_LIST and MEANINGS[rawget(list, count)] ~= nil
    end
  end
  if is_right then return end
  if option and type(list) == "table" then
    list = tables.copy(list)
    list[option] = nil
  end
  devices.set(list, name)
end

---@param device string
---@param list string|string[] that has been checked
---@return boolean?
function devices.is_among(device, list)
  if type(list) == "string" then return MEANINGS[list][device] end
  for _, name in pairs(list) do
    if MEANINGS[name][device] then return true end
  end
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

---The bits of what each name means.
---@type table<string, integer>
devices.BITS = {}
for name, meaning in pairs(MEANINGS) do
  devices.BITS[name] = devices.bits(meaning)
end

---@param device string
---@param bits number
---@return boolean
function devices.is_in(device, bits)
  return bits % (2 * devices.BITS[device]) >= devices.BITS[device]
end

---The devices that have a source.
---@param source latch.Source
---@return latch.DeviceSet
function devices.with(source)
  return HOMES[source.prefix]
end

---Whether a set has a device for each source of a binding.
---@param set latch.DeviceSet
---@param chord latch.Binding
---@return boolean
function devices.hear(set, chord)
  for place = 1, #chord.modifiers + 1 do
    local is_heard = false
    for device in pairs(devices.with(chord.modifiers[place] or chord.trigger)) do
      is_heard = is_heard or set[device]
    end
    if not is_heard then return false end
  end
  return true
end

---What the devices of one kind answer to.
---@param kind latch.DeviceKind
---@param known table<string, integer> the sources' numbers, by name without the prefix
---@param zones latch.ZoneSources?
---@return latch.DeviceState
local function vocabulary(kind, known, zones)
  ---@type table<string, integer>, table<string, integer>
  local cells, spellings = known, {}
  for name in pairs(sources.CONTROLS_ONLY) do
    if known[name] then
      cells = tables.copy(known)
      cells[name] = nil
    end
  end
  ---@class (private) latch.DeviceState
  local state = { methods = core.methods[kind.name], cells = cells, zones = zones }
  function state.resolve(name)
    if spellings[name] then return spellings[name] end
    local source, problem = sources.find_on(kind.prefix, kind.name, name, zones)
    spellings[name] = source and source.id
    return spellings[name], problem
  end
  return state
end

local STATES, CLASSES = {}, 0
for _, kind in ipairs(KINDS) do
  STATES[kind] = vocabulary(kind, sources.by_prefix[kind.prefix])
  CLASSES = CLASSES + core.classes[kind.name]
end

---@class latch.Device
local Device = {}

---The names that its queries take, sorted.
---@return string[]
function Device:sources()
  local state = core.state(self, CLASSES)
  if not state.names or state.zones then
    local names = {}
    for _, id in pairs(state.cells) do
      names[sources.numbered(id, {}).name:match ":(.*)"] = true
    end
    for _, source in pairs(state.zones or {}) do
      names[source.name:match ":(.*)"] = true
    end
    state.names = tables.sorted_keys(names)
  end
  state.listed = tables.reuse(state.listed, state.names)
  return state.listed
end

for _, state in pairs(STATES) do
  check.publish(state.methods, Device)
end

local function create_kind(input, kind, state)
  local slots = {}
  for slot = 1, #kind do
    slots[slot] = core.new_device(input, state, kind.first_device + slot - 1)
  end
  return kind.is_pluggable and slots or slots[1]
end

---Their many sources are loaded on first use. A game that calls on one wants them reported.
---@param input latch.Input
---@param fields table
local function offer_joysticks(input, fields)
  local function find(_, field)
    if field ~= "joysticks" then return core.methods.input[field] end
    local state = vocabulary(rows.KINDS.joy, require("latch.source.joysticks").ids)
    state.methods = {}
    for name, method in pairs(core.methods.joy) do
      state.methods[name] = core.guard(function(self, ...)
        core.state(self, core.classes.joy)
        core.want_joysticks(input)
        state.methods[name] = method
        return method(self, ...)
      end)
    end
    fields.joysticks = create_kind(input, rows.KINDS.joy, state)
    return fields.joysticks
  end
  setmetatable(fields, { __index = core.guard(find) })
end

---Gives a new input its `keyboard`, `mouse`, `touch` and `pads`, and on first use its `joysticks`.
---@param input latch.Input
---@param fields table
---@param zones latch.ZoneSources
function devices.create(input, fields, zones)
  for _, kind in ipairs(KINDS) do
    local state = STATES[kind]
    if kind.name == "touch" then state = vocabulary(kind, state.cells, zones) end
    if kind.name ~= "joy" then
      fields[kind.is_pluggable and kind.family or kind.name] = create_kind(input, kind, state)
    end
  end
  offer_joysticks(input, fields)
end

---Naming a joystick in a list of devices also asks for them.
---@param input latch.Input
---@param set latch.DeviceSet
function devices.want(input, set)
  for name in pairs(set ~= devices.ALL and HOMES.joy or {}) do
    if set[name] then return core.want_joysticks(input) end
  end
end

---@param fields table those that `devices.create` filled in
---@param name any
---@return any
function devices.named(fields, name)
  if check.type(name, "name", "string") == "window" or name == "script" then return nil end
  if not devices.ALL[name] then core.raise(suggest.unknown_among("device", name, devices.ALL)) end
  local kind = KIND_OF[name]
  if not kind.is_pluggable then return fields[name] end
  return fields[kind.family][devices.NUMBERS[name] - kind.first_device + 1]
end

return devices
