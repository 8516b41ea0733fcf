-- The monkey's own random numbers, so that the game keeps math.random. This is Park and Miller's
-- generator, whose products stay exact in a double: Lua 5.4 and LuaJIT give the same.
local MODULUS, MULTIPLIER, ROOT_OF_EXACT = 2147483647, 48271, 67108859

---@class (private) latch.Random
---@field state number
local Random = {}
Random.__index = Random

---From 0 up to, but never, `limit`.
---@param limit number
---@return number
function Random:below(limit)
  self.state = self.state * MULTIPLIER % MODULUS
  return (self.state - 1) / (MODULUS - 1) * limit
end

---@param low number
---@param high number which is included
---@return integer
function Random:whole(low, high)
  return math.floor(low + self:below(high - low + 1))
end

---@param probability number
---@return boolean
function Random:chance(probability)
  return self:below(1) < probability
end

---@generic T
---@param list T[]
---@return T item nil if there is none
function Random:pick(list)
  return list[self:whole(1, #list)]
end

---@param seed integer
---@return latch.Random
return function(seed)
  -- Without the squaring, the numbers of neighbouring seeds would be multiples of each other.
  local mixed = seed % ROOT_OF_EXACT
  for _ = 1, 4 do
    mixed = (mixed * (mixed + MULTIPLIER) + 1) % ROOT_OF_EXACT
  end
  return setmetatable({ state = (seed + mixed) % (MODULUS - 1) + 1 }, Random)
end
