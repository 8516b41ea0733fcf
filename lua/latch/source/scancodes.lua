-- The code of each of LÖVE's scancodes. Most have latch's own name, or that of their character.
local keys = require "latch.source.keys"

-- Runs of the others, by the first one's code. "_" stands for a space.
local RUNS = {
  [50] = "nonus#",
  [84] = "kp/ kp* kp- kp+",
  [99] = "kp.",
  [103] = "kp=",
  [133] = "kp, kp=400",
  [157] = "prior return2 separator out oper clearagain crsel exsel",
  [176] = [[kp00 kp000 thousandsseparator decimalseparator currencyunit currencysubunit kp( kp) kp{
    kp} kptab kpbackspace kpa kpb kpc kpd kpe kpf kpxor kpower kp% kp< kp> kp& kp&& kp| kp|| kp: kp#
    kp_ kp@ kp! kpmemstore kpmemrecall kpmemclear kpmem+ kpmem- kpmem* kpmem/ kp+- kpclear
    kpclearentry kpbinary kpoctal kpdecimal kphex]],
  [178] = "thsousandsseparator", -- as LÖVE 11 spells it
  [259] = "audioprev",
  [268] = [[acsearch achome acback acforward acstop acrefresh acbookmarks brightnessdown
    brightnessup displayswitch kbdillumtoggle kbdillumdown kbdillumup eject sleep app1 app2]],
}

---@type table<string, integer>
local scancodes = {}

for key in keys.each() do
  scancodes[key.name] = key.code
  if key.character then scancodes[string.char(key.character)] = key.code end
end

for first, run in pairs(RUNS) do
  local code = first
  for name in run:gmatch "%S+" do
    scancodes[name:gsub("_", " ")] = keys.by_code[code] and code
    code = code + 1
  end
end

return scancodes
