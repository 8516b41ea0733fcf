-- A third party's GameCube adapter in its PC mode, as the kernel shows one port of it. SDL's own
-- mappings for the two products go by label or by place. The buttons are named by what is printed
-- on them.
local evdev = require "spec.rigs.pads.evdev"

return function(product)
  return {
    kernel = evdev,
    name = "GameCube Controller Adapter",
    vendor = 0x0079,
    product = product,
    version = 0x0110,
    buttons = { X = 0x120, A = 0x121, B = 0x122, Y = 0x123 },
    axes = { [0] = evdev.stick("leftx", 0, 255), [1] = evdev.stick("lefty", 0, 255) },
  }
end
