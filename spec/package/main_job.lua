-- A game as its author would write it, for spec/package/play to press keys at. It prints a line
-- whenever it is ready for more, and ends with what it saw.
local latch = require "latch"

io.stdout:setvbuf "no"

local window = { title = "latch main job", width = 640, height = 360 }
local input = assert(latch.open { hz = 60, window = window })
local player = input:controls {
  actions = {
    jump = { "key:space", "pad:south" },
    move = { "pad:leftstick", left = "key:a", right = "key:d", up = "key:w", down = "key:s" },
    quit = { "key:escape" },
  },
}

print "open"
while input:poll() and not input:focused() do
  input:wait(0.01)
end
print "focused"

local jumps, frame_presses, x, y, over = 0, 0, 0, 0, false
while not over and input:poll() do
  frame_presses = frame_presses + player:press_count "jump"
  for dt in input:steps() do
    local across, down = player:vector "move"
    if x == 0 and across ~= 0 then print "walking" end
    x, y = x + across * dt, y + down * dt
    while player:take("jump", 0.1) do
      jumps = jumps + 1
    end
    over = over or player:pressed "quit"
  end
  input:wait()
end
input:close()

local way = x > 0 and y == 0 and "right" or ("to %g, %g"):format(x, y)
print(("%d jumps, %d presses on frames, walked %s"):format(jumps, frame_presses, way))
