-- The little that latch needs of UTF-8. LuaJIT has no utf8 library, and string.lower follows the
-- C locale, so neither will do.
local text = {}

local LEAD_BYTES = { 0x00, 0xC0, 0xE0, 0xF0 }
local LEAST_CODES = { 0x00, 0x80, 0x800, 0x10000 }

-- Runs of capitals, and how far off their small letters are: Latin, Greek and Cyrillic.
local CAPITALS = {
  { 0x41, 0x5A, 0x20 },
  { 0xC0, 0xD6, 0x20 },
  { 0xD8, 0xDE, 0x20 },
  { 0x391, 0x3A1, 0x20 },
  { 0x3A3, 0x3A9, 0x20 },
  { 0x400, 0x40F, 0x50 },
  { 0x410, 0x42F, 0x20 },
}

---@param code integer
---@return string
function text.encode(code)
  local tail, length = "", 1
  while length < #LEAST_CODES and code >= LEAST_CODES[length + 1] do
    length = length + 1
  end
  for _ = 2, length do
    tail = string.char(0x80 + code % 0x40) .. tail
    code = math.floor(code / 0x40)
  end
  return string.char(LEAD_BYTES[length] + code) .. tail
end

---The code point of a string that is exactly one character.
---@param character string
---@return integer?
function text.decode(character)
  if not LEAD_BYTES[#character] then return nil end
  local code = character:byte(1) - LEAD_BYTES[#character]
  for index = 2, #character do
    code = code * 0x40 + character:byte(index) - 0x80
  end
  if code < 0 or code > 0x10FFFF or (code >= 0xD800 and code <= 0xDFFF) then return nil end
  return text.encode(code) == character and code or nil
end

---How many characters a string has, or nil if it is not UTF-8.
---@param subject string
---@return integer?
function text.length(subject)
  local count = 0
  for character in subject:gmatch ".[\128-\191]*" do
    if not text.decode(character) then return nil end
    count = count + 1
  end
  return count
end

---@param code integer
---@return integer
function text.small(code)
  for _, run in ipairs(CAPITALS) do
    if code >= run[1] and code <= run[2] then return code + run[3] end
  end
  return code
end

---@param code integer
---@return integer
function text.capital(code)
  for _, run in ipairs(CAPITALS) do
    if code - run[3] >= run[1] and code - run[3] <= run[2] then return code - run[3] end
  end
  return code
end

local SMALL_LETTERS = {}
for code = 0x41, 0x5A do
  SMALL_LETTERS[string.char(code)] = string.char(text.small(code))
end

---Makes A to Z small, and leaves every other byte.
---@param subject string
---@return string
function text.fold(subject)
  return (subject:gsub("[A-Z]", SMALL_LETTERS))
end

---Takes spaces and tabs off both ends, in linear time.
---@param subject string
---@return string
function text.trim(subject)
  local first = subject:find "[^ \t]"
  return first and subject:match("^.*[^ \t]", first) or ""
end

---@param subject string
---@return string[] words those between its spaces
function text.words(subject)
  local words = {}
  for word in subject:gmatch "%S+" do
    words[#words + 1] = word
  end
  return words
end

---Reads a decimal. Lua 5.1's `tonumber` wants the C locale's point, so an exponent takes its place.
---@param written string
---@return number?
function text.read_number(written)
  local whole, fraction, rest = written:match "^([+-]?[0-9]*)%.([0-9]*)(.*)$"
  if not whole then return tonumber(written) end
  local exponent = rest == "" and 0 or tonumber(rest:match "^e([+-]?[0-9]+)$" or "")
  return exponent and tonumber(("%s%se%.0f"):format(whole, fraction, exponent - #fraction))
end

---The shortest form that reads back exactly, with a point whatever the C locale says.
---@param number number
---@return string
function text.write_number(number)
  local written
  for digits = 15, 17 do
    written = ("%." .. digits .. "g"):format(number):gsub("[^0-9e+-]+", ".")
    if text.read_number(written) == number then break end
  end
  return written
end

return text
