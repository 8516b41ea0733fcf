-- The syntax of settings files, which docs/formats.md describes. Every pattern here runs in time
-- linear in its subject.
local binding = require "latch.source.binding"
local options = require "latch.action.options"
local suggest = require "latch.base.suggest"
local text = require "latch.base.text"

local settings_text = {}

local VERSION = 1
local VERSION_LINE = "\n[ \t]*#[ \t]*latch[ \t]+settings[ \t]+([0-9]+)"
settings_text.HEADER = "# latch settings " .. VERSION
settings_text.MOST_BYTES = 1024 * 1024

-- After "char:" or "key:", these are characters and not punctuation. No file that is read
-- holds a zero byte.
local HIDDEN = { [","] = "\0c", ["#"] = "\0h", [";"] = "\0s" }
local SHOWN = { c = ",", h = "#", s = ";" }

---Takes out what editors put in: a byte-order mark, carriage returns and non-breaking spaces.
---Each gives way to a plain character, so that its neighbours cannot join up to make another, and
---a line that `save` kept reads the same next time.
---@param contents string
---@return string
local function clean(contents)
  return (contents:gsub("\239\187\191", " "):gsub("\r\n?", "\n"):gsub("\194\160", " "))
end

---Why none of a text can be read.
---@param contents string
---@return string?
function settings_text.refusal(contents)
  if #contents > settings_text.MOST_BYTES then return "the settings are larger than 1 MiB" end
  local mark = contents:sub(1, 2)
  if mark == "\255\254" or mark == "\254\255" or contents:find("\0", 1, true) then
    return "the settings are UTF-16 or no text at all: save them as UTF-8"
  end
  for version in text.fold("\n" .. clean(contents)):gmatch(VERSION_LINE) do
    if tonumber(version) > VERSION then
      return ("the settings have format %s, and this latch reads up to %d"):format(
        version:sub(1, 20),
        VERSION
      )
    end
  end
end

---@param prefix string
---@param character string
---@return string
local function hide(prefix, character)
  return prefix .. HIDDEN[character]
end

---What follows a line's "=", without its comment.
---@param value string
---@return string
---@return boolean hides_source a source follows a ";", which was then probably meant as a comma
function settings_text.without_comment(value)
  if not value:find "[,#;]" then return value, false end
  local shielded =
    value:gsub("([Cc][Hh][Aa][Rr][ \t]*:[ \t]*)([,#;])", hide):gsub("([Kk][Ee][Yy]:)([,#;])", hide)
  local before, mark, after = shielded:match "^([^#;]*)(.?)([^#;,]*)"
  return text.trim(before), mark == ";" and binding.parse(text.trim(after), true) ~= nil
end

---Iterates over the lines that are neither blank nor comments, without the spaces around them.
---@param contents string
---@return fun(): integer?, string
function settings_text.lines(contents)
  local trimmed = ("\n" .. clean(contents) .. "\n"):gsub("%f[ \t][ \t]+\n", "\n")
  local next_line, number = trimmed:gmatch "(\n[ \t\n]*)([#;]?)([^\n]*)", 0
  return function()
    for gap, comment, line in next_line do
      number = number + (gap == "\n" and 1 or select(2, gap:gsub("\n", "")))
      if comment == "" and line ~= "" then return number, line end
    end
    return nil, ""
  end
end

---What a line has before its "=", spaces included, and its value. Nothing if it has no "=".
---@param line string
---@return string? key
---@return string value
function settings_text.split(line)
  return line:match "^([^=]*)=[ \t]*(.*)"
end

---The action that a key names, and in small letters its option or direction.
---@param key string
---@return string name
---@return string? part
function settings_text.split_key(key)
  local name, part = key:match "^([^.]*)%.[ \t]*(.*)"
  if not name then return key:match "^.*[^ \t]" or "" end
  return name:match "^.*[^ \t]" or "", text.fold(part:match "^.*[^ \t]" or "")
end

---The items between the commas of a value, up to one more than `most`.
---@param value string with no spaces around it
---@param most integer
---@return string[]
function settings_text.items(value, most)
  if not value:find "[,%z]" then return { value ~= "" and value or nil } end
  local items, first = {}, value:find "[^, \t]"
  while first and #items <= most do
    local comma = value:find(",", first, true)
    local item = value:sub(first, comma and comma - 1):match "^.*[^ \t]"
    items[#items + 1] = item:find("\0", 1, true) and item:gsub("%z(.)", SHOWN) or item
    first = comma and value:find("[^, \t]", comma)
  end
  return items
end

---A decimal number, or the text as it is, for the option's own check to refuse.
---@param written string
---@return number|string
local function read_number(written)
  return not written:find "[^0-9.e+-]" and tonumber(written) or written
end

local BOOLEANS = { ["true"] = true, ["false"] = false }

---@param name string of a known option
---@param written string
---@return any
---@return string? problem
function settings_text.read_option(name, written)
  local kind = options.RULES[name].kind
  written = text.fold(written):gsub("%z(.)", SHOWN)
  if kind == "choice" then return written end
  if kind == "boolean" then
    if BOOLEANS[written] == nil then return written end
    return BOOLEANS[written]
  end
  if written:find "[0-9],[0-9]" and not written:find(".", 1, true) then
    return nil, suggest.quote(written) .. " has a decimal comma: write a point, as in 0.15"
  end
  if kind == "number" then return read_number(written) end
  local items = settings_text.items(written, 2)
  if #items ~= 2 then return nil, "repeats takes a delay and an interval, such as 0.4, 0.1" end
  return { read_number(items[1]), read_number(items[2]) }
end

---The shortest form that reads back exactly, with a point whatever the C locale says.
---@param number number
---@return string
local function write_number(number)
  local written
  for digits = 15, 17 do
    written = ("%." .. digits .. "g"):format(number):gsub("[^0-9e+-]+", ".")
    if tonumber(written) == number then break end
  end
  return written
end

---@param value any
---@return string
function settings_text.write_option(value)
  if type(value) == "table" then return write_number(value[1]) .. ", " .. write_number(value[2]) end
  return type(value) == "number" and write_number(value) or tostring(value)
end

return settings_text
