-- A ready options screen for LÖVE, for any Controls. Copy it into your game, and restyle it.
--
--   local options = require("options_screen").new(input, player, { file = "controls.ini" })
--
--   options:open() -- at an event of one of the game's menus
--
--   if options:update() then return input:skip() end -- in love.update, after input:poll()
--
--   options:draw() -- at the end of love.draw

---@class OptionsScreen.Config
---@field file? string it is loaded at once, and saved after each change
---@field actions? string[] those to show, in this order; by default all
---@field families? string[] by default "keyboard" and "pads", and "joysticks" if any are bound
---@field sliders? { title: string, most: number, step: number, get: function, set: function }[]
---@field titles? table<string, string> of actions and directions
---@field words? table<string, string> replaces any of WORDS
---@field also? table as for a menu: with { back = "options" }, what opens it closes it too
---@field width? number with `height`, the game's viewport. Draw the screen in those units then
---@field height? number

-- stylua: ignore
local WORDS = {
  options = "Options", keyboard = "Keyboard", pads = "Pad", joysticks = "Joystick", mode = "Mode",
  left = "%s left", right = "%s right", up = "%s up", down = "%s down",
  negative = "%s -", positive = "%s +", hold = "Hold", toggle = "Toggle", either = "Tap or hold",
  pad_deadzone = "%s dead zone", joy_deadzone = "%s dead zone, joystick", rumble = "Rumble",
  calibrate = "Calibrate", forget = "Forget calibration", reset = "Reset all", choose = "Choose",
  clear = "Clear", default = "Default", back = "Back", cancel = "Cancel", next = "Next",
  ask_keyboard = "Press a key or click (%d)", ask_pads = "Press a button or push a stick (%d)",
  ask_joysticks = "Press a button or move an axis (%d)", ask_reset = "Reset all the controls?",
  ask_rest = "Let go of every stick, trigger and pedal.",
  ask_travel = "Move each of them as far as it goes, in every direction.", done = "Done",
  swapped = "Swapped with %s", taken = "Taken from %s", needed = "%s needs that",
  refused = "That cannot be done here", unread = "Settings: %s", unsaved = "Not saved: %s",
}
local BACKGROUND, CELL = { 0.08, 0.09, 0.12 }, { 0.15, 0.17, 0.23 }
local INK, DIM, GOLD = { 0.92, 0.93, 0.96 }, { 0.55, 0.58, 0.66 }, { 0.96, 0.8, 0.36 }
local MARGIN, GAP, TITLE_SHARE, WIDEST, MOST_COLUMNS_A_FAMILY = 12, 4, 0.25, 900, 3

local CAPTURE = { cancel = { "key:escape", "pad:start" }, timeout = 6 }
local CELL_KEYS =
  { clear = { "key:delete", "pad:west" }, default = { "key:backspace", "pad:north" } }
local DIRECTIONS = { "up", "down", "left", "right", "negative", "positive" }
local FAMILY_OF = { key = "keyboard", mouse = "keyboard", pad = "pads", joy = "joysticks" }
local PREFIX_OF = { pads = "pad", joysticks = "joy" }
local MODES = { [false] = "hold", [true] = "toggle", tap = "either" }
local NEXT_MODE = { [false] = true, [true] = "tap", tap = false }

---@class OptionsScreen
---@field [string] any
local Screen = {}

local function contains(list, wanted)
  for _, value in ipairs(list) do
    if value == wanted then return true end
  end
end

function Screen:word(key, detail)
  local word = (self.config.words or WORDS)[key] or WORDS[key]
  return detail and word:format(detail) or word
end

---Unless the game gives a title, "free_look" is "Free look" and "move.up" is "Move up".
function Screen:title(name)
  local action, direction = name:match "^(.*)%.(%l+)$"
  return (self.config.titles or {})[name]
    or direction and self:word(direction, self:title(action))
    or (name:gsub("_", " "):gsub("^%l", string.upper))
