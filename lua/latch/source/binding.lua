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
local NO_PREFIX = " needs a prefix: " .. sources.PREFIXES
local NO_MODIFIERS = {}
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
  if modifiers[2] then table.sort(modifiers, comes_before) end
  local written, prefix = "", nil
  for place = 1, #modifiers + 1 do
    local source = modifiers[place] or trigger
    local name = source.prefix == prefix and source.name:sub(#prefix + 2) or source.name
    written, prefix = prefix and written .. "+" .. name or name, source.prefix
  end
  return { text = written, trigger = trigger, modifiers = modifiers }
end

---Bindings never change, so all that are one plain source can be the same table.
local function alone(source)
  source.alone = source.alone or binding.of(NO_MODIFIERS, source)
  return source.alone
end

---Reads one source of a chord, from `first` on. The plus sign of "char:+" or "key:kp+" joins
---nothing.
---@param written string
---@param first integer
---@param prefix string? that of the source before
---@param zones latch.ZoneSources?
---@return latch.Source?
---@return string? problem
---@return integer? plus the place of the sign after it
local function read_source(written, first, prefix, zones)
  local own, after = written:match("^[ \t]*([A-Za-z][A-Za-z0-9]*)[ \t]*:[ \t]*()", first)
  if own then
    prefix, first = sources.by_prefix[own] and own or text.fold(own), after
  end
  if not prefix then return nil, suggest.quote(written) .. NO_PREFIX end
  local own_signs_end = prefix == "char" and first + 1
    or prefix == "key" and written:match("^[Kk][Pp]%+()", first)
  local plus = written:find("+", own_signs_end or first, true)
  local name = written:sub(first, plus and plus - 1)
  local known = sources.named(prefix, name)
  if known then return known, nil, plus end
  name = text.trim(name)
  if name == "" and prefix ~= "char" then return nil, suggest.quote(written) .. NAMELESS end
  local source, problem = sources.find(prefix, name, zones)
  return source, problem, plus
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
  if last.is_delta or last.nature == "notch" then
    return last.name .. " cannot be held, so it can only come last in a chord"
  end
  for place = 1, #earlier do
    if earlier[place].name == source.name then return "a chord has " .. source.name .. " twice" end
  end
end

---@param written any
---@param zones latch.ZoneSources?
---@return latch.Binding?
---@return string? problem
function binding.read(written, zones)
  if type(written) ~= "string" then
    return nil, check.problem("a source", 'a string such as "key:space"', written)
  end
  local plain = sources.by_name[written]
  if plain then return alone(plain) end
  if #written > LONGEST_BYTES then return nil, suggest.mistaken("source", written) end
  local trigger, problem, plus = read_source(written, 1, nil, zones)
  local modifiers = plus and {} or NO_MODIFIERS
  while trigger and plus and not problem do
    modifiers[#modifiers + 1] = trigger
    trigger, problem, plus = read_source(written, plus + 1, trigger.prefix, zones)
    problem = problem or chord_problem(trigger --[[@as latch.Source]], modifiers)
  end
  if trigger and not problem then return binding.of(modifiers, trigger) end
  local meant = require("latch.source.foreign").meant(written)
  -- A last sign belongs to baton's name, and starts no chord.
  if meant and written:find "%+$" then return nil, suggest.mistaken("source", written, meant) end
  return nil, meant and ("%s (did you mean %q?)"):format(problem, meant) or problem
end

---The same, but it raises the problem.
---@param written any
---@param zones latch.ZoneSources?
---@return latch.Binding
function binding.check(written, zones)
  return check.must(binding.read(written, zones))
end

---A binding with the same modifiers and another trigger, unless that is one of them.
---@param chord latch.Binding
---@param trigger latch.Source?
---@return latch.Binding?
function binding.with_trigger(chord, trigger)
  if not trigger then return nil end
  if not chord.modifiers[1] then return alone(trigger) end
  if chord_problem(trigger, chord.modifiers) then return nil end
  return binding.of(chord.modifiers, trigger)
end

---Parses what has to be one key or button, and no chord.
---@param written any
---@param name string of the argument
---@param zones latch.ZoneSources?
---@return latch.Source
function binding.check_button(written, name, zones)
  local chord = binding.check(written, zones)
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
