-- The sources of joysticks. There are hundreds, so this is loaded only when one is named.
local core = require "latch.core"
local rows = require "latch.source.rows"
local suggest = require "latch.base.suggest"
local tables = require "latch.base.tables"

local joysticks = {}

---The core's numbers by name without the prefix, and the sources by those numbers.
---@type table<string, integer>, table<integer, latch.Source>
joysticks.ids, joysticks.by_id = {}, {}

local LIMITS =
  { button = core.numbers.joy_buttons, hat = core.numbers.joy_hats, axis = core.numbers.joy_axes }
local PLURALS = { button = "buttons", hat = "hats", axis = "axes" }

---An owner is a model plus WORD times the number of one twin, or of none.
local WORD = 2 ^ 32

---@param owner number
---@return string
function joysticks.write_owner(owner)
  local twin = math.floor(owner / WORD)
  return (twin > 0 and "%08x.%x" or "%08x"):format(owner % WORD, twin)
end

---@param written string
---@return number? owner
function joysticks.read_owner(written)
  local model, twin = written:match "^(%x%x%x%x%x%x%x%x)%.(%x%x?%x?%x?)$"
  model = model or written:match "^%x%x%x%x%x%x%x%x$"
  return model and tonumber(model, 16) + tonumber(twin or "0", 16) * WORD
end

---Whether one joystick can be both.
---@param first number an owner
---@param second number
---@return boolean
function joysticks.share_owner(first, second)
  return first == second or first == second % WORD or second == first % WORD
end

---The same source, of one owner only. Its `model` is as in the core's latch_stands_for.
---@param source latch.Source
---@param owner number?
---@return latch.Source
function joysticks.of_model(source, owner)
  if not owner then return source end
  local own, start = tables.copy(source), "joy:" .. joysticks.write_owner(owner) .. "/"
  own.name, own.base = start .. source.name:sub(#"joy:" + 1), start .. source.base:sub(#"joy:" + 1)
  own.model, own.owner, own.alone =
    (owner + math.floor(owner / WORD) * 0x9E3779B1) % WORD, owner, nil
  return own
end

-- An axis's halves are the left and right of its rows, and it is itself their x.
local PART_ROWS = { left = 0, right = 1, up = 2, down = 3, x = 4, y = 5 }
local WHOLE_ROW = 6

---@param self latch.Source
---@param part string?
---@return latch.Source?
local function find_part(self, part)
  local id = self.id - (PART_ROWS[self.part] or WHOLE_ROW) + (PART_ROWS[part] or WHOLE_ROW)
  local found = (self.part or self.form == "vector") and joysticks.by_id[id]
  return found and joysticks.of_model(found, self.owner) or nil
end

for id = rows.KINDS.joy.first_source, rows.KINDS.joy.last_source do
  local source = rows.source(id)
  if source then
    source.find_part = find_part
    joysticks.by_id[id], joysticks.ids[source.name:sub(#"joy:" + 1)] = source, id
  end
end

---The axis that an event of a move tells of.
---@param id integer
---@return latch.Source?
function joysticks.moved(id)
  return joysticks.by_id[id] or joysticks.by_id[id - WHOLE_ROW + PART_ROWS.x]
end

---@return string? problem
local function limit_problem(name)
  local control, digits = name:match "^(%l+)(%d+)"
  local most, number = LIMITS[control], tonumber(digits or "")
  if not most or (number >= 1 and number <= most) then return nil end
  local message = "%s is out of range: a joystick's %s count from 1 to %d"
  return message:format(suggest.quote("joy:" .. name), PLURALS[control], most)
end

---@param name string in small letters, without the prefix
---@return latch.Source?
---@return string? problem
function joysticks.find(name)
  local digits, plain = name:match "^([^/]*)/(.*)$"
  local model = digits and joysticks.read_owner(digits)
  if digits and (not model or model == 0) then
    local example = ', as in "joy:046dc24f/axis1"'
    return nil, suggest.quote("joy:" .. name) .. " needs a model of eight hex digits" .. example
  end
  plain = plain or name
  local source = joysticks.by_id[joysticks.ids[plain]]
  if source then return joysticks.of_model(source, model) end
  local problem = limit_problem(plain)
  if problem then return nil, problem end
  local meant = suggest.nearest(plain, joysticks.ids)
  return nil, suggest.mistaken("source", "joy:" .. name, meant and "joy:" .. meant)
end

return joysticks
