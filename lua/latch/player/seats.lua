-- Couch play: each pad, or share of the keyboard, that presses to join gets a seat and a Controls.
local check = require "latch.base.check"
local controls = require "latch.player.controls"
local core = require "latch.core"
local devices = require "latch.device.devices"
local entrants = require "latch.player.entrants"
local tables = require "latch.base.tables"

---@class latch.SeatsOptions
---@field controls latch.Declaration what each player gets; its `devices` is not used
---@field max? integer seats; 4
---@field join? string|string[] pad buttons that take a seat; south and start
---@field leave? string|string[] pad buttons that give it up; none
---@field keyboards? latch.KeyboardShare[] by default one share, which Space and Enter join
---@field dismiss? string|string[] keys that free a lost seat, else the last one; Delete
---@field mirror? number seconds within which one button on two pads is one pad shown twice; 0

---@class latch.Seat
---@field number integer from 1 to `max`
---@field controls latch.Controls
---@field device string "keyboard", "pad1" and so on
---@field share integer? which of `keyboards`
---@field lost boolean whether its pad is unplugged

---@class latch.SeatChange
---@field kind "joined"|"left"|"lost"|"back"
---@field seat latch.Seat as it is now
---@field device string the seat's as of the change

---@class latch.Seats
---@field package input latch.Input
---@field package max integer
---@field package entrants latch.Entrant[]
---@field package dismiss table<integer, true>
---@field package reserved table<integer, number> devices by source, as the core has them
---@field package taken table<integer, latch.Seat> by number
---@field package awaited table<integer, number> by number, the fingerprint of a lost seat's pad
---@field package changes latch.SeatChange[] those not yet reported
---@field package is_locked boolean
---@field package mirrors latch.Mirrors|false
local Seats = {}

local OPTIONS = {
  controls = check.NONE,
  max = 4,
  join = { "pad:south", "pad:start" },
  leave = {},
  keyboards = { { join = { "key:space", "key:return" } } },
  dismiss = { "key:delete" },
  mirror = 0,
}

---The first lost seat, of those that fit what is given, and how many fit.
---@param self latch.Seats
---@param device string? the slot that its pad had
---@param fingerprint number? of its pad
---@return integer? number
---@return integer count
local function first_lost(self, device, fingerprint)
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

---The seat that joining would give: one that was lost by a pad like the entrant's or from its slot,
---else a free one, else to a pad any lost one.
---@param self latch.Seats
---@param entrant latch.Entrant
---@param is_locked boolean
---@return integer?
local function vacancy(self, entrant, is_locked)
  if entrant.seat then return nil end
  local inherited = entrant.fingerprint and first_lost(self, nil, entrant.fingerprint)
    or first_lost(self, entrant.device)
  if inherited then return inherited end
  for number = 1, is_locked and 0 or self.max do
    if not self.taken[number] then return number end
  end
  return not entrant.share and first_lost(self) or nil
end

---Has the core keep the presses that would join from every Controls. After the first time it
---allocates nothing, so it cannot fail once a seat has changed.
---@param self latch.Seats
local function reserve(self)
  local reserved = self.reserved
  for id in pairs(reserved) do
    reserved[id] = 0
  end
  for _, entrant in ipairs(self.entrants) do
    local bit, can_join =
      2 ^ devices.NUMBERS[entrant.device], vacancy(self, entrant, self.is_locked)
    for id in pairs(entrant.join) do
      local bits = reserved[id] or 0
      reserved[id] = can_join and bits % (2 * bit) < bit and bits + bit or bits
    end
  end
  core.reserve(self.input, reserved)
end

