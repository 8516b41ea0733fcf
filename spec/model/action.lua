-- One action of the model. Each binding has a grip on every device that could work it, for every
-- direction that it drives. While its source is held, a grip's `state` says what came of the press:
--   "owned"     the action has it
--   "followed"  it was down already, and only gives axes and vectors their value
--   "lost"      it went to a chord, or was withheld
-- Whether or not the action can see it, `is_past` says whether the source is past the press point.
local gestures = require "spec.model.gestures"
local sources = require "spec.model.sources"
local tablex = require "pl.tablex"

local Action = {}
Action.__index = Action

local LANES = {
  button = {},
  axis = { "negative", "positive" },
  vector = { "left", "right", "up", "down" },
}
local PARTS = { x = { "left", "right" }, y = { "up", "down" }, [""] = LANES.vector }

local function shape_of(declared)
  if LANES[declared.type] then return declared.type end
  local shape = (declared[1] or declared.negative or declared.positive) and "axis" or "vector"
  if not declared.type then shape = "button" end
  if declared.left or declared.right or declared.up or declared.down then return "vector" end
  for _, binding in ipairs(declared) do
    local parts = sources.parts((sources.split(binding)))
    if parts == "" then return "vector" end
    if parts then shape = "axis" end
  end
  return shape
end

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

--- Two bindings can take the same hold on an atom, as `key:shift` and `key:lshift` do.
local function grip_id(atom, modifiers, lane, group)
  local name = atom.name .. (atom.analog and atom.all_or_nothing and " past its press point" or "")
  local chord = table.concat(modifiers, "+")
  return table.concat({ group and "listed" or "directed", lane, chord, name, "on " }, " ")
end

--- Lane 0 is a button's own. Grips with the same `group` make one value together.
function Action:add_grips(binding, name, lane, group)
  local _, modifiers = sources.split(binding)
  for _, atom in ipairs(sources.atoms(name)) do
    local began = {} -- a binding on several pads counts from when the first of them began
    local id = grip_id(atom, modifiers, lane, group)
    for _, device in ipairs(self.world.devices) do
      if device.prefix == atom.prefix then
        local key = group and group .. device.name or "directions"
        self.groups[key] = self.groups[key] or { levels = {}, analog = {} }
        local grip = { atom = atom, device = device, modifiers = modifiers, lane = lane, level = 0 }
        grip.group, grip.began, grip.id = self.groups[key], began, id .. device.name
        grip.binding = binding
        table.insert(self.grips, grip)
      end
    end
  end
end

function Action:add_binding(binding)
  local trigger, modifiers = sources.split(binding)
  local parts = sources.parts(trigger)
  if parts and trigger:find "^mouse:" then
    local delta = { atom = sources.atoms(trigger)[1], modifiers = modifiers, id = binding }
    delta.device, delta.lane, delta.level, delta.group = self.world.mouse, 2, 0, { levels = {} }
    delta.is_delta, delta.began, delta.binding = true, {}, binding
    table.insert(self.grips, delta)
  elseif parts then
    for lane, part in ipairs(PARTS[parts]) do
      self:add_grips(binding, trigger:match "^[^.]+" .. "." .. part, lane, binding)
    end
  else
    self:add_grips(binding, trigger, self.is_button and 0 or 2, binding)
  end
end

local OF_THE_BINDING = { atom = true, group = true, began = true, binding = true }

local function inherit(grip, former)
  for field, value in pairs(former) do
    if not OF_THE_BINDING[field] then grip[field] = value end
  end
  grip.began.at = former.began.at
end

--- Takes the bindings from `self.bindings`. A grip that was there before keeps its state, and
--- those that are gone are returned.
function Action:rewire()
  local before, gone = {}, {}
  for _, grip in ipairs(self.grips) do
    before[grip.id], before[grip.id .. grip.binding], gone[grip.id] = grip, grip, grip
  end
  self.grips, self.bases = {}, {}
  for lane = 0, #self.lanes do
    self.bindings[lane] = distinct(self.bindings[lane])
  end
  for lane = 1, #self.lanes do
    for _, binding in ipairs(self.bindings[lane]) do
      self:add_grips(binding, (sources.split(binding)), lane)
    end
  end
  for _, binding in ipairs(self.bindings[0]) do
    self:add_binding(binding)
  end
  for _, grip in ipairs(self.grips) do
    local former = before[grip.id .. grip.binding] or before[grip.id]
    if former then inherit(grip, former) end
    self.bases[grip.atom.base], gone[grip.id] = true, nil
  end
  return gone
