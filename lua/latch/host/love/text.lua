-- LÖVE's switch for text input, which the game and latch's inputs share.
local core = require "latch.core"

local text = {}

---@diagnostic disable-next-line: different-requires
local keyboard = require "love.keyboard"
-- Calls through this are latch's, and not the game's.
local switch = keyboard.setTextInput

---How many fed inputs want text, and whether the game had it on before the first.
local users, had_text = 0, false

---@param changes latch.LoveChanges
---@param on boolean
function text.share(changes, on)
  if on == changes.text then return end
  if users == 0 then had_text = keyboard.hasTextInput() end
  changes.text, users = on, users + (on and 1 or -1)
  switch(users > 0 or had_text)
end

---Tells the IME where the text field is, in LÖVE's units.
---@param ... number x, y, width and height
function text.place(...)
  switch(keyboard.hasTextInput(), ...)
end

---On SDL3 the switch belongs to a window, and a new one starts with it off.
function text.renew()
  if users > 0 and not keyboard.hasTextInput() then switch(true) end
end

-- LÖVE starts with text input on, and an IME then swallows keys. So the first poll switches it off,
-- unless the game takes text or has set the switch itself. Nothing tells whether it has, so until
-- then its calls are watched.

---The inputs that were attached until then. It is nil once the matter is settled.
---@type table<latch.Input, true>?
local early_inputs = setmetatable({}, { __mode = "k" })

local function settle()
  early_inputs = nil
  if keyboard.setTextInput == text.watch then keyboard.setTextInput = switch end
end

function text.watch(...)
  settle()
  return switch(...)
end

---Text that an input wants at the first poll stays on until the first poll at which none does.
local function choose_default()
  if love.textinput or not keyboard.hasTextInput() then return settle() end
  for input in pairs(early_inputs or {}) do
    if core.wants_text(input) then return end
  end
  settle()
  had_text = false
  switch(false)
end

---Has the next poll of a new input choose whether text input stays on.
---@param input latch.Input
function text.choose_at_poll(input)
  if not early_inputs then return end
  early_inputs[input] = true
  if keyboard.setTextInput == switch then keyboard.setTextInput = text.watch end
  local methods = core.state(input, core.classes.input).methods
  local poll = methods.poll
  function methods.poll(...)
    if early_inputs then choose_default() end
    if not early_inputs then methods.poll = poll end
    return poll(...)
  end
end

return text
