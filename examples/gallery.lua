-- A shooting gallery all around the player. Mouse, gyro, flick stick, finger and keys turn the view
-- through one action, in degrees.
local colour = require "examples.host.palette"

local WIDTH, HEIGHT = 640, 360
local ZONES = {
  view = { type = "drag", x = 0, y = 0, width = WIDTH, height = HEIGHT },
  trigger = { type = "button", x = 550, y = 250, width = 70, height = 70, priority = 1, slop = 10 },
}
local UNITS_PER_DEGREE = 6

local CONTROLS = {
  actions = {
    look = {
      "mouse:motion",
      "pad:flick",
      "gyro:aim",
      "touch:view",
      left = "key:left",
      right = "key:right",
      up = { "key:up", "pad:dpad.up" }, -- a flick stick only turns, and many pads have no gyro
      down = { "key:down", "pad:dpad.down" },
      rate = 120, -- degrees a second, for what is held
      mouse = { scale = 0.1 },
      gyro = { scale = 2, tighten = 5 },
      touch = { scale = 1 / UNITS_PER_DEGREE },
    },
    fire = { "mouse:left", "key:space", "pad:righttrigger", "touch:trigger", retrigger = true },
    level = { "key:l", "pad:rightclick" },
    stick = { "pad:north" },
    calibrate = { "pad:west" },
    free_mouse = { "key:escape" },
  },
}

-- In degrees.
local TARGET_RADIUS, STEEPEST = 3, 40
local PLACES =
  { { 20, 0 }, { -30, -10 }, { 90, 0 }, { 180, -6 }, { -90, 4 }, { 45, -16 }, { 140, 6 } }

---@class example.Gallery: example.Game
---@field input latch.Input
---@field player latch.Controls
---@field yaw number degrees to the right
---@field pitch number degrees down
---@field hits integer
---@field shots integer
local Gallery = {}

---@param input latch.Input
---@return example.Gallery
function Gallery.new(input)
  input:viewport { WIDTH, HEIGHT }
  input:zones(ZONES) -- before anything binds them
  local game = { input = input, player = input:controls(CONTROLS) }
  game.yaw, game.pitch, game.hits, game.shots = 0, 0, 0, 0
  return setmetatable(game, { __index = Gallery })
end

---@param degrees number
---@return number degrees from -180 to 180
local function wrapped(degrees)
  return (degrees + 180) % 360 - 180
end

---How far the target is from the sights.
---@return number right
---@return number down
function Gallery:target()
  local place = PLACES[self.hits % #PLACES + 1]
  return wrapped(place[1] - self.yaw), place[2] - self.pitch
end

function Gallery:step()
  local player = self.player
  local right, down = player:vector "look"
  self.yaw = wrapped(self.yaw + right)
  self.pitch = player:pressed "level" and 0
    or math.max(-STEEPEST, math.min(self.pitch + down, STEEPEST))
  while player:take "fire" do
    right, down = self:target()
    local is_hit = right ^ 2 + down ^ 2 <= TARGET_RADIUS ^ 2
    self.shots, self.hits = self.shots + 1, self.hits + (is_hit and 1 or 0)
    player:rumble(is_hit and 0.8 or 0, 0.4, 0.1)
  end
end

---The pad that the player last used, if they did.
---@return latch.Pad?
function Gallery:pad()
  local name = self.player:last_device()
  return name and name:find "^pad" and self.input:device(name) --[[@as latch.Pad]] or nil
end

---Without a gyro, the plain stick aims better than the flick stick and the d-pad.
function Gallery:swap_stick()
  local old = self.player:bindings("look", "pads")[1]
  self.player:replace("look", old, old == "pad:flick" and "pad:rightstick" or "pad:flick")
end

function Gallery:update()
  local input, player, pad = self.input, self.player, self:pad()
  if input.mouse:pressed "left" and input.mouse:mode() == "free" then
    if input.mouse:mode "locked" then player:clear "fire" end -- that click was no shot
  end
  if player:pressed "free_mouse" then input.mouse:mode "free" end
  if player:pressed "stick" then self:swap_stick() end
  if player:pressed "calibrate" and pad then pad:calibrate(2) end
  for _ in input:steps() do
    self:step()
  end
end

---@param screen example.Screen
function Gallery:draw_range(screen)
  local horizon = HEIGHT / 2 + (10 - self.pitch) * UNITS_PER_DEGREE
  screen:fill(colour.panel, 0, horizon, WIDTH, 2 * HEIGHT)
  for bearing = 0, 345, 15 do
    local x = WIDTH / 2 + wrapped(bearing - self.yaw) * UNITS_PER_DEGREE
    screen:fill(colour.faint, x - 1, horizon - 30, 2, 30)
    screen:text(colour.faint, x - 12, horizon + 6, ("%3d"):format(bearing))
  end
  local right, down = self:target()
  local x, y = WIDTH / 2 + right * UNITS_PER_DEGREE, HEIGHT / 2 + down * UNITS_PER_DEGREE
  for ring = 3, 1, -1 do
    local radius = TARGET_RADIUS * UNITS_PER_DEGREE * ring / 3
    screen:disc(ring == 2 and colour.text or colour.red, x, y, radius)
  end
  if x < 0 then screen:text(colour.red, 8, HEIGHT / 2, ("< %.0f"):format(-right)) end
  if x > WIDTH then screen:text(colour.red, WIDTH - 48, HEIGHT / 2, ("%3.0f >"):format(right)) end
  screen:line(colour.green, WIDTH / 2 - 8, HEIGHT / 2, WIDTH / 2 + 8, HEIGHT / 2)
  screen:line(colour.green, WIDTH / 2, HEIGHT / 2 - 8, WIDTH / 2, HEIGHT / 2 + 8)
end

---@return string
function Gallery:help()
  local pad, names, parts = self:pad(), { "look", "fire", "level" }, {}
  if pad and pad:calibration() == "measuring" then return "Put the pad down, and leave it" end
  if pad then names[#names + 1] = "stick" end
  if pad and pad:has "gyro" then names[#names + 1] = "calibrate" end
  if self.input.mouse:mode() == "locked" and not pad then names[#names + 1] = "free_mouse" end
  for place, name in ipairs(names) do
    parts[place] = ("%s: %s"):format(self.player:prompt(name), (name:gsub("_", " ")))
  end
  return table.concat(parts, "  ")
end

---@param screen example.Screen
function Gallery:draw(screen)
  self:draw_range(screen)
  screen:text(colour.text, 8, 8, ("Hits: %d of %d"):format(self.hits, self.shots))
  if self.player:last_device() ~= "touch" then
    return screen:text(colour.dim, 8, 344, self:help())
  end
  local trigger = assert(self.input:zone "trigger")
  screen:disc(
    trigger.down and colour.yellow or colour.faint,
    trigger.x,
    trigger.y,
    trigger.width / 2
  )
  screen:text(colour.text, trigger.x - 16, trigger.y - 4, "FIRE")
end

return Gallery
