-- Seeded changes to a text: to its bytes, its spans, and with words that mean something to latch.
local ODDITIES =
  { " ", "\t", "\0", "\255", "\194\160", "\239\187\191", "é", "Ж", "\240\159\142\174" }

local function middles(random, span, words)
  return {
    "",
    span:upper(),
    span:rep(random:integer(2, 5)),
    string.char(random:integer(0, 255)),
    span .. string.char(random:integer(33, 126)),
    span .. random:pick(ODDITIES),
    span .. random:pick(words),
    random:pick(words),
  }
end

--- Makes up to `most` changes.
return function(random, text, words, most)
  for _ = 1, random:integer(0, most) do
    local first = random:integer(1, #text + 1)
    local last = first + random:integer(-1, random:chance(0.2) and 20 or 2)
    local middle = random:pick(middles(random, text:sub(first, last), words))
    text = text:sub(1, first - 1) .. middle .. text:sub(last + 1)
  end
  return text
end
