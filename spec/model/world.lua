-- A deliberately simple model of latch's rules, to compare the core with. It performs the moves of
-- spec/properties/scenarios.lua. Times are milliseconds.
local clock = require "spec.model.clock"
local controls = require "spec.model.controls"
local devices = require "spec.model.devices"

local unpack = table.unpack or unpack

local World = {}
World.__index = World

function World:post(change)
  local frame, step = self.clocks.frame, self.clocks.step
  -- A hold that began inside a step can be due before the frame that is over.
  if not self.in_script then change.time = math.max(change.time, frame.time) end
  frame:add(change)
  step:add(change)
  if self.in_script then step:hasten(change.cell) end
end

--- Drops those of a cell's unseen and unspent presses, and of its motion, that `is_hidden` picks.
function World:forget(cell, is_hidden)
  local has_dropped = false
  for _, each in pairs(self.clocks) do
    has_dropped = each:drop_hidden(cell, is_hidden) or has_dropped
  end
  if has_dropped then self.clocks.step:hasten(cell) end
end

local function move_to(self, time)
  self.now = time
  for _, player in ipairs(self.players) do
    for _, action in ipairs(player.actions) do
      if action.options.hold then action.gestures("time", time) end
    end
  end
end

local function pass_time(self, time)
  devices.end_bounces(self, time, move_to)
  move_to(self, time)
end

function World:poll()
  for _, event in ipairs(self.queue) do
    pass_time(self, event.time)
    devices.EVENTS[event.move[1]](self, unpack(event.move, 2))
  end
  pass_time(self, self.time)
  self.queue, self.steps_due = {}, math.floor(self.time * self.hz / 1000)
  self.steps_run = math.max(self.steps_run, self.steps_due - self.max_steps)
  self.clock = self.clocks.frame
  self.clock:tick(self.time, self.time)
end

--- Starts the next step that is owed, if there is one.
function World:next_step()
  if self.steps_run >= self.steps_due then return false end
  self.steps_run = self.steps_run + 1
  local time = self.steps_run * 1000 / self.hz
  self.clock = self.clocks.step
  self.clock:tick(time, self.steps_run == self.steps_due and math.huge or time)
  return true
end

--- Starts a step of the game's own, which ends some time before the frame does.
function World:step(before)
  self.clock = self.clocks.step
  local time = math.max(self.clocks.frame.time - before, self.clock.time)
  self.steps_run = math.max(self.steps_run, math.floor(time * self.hz / 1000 + 1e-9))
  self.clock:tick(time, time)
end

function World:leave_step()
  self.clock = self.clocks.frame
end

local SCRIPT = {}

function SCRIPT.wait(self, milliseconds)
  self.time = self.time + milliseconds
end

function SCRIPT.skip(self)
  self.steps_run = self.steps_due
  self.clocks.step:skip(self.clocks.frame.time)
end

function SCRIPT.take(self, player, name, seconds)
  local step_seconds = self.clock == self.clocks.step and 1 / self.hz or nil
  return self.clock:take(self.players[player].cells[name], seconds, step_seconds)
end

function SCRIPT.withhold(self, names)
  local freed = {}
  for _, device in ipairs(self.devices) do
    if device.is_withheld and not device:is_among(names) then table.insert(freed, device) end
    device.is_withheld = device:is_among(names)
  end
  for _, player in ipairs(self.players) do
    player:find_axes(freed, "shown")
  end
end

for _, verb in ipairs { "push", "pop", "assign", "bind", "unbind", "set", "reset" } do
  SCRIPT[verb] = function(self, player, ...)
    self.players[player][verb](self.players[player], ...)
  end
end

--- Queues an event for the next poll, or does what the script does, dated to the current tick.
function World:perform(move)
  if devices.EVENTS[move[1]] then
    table.insert(self.queue, { time = self.time, move = move })
    return
  end
  self.now, self.in_script = self.clock.time, true
  local result = SCRIPT[move[1]](self, unpack(move, 2))
  self.in_script = false
  return result
end

--- The model of a device's own queries, for the given sources.
function World:watch(device, names)
  local actions = {}
  for _, name in ipairs(names) do
    actions[name:match ":(.*)"] = { name }
  end
  local watcher = controls.new(self, { actions = actions, devices = { device } }, true)
  table.insert(self.listeners, watcher)
  return watcher
end

local function new(options, declarations)
  local self = setmetatable({ time = 0, now = 0, steps_run = 0, steps_due = 0 }, World)
  self.hz, self.max_steps, self.background = options.hz, options.max_steps, options.background
  self.debounce, self.is_focused = options.debounce * 1000, true
  self.clocks = { frame = clock.new(), step = clock.new() }
  self.clock, self.queue, self.bouncing = self.clocks.frame, {}, {}
  self.keyboard, self.mouse = devices.new("keyboard", "key"), devices.new("mouse", "mouse")
  self.pad1, self.pad2 = devices.new("pad1", "pad"), devices.new("pad2", "pad")
  self.devices = { self.keyboard, self.mouse, self.pad1, self.pad2 }
  self.keyboard.is_live, self.mouse.is_live = true, true
  self.players, self.listeners = {}, {}
  for number, declaration in ipairs(declarations) do
    self.players[number] = controls.new(self, declaration)
    self.listeners[number] = self.players[number]
  end
  return self
end

return { new = new }
