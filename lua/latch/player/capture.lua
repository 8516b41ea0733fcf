-- Listening for the next deliberate input. src/core/filter/capture.h has the rules.
local binding = require "latch.source.binding"
local check = require "latch.base.check"
local core = require "latch.core"
local devices = require "latch.device.devices"
local events = require "latch.device.events"
local sources = require "latch.source.sources"

---@class latch.CaptureOptions
---@field cancel? string|string[] sources that end it; by default Escape
---@field timeout? number seconds, by default 5; `math.huge` for none
---@field devices? latch.DeviceName[] by default the player's

---The result of a capture that the core does not have, or no longer.
---@class (private) latch.Outcome
---@field state string|false
---@field source string|false

---@class latch.Capture
---@field private input latch.Input
---@field private controls latch.Controls kept from the collector, which would end the capture
---@field private outcome latch.Outcome
local Capture = {}

local capture = {}

local OPTIONS = { cancel = { "key:escape" }, timeout = 5, devices = check.NONE }
local MOST_CANCELS = 64

---@param input latch.Input
---@return string state
---@return string? source
local function result_of(input)
  local state, id, held = core.capture_result(input)
  if state ~= "done" then return state end
  local modifiers = {}
  for place, name in ipairs(sources.MODIFIERS) do
    -- All four and a trigger would be more than a chord can have.
    if held % 2 ^ place >= 2 ^ (place - 1) and #modifiers < core.numbers.modifiers then
      modifiers[#modifiers + 1] = sources.by_name["key:" .. name]
    end
  end
  return state, binding.of(modifiers, sources.by_name[events.source_name(id)]).text
end

---@return "waiting"|"done"|"cancelled"|"timeout" state
---@return string? source when done
function Capture:result()
  local state, source = result_of(self.input)
  local kept = self.outcome.state
  if kept then
    state, source = kept, self.outcome.source or nil
  end
  if source then return state, source end
  return state
end

---Ends it, if it is still waiting.
function Capture:cancel()
  if not self.outcome.state then core.cancel_capture(self.input) end
end

local CAPTURE = check.class("capture", Capture)

---A key cancels even a capture that listens to a pad. A pad's button cancels only on the pads
---that the player has or the capture listens to, so that no other player can.
---@param written any
---@param pads latch.DeviceSet
---@return table<integer, number> devices by source
local function cancel_sources(written, pads)
  local cancels = {}
  for _, name in ipairs(check.list(written, "cancel", MOST_CANCELS)) do
    local source = binding.check_button(name, "each of cancel")
    for _, id in ipairs(sources.ids(source)) do
      cancels[id] = source.prefix == "pad" and devices.bits(pads) or devices.EVERYTHING
    end
  end
  return cancels
end

---Starts a capture, and keeps the result of the one before, which the core then forgets.
---@param input latch.Input
---@param outcome latch.Outcome of the new capture
---@param ... any for `core.start_capture`
local function replace_latest(input, outcome, ...)
  local input_state = core.state(input, core.classes.input)
  local latest, state, source = input_state.capture, result_of(input)
  core.start_capture(...)
  if latest then
    latest.state, latest.source = state == "waiting" and "cancelled" or state, source or false
  end
  input_state.capture = outcome
end

---@param controls latch.Controls
---@param given latch.CaptureOptions?
---@return latch.Capture
function capture.start(controls, given)
  local state = core.state(controls, core.classes.controls)
  local options = check.options(given, "capture", OPTIONS)
  local heard = options.devices == nil and state.devices or devices.set(options.devices, "devices")
  local timeout = check.number(options.timeout, "timeout", 0, math.huge)
  local pads = {}
  for device in pairs(devices.ALL) do
    pads[device] = heard[device] or state.devices[device]
  end
  local cancels = cancel_sources(options.cancel, pads)
  -- A seat whose pad is unplugged has no devices, by no mistake of the script's.
  local is_deaf = options.devices == nil and not next(heard)
  local outcome = { state = is_deaf and "cancelled", source = false }
  local started =
    setmetatable({ input = state.input, controls = controls, outcome = outcome }, CAPTURE)
  if is_deaf then return started end
  replace_latest(state.input, outcome, controls, devices.bits(heard), timeout, cancels)
  return started
end

return capture
