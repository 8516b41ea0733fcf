-- Two players sort their bags at once: one with the keyboard, mouse or touch screen, and one with a
-- pad. Each has a cursor, a list that scrolls, things to drag and drop, and a name to type.
local colour = require "examples.host.palette"

local ACTIONS = { cursor = { "mouse:position", "touch:position", "pad:leftstick", rate = 300 } }
local WIDTH, HEIGHT, ROW, KEY, KEY_COLUMNS = 640, 360, 24, 36, 7
local NAME, GIFT_BOX, FIRST_THING = 1, 2, 3
local THINGS = "Sword Shield Rope Lantern Bread Map Arrows Potion Cloak Key Flute Compass Apple Gem"
local LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ-"

---@class example.Bag
---@field player latch.Controls
---@field colour integer
---@field view { x: number, y: number, width: number, height: number }
---@field items table[] the name and the gift box, which do not scroll, and then the things
---@field menu latch.Menu
---@field name latch.Field
---@field keys table[] to type the name with a pad
---@field keyboard latch.Menu
---@field is_naming boolean?
---@field shown function gives those of the three that are open
local Bag = {}

---@param view table
---@return table[]
local function new_keys(view)
  local keys = {}
  for place = 0, #LETTERS do
    local x, y = place % KEY_COLUMNS * (KEY + 4), math.floor(place / KEY_COLUMNS) * (KEY + 4)
    local label = place < #LETTERS and LETTERS:sub(place + 1, place + 1) or "OK"
    keys[place + 1] = { label = label, x = view.x + x, y = view.y + y, width = KEY, height = KEY }
  end
  return keys
end

---@param player latch.Controls
---@param name string
---@param x number
---@param ink integer
---@return example.Bag
function Bag.new(player, name, x, ink)
  local view = { x = x, y = 56, width = 276, height = 9 * ROW }
  local bag = { player = player, colour = ink, view = view, keys = new_keys(view) }
  bag.items = {
    { pinned = true, x = x, y = 8, width = view.width, height = ROW },
    {
      pinned = true,
      x = x,
      y = 300,
      width = view.width,
      height = ROW,
      label = "Drop here to give",
    },
  }
  setmetatable(bag, { __index = Bag })
  for label in THINGS:gmatch "%a+" do
    table.insert(bag.items, { label = label, drags = true })
  end
  bag:arrange()
  bag.menu = player:menu(bag.items, { view = view, at = "cursor" })
  bag.name = player:field { text = name, max = 12, x = x, y = 8, width = view.width, height = ROW }
  local bindings = { move = { "pad:nav" }, choose = { "pad:confirm" }, back = { "pad:cancel" } }
  bag.keyboard = player:menu(bag.keys, { wrap = true, blocks = "bound", bindings = bindings })
  player:inject("cursor", x + 200, 200)
  function bag.shown()
    return bag.menu, bag.is_naming and bag.name, bag.is_naming and bag.keyboard
  end
  bag.menu:open()
  return bag
end

function Bag:arrange()
  for place = FIRST_THING, #self.items do
    local item = self.items[place]
    item.x, item.y = self.view.x, self.view.y + (place - FIRST_THING) * ROW
    item.width, item.height = self.view.width, ROW - 2
  end
end

---@param item table
---@return integer
function Bag:place_of(item)
  local place = 1
  while self.items[place] ~= item do
    place = place + 1
  end
  return place
end

---A thing takes the place of the one that it is dropped on.
---@param event latch.MenuEvent
---@param other example.Bag
function Bag:drop(event, other)
  local place = event.onto and self:place_of(event.onto) or NAME
  if place == NAME then return end
  table.remove(self.items, event.index)
  table.insert(
    place == GIFT_BOX and other.items or self.items,
    math.max(place, FIRST_THING),
    event.item
  )
  self:arrange()
  other:arrange()
  if place ~= GIFT_BOX then self.menu:focus(event.item) end
