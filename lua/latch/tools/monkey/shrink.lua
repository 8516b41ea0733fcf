-- Makes a failing run as short and plain as it can, by trying changes and keeping those that fail
-- in the same way.
local lines = require "latch.tools.monkey.lines"
local plainer = require "latch.tools.monkey.plainer"
local runs = require "latch.tools.monkey.runs"
local tables = require "latch.base.tables"

---@class (private) latch.Shrinker
---@field best latch.Failure
---@field weight number of its run
---@field play fun(run: latch.Entry[]): latch.Failure?
---@field step_seconds number
---@field deadline number by os.clock
---@field is_late boolean
---@field weights table<latch.Entry, number>

-- A line outweighs all that can be in it.
local LINE_WEIGHT, ODD_TIME_WEIGHT, FRAME_WEIGHT = 1e4, 10, 1e-3
local MOST_ENTRIES_FOR_PAIRS = 40

---@param self latch.Shrinker
---@param entry latch.Entry
---@return number
local function weigh(self, entry)
  if entry.call then
    return #entry.call + #lines.arguments(entry) + (tonumber(entry.on:match "%d+") or 0)
  end
  local is_odd = entry.seconds ~= self.step_seconds
  local oddness = is_odd and ODD_TIME_WEIGHT + #lines.seconds(entry.seconds) or 0
  return oddness + (entry.frames + runs.length(entry)) * FRAME_WEIGHT
end

---Only a lighter run is kept, so shrinking ends.
---@param self latch.Shrinker
---@param run latch.Entry[]
---@return number
local function weight_of(self, run)
  local weight = 0
  for _, entry in ipairs(run) do
    self.weights[entry] = self.weights[entry] or LINE_WEIGHT + weigh(self, entry)
    weight = weight + self.weights[entry]
  end
  return weight
end

