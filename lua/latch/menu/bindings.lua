-- What works a menu: its defaults, the game's changes, and what it borrows from its player.
local check = require "latch.base.check"
local core = require "latch.core"
local declaration = require "latch.action.declaration"
local overlay = require "latch.menu.overlay"
local tables = require "latch.base.tables"

---@class (private) latch.MenuBindings: latch.OverlayState
---@field also { row: string, given: string, family: latch.Family? }[] sources and player's rows
---@field extra table<string, table> by each one's name, the actions that it borrows
---@field pointer string? the action that `at` names
---@field map latch.Map? the player's, as it last followed the player's bindings
---@field followed table<latch.Action, latch.Setup> likewise

local bindings = {}

local TYPES = { move = "vector", choose = "button", back = "button", page = "axis" }
local TAKEN_NAMES =
  tables.set { "focus", "adjust", "drop", "capture", "point", "wheel", "right_click" }
local DEFAULTS = {
  move = { "pad:nav" },
  choose = { "key:return", "key:kpenter", "key:space", "pad:confirm" },
  back = { "key:escape", "pad:cancel" },
  page = {
    negative = { "key:pageup", "pad:leftshoulder" },
    positive = { "key:pagedown", "pad:rightshoulder" },
  },
}
local JOYSTICK = { move = "joy:hat1", choose = "joy:button1", back = "joy:button2" }
-- On most pads these are the defaults, and on Nintendo's they must not take the other's away.
local AS_DEFAULT = { ["pad:south"] = "pad:confirm", ["pad:east"] = "pad:cancel" }
local WHEEL, ALSO = { type = "vector" }, { move = {}, choose = {}, back = {}, page = {} }
for _, direction in ipairs { "left", "right", "up", "down" } do
  DEFAULTS.move[direction], WHEEL[direction] = "key:" .. direction, "mouse:wheel." .. direction
  ALSO[direction] = {}
end

---@param self latch.MenuBindings
---@return boolean
function bindings.are_current(self)
  local player = self.player_state
  for action, setup in next, self.followed do
    if player.setups[action] ~= setup then return false end
  end
  return self.map == player.map
end

---The wheel clashes only with the menu's own scrolling, which it leaves alone.
---@param controls latch.Controls
---@param row string
---@param source string
---@param clash "keep"|"swap"
local function borrow(controls, row, source, clash)
  local defaults = controls:defaults(row)
  if tables.find(defaults, source) or tables.find(defaults, AS_DEFAULT[source]) then return end
  if clash == "swap" and source:find "^mouse:wheel" then return end
  if clash == "swap" then controls:unbind(row, source) end
  controls:replace(row, nil, source, clash)
end

---A borrowed source wins a clash, unless the loser would have nothing left in that family. All are
---there before any wins, so that two can change places.
---@param self latch.MenuBindings
function bindings.follow(self)
  if bindings.are_current(self) then return end
  local player, controls, followed = self.player_state, self.controls, {}
  if self.also[1] then controls:reset() end
  for _, clash in ipairs { "keep", "swap" } do
    for _, each in ipairs(self.also) do
      local target = player.map.targets[each.given] -- none for a source, or after a redeclare
      if target then followed[target.action] = player.setups[target.action] end
      local sources = target and self.player:bindings(each.given, each.family)
        or { each.given:match ".*:.*" }
      for _, source in ipairs(sources) do
        borrow(controls, each.row, source, clash)
      end
    end
  end
  local pointer = player.map.targets[self.pointer]
  self.at = pointer and pointer.action.type == "pointer" and pointer.action.number or nil
  if self.is_open then overlay.lay_over(self) end
  self.map, self.followed = player.map, followed
end

---@param self latch.MenuBindings
---@param name any
---@param option string
---@param wanted string the type of action
---@return string[] directions
local function check_action(self, name, option, wanted)
  local target = declaration.target(self.player_state.map, check.type(name, option, "string"))
  if (target.lane == 0 and target.action.type or "button") ~= wanted then
    core.raise(check.problem(option, "an action of the type " .. wanted, name))
  end
  return target.lane == 0 and target.action.directions or {}
