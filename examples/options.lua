-- The platformer's options screen: it rebinds, refuses conflicts, and saves.
local colour = require "examples.host.palette"

local ROWS = { "run.negative", "run.positive", "jump", "sprint", "reset" }
local TITLES = { ["run.negative"] = "left", ["run.positive"] = "right", reset = "reset all" }

---@class example.Options
---@field player latch.Controls
---@field path string
---@field items table[]
---@field menu latch.Menu
---@field message string
---@field asked table? the item that a capture waits for
local Options = {}

---@param player latch.Controls
---@param path string of the settings file
---@return example.Options
function Options.new(player, path)
  local options = { player = player, path = path, items = {}, message = "" }
  for row, name in ipairs(ROWS) do
    options.items[row] = { name = name, x = 168, y = 105 + 18 * row, width = 304, height = 18 }
  end
  options.menu = player:menu(options.items, { wrap = true, also = { back = "pause" } })
  return setmetatable(options, { __index = Options })
end

function Options:save()
  local saved, problem = self.player:save_file(self.path)
  self.message = saved and "Saved" or "Not saved: " .. problem
end

---A new key leaves the action's pad button alone, and a new button its key.
---@param name string
---@param source string
function Options:rebind(name, source)
  local rival = self.player:conflicts(name, source)[1]
  if rival then
    self.message = ("%s is used for %s"):format(self.player:label(source), TITLES[rival] or rival)
  else
    self.player:rebind(name, source)
    self:save()
  end
end

---@param item table
function Options:choose(item)
  if item.name == "reset" then
    self.player:reset()
    return self:save()
  end
  self.menu:capture { cancel = { "key:escape", "pad:start" } }
  self.asked, self.message = item, "Press a key or a button"
end

function Options:update()
  for event in self.menu:update() do
    if event.kind == "capture" or event.kind == "back" then
      self.asked, self.message = nil, ""
    end
    if event.source then self:rebind(event.item.name, event.source) end
    if event.kind == "choose" then self:choose(event.item) end
    if event.kind == "back" then self.menu:close() end
  end
end

---@param screen example.Screen
function Options:draw(screen)
  for _, item in ipairs(self.items) do
    local ink, y = item == self.menu:focus() and colour.yellow or colour.text, item.y + 5
    local prompt = item.name == "reset" and "" or self.player:prompt(item.name) or "none"
    screen:text(ink, 176, y, TITLES[item.name] or item.name)
    screen:text(ink, 304, y, item == self.asked and "..." or prompt)
  end
  screen:text(colour.blue, 176, 226, self.message)
end

return Options
