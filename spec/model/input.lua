-- A deliberately simple model of latch's rules, to compare the core with. It performs the moves of
-- spec/properties/scenarios.lua. Times are milliseconds.
--
-- It has several worlds. The one `ahead` plays each event at its poll, and answers for the frames
-- and the devices. Each player also has one `behind`, which plays the events only as the steps
-- reach them, and answers for that player's steps.
local rejoin = require "spec.model.rejoin"
local tablex = require "pl.tablex"
local world = require "spec.model.world"

local Input = {}
Input.__index = Input

local SLACK, LONGEST_LAG = 1e-6, 1000
local REROUTES = tablex.makeset { "push", "pop", "bind", "unbind", "set", "reset", "assign" }
local OF_ALL = tablex.makeset { "skip", "withhold", "capture", "cancel", "zones" }

local function play_behind(behind, reach, last)
  behind:play(reach, last)
  behind.clocks.frame.time = behind.time
end

function Input:catch_up()
  for _, behind in ipairs(self.behind) do
    play_behind(behind, math.huge)
  end
end

--- Unless the steps are behind, no change can come before the events that are left.
function Input:end_frame()
  local has_idled = self.steps_run < self.steps_due
  if has_idled then self.ahead.edges = {} end
  if not has_idled and self.reached < self.ahead.clocks.step.time - SLACK then return end
  self:catch_up()
  for number, behind in ipairs(self.behind) do
    if behind.is_split then
      self.ahead:run_timers()
      behind:run_timers()
      rejoin(self.ahead.players[number], behind.players[number])
      behind.is_split = false
    end
  end
end

