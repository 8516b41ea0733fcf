-- What is going on in a game on the release, as far as the corrections need to know. It is followed
-- from the moves and the public API.
local sources = require "spec.model.sources"
local stage = require "spec.properties.stage"
local tablex = require "pl.tablex"
local words = require "spec.support.words"
local written = require "spec.support.written"

local Situation = {}
Situation.__index = Situation

local CHANGES = tablex.makeset(words "bind rebind unbind reset set")
local OF_ONE_PLAYER = tablex.makeset(words "bind rebind unbind reset set push pop assign inject")
local OF_ALL_PLAYERS = tablex.makeset(words "withhold capture cancel")
local DIRECTIONS = words "negative positive left right up down"

local Action = {}
Action.__index = Action

--- Its bindings and those of its directions, each as a trigger and its modifiers.
function Action:bindings()
  local names, list = { self.name }, {}
  for _, direction in ipairs(DIRECTIONS) do
    local name = self.name .. "." .. direction
    if pcall(self.player.down, self.player, name) then table.insert(names, name) end
  end
  for _, name in ipairs(names) do
    for _, binding in ipairs(self.player:bindings(name)) do
      table.insert(list, { sources.split(binding) })
    end
  end
  return list
end

function Action:is_changed_by(move)
  return CHANGES[move[1]] and move[2] == self.number and move[3]:match "^[^.]*" == self.name
end

--- Its options once a move is made.
function Action:options_after(move)
  if not self:is_changed_by(move) then return self.options end
  if move[1] == "reset" and move[3] == self.name then return self.declared end
  local options = tablex.copy(self.options)
  if move[1] == "set" then options[move[4]] = move[5] or self.declared[move[4]] end
  return options
end

--- Whether it has a trigger with that base, or may have once a move is made.
function Action:uses(base, move)
  local bindings = self:bindings()
  if self:is_changed_by(move) then
    if move[1] == "reset" then return true end
    if move[1]:find "bind$" and move[4] then table.insert(bindings, { sources.split(move[4]) }) end
  end
  for _, binding in ipairs(bindings) do
    if binding[1]:gsub("nav", "leftstick"):match "^[^.]*" == base then return true end
  end
  return false
end

function Situation:start(played)
  self.stage = played
  for number, player in ipairs(played.players) do
    for _, target in ipairs(self.scenario.targets[number]) do
      if tablex.find(player:actions(), target.name) then
        local action =
          { name = target.name, number = number, player = player, injected = {}, origins = {} }
        action.declared, action.options =
          self:declared(number, target), self:declared(number, target)
        action.context = target.context
        table.insert(self.actions, setmetatable(action, Action))
        self.by_name[number .. target.name] = action
      end
    end
  end
end

function Situation:declared(number, target)
  local declaration = self.scenario.declarations[number]
  local layer = target.context and declaration.contexts[target.context] or declaration
  return layer.actions[target.name]
end

--- Whether a move changes what a "bound" context on a player's stack binds.
function Situation:changes_a_layer(move)
  return self:any(function(action)
    local is_pushed = action.context and self.stage.pushed[action.number .. action.context]
    return is_pushed
      and action:is_changed_by(move)
      and self:blocks(action.number, action.context) == "bound"
  end)
end

function Situation:blocks(number, name)
  return ((self.scenario.declarations[number].contexts or {})[name] or {}).blocks
end

--- Whether a move can show an action a source, or let one through to it again.
function Situation:may_show(action, move)
  local verb = move[1]
  if verb == "withhold" then return self.withheld[1] end
  if verb == "capture" or verb == "cancel" then return verb == "capture" or self:is_capturing() end
  if move[2] ~= action.number then return false end
  if verb == "push" then return move[3] == action.context end
  return verb == "pop"
    or verb == "assign"
    or action:is_changed_by(move)
    or self:changes_a_layer(move)
end

--- Whether `holds` for any action.
function Situation:any(holds)
  for _, action in ipairs(self.actions) do
    if holds(action) then return true end
  end
  return false
end

--- `axes` is by pad and name: the `base`, its `raw` position and the `time` of its last move.
function Situation:note_axes(move)
  if move[1] == "move" then
    local axis = { base = move[3], raw = { move[4], move[5] or 0 }, time = self.milliseconds }
    self.axes[move[2] .. move[3]] = axis
    table.insert(self.unpolled_axes, axis)
  end
  for _, base in ipairs(move[1] == "unplug" and sources.ANALOG.pad or {}) do
    self.axes[move[2] .. base] = nil
  end
