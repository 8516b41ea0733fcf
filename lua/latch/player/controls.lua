-- Making a Controls, its devices and its tracks.
local check = require "latch.base.check"
local core = require "latch.core"
local declaration = require "latch.action.declaration"
local devices = require "latch.device.devices"
local events = require "latch.device.events"
local kept = require "latch.settings.kept"
local stack = require "latch.player.stack"
local tables = require "latch.base.tables"
local wiring = require "latch.action.wiring"

---@class (private) latch.ReaderState
---@field methods table
---@field map latch.Map
---@field cells table<string, integer> by name; the core fills this in
---@field names table<integer, string> by cell, likewise
---@field resolve fun(name: string): integer?, string?
---@field hz number
---@field listed string[]? what `actions` last gave

---@class (private) latch.ControlsState: latch.ReaderState
---@field input latch.Input
---@field setups table<latch.Action, latch.Setup>
---@field devices latch.DeviceSet
---@field stack integer[] the numbers of the contexts above the base
---@field stack_names string[] what `contexts` last gave
---@field answers table|false those that are remembered
---@field whys table<string, table> by name, the last answer of `why` and what that was made from
---@field kept latch.Kept
---@field overlays table<table, true>? its open menus and fields
---@field calibrations table<string, number[]>|false those that it has loaded, by their keys
---@field preferred latch.Scope|false what the prompts are pinned to
---@field seat_device latch.Identity|false its seat's pad or joystick, which may be lost

local controls = {}

---By a tool's name, what is told of each Controls that is made, be it for a game, a seat or a menu.
---@type table<string, fun(input: latch.Input, created: latch.Controls)?>
controls.watchers = {}

local NOT_INSTALLED = { lanes = {}, options = {} }

---@class latch.Actions
local Actions = {}

---@class latch.Controls
local Controls = {}

local function state_of(self)
  return core.state(self, core.classes.controls)
end

local function reader_state(methods, map, hz, cells)
  local function resolve(name)
    if cells[name] then return cells[name] end
    return nil, declaration.unknown(map, name)
  end
  return { methods = methods, map = map, cells = cells, names = {}, resolve = resolve, hz = hz }
end

---The names of the actions, sorted.
---@return string[]
function Actions:actions()
  local state = core.state(self, core.classes.controls + core.classes.track)
  state.listed = tables.reuse(state.listed, state.map.names)
  return state.listed
end

---Makes an object with the same actions and queries, which packed steps drive.
---@return latch.Track
function Controls:track()
  local state = state_of(self)
  return core.new_track(self, reader_state(core.methods.track, state.map, state.hz, state.cells))
end

---Lists the tick's action edges in order.
---@param filter? latch.Devices
---@return fun(): latch.Event?
function Controls:events(filter)
  local state = state_of(self)
  return events.each(self, state.map.zones, filter, state.names)
end

---Changes the devices that it hears.
---@param list latch.Devices
function Controls:assign(list)
  local state, set = state_of(self), devices.set(list, "devices")
  core.assign(self, devices.bits(set))
  state.devices, state.answers = set, false
  devices.want(state.input, set)
end

---Takes a new declaration. The player's settings, the stack, and what is held and unchanged stay.
---@param given latch.Declaration
function Controls:redeclare(given)
  require "latch.player.redeclare"(self, given, controls.create)
end

local METHODS = core.methods.controls
local PROMPTS = "prompt prompt_device glyphs label prefer"
local REBINDING = "bindings defaults bind rebind unbind replace reset conflicts capture"
check.publish(METHODS, stack.Controls)
check.publish(METHODS, Controls)
check.publish(METHODS, Actions)
check.publish(core.methods.track, Actions)
check.publish_on_use(METHODS, PROMPTS, "latch.player.prompts", "Controls")
check.publish_on_use(METHODS, REBINDING, "latch.player.rebinding")
check.publish_on_use(METHODS, "why", "latch.player.why")
check.publish_on_use(METHODS, "set get rumble_strength", "latch.player.tuning")
check.publish_on_use(METHODS, "save load save_file load_file", "latch.player.storing")

-- Those who come from baton call these.
local POLL = "call input:poll() once a frame, for all players"
local ADVICE = {
  update = POLL,
  poll = POLL,
  getRaw = 'ask the pad, as in input.pads[1]:raw "leftstick"',
  getActiveDevice = "call last_device()",
}
check.advise(METHODS, "a Controls", ADVICE)

---@param input latch.Input
---@param map latch.Map
---@param heard latch.DeviceSet
---@param setups table<latch.Action, latch.Setup>? by default the declared ones
---@return latch.Controls
function controls.create(input, map, heard, setups)
  local state = reader_state(core.methods.controls, map, core.hz(input), {})
  ---@cast state latch.ControlsState
  state.input, state.devices, state.setups, state.stack = input, heard, {}, {}
  state.kept, state.preferred, state.seat_device = kept.none(), false, false
  state.calibrations, state.stack_names, state.answers, state.whys = false, {}, false, {}
  local declared = {}
  for _, action in ipairs(map.actions) do
    -- A place for each now, so that installing has nothing left to allocate once the core has them.
    state.setups[action], declared[action] = NOT_INSTALLED, action.declared
  end
  local created = core.new_controls(input, state, wiring.schema(map.actions), map.contexts)
  wiring.install(created, state, setups or declared)
  core.assign(created, devices.bits(heard))
  devices.want(input, heard)
  for _, watch in pairs(controls.watchers) do
    watch(input, created)
  end
  return created
end

return controls
