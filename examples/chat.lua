-- The strategy map's chat. Its field hides the keyboard from the map, so typing W scrolls nothing
-- while the mouse goes on working.
local colour = require "examples.host.palette"

local FIELD = { x = 8, y = 320, width = 624, height = 16, max = 72, blocks = { "keyboard" } }
local MOST_LINES = 6

---@class example.Chat
---@field opener latch.Menu hears "chat" in order with what is typed after it
---@field field latch.Field
---@field lines string[] what was sent, the newest first
local Chat = {}

---@param player latch.Controls with the action "chat"
---@return example.Chat
function Chat.new(player)
  local opener = player:menu({}, { extra = { "chat" }, bindings = false, blocks = "bound" })
  opener:open()
  local chat = { opener = opener, field = player:field(FIELD), lines = {} }
  return setmetatable(chat, { __index = Chat })
end

function Chat:update()
  local field = self.field
  for _ in self.opener:update() do
    field:open()
  end
  for event in field:update() do
    if event.kind == "choose" and field:text() ~= "" then
      table.insert(self.lines, 1, field:text())
      self.lines[MOST_LINES + 1] = nil
    end
    if event.kind ~= "change" then
      field:close()
      field:text ""
    end
  end
end

---@param screen example.Screen
function Chat:draw(screen)
  for age, line in ipairs(self.lines) do
    screen:text(colour.yellow, FIELD.x + 4, FIELD.y - 12 * age, line)
  end
  if not self.field:is_open() then return end
  screen:fill(colour.faint, FIELD.x, FIELD.y, FIELD.width, FIELD.height)
  screen:text(colour.text, FIELD.x + 4, FIELD.y + 4, ("> %s%s_%s"):format(self.field:parts()))
end

return Chat