end

---Puts a source in a cell, or with nil empties it. Whoever had the source gets the cell's old one.
function Screen:replace(cell, source)
  local losers = self.player:replace(cell.name, cell.source, source, "swap")
  if not losers then
    local rival = source and self.player:conflicts(cell.name, source)[1]
    self.message = rival and self:word("needed", self:title(rival)) or self:word "refused"
  elseif losers[1] then
    self.message = self:word(cell.source and "swapped" or "taken", self:title(losers[1]))
  end
end

---What a row gets back may have gone to another since, which then loses it.
function Screen:restore(cell)
  self.player:reset(cell.name, cell.family)
  for _, source in ipairs(self.player:defaults(cell.name, cell.family)) do
    local rivals, bindings = self.player:conflicts(cell.name, source)
    for _, rival in ipairs(rivals) do
      local binding = bindings[rival][1]
      local is_shared = contains(self.player:defaults(rival), binding) -- as the game declared
      if not is_shared and self.player:replace(rival, binding, nil) then
        self.message = self:word("taken", self:title(rival))
      end
    end
  end
end

---latch refuses an option that clashes with the action's others.
function Screen:set(action, option, value)
  local is_set = pcall(self.player.set, self.player, action, option, value)
  self.message = not is_set and self:word "refused" or nil
  return is_set
end

function Screen:next_mode(action)
  local mode = NEXT_MODE[self.player:get(action, "toggle")]
  local is_set = self:set(action, "toggle", mode)
  if not is_set and mode == "tap" then self:set(action, "toggle", false) end
end

---A press on a device of another family backs out, so that every device can.
function Screen:take(source)
  self.capture = nil
  if not source or FAMILY_OF[source:match "^%l+"] ~= self.asked.family then return end
  self:replace(self.asked, source)
  self:note_change()
end

function Screen:note_change()
  self.has_changed = true
  self:lay_out()
end

---An item that calls a function with some arguments as it is chosen.
function Screen:button(word, ...)
  return { text = self:word(word), call = { ... } }
end

---Shows a question in the place of the grid. The focus is on its first button.
function Screen:ask(word, ...)
  self.question, self.former = { text = self:word(word), ... }, self.former or self.menu:focus()
end

function Screen:offer_reset()
  self:ask("ask_reset", self:button "cancel", self:button("reset", self.player.reset, self.player))
end

function Screen:offer_calibration(device)
  self:ask(
    "ask_rest",
    self:button("next", self.start_calibration, self, device),
    self:button "cancel"
  )
end

function Screen:start_calibration(device)
  device:calibrate "axes"
  self:ask("ask_travel", self:button("done", device.calibrate, device, "done"))
  self.question.is_due = true -- Back ends the calibration too
end

---Lists the names that have bindings: a button's own, or another action's directions.
function Screen:names_of(action)
  local kind, bound, unbound = self.player:get(action, "type"), {}, {}
  if kind == "button" then return { action } end
  for _, direction in ipairs(DIRECTIONS) do
    local name = action .. "." .. direction
    local exists, declared = pcall(self.player.defaults, self.player, name)
    if exists then table.insert(declared[1] and bound or unbound, name) end
  end
  return (bound[1] or kind == "delta" or kind == "pointer") and bound or unbound
end

