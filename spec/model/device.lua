-- One device of the model. It keeps what is held and where its axes are, and tells its `listeners`.
local shaping = require "spec.model.shaping"
local sources = require "spec.model.sources"

local Device = {}
Device.__index = Device

local FAMILIES = { pad = "pads", joy = "joysticks" }

function Device:is_among(names)
  for _, name in ipairs(names) do
    if name == self.name or name == self.family then return true end
  end
  return false
end

function Device:has(atom)
  return atom.holder == self.prefix and (not atom.model or atom.model == self.model)
end

--- Whether an atom is down as a modifier. An analog one counts at the default press point. A press
--- that was withheld counts only once the withhold is over.
function Device:holds(atom, is_always)
  local is_held = self.held[atom.name] or self.past[atom.name] == "pressed"
  return is_held and not (self:keeps_from(is_always) and self.withheld_presses[atom.name])
end

--- Whether its new presses are kept from an action. Only a capture does that to one with `always`.
function Device:keeps_from(is_always)
  return self.is_withheld and not (is_always and self:keeper() == "withheld")
end

--- Whether an axis or a delta gets through to an action.
function Device:admits(atom, is_always)
  return not (self:keeps_from(is_always) or self.swallowed[atom.base])
end

--- Whether the press of a key or button was kept from an action.
function Device:has_kept(atom, is_always)
  local keeper = self.withheld_presses[atom.name]
  return keeper and not (is_always and keeper == "withheld")
end

--- What keeps its presses from the actions, if anything does.
function Device:keeper()
  local capture = self.world.capture
  return capture and capture.listens[self] and "captured" or self.is_withheld and "withheld"
end

function Device:tell(what, first, second, third)
  local listeners = self.listeners
  for index = 1, #listeners do
    listeners[index][what](listeners[index], self, first, second, third)
  end
end

--- `how` is "moved" if the player did it, and else "found".
function Device:set_held(name, is_held, how)
  if not self.is_live or (self.held[name] or false) == is_held then return end
  local capture, is_press = how == "moved" and self.world.capture, is_held and how == "moved"
  local keeper = is_press and self:keeper()
  self.held[name], self.withheld_presses[name] = is_held, keeper
  self.down_since[name] = is_held and self.world.now or nil
  self.world:note_edge()
  if capture and not is_held then capture:hear_release(name) end
  if capture and is_held and capture:hear_press(self, sources.atom(name)) then
    self.withheld_presses[name], keeper = "captured", "captured"
  end
  if is_press then self:tell("refuse", sources.atom(name), keeper) end
  self:tell("hear", name, how)
end

--- A pad or joystick remembers its buttons while it is not heard.
function Device:report(name, is_held, how)
  self.reported[name] = self.family and is_held or nil
  self:set_held(name, is_held, how)
end

--- What a capture takes is `swallowed` until its stick or trigger has come back.
function Device:cross(atom)
  if atom.analog.has_parts and not atom.direction then return end
  local capture, keeper = self.world.capture, self:keeper()
  local was_swallowed = self.swallowed[atom.base]
  self.world:note_edge()
  self.swallowed[atom.base] = true
  self.moving = atom.base
  local is_taken = capture and capture:hear_press(self, atom)
  self.moving = nil
  self.swallowed[atom.base] = is_taken or was_swallowed
  self:tell("refuse", atom, is_taken and "captured" or keeper)
end

--- Follows the default press point, as the device's own queries do.
function Device:read_axis(base, how)
  local x, y = shaping.past_dead_zone(self, sources.atom(base), shaping.DEFAULTS)
  local atoms = sources.analog_atoms(base)[math.abs(y) > math.abs(x) and "steep" or "flat"]
  local is_withheld = self.is_withheld
  for index = 1, #atoms do
    local name = atoms[index].name
    local level, state = shaping.level(atoms[index], x, y), self.past[name]
    local is_past = shaping.is_past(level, state or how == "found", shaping.DEFAULTS)
    self.past[name] = is_past and (state or how == "moved" and "pressed" or "found")
    if is_past and not state then
      self.withheld_presses[name] = is_withheld
      self.down_since[name] = how == "moved" and self.world.now or nil
      if how == "moved" then self:cross(atoms[index]) end
    end
  end
  if not self.past[base] then self.swallowed[base] = nil end
  if self.world.capture then self.world.capture:hear_axis(self, base, how) end
end

function Device:set_axis(base, x, y, how)
  local raw = self.raw[base]
  if (raw and raw[1] or 0) == x and (raw and raw[2] or 0) == y then return end
  self.raw[base] = { x, y }
  if not self.is_live then return end
  self:read_axis(base, how)
  self:tell("hear", base, how)
end

--- Keeps what tells a capture where an axis rests. One whose second report is the very middle is a
--- switch, and its first was a press.
function Device:note_report(base, position)
  local history = self.histories[base] or { reports = 0, first = position, stand = math.huge }
  if history.reports == 1 and position == 0 and math.abs(history.first) > 0.99 then
    history.first = 0
  end
  if math.abs(position - history.stand) > 0.05 then
    history.stand, history.since = position, self.world.now
  end
  self.histories[base], history.reports = history, history.reports + 1
end

--- A joystick's axis is also read as two pedals, which are both up until its first report.
function Device:set_joystick_axis(base, position, how)
  self:note_report(base, position)
  if self.world.capture then self.world.capture:watch_travel(self, base, position) end
  self:set_axis(base, position, 0, how)
  self:set_axis(base .. ".rising", (1 + position) / 2, 0, how)
  self:set_axis(base .. ".falling", (1 - position) / 2, 0, how)
end

--- A device that goes dead forgets its fingers. As it comes back, its buttons and then its axes are
--- found as they were last reported.
function Device:set_live(is_live)
  local raw = self.raw
  self.is_live, self.held, self.notches, self.fingers, self.raw = is_live, {}, { 0, 0 }, {}, {}
  for _, name in ipairs(sources.BUTTONS[self.prefix] or {}) do
    if self.reported[name] then self:set_held(name, true, "found") end
  end
  for _, base in ipairs(sources.ANALOG[self.prefix]) do
    self.raw[base] = raw[base]
    self:read_axis(base, "found")
    if is_live and self.raw[base] then self:tell("hear", base, "found") end
  end
end

local function new(world, name, prefix, model)
  local self =
    { world = world, name = name, prefix = prefix, family = FAMILIES[prefix], model = model }
  self.raw, self.past, self.withheld_presses, self.listeners = {}, {}, {}, {}
  self.swallowed, self.histories, self.down_since, self.reported = {}, {}, {}, {}
  setmetatable(self, Device):set_live(not self.family)
  return self
end

return { new = new }
