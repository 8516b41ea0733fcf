-- The methods of a Controls that read and change its options.
local action = require "latch.action.action"
local answers = require "latch.player.answers"
local check = require "latch.base.check"
local core = require "latch.core"
local declaration = require "latch.action.declaration"
local options = require "latch.action.options"
local wiring = require "latch.action.wiring"

---@class latch.Controls
local Controls = {}

local function check_option_name(target, option)
  if target.lane > 0 then
    core.raise(("a direction has no options of its own: use %q"):format(target.action.name))
  end
  check.must(options.rule(check.type(option, "option", "string")))
end

---Changes an option, or with a name such as "pad.scale" that of one prefix. nil restores the
---declared value.
---@param name string
---@param option string
---@param value any
function Controls:set(name, option, value)
  local state = core.state(self, core.classes.controls)
  local target = declaration.target(state.map, name)
  if option == "type" then core.raise "the type of an action cannot change" end
  check_option_name(target, option)
  if value == nil then
    value = target.action.declared.options[option]
  else
    value = check.must(options.check_change(target.action, option, value))
  end
  local changed = action.with_option(state.setups[target.action], option, value)
  local key = name .. "." .. option
  wiring.install(self, state, { [target.action] = check.must(changed, options.clash(changed)) })
  state.kept.numbers[key] = nil
end

---An option's value, given or by default, or the action's `type`. That of one prefix falls back to
---the action's.
---@param name string
---@param option string
---@return any
function Controls:get(name, option)
  local state = core.state(self, core.classes.controls)
  local target = declaration.target(state.map, name)
  if type(option) ~= "string" then
    core.raise "get needs the name of an option: value and vector read the action itself"
  end
  if option == "type" then return target.lane > 0 and "button" or target.action.type end
  check_option_name(target, option)
  return options.get(state.setups[target.action], options.split(option))
end

---The share of its strength that `controls:rumble` has, after setting it if one is given.
---@param strength? number from 0 to 1
---@return number
function Controls:rumble_strength(strength)
  local state = core.state(self, core.classes.controls)
  if strength ~= nil then
    core.rumble_strength(self, check.must(options.check_strength(strength)))
    state.kept.numbers[options.STRENGTH_KEY] = nil
  end
  return core.rumble_strength(self)
end

return answers.remembering(Controls, "get")
