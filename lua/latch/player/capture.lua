-- Listening for the next deliberate input. src/core/filter/capture.h has the rules.
local binding = require "latch.source.binding"
local check = require "latch.base.check"
local core = require "latch.core"
local devices = require "latch.device.devices"
local rows = require "latch.source.rows"
local sources = require "latch.source.sources"
local tables = require "latch.base.tables"

---@class latch.CaptureOptions: latch.Strict
---@field cancel? string|string[] sources that end it; by default Escape
---@field timeout? number seconds, by default 5; `math.huge` for none
---@field devices? latch.Devices by default the player's
---@field type? "button"|"axis"|"vector" what it takes; by default a button
---@field chords? boolean|"all" false for single keys only; "all" for pad buttons held together too

---The result of a capture that the core does not have, or no longer.
---@class (private) latch.Outcome
---@field state string|false
---@field source string|false
---@field device string|false

---@class latch.Capture
---@field private input latch.Input
---@field private controls latch.Controls kept from the collector, which would end the capture
---@field private outcome latch.Outcome
---@field private timeout number
---@field private start_time number
local Capture = {}

local capture = {}

local OPTIONS = {
  cancel = { "key:escape" },
  timeout = 5,
  devices = check.NONE,
  type = "button",
  chords = true,
}
-- Both as the core numbers them.
local TYPES, CHORDS = { "button", "axis", "vector" }, { [false] = 0, [true] = 1, all = 2 }
local MOST_CANCELS = 64

---@param input latch.Input
---@param outcome latch.Outcome|false
---@return string state
---@return string? source
---@return string? device
local function result_of(input, outcome)
  local state, device, model, first = core.capture_result(input)
  local ending = outcome and outcome.state
  if outcome and ending then return ending, outcome.source or nil, outcome.device or nil end
  if not first then return state end
  local zones = core.state(input, core.classes.input).zone_sources
  local held = tables.map({ select(4, core.capture_result(input)) }, function(id)
    return sources.numbered(id, zones, model ~= 0 and model or nil)
  end)
  local trigger = table.remove(held)
  while #held > core.numbers.modifiers do
    table.remove(held)
  end
  return state, binding.of(held, trigger).text, devices.NAMES[device]
end

---@return "waiting"|"done"|"cancelled"|"timeout" state
---@return string? source when done
function Capture:result()
  local state, source = result_of(self.input, self.outcome)
  if source then return state, source end
  return state
end

---The device that gave the result, once it is done.
---@return string?
function Capture:device()
  local _, _, device = result_of(self.input, self.outcome)
  return device
end

---The seconds until it times out; 0 once it has ended.
---@return number
function Capture:remaining()
  if Capture.result(self) ~= "waiting" then return 0 end
  local passed = math.max(self.input:time() - self.start_time, 0)
  return math.max(self.timeout - passed, 0)
end

---Ends it, if it is still waiting.
function Capture:cancel()
  if not self.outcome.state then core.cancel_capture(self.input) end
end

local CAPTURE = check.class("capture", Capture)

---Adds the devices on which a source cancels. A key does so even for a capture that listens to a
---pad. A button does so only among `own`, so that no other player can cancel.
---@param own latch.DeviceSet those that the player has or the capture listens to
local function add_cancellers(found, input, source, own)
  local having = devices.with(source)
  if source.model then
    having = tables.set(require("latch.player.equipment").of_model(input, source.owner))
  end
  for name in pairs(having) do
    if own[name] or not rows.KINDS[source.prefix].is_pluggable then found[name] = true end
  end
end

---@return table<integer, number> devices by source
local function cancel_sources(state, written, own)
  local sets, cancels = {}, {}
  for _, name in ipairs(check.list(written, "cancel", MOST_CANCELS)) do
    local source = binding.check_button(name, "each of cancel", state.map.zones)
    for _, id in ipairs(core.singles(source.id)) do
      sets[id] = sets[id] or {}
      add_cancellers(sets[id], state.input, source, own)
      cancels[id] = devices.bits(sets[id])
    end
  end
  return cancels
end

---@param controls latch.Controls
---@param given latch.CaptureOptions?
---@return latch.Capture
function capture.start(controls, given)
  local state = core.state(controls, core.classes.controls)
  local options = check.options(given, "capture", OPTIONS)
  local heard = options.devices == nil and state.devices or devices.set(options.devices, "devices")
  local timeout = check.number(options.timeout, "timeout", 0, math.huge)
  local wanted = check.must(check.choice(options.type, "type", TYPES)) - 1
  local chords = CHORDS[options.chords]
  if not chords then core.raise(check.problem("chords", 'true, false or "all"', options.chords)) end
  local own = {}
  for device in pairs(devices.ALL) do
    own[device] = heard[device] or state.devices[device]
  end
  local cancels = cancel_sources(state, options.cancel, own)
  devices.want(state.input, heard)
  -- A seat whose pad is unplugged has no devices, by no mistake of the script's.
  local is_deaf = options.devices == nil and not next(heard)
  local outcome = { state = is_deaf and "cancelled", source = false, device = false }
  local started = setmetatable({
    input = state.input,
    controls = controls,
    outcome = outcome,
    timeout = timeout,
    start_time = state.input:time(),
  }, CAPTURE)
  if is_deaf then return started end
  -- The core has one capture at a time, so the one before keeps its own result from now on.
  local input_state = core.state(state.input, core.classes.input)
  local latest, ending, source, device = input_state.capture, result_of(state.input, false)
  core.start_capture(controls, devices.bits(heard), timeout, cancels, wanted, chords)
  if latest then
    latest.state = ending == "waiting" and "cancelled" or ending
    latest.source, latest.device = source or false, device or false
  end
  input_state.capture = outcome
  return started
end

return capture
