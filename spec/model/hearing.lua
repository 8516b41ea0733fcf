-- What the model's actions make of what the devices do. These are methods of a Controls.
local fates = require "spec.model.fates"
local gyro = require "spec.model.gyro"
local shaping = require "spec.model.shaping"
local sources = require "spec.model.sources"

local Controls = {}

local NONE = {}

--- Where an action's edge or motion came from: an atom on a device. It knows if it can be seen.
function Controls:origin(each, atom, device)
  local origin = each.origins[device][atom.name]
  if origin then return origin end
  origin = { atom = atom, device = device, reachable = self:sees(each, atom, device) }
  each.origins[device][atom.name] = origin
  return origin
end

--- Lists the actions by each device, and then by the names on it that they have grips on.
function Controls:index_hearers()
  self.hearers = {}
  for _, device in ipairs(self.world.devices) do
    local by_name = {}
    for _, each in ipairs(self.actions) do
      for name in pairs(each.grips_on[device]) do
        by_name[name] = by_name[name] or {}
        table.insert(by_name[name], each)
      end
    end
    self.hearers[device] = by_name
  end
end

--- Snaps a grip's stick to its ways, and remembers the way.
local function snapped(each, grip, x, y)
  each.ways[grip.device] = each.ways[grip.device] or {}
  local memory, base = each.ways[grip.device], grip.atom.base
  x, y, memory[base] = shaping.snapped(x, y, grip.view.ways, memory[base])
  return x, y
end

--- Follows the press point with a grip, whether or not its action can see it. Gives its level.
local function follow(each, grip, how)
  local device, atom, view = grip.device, grip.atom, grip.view
  if not atom.analog then
    grip.is_past = device.held[atom.name] or false
    return grip.is_past and 1 or 0
  end
  local x, y = shaping.past_dead_zone(device, atom, view)
  if grip.is_past == nil then
    grip.is_past, grip.is_whole_past = device.past[atom.name], device.past[atom.base]
  end
  grip.is_whole_past = each.cell.is_vector
    and not each.cell.is_delta
    and shaping.is_past(shaping.length(x, y), grip.is_whole_past or how == "found", view)
  if view.ways and atom.direction then
    x, y = snapped(each, grip, x, y)
  end
  local level = shaping.level(atom, x, y)
  grip.is_past = shaping.is_past(level, grip.is_past or how == "found", view)
  return level
end

--- Reads a grip's source again, and says whether the grip got it. `how` says why:
---   "moved"     the player has worked it
---   "found"     it is no doing of the player's, and counts as held from the release point
---   "shown"     it has become visible, or is let through again
---   "reshaped"  the dead zone or the press points have changed
function Controls:update(each, grip, how)
  local was_past, was_stirred = grip.is_past, grip.is_stirred
  local level = follow(each, grip, how)
  grip.is_stirred = level > 0
  if not grip.reachable then
    if grip.is_past and not was_past then self:note_press(grip, how, false) end
    return false
  end
  if
    how == "moved"
    and level > 0
    and not grip.is_past
    and not grip.device.swallowed[grip.atom.base]
  then
    (was_stirred and fates.waver or fates.stir)(grip, level)
  end
  grip.level = grip.atom.all_or_nothing and (grip.is_past and 1 or 0) or level
  if not grip.is_past then grip.state = nil end
  grip.is_admitted = self.is_device or grip.device:admits(grip.atom, each.options.always)
  if
    grip.device:keeps_from(each.options.always)
    and grip.state ~= "owned"
    and (grip.is_past or level > 0)
  then
    self.kept_back[grip.atom.base .. grip.device.name] = true
  end
  local is_settled = grip.state == "owned" or grip.state and (how == "moved" or how == "reshaped")
  if not grip.is_past or is_settled then return false end
  local is_won = self:wins(grip, grip.atom)
  if is_won then
    local may_own = each.options.carry or self.is_device and not grip.atom.analog
    if how == "moved" then may_own = not each:is_cooling() end
    grip.state = may_own and "owned" or "followed"
  elseif grip.state ~= "followed" or grip.atom.analog then
    grip.state = "lost"
  end
  self:note_press(grip, how, is_won)
  return grip.state == "owned"
end

--- Marks the grips that have the latest press of the lanes that have just gained one.
function Controls:note_latest(each)
  for _, grip in ipairs(each.grips) do
    if each.gained_lanes[grip.lane] and not grip.atom.is_delta then
      grip.is_latest = grip.state == "owned"
      grip.origin = grip.is_latest and self:origin(each, grip.atom, grip.device)
    end
  end
end

--- Updates some of an action's grips: for one reason, or each that has a `reason` of its own. What
--- an unassigned device does is not followed.
function Controls:update_all(each, grips, reason)
  local is_touched, gained = false, nil
  for index = 1, #grips do
    local grip = grips[index]
    local how, had_press = reason or grip.reason, grip.state == "owned"
    if how and self.is_assigned[grip.device] then
      is_touched = is_touched or grip.reachable
      if self:update(each, grip, how) then
        if not gained then each.gained_lanes = {} end
        gained = gained and gained.atom.retriggers and gained or grip
        each.gained_lanes[grip.lane] = true
      end
      if had_press ~= (grip.state == "owned") then
        each.cell.origin = self:origin(each, grip.atom, grip.device);
        (each.lanes[grip.lane] or each.cell).origin = each.cell.origin
      end
    elseif how == "moved" or how == "found" then
      grip.is_past = nil
    end
  end
  if gained then self:note_latest(each) end
  return is_touched, gained