function Input:hand_out(move)
  move.time = self.time
  for _, each in ipairs(self.worlds) do
    each.polled[#each.polled + 1] = move
  end
end

local MAY_PRESS = tablex.makeset { "press", "move", "wheel", "finger" }

--- Whether a move is the first press after the end of a capture, which waits for the next poll.
function Input:ends_frame(move)
  if not MAY_PRESS[move[1]] then return false end
  self.ahead:play(math.huge)
  return not self.ahead.capture
end

function Input:poll()
  local ahead, last_plug, kept = self.ahead, nil, {}
  local was_capturing = ahead.capture
  self:end_frame()
  self:hand_out { "poll", follows_flicks = ahead.binds_flicks }
  ahead.now, ahead.is_polling = ahead.clocks.frame.time, true
  for place, queued in ipairs(self.queue) do
    if was_capturing and self:ends_frame(queued) then
      kept = tablex.sub(self.queue, place)
      break
    end
    local move = tablex.copy(queued)
    if move[1] == "wait" then self.time = self.time + move[2] end
    self:hand_out(move)
    if move[1]:find "plug$" then last_plug = move end
    if move[1] == "plug" then self:hand_out { "find", move[2], move[3], move[4] } end
  end
  ahead:play(math.huge)
  ahead.is_polling = false
  for _, behind in ipairs(last_plug and self.behind or {}) do
    play_behind(behind, math.huge, last_plug)
  end
  self.queue, self.steps_due = kept, math.floor(self.time * self.hz / 1000)
  self.steps_run = math.max(self.steps_run, self.steps_due - self.max_steps)
  self:leave_step()
  ahead.clock:tick(self.time, self.time)
end

function Input:reach(time, reach)
  self.ahead.edges = tablex.filter(self.ahead.edges, function(edge)
    return edge > reach + SLACK
  end)
  self.reached = math.max(self.reached, math.min(time, reach))
  self.furthest = math.max(self.furthest, reach)
end

function Input:run_step(time, reach)
  self:reach(time, reach)
  for _, behind in ipairs(self.behind) do
    play_behind(behind, reach)
    if behind.is_split and reach >= behind.time - SLACK then behind:run_timers() end
  end
  for _, each in ipairs(self.worlds) do
    each.clock = each.clocks.step
    each.clock:tick(time, reach)
  end
end

--- A step that takes a press or release takes nothing from after the period that this came in.
function Input:paced(time, reach)
  for _, edge in ipairs(self.ahead.edges) do
    if edge <= time + SLACK and edge >= time - LONGEST_LAG - SLACK then
      local period = math.floor(math.max(edge - 2 * SLACK, self.reached + SLACK) * self.hz / 1000)
        + 1
      return math.min(reach, period * 1000 / self.hz)
    end
  end
  return reach
end

--- Starts the next step that is owed, if there is one.
function Input:next_step()
  if self.steps_run >= self.steps_due then return false end
  self.steps_run = self.steps_run + 1
  local time = self.steps_run * 1000 / self.hz
  local reach = self.steps_run == self.steps_due and not self.is_exact and self.time or time
  self:run_step(time, (self.has_contexts or self.is_exact) and self:paced(time, reach) or reach)
  return true
end

--- Starts a step of the game's own, which ends some time before the frame does.
function Input:step(before)
  local time = math.max(self.time - before, self.ahead.clocks.step.time)
  self.steps_run = math.max(self.steps_run, math.floor(time * self.hz / 1000 + 1e-9))
  self:run_step(time, time)
end

function Input:leave_step()
  for _, each in ipairs(self.worlds) do
    each.clock = each.clocks.frame
  end
end

--- The world that answers for a player in this tick.
function Input:world_of(number)
  return self.ahead.clock == self.ahead.clocks.step and self.behind[number] or self.ahead
end

function Input:call_later(behind, move)
  local later = { time = self.time, called_at = self.ahead.clock.time, is_script = true }
  table.insert(behind.polled, tablex.update(later, move))
end

--- What touches the devices or the filter comes after all that has been polled.
function Input:call_on_all(move)
  local ahead, time = self.ahead, self.ahead.clock.time
  local signals, capture, withheld = ahead.signals, ahead.capture, tablex.makeset(ahead.withheld)
  ahead:call(move, time)
  for _, behind in ipairs(self.behind) do
    self:call_later(behind, move)
  end
  local is_felt = move[1] == "skip" or ahead.signals > signals or ahead.capture ~= capture
  if is_felt or not self:is_same_set(withheld, tablex.makeset(ahead.withheld)) then
    self:catch_up()
  end
  if move[1] ~= "skip" then return end
  self.steps_run = self.steps_due
  self:reach(self.time, self.time)
end

--- Whether two sets of names stand for the same devices.
function Input:is_same_set(first, second)
  for name in pairs(tablex.merge(first, second, true)) do
    local family = self.ahead[name] and self.ahead[name].family
    if (first[name] or first[family]) ~= (second[name] or second[family]) then return false end
  end
  return true
end

local function bound_joystick_axes(player)
  local found = {}
  for name in pairs(player.hearers[player.world.joy1] or {}) do
    found[#found + 1] = name:find "axis" and name or nil
  end
  return found
end

--- A change inside a step meets the world behind where the steps have got to.
function Input:change(move)
  local ahead, behind = self.ahead, self.behind[move[2]]
  local is_in_step, axes =
    ahead.clock == ahead.clocks.step, bound_joystick_axes(ahead.players[move[2]])
  local reached = math.max(self.furthest, behind:has_events() and 0 or behind.time)
  local is_final = not is_in_step or reached >= self.time - SLACK
  play_behind(behind, is_final and math.huge or self.furthest)
  behind.is_split = behind.is_split or not is_final
  self.is_exact = self.is_exact
    or is_in_step and REROUTES[move[1]] and ahead.players[move[2]].devices[1] and true
  ahead:call(move, ahead.clock.time)
  behind:call(move, ahead.clock.time)
  -- What a joystick's axis did before it was bound is not kept for the steps.
  for _, name in ipairs(is_final and {} or bound_joystick_axes(ahead.players[move[2]])) do
    if not tablex.find(axes, name) then ahead.is_open = true end
  end
end

--- A player who loses a device loses their capture.
function Input:assign(move)
  local ahead, player = self.ahead, self.ahead.players[move[2]]
  local kept, has_lost = tablex.makeset(move[3]), false
  for _, name in ipairs(player.devices) do
    has_lost = has_lost or not (kept[name] or ahead[name] and kept[ahead[name].family])
  end
  self:change(move)
  for number, behind in ipairs(self.behind) do
    if number ~= move[2] then self:call_later(behind, move) end
  end
  if has_lost and ahead.capture and ahead.capture.player == player then
    self:call_on_all { "lose_capture" }
  end
end

function Input:take(move)
  local answering = self:world_of(move[2])
  if answering ~= self.ahead then self.ahead:call(move, self.ahead.clock.time) end
  return answering:call(move, answering.clock.time)
end

--- Queues an event for the next poll, or does what the script does.
function Input:perform(move)
  if not world.SCRIPT[move[1]] then
    self.queue[#self.queue + 1] = move
    return nil
  end
  if move[1] == "take" or move[1] == "assign" then return self[move[1]](self, move) end
  return (OF_ALL[move[1]] and self.call_on_all or self.change)(self, move)
end

--- Whether it has met a case that the rules leave open.
function Input:is_open()
  for _, each in ipairs(self.worlds) do
    if each.is_open then return true end
  end
  return false
end

local function new(scenario)
  local self = { time = 0, steps_run = 0, steps_due = 0, reached = 0, furthest = 0, queue = {} }
  self.hz, self.max_steps = scenario.options.hz, scenario.options.max_steps
  self.ahead, self.behind = world.new(scenario), {}
  self.ahead.edges, self.worlds = {}, { self.ahead }
  for number, declaration in ipairs(scenario.declarations) do
    self.behind[number] = world.new(scenario, number)
    self.worlds[1 + number] = self.behind[number]
    self.has_contexts = self.has_contexts or next(declaration.contexts or {}) ~= nil
  end
  return setmetatable(self, Input)
end

return { new = new }
