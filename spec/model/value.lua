-- What the grips of the model's action add up to. These are its methods. A share is the `x` and `y`
-- of one group, with the views that shape them: `across` and `upright`.
local shaping = require "spec.model.shaping"
local sources = require "spec.model.sources"

local Action = {}

--- That of a share's longer axis.
function Action.main_view(share)
  return math.abs(share.y) > math.abs(share.x) + sources.SLACK and share.upright or share.across
end

--- A share after its curve and factors.
function Action:finished(share)
  local x, y = shaping.clamped(share.x, share.y)
  x, y = shaping.curved(x, y, self.main_view(share))
  return x * share.across.level_factors.x, y * share.upright.level_factors.y
end

function Action:gives_value(grip)
  if grip.state == "owned" then return true end
  if not grip.reachable or grip.state == "lost" then return false end
  if grip.atom.analog and not grip.is_admitted then return false end
  return not (grip.state and self.is_button) or self.is_device
end

--- Of the held sources of an axis, the lane of the newest ("last") or the oldest ("first").
function Action:winning_lane(group, lane, opposite)
  local sign, best = opposite == "last" and 1 or -1, nil
  for _, grip in ipairs(self.flowing) do
    local is_rival = grip.group == group and (grip.lane == lane or grip.lane == lane + 1)
    if is_rival and (not best or sign * grip.began.at > sign * best.began.at) then best = grip end
  end
  return best.lane
end

--- One axis of a group, and the view of the side that it points to.
function Action:resolve(group, lane)
  local negative, positive = group[lane], group[lane + 1]
  if not negative then return positive and positive.level or 0, (positive or self).view end
  if not positive then return -negative.level, negative.view end
  local opposite = (negative.view == positive.view and negative or self).view.opposite
  local along = positive.level - negative.level
  if opposite == "last" or opposite == "first" then
    along = self:winning_lane(group, lane, opposite) == lane and -negative.level or positive.level
  elseif opposite == "up" and lane == 3 then
    along = -negative.level
  end
  return along, (along > 0 and positive or negative).view
end

function Action:share_of(group)
  local own = group[0]
  if own then return { x = own.level, y = 0, across = own.view, upright = own.view } end
  local x, across = self:resolve(group, 1)
  local y, upright = self:resolve(group, 3)
  return { x = x, y = y, across = across, upright = upright }
end

--- A group has the strongest flowing grip of each lane, if it is `of` the latest result.
local function add_to_group(grip, result)
  local group, lane = grip.group, grip.lane
  if group.of ~= result then
    group.of, group[0], group[1], group[2], group[3], group[4] = result, nil, nil, nil, nil, nil
  end
  if not group[lane] or grip.level > group[lane].level then group[lane] = grip end
end

--- Lists the grips that are `flowing`. Gives the result the `levels` and `owns` of the lanes.
function Action:gather(result)
  local levels, owns, grips, before, flowing =
    result.levels, result.owns, self.grips, self.flowing, {}
  -- A binding begins anew unless one of the devices that it flowed from goes on.
  for _, grip in ipairs(before) do
    if grip.level > 0 and self:gives_value(grip) then grip.began.of = result end
  end
  for _, grip in ipairs(before) do
    if grip.began.of ~= result then grip.began.at = nil end
  end
  for index = 1, #grips do
    local grip = grips[index]
    if grip.level > 0 and self:gives_value(grip) then
      local lane = grip.lane
      flowing[#flowing + 1], self.serial = grip, self.serial + 1
      add_to_group(grip, result)
      if grip.level > levels[lane] then levels[lane] = grip.level end
      if grip.state == "owned" then owns[lane] = true end
      grip.began.at = grip.began.at or self.serial
    end
  end
  self.flowing = flowing
end

local function has_analog(group)
  for lane = 0, 4 do
    if group[lane] and group[lane].atom.analog then return true end
  end
  return false
end

--- A delta has the sum of all its groups, and any other action the longest.
function Action:add_group(result, group)
  local share = self:share_of(group)
  local length = math.min(shaping.length(share.x, share.y), 1)
  if self.cell.is_delta then
    local x, y = self:finished(share)
    result.x, result.y = result.x + x, result.y + y
    result.is_analog = result.is_analog or length > 0 and has_analog(group)
  elseif length > result.length + sources.SLACK then
    result.length, result.share, result.is_analog = length, share, has_analog(group)
    result.x, result.y = self:finished(share)
  end
end

--- The `share` of the longest binding and its `length`, the value as `x` and `y`, and for each lane
--- its level and whether it owns a press.
function Action:sum_up()
  local result = {
    x = 0,
    y = 0,
    length = 0,
    is_analog = false,
    share = false,
    levels = { [0] = 0, 0, 0, 0, 0 },
    owns = { [0] = false, false, false, false, false },
  }
  self:gather(result)
  for index = 1, self.flowing[1] and #self.groups or 0 do
    if self.groups[index].of == result then self:add_group(result, self.groups[index]) end
  end
  result.share = result.share or { x = 0, y = 0, across = self.view, upright = self.view }
  return result
end

return Action
