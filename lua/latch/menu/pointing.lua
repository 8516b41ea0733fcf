-- What the mouse, a finger or a pointer action does to a menu.
local adjusting = require "latch.menu.adjusting"
local check = require "latch.base.check"
local core = require "latch.core"
local focus = require "latch.menu.focus"
local tables = require "latch.base.tables"

---@class (private) latch.MenuPress: latch.Edge
---@field item any false for none
---@field is_in_view boolean
---@field slides boolean it began on a slider's track
---@field x number where it began, or last scrolled or turned a reel
---@field y number
---@field role "slide"|"turn"|"drag"|"scroll"|nil nil while it may still be a click
---@field fraction number? the last that it told of

local pointing = {}

local NUDGE_UNITS, NOTCHES_A_VIEW, STEPS_A_REEL = 4, 4, 5
local IN_STEPS = { steps = true, reel = true }
local WHEEL_WAYS = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }

---@param self latch.MenuState
---@param edge latch.Edge
---@return any item false for none, or a disabled one
local function hover(self, edge)
  focus.read(self)
  local index = edge.x and core.item_at(self.controls, edge.x, edge.y)
  if index then focus.put(self, index) end
  self.is_pointing = true
  return self.items[index] or false
end

---How far along an item, or along its track, a point of the screen is.
---@param self latch.MenuState
---@param item table
---@param x number
---@return number fraction under 0 or over 1 past its ends
local function along(self, item, x)
  local track = check.type(item.track or item, "an item's track", "table")
  local start = check.number(track.x, "track.x", -math.huge, math.huge)
  local width = check.number(track.width, "track.width", 0, math.huge)
  return (x - start + (item.pinned and 0 or self.scroll_x)) / math.max(width, 1e-6)
end

---@param self latch.MenuState
---@param press latch.MenuPress
---@param x number
local function slide(self, press, x)
  local item = press.item
  press.role = "slide"
  if not focus.find(self, item, self.index) then return end
  local fraction = math.max(0, math.min(1, along(self, item, x)))
  if fraction == press.fraction then return end
  adjusting.adjust(self, item, nil, fraction)
  press.fraction = fraction
end

---A reel follows the pointer, so dragging it down brings what is above.
---@param self latch.MenuState
---@param press latch.MenuPress
---@param y number
local function turn(self, press, y)
  local item = press.item
  if not focus.find(self, item, self.index) then return end
  local pitch = math.max(item.height / STEPS_A_REEL, NUDGE_UNITS)
  while math.abs(y - press.y) >= pitch do
    local by = y < press.y and 1 or -1
    adjusting.adjust(self, item, by)
    press.y = press.y - by * pitch
  end
end

---A finger that sets off along a view that scrolls that way leaves the item alone.
---@param self latch.MenuState
---@param press latch.MenuPress
---@param edge latch.Edge
local function find_role(self, press, edge)
  local across, down = math.abs(edge.x - press.x), math.abs(edge.y - press.y)
  local least = press.is_finger and core.numbers.finger_click_units or core.numbers.click_units
  if across * across + down * down <= least * least then return end
  local scrolls = across > down and self.scrolls_x or across <= down and self.scrolls_y
  if press.is_finger and scrolls and press.is_in_view then
    press.role, press.item = "scroll", false
  elseif press.item and press.slides then
    press.role = "slide"
  elseif press.item and press.item.drags and not self.carried then
    press.role, self.carried = "drag", press.item
  elseif press.item and press.item.adjusts == "reel" and not self.carried then
    press.role = "turn"
  end
end

---@param self latch.MenuState
---@param press latch.MenuPress
---@param edge latch.Edge
local function follow(self, press, edge)
  if not press.role then find_role(self, press, edge) end
  if press.role == "slide" then
    slide(self, press, edge.x)
  elseif press.role == "turn" then
    turn(self, press, edge.y)
  elseif press.role == "scroll" then
    focus.read(self)
    focus.scroll(self, press.x - edge.x, press.y - edge.y)
    press.x, press.y = edge.x, edge.y
  else
    hover(self, edge)
  end
