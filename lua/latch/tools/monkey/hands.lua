-- How each kind of source is worked on a fake.
local devices = require "latch.device.devices"
local sources = require "latch.source.sources"
local text = require "latch.base.text"

local hands = {}

---One use of a source.
---@class (private) latch.Handiwork
---@field source latch.Source
---@field on latch.Subject
---@field time number
---@field seconds number for which it is held

local SIDES = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }
local CHOICES =
  { x = { "left", "right" }, y = { "up", "down" }, whole = { "left", "right", "up", "down" } }
local FIRST_REPEAT_SECONDS, REPEAT_SECONDS, MOST_REPEATS = 0.5, 0.03, 3
local SPARE_KEY, GYRO_SAMPLE_SECONDS, PAD_FINGERS = "nonusbackslash", 0.004, 2

---@param name string
---@return string
local function unprefixed(name)
  return name:match "[^:/]*$"
end

---A way to push a source: mostly straight and all the way, and else at any angle and length.
---@param random latch.Random
---@param source latch.Source
---@return number x
---@return number y
local function push(random, source)
  local side = SIDES[source.part] or SIDES[random:pick(CHOICES[source.part or "whole"])]
  if random:chance(0.6) then return side[1], side[2] end
  local length, across = random:hundredths(0.05, 1), random:hundredths(-1, 1)
  return side[1] == 0 and across or side[1] * length, side[2] == 0 and across or side[2] * length
end

---Calls `move` at the start of a stroke, and a few times during it.
---@param agenda latch.Agenda
---@param stroke latch.Handiwork
---@param move fun(time: number)
local function during(agenda, stroke, move)
  local count = agenda.random:pick { 1, 1, 2, 4 }
  for number = 0, count - 1 do
    move(stroke.time + stroke.seconds * number / count)
  end
end

---A button that is still held for an earlier idea is left alone.
---@param agenda latch.Agenda
---@param stroke latch.Handiwork
local function press(agenda, stroke)
  local on, time, seconds = stroke.on, stroke.time, stroke.seconds
  local name = on == "fake" and stroke.source.name or unprefixed(stroke.source.name)
  if time < (agenda.held_until[on .. name] or 0) then return end
  agenda.held_until[on .. name] = time + seconds
  if seconds == 0 then return agenda:at(time, on, "tap", name) end
  agenda:at(time, on, "press", name)
  for number = 0, stroke.source.prefix == "key" and MOST_REPEATS - 1 or -1 do
    local after = FIRST_REPEAT_SECONDS + number * REPEAT_SECONDS
    if after < seconds then agenda:at(time + after, on, "press", name) end
  end
  agenda:at(time + seconds, on, "release", name)
end

---@param agenda latch.Agenda
---@param stroke latch.Handiwork
local function click(agenda, stroke)
  if agenda.random:chance(0.7) then agenda:at(stroke.time, "fake", "point", agenda:somewhere()) end
  if agenda.random:chance(0.5) and stroke.seconds > 0 then
    agenda:at(stroke.time + stroke.seconds / 2, "fake", "point", agenda:somewhere())
  end
  press(agenda, stroke)
end

---@param agenda latch.Agenda
---@param stroke latch.Handiwork
local function roll_mouse(agenda, stroke)
  local call = unprefixed(stroke.source.base)
  during(agenda, stroke, function(time)
    local size = agenda.random:pick(call == "wheel" and { 1, 1, 1, 5, 40 } or { 1, 10, 100, 3000 })
    local x, y = push(agenda.random, stroke.source)
    agenda:at(time, "fake", call, x * size, y * size)
  end)
end

---A stick comes to rest a little off its centre now and then, as a worn one does.
---@param agenda latch.Agenda
---@param stroke latch.Handiwork
local function move_stick(agenda, stroke)
  local name, random = unprefixed(stroke.source.base), agenda.random
  during(agenda, stroke, function(time)
    agenda:at(time, stroke.on, "move", name, push(random, stroke.source))
  end)
  local drift = random:chance(0.2) and random:hundredths(-0.2, 0.2) or 0
  agenda:at(stroke.time + stroke.seconds, stroke.on, "move", name, drift, 0)
end

local PEDAL_RESTS = { rising = -1, falling = 1 }

---Works a trigger, or a joystick's axis. A pedal has to report its rest before it counts.
---@param agenda latch.Agenda
---@param stroke latch.Handiwork
local function move_axis(agenda, stroke)
  local source, random = stroke.source, agenda.random
  local name, rest = unprefixed(source.base), PEDAL_RESTS[source.name:match "%a*$"] or 0
  if rest ~= 0 then agenda:at(stroke.time, stroke.on, "move", name, rest) end
  during(agenda, stroke, function(time)
    local value = random:chance(0.6) and 1 or random:hundredths(rest ~= 0 and -1 or 0, 1)
    local is_negative = source.part == "left"
      or source.part == "x" and random:chance(0.5)
      or rest > 0
    agenda:at(time, stroke.on, "move", name, is_negative and 0 - value or value)
  end)
  agenda:at(stroke.time + stroke.seconds, stroke.on, "move", name, rest)