end

--- `origin` is for an edge that a timer brings about.
function Action:post_edge(cell, edge, time, origin)
  if edge == "time" then return end
  local change = { cell = cell, kind = edge, time = time, origin = origin or cell.origin }
  cell.is_down = edge == "press" or edge == "carry"
  if cell.is_down then
    cell.start, change.ended = change, self.retriggering
  end
  if self.retriggering == true then self.retriggering = change end
  self.world:post(change)
  if self.has_gesture then self:post_gesture_value(time) end
end

function Action:post_gesture_value(time)
  self:post_value(self.cell, self.cell.is_down and (self.options.scale or 1) or 0, 0, false, time)
end

function Action:post_value(cell, x, y, is_analog, time)
  if cell.x == x and cell.y == y and cell.is_analog == is_analog then return end
  cell.x, cell.y, cell.is_analog = x, y, is_analog
  local kind = cell.is_delta and "rate" or "level"
  self.world:post { cell = cell, kind = kind, x = x, y = y, time = time or self.world.now }
end

function Action:oriented(x, y, factor)
  local options = self.options
  local flips_x = options.invert_x or options.invert_y and #self.lanes == 2
  return x * (flips_x and -factor or factor), y * (options.invert_y and -factor or factor)
end

function Action:add_motion(x, y, origin)
  x, y = self:oriented(x, y, self.options.scale or 1)
  local now = self.world.now
  self.world:post { cell = self.cell, kind = "motion", x = x, y = y, time = now, origin = origin }
end

function Action:gives_value(grip)
  if grip.state == "owned" then return true end
  if not grip.reachable or grip.state == "lost" then return false end
  if grip.atom.analog and not grip.is_admitted then return false end
  return not (grip.state and self.is_button) or self.is_device
end

--- Of the held sources of an axis, the lane of the newest ("last") or the oldest ("first").
function Action:winning_lane(group, lane)
  local sign, best = self.options.opposite == "last" and 1 or -1, nil
  for _, grip in ipairs(self.grips) do
    local is_rival = grip.group == group and (grip.lane == lane or grip.lane == lane + 1)
    if is_rival and grip.flows and (not best or sign * grip.began.at > sign * best.began.at) then
      best = grip
    end
  end
  return best.lane
end

--- One axis of a group, from the levels of its two directions.
function Action:resolve(group, lane)
  local negative, positive = group.levels[lane] or 0, group.levels[lane + 1] or 0
  local opposite = self.options.opposite
  if negative == 0 or positive == 0 then return positive - negative end
  if opposite == "last" or opposite == "first" then
    return self:winning_lane(group, lane) == lane and -negative or positive
  end
  return opposite == "up" and lane == 3 and -negative or positive - negative
end

--- Gives each group and direction its level, and says which directions own a press.
function Action:gather()
  local levels, owns = {}, {}
  for _, group in pairs(self.groups) do
    if next(group.levels) then
      group.levels, group.analog = {}, {}
    end
  end
  for _, grip in ipairs(self.grips) do
    grip.flows = grip.level > 0 and self:gives_value(grip)
    if grip.flows then
      local lane, group = grip.lane, grip.group
      if grip.level > (group.levels[lane] or 0) then
        group.levels[lane], group.analog[lane] = grip.level, grip.atom.analog or nil
      end
      levels[lane] = math.max(levels[lane] or 0, grip.level)
      owns[lane] = owns[lane] or grip.state == "owned"
      self.serial = self.serial + 1
      grip.began.at, grip.began.seen = grip.began.at or self.serial, levels
    end
  end
  for _, grip in ipairs(self.grips) do
    if grip.began.seen ~= levels then grip.began.at = nil end
  end
  return levels, owns
end

--- The longest binding (for a delta, their sum), its length before the curve, and whether a stick
--- or trigger has a part in it.
function Action:combine()
  local x, y, longest, is_analog = 0, 0, 0, false
  local seen = {}
  for _, grip in ipairs(self.grips) do
    local group = grip.group
    if not seen[group] and next(group.levels) then
      seen[group] = true
      local own_x, own_y = group.levels[0] or self:resolve(group, 1), self:resolve(group, 3)
      own_x, own_y = sources.clamped(own_x, own_y)
      local length = sources.length(own_x, own_y)
      own_x, own_y = sources.curved(own_x, own_y, self.options)
      if self.cell.is_delta then
        x, y, is_analog =
          x + own_x, y + own_y, is_analog or length > 0 and next(group.analog) ~= nil
      elseif length > longest + sources.SLACK then
        x, y, longest, is_analog = own_x, own_y, length, next(group.analog) ~= nil
      end
    end
  end
  return x, y, longest, is_analog
