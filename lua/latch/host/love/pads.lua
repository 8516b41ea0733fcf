-- The buttons, axes and batteries of LÖVE's gamepads, given to a feed.
local core = require "latch.core"
local pictures = require "latch.source.pictures"
local sensors = require "latch.host.love.sensors"
local sources = require "latch.source.sources"

---@class (private) latch.LovePad
---@field fed latch.FakePad|latch.FakePlug
---@field faces table<string, string> latch's names for LÖVE's "a", "b", "x" and "y"
---@field rumble { low: number, high: number, until_time: number }? one that SDL has yet to take
---@field axes table<string, number> by LÖVE's names
---@field held_first table<string, true?> the buttons that have been down since its first report
---@field battery integer by the core's numbers
---@field sampled_time number when samples of its gyro last came, on LÖVE's timer
---@field sample_seconds number how long each of those lasted

local pads = {}

-- stylua: ignore
local BUTTONS = {
  back = "back", guide = "guide", start = "start",
  leftstick = "leftclick", rightstick = "rightclick",
  leftshoulder = "leftshoulder", rightshoulder = "rightshoulder",
  dpup = "dpad.up", dpdown = "dpad.down", dpleft = "dpad.left", dpright = "dpad.right",
  misc1 = "misc", touchpad = "touchpad",
  paddle1 = "paddle1", paddle2 = "paddle2", paddle3 = "paddle3", paddle4 = "paddle4",
}
local PLACES = { "south", "east", "west", "north" }

---The source of each axis, and the axes that make its x and y.
local AXES = {
  leftx = { "leftstick", "leftx", "lefty" },
  rightx = { "rightstick", "rightx", "righty" },
  triggerleft = { "lefttrigger", "triggerleft" },
  triggerright = { "righttrigger", "triggerright" },
}
AXES.lefty, AXES.righty = AXES.leftx, AXES.rightx

local BATTERY = { unknown = 0, empty = 1, low = 2, medium = 3, full = 4, wired = 5 }

---Which SDL LÖVE runs on, and whether that goes by Nintendo's labels, as it can from 2.0.12 on.
---@return "sdl2"|"compat"|"sdl3"
---@return boolean wants_labels
local function library()
  if love.getVersion() >= 12 then return "sdl3", false end
  local is_told, minor, patch, hint = pcall(function()
    local ffi = require "ffi"
    ffi.cdef "void SDL_GetVersion(void *); int SDL_GetHintBoolean(const char *, int);"
    local sdl, version = ffi.os == "Windows" and ffi.load "SDL2" or ffi.C, ffi.new "uint8_t[3]"
    sdl.SDL_GetVersion(version)
    return version[1], version[2], sdl.SDL_GetHintBoolean("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", 1)
  end)
  if not is_told then return "sdl2", true end
  return patch >= 50 and "compat" or "sdl2", hint ~= 0 and (minor > 0 or patch >= 12)
end

---@param pad latch.LovePad
local function submit_axis(host, pad, axis, is_found)
  local source, x, y = AXES[axis][1], pad.axes[AXES[axis][2]], pad.axes[AXES[axis][3]]
  local submit = is_found and core.submit_found or core.submit
  local id = sources.by_name["pad:" .. source].id
  submit(host.feed, core.event_kinds.AXIS, pad.fed.device, id, y and x or math.max(x, 0), y)
end

