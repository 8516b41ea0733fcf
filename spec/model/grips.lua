-- The bindings of the model's action, whose methods these are. Each binding has a grip on every
-- device that could work it, for every direction that it drives. While its source is held, a grip's
-- `state` says what came of the press:
--   "owned"     the action has it
--   "followed"  it was down already, and only gives axes and vectors their value
--   "lost"      it went to a chord, or was withheld
-- Whether or not the action can see it, `is_past` says whether the source is past the press point.
local sources = require "spec.model.sources"

local Action = {}

local PARTS = { x = { "left", "right" }, y = { "up", "down" } }
PARTS[""] = { "left", "right", "up", "down" }

--- A copy of a list of bindings, without those that are there twice.
local function distinct(bindings)
  local list, seen = {}, {}
  for _, binding in ipairs(bindings or {}) do
    local trigger, modifiers = sources.split(binding)
    table.sort(modifiers)
    table.insert(modifiers, trigger)
    local text = table.concat(modifiers, "+")
    if not seen[text] then list[#list + 1] = text end
    seen[text] = true
  end
  return list
end

--- The declared bindings of a lane. Lane 0 is the list part, and a button's own.
function Action:declared_bindings(lane)
  return distinct(lane == 0 and self.declared or self.declared[self.directions[lane]])
end

--- Two bindings can take the same hold on an atom, as `key:shift` and `key:lshift` do.
local function grip_id(atom, modifiers, lane, is_listed)
  local name = atom.name .. (atom.analog and atom.all_or_nothing and " past its press point" or "")
  local chord, place = table.concat(modifiers, "+"), is_listed and "listed" or "directed"
  return table.concat({ place, lane, chord, name, atom.model or "", "on " }, " ")
end

--- Grips with the same group make one value together.
function Action:group_named(name)
  if not self.groups[name] then
    self.groups[name] = {}
    table.insert(self.groups, self.groups[name])
  end
  return self.groups[name]
end

function Action:add_grips(binding, name, lane, is_listed)
  local _, modifiers = sources.split(binding)
  for _, atom in ipairs(sources.atoms(name)) do
    local began = {} -- a binding on several pads counts from when the first of them began
    local id = grip_id(atom, modifiers, lane, is_listed)
    for _, device in ipairs(self.world.devices) do
      if device:has(atom) then
        local grip = { atom = atom, device = device, modifiers = modifiers, lane = lane, level = 0 }
        grip.group = self:group_named(is_listed and binding .. device.name or "directions")
        grip.action, grip.binding, grip.began, grip.id = self, binding, began, id .. device.name
        table.insert(self.grips, grip)
      end
    end
  end
end

function Action:add_listed(binding)
  local trigger = sources.split(binding)
  local parts = not sources.atoms(trigger)[1].is_delta and sources.parts(trigger)
  if not parts then return self:add_grips(binding, trigger, self.is_button and 0 or 2, true) end
  for lane, part in ipairs(PARTS[parts]) do
    self:add_grips(binding, trigger:match "^[^.]+" .. "." .. part, lane, true)
  end
end

local OF_THE_BINDING = { atom = true, group = true, began = true, binding = true }

local function inherit(grip, former)
  for field, value in pairs(former) do
    if not OF_THE_BINDING[field] then grip[field] = value end
  end
  grip.began.at = former.began.at
end

--- Lists the grips by their device, and then by the name that it tells of them by.
function Action:index_grips()
  self.grips_on = {}
  for _, device in ipairs(self.world.devices) do
    self.grips_on[device] = {}
  end
  for _, grip in ipairs(self.grips) do
    local on_device, worked = self.grips_on[grip.device], grip.atom.worked
    on_device[worked] = on_device[worked] or {}
    table.insert(on_device[worked], grip)
    if worked == "pad:flick" then self.world.binds_flicks = true end
  end
end

--- Takes the bindings from `self.bindings`. A grip that was there before keeps its state, and
--- those that are gone are returned.
function Action:rewire()
  local before, gone = {}, {}
  for _, grip in ipairs(self.grips) do
    before[grip.id], before[grip.id .. grip.binding], gone[grip.id] = grip, grip, grip
  end
  self.grips, self.groups = {}, {}
  for lane = 0, #self.lanes do
    self.bindings[lane] = distinct(self.bindings[lane])
  end
  for lane = 1, #self.lanes do
    for _, binding in ipairs(self.bindings[lane]) do
      self:add_grips(binding, (sources.split(binding)), lane)
    end
  end
  for _, binding in ipairs(self.bindings[0]) do
    self:add_listed(binding)
  end
  for _, grip in ipairs(self.grips) do
    local former = before[grip.id .. grip.binding] or before[grip.id]
    if former then inherit(grip, former) end
    grip.view, gone[grip.id] = self.views[grip.atom.prefix], nil
    grip.parcels = grip.view.smooth and (grip.parcels or {})
  end
  self.flowing = self.grips
  self:index_grips()
  return gone
end

return Action
