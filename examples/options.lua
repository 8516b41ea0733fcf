-- The platformer's options screen: it rebinds, refuses conflicts, and saves.
local colour = require "examples.host.palette"

local ROWS = { "run.negative", "run.positive", "jump", "sprint", "reset" }
local TITLES = { ["run.negative"] = "left", ["run.positive"] = "right", reset = "reset all" }

---@class example.Options
---@field player latch.Controls
---@field path string
---@field row integer
---@field message string
---@field capture latch.Capture?
local Options = {}

---@param player latch.Controls
---@param path string of the settings file
---@return example.Options
function Options.new(player, path)
  local options = { player = player, path = path, row = 1, message = "" }
  return setmetatable(options, { __index = Options })
end

function Options:save()
  local saved, problem = self.player:save_file(self.path)
  self.message = saved and "Saved" or "Not saved: " .. problem
end

---A new key leaves the action's pad button alone, and a new button its key.
---@param source string
function Options:rebind(source)
  local rival = self.player:conflicts(ROWS[self.row], source)[1]
  if rival then
    self.message = ("%s is used for %s"):format(self.player:label(source), TITLES[rival] or rival)
  else
    self.player:rebind(ROWS[self.row], source)
    self:save()
  end
end

---@param move integer rows up or down
function Options:update(move)
  if self.capture then
    local state, source = self.capture:result()
    if state == "waiting" then return end
    self.capture, self.message = nil, ""
    if source then self:rebind(source) end
  end
  self.row = (self.row + move - 1) % #ROWS + 1
  if not self.player:pressed "confirm" then return end
  if ROWS[self.row] == "reset" then
    self.player:reset()
    self:save()
  else
    self.capture = self.player:capture { cancel = { "key:escape", "pad:start" } }
    self.message = "Press a key or a button"
  end
end

---@param screen example.Screen
function Options:draw(screen)
  for row, name in ipairs(ROWS) do
    local ink, y = row == self.row and colour.yellow or colour.text, 110 + 18 * row
    local prompt = name == "reset" and "" or self.player:prompt(name) or "none"
    screen:text(ink, 176, y, TITLES[name] or name)
    screen:text(ink, 304, y, self.capture and row == self.row and "..." or prompt)
  end
  screen:text(colour.blue, 176, 226, self.message)
end

return Options
