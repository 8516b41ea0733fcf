-- The gyro and the accelerometer of a pad in LÖVE 12, given to a feed.
local sensors = {}

local NAMES = { "gyroscope", "accelerometer" }
local STANDARD_GRAVITY = 9.80665

---No pad samples more slowly than this, so a longer gap is a pause.
local LONGEST_SAMPLE_SECONDS = 0.025

---@param joystick any
---@return boolean
function sensors.has_gyro(joystick)
  return joystick.hasSensor ~= nil and joystick:hasSensor "gyroscope"
end

---The game or another input may switch them off at any time. LÖVE raises if the driver refuses.
---@param host latch.LoveHost
---@param plug latch.LovePlug
function sensors.keep_on(host, plug)
  local joystick = plug.joystick
  local switched_on = host.changes.sensing[joystick]
  if not switched_on then return end
  for _, name in ipairs(NAMES) do
    if joystick:hasSensor(name) and not joystick:isSensorEnabled(name) then
      switched_on[name] = pcall(joystick.setSensorEnabled, joystick, name, true) or nil
    end
  end
end

---@param host latch.LoveHost
---@param plug latch.LovePlug
function sensors.start(host, plug)
  if not sensors.has_gyro(plug.joystick) then return end
  host.changes.sensing[plug.joystick] = host.changes.sensing[plug.joystick] or {}
  plug.pad.sampled_time = love.timer.getTime()
  sensors.keep_on(host, plug)
end

---Leaves on what was on before.
---@param changes latch.LoveChanges
---@param joystick any
function sensors.stop(changes, joystick)
  for name in pairs(changes.sensing[joystick] or {}) do
    pcall(joystick.setSensorEnabled, joystick, name, false)
  end
  changes.sensing[joystick] = nil
end

---LÖVE drops a sample's own time. So those of one batch share the time since the batch before.
---@param host latch.LoveHost
---@param batch latch.LoveBatch
function sensors.time_samples(host, batch)
  for joystick in pairs(host.changes.sensing) do
    local pad, count = host.plug_of[joystick].pad, 0
    for place = 1, batch.count do
      local event = batch[place]
      local is_sample = event[1] == "joysticksensorupdated" and event[3] == "gyroscope"
      if is_sample and event[2] == joystick then count = count + 1 end
    end
    if pad and count > 0 then
      local now = love.timer.getTime()
      local seconds = (now - pad.sampled_time) / count
      if seconds <= LONGEST_SAMPLE_SECONDS then pad.sample_seconds = seconds end
      pad.sampled_time = now
    end
  end
end

---@type table<string, fun(host: latch.LoveHost, plug: latch.LovePlug, is_found: boolean, ...)>
sensors.HANDLERS = {}

function sensors.HANDLERS.joysticksensorupdated(host, plug, _, name, x, y, z)
  if not host.changes.sensing[plug.joystick] then return end
  local scale = name == "gyroscope" and 180 / math.pi or 1 / STANDARD_GRAVITY
  x, y, z = x * scale, y * scale, z * scale
  if name == "gyroscope" then plug.pad.fed:gyro(x, y, z, plug.pad.sample_seconds) end
  if name == "accelerometer" then plug.pad.fed:accelerometer(x, y, z) end
end

return sensors
