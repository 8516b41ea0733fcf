-- A DualSense on USB. Its state also has `gyro` in degrees a second, `pull` in g, `clock` in
-- seconds, `finger1` and `finger2` as x and y from 0 to 1, and `charge` from 0 to 10.
local hidraw = require "spec.rigs.pads.hidraw"

-- Clockwise from up, by y and x. The middle is 8.
local HAT =
  { [-1] = { [-1] = 7, [0] = 0, 1 }, [0] = { [-1] = 6, [0] = 8, 2 }, { [-1] = 5, [0] = 4, 3 } }

local function along(state, negative, positive)
  return (state["dpad." .. positive] and 1 or 0) - (state["dpad." .. negative] and 1 or 0)
end

local function finger(place)
  if not place then return "\x80" end
  return ("<B I3"):pack(0, math.floor(place[1] * 1920) + math.floor(place[2] * 1070) * 4096)
end

local function fill_extras(bytes, state)
  hidraw.put(bytes, 16, hidraw.triple(state.gyro or { 0, 0, 0 }, 16))
  hidraw.put(bytes, 22, hidraw.triple(state.pull or { 0, 1, 0 }, 8192))
  hidraw.put(bytes, 28, ("<I4"):pack(math.floor((state.clock or 0) * 3e6 + 0.5) % 2 ^ 32))
  hidraw.put(bytes, 33, finger(state.finger1))
  hidraw.put(bytes, 37, finger(state.finger2))
  bytes[53] = state.charge or 0
end

local function hex(bytes)
  return ("%02x"):rep(#bytes, " "):format(bytes:byte(1, -1))
end

return {
  kernel = hidraw,
  name = "DualSense Wireless Controller",
  vendor = 0x054C,
  product = 0x0CE6,
  streams = true,
  blank = ("c64"):pack "\x01",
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
    if bytes[63] then fill_extras(bytes, state) end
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
    if effects:byte(1) % 8 >= 4 then told.right_effect = hex(effects:sub(11, 21)) end
    if effects:byte(1) % 16 >= 8 then told.left_effect = hex(effects:sub(22, 32)) end
  end,
}
