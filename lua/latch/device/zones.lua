-- On-screen controls: checking their declarations, and giving their names rows in the core.
local check = require "latch.base.check"
local core = require "latch.core"
local rows = require "latch.source.rows"
local suggest = require "latch.base.suggest"
local tables = require "latch.base.tables"

---@class latch.ZoneDeclaration: latch.Strict
---@field type "button"|"stick"|"dpad"|"drag"
---@field x number
---@field y number
---@field width number
---@field height number
---@field slop? number how far outside it a finger still counts
---@field priority? number the highest wins where zones overlap
---@field slide? boolean a button is pressed by sliding onto it, and let go by sliding off
---@field radius? number of a stick's or d-pad's travel
---@field mode? "fixed"|"floating"|"following"
---@field ways? 4|8 of a d-pad

---@class latch.Zone
---@field type "button"|"stick"|"dpad"|"drag"
---@field down boolean whether a finger is on it
---@field x number its centre, which for a floating or following stick moves with the finger
---@field y number
---@field knob_x number
---@field knob_y number
---@field radius number
---@field width number
---@field height number

---@class latch.Input
local Input = {}

local FARTHEST, LONGEST_NAME_BYTES, USUAL_RADIUS, VECTOR_ROWS = 1e9, 40, 75, 7
local MOST_ZONES = core.numbers.button_zones + 3 * core.numbers.vector_zones
local TYPES = { "button", "stick", "dpad", "drag" }
local MODES = { "fixed", "floating", "following" }
local NONE = check.NONE
local COMMON =
  { type = NONE, x = NONE, y = NONE, width = NONE, height = NONE, slop = 0, priority = 0 }
local OPTIONS = {
  button = { slide = false },
  stick = { radius = NONE, mode = "fixed" },
  dpad = { radius = NONE, mode = "fixed", ways = 8 },
  drag = {},
}
for _, options in pairs(OPTIONS) do
  tables.copy(COMMON, options)
end

local function check_name(name)
  local is_plain = check.type(name, "a zone's name", "string"):find "^[a-z_][a-z0-9_]*$"
  if is_plain and name ~= "any" and #name <= LONGEST_NAME_BYTES then return end
  local expected = 'up to %d small letters, digits and underscores, and not "any"'
  core.raise(check.problem("a zone's name", expected:format(LONGEST_NAME_BYTES), name))
end

---@param name string
---@param given any
---@return table shape as the core takes it, but with no number
local function check_shape(name, given)
  local owner = "zone " .. suggest.quote(name)
  check.choice(check.type(given, owner, "table").type, owner .. ": type", TYPES)
  local shape = check.options(given, owner, OPTIONS[given.type])
  local function number(field, least)
    return check.number(shape[field], owner .. ": " .. field, least, FARTHEST)
  end
  number("x", -FARTHEST)
  number("y", -FARTHEST)
  number("priority", -FARTHEST)
  number("slop", 0)
  local shorter_side = math.min(number("width", 1e-6), number("height", 1e-6))
  shape.radius = shape.radius == nil and math.min(shorter_side / 2, USUAL_RADIUS)
    or number("radius", 1e-6)
  shape.slide = shape.slide ~= nil and check.type(shape.slide, owner .. ": slide", "boolean")
  shape.mode_number = shape.mode == nil and 0
    or check.choice(shape.mode, owner .. ": mode", MODES) - 1
  if shape.ways ~= nil and shape.ways ~= 4 and shape.ways ~= 8 then
    core.raise(check.problem(owner .. ": ways", "4 or 8", shape.ways))
  end
  shape.has_diagonals = shape.ways == 8
  return shape
end

---The core numbers the buttons first, and then the same count of each other type.
local function free_number(known, kind)
  local buttons, vectors, taken = core.numbers.button_zones, core.numbers.vector_zones, 0
  for _, zone in pairs(known) do
    if zone.type == kind then taken = taken + 1 end
  end
  local most = kind == "button" and buttons or vectors
  if taken == most then
    core.raise(("an input has at most %d zones of type %s"):format(most, kind))
  end
  return kind == "button" and taken or buttons + (tables.find(TYPES, kind) - 2) * vectors + taken
end

---@param sources latch.ZoneSources
---@param name string
---@param shape table
local function add_sources(sources, name, shape)
  local first = core.zone_source(shape.number)
  local function find_part(_, part)
    return sources[part and name .. "." .. part or name]
  end
  for id = first, shape.type == "button" and first or first + VECTOR_ROWS - 1 do
    local source = rows.source(id, name)
    if source then
      source.find_part = find_part
      sources[id], sources[source.name:sub(#"touch:" + 1)] = source, source
    end
  end
end

---Puts these on-screen controls, and no others, on the touch screen. A mistake changes nothing. A
---name keeps its type and its rows for as long as the input lasts.
---@param given table<string, latch.ZoneDeclaration> by name
function Input:zones(given)
  local state = core.state(self, core.classes.input)
  local count, known, shown, shapes = 0, tables.copy(state.zones), {}, {}
  for name in pairs(check.type(given, "zones", "table")) do
    check_name(name)
    count = count + 1
    if count > MOST_ZONES then core.raise(("an input has at most %d zones"):format(MOST_ZONES)) end
  end
  for place, name in ipairs(tables.sorted_keys(given)) do
    local shape = check_shape(name, given[name])
    known[name] = known[name] or { type = shape.type, number = free_number(known, shape.type) }
    if known[name].type ~= shape.type then
      local message = "zone %s is a %s, and cannot become a %s"
      core.raise(message:format(suggest.quote(name), known[name].type, shape.type))
    end
    shape.number, shapes[place], shown[name] = known[name].number, shape, shape
  end
  for name, shape in pairs(shown) do
    if not state.zones[name] then add_sources(state.zone_sources, name, shape) end
    state.zones[name] = known[name]
  end
  core.set_zones(self, shapes)
  state.shown_zones = shown
end

---What to draw for a zone, or nil while it is not shown.
---@param name string
---@return latch.Zone?
function Input:zone(name)
  local state = core.state(self, core.classes.input)
  local shape = state.shown_zones[check.type(name, "name", "string")]
  if not state.zones[name] then core.raise(suggest.unknown("zone", name, state.zones)) end
  if not shape then return nil end
  local look = shape.look
    or { type = shape.type, radius = shape.radius, width = shape.width, height = shape.height }
  look.down, look.x, look.y, look.knob_x, look.knob_y = core.zone(self, shape.number)
  shape.look, shape.given = look, tables.reuse(shape.given, look)
  return shape.given
end

return Input
