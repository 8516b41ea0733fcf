-- Which of a menu's items has the focus, and how the four directions move it.
local check = require "latch.base.check"
local core = require "latch.core"
local overlay = require "latch.menu.overlay"

local focus = {}

local DIRECTIONS = { left = 0, right = 1, up = 2, down = 3 }
local OPPOSITES = { left = "right", right = "left", up = "down", down = "up" }
local MOVES = { once = 0, held = 1, wrapping = 2 }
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

---Raises if an item names anything but an item or false for a direction.
---@param item table
---@param index integer
function focus.check_links(item, index)
  for direction in pairs(DIRECTIONS) do
    local given = item[direction]
    if given and type(given) ~= "table" then
      core.raise(
        check.problem(("items[%d].%s"):format(index, direction), "an item or false", given)
      )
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

---Puts the focus on an item of the last reading, and forgets the way back.
---@param self latch.MenuState
---@param index integer?
---@param is_quiet boolean? makes no event
function focus.put(self, index, is_quiet)
  local item, former = self.items[index] or false, self.item
  self.item, self.index = item, index or 0
  if rawequal(item, former) then return end
  self.trail = {}
  if item and self.is_open and not is_quiet then
    overlay.tell(self, { kind = "focus", item = item })
  end
end

---Scrolls to the focus, which the pointer must now move to take.
---@param self latch.MenuState
function focus.show(self)
  if self.view and self.item then focus.scroll(self, 0, 0, self.index) end
  self.rest, self.is_pointing = self.pointer, false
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
  focus.put(self, index or core.item_near(self.controls, self.item, self.index))
  if not index then focus.show(self) end
end

---Goes by the item's own link, or else back the way it came, or else by the geometry.
---@param self latch.MenuState
---@param direction string
---@param kind "once"|"held"|"wrapping"
function focus.move(self, direction, kind)
  focus.read(self)
  focus.check_links(self.item, self.index)
  local given, trail = self.item[direction], self.trail
  local index, last = focus.find(self, given), trail[#trail]
  local goes_back = not index and given ~= false and last and last.back == direction
  if goes_back then table.remove(trail) end
  if goes_back and rawequal(self.items[last.index], last.item) and not last.item.disabled then
    index = last.index
  elseif given ~= false then
    index = index or core.item_link(self.controls, self.index, DIRECTIONS[direction], MOVES[kind])
    trail[#trail + 1] = index
      and { item = self.item, index = self.index, back = OPPOSITES[direction] }
    if #trail > REMEMBERED_MOVES then table.remove(trail, 1) end
  end
  focus.put(self, index or self.index)
  self.trail = trail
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
