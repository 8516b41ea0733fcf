-- Couch play: each pad, or share of the keyboard, that presses to join gets a seat and a Controls.
local action = require "latch.action.action"
local binding = require "latch.source.binding"
local check = require "latch.base.check"
local controls = require "latch.player.controls"
local core = require "latch.core"
local declaration = require "latch.action.declaration"
local devices = require "latch.device.devices"
local sources = require "latch.source.sources"
local tables = require "latch.base.tables"

---@class latch.KeyboardShare
---@field join string|string[] the keys that take its seat
---@field leave? string|string[] the keys that give it up
---@field bindings? table<string, string|table> its keys, as in `actions` but with no options
---@field mouse? boolean whether the mouse is this player's; by default only if there is one share

---@class latch.SeatsOptions
---@field controls latch.Declaration what each player gets; its `devices` is not used
---@field max? integer seats; 4
---@field join? string|string[] pad buttons that take a seat; south and start
---@field leave? string|string[] pad buttons that give it up; none
---@field keyboards? latch.KeyboardShare[] by default one share, which Space and Enter join
---@field dismiss? string|string[] keys that free a lost seat, else the last one; Delete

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

---Something that can take a seat: a pad slot, or a share of the keyboard.
---@class (private) latch.Entrant
---@field device string
---@field share integer?
---@field heard latch.DeviceSet
---@field map latch.Map
---@field join table<integer, true> by source
---@field leave table<integer, true>
---@field seat latch.Seat?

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
local Seats = {}

local OPTIONS = {
  controls = check.NONE,
  max = 4,
  join = { "pad:south", "pad:start" },
  leave = {},
  keyboards = { { join = { "key:space", "key:return" } } },
  dismiss = { "key:delete" },
}
local SHARE_OPTIONS = { join = check.NONE, leave = {}, bindings = {}, mouse = check.NONE }
local MOST_SHARES, MOST_SOURCES = 8, 64

---Only what clicks can join or leave, so that no drift does.
---@param written any
---@param name string
---@param prefix "key"|"pad"
---@return table<integer, true>
local function button_set(written, name, prefix)
  local set = {}
  for _, each in ipairs(check.list(written, name, MOST_SOURCES)) do
    local source = binding.check_button(each, "each of " .. name)
    for _, id in ipairs(sources.ids(source)) do
      if source.prefix ~= prefix or select(3, core.source(id)) ~= "button" then
        core.raise(
          check.problem("each of " .. name, prefix == "key" and "a key" or "a pad's button", each)
        )
      end
      set[id] = true
    end
  end
  return set
end

---@param map latch.Map
---@param name any
---@param written any
local function replace_keys(map, name, written)
  local target = declaration.target(map, name)
  local each, lane = target.action, target.lane
  local incoming = check.must(action.parse_list(check.list(written, name, action.MOST_BINDINGS)))
  local bindings = #incoming > 0 and action.replace_families(each.declared.lanes[lane], incoming)
  each.declared = check.must(action.with_lane(each, each.declared, lane, bindings or {}))
end

---A share's keys become its declaration, so that `reset` and `save` count from them.
---@param given any
---@param keys any
---@return latch.Map
local function map_with_keys(given, keys)
  local map = declaration.compile(given)
  for name, written in pairs(check.type(keys, "bindings", "table")) do
    local listed, has_directions = type(written) == "table" and tables.copy(written), false
    for key, value in pairs(listed or {}) do
      if type(key) == "string" then
        replace_keys(map, check.type(name, "name", "string") .. "." .. key, value)
        listed[key], has_directions = nil, true
      end
    end
    if not has_directions or next(listed or {}) then replace_keys(map, name, listed or written) end
  end
  return map
end

