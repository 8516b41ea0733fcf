-- LÖVE's joysticks, given to a feed.
local core = require "latch.core"
local devices = require "latch.device.devices"
local sources = require "latch.source.sources"

---@class (private) latch.LovePad
---@field joystick any
---@field fed latch.FakePad? nil while it is no pad, or has no slot
---@field by_label boolean LÖVE's "a" is its east button
---@field axes table<string, number> by LÖVE's names
---@field buttons table<string, "pressed"|"found"> those that are down, and how they came to be
---@field settled_pump number from this pump on, what it reports is news

local pads = {}

-- stylua: ignore
local BUTTONS = {
  a = "south", b = "east", x = "west", y = "north", back = "back", guide = "guide", start = "start",
  leftstick = "leftclick", rightstick = "rightclick",
  leftshoulder = "leftshoulder", rightshoulder = "rightshoulder",
  dpup = "dpad.up", dpdown = "dpad.down", dpleft = "dpad.left", dpright = "dpad.right",
  misc1 = "misc", touchpad = "touchpad",
  paddle1 = "paddle1", paddle2 = "paddle2", paddle3 = "paddle3", paddle4 = "paddle4",
}
local BY_LABEL = { a = "b", b = "a", x = "y", y = "x" }

---The source of each axis, and the axes that make its x and y.
local AXES = {
  leftx = { "leftstick", "leftx", "lefty" },
  rightx = { "rightstick", "rightx", "righty" },
  triggerleft = { "lefttrigger", "triggerleft" },
  triggerright = { "righttrigger", "triggerright" },
}
AXES.lefty, AXES.righty = AXES.leftx, AXES.rightx

local KINDS_BY_VENDOR = { ["5e04"] = "xbox", ["4c05"] = "playstation", ["7e05"] = "nintendo" }
local KINDS_BY_TYPE = { xb = "xbox", ps = "playstation", sw = "nintendo", jo = "nintendo" }
local NEAR_REST = 0.25

---Only LÖVE 12 knows types. A GUID has the USB vendor in its fifth and sixth bytes, and the
---product in its ninth and tenth.
---@param joystick any
---@return string
local function kind_of(joystick)
  if joystick:getGUID():find "^........de2800000512" then return "steamdeck" end
  local by_type = joystick.getGamepadType and KINDS_BY_TYPE[joystick:getGamepadType():sub(1, 2)]
  return by_type or KINDS_BY_VENDOR[joystick:getGUID():sub(9, 12)] or "generic"
end

---SDL2 says in a mapping that it goes by Nintendo's labels, and SDL3 never does.
---@param joystick any
---@return boolean
local function reports_by_label(joystick)
  if love.getVersion() >= 12 or not joystick.getGamepadMappingString then return false end
  local mapping = joystick:getGamepadMappingString() or ""
  return mapping:find "hint:SDL_GAMECONTROLLER_USE_BUTTON_LABELS" ~= nil
end

---@param host latch.LoveHost
---@param pad latch.LovePad
---@param axis string
---@param is_found boolean
local function submit_axis(host, pad, axis, is_found)
  local source, x, y = AXES[axis][1], pad.axes[AXES[axis][2]], pad.axes[AXES[axis][3]]
  local submit = is_found and core.submit_found or core.submit
  local device = devices.FIRST_PAD + pad.fed.slot - 1
  local id = sources.by_name["pad:" .. source].id
  submit(host.feed, core.event_kinds.AXIS, device, id, y and x or math.max(x, 0), y)
end

---@param host latch.LoveHost
---@param pad latch.LovePad
local function plug(host, pad)
  local joystick = pad.joystick
  local has_player = joystick.setPlayerIndex ~= nil
  pad.fed =
    host.feed:plug { name = joystick:getName(), kind = kind_of(joystick), player = has_player }
  if not pad.fed then return end
  pad.by_label = reports_by_label(joystick)
  for axis in pairs(AXES) do
    pad.axes[axis] = joystick:getGamepadAxis(axis)
  end
  for _, axis in ipairs { "leftx", "rightx", "triggerleft", "triggerright" } do
    submit_axis(host, pad, axis, true)
  end
end