end

function Controls:hear_in(each, device, name, how)
  each.cell.origin = self:origin(each, sources.atom(name), device)
  local is_touched, gained = self:update_all(each, each.grips_on[device][name], how)
  if is_touched then each:settle(how == "moved", how == "moved" and gained) end
end

--- A key, button, trigger or stick is to be read again.
function Controls:hear(device, name, how)
  self.world.signals = self.world.signals + 1
  local raw = device.raw[name]
  if raw and raw[1] == 0 and raw[2] == 0 then self.kept_back[name .. device.name] = nil end
  for _, each in ipairs(self.hearers[device][name] or NONE) do
    self:hear_in(each, device, name, how)
  end
  self:follow_unless()
end

--- Has the actions that a device's `former` keeper kept it from look at an axis again.
function Controls:readmit_axis(device, base, former)
  self.world.signals = self.world.signals + 1
  for _, each in ipairs(self.hearers[device][base] or NONE) do
    local is_always = each.options.always
    if former and not (is_always and former == "withheld") and not device:keeps_from(is_always) then
      self:hear_in(each, device, base, "shown")
    end
  end
  if not device.is_withheld then self.kept_back[base .. device.name] = nil end
end

--- The sticks and triggers that were kept back count again, wherever they are.
function Controls:readmit(former_keepers)
  for _, prefix in ipairs { "touch", "pad", "joy" } do
    for _, base in ipairs(next(self.kept_back) and sources.ANALOG[prefix] or NONE) do
      for _, device in ipairs(self.world.devices) do
        if self.kept_back[base .. device.name] then
          self:readmit_axis(device, base, former_keepers[device])
        end
      end
    end
  end
  self:follow_unless()
end

--- Gives a grip's action the directions of a delta that the grip wins.
function Controls:share_out(grip, x, y)
  local each, stakes, part = grip.action, self.stakes(grip.atom), grip.atom.part
  local across, down = stakes[x < 0 and "left" or "right"], stakes[y < 0 and "up" or "down"]
  x = across and self:wins(grip, across) and x or 0
  y = down and self:wins(grip, down) and y or 0
  if x == 0 and y == 0 then return end
  local origin = self:origin(each, grip.atom, grip.device)
  each:add_motion(grip, part == "y" and y or x, part == "" and y or 0, origin)
end

function Controls:hear_delta(device, base, x, y)
  for _, each in ipairs(self.hearers[device][base] or NONE) do
    for _, grip in ipairs(each.grips_on[device][base]) do
      self:share_out(grip, x, y)
    end
  end
end

--- What was being smoothed goes once a grip no longer hears the gyro.
function Controls:hear_turn(pad, sample)
  for _, each in ipairs(self.hearers[pad]["gyro:aim"] or NONE) do
    local is_kept = pad:keeps_from(each.options.always)
    for _, grip in ipairs(is_kept and NONE or each.grips_on[pad]["gyro:aim"]) do
      if self:wins_some(grip) then
        self:share_out(grip, gyro(sample, grip.view, grip.parcels))
      elseif grip.parcels then
        grip.parcels = {}
      end
    end
  end
end

--- Takes its source from a grip. Notes the lane in `cut` if it had a press, or had the latest.
function Controls.let_go(grip, cut)
  if grip.state == "owned" or grip.is_latest then cut[grip.lane] = true end
  grip.state, grip.level, grip.is_latest = nil, 0, false
  grip.parcels = grip.parcels and {}
end

--- A gesture ends with the sources of the action's latest press, unless another still holds it.
function Controls:settle_cut(each, cut)
  each:settle(false)
  if next(cut) then each:end_ramp() end
  if each.has_gesture and next(cut) and not each.owns then
    if each.cell.is_down then each:post_edge(each.cell, "cancel", self.world.now) end
    each:start_gestures()
  end
end

--- Devices have lost focus, or have been unplugged.
function Controls:lose(is_lost)
  for device in pairs(is_lost) do
    for _, base in ipairs(sources.ANALOG[device.prefix] or NONE) do
      self.kept_back[base .. device.name] = nil
    end
  end
  for _, each in ipairs(self.actions) do
    local cut = {}
    for _, grip in ipairs(each.grips) do
      if is_lost[grip.device] then
        self.let_go(grip, cut)
        grip.is_past, grip.is_whole_past, each.ways[grip.device] = false, false, nil
        grip.is_stirred = false
      end
    end
    for lane, grip in pairs(each.parked) do
      if is_lost[grip.device] then each.parked[lane] = nil end
    end
    self:settle_cut(each, cut)
    if is_lost[self.world.keyboard] then each:end_ramp() end
  end
  self:follow_unless()
end

return Controls
