-- A game that carries latch. With SPEC_SCRIPT it has no window, and runs that Lua instead.
if os.getenv "SPEC_SCRIPT" then
  assert(loadstring(os.getenv "SPEC_SCRIPT"))()
  return love.event.quit()
end

local latch = require "lib.third_party.controls"
local input, count_taps

local function new_player(source)
  local player = source:controls { actions = { jump = "key:x", quit = "key:escape" } }
  assert(#assert(player:load_file "data/keys.ini") == 0)
  return player
end

function love.load()
  input = assert(latch.attach { files = love.filesystem, mappings = "data/pads.txt" })
  local player = new_player(input)
  assert(player:save_file "saved/keys.ini")
  assert(input:record "saved/taps.rec")
  count_taps = require "taps"(input, player)
end

function love.update()
  local tally = count_taps()
  if not tally then return end
  assert(input:stop_recording())
  local replay, replayed = assert(latch.replay("saved/taps.rec", { files = love.filesystem })), 0
  local player = new_player(replay)
  while replay:poll() do
    replayed = replayed + player:press_count "jump"
  end
  local way = select("#", input:window()) == 3 and "from SDL" or "fed"
  print(("%s, %d replayed, %s"):format(tally, replayed, way))
  love.event.quit()
end
