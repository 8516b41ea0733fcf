-- A joystick that a spec or a host works by hand.
local check = require "latch.base.check"
local checks = require "latch.host.fake_checks"
local core = require "latch.core"
local devices = require "latch.device.devices"
local plugs = require "latch.host.fake_plugs"

---@class latch.FakeJoystickOptions: latch.Strict
---@field name? string
---@field serial? string
---@field vendor? integer the USB ids, which make its model; without them its name does
---@field product? integer
---@field axes? table<integer, number> where axes are found; the others have not reported yet
---@field held? string[] buttons that are found down
---@field has? latch.Feature[] by default forces, but for a feed none

---@class latch.FakeJoystick: latch.FakePlug
local FakeJoystick = {}

local fake_joystick = {}

local EVENT = core.event_kinds
local OPTIONS = {
  name = "Fake joystick",
  serial = "",
  vendor = 0,
  product = 0,
  axes = {},
  held = {},
  has = check.NONE,
}
local ROWS_FROM_AXIS_TO_WHOLE = 2

---The core's number for the reports of an axis.
local function axis_named(joystick, name)
  local source = plugs.source(joystick, name)
  if source.nature == "analog" and source.form == "axis" then
    return source.id + ROWS_FROM_AXIS_TO_WHOLE
  end
  return check.must(nil, check.problem("name", 'a whole axis, such as "axis1"', name))
end

---Sets the raw position of an axis.
---@param name string
---@param value number from -1 to 1
function FakeJoystick:move(name, value)
  plugs.submit(self, EVENT.AXIS, axis_named(self, name), plugs.position(self, value, "value", -1))
end

---The forces that act on it.
---@return number constant
---@return number spring
---@return number damper
function FakeJoystick:force()
  local constant, spring, damper = plugs.outputs(self, "force")
  return constant or 0, spring or 0, damper or 0
end

local FAKE_JOYSTICK = plugs.class("fake joystick", FakeJoystick, { move = 2 })

---@param joystick latch.FakeJoystick
---@param options table
---@return { kind: integer, id: integer, value: number? }[] events
local function found_state(joystick, options)
  local found, positions = {}, {}
  for _, name in ipairs(check.list(options.held, "held", core.numbers.joy_buttons)) do
    found[#found + 1] = { kind = EVENT.PRESS, id = plugs.button(joystick, name) }
  end
  for number, value in pairs(check.type(options.axes, "axes", "table")) do
    positions[check.integer(number, "a key of axes", 1, core.numbers.joy_axes)] =
      plugs.position(joystick, value, "each of axes", -1)
  end
  for number = 1, core.numbers.joy_axes do
    local id = positions[number] and axis_named(joystick, "axis" .. number)
    found[#found + 1] = id and { kind = EVENT.AXIS, id = id, value = positions[number] }
  end
  return found
end

---@param fake latch.Fake
---@param given any
---@return latch.FakeJoystick?
---@return string? message
function fake_joystick.plug(fake, given)
  local usual = checks.is_feed(fake) and {} or { "forces" }
  local options = check.options(given, "plug_joystick", OPTIONS)
  if options.has == nil then options.has = usual end
  options.model = core.joystick_model(options.vendor, options.product, options.name)
  local new = setmetatable({ fake = fake, prefix = "joy", noun = "joystick" }, FAKE_JOYSTICK)
  new.model = options.model
  local found = found_state(new, options)
  local joystick, message = plugs.plug(new, devices.NUMBERS.joy1, options)
  if not joystick then return nil, message end
  for _, event in ipairs(found) do
    core.submit_found(fake, event.kind, joystick.device, event.id, event.value)
  end
  return joystick
end

return fake_joystick
