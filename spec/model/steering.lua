-- What comes between the held directions of the model's action and those that are down: toggles,
-- and the choice of one of four ways. These are methods of an action. A `result` has the `levels`
-- and `owns` of the lanes, and a `share`: `x` and `y`, and the views that shape each.
local fates = require "spec.model.fates"
local shaping = require "spec.model.shaping"
local sources = require "spec.model.sources"

local Action = {}

--- The first grip that gave a lane its latest press.
function Action:presser(lane)
  for _, grip in ipairs(self.grips) do
    if grip.lane == lane and grip.is_latest then return grip end
  end
end

--- Leaves only the lanes that have a grip in `kept`.
function Action:keep(result, kept)
  local share, levels = result.share, {}
  for lane, grip in pairs(kept) do
    levels[lane], share[lane <= 2 and "across" or "upright"] = result.levels[lane], grip.view
  end
  share.x, share.y = (levels[2] or 0) - (levels[1] or 0), (levels[4] or 0) - (levels[3] or 0)
  result.levels, result.length = levels, math.min(shaping.length(share.x, share.y), 1)
  result.x, result.y = self:finished(share)
end

--- While a toggle by "tap" is held, `off_from` is the time from which its release switches it off.
function Action:flip(lane, is_player)
  local presser, was_on, options = self:presser(lane), self.toggled[lane], self.view
  local opposite = lane % 2 == 0 and lane - 1 or lane + 1
  for rival in pairs(self.toggled) do
    if rival == opposite or rival ~= lane and presser and presser.view.ways == 4 then
      self.toggled[rival], self.off_from[rival] = nil, nil
      self.lanes[rival].origin = self.lanes[lane].origin
    end
  end
  self.parked = {}
  if was_on and not is_player then return end
  if was_on then fates.go_on(self.lanes[lane], "gesture", "toggle") end
  self.toggled[lane] = options.toggle == "tap" or not was_on or nil
  if options.toggle ~= "tap" then return end
  local may_stay = is_player and not was_on
  self.off_from[lane] = may_stay and self.world.now + (options.gap or 0.3) * 1000 or -math.huge
end

function Action:toggle_directions(result, is_player)
  local pressers = {}
  for lane = 1, #self.lanes do
    if result.owns[lane] and not self.held_lanes[lane] then self:flip(lane, is_player) end
    if not result.owns[lane] and self.off_from[lane] then
      self.toggled[lane] = is_player and self.world.now < self.off_from[lane] or nil
      self.off_from[lane] = nil
    end
  end
  for lane in pairs(self.toggled) do
    pressers[lane], result.levels[lane] = self:presser(lane), 1
    if not pressers[lane] then
      self.toggled[lane], self.off_from[lane] = nil, nil
    end
  end
  self:keep(result, pressers)
  result.owns, result.is_toggled, result.is_analog = self.toggled, true, false
end

local function overrides(grip, leader, levels)
  local is_owned = grip.state == "owned"
  if is_owned ~= (leader.state == "owned") then return is_owned end
  local lead = is_owned and 0 or levels[grip.lane] - levels[leader.lane]
  if math.abs(lead) > sources.SLACK then return lead > 0 end
  return grip.began.at >= leader.began.at
end

function Action:choose_direction(result)
  local leader
  for _, grip in ipairs(self.flowing) do
    local is_new = self.gained_lanes[grip.lane] and grip.state == "owned"
    if is_new and grip.view.ways == 4 then
      self.serial = self.serial + 1
      grip.began.at = self.serial
    end
    if not leader or overrides(grip, leader, result.levels) then leader = grip end
  end
  if not leader or leader.view.ways ~= 4 then return end
  self:keep(result, { [leader.lane] = leader })
  result.is_analog = leader.atom.analog ~= nil
  result.overridden, result.owns = result.owns, { [leader.lane] = result.owns[leader.lane] }
end

function Action:steer(result, is_player)
  if self.view.toggle then return self:toggle_directions(result, is_player) end
  if not self.cell.is_vector or self.cell.is_delta then return end
  local share = result.share
  local ways = self.main_view(share).ways
  if ways then
    share.x, share.y = shaping.snapped(share.x, share.y, ways)
    result.x, result.y = self:finished(share)
  end
  self:choose_direction(result)
end

return Action