end

local function edge_to(is_down, is_player)
  if is_player then return is_down and "press" or "release" end
  return is_down and "carry" or "cancel"
end

function Action:settle_button(owns, is_player, gained)
  local now, origin = self.world.now, self.cell.origin
  if owns ~= self.owns then
    self.gestures(edge_to(owns, is_player), now, origin)
  elseif gained and (self.options.retrigger or gained.atom.retriggers) then
    self.retriggering = true
    self.gestures("release", now, origin)
    self.gestures("press", now, origin)
    self.retriggering = nil
  end
  self.owns = owns
end

--- Whether something gives it a value that is past the press point, or whose stick is.
function Action:is_held()
  for _, grip in ipairs(self.grips) do
    if grip.flows and (grip.is_past or grip.is_whole_past) then return true end
  end
  return false
end

--- Whether the player, rather than what was held already, is moving it.
function Action:is_moved()
  for _, grip in ipairs(self.grips) do
    if grip.flows and grip.state ~= "followed" then return true end
  end
  return false
end

--- An axis or vector is itself down by its length.
function Action:settle_whole(length, is_player, gained)
  local was_past, begins = self.is_past, self.options.carry
  local is_found = not is_player and length ~= self.length and self:is_held()
  self.length = length
  self.is_past = sources.is_past(length, was_past or is_found, self.options)
  if is_player then begins = gained or not was_past and self:is_moved() end
  if self.is_past ~= self.cell.is_down and (self.cell.is_down or begins) then
    self:post_edge(self.cell, edge_to(self.is_past, is_player), self.world.now)
  end
end

--- Posts what its grips have changed. `gained` is a grip that has just got a press.
function Action:settle(is_player, gained)
  local levels, owns = self:gather()
  local x, y, length, is_analog = self:combine()
  if self.is_button then
    self:settle_button(owns[0] or false, is_player, gained)
  elseif not self.cell.is_delta then
    self:settle_whole(length, is_player, gained)
  end
  for lane, cell in ipairs(self.lanes) do
    if (owns[lane] or false) ~= cell.is_down then
      self:post_edge(cell, edge_to(owns[lane], is_player), self.world.now)
    end
    self:post_value(cell, levels[lane] or 0, 0, false)
  end
  if self.has_gesture then return self:post_gesture_value() end
  local factor = self.options[self.cell.is_delta and "rate" or "scale"] or 1
  x, y = self:oriented(x, y, factor)
  self:post_value(self.cell, x, y, is_analog)
end

--- Starts its gestures from rest, by the present options.
function Action:start_gestures()
  local options = self.options
  self.has_gesture = options.taps or options.hold or options.within or options.toggle
  self.gestures = gestures(options, function(edge, time, origin)
    if edge ~= "cancel" or self.cell.is_down then self:post_edge(self.cell, edge, time, origin) end
  end)
end

local function new_cell(name, options)
  return { name = name, options = options, is_down = false, is_analog = false, x = 0, y = 0 }
end

--- The declared bindings of a lane.
function Action:declared_bindings(lane)
  return distinct(lane == 0 and self.declared or self.declared[self.directions[lane]])
end

local function new(world, name, declared, context)
  local shape, options = shape_of(declared), tablex.copy(declared)
  local self = setmetatable({ world = world, options = options, context = context }, Action)
  self.declared, self.directions, self.origins = declared, LANES[shape], {}
  self.cell, self.lanes, self.bindings = new_cell(name, options), {}, { [0] = distinct(declared) }
  self.serial, self.length = 0, 0
  self.grips, self.groups, self.owns, self.is_button = {}, {}, false, shape == "button"
  for lane, direction in ipairs(self.directions) do
    self.lanes[lane] = new_cell(name .. "." .. direction, options)
    self.bindings[lane] = self:declared_bindings(lane)
  end
  self:rewire()
  self.cell.is_delta = declared.type == "delta" or self.grips[1] and self.grips[1].is_delta
  self.cell.is_vector = shape == "vector"
  self:start_gestures()
  return self
end

return { new = new }
