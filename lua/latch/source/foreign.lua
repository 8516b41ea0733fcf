-- Sources as baton spells them. They only serve messages: none of them is accepted.
local sources = require "latch.source.sources"

local foreign = {}

local SIDES = { ["x-"] = "left", ["x+"] = "right", ["y-"] = "up", ["y+"] = "down" }
local HAT_SIDES = { l = "left", r = "right", u = "up", d = "down" }
local AXIS_HALVES = { ["-"] = ".negative", ["+"] = ".positive", [""] = "" }

local function nearest(prefix, name)
  return sources.named(prefix, name) or sources.named(prefix, sources.meant(prefix, name))
end

local function on_joystick(name)
  return (sources.find("joy", name, true))
end

---By baton's prefix, the source that a name stands for.
---@type table<string, fun(name: string): latch.Source?>
local translate = {}

function translate.sc(name)
  return sources.find("key", name, true) or nearest("key", name)
end

function translate.button(name)
  if name:find "^%d+$" then return on_joystick("button" .. name) end
  return nearest("pad", (name:gsub("stick$", "click")))
end

function translate.axis(name)
  local axis, sign = name:match "^(.-)([+-]?)$"
  if axis:find "^%d+$" then return on_joystick("axis" .. axis .. AXIS_HALVES[sign]) end
  local source = nearest("pad", axis)
  local side = source and SIDES[(source.part or "") .. sign]
  return side and sources.part(source --[[@as latch.Source]], side) or source
end

function translate.hat(name)
  local number, letter = name:match "^(%d)(%l)[ud]?$"
  return HAT_SIDES[letter] and on_joystick(("hat%s.%s"):format(number, HAT_SIDES[letter]))
end

---What to write for a source of baton's, if it is one.
---@param written string
---@return string?
function foreign.meant(written)
  local prefix, name = written:match "^(%l+):(.+)$"
  local source = translate[prefix] and translate[prefix](name)
  return source and source.name
end

return foreign
