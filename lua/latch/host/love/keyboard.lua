-- LÖVE's keys and text, given to a feed.
local core = require "latch.core"
local devices = require "latch.device.devices"
local keys = require "latch.source.keys"
local scancodes = require "latch.source.scancodes"
local text = require "latch.base.text"

local keyboard = {}

local EVENT, KEYBOARD = core.event_kinds, devices.NUMBERS.keyboard
local LAST_TYPING_KEY = scancodes["/"]

---LÖVE's names of the keys whose characters depend on the layout.
---@type table<integer, string>
local TYPING_KEYS =
  { [scancodes["nonus#"]] = "nonus#", [scancodes.nonusbackslash] = "nonusbackslash" }
for code = scancodes.a, LAST_TYPING_KEY do
  TYPING_KEYS[code] = keys.by_code[code].character and string.char(keys.by_code[code].character)
    or TYPING_KEYS[code]
end

---@param key string LÖVE's name of what a key types. It has none outside ASCII.
local function character_of(key)
  return #key == 1 and key:byte() or 0
end

---@param host latch.LoveHost
---@param is_found boolean
function keyboard.read_layout(host, is_found)
  local has_changed = false
  for code, scancode in pairs(TYPING_KEYS) do
    local character = character_of(love.keyboard.getKeyFromScancode(scancode))
    if character ~= host.characters[code] then
      host.characters[code], has_changed = character, true
      core.submit_found(host.feed, EVENT.CHARACTER, KEYBOARD, code, character)
    end
  end
  if has_changed and not is_found then core.submit(host.feed, EVENT.LAYOUT, KEYBOARD, 0) end
end

local MODIFIERS = { "lctrl", "lshift", "lalt", "lgui", "rctrl", "rshift", "ralt", "rgui" }

---@param host latch.LoveHost
---@param key string
---@param scancode string
---@param ... boolean whether it is down, repeats, and follows a gain of focus
local function submit_key(host, key, scancode, ...)
  local place = scancodes[scancode]
  if place then core.submit_sdl_key(host.feed, place, scancodes[key] or 0, ...) end
end

---SDL has these down from before latch attached or the window had focus, and will not say so again.
---@param host latch.LoveHost
function keyboard.find_modifiers(host)
  for _, scancode in ipairs(MODIFIERS) do
    if love.keyboard.isScancodeDown(scancode) then
      submit_key(host, love.keyboard.getKeyFromScancode(scancode), scancode, true, false, true)
    end
  end
end

---SDL lets go of the keys in the order of their codes, just before it reports a loss of focus.
---Those are cancels, and not releases.
---@param batch latch.LoveBatch
---@param place integer of the loss
function keyboard.drop_resets(batch, place)
  local later = math.huge
  for earlier = place - 1, 1, -1 do
    local event = batch[earlier]
    if event[1] ~= "mousemoved" and event[1] ~= "mousefocus" then
      local code = scancodes[event[3]] or later
      if event[1] ~= "keyreleased" or code >= later then return end
      event[1], later = "dropped", code
    end
  end
end

---@type table<string, fun(host: latch.LoveHost, ...)>
keyboard.HANDLERS = {}

function keyboard.HANDLERS.keypressed(host, key, scancode, is_repeat)
  local code = scancodes[scancode]
  -- No event of LÖVE's tells of a new layout.
  if TYPING_KEYS[code] and character_of(key) ~= host.characters[code] then
    keyboard.read_layout(host, false)
  end
  submit_key(host, key, scancode, true, is_repeat, host.with_focus)
end

function keyboard.HANDLERS.keyreleased(host, key, scancode)
  submit_key(host, key, scancode, false)
end

function keyboard.HANDLERS.textinput(host, typed)
  if text.length(typed) then host.feed:type(typed) end
end

function keyboard.HANDLERS.textedited(host, pending, cursor)
  if text.length(pending) then host.feed:compose(pending, math.floor(cursor)) end
end

return keyboard
