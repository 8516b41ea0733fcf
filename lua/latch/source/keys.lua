-- The keys' names and labels, by their codes: USB HID usages, which are also SDL's scancodes.
-- Settings files store the names, so none may change.

---@class (private) latch.Key
---@field code integer
---@field name string
---@field label string where the layout does not say otherwise
---@field character integer? what it types on a US board

-- Runs of keys with consecutive codes. Each is `name`, `name=Label` or `name=character`.
local RUNS = {
  [4] = [[a b c d e f g h i j k l m n o p q r s t u v w x y z 1 2 3 4 5 6 7 8 9 0
    return=Enter escape=Esc backspace tab space minus=- equals== leftbracket=[ rightbracket=]
    backslash=\ nonushash=ISO_# semicolon=; apostrophe=' grave=` comma=, period=. slash=/
    capslock=Caps_Lock f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 printscreen=Print_Screen
    scrolllock=Scroll_Lock pause insert home pageup=Page_Up delete end pagedown=Page_Down
    right left down up numlock=Num_Lock kpdivide=Num_/ kpmultiply=Num_* kpminus=Num_- kpplus=Num_+
    kpenter=Num_Enter kp1=Num_1 kp2=Num_2 kp3=Num_3 kp4=Num_4 kp5=Num_5 kp6=Num_6 kp7=Num_7
    kp8=Num_8 kp9=Num_9 kp0=Num_0 kpperiod=Num_. nonusbackslash=ISO_\ application=Menu power
    kpequals=Num_= f13 f14 f15 f16 f17 f18 f19 f20 f21 f22 f23 f24 execute help menu select stop
    again undo cut copy paste find mute volumeup=Volume_Up volumedown=Volume_Down]],
  [133] = [[kpcomma=Num_, kpequalsas400=Num_= international1=Ro international2=Kana
    international3=Yen international4=Henkan international5=Muhenkan international6 international7
    international8 international9 lang1 lang2 lang3 lang4 lang5 lang6 lang7 lang8 lang9
    alterase=Alt_Erase sysreq=SysRq cancel clear]],
  [182] = "kpleftparen=Num_( kprightparen=Num_)",
  [224] = [[lctrl=Left_Ctrl lshift=Left_Shift lalt=Left_Alt lgui=Left_GUI
    rctrl=Right_Ctrl rshift=Right_Shift ralt=Right_Alt rgui=Right_GUI]],
  [257] = [[mode=AltGr audionext=Next_Track audioprevious=Previous_Track audiostop=Stop_Media
    audioplay=Play audiomute=Mute mediaselect=Media www=Web mail calculator computer
    appsearch=Search apphome=Home_Page appback=Back appforward=Forward appstop=Stop
    apprefresh=Refresh appbookmarks=Bookmarks]],
}

local core = require "latch.core"
local text = require "latch.base.text"

local keys = {}

keys.FIRST, keys.LAST = core.numbers.first_key, core.numbers.last_key

local function key_from(code, entry)
  local name, label = entry:match "^([^=]+)=?(.*)$"
  if label == "" then label = text.encode(text.capital(name:byte())) .. name:sub(2) end
  return {
    code = code,
    name = name,
    label = (label:gsub("_", " ")),
    character = #label == 1 and text.small(label:byte()) or nil,
  }
end

---@type table<integer, string>
local ENTRIES = {}
for first, run in pairs(RUNS) do
  local code = first
  for entry in run:gmatch "%S+" do
    ENTRIES[code], code = entry, code + 1
  end
end

---Any key can be bound: one with no name of its own goes by its number.
---@param code integer
---@return latch.Key?
function keys.describe(code)
  if code < keys.FIRST or code > keys.LAST then return nil end
  return key_from(code, ENTRIES[code] or ("code%d=Key_%d"):format(code, code))
end

---By code. Each is made when it is first asked for, so `pairs` does not find them all.
---@type table<integer, latch.Key>
keys.by_code = setmetatable({}, {
  __index = function(known, code)
    known[code] = keys.describe(code)
    return rawget(known, code)
  end,
})

---Iterates over every key, and keeps none.
---@return fun(): latch.Key?
function keys.each()
  local code = keys.FIRST - 1
  return function()
    code = code + 1
    return keys.describe(code)
  end
end

return keys
