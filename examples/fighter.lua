-- A fighter's training room: the input history, and the moves that latch.motion matched in it.
-- Directions are the digits of a numpad: 2 is down, 6 is right, 5 is at rest.
local colour = require "examples.host.palette"
local latch = require "latch"

local CONTROLS = {
  actions = {
    stick = {
      "pad:nav",
      left = "key:a",
      right = "key:d",
      up = "key:w",
      down = "key:s",
      opposite = "up",
      carry = true, -- a stick that is held as focus returns still points
    },
    punch = { "key:j", "pad:west" },
    kick = { "key:k", "pad:south" },
    swap = { "key:tab", "pad:back" },
  },
}

-- Written facing right. Where several match, the first wins.
local MOVES = {
  { "Super", "236236P", window = 0.5 },
  { "Uppercut", "623P" },
  { "Fireball", "236P" },
  { "Spin kick", "214K" },
  { "Charge shot", "[4]6P" },
  { "Throw", "P+K" },
  { "Dash", "66" },
  { "Back dash", "44" },
  { "Punch", "P" },
  { "Kick", "K" },
}
local MOTION =
  latch.motion { direction = "stick", buttons = { P = "punch", K = "kick" }, moves = MOVES }

local MOST_ROWS, LIT_SECONDS = 20, 0.6

---A run of steps with the same input.
---@class example.Row
---@field digit integer
---@field x integer
---@field y integer
---@field buttons string those pressed on its first step
---@field steps integer
---@field move string?

---@class example.Fighter: example.Game
---@field input latch.Input
---@field player latch.Controls
---@field facing "right"|"left"
---@field history example.Row[] the newest first
---@field latest { move: string, time: number }?
local Fighter = {}

---@param input latch.Input
---@return example.Fighter
function Fighter.new(input)
  local game = { input = input, player = input:controls(CONTROLS), facing = "right", history = {} }
  return setmetatable(game, { __index = Fighter })
end

function Fighter:note_input()
  local player, row = self.player, self.history[1]
  local digit = player:numpad "stick"
  local x, y = (digit - 1) % 3 - 1, 1 - math.floor((digit - 1) / 3)
  local buttons = (player:pressed "punch" and "P" or "") .. (player:pressed "kick" and "K" or "")
  if row and row.digit == digit and buttons == "" then
    row.steps = math.min(row.steps + 1, 99)
  else
    table.insert(self.history, 1, { digit = digit, x = x, y = y, buttons = buttons, steps = 1 })
    self.history[MOST_ROWS + 1] = nil
  end
end

function Fighter:update()
  for _ in self.input:steps() do
    if self.player:pressed "swap" then
      self.facing = self.facing == "right" and "left" or "right"
    end
    self:note_input()
    local move = MOTION:match(self.player, self.facing)
    if move then
      self.history[1].move, self.latest = move, { move = move, time = self.input:time() }
    end
  end
end

---@param screen example.Screen
function Fighter:draw_history(screen)
  screen:fill(colour.panel, 8, 8, 220, 326)
  screen:text(colour.dim, 16, 16, "STEPS INPUT    MOVE")
  for age, row in ipairs(self.history) do
    local y = 18 + 15 * age
    screen:text(colour.dim, 16, y, ("%5d"):format(row.steps))
    screen:fill(colour.faint, 64, y - 2, 12, 12)
    screen:fill(colour.text, 68 + 4 * row.x, y + 2 + 4 * row.y, 4, 4)
    screen:text(colour.text, 84, y, row.digit .. row.buttons)
    screen:text(colour.yellow, 136, y, row.move or "")
  end
end

---@param screen example.Screen
function Fighter:draw(screen)
  local latest, row = self.latest, self.history[1]
  local lit = latest and self.input:time() - latest.time < LIT_SECONDS and latest.move
  self:draw_history(screen)
  screen:fill(colour.panel, 236, 8, 396, 110)
  screen:text(colour.dim, 244, 16, "MOVES, facing " .. self.facing)
  for place, move in ipairs(MOVES) do
    local x, y = place <= 5 and 244 or 452, 38 + 15 * ((place - 1) % 5)
    local ink = move[1] == lit and colour.yellow or colour.text
    screen:text(ink, x, y, ("%-12s %s"):format(move[1], move[2]))
  end
  local side, height = self.facing == "right" and -1 or 1, row and 90 - 20 * row.y or 90
  screen:fill(colour.faint, 236, 326, 396, 8)
  screen:fill(colour.faint, 414 - 80 * side, 236, 40, 90)
  screen:fill(colour.blue, 414 + 80 * side, 326 - height, 40, height)
  if lit then screen:text(colour.yellow, 434 + 80 * side - 4 * #lit, 196, lit) end
  local prompts = {}
  for place, action in ipairs { "stick", "punch", "kick", "swap" } do
    prompts[place] = action .. ": " .. self.player:prompt(action)
  end
  screen:text(colour.dim, 8, 344, table.concat(prompts, "   "))
end

return Fighter
