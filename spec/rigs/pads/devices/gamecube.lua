-- Nintendo's GameCube adapter, with a pad in its first port. The buttons are named by what is
-- printed on them.
local hidraw = require "spec.rigs.pads.hidraw"

local blank = ("c37"):pack "\x21\x10\0\0\x80\x80\x80\x80"

return {
  kernel = hidraw,
  name = "WUP-028",
  vendor = 0x057E,
  product = 0x0337,
  answers = { ["\x13"] = blank },
  blank = blank,
  buttons = {
    A = { 2, 0x01 },
    B = { 2, 0x02 },
    X = { 2, 0x04 },
    Y = { 2, 0x08 },
    Start = { 3, 0x01 },
    Z = { 3, 0x02 },
  },
  fill = function() end,
}
