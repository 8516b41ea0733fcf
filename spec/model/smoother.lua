-- The model's smoothing of slow motion. It is a list of parcels, each of which comes out evenly in
-- the seconds that it has left. What comes within an eighth of the window shares a parcel.
local shaping = require "spec.model.shaping"

local smoother = {}

--- Keeps all of a motion at half of the `threshold` speed, and none at that speed. Gives the rest.
function smoother.put(parcels, x, y, speed, threshold, window)
  local passing = shaping.stretched(speed, threshold / 2, threshold)
  if passing == 1 or x == 0 and y == 0 then return x, y end
  local newest = parcels[#parcels]
  if not newest or newest.seconds <= window * 7 / 8 then
    newest = { x = 0, y = 0, seconds = window }
    table.insert(parcels, newest)
  end
  newest.x, newest.y = newest.x + x * (1 - passing), newest.y + y * (1 - passing)
  return x * passing, y * passing
end

--- What comes out in some seconds.
function smoother.take(parcels, seconds)
  local x, y = 0, 0
  for index = #parcels, 1, -1 do
    local parcel = parcels[index]
    local share = parcel.seconds > seconds + 1e-9 and seconds / parcel.seconds or 1
    x, y = x + parcel.x * share, y + parcel.y * share
    parcel.x, parcel.y = parcel.x * (1 - share), parcel.y * (1 - share)
    parcel.seconds = parcel.seconds - seconds
    if share == 1 then table.remove(parcels, index) end
  end
  return x, y
end

return smoother
