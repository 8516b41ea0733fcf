-- Saving what differs from the declaration, and loading it again.
local action = require "latch.action.action"
local binding = require "latch.source.binding"
local options = require "latch.action.options"
local settings_text = require "latch.settings.settings_text"
local suggest = require "latch.base.suggest"
local tables = require "latch.base.tables"
local text = require "latch.base.text"

---@class latch.Problem
---@field line integer
---@field message string

---One line that was understood on its own.
---@class (private) latch.Change
---@field line latch.SettingsLine
---@field action latch.Action
---@field lane integer?
---@field option string?
---@field value any the lane's bindings, or the option's value
---@field earlier latch.Change? the one before it with the same key

---@class (private) latch.Loading
---@field map latch.Map
---@field setups table<latch.Action, latch.Setup>
---@field problems latch.Problem[]
---@field messages table<latch.SettingsLine, string>
---@field problem_count integer
---@field kept table<string, latch.SettingsLine> by key, the lines that could not be applied

local settings = {}

-- Working out suggestions takes time in proportion to the number of names.
local PROBLEMS_WITH_SUGGESTIONS = 10
local OPTION_NAMES = tables.sorted_keys(options.RULES)

---@param key string
---@param value string
---@return string
local function line_of(key, value)
  return value == "" and key .. " =" or key .. " = " .. value
end

---Whether dropping the option's line would change what the action does.
---@param each latch.Action
---@param setup latch.Setup
---@param name string
---@return boolean
local function option_differs(each, setup, name)
  local declared = each.declared.options[name]
  if options.same(setup.options[name], declared) then return false end
  if name == "deadzone" and not declared and not options.default_dead_zone(setup) then
    return true
  end
  local without = action.with_option(setup, name, declared)
  if options.clash(without) then return true end
  return not options.same(options.get(setup, name), options.get(without, name))
end

---@param each latch.Action
---@param setup latch.Setup
---@param add fun(key: string, value: string)
local function write_action(each, setup, add)
  for lane = 0, #each.directions do
    local written = table.concat(binding.texts(setup.lanes[lane]), ", ")
    if written ~= table.concat(binding.texts(each.declared.lanes[lane]), ", ") then
      add(lane == 0 and each.name or each.name .. "." .. each.directions[lane], written)
    end
  end
  for _, name in ipairs(OPTION_NAMES) do
    if option_differs(each, setup, name) then
      add(each.name .. "." .. name, settings_text.write_option(options.get(setup, name)))
    end
  end
end

---@param first { number: integer }
---@param second { number: integer }
---@return boolean
local function by_number(first, second)
  return first.number < second.number
end

---A line that clashed with its action could apply at the next load, once that action has changed.
---@param state latch.ControlsState
---@param line latch.SettingsLine
---@return boolean
local function is_outdated(state, line)
  return line.refused_by ~= nil and state.setups[line.refused_by.action] ~= line.refused_by.setup
end

