-- An Xbox 360 pad, as the kernel's xpad driver shows it.
local evdev = require "spec.rigs.pads.evdev"

return {
  kernel = evdev,
  name = "Microsoft X-Box 360 pad",
  vendor = 0x045E,
  product = 0x028E,
  version = 0x0114,
  buttons = {
    south = 0x130,
    east = 0x131,
    west = 0x133,
    north = 0x134,
    leftshoulder = 0x136,
    rightshoulder = 0x137,
    back = 0x13A,
    start = 0x13B,
    guide = 0x13C,
    leftclick = 0x13D,
    rightclick = 0x13E,
  },
  axes = {
    [0] = evdev.stick("leftx", -32768, 32767),
    [1] = evdev.stick("lefty", -32768, 32767),
    [2] = evdev.trigger("lefttrigger", 255),
    [3] = evdev.stick("rightx", -32768, 32767),
    [4] = evdev.stick("righty", -32768, 32767),
    [5] = evdev.trigger("righttrigger", 255),
    [16] = evdev.hat("dpad.left", "dpad.right"),
    [17] = evdev.hat("dpad.up", "dpad.down"),
  },
  effects = { rumble = 0x50 },
  hear = function(request, told)
    if request:find "^E\x80" then
      told.low, told.high = ("HH"):unpack(request, 19)
    end
  end,
}
