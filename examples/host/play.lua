-- play.lua NAME [ARGUMENT] [--record FILE]: the loop around a game. The host owns the window and
-- the queue, and latch listens. A game is handed its input, so a spec can hand it a fake.
local colour = require "examples.host.palette"
local host = require "host"
local latch = require "latch"

---@class example.Game
---@field update fun(self) called once a frame, after `poll`
---@field draw fun(self, screen: example.Screen)
---@field frame_seconds number? by default a frame lasts until the next step is due
---@field is_over boolean?

---@param game example.Game
---@param screen example.Screen
local function show(game, screen)
  screen:clear(colour.background)
  game:draw(screen)
  screen:show()
end

---@param game example.Game
---@param input latch.Input
---@param screen example.Screen
local function play_live(game, input, screen)
  while not game.is_over and host.pump() and input:poll() do
    game:update()
    show(game, screen)
    input:wait(game.frame_seconds)
  end
end

---A replay goes as fast as it is polled, so the wall clock paces it. Its last frame stays up.
---@param game example.Game
---@param input latch.Input
---@param screen example.Screen
local function play_back(game, input, screen)
  local start, is_playing = host.seconds(), true
  while host.pump() do
    while is_playing and input:time() < host.seconds() - start do
      is_playing = select(2, input:poll()) ~= "end"
      if is_playing then game:update() end
    end
    show(game, screen)
    host.sleep(1 / 60)
  end
end

local arguments, record_path = { ... }, nil
if arguments[#arguments - 1] == "--record" then
  record_path = table.remove(arguments)
  table.remove(arguments)
end
local name, path = arguments[1], arguments[2]
local is_replay = name == "inspector" and path ~= nil
local has_settings = name == "platformer" or name == "driving"
local takes_path = has_settings or (is_replay and not record_path)
if arguments[3] or (path and (not takes_path or path:find "^%-")) then
  return ("%s cannot take these arguments: see examples/run --help"):format(name)
end

local window, no_window = host.open_window("latch: " .. name)
if not window then return no_window end
local screen = host.screen(window)

local input, problem
if is_replay then
  input, problem = latch.replay(path)
else
  input, problem = latch.attach()
end
if not input then return problem end
if record_path then
  local started, failure = input:record(record_path, name)
  if not started then return failure end
end

if has_settings then path = path or host.user_folder() .. name .. ".ini" end
local play = is_replay and play_back or play_live
play(require("examples." .. name).new(input, path), input, screen)

local _, failure = input:close()
return failure
