-- One action of the model: how what its grips add up to becomes edges and values.
local fates = require "spec.model.fates"
local gestures = require "spec.model.gestures"
local grips = require "spec.model.grips"
local shaping = require "spec.model.shaping"
local sources = require "spec.model.sources"
local steering = require "spec.model.steering"
local tablex = require "pl.tablex"
local value = require "spec.model.value"

local Action = tablex.update(tablex.merge(grips, value, true), steering)
Action.__index = Action

local NONE = {}
local LANES = {
  button = {},
  axis = { "negative", "positive" },
  vector = { "left", "right", "up", "down" },
}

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
  if edge == "press" and not self.is_button then fates.go_on(cell, "pressed") end
  if self.has_gesture then self:post_gesture_value(time) end
end

function Action:post_gesture_value(time)
  self:post_value(self.cell, self.cell.is_down and (self.options.scale or 1) or 0, 0, false, time)
end

--- After a call of the script, what only rounds differently is no new rate.
function Action:has_value(cell, x, y)
  if not (cell.is_delta and self.world.is_in_review) then return cell.x == x and cell.y == y end
  return shaping.length(x - cell.x, y - cell.y) <= sources.SLACK * shaping.length(x, y)
end

--- Has a value that is ramping back to rest get there at once.
function Action:end_ramp()
  local cell = self.cell
  if not (self.view.ramp and cell.x == 0 and cell.y == 0) then return end
  self.world:post { cell = cell, kind = "level", x = 0, y = 0, time = self.world.now }
end

--- Sticks are never ramped, and what is cancelled stops at once.
function Action:post_value(cell, x, y, is_analog, time, is_player)
  if cell.is_analog == is_analog and self:has_value(cell, x, y) then return end
  local stops = x == 0 and y == 0 and (cell.is_analog or not is_player)
  cell.x, cell.y, cell.is_analog = x, y, is_analog
  local kind = cell.is_delta and "rate" or "level"
  if cell == self.cell and self.view.ramp and not is_analog and not stops then
    kind, cell.ramp = "ramp", self.view.ramp * 1000
  end
  self.world:post { cell = cell, kind = kind, x = x, y = y, time = time or self.world.now }
end

function Action:is_cooling()
  return self.world.now - self.accepted < (self.options.cooldown or -math.huge) * 1000 - 1e-6
end

function Action:add_motion(grip, x, y, origin)
  local factors, now = grip.view.motion_factors, self.world.now
  x, y = x * factors.x, y * factors.y
  self.world:post { cell = self.cell, kind = "motion", x = x, y = y, time = now, origin = origin }
end

local function edge_to(is_down, is_player)
  if is_player then return is_down and "press" or "release" end
  return is_down and "carry" or "cancel"
end

function Action:feed(edge)
  local is_counted = self.options.taps or self.options.exact -- then `taps` notes the origin
  if edge == "press" and not is_counted then self.gesture.origin = self.cell.origin end
  if edge == "carry" then self.gesture.origin = self:presser(0).origin end
  self.gesture.feed(edge, self.world.now, self.cell.origin)
end

function Action:settle_button(owns, is_player, gained)
  if owns ~= self.owns then
    self:feed(edge_to(owns, is_player))
  elseif gained and (self.options.retrigger or gained.atom.retriggers) then
    self.retriggering = true
    self:feed "release"
    self:feed "press"
    self.retriggering = nil
  end
  self.owns = owns
end

--- Whether something gives it a value that is past the press point, or whose stick is.
function Action:is_held()
  for _, grip in ipairs(self.flowing) do
    if grip.is_past or grip.is_whole_past then return true end
  end
  return false
end

--- Whether the player, rather than what was held already, is moving it.
function Action:is_moved()
  for _, grip in ipairs(self.flowing) do
    if grip.state ~= "followed" then return true end
  end
  return false
end

--- An axis or vector is itself down by its length.
function Action:settle_whole(result, is_player, gained)
  local was_past, length = self.is_past, result.length
  local is_found = not is_player and length ~= self.length and (result.is_toggled or self:is_held())
  self.length = length
  self.is_past = shaping.is_past(length, was_past or is_found, self.main_view(result.share))
  local is_new = self.gained_lanes ~= NONE or not was_past or self.looks_again
  local begins = self.options.carry and is_new
  if is_player then
    begins = gained
      or not was_past and (result.is_toggled or self:is_moved()) and not self:is_cooling()
  end
  if self.is_past ~= self.cell.is_down and (self.cell.is_down or begins) then
    self:post_edge(self.cell, edge_to(self.is_past, is_player), self.world.now)
  end
