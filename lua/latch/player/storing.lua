-- The methods of a Controls that save and load its settings.
local calibration = require "latch.settings.calibration"
local check = require "latch.base.check"
local core = require "latch.core"
local files = require "latch.base.files"
local loading = require "latch.settings.loading"
local saving = require "latch.settings.saving"
local settings_text = require "latch.settings.settings_text"
local tables = require "latch.base.tables"
local wiring = require "latch.action.wiring"

---@class latch.Controls
local Controls = {}

local SAVE_OPTIONS = { overwrite = check.rule(false, check.type, "boolean") }

local function state_of(controls)
  return core.state(controls, core.classes.controls)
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
  local calibrate = calibration.prepare(state, loaded)
  wiring.install(self, state, loaded.setups)
  core.rumble_strength(self, loaded.rumble_strength)
  calibrate()
  state.kept = loaded.kept
  return loaded.problems
end

local function files_of(controls)
  return core.state(state_of(controls).input, core.classes.input).files
end

---@return string? contents
---@return string? message
local function read_file(controls, path)
  local system, most = files_of(controls), settings_text.MOST_BYTES + 1
  local contents, message, is_missing = files.read(system, path, most)
  if is_missing then return "" end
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
  local contents = Controls.save(self)
  if not check.options(given, "save_file", SAVE_OPTIONS).overwrite then
    local _, message = read_file(self, path)
    if message then return nil, message end
  end
  local refusal = settings_text.refusal(contents)
  if refusal then return nil, refusal end
  local real_path, message = files.place_for(files_of(self), path)
  if not real_path then return nil, message end
  return core.replace_file(real_path, contents)
end

local methods = tables.copy(Controls)

-- Lua would drop a path that is given to `save`, and the settings would never reach the file.
methods.save = function(self, path)
  if path ~= nil then
    core.raise "save gives the text and takes no path: save_file writes a file"
  end
  return Controls.save(self)
end

return methods
