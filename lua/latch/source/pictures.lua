-- What is printed on keys and buttons, and the code point of each picture in PromptFont, by Yukari
-- Hafner. A row is a label and a code point. A source with no row is labelled by its name, and a
-- key by source/keys.lua.

local pictures = {}

---@alias (private) latch.Picture { [1]: string|false, [2]: integer? }

---By the name of a source.
---@type table<string, latch.Picture>
pictures.COMMON = {
  ["key:gui"] = { "GUI", 0x242A },
  ["key:any"] = { "Any Key", 0x243D },
  ["mouse:left"] = { "Left Click", 0x27F5 },
  ["mouse:right"] = { "Right Click", 0x27F6 },
  ["mouse:middle"] = { "Middle Click", 0x27F7 },
  ["mouse:x1"] = { "Mouse 4", 0x278D },
  ["mouse:x2"] = { "Mouse 5", 0x278E },
  ["mouse:button6"] = { "Mouse 6", 0x278F },
  ["mouse:button7"] = { "Mouse 7", 0x2790 },
  ["mouse:button8"] = { "Mouse 8", 0x2791 },
  ["mouse:any"] = { "Click", 0x243E },
  ["mouse:motion"] = { "Mouse", 0x27FC },
  ["mouse:position"] = { "Mouse", 0x27FC },
  ["touch:position"] = { "Touch" },
  ["mouse:wheel"] = { "Wheel", 0x27F2 },
  ["touch:any"] = { "Touch", 0x1F4F1 },
  ["pad:any"] = { "Any Button", 0x21A8 },
  ["pad:dpad"] = { "D-Pad", 0x21CE },
  ["pad:leftstick"] = { "Left Stick", 0x21CB },
  ["pad:rightstick"] = { "Right Stick", 0x21CC },
  ["pad:south"] = { "A", 0x21A7 },
  ["pad:east"] = { "B", 0x21A6 },
  ["pad:west"] = { "X", 0x21A4 },
  ["pad:north"] = { "Y", 0x21A5 },
  ["pad:back"] = { "Back", 0x21F7 },
  ["pad:start"] = { "Start", 0x21F8 },
  ["pad:guide"] = { "Guide", 0x21F9 },
  ["pad:leftshoulder"] = { "LB", 0x2198 },
  ["pad:rightshoulder"] = { "RB", 0x2199 },
  ["pad:lefttrigger"] = { "LT", 0x2196 },
  ["pad:righttrigger"] = { "RT", 0x2197 },
  ["pad:leftclick"] = { "LS", 0x21BA },
  ["pad:rightclick"] = { "RS", 0x21BB },
  ["pad:touchpad"] = { "Touchpad", 0x21E7 },
  ["pad:paddle1"] = { "P1" },
  ["pad:paddle2"] = { "P2" },
  ["pad:paddle3"] = { "P3" },
  ["pad:paddle4"] = { "P4" },
  ["pad:flick"] = { "Flick Stick", 0x21F2 },
  ["pad:swipe"] = { "Swipe", 0x21E7 },
  ["gyro:aim"] = { "Gyro" },
  ["joy:any"] = { "Any Button", 0x1F579 },
}
for number = 9, 16 do
  pictures.COMMON["mouse:button" .. number] = { "Mouse " .. number }
end

---What the parts of a joystick's axis add to its label. No player cares which way a pedal runs.
pictures.SUFFIXES = { negative = "-", positive = "+", rising = "", falling = "" }

-- stylua: ignore
local UNLABELLED = {
  ["key:"] = {
    left = 0x23F4, right = 0x23F5, up = 0x23F6, down = 0x23F7,
    ctrl = 0x2427, lctrl = 0x244D, rctrl = 0x244E, alt = 0x2428, lalt = 0x244B, ralt = 0x244C,
    shift = 0x2429, lshift = 0x244F, rshift = 0x2450, lgui = 0x242A, rgui = 0x242A, mode = 0x244A,
    tab = 0x242B, capslock = 0x242C, backspace = 0x242D, ["return"] = 0x242E, escape = 0x242F,
    printscreen = 0x2430, scrolllock = 0x2431, pause = 0x2432, numlock = 0x2433, insert = 0x2434,
    home = 0x2435, pageup = 0x2436, delete = 0x2437, ["end"] = 0x2438, pagedown = 0x2439,
    space = 0x243A, f1 = 0x2460, f2 = 0x2461, f3 = 0x2462, f4 = 0x2463, f5 = 0x2464, f6 = 0x2465,
    f7 = 0x2466, f8 = 0x2467, f9 = 0x2468, f10 = 0x2469, f11 = 0x246A, f12 = 0x246B,
  },
  ["mouse:motion."] = {
    left = 0x27FA, right = 0x27FA, up = 0x27FB, down = 0x27FB, x = 0x27FA, y = 0x27FB,
  },
  ["mouse:wheel."] = { up = 0x27F0, down = 0x27F1, y = 0x27F2 },
  ["pad:dpad."] = {
    left = 0x219E, right = 0x21A0, up = 0x219F, down = 0x21A1, x = 0x21A2, y = 0x21A3,
  },
  ["pad:leftstick."] = {
    left = 0x21BC, right = 0x21C0, up = 0x21BE, down = 0x21C2, x = 0x21C4, y = 0x21C5,
  },
  ["pad:rightstick."] = {
    left = 0x21BD, right = 0x21C1, up = 0x21BF, down = 0x21C3, x = 0x21C6, y = 0x21F5,
  },
}
for start, codes in pairs(UNLABELLED) do
  for name, code in pairs(codes) do
    pictures.COMMON[start .. name] = { false, code }
  end
end