---Tries the run that has, in the place of each entry, what `change` gives for it.
---@param self latch.Shrinker
---@param change fun(entry: latch.Entry, place: integer): latch.Entry|false|nil
---@return boolean is_kept
local function try(self, change)
  self.is_late = self.is_late or os.clock() >= self.deadline
  if self.is_late then return false end
  local run = {}
  for place, entry in ipairs(self.best.run) do
    run[#run + 1] = change(entry, place) or nil
  end
  run = runs.tidy(run)
  local failure = weight_of(self, run) < self.weight and self.play(run)
  if not failure or failure.signature ~= self.best.signature then return false end
  self.best, self.weight = failure, weight_of(self, failure.run)
  return true
end

---@param self latch.Shrinker
---@param changes table<integer, latch.Entry|false> by place; false removes
---@return boolean is_kept
local function try_at(self, changes)
  return try(self, function(entry, place)
    return changes[place] == nil and entry or changes[place]
  end)
end

---@param self latch.Shrinker
local function even_out_frames(self)
  try(self, function(entry)
    return entry.call and entry or entry.frames > 0 and plainer.in_steps(entry, self.step_seconds)
  end)
end

---What a call works: one key, say, or the pointer.
---@param entry latch.Entry
---@return string?
local function topic_of(entry)
  local is_named = type(entry[1]) == "string" and entry.call ~= "type" and entry.call ~= "compose"
  return entry.call and entry.on .. " " .. (is_named and entry[1] or entry.call)
end

---@param self latch.Shrinker
local function drop_topics(self)
  local topics = {}
  for _, entry in ipairs(self.best.run) do
    if entry.call then topics[topic_of(entry)] = true end
  end
  for _, topic in ipairs(tables.sorted_keys(topics)) do
    try(self, function(entry)
      return topic_of(entry) ~= topic and entry
    end)
  end
end

---Tries to make all the motion of each kind in a stretch in one call, the last of them.
---@param self latch.Shrinker
---@param first integer
---@param last integer
---@return boolean is_kept
local function try_summing(self, first, last)
  local changes, latest = {}, {}
  for place = first, math.min(last, #self.best.run) do
    local entry = self.best.run[place]
    local topic = topic_of(entry) or "time"
    local earlier = latest[topic]
    local sum = earlier and plainer.sum(changes[earlier] or self.best.run[earlier], entry)
    if sum then
      changes[earlier], changes[place] = false, sum
    end
    latest[topic] = place
  end
  return next(changes) ~= nil and try_at(self, changes)
end

---Drops halves, then quarters and so on: all but their plugging, or their calls alone. What cannot
---be dropped may be summed.
---@param self latch.Shrinker
local function drop_stretches(self)
  local size, first = #self.best.run, 1
  local function try_keeping(is_kept)
    return try(self, function(entry, place)
      return (place < first or place >= first + size or is_kept(entry)) and entry
    end)
  end
  local function is_plugging(entry)
    return size > 1 and runs.PLUGS[entry.call]
  end
  local function is_time(entry)
    return not entry.call
  end
  repeat
    size, first = math.ceil(size / 2), 1
    while first <= #self.best.run and not self.is_late do
      local is_dropped = try_keeping(is_plugging) or try_keeping(is_time)
      if not (is_dropped or try_summing(self, first, first + size - 1)) then
        first = first + size
      end
    end
  until size <= 1
end

---@param self latch.Shrinker
local function simplify_entries(self)
  local place = 1
  while self.best.run[place] and not self.is_late do
    local entry, is_changed = self.best.run[place], false
    for _, other in ipairs(plainer.entries(entry, self.step_seconds)) do
      is_changed = is_changed or try_at(self, { [place] = other })
    end
    if not is_changed then place = place + 1 end
  end
end

---@param entry latch.Entry
---@param field string
---@param value any
---@return latch.Entry
local function with(entry, field, value)
  local changed = tables.copy(entry)
  changed[field] = value
  return changed
end

---Tries to do without two entries, or to make one of them do for both.
---@param self latch.Shrinker
---@param early integer
---@param late integer
---@return boolean is_kept
local function try_pair(self, early, late)
  local first, second = self.best.run[early], self.best.run[late]
  local both
  if first.call == "press" and second.call == "release" and topic_of(first) == topic_of(second) then
    both = with(first, "call", "tap")
  elseif not first.call and not second.call then
    both = runs.time(runs.length(first) + runs.length(second), 0)
    if first.frames + second.frames > 0 then both = plainer.in_steps(both, self.step_seconds) end
  elseif topic_of(first) == topic_of(second) and not runs.PLUGS[first.call] then
    both = plainer.sum(first, second)
  elseif runs.PLUGS[first.call] and second.call == first.call then
    return try(self, function(entry)
      return entry.on == second.on and with(entry, "on", first.on) or entry
    end)
  end
  return try_at(self, { [early] = false, [late] = false })
    or try_at(self, { [early] = both or second, [late] = false })
    or try_at(self, { [early] = false, [late] = both or first })
end

---@param self latch.Shrinker
local function shrink_pairs(self)
  for early = 1, #self.best.run <= MOST_ENTRIES_FOR_PAIRS and #self.best.run or 0 do
    for late = early + 1, #self.best.run do
      if try_pair(self, early, late) then return end
    end
  end
end

local PASSES = { even_out_frames, drop_topics, drop_stretches, simplify_entries, shrink_pairs }

---@param plan latch.MonkeyPlan
---@param failure latch.Failure
---@param play fun(run: latch.Entry[]): latch.Failure?
---@param deadline number by os.clock
---@return latch.Failure
---@return boolean is_late whether time ran out first
return function(plan, failure, play, deadline)
  local self = {
    best = failure,
    weight = 0,
    play = play,
    step_seconds = plan.step_seconds,
    deadline = deadline,
    is_late = false,
    weights = setmetatable({}, { __mode = "k" }),
  }
  self.weight = weight_of(self, failure.run)
  repeat
    local before = self.best
    for _, pass in ipairs(PASSES) do
      pass(self)
    end
  until self.best == before
  return self.best, self.is_late
end
