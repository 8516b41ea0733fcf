-- The makers of what devices do in a random scenario. Each takes the generator, and a `state` in
-- which it may keep what is held.
local declarations = require "spec.properties.declarations"
local words = require "spec.support.words"

local MAKERS = {}

local KEYS = words "key:a key:s key:d key:w key:space key:lshift key:rshift key:lctrl"
local PAD_BUTTONS = words "pad:south pad:east pad:dpad.left pad:dpad.right pad:dpad.up"
local JOY_BUTTONS = words "joy:button1 joy:button128 joy:hat4.left joy:hat4.right joy:hat4.up"
local PADS, JOYSTICKS = words "pad1 pad1 pad2", words "joy1 joy1 joy2"
local HOLDERS = words "keyboard keyboard keyboard mouse pad1 pad2"
local STICKS = words "pad:leftstick pad:leftstick pad:rightstick"
local TRIGGERS = words "pad:lefttrigger pad:righttrigger"
local JOY_AXES = words "joy:axis1 joy:axis1 joy:axis16"
-- Sixteenths are exact in any floating-point format, and include the default press point.
local TILTS =
  { 0, 0, 0, 0, 0, 1, -1, 1, -1, 0.125, -0.25, 0.375, -0.5, 0.5625, 0.625, -0.625, 0.75 }
local WAITS_MS = { 1, 1, 2, 5, 5, 10, 10, 20, 25, 30, 50, 100 }
local WHEEL_X, WHEEL_Y = { 0, 0, 1, -0.5 }, { -1, -1, -0.5, -0.25, -3, 0.5, 1 }
local DEGREES_A_SECOND = { 0, 0, 2, -3, 8, -20, 45, -90, 400 }
local SAMPLE_SECONDS = { 0, 0.001, 0.004, 0.004, 0.016 }

function MAKERS.wait(random)
  return { "wait", random:chance(0.01) and 500 or random:pick(WAITS_MS) }
end

--- Often it is the button of the move before, which makes taps.
local function flip(random, state, device, name)
  if state.last and random:chance(0.4) then
    device, name = state.last[2], state.last[3]
  end
  local is_held = state.held[device .. name] and not random:chance(0.05)
  state.held[device .. name] = not is_held
  state.last = { is_held and "release" or "press", device, name }
  return state.last
end

function MAKERS.button(random, state)
  local device = random:pick(HOLDERS)
  local names = device == "keyboard" and KEYS or device == "mouse" and state.scope.mouse_buttons
  return flip(random, state, device, random:pick(names or PAD_BUTTONS))
end

function MAKERS.stick(random)
  local name = random:pick(STICKS)
  return { "move", random:pick(PADS), name, random:pick(TILTS), random:pick(TILTS) }
end

function MAKERS.trigger(random)
  local name = random:pick(TRIGGERS)
  return { "move", random:pick(PADS), name, math.abs(random:pick(TILTS)) }
end

function MAKERS.motion(random)
  return { "motion", random:integer(-20, 20), random:integer(-20, 20) }
end

function MAKERS.wheel(random)
  return { "wheel", random:pick(WHEEL_X), random:pick(WHEEL_Y) }
end

function MAKERS.finger(random)
  local id = random:integer(1, 3)
  if random:chance(0.5) then return { "lift", id } end
  return { "finger", id, random:integer(0, 60), random:integer(0, 60) }
end

function MAKERS.layout(random)
  return { "layout", random:pick { {}, { w = "a", a = "w" } } }
end

function MAKERS.focus(random)
  return { "focus", random:chance(0.8) }
end

function MAKERS.plug(random)
  return { random:chance(0.75) and "plug" or "unplug", random:pick(PADS) }
end

function MAKERS.desktop(random)
  local x, y = random:integer(1, 900), random:integer(1, 500)
  return random:pick {
    { "point", x, y },
    { "point", y, x },
    { "leave" },
    { "resize", x, y, random:pick { 1, 2 } },
    { "type", random:pick { "a", "é", ("日本語"):rep(20) } },
    { "compose", random:pick { "", "", "ni" } },
  }
end

function MAKERS.joy_button(random, state)
  return flip(random, state, random:pick(JOYSTICKS), random:pick(JOY_BUTTONS))
end

function MAKERS.joy_axis(random)
  return { "move", random:pick(JOYSTICKS), random:pick(JOY_AXES), random:pick(TILTS) }
end

--- A joystick may come with a switch that is on, and with its first axis anywhere.
function MAKERS.joy_plug(random)
  local device = random:pick(JOYSTICKS)
  if random:chance(0.3) then return { "unplug", device } end
  local switch = random:chance(0.4) and random:pick(JOY_BUTTONS)
  return { "plug", device, switch, random:chance(0.6) and random:pick(TILTS) }
end

--- A finger that mostly stays near where it was.
function MAKERS.thumb(random, state)
  local id = random:integer(1, 3)
  local last = state.thumbs[id]
  if last and random:chance(0.3) then
    state.thumbs[id] = nil
    return { "lift", id }
  elseif last and random:chance(0.8) then
    local x, y = last[3] + random:integer(-12, 12), last[4] + random:integer(-12, 12)
    state.thumbs[id] = { "finger", id, x, y }
  else
    state.thumbs[id] = { "finger", id, declarations.point(random) }
  end
  return state.thumbs[id]
end

function MAKERS.gyro(random)
  local x, y = random:pick(DEGREES_A_SECOND), random:pick(DEGREES_A_SECOND)
  local z, seconds = random:pick(DEGREES_A_SECOND), random:pick(SAMPLE_SECONDS)
  return { "gyro", random:pick(PADS), x, y, z, seconds }
end

--- The right stick goes round near its rim, in small steps and large.
function MAKERS.flick(random, state)
  state.radians = (state.radians or 0) + random:pick { 0.01, -0.03, 0.3, -2 }
  local length = random:pick { 1, 1, 1, 0.85, 0.3 }
  local x, y = length * math.sin(state.radians), length * -math.cos(state.radians)
  return { "move", "pad1", "pad:rightstick", x, y }
end

function MAKERS.swipe(random)
  local pad, id = random:pick(PADS), random:integer(1, 2)
  if random:chance(0.2) then return { "stroke", pad, id } end
  return { "stroke", pad, id, random:integer(0, 8) / 8, random:integer(0, 8) / 8 }
end

function MAKERS.sensors(random)
  local pad = random:pick(PADS)
  return random:pick {
    { "accelerometer", pad, random:pick(TILTS), random:pick(TILTS), random:pick(TILTS) },
    { "accelerometer", pad, 0, 1, 0 },
    { "rest", pad, random:pick { 0, 1, -3 } },
    { "battery", pad, random:pick { "low", "full" } },
  }
end

return { MAKERS = MAKERS, TILTS = TILTS }
