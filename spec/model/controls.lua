-- The model's action map, and what the script's calls do to it.
local action = require "spec.model.action"
local fates = require "spec.model.fates"
local hearing = require "spec.model.hearing"
local layers = require "spec.model.layers"
local parking = require "spec.model.parking"
local reasons = require "spec.model.reasons"
local shaping = require "spec.model.shaping"
local tablex = require "pl.tablex"

local Controls = tablex.update(tablex.merge(layers, hearing, true), parking)
tablex.update(Controls, reasons)
Controls.__index = Controls

local NONE = {}
local ALL_DEVICES = { "keyboard", "mouse", "touch", "pads", "joysticks" }

function Controls:is_covered(each)
  local depth = each.depth
  for above = (depth or 0) + 1, #self.stack do
    local blocks = self.contexts[self.stack[above]].blocks or "all"
    if blocks == "all" and not self:spares(above, each) then return true end
  end
  return not depth
end

--- Drops what waits from the origins that a layer has just hidden, or with `is_whole` everything.
--- A press that goes on stays, and so does the release that a retrigger put before it.
function Controls:forget(each, is_whole)
  for lane = 0, #each.lanes do
    local cell = each.lanes[lane] or each.cell
    local function is_hidden(change)
      if cell.is_down and (change == cell.start or change == cell.start.ended) then return false end
      local may_drop = change.kind == "press" or change.kind == "release" or change.kind == "motion"
      return is_whole or may_drop and change.origin and change.origin.is_newly_hidden
    end
    local press = cell.start
    if cell.fate and cell.fate.reason == "pressed" and self.world.clocks.step:awaits(press) then
      local origin = press.kind == "press" and is_hidden(press) and press.origin
      if origin then fates.go_on(cell, "dropped", self:hider(each, origin.atom, origin.device)) end
    end
    self.world:forget(cell, is_hidden)
  end
  local cell = each.cell
  local goes_on = cell.is_down or cell.is_delta and (cell.x ~= 0 or cell.y ~= 0)
  if (is_whole or next(each.cut)) and not goes_on and (cell.is_delta or cell.is_vector) then
    self.world:post { cell = cell, kind = "interrupt", time = self.world.now }
  end
end

function Controls:look_around(each)
  each.cut = {}
  self:park(each)
  for device in pairs(each.ways) do
    if not self.is_assigned[device] then each.ways[device] = nil end
  end
  for _, grip in ipairs(each.grips) do
    local reachable = self:reaches(grip)
    grip.is_new, grip.reachable = reachable and not grip.reachable, reachable
    if not reachable then self.let_go(grip, each.cut) end
  end
  for device, origins in pairs(each.origins) do
    for _, origin in pairs(origins) do
      local reachable = self:sees(each, origin.atom, device)
      origin.is_newly_hidden, origin.reachable = origin.reachable and not reachable, reachable
    end
  end
end

local function reason_to_update(grip, change)
  if grip.atom.is_delta then return nil end
  if grip.is_new or change.looks_again then return "shown" end
  return grip.atom.analog and (change.is_reshaped or not grip.reachable) and "reshaped"
end

--- The script has changed what is visible, or `change.action`. What a layer hides loses its waiting
--- presses too.
function Controls:review(by_layer, change)
  self:lay_out()
  self:look_again(by_layer, change)
  self:follow_unless()
end

--- An action that an `unless` names `is_muting` while it is down.
function Controls:follow_unless()
  for _, each in ipairs(next(self.named) and self.actions or NONE) do
    if self.named[each.cell.name] and each.is_muting ~= each.cell.is_down then
      each.is_muting = each.cell.is_down
      self:look_again(false)
      return self:follow_unless()
    end
  end
end

function Controls:note_named(each)
  for _, view in pairs(each.views) do
    if view.unless then self.named[view.unless] = true end
  end
end

function Controls:look_again(by_layer, change)
  self.world.is_in_review = true
  for _, each in ipairs(self.actions) do
    self:look_around(each)
  end
  for _, each in ipairs(self.actions) do
    local was_covered, own = each.is_covered, change and change.action == each and change or NONE
    each.is_covered = self:is_covered(each)
    for _, grip in ipairs(each.grips) do
      grip.reason = reason_to_update(grip, own)
    end
    self:update_all(each, each.grips)
    each.looks_again = own.looks_again
    self:settle_cut(each, next(each.cut) and each.cut or own.cut or NONE)
    if each.is_covered and not was_covered then each:end_ramp() end
    self:unpark(each)
    each.looks_again = nil
    if by_layer then self:forget(each, each.is_covered and not was_covered) end
  end
  self.world.is_in_review = false
end

function Controls:push(name)
  table.insert(self.stack, name)
  self:review(true)
end

function Controls:pop(name)
  table.remove(self.stack, self:depth_of(name))
  self:review(true)
end

function Controls:assign(names)
  self.devices, self.is_assigned = names, {}
  for _, device in ipairs(self.world.devices) do
    self.is_assigned[device] = device:is_among(names) or nil
  end
  self:review(false)
