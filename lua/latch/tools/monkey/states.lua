-- What the game's `state` gives, as text that no later change to its tables can touch.
local lines = require "latch.tools.monkey.lines"
local tables = require "latch.base.tables"

local states = {}

local MOST_VALUES = 100000

---Functions and userdata are new in each game, so only their type counts.
---@param value any
---@return string
local function show(value)
  if value ~= value then return "NaN" end
  if value == math.huge or value == -math.huge then
    return value > 0 and "infinity" or "-infinity"
  end
  local kind = type(value)
  local is_plain = kind == "number" or kind == "string" or kind == "boolean" or kind == "nil"
  return is_plain and lines.literal(value) or "a " .. kind
end

---@param found string[]
---@param path string
---@param value any
---@param open table<table, true> the tables that it is inside of
local function add(found, path, value, open)
  found[#found + 1] = path .. " is " .. show(value)
  if #found > MOST_VALUES then error(("state gave more than %d values"):format(MOST_VALUES), 0) end
  if type(value) ~= "table" or open[value] then return end
  open[value] = true
  for key, item in next, value do
    local is_name = type(key) == "string" and key:find "^[A-Za-z_][A-Za-z0-9_]*$"
    local place = path .. (is_name and "." .. key or "[" .. show(key) .. "]")
    if type(key) == "table" then add(found, place .. "'s key", key, open) end
    add(found, place, item, open)
  end
  open[value] = nil
end

---One line for each value, in an order that does not depend on `next`.
---@param ... any
---@return string
function states.freeze(...)
  local found, count = {}, select("#", ...)
  for place = 1, count do
    add(found, count == 1 and "state" or ("result %d"):format(place), (select(place, ...)), {})
  end
  table.sort(found)
  return table.concat(found, "\n")
end

---The lines of one state that another lacks.
---@param state string
---@param other string
---@return string[]
local function surplus(state, other)
  local counts, found = {}, {}
  for line in other:gmatch "[^\n]+" do
    counts[line] = (counts[line] or 0) + 1
  end
  for line in state:gmatch "[^\n]+" do
    counts[line] = (counts[line] or 0) - 1
    if counts[line] < 0 then found[#found + 1] = line end
  end
  table.sort(found, tables.in_byte_order)
  return found
end

local MOST_SHOWN = 3

---What one state has that another has not, in words.
---@param state string
---@param other string
---@return string
function states.contrast(state, other)
  local own = surplus(state, other)
  if not own[1] then return "it is not so that " .. surplus(other, state)[1] end
  local more = #own > MOST_SHOWN and (", and %d more"):format(#own - MOST_SHOWN) or ""
  return table.concat(own, ", ", 1, math.min(#own, MOST_SHOWN)) .. more
end

return states
