-- Carries out a feed's requests through LÖVE.
local pads = require "latch.host.love.pads"
local plugs = require "latch.host.love.plugs"
local sensors = require "latch.host.love.sensors"
local text = require "latch.host.love.text"
local window = require "latch.host.love.window"

---What one input has changed. It refers to no input, so that it can be undone after a collection.
---@class (private) latch.LoveChanges
---@field text boolean
---@field mouse string|false its mode, unless that is free
---@field locked_at number[]? where the pointer was as this input locked it
---@field background boolean
---@field rumbling table<any, true> by joystick
---@field sensing table<any, table<string, true>> by joystick, the sensors that it switched on

local requests = {}

---SDL adds a locked pointer's motion to its position, and puts the cursor there as it frees it.
local function set_mouse_mode(changes, mode)
  changes.mouse = mode ~= "free" and mode
  if not window.is_open() then return end
  local locked_at = changes.locked_at
  changes.locked_at = mode == "locked" and (locked_at or { love.mouse.getPosition() }) or nil
  if locked_at and mode ~= "locked" then love.mouse.setPosition(locked_at[1], locked_at[2]) end
  love.mouse.setRelativeMode(mode == "locked")
  love.mouse.setGrabbed(mode == "confined")
end

local function plug_of(host, request)
  for _, plug in ipairs(host.plugs) do
    if plug.pad and plug.pad.fed == request.pad then return plug end
  end
  error "a request is for a pad that is not plugged in"
end

---LÖVE has no call for the other kinds.
---@type table<string, fun(host: latch.LoveHost, request: latch.Request)>
local HANDLERS = {}

function HANDLERS.rumble(host, request)
  local plug, until_time = plug_of(host, request), love.timer.getTime() + request.seconds
  host.changes.rumbling[plug.joystick] = request.seconds > 0 or nil
  plug.pad.rumble = { low = request.low, high = request.high, until_time = until_time }
  pads.send_rumble(plug)
end

function HANDLERS.player(host, request)
  plug_of(host, request).joystick:setPlayerIndex(request.number)
end

function HANDLERS.sensors(host, request)
  local plug = plug_of(host, request)
  if request.on then return sensors.start(host, plug) end
  sensors.stop(host.changes, plug.joystick)
end

function HANDLERS.joysticks(host)
  host.wants_joysticks = true
end

function HANDLERS.text(host, request)
  text.share(host.changes, request.on)
  if not request.x then return end
  local units = host.units
  text.place(request.x / units, request.y / units, request.width / units, request.height / units)
end

function HANDLERS.mouse(host, request)
  set_mouse_mode(host.changes, request.mode)
end

function HANDLERS.warp(host, request)
  if window.is_open() then
    love.mouse.setPosition(request.x / host.units, request.y / host.units)
  end
end

function HANDLERS.clipboard(_, request)
  if window.is_open() then love.system.setClipboardText(request.text) end
end

---@param host latch.LoveHost
function requests.serve(host)
  for request in host.feed:requests() do
    if HANDLERS[request.kind] then HANDLERS[request.kind](host, request) end
  end
end

---On SDL3 text input and the pointer's lock belong to a window, and a new one starts without them.
---@param changes latch.LoveChanges
function requests.renew(changes)
  local mode = changes.mouse
  if mode then set_mouse_mode(changes, mode) end
  text.renew()
end

---@param changes latch.LoveChanges
function requests.undo(changes)
  text.share(changes, false)
  plugs.share_background(changes, false)
  if changes.mouse then set_mouse_mode(changes, "free") end
  for joystick in pairs(changes.rumbling) do
    joystick:setVibration()
  end
  for joystick in pairs(changes.sensing) do
    sensors.stop(changes, joystick)
  end
end

return requests
