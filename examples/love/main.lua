-- latch inside LÖVE, which owns the window and the queue. The game is in flight.lua.
local Flight = require "flight"
local latch = require "latch"
local prompts = require "prompts"

local OPTIONS = {
  file = "controls.ini",
  actions = { "flap", "glide", "steer", "restart", "options", "quit" },
  titles = { ["steer.negative"] = "Left", ["steer.positive"] = "Right" },
  also = { back = "options" },
}

local input, player, game, options, opener

function love.load()
  input = assert(latch.attach { files = love.filesystem })
  player = input:controls(require "controls")
  game, options = Flight.new(input, player), require("options_screen").new(input, player, OPTIONS)
  -- Heard from a menu, the button comes in order with the presses that follow it.
  opener = player:menu({}, { extra = { "options" }, bindings = false, blocks = "bound" })
  opener:open()
end

function love.update()
  input:poll()
  for _ in opener:update() do
    options:open()
  end
  if options:update() then return input:skip() end
  game:update()
  -- Nothing needs closing first: the input stops listening when LÖVE closes its Lua state.
  if player:pressed "restart" then love.event.quit "restart" end
  if player:pressed "quit" then love.event.quit() end
end

function love.draw()
  local graphics = love.graphics
  graphics.clear(0.08, 0.09, 0.12)
  graphics.setColor(0.17, 0.19, 0.26)
  for _, gate in ipairs(game.gates) do
    graphics.rectangle("fill", gate.x, 0, Flight.GATE_WIDTH, gate.top)
    graphics.rectangle("fill", gate.x, gate.top + Flight.GAP, Flight.GATE_WIDTH, Flight.HEIGHT)
  end
  graphics.setColor(0.96, 0.8, 0.36)
  local wing = player:down "glide" and 1.6 or 1
  graphics.ellipse("fill", game.x, game.y, Flight.RADIUS * wing, Flight.RADIUS / wing)
  graphics.setColor(0.9, 0.91, 0.94)
  graphics.print(("Gates: %d    Best: %d"):format(game.score, game.best), 8, 8)
  prompts.draw_help(player, { "flap", "glide", "steer", "options" })
  options:draw()
end

function love.quit()
  print(("%d flaps, best %d"):format(game.flaps, game.best))
  io.stdout:flush()
end
