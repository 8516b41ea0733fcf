-- Tells the presses of a pad from those of its copy, which a remapping tool shows beside it.
--
--   pad     +a        +a       +a
--   copy      +a    +a                  +a (window)
--   counts  pad       pad      pad                 copy
--
-- A pad that presses a button just after another did is taken for a copy. From then on its presses
-- wait, and one that no other pad makes too shows that it is a player's own.
local devices = require "latch.device.devices"

---@class (private) latch.PadPress
---@field device integer
---@field source integer
---@field time number

---@class (private) latch.Mirrors
---@field window number seconds
---@field latest table<integer, latch.PadPress> by source, the last that counted
---@field copies table<integer, boolean> by device
---@field waiting latch.PadPress[] of copies, the oldest first
---@field spare latch.PadPress[] to be used again, so that presses make no garbage
local mirrors = {}

local MIRRORS = { __index = mirrors }
local UNMIRRORED = { [devices.NUMBERS.keyboard] = true, [devices.NUMBERS.touch] = true }

---@param window number
---@return latch.Mirrors
function mirrors.new(window)
  return setmetatable(
    { window = window, latest = {}, copies = {}, waiting = {}, spare = {} },
    MIRRORS
  )
end

---@param press latch.PadPress? one to use again
---@param device integer
---@param source integer
---@param time number
---@return latch.PadPress
local function noted(press, device, source, time)
  if not press then return { device = device, source = source, time = time } end
  press.device, press.source, press.time = device, source, time
  return press
end

---@param self latch.Mirrors
---@param field "device"|"source"
---@param value integer
local function drop_waiting(self, field, value)
  for place = #self.waiting, 1, -1 do
    if self.waiting[place][field] == value then
      table.insert(self.spare, table.remove(self.waiting, place))
    end
  end
end

---@param self latch.Mirrors
---@param device integer
---@param source integer
---@param time number
local function count(self, device, source, time)
  self.copies[device], self.latest[source] = false, noted(self.latest[source], device, source, time)
  drop_waiting(self, "source", source)
end

---Whether what the core saw counts now. The overdue presses must have been taken.
---@param kind string
---@param device integer
---@param source integer
---@param time number
---@return boolean
function mirrors:admits(kind, device, source, time)
  if kind ~= "press" then
    self.copies[device] = false
    drop_waiting(self, "device", device)
  end
  if kind ~= "press" or UNMIRRORED[device] then return true end
  local latest = self.latest[source]
  if latest and latest.device ~= device and time - latest.time <= self.window then
    self.copies[device] = true
  elseif self.copies[device] then
    table.insert(self.waiting, noted(table.remove(self.spare), device, source, time))
  else
    count(self, device, source, time)
  end
  return not self.copies[device]
end

---The oldest press that has waited in vain for another pad to make it.
---@param time number
---@return latch.PadPress?
function mirrors:take_overdue(time)
  local press = self.waiting[1]
  if not press or time - press.time <= self.window then return nil end
  count(self, press.device, press.source, press.time)
  return self.latest[press.source]
end

return mirrors
