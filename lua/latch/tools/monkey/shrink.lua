-- Makes a failing script short and plain, by trying changes and keeping those that fail alike.
local script = require "latch.tools.monkey.script"
local tables = require "latch.base.tables"

---@class (private) latch.Shrinker
---@field best latch.Failure
---@field weight number of its script
---@field weights table<latch.Call, number>
---@field play fun(calls: latch.Script): latch.Failure?
---@field hz number
---@field deadline number by os.clock

-- A line outweighs all that can be in it, and a time outweighs its digits if it is no whole steps.
local LINE_WEIGHT, ODD_TIME_WEIGHT, MOST_CALLS_FOR_PAIRS = 1e5, 1e3, 40
-- How many of a call's arguments add up.
local ADDENDS = { motion = 2, wheel = 2, gyro = 3, run = 1, advance = 1 }

---Only a lighter script is kept, so shrinking ends.
---@param self latch.Shrinker
---@param calls latch.Script
---@return number
local function weigh(self, calls)
  local weight = calls.rate and ODD_TIME_WEIGHT or 0
  for _, call in ipairs(calls) do
    if not self.weights[call] then
      local own = #call.name + #script.arguments(call, self.hz)
      if call.name == "run" then
        local is_whole = call[1] > 0 and math.floor(call[1] * self.hz + 0.5) / self.hz == call[1]
        own = is_whole and 0 or own + ODD_TIME_WEIGHT
      end
      self.weights[call] = LINE_WEIGHT + own + (script.TIMES[call.name] and call[1] or 0)
    end
    weight = weight + self.weights[call]
  end
  return weight
end

