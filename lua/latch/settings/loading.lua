-- Working out what a text of settings asks for. Each line is applied as it comes. One that clashes
-- with its action's other settings waits, since a later line may make room for it.
local action = require "latch.action.action"
local calibration = require "latch.settings.calibration"
local kept = require "latch.settings.kept"
local names = require "latch.settings.names"
local options = require "latch.action.options"
local prefixes = require "latch.action.prefixes"
local settings_text = require "latch.settings.settings_text"
local suggest = require "latch.base.suggest"
local tables = require "latch.base.tables"
local typed_options = require "latch.settings.typed_options"
local typed_sources = require "latch.settings.typed_sources"

---@class latch.Problem
---@field line integer
---@field message string

---One line that makes sense on its own.
---@class (private) latch.Setting
---@field key string
---@field number integer of the line
---@field value any bindings, or an option's value
---@field action latch.Action? nil for the rumble strength
---@field lane integer?
---@field option string?

---@class (private) latch.Loading
---@field map latch.Map
---@field setups table<latch.Action, latch.Setup>
---@field rumble_strength number
---@field calibrations table<string, number[]> by key
---@field items table<string, latch.Binding> by how they were typed
---@field problems latch.Problem[]
---@field kept latch.Kept
---@field messages table<integer, string> by the number of a line, why it does not count
---@field applied table<string, integer> by key, the line that counts
---@field applied_count integer of those keys
---@field exact table<string, integer> by key, its last line that spells it as `save` does
---@field waiting table<string, latch.Setting> by key

local loading = {}

-- These are read a second time, with the search for names that are spelt alike.
local PROBLEMS_WITH_SUGGESTIONS = 10
-- After so many, the rest of a text is only skimmed.
local MOST_PROBLEMS = 1000

---@param self latch.Loading
---@param setting latch.Setting gets all but its key and number
---@param written string
---@return any value
---@return string? problem
local function read_value(self, setting, written)
  local map, target = self.map, self.map.targets[setting.key]
  if target then
    setting.action, setting.lane = target.action, target.lane
    local bindings, problem = typed_sources.read(written, map.zones, self.items)
    return bindings, problem or action.misfit(target.action, target.lane, bindings or {})
  end
  local option, name = options.split(setting.key)
  local rule, problem = options.STRENGTH_RULE, nil ---@type latch.OptionRule?, string?
  if setting.key ~= options.STRENGTH_KEY then
    setting.action, setting.option = map.targets[name].action, option
    if not (options.RULES[option] or option:find(".", 1, true)) then
      return nil, suggest.unknown("option or direction", option, options.RULES)
    end
    rule, problem = options.rule(option)
  end
  if not rule then return nil, problem end
  local value, doubt = typed_options.read(rule, written, map)
  if doubt then return nil, doubt end
  if not setting.action then return options.check_strength(value) end
  return options.check_change(setting.action, option, value)
end

---@param number integer of the line that now counts for it
local function let_count(self, key, number)
  if self.applied[key] then
    self.messages[self.applied[key]] = ("line %d sets %s again"):format(number, key)
  else
    self.applied_count = self.applied_count + 1
  end
  self.applied[key] = number
end

---Applies a line, or has it wait.
---@param self latch.Loading
---@param setting latch.Setting
---@return boolean is_applied
local function try(self, setting)
  local key, number, setup, problem = setting.key, setting.number, self.setups[setting.action], nil
  if setting.lane then
    local bindings = action.with_fixed(setting.action, setting.lane, setting.value)
    setup, problem = action.with_lane(setting.action, setup, setting.lane, bindings)
  elseif setting.option then
    setup = action.with_option(setup, setting.option, setting.value)
    problem = options.clash(setup)
  end
  self.messages[number], self.waiting[key] = problem, problem and setting
  if problem then return false end
  let_count(self, key, number)
  if setup then
    self.setups[setting.action] = setup
  else
    self.rumble_strength = setting.value
  end
  return true
end

---@param self latch.Loading
---@param number integer
---@param line string
---@return string? problem if the line is bad whatever the others say
local function read_line(self, number, line)
  local axis_key, fields, flaw = calibration.read(line)
  if axis_key then
    if not fields then self.kept.numbers[axis_key] = number end
    if fields then self.calibrations[axis_key] = fields end
    return flaw or let_count(self, axis_key, number)
  end
  local key, written, is_loose = names.split(self.map, line)
  if not key then
    key = kept.key_of_unknown(line)
    self.kept[key and "numbers" or "junk"][key or line] = number
    return names.problem(self.map, line)
  end
  local setting = { key = key, number = number }
  local value, problem = read_value(self, setting, written)
  if problem then
    self.kept.numbers[key] = number
    return problem
  end
  -- A release that did not understand a loosely typed name has kept its line at the end of the
  -- file, behind what the player has chosen since. So an exact name wins, even an earlier one.
  if is_loose and self.exact[key] then
    return ("line %d sets %s by its exact name"):format(self.exact[key], key)
  end
  setting.value, self.exact[key] = value, not is_loose and number or nil
  try(self, setting)
