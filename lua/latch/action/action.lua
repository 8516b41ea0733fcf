-- One action: its type, its directions, and which bindings it can have.
local binding = require "latch.source.binding"
local check = require "latch.base.check"
local core = require "latch.core"
local options = require "latch.action.options"
local prefixes = require "latch.action.prefixes"
local suggest = require "latch.base.suggest"
local tables = require "latch.base.tables"

---An action's bindings and options. A change makes a new one.
---@class (private) latch.Setup
---@field lanes table<integer, latch.Binding[]> the list part at 0, then each direction
---@field options table<string, any> those that were given, by key

---@class (private) latch.Action
---@field name string
---@field type "button"|"axis"|"vector"|"delta"|"pointer"
---@field dimensions integer 0 for a button
---@field directions string[]
---@field declared latch.Setup
---@field number integer its place among the sorted names
---@field context integer 0 for the base
---@field keepers integer[]? the contexts that do not hide it
---@field zones latch.ZoneSources those of its input
---@field targets table<string, latch.Target> those of its declaration

local action = {}

action.MOST_BINDINGS = core.numbers.bindings

local TYPES = { "button", "axis", "vector", "delta", "pointer" }
local POINTER_RATE = 600
local DIRECTIONS = { [0] = {}, { "negative", "positive" }, { "left", "right", "up", "down" } }
local FORM_DIMENSIONS = { button = 0, axis = 1, vector = 2, pointer = 2 }
local DIRECTION_DIMENSIONS = { negative = 1, positive = 1, left = 2, right = 2, up = 2, down = 2 }

-- All that a declaration can have by name.
local KEYS = { type = true }
for _, named in ipairs { options.RULES, DIRECTION_DIMENSIONS, prefixes.KNOWN } do
  tables.copy(named, KEYS)
end

action.TOO_MANY = ("an action has at most %d bindings"):format(action.MOST_BINDINGS)

---@param self latch.Action
---@param lane integer
---@param source latch.Source
---@return string?
local function misfit(self, lane, source)
  local dimensions = FORM_DIMENSIONS[source.form]
  if lane > 0 then
    return dimensions > 0 and source.name .. " is no button, so it cannot be a direction" or nil
  end
  if source.nature == "position" and self.type ~= "pointer" then
    return ("%s is a place, so it cannot drive an action of type %s"):format(source.name, self.type)
  end
  if source.is_delta and self.type ~= "delta" and self.type ~= "pointer" then
    return ("%s is a delta, so it cannot drive an action of type %s"):format(source.name, self.type)
  end
  if self.dimensions == 1 and dimensions == 2 then
    return ("%s has two axes and the action one: add .x or .y"):format(source.name)
  end
  if self.dimensions == 2 and dimensions == 0 then
    return source.name .. " has no direction: bind it to left, right, up or down"
  end
end

---Why some bindings cannot be in a lane, whatever else the action has.
---@param self latch.Action
---@param lane integer
---@param bindings latch.Binding[]
---@return string?
function action.misfit(self, lane, bindings)
  for place = 1, #bindings do
    local problem = misfit(self, lane, bindings[place].trigger)
    if problem then return problem end
  end
end

---Parses the sources of one lane.
---@param written any
---@param name string of the list
---@param zones latch.ZoneSources
---@return latch.Binding[]?
---@return string? problem
function action.parse_list(written, name, zones)
  local bindings = {}
  for position, source in ipairs(check.list(written, name, action.MOST_BINDINGS)) do
    local parsed, problem = binding.read(source, zones)
    if not parsed then return nil, problem end
    bindings[position] = parsed
  end
  return bindings
end

