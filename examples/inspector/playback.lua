-- Steps through a recording in the inspector. The recording has one input, and the viewer's own
-- keys another. A replay only goes forward, so going back plays it again from its start.
local Inspector = require "examples.inspector"
local latch = require "latch"

local CONTROLS = {
  actions = {
    pause = { "key:space", "pad:south" },
    forward = { "key:right", "pad:dpad.right" },
    back = { "key:left", "pad:dpad.left" },
    next_press = { "key:down", "pad:dpad.down" },
    restart = { "key:up", "pad:dpad.up" },
  },
}
local HELP = "Space: pause  Left/Right: frame  Down: press  Up: start"

---@class example.Playback: example.Game
---@field input latch.Input the viewer's
---@field viewer latch.Controls
---@field path string
---@field inspector example.Inspector whose input plays the recording
---@field frame integer how many have been played
---@field has_ended boolean
---@field is_paused boolean
---@field lead_seconds number by which the recording's clock is ahead of the viewer's
local Playback = {}

---@param input latch.Input
---@param path string
---@return example.Playback?
---@return string? message
function Playback.new(input, path)
  local self = { input = input, viewer = input:controls(CONTROLS), path = path, is_paused = false }
  setmetatable(self, { __index = Playback })
  local is_open, message = self:seek(0)
  return is_open and self or nil, message
end

---Plays one more frame, if there is one.
---@return boolean
function Playback:advance()
  self.has_ended = self.has_ended or select(2, self.inspector.input:poll()) == "end"
  if self.has_ended then return false end
  self.inspector:update()
  self.frame = self.frame + 1
  return true
end

---Has the recording go on from where it stands, at the viewer's pace.
function Playback:set_clock()
  self.lead_seconds = self.inspector.input:time() - self.input:time()
end

---If the file can no longer be opened, the picture stays as it is.
---@param frame integer
---@return boolean?
---@return string? message
function Playback:seek(frame)
  local replay, message = latch.replay(self.path)
  if not replay then return nil, message end
  if self.inspector then self.inspector.input:close() end
  self.inspector, self.frame, self.has_ended = Inspector.new(replay), 0, false
  for _ = 1, frame do
    self:advance()
  end
  self:set_clock()
  return true
end

---Whether a key, a button or a finger went down in the recording's frame.
---@return boolean
function Playback:has_press()
  for event in self.inspector.input:events() do
    if event.kind == "press" then return true end
  end
  return false
end

---How many times the viewer has asked for something in this frame. A held key repeats.
---@param action string
---@return integer
function Playback:count(action)
  local count = math.max(self.viewer:press_count(action), self.viewer:repeated(action) and 1 or 0)
  self.is_paused = self.is_paused or count > 0
  return count
end

function Playback:update()
  if self.viewer:pressed "pause" then
    self.is_paused = not self.is_paused
    self:set_clock()
  end
  if self.viewer:pressed "restart" then self:seek(0) end
  for _ = 1, self:count "forward" do
    self:advance()
  end
  for _ = 1, self:count "next_press" do
    repeat
    until not self:advance() or self:has_press()
  end
  local back = self:count "back"
  if back > 0 then self:seek(self.frame - back) end
  local due = self.input:time() + self.lead_seconds
  while not self.is_paused and self.inspector.input:time() < due do
    if not self:advance() then break end
  end
end

---@param screen example.Screen
function Playback:draw(screen)
  local state = self.has_ended and "End" or self.is_paused and "Frame" or "Play"
  self.inspector.title = ("%-5s %-6d %s"):format(state, self.frame, HELP)
  self.inspector:draw(screen)
end

return Playback
