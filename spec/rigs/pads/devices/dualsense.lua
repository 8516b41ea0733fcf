-- A DualSense on USB.
local hidraw = require "spec.rigs.pads.hidraw"

-- Clockwise from up, by y and x. The middle is 8.
local HAT =
  { [-1] = { [-1] = 7, [0] = 0, 1 }, [0] = { [-1] = 6, [0] = 8, 2 }, { [-1] = 5, [0] = 4, 3 } }

local function along(state, negative, positive)
  return (state["dpad." .. positive] and 1 or 0) - (state["dpad." .. negative] and 1 or 0)
end

return {
  kernel = hidraw,
  name = "DualSense Wireless Controller",
  vendor = 0x054C,
  product = 0x0CE6,
  streams = true,
  -- The top bits of bytes 33 and 37 say that no finger is on the touchpad.
  blank = ("c33 c4 c27"):pack("\x01", "\x80", "\x80"),
  buttons = {
    west = { 8, 0x10 },
    south = { 8, 0x20 },
    east = { 8, 0x40 },
    north = { 8, 0x80 },
    leftshoulder = { 9, 0x01 },
    rightshoulder = { 9, 0x02 },
    back = { 9, 0x10 },
    start = { 9, 0x20 },
    leftclick = { 9, 0x40 },
    rightclick = { 9, 0x80 },
    guide = { 10, 0x01 },
    touchpad = { 10, 0x02 },
    misc = { 10, 0x04 },
  },
  fill = function(bytes, state)
    for offset, axis in ipairs { "leftx", "lefty", "rightx", "righty" } do
      bytes[offset] = hidraw.quantise(state[axis], -1, 255)
    end
    bytes[5] = hidraw.quantise(state.lefttrigger, 0, 255)
    bytes[6] = hidraw.quantise(state.righttrigger, 0, 255)
    bytes[8] = HAT[along(state, "up", "down")][along(state, "left", "right")]
  end,
  features = {
    [0x09] = ("c19"):pack "\x06\x05\x04\x03\x02\x01", -- the serial
    [0x20] = ("c43 <H c18"):pack("", 0x0224, ""), -- the firmware's version
  },
  -- On Bluetooth the same effects follow one more byte, or from SDL3 two.
  hear = function(request, told)
    local effects = request:match "^\x31\0\x10(.*)" or request:match "^\x31.(.*)" or request:sub(2)
    local high, low = effects:byte(3, 4)
    told.low, told.high = low * 257, high * 257
    if effects:byte(2) % 8 >= 4 then told.colour = { effects:byte(45, 47) } end
  end,
}
