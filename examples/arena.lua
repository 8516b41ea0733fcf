-- An arena for four: press to join, on pads or on halves of the keyboard. A hit rumbles, and the
-- game waits for a pad that drops out.
local colour = require "examples.host.palette"
local latch = require "latch"

local SEATS = {
  max = 4,
  controls = {
    actions = {
      move = { "pad:leftstick", "pad:dpad" },
      fire = { "pad:south", "pad:righttrigger" },
    },
  },
  leave = "pad:back",
  keyboards = {
    {
      join = "key:space",
      leave = "key:q",
      bindings = {
        move = { left = "key:a", right = "key:d", up = "key:w", down = "key:s" },
        fire = "key:space",
      },
    },
    {
      join = "key:return",
      leave = "key:backspace",
      bindings = {
        move = { left = "key:left", right = "key:right", up = "key:up", down = "key:down" },
        fire = "key:return",
      },
    },
  },
}

local INKS = { colour.blue, colour.red, colour.green, colour.yellow }
local STARTS = { { 120, 110 }, { 520, 110 }, { 120, 260 }, { 520, 260 } }
local LEFT, TOP, RIGHT, BOTTOM = 8, 44, 632, 332
local RADIUS, SPEED, SHOT_SPEED, FULL_CHARGE_SECONDS = 10, 140, 260, 1

---@class example.Ship
---@field x number
---@field y number
---@field aim_x number
---@field aim_y number
---@field score integer

---@class example.Shot: example.Ship
---@field owner example.Ship
---@field charge number from 0 to 1

---@class example.Arena: example.Game
---@field input latch.Input
---@field seats latch.Seats
---@field ships table<integer, example.Ship> by seat number
---@field shots table<example.Shot, true>
---@field lost latch.Seat? the one that the game waits for
local Arena = {}

---@param input latch.Input
---@return example.Arena
function Arena.new(input)
  local game = { input = input, seats = latch.seats(input, SEATS), ships = {}, shots = {} }
  return setmetatable(game, { __index = Arena })
end

---@param controls latch.Controls
---@return number charge from 0 to 1
local function charge_of(controls)
  return math.min(controls:duration "fire" / FULL_CHARGE_SECONDS, 1)
end

---@param seat latch.Seat
---@param dt number
function Arena:steer(seat, dt)
  local ship, x, y = self.ships[seat.number], seat.controls:vector "move"
  ship.x = math.max(LEFT + RADIUS, math.min(ship.x + x * SPEED * dt, RIGHT - RADIUS))
  ship.y = math.max(TOP + RADIUS, math.min(ship.y + y * SPEED * dt, BOTTOM - RADIUS))
  local length = math.sqrt(x * x + y * y)
  if length > 0 then
    ship.aim_x, ship.aim_y = x / length, y / length
  end
  -- A pad that drops out cancels the button, which is no release: the charge is not fired.
  if seat.controls:released "fire" then
    local shot = { x = ship.x, y = ship.y, aim_x = ship.aim_x, aim_y = ship.aim_y, owner = ship }
    shot.charge, self.shots[shot] = charge_of(seat.controls), true
    seat.controls:rumble(0, 0.3, 0.08)
  end
end

---@param shot example.Shot
---@param dt number
---@return boolean is_flying
function Arena:fly(shot, dt)
  local distance = SHOT_SPEED * (1 + shot.charge) * dt
  shot.x, shot.y = shot.x + shot.aim_x * distance, shot.y + shot.aim_y * distance
  for _, seat in ipairs(self.seats:list()) do
    local ship = self.ships[seat.number]
    if ship ~= shot.owner and (ship.x - shot.x) ^ 2 + (ship.y - shot.y) ^ 2 < RADIUS ^ 2 then
      shot.owner.score = shot.owner.score + 1
      seat.controls:rumble(0.5 + shot.charge / 2, 0, 0.3)
      return false
    end
  end
  return shot.x > LEFT and shot.x < RIGHT and shot.y > TOP and shot.y < BOTTOM
end

---Gives ships to those who joined, and takes them from those who left.
function Arena:seat_players()
  for change in self.seats:update() do
    local number = change.seat.number
    if change.kind == "joined" then
      local x, y = STARTS[number][1], STARTS[number][2]
      self.ships[number] = { x = x, y = y, aim_x = x < 320 and 1 or -1, aim_y = 0, score = 0 }
    elseif change.kind == "left" then
      self.ships[number] = nil
    end
  end
  self.lost = nil
  for _, seat in ipairs(self.seats:list()) do
    if seat.lost then self.lost = seat end
  end
end

function Arena:update()
  self:seat_players()
  if self.lost then return self.input:skip() end
  for dt in self.input:steps() do
    for _, seat in ipairs(self.seats:list()) do
      self:steer(seat, dt)
    end
    for shot in pairs(self.shots) do
      self.shots[shot] = self:fly(shot, dt) or nil
    end
  end
end

---@param screen example.Screen
---@param number integer
function Arena:draw_seat(screen, number)
  local seat, ship, ink = self.seats:get(number), self.ships[number], INKS[number]
  local x = LEFT + 157 * (number - 1)
  screen:fill(colour.panel, x, 6, 153, 32)
  if not seat then return screen:text(colour.dim, x + 6, 18, "press to join") end
  screen:text(ink, x + 6, 11, ("P%d %-9s %4d"):format(number, seat.device, ship.score))
  screen:text(colour.dim, x + 6, 25, "fire: " .. (seat.controls:prompt "fire" or "no pad"))
  screen:disc(seat.lost and colour.faint or ink, ship.x, ship.y, RADIUS)
  local tip = 2 + 4 * charge_of(seat.controls)
  screen:disc(colour.text, ship.x + 15 * ship.aim_x, ship.y + 15 * ship.aim_y, tip)
end

---@param screen example.Screen
function Arena:draw(screen)
  screen:outline(colour.faint, LEFT, TOP, RIGHT - LEFT, BOTTOM - TOP)
  for number = 1, SEATS.max do
    self:draw_seat(screen, number)
  end
  for shot in pairs(self.shots) do
    screen:disc(colour.text, shot.x, shot.y, 2 + 4 * shot.charge)
  end
  if self.lost then
    screen:fill(colour.panel, 144, 160, 352, 52)
    screen:text(colour.text, 160, 172, ("Player %d's pad dropped out"):format(self.lost.number))
    screen:text(colour.dim, 160, 192, "Plug it in, or Delete to play without it")
  end
  screen:text(
    colour.dim,
    8,
    344,
    "Join: a pad's Start, Space (WASD), Enter (arrows). Hold fire to charge."
  )
end

return Arena