end

---@param self latch.MenuState
---@param edge latch.Edge
function pointing.move(self, edge)
  local press = self.press
  if not edge.is_finger then self.pointer = edge.x and edge end
  if edge.kind == "jump" or self.capture and not press then
    self.rest, self.is_pointing = edge.x and edge, false
  elseif press and press.is_finger == edge.is_finger then
    follow(self, press, edge)
  elseif not edge.is_finger then
    local rest = self.rest -- a knock on the desk takes no focus
    local is_nudge = rest and (edge.x - rest.x) ^ 2 + (edge.y - rest.y) ^ 2 <= NUDGE_UNITS ^ 2
    if self.is_pointing or not is_nudge then hover(self, edge) end
  end
end

---@param self latch.MenuState
---@param edge latch.Edge
function pointing.press(self, edge)
  if not edge.x then return end
  local item, press = hover(self, edge), edge --[[@as latch.MenuPress]]
  press.item, press.is_in_view = item, select(2, core.item_at(self.controls, edge.x, edge.y))
  local fraction = item
    and item.adjusts
    and not IN_STEPS[item.adjusts]
    and along(self, item, edge.x)
  press.slides = fraction and fraction >= 0 and fraction <= 1 and not self.carried
  self.press = press
  local may_scroll = edge.is_finger and (self.scrolls_x or self.scrolls_y)
  if press.slides and not may_scroll then slide(self, press, edge.x) end
end

---@param self latch.MenuState
---@param press latch.MenuPress
---@param x number
local function click(self, press, x)
  local item = press.item
  if self.carried or not (item and item.adjusts) or item.adjusts == "reel" then
    focus.choose(self, item)
  elseif press.slides then
    slide(self, press, x)
  elseif item.adjusts == "steps" then
    local fraction = along(self, item, x)
    if fraction < 0 or fraction > 1 then return end
    adjusting.adjust(self, item, fraction < 0.5 and -1 or 1)
  end
end

---@param self latch.MenuState
---@param press latch.MenuPress
---@param edge latch.Edge
local function release(self, press, edge)
  follow(self, press, edge)
  if press.role and press.role ~= "drag" then return end
  local item = hover(self, edge)
  if press.role == "drag" then
    if self.carried and not rawequal(item, press.item) then focus.choose(self, item) end
  elseif rawequal(item, press.item) then
    click(self, press, edge.x)
  end
end

---A release or a cancel. A second finger ends the first one's press too, and that is no click.
---@param self latch.MenuState
---@param edge latch.Edge
function pointing.let_go(self, edge)
  local press = self.press
  if not press then return end
  if edge.kind == "release" and edge.source == press.source then release(self, press, edge) end
  if press.role == "drag" then self.carried = false end
  self.press = false
  if press.is_finger then
    self.rest, self.is_pointing = self.pointer, false
  end
end

---The wheel turns the reel under the pointer, or else scrolls, or else turns the focused reel.
---Where the game has made it a move, that turns the reel already.
---@param self latch.MenuState
---@param edge latch.Edge
---@param direction string
function pointing.turn_wheel(self, edge, direction)
  local way, view = WHEEL_WAYS[direction], self.view
  focus.read(self)
  local index = edge.x and core.item_at(self.controls, edge.x, edge.y)
  if not (index and self.items[index].adjusts == "reel") then
    index = not view and self.index or nil
  end
  local item, moves = self.items[index], self.controls:bindings("move." .. direction)
  local is_move = tables.find(moves, "mouse:wheel." .. direction)
  if item and item.adjusts == "reel" and way[2] ~= 0 and not is_move then
    focus.put(self, index --[[@as integer]])
    return adjusting.adjust(self, item, way[2])
  end
  if not view then return end
  local is_sideways = self.scrolls_x and not self.scrolls_y
  local across = is_sideways and way[1] + way[2] or way[1]
  focus.scroll(self, across * view.width / NOTCHES_A_VIEW, way[2] * view.height / NOTCHES_A_VIEW)
end

return pointing
