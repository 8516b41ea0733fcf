-- The model's touch screen and its zones. A finger that is down has a `slot`, and is `plain`, or
-- has a `zone`, or has slid off one, or `is_idle` for good.
local shaping = require "spec.model.shaping"

local screen = {}

local atan2 = math.atan2 or math.atan
local NAMES = { "a", "b", "walk", "cross", "look" } -- where all else is equal, the first wins
local DIRECTIONS = { "left", "right", "up", "down" }

local function is_inside(shape, x, y, slop)
  x, y = x - shape.x, y - shape.y
  return x >= -slop and y >= -slop and x < shape.width + slop and y < shape.height + slop
end

local function middle_of(shape)
  return shape.x + shape.width / 2, shape.y + shape.height / 2
end

--- Higher is better: by priority, then a true hit, then the nearer middle.
local function claim_of(shape, x, y)
  local middle_x, middle_y = middle_of(shape)
  local hit = is_inside(shape, x, y, 0) and 1e3 or 0
  return shape.priority * 1e6 + hit - shaping.length(x - middle_x, y - middle_y)
end

local function zone_at(touch, x, y, must_slide)
  local best
  for _, zone in ipairs(touch.zones) do
    local shape = zone.shape
    if shape and (shape.slide or not must_slide) and is_inside(shape, x, y, shape.slop) then
      if not best or claim_of(shape, x, y) > claim_of(best.shape, x, y) then best = zone end
    end
  end
  return best
end

local function set_directions(touch, zone, across, along, how)
  for _, is_down in ipairs { false, true } do
    for _, direction in ipairs(DIRECTIONS) do
      if (direction == across or direction == along) == is_down then
        touch:set_held(zone.source .. "." .. direction, is_down, how)
      end
    end
  end
end

local function point_dpad(touch, zone, x, y, radius)
  local degrees = atan2(math.abs(y), math.abs(x)) / (math.pi / 180)
  local is_diagonal = zone.shape.ways == 8 and degrees >= 22.5 and degrees < 67.5
  local is_out = shaping.length(x, y) >= radius / 4
  local across = is_out and (is_diagonal or degrees < 45) and (x < 0 and "left" or "right")
  local along = is_out and (is_diagonal or degrees >= 45) and (y < 0 and "up" or "down")
  set_directions(touch, zone, across, along, "moved")
end

local function steer(touch, zone, x, y)
  local shape = zone.shape
  local radius = shape.radius or math.min(shape.width, shape.height) / 2
  if shape.mode == "fixed" then
    zone.x, zone.y = middle_of(shape)
  end
  local way_x, way_y = x - zone.x, y - zone.y
  local tilt_x, tilt_y = shaping.clamped(way_x * (1 / radius), way_y * (1 / radius))
  if shape.mode == "following" and shaping.length(way_x, way_y) > radius then
    zone.x, zone.y = x - tilt_x * radius, y - tilt_y * radius
  end
  if zone.type == "dpad" then return point_dpad(touch, zone, way_x, way_y, radius) end
  touch:set_axis(zone.source, tilt_x, tilt_y, "moved")
end

local function follow(touch, zone, x, y)
  if zone.type == "drag" then
    touch:tell("hear_delta", zone.source, x - zone.x, y - zone.y)
    zone.x, zone.y = x, y
  elseif zone.type ~= "button" then
    steer(touch, zone, x, y)
  end
end

--- Takes a finger from whatever has it.
local function let_go(touch, finger, how)
  local zone = finger.zone
  if finger.plain then touch:set_held(finger.plain, false, how) end
  finger.plain, finger.zone = nil, nil
  if not zone then return end
  zone.fingers = zone.fingers - 1
  if zone.fingers > 0 then return end
  if zone.type == "button" then touch:set_held(zone.source, false, how) end
  if zone.type == "dpad" then set_directions(touch, zone, nil, nil, how) end
  if zone.type == "stick" then touch:set_axis(zone.source, 0, 0, how) end
end

--- Only a button takes a second finger.
local function enter(touch, finger, zone, x, y)
  finger.is_idle = zone.fingers > 0 and zone.type ~= "button"
  if finger.is_idle then return end
  finger.zone, zone.fingers, zone.x, zone.y = zone, zone.fingers + 1, x, y
  if zone.type == "button" then touch:set_held(zone.source, true, "moved") end
  follow(touch, zone, x, y)
end

local function land(touch, id, x, y)
  local slot, zone = 1, zone_at(touch, x, y)
  while touch.fingers[slot] do
    slot = slot + 1
  end
  local finger = { id = id, slot = slot, plain = not zone and "touch:finger" .. slot or nil }
  touch.fingers[slot] = finger
  if zone then return enter(touch, finger, zone, x, y) end
  touch:set_held(finger.plain, true, "moved")
end

local function finger_of(touch, id)
  for _, finger in pairs(touch.fingers) do
    if finger.id == id then return finger end
  end
end

--- Lands or moves a finger. One that slides onto a button is cancelled as a plain finger.
function screen.touch(touch, id, x, y)
  local finger = finger_of(touch, id)
  touch.place = { x = x, y = y }
  if not finger then return land(touch, id, x, y) end
  if finger.is_idle then return end
  if finger.zone and not finger.zone.shape.slide then return follow(touch, finger.zone, x, y) end
  local zone = zone_at(touch, x, y, true)
  if zone == finger.zone then return end
  let_go(touch, finger, finger.plain and "found" or "moved")
  if zone then enter(touch, finger, zone, x, y) end
end

function screen.lift(touch, id, how)
  local finger = finger_of(touch, id)
  if not finger then return end
  let_go(touch, finger, how)
  touch.fingers[finger.slot] = nil
end

--- Idles the fingers of the zones that are not to be `kept`.
local function drop_fingers(touch, kept)
  for slot = 1, 3 do
    local finger = touch.fingers[slot]
    if finger and finger.zone and not kept[finger.zone.name] then
      let_go(touch, finger, "found")
      finger.is_idle = true
    end
  end
end

function screen.cancel(touch)
  drop_fingers(touch, {})
end

--- The first `shapes` have every zone.
function screen.show(touch, shapes)
  for number, name in ipairs(next(shapes) and not touch.zones[1] and NAMES or {}) do
    touch.zones[number] =
      { name = name, source = "touch:" .. name, type = shapes[name].type, fingers = 0 }
  end
  for _, zone in ipairs(touch.zones) do
    zone.shape = shapes[zone.name]
  end
  drop_fingers(touch, shapes)
end

return screen
