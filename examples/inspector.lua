-- An inspector: every kind of device, the actions, a timeline of their edges on both clocks, and
-- what became of each button's latest press.
-- Slow the frames down with Tab: the counts still agree. Its parts are in inspector/.
local Timeline = require "examples.inspector.timeline"
local colour = require "examples.host.palette"
local panels = require "examples.inspector.panels"

local CONTROLS = {
  actions = {
    move = {
      "pad:leftstick",
      "joy:hat1",
      "touch:stick",
      "touch:dpad",
      left = "key:a",
      right = "key:d",
      up = "key:w",
      down = "key:s",
    },
    aim = {
      "pad:rightstick",
      left = "key:left",
      right = "key:right",
      up = "key:up",
      down = "key:down",
      deadzone = 0.15,
    },
    jump = { "key:space", "pad:south", "joy:button1", "touch:button" },
    fire = { "mouse:left", "pad:righttrigger", "joy:button2" },
    dash = { "key:lshift", "pad:east", taps = 2 },
    charge = { "key:e", "pad:west", hold = 0.4 },
    pace = { "key:tab", "pad:back" },
  },
}
-- These are only measured, so they have a Controls of their own.
local GAUGES = { actions = { gyro = "gyro:aim", flick = "pad:flick", drag = "touch:drag" } }
local BUTTONS = { "jump", "fire", "dash", "charge" }
local REASON_INKS = { none = colour.dim, pressed = colour.green }
local FRAME_RATES = { 60, 144, 30, 10 }

---@class example.Inspector: example.Game
---@field input latch.Input
---@field player latch.Controls
---@field gauges latch.Controls
---@field title string
---@field frames example.Timeline
---@field steps example.Timeline
---@field held table<string, string> labels, by device and source
---@field totals table<string, { x: number, y: number }> how far each gauge has moved
---@field pad string the name of the pad that last did something
---@field joystick string likewise
---@field pace integer a place in FRAME_RATES
local Inspector = {}

---@param input latch.Input
---@return example.Inspector
function Inspector.new(input)
  input:viewport { 640, 360 }
  input:zones(panels.ZONES)
  return setmetatable({
    input = input,
    player = input:controls(CONTROLS),
    gauges = input:controls(GAUGES),
    title = "Live. Tab changes the frame rate.",
    frames = Timeline.new("frame", BUTTONS),
    steps = Timeline.new("step", BUTTONS),
    held = {},
    totals = { gyro = { x = 0, y = 0 }, flick = { x = 0, y = 0 }, drag = { x = 0, y = 0 } },
    pad = "pad1",
    joystick = "joy1",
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
  if event.kind == "press" or event.kind == "connect" then
    self.pad = event.device:match "^pad.*" or self.pad
    self.joystick = event.device:match "^joy.*" or self.joystick
  end
end

function Inspector:measure()
  local totals = self.totals
  for _, name in ipairs { "gyro", "drag" } do
    local x, y = self.gauges:vector(name)
    totals[name].x, totals[name].y = totals[name].x + x, totals[name].y + y
  end
  totals.flick.x = totals.flick.x + self.gauges:value "flick"
end

---Each kind of haptics has an action to try it with.
function Inspector:try_haptics()
  local player = self.player
  if player:pressed "jump" then player:rumble(0.6, 0.3, 0.3, 0, 0.2) end
  if player:pressed "fire" then player:rumble_triggers(0, 0.6, 0.1) end
  player:trigger_effect("right", player:down "charge" and { type = "weapon" } or nil)
  player:force(0, player:down "fire" and 0.5 or 0)
end

function Inspector:update()
  local input, player = self.input, self.player
  for event in input:events() do
    self:hear(event)
  end
  self:measure()
  self:try_haptics()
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
function Inspector:draw_actions(screen)
  local player = self.player
  panels.frame(screen, "ACTIONS", 404, 18, 228, 92)
  screen:text(colour.dim, 492, 23, "last: " .. (player:last_device() or "none"))
  for row, action in ipairs { "move", "aim" } do
    local x, y = player:vector(action)
    local ink = (x ~= 0 or y ~= 0) and colour.green or colour.text
    screen:text(ink, 412, 25 + 12 * row, ("%-6s %5.2f %5.2f"):format(action, x, y))
  end
  for row, action in ipairs(BUTTONS) do
    local ink, y = player:down(action) and colour.green or colour.text, 49 + 12 * row
    screen:text(ink, 412, y, ("%-6s %5.2f"):format(action, player:value(action)))
    screen:text(colour.dim, 524, y, panels.cut(player:prompt(action) or "", 13))
  end
end

---@param screen example.Screen
function Inspector:draw_timelines(screen)
  panels.frame(screen, "BOTH CLOCKS", 8, 196, 624, 110)
  screen:text(colour.dim, 584, 201, "count")
  for place, kind in ipairs { "pressed", "released", "cancelled" } do
    screen:text(Timeline.INKS[kind], 64 + 88 * place, 201, kind)
  end
  screen:text(colour.text, 16, 216, "ticks/s")
  for row, action in ipairs(BUTTONS) do
    screen:text(colour.text, 16, 216 + Timeline.ROW_HEIGHT * row, action)
  end
  self.frames:draw(screen, 211, colour.blue, self.input:time())
  self.steps:draw(screen, 220, colour.yellow, self.input:time())
end

---@param screen example.Screen
function Inspector:draw_reasons(screen)
  panels.frame(screen, "WHY", 8, 310, 624, 48)
  for row, action in ipairs(BUTTONS) do
    local sentence, why = self.player:why(action)
    local ink = REASON_INKS[why.reason] or colour.yellow
    screen:text(ink, 52, 303 + 11 * row, panels.cut(sentence, 72))
  end
end

---@param screen example.Screen
function Inspector:draw(screen)
  screen:text(colour.text, 8, 5, self.title)
  screen:text(colour.dim, 552, 5, ("%8.2f s"):format(self.input:time()))
  panels.draw(screen, self)
  self:draw_actions(screen)
  self:draw_timelines(screen)
  self:draw_reasons(screen)
end

return Inspector
