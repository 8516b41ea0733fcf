-- Joy-Cons and the Switch's copies of older pads, which speak the Pro Controller's protocol. Their
-- buttons are named here by what is printed on them.
local pro = require "spec.rigs.pads.devices.switch_pro"
local tablex = require "pl.tablex"

local A, B, X, Y = pro.buttons.east, pro.buttons.south, pro.buttons.north, pro.buttons.west
local L, R, ZL, ZR = pro.buttons.leftshoulder, pro.buttons.rightshoulder, { 5, 0x80 }, { 3, 0x80 }
local MINUS, PLUS = pro.buttons.back, pro.buttons.start

local function copy(product, type, buttons)
  local status = "\x81\x01\0" .. string.char(type) .. "\x06\x05\x04\x03\x02\x01"
  local answers = tablex.union(pro.answers, { ["\x80\x01"] = status })
  return tablex.union(pro, { product = product, answers = answers, buttons = buttons })
end

local DOWN, UP = pro.buttons["dpad.down"], pro.buttons["dpad.up"]
local RIGHT, LEFT = pro.buttons["dpad.right"], pro.buttons["dpad.left"]

return {
  -- Held sideways, its arrows point a quarter turn further.
  left_joy_con = copy(0x2006, 1, {
    Down = LEFT,
    Right = DOWN,
    Left = UP,
    Up = RIGHT,
    SL = { 5, 0x20 },
    Minus = MINUS,
    ZL = ZL,
  }),
  right_joy_con = copy(0x2007, 2, { A = A, B = B, X = X, Y = Y, SR = { 3, 0x10 }, R = R }),
  nes = copy(0x2007, 10, { A = A, B = B, L = L, R = R, Select = MINUS, Start = PLUS }),
  snes = copy(0x2017, 11, { A = A, B = B, X = X, Y = Y, ZL = ZL, Select = MINUS, Start = PLUS }),
  n64 = copy(0x2019, 12, {
    A = A,
    B = B,
    Z = ZL,
    ZR = pro.buttons.leftclick,
    Start = PLUS,
    ["C-Up"] = Y,
    ["C-Left"] = X,
    ["C-Down"] = ZR,
  }),
  genesis = copy(0x201E, 13, { A = A, B = B, C = R, Mode = ZR, Start = PLUS }),
}
