-- Changing one cell, and taking its new binding from the rows that have it: the rivals.
local action = require "latch.action.action"
local binding = require "latch.source.binding"
local cells = require "latch.player.cells"
local conflicts = require "latch.player.conflicts"
local core = require "latch.core"
local draft = require "latch.player.draft"
local sources = require "latch.source.sources"
local tables = require "latch.base.tables"

---@class (private) latch.Replacement
---@field target latch.Target
---@field old latch.Binding?
---@field new latch.Binding?
---@field clash "keep"|"steal"|"swap"

local SIDE_PLACES = { left = 1, right = 2, up = 1, down = 2 }

---If the row has the new binding in another cell, that cell is swapped with or emptied.
---@param own latch.Draft
---@param change latch.Replacement
local function change_cell(own, change)
  local old, new, lane = change.old, change.new, change.target.lane
  if lane > 0 and old then own:spread(old.trigger.family) end
  if lane > 0 and new then own:spread(new.trigger.family) end
  local bindings = own.lanes[lane]
  local place, twin = cells.place(bindings, old), cells.place(bindings, new)
  if old and not place then
    core.raise(("%s is not bound to %s"):format(change.target.name, old.text))
  elseif not place then
    bindings[twin or #bindings + 1] = new
  elseif twin and change.clash == "swap" then
    bindings[place], bindings[twin] = new, old
  elseif new then
    bindings[place] = new
    if twin and twin ~= place then table.remove(bindings, twin) end
  else
    table.remove(bindings, place)
  end
end

---What a rival gets for a binding that it loses: in a swap, the like part of the old one.
local function in_return(change, lost)
  local old, form = change.old, change.new.trigger.form
  if change.clash ~= "swap" or not old then return nil end
  if lost.trigger.form == form then return old end
  local is_part = lost.trigger.form == "button" or form == "vector"
  if old.trigger.form ~= form or not is_part then return nil end
  local part, sides = lost.trigger.part, cells.SIDES[old.trigger.part]
  if sides then part = sides[SIDE_PLACES[part]] end
  return part and binding.with_trigger(old, sources.part(old.trigger, part))
end

---What is left of an axis or vector, side by side, if the new binding takes only some of it.
local function remaining_sides(change, whole)
  local trigger, left, is_partial = whole.trigger, {}, false
  for _, name in ipairs(trigger.form ~= "button" and cells.SIDES[trigger.part or "whole"] or {}) do
    local side = binding.with_trigger(whole, sources.part(trigger, name))
    if not side then return nil end
    local stays = not conflicts.overlap(side.trigger, change.new.trigger)
    left[#left + 1], is_partial = stays and side or in_return(change, side), is_partial or stays
  end
  return is_partial and left or nil
end

---A binding of `any` is there to overlap the others, so it neither takes nor gives. Nor is a chord
---taken for its modifier, or a binding that the game itself has put under a context's.
local function is_taken(state, own, rival)
  if own.trigger.nature == "any" or rival.trigger.nature == "any" then return false end
  local function is_declared(use)
    return cells.place(cells.of(use.action, use.action.declared, use.lane), use.binding)
  end
  return conflicts.fire_together(state, own, rival)
    or conflicts.overlap(own.trigger, rival.trigger)
      and not (is_declared(own) and is_declared(rival))
end

---Bindings that go whole go first, since taking a part spreads the rest of their family.
---@param state latch.ControlsState
---@param drafts latch.Drafts
---@param change latch.Replacement
---@return table<string, true> names of the rows that lost something
local function take_from_rivals(state, drafts, change)
  local target, losers, in_parts = change.target, {}, {}
  local own = conflicts.use(state, target.action, target.lane, change.new)
  for _, rival in ipairs(conflicts.of(state, own)) do
    if is_taken(state, own, rival) then
      local theirs, left = drafts[rival.action], remaining_sides(change, rival.binding)
      local is_spread = rival.lane == 0 and not cells.place(theirs.lanes[0], rival.binding)
      if is_spread or (left and rival.action.dimensions > 0) then
        in_parts[#in_parts + 1] = rival
      else
        theirs:substitute(rival.lane, rival.binding, left or { in_return(change, rival.binding) })
        losers[rival.name] = true
      end
    end
  end
  for _, rival in ipairs(in_parts) do
    drafts[rival.action]:spread(rival.trigger.family)
    for lane, part in pairs(cells.parts(rival.action, rival.binding)) do
      local name = cells.row_name(rival.action, lane)
      if name ~= target.name and conflicts.overlap(part.trigger, change.new.trigger) then
        drafts[rival.action]:substitute(lane, part, { in_return(change, part) })
        losers[name] = true
      end
    end
  end
  return losers
end

---A button or a direction that a rival could work with the new binding's family, and no longer can.
---@param state latch.ControlsState
---@param drafts latch.Drafts
---@param change latch.Replacement
---@param losers string[]
---@return string?
local function emptied_row(state, drafts, change, losers)
  for _, name in ipairs(losers) do
    local loser = state.map.targets[name].action
    local function is_reached(setup, lane)
      return cells.in_family(cells.leading_to(loser, setup, lane), change.new.trigger.family)[1]
    end
    for lane = math.min(#loser.directions, 1), #loser.directions do
      if is_reached(drafts[loser].before, lane) and not is_reached(drafts[loser], lane) then
        return cells.row_name(loser, lane)
      end
    end
  end
end

---@param controls latch.Controls
---@param state latch.ControlsState
---@param change latch.Replacement
---@return string[]? names of the rows that lost the new binding
---@return string? message
return function(controls, state, change)
  local target, drafts, losers = change.target, draft.begin(state), {}
  local misfit = action.misfit(target.action, target.lane, { change.new })
  if misfit then return nil, misfit end
  change_cell(drafts[target.action], change)
  if change.new and change.clash ~= "keep" then
    losers = tables.sorted_keys(take_from_rivals(state, drafts, change))
  end
  local emptied = change.clash == "swap" and emptied_row(state, drafts, change, losers)
  if emptied then
    return nil, ("%s has nothing else in the place of %s"):format(emptied, change.new.text)
  end
  for edited, each in pairs(draft.settle(drafts)) do
    local lost = each:restore_fixed()
    if lost then return nil, ("%s is fixed, and keeps %s"):format(edited.name, lost.text) end
  end
  local done, problem = draft.commit(controls, state, drafts, { target.name })
  if not done then return nil, problem end
  return losers
end
