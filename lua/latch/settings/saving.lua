-- Writing what differs from the declaration, and the lines that a load kept.
local action = require "latch.action.action"
local binding = require "latch.source.binding"
local calibration = require "latch.settings.calibration"
local options = require "latch.action.options"
local settings_text = require "latch.settings.settings_text"
local tables = require "latch.base.tables"

local saving = {}

---Whether dropping the option's line would change what the action does. That of one prefix always
---would: it holds against a later change to the action's own.
---@param each latch.Action
---@param setup latch.Setup
---@param key string
---@return boolean
local function option_differs(each, setup, key)
  local declared = each.declared.options[key]
  if tables.same(setup.options[key], declared) then return false end
  if not options.RULES[key] then return true end
  if key == "deadzone" and not declared and not options.default_dead_zone(setup) then
    return true
  end
  local without = action.with_option(setup, key, declared)
  if options.clash(without) then return true end
  for _, prefix in ipairs(options.prefixes(setup)) do
    if not tables.same(options.get(setup, key, prefix), options.get(without, key, prefix)) then
      return true
    end
  end
  return not tables.same(options.get(setup, key), options.get(without, key))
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
  for _, key in ipairs(tables.sorted_keys(setup.options)) do
    if option_differs(each, setup, key) then
      add(each.name .. "." .. key, settings_text.write_option(setup.options[key]))
    end
  end
end

---Adds the kept lines to a save, in their order. One that clashed with its action is left out once
---that has changed, or it could apply at the next load.
---@param written table<string, true> the keys that the save has a line for
local function write_kept(state, written, lines)
  local kept, wanted = state.kept, {}
  for key, number in pairs(kept.numbers) do
    local clash, owner = kept.clashes[key], state.map.targets[settings_text.split_key(key)]
    if not written[key] and (not clash or clash == state.setups[owner.action]) then
      wanted[number] = true
    end
  end
  for number, line in settings_text.lines(kept.contents) do
    if wanted[number] or kept.junk[line] == number then lines[#lines + 1] = line end
  end
end

---@param state latch.ControlsState
---@param rumble_strength number
---@return string
function saving.write(state, rumble_strength)
  local lines, written = { settings_text.HEADER }, {}
  local function add(key, value)
    lines[#lines + 1], written[key] = value == "" and key .. " =" or key .. " = " .. value, true
  end
  for _, each in ipairs(state.map.actions) do
    if state.setups[each] ~= each.declared then write_action(each, state.setups[each], add) end
  end
  if rumble_strength ~= options.STRENGTH_RULE.default then
    add(options.STRENGTH_KEY, settings_text.write_option(rumble_strength))
  end
  local calibrations = calibration.write(state)
  for _, key in ipairs(tables.sorted_keys(calibrations)) do
    add(key, calibrations[key])
  end
  write_kept(state, written, lines)
  return table.concat(lines, "\n") .. "\n"
end

return saving
