-- Who sits where, and what presses and plugs do to that. Whatever can run out of memory comes
-- before a seat changes.
local controls = require "latch.player.controls"
local core = require "latch.core"
local devices = require "latch.device.devices"
local entrants = require "latch.player.entrants"
local equipment = require "latch.player.equipment"
local features = require "latch.device.features"
local tables = require "latch.base.tables"

---@class latch.Seat
---@field number integer from 1 to `max`
---@field controls latch.Controls
---@field device string "keyboard", "pad1", "joy1" and so on
---@field share integer? which of `keyboards`
---@field lost boolean whether its pad or joystick is unplugged

---@class latch.SeatChange
---@field kind "joined"|"left"|"lost"|"back"
---@field seat latch.Seat as it is now
---@field device string the seat's as of the change

---@class (private) latch.Roster
---@field input latch.Input
---@field max integer
---@field entrants latch.Entrant[]
---@field dismiss table<integer, true> by source
---@field dismisses_last boolean whether those keys free the last seat when none is lost
---@field is_locked boolean
---@field reserved table<integer, number> the devices on which each source joins, as the core has it
---@field taken table<integer, latch.Seat> by number
---@field awaited table<integer, number> by number, the fingerprint of a lost seat's device
---@field absentees { seat: latch.Seat, fingerprint: number }[] added devices that are unplugged
---@field changes latch.SeatChange[] those not yet reported
local roster = {}

local ROSTER = { __index = roster }

---@param input latch.Input
---@param options table those of `latch.seats`
---@param zones latch.ZoneSources
---@return latch.Roster
function roster.new(input, options, zones)
  local self = { input = input, max = options.max, entrants = entrants.of(options, zones) }
  self.is_locked, self.dismisses_last = false, options.dismiss ~= nil
  self.dismiss =
    entrants.key_set(not self.dismisses_last and "key:delete" or options.dismiss, "dismiss")
  self.reserved, self.taken, self.awaited, self.absentees, self.changes = {}, {}, {}, {}, {}
  return setmetatable(self, ROSTER)
end

---The first lost seat, of those that fit what is given, and how many fit.
---@param device string? the slot that it had
---@param fingerprint number? of what was in that
---@return integer? number
---@return integer count
function roster:first_lost(device, fingerprint)
  local first, count = nil, 0
  for number = self.max, 1, -1 do
    local seat, awaited = self.taken[number], self.awaited[number]
    local is_lost = seat and seat.lost and (device or seat.device) == seat.device
    if is_lost and (fingerprint or awaited) == awaited then
      first, count = number, count + 1
    end
  end
  return first, count
end

---The seat that joining would give: one that was lost by a device like the entrant's or from its
---slot, else a free one, else to all but the keyboard any lost one.
---@param entrant latch.Entrant
---@param is_locked boolean
---@return integer?
function roster:vacancy(entrant, is_locked)
  if entrant.seat then return nil end
  local inherited = entrant.fingerprint and self:first_lost(nil, entrant.fingerprint)
    or self:first_lost(entrant.device)
  if inherited then return inherited end
  for number = 1, is_locked and 0 or self.max do
    if not self.taken[number] then return number end
  end
  return not entrant.share and self:first_lost() or nil
end

