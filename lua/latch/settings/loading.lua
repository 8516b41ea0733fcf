-- Working out what a text of settings asks for. It can have half a million lines, so each is read
-- as it comes, and little more is held for it than its number and its value.
local action = require "latch.action.action"
local kept = require "latch.settings.kept"
local names = require "latch.settings.names"
local options = require "latch.action.options"
local settings_text = require "latch.settings.settings_text"
local suggest = require "latch.base.suggest"
local typed_options = require "latch.settings.typed_options"
local typed_sources = require "latch.settings.typed_sources"

---@class latch.Problem
---@field line integer
---@field message string

---The lines for one key that were understood on their own, in their order.
---@class (private) latch.Setting
---@field key string
---@field action latch.Action? nil for the rumble strength
---@field lane integer?
---@field option string?
---@field rule latch.OptionRule?
---@field exact_number integer? of its last line that spells the key as `save` does
---@field values any[] each line's value for the option, or its bindings
---@field numbers integer[] each line's

---@class (private) latch.Loading
---@field map latch.Map
---@field setups table<latch.Action, latch.Setup>
---@field problems latch.Problem[]
---@field messages table<integer, string> by the number of a line, why it was not applied
---@field kept latch.Kept
---@field settings table<string, latch.Setting> by key
---@field by_action table<latch.Action, latch.Setting[]> those that have a good line
---@field misread_count integer
---@field rumble_strength number

local loading = {}

-- Working out suggestions takes time in proportion to the number of names.
local PROBLEMS_WITH_SUGGESTIONS = 10
local MOST_PROBLEMS = 100000

---@param self latch.Loading
---@param key string in its plain spelling
---@param is_terse boolean
---@return latch.Setting?
---@return string? problem if it names no direction or option of its action
local function find_setting(self, key, is_terse)
  if self.settings[key] then return self.settings[key] end
  local target, setting = self.map.targets[key], { key = key }
  if key == options.STRENGTH_KEY then
    setting.rule = options.STRENGTH_RULE
  elseif target then
    setting.action, setting.lane = target.action, target.lane
  else
    local option, name = options.split(key)
    if not (options.RULES[option] or option:find(".", 1, true)) then
      return nil,
        suggest.unknown("option or direction", option, not is_terse and options.RULES or nil)
    end
    local rule, problem = options.rule(option, is_terse)
    if not rule then return nil, problem end
    setting.action, setting.option, setting.rule = self.map.targets[name].action, option, rule
  end
  setting.values, setting.numbers, self.settings[key] = {}, {}, setting
  return setting
end

---@param self latch.Loading
---@param setting latch.Setting
---@param written string
---@param is_terse boolean
---@return any value
---@return string? problem
local function read_value(self, setting, written, is_terse)
  if setting.rule then
    local value, problem = typed_options.read(setting.rule, written)
    if problem then return nil, problem end
    if not setting.action then return options.check_strength(value) end
    return options.check_change(setting.action, setting.option, value)
  end
  local bindings, problem = typed_sources.read(written, is_terse, self.map.zones)
  return bindings, problem or action.misfit(setting.action, setting.lane, bindings or {})
end

---Adds a line to its setting, unless it is bad whatever the other lines say.
---@param self latch.Loading
---@param number integer
---@param line string
---@return string? problem
---@return string? key if the line names a known action, or the rumble strength
local function add_line(self, number, line)
  local is_terse = self.misread_count >= PROBLEMS_WITH_SUGGESTIONS
  local key, written, is_loose = names.split(self.map, line)
  if not key then return names.problem(self.map, line, is_terse) end
  local setting, unknown = find_setting(self, key, is_terse)
  if not setting then return unknown, key end
  local value, problem = read_value(self, setting, written, is_terse)
  if problem then return problem, key end
  -- A release that did not understand a loosely typed name has kept its line at the end of the
  -- file, behind what the player has chosen since. So an exact name wins, even an earlier one.
  if is_loose and setting.exact_number then
    self.messages[number] = ("line %d sets %s by its exact name"):format(setting.exact_number, key)
    return nil
  end
  local place = #setting.numbers + 1
  setting.numbers[place], setting.values[place] = number, value
  setting.exact_number = not is_loose and number or nil
  if place == 1 and setting.action then
    self.by_action[setting.action] = self.by_action[setting.action] or {}
    table.insert(self.by_action[setting.action], setting)
  end
