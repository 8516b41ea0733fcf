-- Messages for names that are not known.
local tables = require "latch.base.tables"
local text = require "latch.base.text"

local suggest = {}

local LONGEST_QUOTE = 60

---A user's text as a message shows it: in quotes, short, and on one line.
---@param subject string
---@return string
function suggest.quote(subject)
  if #subject > LONGEST_QUOTE then
    subject = subject:sub(1, LONGEST_QUOTE + 1):gsub("[^\128-\191][\128-\191]*$", "") .. "..."
  end
  return '"' .. subject:gsub("[%z\1-\31]", "?") .. '"'
end

---The edits that turn one into the other, swapping two neighbours counting as one.
---@param first string
---@param second string
---@param most integer it gives up once there must be more than this
---@return integer
local function distance(first, second, most)
  local before, previous = {}, {}
  for column = 0, #second do
    previous[column] = column
  end
  for row = 1, #first do
    local current, least = { [0] = row }, row
    for column = 1, #second do
      local cost = first:byte(row) == second:byte(column) and 0 or 1
      local edits = math.min(previous[column], current[column - 1], previous[column - 1] - 1 + cost)
      local swapped = row > 1
        and column > 1
        and first:byte(row) == second:byte(column - 1)
        and first:byte(row - 1) == second:byte(column)
      current[column] = 1 + (swapped and math.min(edits, before[column - 2]) or edits)
      least = math.min(least, current[column])
    end
    if least > most then return least end
    before, previous = previous, current
  end
  return previous[#second]
end

local is_searching = true

---Calls a function whose messages suggest nothing by spelling, since that search takes time in
---proportion to the number of names.
---@param work function gives one result
---@return any
function suggest.without_search(work, ...)
  is_searching = false
  local worked, result = pcall(work, ...)
  is_searching = true
  if not worked then error(result, 0) end
  return result
end

---The known name that is spelt most like `name`, if any is near. Of equals it takes the last in
---order, so "pad" leads to "pads" and not to "pad1".
---@param name string
---@param known table only its keys that are strings count
---@return string?
function suggest.nearest(name, known)
  if not is_searching or #name > LONGEST_QUOTE then return nil end
  name = text.fold(name)
  local best, fewest = nil, #name > 5 and 2 or 1
  for candidate in pairs(known) do
    if type(candidate) == "string" and math.abs(#candidate - #name) <= fewest then
      local edits = distance(name, text.fold(candidate), fewest)
      if edits < fewest or (edits == fewest and (not best or candidate > best)) then
        best, fewest = candidate, edits
      end
    end
  end
  return best
end

---`unknown action "jmup" (did you mean "jump"?)`
---@param what string
---@param name string
---@param meant string?
---@return string
function suggest.mistaken(what, name, meant)
  local message = "unknown " .. what .. " " .. suggest.quote(name)
  return meant and message .. " (did you mean " .. suggest.quote(meant) .. "?)" or message
end

---The same, suggesting the nearest of some names.
---@param what string
---@param name string
---@param known table<string, any>
---@return string
function suggest.unknown(what, name, known)
  return suggest.mistaken(what, name, suggest.nearest(name, known))
end

---The same for a short set of names, which are listed if none is near. Of those that differ only
---in a number, the first stands for all.
---@param what string
---@param name string
---@param known table<string, any>
---@param meant string? if the caller knows better than the spelling
---@return string
function suggest.unknown_among(what, name, known, meant)
  meant = meant or suggest.nearest(name, known)
  local message, listed = suggest.mistaken(what, name, meant), {}
  if meant then return message end
  for _, each in ipairs(tables.sorted_keys(known)) do
    if (each:match "%d+$" or "1") == "1" then listed[#listed + 1] = each end
  end
  return message .. "; there are: " .. table.concat(listed, ", ")
end

return suggest
