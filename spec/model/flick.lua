-- The model's flick stick. A pad's `flick` has the turn that is under way, which goes on once a
-- millisecond.
local shaping = require "spec.model.shaping"
local smoother = require "spec.model.smoother"

local flick = {}

local atan2 = math.atan2 or math.atan
local FLICK_MS, SMOOTHING_SECONDS, UNSMOOTHED_RADIANS = 100, 0.064, 0.04
local RIM, RIM_ONCE_HELD = 0.9, 0.81

local function watch(pad)
  local stick = pad.is_live and pad.raw["pad:rightstick"]
  local rim = pad.flick.is_held and RIM_ONCE_HELD or RIM
  pad.flick.is_held = stick and shaping.length(stick[1], stick[2]) >= rim
  return pad.flick.is_held and stick
end

--- A stick that is found at the rim makes no flick.
function flick.restart(pad)
  pad.flick = { degrees = 0, given = 0, start = 0, parcels = {} }
  watch(pad)
end

local function schedule(turn, now)
  turn.due = (turn.given ~= turn.degrees or turn.parcels[1]) and now + 1 or nil
end

local function give(pad, degrees)
  if degrees ~= 0 then pad:tell("hear_delta", "pad:flick", degrees, 0) end
end

--- The stick has moved away `from` somewhere. With no time, nothing has ever been bound to it.
function flick.move(pad, from, now)
  local turn, was_held = pad.flick, pad.flick.is_held
  local to = watch(pad)
  if not (to and now) then return end
  if was_held then
    local radians = atan2(from[1] * to[2] - from[2] * to[1], from[1] * to[1] + from[2] * to[2])
    local degrees, speed = math.deg(radians), math.abs(radians)
    give(pad, smoother.put(turn.parcels, degrees, 0, speed, UNSMOOTHED_RADIANS, SMOOTHING_SECONDS))
  else
    give(pad, turn.degrees - turn.given)
    turn.degrees, turn.given, turn.start = math.deg(atan2(to[1], -to[2])), 0, now
  end
  schedule(turn, now)
end

--- A flick starts fast and slows down.
function flick.go_on(pad, now)
  local turn = pad.flick
  if turn.due ~= now then return end
  local left, before = math.max(1 - (now - turn.start) / FLICK_MS, 0), turn.given
  turn.given = turn.degrees * (1 - left * left)
  give(pad, turn.given - before + smoother.take(turn.parcels, 0.001))
  schedule(turn, now)
end

return flick
