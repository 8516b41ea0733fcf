-- Listens at LÖVE's event queue. Every loop takes its events through love.event, so it does not
-- matter which callbacks a game has, when it sets them, or whether it has its own love.run.

---An event's name, and then its arguments.
---@alias (private) latch.LoveEvent any[]

---The events of one pump, which are seen together since the meaning of some depends on the next.
---@class (private) latch.LoveBatch
---@field count integer
---@field pump integer how many there have been
---@field [integer] latch.LoveEvent

local queue = {}

---The events that matter, with the types that their arguments start with. A game can push events
---of these names that have others.
local SIGNATURES = {
  keypressed = { "string", "string" },
  keyreleased = { "string", "string" },
  textinput = { "string" },
  textedited = { "string", "number" },
  mousemoved = { "number", "number", "number", "number" },
  mousepressed = { "number", "number", "number" },
  mousereleased = { "number", "number", "number" },
  wheelmoved = { "number", "number" },
  mousefocus = { "boolean" },
  touchpressed = { "userdata", "number", "number" },
  touchmoved = { "userdata", "number", "number" },
  touchreleased = { "userdata" },
  joystickadded = { "userdata" },
  joystickremoved = { "userdata" },
  joystickpressed = { "userdata", "number" },
  joystickreleased = { "userdata", "number" },
  joystickhat = { "userdata", "number", "string" },
  joystickaxis = { "userdata", "number", "number" },
  joysticksensorupdated = { "userdata", "string", "number", "number", "number" },
  gamepadpressed = { "userdata", "string" },
  gamepadreleased = { "userdata", "string" },
  gamepadaxis = { "userdata", "string", "number" },
  focus = { "boolean" },
  quit = {},
}
queue.MOST_ARGUMENTS = 8

---@type latch.LoveBatch
local batch = { count = 0, pump = 0 }
---@type fun(batch: latch.LoveBatch)
local deliver

---Hands on what has come since the last time.
function queue.flush()
  if batch.count == 0 then return end
  deliver(batch)
  batch.count = 0
end

---@param name string
---@return boolean
local function matters(name, ...)
  -- love.event.quit gives arguments, and is no wish of the player's.
  if not SIGNATURES[name] or name == "quit" and select("#", ...) > 0 then return false end
  for place, expected in ipairs(SIGNATURES[name]) do
    local argument = select(place, ...)
    if type(argument) ~= expected or argument ~= argument then return false end
  end
  return true
end

---@param name string?
local function note(name, ...)
  if not name then return queue.flush() end
  if not matters(name, ...) then return end
  batch.count = batch.count + 1
  local event = batch[batch.count] or {}
  batch[batch.count], event[1] = event, name
  for place = 1, queue.MOST_ARGUMENTS do
    event[place + 1] = select(place, ...)
  end
end

---Starts listening, for the rest of the Lua state's life. A second call does nothing.
---@param receiver fun(batch: latch.LoveBatch)
---@param before_pump fun()
function queue.listen(receiver, before_pump)
  if deliver then return end
  deliver = receiver
  local events, keyboard = love.event, love.keyboard
  local take, pump, wait, clear = events.poll_i, events.pump, events.wait, events.clear

  local function pass_on(...)
    note(...)
    local name, _, _, is_repeat = ...
    if name == "keypressed" and is_repeat and not keyboard.hasKeyRepeat() then
      return pass_on(take())
    end
    return ...
  end

  function events.poll_i()
    return pass_on(take())
  end

  -- LÖVE drops auto-repeats as it pumps, unless the game wants them. Here they go after latch.
  function events.pump(...)
    queue.flush()
    before_pump()
    batch.pump = batch.pump + 1
    local wants_repeats = keyboard.hasKeyRepeat()
    keyboard.setKeyRepeat(true)
    local is_pumped, problem = pcall(pump, ...)
    keyboard.setKeyRepeat(wants_repeats)
    if not is_pumped then error(problem, 2) end
  end

  local function pass_on_waited(...)
    note(...)
    return ...
  end

  function events.wait()
    return pass_on_waited(wait())
  end

  -- A release that the game throws away would leave its key held.
  function events.clear()
    events.pump()
    for _ in events.poll_i do
    end
    clear()
  end
end

return queue
