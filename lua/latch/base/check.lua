-- Checking what scripts pass in. A "problem" is a message that the caller raises or reports.
local core = require "latch.core"
local suggest = require "latch.base.suggest"
local tables = require "latch.base.tables"

local check = {}

---@param value any
---@return string
function check.describe(value)
  if type(value) == "string" then return suggest.quote(value) end
  if value ~= value then return "NaN" end
  if value == nil or type(value) == "number" or type(value) == "boolean" then
    return tostring(value)
  end
  local class = type(value) == "userdata" and getmetatable(value)
  return "a " .. (type(class) == "string" and class:gsub("^latch%.", "latch ") or type(value))
end

---@param name string
---@param expected string
---@param value any
---@return string
function check.problem(name, expected, value)
  return name .. " must be " .. expected .. ", got " .. check.describe(value)
end

---Passes a value on, or raises its problem.
---@generic T
---@param value T?
---@param problem string?
---@return T
function check.must(value, problem)
  if problem then core.raise(problem) end
  return value
end

---@generic T
---@param value T
---@param name string
---@param wanted type
---@return T
function check.type(value, name, wanted)
  if type(value) ~= wanted then core.raise(check.problem(name, "a " .. wanted, value)) end
  return value
end

---@param value any
---@param name string
---@param least number
---@param most number
---@return string?
function check.range_problem(value, name, least, most)
  if type(value) == "number" and value >= least and value <= most then return nil end
  local range = most == math.huge and (", %.14g or more"):format(least)
    or (" from %.14g to %.14g"):format(least, most)
  return check.problem(name, "a number" .. range, value)
end

---@param value any
---@param name string
---@param least number
---@param most number
---@return number
function check.number(value, name, least, most)
  return check.must(value, check.range_problem(value, name, least, most))
end

---@param value any
---@param name string
---@param least number
---@param most number
---@return integer
function check.integer(value, name, least, most)
  local whole = math.floor(check.number(value, name, least, most))
  if whole ~= value then core.raise(check.problem(name, "a whole number", value)) end
  return whole
end

---@param value any
---@param name string
---@param choices string[]
---@return string?
function check.choice_problem(value, name, choices)
  if tables.find(choices, value) then return nil end
  local others = table.concat(choices, '", "', 1, #choices - 1)
  return check.problem(name, '"' .. others .. '" or "' .. choices[#choices] .. '"', value)
end

---@param value any
---@param name string
---@param choices string[]
---@return integer position
function check.choice(value, name, choices)
  return tables.find(choices, value) or check.must(0, check.choice_problem(value, name, choices))
end

---Stands for an option that has no default, and may be left out.
local NONE = {}
check.NONE = NONE

local RULES = setmetatable({}, { __mode = "k" })

---An option that `check.options` puts through one of the checks here, and replaces by the result.
---@param default any nil if it has to be given
---@param checker function gets the value, its name, and the further arguments
---@return table
function check.rule(default, checker, ...)
  local rule = { default = default, checker = checker, ... }
  RULES[rule] = true
  return rule
end

---@param name string of the table
local function unknown_option(key, name, known)
  if type(key) ~= "string" then return check.problem("a key of " .. name, "a name", key) end
  local meant = suggest.nearest(key, known)
  local rest = (" in %s; there are: %s"):format(name, table.concat(tables.sorted_keys(known), ", "))
  return suggest.mistaken("option", key, meant) .. (meant and "" or rest)
end

---A copy of an options table, which may be nil, with its defaults filled in.
---@param given table?
---@param name string
---@param known table<string, any> every option, with its default, `check.NONE` or a `check.rule`
---@param into table? to fill, for a call that must make no garbage
---@param order string[]? the options that the first items may stand for
---@return table
function check.options(given, name, known, into, order)
  local options = into or {}
  for key in pairs(options) do
    options[key] = nil
  end
  local fields = given == nil and NONE or check.type(given, name, "table") --[[@as table]]
  for key, value in pairs(fields) do
    local option = order and fields[order[key]] == nil and order[key] or key
    if known[option] == nil then core.raise(unknown_option(key, name, known)) end
    options[option] = value
  end
  for key, entry in pairs(known) do
    local rule, value = RULES[entry] and entry, options[key]
    if not rule then
      if value == nil and entry ~= NONE then options[key] = entry end
    elseif value ~= nil or rule.default ~= NONE then
      if value == nil then value = rule.default end
      options[key] = rule.checker(value, key, rule[1], rule[2], rule[3])
    end
  end
  return options
end

---A copy of a list that has no holes and no other keys. One string is a list of itself.
---@param value any
---@param name string
---@param most integer
---@param checker function? for each item, as for `check.rule`
---@return any[]
function check.list(value, name, most, checker, ...)
  if type(value) == "string" then value = { value } end
  if type(value) ~= "table" then core.raise(check.problem(name, "a list", value)) end
  local list, count = {}, 0
  for key, item in pairs(value) do
    count = count + 1
    if count > most then core.raise(("%s: the limit is %d"):format(name, most)) end
    list[key] = item
  end
  for key in pairs(list) do
    if type(key) ~= "number" or key < 1 or key > count or key % 1 ~= 0 then
      core.raise(name .. " must be a list with no gaps, but has the key " .. check.describe(key))
    end
    if checker then checker(list[key], "each of " .. name, ...) end
  end
  return list
end

---Adds public methods that are written in Lua to a class, each raising at its caller's line.
---@param class table<string, function>
---@param methods table
---@param counts table<string, integer>? how many arguments each takes, if more are to be refused
---@return table<string, function> class
function check.publish(class, methods, counts)
  for name, method in pairs(methods) do
    class[name] = core.guard(method, name, counts and (counts[name] or 0))
  end
  return class
end

---The same for the rarer methods, whose module is loaded when a game first calls one.
---@param class table<string, function>
---@param names string with spaces between them
---@param module string
---@param field string? of the module, if that has the methods of several classes
function check.publish_on_use(class, names, module, field)
  for name in names:gmatch "%S+" do
    local stub, method
    stub = core.guard(function(...)
      method = method or (field and require(module)[field] or require(module))[name]
      if class[name] == stub then class[name] = core.guard(method) end
      return method(...)
    end)
    class[name] = stub
  end
end

---Answers calls that a class does not have with what to do instead. They stay out of its methods.
---@param class table<string, function>
---@param subject string such as "an input"
---@param advice table<string, string> by the call's name
function check.advise(class, subject, advice)
  local function find(_, name)
    return advice[name]
      and core.guard(function()
        core.raise(("%s has no %s: %s"):format(subject, name, advice[name]))
      end)
  end
  setmetatable(class, { __index = find })
end

---Makes the metatable of objects that are Lua tables, and the check of their `self`.
---@param name string
---@param methods table
---@param counts table<string, integer>? as for `check.publish`
---@return table metatable
function check.class(name, methods, counts)
  local metatable, checked = { __name = "latch." .. name }, {}
  local mistake = "self must be a latch %s, got %s (call methods with a colon)"
  for key, method in pairs(methods) do
    checked[key] = function(self, ...)
      if getmetatable(self) ~= metatable then core.raise(mistake:format(name, type(self))) end
      return method(self, ...)
    end
  end
  metatable.__index = check.publish({}, checked, counts)
  return metatable
end

return check
