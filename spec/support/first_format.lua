-- Replays of events that no fake makes, from recordings of format 1 that are put together here.
-- docs/formats.md describes the bytes.
local made_recording = require "spec.support.made_recording"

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

--- An input that plays a list of records, all at time 0.
function first_format.replay(records)
  return (assert(made_recording(1, HEADER .. table.concat(records))))
end

return first_format