local function with_change(self, kind, seat, device)
  local changes = tables.copy(self.changes)
  changes[#changes + 1] = { kind = kind, seat = seat, device = device }
  return changes
end

---@return any device its pad or joystick, or false
local function plugged(self, entrant)
  return entrant.is_pluggable and self.input:device(entrant.device) or false
end

local function show_number(device, number)
  if device and device.player then device:player(math.min(number, core.numbers.pads)) end
end

---Ends all that a player who has gone had asked of a device.
local function stop_haptics(device)
  if device.force then return device:force(0, 0, 0) end
  device:stop_rumble()
  for _, side in ipairs(features.SIDES) do
    device:trigger_effect(side, nil)
  end
end

---A game may have closed the seat's Controls.
local function assign(seat, list)
  if core.is_open(seat.controls) then seat.controls:assign(list) end
end

---The devices of a seat, once one entrant has come to it or gone from it.
local function devices_after(self, seat, mover)
  local list = {}
  for _, entrant in ipairs(self.entrants) do
    local belongs = (entrant.seat == seat) ~= (entrant == mover)
    for device in pairs(belongs and entrant.heard or {}) do
      list[#list + 1] = device
    end
  end
  return list
end

---Has a seat's prompts stay as they are for a device, should that be lost.
local function remember_device(seat, identity)
  if not core.is_open(seat.controls) then return end
  local state = core.state(seat.controls, core.classes.controls)
  state.seat_device, state.answers = identity, false
end

---Gives an entrant a new seat, or the lost seat of that number.
---@param entrant latch.Entrant
---@param number integer
function roster:seat(entrant, number)
  local seat, device = self.taken[number], plugged(self, entrant)
  local kind, identity = seat and "back" or "joined", device and equipment.identity(device)
  if not seat then
    local created = controls.create(self.input, entrant.map, entrant.heard)
    seat = { number = number, controls = created, device = "", share = entrant.share, lost = false }
  end
  local changes = with_change(self, kind, seat, entrant.device)
  if kind == "back" then assign(seat, devices_after(self, seat, entrant)) end
  seat.device, seat.share, seat.lost = entrant.device, entrant.share, false
  entrant.seat, self.taken[number] = seat, seat
  self.changes = changes
  remember_device(seat, identity or false)
  show_number(device, number)
end

---Gives a seat one more device. A lost seat hears none of its devices until it is back.
---@param entrant latch.Entrant
---@param seat latch.Seat
function roster:add(entrant, seat)
  if not seat.lost then assign(seat, devices_after(self, seat, entrant)) end
  entrant.seat = seat
  show_number(plugged(self, entrant), seat.number)
end

---Frees a seat. Its Controls stays usable, and hears nothing.
---@param seat latch.Seat
function roster:vacate(seat)
  local changes = with_change(self, "left", seat, seat.device)
  assign(seat, {})
  remember_device(seat, false)
  self.taken[seat.number], self.changes = nil, changes
  for place = #self.absentees, 1, -1 do
    if self.absentees[place].seat == seat then table.remove(self.absentees, place) end
  end
  for _, entrant in ipairs(self.entrants) do
    local device = entrant.seat == seat and plugged(self, entrant)
    if entrant.seat == seat then entrant.seat = false end
    if device then stop_haptics(device) end
    show_number(device, 0)
  end
end

---Another device may get the slot, and must not get the seat with it.
---@param entrant latch.Entrant
---@param fingerprint number
function roster:unplug(entrant, fingerprint)
  local seat = entrant.seat
  if not seat then return end
  if seat.lost or seat.device ~= entrant.device then
    table.insert(self.absentees, { seat = seat, fingerprint = fingerprint })
    assign(seat, seat.lost and {} or devices_after(self, seat, entrant))
  else
    self.awaited[seat.number] = fingerprint
    assign(seat, {})
    self.changes, seat.lost = with_change(self, "lost", seat, seat.device), true
  end
  entrant.seat = false
end

---Where several lost seats await such a device, a press has to say whose it is. Added devices may
---have no buttons, so those that are alike go back in the order in which they went.
---@param entrant latch.Entrant
---@param fingerprint number
function roster:plug(entrant, fingerprint)
  entrant.fingerprint = fingerprint
  if entrant.seat then return end
  local number, count = self:first_lost(nil, fingerprint)
  if number and count == 1 then return self:seat(entrant, number) end
  for place, absentee in ipairs(count == 0 and self.absentees or {}) do
    if absentee.fingerprint == fingerprint then
      self:add(entrant, absentee.seat)
      table.remove(self.absentees, place)
      return
    end
  end
end

---Has the core keep the presses that would join from every Controls. After the first time it
---allocates nothing, so it cannot fail once a seat has changed.
function roster:reserve()
  local reserved = self.reserved
  for id in pairs(reserved) do
    reserved[id] = 0
  end
  for _, entrant in ipairs(self.entrants) do
    local can_join = self:vacancy(entrant, self.is_locked)
    for id in pairs(entrant.join) do
      local bits = reserved[id] or 0
      local is_new = can_join and not devices.is_in(entrant.device, bits)
      reserved[id] = is_new and bits + devices.BITS[entrant.device] or bits
    end
  end
  core.reserve(self.input, reserved)
end

local function dismiss_one(self)
  local seat = self.taken[self:first_lost()]
  for number = self.dismisses_last and not self.is_locked and self.max or 0, 1, -1 do
    seat = seat or self.taken[number]
  end
  if seat then self:vacate(seat) end
end

---@param device string
---@param id integer
---@param role integer that of a south or east button, or else the same
function roster:press(device, id, role)
  if self.dismiss[id] or self.dismiss[role] then dismiss_one(self) end
  for _, entrant in ipairs(self.entrants) do
    if entrant.device == device then
      local joins, leaves =
        entrant.join[id] or entrant.join[role], entrant.leave[id] or entrant.leave[role]
      local number, seat = joins and self:vacancy(entrant, self.is_locked), entrant.seat
      if number then return self:seat(entrant, number) end
      if leaves and seat and not self.is_locked then self:vacate(seat) end
    end
  end
end

---Acts on the presses and plugs that the core has held since the last time.
function roster:catch_up()
  for kind, number, subject, role in core.next_sighting, self.input do
    local device = devices.NAMES[number]
    if kind == "press" then
      self:press(device, subject, role)
    else
      for _, entrant in ipairs(self.entrants) do
        if entrant.device == device then self[kind](self, entrant, subject) end
      end
      self:reserve() -- an added device comes and goes with no change to report
    end
  end
end

return roster
