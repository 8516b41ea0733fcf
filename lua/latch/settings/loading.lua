-- Working out what a text of settings asks for. It can have half a million lines, so each is read
-- as it comes, and little more is held for it than its number and its value.
local action = require "latch.action.action"
local kept = require "latch.settings.kept"
local options = require "latch.action.options"
local settings_text = require "latch.settings.settings_text"
local suggest = require "latch.base.suggest"

---@class latch.Problem
---@field line integer
---@field message string

---The lines for one key that were understood on their own, in their order.
---@class (private) latch.Setting
---@field key string
---@field action latch.Action
---@field lane integer?
---@field option string?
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

local loading = {}

-- Working out suggestions takes time in proportion to the number of names.
local PROBLEMS_WITH_SUGGESTIONS = 10
local MOST_PROBLEMS = 100000
local SHORT_BYTES = 2
local QUOTES = { [("'"):byte()] = true, [('"'):byte()] = true }

---@param self latch.Loading
---@param key string in its plain spelling
---@param owner latch.Action
---@param part string?
---@return latch.Setting? nil if the part is no direction or option
local function setting_for(self, key, owner, part)
  local target = self.map.targets[key]
  if not self.settings[key] and (target or options.RULES[part]) then
    self.settings[key] = {
      key = key,
      action = owner,
      lane = target and target.lane,
      option = not target and part or nil,
      values = {},
      numbers = {},
    }
  end
  return self.settings[key]
end

---@param setting latch.Setting
---@param written string
---@param is_terse boolean
---@return any value
---@return string? problem
local function read_value(setting, written, is_terse)
  local plain, hides_source = settings_text.without_comment(written)
  if setting.option then
    local value, problem = settings_text.read_option(setting.option, plain)
    return value, problem or select(2, options.check(setting.action.type, setting.option, value))
  end
  if hides_source then return nil, 'put commas between sources: ";" starts a comment' end
  local items = settings_text.items(plain, action.MOST_BINDINGS)
  local bindings, problem = action.parse_list(items, is_terse)
  if not bindings then return nil, problem end
  return action.misfit(setting.action, setting.lane, bindings) or bindings
end

---@param self latch.Loading
---@param line string
---@param is_terse boolean leaves suggestions out of the problem
---@return string? problem
---@return string? key if the line names a known action
---@return any value
local function understand(self, line, is_terse)
  local key, written = settings_text.split(line)
  if not key then return 'expected "name = value", got ' .. suggest.quote(line) end
  ---@type latch.Setting?, string?
  local setting, part = self.settings[key], nil
  if not setting then
    local targets, name, own_part = self.map.targets, settings_text.split_key(key)
    part = own_part
    if not targets[name] then
      return suggest.unknown("action", name, not is_terse and targets or nil)
    end
    key = part and name .. "." .. part or name
    setting = setting_for(self, key, targets[name].action, part)
  end
  if QUOTES[written:byte()] then return "write the value without quotes", key end
  if not setting then
    local known = not is_terse and options.RULES or nil
    return suggest.unknown("option or direction", part --[[@as string]], known), key
  end
  local value, problem = read_value(setting, written, is_terse)
  return problem, key, value
end

---The same, with suggestions for the first few problems. The shortest lines make the most, and
---there are so few different ones that they have to repeat, so each of those is read once.
---@param self latch.Loading
---@return fun(line: string): string?, string?, any
local function line_reader(self)
  local problems, keys, values = {}, {}, {}
  return function(line)
    local is_short = #line <= SHORT_BYTES
    if is_short and (problems[line] or keys[line]) then
      return problems[line], keys[line], values[line]
    end
    local is_terse = self.misread_count >= PROBLEMS_WITH_SUGGESTIONS
    local problem, key, value = understand(self, line, is_terse)
    if is_short and (is_terse or not problem) then
      problems[line], keys[line], values[line] = problem, key, value
    end
    return problem, key, value
  end
end

---Reads each line, and lists for each action the settings that have a line.
---@param self latch.Loading
---@param contents string
---@return table<latch.Action, latch.Setting[]>
local function gather(self, contents)
  local read_line, messages, by_action = line_reader(self), self.messages, {}
  for number, line in settings_text.lines(contents) do
    local problem, key, value = read_line(line)
    if problem then
      self.misread_count = self.misread_count + 1
      messages[number] = self.misread_count <= MOST_PROBLEMS and problem or "not listed"
      if key then self.kept.numbers[key] = number end
    else
      local setting = self.settings[key]
      local place = #setting.numbers + 1
      setting.numbers[place], setting.values[place] = number, value
      if place == 1 then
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
  self.problems = list_problems(self.messages)
  if self.problems[1] then self.kept.contents = contents end
  return self
end

return loading