local function features_of(joystick)
  local has = {}
  has[#has + 1] = joystick:isVibrationSupported() and "rumble" or nil
  has[#has + 1] = sensors.has_gyro(joystick) and "gyro" or nil
  return has
end

---A slot is free.
---@param host latch.LoveHost
---@param plug latch.LovePlug
function pads.plug(host, plug)
  local joystick = plug.joystick
  local maker, labels, a, b, x, y = core.pad_model(
    joystick:getGUID(),
    joystick.getGamepadType and joystick:getGamepadType(),
    joystick:getName(),
    joystick.getGamepadMappingString and joystick:getGamepadMappingString(),
    library()
  )
  local fed = host.feed:plug {
    name = joystick:getName(),
    kind = pictures.kind_of(maker, labels) --[[@as any]],
    has = features_of(joystick),
    player = joystick.setPlayerIndex ~= nil,
  }
  plug.pad = {
    fed = assert(fed),
    faces = { a = PLACES[a], b = PLACES[b], x = PLACES[x], y = PLACES[y] },
    axes = {},
    held_first = {},
    battery = BATTERY.unknown,
    sampled_time = 0,
    sample_seconds = 0,
  }
  for axis in pairs(AXES) do
    plug.pad.axes[axis] = joystick:getGamepadAxis(axis)
  end
  for _, axis in ipairs { "leftx", "rightx", "triggerleft", "triggerright" } do
    submit_axis(host, plug.pad, axis, true)
  end
end

---The levels are divided as in SDL2.
local function battery_of(state, percent)
  if state ~= "onbattery" and state ~= "unknown" then return BATTERY.wired end
  if state == "unknown" or not percent then return BATTERY.unknown end
  if percent <= 20 then return percent <= 5 and BATTERY.empty or BATTERY.low end
  return percent <= 70 and BATTERY.medium or BATTERY.full
end

---Only LÖVE 12 knows of batteries. The first level that is known is no change.
---@param host latch.LoveHost
---@param plug latch.LovePlug
function pads.read_battery(host, plug)
  local pad, joystick = assert(plug.pad), plug.joystick
  if not joystick.getDevicePowerInfo then return end
  local battery = battery_of(joystick:getDevicePowerInfo())
  if battery == pad.battery then return end
  local submit = pad.battery == BATTERY.unknown and core.submit_found or core.submit
  pad.battery = battery
  submit(host.feed, core.event_kinds.BATTERY, pad.fed.device, 0, battery)
end

---Sends a rumble that is still due. On Windows, SDL refuses until it has matched the pad to XInput.
---LÖVE rounds down to milliseconds, and SDL takes none of them for ever.
---@param plug latch.LovePlug
function pads.send_rumble(plug)
  local rumble = plug.pad.rumble
  if not rumble then return end
  local seconds = math.max(rumble.until_time - love.timer.getTime(), 0)
  local is_taken = plug.joystick:setVibration(rumble.low, rumble.high, seconds + 0.002)
  if is_taken or seconds == 0 then plug.pad.rumble = nil end
end

---A stick's x and y come apart, and half of a move could be a press that never happened. Each comes
---as a joystick's event too.
---@param batch latch.LoveBatch
---@param place integer of an axis's event
function pads.join_axes(batch, place)
  local event, next_place = batch[place], place + 1
  if next_place < batch.count and batch[next_place][1] == "joystickaxis" then
    next_place = next_place + 1
  end
  local parts, following = AXES[event[3]], batch[next_place]
  if not parts or following[1] ~= "gamepadaxis" or following[2] ~= event[2] then return end
  event[5] = event[3] == parts[2] and following[3] == parts[3]
end

---@type table<string, fun(host: latch.LoveHost, plug: latch.LovePlug, is_found: boolean, ...)>
pads.HANDLERS = {}

---@param pad latch.LovePad
local function submit_button(host, pad, submit, kind, button)
  local name = pad.faces[button] or BUTTONS[button]
  if name then submit(host.feed, kind, pad.fed.device, sources.by_prefix.pad[name]) end
end

-- A first report may be junk. A button that is mapped from an axis comes again at each move.
function pads.HANDLERS.gamepadpressed(host, plug, is_found, button)
  if host.pump < plug.settled_pump then plug.pad.held_first[button] = true end
  if plug.pad.held_first[button] then return end
  local submit = is_found and core.submit_found or core.submit
  submit_button(host, plug.pad, submit, core.event_kinds.PRESS, button)
end

function pads.HANDLERS.gamepadreleased(host, plug, _, button)
  plug.pad.held_first[button] = nil
  submit_button(host, plug.pad, core.submit, core.event_kinds.RELEASE, button)
end

function pads.HANDLERS.gamepadaxis(host, plug, is_found, axis, value, is_half)
  if not AXES[axis] then return end
  plug.pad.axes[axis] = math.max(-1, math.min(value, 1))
  if not is_half then submit_axis(host, plug.pad, axis, is_found) end
end

return pads
