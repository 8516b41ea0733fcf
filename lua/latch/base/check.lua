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
---@return integer? position
---@return string? problem
function check.choice(value, name, choices)
  for position, choice in ipairs(choices) do
    if value == choice then return position end
  end
  local others = table.concat(choices, '", "', 1, #choices - 1)
  return nil, check.problem(name, '"' .. others .. '" or "' .. choices[#choices] .. '"', value)
end

---@param name string of the table
local function unknown_option(key, name, known)
  local meant = suggest.nearest(key, known)
  local message = suggest.mistaken("option", key, meant)
  if meant then return message end
  return ("%s in %s; there are: %s"):format(
    message,
    name,
    table.concat(tables.sorted_keys(known), ", ")
  )
end

---A copy of an options table, which may be nil, with its defaults filled in.
---@param given table?
---@param name string
---@param known table<string, any> every option, with its default or with `check.NONE`
---@param into table? to fill, for a call that must make no garbage
---@return table
function check.options(given, name, known, into)
  local options = into or {}
  for key in pairs(options) do
    options[key] = nil
  end
  for key, default in pairs(known) do
    if default ~= check.NONE then options[key] = default end
  end
  if given == nil then return options end
  for key, value in pairs(check.type(given, name, "table")) do
    if type(key) ~= "string" then core.raise(check.problem("a key of " .. name, "a name", key)) end
    if known[key] == nil then core.raise(unknown_option(key, name, known)) end
    options[key] = value
  end
  return options
end

---Stands for an option that has no default.
check.NONE = {}

---A copy of a list that has no holes and no other keys. One string is a list of itself.
---@param value any
---@param name string
---@param most integer
---@return any[]
function check.list(value, name, most)
  if type(value) == "string" then return { value } end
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
