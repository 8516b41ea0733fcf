-- Writing what differs from the declaration.
local action = require "latch.action.action"
local binding = require "latch.source.binding"
local kept = require "latch.settings.kept"
local options = require "latch.action.options"
local settings_text = require "latch.settings.settings_text"
local tables = require "latch.base.tables"

local saving = {}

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

---@param state latch.ControlsState
---@return string
function saving.write(state)
  local lines, written = { settings_text.HEADER }, {}
  local function add(key, value)
    lines[#lines + 1], written[key] = line_of(key, value), true
  end
  for _, each in ipairs(state.map.actions) do
    if state.setups[each] ~= each.declared then write_action(each, state.setups[each], add) end
  end
  kept.write(state, written, lines)
  return table.concat(lines, "\n") .. "\n"
end

return saving
