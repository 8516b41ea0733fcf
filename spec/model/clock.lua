-- One clock of the model: the changes that it has not seen, and its answers for the current tick.
-- Times are milliseconds. A cell is anything that can be asked about by name.
--
-- A change has a `time`, a `cell` and a `kind`: "press", "carry" (down with no press), "release",
-- "cancel", or, with `x` and `y`, "level", "motion" and "rate".
local Clock = {}
Clock.__index = Clock

local SLACK = 1e-6

local function new()
  return setmetatable({ unseen = {}, views = {}, time = 0, ticks = 0, forgetting = {} }, Clock)
end

--- The clock's answers about one cell.
function Clock:view(cell)
  self.views[cell] = self.views[cell]
    or {
      down = false,
      presses = 0,
      releases = 0,
      cancelled = false,
      repeated = false,
      duration = 0,
      since = 0,
      x = 0,
      y = 0,
      rate = { x = 0, y = 0, time = 0, owed_x = 0, owed_y = 0 },
      unspent = {},
    }
  return self.views[cell]
end

local function add_rate_until(view, time)
  local rate = view.rate
  local seconds = math.max(time - rate.time, 0) / 1000
  rate.owed_x, rate.owed_y = rate.owed_x + rate.x * seconds, rate.owed_y + rate.y * seconds
  rate.time = math.max(time, rate.time)
end

-- A rate that starts from rest counts from its own date, which inside a step is before the frame's.
local function pay_rate(view, time)
  if not view.rate.is_running then return end
  add_rate_until(view, time)
  view.rate.is_running = view.rate.x ~= 0 or view.rate.y ~= 0
  view.x, view.y = view.x + view.rate.owed_x, view.y + view.rate.owed_y
  view.rate.owed_x, view.rate.owed_y = 0, 0
end

local APPLY = {}

function APPLY.carry(view, change)
  view.down, view.since, view.is_known = true, change.time, false
end

function APPLY.press(view, change, clock)
  APPLY.carry(view, change)
  view.presses, view.is_known = view.presses + 1, true
  table.insert(view.unspent, { tick = clock.ticks, time = clock.time })
end

-- A clock that never knew it was down hears nothing of its end.
function APPLY.release(view, change)
  if view.is_known then
    view.releases, view.duration = view.releases + 1, math.max(change.time - view.since, 0)
  end
  view.down, view.is_known = false, false
end

function APPLY.cancel(view)
  view.cancelled = view.cancelled or view.is_known or false
  view.down, view.is_known = false, false
end

function APPLY.level(view, change)
  view.x, view.y = change.x, change.y
end

function APPLY.motion(view, change)
  view.x, view.y = view.x + change.x, view.y + change.y
end

function APPLY.rate(view, change)
  add_rate_until(view, change.time)
  view.rate.x, view.rate.y, view.rate.is_running = change.x, change.y, true
end

local function repeats_after(cell, held)
  local delay, interval = cell.repeats[1] * 1000, cell.repeats[2] * 1000
  return math.max(math.floor((held - delay) / interval + SLACK) + 1, 0)
end

local function finish(cell, view, before, now)
  view.is_known = view.down
  if view.down then view.duration = math.max(now - view.since, 0) end
  view.repeated = view.presses > 0
    or repeats_after(cell, view.duration) > repeats_after(cell, before - view.since)
end

function Clock:add(change)
  self:view(change.cell)
  table.insert(self.unseen, change)
end

local function take_changes(self, reach)
  local later = {}
  for _, change in ipairs(self.unseen) do
    if change.time <= reach or change.is_urgent then
      APPLY[change.kind](self.views[change.cell], change, self)
    else
      later[#later + 1] = change
    end
  end
  self.unseen = later
end

--- Runs a tick that ends at `time`, and takes the changes dated up to `reach`.
function Clock:tick(time, reach)
  local before = self.time
  self.time, self.ticks = time, self.ticks + 1
  for cell, view in pairs(self.views) do
    view.presses, view.releases, view.cancelled, view.duration = 0, 0, false, 0
    if cell.is_delta then
      view.x, view.y = 0, 0
    end
    if self.forgetting[cell] then view.unspent = {} end
  end
  self.forgetting = {}
  take_changes(self, time)
  for cell, view in pairs(self.views) do
    if cell.is_delta then pay_rate(view, time) end
  end
  take_changes(self, reach)
  for cell, view in pairs(self.views) do
    finish(cell, view, before, time)
  end
end

--- Has the next tick take all of a cell's changes, whatever their time.
function Clock:hasten(cell)
  for _, change in ipairs(self.unseen) do
    if change.cell == cell then change.is_urgent = true end
  end
end

local DROPPED = { press = "carry", release = "cancel" }

--- Drops a cell's unseen presses and motion.
function Clock:drop(cell)
  local view, kept = self:view(cell), {}
  for _, change in ipairs(self.unseen) do
    if change.cell ~= cell then
      kept[#kept + 1] = change
    elseif change.kind == "rate" then
      APPLY.rate(view, change)
    elseif change.kind ~= "motion" then
      local kind = DROPPED[change.kind] or change.kind
      kept[#kept + 1] = {
        cell = cell,
        kind = kind,
        time = change.time,
        x = change.x,
        y = change.y,
        is_urgent = true,
      }
    end
  end
  self.unseen, view.rate.owed_x, view.rate.owed_y = kept, 0, 0
end

--- Drops all unseen presses, and all motion up to `time`.
function Clock:skip(time)
  for cell, view in pairs(self.views) do
    self:drop(cell)
    local x, y = view.x, view.y
    pay_rate(view, time)
    view.x, view.y = x, y
  end
end

--- Spends the oldest press that is young enough. With `step_seconds`, age is whole steps.
function Clock:take(cell, seconds, step_seconds)
  local unspent = self:view(cell).unspent
  for index, press in ipairs(unspent) do
    local age = step_seconds and (self.ticks - press.tick) * step_seconds
      or (self.time - press.time) / 1000
    if press.tick == self.ticks or seconds > 0 and age <= seconds + SLACK then
      table.remove(unspent, index)
      return true
    end
  end
  return false
end

return { new = new }
