-- LÖVE's joysticks as they come and go. Each is given to the feed as a pad, or else as a joystick.
local core = require "latch.core"
local joysticks = require "latch.host.love.joysticks"
local pads = require "latch.host.love.pads"
local sensors = require "latch.host.love.sensors"

---@class (private) latch.LovePlug
---@field joystick any LÖVE's
---@field settled_pump number from this pump on, what it reports is news
---@field pad latch.LovePad? while it has a pad's slot
---@field stick latch.LoveJoystick? while it has a joystick's slot

local plugs = {}

local NEAR_REST = 0.25
local COCKPIT_TYPES = { wheel = true, flightstick = true, throttle = true }

local function count(host, field)
  local taken = 0
  for _, plug in ipairs(host.plugs) do
    taken = taken + (plug[field] and 1 or 0)
  end
  return taken
end

---How many inputs need devices heard without focus, and whether the game had that before the first.
local background_users, had_background = 0, false

---Only LÖVE 12 can be asked to.
---@param changes latch.LoveChanges
---@param on boolean
function plugs.share_background(changes, on)
  local module = love.joystick
  if on == changes.background or not module.setBackgroundEvents then return end
  if background_users == 0 then had_background = module.hasBackgroundEvents() end
  changes.background, background_users = on, background_users + (on and 1 or -1)
  module.setBackgroundEvents(background_users > 0 or had_background)
end

local function hears_background()
  return love.joystick.hasBackgroundEvents ~= nil and love.joystick.hasBackgroundEvents()
end

---A pad's mapping has room for few of the controls of these. Only LÖVE 12 tells. XInput, whose
---GUIDs have an "x" near their end, has no more to give.
local function is_better_as_joystick(joystick)
  local kind = joystick.getJoystickType and joystick:getJoystickType()
  return COCKPIT_TYPES[kind] and not joystick:getGUID():find "78..$"
end

---A new mapping can make a pad of a joystick, and the script's wish a joystick of a pad.
local function find_slot(host, plug)
  local joystick, is_wanted = plug.joystick, host.wants_joysticks
  if joystick:isGamepad() and not (is_wanted and is_better_as_joystick(joystick)) then
    joysticks.unplug(plug)
    if not plug.pad and count(host, "pad") < core.numbers.pads then pads.plug(host, plug) end
  elseif is_wanted and not plug.stick and joystick:isConnected() then
    if plug.pad then plug.pad.fed:unplug() end
    plug.pad = nil
    if count(host, "stick") < joysticks.SLOTS then joysticks.plug(host, plug) end
  end
end

---Gives out the slots that are free, and reads what LÖVE has no event for. A joystick must be heard
---without focus too: a pedal that moved meanwhile would be left wherever SDL stopped listening.
---@param host latch.LoveHost
function plugs.follow(host)
  for _, plug in ipairs(host.plugs) do
    if not plug.pad or host.wants_joysticks then find_slot(host, plug) end
    if plug.pad then
      pads.read_battery(host, plug)
      pads.send_rumble(plug)
      sensors.keep_on(host, plug)
    elseif plug.stick and host.pump <= plug.settled_pump then
      joysticks.find_axes(host, plug)
    end
  end
  plugs.share_background(host.changes, host.background or count(host, "stick") > 0)
end

local function add(host, joystick, settled_pump)
  local plug = host.plug_of[joystick] or { joystick = joystick }
  if not host.plug_of[joystick] then table.insert(host.plugs, plug) end
  host.plug_of[joystick], plug.settled_pump = plug, settled_pump
end

---@param host latch.LoveHost
function plugs.find(host)
  for _, joystick in ipairs(love.joystick.getJoysticks()) do
    add(host, joystick, 0)
  end
  plugs.follow(host)
end

---LÖVE does not tell where SDL takes a joystick's axis to rest.
local function may_be_reset(event)
  local name = event[1]
  if name == "gamepadaxis" then return math.abs(event[4]) < NEAR_REST end
  if name == "joystickhat" then return event[4] == "c" end
  return name == "gamepadreleased" or name == "joystickreleased" or name == "joystickaxis"
end

---SDL brings all of a device's controls to rest just before it reports the device gone.
---@param batch latch.LoveBatch
---@param place integer of the removal
function plugs.drop_resets(batch, place)
  for earlier = place - 1, 1, -1 do
    local event = batch[earlier]
    if event[2] ~= batch[place][2] or not may_be_reset(event) then return end
    event[1] = "dropped"
  end
end

---@type table<string, fun(host: latch.LoveHost, ...)>
plugs.HANDLERS = {}

function plugs.HANDLERS.joystickadded(host, joystick)
  add(host, joystick, host.pump + 2)
  plugs.follow(host)
end

function plugs.HANDLERS.joystickremoved(host, joystick)
  local plug = host.plug_of[joystick]
  if not plug then return end
  host.plug_of[joystick], host.changes.sensing[joystick] = nil, nil
  for place = #host.plugs, 1, -1 do
    if host.plugs[place] == plug then table.remove(host.plugs, place) end
  end
  if plug.pad then plug.pad.fed:unplug() end
  joysticks.unplug(plug)
end

-- A device's first state looks like presses. So does what it held while the window had no focus.
for field, parts in pairs { pad = { pads, sensors }, stick = { joysticks } } do
  for _, part in ipairs(parts) do
    for name, handler in pairs(part.HANDLERS) do
      plugs.HANDLERS[name] = function(host, joystick, ...)
        local plug = host.plug_of[joystick]
        if not plug or not plug[field] or plug[field].read_pump == host.pump then return end
        local is_found = host.pump < plug.settled_pump or host.with_focus and not hears_background()
        handler(host, plug, is_found, ...)
      end
    end
  end
end

return plugs
