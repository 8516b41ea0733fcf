-- Replays of events that no fake makes, from recordings of format 1 that are put together here.
-- docs/formats.md describes the bytes.
local latch = require "latch"
local scratch = require "spec.support.scratch"

local first_format = { POLL = "\64\0" }

-- 60 steps a second, 8 at most, no debounce, no background, from time 0, no note, and no state.
local HEADER = "\0\0\0\0\0\0\78\64" .. "\8\0\0\0\0" .. "\66"
local PRESS, RELEASE, FOCUS, FOUND, KEYBOARD, WINDOW = 0, 1, 16, 128, 0, 19

local function key_event(kind, code)
  local varint = code < 128 and string.char(code)
    or string.char(128 + code % 128, math.floor(code / 128))
  return string.char(kind, 0, KEYBOARD) .. varint .. "\0"
end

function first_format.press(code)
  return key_event(PRESS, code)
end

function first_format.release(code)
  return key_event(RELEASE, code)
end

--- A key that is held already as focus arrives.
function first_format.found(code)
  return key_event(FOUND + PRESS, code)
end

function first_format.focus(is_focused)
  return string.char(FOCUS, 0, WINDOW) .. (is_focused and "\1\2" or "\0")
end

local function exclusive_or(first, second)
  local result = 0
  for bit = 0, 7 do
    result = result + (math.floor(first / 2 ^ bit) + math.floor(second / 2 ^ bit)) % 2 * 2 ^ bit
  end
  return result
end

--- FNV-1a, whose prime is 2 ^ 24 + 403, in steps that a double holds exactly.
local function hash_of(payload)
  local hash = 2166136261
  for place = 1, #payload do
    local low = exclusive_or(hash % 256, payload:byte(place))
    hash = ((hash - hash % 256 + low) * 403 + low * 2 ^ 24) % 2 ^ 32
  end
  return hash
end

local function little_endian(number, bytes)
  if bytes == 0 then return "" end
  return string.char(number % 256) .. little_endian(math.floor(number / 256), bytes - 1)
end

--- An input that plays a list of records, all at time 0.
function first_format.replay(records)
  local payload, folder = HEADER .. table.concat(records), scratch.new()
  local lengths = little_endian(#payload, 2) .. little_endian(65535 - #payload, 2)
  local bytes = "latchrec\1" .. lengths .. little_endian(hash_of(payload), 4) .. payload
  local input, message = latch.replay(folder.write("made.rec", bytes))
  folder.remove()
  return (assert(input, message))
end

return first_format
