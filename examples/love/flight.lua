-- Flap through the gates. It knows nothing of LÖVE, so a spec can play it on a fake.
local GRAVITY, FLAP_SPEED, GLIDE_SPEED, SPEED, STEER_SPEED, SPACING = 800, 250, 40, 130, 100, 240
local START_X, LEAST_X, MOST_X = 140, 20, 320
local GAP_TOPS = { 120, 70, 150, 100, 190, 110, 50 }

---@class example.Flight
---@field input latch.Input
---@field player latch.Controls
---@field x number
---@field y number
---@field fall_speed number? nil until the first flap
---@field gates { x: number, top: number, is_passed: boolean? }[]
---@field score integer
---@field best integer
---@field flaps integer
local Flight = { RADIUS = 10, HEIGHT = 360, GATE_WIDTH = 44, GAP = 120 }

---@param input latch.Input
---@param player latch.Controls
---@return example.Flight
function Flight.new(input, player)
  local game = { input = input, player = player, best = 0, flaps = 0 }
  setmetatable(game, { __index = Flight }):start()
  return game
end

function Flight:start()
  self.x, self.y, self.fall_speed, self.score, self.gates = START_X, Flight.HEIGHT / 2, nil, 0, {}
  for place, top in ipairs(GAP_TOPS) do
    self.gates[place] = { x = START_X + SPACING * place, top = top }
  end
end

---@return boolean
function Flight:has_crashed()
  for _, gate in ipairs(self.gates) do
    local is_level = self.x > gate.x - Flight.RADIUS and self.x < gate.x + Flight.GATE_WIDTH
    local off_centre = math.abs(self.y - gate.top - Flight.GAP / 2)
    if is_level and off_centre > Flight.GAP / 2 - Flight.RADIUS then return true end
  end
  return self.y < 0 or self.y > Flight.HEIGHT
end

---@param dt number
function Flight:step(dt)
  while self.player:take "flap" do
    self.fall_speed, self.flaps = -FLAP_SPEED, self.flaps + 1
  end
  if not self.fall_speed then return end
  self.fall_speed = self.fall_speed + GRAVITY * dt
  if self.player:down "glide" then self.fall_speed = math.min(self.fall_speed, GLIDE_SPEED) end
  self.x =
    math.max(LEAST_X, math.min(self.x + self.player:value "steer" * STEER_SPEED * dt, MOST_X))
  self.y = self.y + self.fall_speed * dt
  for _, gate in ipairs(self.gates) do
    gate.x = gate.x - SPEED * dt
    if not gate.is_passed and gate.x + Flight.GATE_WIDTH <= self.x then
      gate.is_passed, self.score = true, self.score + 1
    end
    if gate.x < -Flight.GATE_WIDTH then
      gate.x, gate.is_passed = gate.x + SPACING * #self.gates, false
    end
  end
  self.best = math.max(self.best, self.score)
  if not self:has_crashed() then return end
  self.player:rumble(1, 0.5, 0.3)
  self:start()
end

function Flight:update()
  for dt in self.input:steps() do
    self:step(dt)
  end
end

return Flight
