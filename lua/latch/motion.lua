-- Fighting-game moves, matched against the step history. A move list keeps no state: what is spent
-- is noted in the Controls or track, so one list serves every player and a snapshot covers it.
-- Ages are whole steps before the present one.
local check = require "latch.check"
local core = require "latch.core"
local notation = require "latch.notation"
local tables = require "latch.tables"

---A name and its notation, as in `{ "fireball", "236P" }`.
---@class latch.Move
---@field [1] string
---@field [2] string
---@field window? number
---@field charge? number

---@class latch.MotionOptions
---@field direction string a vector action
---@field buttons? table<string, string> actions, by their names in the notation
---@field moves latch.Move[] where several match, the first wins
---@field window? number seconds from leaving the first direction to the last input; 0.25
---@field charge? number seconds that a charge is held; 0.75
---@field together? number seconds within which buttons count as pressed together; 0.05
---@field buffer? number seconds that a finished move waits to be matched; 0.1

---@class (private) latch.CompiledMove: latch.Notation
---@field name string
---@field window number
---@field charge number

---One call of `match`.
---@class (private) latch.Matching
---@field reader latch.Actions
---@field direction string
---@field is_mirrored boolean
---@field hz number
---@field together integer
---@field oldest integer the greatest age at which a move still counts

---@class latch.Motion
---@field package direction string
---@field package moves latch.CompiledMove[]
---@field package together number 0 if no move has several buttons
---@field package buffer number
local Motion = {}

local OPTIONS = {
  direction = check.NONE,
  buttons = {},
  moves = check.NONE,
  window = 0.25,
  charge = 0.75,
  together = 0.05,
  buffer = 0.1,
}
local FACINGS = { "right", "left" }
local MIRRORED = { 3, 2, 1, 6, 5, 4, 9, 8, 7 }
local MOST_MOVES, LONGEST_SECONDS, NEUTRAL = 1024, 60, 5

---@param matching latch.Matching
---@param seconds number
---@return integer
local function steps_in(matching, seconds)
  return math.floor(seconds * matching.hz + 1e-6)
end

---A turn's digit, facing right. Before the first turn the stick was at rest for ever.
---@param matching latch.Matching
---@param back integer
---@return integer digit
---@return number age
---@return boolean is_spent
local function turn(matching, back)
  local digit, age, is_spent = core.turn(matching.reader, matching.direction, back)
  if not digit then return NEUTRAL, math.huge, true end
  return matching.is_mirrored and MIRRORED[digit] or digit, age, is_spent
end

---Whether the turns from `back` on hold a charge for long enough before `left_age`.
---@param matching latch.Matching
---@param move latch.CompiledMove
---@param back integer
---@param left_age number
---@return boolean
local function is_charged(matching, move, back, left_age)
  repeat
    local digit, age = turn(matching, back)
    if not move.strokes[1].digits[digit] then return false end
    back = back + 1
  until age - left_age >= steps_in(matching, move.charge)
  return true
end

