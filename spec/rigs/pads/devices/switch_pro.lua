-- A Switch Pro Controller on USB. Its state also has `gyros`: three samples, from the oldest, each
-- in degrees a second.
local hidraw = require "spec.rigs.pads.hidraw"

local CENTRE, REACH = 2048, 1400
local PULL_COUNTS, GYRO_COUNTS = 4096, 13371 / 936

local function pair(x, y)
  return ("<I3"):pack(x + y * 4096)
end

local answers = {
  ["\x80\x01"] = "\x81\x01\0\x03\x06\x05\x04\x03\x02\x01", -- its type, 3, and its address
  ["\x80\x02"] = "\x81\x02",
  ["\x80\x03"] = "\x81\x03",
}

-- A subcommand follows a counter and eight bytes of rumble. Its answer repeats it.
local function acknowledge(subcommand, data)
  answers["\x01?????????" .. subcommand] = ("c13 B c50"):pack("\x21", 0x80, subcommand .. data)
end

for subcommand in ("\x03\x30\x38\x40\x48"):gmatch "." do
  acknowledge(subcommand, "")
end

-- Reads of its flash memory: the sticks' and the sensors' calibration, and two blank places.
local reach, centre = pair(REACH, REACH), pair(CENTRE, CENTRE)
acknowledge("\x10\x3D\x60\0\0\x12", reach .. centre .. reach .. centre .. reach .. reach)
local zeros, ones = ("\0"):rep(6), { 1, 1, 1 }
acknowledge(
  "\x10\x20\x60\0\0\x18",
  zeros .. hidraw.triple(ones, 4 * PULL_COUNTS) .. zeros .. hidraw.triple(ones, 13371)
)
for _, address in ipairs { "\x10\x80", "\x26\x80" } do
  acknowledge("\x10" .. address, "\0\0\x18" .. ("\xFF"):rep(24))
end

-- SDL's scale starts at seven tenths of the calibrated reach, and grows if a stick goes further.
local function stick(x, y)
  local reach_used = REACH * 7 / 10
  return pair(
    CENTRE + math.floor((x or 0) * reach_used),
    CENTRE - math.floor((y or 0) * reach_used)
  )
end

-- Its own axes point forward, to the left and up.
local function sensed(readings, counts)
  return hidraw.triple({ -readings[3], -readings[1], readings[2] }, counts)
end

return {
  kernel = hidraw,
  name = "Pro Controller",
  vendor = 0x057E,
  product = 0x2009,
  answers = answers,
  blank = ("c64"):pack "\x30\0\x91",
  buttons = {
    west = { 3, 0x01 },
    north = { 3, 0x02 },
    south = { 3, 0x04 },
    east = { 3, 0x08 },
    rightshoulder = { 3, 0x40 },
    back = { 4, 0x01 },
    start = { 4, 0x02 },
    rightclick = { 4, 0x04 },
    leftclick = { 4, 0x08 },
    guide = { 4, 0x10 },
    misc = { 4, 0x20 },
    ["dpad.down"] = { 5, 0x01 },
    ["dpad.up"] = { 5, 0x02 },
    ["dpad.right"] = { 5, 0x04 },
    ["dpad.left"] = { 5, 0x08 },
    leftshoulder = { 5, 0x40 },
  },
  fill = function(bytes, state)
    bytes[3] = (state.righttrigger or 0) > 0.5 and 0x80 or 0
    bytes[5] = (state.lefttrigger or 0) > 0.5 and 0x80 or 0
    local sticks = stick(state.leftx, state.lefty) .. stick(state.rightx, state.righty)
    hidraw.put(bytes, 6, sticks)
    for place, gyro in ipairs(state.gyros or {}) do
      local sample = sensed(state.pull or { 0, 1, 0 }, PULL_COUNTS) .. sensed(gyro, GYRO_COUNTS)
      hidraw.put(bytes, 13 + #sample * (3 - place), sample)
    end
  end,
  -- Its motors take frequencies and amplitudes on curves, so this tells only still from running.
  hear = function(request, told)
    local senses = request:match "^\x01.........\x40(.)"
    if senses then told.is_sensing = senses ~= "\0" end
    if request:byte() ~= 0x10 then return end
    told.low = request:sub(3, 6) == "\0\x01\x40\x40" and 0 or 65535
    told.high = told.low
  end,
}
