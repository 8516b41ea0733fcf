-- The devices and the players of the model, as of the last event that it has played.
local capture = require "spec.model.capture"
local clock = require "spec.model.clock"
local controls = require "spec.model.controls"
local device = require "spec.model.device"
local events = require "spec.model.events"
local fates = require "spec.model.fates"
local flick = require "spec.model.flick"
local screen = require "spec.model.screen"
local shaping = require "spec.model.shaping"
local sources = require "spec.model.sources"

local unpack = table.unpack or unpack

local SLACK = 1e-6

local World = {}
World.__index = World

function World:post(change)
  local frame, step = self.clocks.frame, self.clocks.step
  -- A hold that began inside a step can be due before the frame that is over.
  if change.time < frame.time and not self.in_script then change.time = frame.time end
  if self.edges then frame:add(change) end
  step:add(change)
  if not self.in_script then return end
  -- A device keeps a stick's level apart from the edges of its directions: see SCRIPT.zones.
  if change.kind ~= "level" or not change.cell.name:find "^walk" then step:hasten(change.cell) end
end

--- Drops those of a cell's unseen and unspent presses, and of its motion, that `is_hidden` picks.
function World:forget(cell, is_hidden)
  local step, has_unseen, has_unspent = self.clocks.step, false, false
  for _, each in pairs(self.clocks) do
    has_unseen = each:drop_unseen(cell, is_hidden) or has_unseen
    has_unspent = each:drop_unspent(cell, is_hidden) or has_unspent
  end
  -- Among too many sources latch may not know of the hidden press, and then hastens nothing.
  if has_unspent and not has_unseen and cell.was_crowded and step:can_hasten(cell) then
    self.is_open = true
  end
  if has_unseen or has_unspent then step:hasten(cell) end
end

--- Follows a change of the withhold, or the start or end of a capture.
function World:update_withheld()
  local former_keepers = {}
  for _, each in ipairs(self.devices) do
    each.is_withheld = each:is_among(self.withheld) or self.capture and self.capture.listens[each]
    former_keepers[each], each.known_keeper = each.known_keeper, each:keeper()
  end
  for _, player in ipairs(self.players) do
    player:readmit(former_keepers)
  end
end

--- Inside a step, the devices are already as they are at the end of the frame.
function World:device_time()
  return math.max(self.now, self.clocks.frame.time)
end

local function move_to(self, time)
  self.now = time
  for _, player in ipairs(self.players) do
    for _, action in ipairs(player.actions) do
      if action.has_gesture then action.gesture.feed("time", time) end
    end
    player:follow_unless()
  end
end

--- With `unless`, one action's timer can change another, so time has to stop at each.
local function next_due(self)
  local due = events.next_due(self)
  for _, player in ipairs(self.players) do
    for _, action in ipairs(next(player.named) and player.actions or {}) do
      local kept = action.gesture
      due = math.min(due, kept.hold_due or due, kept.wait_due or due, kept.beat_due or due)
    end
  end
  return due
end

local function pass_time(self, time)
  while next_due(self) <= time do
    move_to(self, math.max(next_due(self), self.now))
    events.run_timers(self)
  end
  move_to(self, time)
end

