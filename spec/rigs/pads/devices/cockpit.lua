-- A home-made panel with more axes and buttons than latch takes. It has no hat, beside which
-- SDL 2.26 would skip some of the axes.
local evdev = require "spec.rigs.pads.evdev"

local FIRST_BUTTON, FIRST_AXIS_AFTER_HATS = 0x200, 0x18

local buttons, axes = {}, {}
for number = 1, 130 do
  buttons["button" .. number] = FIRST_BUTTON + number - 1
end
for number = 1, 18 do
  local code = number <= 10 and number - 1 or FIRST_AXIS_AFTER_HATS + number - 11
  axes[code] = evdev.stick("axis" .. number, -32768, 32767)
end

return {
  kernel = evdev,
  name = "Cockpit panel",
  vendor = 0x1209,
  product = 0x0001,
  version = 0x0100,
  buttons = buttons,
  axes = axes,
}
