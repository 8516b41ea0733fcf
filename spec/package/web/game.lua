-- Counts jumps on a feed, which page.c works.
local input, feed = require("latch").feed()
local player = input:controls { actions = { jump = "key:space", quit = "key:escape" } }
local on_frames, on_steps = 0, 0

function _G.on_key(code, is_down)
  feed[is_down and "press" or "release"](feed, "key:" .. code:lower())
end

function _G.on_frame()
  input:poll()
  on_frames = on_frames + player:press_count "jump"
  for _ in input:steps() do
    on_steps = on_steps + player:press_count "jump"
    if player:pressed "quit" then
      print(("%d taps on frames, %d on steps"):format(on_frames, on_steps))
    end
  end
end

print "ready"