end

--- The action of a name, and its lane.
function Controls:find(name)
  local each = self.by_name[name:match "^[^.]+"]
  for lane, cell in ipairs(each.lanes) do
    if cell.name == name then return each, lane end
  end
  return each, 0
end

local function differ(first, second, names)
  for name in names:gmatch "%S+" do
    if first[name] ~= second[name] then return true end
  end
  return false
end

local function is_reshaped(each, views_before)
  local names = "deadzone outer shape press release ways"
  for _, grip in ipairs(each.grips) do
    if differ(views_before[grip.atom.prefix], grip.view, names) then return true end
  end
  return differ(views_before.own, each.view, names)
end

--- A stick keeps its way for as long as it stays bound with as many ways.
local function forget_ways(each, views_before)
  for device, memory in pairs(each.ways) do
    local is_same = each.views[device.prefix].ways == views_before[device.prefix].ways
    for base in pairs(memory) do
      if not (is_same and each.grips_on[device][base]) then memory[base] = nil end
    end
  end
end

--- Lets `edit` change an action's bindings and options. The grips that stay keep their state,
--- unless the gesture changes, which cancels the action.
function Controls:change(each, edit)
  local before, options, views_before = each.view, each.options, each.views
  edit()
  local change = { action = each, cut = {}, looks_again = options.carry and not before.carry }
  if differ(before, options, "taps exact hold within toggle turbo ramp") then
    for _, grip in ipairs(each.grips) do
      local parcels = grip.parcels -- the grip stays visible, so its smoothing goes on
      self.let_go(grip, {})
      grip.parcels = parcels
    end
    self:settle_cut(each, { true })
    each:start_gestures()
    change.looks_again, each.parked = true, {}
  end
  for _, grip in pairs(each:refit()) do
    self.let_go(grip, change.cut)
  end
  self:index_hearers()
  self:note_named(each)
  change.is_reshaped = is_reshaped(each, views_before)
  forget_ways(each, views_before)
  self:review(true, change)
end

function Controls:bind(name, binding)
  local each, lane = self:find(name)
  self:change(each, function()
    table.insert(each.bindings[lane], binding)
  end)
end

function Controls:unbind(name)
  local each, lane = self:find(name)
  self:change(each, function()
    each.bindings[lane] = {}
  end)
end

function Controls:set(name, option, value)
  local each = self:find(name)
  self:change(each, function()
    each.options[option] = value or shaping.flattened(each.declared)[option]
  end)
end

function Controls:reset(name)
  local each, only = self:find(name)
  self:change(each, function()
    for lane = only, only == 0 and #each.lanes or only do
      each.bindings[lane] = each:declared_bindings(lane)
    end
    if only > 0 then return end
    for option in pairs(each.options) do
      each.options[option] = nil
    end
    tablex.update(each.options, shaping.flattened(each.declared))
  end)
end

local function everything()
  return true
end

--- A stick or trigger that is short of its press point is not held, and keeps its level.
function Controls:clear(name)
  local each, only = self:find(name)
  for _, grip in ipairs(each.grips) do
    if only == 0 or grip.lane == only then
      local level = grip.level
      self.let_go(grip, {})
      if grip.atom.analog then
        grip.level, grip.state = level, grip.is_past and "lost" or nil
      end
    end
  end
  self:settle_cut(each, { true })
  for lane = only, only == 0 and #each.lanes or only do
    local cell = each.lanes[lane] or each.cell
    each.parked[lane] = nil
    self.world:forget(cell, everything)
    self.world:post { cell = cell, kind = "interrupt", time = self.world.now }
    for _, clock in pairs(self.world.clocks) do
      clock.views[cell].unspent = {}
    end
  end
  self:follow_unless()
end

local function add_actions(self, declared, context)
  for name, each in tablex.sort(declared or {}) do
    local made = action.new(self.world, name, each, context)
    made.is_device, self.by_name[name] = self.is_device, made
    table.insert(self.actions, made)
    made.order = #self.actions
    self.cells[name] = made.cell
    for _, cell in ipairs(self.is_device and {} or made.lanes) do
      self.cells[cell.name] = cell
    end
    for lane = 0, #made.lanes do
      for _, clock in pairs(self.world.clocks) do
        clock:watch(made.lanes[lane] or made.cell)
      end
    end
  end
end

--- With `is_device` it stands for a device's own queries, which see everything.
local function new(world, declaration, is_device)
  local self = { world = world, actions = {}, by_name = {}, cells = {}, stack = {}, named = {} }
  self.contexts, self.is_device, self.kept_back = declaration.contexts or {}, is_device, {}
  add_actions(self, declaration.actions)
  for name, context in tablex.sort(self.contexts) do
    add_actions(self, context.actions, name)
  end
  setmetatable(self, Controls):index_hearers()
  for _, each in ipairs(self.actions) do
    self:note_named(each)
  end
  self:assign(declaration.devices or ALL_DEVICES)
  return self
end

return { new = new }
