-- What a sample of a gyro comes to, in degrees, for a pad that lies flat.
local shaping = require "spec.model.shaping"
local smoother = require "spec.model.smoother"

local SMOOTHING_SECONDS, LENIENCE = 0.125, 1.41

--- The player's space counts a roll as a turn too, up to about as much again.
local function yaw_in(space, about_top, about_front)
  if space then return about_top end
  local speed = math.min(math.abs(about_top) * LENIENCE, shaping.length(about_top, about_front))
  return about_top < 0 and -speed or speed
end

--- `parcels` is what the binding's smoothing holds.
return function(sample, view, parcels)
  local across, down = -yaw_in(view.space, sample[2], sample[3]), -sample[1]
  local x, y = across * sample.seconds, down * sample.seconds
  if view.smooth then
    local speed = shaping.length(across, down)
    x, y = smoother.put(parcels, x, y, speed, view.smooth, SMOOTHING_SECONDS)
    local late_x, late_y = smoother.take(parcels, sample.seconds)
    x, y = x + late_x, y + late_y
  end
  if not view.tighten or sample.seconds == 0 then return x, y end
  local share = math.min(shaping.length(x, y) / sample.seconds / view.tighten, 1)
  return x * share, y * share
end
