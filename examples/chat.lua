-- The strategy map's chat. Its context switches text input on and hides the keyboard from the map,
-- so typing W scrolls nothing while the mouse goes on working.
local colour = require "examples.host.palette"

local FIELD = { x = 8, y = 320, width = 624, height = 16 }
local MOST_CHARACTERS, MOST_LINES = 72, 6

---@class example.Chat
---@field input latch.Input
---@field player latch.Controls
---@field draft string
---@field lines string[] what was sent, the newest first
local Chat = {}

---@type latch.ContextDeclaration
Chat.CONTEXT = {
  text = true,
  blocks = { "keyboard" },
  actions = {
    send = { "key:return" },
    close = { "key:escape" },
    paste = { "key:ctrl+char:v" },
  },
}

---@param input latch.Input
---@param player latch.Controls with the action "chat" and the context "chat"
---@return example.Chat
function Chat.new(input, player)
  input:text_input(false, FIELD) -- where an IME puts its candidates
  local chat = { input = input, player = player, draft = "", lines = {} }
  return setmetatable(chat, { __index = Chat })
end

---@param text string
function Chat:append(text)
  local draft = self.draft .. text:gsub("%c", " ")
  if not utf8.len(draft) then return end
  self.draft = draft:sub(1, (utf8.offset(draft, MOST_CHARACTERS + 1) or 0) - 1)
end

---Events keep typing and erasing in order, and repeat Backspace at the user's own rate.
function Chat:edit()
  for event in self.input:events { "keyboard" } do
    local is_stroke = event.kind == "press" or event.kind == "repeat"
    if event.kind == "text" then
      self:append(event.text)
    elseif is_stroke and event.source == "key:backspace" then
      self.draft = self.draft:gsub(utf8.charpattern .. "$", "")
    end
  end
  if self.player:pressed "paste" then self:append(self.input:clipboard()) end
end

function Chat:update()
  local player = self.player
  if player:context() ~= "chat" then
    if player:pressed "chat" then player:push "chat" end
    return
  end
  self:edit()
  if player:pressed "send" and self.draft ~= "" then
    table.insert(self.lines, 1, self.draft)
    self.lines[MOST_LINES + 1] = nil
  end
  if player:pressed "send" or player:pressed "close" then
    self.draft = ""
    player:pop "chat"
  end
end

---@param screen example.Screen
function Chat:draw(screen)
  for age, line in ipairs(self.lines) do
    screen:text(colour.yellow, FIELD.x + 4, FIELD.y - 12 * age, line)
  end
  if self.player:context() ~= "chat" then return end
  local pending = self.input.keyboard:composition()
  screen:fill(colour.faint, FIELD.x, FIELD.y, FIELD.width, FIELD.height)
  screen:text(colour.text, FIELD.x + 4, FIELD.y + 4, "> " .. self.draft .. pending .. "_")
end

return Chat