end

--- One that a later direction overrides is cancelled, and carried when its turn comes again.
function Action:settle_directions(result, is_player)
  for lane = 1, #self.lanes do
    local cell, is_down = self.lanes[lane], result.owns[lane] or false
    if is_down ~= cell.is_down then
      local is_own_doing = is_down and self.gained_lanes[lane]
        or not is_down and not (result.overridden and result.overridden[lane])
      self:post_edge(cell, edge_to(is_down, is_player and is_own_doing), self.world.now)
    end
    self:post_value(cell, result.levels[lane] or 0, 0, false)
  end
end

--- Posts what its grips have changed. `gained` is a grip that has just got a press.
function Action:settle(is_player, gained)
  local result = self:sum_up()
  local owns = result.owns
  if self.is_button then
    self:settle_button(owns[0], is_player, gained)
  else
    self:steer(result, is_player)
    if not self.cell.is_delta then self:settle_whole(result, is_player, gained) end
    self:settle_directions(result, is_player)
    if gained then self.accepted = self.world.now end
  end
  self.held_lanes, self.gained_lanes = owns, NONE
  if self.has_gesture then return self:post_gesture_value() end
  self:post_value(self.cell, result.x, result.y, result.is_analog, nil, is_player)
end

--- Switches the toggles of some lanes on again, without a press.
function Action:resume(lanes)
  if not self.is_button then
    tablex.update(self.toggled, lanes)
    return self:settle(false)
  end
  self.gesture.origin = self:presser(0).origin
  self.gesture.resume(self.world.now)
end

--- Starts its gestures from rest, by the present options.
function Action:start_gestures()
  local options = self.options
  self.has_gesture = self.is_button
    and (
      options.taps
      or options.hold
      or options.within
      or options.toggle
      or options.turbo
      or options.exact
    )
  self.gesture = gestures(options, function(edge, time, origin)
    if edge == "press" or edge == "carry" then self.parked = {} end
    if edge ~= "cancel" or self.cell.is_down then self:post_edge(self.cell, edge, time, origin) end
  end, function(time)
    self.accepted = time
    fates.go_on(self.cell, "pressed")
  end, function(stage)
    fates.go_on(self.cell, "gesture", stage)
  end)
end

--- Follows a change of its options and bindings. Gives the grips that are gone.
function Action:refit()
  self.views = shaping.views(self.options, #self.lanes == 2, self.cell.is_delta)
  self.view = self.views.own
  return self:rewire()
end

local function new_cell(name, options)
  return { name = name, options = options, is_down = false, is_analog = false, x = 0, y = 0 }
end

local function new(world, name, declared, context)
  local shape, options = shape_of(declared), shaping.flattened(declared)
  local self = setmetatable({ world = world, options = options, context = context }, Action)
  self.declared, self.directions, self.origins = declared, LANES[shape], {}
  self.cell, self.lanes = new_cell(name, options), {}
  self.serial, self.length, self.accepted = 0, 0, -math.huge
  self.ways, self.toggled, self.parked, self.held_lanes, self.gained_lanes = {}, {}, {}, NONE, NONE
  self.off_from, self.is_muting = {}, false
  self.grips, self.owns, self.is_button = {}, false, shape == "button"
  self.bindings = { [0] = self:declared_bindings(0) }
  for lane, direction in ipairs(self.directions) do
    self.lanes[lane] = new_cell(name .. "." .. direction, options)
    self.lanes[lane].whole, self.lanes[lane].owner = self.cell, self
    self.bindings[lane] = self:declared_bindings(lane)
  end
  for _, device in ipairs(world.devices) do
    self.origins[device] = {}
  end
  self.cell.is_delta = declared.type == "delta"
  self.cell.is_vector, self.cell.action = shape == "vector", self
  self.cell.owner, self.cell.has_lanes = self, not self.is_button
  self:refit()
  self:start_gestures()
  return self
end

return { new = new }
