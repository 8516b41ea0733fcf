-- The calls of a fake that play a game's frames.
local check = require "latch.base.check"
local core = require "latch.core"

local frames = {}

---@class latch.Fake
local Fake = {}

local HIGHEST_RATE, LONGEST_SECONDS, FARTHEST, DRAG_SECONDS = 100000, 86400, 1e9, 0.25
-- 31 / 60 seconds are 31 frames, although neither is exact.
local SLACK_FRAMES = 1e-6

local function state_of(self)
  return core.state(self, core.classes.fake)
end

---How many frames a time has: at least one, and the last may be short.
local function count_frames(seconds, rate)
  return math.max(math.ceil(seconds * rate - SLACK_FRAMES), 1)
end

---Says what `run` plays. Until then, a frame is a `poll`.
---@param frame fun(dt: number) one whole frame of the game, with its `poll`
---@param rate? number frames a second; by default the input's `hz`
function Fake:frames(frame, rate)
  local state = state_of(self)
  state.frame, state.rate = frame, rate or core.hz(state.input)
end

---Plays frames for that long, by default one. It ends with a frame, which may be a short one.
---@param seconds? number
function Fake:run(seconds)
  local state = state_of(self)
  local input, frame, rate, advance = state.input, state.frame, state.rate, state.advance
  seconds = seconds or (1 / rate)
  local count = count_frames(seconds, rate)
  for number = 1, count do
    local dt = number < count and 1 / rate or math.min(1 / rate, seconds - (count - 1) / rate)
    advance(self, dt)
    if frame then
      frame(dt)
    else
      input:poll()
    end
  end
end

---Presses, plays frames for that long, and lets go.
---@param source string
---@param seconds number
function Fake:hold(source, seconds)
  Fake.run(self, seconds)
  self:release(source)
end

---Presses the left button at one place, moves to another while frames are played, and lets go.
---@param x number in window units
---@param y number
---@param to_x number
---@param to_y number
---@param seconds? number by default 0.25
function Fake:drag(x, y, to_x, to_y, seconds)
  seconds = seconds or DRAG_SECONDS
  local rate = state_of(self).rate
  local count = count_frames(seconds, rate)
  for number = 1, count do
    local left = 1 - number / count
    self:point(to_x + (x - to_x) * left, to_y + (y - to_y) * left)
    self:motion((to_x - x) / count, (to_y - y) / count)
    Fake.run(self, math.min(1 / rate, seconds - (number - 1) / rate))
  end
  self:release "mouse:left"
end

---What comes before the first frame of each call: the checks, and the press.
local starts = {}
local ARGUMENTS = { frames = 2, run = 1, hold = 2, drag = 5 }

function starts.frames(fake, frame, rate)
  starts.run(fake)
  check.type(frame, "frame", "function")
  if rate ~= nil then check.number(rate, "rate", 1 / LONGEST_SECONDS, HIGHEST_RATE) end
end

function starts.run(fake, seconds)
  state_of(fake)
  if seconds ~= nil then check.number(seconds, "seconds", 0, LONGEST_SECONDS) end
end

function starts.hold(fake, source, seconds)
  starts.run(fake, check.number(seconds, "seconds", 0, LONGEST_SECONDS))
  fake:press(source)
end

function starts.drag(fake, x, y, to_x, to_y, seconds)
  starts.run(fake, seconds)
  check.number(to_x, "to_x", -FARTHEST, FARTHEST)
  check.number(to_y, "to_y", -FARTHEST, FARTHEST)
  fake:point(x, y)
  fake:press "mouse:left"
end

---Adds these calls to a class. Only their starts have a guard, which would move the game's own
---mistakes to the line of the call.
---@param class table<string, function>
function frames.publish(class)
  for name, start in pairs(check.publish({}, starts, ARGUMENTS)) do
    class[name] = function(...)
      local has_started, problem = pcall(start, ...)
      if not has_started then error(problem, 2) end
      Fake[name](...)
    end
  end
end

return frames
