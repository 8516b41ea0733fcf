-- A device that SDL's HIDAPI drivers reach through /dev/hidraw. Its description has:
--
--   name, vendor, product   and `is_bluetooth`
--   blank                   an input report with nothing pressed, as a string
--   buttons                 { offset, bit } in that report, by name; offsets count from 0
--   fill(bytes, state)      writes the rest of the state into a report's bytes
--   wrap(report)            gives what is sent of a report, if that is not the report itself
--   features                feature reports, by their id
--   answers                 the input report that answers a write, by how the write starts
--   streams                 whether a report is waiting as soon as the node is opened
local nodes = require "spec_nodes"

local hidraw = {}

-- Generic Desktop, Game Pad, and an empty collection. SDL's drivers know the reports by heart.
local DESCRIPTOR = "\x05\x01\x09\x05\xA1\x01\x85\x01\xC0"
local GET_DESCRIPTOR_SIZE, GET_DESCRIPTOR, GET_FEATURE = "H\x01", "H\x02", "H\x07"
local BUS_USB, BUS_BLUETOOTH = 3, 5

local ENTRIES = [[
P: /devices/usb$number/port/interface/hid/hidraw/hidraw$number
N: hidraw$number=00
E: SUBSYSTEM=hidraw
E: DEVNAME=/dev/hidraw$number
A: dev=240:$number

P: /devices/usb$number/port/interface/hid
E: SUBSYSTEM=hid
E: HID_ID=000$bus:0000$vendor:0000$product
E: HID_NAME=$name
E: HID_UNIQ=
H: report_descriptor=$descriptor

P: /devices/usb$number/port/interface
E: SUBSYSTEM=usb
E: DEVTYPE=usb_interface
A: bInterfaceNumber=00

P: /devices/usb$number/port
E: SUBSYSTEM=usb
E: DEVTYPE=usb_device
A: product=$name
A: idVendor=$vendor
A: idProduct=$product
A: bcdDevice=0100
]]

local function report_of(device, state)
  local bytes = { [0] = device.blank:byte(1), device.blank:byte(2, -1) }
  device.fill(bytes, state)
  for name, place in pairs(device.buttons) do
    if state[name] then bytes[place[1]] = bytes[place[1]] + place[2] end
  end
  local report = string.char(table.unpack(bytes, 0, #bytes))
  return device.wrap and device.wrap(report) or report
end

-- Gives the node and its udev entries, the node's own first.
function hidraw.create(device, number, state)
  local greeting = device.streams and report_of(device, state) or nil
  local node = nodes.create("/dev/hidraw" .. number, "packets", greeting)
  node:answer("ioctl", GET_DESCRIPTOR_SIZE, ("I4"):pack(#DESCRIPTOR))
  node:answer("ioctl", GET_DESCRIPTOR, ("s4"):pack(DESCRIPTOR))
  for id, feature in pairs(device.features or {}) do
    node:answer("ioctl", GET_FEATURE .. string.char(id), string.char(id) .. feature)
  end
  for request_start, answer in pairs(device.answers or {}) do
    node:answer("write", request_start, answer)
  end
  return node,
    ENTRIES:gsub("%$(%a+)", {
      number = number,
      name = device.name,
      bus = device.is_bluetooth and BUS_BLUETOOTH or BUS_USB,
      vendor = ("%04X"):format(device.vendor),
      product = ("%04X"):format(device.product),
      descriptor = ("%02X"):rep(#DESCRIPTOR):format(DESCRIPTOR:byte(1, -1)),
    })
end

function hidraw.send(device, node, state)
  node:send(report_of(device, state))
end

function hidraw.put(bytes, offset, text)
  table.move({ text:byte(1, -1) }, 1, #text, offset, bytes)
end

-- Three readings of a sensor, each of `counts` to its unit.
function hidraw.triple(readings, counts)
  local function count(place)
    return math.floor(readings[place] * counts + 0.5)
  end
  return ("<i2i2i2"):pack(count(1), count(2), count(3))
end

-- The whole number that stands for a level from -1 to 1, or with `least` 0 for one from 0 to 1.
function hidraw.quantise(level, least, top)
  return math.floor(((level or 0) - least) / (1 - least) * top + 0.5)
end

return hidraw