---Plugs in what has become a pad, as by a new mapping, or can now have a slot.
---@param host latch.LoveHost
function pads.plug_waiting(host)
  local taken = 0
  for _, pad in ipairs(host.pads) do
    taken = taken + (pad.fed and 1 or 0)
  end
  for _, pad in ipairs(host.pads) do
    if taken < core.numbers.pads and not pad.fed and pad.joystick:isGamepad() then
      plug(host, pad)
      taken = taken + 1
    end
  end
end

---@param host latch.LoveHost
---@param joystick any
---@return latch.LovePad?
---@return integer? place
local function pad_of(host, joystick)
  for place, pad in ipairs(host.pads) do
    if pad.joystick == joystick then return pad, place end
  end
end

---@param host latch.LoveHost
---@param joystick any
---@return latch.LovePad
local function add(host, joystick)
  local pad = pad_of(host, joystick)
  if pad then return pad end
  pad = { joystick = joystick, by_label = false, axes = {}, buttons = {}, settled_pump = 0 }
  host.pads[#host.pads + 1] = pad
  pads.plug_waiting(host)
  return pad
end

---@param host latch.LoveHost
function pads.find(host)
  for _, joystick in ipairs(love.joystick.getJoysticks()) do
    add(host, joystick)
  end
end

---SDL centres a pad's axes and lets go of its buttons just before it reports the pad gone.
---@param batch latch.LoveBatch
---@param place integer of the removal
function pads.drop_resets(batch, place)
  for earlier = place - 1, 1, -1 do
    local event = batch[earlier]
    local is_centred = event[1] == "gamepadaxis" and math.abs(event[4]) < NEAR_REST
    if event[2] ~= batch[place][2] or not is_centred and event[1] ~= "gamepadreleased" then
      return
    end
    event[1] = "dropped"
  end
end

---A stick's x and y come apart, and half of a move could be a press that never happened.
---@param event latch.LoveEvent
---@param following latch.LoveEvent
function pads.join_axes(event, following)
  local parts = AXES[event[3]]
  if not parts or following[1] ~= "gamepadaxis" or following[2] ~= event[2] then return end
  event[5] = event[3] == parts[2] and following[3] == parts[3]
end

---A pad's first state looks like presses. So does what it held while the window had no focus.
---@param host latch.LoveHost
---@param pad latch.LovePad
---@return boolean
local function is_catching_up(host, pad)
  return host.pump < pad.settled_pump or host.with_focus and not host.hears_background
end

---@type table<string, fun(host: latch.LoveHost, ...)>
pads.HANDLERS = {}

function pads.HANDLERS.joystickadded(host, joystick)
  add(host, joystick).settled_pump = host.pump + 2
end

function pads.HANDLERS.joystickremoved(host, joystick)
  local pad, place = pad_of(host, joystick)
  if not pad then return end
  table.remove(host.pads, place)
  if pad.fed then pad.fed:unplug() end
end

---@param host latch.LoveHost
---@param joystick any
---@param button string
---@return latch.LovePad?
---@return string name
local function pad_and_button(host, joystick, button)
  local pad = pad_of(host, joystick)
  if not pad or not pad.fed or not BUTTONS[button] then return nil, button end
  return pad, BUTTONS[pad.by_label and BY_LABEL[button] or button]
end

-- A button that is mapped from an axis is reported again at each move of that axis.
function pads.HANDLERS.gamepadpressed(host, joystick, button)
  local pad, name = pad_and_button(host, joystick, button)
  if not pad or pad.buttons[name] then return end
  pad.buttons[name] = is_catching_up(host, pad) and "found" or "pressed"
  if pad.buttons[name] == "pressed" then pad.fed:press(name) end
end

function pads.HANDLERS.gamepadreleased(host, joystick, button)
  local pad, name = pad_and_button(host, joystick, button)
  if not pad then return end
  if pad.buttons[name] == "pressed" then pad.fed:release(name) end
  pad.buttons[name] = nil
end

function pads.HANDLERS.gamepadaxis(host, joystick, axis, value, is_half)
  local pad = pad_of(host, joystick)
  if not pad or not pad.fed or not AXES[axis] then return end
  pad.axes[axis] = math.max(-1, math.min(value, 1))
  if not is_half then submit_axis(host, pad, axis, is_catching_up(host, pad)) end
end

return pads
