-- An inspector: sticks with their dead zones, what is held, the actions, and a timeline of their
-- edges on both clocks (timeline.lua). Slow the frames down with Tab: the counts still agree.
local Timeline = require "examples.timeline"
local colour = require "examples.host.palette"

local CONTROLS = {
  actions = {
    move = { "pad:leftstick", left = "key:a", right = "key:d", up = "key:w", down = "key:s" },
    aim = { "pad:rightstick", deadzone = 0.15 },
    jump = { "key:space", "pad:south" },
    fire = { "mouse:left", "pad:righttrigger" },
    dash = { "key:lshift", "pad:east", taps = 2 },
    charge = { "key:e", "pad:west", hold = 0.4 },
    pace = { "key:tab", "pad:back" },
  },
}
local BUTTONS = { "jump", "fire", "dash", "charge" }
local TIMED = { "jump", "fire", "dash", "charge", "move.left", "move.right" }
local FRAME_RATES = { 60, 144, 30, 10 }
local STICK_RADIUS, MOST_HELD = 36, 6

---@class example.Inspector: example.Game
---@field input latch.Input
---@field player latch.Controls
---@field title string
---@field frames example.Timeline
---@field steps example.Timeline
---@field held table<string, string> labels, by device and source
---@field pad string the name of the pad that was last used
---@field pace integer a place in FRAME_RATES
local Inspector = {}

---@param input latch.Input
---@param path string? of the recording that the input plays
---@return example.Inspector
function Inspector.new(input, path)
  return setmetatable({
    input = input,
    player = input:controls(CONTROLS),
    title = path and "Playing " .. path:match "[^/\\]*$" or "Live. Tab changes the frame rate.",
    frames = Timeline.new("frame", TIMED),
    steps = Timeline.new("step", TIMED),
    held = {},
    pad = "pad1",
    pace = 1,
  }, { __index = Inspector })
end

---@param event latch.Event
function Inspector:hear(event)
  if event.kind == "press" then
    local label = self.input:label(event.source, event.device)
    self.held[event.device .. event.source] = ("%-8s %s"):format(event.device, label)
  elseif event.kind == "release" or event.kind == "cancel" then
    self.held[event.device .. event.source] = nil
  end
end

function Inspector:update()
  local input, player = self.input, self.player
  for event in input:events() do
    self:hear(event)
  end
  self.pad = (player:last_device() or ""):match "^pad.*" or self.pad
  self.frames:note(player, input:time())
  for _ in input:steps() do
    self.steps:note(player, input:time())
  end
  if player:pressed "pace" then
    self.pace = self.pace % #FRAME_RATES + 1
    self.frame_seconds = self.pace > 1 and 1 / FRAME_RATES[self.pace] or nil
  end
end

---@param screen example.Screen
---@param title string
---@param x number
---@param width number
local function draw_panel(screen, title, x, width)
  screen:fill(colour.panel, x, 22, width, 132)
  screen:text(colour.dim, x + 8, 29, title)
end

---The dead zone, the stick's raw position, and the action's value.
---@param screen example.Screen
---@param x number
---@param action string
---@param side "left"|"right"
function Inspector:draw_stick(screen, x, action, side)
  local pad, y = self.input:device(self.pad), 82
  local raw_x, raw_y = pad:raw(side .. "stick")
  local value_x, value_y = self.player:vector(action)
  screen:disc(colour.background, x, y, STICK_RADIUS)
  screen:disc(colour.faint, x, y, STICK_RADIUS * self.player:get(action, "deadzone"))
  screen:disc(colour.green, x + STICK_RADIUS * value_x, y + STICK_RADIUS * value_y, 4)
  screen:disc(colour.text, x + STICK_RADIUS * raw_x, y + STICK_RADIUS * raw_y, 2)
  screen:fill(colour.background, x - STICK_RADIUS, 124, 2 * STICK_RADIUS, 6)
  screen:fill(colour.text, x - STICK_RADIUS, 124, 2 * STICK_RADIUS * pad:raw(side .. "trigger"), 6)
end

---@param screen example.Screen
function Inspector:draw_pad(screen)
  local name = self.input:device(self.pad):name() or "none"
  draw_panel(screen, ("PAD %s: %.15s"):format(self.pad:sub(4), name), 8, 200)
  self:draw_stick(screen, 60, "move", "left")
  self:draw_stick(screen, 156, "aim", "right")
  screen:text(colour.text, 16, 139, "raw")
  screen:text(colour.green, 56, 139, "action")
  screen:text(colour.dim, 120, 139, "dead zone")
end

---@param screen example.Screen
function Inspector:draw_held(screen)
  draw_panel(screen, "HELD", 214, 184)
  local labels = {}
  for _, label in pairs(self.held) do
    labels[#labels + 1] = label
  end
  table.sort(labels)
  for row = 1, math.min(#labels, MOST_HELD) do
    screen:text(colour.text, 222, 33 + 15 * row, labels[row]:sub(1, 21))
  end
  local x, y = self.input.mouse:position()
  if x then screen:text(colour.dim, 222, 139, ("pointer  %.0f, %.0f"):format(x, y)) end
end

---@param screen example.Screen
function Inspector:draw_actions(screen)
  local player = self.player
  draw_panel(screen, "ACTIONS", 404, 228)
  for row, action in ipairs { "move", "aim" } do
    local x, y = player:vector(action)
    local ink = (x ~= 0 or y ~= 0) and colour.green or colour.text
    screen:text(ink, 412, 33 + 15 * row, ("%-6s %5.2f %5.2f"):format(action, x, y))
  end
  for row, action in ipairs(BUTTONS) do
    local ink, y = player:down(action) and colour.green or colour.text, 63 + 15 * row
    screen:text(ink, 412, y, ("%-6s %5.2f"):format(action, player:value(action)))
    screen:text(colour.dim, 524, y, player:prompt(action) or "")
  end
  screen:text(colour.dim, 412, 139, "last used: " .. (player:last_device() or "nothing"))
end

---@param screen example.Screen
function Inspector:draw_timelines(screen)
  screen:fill(colour.panel, 8, 160, 624, 194)
  screen:text(colour.dim, 16, 167, "BOTH CLOCKS")
  screen:text(colour.dim, 584, 167, "count")
  for place, kind in ipairs { "pressed", "released", "cancelled" } do
    screen:text(Timeline.INKS[kind], 64 + 88 * place, 167, kind)
  end
  screen:text(colour.text, 16, 192, "ticks/s")
  for row, action in ipairs(TIMED) do
    screen:text(colour.text, 16, 192 + 22 * row, action)
  end
  self.frames:draw(screen, 187, colour.blue, self.input:time())
  self.steps:draw(screen, 197, colour.yellow, self.input:time())
end

---@param screen example.Screen
function Inspector:draw(screen)
  screen:text(colour.text, 8, 7, self.title)
  screen:text(colour.dim, 552, 7, ("%8.2f s"):format(self.input:time()))
  self:draw_pad(screen)
  self:draw_held(screen)
  self:draw_actions(screen)
  self:draw_timelines(screen)
end

return Inspector