end

---@param self latch.MenuBindings
---@param option "also"|"extra"
---@param name string a key of that option
---@param entries any its value
local function add_also(self, option, name, entries)
  local row, path =
    WHEEL[name] and option == "also" and "move." .. name or name, option .. "." .. name
  local list = type(entries) == "table" and tables.copy(entries) or { entries }
  local family = list.family
  list.family = nil
  for _, given in ipairs(check.list(list, path, core.numbers.bindings)) do
    local directions = {}
    if type(given) == "string" and given:find ":" then
      self.controls:bind(row, given) -- raises what is wrong with it
    else
      directions = check_action(self, given, path, TYPES[name] or "button")
      self.player:bindings(given, family) -- likewise
    end
    if not directions[1] then
      table.insert(self.also, { row = row, given = given, family = family })
    end
    for _, side in ipairs(directions) do
      table.insert(
        self.also,
        { row = row .. "." .. side, given = given .. "." .. side, family = family }
      )
    end
  end
end

---Parts one of `extra` into its own declaration and the actions that it borrows.
---@param given any
---@return table own
---@return table borrowed
local function part_extra(given)
  local own = tables.copy(type(given) == "table" and given or { given or nil })
  local borrowed = { family = own.family }
  own.family = nil
  for place = #own, 1, -1 do
    local is_action = type(own[place]) == "string" and not own[place]:find ":"
    if is_action then table.insert(borrowed, 1, table.remove(own, place)) end
  end
  return own, borrowed
end

---With a pointer action, the left stick may well be the pointer's.
---@param self latch.MenuBindings
---@param options table
---@param has_joysticks boolean
---@return table actions
local function declare_actions(self, options, has_joysticks)
  local changed = options.bindings or { move = {}, choose = {}, back = {}, page = {} }
  local actions = check.options(changed, "bindings", DEFAULTS)
  self.extra = {}
  for key, given in pairs(options.extra) do
    local name = type(key) == "string" and key
      or check.type(given, "an extra with no name", "string")
    if actions[name] or TAKEN_NAMES[name] then
      core.raise("extra cannot have the name " .. name .. ": a menu has it")
    end
    actions[name], self.extra[name] = part_extra(given)
  end
  if options.blocks == "all" and changed.back == nil then actions.right_click = "mouse:right" end
  for name, given in pairs(actions) do
    local action = tables.copy(type(given) == "table" and given or { given or nil })
    if has_joysticks and changed[name] == nil then action[#action + 1] = JOYSTICK[name] end
    actions[name], action.type = action, TYPES[name] or "button"
  end
  if options.at and changed.move == nil then actions.move[1] = "pad:dpad" end
  actions.move.ways = actions.move.ways or 4
  return actions
end

---Makes a menu an overlay, with the bindings that its options ask for.
---@param self any
---@param player latch.Controls
---@param options table
function bindings.create(self, player, options)
  local has_joysticks = core.has_joysticks(core.state(player, core.classes.controls).input)
  local keys = { actions = declare_actions(self, options, has_joysticks), blocks = options.blocks }
  local pointing = { point = { "mouse:left", "touch:any" }, wheel = WHEEL }
  overlay.create(self, player, keys, pointing)
  self.also, self.followed, self.repeats, self.pointer = {}, {}, {}, options.at
  if options.at ~= nil then check_action(self, options.at, "at", "pointer") end
  local also = check.options(options.also, "also", ALSO)
  for _, name in ipairs(tables.sorted_keys(also)) do
    add_also(self, "also", name, also[name])
  end
  for _, name in ipairs(tables.sorted_keys(self.extra)) do
    add_also(self, "extra", name, self.extra[name])
  end
  for name, target in pairs(options.repeats and self.own.map.targets or {}) do
    local repeats = target.lane > 0 and TYPES[target.action.name]
    self.repeats[name] = repeats and self.controls:get(target.action.name, "repeats") or nil
  end
end

return bindings
