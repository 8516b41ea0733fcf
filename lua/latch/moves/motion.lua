-- Fighting-game moves, matched against the step history. A move list keeps no state: what is spent
-- is noted in the Controls or track, so one list serves every player and a snapshot covers it.
-- Ages are whole steps before the present one.
local check = require "latch.base.check"
local core = require "latch.core"
local notation = require "latch.moves.notation"

---A name and its notations, as in `{ "fireball", "236P" }` or `{ "sweep", "1K", "2K", "3K" }`.
---@class latch.Move: latch.Strict
---@field [integer] string
---@field window? number
---@field charge? number

---@class latch.MotionOptions: latch.Strict
---@field direction string a vector action
---@field buttons? table<string, string> actions, by their names in the notation
---@field moves latch.Move[] where several match, the first wins
---@field window? number seconds from leaving the first direction to the last input; 0.25
---@field charge? number seconds that a charge is held; 0.75
---@field together? number seconds within which buttons count as pressed together; 0.05
---@field buffer? number seconds that a finished move waits to be matched, after `together`; 0.1

---@class (private) latch.CompiledMove: latch.Notation
---@field name string
---@field window number
---@field charge number

---The call of `match` that is running.
---@class (private) latch.Matching
---@field reader latch.Actions
---@field direction string
---@field is_mirrored boolean
---@field hz number
---@field together integer
---@field oldest integer the greatest age at which a move still counts

---@class latch.Motion
---@field package moves latch.CompiledMove[]
---@field package together number 0 if no move has several buttons
---@field package buffer number
---@field package matching latch.Matching used again by each call, which so makes no garbage
---@field package awaited table<string, number> likewise
local Motion = {}

local MOST_MOVES, MOST_NOTATIONS, LONGEST_SECONDS, NEUTRAL = 1024, 64, 60, 5

local function duration(default)
  return check.rule(default, check.number, 0, LONGEST_SECONDS)
end

local OPTIONS = {
  direction = check.rule(nil, check.type, "string"),
  buttons = check.rule({}, check.type, "table"),
  moves = check.rule(nil, check.list, MOST_MOVES),
  window = duration(0.25),
  charge = duration(0.75),
  together = duration(0.05),
  buffer = duration(0.1),
}
local READERS = core.classes.controls + core.classes.track
local FACINGS = { "right", "left" }
local WEAK, NO_AGE = { __mode = "v" }, -1
local MIRRORED = { 3, 2, 1, 6, 5, 4, 9, 8, 7 }

local function steps_in(matching, seconds)
  return math.floor(seconds * matching.hz + 1e-6)
end

---A turn's digit, facing right. Before the first turn the stick was at rest for ever.
---@return integer digit
---@return number age
---@return boolean is_spent by any move
---@return boolean is_buttoned spent by a move with buttons
local function turn(matching, back)
  local digit, age, is_spent, is_buttoned = core.turn(matching.reader, matching.direction, back)
  if not digit then return NEUTRAL, math.huge, true, true end
  return matching.is_mirrored and MIRRORED[digit] or digit, age, is_spent, is_buttoned
end

---Whether the turns from `back` on hold a charge for long enough before `left_age`.
local function is_charged(matching, move, back, left_age)
  repeat
    local digit, age = turn(matching, back)
    if not move.strokes[1].digits[digit] then return false end
    back = back + 1
  until age - left_age >= steps_in(matching, move.charge)
  return true
end

---Whether a direction that is no part of a move may come inside it.
---@param index integer of the stroke that is looked for
local function may_stray(move, index, digit)
  if #move.buttons > 0 then return #move.strokes > 1 end
  return digit == NEUTRAL and index < #move.strokes
end

---Matches a move's directions backwards from the step of `end_age`. The way to its last direction
---has to be new. The rest may be shared with an earlier move, so that 236P leads on to 236236P,
---except by a double tap. A move with no button spends nothing of one with, so 66 leads on to 66P.
---@param matching latch.Matching
---@param move latch.CompiledMove
---@param end_age number
---@return boolean
local function trace(matching, move, end_age)
  local index, back, left_age, was_left_before = #move.strokes, 0, end_age, false
  local limit = end_age + steps_in(matching, move.window)
  while index > 0 and left_age <= limit do
    local digit, age, is_spent, is_buttoned = turn(matching, back)
    if #move.buttons > 0 then is_spent = is_buttoned end
    local stroke = move.strokes[index]
    if age >= end_age then
      local fits = stroke.digits[digit]
        and (not stroke.is_charge or is_charged(matching, move, back, left_age))
      if fits then
        if index == #move.strokes - 1 and was_left_before then return false end
        if move.starts_with_tap and (is_spent or age > limit) then return false end
        index = index - 1
      elseif not may_stray(move, index, digit) then
        return false
      end
      left_age, was_left_before = age, is_spent
    end
    back = back + 1
  end
  return index == 0
end

