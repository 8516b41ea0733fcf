-- `player:menu`: its options, its bindings and its calls.
local check = require "latch.base.check"
local core = require "latch.core"
local declaration = require "latch.action.declaration"
local focus = require "latch.menu.focus"
local overlay = require "latch.menu.overlay"
local pointing = require "latch.menu.pointing"
local tables = require "latch.base.tables"

---@class latch.MenuOptions: latch.Strict
---@field columns? integer for items with no rectangles
---@field wrap? boolean
---@field view? latch.Rectangle that the items scroll in
---@field blocks? latch.Blocks
---@field bindings? table<"move"|"choose"|"back"|"page", latch.ActionDeclaration|string>
---@field extra? table<string, latch.ActionDeclaration|string> buttons, whose presses are events
---@field also? table<string, string|string[]> the player's actions that work it too
---@field at? string a pointer action that works it in place of the mouse

---@class (private) latch.MenuState: latch.Overlay
---@field items table[]
---@field count integer of the items, at the last reading
---@field columns integer
---@field wrap boolean
---@field extra table<string, table>
---@field lets_clicks_through boolean
---@field view latch.Rectangle?
---@field also { name: string, target: latch.Target, setup: latch.Setup? }[] and `at`
---@field item any that has the focus, or false
---@field index integer its place in the list
---@field trail { item: table, index: integer, back: string }[] the latest moves
---@field carried any or false
---@field chosen any the item that a key or button is held on, or false
---@field press latch.MenuPress|false
---@field is_pointing boolean the pointer was used last
---@field pointer_x number?
---@field pointer_y number?
---@field rest_x number? where the pointer was when something else was last used
---@field rest_y number?
---@field scroll_x number
---@field scroll_y number
---@field scrolls_x boolean? the items are wider than the view
---@field scrolls_y boolean?

---@class latch.Menu
local Menu = {}

local NONE, STATE = check.NONE, overlay.STATE
local OPTIONS = {
  extra = {},
  columns = 1,
  wrap = false,
  view = NONE,
  blocks = "all",
  bindings = {},
  also = {},
  at = NONE,
}
local TYPES = { move = "vector", choose = "button", back = "button", page = "axis" }
local DIRECTIONS =
  tables.set { "move.left", "move.right", "move.up", "move.down", "page.negative", "page.positive" }
local NAMES = { move = NONE, choose = NONE, back = NONE, page = NONE }
for name in pairs(DIRECTIONS) do
  NAMES[name] = NONE
end
local TAKEN_NAMES =
  tables.set { "move", "choose", "back", "page", "focus", "adjust", "drop", "point", "wheel", "at" }
local BINDINGS = {
  move = { "pad:nav", left = "key:left", right = "key:right", up = "key:up", down = "key:down" },
  choose = { "key:return", "key:kpenter", "key:space", "pad:confirm" },
  back = { "key:escape", "pad:cancel" },
  page = {
    negative = { "key:pageup", "pad:leftshoulder" },
    positive = { "key:pagedown", "pad:rightshoulder" },
  },
}
local WHEEL = { type = "vector" }
for _, direction in ipairs { "left", "right", "up", "down" } do
  WHEEL[direction] = "mouse:wheel." .. direction
end
local STEPS = { left = -1, right = 1, negative = -1, positive = 1 }

---Gives an action the bindings of the player's, but for those that the menu has another use for.
---@param self latch.MenuState
---@param name string
---@param target latch.Target
local function borrow(self, name, target)
  local suffixes = tables.map(
    target.lane == 0 and target.action.directions or {},
    function(direction)
      return "." .. direction
    end
  )
  for _, suffix in ipairs(suffixes[1] and suffixes or { "" }) do
    for _, source in ipairs(self.player:bindings(target.name .. suffix)) do
      if not self.controls:conflicts(name .. suffix, source)[1] then
        pcall(self.controls.bind, self.controls, name .. suffix, source) -- it may have no room left
      end
    end
  end
end

---@param self latch.MenuState
---@return boolean
local function has_bindings(self)
  local also, setups = self.also, self.player_state.setups
  for place = 1, #also do
    if setups[also[place].target.action] ~= also[place].setup then return false end
  end
  return true
end

---@param self latch.MenuState
local function follow_bindings(self)
  if has_bindings(self) then return end
  self.controls:reset()
  for _, each in ipairs(self.also) do
    local target = self.player_state.map.targets[each.target.name] -- it may have been redeclared
    each.target = target or each.target
    each.setup = self.player_state.setups[each.target.action]
    if each.name == "at" then
      self.at = target and target.action.type == "pointer" and target.action.number or nil
    elseif target then
      borrow(self, each.name, target)
    end
  end
  if self.is_open then overlay.lay_over(self) end
end

---@param self latch.MenuState
---@return boolean
local function is_settled(self)
  return has_bindings(self) and focus.is_settled(self)
end

---@param self latch.MenuState
local function settle(self)
  follow_bindings(self)
  focus.settle(self)
end

---@param self latch.MenuState
---@param edge latch.Edge
---@param direction string
local function move(self, edge, direction)
  if not self.item then return end
  if self.item.adjusts and STEPS[direction] then
    overlay.tell(self, { kind = "adjust", item = self.item, by = STEPS[direction] })
    focus.read(self)
    focus.show(self)
  else
    focus.move(self, direction, self.wrap and edge.kind == "press")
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
  elseif name == "back" and self.carried then
    self.carried, self.press = false, false
  elseif name == "back" then
    overlay.tell(self, { kind = "back" })
  elseif self.extra[name] then
    overlay.tell(self, { kind = name, item = self.item or nil })
  elseif direction == "" then -- a vector or an axis is pressed as a whole too
    return
  elseif name == "move" then
    move(self, edge, direction)
  elseif name == "page" then
    overlay.tell(self, { kind = "page", by = STEPS[direction] })
  else
    pointing.turn_wheel(self, direction)
  end
