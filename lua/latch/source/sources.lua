-- Every source that a binding or a device query can name.
local core = require "latch.core"
local keys = require "latch.source.keys"
local misnomers = require "latch.source.misnomers"
local suggest = require "latch.base.suggest"
local text = require "latch.base.text"

---@class (private) latch.Source
---@field name string in canonical spelling, with its prefix
---@field prefix string
---@field family string the devices that `rebind` replaces together
---@field id integer the core's number; for a character, that of its key on a US board
---@field form "button"|"axis"|"vector"
---@field nature "button"|"analog"|"delta"|"notch"|"group"|"any" its form in the core's table
---@field is_delta boolean
---@field dead_zone number? by default, if a stick or trigger has a part in it
---@field base string the name without its part
---@field part string? "left", "x" and so on
---@field character integer?

local sources = {}

---By prefix, the sources under their names without it.
---@type table<string, table<string, latch.Source>>
sources.by_prefix = {}

local FAMILIES, PREFIXES = {}, {}
for _, kind in ipairs(core.kinds()) do
  if kind.prefix then
    FAMILIES[kind.prefix], sources.by_prefix[kind.prefix] = kind.family, {}
    PREFIXES[#PREFIXES + 1] = kind.prefix
  end
end
FAMILIES.char = FAMILIES.key
table.insert(PREFIXES, 2, "char")
sources.PREFIXES = ("%s: or %s:"):format(
  table.concat(PREFIXES, ":, ", 1, #PREFIXES - 1),
  PREFIXES[#PREFIXES]
)

local FORMS = { x = "axis", y = "axis", whole = "vector" }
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

---The keys, buttons and single directions that a source stands for.
---@param source latch.Source
---@return integer[]
function sources.ids(source)
  return core.singles(source.id)
end

---@param id integer
---@return number?
local function dead_zone_of(id)
  for _, single in ipairs(core.singles(id)) do
    local _, _, nature, _, dead_zone = core.source(single)
    if nature == "analog" then return dead_zone end
  end
end

---A key has no name in the core's table. The single directions of motion cannot be bound.
---@param id integer
---@param key_name string?
local function add(id, key_name)
  local prefix, name, nature, part = core.source(id)
  local form = FORMS[part] or "button"
  if not (name or key_name) or (nature == "delta" and form == "button") then return end
  name = prefix .. ":" .. (name or key_name)
  sources.by_id[id] = {
    name = name,
    prefix = prefix,
    family = FAMILIES[prefix],
    id = id,
    form = form,
    nature = nature,
    is_delta = nature == "delta",
    dead_zone = (nature == "analog" or nature == "group") and dead_zone_of(id) or nil,
    base = name:match "^[^.]+",
    part = part ~= "whole" and part or nil,
  }
  sources.by_name[name] = sources.by_id[id]
end

-- What a key of a US board types without Shift, and with it.
local US_SHIFT_PAIRS = [[`~ 1! 2@ 3# 4$ 5% 6^ 7& 8* 9( 0) -_ =+ [{ ]} \| ;: '" ,< .> /?]]
local US_KEYS = {}
for code, key in pairs(keys) do
  add(code, key.name)
  if key.character then US_KEYS[key.character] = code end
end
for plain, shifted in US_SHIFT_PAIRS:gmatch "(%S)(%S)" do
  US_KEYS[shifted:byte()] = US_KEYS[plain:byte()]
end
for id = core.numbers.last_key + 1, core.numbers.sources - 1 do
  add(id)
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
    local name = character == "" and "space" or text.fold(character)
    local key = sources.by_name["key:" .. (misnomers.key[name] or name)]
    local advice = key and (" (did you mean %q?)"):format(key.name)
      or character:find "^.+\204[\128-\191]$" and ", whose accent is a second one"
    local quoted = suggest.quote(character)
    return nil, "char: takes one printed character in UTF-8, got " .. quoted .. (advice or "")
  end
  code = text.small(code)
  local name = "char:" .. text.encode(code)
  return {
    name = name,
    prefix = "char",
    family = FAMILIES.char,
    id = US_KEYS[code] or core.numbers.no_source,
    form = "button",
    nature = "button",
    is_delta = false,
    base = name,
    character = code,
  }
end

for name, source in pairs(sources.by_name) do
  sources.by_prefix[source.prefix][name:sub(#source.prefix + 2)] = source
end

---The families that there are.
---@type table<string, true>
sources.FAMILIES = {}
for _, source in pairs(sources.by_name) do
  sources.FAMILIES[source.family] = true
end

---One part of the vector that a source is, or is a part of, if that part can be bound.
---@param source latch.Source
---@param part string? nil for the whole
---@return latch.Source?
function sources.part(source, part)
  return sources.by_name[part and source.base .. "." .. part or source.base]
end

---The keys, buttons and single directions that a source stands for in some keyboard layout.
---@param source latch.Source
---@param typed_by fun(code: integer): integer? the character of each key
---@return integer[]
function sources.ids_in_layout(source, typed_by)
  local has_us_key = keys[source.id] ~= nil
  if source.character and not (has_us_key and typed_by(source.id) == source.character) then
    for code = core.numbers.first_key, core.numbers.last_key do
      if typed_by(code) == source.character then return { code } end
    end
  end
  return sources.ids(source)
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
  local misnomer = misnomers[prefix] and misnomers[prefix][folded]
  if misnomer or is_terse or #name <= 2 then return misnomer end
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

---The modifiers, in the order of their places in a chord.
sources.MODIFIERS = { "ctrl", "shift", "alt", "gui" }

return sources
