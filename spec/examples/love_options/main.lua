-- The LÖVE example with a virtual pad, which makes the moves that are added to the file "moves".
-- After the start and after each key, click or move, it prints all the text of the next picture. If
-- LATCH_SCREENSHOTS names a folder, it saves that picture there too.
package.path = os.getenv "LATCH_ROOT" .. "/examples/love/?.lua;" .. package.path
require "examples.love.main"

local ffi = require "ffi"

ffi.cdef [[
  int SDL_JoystickAttachVirtual(int type, int axes, int buttons, int hats);
  void *SDL_JoystickOpen(int index);
  int SDL_JoystickSetVirtualButton(void *joystick, int button, uint8_t value);
  int SDL_JoystickSetVirtualAxis(void *joystick, int axis, int16_t value);
  void SDL_JoystickUpdate(void);
  int SDL_GameControllerGetButtonFromString(const char *name);
  int SDL_GameControllerGetAxisFromString(const char *name);
]]

local sdl, GAME_CONTROLLER, AXES, BUTTONS, FULL = ffi.C, 1, 6, 15, 32767
local update, draw = love.update, love.draw
local pad, texts, moves_made, pictures = nil, {}, 0, 0
local has_had_focus, report_time, is_reporting = false, math.huge, false

io.stdout:setvbuf "line"

local function plug()
  pad = sdl.SDL_JoystickOpen(sdl.SDL_JoystickAttachVirtual(GAME_CONTROLLER, AXES, BUTTONS, 0))
  for _, trigger in ipairs { "lefttrigger", "righttrigger" } do
    sdl.SDL_JoystickSetVirtualAxis(pad, sdl.SDL_GameControllerGetAxisFromString(trigger), -FULL - 1)
  end
  sdl.SDL_JoystickUpdate()
end

--- Taps a button such as "dpup", or flicks an axis such as "leftx-", within one frame.
local function tap(move)
  local axis, sign = move:match "^(%l+)([+-])$"
  for level = 1, 0, -1 do
    if axis then
      local number = sdl.SDL_GameControllerGetAxisFromString(axis)
      sdl.SDL_JoystickSetVirtualAxis(pad, number, level * (sign == "+" and FULL or -FULL))
    else
      sdl.SDL_JoystickSetVirtualButton(pad, sdl.SDL_GameControllerGetButtonFromString(move), level)
    end
    sdl.SDL_JoystickUpdate()
  end
end

local function next_move()
  local file = io.open "moves"
  local contents = file and file:read "*a" or ""
  if file then file:close() end
  local move, after = contents:match("^(%S+)\n()", moves_made + 1)
  moves_made = move and after - 1 or moves_made
  return move
end

--- The picture comes after the game has had time for a step.
local function report_soon()
  report_time = love.timer.getTime() + 1 / 50
end

love.keyreleased, love.mousereleased = report_soon, report_soon

function love.update()
  local move = next_move()
  if move then
    (move == "plug" and plug or tap)(move)
    report_soon()
  end
  if not has_had_focus and love.window.hasFocus() then
    has_had_focus = true
    report_soon()
  end
  is_reporting = love.timer.getTime() >= report_time
  update()
end

for _, name in ipairs { "print", "printf" } do
  local write = love.graphics[name]
  love.graphics[name] = function(text, ...) -- luacheck: ignore 122
    texts[#texts + 1] = text
    write(text, ...)
  end
end

local function save_picture(picture)
  pictures = pictures + 1
  local path = ("%s/%d-%02d.png"):format(os.getenv "LATCH_SCREENSHOTS", os.time(), pictures)
  local file = assert(io.open(path, "wb"))
  file:write(picture:encode("png"):getString())
  file:close()
end

function love.draw()
  texts = {}
  draw()
  if not is_reporting then return end
  report_time = math.huge
  if os.getenv "LATCH_SCREENSHOTS" then love.graphics.captureScreenshot(save_picture) end
  print("shown |" .. table.concat(texts, "|") .. "|")
end

function love.errorhandler(message)
  print(debug.traceback(message))
end
