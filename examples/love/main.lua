-- latch inside LÖVE, which owns the window and the queue. The game is in flight.lua.
local Flight = require "flight"
local latch = require "latch"

local input, game

function love.load()
  input = assert(latch.attach())
  game = Flight.new(input)
end

function love.update()
  input:poll()
  game:update()
  -- Nothing needs closing first: the input stops listening when LÖVE closes its Lua state.
  if game.player:pressed "restart" then love.event.quit "restart" end
  if game.player:pressed "quit" then love.event.quit() end
end

function love.draw()
  local graphics, player = love.graphics, game.player
  graphics.clear(0.08, 0.09, 0.12)
  graphics.setColor(0.23, 0.26, 0.34)
  for _, gate in ipairs(game.gates) do
    graphics.rectangle("fill", gate.x, 0, Flight.GATE_WIDTH, gate.top)
    graphics.rectangle("fill", gate.x, gate.top + Flight.GAP, Flight.GATE_WIDTH, Flight.HEIGHT)
  end
  graphics.setColor(0.96, 0.8, 0.36)
  graphics.circle("fill", Flight.X, game.y, Flight.RADIUS)
  graphics.setColor(0.9, 0.91, 0.94)
  graphics.print(("Gates: %d    Best: %d"):format(game.score, game.best), 8, 8)
  local help = "flap: %s    restart: %s    quit: %s"
  graphics.print(
    help:format(player:prompt "flap", player:prompt "restart", player:prompt "quit"),
    8,
    338
  )
end

function love.quit()
  print(("%d flaps, best %d"):format(game.flaps, game.best))
  io.stdout:flush()
end
