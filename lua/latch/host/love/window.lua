-- LÖVE's window, mouse and touch screen, given to a feed. LÖVE's coordinates depend on its
-- `usedpiscale`, and latch's are always in window units.
local core = require "latch.core"
local devices = require "latch.device.devices"

local window = {}

local EVENT, MOUSE, TOUCH = core.event_kinds, devices.NUMBERS.mouse, devices.NUMBERS.touch
local BUTTONS = { "mouse:left", "mouse:right", "mouse:middle", "mouse:x1", "mouse:x2" }
for number = #BUTTONS + 1, 16 do
  BUTTONS[number] = "mouse:button" .. number
end
local FARTHEST = 1e9

---getMode fills this in rather than make a table.
local flags = {}

---@return boolean
function window.is_open()
  return love.window ~= nil and love.window.isOpen()
end

---getMode waits for the window system, and resets the game's projection. These calls only read.
local function is_as_measured(host)
  if not love.graphics or love.window.toPixels(1) ~= host.scale then return false end
  local pixel_width, pixel_height = love.graphics.getPixelDimensions()
  return pixel_width == host.pixel_width and pixel_height == host.pixel_height
end

---Reports the window's size if it has changed. LÖVE 11 has no event for its own `setMode`.
---@param host latch.LoveHost
---@param submit function core.submit, or core.submit_found
function window.measure(host, submit)
  if not window.is_open() or is_as_measured(host) then return end
  local width, height = love.window.getMode(flags)
  local pixel_width, pixel_height = width, height
  if love.graphics then
    pixel_width, pixel_height = love.graphics.getPixelDimensions()
  end
  if math.min(width, height, pixel_width, pixel_height) < 1 then return end
  host.scale, host.pixel_height = love.window.toPixels(1), pixel_height
  host.units = host.scale * width / pixel_width
  if width == host.width and height == host.height and pixel_width == host.pixel_width then
    return
  end
  host.width, host.height, host.pixel_width = width, height, pixel_width
  submit(host.feed, EVENT.RESIZE, devices.WINDOW, 0, width, height, pixel_width, pixel_height)
end

local function clamp(value)
  return math.max(-FARTHEST, math.min(value, FARTHEST))
end

---@return number x
---@return number y
local function in_window_units(host, x, y)
  return clamp(x * host.units), clamp(y * host.units)
end

---latch holds a pointer that it has locked in place. One that the game locked only gives motion.
local function is_locked_by_game(host)
  return love.mouse.getRelativeMode() and host.changes.mouse ~= "locked"
end

---Reports where the pointer is, with no motion.
local function place(host, x, y)
  if is_locked_by_game(host) then return end
  core.submit_found(host.feed, EVENT.POINT, MOUSE, 0, in_window_units(host, x, y))
end

---@param host latch.LoveHost
function window.find_pointer(host)
  if window.is_open() and love.window.hasMouseFocus() then place(host, love.mouse.getPosition()) end
end

---SDL3 makes a finger of a pen, just after its click and at the same place. This drops that finger.
---@param batch latch.LoveBatch
---@param place_in_batch integer of a landing
function window.drop_pen(batch, place_in_batch)
  local click, landing = batch[place_in_batch - 1], batch[place_in_batch]
  if not click or click[1] ~= "mousepressed" or click[5] then return end
  if math.abs(click[2] - landing[3]) + math.abs(click[3] - landing[4]) < 1 then
    landing[1] = "dropped"
  end
end

---@type table<string, fun(host: latch.LoveHost, ...)>
window.HANDLERS = {}

function window.HANDLERS.mousemoved(host, x, y, motion_x, motion_y, is_touch)
  if is_touch then return end
  motion_x, motion_y = in_window_units(host, motion_x, motion_y)
  if is_locked_by_game(host) then return host.feed:motion(motion_x, motion_y) end
  x, y = in_window_units(host, x, y)
  core.submit(host.feed, EVENT.POINT, MOUSE, 0, x, y, motion_x, motion_y)
end

function window.HANDLERS.mousepressed(host, x, y, button, is_touch)
  if is_touch or not BUTTONS[button] then return end
  place(host, x, y)
  host.feed:press(BUTTONS[button])
end

function window.HANDLERS.mousereleased(host, x, y, button, is_touch)
  if is_touch or not BUTTONS[button] then return end
  if love.window.hasMouseFocus() then place(host, x, y) end
  host.feed:release(BUTTONS[button])
end

function window.HANDLERS.wheelmoved(host, x, y)
  if x == 0 and y == 0 then return end
  host.feed:wheel(x, 0 - y)
end

function window.HANDLERS.mousefocus(host, is_over)
  if not is_over then host.feed:leave() end
end

function window.HANDLERS.touchmoved(host, id, x, y)
  if host.fingers[id] then host.feed:finger(host.fingers[id], in_window_units(host, x, y)) end
end

-- LÖVE 12 also reports trackpads, and a mouse that plays a finger. It has no event for a finger
-- that the system takes away, so the next landing with the same id cancels that one.
function window.HANDLERS.touchpressed(host, id, x, y, _, _, _, surface, is_mouse)
  if is_mouse or surface == "touchpad" or surface == "touchpadrelative" then return end
  if host.fingers[id] then
    core.submit_found(host.feed, EVENT.LIFT, TOUCH, 0, 0, 0, host.fingers[id])
  end
  host.last_finger = host.last_finger % FARTHEST + 1
  host.fingers[id] = host.last_finger
  window.HANDLERS.touchmoved(host, id, x, y)
end

function window.HANDLERS.touchreleased(host, id)
  if host.fingers[id] then host.feed:lift(host.fingers[id]) end
  host.fingers[id] = nil
end

return window
