-- Couch play: each device, or share of the keyboard, that joins gets a seat and a Controls.
local Joining = require "latch.player.joining"
local Roster = require "latch.player.roster"
local binding = require "latch.source.binding"
local check = require "latch.base.check"
local core = require "latch.core"
local declaration = require "latch.action.declaration"
local entrants = require "latch.player.entrants"
local tables = require "latch.base.tables"

---@class latch.SeatsOptions
---@field controls latch.Declaration what each player gets; its `devices` is not used
---@field max? integer seats; 4
---@field join? string|string[] buttons of pads, joysticks or zones that join; south and start
---@field leave? string|string[] those that give a seat up; none
---@field keyboards? latch.KeyboardShare[] by default one share, which Space and Enter join
---@field dismiss? string|string[] keys that free a lost seat, else the last one; Delete
---@field mirror? number seconds within which one button on two pads is one pad shown twice; 0

---@class latch.Clash
---@field seat latch.Seat the other player's
---@field name string their action or direction
---@field source string its binding

---@class latch.Seats
---@field package input latch.Input
---@field package roster latch.Roster
---@field package joining latch.Joining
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
local NO_CHANGES = tables.each {}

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
  self.joining:catch_up()
  if not self.roster.changes[1] then return NO_CHANGES end
  local changes = tables.each(self.roster.changes)
  self.roster.changes = {}
  self.joining:reserve()
  return changes
end

---The seats that are taken, in the order of their numbers.
---@return latch.Seat[]
function Seats:list()
  local seats = {}
  for number = 1, self.roster.max do
    seats[#seats + 1] = self:get(number)
  end
  return seats
end

---@param number integer
---@return latch.Seat?
function Seats:get(number)
  check_current(self)
  return self.roster.taken[check.integer(number, "number", 1, self.roster.max)]
end

---@param self latch.Seats
---@param number any
---@return latch.Seat
local function check_taken(self, number)
  local seat = self:get(number)
  return check.must(seat, not seat and ("seat %d is not taken"):format(number) or nil)
end

---@param self latch.Seats
---@param device string
---@param share integer?
---@return latch.Entrant?
local function entrant_with(self, device, share)
  local found
  for _, entrant in ipairs(self.roster.entrants) do
    local fits = share and entrant.share == share or not share and entrant.heard[device]
    if fits and (not found or (entrant.seat and not found.seat)) then found = entrant end
  end
  -- The mouse stands for the keyboard beside it, even if no share has it.
  return found or device == "mouse" and not share and entrant_with(self, "keyboard") or nil
end

---@param self latch.Seats
---@param device any
---@param share any
---@return latch.Entrant?
---@return string? message
local function find_entrant(self, device, share)
  local found = self.input:device(device) --[[@as latch.Pad]]
  if share ~= nil and device ~= "keyboard" then core.raise "only the keyboard has shares" end
  share = share ~= nil and check.integer(share, "share", 1, entrants.MOST_SHARES) or nil
  local entrant = entrant_with(self, device, share)
  if share and not entrant then core.raise(("keyboards has no share %d"):format(share)) end
  if not entrant then return nil, device .. " cannot take a seat" end
  if entrant.is_pluggable and not found:connected() then
    return nil, device .. " is not connected"
  end
  return entrant
end

---Seats a device without a press, even while the seats are locked. The next `update` reports it.
---@param device string such as `last_device` gives
---@param share? integer which of `keyboards`; by default one that is seated, or else the first
---@return latch.Seat? seat the one that it had, if any
---@return string? message
function Seats:join(device, share)
  check_current(self)
  local entrant, message = find_entrant(self, device, share)
  if not entrant then return nil, message end
  self.joining:catch_up()
  local number = self.roster:vacancy(entrant, false)
  if number then self.roster:seat(entrant, number) end
  self.joining:reserve()
  local seat = entrant.seat
  if seat then return seat end
  return nil, "every seat is taken"
end

---Gives a seat one more device, such as a wheel's pedals, for as long as the seat is taken.
---@param number integer
---@param device string a joystick, a pad or "touch"
---@return latch.Seat? seat
---@return string? message
function Seats:add(number, device)
  local seat, entrant, message = check_taken(self, number), find_entrant(self, device)
  if not entrant then return nil, message end
  if entrant.share then core.raise "the keyboard and mouse cannot be added to a seat: use join" end
  self.joining:catch_up()
  local has_stayed = seat == self:get(number)
  if has_stayed and not entrant.seat then self.roster:add(entrant, seat) end
  self.joining:reserve()
  if entrant.seat == seat then return seat end
  if not has_stayed then return nil, ("seat %d has been left"):format(number) end
  return nil, ("%s belongs to seat %d"):format(device, entrant.seat.number)
end

---What the others on a seat's keyboard have bound that would fire together with a source.
---@param number integer
---@param name string the action or direction that the source is for
---@param source string
---@return latch.Clash[]
function Seats:conflicts(number, name, source)
  local conflicts, seat, found = require "latch.player.conflicts", check_taken(self, number), {}
  local state = core.state(seat.controls, core.classes.controls)
  local target = declaration.target(state.map, name)
  local chord = check.must(binding.parse(source, false, state.map.zones))
  local own = conflicts.use(state, target.action, target.lane, chord)
  for _, other in ipairs(seat.share and self:list() or {}) do
    if other ~= seat and other.share and core.is_open(other.controls) then
      local other_state = core.state(other.controls, core.classes.controls)
      for _, use in ipairs(conflicts.with_player(state, own, other_state)) do
        found[#found + 1] = { seat = other, name = use.name, source = use.binding.text }
      end
    end
  end
  return found
end

---Frees a seat, if it is taken. The next `update` reports it.
---@param number integer
function Seats:leave(number)
  local seat = self:get(number)
  self.joining:catch_up()
  if seat and seat == self:get(number) then self.roster:vacate(seat) end
  self.joining:reserve()
end

---While they are locked nobody joins or leaves by a press. A lost seat can still be taken over by
---another device, or dismissed.
---@param locked boolean
function Seats:lock(locked)
  check_current(self)
  check.type(locked, "locked", "boolean")
  self.joining:catch_up()
  self.joining.is_locked = locked
  self.joining:reserve()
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
  local max = check.integer(options.max, "max", 1, entrants.MOST)
  local roster = Roster.new(input, max, entrants.of(options, state.zone_sources))
  local self = setmetatable({ input = input, roster = roster, joining = false }, SEATS)
  self.joining = Joining.start(roster, entrants.key_set(options.dismiss, "dismiss"), mirror)
  state.seats = self
  return self
end

return seats