end

function Situation:moved(move)
  local verb = move[1]
  if stage.is_event(move) then table.insert(self.unpolled, move) end
  if verb == "wait" then self.milliseconds = self.milliseconds + move[2] end
  if verb == "withhold" then self.withheld = move[2] end
  if verb == "viewport" then
    self.has_called.input, self.viewport = true, move[2]
  end
  self:note_axes(move)
  for number in ipairs(self.stage.players) do
    self.has_called[number] = self.has_called[number]
      or OF_ALL_PLAYERS[verb]
      or OF_ONE_PLAYER[verb] and move[2] == number
  end
  local action = (CHANGES[verb] or verb == "inject")
    and self.by_name[move[2] .. move[3]:match "^[^.]*"]
  if verb == "inject" then
    action.injected[move[3]], action.origins.script, action.is_injected =
      { move[4], move[5] or 0 }, true, true
  elseif action then
    action.options = action:options_after(move)
    self.first_changed[move[2]] = self.first_changed[move[2]] or self.stage.input:time()
  end
end

--- An action's `origins` are the devices and sources that have given it edges or motion, and it
--- `is_waiting` while a step has yet to see some of those.
function Situation:note_origins()
  for _, action in ipairs(self.actions) do
    action.is_waiting, action.is_injected = action.is_waiting or action.is_injected, false
  end
  for number, player in ipairs(self.stage.players) do
    for event in player:events() do
      local action = self.by_name[number .. event.action:match "^[^.]*"]
      local origin = event.device == "script" and "script" or event.device .. (event.source or "")
      action.origins[origin], action.is_waiting = true, true
    end
  end
  for _, move in ipairs(self.unpolled) do
    local base = move[1] == "move" and move[3] or "mouse:" .. move[1]
    local is_motion = move[1] == "move" or move[1] == "motion" or move[1] == "wheel"
    for _, action in ipairs(is_motion and self.actions or {}) do
      if action:uses(base, move) then
        action.origins[(move[1] == "move" and move[2] or "mouse") .. base], action.is_waiting =
          true, true
      end
    end
  end
end

--- `held` has the keys, buttons and fingers that are down, by each name that bindings give them.
function Situation:note_held()
  self.held = {}
  for device, prefix in pairs {
    keyboard = "key:",
    mouse = "mouse:",
    touch = "touch:",
    pad1 = "pad:",
    pad2 = "pad:",
  } do
    local reader = self.stage.input:device(device)
    for _, name in ipairs(reader:down "any" and reader:sources() or {}) do
      self.held[prefix .. name] = self.held[prefix .. name] or reader:down(name)
    end
  end
  self.held["char:w"] = self.held["key:w"] or self.held["key:a"]
end

--- Whether a player's last device may be the mouse beside a pad, or a pad is gone.
function Situation:may_prompt_otherwise(number)
  local last, pads = self.stage.players[number]:last_device(), self.stage.input.pads
  return last == "mouse" or last == nil or not (pads[1]:connected() and pads[2]:connected())
end

function Situation:ticked(clock, move)
  local time = self.stage.input:time()
  for number in ipairs(self.stage.players) do
    if self:may_prompt_otherwise(number) then self.other_prompts[number .. " " .. time] = true end
  end
  if clock == "frame" then
    self.frame_time = time
    self:note_origins()
    self:note_held()
    self.unpolled, self.unpolled_axes, self.polled_axes = {}, {}, tablex.copy(self.axes)
    return
  end
  for number in pairs(self.has_called) do
    self.called_before[number .. " " .. time] = self.called_before[number .. " " .. time]
      or self.has_called[number]
  end
  self.has_called = {}
  if move[1] ~= "steps" or time + 1 / self.scenario.options.hz <= self.frame_time + 1e-9 then
    return
  end
  for _, action in ipairs(self.actions) do
    action.is_waiting = false
  end
end

function Situation:is_capturing()
  for _, capture in pairs(self.stage.captures) do
    if capture:result() == "waiting" then return true end
  end
  return false
end

local function new(scenario)
  local self = {
    scenario = scenario,
    actions = {},
    by_name = {},
    milliseconds = 0,
    withheld = {},
    other_prompts = {},
    frame_time = 0,
  }
  self.script = written { scenario.declarations, scenario.moves }
  self.axes, self.polled_axes, self.unpolled, self.unpolled_axes = {}, {}, {}, {}
  self.first_changed, self.has_called, self.called_before, self.held = {}, {}, {}, {}
  return setmetatable(self, Situation)
end

return { new = new }
