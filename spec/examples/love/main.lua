-- The LÖVE example with a second input beside its own, which prints the keys that LÖVE and latch
-- each saw in a frame.
package.path = os.getenv "LATCH_ROOT" .. "/examples/love/?.lua;" .. package.path
require "examples.love.main"

local input = assert(require("latch").attach())
local update, keys, focused_frames = love.update, {}, 0

io.stdout:setvbuf "line"

function love.keypressed(_, scancode)
  keys[#keys + 1] = scancode
end

function love.update()
  update()
  input:poll()
  local sources = {}
  for event in input:events { "keyboard" } do
    if event.kind == "press" then sources[#sources + 1] = event.source end
  end
  if #keys ~= #sources then print(("LÖVE saw %d keys, and latch %d"):format(#keys, #sources)) end
  for _, source in ipairs(sources) do
    print(source)
  end
  keys = {}
  if input:focused() then focused_frames = focused_frames + 1 end
  if focused_frames == 2 then print "listening" end
end

function love.errorhandler(message)
  print(message)
end
