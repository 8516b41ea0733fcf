-- Two pedals on a plug of their own. SDL takes any joystick of two axes to rest in the middle.
local evdev = require "spec.rigs.pads.evdev"

return {
  kernel = evdev,
  name = "Racing pedals",
  vendor = 0x0EB7,
  product = 0x183B,
  version = 0x0100,
  buttons = {},
  axes = { [0] = evdev.pedal("gas", 1023), [1] = evdev.trigger("brake", 1023) },
}
