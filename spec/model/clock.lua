-- One clock of the model: the changes that it has not seen, and its answers for the current tick.
-- Times are milliseconds. A cell is anything that can be asked about by name.
--
-- A change has a `time`, a `cell` and a `kind`: "press", "carry" (down with no press), "release",
-- "cancel", "interrupt" (of what a rate has added up), or, with `x` and `y`, "level", "ramp",
-- "motion" and "rate". A press, a release and motion also have the `origin` that they came from.
local linger = require "spec.model.linger"
local shaping = require "spec.model.shaping"
local tablex = require "pl.tablex"

local Clock = {}
Clock.__index = Clock

local SLACK = 1e-6
local UNSPENT_TICKS, REPEATS = 16, { 0.4, 0.1 }

local function new()
  return setmetatable(
    { unseen = {}, views = {}, all_views = {}, time = 0, ticks = 0, added = 0 },
    Clock
  )
end

--- Starts to keep the answers about one cell, in `views`.
function Clock:watch(cell)
  local view = {
    cell = cell,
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
  self.views[cell] = view
  table.insert(self.all_views, view)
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
  view.down, view.since, view.is_known, view.start = true, change.time, false, change
  view.is_skipped = change.is_skipped
end

function APPLY.press(view, change, clock)
  APPLY.carry(view, change)
  view.presses, view.is_known = view.presses + 1, true
  -- In the order of time, and then of making, though an urgent change is taken before its turn.
  view.press_place, view.press_origin = change.time + change.serial * 1e-9, change.origin
  view.press_tick = clock.ticks
  table.insert(view.unspent, { tick = clock.ticks, time = clock.time, change = change })
end

function APPLY.release(view, change)
  if not view.is_skipped then
    view.releases, view.duration = view.releases + 1, math.max(change.time - view.since, 0)
  end
  view.down, view.is_known = false, false
end

-- A clock that never knew it was down hears nothing of its cancel.
function APPLY.cancel(view)
  view.cancelled = view.cancelled or view.is_known or false
  view.down, view.is_known = false, false
end

function APPLY.level(view, change)
  view.x, view.y, view.ramp = change.x, change.y, nil
end

--- Puts the value where its ramp has got to, on a straight line.
local function follow_ramp(view, time)
  local ramp = view.ramp
  local from, to = ramp.from, ramp.to
  local gone = math.max(time - ramp.since, 0) * ramp.speed
  local share = gone < ramp.distance and gone / ramp.distance or 1
  view.x, view.y = from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share
  if share == 1 then view.ramp = nil end
end

function APPLY.ramp(view, change)
  local length, since = shaping.length, math.max(change.time, view.ramp and view.ramp.since or 0)
  local shown_x, shown_y = view.x, view.y
  if view.ramp then follow_ramp(view, since) end
  local full = math.max(length(view.x, view.y), length(change.x, change.y))
  view.ramp = {
    from = { x = view.x, y = view.y },
    to = change,
    since = since,
    distance = length(change.x - view.x, change.y - view.y),
    speed = math.max(full / view.cell.ramp, view.ramp and view.ramp.speed or 0),
  }
  view.x, view.y = shown_x, shown_y
end

function APPLY.motion(view, change)
  view.x, view.y = view.x + change.x, view.y + change.y
end

function APPLY.interrupt(view)
  view.rate.owed_x, view.rate.owed_y = 0, 0
end

function APPLY.rate(view, change)
  add_rate_until(view, change.time)
  view.rate.x, view.rate.y, view.rate.is_running = change.x, change.y, true
end

local function repeats_after(cell, held)
  local repeats = cell.options.repeats or REPEATS
  local delay, interval = repeats[1] * 1000, repeats[2] * 1000
  return math.max(math.floor((held - delay + SLACK) / interval) + 1, 0)
end

local function sweep_unspent(view)
  view.unspent = tablex.filter(view.unspent, function(press)
    return not press.is_dropped
  end)
  view.has_dropped = false
end

--- Leaves the presses of the latest few ticks that have any.
local function thin_unspent(unspent)
  local ticks = 0
  for index = #unspent, 1, -1 do
    local later = unspent[index + 1]
    if not later or later.tick ~= unspent[index].tick then ticks = ticks + 1 end
    if ticks > UNSPENT_TICKS then table.remove(unspent, index) end
  end
end

--- Whether the presses have more sources than latch tells apart, which is one for each tick and
--- eight more. What `take` then gives after a context is not laid down.
local function is_crowded(unspent)
  local extra, seen = 0, {}
  for index, press in ipairs(unspent) do
    local origin = press.change.origin or press
    if index == 1 or unspent[index - 1].tick ~= press.tick then
      seen = {}
    elseif not seen[origin] then
      extra = extra + 1
    end
    seen[origin] = true
  end
  return extra > 8
end

local function finish(view, before, now)
  if view.has_dropped then sweep_unspent(view) end
  if view.presses > 0 and view.unspent[UNSPENT_TICKS + 1] then thin_unspent(view.unspent) end
  if view.presses > 0 and is_crowded(view.unspent) then view.cell.was_crowded = true end
  view.is_known, view.is_skipped = view.down, false
  if view.down then view.duration = math.max(now - view.since, 0) end
  view.repeated = view.presses > 0
    or view.duration > 0
      and repeats_after(view.cell, view.duration) > repeats_after(view.cell, before - view.since)
end

function Clock:add(change)
  self.added = self.added + 1
  change.serial = self.added
  self.unseen[#self.unseen + 1] = change
end

function Clock:awaits(change)
  return tablex.find(self.unseen, change) ~= nil
end

local function take_changes(self, reach)
  local later = {}
  for _, change in ipairs(self.unseen) do
    if change.time <= reach + SLACK or change.is_urgent then
      APPLY[change.kind](self.views[change.cell], change, self)
    else
      later[#later + 1] = change
    end
  end
  self.unseen = later
end

local function show(view, x, y)
  if not x then return end
  view.ended_with, view.x, view.y = { view.x, view.y }, x, y
end

local function start(view)
  view.presses, view.releases, view.cancelled, view.duration = 0, 0, false, 0
  if view.cell.is_delta then
    view.x, view.y = 0, 0
  elseif view.ended_with then
    view.x, view.y, view.ended_with = view.ended_with[1], view.ended_with[2], nil
  end
end

--- Runs a tick that ends at `time`, and takes the changes dated up to `reach`.
function Clock:tick(time, reach)
  local before, views = self.time, self.all_views
  self.time, self.ticks = time, self.ticks + 1
  for index = 1, #views do
    start(views[index])
  end
  take_changes(self, math.min(time, reach))
  for index = 1, #views do
    if views[index].rate.is_running then pay_rate(views[index], math.min(time, reach)) end
    if views[index].ramp then follow_ramp(views[index], math.min(time, reach)) end
  end
  take_changes(self, reach)
  for index = 1, #views do
    local view, cell = views[index], views[index].cell
    finish(view, before, time)
    if cell.action and cell.options.linger then show(view, linger(cell.action, self)) end
  end
end

function Clock:can_hasten(cell)
  for _, change in ipairs(self.unseen) do
    if change.cell == cell and not change.is_urgent then return true end
  end
  return false
end

--- Has the next tick take all of a cell's changes, whatever their time.
function Clock:hasten(cell)
  for _, change in ipairs(self.unseen) do
    if change.cell == cell then change.is_urgent = true end
  end
end

--- A device keeps one level for all the parts of a stick, so the next tick takes them together.
function Clock:hasten_stick(name)
  for _, change in ipairs(self.unseen) do
    if change.kind == "level" and change.cell.name:match "^%a+" == name then
      change.is_urgent = true
    end
  end
end

local DROPPED = { press = "carry", release = "cancel" }

--- Has the next tick take a change as one that was dropped, if it is one that can be.
local function dropped(change)
  local kind = DROPPED[change.kind] or change.kind
  local factor = kind == "motion" and 0 or 1
  local x, y = (change.x or 0) * factor, (change.y or 0) * factor
  local is_skipped = change.is_skipped or change.kind == "press"
  return {
    cell = change.cell,
    kind = kind,
    time = change.time,
    x = x,
    y = y,
    is_urgent = true,
    is_skipped = is_skipped,
  }
end

--- Drops a cell's unseen changes that `is_hidden` picks. Says whether there were any.
function Clock:drop_unseen(cell, is_hidden)
  local has_dropped = false
  for index, change in ipairs(self.unseen) do
    if change.cell == cell and is_hidden(change) then
      self.unseen[index], has_dropped = dropped(change), true
    end
  end
  return has_dropped
end

--- The same for its unspent presses, which go with the next tick.
function Clock:drop_unspent(cell, is_hidden)
  local view, has_dropped = self.views[cell], false
  for _, press in ipairs(view.unspent) do
    if is_hidden(press.change) then
      press.is_dropped, view.has_dropped, has_dropped = true, true, true
    end
  end
  return has_dropped
end

--- Drops all unseen presses, and all motion up to `time`.
function Clock:skip(time)
  local kept = {}
  for _, change in ipairs(self.unseen) do
    if change.kind == "rate" then
      APPLY.rate(self.views[change.cell], change)
    elseif change.kind ~= "interrupt" then
      kept[#kept + 1] = tablex.update(dropped(change), { is_skipped = true })
    end
  end
  self.unseen = kept
  for _, view in pairs(self.views) do
    local x, y = view.x, view.y
    pay_rate(view, time)
    view.x, view.y = x, y
  end
end

--- Spends the oldest press that is young enough. With `step_seconds`, age is whole steps.
function Clock:take(cell, seconds, step_seconds)
  local unspent = self.views[cell].unspent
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

--- Whether a cell last went down by a press of which this clock knows.
function Clock:has_latest(cell)
  return cell.start and cell.start.kind == "press" and self.views[cell].start == cell.start
end

--- Whether a press is left of the latest tick that had any.
function Clock:is_latest_unspent(cell)
  local view = self.views[cell]
  return view.unspent[1] and view.unspent[#view.unspent].tick == view.press_tick
end

return { new = new }
