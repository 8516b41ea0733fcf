-- Entries that might do as well as a given one, and are easier to read.
local runs = require "latch.tools.monkey.runs"
local tables = require "latch.base.tables"

local plainer = {}

-- For the calls whose effects add up, the largest argument that a fake takes.
local LARGEST_SUMS = { motion = 1e9, wheel = 1000, gyro = 100000 }

---About as long a time, in frames of one step.
---@param entry latch.Entry
---@param step_seconds number
---@return latch.Entry
function plainer.in_steps(entry, step_seconds)
  local steps = math.floor(runs.length(entry) / step_seconds + 0.5)
  return runs.time(step_seconds, math.max(steps, 1))
end

---One call that moves as far as two of a kind, if there is such. A gyro's sample is three rates and
---their seconds, of which it can have one at most.
---@param first latch.Entry
---@param second latch.Entry
---@return latch.Entry?
function plainer.sum(first, second)
  local largest, is_gyro = LARGEST_SUMS[first.call], first.call == "gyro"
  if not largest then return nil end
  local sum, first_share, second_share = runs.call(first.on, first.call), 1, 1
  local seconds = is_gyro and math.min(first[4] + second[4], 1) or 0
  if seconds > 0 then
    first_share, second_share = first[4] / seconds, second[4] / seconds
  end
  for axis = 1, is_gyro and 3 or 2 do
    sum[axis] = first[axis] * first_share + second[axis] * second_share
    if math.abs(sum[axis]) > largest then return nil end
  end
  sum[4] = is_gyro and seconds or nil
  return sum
end

---@param number number
---@param unit number how many make 1
---@return number
local function rounded(number, unit)
  return math.floor(number * unit + 0.5) / unit + 0.0
end

---@param entry latch.Entry
---@param step_seconds number
---@return latch.Entry[]
local function times(entry, step_seconds)
  local seconds, frames = assert(entry.seconds), assert(entry.frames)
  local list = { runs.time(step_seconds, math.min(frames, 1)) }
  list[2] = frames > 0 and plainer.in_steps(entry, step_seconds) or nil
  local cut = frames - 1
  while cut >= 1 do
    list[#list + 1], cut = runs.time(seconds, frames - cut), math.floor(cut / 2)
  end
  for _, unit in ipairs { 1, 10, 100, 1000 } do
    for _, rounder in ipairs { rounded(seconds / 2, unit), rounded(seconds, unit) } do
      if rounder > 0 then list[#list + 1] = runs.time(rounder, frames) end
    end
  end
  return list
end

---What an argument might as well be.
---@param entry latch.Entry
---@param place integer
---@return any[]
local function arguments(entry, place)
  local value, list = entry[place], {}
  local is_id = place == 1 and (entry.call == "finger" or entry.call == "lift")
  if type(value) == "number" and not is_id and entry.call ~= "resize" then
    return { 0, rounded(value, 1), rounded(value, 10), rounded(value, 100) }
  elseif type(value) == "string" and entry.call == "type" then
    return { "a", value:match "^.[\128-\191]*", value:match "^.[\128-\191]*(.*)" }
  end
  for _, key in ipairs(type(value) == "table" and tables.sorted_keys(value) or {}) do
    list[#list + 1] = tables.copy(value)
    list[#list][key] = nil
  end
  return list
end

---@param entry latch.Entry
---@return latch.Entry[]
local function calls(entry)
  local list = { runs.PLUGS[entry.call] and runs.call(entry.on, entry.call) or nil }
  if entry.call == "press" then list[1] = runs.call(entry.on, "tap", entry[1]) end
  for place = 1, #entry do
    for _, value in ipairs(arguments(entry, place)) do
      list[#list + 1] = tables.copy(entry)
      list[#list][place] = value
    end
  end
  return list
end

---@param entry latch.Entry
---@param step_seconds number
---@return latch.Entry[] the plainest first
function plainer.entries(entry, step_seconds)
  return entry.call and calls(entry) or times(entry, step_seconds)
end

return plainer
