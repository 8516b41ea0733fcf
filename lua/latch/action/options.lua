-- An action's options: their ranges, their defaults, and which go together. A key is an option's
-- name, as in "scale", or that of an option for one prefix, as in "mouse.scale".
local check = require "latch.base.check"
local core = require "latch.core"
local prefixes = require "latch.action.prefixes"
local sources = require "latch.source.sources"
local suggest = require "latch.base.suggest"
local tables = require "latch.base.tables"

local options = {}

---@class (private) latch.OptionRule
---@field kind "number"|"boolean"|"choice"|"pair"
---@field default any nil where it depends on the action
---@field types table<string, true>? the action types that it has a meaning for; nil for all
---@field least number?
---@field most number?
---@field choices string[]?
---@field unit ("seconds"|"share")?
---@field is_off_at_zero boolean?
---@field shapes boolean? it shapes a value, so it can be given for one prefix

local BUTTONS = tables.set { "button" }
local NOT_BUTTONS = tables.set { "axis", "vector", "delta" }
local DELTAS = tables.set { "delta" }
local LEVELS = tables.set { "button", "axis", "vector" }
local LONGEST_SECONDS, GREATEST_FACTOR = 3600, 1e9
local WAYS = tables.set { 0, 4, 8 }
local STICK_DEAD_ZONE = sources.by_name["pad:leftstick"].dead_zone --[[@as number]]
local PRESS_POINT, RELEASE_SHARE, REPEAT_DELAY, REPEAT_INTERVAL = core.defaults()

local function number(default, least, most, types)
  return { kind = "number", default = default, least = least, most = most, types = types }
end

local function flag(types)
  return { kind = "boolean", default = false, types = types }
end

local function choice(choices, types)
  return { kind = "choice", default = choices[1], choices = choices, types = types }
end

local function with(rule, field, value)
  rule[field] = value
  return rule
end

local function share(default, least, most, types)
  return with(number(default, least, most, types), "unit", "share")
end

local function seconds(default, types)
  return with(number(default, 0, LONGEST_SECONDS, types), "unit", "seconds")
end

local function off_at_zero(rule)
  return with(rule, "is_off_at_zero", true)
end

local SHAPING_RULES = {
  deadzone = share(nil, 0, 1),
  outer = share(1, 0, 1),
  shape = choice { "radial", "axial" },
  curve = number(1, 0.01, 100),
  scale = share(1, 0, GREATEST_FACTOR),
  scale_x = share(1, 0, GREATEST_FACTOR, NOT_BUTTONS),
  scale_y = share(1, 0, GREATEST_FACTOR, NOT_BUTTONS),
  invert_x = flag(NOT_BUTTONS),
  invert_y = flag(NOT_BUTTONS),
  press = share(PRESS_POINT, 0.001, 1),
  release = share(nil, 0, 1),
  rate = number(1, 0, GREATEST_FACTOR, DELTAS),
  opposite = choice({ "neutral", "last", "first", "up" }, NOT_BUTTONS),
  snapback = off_at_zero(seconds(0)),
  ways = off_at_zero(number(0, 0, 8, tables.set { "vector" })),
  space = choice({ "player", "local", "world" }, DELTAS),
  tighten = off_at_zero(number(0, 0, 1000, DELTAS)),
  smooth = off_at_zero(number(0, 0, 1000, DELTAS)),
}

---@type table<string, latch.OptionRule>
options.RULES = {
  hold = off_at_zero(seconds(0, BUTTONS)),
  within = off_at_zero(seconds(0, BUTTONS)),
  taps = number(1, 1, 100, BUTTONS),
  gap = seconds(0.3, BUTTONS),
  toggle = flag(),
  turbo = off_at_zero(number(0, 0, 100, BUTTONS)),
  cooldown = off_at_zero(seconds(0)),
  retrigger = flag(BUTTONS),
  linger = flag(tables.set { "axis", "vector" }),
  fine = flag(LEVELS),
  carry = flag(),
  always = flag(),
  repeats = { kind = "pair", default = { REPEAT_DELAY, REPEAT_INTERVAL }, unit = "seconds" },
}
for name, rule in pairs(SHAPING_RULES) do
  options.RULES[name] = with(rule, "shapes", true)
