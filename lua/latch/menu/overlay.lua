-- What menus and fields share. Each is an overlay: a Controls of its own, which lies over a
-- player's while it is open, and whose presses it turns into events one at a time.
local check = require "latch.base.check"
local controls = require "latch.player.controls"
local core = require "latch.core"
local declaration = require "latch.action.declaration"
local tables = require "latch.base.tables"

---@class latch.MenuEvent
---@field kind "focus"|"choose"|"adjust"|"drop"|"page"|"back"|"capture"|"change"|string
---@field item any
---@field index integer? the item's place in the list
---@field onto any of "drop": the item that it was dropped on, or nil
---@field by -1|1|nil of "page", and of an "adjust" by keys or a pad
---@field fraction number? of an "adjust" by a pointer: from 0 to 1 along the item
---@field value number? of an "adjust" of an item with a range
---@field source string? of a "capture" that is done
---@field cancelled_by string? of a "capture" that one of its `cancel` ended, or "back"

---A "press", "release" or "cancel" of an action, a "repeat" of one, a "text"; the
---pointer's "move", or its "jump" with no move; or the end of a "capture".
---@class (private) latch.Edge
---@field kind string
---@field name string? of the action or direction; for a "text", the text
---@field source integer?
---@field is_finger boolean?
---@field x number?
---@field y number?

---@class (private) latch.OverlayState
---@field player latch.Controls
---@field player_state latch.ControlsState
---@field controls latch.Controls
---@field own latch.ControlsState
---@field context latch.Context what it hides
---@field at integer? the number of the player's pointer that works it
---@field is_open boolean
---@field events latch.MenuEvent[] that the game has yet to get
---@field repeats table<string, number[]> the delay and interval of each name that repeats
---@field held { name: string, due: number }|false
---@field edge latch.Edge|false|nil being heard; after an error, it is heard again
---@field waiting latch.Edge|false read already, but a repeat came before it
---@field capture latch.Capture? whose end it has yet to hear
---@field ending fun(self: any, has_heard_all: boolean): latch.Edge? of that capture
---@field now number how far it has heard
---@field hear fun(self: any, edge: latch.Edge)
---@field is_idle boolean? it has nothing under way
---@field is_settled (fun(self: any): boolean)? whether the game has left it as it was
---@field settle fun(self: any)? catches up with what the game has changed
---@field iterator fun(): latch.MenuEvent?

---What a menu and a field both have.
---@class latch.Overlay
local Overlay = {}

local overlay = {}

---The key of an overlay in the object that the game holds.
local STATE = {}
overlay.STATE = STATE

-- After a stall, a key that is still held repeats for no longer than this.
local MOST_OWED_SECONDS = 1

