-- What the model's actions make of what the devices do. These are methods of a Controls.
local sources = require "spec.model.sources"

local Controls = {}

local NONE = {}

--- Where an action's edge or motion came from: an atom on a device. It knows if it can be seen.
function Controls:origin(each, grip)
  local key = grip.atom.name .. " " .. grip.device.name
  each.origins[key] = each.origins[key]
    or {
      atom = grip.atom,
      device = grip.device,
      is_delta = grip.is_delta,
      reachable = self:sees(each, grip, grip.device),
    }
  return each.origins[key]
end

--- Follows the press point with a grip, whether or not its action can see it. Gives its level.
local function follow(each, grip, how)
  local device, options = grip.device, each.options
  local level = sources.level(device, grip.atom, options)
  local whole = each.cell.is_vector and not each.cell.is_delta and sources.whole_of(grip.atom)
  if grip.is_past == nil then
    grip.is_past, grip.is_whole_past = device.past[grip.atom.name], device.past[grip.atom.base]
  end
  grip.is_past = sources.is_past(level, grip.is_past or how == "found", options)
  grip.is_whole_past = whole
    and sources.is_past(
      sources.level(device, whole, options),
      grip.is_whole_past or how == "found",
      options
    )
  return level
end

--- Reads a grip's source again, and says whether the grip got it. `how` says why:
---   "moved"     the player has worked it
---   "found"     its device has come to life, so it counts as held from the release point
---   "shown"     it has become visible, or is let through again
---   "reshaped"  the dead zone or the press points have changed
function Controls:update(each, grip, how)
  local level = follow(each, grip, how)
  if not grip.reachable then return false end
  grip.level = grip.atom.all_or_nothing and (grip.is_past and 1 or 0) or level
  if not grip.is_past then grip.state = nil end
  grip.is_admitted = self.is_device or not grip.device.is_withheld
  local is_settled = grip.state == "owned" or grip.state and (how == "moved" or how == "reshaped")
  if not grip.is_past or is_settled then return false end
  if self:wins(each, grip, grip.device, grip.atom) then
    grip.state = (how == "moved" or each.options.carry) and "owned" or "followed"
  elseif grip.state ~= "followed" or grip.atom.analog then
    grip.state = "lost"
  end
  return grip.state == "owned"
end

--- Updates each grip for which `reason` gives one. What an unassigned device does is not followed.
function Controls:update_all(each, reason)
  local is_touched, gained, lanes = false, nil, {}
  for _, grip in ipairs(each.grips) do
    local how, had_press = not grip.is_delta and reason(grip), grip.state == "owned"
    if how and grip.device:is_among(self.devices) then
      is_touched = is_touched or grip.reachable
      if self:update(each, grip, how) then
        gained, lanes[grip.lane] = gained and gained.atom.retriggers and gained or grip, true
      end
      if had_press ~= (grip.state == "owned") then
        each.cell.origin = self:origin(each, grip);
        (each.lanes[grip.lane] or each.cell).origin = each.cell.origin
      end
    elseif how == "moved" or how == "found" then
      grip.is_past = nil
    end
  end
  for _, grip in ipairs(gained and each.grips or NONE) do
    if lanes[grip.lane] and not grip.is_delta then grip.is_latest = grip.state == "owned" end
  end
  return is_touched, gained
end

--- The player has worked a key, button, trigger or stick.
function Controls:hear(device, name)
  local function reason(grip)
    local worked = grip.atom.analog and grip.atom.base or grip.atom.name
    return grip.device == device and worked == name and "moved"
  end
  local source = { atom = sources.atoms(name)[1], device = device }
  for _, each in ipairs(self.actions) do
    if each.bases[source.atom.base] then
      each.cell.origin = self:origin(each, source)
      local is_touched, gained = self:update_all(each, reason)
      if is_touched then each:settle(true, gained) end
    end
  end
end

function Controls:find_axis(device, base, how)
  local function reason(grip)
    return grip.device == device and grip.atom.base == base and how
  end
  for _, each in ipairs(self.actions) do
    if each.bases[base] and self:update_all(each, reason) then each:settle(false) end
  end
end

--- The sticks and triggers of some devices count again, wherever they are.
function Controls:find_axes(devices, how)
  for _, base in ipairs(sources.ANALOG) do
    for _, device in ipairs(devices) do
      self:find_axis(device, base, how)
    end
  end
end

function Controls:hear_delta(mouse, base, x, y)
  for _, each in ipairs(self.actions) do
    for _, grip in ipairs(each.grips) do
      local part, won = grip.atom.part, {}
      local is_moved = grip.is_delta and grip.atom.base == base
      for _, atom in ipairs(is_moved and self.stakes(grip) or NONE) do
        won[atom.part] = self:wins(each, grip, mouse, atom) or nil
      end
      if next(won) then
        local across = won[x < 0 and "left" or "right"] and x or 0
        local down = won[y < 0 and "up" or "down"] and y or 0
        local origin = self:origin(each, grip)
        each:add_motion(part == "y" and down or across, part == "" and down or 0, origin)
      end
    end
  end
end

--- Takes its source from a grip. Notes the lane in `cut` if it had a press, or had the latest.
function Controls.let_go(grip, cut)
  if grip.state == "owned" or grip.is_latest then cut[grip.lane] = true end
  grip.state, grip.level, grip.is_latest = nil, 0, false
end

--- A gesture ends with the sources of the action's latest press, unless another still holds it.
function Controls:settle_cut(each, cut)
  each:settle(false)
  if each.has_gesture and next(cut) and not each.owns then
    if each.cell.is_down then each:post_edge(each.cell, "cancel", self.world.now) end
    each:start_gestures()
  end
end

--- Devices have lost focus, or have been unplugged.
function Controls:lose(is_lost)
  for _, each in ipairs(self.actions) do
    local cut = {}
    for _, grip in ipairs(each.grips) do
      if is_lost[grip.device] then
        self.let_go(grip, cut)
        grip.is_past, grip.is_whole_past = false, false
      end
    end
    self:settle_cut(each, cut)
  end
end

return Controls