---The oldest press of each of a move's buttons, up to an age.
---@return number? newest the age of the last of those that there are
---@return number oldest the age of the first
---@return boolean is_whole whether every button has one
local function find_presses(matching, move, limit)
  local newest, oldest, is_whole = nil, 0, true
  for _, button in ipairs(move.buttons) do
    local age = core.oldest_press(matching.reader, button, limit)
    if age then
      newest, oldest = math.min(newest or age, age), math.max(oldest, age)
    end
    is_whole = is_whole and age ~= nil
  end
  return newest, oldest, is_whole
end

---The oldest presses that make a move, or that still may once its other buttons come.
---@param matching latch.Matching
---@param move latch.CompiledMove
---@return number? newest
---@return number oldest
---@return boolean is_whole
local function find_attempt(matching, move)
  local limit = matching.oldest + (#move.buttons > 1 and matching.together or 0)
  while limit >= 0 do
    local newest, oldest, is_whole = find_presses(matching, move, limit)
    if not newest then break end
    local spread = is_whole and oldest - newest or oldest + 1
    if spread <= matching.together and newest <= matching.oldest then
      if trace(matching, move, newest) then return newest, oldest, is_whole end
    end
    limit = oldest - 1
  end
  return nil, 0, false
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
      core.spend_turns(matching.reader, matching.direction, age, false)
      return true
    end
  end
  return false
end

---@param matching latch.Matching
---@param move latch.CompiledMove
---@param awaited table<string, number> by button, the age up to which an earlier move may still get
---its presses; it adds its own
---@return boolean
local function take_presses(matching, move, awaited)
  local newest, oldest, is_whole = find_attempt(matching, move)
  if not newest then return false end
  for _, button in ipairs(move.buttons) do
    local awaited_age = awaited[button]
    if is_whole and newest <= awaited_age then return false end
    if not is_whole then awaited[button] = math.max(awaited_age, oldest) end
  end
  if not is_whole then return false end
  for _, button in ipairs(move.buttons) do
    core.spend_press(matching.reader, button, oldest)
  end
  if #move.strokes > 1 then core.spend_turns(matching.reader, matching.direction, newest, true) end
  return true
end

---Finds the first move of the list that the player has just made, and spends its presses.
---@param reader latch.Actions a Controls or a track
---@param facing? "right"|"left" moves are written facing right, which is the default
---@return string? name
function Motion:match(reader, facing)
  if getmetatable(reader) ~= "latch.controls" and getmetatable(reader) ~= "latch.track" then
    core.raise(check.problem("the player", "a Controls or a track", reader))
  end
  local matching, awaited = self.matching, self.awaited
  matching.hz, matching.reader = core.state(reader, READERS).hz, reader
  matching.is_mirrored = facing ~= nil and check.choice(facing, "facing", FACINGS) == 2
  matching.together = steps_in(matching, self.together)
  matching.oldest = steps_in(matching, self.buffer) + matching.together
  turn(matching, 0)
  for button in pairs(awaited) do
    awaited[button] = NO_AGE
  end
  for _, move in ipairs(self.moves) do
    local take = #move.buttons > 0 and take_presses or take_turns
    if take(matching, move, awaited) then return move.name end
  end
  return nil
end

local MOTION = check.class("motion", Motion)

---Adds each way to make a move.
---@param moves latch.CompiledMove[]
---@param given any
---@param options table
local function compile_move(moves, given, options)
  local named, listed = {}, {}
  for key, value in pairs(check.type(given, "each of moves", "table")) do
    local part = type(key) == "string" and named or listed
    part[key] = value
  end
  listed = check.list(listed, "a move", 1 + MOST_NOTATIONS)
  local times = { window = duration(options.window), charge = duration(options.charge) }
  named = check.options(named, "a move", times)
  local name = check.type(listed[1], "a move's name", "string")
  for place = 2, math.max(#listed, 2) do
    for _, move in ipairs(notation.parse(listed[place], options.buttons)) do
      ---@cast move latch.CompiledMove
      move.name, move.window, move.charge = name, named.window, named.charge
      moves[#moves + 1] = move
    end
  end
end

---Compiles a move list.
---@param given latch.MotionOptions
---@return latch.Motion
local function motion(given)
  local options = check.options(check.type(given, "options", "table"), "motion", OPTIONS)
  for name, action in pairs(options.buttons) do
    check.type(action, "button " .. check.type(name, "a button's name", "string"), "string")
  end
  local matching = { reader = false, is_mirrored = false, hz = 0, together = 0, oldest = 0 }
  local self = { awaited = {}, buffer = options.buffer, together = 0, moves = {} }
  matching.direction = options.direction
  self.matching = setmetatable(matching, WEAK) -- so that a move list keeps no player alive
  for _, move in ipairs(options.moves) do
    compile_move(self.moves, move, options)
  end
  for _, move in ipairs(self.moves) do
    if #move.buttons > 1 then self.together = options.together end
    for _, button in ipairs(move.buttons) do
      self.awaited[button] = NO_AGE
    end
  end
  return setmetatable(self, MOTION)
end

return motion
