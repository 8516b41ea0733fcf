-- What presses and plugs do to the seats. The core holds them until they are asked for.
local core = require "latch.core"
local devices = require "latch.device.devices"

local joining = {}

---Has the core keep the presses that would join from every Controls. After the first time it
---allocates nothing, so it cannot fail once a seat has changed.
---@param roster latch.Roster
function joining.reserve(roster)
  local reserved = roster.reserved
  for id in pairs(reserved) do
    reserved[id] = 0
  end
  for _, entrant in ipairs(roster.entrants) do
    local bit, can_join =
      2 ^ devices.NUMBERS[entrant.device], roster:vacancy(entrant, roster.is_locked)
    for id in pairs(entrant.join) do
      local bits = reserved[id] or 0
      reserved[id] = can_join and bits % (2 * bit) < bit and bits + bit or bits
    end
  end
  core.reserve(roster.input, reserved)
end

local function dismiss_one(roster)
  local seat = roster.taken[roster:first_lost()]
  for number = roster.dismisses_last and not roster.is_locked and roster.max or 0, 1, -1 do
    seat = seat or roster.taken[number]
  end
  if seat then roster:vacate(seat) end
end

---@param roster latch.Roster
---@param device string
---@param id integer
---@param role integer that of a south or east button, or else the same
local function press(roster, device, id, role)
  if roster.dismiss[id] or roster.dismiss[role] then dismiss_one(roster) end
  for _, entrant in ipairs(roster.entrants) do
    if entrant.device == device then
      local number = (entrant.join[id] or entrant.join[role])
        and roster:vacancy(entrant, roster.is_locked)
      if number then return roster:seat(entrant, number) end
      local seat = (entrant.leave[id] or entrant.leave[role])
        and not roster.is_locked
        and entrant.seat
      if seat then roster:vacate(seat) end
    end
  end
end

---@param subject number the source, or the fingerprint of the device
local function act_on(roster, kind, device, subject, role)
  if kind == "press" then return press(roster, device, subject, role) end
  for _, entrant in ipairs(roster.entrants) do
    if entrant.device == device then roster[kind](roster, entrant, subject) end
  end
  joining.reserve(roster) -- an added device comes and goes with no change to report
end

---Acts on all that the core has held since the last time.
---@param roster latch.Roster
function joining.catch_up(roster)
  for kind, device, subject, role in core.next_sighting, roster.input do
    act_on(roster, kind, devices.NAMES[device], subject, role)
  end
end

return joining
