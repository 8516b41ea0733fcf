-- The monkey's hands: how each kind of source is worked, as calls on an agenda.
local cells = require "latch.player.cells"
local core = require "latch.core"
local pictures = require "latch.source.pictures"
local presses = require "latch.host.fake_presses"
local script = require "latch.tools.monkey.script"
local sources = require "latch.source.sources"
local text = require "latch.base.text"

---A pad or a joystick.
---@class (private) latch.Gadget
---@field plugging latch.Call
---@field prefix string
---@field device string such as "pad2"
---@field model number?

---@class (private) latch.Hands
---@field stage latch.Stage
---@field zones latch.ZoneSources
---@field random latch.Random
---@field agenda latch.Call[] with the latest first
---@field times number[] of those calls
---@field gadgets latch.Gadget[]
---@field held_until table<string, number> by subject and button
---@field avoided table<string, true> by `handle_of`
---@field side integer chooses among the pads, so that a chord is made on one
---@field strokes integer how many there have been, which numbers their fingers
local Hands = {}
Hands.__index = Hands

local hands = {}

local USUAL_WIDTH, USUAL_HEIGHT, REPEAT_SECONDS, SAMPLE_SECONDS = 640, 360, 0.5, 0.004
local SPARE_KEY = "nonusbackslash"

---@param on latch.Stage
---@param random latch.Random
---@return latch.Hands
function hands.new(on, random)
  local self = { stage = on, random = random, side = 0, strokes = 0 }
  self.zones = core.state(on.input, core.classes.input).zone_sources
  self.agenda, self.times, self.gadgets, self.held_until, self.avoided = {}, {}, {}, {}, {}
  return setmetatable(self, Hands)
end

---Adds a call to the agenda, after all others of its time.
---@param time number
---@param on string
---@param name string
---@param ... any
function Hands:at(time, on, name, ...)
  local place = #self.times + 1
  while place > 1 and self.times[place - 1] <= time do
    place = place - 1
  end
  table.insert(self.times, place, time)
  table.insert(self.agenda, place, script.call(on, name, ...))
end

---A place in the window, or now and then on or past its edge.
---@return integer x
---@return integer y
function Hands:somewhere()
  local random, width, height = self.random, self.stage.input:window()
  local function along(size)
    return random:chance(0.9) and random:whole(0, size - 1)
      or random:pick { -20, 0, size, size + 20 }
  end
  return along(width or USUAL_WIDTH), along(height or USUAL_HEIGHT)
end

---Plugs in a pad or a joystick at once, if a slot is free.
---@param prefix "pad"|"joy"
---@param model number?
---@return latch.Gadget?
function Hands:plug(prefix, model)
  local random, on = self.random, prefix .. #self.gadgets + 1
  local plugging = script.call(on, "plug_joystick", presses.joystick_of(model))
  if prefix == "pad" then
    plugging = script.call(on, "plug", { kind = random:pick(pictures.MAKERS) })
    plugging[1].serial = random:chance(0.5) and on or nil
    plugging[1].has = random:chance(0.2) and {} or nil
  end
  self.stage:call(plugging)
  local plug = self.stage.present[on]
  if not plug then return nil end
  local gadget =
    { plugging = plugging, prefix = prefix, device = prefix .. plug.slot, model = model }
  table.insert(self.gadgets, gadget)
  return gadget
end

