-- Every source that a binding or a device query can name.
local core = require "latch.core"
local keys = require "latch.source.keys"
local misnomers = require "latch.source.misnomers"
local suggest = require "latch.base.suggest"
local text = require "latch.base.text"

---@class (private) latch.Source
---@field name string in canonical spelling, with its prefix
---@field prefix "key"|"char"|"mouse"|"touch"|"pad"
---@field family "desk"|"touch"|"pad" the devices that `rebind` replaces together
---@field id integer the core's number; for a character, that of its key on a US board
---@field form "button"|"axis"|"vector"
---@field is_delta boolean
---@field base string the name without its part
---@field part string? "left", "x" and so on
---@field character integer?

local sources = {}

sources.PREFIXES = "key:, char:, mouse:, touch: or pad:"

local FAMILIES = { key = "desk", char = "desk", mouse = "desk", touch = "touch", pad = "pad" }
local ALIASES = {
  ["pad:a"] = "pad:south",
  ["pad:b"] = "pad:east",
  ["pad:x"] = "pad:west",
  ["pad:y"] = "pad:north",
}

---@type table<string, latch.Source>
sources.by_name = {}
---@type table<integer, latch.Source>
sources.by_id = {}

---@param name string
---@param id integer
local function add(name, id)
  local base, part = name:match "^([^.]+)%.(.+)$"
  local prefix = name:match "^[a-z]+"
  local form = (part == "x" or part == "y") and "axis"
    or core.sources[name .. ".x"] and "vector"
    or "button"
  if base == "mouse:motion" and form == "button" then return end
  sources.by_id[id] = {
    name = name,
    prefix = prefix,
    family = FAMILIES[prefix],
    id = id,
    form = form,
    is_delta = prefix == "mouse" and form ~= "button",
    base = base or name,
    part = part,
  }
  sources.by_name[name] = sources.by_id[id]
end

