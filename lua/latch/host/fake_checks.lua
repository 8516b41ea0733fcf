-- Checks of what is given to a fake, a feed, and their pads and joysticks. A spec's slip is an
-- error. A host's odd value is taken, since that error would come in the middle of play.
local check = require "latch.base.check"
local core = require "latch.core"

local checks = {}

-- How far a host's axis may overshoot. Further out, the host has forgotten to scale it.
checks.OVERSHOOT = 0.1

---@param fake latch.Fake
---@return boolean
function checks.is_feed(fake)
  return core.state(fake, core.classes.fake).is_feed
end

---A number within a range. A feed's is clamped to it.
---@param fake latch.Fake
---@param value any
---@param name string
---@param least number
---@param most number
---@param slack number? how far outside a feed's may be; by default, any distance
---@return number
function checks.number(fake, value, name, least, most, slack)
  local is_number = type(value) == "number"
  if is_number and value >= least and value <= most then return value end
  if checks.is_feed(fake) and is_number and value == value then
    local clamped = math.max(least, math.min(value, most))
    if math.abs(clamped - value) <= (slack or math.huge) then return clamped end
  end
  return check.number(value, name, least, most)
end

return checks
