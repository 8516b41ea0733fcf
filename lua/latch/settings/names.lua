-- Which setting a line is for, however its name was typed.
local options = require "latch.action.options"
local prefixes = require "latch.action.prefixes"
local settings_text = require "latch.settings.settings_text"
local suggest = require "latch.base.suggest"
local text = require "latch.base.text"

local names = {}

---A name without what people vary: capitals, quotes, and the marks between its words.
local function letters_of(name)
  return (text.fold(name):gsub("[ \t_\"'-]+", ""))
end

local OPTIONS_BY_LETTERS = {}
for name in pairs(options.RULES) do
  OPTIONS_BY_LETTERS[letters_of(name)] = name
end
local STRENGTH_PART, STRENGTH_NAME = options.split(options.STRENGTH_KEY)

---@type table<latch.Map, table<string, string[]>>
local indexes = setmetatable({}, { __mode = "k" })

---The names of the actions that have the letters of `name`.
local function actions_spelt_like(map, name)
  if not indexes[map] then
    local index = {}
    for _, each in ipairs(map.actions) do
      local letters = letters_of(each.name)
      index[letters] = index[letters] or {}
      table.insert(index[letters], each.name)
    end
    index[""], indexes[map] = nil, index
  end
  return indexes[map][letters_of(name)]
end

---An option or direction in its plain spelling. A prefix may stand on either side of its option.
local function plain_part(part)
  local letters = letters_of(part)
  local first, second = letters:match "^([^.]*)%.(.*)"
  if not first then return OPTIONS_BY_LETTERS[letters] or letters end
  if OPTIONS_BY_LETTERS[first] then
    first, second = second, first
  end
  return (prefixes.named(first) or first) .. "." .. (OPTIONS_BY_LETTERS[second] or second)
end

---@return string? key in its plain spelling, if it names one action or the rumble strength
---@return boolean? is_loose more than spaces, or capitals after the dot, had to be overlooked
local function plain_key(map, typed)
  local name, part = settings_text.split_key(typed)
  local plain = part and plain_part(part)
  if plain == STRENGTH_PART and letters_of(name) == STRENGTH_NAME then
    return options.STRENGTH_KEY, false
  end
  local found = not map.targets[name] and actions_spelt_like(map, name)
  local owner = map.targets[name] and name or found and not found[2] and found[1]
  if not owner then return nil end
  return plain and owner .. "." .. plain or owner, owner ~= name or plain ~= part
end

---The action or direction that a value names.
---@param map latch.Map
---@param typed string
---@return string?
function names.target(map, typed)
  local key = plain_key(map, typed)
  return map.targets[key] and key
end

---A line that has a colon or a space in the place of its "=". Prose can look like that too, so it
---has to have a value.
---@return string? key
---@return string written
local function split_loosely(map, line)
  local typed, written = line:match "^([^:=]+):=?[ \t]*([^ \t#;].*)"
  local key = typed and plain_key(map, typed)
  if key and not typed:find "[^ \t][ \t]+[^ \t]" then return key, written end
  typed, written = line:match "^([^ \t:=]+)[ \t]+([^ \t#;].*)"
  return typed and (typed:find "%." or written:find "^%a+:") and plain_key(map, typed) or nil,
    written
end

---The key of a line that names a known action or the rumble strength, and the value after it.
---@param map latch.Map
---@param line string
---@return string? key
---@return string written
---@return boolean? is_loose
function names.split(map, line)
  local typed, written = settings_text.split(line)
  if map.targets[typed] then return typed, written end
  if typed then
    local key, is_loose = plain_key(map, typed)
    if key then return key, written, is_loose end
  end
  if not line:find "[: \t]" then return nil, "" end
  local key, rest = split_loosely(map, line)
  return key, rest, true
end

---Why `split` finds no key in a line.
---@param map latch.Map
---@param line string
---@return string
function names.problem(map, line)
  local typed = settings_text.split(line)
  if not typed then return 'expected "name = value", got ' .. suggest.quote(line) end
  local name = settings_text.split_key(typed)
  local found = actions_spelt_like(map, name)
  if found then
    return ("%s could be the action %s or %s"):format(suggest.quote(name), found[1], found[2])
  end
  return suggest.unknown("action", name, map.targets)
end

return names
