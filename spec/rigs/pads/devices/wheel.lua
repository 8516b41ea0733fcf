-- A Logitech G29, as the kernel's driver shows it, with the forces of a driver that has them all.
local evdev = require "spec.rigs.pads.evdev"

local EFFECTS = { constant = 0x52, spring = 0x53, damper = 0x55, gain = 0x60, autocentre = 0x61 }
local NAMES = {}
for name, code in pairs(EFFECTS) do
  NAMES[code] = name
end
local LEFT = 0x4000

-- A constant force is positive to the right. A spring and a damper must be the same both ways.
local function level_of(name, effect)
  local direction, length = ("H xxxx H"):unpack(effect, 5)
  assert(length == 0, "the effect ends by itself")
  if name == "constant" then
    assert(direction == LEFT, "the force is not along the wheel's axis")
    return -("h"):unpack(effect, 17)
  end
  local right_most, left_most, right, left, dead_band, centre = ("HHhhHh"):unpack(effect, 17)
  assert(right == left and right_most == 0xFFFF and left_most == 0xFFFF)
  assert(dead_band == 0 and centre == 0)
  return right
end

-- `told` has the level at which each force runs, and how often one was started.
local function hear(request, told)
  told.levels, told.running = told.levels or {}, told.running or {}
  if request:find "^E\x80" then
    local name = NAMES[("H"):unpack(request, 3)]
    told.levels[name] = level_of(name, request:sub(3))
  elseif request:find "^E\x81" then
    told.levels[NAMES[("i4"):unpack(request, 3)]] = nil
  else
    local code, value = ("Hi4"):unpack(request, 19)
    if code >= EFFECTS.gain then
      told[NAMES[code]] = value
    else
      told.running[NAMES[code]] = value > 0
      told.starts = (told.starts or 0) + value
    end
  end
  for _, name in ipairs { "constant", "spring", "damper" } do
    told[name] = told.running[name] and told.levels[name] or 0
  end
end

return {
  kernel = evdev,
  name = "Logitech G29 Driving Force Racing Wheel",
  vendor = 0x046D,
  product = 0xC24F,
  version = 0x0111,
  buttons = { button1 = 0x120, button2 = 0x121, button3 = 0x122, button4 = 0x2C0 },
  axes = {
    [0] = evdev.stick("steering", 0, 65535),
    [1] = evdev.pedal("clutch", 255),
    [2] = evdev.pedal("gas", 255),
    [5] = evdev.pedal("brake", 255),
    [16] = evdev.hat("hat1.left", "hat1.right"),
    [17] = evdev.hat("hat1.up", "hat1.down"),
  },
  effects = EFFECTS,
  hear = hear,
}
