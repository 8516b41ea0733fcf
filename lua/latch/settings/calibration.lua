-- The lines of the settings that calibrate an axis, and the input's calibrations behind them.
local core = require "latch.core"
local devices = require "latch.device.devices"
local kept = require "latch.settings.kept"
local settings_text = require "latch.settings.settings_text"
local suggest = require "latch.base.suggest"
local tables = require "latch.base.tables"
local text = require "latch.base.text"

local calibration = {}

local PAD_AXES = "lefttrigger righttrigger leftstick.x leftstick.y rightstick.x rightstick.y"

-- By the core's numbers, and those by name.
local AXES, NUMBERS = text.words(PAD_AXES), {}
for number = 1, core.numbers.joy_axes do
  table.insert(AXES, number, "axis" .. number)
end
for number, name in ipairs(AXES) do
  NUMBERS[name] = number
end

local WORD, TWINS = 2 ^ 32, 2 ^ 16

local function key_of(axis, model, twin)
  local owner = require("latch.source.joysticks").write_owner(model + twin * WORD)
  return ("calibration.%s/%s"):format(owner, AXES[axis])
end

---Reads a line, if it is a calibration's.
---@param line string
---@return string? key
---@return number[]? fields for `core.put_calibration`
---@return string? problem
function calibration.read(line)
  local typed, value = settings_text.split(line)
  if not (typed and typed:find("/", 1, true)) then return nil end
  local written, name = text.fold(typed):match "^calibration%.([^/]*)/([^ \t]*)[ \t]*$"
  if not written then return nil end
  local owner, axis = require("latch.source.joysticks").read_owner(written), NUMBERS[name]
  if not owner then
    return kept.key_of_unknown(line),
      nil,
      suggest.quote(written) .. " is no model of eight hex digits"
  end
  if not axis then return kept.key_of_unknown(line), nil, suggest.unknown("axis", name, NUMBERS) end
  local model, twin = owner % WORD, math.floor(owner / WORD)
  local items = settings_text.items(text.trim((settings_text.split_comment(text.fold(value)))), 3)
  local numbers, key = tables.map(items, text.read_number), key_of(axis, model, twin)
  local low, rest, high = numbers[1], numbers[2], numbers[3]
  if #items == 3 and low and rest and high then
    local is_in_order = -1 <= low and low <= rest and rest <= high and high <= 1 and low < high
    if is_in_order then return key, { axis, model, twin, low, rest, high } end
  end
  return key, nil, "a calibration is three rising numbers from -1 to 1: low, rest and high"
end

---The input's calibrations. A player's own are those that they have loaded, or have made on one of
---their devices. A damaged recording can hold any numbers.
---@param state latch.ControlsState
---@return { key: string, is_own: boolean, value: string }[]
local function list(state)
  local found, seated, loaded = {}, state.seat_device, state.calibrations or {}
  local write = settings_text.write_option
  while true do
    local axis, model, twin, made_on, low, rest, high = core.calibration_at(state.input, #found + 1)
    if not axis then return found end
    local key = AXES[axis] and key_of(axis, math.floor(model % WORD), math.floor(twin % TWINS))
    local is_made_here = made_on > 0 and state.devices[devices.NAMES[made_on]]
    found[#found + 1] = {
      key = key or "",
      is_own = key and (loaded[key] or is_made_here or seated and seated.model == model),
      value = write { low, rest } .. ", " .. write(high),
    }
  end
end

---@param state latch.ControlsState
---@return table<string, string> values by key
function calibration.write(state)
  local values = {}
  for _, each in ipairs(list(state)) do
    if each.is_own then values[each.key] = each.value end
  end
  return values
end

---Gets ready to put those that were read in the place of the player's own. A line that will find no
---room is reported and kept.
---@param state latch.ControlsState
---@param loaded latch.Loading
---@return function install which allocates nothing
function calibration.prepare(state, loaded)
  local input, old, new = state.input, list(state), loaded.calibrations
  local keys, room = tables.sorted_keys(new), next(new) and core.provide_calibrations(input) or 0
  for _, each in ipairs(old) do
    if not each.is_own and not new[each.key] then room = room - 1 end
  end
  for place = math.max(room, 0) + 1, #keys do
    local key, line = keys[place], loaded.applied[keys[place]]
    table.insert(loaded.problems, { line = line, message = "there are too many calibrations" })
    loaded.kept.numbers[key], new[key] = line, nil
  end
  return function()
    for place = #old, 1, -1 do
      if old[place].is_own then core.drop_calibration(input, place) end
    end
    for place = 1, math.min(room, #keys) do
      local each = new[keys[place]]
      core.put_calibration(input, each[1], each[2], each[3], each[4], each[5], each[6])
    end
    state.calibrations = new
  end
end

return calibration
