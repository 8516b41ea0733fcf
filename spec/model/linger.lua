-- The value that an action with `linger` has in a tick in which a direction was tapped.
local shaping = require "spec.model.shaping"

local WAYS = { { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } }

--- For each lane its level and the place of its latest press, then the lanes that were pressed
--- last and tapped last.
local function survey(each, clock)
  local lanes, latest, latest_tap = { [0] = { place = 0 } }, 0, 0
  for lane, cell in ipairs(each.lanes) do
    local view = clock.views[cell]
    local is_tapped = view.presses > 0 and not view.down
    local place = view.presses > 0 and view.press_place or 0
    lanes[lane] = { is_tapped = is_tapped, level = is_tapped and 1 or view.x, place = place }
    if place > lanes[latest].place then latest = lane end
    if is_tapped and place > lanes[latest_tap].place then latest_tap = lane end
  end
  return lanes, latest, latest_tap
end

local function view_for(each, lane, origin)
  for _, grip in ipairs(each.grips) do
    if grip.lane == lane and grip.atom.name == origin.atom.name then return grip.view end
  end
  return each.view
end

local function along(negative, positive, options, is_upright, otherwise)
  if not (negative and (negative.is_tapped or positive.is_tapped)) then return otherwise end
  local opposite = negative.level > 0 and positive.level > 0 and options.opposite
  if opposite == "up" and is_upright then return -negative.level end
  if opposite ~= "last" and opposite ~= "first" then return positive.level - negative.level end
  local positive_wins = (positive.place > negative.place) == (opposite == "last")
  return positive_wins and positive.level or -negative.level
end

--- Gives x and y, or nothing if the value stays as the tick ended.
return function(each, clock)
  local lanes, latest, latest_tap = survey(each, clock)
  if latest_tap == 0 then return end
  local options = view_for(each, latest_tap, clock.views[each.lanes[latest_tap]].press_origin)
  local across, upright = options.level_factors.x, options.level_factors.y
  local view = clock.views[each.cell]
  local x, y = shaping.clamped(
    along(lanes[1], lanes[2], options, false, view.x / across),
    along(lanes[3], lanes[4], options, true, view.y / upright)
  )
  if options.ways == 4 then
    if latest ~= latest_tap then return end
    x, y = WAYS[latest][1], WAYS[latest][2]
  elseif options.ways then
    x, y = shaping.snapped(x, y, options.ways)
  end
  return x * across, y * upright
end