---What has a source, among the devices that a player hears.
---@param self latch.Hands
---@param source latch.Source
---@param heard latch.DeviceSet
---@return string? subject
local function subject_for(self, source, heard)
  local prefix, fitting = source.prefix == "gyro" and "pad" or source.prefix, {}
  if prefix ~= "pad" and prefix ~= "joy" then return "fake" end
  for _, gadget in ipairs(self.gadgets) do
    local fits = gadget.prefix == prefix and (source.model or gadget.model) == gadget.model
    fitting[#fitting + 1] = fits and heard[gadget.device] and gadget or nil
  end
  local gadget = fitting[self.side % math.max(#fitting, 1) + 1] or self:plug(prefix, source.model)
  if not gadget or source.is_delta and prefix == "pad" and gadget.plugging[1].has then
    return nil
  end
  return gadget.plugging.on
end

---The keys, buttons, sticks and so on that can work a source. A character may have no key.
---@param self latch.Hands
---@param source latch.Source
---@return latch.Source[]
local function workers_of(self, source)
  if source.name == "pad:flick" then return { sources.by_name["pad:rightstick"] } end
  if source.character then return { (sources.keystroke(source, self.stage.input)) } end
  return presses.members(source, self.zones)
end

---A stick, a wheel or a zone is avoided whole, and a joystick's source on every model.
---@param worker latch.Source
---@return string
local function handle_of(worker)
  local is_apart = worker.nature == "button" and worker.prefix ~= "touch"
  return ((is_apart and worker.name or worker.base):gsub(":.*/", ":"))
end

---Keeps the hands off a source. A stray finger could land in any zone.
---@param source latch.Source
function Hands:avoid(source)
  for _, worker in ipairs(workers_of(self, source)) do
    self.avoided[handle_of(worker)] = true
  end
  self.avoided.fingers = self.avoided.fingers or source.prefix == "touch" or nil
end

---A way to push a source: mostly straight and all the way, and else at any angle and length.
---@param random latch.Random
---@param source latch.Source
---@return number x
---@return number y
local function push(random, source)
  local side = presses.SIDES[source.part]
    or presses.SIDES[random:pick(cells.SIDES[source.part or "whole"])]
  if random:chance(0.6) then return side[1], side[2] end
  local length, across = random:whole(5, 100) / 100, random:whole(-100, 100) / 100
  return side[1] == 0 and across or side[1] * length, side[2] == 0 and across or side[2] * length
end

---Each adds one move of a source that is no button, or with `is_last` the end of the stroke.
---@type table<string, fun(own: latch.Hands, source: latch.Source, ...: any)>
local moves = {}

function moves.mouse(own, source, on, time, is_last)
  local name = source.base:match ":(.*)"
  if is_last then return end
  if name == "position" then return own:at(time, on, "point", own:somewhere()) end
  local size = own.random:pick(name == "wheel" and { 1, 1, 1, 5, 40 } or { 1, 10, 100, 3000 })
  local x, y = push(own.random, source)
  own:at(time, on, name, x * size, y * size)
end

-- A finger lands on the middle of a zone, and pushes from there.
function moves.touch(own, source, on, time, is_last)
  local input, name, finger = own.stage.input, source.base:match ":(.*)", own.strokes
  local zone = own.zones[name] and input:zone(name)
  if not zone and (own.zones[name] or own.avoided.fingers) then return end
  if is_last then return own:at(time, on, "lift", finger) end
  if not zone then return own:at(time, on, "finger", finger, own:somewhere()) end
  local reach, x, y = zone.radius, push(own.random, source)
  own:at(time, on, "finger", finger, core.to_window(input, zone.x, zone.y))
  own:at(time, on, "finger", finger, core.to_window(input, zone.x + x * reach, zone.y + y * reach))
end

function moves.gyro(own, _, on, time, is_last)
  local random, most = own.random, own.random:pick { 5, 200, 2000 }
  if is_last then return own:at(time, on, "accelerometer", 0, 1, random:whole(-9, 9) / 10) end
  local x, y, z = random:whole(-most, most), random:whole(-most, most), random:whole(-most, most)
  own:at(time, on, "gyro", x, y, z, SAMPLE_SECONDS)
end

-- A stick comes to rest a little off its centre now and then, as a worn one does.
function moves.pad(own, source, on, time, is_last)
  local random, name, finger = own.random, source.base:match ":(.*)", own.strokes % 2 + 1
  if name == "swipe" and is_last then return own:at(time, on, "lift", finger) end
  if name == "swipe" then
    return own:at(time, on, "finger", finger, random:whole(0, 9) / 10, random:whole(0, 9) / 10)
  end
  if name:find "trigger$" then return moves.joy(own, source, on, time, is_last) end
  if not is_last then return own:at(time, on, "move", name, push(random, source)) end
  own:at(time, on, "move", name, random:pick { 0, 0, 0, 0, 0.1, -0.2 }, 0)
end

-- A pedal has to report its rest before it counts.
function moves.joy(own, source, on, time, is_last)
  local name, rest = source.base:match "[^:/]*$", presses.PEDAL_RESTS[source.name:match "%a*$"]
  if is_last or rest then own:at(time, on, "move", name, rest or 0) end
  local value = push(own.random, source.part and source or { part = "right" })
  if not is_last then own:at(time, on, "move", name, rest and -rest * value or value) end
end

---A button that is still held for an earlier idea is left alone. The mouse may move under one.
---@param self latch.Hands
---@param source latch.Source
---@param on string
---@param time number
---@param seconds number
local function press(self, source, on, time, seconds)
  local name = on == "fake" and source.name or source.name:match "[^:/]*$"
  if time < (self.held_until[on .. name] or 0) then return end
  self.held_until[on .. name] = time + seconds
  for half = 0, source.prefix == "mouse" and 1 or -1 do
    local moment = time + half * seconds / 2
    if self.random:chance(0.6) then self:at(moment, on, "point", self:somewhere()) end
  end
  if seconds == 0 then return self:at(time, on, "tap", name) end
  self:at(time, on, "press", name)
  local repeats = source.prefix == "key" and seconds > REPEAT_SECONDS
  if repeats then self:at(time + REPEAT_SECONDS, on, "press", name) end
  self:at(time + seconds, on, "release", name)
end

---Works a source, unless it is to be avoided.
---@param source latch.Source
---@param heard latch.DeviceSet whose devices to use
---@param time number
---@param seconds number
function Hands:work(source, heard, time, seconds)
  local worker = self.random:pick(workers_of(self, source))
  if not worker then -- a character that no key types, until the player changes the layout
    return self:at(time, "fake", "layout", { [SPARE_KEY] = text.encode(source.character) })
  end
  local avoided = next(self.avoided) and self.avoided
  if avoided and (avoided[handle_of(worker)] or avoided[worker.prefix .. ":any"]) then return end
  local modifier = source.character and select(2, sources.keystroke(source, self.stage.input))
  if modifier then self:work(modifier, heard, time, seconds) end
  local on = subject_for(self, worker, heard)
  if not on then return end
  if worker.nature == "button" then return press(self, worker, on, time, seconds) end
  local count = self.random:pick { 1, 2, 2, 4 }
  self.strokes = self.strokes + 1
  for number = 0, count do
    moves[worker.prefix](self, worker, on, time + seconds * number / count, number == count)
  end
end

return hands