end

---@param self latch.MenuState
---@param edge latch.Edge
local function hear(self, edge)
  if edge.kind == "move" or edge.kind == "jump" then
    pointing.move(self, edge)
  elseif edge.kind == "press" or edge.kind == "repeat" then
    press(self, edge)
  elseif edge.name == "point" or edge.name == "choose" then
    self.chosen = false
    if edge.name == "point" or self.at then pointing.let_go(self, edge) end
  end
end

-- The open menus that let clicks through. Just before a click is polled, their items are read.
local porous = setmetatable({}, { __mode = "k" })

local function read_porous()
  for self in pairs(porous) do
    pcall(focus.read, self) -- its update raises what is wrong
  end
end

---Lays it over the player's contexts and open menus. The focus is where it was.
function Menu:open()
  local state = self[STATE] ---@type latch.MenuState
  if state.is_open then return end
  focus.read(state)
  settle(state)
  overlay.open(state)
  focus.show(state)
  porous[state] = state.lets_clicks_through or nil
  core.state(state.player_state.input, core.classes.input).read_menus = read_porous
end

---Takes it off. What it carries is put back.
function Menu:close()
  local state = self[STATE] ---@type latch.MenuState
  overlay.close(state)
  state.press, state.carried, state.chosen, porous[state] = false, false, false, nil
end

---@return boolean
function Menu:is_open()
  return self[STATE].is_open
end

---Iterates over what the player has done since the last call.
---@return fun(): latch.MenuEvent?
function Menu:update()
  return self[STATE].iterator
end

---The item that has the focus, or nil. With an argument, it sets it first.
---@param item? table
---@return any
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
  return state.item or nil
end

---The item that is pressed or carried, or nil.
---@return any
function Menu:held()
  local state = self[STATE] ---@type latch.MenuState
  local item = state.carried or state.press and state.press.item or state.chosen
  return focus.find(state, item, state.index) and item or nil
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
  follow_bindings(self[STATE])
  return overlay.prompt(self[STATE], name)
end

local new = overlay.class("menu", Menu)

---@param map latch.Map
---@param name any
---@param option string
---@param wanted string the type of action
---@return latch.Target
local function check_action(map, name, option, wanted)
  local target = declaration.target(map, check.type(name, option, "string"))
  if (target.lane == 0 and target.action.type or "button") ~= wanted then
    core.raise(check.problem(option, "an action of the type " .. wanted, name))
  end
  return target
end

---@param map latch.Map
---@param options table
---@return { name: string, target: latch.Target }[] those of `also`, and `at`
local function check_borrowed(map, options)
  local also, borrowed = check.options(options.also, "also", NAMES), {}
  for _, name in ipairs(tables.sorted_keys(also)) do
    for _, action in ipairs(check.list(also[name], "also." .. name, core.numbers.bindings)) do
      local target = check_action(map, action, "also." .. name, TYPES[name] or "button")
      borrowed[#borrowed + 1] = { name = name, target = target }
    end
  end
  if options.at ~= nil then
    borrowed[#borrowed + 1] =
      { name = "at", target = check_action(map, options.at, "at", "pointer") }
  end
  return borrowed
end

---With a pointer action, the left stick may well be the pointer's.
---@param options table
---@return table actions
local function declare_keys(options)
  local actions = check.options(options.bindings, "bindings", BINDINGS)
  for name, given in pairs(check.type(options.extra, "extra", "table")) do
    if TAKEN_NAMES[name] then
      core.raise("extra cannot have the name " .. name .. ": a menu has it")
    end
    actions[name] = given
  end
  for name, given in pairs(actions) do
    actions[name] = tables.copy(type(given) == "table" and given or { given or nil })
    actions[name].type = TYPES[name] or "button"
  end
  if options.at and options.bindings.move == nil then actions.move[1] = "pad:dpad" end
  if options.blocks == "all" and options.bindings.back == nil then
    table.insert(actions.back, "mouse:right")
  end
  actions.move.ways = actions.move.ways or 4
  return actions
end

---@class latch.Controls
local Controls = {}

---Makes a menu over the game's own list of items. It is closed at first.
---@param items table[]
---@param given? latch.MenuOptions
---@return latch.Menu
function Controls:menu(items, given)
  local map = core.state(self, core.classes.controls).map
  local options = check.options(given, "options", OPTIONS)
  local state = { item = false, index = 0, count = 0, trail = {}, also = {}, repeats = {} }
  state.scroll_x, state.scroll_y, state.hear, state.settle = 0, 0, hear, settle
  state.items = check.type(items, "items", "table")
  state.columns = check.integer(options.columns, "columns", 1, core.numbers.items)
  state.wrap = check.type(options.wrap, "wrap", "boolean")
  state.view = options.view ~= nil and check.type(options.view, "view", "table") or nil

  state.extra = options.extra
  state.lets_clicks_through = options.blocks ~= "all"
  state.also = check_borrowed(map, options)
  state.is_settled = state.also[1] and is_settled or focus.is_settled
  local keys = { actions = declare_keys(options), blocks = options.blocks }
  overlay.create(
    state,
    self,
    keys,
    { point = { "mouse:left", "touch:any" }, wheel = state.view and WHEEL }
  )
  for name in pairs(DIRECTIONS) do
    state.repeats[name] = state.controls:get(name:match "%l+", "repeats")
  end
  focus.read(state)
  focus.read_links(state)
  return new(state)
end

return Controls
