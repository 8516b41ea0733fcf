-- The methods of a Controls that an options screen uses.
local action = require "latch.action.action"
local binding = require "latch.source.binding"
local capture = require "latch.player.capture"
local check = require "latch.base.check"
local core = require "latch.core"
local declaration = require "latch.action.declaration"
local files = require "latch.base.files"
local kept = require "latch.settings.kept"
local loading = require "latch.settings.loading"
local options = require "latch.action.options"
local saving = require "latch.settings.saving"
local settings_text = require "latch.settings.settings_text"
local tables = require "latch.base.tables"
local wiring = require "latch.action.wiring"

require "latch.player.tuning"

---@class latch.Controls
local Controls = {}

local SAVE_OPTIONS = { overwrite = false }

---@param controls latch.Controls
---@return latch.ControlsState
local function state_of(controls)
  return core.state(controls, core.classes.controls)
end

---@param controls latch.Controls
---@param name any
---@return latch.ControlsState
---@return latch.Target
---@return latch.Setup
local function look_up(controls, name)
  local state = state_of(controls)
  local target = declaration.target(state.map, name)
  return state, target, state.setups[target.action]
end

---@param ... any
---@return latch.Binding[]
local function parse_arguments(...)
  local written = { ... }
  for position = 1, math.max(select("#", ...), 1) do
    if written[position] == nil then check.must(binding.parse(nil)) end
  end
  return check.must(action.parse_list(written))
end

---Gives an action or direction the bindings that `change` makes of its present ones.
---@param controls latch.Controls
---@param name any
---@param change fun(current: latch.Binding[], target: latch.Target): latch.Binding[]
local function change_lane(controls, name, change)
  local state, target, setup = look_up(controls, name)
  local bindings = change(setup.lanes[target.lane], target)
  local changed = check.must(action.with_lane(target.action, setup, target.lane, bindings))
  wiring.install(controls, state, { [target.action] = changed })
  kept.drop(state.kept, target.name)
end

---The sources of a direction, or of an action's list part, in canonical spelling.
---@param name string
---@return string[]
function Controls:bindings(name)
  local _, target, setup = look_up(self, name)
  return binding.texts(setup.lanes[target.lane])
end

---Adds sources.
---@param name string
---@param ... string
function Controls:bind(name, ...)
  local added = state_of(self) and parse_arguments(...)
  change_lane(self, name, function(current)
    local bindings = tables.copy(current)
    for _, each in ipairs(added) do
      bindings[#bindings + 1] = each
    end
    return bindings
  end)
end

---Replaces the sources of the families that are given: keyboard with mouse, touch, pads.
---@param name string
---@param ... string
function Controls:rebind(name, ...)
  local incoming = state_of(self) and parse_arguments(...)
  change_lane(self, name, function(current)
    return action.replace_families(current, incoming)
  end)
end

---Removes one source, or all that `bindings` lists.
---@param name string
---@param source? string
function Controls:unbind(name, source)
  change_lane(self, name, function(current)
    if source == nil then return {} end
    local removed, bindings = check.must(binding.parse(source)), {}
    for _, each in ipairs(current) do
      if each.text ~= removed.text then bindings[#bindings + 1] = each end
    end
    return bindings
  end)
end

---Restores the declaration of a direction, of an action with its options, or of everything.
---@param name? string
function Controls:reset(name)
  local state = state_of(self)
  local only = name ~= nil and declaration.target(state.map, name)
  if only and only.lane > 0 then
    return change_lane(self, name, function()
      return only.action.declared.lanes[only.lane]
    end)
  end
  local setups = {}
  for _, each in ipairs(only and { only.action } or state.map.actions) do
    setups[each] = each.declared
  end
  local left = kept.after_reset(state.kept, name)
  wiring.install(self, state, setups)
  if not only then core.rumble_strength(self, options.STRENGTH_RULE.default) end
  state.kept = left
end

---The other actions and directions that `source` would fire together with this one.
---@param name string
---@param source string
---@return string[] names
---@return table<string, string[]> bindings by those names, what to unbind to end the conflict
function Controls:conflicts(name, source)
  local state, names, bindings = look_up(self, name), {}, {}
  local found = core.conflicts(self, name, check.must(binding.parse(source)))
  for index = 1, #found, 2 do
    local other = state.map.targets[state.names[found[index]]]
    if not bindings[other.name] then
      names[#names + 1], bindings[other.name] = other.name, {}
    end
    local bound = state.setups[other.action].lanes[other.lane][found[index + 1]]
    table.insert(bindings[other.name], bound.text)
  end
  return names, bindings
end

---Listens for the next deliberate input. It ends any capture that the input has running.
---@param given? latch.CaptureOptions
---@return latch.Capture
function Controls:capture(given)
  return capture.start(self, given)
end

---What differs from the declaration, as text.
---@return string
function Controls:save()
  return saving.write(state_of(self), core.rumble_strength(self))
end

---Resets, and applies every good line. A text that cannot be read at all changes nothing.
---@param contents string
---@return latch.Problem[]? problems
---@return string? message
function Controls:load(contents)
  local state = state_of(self)
  local refusal = settings_text.refusal(check.type(contents, "the settings", "string"))
  if refusal then return nil, refusal end
  local loaded = loading.read(state.map, contents)
  wiring.install(self, state, loaded.setups)
  core.rumble_strength(self, loaded.rumble_strength)
  state.kept = loaded.kept
  return loaded.problems
end

---@param controls latch.Controls
---@return latch.Files|false
local function files_of(controls)
  return core.state(state_of(controls).input, core.classes.input).files
end

---@param controls latch.Controls
---@param path string
---@return string? contents
---@return string? message
local function read_file(controls, path)
  local contents, message = files.read(files_of(controls), path, settings_text.MOST_BYTES + 1)
  local refusal = contents and settings_text.refusal(contents)
  if refusal then return nil, path .. ": " .. refusal end
  return contents, message
end

---Loads a file. One that is missing counts as empty.
---@param path string
---@return latch.Problem[]? problems
---@return string? message
function Controls:load_file(path)
  local contents, message = read_file(self, path)
  if not contents then return nil, message end
  return Controls.load(self, contents)
end

---Replaces a file in one step. One that `load_file` would refuse stays, unless `overwrite` is set.
---@param path string
---@param given? { overwrite: boolean? }
---@return true? saved
---@return string? message
function Controls:save_file(path, given)
  local contents = saving.write(state_of(self), core.rumble_strength(self))
  local overwrite = check.options(given, "save_file", SAVE_OPTIONS).overwrite
  if not check.type(overwrite, "overwrite", "boolean") then
    local _, message = read_file(self, path)
    if message then return nil, message end
  end
  local refusal = settings_text.refusal(contents)
  if refusal then return nil, refusal end
  local real_path, message = files.place_for(files_of(self), path)
  if not real_path then return nil, message end
  return core.replace_file(real_path, contents)
end

check.publish(core.methods.controls, Controls)

-- Lua would drop a path that is given to `save`, and the settings would never reach the file.
core.methods.controls.save = core.guard(function(self, path)
  if path ~= nil then
    core.raise "save gives the text and takes no path: save_file writes a file"
  end
  return Controls.save(self)
end)