local A, B, X, Y = { "A", 0x21D3 }, { "B", 0x21D2 }, { "X", 0x21D0 }, { "Y", 0x21D1 }
local L1, R1, L2, R2 = { "L1", 0x21B0 }, { "R1", 0x21B1 }, { "L2", 0x21B2 }, { "R2", 0x21B3 }
local L3, R3 = { "L3", 0x21BA }, { "R3", 0x21BB }
local VIEW, MENU = { "View", 0x21FA }, { "Menu", 0x21FB }
local L, R, Z, ZR = { "L", 0x219C }, { "R", 0x219D }, { "Z", 0x21EC }, { "ZR", 0x219B }
local ZL, SL, SR, MINUS = { "ZL", 0x219A }, { "SL" }, { "SR" }, { "Minus", 0x21FD }
local SELECT, START = { "Select", 0x21F7 }, { "Start", 0x21F8 }
local C_LEFT, C_RIGHT, C_UP, C_DOWN = { "C-Left" }, { "C-Right" }, { "C-Up" }, { "C-Down" }

---Where a kind of pad differs from a generic one, by the source's name without its prefix.
---@type table<string, table<string, latch.Picture>>
-- stylua: ignore
pictures.KINDS = {
  generic = {},
  xbox = {
    south = A, east = B, west = X, north = Y,
    back = VIEW, start = MENU, guide = { "Xbox", 0x21F9 }, misc = { "Share" },
    paddle2 = { "P3" }, paddle3 = { "P2" }, -- SDL counts the upper pair first
  },
  playstation = {
    south = { "Cross", 0x21E3 }, east = { "Circle", 0x21E2 },
    west = { "Square", 0x21E0 }, north = { "Triangle", 0x21E1 },
    back = { "Share", 0x21E6 }, start = { "Options", 0x21E8 },
    guide = { "PS", 0x21F9 }, misc = { "Mute" },
    leftshoulder = L1, rightshoulder = R1, lefttrigger = L2, righttrigger = R2,
    leftclick = L3, rightclick = R3,
  },
  nintendo = {
    south = B, east = A, west = Y, north = X,
    back = MINUS, start = { "Plus", 0x21FE },
    guide = { "Home", 0x21F9 }, misc = { "Capture" },
    leftshoulder = L, rightshoulder = R, lefttrigger = ZL, righttrigger = ZR,
  },
  steamdeck = {
    south = A, east = B, west = X, north = Y,
    back = VIEW, start = MENU, guide = { "Steam", 0x21E4 }, misc = { "Quick Access", 0x21E5 },
    leftshoulder = L1, rightshoulder = R1, lefttrigger = L2, righttrigger = R2,
    leftclick = L3, rightclick = R3,
    paddle1 = { "R4", 0x2277 }, paddle2 = { "L4", 0x2276 },
    paddle3 = { "R5", 0x2279 }, paddle4 = { "L5", 0x2278 },
  },
}

---Where Nintendo's other pads differ from a Switch pad. SDL2's own driver maps the C buttons of an
---N64 pad otherwise than SDL3 and the community's database do. A lone Joy-Con is held sideways.
---@type table<string, table<string, latch.Picture>>
-- stylua: ignore
pictures.MODELS = {
  gamecube = {
    south = A, west = B, east = X, north = Y, back = SELECT, start = START,
    lefttrigger = L, righttrigger = R, rightshoulder = { "Z", 0x21E9 },
  },
  nes = { south = A, east = B, back = SELECT, start = START },
  snes = { back = SELECT, start = START },
  genesis = {
    south = A, east = B, rightshoulder = { "C", 0x21EB }, west = X, north = Y, leftshoulder = Z,
    righttrigger = { "Mode" }, back = SELECT, start = START,
  },
  n64 = {
    south = A, east = B, lefttrigger = Z, start = START, west = C_DOWN, north = C_LEFT, back = C_UP,
    ["rightstick.left"] = C_LEFT, ["rightstick.right"] = C_RIGHT,
    ["rightstick.up"] = C_UP, ["rightstick.down"] = C_DOWN,
  },
  n64sdl2 = {
    south = A, east = B, lefttrigger = Z, start = START, leftclick = ZR,
    west = C_LEFT, back = C_RIGHT, north = C_UP, righttrigger = C_DOWN,
  },
  leftjoycon = {
    south = { "Down" }, east = { "Right" }, west = { "Left" }, north = { "Up" },
    leftshoulder = SL, rightshoulder = SR, start = MINUS, guide = { "Capture" },
    paddle2 = L, paddle4 = ZL,
  },
  rightjoycon = {
    south = A, east = X, west = B, north = Y,
    leftshoulder = SL, rightshoulder = SR, paddle1 = R, paddle3 = ZR,
  },
}

---The makers by the core's numbers plus 1, and the sets of labels by those of core/event/event.h.
pictures.MAKERS = { "generic", "xbox", "playstation", "nintendo" }
-- stylua: ignore
pictures.NUMBERED = {
  "gamecube", "nes", "snes", "genesis", "n64", "n64sdl2", "steamdeck", "leftjoycon", "rightjoycon",
}

---The kind or model of pad that the core's numbers stand for.
---@param maker number
---@param labels number
---@return string?
function pictures.kind_of(maker, labels)
  return pictures.NUMBERED[labels] or pictures.MAKERS[maker + 1]
end

local CONFIRMS_EAST = { nintendo = true, snes = true, leftjoycon = true }

---The button that "confirm" or "cancel" is on a kind of pad, as the core has it; or else nil.
---@param role string
---@param kind string
---@return string?
function pictures.button_for(role, kind)
  if role ~= "confirm" and role ~= "cancel" then return nil end
  return (role == "confirm") == (CONFIRMS_EAST[kind] or false) and "east" or "south"
end

return pictures