---Tries the best script with some calls changed.
---@param self latch.Shrinker
---@param changes table<integer|"rate", latch.Call|false> by place; false drops
---@return boolean is_kept
local function try(self, changes)
  if next(changes) == nil or os.clock() >= self.deadline then return false end
  local calls = { rate = changes.rate == nil and self.best.script.rate or nil }
  for place, call in ipairs(self.best.script) do
    calls[#calls + 1] = changes[place] == nil and call or changes[place] or nil
  end
  local failure = weigh(self, calls) < self.weight and self.play(calls)
  if not failure or failure.signature ~= self.best.signature then return false end
  self.best, self.weight = failure, weigh(self, failure.script)
  return true
end

---@param call latch.Call
---@param key string|integer
---@param value any
---@return latch.Call
local function with(call, key, value)
  local changed = tables.copy(call)
  changed[key] = value
  return changed
end

---What a call works: one key, say, or the pointer.
---@param call latch.Call
---@return string
local function topic_of(call)
  local is_named = type(call[1]) == "string" and call.name ~= "type" and call.name ~= "compose"
  return call.on .. " " .. (is_named and call[1] or call.name)
end

---One call that does about as much as two, if there is such.
---@param first latch.Call
---@param second latch.Call
---@return latch.Call?
local function sum(first, second)
  if script.TIMES[first.name] and script.TIMES[second.name] then
    return with(first.name == "run" and first or second, 1, first[1] + second[1])
  end
  if topic_of(first) ~= topic_of(second) then return nil end
  if first.name == "press" and second.name == "release" then return with(first, "name", "tap") end
  local both, first_share, second_share = tables.copy(second), 1, 1
  if first.name == "gyro" and first[4] + second[4] > 0 then -- three rates, and their seconds
    both[4] = math.min(first[4] + second[4], 1)
    first_share, second_share = first[4] / both[4], second[4] / both[4]
  end
  for axis = 1, ADDENDS[first.name] or 0 do
    both[axis] = first[axis] * first_share + second[axis] * second_share
  end
  return ADDENDS[first.name] and both
end

---Three ways to shorten a stretch: to drop all but its plugging, to drop all but its time, and to
---sum what adds up. Time is summed only as far as the next other call.
---@param calls latch.Script
---@param first integer
---@param last integer
---@return table ... the changes of each
local function cuts_of(calls, first, last)
  local dropped, idle, summed, latest = {}, {}, {}, {}
  for place = first, math.min(last, #calls) do
    local call = calls[place]
    local topic = script.TIMES[call.name] and "time" or topic_of(call)
    if not script.PLUGS[call.name] or first == last then dropped[place] = false end
    if topic ~= "time" and not script.PLUGS[call.name] then idle[place] = false end
    local earlier = latest[topic]
    local both = earlier and ADDENDS[call.name] and sum(summed[earlier] or calls[earlier], call)
    if both then
      summed[earlier], summed[place] = false, both
    end
    latest.time = nil
    latest[topic] = place
  end
  return dropped, first < last and idle or {}, summed
end

---Drops all calls of each topic, and then cuts the whole, its halves, its quarters and so on.
---@param self latch.Shrinker
local function cut(self)
  for _, topic in ipairs(tables.sorted_keys(tables.set(tables.map(self.best.script, topic_of)))) do
    local changes = {}
    for place, call in ipairs(self.best.script) do
      if topic_of(call) == topic then changes[place] = false end
    end
    try(self, changes)
  end
  local size = 2 * #self.best.script
  while size > 1 do
    size = math.ceil(size / 2)
    local first = 1
    while first <= #self.best.script and os.clock() < self.deadline do
      local dropped, idle, summed = cuts_of(self.best.script, first, first + size - 1)
      if not (try(self, dropped) or try(self, idle) or try(self, summed)) then
        first = first + size
      end
    end
  end
end

---What an argument might as well be, the plainest first.
---@param call latch.Call
---@param value any
---@param hz number
---@return any[]
local function plainer_values(call, value, hz)
  local list = {}
  if call.name == "run" then
    local steps = math.floor(value * hz + 0.5)
    local fewer = steps - 1
    while fewer >= 1 do
      list[#list + 1], fewer = (steps - fewer) / hz, math.floor(fewer / 2)
    end
    list[#list + 1] = math.max(steps, 1) / hz
  end
  for _, unit in ipairs(type(value) == "number" and { 0.001, 1, 10, 100, 1000 } or {}) do
    list[#list + 1] = math.floor(value * unit + 0.5) / unit
  end
  if call.name == "advance" then list[#list + 1] = math.floor(value * 500) / 1000 end
  if call.name == "type" then return { "a", value:match "^(.[\128-\191]*)(.*)" } end
  for _, key in ipairs(type(value) == "table" and tables.sorted_keys(value) or {}) do
    list[#list + 1] = with(value, key, nil)
  end
  return list
end

---Tries a plainer call in one place.
---@param self latch.Shrinker
---@param place integer
---@return boolean is_kept
local function simplify(self, place)
  local call = self.best.script[place]
  if script.PLUGS[call.name] and try(self, { [place] = with(call, 1, nil) }) then return true end
  if call.name == "press" and try(self, { [place] = with(call, "name", "tap") }) then
    return true
  end
  for number, value in ipairs(call) do
    for _, plainer in ipairs(plainer_values(call, value, self.hz)) do
      if try(self, { [place] = with(call, number, plainer) }) then return true end
    end
  end
  return false
end

---Tries to do without two calls, or to have one do for both.
---@param self latch.Shrinker
---@param early integer
---@param late integer
---@return boolean is_kept
local function join(self, early, late)
  local calls, on_one = self.best.script, {}
  local first, second = calls[early], calls[late]
  local are_two_pads = script.PLUGS[first.name] and second.name == first.name
  for place, call in ipairs(are_two_pads and calls or {}) do
    if call.on == second.on then on_one[place] = place ~= late and with(call, "on", first.on) end
  end
  local both = sum(first, second)
  return try(self, on_one)
    or try(self, { [early] = false, [late] = false })
    or try(self, { [early] = both or second, [late] = false })
    or try(self, { [early] = false, [late] = both or first })
end

---@param failure latch.Failure
---@param play fun(calls: latch.Script): latch.Failure?
---@param hz number
---@param deadline number by os.clock
---@return latch.Failure
return function(failure, play, hz, deadline)
  local self = { best = failure, play = play, hz = hz, deadline = deadline }
  self.weights = setmetatable({}, { __mode = "k" })
  self.weight = weigh(self, failure.script)
  repeat
    local before, place = self.best, 1
    try(self, { rate = false })
    cut(self)
    while self.best.script[place] and os.clock() < deadline do
      if not simplify(self, place) then place = place + 1 end
    end
    for early = 1, #self.best.script <= MOST_CALLS_FOR_PAIRS and #self.best.script or 0 do
      for late = early + 1, #self.best.script do
        if join(self, early, late) then break end
      end
    end
  until self.best == before
  return self.best
end
