-- Sources as baton spells them. They only serve messages: none of them is accepted.
local sources = require "latch.source.sources"

local foreign = {}

local SIDES = { ["x-"] = "left", ["x+"] = "right", ["y-"] = "up", ["y+"] = "down" }
local HAT_SIDES = { l = "left", r = "right", u = "up", d = "down" }
local KEYPAD_SIGNS = { ["+"] = "plus", ["-"] = "minus", ["*"] = "multiply", ["/"] = "divide" }

---@param prefix string
---@param name string
---@return latch.Source?
local function nearest(prefix, name)
  local known = sources.by_prefix[prefix]
  return known[name] or known[sources.meant(prefix, name)]
end

---By baton's prefix, the source that a name stands for.
---@type table<string, fun(name: string): latch.Source?>
local translate = {}

function translate.sc(name)
  local sign = KEYPAD_SIGNS[name:match "^kp(.)$"]
  return nearest("key", sign and "kp" .. sign or name)
end

function translate.button(name)
  return nearest("pad", (name:gsub("stick$", "click")))
end

function translate.axis(name)
  local axis, sign = name:match "^(.-)([+-]?)$"
  local source = nearest("pad", axis)
  local side = source and SIDES[(source.part or "") .. sign]
  return side and sources.part(source --[[@as latch.Source]], side) or source
end

function translate.hat(name)
  local side = HAT_SIDES[name:match "^%d(%l)$"]
  return side and sources.by_name["pad:dpad." .. side]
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
