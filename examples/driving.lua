-- A drive along a winding road, by keys, by pad, or by a wheel that pushes back. wheel_setup.lua
-- finds out which axes the wheel and its pedals are.
local WheelSetup = require "examples.wheel_setup"
local colour = require "examples.host.palette"

local CONTROLS = {
  actions = {
    -- No two wheels number their axes alike, so none has a default.
    steer = { "pad:leftstick.x", negative = "key:a", positive = "key:d" },
    gas = { "key:w", "pad:righttrigger" },
    brake = { "key:s", "pad:lefttrigger" },
    setup = { "key:tab", "pad:start" },
  },
}

-- In metres and seconds.
local TOP_SPEED, ACCELERATION, BRAKING, GRASS_SPEED = 60, 14, 30, 15
local HALF_ROAD, STEERING, STRIPE = 6, 0.3, 8
-- The picture.
local HORIZON, BOTTOM, CAR_ROW, NEAREST = 120, 300, 270, 6
local GRASS = { 0x1f4a30, 0x1b4029 }

---@class example.Driving: example.Game
---@field input latch.Input
---@field player latch.Controls
---@field path string
---@field car { distance: number, offset: number, speed: number } offset is right of the middle
---@field opener latch.Menu hears "setup" in order with the set-up's own presses
---@field setup example.WheelSetup?
---@field notice string?
local Driving = {}

---@param input latch.Input
---@param path string of the settings file
---@return example.Driving
function Driving.new(input, path)
  local player = input:controls(CONTROLS)
  local problems, notice = player:load_file(path)
  if problems and problems[1] then
    notice = ("Settings, line %d: %s"):format(problems[1].line, problems[1].message)
  end
  local game = { input = input, player = player, path = path, notice = notice }
  game.opener = player:menu({}, { extra = { "setup" }, bindings = false, blocks = "bound" })
  game.opener:open()
  game.car = { distance = 0, offset = 0, speed = 0 }
  return setmetatable(game, { __index = Driving })
end

---@param distance number
---@return number bend from -1 for the hardest left to 1
local function bend_at(distance)
  return math.sin(distance / 170) * math.min(distance / 300, 1)
end

---@param dt number
function Driving:step(dt)
  local car, player = self.car, self.player
  local is_on_grass = math.abs(car.offset) > HALF_ROAD
  local drag = ACCELERATION * car.speed / (is_on_grass and GRASS_SPEED or TOP_SPEED)
  local change = player:value "gas" * ACCELERATION - player:value "brake" * BRAKING - drag
  car.speed = math.max(car.speed + change * dt, 0)
  car.distance = car.distance + car.speed * dt

  local pace = car.speed / TOP_SPEED
  local pull = -bend_at(car.distance) * pace / 2
  local offset = car.offset + (player:value "steer" + pull) * STEERING * car.speed * dt
  car.offset = math.max(-2 * HALF_ROAD, math.min(offset, 2 * HALF_ROAD))

  -- A device that cannot do one of these ignores it.
  player:force(pull, 0.2 + 0.6 * pace, 0.1)
  if is_on_grass then player:rumble(pace, 0, dt) end
end

function Driving:update()
  local input, player = self.input, self.player
  if self.setup then input:skip() end
  for dt in input:steps() do
    self:step(dt)
  end
  for _ in self.opener:update() do
    player:force(0, 0, 0)
    self.setup = WheelSetup.new(input, player)
  end
  if self.setup and not self.setup:update() then
    self.setup, self.notice = nil, select(2, player:save_file(self.path))
  end
end

---@param screen example.Screen
function Driving:draw_road(screen)
  local car = self.car
  for row = HORIZON + 2, BOTTOM - 2, 2 do
    local nearness = (row - HORIZON) / (CAR_ROW - HORIZON)
    local stripe = math.floor((car.distance + 3 * NEAREST / nearness) / STRIPE) % 2
    local bend = bend_at(car.distance) * 220 * math.max(1 - nearness, 0) ^ 3
    local half = 170 * nearness
    local middle = 320 + bend - half * car.offset / HALF_ROAD
    screen:fill(GRASS[stripe + 1], 0, row, 640, 2)
    screen:fill(stripe == 0 and colour.red or colour.text, middle - 1.1 * half, row, 2.2 * half, 2)
    screen:fill(colour.faint, middle - half, row, 2 * half, 2)
    if stripe == 0 then screen:fill(colour.dim, middle - half / 50, row, half / 25, 2) end
  end
  local lean = 6 * self.player:value "steer"
  screen:fill(colour.blue, 292, CAR_ROW - 10, 56, 20)
  screen:fill(colour.panel, 301 + lean, CAR_ROW - 22, 38, 12)
  for _, x in ipairs { 295, 335 } do
    screen:fill(self.player:down "brake" and colour.red or colour.panel, x, CAR_ROW - 5, 10, 5)
  end
end

---@param screen example.Screen
function Driving:draw_gauges(screen)
  for place, name in ipairs { "steer", "gas", "brake" } do
    local x, length = 208 * place - 200, 192 * self.player:value(name)
    screen:text(colour.dim, x, 312, ("%s: %s"):format(name, self.player:prompt(name) or "-"))
    screen:fill(colour.panel, x, 324, 192, 8)
    if name == "steer" then
      x, length = x + 96 + math.min(length / 2, 0), math.abs(length / 2)
    end
    if length >= 1 then screen:fill(colour.yellow, x, 324, length, 8) end
  end
end

---@param screen example.Screen
function Driving:draw(screen)
  if self.setup then return self.setup:draw(screen) end
  self:draw_road(screen)
  self:draw_gauges(screen)
  local car = self.car
  screen:text(
    colour.text,
    8,
    8,
    ("%3.0f km/h  %.1f km"):format(3.6 * car.speed, car.distance / 1000)
  )
  local help = ("%s sets up a wheel and pedals"):format(self.player:prompt "setup" or "Nothing")
  screen:text(self.notice and colour.red or colour.dim, 8, 344, self.notice or help)
end

return Driving
