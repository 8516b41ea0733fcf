-- Picks how much work a spec does, by LATCH_EFFORT. "light" keeps spec/run quick, CI runs "full"
-- once, and "thorough" samples and shortens nothing, which takes many minutes.
local PLACES = { light = 1, full = 2, thorough = 3 }

local wanted = os.getenv "LATCH_EFFORT" or "light"
local place = assert(PLACES[wanted], "LATCH_EFFORT must be light, full or thorough")

return function(light, full, thorough)
  return (select(place, light, full, thorough))
end
