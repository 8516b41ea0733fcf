-- What the options screen does. screen.lua draws it, and languages.lua has its words.
local languages = require "languages"

local SETTINGS, PREFERENCES = "controls.ini", "preferences.txt"
-- These keep their jobs, so that nobody binds away the way back here.
local CANCEL = { "key:escape", "key:tab", "pad:start" }

local COLUMNS = {
  { name = "primary", family = "keyboard", place = 1, devices = { "keyboard", "mouse" } },
  { name = "secondary", family = "keyboard", place = 2, devices = { "keyboard", "mouse" } },
  { name = "pad", family = "pads", place = 1, devices = { "pads" } },
}

local ICONS = { "auto", "xbox", "playstation", "nintendo", "steamdeck" }
local ROWS = {
  { name = "flap", has_cells = true },
  { name = "glide", has_cells = true },
  { name = "steer.negative", has_cells = true },
  { name = "steer.positive", has_cells = true },
  { name = "restart", has_cells = true },
  { name = "speed", action = "steer", option = "scale", least = 0.5, most = 2, step = 0.1 },
  { name = "drift", action = "steer", option = "pad.deadzone", least = 0, most = 0.5, step = 0.05 },
  { name = "rumble", least = 0, most = 1, step = 0.1 },
  { name = "gliding", action = "glide", option = "toggle", choices = { false, true } },
  { name = "icons", choices = ICONS },
  { name = "language", choices = { "en", "de" } },
  { name = "reset" },
}

local Options = { ROWS = ROWS, COLUMNS = COLUMNS }

function Options.new(input, player)
  local self = { input = input, player = player, row = 1, column = 1 }
  setmetatable(self, { __index = Options })
  local problems, refusal = player:load_file(SETTINGS)
  if refusal or problems[1] then self.message = { "unread", refusal or problems[1].message } end
  local language, icons = (love.filesystem.read(PREFERENCES) or ""):match "^(%l+) (%l+)"
  self.language, self.icons = languages[language] and language or "en", "auto"
  for _, choice in ipairs(ICONS) do
    if icons == choice then self.icons = icons end
  end
  self:apply_preferences()
  return self
end

function Options:apply_preferences()
  self.input:labels(languages[self.language].labels)
  self.player:prefer(self.icons ~= "auto" and self.icons or nil)
end

function Options:save()
  local saved, problem = self.player:save_file(SETTINGS)
  if saved then
    saved, problem = love.filesystem.write(PREFERENCES, self.language .. " " .. self.icons)
  end
  if not saved then self.message = { "unsaved", problem } end
end

function Options:cell(row, column)
  return self.player:bindings(row.name, column.family)[column.place]
end

function Options:get(row)
  if row.option then return self.player:get(row.action, row.option) end
  return row.name == "rumble" and self.player:rumble_strength() or self[row.name]
end

function Options:set(row, value)
  if row.option then
    self.player:set(row.action, row.option, value)
  elseif row.name == "rumble" then
    self.player:rumble_strength(value)
    self.player:rumble(1, 1, 0.2)
  else
    self[row.name] = value
    self:apply_preferences()
  end
  self:save()
end

function Options:adjust(row, by)
  local value = self:get(row)
  if row.step then
    local stepped = math.floor((value + by * row.step) * 100 + 0.5) / 100
    return self:set(row, math.max(row.least, math.min(stepped, row.most)))
  end
  for place, choice in ipairs(row.choices or {}) do
    if choice == value then self:set(row, row.choices[(place + by - 1) % #row.choices + 1]) end
  end
end

function Options:replace(row, column, source)
  local old = self:cell(row, column)
  local losers = self.player:replace(row.name, old, source, "swap")
  if losers then
    self.message = losers[1] and { old and "swapped" or "taken", losers[1] }
  else
    self.message = { "needed", self.player:conflicts(row.name, source)[1] }
  end
  self:save()
end

function Options:work_cell(row, column, across)
  local player = self.player
  if across ~= 0 then
    self.column = (self.column + across - 1) % #COLUMNS + 1
  elseif player:pressed "confirm" then
    self.capture =
      player:capture { devices = column.devices, cancel = CANCEL, chords = false, timeout = 10 }
  elseif player:pressed "clear" then
    self:replace(row, column, nil)
  elseif player:pressed "default" then
    player:reset(row.name, column.family)
    -- What the row has got back may have gone to another since.
    for _, source in ipairs(player:bindings(row.name, column.family)) do
      player:replace(row.name, source, source, "steal")
    end
    self:save()
  end
end

function Options:moved(back, forth)
  return (self.player:repeated(forth) and 1 or 0) - (self.player:repeated(back) and 1 or 0)
end

function Options:update()
  local player, row, column = self.player, ROWS[self.row], COLUMNS[self.column]
  if self.capture then
    local state, source = self.capture:result()
    if source then self:replace(row, column, source) end
    if state ~= "waiting" then self.capture = nil end
    return
  end
  local across = self:moved("cursor.left", "cursor.right")
  local down, is_confirmed = self:moved("cursor.up", "cursor.down"), player:pressed "confirm"
  if down ~= 0 then
    self.row, self.message = (self.row + down - 1) % #ROWS + 1, nil
  elseif player:pressed "back" then
    player:pop "options"
  elseif row.has_cells then
    self:work_cell(row, column, across)
  elseif row.name == "reset" and is_confirmed then
    player:reset()
    self.message = { "restored" }
    self:save()
  elseif across ~= 0 or (is_confirmed and row.choices) then
    self:adjust(row, is_confirmed and 1 or across)
  end
end

return Options