end

---Tries the waiting lines, in their order, for as long as one succeeds. The rest are kept.
---@param self latch.Loading
local function retry(self)
  local settings = {}
  for _, setting in pairs(self.waiting) do
    settings[#settings + 1] = setting
  end
  table.sort(settings, function(first, second)
    return first.number < second.number
  end)
  repeat
    local has_changed = false
    for _, setting in ipairs(settings) do
      if self.waiting[setting.key] and try(self, setting) then has_changed = true end
    end
  until not has_changed
  for key, setting in pairs(self.waiting) do
    if setting.number > (self.kept.numbers[key] or 0) then
      self.kept.numbers[key], self.kept.clashes[key] = setting.number, self.setups[setting.action]
    end
  end
end

---Whether a name is that of a setting, as `save` spells it.
local function is_exact(map, name)
  if not name:find(".", 1, true) or map.targets[name] then return map.targets[name] end
  local key, owner = options.split(name)
  if owner == "calibration" or name == options.STRENGTH_KEY then return true end
  local option, prefix = options.split(key)
  return options.RULES[option] and map.targets[owner] and (not prefix or prefixes.KNOWN[prefix])
end

---Reads only the last line for each exact name, and keeps those with other names.
---@param self latch.Loading
---@param lines fun(): integer?, string
---@return integer count of the lines that it has had
local function skim(self, lines)
  local count, numbers, last_lines, order = 0, self.kept.numbers, {}, {}
  for number, line in lines do
    local key = kept.key_of_unknown(line)
    if not key then
      self.kept.junk[line] = number
    elseif last_lines[key] or not numbers[key] and is_exact(self.map, key:sub(1, -2)) then
      order[key], last_lines[key] = number, line
    else
      numbers[key] = number
    end
    count = count + 1
  end
  local keys = tables.sorted_keys(order)
  table.sort(keys, function(first, second)
    return order[first] < order[second]
  end)
  for _, key in ipairs(keys) do
    read_line(self, order[key], last_lines[key])
  end
  return count
end

---The problems in the order of their lines. One more stands for all those past the limit.
---@param last_number integer of the last line that was not skimmed
---@param count integer of all the problems
local function list_problems(messages, last_number, count)
  local problems = {}
  for number = 1, last_number do
    problems[#problems + 1] = messages[number] and { line = number, message = messages[number] }
  end
  if count > #problems then
    local message = ("%d more were not applied, from this line on"):format(count - #problems)
    problems[#problems + 1] = { line = last_number + 1, message = message }
  end
  return problems
end

---@param map latch.Map
---@return latch.Loading
local function begin(map)
  local self = { map = map, kept = kept.none(), rumble_strength = options.STRENGTH_RULE.default }
  self.setups, self.messages, self.applied, self.exact, self.waiting = {}, {}, {}, {}, {}
  self.calibrations, self.items, self.applied_count = {}, {}, 0
  for _, each in ipairs(map.actions) do
    self.setups[each] = each.declared
  end
  return self
end

---@param self latch.Loading
---@param contents string
---@return table<integer, string> bad_lines by number, those that are bad whatever the others say
local function read_all(self, contents)
  local lines, count, last_number, bad_lines = settings_text.lines(contents), 0, 0, {}
  for number, line in lines do
    local problem = read_line(self, number, line)
    if problem then
      self.messages[number], bad_lines[number] = problem, line
    end
    count, last_number = count + 1, number
    if count - self.applied_count >= MOST_PROBLEMS then break end
  end
  count = count + skim(self, lines)
  retry(self)
  self.problems = list_problems(self.messages, last_number, count - self.applied_count)
  return bad_lines
end

---Changes nothing.
---@param map latch.Map
---@param contents string one that settings_text does not refuse
---@return latch.Loading
function loading.read(map, contents)
  local self, searches = begin(map), 0
  local bad_lines = suggest.without_search(read_all, self, contents)
  for _, problem in ipairs(self.problems) do
    local line = searches < PROBLEMS_WITH_SUGGESTIONS and bad_lines[problem.line]
    if line then
      problem.message, searches = read_line(begin(map), 1, line) or problem.message, searches + 1
    end
  end
  if self.problems[1] or next(self.calibrations) then self.kept.contents = contents end
  return self
end

return loading
