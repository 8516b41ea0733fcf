-- Asks for each control in turn. A capture finds out which joystick and axis it is, and which way
-- a pedal runs, so this knows nothing of any wheel.
local colour = require "examples.host.palette"

-- Asking for each side of the wheel also suits one that runs backwards, and a hat.
local QUESTIONS = {
  { name = "steer.negative", title = "Left", request = "Turn the wheel far to the left" },
  { name = "steer.positive", title = "Right", request = "Turn the wheel far to the right" },
  { name = "gas", title = "Gas", request = "Press the accelerator" },
  { name = "brake", title = "Brake", request = "Press the brake" },
}

---@class example.WheelSetup
---@field input latch.Input
---@field player latch.Controls
---@field before string the settings, in case the player backs out
---@field place integer of the question
---@field menu latch.Menu of no items, for Skip and Back
---@field is_taken boolean whether the last answer was an earlier one again
local WheelSetup = {}

---@param input latch.Input
---@param player latch.Controls
---@return example.WheelSetup
function WheelSetup.new(input, player)
  local self = { input = input, player = player, before = player:save() }
  player:reset(nil, "joysticks")
  self.menu = player:menu({}, { extra = { skip = { "key:return", "pad:confirm" } } })
  self.menu:open()
  setmetatable(self, { __index = WheelSetup }):ask(1)
  return self
end

---@param place integer
function WheelSetup:ask(place)
  self.place, self.is_taken = place, false
  if not QUESTIONS[place] then return self.menu:close() end
  local function allow(source)
    self.is_taken = self.player:conflicts(QUESTIONS[place].name, source)[1] ~= nil
    return not self.is_taken
  end
  self.menu:capture { devices = { "joysticks" }, cancel = {}, timeout = math.huge, allow = allow }
end

---@return boolean is_open
function WheelSetup:update()
  for event in self.menu:update() do
    if event.source or event.kind == "skip" then
      self.player:replace(QUESTIONS[self.place].name, nil, event.source)
      self:ask(self.place + 1)
    elseif event.cancelled_by or event.kind == "back" then
      self.player:load(self.before)
      self.menu:close()
    end
  end
  return self.menu:is_open()
end

---A label does not say whose axis it is, so the joystick's name goes beside it.
---@param name string
---@return string
function WheelSetup:answer(name)
  local part = self.player:glyphs(name, "joysticks")[1]
  if not part then return "-" end
  return ("%-10s %s"):format(
    part.label,
    part.device and self.input:device(part.device):name() or ""
  )
end

---@param screen example.Screen
function WheelSetup:draw(screen)
  screen:text(colour.text, 60, 50, "WHEEL AND PEDALS")
  for place, question in ipairs(QUESTIONS) do
    local y, is_asked = 70 + 20 * place, place == self.place
    local said = is_asked and question.request or self:answer(question.name)
    screen:text(
      is_asked and colour.yellow or colour.text,
      60,
      y,
      ("%-7s%s"):format(question.title, said)
    )
  end
  if self.is_taken then screen:text(colour.red, 60, 180, "That one is in use already") end
  local y = 220
  for _, joystick in ipairs(self.input.joysticks) do
    if joystick:connected() then
      screen:text(colour.dim, 60, y, "Plugged in: " .. joystick:name())
      y = y + 12
    end
  end
  if y == 220 then screen:text(colour.red, 60, y, "No wheel or joystick is plugged in") end
  local skip, back = self.menu:prompt "skip" or "-", self.menu:prompt "back" or "-"
  screen:text(colour.dim, 8, 344, ("%s: skip  %s: back, with no change"):format(skip, back))
end

return WheelSetup
