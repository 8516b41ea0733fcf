-- `player:field`: one line of text that the player edits.
local check = require "latch.base.check"
local core = require "latch.core"
local overlay = require "latch.menu.overlay"
local text = require "latch.base.text"

---@class latch.FieldOptions: latch.Strict
---@field text? string what it has at first
---@field max? integer in characters
---@field allow? fun(character: string): any whether it may go in, or the character that does
---@field blocks? latch.Blocks
---@field x? number these four are its rectangle, next to which an IME lists its candidates
---@field y? number
---@field width? number
---@field height? number

---@class (private) latch.FieldState: latch.OverlayState
---@field options table
---@field before string the caret
---@field after string
---@field whole string
---@field length integer in characters

---@class latch.Field: latch.Overlay
local Field = {}

local NONE, STATE, MOST_CHARACTERS = check.NONE, overlay.STATE, 100000
local OPTIONS = {
  text = "",
  max = check.rule(1000, check.integer, 1, MOST_CHARACTERS),
  allow = check.rule(NONE, check.type, "function"),
  blocks = "all",
  x = NONE,
  y = NONE,
  width = NONE,
  height = NONE,
}
local ACTIONS = {
  choose = { "key:return", "key:kpenter", "pad:confirm" },
  back = { "key:escape", "pad:cancel" },
  paste = { "key:ctrl+char:v", "key:gui+char:v", "key:shift+insert" },
}
local REPEATS = {}
for _, key in ipairs { "backspace", "delete", "left", "right", "home", "end" } do
  ACTIONS[key], REPEATS[key] = { "key:" .. key }, { 0.4, 0.04 }
end
local PRINTABLE = "[ -~\194-\244][\128-\191]*"
local SEPARATORS_AND_BYTE_ORDER_MARK = { [0x2028] = true, [0x2029] = true, [0xFEFF] = true }

---The character that some bytes start with, unless it is bad UTF-8 or has no place in a line.
---@param bytes string
---@return string?
local function first_character(bytes)
  local lead = bytes:byte()
  local character = bytes:sub(1, lead < 0x80 and 1 or lead < 0xE0 and 2 or lead < 0xF0 and 3 or 4)
  local code = text.decode(character)
  local is_control = code and code >= 0x7F and code < 0xA0 or SEPARATORS_AND_BYTE_ORDER_MARK[code]
  return code and not is_control and character or nil
end

---What may go in of some text. Line breaks and tabs between words become spaces.
---@param self latch.FieldState
---@param typed string
---@param room integer
---@return string[] characters
local function sift(self, typed, room)
  local characters, known, allow = {}, {}, self.options.allow
  local line = typed:match "^.*[^\t\n\r]" or ""
  for bytes in line:gsub("^[\t\n\r]+", ""):gsub("[\t\n\r]+", " "):gmatch(PRINTABLE) do
    if #characters == room then break end
    if known[bytes] == nil then
      local character = first_character(bytes)
      local answer = character and (not allow or allow(character))
      local other = type(answer) == "string" and answer:match("^" .. PRINTABLE)
      known[bytes] = answer and (other and first_character(other) or character) or false
    end
    characters[#characters + 1] = known[bytes] or nil
  end
  return characters
end

---@param self latch.FieldState
---@param before string
---@param after string
---@param added integer characters
local function change(self, before, after, added)
  if added == 0 then return end
  self.before, self.after, self.whole, self.length =
    before, after, before .. after, self.length + added
end

---@param self latch.FieldState
---@param typed string
local function insert(self, typed)
  local characters = sift(self, typed, self.options.max - self.length)
  change(self, self.before .. table.concat(characters), self.after, #characters)
end

---@param self latch.FieldState
---@param name string of a key that edits
local function edit(self, name)
  local before, after = self.before, self.after
  local last = before:sub(-4):match "[^\128-\191][\128-\191]*$" or ""
  local first = after:match "^.[\128-\191]*" or ""
  if name == "backspace" then
    change(self, before:sub(1, -#last - 1), after, -math.min(#last, 1))
  elseif name == "delete" then
    change(self, before, after:sub(#first + 1), -math.min(#first, 1))
  else
    local carets = { left = #before - #last, right = #before + #first, home = 0 }
    local caret = carets[name] or #self.whole
    self.before, self.after = self.whole:sub(1, caret), self.whole:sub(caret + 1)
  end
end

---@param self latch.FieldState
---@param edge latch.Edge
local function hear(self, edge)
  local name = edge.name --[[@as string]]
  local length = self.length
  if edge.kind == "text" then
    insert(self, name)
  elseif edge.kind ~= "press" and edge.kind ~= "repeat" then
    return
  elseif name == "choose" or name == "back" then
    overlay.tell(self, { kind = name })
  elseif name == "paste" then
    insert(self, self.player_state.input:clipboard() --[[@as string]])
  else
    edit(self, name)
  end
  if self.is_open and self.length ~= length then overlay.tell(self, { kind = "change" }) end
end

---Lays it over the player's contexts and open menus, and switches text input on.
function Field:open()
  local state = self[STATE] ---@type latch.FieldState
  local input, box = state.player_state.input, state.options
  if box.x then core.text_input(input, nil, box.x, box.y, box.width, box.height) end
  overlay.open(state)
end

---Its text. With an argument, it sets it first.
---@param whole? string
---@return string
function Field:text(whole)
  local state = self[STATE] ---@type latch.FieldState
  if whole == nil then return state.whole end
  local characters = sift(state, check.type(whole, "text", "string"), state.options.max)
  state.whole, state.length = table.concat(characters), #characters
  state.before, state.after = state.whole, ""
  return state.whole
end

---What to draw. The caret goes after `composing`, which the IME is still putting together.
---@return string before
---@return string composing
---@return string after
function Field:parts()
  local state = self[STATE] ---@type latch.FieldState
  local composing = state.is_open and state.player_state.input.keyboard:composition() or ""
  return state.before, composing, state.after
end

---Puts text in at the caret, as typing does, but with no event.
---@param typed string
function Field:type(typed)
  insert(self[STATE], check.type(typed, "text", "string"))
end

---Does what Backspace does, but with no event.
function Field:erase()
  edit(self[STATE], "backspace")
end

local new = overlay.class("field", Field)

---@class latch.Controls
local Controls = {}

---Makes a text field. It is closed at first.
---@param given? latch.FieldOptions
---@return latch.Field
function Controls:field(given)
  local options = check.options(given, "options", OPTIONS)
  if options.x or options.y or options.width or options.height then
    for name, least in pairs { x = -1e9, y = -1e9, width = 0, height = 0 } do
      check.number(options[name], name, least, 1e9)
    end
  end
  local state = { options = options, repeats = REPEATS, hear = hear }
  local field = new(state)
  Field.text(field, options.text)
  overlay.create(state, self, { actions = ACTIONS, blocks = options.blocks, text = true })
  return field
end

return Controls
