-- A pad that a spec or a host works by hand.
local check = require "latch.base.check"
local checks = require "latch.host.fake_checks"
local core = require "latch.core"
local devices = require "latch.device.devices"
local features = require "latch.device.features"
local pictures = require "latch.source.pictures"
local plugs = require "latch.host.fake_plugs"
local tables = require "latch.base.tables"

---@class latch.FakePadOptions: latch.Strict
---@field name? string which also stands for its model
---@field serial? string
---@field kind? latch.PadKind|"steamdeck"|string or a model that has glyphs of its own
---@field has? latch.Feature[] by default all that a pad can have

---@class latch.FakePad: latch.FakePlug
---@field package fake latch.Fake
local FakePad = {}

local fake_pad = {}

local EVENT = core.event_kinds
local KINDS = tables.copy(pictures.MAKERS)
for _, kind in ipairs(pictures.NUMBERED) do
  KINDS[#KINDS + 1] = kind
end
local GENERIC, NINTENDO = 0, 3
local OPTIONS = {
  name = "Fake pad",
  serial = "",
  kind = "generic",
  has = { "rumble", "trigger_rumble", "trigger_effects", "gyro", "touchpad" },
}
local LIGHT = check.rule(false, check.type, "boolean")
local FEED_OPTIONS =
  { name = "Pad", serial = "", kind = "generic", has = { "rumble" }, led = LIGHT, player = LIGHT }
fake_pad.BATTERIES = { "empty", "low", "medium", "full", "wired" }
local MOST_SENSED, FINGERS = 100000, 4

---Sets the raw position of a stick, or of a trigger.
---@param name string
---@param x number
---@param y? number
function FakePad:move(name, x, y)
  local source = plugs.source(self, name)
  if source.name:find "trigger$" then
    if y ~= nil then core.raise "a trigger takes one value, and no y" end
    return plugs.submit(self, EVENT.AXIS, source.id, plugs.position(self, x, "value", 0))
  end
  if not source.name:find "stick$" then
    core.raise(check.problem("name", "a whole stick or a trigger", name))
  end
  x, y = plugs.position(self, x, "x", -1), plugs.position(self, y, "y", -1)
  plugs.submit(self, EVENT.AXIS, source.id, x, y)
end

local function sensed(pad, value, name)
  return checks.number(pad.fake, value, name, -MOST_SENSED, MOST_SENSED)
end

---Gives a sample of the gyro: degrees a second, counter-clockwise about the pad's right, its top
---and the way to the player. The clock does not move.
---@param x number
---@param y number
---@param z number
---@param seconds number since the sample before, by the sensor's own clock
function FakePad:gyro(x, y, z, seconds)
  x, y, z = sensed(self, x, "x"), sensed(self, y, "y"), sensed(self, z, "z")
  plugs.submit(self, EVENT.TURN, 0, x, y, z, checks.number(self.fake, seconds, "seconds", 0, 1))
end

---Sets what the accelerometer reads, in g. A pad that lies flat has 0, 1, 0.
---@param x number
---@param y number
---@param z number
function FakePad:accelerometer(x, y, z)
  plugs.submit(
    self,
    EVENT.PULL,
    0,
    sensed(self, x, "x"),
    sensed(self, y, "y"),
    sensed(self, z, "z")
  )
end

---Lands a finger on the touchpad, or moves it.
---@param id integer from 1 to 4
---@param x number from 0 to 1
---@param y number
function FakePad:finger(id, x, y)
  local finger = check.integer(id, "id", 1, FINGERS) - 1
  x, y = plugs.position(self, x, "x", 0), plugs.position(self, y, "y", 0)
  plugs.submit(self, EVENT.STROKE, 0, x, y, finger, 1)
end

---@param id integer
function FakePad:lift(id)
  plugs.submit(self, EVENT.STROKE, 0, 0, 0, check.integer(id, "id", 1, FINGERS) - 1, 0)
end

---@param level latch.Battery? nil if it is not known
function FakePad:battery(level)
  local number = level == nil and 0 or check.choice(level, "level", fake_pad.BATTERIES)
  plugs.submit(self, EVENT.BATTERY, 0, number)
end

---How strongly the motors run at the fake clock's time.
---@return number low
---@return number high
function FakePad:motors()
  local low, high = plugs.outputs(self, "motors")
  return low or 0, high or 0
end

---@return number left
---@return number right
function FakePad:trigger_motors()
  local left, right = plugs.outputs(self, "trigger_motors")
  return left or 0, right or 0
end

---@param side "left"|"right"
---@return latch.TriggerEffect?
function FakePad:trigger_effect(side)
  check.choice(side, "side", features.SIDES)
  return features.effect(plugs.outputs(self, side))
end

---Whether its sensors are switched on.
---@return boolean
function FakePad:sensing()
  return plugs.outputs(self, "sensors") or false
end

---The player number that the script last set, or 0.
---@return integer
function FakePad:player()
  return plugs.outputs(self, "lights") or 0
end

---The colour that the script last set.
---@return number red
---@return number green
---@return number blue
function FakePad:led()
  local _, red, green, blue = plugs.outputs(self, "lights")
  return red or 0, green or 0, blue or 0
end

local ARGUMENTS =
  { move = 3, gyro = 4, accelerometer = 3, finger = 3, lift = 1, battery = 1, trigger_effect = 1 }
local FAKE_PAD = plugs.class("fake pad", FakePad, ARGUMENTS)

---@param fake latch.Fake
---@param given any
---@return latch.FakePad?
---@return string? message
function fake_pad.plug(fake, given)
  local options = check.options(given, "plug", checks.is_feed(fake) and FEED_OPTIONS or OPTIONS)
  options.maker = check.choice(options.kind, "kind", KINDS) - 1
  if options.maker >= #pictures.MAKERS then
    options.labels = options.maker + 1 - #pictures.MAKERS
    options.maker = options.kind == "steamdeck" and GENERIC or NINTENDO
  end
  local pad =
    setmetatable({ fake = fake, prefix = "pad", noun = "pad", kind = options.kind }, FAKE_PAD)
  return plugs.plug(pad, devices.FIRST_PAD, options)
end

return fake_pad
