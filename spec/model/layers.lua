-- The model's rules for who can see a source, and who wins it. These are methods of a Controls.
local sources = require "spec.model.sources"
local tablex = require "pl.tablex"

local Controls = {}

local NONE = {}
local AXES = { left = "x", right = "x", up = "y", down = "y" }

function Controls:depth_of(context)
  for depth, name in ipairs(self.stack) do
    if name == context then return depth end
  end
  return context == nil and 0 or nil
end

--- Whether the layer at a depth leaves an action alone.
function Controls:spares(depth, each)
  local keeps = self.contexts[self.stack[depth]].keeps or NONE
  return each.options.always or tablex.find(keeps, each.cell.name)
end

--- Whether the layer at a depth hides a device as a whole.
function Controls:blocks(depth, device)
  local blocks = self.contexts[self.stack[depth]].blocks or "all"
  return blocks == "all" or type(blocks) == "table" and device:is_among(blocks)
end

--- The devices that no layer above an action hides as a whole.
function Controls:heard_by(each)
  local heard = {}
  for device in pairs(each.depth and self.is_assigned or NONE) do
    heard[device] = true
    for above = each.depth + 1, #self.stack do
      if self:blocks(above, device) and not self:spares(above, each) then heard[device] = nil end
    end
  end
  return heard
end

local function add_under(lists, key, grip)
  lists[key] = lists[key] or {}
  table.insert(lists[key], grip)
end

--- Notes where each action stands. Lists by their axis the grips that are `chords`, and those that
--- are `covers`: of a "bound" layer, and no chord.
function Controls:lay_out()
  self.chords, self.covers = {}, {}
  for _, each in ipairs(self.actions) do
    each.depth = self:depth_of(each.context)
    each.heard = self:heard_by(each)
    each.hides = each.depth and each.context and self.contexts[each.context].blocks == "bound"
    for _, grip in ipairs(each.depth and each.grips or NONE) do
      local lists = grip.modifiers[1] and self.chords or each.hides and self.covers
      if lists then add_under(lists, grip.atom.axis, grip) end
    end
  end
end

--- What an atom competes for: itself, or each direction of a delta. Those are also there by name.
function Controls.stakes(atom)
  if atom.stakes then return atom.stakes end
  atom.stakes = { not atom.is_delta and atom or nil }
  for direction, axis in pairs(atom.is_delta and AXES or NONE) do
    if axis == atom.part or atom.part == "" then
      atom.stakes[direction] = sources.atom(atom.base .. "." .. direction)
      table.insert(atom.stakes, atom.stakes[direction])
    end
  end
  return atom.stakes
end

local function overlap(first, second)
  return first.base == second.base
    and (
      first.part == second.part
      or first.part == ""
      or second.part == ""
      or AXES[first.part] == second.part
      or AXES[second.part] == first.part
    )
end

function Controls:is_above(other, each)
  return other.hides and other.depth > each.depth and not self:spares(other.depth, each)
end

--- Whether a grip is on an atom, or on another reading of its axis.
local function is_in_the_way(grip, atom, device)
  return grip.device == device and (grip.atom.base ~= atom.base or overlap(grip.atom, atom))
end

--- Whether the layer at a depth is "bound", and binds the atom with no chord.
function Controls:is_bound_at(depth, atom, device)
  for _, grip in ipairs(self.covers[atom.axis] or NONE) do
    if grip.action.depth == depth and is_in_the_way(grip, atom, device) then return true end
  end
  return false
end

--- The same, for any layer above an action.
function Controls:is_bound_above(each, atom, device)
  for _, grip in ipairs(self.covers[atom.axis] or NONE) do
    if is_in_the_way(grip, atom, device) and self:is_above(grip.action, each) then return true end
  end
  return false
end

function Controls:sees(each, atom, device)
  for _, stake in ipairs(each.heard[device] and self.stakes(atom) or NONE) do
    if not self:is_bound_above(each, stake, device) then return true end
  end
  return false
end

function Controls:is_muted(grip)
  return grip.view.unless and self.by_name[grip.view.unless].is_muting
end

function Controls:reaches(grip)
  return self:sees(grip.action, grip.atom, grip.device) and not self:is_muted(grip)
end

--- A chord is made on one pad or joystick, unless its modifier names a model.
function Controls:has_modifier(grip, atom)
  local is_own = grip.device:has(atom) and not atom.model
  for _, holder in ipairs(is_own and { grip.device } or self.world.devices) do
    local is_trigger = holder == grip.device and atom.name == grip.atom.name
    if holder:holds(atom, grip.action.options.always) and holder:has(atom) and not is_trigger then
      if self:sees(grip.action, atom, holder) then return true end
    end
  end
  return false
end

function Controls:has_modifiers(grip)
  for _, modifier in ipairs(grip.modifiers) do
    local is_held = false
    for _, atom in ipairs(sources.atoms(modifier)) do
      is_held = is_held or self:has_modifier(grip, atom)
    end
    if not is_held then return false end
  end
  return true
end

local function is_rival(rival, grip, atom)
  return rival.device == grip.device and overlap(rival.atom, atom)
end

--- Whether a grip would take an atom. A "bound" layer above hides it while one of its chords would.
function Controls:offers(grip, atom)
  if not grip.reachable or self:is_bound_above(grip.action, atom, grip.device) then return false end
  for _, rival in ipairs(self.chords[atom.axis] or NONE) do
    local may_hide = is_rival(rival, grip, atom) and self:is_above(rival.action, grip.action)
    if may_hide and self:offers(rival, atom) then return false end
  end
  return grip.state == "owned" or self:has_modifiers(grip)
end

--- The chords that would take a grip's atom.
function Controls:rivals_of(grip)
  local rivals = {}
  for _, rival in ipairs(self.chords[grip.atom.axis] or NONE) do
    if is_rival(rival, grip, grip.atom) and self:offers(rival, grip.atom) then
      table.insert(rivals, rival)
    end
  end
  return rivals
end

function Controls:wins(grip, atom)
  if self.is_device then return true end
  local device, is_always = grip.device, grip.action.options.always
  local is_kept = device:has_kept(grip.atom, is_always)
  if grip.atom.analog or grip.atom.is_delta then
    is_kept = not device:admits(grip.atom, is_always)
  end
  if is_kept or not self:offers(grip, atom) then return false end
  for _, rival in ipairs(self.chords[atom.axis] or NONE) do
    local is_longer = is_rival(rival, grip, atom) and #rival.modifiers > #grip.modifiers
    if is_longer and self:offers(rival, atom) then return false end
  end
  return true
end

function Controls:wins_some(grip)
  for _, stake in ipairs(self.stakes(grip.atom)) do
    if self:wins(grip, stake) then return true end
  end
  return false
end

return Controls
