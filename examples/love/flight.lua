-- Flap through the gates. It knows nothing of LÖVE, so a spec can play it on a fake.
local CONTROLS = {
  actions = {
    -- With `retrigger`, two fingers taking turns flap on every press.
    flap = { "key:space", "key:up", "mouse:left", "pad:south", retrigger = true },
    restart = { "key:r", "pad:start" },
    quit = { "key:escape" },
  },
}

local GRAVITY, FLAP_SPEED, SPEED, SPACING = 800, 250, 130, 240
local GAP_TOPS = { 120, 70, 150, 100, 190, 110, 50 }

---@class example.Flight
---@field input latch.Input
---@field player latch.Controls
---@field y number
---@field fall_speed number? nil until the first flap
---@field gates { x: number, top: number }[]
---@field score integer
---@field best integer
---@field flaps integer
local Flight = { X = 140, RADIUS = 10, HEIGHT = 360, GATE_WIDTH = 44, GAP = 120 }

---@param input latch.Input
---@return example.Flight
function Flight.new(input)
  local game = { input = input, player = input:controls(CONTROLS), best = 0, flaps = 0 }
  setmetatable(game, { __index = Flight }):start()
  return game
end

function Flight:start()
  self.y, self.fall_speed, self.score, self.gates = Flight.HEIGHT / 2, nil, 0, {}
  for place, top in ipairs(GAP_TOPS) do
    self.gates[place] = { x = Flight.X + SPACING * place, top = top }
  end
end

---@return boolean
function Flight:has_crashed()
  for _, gate in ipairs(self.gates) do
    local is_level = Flight.X > gate.x - Flight.RADIUS and Flight.X < gate.x + Flight.GATE_WIDTH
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
  self.y = self.y + self.fall_speed * dt
  for _, gate in ipairs(self.gates) do
    local was_ahead = gate.x + Flight.GATE_WIDTH > Flight.X
    gate.x = gate.x - SPEED * dt
    if was_ahead and gate.x + Flight.GATE_WIDTH <= Flight.X then self.score = self.score + 1 end
    if gate.x < -Flight.GATE_WIDTH then gate.x = gate.x + SPACING * #self.gates end
  end
  self.best = math.max(self.best, self.score)
  if self:has_crashed() then self:start() end
end

function Flight:update()
  for dt in self.input:steps() do
    self:step(dt)
  end
end

return Flight
