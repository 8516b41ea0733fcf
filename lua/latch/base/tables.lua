-- Copying, converting and ordering tables.
local core = require "latch.core"

local tables = {}

---Compares two strings, whatever the locale.
tables.in_byte_order = core.in_byte_order

---@generic T: table
---@param original T
---@param into table? gets its fields, in the place of a new table
---@return T
function tables.copy(original, into)
  local copy = into or {}
  for key, value in pairs(original) do
    copy[key] = value
  end
  return copy
end

---Whether two values are equal, or are tables that say the same.
---@param given any
---@param truth any
---@return boolean
function tables.same(given, truth)
  if type(given) ~= "table" or type(truth) ~= "table" then return given == truth end
  for key, value in pairs(truth) do
    if given[key] ~= value and not tables.same(given[key], value) then return false end
  end
  for key in pairs(given) do
    if truth[key] == nil then return false end
  end
  return true
end

---A table that a script was given, as long as it says the same as `truth`; or else a copy of that.
---So an answer that stays the same makes no garbage, and a script may still change or keep it.
---@param given any
---@param truth any
---@return any
function tables.reuse(given, truth)
  if type(truth) ~= "table" then return truth end
  if tables.same(given, truth) then return given end
  local copy = {}
  for key, value in pairs(truth) do
    copy[key] = tables.reuse(nil, value)
  end
  return copy
end

---@param list any[]
---@param wanted any
---@return integer? position
function tables.find(list, wanted)
  for position = 1, #list do
    if list[position] == wanted then return position end
  end
end

---@param items any[]
---@return table<any, true>
function tables.set(items)
  local set = {}
  for _, item in ipairs(items) do
    set[item] = true
  end
  return set
end

---@generic K
---@param map table<K, any>
---@return K[]
function tables.sorted_keys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys, tables.in_byte_order)
  return keys
end

---@generic T, R
---@param list T[]
---@param convert fun(item: T): R
---@return R[]
function tables.map(list, convert)
  local converted = {}
  for position, item in ipairs(list) do
    converted[position] = convert(item)
  end
  return converted
end

return tables