end

---@param key string
---@return string name
---@return string? prefix
function options.split(key)
  local prefix, name = key:match "^([^.]*)%.(.*)"
  return name or key, prefix
end

---The rule of a key.
---@param key string
---@param is_terse boolean? leaves suggestions out of the problem
---@return latch.OptionRule?
---@return string? problem
function options.rule(key, is_terse)
  local name, prefix = options.split(key)
  local rule = options.RULES[name]
  if prefix and not prefixes.KNOWN[prefix] then return nil, prefixes.unknown(prefix, is_terse) end
  if prefixes.KNOWN[key] then
    return nil, ('%s is a prefix: name one of its options, as in "%s.scale"'):format(key, key)
  end
  if not rule then
    local known = prefix and SHAPING_RULES or options.RULES
    return nil, suggest.unknown("option", name, not is_terse and known or nil)
  end
  if prefix and not rule.shapes then
    return nil,
      ("%s is for the whole action, and cannot be given for %s alone"):format(name, prefix)
  end
  return rule
end

---@param first any
---@param second any
---@return boolean
function options.same(first, second)
  if type(first) ~= "table" or type(second) ~= "table" then return first == second end
  return first[1] == second[1] and first[2] == second[2]
end

---@param value any
---@return number[]?
---@return string? problem
local function check_repeats(value)
  if type(value) ~= "table" or #value ~= 2 then
    return nil, check.problem("repeats", "a delay and an interval, such as { 0.4, 0.1 }", value)
  end
  local problem = check.range_problem(value[1], "the delay of repeats", 0, LONGEST_SECONDS)
    or check.range_problem(value[2], "the interval of repeats", 0.001, LONGEST_SECONDS)
  return { value[1], value[2] }, problem
end

---@param key string
---@param rule latch.OptionRule
---@param value any
---@return string?
local function number_problem(key, rule, value)
  if rule == options.RULES.ways then
    return not WAYS[value] and check.problem(key, "4 or 8, or 0 for off", value) or nil
  end
  local problem = check.range_problem(value, key, rule.least, rule.most)
  if problem or rule ~= options.RULES.taps or value % 1 == 0 then return problem end
  return check.problem(key, "a whole number", value)
end

---Checks one option on its own.
---@param action_type string
---@param key string
---@param value any
---@return any value a copy, where it is a table
---@return string? problem
function options.check(action_type, key, value)
  local rule, problem = options.rule(key)
  if not rule then return nil, problem end
  if rule.kind == "pair" then return check_repeats(value) end
  if rule.kind == "number" then
    problem = number_problem(key, rule, value)
  elseif rule.kind == "choice" then
    problem = select(2, check.choice(value, key, rule.choices))
  elseif type(value) ~= "boolean" then
    problem = check.problem(key, "true or false", value)
  end
  if not problem and rule.types and not rule.types[action_type] and value ~= rule.default then
    problem = ("%s has no meaning for an action of type %s"):format(key, action_type)
  end
  return value, problem
end

---The same, for a change to an action that has been declared.
---@param action latch.Action
---@param key string
---@param value any
---@return any value
---@return string? problem
function options.check_change(action, key, value)
  local checked, problem = options.check(action.type, key, value)
  if not problem and key == "fine" and value ~= options.get(action.declared, key) then
    problem = "fine can only be declared: peers must agree on the layout of packed steps"
  end
  return checked, problem
end

---The one setting that belongs to no action. No action has an option of this name, so it can be
---told from those of one that is called "rumble".
options.STRENGTH_KEY, options.STRENGTH_RULE = "rumble.strength", share(1, 0, 1)

