-- The model's rules for who can see a source, and who wins it. These are methods of a Controls.
local Controls = {}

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
function Controls.stakes(grip)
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
  for _, atom in ipairs(self:hears(each, device) and self.stakes(grip) or NONE) do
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

return Controls