---The changes with one more. Whatever can run out of memory comes before a seat changes.
---@param self latch.Seats
---@param kind string
---@param seat latch.Seat
---@param device string
---@return latch.SeatChange[]
local function with_change(self, kind, seat, device)
  local changes = tables.copy(self.changes)
  changes[#changes + 1] = { kind = kind, seat = seat, device = device }
  return changes
end

---@param self latch.Seats
---@param entrant latch.Entrant
---@param number integer
local function show_number(self, entrant, number)
  if entrant.share then return end
  self.input:device(entrant.device):player(math.min(number, core.numbers.pads))
end

---A game may have closed the seat's Controls.
---@param seat latch.Seat
---@param list latch.DeviceName[]
local function assign(seat, list)
  if core.is_open(seat.controls) then seat.controls:assign(list) end
end

---Has a seat's prompts stay as they are for a pad, should that be lost.
---@param seat latch.Seat
---@param pad table|false what `core.pad_labels` gives
local function remember_pad(seat, pad)
  if not core.is_open(seat.controls) then return end
  core.state(seat.controls, core.classes.controls).seat_pad = pad
end

---Gives an entrant a new seat, or the lost seat of that number.
---@param self latch.Seats
---@param entrant latch.Entrant
---@param number integer
local function take_seat(self, entrant, number)
  local seat = self.taken[number]
  local kind = seat and "back" or "joined"
  local pad = not entrant.share
    and {
      core.pad_labels(self.input:device(entrant.device) --[[@as latch.Pad]]),
    }
  if not seat then
    local created = controls.create(self.input, entrant.map, entrant.heard)
    seat = { number = number, controls = created, device = "", share = entrant.share, lost = false }
  end
  local changes = with_change(self, kind, seat, entrant.device)
  if kind == "back" then assign(seat, { entrant.device }) end
  seat.device, seat.share, seat.lost = entrant.device, entrant.share, false
  entrant.seat, self.taken[number] = seat, seat
  self.changes = changes
  remember_pad(seat, pad)
  show_number(self, entrant, number)
end

---Its Controls stays usable, and hears nothing.
---@param self latch.Seats
---@param seat latch.Seat
local function vacate(self, seat)
  local changes = with_change(self, "left", seat, seat.device)
  assign(seat, {})
  remember_pad(seat, false)
  self.taken[seat.number], self.changes = nil, changes
  for _, entrant in ipairs(self.entrants) do
    if entrant.seat == seat then
      entrant.seat = nil
      if not entrant.share then self.input:device(entrant.device):stop_rumble() end
      show_number(self, entrant, 0)
    end
  end
end

---@param self latch.Seats
local function dismiss_one(self)
  local seat = self.taken[first_lost(self)]
  for number = self.is_locked and 0 or self.max, 1, -1 do
    seat = seat or self.taken[number]
  end
  if seat then vacate(self, seat) end
end

-- By what the core saw, what that does for one entrant. Each says whether it has used it up.
local hear = {}

---@param self latch.Seats
---@param entrant latch.Entrant
---@param id integer
---@return boolean
function hear.press(self, entrant, id)
  local number = entrant.join[id] and vacancy(self, entrant, self.is_locked)
  if number then
    take_seat(self, entrant, number)
  elseif entrant.seat and entrant.leave[id] and not self.is_locked then
    vacate(self, entrant.seat)
  end
  return number ~= nil
end

---Where several seats await such a pad, a press has to say whose it is.
---@param self latch.Seats
---@param entrant latch.Entrant
---@param fingerprint number
---@return boolean
function hear.plug(self, entrant, fingerprint)
  local number, count = first_lost(self, nil, fingerprint)
  entrant.fingerprint = fingerprint
  if number and count == 1 and not entrant.seat then take_seat(self, entrant, number) end
  return true
end

---@param self latch.Seats
---@param entrant latch.Entrant
---@param fingerprint number
---@return boolean
function hear.unplug(self, entrant, fingerprint)
  local seat = entrant.seat
  if not seat then return true end
  self.awaited[seat.number] = fingerprint
  -- Another pad may get the slot, and must not get the seat with it.
  assign(seat, {})
  seat.lost, entrant.seat = true, nil
  self.changes = with_change(self, "lost", seat, seat.device)
  return true
end

---@param self latch.Seats
---@param kind string
---@param device integer
---@param subject number
local function act_on(self, kind, device, subject)
  if kind == "press" and self.dismiss[subject] then dismiss_one(self) end
  for _, entrant in ipairs(self.entrants) do
    if entrant.device == devices.NAMES[device] and hear[kind](self, entrant, subject) then break end
  end
end

---Acts on the presses that waited to see whether they were copies, and were not.
---@param self latch.Seats
---@param time number
local function act_on_overdue(self, time)
  while self.mirrors do
    local press = self.mirrors:take_overdue(time)
    if not press then return end
    act_on(self, "press", press.device, press.source)
  end
end

---Acts on the presses and plugs that the core has held since the last time.
---@param self latch.Seats
local function catch_up(self)
  local mirrors = self.mirrors
  for kind, device, subject, time in core.next_sighting, self.input do
    act_on_overdue(self, time)
    if not mirrors or mirrors:admits(kind, device, subject, time) then
      act_on(self, kind, device, subject)
    end
  end
  if mirrors then act_on_overdue(self, self.input:time()) end
end

---@param self latch.Seats
local function check_current(self)
  if core.state(self.input, core.classes.input).seats ~= self then
    core.raise "these seats were closed, or replaced by newer ones"
  end
end

---Acts on what was polled since the last call, and lists what has changed.
---@return fun(): latch.SeatChange?
function Seats:update()
  check_current(self)
  catch_up(self)
  if not self.changes[1] then return tables.each {} end
  local changes = tables.each(self.changes)
  self.changes = {}
  reserve(self)
  return changes
end

---The seats that are taken, in the order of their numbers.
---@return latch.Seat[]
function Seats:list()
  local seats = {}
  for number = 1, self.max do
    seats[#seats + 1] = self:get(number)
  end
  return seats
end

---@param number integer
---@return latch.Seat?
function Seats:get(number)
  check_current(self)
  return self.taken[check.integer(number, "number", 1, self.max)]
end

---@param self latch.Seats
---@param device string
---@param share integer?
---@return latch.Entrant?
local function entrant_with(self, device, share)
  local found
  for _, entrant in ipairs(self.entrants) do
    local fits = share and entrant.share == share or not share and entrant.heard[device]
    if fits and (not found or (entrant.seat and not found.seat)) then found = entrant end
  end
  -- The mouse stands for the keyboard beside it, even if no share has it.
  return found or device == "mouse" and not share and entrant_with(self, "keyboard") or nil
end

---Seats a device without a press, even while the seats are locked. The next `update` reports it.
---@param device string such as `last_device` gives
---@param share? integer which of `keyboards`; by default one that is seated, or else the first
---@return latch.Seat? seat the one that it had, if any
---@return string? message
function Seats:join(device, share)
  check_current(self)
  local joiner = self.input:device(device)
  if share ~= nil and device ~= "keyboard" then core.raise "only the keyboard has shares" end
  share = share ~= nil and check.integer(share, "share", 1, entrants.MOST_SHARES) or nil
  local entrant = entrant_with(self, device, share)
  if share and not entrant then core.raise(("keyboards has no share %d"):format(share)) end
  if not entrant then return nil, device .. " cannot take a seat" end
  ---@cast joiner latch.Pad
  if not entrant.share and not joiner:connected() then return nil, device .. " is not connected" end
  catch_up(self)
  local number = vacancy(self, entrant, false)
  if number then take_seat(self, entrant, number) end
  reserve(self)
  if entrant.seat then return entrant.seat end
  return nil, "every seat is taken"
end

---What the others on a seat's keyboard have bound that would fire together with a source.
---@param number integer
---@param name string the action or direction that the source is for
---@param source string
---@return latch.Clash[]
function Seats:conflicts(number, name, source)
  local seat = self:get(number)
  seat = check.must(seat, not seat and ("seat %d is not taken"):format(number) or nil)
  return require("latch.player.clashes").of(seat, self:list(), name, source)
end

---Frees a seat, if it is taken. The next `update` reports it.
---@param number integer
function Seats:leave(number)
  local seat = self:get(number)
  catch_up(self)
  if seat and seat == self:get(number) then vacate(self, seat) end
  reserve(self)
end

---While they are locked nobody joins or leaves by a press. A lost seat can still be taken over by
---a pad, or dismissed.
---@param locked boolean
function Seats:lock(locked)
  check_current(self)
  check.type(locked, "locked", "boolean")
  catch_up(self)
  self.is_locked = locked
  reserve(self)
end

---Stops listening for joins. The seats' Controls go on working.
function Seats:close()
  local state = core.state(self.input, core.classes.input)
  if state.seats ~= self then return end
  core.reserve(self.input, {})
  state.seats = false
end

local SEATS = check.class("seats", Seats)

---Seats for an input, in the place of any that it had.
---@param input latch.Input
---@param given latch.SeatsOptions
---@return latch.Seats
local function seats(input, given)
  local state = check.input(input)
  local options = check.options(check.type(given, "options", "table"), "seats", OPTIONS)
  local mirror = check.number(options.mirror, "mirror", 0, 1)
  local self = setmetatable({
    input = input,
    max = check.integer(options.max, "max", 1, core.numbers.pads + entrants.MOST_SHARES),
    entrants = entrants.of(options),
    dismiss = entrants.button_set(options.dismiss, "dismiss", "key"),
    reserved = {},
    taken = {},
    awaited = {},
    changes = {},
    is_locked = false,
    mirrors = mirror > 0 and require("latch.player.mirrors").new(mirror),
  }, SEATS)
  reserve(self)
  repeat -- what came before is not for these seats
  until not core.next_sighting(input)
  state.seats = self
  return self
end

return seats
