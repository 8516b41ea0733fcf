-- Giving a Controls a new declaration. All that can fail is done to a new Controls, with which the
-- old one then changes places.
local core = require "latch.core"
local declaration = require "latch.action.declaration"
local devices = require "latch.device.devices"
local loading = require "latch.settings.loading"
local saving = require "latch.settings.saving"
local stack = require "latch.player.stack"
local tables = require "latch.base.tables"

-- The fields of a Controls' state that come of its declaration.
local DECLARED =
  { "map", "cells", "names", "index", "resolve", "setups", "stack", "answers", "whys" }

---@param controls latch.Controls
---@param given any
---@param create fun(input: latch.Input, map: latch.Map, ...: table): latch.Controls
return function(controls, given, create)
  local state = core.state(controls, core.classes.controls)
  local old, map = state.map, declaration.compile(given, state.map.zones)
  if old.share_keys then old.share_keys(map) end
  local loaded = loading.read(map, saving.write(state, core.rumble_strength(controls)))
  local numbers = tables.map(old.contexts, function(context)
    return (map.contexts_by_name[context.name] or { number = 0 }).number
  end)
  local fresh = create(state.input, map, {}, loaded.setups)
  local fresh_state = core.state(fresh, core.classes.controls)
  for _, number in ipairs(state.stack) do
    local context = map.contexts[numbers[number]]
    if context then stack.add(map, fresh_state.stack, context) end
  end
  core.restack(fresh, fresh_state.stack)
  local has_other_devices = devices.bits(map.devices) ~= devices.bits(old.devices)
  core.hand_over(controls, fresh, numbers)
  for place = 1, #DECLARED do
    state[DECLARED[place]] = fresh_state[DECLARED[place]]
  end
  state.kept = loaded.kept
  if has_other_devices then controls:assign(tables.sorted_keys(map.devices)) end
end