--- Keeps the times of the presses and releases that no step has reached.
function World:note_edge()
  if self.edges then self.edges[#self.edges + 1] = self.now end
end

--- Plays the events that have been polled: up to a time, or with `last` up to that move.
function World:play(reach, last)
  local polled, frame = self.polled, self.clocks.frame
  if not self.is_polling then self.now = frame.time end
  while polled[self.played + 1] and not (last and polled[self.played] == last) do
    local move = polled[self.played + 1]
    if move.time > reach + SLACK then break end
    self.played = self.played + 1
    if move[1] == "wait" or move[1] == "poll" then
      pass_time(self, math.max(move.time, self.now))
    end
    if move[1] == "poll" then self.follows_flicks = move.follows_flicks end
    if move.is_script then
      frame.time = self.now
      self:call(move, move.called_at)
    end
    if events.EVENTS[move[1]] then events.EVENTS[move[1]](self, unpack(move, 2)) end
  end
  if not last and polled[self.played + 1] and reach > self.now then pass_time(self, reach) end
  self.time = self.now
end

--- Whether it has yet to play an event that has been polled.
function World:has_events()
  for place = self.played + 1, #self.polled do
    if events.EVENTS[self.polled[place][1]] then return true end
  end
  return false
end

--- Runs the timers that are due, without any time passing.
function World:run_timers()
  pass_time(self, self.clocks.frame.time)
end

local SCRIPT = {}

function SCRIPT.skip(self)
  self.clocks.step:skip(self.clocks.frame.time)
end

function SCRIPT.take(self, player, name, seconds)
  local step_seconds = self.clock == self.clocks.step and 1 / self.hz or nil
  local cell = self.players[player].cells[name]
  local is_taken = self.clock:take(cell, seconds, step_seconds)
  if self.clock:has_latest(cell) then
    fates.take(cell, is_taken, self.clock:is_latest_unspent(cell))
  end
  return is_taken
end

function SCRIPT.withhold(self, names)
  self.withheld = names
  self:update_withheld()
end

function SCRIPT.capture(self, player, options)
  local new = capture.new(self, self.players[player], options)
  self.captures[player] = new
  if new.state ~= "waiting" then return end
  if self.capture then self.capture:finish "cancelled" end
  self.capture = new
  self:update_withheld()
end

function SCRIPT.assign(self, player, names)
  self.players[player]:assign(names)
end

function SCRIPT.cancel(self, player)
  if self.captures[player] then self.captures[player]:finish "cancelled" end
end

--- The capture that waits may be older than its player's latest, if that had no devices.
function SCRIPT.lose_capture(self)
  if self.capture then self.capture:finish "cancelled" end
end

--- What it cancels is dated to the frame, inside a step too.
function SCRIPT.zones(self, shapes)
  self.now = self:device_time()
  local function tilt()
    local raw = self.touch.raw["touch:walk"]
    return raw and shaping.length(raw[1], raw[2]) or 0
  end
  local was_tilted = tilt() > 0
  screen.show(self.touch, shapes)
  if was_tilted and tilt() == 0 then self.clocks.step:hasten_stick "walk" end
end

for _, verb in ipairs { "push", "pop", "bind", "unbind", "set", "reset", "clear" } do
  SCRIPT[verb] = function(self, player, ...)
    self.players[player][verb](self.players[player], ...)
  end
end

--- Does what the script does, dated to a tick.
function World:call(move, time)
  local now = self.now
  self.now, self.in_script = time, true
  local result = SCRIPT[move[1]](self, unpack(move, 2))
  self.now, self.in_script = now, false
  return result
end

--- The model of a device's own queries, for the given sources.
function World:watch(name, names)
  local actions = {}
  for _, source in ipairs(names) do
    local is_delta = sources.atoms(source)[1].is_delta
    actions[source:match ":(.*)"] = { source, type = is_delta and "delta" or nil }
  end
  local watcher = controls.new(self, { actions = actions, devices = { name } }, true)
  table.insert(self.listeners, watcher)
  table.insert(self[name].listeners, watcher)
  return watcher
end

local function add_devices(self, models)
  self.keyboard, self.mouse =
    device.new(self, "keyboard", "key"), device.new(self, "mouse", "mouse")
  self.touch = device.new(self, "touch", "touch")
  self.pad1, self.pad2 = device.new(self, "pad1", "pad"), device.new(self, "pad2", "pad")
  self.joy1 = models and device.new(self, "joy1", "joy", models.joy1)
  self.joy2 = models and device.new(self, "joy2", "joy", models.joy2)
  self.devices =
    { self.keyboard, self.mouse, self.touch, self.pad1, self.pad2, self.joy1, self.joy2 }
  self.touch.zones = {}
  flick.restart(self.pad1)
  flick.restart(self.pad2)
end

--- With `only`, no other player hears the devices.
local function new(scenario, only)
  local self = setmetatable({ time = 0, now = 0, signals = 0, polled = {}, played = 0 }, World)
  local options = scenario.options
  self.hz, self.background = options.hz, options.background
  self.debounce, self.is_focused = options.debounce * 1000, true
  self.clocks = { frame = clock.new(), step = clock.new() }
  self.clock, self.bouncing = self.clocks.frame, {}
  self.withheld, self.captures = {}, {}
  add_devices(self, scenario.models)
  screen.show(self.touch, scenario.zones or {})
  self.players, self.listeners = {}, {}
  for number, declaration in ipairs(scenario.declarations) do
    local hears = number == (only or number)
    self.players[number] =
      controls.new(self, hears and declaration or { devices = declaration.devices })
    for _, each in ipairs(hears and self.devices or {}) do
      table.insert(each.listeners, self.players[number])
    end
    if hears then table.insert(self.listeners, self.players[number]) end
  end
  return self
end

return { new = new, SCRIPT = SCRIPT }