end

---@param other example.Bag
function Bag:update(other)
  for event, from in self.player:menus(self.shown) do
    if event.kind == "drop" then
      self:drop(event, other)
    elseif event.kind == "choose" and from == self.menu then
      self.is_naming = event.index == NAME
    elseif from == self.name then
      self.is_naming = event.kind == "change"
    elseif event.kind == "choose" and event.item.label == "OK" then
      self.is_naming = false
    elseif event.kind == "choose" then
      self.name:type(event.item.label)
    elseif event.kind == "back" and from == self.keyboard then
      self.name:erase()
    end
  end
end

---@param screen example.Screen
---@param item table
---@param y number
---@param label string
function Bag:draw_item(screen, item, y, label)
  local menu = self.name:is_open() and self.keyboard or self.menu
  screen:fill(colour.panel, item.x, y, item.width, item.height)
  if item == menu:focus() then screen:outline(self.colour, item.x, y, item.width, item.height) end
  local ink = item == menu:held() and colour.faint or item.label and colour.text or self.colour
  screen:text(ink, item.x + 10, y + item.height / 2 - 4, label)
end

---@param screen example.Screen
function Bag:draw_list(screen)
  local view, _, scroll = self.view, self.menu:scroll()
  for place = FIRST_THING, #self.items do
    local item = self.items[place]
    local y = item.y - scroll
    if y + ROW > view.y and y < view.y + view.height then
      self:draw_item(screen, item, y, item.label)
    end
  end
  local share = math.min(view.height / ((#self.items - GIFT_BOX) * ROW), 1)
  screen:fill(
    colour.faint,
    view.x + view.width + 4,
    view.y + scroll * share,
    3,
    view.height * share
  )
  screen:fill(colour.background, view.x, view.y - ROW, view.width, ROW) -- over half rows
  screen:fill(colour.background, view.x, view.y + view.height, view.width, ROW)
end

---@param screen example.Screen
function Bag:draw(screen)
  local name, box = self.items[NAME], self.items[GIFT_BOX]
  if self.name:is_open() then
    self:draw_item(screen, name, name.y, ("%s%s_%s"):format(self.name:parts()))
    for _, key in ipairs(self.keys) do
      self:draw_item(screen, key, key.y, key.label)
    end
  else
    self:draw_item(screen, name, name.y, self.name:text() .. "'s bag")
    self:draw_list(screen)
    self:draw_item(screen, box, box.y, box.label)
  end
end

---@param screen example.Screen
function Bag:draw_cursor(screen)
  local held, x, y = self.menu:held(), self.player:vector "cursor"
  screen:disc(self.colour, x, y, 4)
  if held and held.drags then screen:text(self.colour, x + 8, y - 4, held.label) end
end

---@class example.Inventory: example.Game
---@field bags example.Bag[]
local Inventory = {}

---@param input latch.Input
---@return example.Inventory
function Inventory.new(input)
  input:viewport { WIDTH, HEIGHT }
  local first = input:controls { actions = ACTIONS, devices = { "keyboard", "mouse", "touch" } }
  local second = input:controls { actions = ACTIONS, devices = { "pads" } }
  local bags = { Bag.new(first, "Ada", 20, colour.yellow), Bag.new(second, "Bo", 340, colour.blue) }
  return setmetatable({ bags = bags }, { __index = Inventory })
end

function Inventory:update()
  self.bags[1]:update(self.bags[2])
  self.bags[2]:update(self.bags[1])
end

---@param screen example.Screen
function Inventory:draw(screen)
  self.bags[1]:draw(screen)
  self.bags[2]:draw(screen)
  screen:text(colour.dim, 20, 340, "Keyboard, mouse and touch")
  screen:text(colour.dim, 340, 340, "Pad: the stick, or the d-pad")
  self.bags[1]:draw_cursor(screen)
  self.bags[2]:draw_cursor(screen)
end

return Inventory
