-- What presses and plugs do to the seats. The core holds them until they are asked for.
local core = require "latch.core"
local devices = require "latch.device.devices"

---@class (private) latch.Joining
---@field roster latch.Roster
---@field dismiss table<integer, true> by source
---@field mirrors latch.Mirrors|false
---@field reserved table<integer, number> devices by source, as the core has them
---@field is_locked boolean
local joining = {}

local JOINING = { __index = joining }

---Starts listening. What came before is not for this roster.
---@param roster latch.Roster
---@param dismiss table<integer, true>
---@param mirror_seconds number
---@return latch.Joining
function joining.start(roster, dismiss, mirror_seconds)
  local self = setmetatable({
    roster = roster,
    dismiss = dismiss,
    mirrors = mirror_seconds > 0 and require("latch.player.mirrors").new(mirror_seconds),
    reserved = {},
    is_locked = false,
  }, JOINING)
  for _, entrant in ipairs(roster.entrants) do
    if next(entrant.join) then devices.want(roster.input, entrant.heard) end
  end
  self:reserve()
  repeat
  until not core.next_sighting(roster.input)
  return self
end

---Has the core keep the presses that would join from every Controls. After the first time it
---allocates nothing, so it cannot fail once a seat has changed.
function joining:reserve()
  local reserved, roster = self.reserved, self.roster
  for id in pairs(reserved) do
    reserved[id] = 0
  end
  for _, entrant in ipairs(roster.entrants) do
    local bit, can_join =
      2 ^ devices.NUMBERS[entrant.device], roster:vacancy(entrant, self.is_locked)
    for id in pairs(entrant.join) do
      local bits = reserved[id] or 0
      reserved[id] = can_join and bits % (2 * bit) < bit and bits + bit or bits
    end
  end
  core.reserve(roster.input, reserved)
end

---@param self latch.Joining
local function dismiss_one(self)
  local roster = self.roster
  local seat = roster.taken[roster:first_lost()]
  for number = self.is_locked and 0 or roster.max, 1, -1 do
    seat = seat or roster.taken[number]
  end
  if seat then roster:vacate(seat) end
end

---@param self latch.Joining
---@param device string
---@param id integer
local function press(self, device, id)
  if self.dismiss[id] then dismiss_one(self) end
  for _, entrant in ipairs(self.roster.entrants) do
    if entrant.device == device then
      local number = entrant.join[id] and self.roster:vacancy(entrant, self.is_locked)
      if number then return self.roster:seat(entrant, number) end
      local seat = entrant.leave[id] and not self.is_locked and entrant.seat
      if seat then self.roster:vacate(seat) end
    end
  end
end

---@param self latch.Joining
---@param kind "press"|"plug"|"unplug"|string
---@param device string
---@param subject number the source, or the fingerprint of the device
local function act_on(self, kind, device, subject)
  if kind == "press" then return press(self, device, subject) end
  for _, entrant in ipairs(self.roster.entrants) do
    if entrant.device == device then self.roster[kind](self.roster, entrant, subject) end
  end
  self:reserve() -- an added device comes and goes with no change to report
end

---Acts on the presses that waited to see whether they were copies, and were not.
---@param self latch.Joining
---@param time number
local function act_on_overdue(self, time)
  while self.mirrors do
    local overdue = self.mirrors:take_overdue(time)
    if not overdue then return end
    press(self, devices.NAMES[overdue.device], overdue.source)
  end
end

---Acts on all that the core has held since the last time.
function joining:catch_up()
  local input, mirrors = self.roster.input, self.mirrors
  for kind, device, subject, time in core.next_sighting, input do
    act_on_overdue(self, time)
    if not mirrors or mirrors:admits(kind, device, subject, time) then
      act_on(self, kind, devices.NAMES[device], subject)
    end
  end
  if mirrors then act_on_overdue(self, input:time()) end
end

return joining
