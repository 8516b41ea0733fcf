-- The cells of an options screen: all that fires an action or a direction. A direction is fired by
-- its own bindings, and then by its part of each whole: a stick or d-pad in the action's list part.
local binding = require "latch.source.binding"
local core = require "latch.core"
local sources = require "latch.source.sources"
local tables = require "latch.base.tables"

local cells = {}

---The sides of an axis or a vector, by its part.
cells.SIDES =
  { x = { "left", "right" }, y = { "up", "down" }, whole = { "left", "right", "up", "down" } }

---By lane, the side of an axis or vector in the list part that leads there.
---@param action latch.Action
---@param source latch.Source
---@return table<integer, string>
function cells.sides(action, source)
  return source.form ~= "button" and core.sides(source.id, action.dimensions) or {}
end

---By lane, the bindings that together do what one in the list part does. There are none in a
---button, and none for a delta such as the mouse's motion, whose directions cannot be bound.
---@param action latch.Action
---@param whole latch.Binding
---@return table<integer, latch.Binding>
function cells.parts(action, whole)
  local trigger, parts = whole.trigger, {}
  -- The key of a character is not known here, and any key leads the same way.
  for lane, side in pairs(core.sides(trigger.character and 0 or trigger.id, action.dimensions)) do
    local is_button = trigger.form == "button"
    parts[lane] = is_button and whole or binding.with_trigger(whole, sources.part(trigger, side))
    if not parts[lane] then return {} end
  end
  return parts
end

---@param bindings latch.Binding[]
---@param wanted latch.Binding?
---@return integer?
function cells.place(bindings, wanted)
  for place, each in ipairs(bindings) do
    if wanted and each.text == wanted.text then return place end
  end
end

---@param action latch.Action
---@param setup latch.Setup
---@param lane integer
---@return latch.Binding[]
function cells.of(action, setup, lane)
  local found = tables.copy(setup.lanes[lane])
  for _, whole in ipairs(lane > 0 and setup.lanes[0] or {}) do
    local part = cells.parts(action, whole)[lane]
    if not cells.place(found, part) then found[#found + 1] = part end
  end
  return found
end

---The bindings that lead to a lane, with each whole in the place of its part.
---@param action latch.Action
---@param setup latch.Setup
---@param lane integer
---@return latch.Binding[]
function cells.leading_to(action, setup, lane)
  local found = tables.copy(setup.lanes[lane])
  for _, whole in ipairs(lane > 0 and setup.lanes[0] or {}) do
    local leads_there = whole.trigger.nature == "position" -- which takes a pointer every way
      or cells.sides(action, whole.trigger)[lane]
      or cells.parts(action, whole)[lane]
    if leads_there then found[#found + 1] = whole end
  end
  return found
end

---@param bindings latch.Binding[]
---@param family string? nil for all
---@return latch.Binding[]
function cells.in_family(bindings, family)
  local found = {}
  for _, each in ipairs(bindings) do
    if not family or each.trigger.family == family then found[#found + 1] = each end
  end
  return found
end

---Whether one binding of each direction that a whole would lead to is its part of that whole.
---@param action latch.Action
---@param whole latch.Binding
---@param by_lane table<integer, latch.Binding>
---@return boolean
function cells.make_up(action, whole, by_lane)
  local parts = cells.parts(action, whole)
  for lane, part in pairs(parts) do
    if not by_lane[lane] or by_lane[lane].text ~= part.text then return false end
  end
  return next(parts) ~= nil
end

---The whole that one binding of each direction makes up, unless the game declared it in parts.
---@param action latch.Action
---@param by_lane table<integer, latch.Binding>
---@return latch.Binding?
function cells.whole(action, by_lane)
  local first = by_lane[1]
  if not first or cells.place(action.declared.lanes[1], first) then return nil end
  local axis = action.dimensions == 1 and (first.trigger.part == "up" and "y" or "x") or nil
  local whole = binding.with_trigger(first, sources.part(first.trigger, axis))
  local is_whole = whole
    and whole.trigger.form ~= "button"
    and cells.make_up(action, whole, by_lane)
  return is_whole and whole or nil
end

---@param action latch.Action
---@param lane integer
---@return string
function cells.row_name(action, lane)
  return lane == 0 and action.name or action.name .. "." .. action.directions[lane]
end

return cells
