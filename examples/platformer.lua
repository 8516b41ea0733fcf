-- A platformer: a jump buffer, a pause menu, and an options screen (options.lua).
local Options = require "examples.options"
local colour = require "examples.host.palette"

local CONTROLS = {
  actions = {
    run = { "pad:leftstick.x", "pad:dpad.x", negative = "key:a", positive = "key:d" },
    jump = { "key:space", "pad:south" },
    sprint = { "key:lshift", "pad:west", carry = true },
    pause = { "key:escape", "pad:start" },
  },
}

local JUMP_BUFFER_SECONDS = 0.1
local RUN_SPEED, JUMP_SPEED, GRAVITY, SIZE = 130, 400, 1100, 16
local LEDGES = {
  { x = 0, y = 310, width = 640 },
  { x = 140, y = 255, width = 90 },
  { x = 280, y = 205, width = 90 },
  { x = 430, y = 155, width = 120 },
  { x = 250, y = 105, width = 110 },
}
local MENU = {
  { title = "Resume", x = 168, y = 123, width = 304, height = 18 },
  { title = "Options", x = 168, y = 141, width = 304, height = 18 },
  { title = "Quit", x = 168, y = 159, width = 304, height = 18 },
}

---@class example.Platformer: example.Game
---@field input latch.Input
---@field player latch.Controls
---@field path string
---@field hero { x: number, y: number, fall_speed: number, is_grounded: boolean }
---@field menu latch.Menu
---@field playing latch.Menu open during play, so that Pause comes in order with the menu's presses
---@field shown fun(): latch.Menu, latch.Menu|false
---@field is_paused boolean?
---@field options example.Options
---@field notice string
---@field was_focused boolean?
local Platformer = {}

---@param input latch.Input
---@param path string of the settings file
---@return example.Platformer
function Platformer.new(input, path)
  input:viewport { 640, 360 }
  local player = input:controls(CONTROLS)
  local problems, notice = player:load_file(path)
  if problems and problems[1] then
    notice = ("Settings, line %d: %s"):format(problems[1].line, problems[1].message)
  end
  local hero = { x = 60, y = LEDGES[1].y, fall_speed = 0, is_grounded = true }
  local game = { input = input, player = player, path = path, hero = hero, notice = notice or "" }
  -- Space and the south button choose in the menu, and jump below it. No press ever does both.
  game.menu = player:menu(MENU, { wrap = true, also = { back = "pause" } })
  game.playing = player:menu({}, { extra = { "pause" }, bindings = false, blocks = "bound" })
  function game.shown()
    return game.playing, game.is_paused and game.menu
  end
  game.options = Options.new(player, path)
  return setmetatable(game, { __index = Platformer })
end

---@param dt number
function Platformer:step(dt)
  local hero, player = self.hero, self.player
  local speed = player:down "sprint" and 2 * RUN_SPEED or RUN_SPEED
  hero.x = math.max(SIZE / 2, math.min(hero.x + player:value "run" * speed * dt, 640 - SIZE / 2))

  -- The buffer: a press made just before landing is still there to take.
  if hero.is_grounded and player:take("jump", JUMP_BUFFER_SECONDS) then
    hero.fall_speed = -JUMP_SPEED
  end
  local is_cut_short = hero.fall_speed < 0 and not player:down "jump"
  hero.fall_speed = hero.fall_speed + (is_cut_short and 3 or 1) * GRAVITY * dt

  local from_y = hero.y
  hero.y, hero.is_grounded = hero.y + hero.fall_speed * dt, false
  for _, ledge in ipairs(LEDGES) do
    local is_over = math.abs(hero.x - ledge.x - ledge.width / 2) < (ledge.width + SIZE) / 2
    if is_over and from_y <= ledge.y and hero.y >= ledge.y then
      hero.y, hero.fall_speed, hero.is_grounded = ledge.y, 0, true
    end
  end
end

function Platformer:pause()
  self.is_paused = true
  self.menu:focus(MENU[1])
end

---@param event latch.MenuEvent
function Platformer:hear(event)
  local choice = event.kind == "choose" and event.item.title
  if event.kind == "pause" then self:pause() end
  if choice == "Options" then self.options.menu:open() end
  if choice == "Quit" then self.is_over = true end
  if choice == "Resume" or event.kind == "back" then self.is_paused = false end
end

function Platformer:update()
  local input = self.input
  if self.was_focused and not input:focused() and not self.is_paused then self:pause() end
  self.was_focused = input:focused()
  if self.is_paused then input:skip() end -- no time is owed for the pause
  for dt in input:steps() do
    self:step(dt)
  end
  for event in self.player:menus(self.shown) do
    self:hear(event)
  end
  self.options:update()
end

---Prompts follow the bindings, the keyboard's layout and the device that was last used.
---@param ... string actions
---@return string
function Platformer:help(...)
  local parts = {}
  for place, action in ipairs { ... } do
    parts[place] = ("%s: %s"):format(action, self.player:prompt(action) or "none")
  end
  return table.concat(parts, "   ")
end

---@param screen example.Screen
function Platformer:draw_menu(screen)
  screen:fill(colour.panel, 152, 84, 336, 184)
  screen:outline(colour.faint, 152, 84, 336, 184)
  screen:text(colour.dim, 176, 100, self.options.menu:is_open() and "OPTIONS" or "PAUSED")
  local choose, back = self.menu:prompt "choose", self.menu:prompt "back"
  screen:text(colour.dim, 176, 246, ("choose: %s   back: %s"):format(choose, back))
  if self.options.menu:is_open() then return self.options:draw(screen) end
  for _, item in ipairs(MENU) do
    screen:text(
      item == self.menu:focus() and colour.yellow or colour.text,
      176,
      item.y + 5,
      item.title
    )
  end
end

---@param screen example.Screen
function Platformer:draw(screen)
  for _, ledge in ipairs(LEDGES) do
    screen:fill(colour.faint, ledge.x, ledge.y, ledge.width, 8)
  end
  screen:fill(colour.green, self.hero.x - SIZE / 2, self.hero.y - SIZE, SIZE, SIZE)
  screen:text(colour.red, 8, 8, self.notice)
  screen:text(colour.dim, 8, 344, self:help("run", "jump", "sprint", "pause"))
  if self.menu:is_open() then self:draw_menu(screen) end
end

return Platformer
