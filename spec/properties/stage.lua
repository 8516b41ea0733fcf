-- Performs a scenario on a fake input, and tells an observer what happens:
--   observer.start(stage)
--   observer.moved(move, result)    after each move but the ticks
--   observer.ticked(clock, move)    at the start of each "frame" and "step"
--   observer.stepped(move)          once the steps of a move are over
-- A move that makes no sense when its turn comes, such as a press on an unplugged pad, is left out.
-- So any part of a timeline is a timeline.
local latch = require "latch"

local unpack = table.unpack or unpack

local Stage = {}
Stage.__index = Stage

local MOVES = {}

function MOVES.wait(stage, milliseconds)
  stage.fake:advance(milliseconds / 1000)
end

for _, verb in ipairs { "press", "release", "move" } do
  MOVES[verb] = function(stage, device, name, ...)
    local pad = stage.pads[device]
    if pad then return pad[verb](pad, name:sub(#"pad:" + 1), ...) end
    stage.fake[verb](stage.fake, name)
  end
end

for _, verb in ipairs { "motion", "wheel", "finger", "lift", "layout", "focus" } do
  MOVES[verb] = function(stage, ...)
    stage.fake[verb](stage.fake, ...)
  end
end

for verb in ("push pop assign bind rebind unbind reset set inject take"):gmatch "%a+" do
  MOVES[verb] = function(stage, number, ...)
    if verb == "push" or verb == "pop" then stage.pushed[number .. ...] = verb == "push" end
    return stage.players[number][verb](stage.players[number], ...)
  end
end

function MOVES.plug(stage, device)
  stage.pads[device] = stage.fake:plug { serial = device }
end

function MOVES.unplug(stage, device)
  stage.pads[device]:unplug()
  stage.pads[device] = nil
end

function MOVES.withhold(stage, devices)
  stage.input:withhold(devices)
end

function MOVES.skip(stage)
  stage.input:skip()
end

function Stage:admits(move)
  local verb, subject = move[1], move[2]
  if verb == "push" or verb == "pop" then
    return (verb == "pop") == (self.pushed[subject .. move[3]] or false)
  end
  if subject == "pad1" or subject == "pad2" then
    return (verb == "plug") == (self.pads[subject] == nil)
  end
  return true
end

function Stage:tell(what, ...)
  if self.observer[what] then self.observer[what](...) end
end

function Stage:perform(move)
  if not self:admits(move) then return end
  self:tell("moved", move, MOVES[move[1]](self, unpack(move, 2)))
end

--- Runs { "steps" }, or { "step", milliseconds before the frame's end }. The moves right after it
--- that have `in_step` are made inside the step of that number.
function Stage:run_steps(moves, index)
  local move, number = moves[index], 0
  local function step()
    number = number + 1
    self:tell("ticked", "step", move)
    local inside = index + 1
    while moves[inside] and moves[inside].in_step do
      if moves[inside].in_step == number then self:perform(moves[inside]) end
      inside = inside + 1
    end
  end
  if move[1] == "step" then
    self.input:step(step, math.max(self.input:time() - move[2] / 1000, 0))
  else
    for _ in self.input:steps() do
      step()
    end
  end
  self:tell("stepped", move)
end

local function play(scenario, observer)
  local stage = setmetatable({ observer = observer, players = {}, pads = {}, pushed = {} }, Stage)
  stage.input, stage.fake = latch.fake(scenario.options)
  for number, declaration in ipairs(scenario.declarations) do
    stage.players[number] = stage.input:controls(declaration)
  end
  stage:tell("start", stage)
  stage:perform { "plug", "pad1" }
  stage:perform { "plug", "pad2" }
  for index, move in ipairs(scenario.moves) do
    if move[1] == "poll" then
      stage.input:poll()
      stage:tell("ticked", "frame", move)
    elseif move[1] == "steps" or move[1] == "step" then
      stage:run_steps(scenario.moves, index)
    elseif not move.in_step then
      stage:perform(move)
    end
  end
  stage.input:close()
end

local EVENTS = " press release move motion wheel finger lift layout focus plug unplug "

--- Whether a move is a device's, which waits for the next poll, rather than the script's.
local function is_event(move)
  return EVENTS:find(" " .. move[1] .. " ", 1, true) ~= nil
end

return { play = play, is_event = is_event }