-- What a key of a US board types without Shift, and with it.
local US_SHIFT_PAIRS = [[`~ 1! 2@ 3# 4$ 5% 6^ 7& 8* 9( 0) -_ =+ [{ ]} \| ;: '" ,< .> /?]]
local US_KEYS = {}
for code, key in pairs(keys) do
  add("key:" .. key.name, code)
  if key.character then US_KEYS[key.character] = code end
end
for plain, shifted in US_SHIFT_PAIRS:gmatch "(%S)(%S)" do
  US_KEYS[shifted:byte()] = US_KEYS[plain:byte()]
end
for name, id in pairs(core.sources) do
  add(name, id)
end
for alias, name in pairs(ALIASES) do
  sources.by_name[alias] = sources.by_name[name]
end

local BYTE_ORDER_MARK = 0xFEFF

---Control characters and spaces are not, and would not survive in a settings file.
---@param code integer
---@return boolean
local function is_printed(code)
  return code > 0x20 and (code < 0x7F or code > 0xA0) and code ~= BYTE_ORDER_MARK
end

---@param character string
---@return latch.Source?
---@return string? problem
local function character_source(character)
  local code = text.decode(character)
  if not code or not is_printed(code) then
    local accent = character:find "^.+\204[\128-\191]$" and ", whose accent is a second one" or ""
    local quoted = suggest.quote(character)
    return nil, "char: takes one printed character in UTF-8, got " .. quoted .. accent
  end
  code = text.small(code)
  local name = "char:" .. text.encode(code)
  return {
    name = name,
    prefix = "char",
    family = FAMILIES.char,
    id = US_KEYS[code] or core.numbers.no_source,
    form = "button",
    is_delta = false,
    base = name,
    character = code,
  }
end

---By prefix, the sources under their names without it.
---@type table<string, table<string, latch.Source>>
sources.by_prefix = { key = {}, mouse = {}, touch = {}, pad = {} }
for name, source in pairs(sources.by_name) do
  sources.by_prefix[source.prefix][name:sub(#source.prefix + 2)] = source
end

---The source that an unknown one was probably meant for. Both are without their prefix.
---@param prefix string
---@param name string
---@param is_terse boolean? leaves out the search by spelling, which is slow
---@return string?
function sources.meant(prefix, name, is_terse)
  local known, folded = sources.by_prefix[prefix], text.fold(name)
  if prefix == "key" and #name == 1 and US_KEYS[name:byte()] then
    return keys[US_KEYS[name:byte()]].name
  end
  local modifier, trigger = folded:match "^([a-z]+)%-([a-z0-9]+)$"
  if known[modifier] and known[trigger] then return modifier .. "+" .. trigger end
  -- Every name of two letters is one edit from some key's.
  if misnomers[prefix][folded] or is_terse or #name <= 2 then return misnomers[prefix][folded] end
  return suggest.nearest(name, known)
end

---@param prefix string in small letters
---@param name string without the prefix, in any letter case
---@param is_terse boolean?
---@return latch.Source?
---@return string? problem
function sources.find(prefix, name, is_terse)
  if prefix == "char" then return character_source(name) end
  local full = prefix .. ":" .. text.fold(name)
  if sources.by_name[full] then return sources.by_name[full] end
  if not FAMILIES[prefix] then
    local advice = prefix:find "^pad[0-9s]+$" and " (`devices` says which pads are heard)" or ""
    return nil, suggest.quote(full) .. " needs another prefix: " .. sources.PREFIXES .. advice
  end
  local meant = sources.meant(prefix, name, is_terse)
  return nil, suggest.mistaken("source", full, meant and prefix .. ":" .. meant)
end

---The same, for the name that one device takes.
---@param prefix string
---@param device string for messages
---@param name string
---@return latch.Source?
---@return string? problem
function sources.find_on(prefix, device, name)
  local source = sources.by_prefix[prefix][text.fold(name)]
  if source then return source end
  if name:find "[:+]" then
    return nil, "a device takes one source with no prefix, got " .. suggest.quote(name)
  end
  return nil, suggest.mistaken(device .. " source", name, sources.meant(prefix, name))
end

local function range(first, last)
  return { core.sources[first], core.sources[last] }
end

local GROUPS = {
  ["key:any"] = { { 0, core.numbers.last_key } },
  ["mouse:any"] = { range("mouse:left", "mouse:x2") },
  ["pad:any"] = { range("pad:south", "pad:dpad.down") },
  ["touch:any"] = {
    { core.numbers.first_finger, core.numbers.first_finger + core.numbers.fingers - 1 },
  },
}

---The modifiers, in the order of their bits in the core and of their places in a chord.
sources.MODIFIERS = { "ctrl", "shift", "alt", "gui" }
for _, name in ipairs(sources.MODIFIERS) do
  local left, right = sources.by_name["key:l" .. name].id, sources.by_name["key:r" .. name].id
  GROUPS["key:" .. name] = { { left, left }, { right, right } }
end

local PART_DIRECTIONS = { x = { "left", "right" }, y = { "up", "down" } }
local ALL_DIRECTIONS = { "left", "right", "up", "down" }
for _, direction in ipairs(ALL_DIRECTIONS) do
  local cross, stick = "pad:dpad." .. direction, "pad:leftstick." .. direction
  GROUPS["pad:nav." .. direction] = { range(cross, cross), range(stick, stick) }
end

---The directions of its base that a two-dimensional source, or a part of one, covers.
---@param source latch.Source
---@return string[]
function sources.directions(source)
  return PART_DIRECTIONS[source.part] or source.part and { source.part } or ALL_DIRECTIONS
end

---The runs of ids, each `{ first, last }`, of the keys or buttons that a source stands for.
---@param source latch.Source
---@return integer[][]
function sources.ranges(source)
  return GROUPS[source.name] or { { source.id, source.id } }
end

---The same, one id after the other.
---@param source latch.Source
---@return integer[]
function sources.ids(source)
  local ids = {}
  for _, run in ipairs(sources.ranges(source)) do
    for id = run[1], run[2] do
      ids[#ids + 1] = id
    end
  end
  return ids
end

return sources
