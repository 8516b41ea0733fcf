-- The smallest program: two actions, read once a step. latch opens the window and owns the queue;
-- the host only draws. With no display, a fake plays the keys.
local colour = require "examples.host.palette"
local host = require "host"
local latch = require "latch"

io.stdout:setvbuf "line"

---Presses keys on a fake: a jump, a walk that turns, and a jump far shorter than a frame.
---@param fake latch.Fake
---@param frame integer
local function rehearse(fake, frame)
  if frame == 6 then fake:press "key:space" end
  if frame == 12 then fake:release "key:space" end
  if frame == 18 then fake:press "key:d" end
  if frame == 24 then fake:press "key:w" end
  if frame == 30 then fake:release "key:d" end
  if frame == 36 then fake:release "key:w" end
  if frame == 42 then fake:tap "key:space" end
  if frame == 48 then fake:quit() end
end

local fake, screen
local input, problem =
  latch.open { window = { title = "latch: hello", width = 1280, height = 720 } }
if input then
  screen = host.screen(select(3, input:window()))
else
  print(problem .. "\nPlaying a scripted sequence instead.")
  input, fake = latch.fake()
end

local player = input:controls {
  actions = {
    jump = { "key:space", "pad:south" },
    move = { "pad:leftstick", left = "key:a", right = "key:d", up = "key:w", down = "key:s" },
    quit = { "key:escape", "pad:back" },
  },
}

local jumps, move = 0, "move  0.00  0.00"

---Prints what has changed in this step.
local function step()
  while player:take "jump" do
    jumps = jumps + 1
    print(("%6.2f s  jump"):format(input:time()))
  end
  local now = ("move %5.2f %5.2f"):format(player:vector "move")
  if now ~= move then print(("%6.2f s  %s"):format(input:time(), now)) end
  move = now
end

---Outside `steps`, the same queries answer for the frame.
local function draw()
  local x, y = player:vector "move"
  screen:clear(colour.background)
  screen:disc(player:down "jump" and colour.green or colour.panel, 210, 150, 64)
  screen:text(colour.text, 178, 236, ("jump x %d"):format(jumps))
  screen:text(colour.dim, 178, 252, player:prompt "jump" or "")
  screen:disc(colour.panel, 430, 150, 64)
  screen:disc(colour.blue, 430 + 52 * x, 150 + 52 * y, 12)
  screen:text(colour.text, 366, 236, move)
  screen:text(colour.dim, 366, 252, player:prompt "move" or "")
  screen:text(colour.dim, 8, 344, "Escape quits. For the other examples: examples/run --help")
  screen:show()
end

local frame = 0
while input:poll() and not player:pressed "quit" do
  for _ in input:steps() do
    step()
  end
  frame = frame + 1
  if fake then
    rehearse(fake, frame)
  else
    draw()
  end
  input:wait()
end

if screen then screen:close() end
input:close()
