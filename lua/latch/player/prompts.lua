-- The calls that give labels and prompts.
local answers = require "latch.player.answers"
local binding = require "latch.source.binding"
local check = require "latch.base.check"
local core = require "latch.core"
local declaration = require "latch.action.declaration"
local devices = require "latch.device.devices"
local equipment = require "latch.player.equipment"
local glyphs = require "latch.player.glyphs"
local showing = require "latch.player.showing"
local suggest = require "latch.base.suggest"
local tables = require "latch.base.tables"

---@alias latch.PromptDevice latch.DeviceName|latch.Family|latch.PadKind|"steamdeck"

---@class latch.Controls
local Controls = {}

---@class latch.Input
local Input = {}

local function joined(parts)
  local written
  for _, part in ipairs(parts) do
    written = written and written .. part.separator .. part.label or part.label
  end
  return written
end

local function scope_of(device)
  return device ~= nil and showing.scope(device) or nil
end

---@param controls latch.Controls
---@param source any
---@param device any
---@return latch.Glyph[]
local function source_parts(controls, source, device)
  local state = core.state(controls, core.classes.controls)
  local chord = binding.check(source, state.map.zones)
  return showing.add({}, state.input, chord, showing.kind_for(controls, scope_of(device)))
end

---@param controls latch.Controls
---@param name any
---@param device any
---@return latch.Glyph[]
local function action_parts(controls, name, device)
  local target = declaration.target(core.state(controls, core.classes.controls).map, name)
  return showing.prompt(controls, target, scope_of(device))
end

---The label of an action's first binding on a device, by default the one in use, or nil.
---@param name string
---@param device? latch.PromptDevice
---@return string?
function Controls:prompt(name, device)
  return joined(action_parts(self, name, device))
end

---The prompt of an action, or the label of a source, in parts.
---@param name string
---@param device? latch.PromptDevice
---@return latch.Glyph[]
function Controls:glyphs(name, device)
  local is_source = type(name) == "string" and name:find ":"
  return (is_source and source_parts or action_parts)(self, name, device)
end

---What is printed on a key, or on a button of the pad that this player last used.
---@param source string
---@param device? latch.PromptDevice another pad to label for
---@return string
function Controls:label(source, device)
  return joined(source_parts(self, source, device)) --[[@as string]]
end

---The device that prompts are for: what `prefer` was given, or else the one in use. The keyboard
---stands for the mouse too.
---@return latch.PromptDevice?
function Controls:prompt_device()
  return showing.device(self)
end

---Pins the prompts to a device or a kind of pad. With nil they follow the player again.
---@param device? latch.PromptDevice
function Controls:prefer(device)
  local state = core.state(self, core.classes.controls)
  state.preferred, state.answers = scope_of(device) or false, false
end

---What is printed on a key or button.
---@param source string
---@param device? latch.PromptDevice the pad to label for; by default the first that is connected
---@return string
function Input:label(source, device)
  local zones = core.state(self, core.classes.input).zone_sources
  local scope = scope_of(device) or { devices = devices.ALL }
  local kind = scope.kind or equipment.kind(self, scope.devices)
  return joined(showing.add({}, self, binding.check(source, zones), kind)) --[[@as string]]
end

---Replaces the translations, by glyph. With no argument, it gives every label as it is shown.
---@param translations? table<string, string>
---@return table<string, string>?
---@overload fun(self: latch.Input): table<string, string>
function Input:labels(translations)
  local state = core.state(self, core.classes.input)
  local labels, checked = glyphs.labels(state.zone_sources), {}
  if translations == nil then return tables.copy(state.translations or {}, labels) end
  for glyph, label in pairs(check.type(translations, "translations", "table")) do
    local is_known = labels[check.type(glyph, "a glyph", "string")] or glyph:find "^key_u%x%x%x%x+$"
    if not is_known then core.raise(suggest.unknown("glyph", glyph, labels)) end
    checked[glyph] = check.type(label, "the label of " .. glyph, "string")
  end
  state.translations = checked
end

return {
  Controls = answers.remembering(Controls, "prompt glyphs label"),
  Input = answers.remembering(Input, "label"),
}
