-- The model's action map: who can see a source, and who gets its press.
local action = require "spec.model.action"
local sources = require "spec.model.sources"

local Controls = {}
Controls.__index = Controls

local NONE = {}
local AXES = { left = "x", right = "x", up = "y", down = "y" }

function Controls:has_modifiers(each, grip, device)
  for _, modifier in ipairs(grip.modifiers) do
    local is_held = false
    for _, holder in ipairs(self.world.devices) do
      local is_other_pad = holder.prefix == "pad" and device.prefix == "pad" and holder ~= device
      if self:hears(each, holder) and not is_other_pad then
        is_held = is_held
          or holder:holds(modifier, function(atom)
            return atom.name ~= grip.atom.name and not self:is_bound_above(each, atom, holder)
          end)
      end
    end
    if not is_held then return false end
  end
  return true
end

function Controls:depth_of(each)
  for depth, name in ipairs(self.stack) do
    if name == each.context then return depth end
  end
  return each.context == nil and 0 or nil
end

--- What a grip competes for: its atom, or each direction of a delta by itself.
local function stakes(grip)
  if not grip.is_delta then return { grip.atom } end
  local atoms = {}
  for direction, axis in pairs(AXES) do
    if grip.atom.part == "" or grip.atom.part == axis then
      atoms[#atoms + 1] = { base = grip.atom.base, part = direction }
    end
  end
  return atoms
end

local function overlap(first, second)
  if first.base ~= second.base then return false end
  return first.part == second.part
    or first.part == ""
    or second.part == ""
    or AXES[first.part] == second.part
    or AXES[second.part] == first.part
end

--- Calls `visit` with each grip on the same atom, and its action.
function Controls:each_on(atom, device, visit)
  for _, each in ipairs(self.actions) do
    for _, grip in ipairs(each.bases[atom.base] and each.grips or NONE) do
      if grip.device == device and overlap(grip.atom, atom) then visit(grip, each) end
    end
  end
end

--- Whether no layer above the action hides the device as a whole.
function Controls:hears(each, device)
  local depth = self:depth_of(each)
  if not depth or not device:is_among(self.devices) then return false end
  for above = depth + 1, each.options.always and 0 or #self.stack do
    local blocks = self.contexts[self.stack[above]].blocks or "all"
    if blocks == "all" or type(blocks) == "table" and device:is_among(blocks) then return false end
  end
  return true
end

--- Whether a "bound" layer above binds the atom: alone or, `with_chords`, in a chord that is on.
function Controls:is_bound_above(each, atom, device, with_chords)
  local depth, is_bound = self:depth_of(each), false
  if depth == #self.stack then return false end
  self:each_on(atom, device, function(grip, other)
    if (self:depth_of(other) or 0) > depth and self.contexts[other.context].blocks == "bound" then
      if with_chords then
        is_bound = is_bound or #grip.modifiers > 0 and self:offers(other, grip, device, atom)
      else
        is_bound = is_bound or #grip.modifiers == 0
      end
    end
  end)
  return is_bound and not each.options.always
end

function Controls:sees(each, grip, device)
  for _, atom in ipairs(self:hears(each, device) and stakes(grip) or NONE) do
    if not self:is_bound_above(each, atom, device) then return true end
  end
  return false
end

function Controls:offers(each, grip, device, atom)
  return grip.reachable
    and (grip.state == "owned" or self:has_modifiers(each, grip, device))
    and not self:is_bound_above(each, atom, device)
    and not self:is_bound_above(each, atom, device, true)
end

function Controls:wins(each, grip, device, atom)
  if self.is_device then return true end
  local is_kept = device.withheld_presses[grip.atom.name]
  if grip.atom.analog or grip.is_delta then is_kept = device.is_withheld end
  if is_kept or not self:offers(each, grip, device, atom) then return false end
  local wins = true
  self:each_on(atom, device, function(rival, other)
    if #rival.modifiers > #grip.modifiers and self:offers(other, rival, device, atom) then
      wins = false
    end
  end)
  return wins
end

--- Reads a grip's source again, and says whether the grip got it. Unless `is_player`, the source is
--- found as it is, and counts as held from the release point.
function Controls:update(each, grip, is_player)
  if grip.is_delta then return false end
  local level = sources.level(grip.device, grip.atom, each.options)
  local is_past = sources.is_past(level, grip.state or not is_player, each.options)
  grip.level = grip.atom.all_or_nothing and (is_past and 1 or 0) or level
  if not is_past then grip.state = nil end
  grip.is_admitted = self.is_device or not grip.device.is_withheld
  if not is_past or grip.state == "owned" or grip.state and is_player then return false end
  if self:wins(each, grip, grip.device, grip.atom) then
    grip.state = (is_player or each.options.carry) and "owned" or "followed"
  elseif grip.state ~= "followed" or grip.atom.analog then
    grip.state = "lost"
  end
  return grip.state == "owned"
end

--- Updates the visible grips that `chosen` picks.
function Controls:update_all(each, is_player, chosen)
  local is_touched, gained, lanes = false, nil, {}
  for _, grip in ipairs(each.grips) do
    if grip.reachable and chosen(grip) then
      is_touched = true
      if self:update(each, grip, is_player) then
        gained, lanes[grip.lane] = gained and gained.atom.retriggers and gained or grip, true
      end
    end
  end
  for _, grip in ipairs(gained and each.grips or NONE) do
    if lanes[grip.lane] and not grip.is_delta then grip.is_latest = grip.state == "owned" end
  end
  return is_touched, is_player and gained or nil
end

--- The player has worked a key, button, trigger or stick.
function Controls:hear(device, name)
  local function chosen(grip)
    return grip.device == device and (grip.atom.analog and grip.atom.base or grip.atom.name) == name
  end
  local base = name:match "^[^.]+"
  for _, each in ipairs(self.actions) do
    if each.bases[base] then
      local is_touched, gained = self:update_all(each, true, chosen)
      if is_touched then each:settle(true, gained) end
    end
  end
end

--- A device's sticks and triggers count again, wherever they are.
function Controls:find_axes(device)
  for _, base in ipairs(sources.ANALOG) do
    local function chosen(grip)
      return grip.device == device and grip.atom.base == base
    end
    for _, each in ipairs(self.actions) do
      if each.bases[base] and self:update_all(each, false, chosen) then each:settle(false) end
    end
  end
end

function Controls:hear_delta(mouse, base, x, y)
  for _, each in ipairs(self.actions) do
    for _, grip in ipairs(each.grips) do
      local part, won = grip.atom.part, {}
      for _, atom in ipairs(grip.is_delta and grip.atom.base == base and stakes(grip) or NONE) do
        won[atom.part] = self:wins(each, grip, mouse, atom) or nil
      end
      if next(won) then
        local across = won[x < 0 and "left" or "right"] and x or 0
        local down = won[y < 0 and "up" or "down"] and y or 0
        grip.is_latest = true
        each:add_motion(part == "y" and down or across, part == "" and down or 0)
      end
    end
  end
end

--- Takes its source from a grip. Notes the lane in `cut` if it had a press, or had the latest.
local function let_go(grip, cut)
  if grip.state == "owned" or grip.is_latest then cut[grip.lane] = true end
  grip.state, grip.level, grip.is_latest = nil, 0, false
end

--- A gesture ends with the sources of the action's latest press, unless another still holds it.
function Controls:settle_cut(each, cut)
  each:settle(false)
  if each.has_gesture and next(cut) and not each.owns then
    each.gestures("cancel", self.world.now)
  end
end

--- Devices have lost focus, or have been unplugged.
function Controls:lose(is_lost)
  for _, each in ipairs(self.actions) do
    local cut = {}
    for _, grip in ipairs(each.grips) do
      if is_lost[grip.device] then let_go(grip, cut) end
    end
    self:settle_cut(each, cut)
  end
end

function Controls:is_covered(each)
  local depth = self:depth_of(each)
  for above = (depth or 0) + 1, each.options.always and 0 or #self.stack do
    if (self.contexts[self.stack[above]].blocks or "all") == "all" then return true end
  end
  return not depth
end

function Controls:forget(each, cut, is_whole)
  local whole = each.cell
  local goes_on = whole.is_down or each.owns or whole.is_delta and (whole.x ~= 0 or whole.y ~= 0)
  if not goes_on and (is_whole or next(cut)) then self.world:forget(whole) end
  for lane, cell in ipairs(each.lanes) do
    if not cell.is_down and (is_whole or cut[lane]) then self.world:forget(cell) end
  end
end

--- The script has changed what is visible. What a layer hides loses its waiting presses too.
function Controls:review(by_layer)
  for _, each in ipairs(self.actions) do
    each.cut = each.cut or {}
    for _, grip in ipairs(each.grips) do
      local reachable = self:sees(each, grip, grip.device)
      grip.is_new, grip.reachable = reachable and not grip.reachable, reachable
      if not reachable then let_go(grip, each.cut) end
    end
  end
  for _, each in ipairs(self.actions) do
    local was_covered = each.is_covered
    each.is_covered = self:is_covered(each)
    self:update_all(each, false, function(grip)
      return grip.is_new
    end)
    self:settle_cut(each, each.cut)
    if by_layer then self:forget(each, each.cut, each.is_covered and not was_covered) end
    each.cut = nil
  end
end

function Controls:push(name)
  table.insert(self.stack, name)
  self:review(true)
end

function Controls:pop(name)
  table.remove(self.stack, self:depth_of { context = name })
  self:review(true)
end

function Controls:assign(names)
  self.devices = names
  self:review(false)
end

--- An action that is bound anew finds its sources as if it had just become visible.
function Controls:rebind(name, change)
  local each, lane = self.by_name[name:match "^[^.]+"], 0
  for place, cell in ipairs(each.lanes) do
    if cell.name == name then lane = place end
  end
  each.bindings[lane] = change(each.bindings[lane])
  local cut = {}
  for _, grip in pairs(each:rewire()) do
    let_go(grip, cut)
  end
  for _, grip in ipairs(each.grips) do
    grip.reachable = self:sees(each, grip, grip.device)
  end
  self:update_all(each, false, function()
    return true
  end)
  self:settle_cut(each, cut)
  self:review(true)
end

function Controls:bind(name, binding)
  self:rebind(name, function(bindings)
    table.insert(bindings, binding)
    return bindings
  end)
end

function Controls:unbind(name)
  self:rebind(name, function()
    return {}
  end)
end

local function add_actions(self, declared, context)
  for name, each in pairs(declared or {}) do
    local made = action.new(self.world, name, each, context)
    made.is_device, self.by_name[name] = self.is_device, made
    table.insert(self.actions, made)
    self.cells[name] = made.cell
    for _, cell in ipairs(self.is_device and {} or made.lanes) do
      self.cells[cell.name] = cell
    end
  end
end

--- With `is_device` it stands for a device's own queries, which see everything.
local function new(world, declaration, is_device)
  local self = { world = world, actions = {}, by_name = {}, cells = {}, stack = {} }
  self.devices = declaration.devices or { "keyboard", "mouse", "pads" }
  self.contexts, self.is_device = declaration.contexts or {}, is_device
  add_actions(self, declaration.actions)
  for name, context in pairs(self.contexts) do
    add_actions(self, context.actions, name)
  end
  setmetatable(self, Controls):review()
  return self
end

return { new = new }