---The most bindings that any row of these actions has in a family.
function Screen:most_bindings(actions, family)
  local player, most = self.player, 0
  for _, action in ipairs(actions) do
    for _, name in ipairs(self:names_of(action)) do
      most = math.max(most, #player:bindings(name, family), #player:defaults(name, family))
    end
  end
  return most
end

---Lays out a title, which is a disabled item, and then items that are each `span` columns wide.
function Screen:add_row(title, span, items)
  local x, y, height = self.view.x, self.bottom, self.row_height
  local label = { text = title, x = x, y = y, width = self.grid_x - x, height = height }
  label.disabled, label.is_title = true, true
  table.insert(self.items, label)
  for place, item in ipairs(items) do
    item.x, item.y = self.grid_x + (place - 1) * span * self.column_width, y
    item.width, item.height = span * self.column_width - GAP, height
    table.insert(self.items, item)
  end
  self.bottom = y + height + GAP
end

function Screen:add_bindings(action)
  local player, is_fixed = self.player, self.player:get(action, "fixed")
  for _, name in ipairs(self:names_of(action)) do
    local cells = {}
    for place, column in ipairs(self.columns) do
      local cell = { name = name, family = column.family }
      cell.source = player:bindings(name, column.family)[column.place]
      cell.disabled = is_fixed and contains(player:defaults(name), cell.source)
      cells[place] = cell
    end
    if name == action and not is_fixed then
      table.insert(
        cells,
        self:button(MODES[player:get(name, "toggle")], self.next_mode, self, name)
      )
    end
    self:add_row(self:title(name), 1, cells)
  end
end

function Screen:add_slider(slider)
  local range = { max = slider.most, step = slider.step }
  local item = { slider = slider, adjusts = true, range = range, value = slider.get() }
  self:add_row(slider.title, 3, { item })
end

function Screen:add_dead_zone(action, prefix)
  local title = self:word(prefix .. "_deadzone", self:title(action))
  local slider = { title = title, most = 0.6, step = 0.05 }
  function slider.get()
    return self.player:get(action, prefix .. ".deadzone")
  end
  function slider.set(value)
    self:set(action, prefix .. ".deadzone", value)
  end
  self:add_slider(slider)
end

function Screen:add_rumble()
  local slider = { title = self:word "rumble", most = 1, step = 0.1 }
  function slider.get()
    return self.player:rumble_strength()
  end
  function slider.set(strength)
    self.player:rumble_strength(strength)
    self.player:rumble(1, 1, 0.2)
  end
  self:add_slider(slider)
end

function Screen:add_tuning(family)
  for _, action in ipairs(self.actions) do
    local is_analog = self.player:get(action, "type") ~= "button"
    if is_analog and self:most_bindings({ action }, family) > 0 then
      self:add_dead_zone(action, PREFIX_OF[family])
    end
  end
  if family == "pads" then self:add_rumble() end
  for _, device in ipairs(self.input[family]) do
    if device:connected() then
      local forget = self:button("forget", device.calibrate, device, "reset")
      local calibrate = self:button("calibrate", self.offer_calibration, self, device)
      self:add_row(device:name(), 1.5, { calibrate, forget })
    end
  end
end

function Screen:add_grid()
  for _, action in ipairs(self.actions) do
    self:add_bindings(action)
  end
  for _, slider in ipairs(self.config.sliders or {}) do
    self:add_slider(slider)
  end
  for _, family in ipairs(self.families) do
    if PREFIX_OF[family] then self:add_tuning(family) end
  end
  local back, reset =
    self:button("back", self.close, self), self:button("reset", self.offer_reset, self)
  for place, item in ipairs { reset, back } do
    item.pinned, item.width, item.height = true, self.column_width - GAP, self.row_height
    item.x = self.view.x + self.view.width - (3 - place) * self.column_width
    item.y = self.view.y + self.view.height + MARGIN / 2
    table.insert(self.items, item)
  end
end

function Screen:measure()
  self.columns = {}
  for _, family in ipairs(self.families) do
    local count = math.max(self:most_bindings(self.actions, family), PREFIX_OF[family] and 1 or 2)
    for place = 1, math.min(count, MOST_COLUMNS_A_FAMILY) do
      table.insert(self.columns, { family = family, place = place })
    end
  end
  local width, height = self.input:window()
  self.width, self.height = self.config.width or width or 640, self.config.height or height or 360
  self.row_height = love.graphics.getFont():getHeight() + 2 * GAP
  local view, band = self.view, self.row_height + MARGIN
  view.width = math.max(100, math.min(self.width - 2 * MARGIN, WIDEST))
  view.x, view.y = (self.width - view.width) / 2, band
  view.height = math.max(self.height - 3 * band, band)
  self.grid_x, self.bottom = view.x + view.width * TITLE_SHARE, view.y
  self.column_width = view.width * (1 - TITLE_SHARE) / math.max(#self.columns + 1, 3)
end

---Makes all the items anew, and keeps the focus in its place.
function Screen:lay_out()
  local former = not self.question and self.former
  self:measure()
  for place = #self.items, 1, -1 do
    self.items[place] = nil
  end
  if self.question then
    self:add_row("", 1.5, self.question)
    return self.menu:focus(self.question[1])
  end
  self:add_grid()
  self.former = nil
  for _, item in ipairs(former and self.items or {}) do
    if item.x == former.x and item.y == former.y and not item.disabled then
      self.menu:focus(item)
    end
  end
end

---@param input latch.Input
---@param player latch.Controls
---@param config? OptionsScreen.Config
---@return OptionsScreen
function Screen.new(input, player, config)
  config = config or {}
  local self = setmetatable(
    { input = input, player = player, config = config },
    { __index = Screen }
  )
  if config.file then
    local problems, refusal = player:load_file(config.file)
    local problem = refusal or problems and problems[1] and problems[1].message
    self.message = problem and self:word("unread", problem)
  end
  self.actions = config.actions or player:actions()
  local joysticks = self:most_bindings(self.actions, "joysticks") > 0 and "joysticks" or nil
  self.families = config.families or { "keyboard", "pads", joysticks }
  self.items, self.view = {}, { x = 0, y = 0, width = 1, height = 1 }
  local options = { view = self.view, wrap = true, also = config.also, extra = CELL_KEYS }
  options.bindings = { page = {} }
  -- Asking opens the joysticks, and they then work the menu too.
  if contains(self.families, "joysticks") then input.joysticks[1]:connected() end
  self.menu = player:menu(self.items, options)
  return self
end

function Screen:open()
  self:lay_out()
  self.menu:open()
end

function Screen:close()
  self.capture = nil
  self.menu:close()
end

function Screen:hear(event)
  local item, question = self.menu:focus(), self.question
  if event.kind == "capture" then return self:take(event.source) end
  if event.kind == "focus" then return end
  self.message = nil
  if event.kind == "adjust" then -- new items would end a drag along the slider
    item.slider.set(event.value)
    self.has_changed, item.value = true, item.slider.get()
    return
  elseif CELL_KEYS[event.kind] then
    if item.family then self[event.kind == "clear" and "replace" or "restore"](self, item) end
  else
    self.question = nil
    if event.kind == "back" and not question then return self:close() end
    if event.kind == "back" then item = question.is_due and question[1] or {} end
    if item.family then
      self.capture, self.asked = self.menu:capture(CAPTURE), item
    end
    if item.call and item.call[1] then item.call[1](item.call[2], item.call[3]) end
  end
  self:note_change()
end

---Call it in every frame, after `poll`. It says whether the screen has had this frame.
---@return boolean
function Screen:update()
  if self.has_changed and self.config.file and not self.menu:held() then
    local _, problem = self.player:save_file(self.config.file)
    self.has_changed, self.message =
      false, problem and self:word("unsaved", problem) or self.message
  end
  if not self.menu:is_open() then return false end
  for event in self.menu:update() do
    self:hear(event)
  end
  for event in self.input:events() do
    if event.kind == "resize" or event.kind:find "connect$" then self:lay_out() end
  end
  return true
end

---Writes one line in a width, and squeezes it if it is too long.
local function write(colour, text, x, y, width, is_centred)
  local natural = love.graphics.getFont():getWidth(text)
  local squeeze = math.min(1, (width - GAP) / math.max(natural, 1))
  if is_centred then x = x + (width - natural * squeeze) / 2 end
  love.graphics.setColor(colour)
  love.graphics.print(text, math.floor(x), math.floor(y + GAP), 0, squeeze, 1)
end

local function box(mode, colour, x, y, width, height)
  love.graphics.setColor(colour)
  love.graphics.rectangle(mode, x, y, width, height)
end

function Screen:draw_item(item, y)
  local x, width, has_focus = item.x, item.width, item == self.menu:focus()
  if item.is_title then return write(INK, item.text, x, y, width) end
  local text = item.text or item.source and self.player:label(item.source) or "-"
  box("fill", CELL, x, y, width, item.height)
  if item.slider then
    local value = item.slider.get()
    box("fill", DIM, x, y + item.height - 3, width * math.min(value / item.slider.most, 1), 3)
    text = ("%.0f%%"):format(100 * value)
  end
  if has_focus then box("line", GOLD, x + 0.5, y + 0.5, width - 1, item.height - 1) end
  if self.capture and x == self.asked.x and item.y == self.asked.y then text = "..." end
  write(has_focus and GOLD or item.disabled and DIM or INK, text, x, y, width, true)
end

function Screen:draw_items()
  local view, _, scroll = self.view, self.menu:scroll()
  for _, item in ipairs(self.items) do
    local y = item.y - scroll
    local is_in_view = y + item.height > view.y and y < view.y + view.height
    if is_in_view and not item.pinned then self:draw_item(item, y) end
  end
  local share, right = view.height / (self.bottom - GAP - view.y), view.x + view.width
  if share < 1 then box("fill", DIM, right, view.y + scroll * share, 3, view.height * share) end
end

---The header and the footer also cover the rows that have half scrolled away.
function Screen:draw_header()
  local y, question = MARGIN / 2, self.question
  box("fill", BACKGROUND, 0, 0, self.width, self.view.y)
  write(GOLD, question and question.text or self:word "options", self.view.x, y, self.view.width)
  for place = 1, question and 0 or #self.columns + 1 do
    local column, x = self.columns[place], self.grid_x + (place - 1) * self.column_width
    write(DIM, self:word(column and column.family or "mode"), x, y, self.column_width - GAP, true)
  end
end

function Screen:hint(prompt, word)
  return prompt and ("%s: %s     "):format(prompt, self:word(word)) or ""
end

function Screen:draw_footer()
  local view, menu, message = self.view, self.menu, self.message
  local help = self:hint(menu:prompt "choose", "choose") .. self:hint(menu:prompt "back", "back")
  if self.capture then
    local is_on_pad = (self.player:last_device() or ""):find "^pad"
    message = self:word("ask_" .. self.asked.family, math.ceil(self.capture:remaining()))
    help = self:hint(self.player:label(CAPTURE.cancel[is_on_pad and 2 or 1]), "cancel")
  elseif menu:focus().family then
    help = help .. self:hint(menu:prompt "clear", "clear")
    help = help .. self:hint(menu:prompt "default", "default")
  end
  local y = view.y + view.height
  box("fill", BACKGROUND, 0, y, self.width, self.height - y)
  write(GOLD, message or "", view.x, y + MARGIN / 2, view.width - 2 * self.column_width)
  write(DIM, help, view.x, y + MARGIN + self.row_height, view.width)
end

---Covers the game while the screen is open, in the current font. Rows fit the font at `open`.
function Screen:draw()
  if not self.menu:is_open() then return end
  love.graphics.push "all"
  if not self.config.width then -- on a dense screen, LÖVE's units may not be the window's
    love.graphics.origin()
    love.graphics.scale(love.graphics.getWidth() / self.width)
  end
  box("fill", BACKGROUND, 0, 0, self.width, self.height)
  self:draw_items()
  self:draw_header()
  self:draw_footer()
  for _, item in ipairs(self.items) do
    if item.pinned then self:draw_item(item, item.y) end
  end
  love.graphics.pop()
end

return Screen
