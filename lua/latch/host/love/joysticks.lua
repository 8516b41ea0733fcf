-- The buttons, hats and axes of LÖVE's joysticks that are no pads, given to a feed.
local core = require "latch.core"
local rows = require "latch.source.rows"

---@class (private) latch.LoveJoystick
---@field fed latch.FakeJoystick|latch.FakePlug
---@field axes table<integer, number> those that the feed has been told of
---@field hats table<integer, string> by LÖVE's letters
---@field is_unread boolean its driver has never heard from it
---@field read_pump number the events of this pump are older than the state that was found
---@field woken_pump number? the one in which that ended

local joysticks = {}

local EVENT = core.event_kinds
local AXES, BUTTONS, HATS = core.numbers.joy_axes, core.numbers.joy_buttons, core.numbers.joy_hats
local WAYS = { { "l", "left" }, { "r", "right" }, { "u", "up" }, { "d", "down" } }
local ROWS_FROM_AXIS_TO_WHOLE = 2

joysticks.SLOTS = #rows.KINDS.joy

local function submit(host, plug, is_found, kind, name, value)
  local id = require("latch.source.joysticks").ids[name]
  if kind == EVENT.AXIS then id = id + ROWS_FROM_AXIS_TO_WHOLE end
  local report = is_found and core.submit_found or core.submit
  report(host.feed, kind, plug.stick.fed.device, id, value)
end

---SDL starts an axis in the middle, and says so just ahead of its first move. That may be a pedal's
---half way, so the axis stays unreported, which the core takes for both released and centred.
local function set_axis(host, plug, is_found, axis, value)
  local axes = plug.stick.axes
  if value == (axes[axis] or 0) then return end
  axes[axis] = value
  submit(host, plug, is_found, EVENT.AXIS, "axis" .. axis, value)
end

---@param host latch.LoveHost
---@param plug latch.LovePlug
---@param is_found boolean
---@param hat number
---@param letters string
local function set_hat(host, plug, is_found, hat, letters)
  local before = plug.stick.hats[hat] or ""
  plug.stick.hats[hat] = letters
  for _, way in ipairs(WAYS) do
    if before:find(way[1]) and not letters:find(way[1]) then
      submit(host, plug, false, EVENT.RELEASE, "hat" .. hat .. "." .. way[2])
    end
  end
  for _, way in ipairs(WAYS) do
    if letters:find(way[1]) and not before:find(way[1]) then
      submit(host, plug, is_found, EVENT.PRESS, "hat" .. hat .. "." .. way[2])
    end
  end
end

---Until a device first reports, Linux has each axis at 0, which is mostly its lower end.
local function is_all_at_lower_end(joystick)
  for axis = 1, joystick:getAxisCount() do
    if joystick:getAxis(axis) ~= -1 then return false end
  end
  return joystick:getAxisCount() > 0
end

---Reports the axes that have had no event. SDL keeps their first values to itself.
---@param host latch.LoveHost
---@param plug latch.LovePlug
function joysticks.find_axes(host, plug)
  local stick, joystick = assert(plug.stick), plug.joystick
  stick.is_unread = not next(stick.axes) and is_all_at_lower_end(joystick)
  for axis = 1, stick.is_unread and 0 or math.min(joystick:getAxisCount(), AXES) do
    if not stick.axes[axis] then set_axis(host, plug, true, axis, joystick:getAxis(axis)) end
  end
end

---A slot is free.
---@param host latch.LoveHost
---@param plug latch.LovePlug
function joysticks.plug(host, plug)
  local joystick = plug.joystick
  local name = joystick:getName()
  local vendor, product = core.joystick_ids(joystick:getGUID(), name)
  if not vendor then return end
  local fed = assert(host.feed:plug_joystick { name = name, vendor = vendor, product = product })
  plug.stick = { fed = fed, axes = {}, hats = {}, is_unread = false, read_pump = host.pump }
  joysticks.find_axes(host, plug)
  for button = 1, math.min(joystick:getButtonCount(), BUTTONS) do
    if joystick:isDown(button) then submit(host, plug, true, EVENT.PRESS, "button" .. button) end
  end
  for hat = 1, math.min(joystick:getHatCount(), HATS) do
    set_hat(host, plug, true, hat, joystick:getHat(hat))
  end
end

---@param plug latch.LovePlug
function joysticks.unplug(plug)
  if plug.stick then plug.stick.fed:unplug() end
  plug.stick = nil
end

---A joystick that was unread sends all that it holds at its first touch, however late that is.
local function is_waking(host, plug)
  local stick = assert(plug.stick)
  if stick.is_unread and not is_all_at_lower_end(plug.joystick) then
    stick.is_unread, stick.woken_pump = false, host.pump
    for axis = 1, math.min(plug.joystick:getAxisCount(), AXES) do
      if plug.joystick:getAxis(axis) == -1 then set_axis(host, plug, true, axis, -1) end
    end
  end
  return stick.woken_pump == host.pump
end

local function is_among(number, most)
  return number >= 1 and number <= most and number % 1 == 0
end

---@type table<string, fun(host: latch.LoveHost, plug: latch.LovePlug, is_found: boolean, ...)>
joysticks.HANDLERS = {}

function joysticks.HANDLERS.joystickpressed(host, plug, is_found, button)
  if not is_among(button, BUTTONS) then return end
  submit(host, plug, is_waking(host, plug) or is_found, EVENT.PRESS, "button" .. button)
end

function joysticks.HANDLERS.joystickreleased(host, plug, _, button)
  if is_among(button, BUTTONS) then submit(host, plug, false, EVENT.RELEASE, "button" .. button) end
end

function joysticks.HANDLERS.joystickhat(host, plug, is_found, hat, letters)
  if is_among(hat, HATS) then
    set_hat(host, plug, is_waking(host, plug) or is_found, hat, letters)
  end
end

function joysticks.HANDLERS.joystickaxis(host, plug, is_found, axis, value)
  if not is_among(axis, AXES) then return end
  local is_doubted = is_waking(host, plug) or plug.stick.is_unread
  if is_doubted and value == -1 and not plug.stick.axes[axis] then return end
  set_axis(host, plug, is_found, axis, math.max(-1, math.min(value, 1)))
end

return joysticks
