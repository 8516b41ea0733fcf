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
---@field values any[] each line's value for the option, its bindings, or why those do not fit
---@field numbers integer[] each line's

---@class (private) latch.Loading
---@field map latch.Map
---@field setups table<latch.Action, latch.Setup>
---@field problems latch.Problem[]
---@field messages table<integer, string> by the number of a line, why it was not applied
---@field kept latch.Kept
---@field settings table<string, latch.Setting> by key
---@field misread_count integer
---@field rumble_strength number

local loading = {}

-- Working out suggestions takes time in proportion to the number of names.
local PROBLEMS_WITH_SUGGESTIONS = 10
local MOST_PROBLEMS = 100000
local SHORT_BYTES = 2

---@param self latch.Loading
---@param key string in its plain spelling
---@param is_terse boolean
---@return latch.Setting?
---@return string? problem if it names no direction or option of its action
local function new_setting(self, key, is_terse)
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
  local plain, hides_source = settings_text.without_comment(written, self.map.zones)
  if setting.rule then
    local value, problem = typed_options.read(setting.rule, plain)
    if problem then return nil, problem end
    if not setting.action then return options.check_strength(value) end
    return options.check_change(setting.action, setting.option, value)
  end
  if hides_source then return nil, 'put commas between sources: ";" starts a comment' end
  local bindings, problem = typed_sources.read(plain, is_terse, self.map.zones)
  if not bindings then return nil, problem end
  return action.misfit(setting.action, setting.lane, bindings) or bindings
end

---@param self latch.Loading
---@param line string
---@param is_terse boolean leaves suggestions out of the problem
---@return string? problem
---@return string? key if the line names a known action, or the rumble strength
---@return any value
---@return boolean? is_loose
local function understand(self, line, is_terse)
  local key, written, is_loose = names.split(self.map, line)
  if not key then return names.problem(self.map, line, is_terse) end
  ---@type latch.Setting?, string?
  local setting, unknown = self.settings[key], nil
  if not setting then
    setting, unknown = new_setting(self, key, is_terse)
  end
  if not setting then return unknown, key end
  local value, problem = read_value(self, setting, written, is_terse)
  return problem, key, value, is_loose
end

---The same, with suggestions for the first few problems. The shortest lines make the most, and
---there are so few different ones that they have to repeat, so each of those is read once.
---@param self latch.Loading
---@return fun(line: string): string?, string?, any, boolean?
local function line_reader(self)
  local problems, keys, values, loose = {}, {}, {}, {}
  return function(line)
    local is_short = #line <= SHORT_BYTES
    if is_short and (problems[line] or keys[line]) then
      return problems[line], keys[line], values[line], loose[line]
    end
    local is_terse = self.misread_count >= PROBLEMS_WITH_SUGGESTIONS
    local problem, key, value, is_loose = understand(self, line, is_terse)
    if is_short and (is_terse or not problem) then
      problems[line], keys[line], values[line], loose[line] = problem, key, value, is_loose
    end
    return problem, key, value, is_loose
  end
end

---A line with a loosely typed name gives way to an exact one, even an earlier. A release that did
---not understand it has kept it at the end of the file, behind what the player has chosen since.
---@param self latch.Loading
---@param setting latch.Setting
---@param number integer
---@param value any
---@param is_loose boolean?
---@return boolean is_first
local function add_line(self, setting, number, value, is_loose)
  if is_loose and setting.exact_number then
    self.messages[number] = ("line %d sets %s by its exact name"):format(
      setting.exact_number,
      setting.key
    )
    return false
  end
  local place = #setting.numbers + 1
  setting.numbers[place], setting.values[place] = number, value
  if not is_loose and not (setting.lane and type(value) == "string") then
    setting.exact_number = number
  end
  return place == 1
end

---Reads each line, and lists for each action the settings that have a line.
---@param self latch.Loading
---@param contents string
---@return table<latch.Action, latch.Setting[]>
local function gather(self, contents)
  local read_line, messages, by_action = line_reader(self), self.messages, {}
  for number, line in settings_text.lines(contents) do
    local problem, key, value, is_loose = read_line(line)
    if problem then
      self.misread_count = self.misread_count + 1
      messages[number] = self.misread_count <= MOST_PROBLEMS and problem or "not listed"
      if key then self.kept.numbers[key] = number end
    else
      local setting = self.settings[key]
      if add_line(self, setting, number, value, is_loose) and setting.action then
        by_action[setting.action] = by_action[setting.action] or {}
        table.insert(by_action[setting.action], setting)
      end
    end
  end
  return by_action
end

---A setup with the last line of a setting applied.
---@param setup latch.Setup
---@param setting latch.Setting
---@return latch.Setup?
---@return string? problem
local function changed_by(setup, setting)
  local value = setting.values[#setting.values]
  if setting.lane and type(value) == "string" then return nil, value end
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

---Takes the last line off a setting, and keeps it unless a later one with its key is kept.
---@param self latch.Loading
---@param setting latch.Setting
---@param clashing string[] gets the key if only the action's other settings stood in the way
local function refuse_last(self, setting, clashing)
  local number, value = table.remove(setting.numbers), table.remove(setting.values)
  if number <= (self.kept.numbers[setting.key] or 0) then return end
  self.kept.numbers[setting.key] = number
  if setting.option or type(value) ~= "string" then table.insert(clashing, setting.key) end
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
      refuse_last(self, setting, clashing)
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
  local self =
    { map = map, setups = {}, messages = {}, kept = kept.none(), settings = {}, misread_count = 0 }
  local by_action = gather(self, contents)
  for _, each in ipairs(map.actions) do
    self.setups[each] = by_action[each] and apply(self, each.declared, by_action[each])
      or each.declared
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
