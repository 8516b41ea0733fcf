-- One binding: a source, or a chord of them.
local check = require "latch.base.check"
local core = require "latch.core"
local sources = require "latch.source.sources"
local suggest = require "latch.base.suggest"
local tables = require "latch.base.tables"
local text = require "latch.base.text"

---@class (private) latch.Binding
---@field text string in canonical spelling
---@field trigger latch.Source
---@field modifiers latch.Source[]

local binding = {}

local LONGEST_BYTES = 200
local NAMELESS = " lacks a name (punctuation is written as in key:comma or char:+)"
local MODIFIER_PLACES = {}
for place, name in ipairs(sources.MODIFIERS) do
  for _, side in ipairs { "", "l", "r" } do
    MODIFIER_PLACES["key:" .. side .. name] = place
  end
end

---@param first latch.Source
---@param second latch.Source
---@return boolean
local function comes_before(first, second)
  local left = MODIFIER_PLACES[first.name] or math.huge
  local right = MODIFIER_PLACES[second.name] or math.huge
  if left ~= right then return left < right end
  return tables.in_byte_order(first.name, second.name)
end

---@param modifiers latch.Source[]
---@param trigger latch.Source
---@return latch.Binding
function binding.of(modifiers, trigger)
  table.sort(modifiers, comes_before)
  local names, prefix = {}, nil
  for place = 1, #modifiers + 1 do
    local source = modifiers[place] or trigger
    names[place] = source.prefix == prefix and source.name:sub(#prefix + 2) or source.name
    prefix = source.prefix
  end
  return { text = table.concat(names, "+"), trigger = trigger, modifiers = modifiers }
end

---Takes the first source off a chord. The character after "char:" may be a plus sign.
---@param rest string
---@param prefix string? that of the source before
---@return string? prefix
---@return string name
---@return string? rest nil after the last source
local function split(rest, prefix)
  local own, after = rest:match "^[ \t]*([A-Za-z][A-Za-z0-9]*)[ \t]*:[ \t]*(.*)$"
  if own then
    prefix, rest = text.fold(own), after
  end
  local plus = rest:find("+", prefix == "char" and 2 or 1, true)
  if not plus then return prefix, text.trim(rest), nil end
  return prefix, text.trim(rest:sub(1, plus - 1)), rest:sub(plus + 1)
end

---@param source latch.Source
---@param earlier latch.Source[]
---@return string?
local function chord_problem(source, earlier)
  local last = earlier[#earlier]
  if #earlier > core.numbers.modifiers then
    return ("a chord has at most %d sources"):format(core.numbers.modifiers + 1)
  end
  if last.character then return "a char: source can only come last in a chord" end
  if last.is_delta or last.base == "mouse:wheel" then
    return last.name .. " cannot be held, so it can only come last in a chord"
  end
  for _, other in ipairs(earlier) do
    if other == source then return "a chord has " .. source.name .. " twice" end
  end
end

---@param written any
---@param is_terse boolean? leaves suggestions out of the problem
---@return latch.Binding?
---@return string? problem
function binding.parse(written, is_terse)
  if type(written) ~= "string" then
    return nil, check.problem("a source", 'a string such as "key:space"', written)
  end
  if #written > LONGEST_BYTES then return nil, suggest.unknown("source", written) end
  ---@type latch.Source[], string?, string?
  local chord, prefix, rest = {}, nil, written
  while rest do
    local name
    prefix, name, rest = split(rest, prefix)
    if not prefix then
      return nil, suggest.quote(written) .. " needs a prefix: " .. sources.PREFIXES
    end
    if name == "" and prefix ~= "char" then return nil, suggest.quote(written) .. NAMELESS end
    local source, problem = sources.find(prefix, name, is_terse)
    if source and #chord > 0 then problem = chord_problem(source, chord) end
    if problem then return nil, problem end
    chord[#chord + 1] = source
  end
  return binding.of(chord, table.remove(chord))
end

---Parses what has to be one key or button, and no chord.
---@param written any
---@param name string of the argument
---@return latch.Source
function binding.check_button(written, name)
  local chord = check.must(binding.parse(written))
  if #chord.modifiers > 0 or chord.trigger.form ~= "button" or chord.trigger.character then
    core.raise(check.problem(name, "one key or button", written))
  end
  return chord.trigger
end

---@param bindings latch.Binding[]
---@return string[]
function binding.texts(bindings)
  return tables.map(bindings, function(each)
    return each.text
  end)
end

return binding
