-- A fake on the real clock, for a host to work with its own events.
local check = require "latch.base.check"
local core = require "latch.core"
local fake = require "latch.host.fake"
local features = require "latch.device.features"
local tables = require "latch.base.tables"

---@alias latch.RequestKind
---| ("rumble"|"trigger_rumble"|"trigger_effect"|"led"|"player"|"sensors")
---| ("force"|"joysticks"|"text"|"mouse"|"warp"|"clipboard")

---@class latch.Request
---@field kind latch.RequestKind
---@field pad? latch.FakePad
---@field joystick? latch.FakeJoystick
---@field left? number
---@field right? number
---@field side? "left"|"right"
---@field effect? latch.TriggerEffect
---@field constant? number
---@field spring? number
---@field damper? number
---@field low? number
---@field high? number
---@field seconds? number
---@field red? number
---@field green? number
---@field blue? number
---@field number? integer
---@field on? boolean
---@field x? number
---@field y? number
---@field width? number
---@field height? number
---@field mode? "free"|"confined"|"locked"
---@field text? string

---@class latch.FeedPadOptions: latch.Strict
---@field name? string
---@field serial? string
---@field kind? latch.PadKind
---@field has? latch.Feature[] by default, rumble
---@field led? boolean whether the host can set its colour
---@field player? boolean whether the host can show a player number on it

local feed = {}

---@class latch.Feed: latch.Fake
local Feed = {}

local LATEST_SECONDS = 1e15
local MODES = { "free", "confined", "locked" }

---The fields of each kind of request, in the order in which the core gives them.
local FIELDS = {
  rumble = { "pad", "low", "high", "seconds" },
  trigger_rumble = { "pad", "left", "right", "seconds" },
  trigger_effect = { "pad", "side" },
  sensors = { "pad", "on" },
  force = { "joystick", "constant", "spring", "damper" },
  joysticks = {},
  led = { "pad", "red", "green", "blue" },
  player = { "pad", "number" },
  text = { "on", "x", "y", "width", "height" },
  mouse = { "mode" },
  warp = { "x", "y" },
  clipboard = { "text" },
}

local function state_of(self)
  local state = core.state(self, core.classes.fake)
  if not state.is_feed then core.raise "self must be a latch feed, got fake" end
  return state
end

---Dates the events that follow, until the next call or poll. Both are seconds on the host's clock.
---@param time number when they happened
---@param now number
function Feed:at(time, now)
  state_of(self)
  check.number(time, "time", -LATEST_SECONDS, LATEST_SECONDS)
  check.number(now, "now", -LATEST_SECONDS, LATEST_SECONDS)
  core.date_events(self, math.max(now - time, 0))
end

---Says what the system's clipboard holds, for `input:clipboard()` to give.
---@param contents string
function Feed:clipboard(contents)
  core.offer_clipboard(self, contents)
end

---@param self latch.Feed
---@param kind string?
---@return latch.Request?
local function request_of(self, kind, ...)
  if not kind then return nil end
  local request = { kind = kind }
  for place, field in ipairs(FIELDS[kind]) do
    request[field] = select(place, ...)
  end
  local plugs = state_of(self).plugs
  request.pad, request.joystick = plugs[request.pad], plugs[request.joystick]
  request.mode, request.side = MODES[request.mode], features.SIDES[request.side]
  if request.side then request.effect = features.effect(select(3, ...)) end
  return request
end

---Iterates over what the script has asked of the host since the last call.
---@return fun(): latch.Request?
function Feed:requests()
  return state_of(self).next_request
end

local ARGUMENTS = { clipboard = 1, at = 2 }
local METHODS = check.publish(tables.copy(core.methods.fake), Feed, ARGUMENTS)

for _, name in ipairs { "advance", "frames", "run", "hold", "drag" } do
  METHODS[name] = core.guard(function(self)
    state_of(self)
    core.raise("a feed runs on the real clock: only a fake has " .. name)
  end)
end

---@param input latch.Input
---@param window { width: integer, height: integer }?
---@return latch.Feed
function feed.create(input, window)
  local state = { methods = METHODS, is_feed = true }
  local created = fake.create(input, window, state) --[[@as latch.Feed]]
  state.next_request = core.guard(function()
    return request_of(created, core.take_request(created))
  end)
  return created
end

return feed
