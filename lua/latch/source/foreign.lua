-- Sources as baton spells them. They only serve messages: none of them is accepted.
local sources = require "latch.source.sources"

local foreign = {}

local HAT_SIDES = { l = "left", r = "right", u = "up", d = "down" }

local function nearest(prefix, name)
  return sources.named(prefix, name) or sources.named(prefix, sources.meant(prefix, name))
end

local function on_joystick(name)
  return (sources.find("joy", name))
end

---By baton's prefix, the source that a name stands for.
---@type table<string, fun(name: string): latch.Source?>
local translate = {}

function translate.sc(name)
  return sources.find("key", name) or nearest("key", name)
end

function translate.button(name)
  if name:find "^%d+$" then return on_joystick("button" .. name) end
  return nearest("pad", (name:gsub("stick$", "click")))
end

function translate.axis(name)
  local axis, sign = name:match "^(.-)([+-]?)$"
  local source = axis:find "^%d+$" and on_joystick("axis" .. axis) or nearest("pad", axis)
  return source and sources.half(source, sign) or source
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
