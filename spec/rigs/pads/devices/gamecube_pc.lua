-- A third party's GameCube adapter in its PC mode, with a pad in its first port. The buttons are
-- named by what is printed on them.
local hidraw = require "spec.rigs.pads.hidraw"

return {
  kernel = hidraw,
  name = "GameCube Controller Adapter",
  vendor = 0x0079,
  product = 0x1846,
  blank = ("c10"):pack "\x01\0\0\x80\x80\x80\x80",
  buttons = {
    X = { 1, 0x01 },
    A = { 1, 0x02 },
    B = { 1, 0x04 },
    Y = { 1, 0x08 },
    Z = { 1, 0x80 },
    Start = { 2, 0x02 },
  },
  fill = function() end,
}
