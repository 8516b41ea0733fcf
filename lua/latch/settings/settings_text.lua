-- The syntax of settings files, which docs/formats.md describes. Every pattern here runs in time
-- linear in its subject.
local text = require "latch.base.text"

local settings_text = {}

local VERSION = 1
local VERSION_LINE = "\n[ \t]*#[ \t]*[Ll][Aa][Tt][Cc][Hh][ \t]+[Ss][Ee][Tt][Tt][Ii][Nn][Gg][Ss]"
  .. "[ \t]+([0-9]+)[ \t]*[\n#;]"
settings_text.HEADER = "# latch settings " .. VERSION
settings_text.MOST_BYTES = 1024 * 1024

-- By a byte, how many of it start a comment.
local COMMENT_MARKS =
  { [("#"):byte()] = 1, [(";"):byte()] = 1, [("/"):byte()] = 2, [("-"):byte()] = 2 }
local SPACE = (" "):byte()

-- After "char:" or "key:", these are characters and not punctuation. No file that is read
-- holds a zero byte.
local HIDDEN = { [","] = "\0c", ["#"] = "\0h", [";"] = "\0s" }
local SHOWN = { c = ",", h = "#", s = ";" }

-- By a quote or bracket, the one that closes it. Word processors put the curled ones in.
local CLOSERS = { ['"'] = '"', ["'"] = "'", ["{"] = "}", ["["] = "]", ["("] = ")" }
for opener, closer in ("“ ” ‘ ’ „ “ ” ” « »"):gmatch "([^ ]+) ([^ ]+)" do
  CLOSERS[opener] = closer
end

---As `gsub` for a plain text and then a pattern, but far quicker where the plain text is missing.
local function swap(subject, plain, rest, replacement)
  return subject:find(plain, 1, true) and subject:gsub(plain .. rest, replacement) or subject
end

---Takes out what editors put in: a byte-order mark, carriage returns and non-breaking spaces.
---Each gives way to a plain character, so that its neighbours cannot join up to make another, and
---a line that `save` kept reads the same next time.
local function clean(contents)
  return swap(swap(swap(contents, "\239\187\191", "", " "), "\r", "\n?", "\n"), "\194\160", "", " ")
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
  -- Only the first line of that form is the version. A title may stand above it.
  local version = contents:find("#", 1, true)
    and ("\n" .. clean(contents) .. "\n"):match(VERSION_LINE)
  if version and tonumber(version) > VERSION then
    return ("the settings have format %s, and this latch reads up to %d"):format(
      version:sub(1, 20),
      VERSION
    )
  end
end

---@param prefix string
---@param character string
---@return string
local function hide(prefix, character)
  return prefix .. HIDDEN[character]
end

---Splits what follows a line's "=" where its comment starts.
---@param value string
---@return string before
---@return string comment with its mark, or ""
function settings_text.split_comment(value)
  if not value:find "[#;/-]" and not value:find ":[ \t]*," then return value, "" end
  value = value:gsub("[ \t]//", " #"):gsub("[ \t]%-%-", " #")
  value =
    value:gsub("([Cc][Hh][Aa][Rr][ \t]*:[ \t]*)([,#;])", hide):gsub("([Kk][Ee][Yy]:)([,#;])", hide)
  return value:match "^([^#;]*)(.*)"
end

---Iterates over the lines that are neither blank nor comments, without the spaces around them.
---@param contents string
---@return fun(): integer?, string
function settings_text.lines(contents)
  local next_line, number = ("\n" .. clean(contents)):gmatch "(\n[ \t\n]*)([^\n]*)", 0
  return function()
    for gap, line in next_line do
      number = number + (gap == "\n" and 1 or select(2, gap:gsub("\n", "")))
      local first, second = line:byte(1, 2)
      local mark = COMMENT_MARKS[first]
      if first and mark ~= 1 and not (mark and first == second) then
        return number, line:byte(-1) > SPACE and line or line:match "^.*[^ \t]"
      end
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

---A value with the punctuation that `split_comment` hid.
---@param value string
---@return string
function settings_text.shown(value)
  return value:find("\0", 1, true) and value:gsub("%z(.)", SHOWN) or value
end

---The quote or bracket that a value starts with, if any.
---@param value string
---@return string?
function settings_text.opens(value)
  local first = value:match "^.[\128-\191]?[\128-\191]?"
  return CLOSERS[first] and first
end

---A value without one pair of quotes or brackets that is around all of it.
---@param value string
---@return string
function settings_text.unquote(value)
  local opener = settings_text.opens(value)
  local closer = CLOSERS[opener]
  if not closer or #value < #opener + #closer or value:sub(-#closer) ~= closer then return value end
  local inside = value:sub(#opener + 1, -#closer - 1)
  local without_characters = inside:gsub("[Cc][Hh][Aa][Rr]:.[\128-\191]*", "")
  return without_characters:find(closer, 1, true) and value or text.trim(inside)
end

---The same for a whole value, which may have both, and a comma after them.
---@param value string
---@return string
function settings_text.unwrap(value)
  value = text.trim(value)
  if value:sub(-1) == "," and #value > 1 then value = text.trim(value:sub(1, -2)) end
  if not settings_text.opens(value) then return value end
  return settings_text.unquote(settings_text.unquote(value))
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
    items[#items + 1] = settings_text.shown(item)
    first = comma and value:find("[^, \t]", comma)
  end
  return items
end

---@param value any
---@return string
function settings_text.write_option(value)
  if type(value) == "table" then
    return text.write_number(value[1]) .. ", " .. text.write_number(value[2])
  end
  return type(value) == "number" and text.write_number(value) or tostring(value)
end

return settings_text
