-- A device that SDL's Linux driver reaches through /dev/input. Its description has:
--
--   name, vendor, product, version
--   buttons   the kernel's key code, by name
--   axes      by the kernel's axis code: { least, most, function(state) giving -1 to 1 }
--   effects   the kernel's codes of the force feedback that it has
local nodes = require "spec_nodes"
local tablex = require "pl.tablex"

local evdev = {}

local SYNC, KEY, ABSOLUTE, FEEDBACK = 0, 1, 3, 0x15
local GET_ID, GET_NAME, GET_KEYS, GET_CODES, GET_AXIS = 0x02, 0x06, 0x18, 0x20, 0x40
local SET_EFFECT, REMOVE_EFFECT, GET_EFFECT_COUNT = 0x80, 0x81, 0x84
local BUS_USB = 3

local ENTRIES = [[
P: /devices/input$number/event$number
N: input/event$number=00
E: SUBSYSTEM=input
E: DEVNAME=/dev/input/event$number
E: ID_INPUT=1
E: ID_INPUT_JOYSTICK=1
A: dev=13:$number

P: /devices/input$number
E: SUBSYSTEM=input
]]

local function bit_set(codes)
  local bytes = tablex.new(96, 0)
  for _, code in pairs(codes) do
    local index = math.floor(code / 8) + 1
    bytes[index] = bytes[index] + 2 ^ (code % 8)
  end
  return string.char(table.unpack(bytes))
end

local function answer(node, number, bytes)
  node:answer("ioctl", "E" .. string.char(number), bytes)
end

local function value_of(axis, state)
  local least, most, level_in = table.unpack(axis)
  return math.floor(least + (level_in(state) + 1) / 2 * (most - least) + 0.5)
end

-- The kernel keeps the state for whoever asks.
local function keep(device, node, state)
  local down = {}
  for name, code in pairs(device.buttons) do
    down[name] = state[name] and code or nil
  end
  answer(node, GET_KEYS, bit_set(down))
  for code, axis in pairs(device.axes) do
    answer(node, GET_AXIS + code, ("i4i4i4"):pack(value_of(axis, state), axis[1], axis[2]))
  end
end

-- Gives the node and its udev entries, the node's own first.
function evdev.create(device, number, state)
  local node = nodes.create("/dev/input/event" .. number, "stream")
  answer(node, GET_ID, ("HHHH"):pack(BUS_USB, device.vendor, device.product, device.version))
  answer(node, GET_NAME, device.name .. "\0")
  answer(node, GET_CODES, bit_set { SYNC, KEY, ABSOLUTE, FEEDBACK })
  answer(node, GET_CODES + KEY, bit_set(device.buttons))
  answer(node, GET_CODES + ABSOLUTE, bit_set(tablex.keys(device.axes)))
  answer(node, GET_CODES + 2, "") -- no relative axes
  answer(node, GET_CODES + FEEDBACK, bit_set(device.effects or {}))
  answer(node, GET_EFFECT_COUNT, ("i4"):pack(16))
  -- An effect gets its type for its id.
  for _, code in pairs(device.effects or {}) do
    node:answer("ioctl", ("c1 B H"):pack("E", SET_EFFECT, code), ("HH"):pack(code, code))
  end
  answer(node, REMOVE_EFFECT, "")
  keep(device, node, state)
  return node, ENTRIES:gsub("%$number", number)
end

local function event(type, code, value)
  return ("llHHi4"):pack(0, 0, type, code, value)
end

-- Only what has changed is sent.
function evdev.send(device, node, state, before)
  local events = {}
  for name, code in tablex.sort(device.buttons) do
    if (state[name] or false) ~= (before[name] or false) then
      events[#events + 1] = event(KEY, code, state[name] and 1 or 0)
    end
  end
  for code, axis in tablex.sort(device.axes) do
    local value = value_of(axis, state)
    if value ~= value_of(axis, before) then events[#events + 1] = event(ABSOLUTE, code, value) end
  end
  keep(device, node, state)
  node:send(table.concat(events) .. event(SYNC, 0, 0))
end

-- Axes for a description.

function evdev.stick(name, least, most)
  return {
    least,
    most,
    function(state)
      return state[name] or 0
    end,
  }
end

function evdev.trigger(name, most)
  return {
    0,
    most,
    function(state)
      return (state[name] or 0) * 2 - 1
    end,
  }
end

-- It rests at its upper end.
function evdev.pedal(name, most)
  return {
    0,
    most,
    function(state)
      return 1 - (state[name] or 0) * 2
    end,
  }
end

function evdev.hat(negative, positive)
  return {
    -1,
    1,
    function(state)
      return (state[positive] and 1 or 0) - (state[negative] and 1 or 0)
    end,
  }
end

return evdev
