-- A DualSense on Bluetooth, in the mode that it starts in: short reports, and no effects.
local pads = require "spec_pads"
local tablex = require "pl.tablex"
local usb = require "spec.rigs.pads.devices.dualsense"

-- The buttons come before the triggers here.
local buttons = tablex.map(function(place)
  return { place[1] - 3, place[2] }
end, usb.buttons)
buttons.misc = nil

-- What it becomes once SDL has sent it an effect.
local extended = tablex.union(usb, {
  wrap = function(report)
    local body = ("c74"):pack("\x31\0" .. report:sub(2))
    return body .. ("<I4"):pack(pads.crc32("\xA1" .. body))
  end,
})

return tablex.union(usb, {
  extended = extended,
  is_bluetooth = true,
  blank = ("c10"):pack "\x01",
  buttons = buttons,
  fill = function(bytes, state)
    usb.fill(bytes, state)
    bytes[5], bytes[6], bytes[8], bytes[9] = bytes[8], 0, bytes[5], bytes[6]
  end,
})
