-- One action's bindings while they are edited cell by cell. To change a stick's part, the stick is
-- spread over the directions. What can be whole again in the end goes back to the list part.
local action = require "latch.action.action"
local binding = require "latch.source.binding"
local cells = require "latch.player.cells"
local check = require "latch.base.check"
local tables = require "latch.base.tables"

---@class (private) latch.Draft
---@field action latch.Action
---@field before latch.Setup
---@field lanes table<integer, latch.Binding[]>
---@field options table<string, any>
---@field wholes latch.Binding[] those that it may have the parts of
---@field spread_families string[]
local drafts = {}

local DRAFT = { __index = drafts }

---@param edited latch.Action
---@param setup latch.Setup
---@return latch.Draft
function drafts.new(edited, setup)
  local lanes = {}
  for lane, bindings in pairs(setup.lanes) do
    lanes[lane] = tables.copy(bindings)
  end
  return setmetatable({
    action = edited,
    before = setup,
    lanes = lanes,
    options = setup.options,
    wholes = tables.copy(edited.declared.lanes[0]),
    spread_families = {},
  }, DRAFT)
end

---Makes every cell of a family a direction's own binding. The cells keep their order.
---@param family string
function drafts:spread(family)
  table.insert(self.spread_families, family)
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
function drafts:substitute(lane, old, incoming)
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
---@param incoming latch.Binding[] all of that family
function drafts:set_family(lane, family, incoming)
  for _, each in ipairs(incoming[1] and {} or cells.in_family(self.lanes[lane], family)) do
    self:substitute(lane, each, {})
  end
  self.lanes[lane] = action.replace_families(self.lanes[lane], incoming)
end

---Moves a whole back to the list part, if its parts are the last cells of their directions.
---@param self latch.Draft
---@param family string
---@return boolean moved
local function gather_one(self, family)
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

---@param bindings latch.Binding[]
---@return string
local function written(bindings)
  return table.concat(binding.texts(bindings), " ")
end

---Whether two lists differ at most in how their families are mixed.
---@param first latch.Binding[]
---@param second latch.Binding[]
---@return boolean
local function have_same_cells(first, second)
  for _, each in ipairs(first) do
    local own, other =
      cells.in_family(first, each.trigger.family), cells.in_family(second, each.trigger.family)
    if written(own) ~= written(other) then return false end
  end
  return #first == #second
end

---A lane whose cells are as declared or as they were is that very list, so that no save gains a
---line for it.
---@param self latch.Draft
---@param lane integer
---@return latch.Binding[]
local function tidied(self, lane)
  local bindings, before = self.lanes[lane], self.before.lanes[lane]
  local declared = self.action.declared.lanes[lane]
  if written(bindings) == written(before) then return before end
  if have_same_cells(bindings, declared) then return declared end
  return have_same_cells(bindings, before) and before or bindings
end

---@return latch.Setup
function drafts:finish()
  for _, family in ipairs(self.spread_families) do
    repeat
    until not gather_one(self, family)
  end
  local setup = { lanes = {}, options = self.options }
  for lane = 0, #self.action.directions do
    local bindings = tidied(self, lane)
    setup = check.must(action.with_lane(self.action, setup, lane, bindings))
    if bindings == self.before.lanes[lane] then setup.lanes[lane] = bindings end
  end
  return setup
end

return drafts