end

---@param agenda latch.Agenda
---@param stroke latch.Handiwork
local function swipe(agenda, stroke)
  local random = agenda.random
  local finger = random:whole(1, PAD_FINGERS)
  local function touch(time)
    agenda:at(time, stroke.on, "finger", finger, random:hundredths(0, 1), random:hundredths(0, 1))
  end
  touch(stroke.time)
  during(agenda, stroke, touch)
  agenda:at(stroke.time + stroke.seconds, stroke.on, "lift", finger)
end

---@param agenda latch.Agenda
---@param stroke latch.Handiwork
local function turn(agenda, stroke)
  local random = agenda.random
  local most = random:pick { 5, 200, 2000 }
  agenda:at(
    stroke.time,
    stroke.on,
    "accelerometer",
    0,
    random:hundredths(0, 1),
    random:hundredths(-1, 1)
  )
  during(agenda, stroke, function(time)
    local x, y, z = random:whole(-most, most), random:whole(-most, most), random:whole(-most, most)
    agenda:at(time, stroke.on, "gyro", x, y, z, GYRO_SAMPLE_SECONDS)
  end)
end

---@param agenda latch.Agenda
---@param stroke latch.Handiwork
local function touch_anywhere(agenda, stroke)
  local finger = agenda:new_finger()
  during(agenda, stroke, function(time)
    agenda:at(time, "fake", "finger", finger, agenda:somewhere())
  end)
  agenda:at(stroke.time + stroke.seconds, "fake", "lift", finger)
end

---A finger lands on the middle of a zone, and pushes from there. On a button it mostly stays.
---@param agenda latch.Agenda
---@param stroke latch.Handiwork
local function touch_zone(agenda, stroke)
  local zone = agenda.sights.input:zone(unprefixed(stroke.source.base))
  if not zone then return end
  local finger, reach = agenda:new_finger(), zone.type == "button" and zone.width or zone.radius
  agenda:at(stroke.time, "fake", "finger", finger, agenda:in_window(zone.x, zone.y))
  during(agenda, stroke, function(time)
    if zone.type == "button" and agenda.random:chance(0.9) then return end
    local x, y = push(agenda.random, stroke.source)
    agenda:at(
      time,
      "fake",
      "finger",
      finger,
      agenda:in_window(zone.x + x * reach, zone.y + y * reach)
    )
  end)
  agenda:at(stroke.time + stroke.seconds, "fake", "lift", finger)
end

---@param source latch.Source
---@return fun(agenda: latch.Agenda, stroke: latch.Handiwork)
local function hand_for(source)
  local prefix = source.prefix
  if prefix == "touch" then return source.nature == "any" and touch_anywhere or touch_zone end
  if prefix == "mouse" then return source.nature == "button" and click or roll_mouse end
  if source.nature == "button" then return press end
  if source.is_delta then return prefix == "gyro" and turn or swipe end
  return source.base:find "stick$" and move_stick or move_axis
end

---Whether any of these devices has the source.
---@param heard latch.DeviceSet
---@param source latch.Source
---@return boolean
function hands.can_reach(heard, source)
  for device in pairs(devices.with(source)) do
    if heard[device] then return true end
  end
  return false
end

---Works a source, unless it is to be avoided.
---@param agenda latch.Agenda
---@param source latch.Source
---@param heard latch.DeviceSet whose devices to use
---@param time number
---@param seconds number
---@param holders table<string, latch.Subject> the pad and joystick in hand, which a chord shares
function hands.work(agenda, source, heard, time, seconds, holders)
  local worker = agenda.random:pick(agenda.sights:workers(source))
  if not worker then -- a character that no key types, until the player changes the layout
    return agenda:at(time, "fake", "layout", { [SPARE_KEY] = text.encode(source.character) })
  end
  if agenda.sights:is_avoided(worker) then return end
  local modifier = source.character and select(2, sources.keystroke(source, agenda.sights.input))
  if modifier then hands.work(agenda, modifier, heard, time, seconds, holders) end
  local on = "fake" ---@type latch.Subject?
  if worker.prefix == "joy" then
    local model = tostring(worker.model)
    holders[model] = holders[model] or agenda:joystick(time, heard, worker.model)
    on = holders[model]
  elseif worker.prefix == "pad" or worker.prefix == "gyro" then
    holders.pad = holders.pad or agenda:pad(time, heard)
    on = not (worker.is_delta and agenda.is_plain[holders.pad]) and holders.pad or nil
  end
  if on then
    hand_for(worker)(agenda, { source = worker, on = on, time = time, seconds = seconds })
  end
end

return hands
