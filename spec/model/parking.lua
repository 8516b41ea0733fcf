-- A toggle with `carry` outlasts a layer that hides it. These are methods of the model's Controls.
local Controls = {}

local function is_toggled(each, lane)
  return lane == 0 and each.gesture.is_toggled or each.toggled[lane]
end

local function is_undecided(each, lane)
  return lane == 0 and each.gesture.off_from or each.off_from[lane]
end

--- Before the hidden grips are let go.
function Controls:park(each)
  for lane = 0, each.options.carry and #each.lanes or -1 do
    local grip = is_toggled(each, lane) and not is_undecided(each, lane) and each:presser(lane)
    if grip and not self:reaches(grip) then each.parked[lane] = grip end
  end
end

--- The grip that stands for one that may have been replaced since.
local function successor(each, former)
  for _, grip in ipairs(each.grips) do
    local is_same = grip.atom.name == former.atom.name and grip.device == former.device
    if is_same and grip.lane == former.lane then return grip end
  end
end

--- After the action has settled.
function Controls:unpark(each)
  local resumed = {}
  for lane, former in pairs(each.parked) do
    local may_return = each.options.carry and self.is_assigned[former.device]
    local grip = may_return and not is_toggled(each, lane) and successor(each, former)
    if not grip or grip.reachable then each.parked[lane] = nil end
    if grip and grip.reachable then
      grip.is_latest, grip.origin, resumed[lane] =
        true, self:origin(each, grip.atom, grip.device), true
    end
  end
  if next(resumed) then each:resume(resumed) end
end

return Controls
