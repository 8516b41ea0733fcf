-- Adjusting an item, and the value that this gives one with a range.
local check = require "latch.base.check"
local overlay = require "latch.menu.overlay"

local adjusting = {}

local LARGEST, LEAST_STEP = 1e12, 1e-6
local RANGE = {
  min = check.rule(0, check.number, -LARGEST, LARGEST),
  max = check.rule(nil, check.number, -LARGEST, LARGEST),
  step = check.rule(1, check.number, LEAST_STEP, LARGEST),
  wrap = check.rule(false, check.type, "boolean"),
}

---Three steps of 0.1 are then 0.3, and a whole number is an integer.
---@param value number
---@return number
local function without_noise(value)
  local rounded = tonumber(("%.9f"):format(value)) --[[@as number]]
  return rounded % 1 == 0 and math.floor(rounded) or rounded
end

---@param item table
---@param name string of the item, for errors
---@param event latch.MenuEvent
---@return number
local function value_after(item, name, event)
  local range = check.options(item.range, name .. ".range", RANGE)
  local min, step = range.min, range.step
  local max = check.number(range.max, name .. ".range.max", min, LARGEST)
  local value = check.number(item.value, name .. ".value", -LARGEST, LARGEST)
  if event.fraction == 1 or range.wrap and event.by == -1 and value <= min then return max end
  if range.wrap and event.by == 1 and value >= max then return min end
  local offset = event.fraction and event.fraction * (max - min) or value - min + event.by * step
  return math.max(min, math.min(max, without_noise(min + math.floor(offset / step + 0.5) * step)))
end

---Tells of it, unless the item has a range and its value stays the same.
---@param self latch.MenuState
---@param item table
---@param by integer? -1 or 1
---@param fraction number?
function adjusting.adjust(self, item, by, fraction)
  local event = { kind = "adjust", item = item, by = by, fraction = fraction }
  if item.range then
    event.value = value_after(item, ("items[%d]"):format(self.index), event)
    if event.value == item.value then return end
    item.value = event.value
  end
  overlay.tell(self, event)
end

return adjusting