---A setup with other bindings in one lane. A binding that is given twice counts once.
---@param self latch.Action
---@param setup latch.Setup
---@param lane integer
---@param bindings latch.Binding[]
---@return latch.Setup?
---@return string? problem
function action.with_lane(self, setup, lane, bindings)
  local problem = action.misfit(self, lane, bindings)
  if problem then return nil, problem end
  local kept, seen, count = {}, {}, 0
  for _, each in ipairs(bindings) do
    if not seen[each.text] then kept[#kept + 1] = each end
    seen[each.text] = true
  end
  local changed = { lanes = tables.copy(setup.lanes), options = setup.options }
  changed.lanes[lane] = kept
  for _, each in pairs(changed.lanes) do
    count = count + #each
  end
  if count > action.MOST_BINDINGS then return nil, action.TOO_MANY end
  return changed
end

---A lane's bindings, after those that it lacks of a fixed action's.
---@param self latch.Action
---@param lane integer
---@param bindings latch.Binding[]
---@return latch.Binding[]
---@return latch.Binding? lacked the first of those
function action.with_fixed(self, lane, bindings)
  if not self.declared.options.fixed then return bindings end
  local has, all = tables.set(binding.texts(bindings)), {}
  for _, each in ipairs(self.declared.lanes[lane]) do
    if not has[each.text] then all[#all + 1] = each end
  end
  local lacked = all[1]
  for _, each in ipairs(bindings) do
    all[#all + 1] = each
  end
  return all, lacked
end

---A setup with another value, or none, for one option. The value is not checked.
---@param setup latch.Setup
---@param name string
---@param value any
---@return latch.Setup
function action.with_option(setup, name, value)
  local changed = { lanes = setup.lanes, options = tables.copy(setup.options) }
  changed.options[name] = value
  return changed
end

---`current` with `incoming` in the place of its bindings of the same families.
---@param current latch.Binding[]
---@param incoming latch.Binding[]
---@return latch.Binding[]
function action.replace_families(current, incoming)
  local result, waiting = {}, {}
  for _, each in ipairs(incoming) do
    waiting[each.trigger.family] = true
  end
  local replaced = tables.copy(waiting)
  local function add_family(family)
    for _, each in ipairs(waiting[family] and incoming or {}) do
      if each.trigger.family == family then result[#result + 1] = each end
    end
    waiting[family] = nil
  end
  for _, each in ipairs(current) do
    if not replaced[each.trigger.family] then result[#result + 1] = each end
    add_family(each.trigger.family)
  end
  for _, each in ipairs(incoming) do
    add_family(each.trigger.family)
  end
  return result
end

---Passes a value on, or raises its problem as one of the named action.
---@param name string
---@param value any
---@param problem string|false|nil
---@return any
function action.insist(name, value, problem)
  if problem then core.raise(("action %s: %s"):format(suggest.quote(name), problem)) end
  return value
end

local insist = action.insist

---Adds the options that a declaration has for one prefix to those that are `given`.
---@param given table<string, any>
---@param prefix string
---@param own any
---@return string? problem
local function add_own_options(given, prefix, own)
  if type(own) ~= "table" then
    return check.problem(prefix, "a table of options, such as { scale = 2 }", own)
  end
  for name, value in pairs(own) do
    if type(name) ~= "string" then
      return ("%s takes only options: sources go in the action's list part"):format(prefix)
    end
    given[prefix .. "." .. name] = value
  end
end

local function unknown_key(key, value)
  local name, prefix = options.split(key)
  if prefixes.KNOWN[prefix] and options.RULES[name] then
    return ("write %s as %s = { %s = ... }"):format(suggest.quote(key), prefix, name)
  end
  if type(value) == "table" and type(next(value)) == "string" then return prefixes.unknown(key) end
  return suggest.unknown("option", key, KEYS)
end

---Sorts the keys of a declaration into its list part, its directions and its options.
---@param name string
---@param declaration table
---@return table listed
---@return table<string, any> directions
---@return table<string, any> given
local function sort_keys(name, declaration)
  local listed, directions, given = {}, {}, {}
  insist(name, nil, #declaration > action.MOST_BINDINGS and action.TOO_MANY)
  for key, value in pairs(declaration) do
    if type(key) ~= "string" then
      listed[key] = value
    elseif prefixes.KNOWN[key] then
      insist(name, nil, add_own_options(given, key, value))
    elseif DIRECTION_DIMENSIONS[key] then
      directions[key] = value
    elseif key ~= "type" then
      given[key] = insist(name, value, not KEYS[key] and unknown_key(key, value))
    end
  end
  return listed, directions, given
end

---@param wanted any the `type` option
---@param listed latch.Binding[]
---@param directions table<string, any>
---@return string type
---@return integer dimensions
local function infer_type(wanted, listed, directions)
  local dimensions, is_delta = 0, false
  for _, each in ipairs(listed) do
    dimensions = math.max(dimensions, FORM_DIMENSIONS[each.trigger.form])
    is_delta = is_delta or each.trigger.is_delta
    wanted = wanted or each.trigger.nature == "position" and "pointer" or nil
  end
  for direction in pairs(directions) do
    dimensions = math.max(dimensions, DIRECTION_DIMENSIONS[direction])
  end
  wanted = wanted or is_delta and "delta" or TYPES[dimensions + 1]
  if wanted ~= "delta" then return wanted, FORM_DIMENSIONS[wanted] end
  return wanted, dimensions > 0 and dimensions or #listed > 0 and 1 or 2
end

local function declare_directions(self, setup, directions)
  for lane, direction in ipairs(self.directions) do
    local name = ("the bindings of %s.%s"):format(self.name, direction)
    local written = directions[direction] == nil and {} or directions[direction]
    local bindings = insist(self.name, action.parse_list(written, name, self.zones))
    setup = insist(self.name, action.with_lane(self, setup, lane, bindings))
    directions[direction] = nil
  end
  local stray = next(directions) and tables.sorted_keys(directions)[1]
  local problem = stray and ("%s is no direction of this %s"):format(stray, self.type)
  return insist(self.name, setup, problem)
end

---@param self latch.Action
local function check_together(self)
  local given = self.declared.options
  insist(self.name, nil, options.clash(self.declared))
  for key in pairs(given) do
    local needs = options.RULES[key] and options.RULES[key].needs
    local is_met = false
    for _, other in ipairs(needs or {}) do
      is_met = is_met or given[other] ~= nil
    end
    if needs and not is_met then
      insist(self.name, nil, key .. " has no meaning without " .. table.concat(needs, " or "))
    end
  end
end

---Checks and copies the declaration of one action, raising its first mistake.
---@param name string
---@param declaration any
---@param zones latch.ZoneSources
---@return latch.Action
function action.declare(name, declaration, zones)
  if type(declaration) == "string" then declaration = { declaration } end
  if type(declaration) ~= "table" then
    core.raise(check.problem("action " .. suggest.quote(name), "a table", declaration))
  end
  local written, directions, given = sort_keys(name, declaration)
  insist(
    name,
    nil,
    declaration.type ~= nil and check.choice_problem(declaration.type, "type", TYPES)
  )
  local listed = insist(name, action.parse_list(written, "the bindings of " .. name, zones))
  local kind, dimensions = infer_type(declaration.type, listed, directions)
  for option, value in pairs(given) do
    given[option] = insist(name, options.check(kind, option, value))
  end
  if kind == "pointer" then given.rate = given.rate or POINTER_RATE end
  local self = {
    name = name,
    type = kind,
    dimensions = dimensions,
    directions = DIRECTIONS[dimensions],
    declared = { lanes = {}, options = given },
    number = 0,
    context = 0,
    zones = zones,
  }
  local setup = insist(name, action.with_lane(self, self.declared, 0, listed))
  self.declared = declare_directions(self, setup, directions)
  if next(given) then check_together(self) end
  return self
end

return action
