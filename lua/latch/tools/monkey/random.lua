-- The monkey's own random numbers, so that the game keeps math.random. This is Park and Miller's
-- generator, whose products stay exact in a double: Lua 5.4 and LuaJIT give the same.
local random = {}

local MODULUS, MULTIPLIER, ROOT_OF_EXACT = 2147483647, 48271, 67108859

---@class (private) latch.Random
---@field state number
local Random = {}
Random.__index = Random

---From `low` up to, but never, `high`.
---@param low number
---@param high number
---@return number
function Random:between(low, high)
  self.state = self.state * MULTIPLIER % MODULUS
  return low + (self.state - 1) / (MODULUS - 1) * (high - low)
end

---From `low` to `high`, both included.
---@param low number
---@param high number
---@return integer
function Random:whole(low, high)
  return math.floor(self:between(math.floor(low), math.floor(high) + 1))
end

---From `low` to `high`, with two decimal places.
---@param low number
---@param high number
---@return number
function Random:hundredths(low, high)
  return self:whole(low * 100, high * 100) / 100
end

---@param probability number
---@return boolean
function Random:chance(probability)
  return self:between(0, 1) < probability
end

---@generic T
---@param list T[]
---@return T item nil if there is none
function Random:pick(list)
  return list[self:whole(1, #list)]
end

---@param seed integer
---@return latch.Random
function random.new(seed)
  -- Without the squaring, the numbers of neighbouring seeds would be multiples of each other.
  local mixed = seed % ROOT_OF_EXACT
  for _ = 1, 4 do
    mixed = (mixed * (mixed + MULTIPLIER) + 1) % ROOT_OF_EXACT
  end
  return setmetatable({ state = (seed + mixed) % (MODULUS - 1) + 1 }, Random)
end

return random
