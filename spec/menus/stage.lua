-- A player with a menu on fakes, and the means to read what the menu tells the game.
local latch = require "latch"

local stage = {}

--- Items with these labels and no rectangles.
function stage.list(labels)
  local items = {}
  for label in labels:gmatch "%S+" do
    items[#items + 1] = { label = label }
  end
  return items
end

--- Items from { x, y, width, height }, labelled by their numbers.
function stage.boxes(boxes)
  local items = {}
  for number, box in ipairs(boxes) do
    items[number] = { label = tostring(number), x = box[1], y = box[2] }
    items[number].width, items[number].height = box[3], box[4]
  end
  return items
end

--- Rows of 200 by 40, from the top left corner down.
function stage.rows(labels)
  local items = stage.list(labels)
  for row, item in ipairs(items) do
    item.x, item.y, item.width, item.height = 0, 40 * (row - 1), 200, 40
  end
  return items
end

--- Such as "adjust Volume -1" or "drop Sword Chest".
function stage.line(event)
  local words = { event.kind }
  words[#words + 1] = event.item and event.item.label
  words[#words + 1] = event.onto and event.onto.label
  words[#words + 1] = event.by or event.fraction and ("%.2f"):format(event.fraction)
  return table.concat(words, " ")
end

function stage.lines(menu)
  local lines = {}
  for event in menu:update() do
    lines[#lines + 1] = stage.line(event)
  end
  return lines
end

local ACTIONS = {
  jump = { "key:space", "pad:south" },
  fire = { "mouse:left", "touch:any" },
  run = { negative = "key:a", positive = "key:d" },
  zoom = { "mouse:wheel.y" },
}

--- With no items, it has no menu.
function stage.new(items, options, declaration)
  local input, fake = latch.fake()
  local player = input:controls(declaration or { actions = ACTIONS })
  local self = { input = input, fake = fake, player = player, items = items }
  fake:point(900, 900)
  input:poll()
  if items then
    self.menu = player:menu(items, options)
    self.menu:open()
  end

  --- Polls after some seconds, and gives the events.
  function self.frame(seconds)
    fake:advance(seconds or 0)
    input:poll()
    return stage.lines(self.menu)
  end

  --- Taps some keys in one frame.
  function self.keys(names)
    for name in names:gmatch "%S+" do
      fake:tap("key:" .. name)
    end
    return self.frame()
  end

  --- Presses and releases the left button, at one place or two, in one frame.
  function self.click(x, y, x2, y2)
    fake:point(x, y)
    fake:press "mouse:left"
    fake:point(x2 or x, y2 or y)
    fake:release "mouse:left"
    return self.frame()
  end

  function self.point(x, y)
    fake:point(x, y)
    return self.frame()
  end

  return self
end

return stage
