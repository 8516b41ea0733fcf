-- Every source that a binding or a device query can name.
local core = require "latch.core"
local keys = require "latch.source.keys"
local rows = require "latch.source.rows"
local suggest = require "latch.base.suggest"
local text = require "latch.base.text"

---The sources of one input's zones, by name without the prefix and by the core's number.
---@alias (private) latch.ZoneSources table<string|integer, latch.Source>

local sources = {}

---By prefix, the core's numbers of its sources, under their names without it.
---@type table<string, table<string, integer>>
sources.by_prefix = {}

---The families that there are.
---@type table<string, true>
sources.FAMILIES = {}

local PREFIXES = {}
for place, kind in ipairs(rows.KINDS) do
  sources.by_prefix[kind.prefix], sources.FAMILIES[kind.family] = {}, true
  PREFIXES[place] = kind.prefix
end
table.insert(PREFIXES, 2, "char")
sources.PREFIXES = ("%s: or %s:"):format(
  table.concat(PREFIXES, ":, ", 1, #PREFIXES - 1),
  PREFIXES[#PREFIXES]
)

local PAD_ALIASES = { a = "south", b = "east", x = "west", y = "north" }

local function joysticks()
  return require "latch.source.joysticks"
end

---Zones are named by each input, and joysticks when they are first needed.
local function is_named_later(id)
  local touch, joy = rows.KINDS.touch, rows.KINDS.joy
  return id >= core.numbers.first_zone and id < touch.last_source
    or id >= joy.first_source and id <= joy.last_source
end

local function make(id)
  if id > keys.LAST then return not is_named_later(id) and rows.source(id) or nil end
  local key = keys.describe(id)
  return key and rows.source(id, key.name)
end

---A game names a few dozen of the hundreds of sources, so each is made when it is first asked for.
---@type table<integer, latch.Source>
sources.by_id = setmetatable({}, {
  __index = function(known, id)
    known[id] = id < core.numbers.sources and make(id) or nil
    return rawget(known, id)
  end,
})

---@param prefix string?
---@param name string? without the prefix
---@return latch.Source?
function sources.named(prefix, name)
  local id = sources.by_prefix[prefix] and sources.by_prefix[prefix][name]
  return id and sources.by_id[id]
end

---Likewise.
---@type table<string, latch.Source>
sources.by_name = setmetatable({}, {
  __index = function(known, name)
    local source = type(name) == "string" and sources.named(name:match "^(%l+):(.*)") or nil
    if source then known[name] = source end
    return source
  end,
})

---By the code of a key, what it types with Shift on a US board. Letters are left out.
---@type table<integer, integer>
sources.US_SHIFTED = {}
local US_KEYS = {}
for key in keys.each() do
  sources.by_prefix.key[key.name] = key.code
  if key.character then US_KEYS[key.character] = key.code end
end
for plain, shifted in core.us_shift_pairs:gmatch "(.)(.)" do
  local code = US_KEYS[plain:byte()]
  US_KEYS[shifted:byte()], sources.US_SHIFTED[code] = code, shifted:byte()
end
for id = keys.LAST + 1, core.numbers.sources - 1 do
  local source = make(id)
  if source then sources.by_prefix[source.prefix][source.name:match ":(.*)"] = id end
end
for alias, name in pairs(PAD_ALIASES) do
  sources.by_prefix.pad[alias] = sources.by_prefix.pad[name]
end

local BYTE_ORDER_MARK = 0xFEFF

---Control characters and spaces are not, and would not survive in a settings file.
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
    local key = sources.by_name["key:" .. (require("latch.source.misnomers").key[name] or name)]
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
    family = rows.KINDS.key.family,
    id = US_KEYS[code] or core.numbers.no_source,
    form = "button",
    nature = "button",
    is_delta = false,
    base = name,
    character = code,
  }
end

---The source that the core tells of by its number. A finger is `touch:any`.
---@param id integer
---@param zones latch.ZoneSources
---@param model number? of a joystick, for a source of that model only
---@return latch.Source?
function sources.numbered(id, zones, model)
  local source, touch = sources.by_id[id] or zones[id], rows.KINDS.touch
  if source or id > rows.KINDS.joy.last_source then return source end
  if id >= touch.first_source and id <= touch.last_source then
    return sources.by_name["touch:any"]
  end
  local moved = id >= rows.KINDS.joy.first_source and joysticks().moved(id) or nil
  return moved and joysticks().of_model(moved, model)
end

---One part of the vector that a source is, or is a part of, if that part can be bound.
---@param source latch.Source
---@param part string? nil for the whole
---@return latch.Source?
function sources.part(source, part)
  if source.find_part then return source:find_part(part) end
  return sources.by_name[part and source.base .. "." .. part or source.base]
end

local SIGNED_SIDES = { ["x-"] = "left", ["x+"] = "right", ["y-"] = "up", ["y+"] = "down" }

---The half of an axis that a sign stands for.
---@param source latch.Source
---@param sign string
---@return latch.Source?
function sources.half(source, sign)
  local side = SIGNED_SIDES[(source.part or "") .. sign]
  return side and sources.part(source, side)
end

---The key that types a `char:` source, if any does, and the modifier that it takes, if any.
---@param source latch.Source
---@param owner latch.Input|latch.Fake whose layout counts
---@return latch.Source? key
---@return latch.Source? modifier
function sources.keystroke(source, owner)
  local key, modifier = core.keystroke(owner, source.character, source.id)
  return sources.by_id[key], sources.by_id[modifier]
end

---The source that is known by another name, or by the character that it types. Both are without
---their prefix.
---@param prefix string
---@param name string in small letters
---@return string?
function sources.known_as(prefix, name)
  local code = prefix == "key" and #name == 1 and US_KEYS[name:byte()]
  local others = require("latch.source.misnomers")[prefix]
  return code and keys.by_code[code].name or others and others[name]
end

---The chord that is written with a hyphen, as in "ctrl-s".
---@param prefix string
---@param name string in small letters
---@return string?
function sources.hyphenated(prefix, name)
  local known, modifier, trigger = sources.by_prefix[prefix], name:match "^([a-z]+)%-([a-z0-9]+)$"
  return known[modifier] and known[trigger] and modifier .. "+" .. trigger
end

---What an unknown name was probably meant for. Both are without their prefix.
---@param prefix string
---@param name string
---@return string?
function sources.meant(prefix, name)
  local folded = text.fold(name)
  local meant = sources.known_as(prefix, folded) or sources.hyphenated(prefix, folded)
  -- Every name of two letters is one edit from some key's.
  if meant or #name <= 2 then return meant end
  return suggest.nearest(name, sources.by_prefix[prefix])
end

---A key by the name that LÖVE gives its scancode, such as "." or "kp-".
---@param name string in small letters
local function by_scancode(prefix, name)
  local code = prefix == "key" and require("latch.source.scancodes")[name]
  return code and sources.by_id[code] or nil
end

---@param name string in small letters
---@return latch.Source?
---@return string? problem
local function find_zone(name, zones)
  if zones[name] then return zones[name] end
  local meant = suggest.nearest(name, zones) or suggest.nearest(name, sources.by_prefix.touch)
  if meant then return nil, suggest.mistaken("source", "touch:" .. name, "touch:" .. meant) end
  return nil, suggest.mistaken("source", "touch:" .. name) .. " (a zone needs input:zones first)"
end

---@param prefix string in small letters
---@param name string without the prefix, in any letter case
---@param zones latch.ZoneSources?
---@return latch.Source?
---@return string? problem
function sources.find(prefix, name, zones)
  if prefix == "char" then return character_source(name) end
  if prefix == "joy" then return joysticks().find(text.fold(name)) end
  local full = prefix .. ":" .. text.fold(name)
  local source = sources.by_name[full] or by_scancode(prefix, text.fold(name))
  if source then return source end
  if prefix == "touch" then return find_zone(text.fold(name), zones or {}) end
  if not rows.KINDS[prefix] then
    local advice = prefix:find "^pad[0-9s]+$" and " (`devices` says which pads are heard)" or ""
    return nil, suggest.quote(full) .. " needs another prefix: " .. sources.PREFIXES .. advice
  end
  local meant = sources.meant(prefix, name)
  return nil, suggest.mistaken("source", full, meant and prefix .. ":" .. meant)
end

---The one source that its device does not answer for.
sources.CONTROLS_ONLY = { flick = true, position = true }

---As `find`, for the name that one device takes.
---@param prefix string
---@param device string for messages
---@param name string
---@param zones latch.ZoneSources?
---@return latch.Source?
---@return string? problem
function sources.find_on(prefix, device, name, zones)
  local source = sources.named(prefix, text.fold(name)) or by_scancode(prefix, text.fold(name))
  if source and sources.CONTROLS_ONLY[text.fold(name)] then
    return nil, source.name .. " is for Controls only: bind an action to it"
  end
  if source then return source end
  if name:find "[:+/]" then
    return nil, "a device takes one source with no prefix, got " .. suggest.quote(name)
  end
  if prefix == "joy" or prefix == "touch" then return sources.find(prefix, name, zones) end
  return nil, suggest.mistaken(device .. " source", name, sources.meant(prefix, name))
end

---The modifiers, in the order of their places in a chord.
sources.MODIFIERS = { "ctrl", "shift", "alt", "gui" }

return sources