end

---A setup with the last line of a setting applied.
---@param setup latch.Setup
---@param setting latch.Setting
---@return latch.Setup?
---@return string? problem
local function changed_by(setup, setting)
  local value = setting.values[#setting.values]
  if setting.lane then return action.with_lane(setting.action, setup, setting.lane, value) end
  local changed = action.with_option(setup, setting.option, value)
  return changed, options.clash(changed)
end

---Tries the last line of each setting, and those that failed again for as long as another succeeds:
---it may have made room, or replaced the declared value that they clashed with.
---@param self latch.Loading
---@param setup latch.Setup
---@param settings latch.Setting[]
---@return latch.Setup
---@return latch.Setting[] failed
local function try(self, setup, settings)
  repeat
    local failed, count = {}, #settings
    for _, setting in ipairs(settings) do
      local changed, problem = changed_by(setup, setting)
      self.messages[setting.numbers[#setting.numbers]] = problem
      if problem then failed[#failed + 1] = setting end
      setup = not problem and changed or setup
    end
    settings = failed
  until #settings == count or #settings == 0
  return setup, settings
end

---@param self latch.Loading
---@param setting latch.Setting whose last line, if it has one left, was applied
local function report_earlier(self, setting)
  local numbers = setting.numbers
  if #numbers < 2 then return end
  local message = ("line %d sets %s again"):format(numbers[#numbers], setting.key)
  for place = 1, #numbers - 1 do
    self.messages[numbers[place]] = message
  end
end

---Applies the last line of each setting, or if that cannot be applied, the one before it.
---@param self latch.Loading
---@param setup latch.Setup
---@param settings latch.Setting[] of one action
---@return latch.Setup
local function apply(self, setup, settings)
  local waiting, clashing = settings, {}
  while #waiting > 0 do
    local failed
    setup, failed = try(self, setup, waiting)
    waiting = {}
    for _, setting in ipairs(failed) do
      local number = table.remove(setting.numbers)
      table.remove(setting.values)
      if number > (self.kept.numbers[setting.key] or 0) then
        self.kept.numbers[setting.key], clashing[#clashing + 1] = number, setting.key
      end
      if setting.numbers[1] then waiting[#waiting + 1] = setting end
    end
  end
  for _, setting in ipairs(settings) do
    report_earlier(self, setting)
  end
  for _, key in ipairs(clashing) do
    self.kept.clashes[key] = setup
  end
  return setup
end

---The problems in the order of their lines. One more stands for all those past the limit.
---@param messages table<integer, string>
---@return latch.Problem[]
local function list_problems(messages)
  local count, problems, number = 0, {}, 0
  for _ in pairs(messages) do
    count = count + 1
  end
  while #problems < math.min(count, MOST_PROBLEMS + 1) do
    repeat
      number = number + 1
    until messages[number]
    problems[#problems + 1] = { line = number, message = messages[number] }
  end
  if count > MOST_PROBLEMS then
    problems[#problems].message = ("%d more were not applied, from this line on"):format(
      count - MOST_PROBLEMS
    )
  end
  return problems
end

---Changes nothing.
---@param map latch.Map
---@param contents string one that settings_text does not refuse
---@return latch.Loading
function loading.read(map, contents)
  local self = { map = map, kept = kept.none(), misread_count = 0 }
  self.setups, self.messages, self.settings, self.by_action = {}, {}, {}, {}
  for number, line in settings_text.lines(contents) do
    local problem, key = add_line(self, number, line)
    if problem then
      self.misread_count = self.misread_count + 1
      self.messages[number] = self.misread_count <= MOST_PROBLEMS and problem or "not listed"
    end
    if key then self.kept.numbers[key] = number end
  end
  for _, each in ipairs(map.actions) do
    self.setups[each] = apply(self, each.declared, self.by_action[each] or {})
  end
  local strength = self.settings[options.STRENGTH_KEY]
  if strength then report_earlier(self, strength) end
  self.rumble_strength = strength and strength.values[#strength.values]
    or options.STRENGTH_RULE.default
  self.problems = list_problems(self.messages)
  if self.problems[1] then self.kept.contents = contents end
  return self
end

return loading