---@param state latch.ControlsState
---@return string
function settings.save(state)
  local lines, kept = { settings_text.HEADER }, tables.copy(state.kept)
  local function add(key, value)
    lines[#lines + 1] = line_of(key, value)
    kept[key] = nil
  end
  for _, each in ipairs(state.map.actions) do
    if state.setups[each] ~= each.declared then write_action(each, state.setups[each], add) end
  end
  local strays = {}
  for _, line in pairs(kept) do
    if not is_outdated(state, line) then strays[#strays + 1] = line end
  end
  table.sort(strays, by_number)
  for _, line in ipairs(strays) do
    lines[#lines + 1] = line.text
  end
  return table.concat(lines, "\n") .. "\n"
end

---@param loading latch.Loading
---@param line latch.SettingsLine
---@param message string
local function report(loading, line, message)
  loading.messages[line], loading.problem_count = message, loading.problem_count + 1
end

---Of the lines for one key, the last is kept. A line with no key is kept under its text, behind
---a sign that no key has.
---@param loading latch.Loading
---@param line latch.SettingsLine
---@param message string
local function refuse(loading, line, message)
  report(loading, line, message)
  local key = line.key or ("=" .. line.text)
  if not loading.kept[key] or by_number(loading.kept[key], line) then loading.kept[key] = line end
end

---@param loading latch.Loading
---@param line latch.SettingsLine
---@return latch.Change?
---@return string? problem
local function understand(loading, line)
  local key = line.key
  if not key then return nil, 'expected "name = value", got ' .. suggest.quote(line.text) end
  local targets, is_terse = loading.map.targets, loading.problem_count >= PROBLEMS_WITH_SUGGESTIONS
  local name, part = key:match "^([^.]*)%.(.*)$"
  name, part = text.trim(name or key), part and text.fold(text.trim(part))
  if not targets[name] then
    return nil, suggest.unknown("action", name, not is_terse and targets or nil)
  end
  line.key = part and name .. "." .. part or name
  if line.value:find "^[\"']" then return nil, "write the value without quotes" end
  local change = { line = line, action = targets[name].action }
  local problem
  if targets[line.key] then
    change.lane = targets[line.key].lane
    if line.hides_source then return nil, 'put commas between sources: ";" starts a comment' end
    local written = settings_text.items(line.value, action.MOST_BINDINGS)
    change.value, problem = action.parse_list(written, is_terse)
  elseif options.RULES[part] then
    change.option = part
    change.value, problem = settings_text.read_option(part, line.value)
    if not problem then
      problem = select(2, options.check(change.action.type, part, change.value))
    end
  else
    problem = suggest.unknown("option or direction", part, not is_terse and options.RULES or nil)
  end
  return not problem and change or nil, problem
end

---@param setup latch.Setup
---@param change latch.Change
---@return latch.Setup?
---@return string? problem
local function changed_by(setup, change)
  if change.lane then return action.with_lane(change.action, setup, change.lane, change.value) end
  local changed = action.with_option(setup, change.option, change.value)
  return changed, options.clash(changed)
end

---Whether only the action's other options or bindings stand in its way, and not its type.
---@param change latch.Change
---@return boolean
local function could_apply(change)
  return not change.lane or changed_by({ lanes = {}, options = {} }, change) ~= nil
end

---Tries the changes that failed again for as long as another succeeds: it may have made room, or
---replaced the declared value that they clashed with.
---@param setup latch.Setup
---@param changes latch.Change[]
---@return latch.Setup
---@return table<latch.Change, string> problems of those that failed in the end
local function try(setup, changes)
  local problems = {}
  repeat
    local failed, count = {}, #changes
    for _, change in ipairs(changes) do
      local changed, problem = changed_by(setup, change)
      problems[change] = problem
      if problem then failed[#failed + 1] = change end
      setup = not problem and changed or setup
    end
    changes = failed
  until #changes == count or #changes == 0
  return setup, problems
end

---@param loading latch.Loading
---@param winner latch.Change
local function report_earlier(loading, winner)
  local message = ("line %d sets %s again"):format(winner.line.number, winner.line.key)
  local change = winner.earlier
  while change do
    report(loading, change.line, message)
    change = change.earlier
  end
end

---Applies the last line for each key, or if that cannot be applied, the one before it.
---@param loading latch.Loading
---@param each latch.Action
---@param changes latch.Change[]
local function apply(loading, each, changes)
  local outcome = { action = each }
  while #changes > 0 do
    local setup, problems = try(loading.setups[each], changes)
    local fallbacks = {}
    for _, change in ipairs(changes) do
      if problems[change] then
        refuse(loading, change.line, problems[change])
        change.line.refused_by = could_apply(change) and outcome or nil
        fallbacks[#fallbacks + 1] = change.earlier
      else
        report_earlier(loading, change)
      end
    end
    loading.setups[each], outcome.setup, changes = setup, setup, fallbacks
  end
end

---Understands each line, and lists the last one for each key.
---@param loading latch.Loading
---@param lines latch.SettingsLine[]
---@return table<latch.Action, latch.Change[]>
local function gather(loading, lines)
  local places, by_action = {}, {}
  for _, line in ipairs(lines) do
    local change, problem = understand(loading, line)
    if change then
      local changes = by_action[change.action] or {}
      local place = places[line.key] or #changes + 1
      change.earlier, changes[place] = changes[place], change
      by_action[change.action], places[line.key] = changes, place
    else
      refuse(loading, line, problem --[[@as string]])
    end
  end
  return by_action
end

---Works out what a text asks for, and changes nothing.
---@param map latch.Map
---@param contents string one that settings_text does not refuse
---@return latch.Loading
function settings.read(map, contents)
  local loading =
    { map = map, setups = {}, problems = {}, messages = {}, problem_count = 0, kept = {} }
  local lines = settings_text.lines(contents)
  local changes = gather(loading, lines)
  for _, each in ipairs(map.actions) do
    loading.setups[each] = each.declared
    if changes[each] then apply(loading, each, changes[each]) end
  end
  for _, line in ipairs(lines) do
    local message = loading.messages[line]
    if message then table.insert(loading.problems, { line = line.number, message = message }) end
  end
  return loading
end

return settings
