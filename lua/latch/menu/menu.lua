-- `player:menu` and `player:menus`: a menu's options, what it makes of a press, and its calls.
local adjusting = require "latch.menu.adjusting"
local bindings = require "latch.menu.bindings"
local capturing = require "latch.menu.capturing"
local check = require "latch.base.check"
local core = require "latch.core"
local focus = require "latch.menu.focus"
local overlay = require "latch.menu.overlay"
local pointing = require "latch.menu.pointing"

---@alias latch.MenuJob "move"|"choose"|"back"|"page"
---@alias latch.MenuBorrowed string|{ [integer]: string, family: latch.Family? }

---@class latch.MenuOptions: latch.Strict
---@field columns? integer moves go by a grid of the list, whatever the rectangles
---@field wrap? boolean
---@field repeats? boolean false for one event from a held direction
---@field view? latch.Rectangle that the items scroll in
---@field blocks? latch.Blocks
---@field bindings? table<latch.MenuJob, latch.ActionDeclaration|string>|false
---@field extra? table<string|integer, table|string> buttons or actions, whose presses are events
---@field also? table<string, latch.MenuBorrowed> further sources, and actions of the player's
---@field at? string a pointer action that works it in place of the mouse

---@class (private) latch.MenuState: latch.MenuBindings
---@field items table[]
---@field count integer of the items, at the last reading
---@field columns integer 0 to go by the rectangles
---@field asking latch.Asking what its capture is for
---@field wrap boolean
---@field view latch.Rectangle?
---@field item any that has the focus, or false
---@field index integer its place in the list
---@field trail { item: table, index: integer, back: string }[] the latest moves
---@field carried any or false
---@field chosen any the item that a key or button is held on, or false
---@field press latch.MenuPress|false
---@field is_pointing boolean the pointer was used last
---@field pointer latch.Edge? its latest move
---@field rest latch.Edge? where it was when something else was last used
---@field scroll_x number
---@field scroll_y number
---@field scrolls_x boolean? the items are wider than the view
---@field scrolls_y boolean?

---@class latch.Menu: latch.Overlay
local Menu = {}

local NONE, STATE = check.NONE, overlay.STATE
local OPTIONS = {
  columns = check.rule(NONE, check.integer, 1, core.numbers.items),
  wrap = check.rule(false, check.type, "boolean"),
  repeats = check.rule(true, check.type, "boolean"),
  view = check.rule(NONE, check.type, "table"),
  blocks = "all",
  bindings = {},
  extra = check.rule({}, check.type, "table"),
  also = {},
  at = NONE,
}
local STEPS = { left = -1, right = 1, up = -1, down = 1, negative = -1, positive = 1 }

---@param self latch.MenuState
---@return boolean
local function is_settled(self)
  return bindings.are_current(self) and focus.is_settled(self)
end

---@param self latch.MenuState
local function settle(self)
  bindings.follow(self)
  focus.settle(self)
end

---@param self latch.MenuState
---@param edge latch.Edge
---@param direction string
local function move(self, edge, direction)
  if not self.item then return end
  local is_vertical = direction == "up" or direction == "down"
  if self.item.adjusts and is_vertical == (self.item.adjusts == "reel") then
    adjusting.adjust(self, self.item, STEPS[direction])
    focus.read(self)
    focus.show(self)
  else
    focus.move(
      self,
      direction,
      edge.kind == "repeat" and "held" or self.wrap and "wrapping" or "once"
    )
  end
end

---@param self latch.MenuState
---@param edge latch.Edge
local function press(self, edge)
  local name, direction = edge.name:match "^([^.]+)%.?(.*)$"
  if name == "point" or name == "choose" and self.at and self.is_pointing then
    if not self.press then pointing.press(self, edge) end
  elseif name == "choose" then
    self.chosen = self.item
    focus.choose(self, self.item)
  elseif name == "back" or name == "right_click" then
    if self.capture then return capturing.interrupt(self, "back") end
    if not self.carried then return overlay.tell(self, { kind = "back" }) end
    self.carried, self.press = false, false
  elseif self.extra[name] then
    overlay.tell(self, { kind = name, item = self.item or nil })
  elseif direction == "" then -- a vector or an axis is pressed as a whole too
    return
  elseif self.capture then -- the focus stays on what is asked for
    return
  elseif name == "move" then
    move(self, edge, direction)
  elseif name == "page" then
    overlay.tell(self, { kind = "page", by = STEPS[direction] })
  else
    pointing.turn_wheel(self, edge, direction)
  end
end

