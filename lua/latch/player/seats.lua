-- Couch play: each device, or share of the keyboard, that joins gets a seat and a Controls.
local Roster = require "latch.player.roster"
local binding = require "latch.source.binding"
local check = require "latch.base.check"
local core = require "latch.core"
local declaration = require "latch.action.declaration"
local devices = require "latch.device.devices"
local entrants = require "latch.player.entrants"

---@class latch.SeatsOptions: latch.Strict
---@field controls latch.Declaration what each player gets; its `devices` is not used
---@field max? integer seats; 4
---@field join? string|string[] buttons of pads, joysticks or zones that join; south and start
---@field leave? string|string[] those that give a seat up; none
---@field keyboards? latch.KeyboardShare[] by default one share, which Space and Enter join
---@field dismiss? string|string[] keys that free a lost seat, else the last; Delete, for lost only
---@field mirror? number seconds within which one button on two pads is one pad shown twice; 0.02

---@class latch.Clash
---@field seat latch.Seat the other player's
---@field name string their action or direction
---@field source string its binding

---@class latch.Seats
---@field package roster latch.Roster
---@field package listed latch.Seat[] what `list` gave last
---@field package due integer how many of the roster's changes the latest `update` has yet to give
---@field package is_read boolean whether the game has asked that `update` for any
---@field package next_change fun(): latch.SeatChange?
local Seats = {}

local OPTIONS = {
  controls = check.NONE,
  max = check.rule(4, check.integer, 1, entrants.MOST),
  join = { "pad:south", "pad:start" },
  leave = {},
  keyboards = { { join = { "key:space", "key:return" } } },
  dismiss = check.NONE,
  mirror = check.rule(0.02, check.number, 0, 1),
}

local function roster_of(self)
  if core.state(self.roster.input, core.classes.input).seats ~= self then
    core.raise "these seats were closed, or replaced by newer ones"
  end
  return self.roster
end

---Acts on what was polled since the last call, and iterates over what has changed. What a loop did
---not reach comes next time. Nothing piles up for a game that has no such loop.
---@return fun(): latch.SeatChange?
function Seats:update()
  local roster = roster_of(self)
  while not self.is_read and self.due > 0 do
    self.due = self.due - 1
    table.remove(roster.changes, 1)
  end
  roster:catch_up()
  if roster.changes[1] then roster:reserve() end
  self.due, self.is_read = #roster.changes, false
  return self.next_change
end

---The seats that are taken, in the order of their numbers. It is the same table until they change.
---@return latch.Seat[]
function Seats:list()
  local roster, count, is_same = roster_of(self), 0, true
  for number = 1, roster.max do
    if roster.taken[number] then
      count = count + 1
      is_same = is_same and self.listed[count] == roster.taken[number]
    end
  end
  if is_same and #self.listed == count then return self.listed end
  local listed = {}
  for number = 1, roster.max do
    listed[#listed + 1] = roster.taken[number]
  end
  self.listed = listed
  return listed
end

---@param number integer
---@return latch.Seat?
function Seats:get(number)
  return roster_of(self).taken[check.integer(number, "number", 1, self.roster.max)]
end

local function check_taken(self, number)
  return self:get(number) or core.raise(("seat %d is not taken"):format(number))
end

---The entrant that hears a device. Of several, it prefers one that is seated.
---@param roster latch.Roster
---@param device any
---@param share any
---@return latch.Entrant?
---@return string? message
local function find_entrant(roster, device, share)
  local plugged = roster.input:device(device) --[[@as latch.Pad]]
  local found
  if share ~= nil and device ~= "keyboard" then core.raise "only the keyboard has shares" end
  if share ~= nil then check.integer(share, "share", 1, entrants.MOST_SHARES) end
  for _, entrant in ipairs(roster.entrants) do
    local fits = entrant.heard[device] and (share or entrant.share) == entrant.share
    if fits and (not found or (entrant.seat and not found.seat)) then found = entrant end
  end
  if found and found.is_pluggable and not plugged:connected() then
    return nil, device .. " is not connected"
  end
  if found then return found end
  if share then core.raise(("keyboards has no share %d"):format(share)) end
  -- The mouse stands for the keyboard beside it, even if no share has it.
  return device == "mouse" and find_entrant(roster, "keyboard") or nil,
    device .. " cannot take a seat"
end

---Seats a device without a press, even while the seats are locked. The next `update` reports it.
---@param device string such as `last_device` gives
---@param share? integer which of `keyboards`; by default one that is seated, or else the first
---@return latch.Seat? seat the one that it had, if any
---@return string? message
function Seats:join(device, share)
  local roster = roster_of(self)
  local entrant, message = find_entrant(roster, device, share)
  if not entrant then return nil, message end
  self.roster:catch_up()
  local number = roster:vacancy(entrant, false)
  if number then roster:seat(entrant, number) end
  self.roster:reserve()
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
  local seat, entrant, message = check_taken(self, number), find_entrant(self.roster, device)
  if not entrant then return nil, message end
  if entrant.share then return nil, "the keyboard and mouse cannot be added to a seat: use join" end
  self.roster:catch_up()
  local has_stayed = seat == self:get(number)
  if has_stayed and not entrant.seat then self.roster:add(entrant, seat) end
  self.roster:reserve()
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
  local chord = binding.check(source, state.map.zones)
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
  self.roster:catch_up()
  if seat and seat == self:get(number) then self.roster:vacate(seat) end
  self.roster:reserve()
end

---While they are locked nobody joins or leaves by a press. A lost seat can still be taken over by
---another device, or dismissed.
---@param locked boolean
function Seats:lock(locked)
  check.type(locked, "locked", "boolean")
  roster_of(self):catch_up()
  self.roster.is_locked = locked
  self.roster:reserve()
end

---Stops listening for joins. The seats' Controls go on working.
function Seats:close()
  local state = core.state(self.roster.input, core.classes.input)
  if state.seats ~= self then return end
  core.reserve(self.roster.input, {})
  state.seats = false
end

local SEATS = check.class("seats", Seats)

---Seats for an input, in the place of any that it had.
---@param input latch.Input
---@param given latch.SeatsOptions
---@return latch.Seats
local function seats(input, given)
  if getmetatable(input) ~= "latch.input" then
    core.raise(check.problem("the first argument", "a latch input", input))
  end
  local state = core.state(input, core.classes.input)
  local options = check.options(check.type(given, "options", "table"), "seats", OPTIONS)
  local roster = Roster.new(input, options, state.zone_sources)
  local self = setmetatable({ roster = roster, listed = {}, due = 0, is_read = true }, SEATS)
  function self.next_change()
    self.is_read = true
    if self.due == 0 then return nil end
    self.due = self.due - 1
    return table.remove(roster.changes, 1)
  end
  for _, entrant in ipairs(roster.entrants) do
    if next(entrant.join) then devices.want(input, entrant.heard) end
  end
  roster:reserve()
  core.mirror(input, 0) -- so that no press waits
  repeat -- what came before is not for these seats
  until not core.next_sighting(input)
  core.mirror(input, options.mirror)
  state.seats = self
  return self
end

return seats
