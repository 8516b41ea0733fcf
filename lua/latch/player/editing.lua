-- Changes to single cells and to families. Each takes effect in all of its actions, or in none.
local Draft = require "latch.player.draft"
local action = require "latch.action.action"
local binding = require "latch.source.binding"
local cells = require "latch.player.cells"
local check = require "latch.base.check"
local core = require "latch.core"
local kept = require "latch.settings.kept"
local options = require "latch.action.options"
local rows = require "latch.source.rows"
local sources = require "latch.source.sources"
local tables = require "latch.base.tables"
local wiring = require "latch.action.wiring"

---@class (private) latch.Edit
---@field controls latch.Controls
---@field state latch.ControlsState
---@field drafts table<latch.Action, latch.Draft>
---@field keys string[] of the settings that it names

---@class (private) latch.Replacement
---@field target latch.Target
---@field old latch.Binding?
---@field new latch.Binding?
---@field clash "keep"|"steal"|"swap"

---A binding that fires together with another.
---@class (private) latch.Rival
---@field target latch.Target
---@field binding latch.Binding

local editing = {}

local GYRO_OPTIONS = tables.set { "space", "tighten", "smooth" }
local SIDE_PLACES = { left = 1, right = 2, up = 1, down = 2 }

---@param controls latch.Controls
---@param key string?
---@return latch.Edit
local function begin(controls, key)
  local state = core.state(controls, core.classes.controls)
  return { controls = controls, state = state, drafts = {}, keys = { key } }
end

---@param edit latch.Edit
---@param edited latch.Action
---@return latch.Draft
local function draft_of(edit, edited)
  edit.drafts[edited] = edit.drafts[edited] or Draft.new(edited, edit.state.setups[edited])
  return edit.drafts[edited]
end

---@param owner latch.Action
---@param lane integer
---@return string
local function name_of(owner, lane)
  return lane == 0 and owner.name or owner.name .. "." .. owner.directions[lane]
end

