-- What each event does to the model's devices, and the timers that they have.
local flick = require "spec.model.flick"
local screen = require "spec.model.screen"

local events = {}

--- Follows focus and plugging.
local function update_lives(world)
  local is_lost = {}
  if not world.is_focused then screen.cancel(world.touch) end
  for _, device in ipairs(world.devices) do
    local is_live = world.is_focused
    if device.family then is_live = device.is_plugged and (is_live or world.background) or false end
    if is_live ~= device.is_live then
      device:set_live(is_live)
      is_lost[device] = not is_live or nil
      if device.prefix == "pad" then flick.restart(device) end
    end
  end
  for device in pairs(world.capture and is_lost or {}) do
    world.capture:find(device)
  end
  for _, controls in ipairs(next(is_lost) and world.listeners or {}) do
    controls:lose(is_lost)
  end
end

local function bounce_of(world, device, name)
  for index, release in ipairs(world.bouncing) do
    if release.device == device and release.name == name then return index end
  end
end

--- When a release next counts, a flick stick next turns further, or a capture times out.
function events.next_due(world)
  local bounce, never = world.bouncing[1], math.huge
  local flick_due = math.min(world.pad1.flick.due or never, world.pad2.flick.due or never)
  return math.min(
    bounce and bounce.time or never,
    flick_due,
    world.capture and world.capture.due or never
  )
end

function events.run_timers(world)
  while world.bouncing[1] and world.bouncing[1].time <= world.now do
    local release = table.remove(world.bouncing, 1)
    world[release.device]:report(release.name, false, "moved")
  end
  flick.go_on(world.pad1, world.now)
  flick.go_on(world.pad2, world.now)
  if world.capture and world.capture.due <= world.now then world.capture:finish "timeout" end
end

local EVENTS = {}
events.EVENTS = EVENTS

function EVENTS.press(world, device, name)
  local bounce = bounce_of(world, device, name)
  if bounce then table.remove(world.bouncing, bounce) end
  world[device]:report(name, true, "moved")
end

function EVENTS.release(world, device, name)
  if bounce_of(world, device, name) then return end
  if world.debounce == 0 or not world[device].held[name] then
    return world[device]:report(name, false, "moved")
  end
  table.insert(world.bouncing, { device = device, name = name, time = world.now + world.debounce })
end

function EVENTS.move(world, device, name, x, y)
  device = world[device]
  if device.prefix == "joy" then return device:set_joystick_axis(name, x, "moved") end
  local from = device.raw[name]
  device:set_axis(name, x, y or 0, "moved")
  if name == "pad:rightstick" then flick.move(device, from, world.follows_flicks and world.now) end
end

function EVENTS.motion(world, x, y)
  if world.is_focused then world.mouse:tell("hear_delta", "mouse:motion", x, y) end
end

local NOTCHES = {
  { "mouse:wheel.left", "mouse:wheel.right" },
  { "mouse:wheel.up", "mouse:wheel.down" },
}

local function turn_wheel(mouse, axis, amount)
  local turned = mouse.notches
  turned[axis] = (amount * turned[axis] < 0 and 0 or turned[axis]) + amount
  while math.abs(turned[axis]) >= 1 do
    local name = NOTCHES[axis][amount < 0 and 1 or 2]
    turned[axis] = turned[axis] + (amount < 0 and 1 or -1)
    mouse:set_held(name, true, "moved")
    mouse:set_held(name, false, "moved")
  end
end

function EVENTS.wheel(world, x, y)
  if not world.is_focused then return end
  world.mouse:tell("hear_delta", "mouse:wheel", x, y)
  turn_wheel(world.mouse, 1, x)
  turn_wheel(world.mouse, 2, y)
end

function EVENTS.finger(world, id, x, y)
  if world.is_focused then screen.touch(world.touch, id, x, y) end
end

function EVENTS.lift(world, id)
  screen.lift(world.touch, id, "moved")
end

--- The model's pads lie flat, and never rest for long enough to be given a bias.
function EVENTS.gyro(world, pad, x, y, z, seconds)
  if world[pad].is_live then world[pad]:tell("hear_turn", { x, y, z, seconds = seconds }) end
end

--- Several fingers swipe by their mean.
function EVENTS.stroke(world, pad, id, x, y)
  pad = world[pad]
  if not pad.is_live then return end
  local from, count = pad.fingers[id], 0
  pad.fingers[id] = x and { x, y }
  for _ in pairs(pad.fingers) do
    count = count + 1
  end
  if not (from and x) then return end
  pad:tell("hear_delta", "pad:swipe", (x - from[1]) / count, (y - from[2]) / count)
end

function EVENTS.focus(world, is_focused)
  world.is_focused = is_focused
  update_lives(world)
end

function EVENTS.plug(world, device)
  world[device].is_plugged, world[device].raw, world[device].reported = true, {}, {}
  update_lives(world)
end

--- What a device holds as it is plugged in.
function EVENTS.find(world, device, held, position)
  local bounce = bounce_of(world, device, held)
  if bounce then table.remove(world.bouncing, bounce) end
  device = world[device]
  if held then device:report(held, true, "found") end
  if position then device:set_joystick_axis("joy:axis1", position, "found") end
end

function EVENTS.unplug(world, device)
  world[device].is_plugged, world[device].histories = false, {}
  update_lives(world)
end

return events
