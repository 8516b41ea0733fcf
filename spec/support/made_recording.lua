-- Opens a recording of one chunk, as latch.replay does, from its version and its payload.
local latch = require "latch"
local scratch = require "spec.support.scratch"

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

return function(version, payload)
  local lengths = little_endian(#payload, 2) .. little_endian(65535 - #payload, 2)
  local chunk, folder = lengths .. little_endian(hash_of(payload), 4) .. payload, scratch.new()
  local input, message =
    latch.replay(folder.write("made.rec", "latchrec" .. string.char(version) .. chunk))
  folder.remove()
  return input, message
end
