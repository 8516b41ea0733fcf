-- The model's reasons for a press that an action does not get. These are methods of a Controls.
local fates = require "spec.model.fates"
local sources = require "spec.model.sources"

local Controls = {}

local NONE = {}

--- The context that keeps an action from an atom: its own if that is not pushed, or else the
--- topmost that is in the way.
function Controls:hider(each, atom, device)
  if not each.depth then return each.context end
  for depth = #self.stack, each.depth + 1, -1 do
    local hides = self:blocks(depth, device) or self:is_bound_at(depth, atom, device)
    if hides and not self:spares(depth, each) then return self.stack[depth] end
  end
end

--- Why a grip that can see a key or button does not win it: the kind of its fate, and by whom. Of
--- the longest chords, it is the one whose action is first.
function Controls:why_lost(grip)
  if not self:has_modifiers(grip) then return "incomplete" end
  local highest, longest
  for _, rival in ipairs(self:rivals_of(grip)) do
    local action, lead = rival.action, longest and #rival.modifiers - #longest.modifiers or 1
    if self:is_above(action, grip.action) then highest = math.max(highest or 0, action.depth) end
    if lead > 0 or lead == 0 and action.order < longest.action.order then longest = rival end
  end
  if highest then return "hidden", self.stack[highest] end
  return "outdone", longest.action.cell.name
end

--- A grip's source has gone past its press point, and `how` says why, as in Controls:update.
function Controls:note_press(grip, how, is_won)
  local device, atom, is_always = grip.device, grip.atom, grip.action.options.always
  if self.is_device then return end
  if how == "found" then
    if is_won or not grip.reachable then fates.start(grip, "found") end
  elseif how ~= "moved" then
    local is_down = device.held[atom.name] or device.past[atom.name]
    local since = is_down and device.down_since[atom.name] or self.world.now
    if grip.view.unless and not self.world.in_script and grip.action.cell.fate then since = 0 end
    if is_won and self.world.is_in_review then fates.reveal(grip, since) end
  elseif not atom.analog and device:has_kept(atom, is_always) then
    return -- Controls:refuse has it
  elseif device.swallowed[atom.base] and not grip.reachable then
    return -- likewise
  elseif self:is_muted(grip) and self:sees(grip.action, atom, device) then
    fates.start(grip, "muted", grip.view.unless)
  elseif not grip.reachable then
    fates.start(grip, "hidden", self:hider(grip.action, atom, device))
  elseif is_won then
    fates.start(grip, grip.state == "owned" and "owned" or "cooling")
  elseif not atom.analog or device:admits(atom, is_always) then
    fates.start(grip, self:why_lost(grip))
  elseif device:keeps_from(is_always) then
    fates.start(grip, device:keeper())
  end
end

--- A device has had a press, by its own press point. `keeper` is what has kept it, if anything.
function Controls:refuse(device, atom, keeper)
  local kind = not self.is_assigned[device] and "foreign" or keeper
  self.world.signals = self.world.signals + 1
  for _, each in ipairs(kind and self.hearers[device][atom.worked] or NONE) do
    for _, grip in ipairs(each.grips_on[device][atom.worked]) do
      if grip.atom.name == atom.name and not (kind == "withheld" and each.options.always) then
        fates.start(grip, kind)
      end
    end
  end
end

local function is_bound(cell, fate)
  for _, grip in ipairs(cell.owner.grips) do
    if
      grip.device == fate.device
      and grip.atom.name == fate.atom.name
      and (not cell.whole or cell.owner.lanes[grip.lane] == cell)
    then
      return true
    end
  end
  return false
end

--- What `why` should give for a cell, if that is its fate.
function Controls:why(cell, fate)
  if not (fate and is_bound(cell, fate)) then return "none" end
  local reason, by = fate.reason, fate.by or nil
  if reason == "dropped" then reason = "hidden" end
  if fate.reason == "dropped" and self.world.clocks.step.ticks == 0 then
    reason, by = "pressed", nil
  end
  return reason, by, sources.written(fate.atom), fate.device.name, fate.time / 1000
end

return Controls
