-- An Xbox Series pad on Bluetooth, for its four motors. It is always at rest.
local hidraw = require "spec.rigs.pads.hidraw"

return {
  kernel = hidraw,
  name = "Xbox Wireless Controller",
  vendor = 0x045E,
  product = 0x0B13,
  is_bluetooth = true,
  blank = ("<B HHHH c8"):pack(1, 0x8000, 0x8000, 0x8000, 0x8000, ""),
  buttons = {},
  fill = function() end,
  -- Each motor takes a percentage.
  hear = function(request, told)
    if request:byte() ~= 3 then return end
    told.left, told.right, told.low, told.high = request:byte(3, 6)
  end,
}
