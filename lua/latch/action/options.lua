-- An action's options: their ranges, their defaults, and which go together.
local check = require "latch.base.check"
local core = require "latch.core"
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

local BUTTONS = tables.set { "button" }
local NOT_BUTTONS = tables.set { "axis", "vector", "delta" }
local LONGEST_SECONDS = 3600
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

---@type table<string, latch.OptionRule>
options.RULES = {
  deadzone = number(nil, 0, 1),
  outer = number(1, 0, 1),
  shape = choice { "radial", "axial" },
  curve = number(1, 0.01, 100),
  scale = number(1, 0, 1e9),
  invert_x = flag(NOT_BUTTONS),
  invert_y = flag(NOT_BUTTONS),
  press = number(PRESS_POINT, 0.001, 1),
  release = number(nil, 0, 1),
  rate = number(1, 0, 1e9, tables.set { "delta" }),
  opposite = choice({ "neutral", "last", "first", "up" }, NOT_BUTTONS),
  snapback = number(0, 0, LONGEST_SECONDS),
  hold = number(0, 0, LONGEST_SECONDS, BUTTONS),
  within = number(0, 0, LONGEST_SECONDS, BUTTONS),
  taps = number(1, 1, 100, BUTTONS),
  gap = number(0.3, 0, LONGEST_SECONDS, BUTTONS),
  toggle = flag(BUTTONS),
  retrigger = flag(BUTTONS),
  carry = flag(),
  always = flag(),
  repeats = { kind = "pair", default = { REPEAT_DELAY, REPEAT_INTERVAL } },
}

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

---Checks one option on its own.
---@param action_type string
---@param name string
---@param value any
---@return any value a copy, where it is a table
---@return string? problem
function options.check(action_type, name, value)
  local rule, problem = options.RULES[name], nil
  if not rule then return nil, suggest.unknown("option", name, options.RULES) end
  if rule.kind == "pair" then return check_repeats(value) end
  if rule.kind == "number" then
    problem = check.range_problem(value, name, rule.least, rule.most)
  elseif rule.kind == "choice" then
    problem = select(2, check.choice(value, name, rule.choices))
  elseif type(value) ~= "boolean" then
    problem = check.problem(name, "true or false", value)
  end
  if not problem and name == "taps" and value % 1 ~= 0 then
    problem = check.problem(name, "a whole number", value)
  end
  if not problem and rule.types and not rule.types[action_type] and value ~= rule.default then
    problem = ("%s has no meaning for an action of type %s"):format(name, action_type)
  end
  return value, problem
end

---The default dead zone of an action's sources, or nil if it has both sticks and triggers.
---@param setup latch.Setup
---@return number?
function options.default_dead_zone(setup)
  local found
  for _, bindings in pairs(setup.lanes) do
    for _, each in ipairs(bindings) do
      local dead_zone = each.trigger.dead_zone
      if found and dead_zone and dead_zone ~= found then return nil end
      found = found or dead_zone
    end
  end
  return found or STICK_DEAD_ZONE
end

---What an option is, given or by default.
---@param setup latch.Setup
---@param name string
---@return any
function options.get(setup, name)
  if setup.options[name] ~= nil then return setup.options[name] end
  if name == "release" then return options.get(setup, "press") * RELEASE_SHARE end
  if name == "deadzone" then return options.default_dead_zone(setup) or STICK_DEAD_ZONE end
  return options.RULES[name].default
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
  if get "release" > get "press" then
    return ("release must not be above press, got %.14g and %.14g"):format(
      get "release",
      get "press"
    )
  end
  -- A stick's default counts for a trigger too: the player may bind a stick in its place.
  local dead_zone = setup.options.deadzone or STICK_DEAD_ZONE
  if dead_zone >= get "outer" then
    local advice = setup.options.deadzone and "" or " (a stick's default: give deadzone too)"
    return ("deadzone must be below outer, got %.14g and %.14g"):format(dead_zone, get "outer")
      .. advice
  end
end

return options
