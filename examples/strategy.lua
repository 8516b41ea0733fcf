-- A strategy map: box select, edge scroll, wheel and pinch zoom, and chat (chat.lua).
local Chat = require "examples.chat"
local colour = require "examples.host.palette"

local CONTROLS = {
  actions = {
    select = { "mouse:left" },
    order = { "mouse:right" },
    scroll = { left = "key:a", right = "key:d", up = "key:w", down = "key:s" },
    zoom = { "mouse:wheel.y", negative = "key:e", positive = "key:q", rate = 6 },
    chat = { "key:return" },
  },
}

local WIDTH, HEIGHT, EDGE = 640, 360, 12
local MAP_SIZE, GRID, UNIT_RADIUS = 1600, 100, 7
local SCROLL_SPEED, UNIT_SPEED, ZOOM_PER_NOTCH = 400, 90, 1.25

---@class example.Unit
---@field x number
---@field y number
---@field goal { x: number, y: number }?
---@field is_selected boolean

---@class example.Strategy: example.Game
---@field input latch.Input
---@field player latch.Controls
---@field chat example.Chat
---@field camera { x: number, y: number, zoom: number } the map's point at the screen's centre
---@field units example.Unit[]
---@field corner { x: number, y: number }? where on the map a drag began
local Strategy = {}

---@param input latch.Input
---@return example.Strategy
function Strategy.new(input)
  input:viewport { WIDTH, HEIGHT } -- positions are now the screen's, at any size of window
  local player, units = input:controls(CONTROLS), {}
  for index = 0, 11 do
    local x, y = 680 + 80 * (index % 4), 740 + 60 * math.floor(index / 4)
    units[#units + 1] = { x = x, y = y, is_selected = false }
  end
  local game = { input = input, player = player, units = units, chat = Chat.new(player) }
  game.camera = { x = MAP_SIZE / 2, y = MAP_SIZE / 2, zoom = 1 }
  return setmetatable(game, { __index = Strategy })
end

---@param value number
---@param low number
---@param high number
---@return number
local function clamp(value, low, high)
  return math.max(low, math.min(value, high))
end

---@param x number
---@param y number
---@return number x
---@return number y
function Strategy:to_map(x, y)
  local camera = self.camera
  return camera.x + (x - WIDTH / 2) / camera.zoom, camera.y + (y - HEIGHT / 2) / camera.zoom
end

---@param x number
---@param y number
---@return number x
---@return number y
function Strategy:to_screen(x, y)
  local camera = self.camera
  return (x - camera.x) * camera.zoom + WIDTH / 2, (y - camera.y) * camera.zoom + HEIGHT / 2
end

---Selects what lies between the corner and a point of the map.
---@param x number
---@param y number
---@param is_adding boolean
function Strategy:select(x, y, is_adding)
  local left, right = math.min(self.corner.x, x), math.max(self.corner.x, x)
  local top, bottom = math.min(self.corner.y, y), math.max(self.corner.y, y)
  for _, unit in ipairs(self.units) do
    local off_x, off_y = unit.x - clamp(unit.x, left, right), unit.y - clamp(unit.y, top, bottom)
    unit.is_selected = off_x ^ 2 + off_y ^ 2 <= UNIT_RADIUS ^ 2 or (is_adding and unit.is_selected)
  end
end

---Sends the selected units to a point of the map, in rows of four.
---@param x number
---@param y number
function Strategy:order(x, y)
  local count = 0
  for _, unit in ipairs(self.units) do
    if unit.is_selected then
      unit.goal = { x = x + 20 * (count % 4), y = y + 20 * math.floor(count / 4) }
      count = count + 1
    end
  end
end

---An event has the pointer and Shift as they were then, so a drag within one frame is right too.
---@param event latch.Event
function Strategy:click(event)
  local x, y = self:to_map(event.x or 0, event.y or 0)
  if event.action == "order" and event.kind == "press" then self:order(x, y) end
  if event.action ~= "select" then return end
  if event.kind == "release" and self.corner then self:select(x, y, event.shift) end
  self.corner = event.kind == "press" and { x = x, y = y } or nil
end

---Zooms about the point between two fingers, or else about the pointer.
function Strategy:zoom()
  local camera, fingers, x, y = self.camera, self.input.touch:fingers(), self.input.mouse:position()
  if fingers[2] then
    x, y = (fingers[1].x + fingers[2].x) / 2, (fingers[1].y + fingers[2].y) / 2
  end
  x, y = x or WIDTH / 2, y or HEIGHT / 2
  local factor = ZOOM_PER_NOTCH ^ -self.player:value "zoom" * self.input.touch:pinch()
  local before_x, before_y = self:to_map(x, y)
  camera.zoom = clamp(camera.zoom * factor, 0.25, 4)
  local after_x, after_y = self:to_map(x, y)
  camera.x = clamp(camera.x + before_x - after_x, 0, MAP_SIZE)
  camera.y = clamp(camera.y + before_y - after_y, 0, MAP_SIZE)
end

---@param position number
---@param size number
---@return -1|0|1
local function edge_push(position, size)
  return position < EDGE and -1 or position > size - EDGE and 1 or 0
end

---@param dt number
function Strategy:step(dt)
  local camera, x, y = self.camera, self.player:vector "scroll"
  local pointer_x, pointer_y = self.input.mouse:position()
  if pointer_x and pointer_y and self.input.mouse:inside() and self.input:focused() then
    x, y = x + edge_push(pointer_x, WIDTH), y + edge_push(pointer_y, HEIGHT)
  end
  camera.x = clamp(camera.x + x * SCROLL_SPEED * dt / camera.zoom, 0, MAP_SIZE)
  camera.y = clamp(camera.y + y * SCROLL_SPEED * dt / camera.zoom, 0, MAP_SIZE)
  for _, unit in ipairs(self.units) do
    local goal = unit.goal or unit
    local way_x, way_y = goal.x - unit.x, goal.y - unit.y
    local share = math.min(UNIT_SPEED * dt / math.sqrt(way_x ^ 2 + way_y ^ 2), 1)
    unit.x, unit.y = unit.x + way_x * share, unit.y + way_y * share
  end
end

function Strategy:update()
  self.chat:update()
  for event in self.player:events { "mouse" } do
    self:click(event)
  end
  if self.player:cancelled "select" then self.corner = nil end
  self:zoom()
  for dt in self.input:steps() do
    self:step(dt)
  end
end

---@param screen example.Screen
function Strategy:draw(screen)
  local left, top = self:to_screen(0, 0)
  local right, bottom = self:to_screen(MAP_SIZE, MAP_SIZE)
  for along = 0, MAP_SIZE, GRID do
    local x, y = self:to_screen(along, along)
    screen:line(colour.panel, x, top, x, bottom)
    screen:line(colour.panel, left, y, right, y)
  end
  for _, unit in ipairs(self.units) do
    local x, y = self:to_screen(unit.x, unit.y)
    screen:disc(
      unit.is_selected and colour.green or colour.blue,
      x,
      y,
      UNIT_RADIUS * self.camera.zoom
    )
  end
  local x, y = self.input.mouse:position()
  if self.corner and x and y then
    local from_x, from_y = self:to_screen(self.corner.x, self.corner.y)
    local width, height = math.abs(x - from_x), math.abs(y - from_y)
    screen:outline(colour.green, math.min(x, from_x), math.min(y, from_y), width, height)
  end
  self.chat:draw(screen)
  screen:text(
    colour.dim,
    8,
    344,
    "Drag: select   Right click: move   Wheel, pinch, Q, E: zoom   Enter: chat"
  )
end

return Strategy
