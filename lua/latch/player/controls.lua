-- Making a Controls, its context stack, its devices and its tracks.
local check = require "latch.base.check"
local core = require "latch.core"
local declaration = require "latch.action.declaration"
local devices = require "latch.device.devices"
local events = require "latch.device.events"
local kept = require "latch.settings.kept"
local on_use = require "latch.base.on_use"
local suggest = require "latch.base.suggest"
local tables = require "latch.base.tables"
local wiring = require "latch.action.wiring"

---@class (private) latch.ReaderState
---@field methods table
---@field map latch.Map
---@field cells table<string, integer> by name; the core fills this in
---@field names table<integer, string> by cell, likewise
---@field resolve fun(name: string): integer?, string?
---@field hz number

---@class (private) latch.ControlsState: latch.ReaderState
---@field input latch.Input
---@field setups table<latch.Action, latch.Setup>
---@field devices latch.DeviceSet
---@field stack integer[] the numbers of the contexts above the base
---@field kept latch.Kept
---@field calibrations table<string, number[]>|false those that it has loaded, by their keys
---@field preferred latch.Scope|false what the prompts are pinned to
---@field seat_device latch.Identity|false its seat's pad or joystick, which may be lost

local controls = {}

local NOT_INSTALLED = { lanes = {}, options = {} }

---@class latch.Actions
local Actions = {}

---@class latch.Controls
local Controls = {}

---@param self latch.Controls
---@return latch.ControlsState
local function state_of(self)
  return core.state(self, core.classes.controls)
end

---@param methods table
---@param map latch.Map
---@param hz number
---@param cells table<string, integer>
---@return latch.ReaderState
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
  return tables.map(state.map.actions, function(action)
    return action.name
  end)
end

---Makes an object with the same actions and queries, which packed steps drive.
---@return latch.Track
function Controls:track()
  local state = state_of(self)
  return core.new_track(self, reader_state(core.methods.track, state.map, state.hz, state.cells))
end

---Lists the tick's action edges in order.
---@param filter? latch.DeviceName[]
---@return fun(): latch.Event?
function Controls:events(filter)
  local state = state_of(self)
  return events.each(self, state.map.zones, filter, state.names)
end

---What became of the latest press of anything that an action is bound to.
---@param name string
---@return string sentence
---@return latch.Why
function Controls:why(name)
  return require "latch.player.why"(self, name)
end

---Changes the devices that it hears.
---@param list latch.DeviceName[]
function Controls:assign(list)
  local state, set = state_of(self), devices.set(list, "devices")
  core.assign(self, devices.bits(set))
  state.devices = set
  devices.want(state.input, set)
end

---@param state latch.ControlsState
---@param name any
---@return integer number
---@return integer? depth
local function find_context(state, name)
  local known = state.map.contexts_by_name
  local context = known[check.type(name, "context", "string")]
  if not context then core.raise(suggest.unknown("context", name, known)) end
  for depth, number in ipairs(state.stack) do
    if number == context.number then return number, depth end
  end
  return context.number
end

---Puts a context on top of the stack.
---@param name string
function Controls:push(name)
  local state = state_of(self)
  local number, depth = find_context(state, name)
  if depth then core.raise("context " .. suggest.quote(name) .. " is pushed already") end
  local stack = tables.copy(state.stack)
  stack[#stack + 1] = number
  core.restack(self, stack)
  state.stack = stack
end

---Takes a context off the stack, by default the top one.
---@param name? string
function Controls:pop(name)
  local state = state_of(self)
  local depth = #state.stack
  if name ~= nil then
    depth = select(2, find_context(state, name))
    if not depth then core.raise("context " .. suggest.quote(name) .. " is not pushed") end
  elseif depth == 0 then
    core.raise "there is no context to pop"
  end
  local stack = tables.copy(state.stack)
  table.remove(stack, depth)
  core.restack(self, stack)
  state.stack = stack
end

---The top context, or nil at the base.
---@return string?
function Controls:context()
  local state = state_of(self)
  local top = state.map.contexts[state.stack[#state.stack]]
  return top and top.name
end

check.publish(core.methods.controls, Controls)
check.publish(core.methods.controls, Actions)
check.publish(core.methods.track, Actions)
on_use.publish(core.methods.controls, "prompt prompt_device glyphs label prefer", function()
  return require("latch.player.prompts").Controls
end)
on_use.publish(core.methods.controls, "set get rumble_strength", function()
  return (require "latch.player.tuning")
end)
on_use.publish(core.methods.controls, "save load save_file load_file", function()
  return (require "latch.player.storing")
end)
local REBINDING = "bindings defaults bind rebind unbind replace reset conflicts capture"
on_use.publish(core.methods.controls, REBINDING, function()
  return (require "latch.player.rebinding")
end)

-- Those who come from baton call these.
local POLL = "call input:poll() once a frame, for all players"
local ADVICE = {
  update = POLL,
  poll = POLL,
  getRaw = 'ask the pad, as in input.pads[1]:raw "leftstick"',
  getActiveDevice = "call last_device()",
}
check.advise(core.methods.controls, "a Controls", ADVICE)

---@param input latch.Input
---@param map latch.Map
---@param heard latch.DeviceSet
---@return latch.Controls
function controls.create(input, map, heard)
  local state = reader_state(core.methods.controls, map, core.hz(input), {})
  ---@cast state latch.ControlsState
  state.input, state.devices, state.setups, state.stack = input, heard, {}, {}
  state.kept, state.preferred, state.seat_device = kept.none(), false, false
  state.calibrations = false
  local declared = {}
  for _, action in ipairs(map.actions) do
    -- A place for each now, so that installing has nothing left to allocate once the core has them.
    state.setups[action], declared[action] = NOT_INSTALLED, action.declared
  end
  local created = core.new_controls(input, state, wiring.schema(map.actions), map.contexts)
  wiring.install(created, state, declared)
  core.assign(created, devices.bits(heard))
  devices.want(input, heard)
  return created
end

return controls
