-- Changes to a player's bindings, which take effect together or not at all. To change one part of
-- a stick, the stick is spread over the directions. `settle` makes it whole again if it can.
local action = require "latch.action.action"
local binding = require "latch.source.binding"
local cells = require "latch.player.cells"
local tables = require "latch.base.tables"
local wiring = require "latch.action.wiring"

---One action as it is being edited.
---@class (private) latch.Draft: latch.Setup
---@field action latch.Action
---@field before latch.Setup
---@field wholes latch.Binding[] those that it may have the parts of
---@field spread_families table<string, true>
local draft = {}

local DRAFT = { __index = draft }

---@alias (private) latch.Drafts table<latch.Action, latch.Draft>

---Drafts by action, each of which is made when it is first looked up.
---@param state latch.ControlsState
---@return latch.Drafts
function draft.begin(state)
  local function add(drafts, edited)
    local before, lanes = state.setups[edited], {}
    for lane, bindings in pairs(before.lanes) do
      lanes[lane] = tables.copy(bindings)
    end
    local self = { action = edited, before = before, lanes = lanes, options = before.options }
    self.wholes, self.spread_families = tables.copy(edited.declared.lanes[0]), {}
    drafts[edited] = setmetatable(self, DRAFT)
    return self
  end
  return setmetatable({}, { __index = add })
end

---Makes every cell of a family a direction's own binding. The cells keep their order.
---@param family string
function draft:spread(family)
  self.spread_families[family] = true
  for _, whole in ipairs(cells.in_family(self.lanes[0], family)) do
    local parts = cells.parts(self.action, whole)
    for lane, part in pairs(parts) do
      if not cells.place(self.lanes[lane], part) then table.insert(self.lanes[lane], part) end
    end
    if next(parts) then
      table.insert(self.wholes, table.remove(self.lanes[0], cells.place(self.lanes[0], whole)))
    end
  end
end

---Puts some bindings in the place of one.
---@param lane integer
---@param old latch.Binding
---@param incoming latch.Binding[] those that the lane cannot have, or has, are left out
function draft:substitute(lane, old, incoming)
  local bindings = self.lanes[lane]
  local place = cells.place(bindings, old)
  if not place then return end
  table.remove(bindings, place)
  for _, each in ipairs(incoming) do
    if not cells.place(bindings, each) and not action.misfit(self.action, lane, { each }) then
      table.insert(bindings, place, each)
      place = place + 1
    end
  end
end

---@param lane integer
---@param family string
---@param declared latch.Binding[] of any family
function draft:restore(lane, family, declared)
  local incoming = cells.in_family(declared, family)
  for _, each in ipairs(incoming[1] and {} or cells.in_family(self.lanes[lane], family)) do
    self:substitute(lane, each, {})
  end
  self.lanes[lane] = action.replace_families(self.lanes[lane], incoming)
end

---Moves a whole back to the list part, if its parts are the last cells of their directions.
---@param family string
---@return boolean moved
function draft:gather(family)
  local lasts = {}
  for lane = 1, #self.action.directions do
    lasts[lane] = table.remove(cells.in_family(self.lanes[lane], family))
  end
  local whole = cells.whole(self.action, lasts)
  for _, candidate in ipairs(self.wholes) do
    whole = whole or cells.make_up(self.action, candidate, lasts) and candidate or nil
  end
  if not whole then return false end
  for lane, part in pairs(cells.parts(self.action, whole)) do
    self:substitute(lane, part, {})
  end
  local first = cells.in_family(self.lanes[0], family)[1]
  table.insert(self.lanes[0], cells.place(self.lanes[0], first) or #self.lanes[0] + 1, whole)
  return true
end

local function are_same(first, second, family)
  return table.concat(binding.texts(cells.in_family(first, family)), " ")
    == table.concat(binding.texts(cells.in_family(second, family)), " ")
end

---Whether two lists differ at most in how their families are mixed.
local function have_same_cells(first, second)
  for _, each in ipairs(first) do
    if not are_same(first, second, each.trigger.family) then return false end
  end
  return #first == #second
end

---Gathers what was spread. A lane whose cells are as declared, or as they were, gets that order
---back, so that no save gains a line for it.
---@param drafts latch.Drafts
---@return latch.Drafts
function draft.settle(drafts)
  for edited, self in pairs(drafts) do
    for _, family in ipairs(tables.sorted_keys(self.spread_families)) do
      repeat
      until not self:gather(family)
    end
    for lane, bindings in pairs(self.lanes) do
      local before, declared = self.before.lanes[lane], edited.declared.lanes[lane]
      if not are_same(bindings, before) and have_same_cells(bindings, declared) then
        self.lanes[lane] = declared
      elseif have_same_cells(bindings, before) then
        self.lanes[lane] = before
      end
    end
  end
  return drafts
end

---Puts back what a fixed action has lost of its declaration.
---@return latch.Binding? lost one of those
function draft:restore_fixed()
  local first
  for lane = 0, #self.action.directions do
    local bindings, lost = action.with_fixed(self.action, lane, self.lanes[lane])
    for place = 1, lane == 0 and #bindings - #self.lanes[0] or 0 do
      for direction, part in pairs(cells.parts(self.action, bindings[place])) do
        self:substitute(direction, part, {})
      end
    end
    self.lanes[lane], first = bindings, first or lost
  end
  return first
end

---Puts drafts into effect, and drops the bad lines of the settings that they change.
---@param controls latch.Controls
---@param state latch.ControlsState
---@param drafts latch.Drafts
---@param keys string[] of further settings whose bad lines go
---@return true? done
---@return string? problem
function draft.commit(controls, state, drafts, keys)
  local setups = {}
  for edited, self in pairs(drafts) do
    self:restore_fixed()
    local setup = { lanes = {}, options = self.options }
    local differs = self.options ~= self.before.options
    for lane = 0, #edited.directions do
      local changed, problem = action.with_lane(edited, setup, lane, self.lanes[lane])
      if not changed then return nil, problem end
      setup = changed
      if not are_same(setup.lanes[lane], self.before.lanes[lane]) then
        differs, keys[#keys + 1] = true, cells.row_name(edited, lane)
      end
    end
    setups[edited] = differs and setup or nil
  end
  wiring.install(controls, state, setups)
  for place = 1, #keys do
    state.kept.numbers[keys[place]] = nil
  end
  return true
end

return draft