---@param edit latch.Edit
local function commit(edit)
  local setups = {}
  for edited, draft in pairs(edit.drafts) do
    local setup = draft:finish()
    if setup.options ~= draft.before.options then setups[edited] = setup end
    for lane, bindings in pairs(setup.lanes) do
      if bindings ~= draft.before.lanes[lane] then
        setups[edited], edit.keys[#edit.keys + 1] = setup, name_of(edited, lane)
      end
    end
  end
  wiring.install(edit.controls, edit.state, setups)
  for place = 1, #edit.keys do
    kept.drop(edit.state.kept, edit.keys[place])
  end
end

---The bindings of other actions and directions that one would fire together with.
---@param controls latch.Controls
---@param target latch.Target
---@param chord latch.Binding
---@return latch.Rival[]
function editing.rivals(controls, target, chord)
  local state = core.state(controls, core.classes.controls)
  local found, rivals = core.conflicts(controls, target.name, chord), {}
  for index = 1, #found, 2 do
    local other = state.map.targets[state.names[found[index]]]
    local bound = state.setups[other.action].lanes[other.lane][found[index + 1]]
    rivals[#rivals + 1] = { target = other, binding = bound }
  end
  return rivals
end

---@param first latch.Binding
---@param second latch.Binding
---@return boolean
local function overlap(first, second)
  local own, other = first.trigger, second.trigger
  local share_a_model = not (own.model and other.model) or own.model == other.model
  return share_a_model and core.overlap(own.id, other.id)
end

---What a rival gets for a binding that it loses: in a swap, the like part of the old one.
---@param change latch.Replacement
---@param lost latch.Binding
---@return latch.Binding[]
local function in_return(change, lost)
  local old, new = change.old, change.new --[[@as latch.Binding]]
  if change.clash ~= "swap" or not old then return {} end
  if lost.trigger.form == new.trigger.form then return { old } end
  local is_part = lost.trigger.form == "button" or new.trigger.form == "vector"
  if old.trigger.form ~= new.trigger.form or not is_part then return {} end
  local part, sides = lost.trigger.part, cells.SIDES[old.trigger.part]
  if sides then part = sides[SIDE_PLACES[part]] end
  return { part and binding.with_trigger(old, sources.part(old.trigger, part)) }
end

---The directions of an axis or vector, if the new binding leaves any of them alone.
---@param whole latch.Binding
---@param new latch.Binding
---@return latch.Binding[]?
local function sides_if_shared(whole, new)
  local trigger, sides, is_shared = whole.trigger, {}, false
  for _, name in ipairs(trigger.form ~= "button" and cells.SIDES[trigger.part or "whole"] or {}) do
    local side = binding.with_trigger(whole, sources.part(trigger, name))
    if not side then return nil end
    sides[#sides + 1], is_shared = side, is_shared or not overlap(side, new)
  end
  return is_shared and sides or nil
end

---Takes the new binding from a rival, unless it is only some parts of an axis or vector's.
---@param draft latch.Draft
---@param change latch.Replacement
---@param rival latch.Rival
---@return boolean done
local function take_whole(draft, change, rival)
  local new = change.new --[[@as latch.Binding]]
  local lost, lane = rival.binding, rival.target.lane
  local sides = sides_if_shared(lost, new)
  local is_spread = lane == 0 and not cells.place(draft.lanes[0], lost)
  if is_spread or (sides and draft.action.dimensions > 0) then return false end
  local left = sides and {} or in_return(change, lost)
  for _, side in ipairs(sides or {}) do
    left[#left + 1] = not overlap(side, new) and side or in_return(change, side)[1]
  end
  draft:substitute(lane, lost, left)
  return true
end

---@param draft latch.Draft
---@param change latch.Replacement
---@param whole latch.Binding
---@param losers table<string, true> gets the names of the directions
local function take_parts(draft, change, whole, losers)
  draft:spread(whole.trigger.family)
  for lane, part in pairs(cells.parts(draft.action, whole)) do
    local name = name_of(draft.action, lane)
    if name ~= change.target.name and overlap(part, change.new) then
      draft:substitute(lane, part, in_return(change, part))
      losers[name] = true
    end
  end
end

---A binding of `any` is there to overlap the others, so it neither takes nor gives.
---@param edit latch.Edit
---@param change latch.Replacement
---@return string[] names
local function take_from_rivals(edit, change)
  local new, losers, in_parts = change.new, {}, {}
  if change.clash == "keep" or not new or new.trigger.nature == "any" then return {} end
  for _, rival in ipairs(editing.rivals(edit.controls, change.target, new)) do
    if rival.binding.trigger.nature ~= "any" then
      local is_done = take_whole(draft_of(edit, rival.target.action), change, rival)
      losers[rival.target.name] = is_done or losers[rival.target.name] or nil
      in_parts[#in_parts + 1] = not is_done and rival or nil
    end
  end
  for _, rival in ipairs(in_parts) do
    take_parts(draft_of(edit, rival.target.action), change, rival.binding, losers)
  end
  return tables.sorted_keys(losers)
end

---If the lane has the new binding in another cell, that cell is a rival like any other, except that
---it cannot keep it.
---@param draft latch.Draft
---@param change latch.Replacement
local function change_cell(draft, change)
  local old, new, lane = change.old, change.new, change.target.lane
  if lane > 0 and old then draft:spread(old.trigger.family) end
  if lane > 0 and new then draft:spread(new.trigger.family) end
  local bindings = draft.lanes[lane]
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

---@param controls latch.Controls
---@param change latch.Replacement
---@return string[] names of the rivals that lost the new binding
function editing.replace(controls, change)
  local target = change.target
  local edit = begin(controls, target.name)
  check.must(nil, action.misfit(target.action, target.lane, { change.new }))
  change_cell(draft_of(edit, target.action), change)
  local losers = take_from_rivals(edit, change)
  commit(edit)
  return losers
end

---@param draft latch.Draft
---@param lane integer
---@param family string
local function restore_direction(draft, lane, family)
  local declared = cells.of(draft.action, draft.action.declared, lane)
  draft:spread(family)
  draft:set_family(lane, family, cells.in_family(declared, family))
end

---Whether a declared whole has left the list part, and some direction has a part of it instead.
---@param draft latch.Draft
---@param whole latch.Binding
---@return boolean
local function is_in_parts(draft, whole)
  if cells.place(draft.before.lanes[0], whole) then return false end
  for lane, part in pairs(cells.parts(draft.action, whole)) do
    local is_declared = cells.place(draft.action.declared.lanes[lane], part)
    if not is_declared and cells.place(draft.lanes[lane], part) then return true end
  end
  return false
end

---With no family the list part stays as it is, unless that would leave a hole in a stick.
---@param controls latch.Controls
---@param target latch.Target
---@param family string?
function editing.reset_direction(controls, target, family)
  local edit, declared = begin(controls, target.name), target.action.declared
  local draft = draft_of(edit, target.action)
  if family then
    restore_direction(draft, target.lane, family)
    return commit(edit)
  end
  draft.lanes[target.lane] = tables.copy(declared.lanes[target.lane])
  for _, whole in ipairs(declared.lanes[0]) do
    if is_in_parts(draft, whole) then
      restore_direction(draft, target.lane, whole.trigger.family)
    end
  end
  commit(edit)
end

---@param option string
---@return string? family if the option is for one prefix, or only the gyro has a use for it
local function family_of_option(option)
  local name, prefix = options.split(option)
  local kind = rows.KINDS[prefix or GYRO_OPTIONS[name] and "gyro"]
  return kind and kind.family
end

---Options that would then clash with the action's others stay as they are.
---@param edit latch.Edit
---@param draft latch.Draft
---@param family string
local function restore_options(edit, draft, family)
  local declared, setup = draft.action.declared.options, draft.before
  for _, given in ipairs { declared, setup.options } do
    for option in pairs(given) do
      if family_of_option(option) == family and setup.options[option] ~= declared[option] then
        setup = action.with_option(setup, option, declared[option])
        edit.keys[#edit.keys + 1] = draft.action.name .. "." .. option
      end
    end
  end
  if not options.clash(setup) then draft.options = setup.options end
end

---@param controls latch.Controls
---@param actions latch.Action[]
---@param family string
function editing.reset_family(controls, actions, family)
  local edit = begin(controls)
  for _, each in ipairs(actions) do
    local draft = draft_of(edit, each)
    for lane, declared in pairs(each.declared.lanes) do
      draft:set_family(lane, family, cells.in_family(declared, family))
    end
    restore_options(edit, draft, family)
  end
  commit(edit)
end

return editing
