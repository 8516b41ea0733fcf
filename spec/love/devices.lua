-- What no X server can do, made through SDL itself: pads, fingers and an input method.
local ffi = require "ffi"

ffi.cdef [[
  typedef struct {
    uint16_t version, type, axes, buttons, hats, vendor, product, padding;
    uint32_t button_mask, axis_mask;
    const char *name;
    void *userdata, *update, *set_player;
    int (*rumble)(void *userdata, uint16_t low, uint16_t high);
    void *rumble_triggers, *set_led, *send_effect;
  } spec_pad;
  typedef union {
    struct { uint32_t type, time; int64_t screen, id; float x, y; } finger;
    struct { uint32_t type, time, window; char text[32]; int32_t cursor; } edit;
    struct { uint32_t type, time, window, mouse; uint8_t button, is_down; } click;
    uint8_t bytes[56];
  } spec_event;
  int SDL_JoystickAttachVirtualEx(const spec_pad *);
  int SDL_JoystickDetachVirtual(int index);
  int SDL_NumJoysticks(void);
  int32_t SDL_JoystickGetDeviceInstanceID(int index);
  int32_t SDL_JoystickInstanceID(void *);
  void *SDL_JoystickOpen(int index);
  void SDL_JoystickClose(void *);
  int SDL_JoystickSetVirtualButton(void *, int button, uint8_t is_down);
  int SDL_JoystickSetVirtualAxis(void *, int axis, int16_t value);
  int SDL_JoystickSetVirtualHat(void *, int hat, uint8_t bits);
  int SDL_GameControllerGetButtonFromString(const char *);
  int SDL_GameControllerGetAxisFromString(const char *);
  void SDL_JoystickUpdate(void);
  int SDL_InitSubSystem(uint32_t);
  int SDL_PushEvent(spec_event *);
]]

local COMPAT = os.getenv "SPEC_SDL2"
local sdl = COMPAT and ffi.load(COMPAT) or ffi.C
if COMPAT then sdl.SDL_InitSubSystem(0x2000) end

local devices = {}

local Pad = {}
Pad.__index = Pad

local function attach(pad, description)
  pad.joystick = sdl.SDL_JoystickOpen(sdl.SDL_JoystickAttachVirtualEx(description))
  assert(pad.joystick ~= nil)
  return pad
end

--- A virtual pad.
function devices.plug(name, vendor, is_wheel, product)
  local pad = setmetatable({ motors = { 0, 0 } }, Pad)
  local description =
    ffi.new("spec_pad", 1, is_wheel and 2 or 1, 6, 21, 0, vendor or 0, product or 1)
  description.name = name
  description.rumble = function(_, low, high)
    if pad.refuses then return COMPAT and 0 or -1 end
    pad.motors = { math.floor(low / 655.35 + 0.5) / 100, math.floor(high / 655.35 + 0.5) / 100 }
    return COMPAT and 1 or 0 -- what each SDL takes for success
  end
  return attach(pad, description)
end

--- A joystick that is no pad, with one more of each control than latch takes.
function devices.plug_joystick(name)
  local description = ffi.new("spec_pad", 1, 2, 17, 129, 5, 0x4321, 1)
  description.name = name
  return attach(setmetatable({}, Pad), description)
end

--- Sets a joystick's controls at one instant, such as `{ button1 = 1, axis2 = -1, hat1 = 8 }`.
function Pad:set(levels)
  for name, level in pairs(levels) do
    local first, rest, number = name:match "^(%l)(%l+)(%d+)$"
    local set = sdl["SDL_JoystickSetVirtual" .. first:upper() .. rest]
    set(self.joystick, number - 1, first == "a" and level * 32767.5 - 0.5 or level)
  end
  sdl.SDL_JoystickUpdate()
end

--- Takes edges by SDL's names, such as "+a -a".
function Pad:play(edges)
  for sign, name in edges:gmatch "([+-])(%w+)" do
    local button = sdl.SDL_GameControllerGetButtonFromString(name)
    sdl.SDL_JoystickSetVirtualButton(self.joystick, button, sign == "+" and 1 or 0)
    sdl.SDL_JoystickUpdate()
  end
end

--- Moves axes at one instant, each from -1 to 1.
function Pad:move(levels)
  for name, level in pairs(levels) do
    local axis = sdl.SDL_GameControllerGetAxisFromString(name)
    sdl.SDL_JoystickSetVirtualAxis(self.joystick, axis, level * 32767)
  end
  sdl.SDL_JoystickUpdate()
end

function Pad:unplug()
  if not self.joystick then return end
  local instance = sdl.SDL_JoystickInstanceID(self.joystick)
  for index = sdl.SDL_NumJoysticks() - 1, 0, -1 do
    if sdl.SDL_JoystickGetDeviceInstanceID(index) == instance then
      sdl.SDL_JoystickDetachVirtual(index)
      break
    end
  end
  sdl.SDL_JoystickClose(self.joystick)
  self.joystick = nil
end

local function push(event)
  assert(sdl.SDL_PushEvent(ffi.new("spec_event", event)) == 1)
end

--- `x` and `y` run from 0 to 1. sdl2-compat cannot push fingers or text to SDL3, so there they
--- start as LÖVE's events.
function devices.finger(phase, id, x, y)
  if COMPAT then
    local names = { down = "touchpressed", up = "touchreleased", move = "touchmoved" }
    local width, height = love.graphics.getDimensions()
    local address = debug.upvalueid(devices.finger, id)
    return love.event.push(names[phase], address, x * width, y * height, 0, 0, 1, "touchscreen")
  end
  local types = { down = 0x700, up = 0x701, move = 0x702 }
  push { finger = { type = types[phase], screen = 1, id = id, x = x, y = y } }
end

--- The click that SDL makes of a touch.
function devices.touch_click()
  push { click = { type = 0x401, mouse = 0xFFFFFFFF, button = 1, is_down = 1 } }
  push { click = { type = 0x402, mouse = 0xFFFFFFFF, button = 1 } }
end

function devices.click(button)
  push { click = { type = 0x401, button = button, is_down = 1 } }
  push { click = { type = 0x402, button = button } }
end

function devices.compose(text, cursor)
  if COMPAT then return love.event.push("textedited", text, cursor, 0) end
  push { edit = { type = 0x302, text = text, cursor = cursor } }
end

function devices.close_window()
  push { edit = { type = 0x100 } }
end

return devices
