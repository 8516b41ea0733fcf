-- The loop of a LÖVE game, a frame at a time, and the player at its X server.
local latch = require "latch"

local DEADLINE_SECONDS = 20
local SIGNS = { press = "+", release = "-", cancel = "!", ["repeat"] = "*" }

local game = {}

local function output_of(command)
  local pipe = assert(io.popen(command))
  local output = pipe:read "*a"
  pipe:close()
  return output
end

--- WINDOW stands for LÖVE's, and ROOT for the desktop.
function game.xdotool(commands)
  commands = commands:gsub("WINDOW", "$(xdotool search --onlyvisible --name '^latch spec$')")
  output_of("xdotool " .. commands:gsub("ROOT", "$(xdotool search --maxdepth 0 --name '')"))
end

--- Does what love.run does with events, and gives their names.
function game.pump()
  local names = {}
  love.event.pump()
  for name, a, b, c, d, e, f in love.event.poll() do
    names[#names + 1] = name
    love.handlers[name](a, b, c, d, e, f) -- luacheck: ignore 143
  end
  return names
end

--- Runs a frame, and lists its events: "+key:a" is a press, "-" a release, "!" a cancel.
function game.frame(input)
  game.pump()
  input:poll()
  local lines = {}
  for event in input:events() do
    local detail = event.source or event.text
    lines[#lines + 1] = SIGNS[event.kind] and SIGNS[event.kind] .. event.source
      or event.kind .. (detail and " " .. detail or "")
  end
  return lines
end

--- Runs frames until one has an event or `last()` holds, and lists the events of all.
function game.frames_until(input, last)
  local lines, deadline = {}, love.timer.getTime() + DEADLINE_SECONDS
  repeat
    assert(love.timer.getTime() < deadline, "gave up after: " .. table.concat(lines, ", "))
    love.timer.sleep(0.001)
    local has_come = false
    for _, line in ipairs(game.frame(input)) do
      lines[#lines + 1], has_come = line, has_come or line == last
    end
  until has_come or type(last) == "function" and last()
  return lines
end

--- Has the player do something, and lists all that came of it. F12 marks the end.
function game.play(input, commands)
  game.xdotool(commands)
  game.xdotool "key 96"
  local lines = {}
  for _, line in ipairs(game.frames_until(input, "-key:f12")) do
    if not line:find "key:f12$" then lines[#lines + 1] = line end
  end
  return lines
end

--- An input with the focus and the pointer at 100, 100, that has seen all up to now.
function game.attach(options)
  local input = assert(latch.attach(options))
  game.xdotool "windowfocus WINDOW mousemove --window WINDOW 100 100"
  game.frames_until(input, love.window.hasFocus)
  game.play(input, "sleep 0")
  return input
end

game.is_fed = os.getenv "SPEC_WAY" == "fed" or love.getVersion() >= 12

return game