---@param self latch.MenuState
---@param edge latch.Edge
local function hear(self, edge)
  if edge.kind == "capture" then
    overlay.tell(self, edge --[[@as latch.MenuEvent]])
  elseif edge.kind == "move" or edge.kind == "jump" then
    pointing.move(self, edge)
  elseif edge.kind == "press" or edge.kind == "repeat" then
    press(self, edge)
  elseif edge.name == "point" or edge.name == "choose" then
    self.chosen = false
    if edge.name == "point" or self.at then pointing.let_go(self, edge) end
  end
  local last = self.capture and self.events[#self.events]
  if last and last.kind ~= "focus" and last.kind ~= "capture" then capturing.interrupt(self) end
end

-- The menus that let clicks through. Just before a click is polled, their items are read.
local porous = setmetatable({}, { __mode = "k" })

local function read_porous()
  for self in pairs(porous) do
    if self.is_open then pcall(focus.read, self) end -- its update raises what is wrong
  end
end

---Lays it over the player's contexts and open menus. The focus is where it was.
function Menu:open()
  local state = self[STATE] ---@type latch.MenuState
  if state.is_open then return end
  state.press, state.carried, state.chosen = false, false, false
  focus.read(state)
  settle(state)
  overlay.open(state)
  focus.show(state)
end

---The item that has the focus and its index, or nil. With an argument, it sets it first.
---@param item? table
---@return any item
---@return integer? index
function Menu:focus(item)
  local state = self[STATE] ---@type latch.MenuState
  if item ~= nil then
    focus.read(state)
    local index = focus.find(state, check.type(item, "item", "table"))
    if not index then core.raise "the item is disabled, or is not in the menu's list" end
    focus.put(state, index, true)
    focus.show(state)
  end
  focus.settle(state)
  return state.item or nil, state.item and state.index or nil
end

---The item that is pressed or carried, or nil.
---@return any
function Menu:held()
  local state = self[STATE] ---@type latch.MenuState
  local item = state.carried or state.press and state.press.item or state.chosen
  return state.is_open and focus.find(state, item, state.index) and item or nil
end

---How far the items have scrolled. Draw each at its own place less this.
---@return number x
---@return number y
function Menu:scroll()
  return self[STATE].scroll_x, self[STATE].scroll_y
end

---The label of what works "move", "choose", "back" or "page" on the device in use, or nil.
---@param name string
---@return string?
function Menu:prompt(name)
  local state = self[STATE] ---@type latch.MenuState
  bindings.follow(state)
  local own, heard = state.own, state.player_state.devices
  if own.devices ~= heard then
    own.devices, own.answers = heard, false
  end
  return state.controls:prompt(name, state.player:prompt_device())
end

---Starts a capture of the player's, whose end is a "capture" event for the focused item.
---@param given? latch.MenuCaptureOptions
---@return latch.Capture
function Menu:capture(given)
  local state = self[STATE] ---@type latch.MenuState
  focus.settle(state)
  capturing.start(state, given)
  return state.capture
end

local new = overlay.class("menu", Menu)

---@class latch.Controls
local Controls = {}

---Makes a menu over the game's own list of items. It is closed at first.
---@param items table[]
---@param given? latch.MenuOptions
---@return latch.Menu
function Controls:menu(items, given)
  local input = core.state(self, core.classes.controls).input
  local options = check.options(given, "options", OPTIONS)
  local state = { item = false, index = 0, count = 0, trail = {}, scroll_x = 0, scroll_y = 0 }
  state.items, state.hear, state.settle = check.type(items, "items", "table"), hear, settle
  state.columns, state.wrap = options.columns or 0, options.wrap
  state.view, state.ending = options.view, capturing.ending
  bindings.create(state, self, options)
  state.is_settled = (state.also[1] or options.at) and is_settled or focus.is_settled
  focus.read(state)
  for index, item in ipairs(items) do
    focus.check_links(item, index)
  end
  porous[state] = options.blocks ~= "all" or nil
  core.state(input, core.classes.input).read_menus = read_porous
  return new(state)
end

---@class (private) latch.ControlsState
---@field shown { choose: function, [integer]: latch.Overlay|false }? what `menus` has open

---Those above one that changes are closed too, so that they lie in the order given.
---@param shown (latch.Overlay|false)[]
---@param ... any those that are to be open
local function show(shown, ...)
  local has_changed = false
  for place, each in ipairs(shown) do
    has_changed = has_changed or each ~= (select(place, ...) or false)
    if has_changed and each then each:close() end
  end
  for place = 1, math.max(#shown, select("#", ...)) do
    local each = select(place, ...) or false
    if each and not (type(each) == "table" and each[STATE]) then
      core.raise(check.problem("what choose gives", "a menu, a field or nil", each))
    end
    shown[place] = each
    if each and not each[STATE].is_open then each:open() end
  end
end

local next_shown = core.guard(function(shown)
  show(shown, shown.choose())
  for place = #shown, 1, -1 do
    local event = shown[place] and shown[place]:update()()
    if event then return event, shown[place] end
  end
end)

---Keeps open the menus and fields that a function gives, and iterates over their events. It asks
---the function before each event, and closes those that it no longer gives.
---@param choose fun(): ...: latch.Overlay|false|nil
---@return fun(shown: any): latch.MenuEvent?, any
---@return any
function Controls:menus(choose)
  local state = core.state(self, core.classes.controls)
  state.shown = state.shown or {}
  state.shown.choose = check.type(choose, "choose", "function")
  return next_shown, state.shown
end

return Controls
