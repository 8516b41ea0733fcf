-- Which of a menu's items has the focus, and how the four directions move it.
local check = require "latch.base.check"
local core = require "latch.core"
local overlay = require "latch.menu.overlay"

local focus = {}

local DIRECTIONS = { left = 0, right = 1, up = 2, down = 3 }
local OPPOSITES = { left = "right", right = "left", up = "down", down = "up" }
local REMEMBERED_MOVES = 16

---The place of an item in the list, unless it has gone or is disabled.
---@param self latch.MenuState
---@param item any
---@param guess integer?
---@return integer?
function focus.find(self, item, guess)
  local items = self.items
  if not item or item.disabled then return nil end
  if rawequal(items[guess], item) then return guess end
  for index = 1, #items do
    if rawequal(items[index], item) then return index end
  end
end

---Gives the core the items as they are now.
---@param self latch.MenuState
function focus.read(self)
  core.read_items(self.controls, self.items, self.columns, self.view)
  self.count = #self.items
  if self.view then focus.scroll(self, 0, 0) end
end

---The item that an item names for a direction, or false for none.
---@param self latch.MenuState
---@param index integer
---@param direction string
---@return table|false|nil
local function given_link(self, index, direction)
  local given = self.items[index][direction]
  if not given or type(given) == "table" then return given end
  core.raise(check.problem(("items[%d].%s"):format(index, direction), "an item or false", given))
end

---Raises if an item names anything else for a direction.
---@param self latch.MenuState
function focus.read_links(self)
  for index = 1, #self.items do
    for direction in pairs(DIRECTIONS) do
      given_link(self, index, direction)
    end
  end
end

---@param self latch.MenuState
---@param by_x number
---@param by_y number
---@param shown integer? an item to bring into view
function focus.scroll(self, by_x, by_y, shown)
  self.scroll_x, self.scroll_y, self.scrolls_x, self.scrolls_y =
    core.scroll_items(self.controls, self.scroll_x + by_x, self.scroll_y + by_y, shown)
end

---@param self latch.MenuState
---@param index integer?
---@param is_quiet boolean? makes no event
---@return boolean has_changed
local function place(self, index, is_quiet)
  local item, former = self.items[index] or false, self.item
  self.item, self.index = item, index or 0
  if rawequal(item, former) then return false end
  if item and self.is_open and not is_quiet then
    overlay.tell(self, { kind = "focus", item = item })
  end
  return true
end

---Puts the focus on an item of the last reading, other than by a direction.
---@param self latch.MenuState
---@param index integer?
---@param is_quiet boolean?
function focus.put(self, index, is_quiet)
  if place(self, index, is_quiet) then self.trail = {} end
end

---Scrolls to the focus, which the pointer must now move to take.
---@param self latch.MenuState
function focus.show(self)
  if self.view and self.item then focus.scroll(self, 0, 0, self.index) end
  self.rest_x, self.rest_y = self.pointer_x, self.pointer_y
  self.is_pointing = false
end

---Whether the focused item is still in its place, which is all that an idle update looks at.
---@param self latch.MenuState
---@return boolean
function focus.is_settled(self)
  local items, item = self.items, self.item
  if not item then return not items[1] and self.count == 0 end
  return items[self.index] == item and not item.disabled and #items == self.count
end

---@param self latch.MenuState
function focus.settle(self)
  if focus.is_settled(self) then return end
  focus.read(self)
  local index = focus.find(self, self.item)
  focus.put(self, index or core.item_near(self.controls, self.item, self.index, self.columns))
  if not index then focus.show(self) end
end

---@param self latch.MenuState
---@param direction string
---@return integer?
local function go_back(self, direction)
  local last = self.trail[#self.trail]
  if not last or last.back ~= direction then return nil end
  table.remove(self.trail)
  return rawequal(self.items[last.index], last.item) and focus.find(self, last.item, last.index)
    or nil
end

---@param self latch.MenuState
---@param direction string
---@param may_wrap boolean
function focus.move(self, direction, may_wrap)
  focus.read(self)
  local given, trail = given_link(self, self.index, direction), self.trail
  local index = focus.find(self, given)
  local back = not index and given ~= false and go_back(self, direction)
  if not (index or back) and given ~= false then
    index = core.item_link(self.controls, self.index, DIRECTIONS[direction], may_wrap)
  end
  if index then
    trail[#trail + 1] = { item = self.item, index = self.index, back = OPPOSITES[direction] }
    if #trail > REMEMBERED_MOVES then table.remove(trail, 1) end
  end
  place(self, back or index or self.index)
  focus.show(self)
end

---Chooses an item, or picks it up, or drops what is carried on it.
---@param self latch.MenuState
---@param item any false for none
function focus.choose(self, item)
  local carried = focus.find(self, self.carried) and self.carried
  self.carried = false
  if carried and not rawequal(carried, item) then
    overlay.tell(self, { kind = "drop", item = carried, onto = item or nil })
  elseif item and item.drags and not carried then
    self.carried = item
  elseif item then
    overlay.tell(self, { kind = "choose", item = item })
  end
end

return focus
