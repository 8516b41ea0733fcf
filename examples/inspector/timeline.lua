-- The inspector's timeline: what one clock saw of some actions in the last few seconds.
local colour = require "examples.host.palette"

local LEFT, WIDTH, SECONDS, ROW_HEIGHT = 152, 432, 3, 19
local EDGES = { "released", "cancelled", "pressed" }

---@class example.Tick
---@field time number
---@field down table<string, boolean> by action
---@field edges { row: integer, kind: string }[]

---@class example.Timeline
---@field clock string
---@field actions string[]
---@field ticks example.Tick[] the oldest first
---@field presses table<string, integer> by action, since the start
local Timeline = {}

Timeline.ROW_HEIGHT = ROW_HEIGHT
Timeline.INKS = { pressed = colour.green, released = colour.text, cancelled = colour.red }

---@param clock string its name
---@param actions string[]
---@return example.Timeline
function Timeline.new(clock, actions)
  local timeline = { clock = clock, actions = actions, ticks = {}, presses = {} }
  return setmetatable(timeline, { __index = Timeline })
end

---Notes the current tick. The same queries serve a frame and a step.
---@param player latch.Controls
---@param time number
function Timeline:note(player, time)
  local tick = { time = time, down = {}, edges = {} }
  for row, action in ipairs(self.actions) do
    tick.down[action] = player:down(action)
    self.presses[action] = (self.presses[action] or 0) + player:press_count(action)
    for _, kind in ipairs(EDGES) do
      if player[kind](player, action) then table.insert(tick.edges, { row = row, kind = kind }) end
    end
  end
  table.insert(self.ticks, tick)
  while self.ticks[1].time < time - SECONDS do
    table.remove(self.ticks, 1)
  end
end

---@return number rate ticks a second
function Timeline:rate()
  local ticks = self.ticks
  local seconds = ticks[2] and ticks[#ticks].time - ticks[1].time or 0
  return seconds > 0 and (#ticks - 1) / seconds or 0
end

---Draws the ticks at `top`, and below them one lane for each action.
---@param screen example.Screen
---@param top number
---@param ink integer
---@param now number
function Timeline:draw(screen, top, ink, now)
  ---@param tick example.Tick?
  ---@return integer
  local function x_of(tick)
    return LEFT + math.floor(WIDTH * math.max(1 - (tick and now - tick.time or 0) / SECONDS, 0))
  end
  screen:text(ink, 104, top, self.clock)
  screen:text(ink, 592, top, ("%4.0f"):format(self:rate()))
  for row, action in ipairs(self.actions) do
    screen:text(ink, 104, top + ROW_HEIGHT * row, self.clock)
    screen:fill(colour.background, LEFT, top + ROW_HEIGHT * row, WIDTH + 2, 8)
    screen:text(ink, 592, top + ROW_HEIGHT * row, ("%4d"):format(self.presses[action] or 0))
  end
  for place, tick in ipairs(self.ticks) do
    local x, next_x = x_of(tick), x_of(self.ticks[place + 1])
    screen:fill(ink, x, top + 2, 1, 4)
    for row, action in ipairs(self.actions) do
      if tick.down[action] then screen:fill(ink, x, top + ROW_HEIGHT * row + 3, next_x - x, 2) end
    end
    for _, edge in ipairs(tick.edges) do
      local edge_x = edge.kind == "pressed" and x - 1 or x + 1
      screen:fill(Timeline.INKS[edge.kind], edge_x, top + ROW_HEIGHT * edge.row, 2, 8)
    end
  end
end

return Timeline
