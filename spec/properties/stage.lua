-- Performs a scenario on a fake input, and tells an observer what happens:
--   observer.start(stage)
--   observer.moved(move, result)    after each move but the ticks
--   observer.ticked(clock, move)    at the start of each "frame" and "step"
--   observer.stepped(move)          once the steps of a move are over
--   observer.finish(stage)
-- It may also have a say:
--   observer.latch                  the module to play on
--   observer.open(options)          gives the input, and its fake unless it is a replay
--   observer.admits(move)           false leaves the move out
--   observer.verbs                  moves of its own
-- A move that makes no sense when its turn comes, such as a press on an unplugged pad, is left out.
-- So any part of a timeline is a timeline.
local verbs = require "spec.properties.moves"
local words = require "spec.support.words"

local unpack = table.unpack or unpack

local Stage = {}
Stage.__index = Stage

local SEATS = {
  controls = { actions = { go = { "key:d", "pad:dpad.left" } } },
  max = 2,
  join = "pad:dpad.up",
  leave = "pad:dpad.right",
  keyboards = { { join = "key:w", leave = "key:rshift" } },
}

local IS_PLUGGABLE = { pad1 = true, pad2 = true, joy1 = true, joy2 = true }

--- Whether a move is a device's, which waits for the next poll, rather than the script's.
local function is_event(move)
  return verbs.OF_DEVICES[move[1]] ~= nil
end

function Stage:admits(move)
  local verb, subject = move[1], move[2]
  if is_event(move) and not self.fake then return false end
  if verb == "push" or verb == "pop" then
    return (verb == "pop") == (self.pushed[subject .. move[3]] or false)
  end
  if IS_PLUGGABLE[subject] then return (verb == "plug") == (self.plugged[subject] == nil) end
  return true
end

function Stage:tell(what, ...)
  if self.observer[what] then self.observer[what](...) end
end

function Stage:perform(move)
  local verb, observer = move[1], self.observer
  if not self:admits(move) or observer.admits and not observer.admits(move) then return end
  local perform = verbs.OF_DEVICES[verb] or verbs.OF_SCRIPT[verb] or observer.verbs[verb]
  self:tell("moved", move, perform(self, unpack(move, 2)))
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
  local stage =
    setmetatable({ observer = observer, players = {}, plugged = {}, pushed = {} }, Stage)
  stage.latch, stage.captures = observer.latch or require "latch", {}
  stage.input, stage.fake = (observer.open or stage.latch.fake)(scenario.options)
  stage.models = scenario.models or {}
  if scenario.zones then stage.input:zones(scenario.zones) end
  stage.seats = scenario.has_seats and stage.latch.seats(stage.input, SEATS)
  for number, declaration in ipairs(scenario.declarations) do
    stage.players[number] = stage.input:controls(declaration)
  end
  stage:tell("start", stage)
  for _, device in ipairs(words(scenario.models and "pad1 pad2 joy1 joy2" or "pad1 pad2")) do
    stage:perform { "plug", device }
  end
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
  stage:tell("finish", stage)
  stage.input:close()
end

return { play = play, is_event = is_event }
