-- Numpad notation: "236P", "[4]6P", "66", "P+K", "360P".
local check = require "latch.base.check"
local core = require "latch.core"
local suggest = require "latch.base.suggest"

---@class (private) latch.Stroke
---@field digits table<integer, true> the directions that count for it, facing right
---@field is_charge boolean

---@class (private) latch.Notation
---@field strokes latch.Stroke[]
---@field buttons string[] action names
---@field starts_with_tap boolean whether its first direction is the first half of a double tap

local notation = {}

local MOST_STROKES, MOST_BUTTONS, LONGEST_BYTES = 16, 8, 200
local NEUTRAL = 5

-- A charge, and the stroke that ends it, also take the diagonals beside their direction.
local SIDES = {
  [2] = { [1] = true, [2] = true, [3] = true },
  [4] = { [1] = true, [4] = true, [7] = true },
  [6] = { [3] = true, [6] = true, [9] = true },
  [8] = { [7] = true, [8] = true, [9] = true },
}

-- A circle is its straight directions, starting from any of them and going either way round.
local CIRCLE_STROKES = { ["360"] = 4, ["720"] = 8 }
local ROUNDS = { "62486248624", "68426842684" }

local function refuse(written, problem)
  core.raise("move " .. suggest.quote(written) .. ": " .. problem)
end

---@param written string
---@param rest string
---@param parsed latch.Notation
---@return string rest
local function read_strokes(written, rest, parsed)
  local strokes, previous = parsed.strokes, nil
  while rest:find "^[1-9[]" do
    local charged, after = rest:match "^%[([1-9])%](.*)$"
    local digit = tonumber(charged or rest:sub(1, 1))
    if not digit then refuse(written, "a charge is one digit in brackets, as in [4]6") end
    if charged and #strokes > 0 then refuse(written, "a charge can only come first") end
    if digit == previous then
      if digit == NEUTRAL then refuse(written, "5 cannot be tapped twice") end
      parsed.starts_with_tap = parsed.starts_with_tap or #strokes == 1
      strokes[#strokes + 1] = { digits = { [NEUTRAL] = true }, is_charge = false }
    end
    local is_wide = charged or (#strokes == 1 and strokes[1].is_charge)
    strokes[#strokes + 1] =
      { digits = is_wide and SIDES[digit] or { [digit] = true }, is_charge = charged ~= nil }
    rest, previous = after or rest:sub(2), digit
  end
  if #strokes > MOST_STROKES then refuse(written, "it has more than 16 directions") end
  if #strokes == 1 and strokes[1].is_charge then
    refuse(written, "a charge needs a direction after it")
  end
  return rest
end

---@param written string for messages
---@param spelling string with no spaces and no circle
---@param buttons table<string, string>
---@return latch.Notation
local function read_spelling(written, spelling, buttons)
  local parsed = { strokes = {}, buttons = {}, starts_with_tap = false }
  local rest = read_strokes(written, spelling, parsed):gsub("^%+(.)", "%1")
  if rest == "" and #parsed.strokes < 2 then
    refuse(written, "it needs a button or two directions")
  end
  local seen = {}
  for name in (rest == "" and "" or rest .. "+"):gmatch "([^+]*)%+" do
    if not buttons[name] then refuse(written, suggest.unknown("button", name, buttons)) end
    if seen[buttons[name]] then refuse(written, "it has " .. name .. " twice") end
    seen[buttons[name]] = true
    parsed.buttons[#parsed.buttons + 1] = buttons[name]
  end
  if #parsed.buttons > MOST_BUTTONS then refuse(written, "it has more than 8 buttons") end
  return parsed
end

---@param written any
---@param buttons table<string, string> actions by their names in the notation
---@return latch.Notation[] ways one, or for a circle each way to make it
function notation.parse(written, buttons)
  if #check.type(written, "a move's notation", "string") > LONGEST_BYTES then
    refuse(written, "it is too long")
  end
  local spelling = written:gsub(" ", "")
  local count, rest, ways = CIRCLE_STROKES[spelling:sub(1, 3)], spelling:sub(4), {}
  if not count then return { read_spelling(written, spelling, buttons) } end
  for _, round in ipairs(ROUNDS) do
    for first = 1, 4 do
      ways[#ways + 1] = read_spelling(written, round:sub(first, first + count - 1) .. rest, buttons)
    end
  end
  if #ways[1].buttons == 0 then refuse(written, "a circle needs a button") end
  return ways
end

return notation
