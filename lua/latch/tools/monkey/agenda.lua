-- The calls that the monkey means to make, in the order of time, and the devices that it owns.
local devices = require "latch.device.devices"
local runs = require "latch.tools.monkey.runs"

---A pad or a joystick.
---@class (private) latch.Gadget
---@field name latch.Subject
---@field plugging latch.Entry
---@field model number?
---@field device string? its slot's name, once it has had one

---@class (private) latch.Agenda
---@field random latch.Random
---@field sights latch.Sights
---@field times number[] the latest first
---@field entries latch.Entry[] likewise
---@field pads latch.Gadget[]
---@field joysticks latch.Gadget[]
---@field gadgets latch.Gadget[] both
---@field pad_count integer how many pads this run plays with, unless the game asks for more
---@field width number of the window; 0 if there is none
---@field height number
---@field mapping table? the latest `to_window`, and what it was made for
---@field is_plain table<latch.Subject, true> of the pads that have no motors, gyro or touchpad
---@field held_until table<string, number> by subject and button
---@field fingers integer how many have landed
local Agenda = {}
Agenda.__index = Agenda

local agenda = {}

local PAD_KINDS = { "generic", "xbox", "playstation", "nintendo" }
local USUAL_WIDTH, USUAL_HEIGHT, WORD = 640, 360, 65536

---@param random latch.Random
---@param sights latch.Sights
---@return latch.Agenda
function agenda.new(random, sights)
  local window = sights.plan.input.window
  return setmetatable({
    random = random,
    sights = sights,
    times = {},
    entries = {},
    pads = {},
    joysticks = {},
    gadgets = {},
    pad_count = random:pick { 1, 1, 2, 2, 3, 5 },
    width = window and (window.width or window[2] or USUAL_WIDTH) or 0,
    height = window and (window.height or window[3] or USUAL_HEIGHT) or 0,
    is_plain = {},
    held_until = {},
    fingers = 0,
  }, Agenda)
end

---Of calls at one time, the one that was added first is made first.
---@param time number
---@param entry latch.Entry
function Agenda:add(time, entry)
  local place = #self.times + 1
  while place > 1 and self.times[place - 1] <= time do
    place = place - 1
  end
  table.insert(self.times, place, time)
  table.insert(self.entries, place, entry)
end

---@param time number
---@param on latch.Subject
---@param call string
---@param ... any
function Agenda:at(time, on, call, ...)
  self:add(time, runs.call(on, call, ...))
end

---@param time number
---@return boolean
function Agenda:has_call_before(time)
  return (self.times[#self.times] or time) < time
end

---Takes the next call.
---@return latch.Entry
---@return number time
function Agenda:take()
  return table.remove(self.entries), table.remove(self.times)
end

---Notes which slots its pads and joysticks have got.
---@param present table<latch.Subject, any>
function Agenda:note_slots(present)
  for _, gadget in ipairs(self.gadgets) do
    local plugged = present[gadget.name]
    if plugged then gadget.device = gadget.name:sub(1, 3) .. plugged.slot end
  end
end

---@param self latch.Agenda
---@param time number
---@param owned latch.Gadget[]
---@param kind "pad"|"joystick"
---@param options table
---@return latch.Gadget?
local function plug(self, time, owned, kind, options)
  if not devices.ALL[kind:sub(1, 3) .. #owned + 1] then return nil end
  local name = kind .. #owned + 1
  local plugging = runs.call(name, kind == "pad" and "plug" or "plug_joystick", options)
  owned[#owned + 1] = { name = name, plugging = plugging }
  table.insert(self.gadgets, owned[#owned])
  self:add(time, plugging)
  return owned[#owned]
end

---@param self latch.Agenda
---@param owned latch.Gadget[]
---@param heard latch.DeviceSet
---@param model number?
---@return latch.Gadget?
local function pick_heard(self, owned, heard, model)
  local fitting = {}
  for _, gadget in ipairs(owned) do
    local is_heard = not gadget.device or heard[gadget.device]
    if is_heard and (model or gadget.model) == gadget.model then fitting[#fitting + 1] = gadget end
  end
  return self.random:pick(fitting)
end

---A pad that a player hears. A new one is plugged in at `time` if need be.
---@param time number
---@param heard latch.DeviceSet
---@return latch.Subject?
function Agenda:pad(time, heard)
  local pad, count = pick_heard(self, self.pads, heard), #self.pads
  if
    not pad or count < self.pad_count and heard["pad" .. count + 1] and self.random:chance(0.2)
  then
    local options = { kind = self.random:pick(PAD_KINDS) }
    options.serial = self.random:chance(0.5) and "S" .. count + 1 or nil
    options.has = self.random:chance(0.2) and {} or nil
    pad = plug(self, time, self.pads, "pad", options)
    if pad and options.has then self.is_plain[pad.name] = true end
  end
  return pad and pad.name
end

---The same, for a joystick.
---@param time number
---@param heard latch.DeviceSet
---@param model number?
---@return latch.Subject?
function Agenda:joystick(time, heard, model)
  local joystick = pick_heard(self, self.joysticks, heard, model)
  if joystick then return joystick.name end
  local ids = model and { vendor = math.floor(model / WORD), product = math.floor(model % WORD) }
  joystick = plug(self, time, self.joysticks, "joystick", ids or {})
  if joystick then joystick.model = model end
  return joystick and joystick.name
end

---@param self latch.Agenda
---@param size number
---@return integer
local function along(self, size)
  local random = self.random
  if random:chance(0.85) then return random:whole(0, size - 1) end
  return random:pick { -20, 0, size - 1, size + 20 }
end

---A place in the window, or now and then on or past its edge.
---@return integer x
---@return integer y
function Agenda:somewhere()
  local has_window = self.width > 0
  return along(self, has_window and self.width or USUAL_WIDTH),
    along(self, has_window and self.height or USUAL_HEIGHT)
end

---@param x number in the viewport's units
---@param y number
---@return number x in the window's, to two decimal places
---@return number y
function Agenda:in_window(x, y)
  local mapping, viewport = self.mapping or {}, self.sights.viewport
  if
    mapping.width ~= self.width
    or mapping.height ~= self.height
    or mapping.viewport ~= viewport
  then
    local convert = self.sights:to_window(self.width, self.height)
    mapping = { width = self.width, height = self.height, viewport = viewport, convert = convert }
    self.mapping = mapping
  end
  x, y = mapping.convert(x, y)
  return math.floor(x * 100 + 0.5) / 100, math.floor(y * 100 + 0.5) / 100
end

---@return integer id
function Agenda:new_finger()
  self.fingers = self.fingers + 1
  return self.fingers
end

return agenda
