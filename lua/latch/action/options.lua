-- Checks an action's options against the table in src/core/wiring/options.h. A key is an option's
-- name, as in "scale", or that of an option for one prefix, as in "mouse.scale".
local check = require "latch.base.check"
local core = require "latch.core"
local prefixes = require "latch.action.prefixes"
local sources = require "latch.source.sources"
local suggest = require "latch.base.suggest"
local tables = require "latch.base.tables"
local text = require "latch.base.text"

local options = {}

---@class (private) latch.OptionRule
---@field kind "number"|"boolean"|"choice"|"switch"|"pair"|"distance"|"action"|"rectangle"
---@field default any nil where it depends on the action
---@field types table<string, true>? the action types that it has a meaning for; nil for all
---@field least number
---@field most number
---@field step integer? it must be a multiple of this
---@field expected string? what an error says that it must be
---@field choices string[]?
---@field unit ("seconds"|"share")?
---@field names string? the type of the action that it names
---@field needs string[]? options of which a declaration must give one with it
---@field only_declared string? why it cannot be changed
---@field is_off_at_zero boolean?
---@field shapes boolean? it shapes a value, so it can be given for one prefix

local STICK_DEAD_ZONE = sources.by_name["pad:leftstick"].dead_zone --[[@as number]]
local RELEASE_SHARE, REPEAT_DELAY, REPEAT_INTERVAL = core.defaults()
local RULES, CLASHES = core.options()
local SHAPING_RULES = {}

for name, rule in pairs(RULES) do
  for _, field in ipairs { "types", "choices", "needs" } do
    rule[field] = rule[field] and text.words(rule[field])
  end
  rule.types = rule.types and tables.set(rule.types)
  if rule.kind == "choice" then rule.default = rule.choices[1] end
  if rule.kind ~= "number" and rule.default == 0 then rule.default = false end
  if rule.kind == "pair" then rule.default = { REPEAT_DELAY, REPEAT_INTERVAL } end
  rule.is_off_at_zero = rule.default == 0
  SHAPING_RULES[name] = rule.shapes and rule or nil
end

---@type table<string, latch.OptionRule>
options.RULES = RULES

---@param key string
---@return string name
---@return string? prefix
function options.split(key)
  local prefix, name = key:match "^([^.]*)%.(.*)"
  return name or key, prefix
end

---The rule of a key.
---@param key string
---@return latch.OptionRule?
---@return string? problem
function options.rule(key)
  local name, prefix = options.split(key)
  local rule = options.RULES[name]
  if prefix and not prefixes.KNOWN[prefix] then return nil, prefixes.unknown(prefix) end
  if prefixes.KNOWN[key] then
    return nil, ('%s is a prefix: name one of its options, as in "%s.scale"'):format(key, key)
  end
  if not rule then
    return nil, suggest.unknown("option", name, prefix and SHAPING_RULES or RULES)
  end
  if prefix and not rule.shapes then
    return nil,
      ("%s is for the whole action, and cannot be given for %s alone"):format(name, prefix)
  end
  return rule
end

---@return number[]?
---@return string? problem
local function check_repeats(rule, value)
  if type(value) ~= "table" or #value ~= 2 then
    return nil, check.problem("repeats", "a delay and an interval, such as { 0.4, 0.1 }", value)
  end
  local problem = check.range_problem(value[1], "the delay of repeats", 0, rule.most)
    or check.range_problem(value[2], "the interval of repeats", rule.least, rule.most)
  return { value[1], value[2] }, problem
end

local function number_problem(key, rule, value)
  local problem = check.range_problem(value, key, rule.least, rule.most)
  if not problem and (not rule.step or value % rule.step == 0) then return nil end
  if problem and not rule.expected then return problem end
  return check.problem(key, rule.expected or "a whole number", value)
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
  if rule.kind == "pair" then return check_repeats(rule, value) end
  if rule.kind == "number" or rule.kind == "distance" and type(value) ~= "boolean" then
    problem = number_problem(key, rule, value)
  elseif rule.kind == "rectangle" then
    value, problem = core.bounds(rule.most, value)
  elseif rule.kind == "action" then
    problem = value and type(value) ~= "string" and check.problem(key, "an action's name", value)
      or nil
  elseif rule.kind == "choice" then
    problem = check.choice_problem(value, key, rule.choices)
  elseif type(value) ~= "boolean" and not (rule.choices and value == rule.choices[1]) then
    local expected = rule.choices and ('true, false or "%s"'):format(rule.choices[1])
    problem = check.problem(key, expected or "true or false", value)
  end
  if not problem and rule.types and not rule.types[action_type] and value ~= rule.default then
    problem = ("%s has no meaning for an action of type %s"):format(key, action_type)
  end
  return value, problem
end

---What is wrong with the action that an option names, if it is that kind of option.
---@param action latch.Action
---@param key string
---@param value any
---@return string?
function options.naming_problem(action, key, value)
  local rule = RULES[options.split(key)]
  if rule.kind ~= "action" or not value then return nil end
  local target = action.targets[value]
  if not target then
    return ("in %s, %s"):format(key, suggest.unknown("action", value, action.targets))
  end
  if target.action == action then return key .. " cannot name the action itself" end
  if not rule.names and target.lane == 0 and target.action.type == "delta" then
    return ("%s cannot name %s: a delta is never down"):format(key, value)
  end
  if rule.names and (target.lane > 0 or target.action.type ~= rule.names) then
    return ("%s must name a %s action, and %s is none"):format(key, rule.names, value)
  end
end

---The same, for a change to an action that has been declared.
---@param action latch.Action
---@param key string
---@param value any
---@return any value
---@return string? problem
function options.check_change(action, key, value)
  local checked, problem = options.check(action.type, key, value)
  problem = problem or options.naming_problem(action, key, checked)
  local reason = RULES[key] and RULES[key].only_declared
  if not problem and reason and not tables.same(checked, options.get(action.declared, key)) then
    problem = ("%s can only be declared: %s"):format(key, reason)
  end
  return checked, problem
end

---The one setting that belongs to no action. No action has an option of this name, so it can be
---told from those of one that is called "rumble".
options.STRENGTH_KEY = "rumble.strength"
options.STRENGTH_RULE = { kind = "number", default = 1, least = 0, most = 1, unit = "share" }

---@param value any
---@return any value
---@return string? problem
function options.check_strength(value)
  return value, number_problem("strength", options.STRENGTH_RULE, value)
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

---@param side string of a clash: an option, perhaps with one of its choices
---@return string? written nil unless the setup has it
local function clashing(setup, side)
  local given = setup.options[side]
  if given ~= nil then return not tables.same(given, RULES[side].default) and side or nil end
  local name, choice = side:match "(.*) (.*)"
  return name and setup.options[name] == choice and ('%s = "%s"'):format(name, choice) or nil
end

---What is wrong with an action's options taken together.
---@param setup latch.Setup
---@return string?
function options.clash(setup)
  for _, clash in ipairs(CLASHES) do
    local first = clashing(setup, clash.first)
    local second = first and clashing(setup, clash.second)
    if second then
      return ("%s and %s cannot be combined: %s"):format(first, second, clash.reason)
    end
  end
  local problem = shaping_clash(setup)
  for _, prefix in ipairs(problem and {} or options.prefixes(setup)) do
    local own = shaping_clash(setup, prefix)
    if own then return ("for %s, %s"):format(prefix, own) end
  end
  return problem
end

return options
