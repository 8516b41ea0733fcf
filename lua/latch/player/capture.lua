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

---How a capture stands. The core has only the latest, so each keeps its own once it has ended.
---@class (private) latch.Outcome
---@field state "waiting"|"done"|"cancelled"|"timeout"
---@field cancels table<integer, string> the entries of `cancel`, by source
---@field source string?
---@field device string?
---@field cancelled_by string?

---@class latch.Capture
---@field private input latch.Input
---@field private controls latch.Controls kept from the collector, which would end the capture
---@field private outcome latch.Outcome
---@field private timeout number
---@field private start_time number
local Capture = {}

-- Both as the core numbers them.
local TYPES, CHORDS = { "button", "axis", "vector" }, { [false] = 0, [true] = 1, all = 2 }
local MOST_CANCELS = 64
local OPTIONS = {
  cancel = check.rule("key:escape", check.list, MOST_CANCELS),
  timeout = check.rule(5, check.number, 0, math.huge),
  devices = check.rule(check.NONE, devices.set),
  type = check.rule("button", check.choice, TYPES),
  chords = true,
}

---Brings an outcome up to date.
---@param input latch.Input
---@param outcome latch.Outcome
---@return latch.Outcome
local function follow(input, outcome)
  if outcome.state ~= "waiting" then return outcome end
  local state, canceller, device, model = core.capture_result(input)
  if state == "done" then
    local zones = core.state(input, core.classes.input).zone_sources
    local held = tables.map({ select(5, core.capture_result(input)) }, function(id)
      return sources.numbered(id, zones, model ~= 0 and model or nil)
    end)
    local trigger = table.remove(held)
    held[core.numbers.modifiers + 1] = nil -- all four can be held, and a chord has room for three
    outcome.source, outcome.device = binding.of(held, trigger).text, devices.NAMES[device]
  end
  outcome.cancelled_by = outcome.cancels[canceller]
  outcome.state = state
  return outcome
end

---@return "waiting"|"done"|"cancelled"|"timeout" state
---@return string? source when done
function Capture:result()
  local outcome = follow(self.input, self.outcome)
  if outcome.source then return outcome.state, outcome.source end
  return outcome.state
end

---The device that gave the result, once it is done.
---@return string?
function Capture:device()
  return follow(self.input, self.outcome).device
end

---The entry of `cancel` that ended it, if one did.
---@return string?
function Capture:cancelled_by()
  return follow(self.input, self.outcome).cancelled_by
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
  if self.outcome.state == "waiting" then core.cancel_capture(self.input) end
end

local CAPTURE = check.class("capture", Capture)

---A key cancels even a capture that listens to a pad. A button does so only on a device that the
---player has or the capture listens to, so that no other player can cancel.
---@param state latch.ControlsState
---@param written string[]
---@param heard latch.DeviceSet
---@return table<integer, number> devices by source
---@return table<integer, string> entries by source
local function cancel_sources(state, written, heard)
  local sets, bits, entries = {}, {}, {}
  for _, entry in ipairs(written) do
    local source = binding.check_button(entry, "each of cancel", state.map.zones)
    local having = source.model
        and tables.set(require("latch.player.equipment").of_model(state.input, source.owner))
      or devices.with(source)
    for _, id in ipairs(core.singles(source.id)) do
      local set = sets[id] or {}
      for name in pairs(having) do
        set[name] = heard[name]
          or state.devices[name]
          or not rows.KINDS[source.prefix].is_pluggable
          or nil
      end
      sets[id], bits[id], entries[id] = set, devices.bits(set), entries[id] or entry
    end
  end
  return bits, entries
end

---@param controls latch.Controls
---@param given latch.CaptureOptions?
---@return latch.Capture
return function(controls, given)
  local state = core.state(controls, core.classes.controls)
  local input, options = state.input, check.options(given, "capture", OPTIONS)
  local heard, chords = options.devices or state.devices, CHORDS[options.chords]
  if not chords then core.raise(check.problem("chords", 'true, false or "all"', options.chords)) end
  local cancels, entries = cancel_sources(state, options.cancel, heard)
  devices.want(input, heard)
  -- A seat whose pad is unplugged has no devices, by no mistake of the script's.
  local is_deaf = not options.devices and not next(heard)
  local outcome = { state = is_deaf and "cancelled" or "waiting", cancels = entries }
  local started = { input = input, controls = controls, outcome = outcome }
  started.timeout, started.start_time = options.timeout, input:time()
  if is_deaf then return setmetatable(started, CAPTURE) end
  local input_state = core.state(input, core.classes.input)
  local latest = input_state.capture and follow(input, input_state.capture)
  core.start_capture(
    controls,
    devices.bits(heard),
    options.timeout,
    cancels,
    options.type - 1,
    chords
  )
  if latest and latest.state == "waiting" then latest.state = "cancelled" end
  input_state.capture = outcome
  return setmetatable(started, CAPTURE)
end
