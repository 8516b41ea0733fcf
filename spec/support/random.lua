-- A seeded generator that gives the same numbers on Lua 5.4 and LuaJIT: L'Ecuyer's combination of
-- two multiplicative generators, whose products all stay exact in a double.
local FIRST_MODULUS, SECOND_MODULUS = 2147483563, 2147483399

local Random = {}
Random.__index = Random

--- A number from 0 up to, but never, 1.
local function fraction(random)
  random.first = random.first * 40014 % FIRST_MODULUS
  random.second = random.second * 40692 % SECOND_MODULUS
  return (random.first - random.second) % (FIRST_MODULUS - 1) / (FIRST_MODULUS - 1)
end

--- A whole number from `low` to `high`, both included.
function Random:integer(low, high)
  return low + math.floor(fraction(self) * (high - low + 1))
end

--- A number from `low` up to `high`.
function Random:number(low, high)
  return low + fraction(self) * (high - low)
end

--- True with the given probability.
function Random:chance(probability)
  return fraction(self) < probability
end

function Random:pick(list)
  return list[self:integer(1, #list)]
end

--- `seed` is a whole number.
local function new(seed)
  -- Squaring keeps the streams of neighbouring seeds from being multiples of each other.
  local mixed = seed % 67108859
  for _ = 1, 4 do
    mixed = (mixed * mixed + 40503 * mixed + 12345) % 67108859
  end
  local random =
    setmetatable({ first = seed % (FIRST_MODULUS - 1) + 1, second = mixed + 1 }, Random)
  fraction(random)
  return random
end

return { new = new }