---@param options table
---@return latch.Entrant[]
local function entrants_of(options)
  local entrants, map = {}, declaration.compile(options.controls)
  local shares = check.list(options.keyboards, "keyboards", MOST_SHARES)
  for number, given in ipairs(shares) do
    local share = check.options(given, "each of keyboards", SHARE_OPTIONS)
    if share.mouse == nil then share.mouse = #shares == 1 end
    entrants[number] = {
      device = "keyboard",
      share = number,
      heard = { keyboard = true, mouse = check.type(share.mouse, "mouse", "boolean") or nil },
      map = map_with_keys(options.controls, share.bindings),
      join = button_set(share.join, "join", "key"),
      leave = button_set(share.leave, "leave", "key"),
    }
  end
  local join, leave =
    button_set(options.join, "join", "pad"), button_set(options.leave, "leave", "pad")
  for slot = 1, core.numbers.pads do
    local device = "pad" .. slot
    entrants[#entrants + 1] =
      { device = device, heard = { [device] = true }, map = map, join = join, leave = leave }
  end
  return entrants
end

---The first lost seat, of those that fit what is given.
---@param self latch.Seats
---@param device string? the slot that its pad had
---@param fingerprint number? of its pad
---@return integer? number
local function first_lost(self, device, fingerprint)
  for number = 1, self.max do
    local seat, awaited = self.taken[number], self.awaited[number]
    local is_lost = seat and seat.lost and (device or seat.device) == seat.device
    if is_lost and (fingerprint or awaited) == awaited then return number end
  end
end

---The seat that a press to join would give: one that was lost from the entrant's slot, else a free
---one, else to a pad any lost one.
---@param self latch.Seats
---@param entrant latch.Entrant
---@return integer?
local function vacancy(self, entrant)
  if entrant.seat then return nil end
  local inherited = first_lost(self, entrant.device)
  if inherited then return inherited end
  for number = 1, self.is_locked and 0 or self.max do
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
    local bit, can_join = 2 ^ devices.NUMBERS[entrant.device], vacancy(self, entrant)
    for id in pairs(entrant.join) do
      local bits = reserved[id] or 0
      reserved[id] = can_join and bits % (2 * bit) < bit and bits + bit or bits
    end
  end
  core.reserve(self.input, reserved)
end

---@param self latch.Seats
---@param kind string
---@param seat latch.Seat
local function report(self, kind, seat)
  self.changes[#self.changes + 1] = { kind = kind, seat = seat, device = seat.device }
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

---Gives an entrant a new seat, or the lost seat of that number.
---@param self latch.Seats
---@param entrant latch.Entrant
---@param number integer
local function take_seat(self, entrant, number)
  local seat = self.taken[number]
  local kind = seat and "back" or "joined"
  if seat then
    assign(seat, { entrant.device })
  else
    local created = controls.create(self.input, entrant.map, entrant.heard)
    seat = { number = number, controls = created, device = entrant.device, lost = false }
  end
  seat.device, seat.share, seat.lost = entrant.device, entrant.share, false
  entrant.seat, self.taken[number] = seat, seat
  show_number(self, entrant, number)
  report(self, kind, seat)
end

---Its Controls stays usable, and hears nothing.
---@param self latch.Seats
---@param seat latch.Seat
local function vacate(self, seat)
  -- Whatever can run out of memory comes before the seat is freed.
  local changes = tables.copy(self.changes)
  changes[#changes + 1] = { kind = "left", seat = seat, device = seat.device }
  assign(seat, {})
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
  for number = self.max, 1, -1 do
    seat = seat or self.taken[number]
  end
  if seat then vacate(self, seat) end
end

---By what the core saw, what that does for one entrant. Each says whether it has used it up.
---@type table<string, fun(self: latch.Seats, entrant: latch.Entrant, subject: number): boolean>
local hear = {}

function hear.press(self, entrant, id)
  local number = entrant.join[id] and vacancy(self, entrant)
  if number then
    take_seat(self, entrant, number)
  elseif entrant.seat and entrant.leave[id] and not self.is_locked then
    vacate(self, entrant.seat)
  end
  return number ~= nil
end

function hear.plug(self, entrant, fingerprint)
  local number = first_lost(self, entrant.device, fingerprint) or first_lost(self, nil, fingerprint)
  if number and not entrant.seat then take_seat(self, entrant, number) end
  return true
end

function hear.unplug(self, entrant, fingerprint)
  local seat = entrant.seat
  if not seat then return true end
  self.awaited[seat.number] = fingerprint
  -- Another pad may get the slot, and must not get the seat with it.
  assign(seat, {})
  seat.lost, entrant.seat = true, nil
  report(self, "lost", seat)
  return true
end

---Acts on the presses and plugs that the core has held since the last time.
---@param self latch.Seats
local function catch_up(self)
  for kind, device, subject in core.next_sighting, self.input do
    if kind == "press" and self.dismiss[subject] then dismiss_one(self) end
    for _, entrant in ipairs(self.entrants) do
      if entrant.device == devices.NAMES[device] and hear[kind](self, entrant, subject) then
        break
      end
    end
  end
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

---Frees a seat, if it is taken. The next `update` reports it.
---@param number integer
function Seats:leave(number)
  local seat = self:get(number)
  catch_up(self)
  if seat and seat == self:get(number) then vacate(self, seat) end
  reserve(self)
end

---While they are locked nobody joins or leaves by a press, but a pad can take over a lost seat.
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
  local self = setmetatable({
    input = input,
    max = check.integer(options.max, "max", 1, core.numbers.pads + MOST_SHARES),
    entrants = entrants_of(options),
    dismiss = button_set(options.dismiss, "dismiss", "key"),
    reserved = {},
    taken = {},
    awaited = {},
    changes = {},
    is_locked = false,
  }, SEATS)
  reserve(self)
  repeat -- what came before is not for these seats
  until not core.next_sighting(input)
  state.seats = self
  return self
end

return seats