---@param self any a menu or, for an event with no item, a field
---@param event latch.MenuEvent
function overlay.tell(self, event)
  local item = event.item
  event.index = item and (rawequal(item, self.item) and self.index or tables.find(self.items, item))
  self.events[#self.events + 1], self.is_idle = event, false
end

---@param self latch.OverlayState
---@return latch.Edge?
local function read_edge(self)
  local ending = self.capture and self:ending(false)
  if ending then return ending end
  local now, kind, what, source, is_finger, x, y = core.menu_edge(self.controls)
  self.now = now or self.now
  if kind then
    local name = kind == "text" and what or self.own.names[what]
    return { kind = kind, name = name, source = source, is_finger = is_finger, x = x, y = y }
  end
  return self.capture and self:ending(true)
end

---Repeats go by the times of the presses, so they are the same at any frame rate.
---@param self latch.OverlayState
---@return latch.Edge?
local function next_edge(self)
  local edge, held = self.waiting or read_edge(self), self.held
  self.waiting = false
  if held and held.due <= self.now and not (edge and edge.kind == "cancel") then
    held.due = math.max(held.due, self.now - MOST_OWED_SECONDS) + self.repeats[held.name][2]
    self.waiting = edge or false
    return { kind = "repeat", name = held.name }
  end
  local repeats = edge and edge.kind ~= "text" and self.repeats[edge.name]
  if edge and repeats and edge.kind == "press" then
    self.held = { name = edge.name, due = self.now + repeats[1] }
  elseif edge and repeats and held and held.name == edge.name then
    self.held = false
  end
  return edge
end

---@param self latch.OverlayState
---@return latch.MenuEvent?
local function next_event(self)
  self.is_idle = false
  while not self.events[1] do
    if self.is_open and self.settle then self:settle() end
    self.edge = self.edge or not self.events[1] and next_edge(self)
    if not self.edge then break end
    self:hear(self.edge)
    self.edge = false
  end
  self.is_idle = not (self.events[1] or self.held or self.waiting or self.capture)
  return table.remove(self.events, 1)
end

---@param self table the fields of its own kind
---@param player latch.Controls
---@param keys table the declaration of its context, whose `blocks` is for those below it
---@param pointing table? the actions that hide nothing
function overlay.create(self, player, keys, pointing)
  local player_state = core.state(player, core.classes.controls)
  local declared = { actions = pointing, contexts = { menu = keys }, devices = {} }
  local map = declaration.compile(declared, player_state.map.zones)
  self.context = tables.copy(map.contexts[1])
  self.context.blocks_bound = self.context.blocks_bound or type(keys.blocks) == "table"
  map.contexts[1].blocks, map.contexts[1].blocks_bound = 0, false
  self.player, self.player_state = player, player_state
  self.controls = controls.create(player_state.input, map, map.devices)
  self.controls:push "menu"
  self.own = core.state(self.controls, core.classes.controls)
  self.is_open, self.events, self.held, self.waiting, self.now = false, {}, false, false, 0
  self.iterator = core.guard(function()
    return next_event(self)
  end)
end

---Has the core lay it over its player, or follow its new bindings.
---@param self latch.OverlayState
function overlay.lay_over(self)
  core.open_menu(self.controls, self.player, self.context, self.at)
end

---The player keeps an open one from the collector.
---@param self latch.OverlayState
function overlay.open(self)
  self.player_state.overlays = self.player_state.overlays or {}
  self.player_state.overlays[self] = true
  overlay.lay_over(self)
  self.is_open = true
end

---Takes it off. A menu puts back what it carries and cancels its capture. A field keeps its text.
function Overlay:close()
  local state = self[STATE] ---@type latch.OverlayState
  if state.capture and core.is_open(state.player) then state.capture:cancel() end
  state.capture = nil
  if not state.is_open then return end
  if core.is_open(state.controls) then core.close_menu(state.controls) end
  state.is_open, state.held, state.edge, state.waiting = false, false, false, false
  state.events, state.player_state.overlays[state] = {}, nil
end

---@return boolean
function Overlay:is_open()
  return self[STATE].is_open
end

---Iterates over what the player has done since the last call.
---@return fun(): latch.MenuEvent?
function Overlay:update()
  return self[STATE].iterator
end

local function nothing() end

---Makes a kind of overlay. Once its player is closed, it can only be closed. Its `update` runs in
---every frame, so it has no guard.
---@param name string
---@param methods table
---@return fun(self: latch.OverlayState): any new gives the object that the game holds
function overlay.class(name, methods)
  local checked = {}
  for _, each in ipairs { Overlay, methods } do
    for key, method in pairs(each) do
      checked[key] = function(object, ...)
        if key ~= "close" then core.state(object[STATE].player, core.classes.controls) end
        return method(object, ...)
      end
    end
  end
  local class, has_news = check.class(name, checked), core.menu_has_news
  local states, guarded = setmetatable({}, { __mode = "kv" }), class.__index.update
  function class.__index.update(object)
    local self = states[object]
    local is_quiet = self and self.is_idle and not has_news(self.controls)
    if is_quiet and (not self.settle or self:is_settled()) then return nothing end
    if self and core.is_open(self.player) then return self.iterator end
    error((select(2, pcall(guarded, object))), 2)
  end
  return function(self)
    local object = setmetatable({ [STATE] = self }, class)
    states[object] = self
    return object
  end
end

return overlay
