-- The model's options for one prefix, and what they make of a stick or a value.
local sources = require "spec.model.sources"

local shaping = {}

local abs, max, min, sqrt = math.abs, math.max, math.min, math.sqrt
local atan2 = math.atan2 or math.atan
local PREFIXES = { "key", "mouse", "touch", "pad", "gyro", "joy" }
local HYSTERESIS_DEGREES = 7.5

--- A copy of a declaration in which the options of a prefix have keys such as "pad.scale".
function shaping.flattened(declared)
  local options = {}
  for name, value in pairs(declared) do
    options[name] = value
  end
  for _, prefix in ipairs(PREFIXES) do
    for name, value in pairs(declared[prefix] or {}) do
      options[prefix .. "." .. name] = value
    end
  end
  return options
end

local function factors(view, factor, is_axis)
  local x, y = view.scale_x or 1, view.scale_y or 1
  local flips_x = view.invert_x or view.invert_y and is_axis
  x = (is_axis and x * y or x) * (flips_x and -1 or 1)
  return { x = x * factor, y = y * (view.invert_y and -1 or 1) * factor }
end

--- The options as one prefix has them, with the press points and factors that follow from them.
local function view_of(options, prefix, is_axis, is_delta)
  local view = {}
  for name, value in pairs(options) do
    view[name] = value
  end
  for key, value in pairs(prefix and options or {}) do
    local name = tostring(key):match("^" .. prefix .. "%.(.*)")
    if name then view[name] = value end
  end
  view.press = view.press or 0.5
  view.release = view.release or view.press * 0.75
  view.motion_factors = factors(view, view.scale or 1, is_axis)
  view.level_factors = is_delta and factors(view, view.rate or 1, is_axis) or view.motion_factors
  return view
end

shaping.DEFAULTS = view_of {}

--- A view for each prefix, and the action's `own`.
function shaping.views(options, is_axis, is_delta)
  local views = { own = view_of(options, nil, is_axis, is_delta) }
  for key in pairs(options) do
    local prefix = tostring(key):match "^(%a+)%."
    if prefix then views[prefix] = views[prefix] or view_of(options, prefix, is_axis, is_delta) end
  end
  for _, prefix in ipairs(PREFIXES) do
    views[prefix] = views[prefix] or views.own
  end
  return views
end

function shaping.length(x, y)
  return sqrt(x * x + y * y)
end
local length_of = shaping.length

--- Maps `inner` to `outer` onto 0 to 1.
function shaping.stretched(length, inner, outer)
  return min(max((length - inner) / (outer - inner), 0), 1)
end
local stretched = shaping.stretched

--- Whether an analog level counts as down, given whether it did before.
function shaping.is_past(level, was_past, view)
  return level > 0 and level >= (was_past and view.release or view.press) - sources.SLACK
end

function shaping.clamped(x, y)
  local length = max(length_of(x, y), 1)
  return x / length, y / length
end

function shaping.curved(x, y, view)
  local length = view.curve and length_of(x, y) or 0
  local factor = length > 0 and length ^ view.curve / length or 1
  return x * factor, y * factor
end

--- Where a device has the stick or trigger of an atom, after the dead zone.
function shaping.past_dead_zone(device, atom, view)
  local raw = device.is_live and device.raw[atom.base]
  if not raw then return 0, 0 end
  local x, y, inner, outer = raw[1], raw[2], view.deadzone or atom.analog.dead_zone, view.outer or 1
  if view.shape == "axial" then
    return stretched(abs(x), inner, outer) * (x < 0 and -1 or 1),
      stretched(abs(y), inner, outer) * (y < 0 and -1 or 1)
  end
  local length = length_of(x, y)
  if length <= inner then return 0, 0 end
  local wanted = stretched(length, inner, outer)
  return x / length * wanted, y / length * wanted
end

--- An analog atom's level from 0 to 1, given where its stick or trigger is.
function shaping.level(atom, x, y)
  local direction = atom.direction
  if not direction then return length_of(x, y) end
  return max(x * direction[1] + y * direction[2], 0)
end

local function degrees_between(first, second)
  return abs((first - second + 180) % 360 - 180)
end

local function without_dust(share)
  return abs(share) < 0.1 and 0 or share
end

--- The snapped vector, and its way in degrees. `former` is the way that it had, if any.
function shaping.snapped(x, y, ways, former)
  local length, sector = math.min(length_of(x, y), 1), 360 / ways
  if length == 0 then return 0, 0, nil end
  local angle, way = math.deg(atan2(y, x)), former
  if not former or degrees_between(angle, former) >= sector / 2 + HYSTERESIS_DEGREES then
    -- What is on a border goes to the upright way, or the straight one.
    local lean = ways == 4 and x * y or angle % 90 - 45
    way = math.floor((angle + (lean > 0 and 1e-7 or -1e-7)) / sector + 0.5) * sector
  end
  local radians = math.rad(way)
  return without_dust(math.cos(radians)) * length, without_dust(math.sin(radians)) * length, way
end

return shaping