---Matches a move's directions backwards from the step of `end_age`. With buttons, other directions
---may come in between; without, they may not, and none may have been part of another move.
---@param matching latch.Matching
---@param move latch.CompiledMove
---@param end_age number
---@return number? age of the turn to its last direction
local function trace(matching, move, end_age)
  local index, back, left_age, last_age = #move.strokes, 0, end_age, nil
  local limit, is_strict = end_age + steps_in(matching, move.window), #move.buttons == 0
  while left_age <= limit do
    local digit, age, is_spent = turn(matching, back)
    local stroke = move.strokes[index]
    if age >= end_age then
      local fits = stroke.digits[digit]
        and (not stroke.is_charge or is_charged(matching, move, back, left_age))
      if not fits and (is_strict or #move.strokes == 1) then return nil end
      local must_be_fresh = not last_age or (is_strict and move.starts_with_tap)
      if fits and is_spent and must_be_fresh and #move.strokes > 1 then return nil end
      if fits then
        last_age, index = last_age or age, index - 1
      end
      if index == 0 then return not (move.starts_with_tap and age > limit) and last_age or nil end
      left_age = age
    end
    back = back + 1
  end
end

---The oldest presses of a move's buttons that came together.
---@param matching latch.Matching
---@param move latch.CompiledMove
---@return number? newest the age of the last of those that there are
---@return number oldest the age of the first
---@return boolean is_whole whether every button has one
local function find_presses(matching, move)
  local limit = matching.oldest + (#move.buttons > 1 and matching.together or 0)
  while true do
    local newest, oldest, is_whole = nil, 0, true
    for _, button in ipairs(move.buttons) do
      local age = core.oldest_press(matching.reader, button, limit)
      if age then
        newest, oldest = math.min(newest or age, age), math.max(oldest, age)
      end
      is_whole = is_whole and age ~= nil
    end
    local is_late = not is_whole and oldest >= matching.together
    if not newest or oldest == 0 or not (is_late or oldest - newest > matching.together) then
      return newest, oldest, is_whole
    end
    limit = oldest - 1
  end
end

---A move without buttons ends at a turn, and may be matched while that is young enough.
---@param matching latch.Matching
---@param move latch.CompiledMove
---@return boolean
local function take_turns(matching, move)
  for back = 0, math.huge do
    local _, age = turn(matching, back)
    if age > matching.oldest then break end
    if trace(matching, move, age) then
      core.spend_turns(matching.reader, matching.direction, age)
      return true
    end
  end
  return false
end

---@param matching latch.Matching
---@param move latch.CompiledMove
---@param awaited table<string, true> buttons that an earlier move may still get; it adds its own
---@return boolean
local function take_presses(matching, move, awaited)
  local newest, oldest, is_whole = find_presses(matching, move)
  if not newest or newest > matching.oldest then return false end
  local last_age = #move.strokes > 0 and trace(matching, move, newest)
  if #move.strokes > 0 and not last_age then return false end
  for _, button in ipairs(move.buttons) do
    if is_whole and awaited[button] then return false end
    awaited[button] = awaited[button] or not is_whole and oldest < matching.together or nil
  end
  if not is_whole then return false end
  for _, button in ipairs(move.buttons) do
    core.spend_press(matching.reader, button, oldest)
  end
  if #move.strokes > 1 then core.spend_turns(matching.reader, matching.direction, newest) end
  return true
end

---Finds the first move of the list that the player has just made, and spends its presses.
---@param reader latch.Actions a Controls or a track
---@param facing? "right"|"left" moves are written facing right, which is the default
---@return string? name
function Motion:match(reader, facing)
  local matching = {
    reader = reader,
    direction = self.direction,
    hz = check.reader(reader).hz,
    is_mirrored = facing ~= nil and check.must(check.choice(facing, "facing", FACINGS)) == 2,
  }
  matching.together = steps_in(matching, self.together)
  matching.oldest = steps_in(matching, self.buffer) + matching.together
  turn(matching, 0)
  local awaited = {}
  for _, move in ipairs(self.moves) do
    local take = #move.buttons > 0 and take_presses or take_turns
    if take(matching, move, awaited) then return move.name end
  end
  return nil
end

local MOTION = check.class("motion", Motion)

---@param given any
---@param options table
---@return latch.CompiledMove
local function compile_move(given, options)
  local named = tables.copy(check.type(given, "each of moves", "table"))
  local name, written = check.type(named[1], "a move's name", "string"), named[2]
  named[1], named[2] = nil, nil
  named = check.options(named, "a move", { window = options.window, charge = options.charge })
  local move = notation.parse(written, options.buttons) --[[@as latch.CompiledMove]]
  move.name = name
  move.window = check.number(named.window, "window", 0, LONGEST_SECONDS)
  move.charge = check.number(named.charge, "charge", 0, LONGEST_SECONDS)
  return move
end

---Compiles a move list.
---@param given latch.MotionOptions
---@return latch.Motion
local function motion(given)
  local options = check.options(check.type(given, "options", "table"), "motion", OPTIONS)
  for name, action in pairs(check.type(options.buttons, "buttons", "table")) do
    check.type(action, "button " .. check.type(name, "a button's name", "string"), "string")
  end
  local together = check.number(options.together, "together", 0, LONGEST_SECONDS)
  local self = {
    direction = check.type(options.direction, "direction", "string"),
    buffer = check.number(options.buffer, "buffer", 0, LONGEST_SECONDS),
    together = 0,
    moves = {},
  }
  for place, move in ipairs(check.list(options.moves, "moves", MOST_MOVES)) do
    self.moves[place] = compile_move(move, options)
    if #self.moves[place].buttons > 1 then self.together = together end
  end
  return setmetatable(self, MOTION)
end

return motion