---@param value any
---@return any value
---@return string? problem
function options.check_strength(value)
  return value, number_problem("strength", options.STRENGTH_RULE, value)
end

---Whether any of the options that were given shapes a value.
---@param setup latch.Setup
---@return boolean
function options.is_shaped(setup)
  for key in pairs(setup.options) do
    if not options.RULES[key] or options.RULES[key].shapes then return true end
  end
  return false
end

---The prefixes that have options of their own, sorted.
---@param setup latch.Setup
---@return string[]
function options.prefixes(setup)
  local found = {}
  for key in pairs(setup.options) do
    if not options.RULES[key] then found[select(2, options.split(key))] = true end
  end
  return tables.sorted_keys(found)
end

---The default dead zone of an action's sources, or nil if it has both sticks and triggers.
---@param setup latch.Setup
---@param prefix string? to look at its sources alone, if one of them has any
---@return number?
function options.default_dead_zone(setup, prefix)
  local found
  for _, bindings in pairs(setup.lanes) do
    for _, each in ipairs(bindings) do
      local dead_zone = (not prefix or prefix == each.trigger.prefix) and each.trigger.dead_zone
      if found and dead_zone and dead_zone ~= found then return nil end
      found = found or dead_zone
    end
  end
  if prefix and not found then return options.default_dead_zone(setup) end
  return found or STICK_DEAD_ZONE
end

---What an option was given as, for a prefix or else for the action.
---@param setup latch.Setup
---@param name string
---@param prefix string?
---@return any
function options.given(setup, name, prefix)
  local own = prefix and setup.options[prefix .. "." .. name]
  if own ~= nil then return own end
  return setup.options[name]
end

---What an option is, given or by default.
---@param setup latch.Setup
---@param name string
---@param prefix string?
---@return any
function options.get(setup, name, prefix)
  local given = options.given(setup, name, prefix)
  if given ~= nil then return given end
  if name == "release" then return options.get(setup, "press", prefix) * RELEASE_SHARE end
  if name == "deadzone" then return options.default_dead_zone(setup, prefix) or STICK_DEAD_ZONE end
  return options.RULES[name].default
end

---@param setup latch.Setup
---@param prefix string?
---@return string?
local function shaping_clash(setup, prefix)
  local press, release = options.get(setup, "press", prefix), options.get(setup, "release", prefix)
  if release > press then
    return ("release must not be above press, got %.14g and %.14g"):format(release, press)
  end
  -- A stick's default counts for a trigger too: the player may bind a stick in its place.
  local given, outer = options.given(setup, "deadzone", prefix), options.get(setup, "outer", prefix)
  local dead_zone = given or STICK_DEAD_ZONE
  if dead_zone >= outer then
    local advice = given and "" or " (a stick's default: give deadzone too)"
    return ("deadzone must be below outer, got %.14g and %.14g"):format(dead_zone, outer) .. advice
  end
end

---What is wrong with an action's options taken together.
---@param setup latch.Setup
---@return string?
function options.clash(setup)
  local function get(name)
    return options.get(setup, name)
  end
  local is_tap = get "within" > 0
  if is_tap and get "hold" > 0 then return "hold and within cannot be combined" end
  if is_tap and not options.same(get "repeats", options.RULES.repeats.default) then
    return "within and repeats cannot be combined: a tap is never held"
  end
  if get "carry" and (is_tap or get "taps" > 1) then
    return ("carry and %s cannot be combined: what is carried was not pressed"):format(
      is_tap and "within" or "taps"
    )
  end
  if not options.is_shaped(setup) then return nil end
  local problem = shaping_clash(setup)
  for _, prefix in ipairs(problem and {} or options.prefixes(setup)) do
    local own = shaping_clash(setup, prefix)
    if own then return ("for %s, %s"):format(prefix, own) end
  end
  return problem
end

return options
