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
---@param input latch.Input
---@param screen example.Screen
local function play(game, input, screen)
  while not game.is_over and host.pump() and input:poll() do
    game:update()
    screen:clear(colour.background)
    game:draw(screen)
    screen:show()
    input:wait(game.frame_seconds)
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

local input, problem = latch.attach()
if not input then return problem end
if record_path then
  local started, failure = input:record(record_path, name)
  if not started then return failure end
end

if has_settings then path = path or host.user_folder() .. name .. ".ini" end
local module = is_replay and "examples.inspector.playback" or "examples." .. name
local game, no_game = require(module).new(input, path)
if not game then return no_game end
play(game, input, screen)

local _, failure = input:close()
return failure
