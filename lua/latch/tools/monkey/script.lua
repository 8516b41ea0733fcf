-- The monkey's one idea: all that it does is a script, a list of calls on a fake. To play is to
-- make the calls, to shrink is to try fewer, and the report writes them out as a spec.
local tables = require "latch.base.tables"
local text = require "latch.base.text"

---Its list part has the arguments. No call changes once it has been played, so scripts share them.
---@class (private) latch.Call
---@field [integer] any
---@field on string "fake", "input", or a pad or joystick; for a call that plugs, what it gives
---@field name string of the method

---@class (private) latch.Script
---@field [integer] latch.Call
---@field rate number? frames a second, unless that is `hz`

local script = {}

script.PLUGS = { plug = true, plug_joystick = true }
script.TIMES = { run = true, advance = true }
---@diagnostic disable-next-line: deprecated
script.unpack = table.unpack or unpack -- luacheck: ignore 113 143

local ESCAPES = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n" }

---@param on string
---@param name string
---@param ... any
---@return latch.Call
function script.call(on, name, ...)
  return { on = on, name = name, ... }
end

---@param character string
---@return string
local function escape(character)
  return ESCAPES[character] or ("\\%03d"):format(character:byte())
end

---A value as Lua would read it back.
---@param value any
---@return string
function script.literal(value)
  if type(value) == "number" then return value == 0 and "0" or text.write_number(value) end
  if type(value) == "string" then
    local escaped = text.length(value) and '[%z\1-\31\127"\\]' or '[%z\1-\31\127-\255"\\]'
    return '"' .. value:gsub(escaped, escape) .. '"'
  end
  if type(value) ~= "table" then return tostring(value) end
  if type(value.getSaveDirectory) == "function" then return "love.filesystem" end
  local items = {}
  for key, item in pairs(value) do
    local is_name = tostring(key):find "^%l[%l_]*$" and key ~= "return" and key ~= "end"
    local name = is_name and key or "[" .. script.literal(key) .. "]"
    items[#items + 1] = name .. " = " .. script.literal(item)
  end
  table.sort(items, tables.in_byte_order)
  if #items == #value then items = tables.map(value, script.literal) end
  return items[1] and "{ " .. table.concat(items, ", ") .. " }" or "{}"
end

---@param list any[]
---@param hz number a whole number of its steps is written as a fraction, if that is shorter
---@return string
function script.arguments(list, hz)
  local written = tables.map(list, script.literal)
  for place, value in ipairs(list) do
    local steps = type(value) == "number" and #written[place] > 8 and math.floor(value * hz + 0.5)
    if steps and steps / hz == value then written[place] = steps .. " / " .. script.literal(hz) end
  end
  local is_bare = #list == 1 and (type(list[1]) == "string" or type(list[1]) == "table")
  return is_bare and " " .. written[1] or "(" .. table.concat(written, ", ") .. ")"
end

---The call at a place, or a `click` or `hold` that does the same as those from there on.
---@param calls latch.Script
---@param place integer
---@return latch.Call
---@return integer count of the calls that it stands for
local function folded(calls, place)
  local first, second, third = calls[place], calls[place + 1] or {}, calls[place + 2] or {}
  if first.name == "point" and second.name == "tap" and second[1] == "mouse:left" then
    return script.call("fake", "click", first[1], first[2]), 2
  end
  local is_held = first.name == "press" and second.name == "run" and third.name == "release"
  if is_held and first.on == "fake" and first[1] == third[1] then
    return script.call("fake", "hold", first[1], second[1]), 3
  end
  return first, 1
end

---The calls as lines of Lua. Pads and joysticks are numbered anew, in the order in which they come.
---@param calls latch.Script
---@param hz number
---@return string[]
function script.lines(calls, hz)
  local lines, names, counts, place = {}, { fake = "fake", input = "input" }, {}, 1
  while calls[place] do
    local call, count = folded(calls, place)
    local start = names[call.on]
    if script.PLUGS[call.name] then
      local kind = call.name == "plug" and "pad" or "joystick"
      counts[kind] = (counts[kind] or 0) + (start and 0 or 1)
      names[call.on] = start or counts[kind] > 1 and kind .. counts[kind] or kind
      start = (start or ("local " .. names[call.on])) .. " = fake"
    end
    lines[#lines + 1] = start .. ":" .. call.name .. script.arguments(call, calls.rate or hz)
    place = place + count
  end
  return lines
end

return script
