-- The model's devices, and what each event does to them.
local sources = require "spec.model.sources"

local devices = {}

local Device = {}
Device.__index = Device

function devices.new(name, prefix)
  local device =
    { name = name, prefix = prefix, held = {}, raw = {}, past = {}, notches = { 0, 0 } }
  device.withheld_presses = {}
  return setmetatable(device, Device)
end

function Device:is_among(names)
  for _, name in ipairs(names) do
    if name == self.name or name == "pads" and self.prefix == "pad" then return true end
  end
  return false
end

--- Whether a modifier is down on it, by an atom that `counts`.
--- An analog one counts at the default press point. A press that was withheld counts only once the
--- withhold is over.
function Device:holds(name, counts)
  for _, atom in ipairs(sources.atoms(name)) do
    local is_held = self.held[atom.name] or self.past[atom.name] == "pressed"
    local is_withheld = self.is_withheld and self.withheld_presses[atom.name]
    if is_held and not is_withheld and counts(atom) then return true end
  end
  return false
end

local function tell(world, what, ...)
  for _, controls in ipairs(world.listeners) do
    controls[what](controls, ...)
  end
end

local ANALOG_ATOMS = {}
for _, base in ipairs(sources.ANALOG) do
  for _, atom in ipairs(sources.analog_atoms(base)) do
    table.insert(ANALOG_ATOMS, atom)
  end
end

--- Follows the default press point, as the device's own queries do.
local function read_axes(device, is_player)
  for _, atom in ipairs(ANALOG_ATOMS) do
    local level, state = sources.level(device, atom, {}), device.past[atom.name]
    local is_past = sources.is_past(level, state or not is_player, {})
    if not state then device.withheld_presses[atom.name] = is_past and device.is_withheld end
    device.past[atom.name] = is_past and (state or is_player and "pressed" or "found")
  end
end

local function set_held(world, device, name, is_held)
  if not device.is_live or (device.held[name] or false) == is_held then return end
  device.held[name], device.withheld_presses[name] = is_held, is_held and device.is_withheld
  tell(world, "hear", device, name)
end

--- Follows focus and plugging. A device that goes dead forgets its buttons, and keeps its axes.
local function update_lives(world)
  local is_lost = {}
  for _, device in ipairs(world.devices) do
    local is_live = world.is_focused
    if device.prefix == "pad" then is_live = device.is_plugged and (is_live or world.background) end
    if is_live ~= device.is_live then
      device.is_live, device.held, device.notches = is_live, {}, { 0, 0 }
      is_lost[device] = not is_live
      read_axes(device, false)
      if is_live then tell(world, "find_axes", { device }, "found") end
    end
  end
  if is_lost[world.keyboard] then world.bouncing = {} end
  if next(is_lost) then tell(world, "lose", is_lost) end
end

local function stop_bouncing(world, name)
  for index, release in ipairs(world.bouncing) do
    if release.name == name then return table.remove(world.bouncing, index) end
  end
end

--- Counts the releases of keys that have stayed up until `time`.
function devices.end_bounces(world, time, move_to)
  while world.bouncing[1] and world.bouncing[1].time <= time do
    local release = table.remove(world.bouncing, 1)
    move_to(world, release.time)
    set_held(world, world.keyboard, release.name, false)
  end
end

local EVENTS = {}
devices.EVENTS = EVENTS

function EVENTS.press(world, device, name)
  stop_bouncing(world, name)
  set_held(world, world[device], name, true)
end

function EVENTS.release(world, device, name)
  if device ~= "keyboard" or world.debounce == 0 then
    return set_held(world, world[device], name, false)
  end
  for _, release in ipairs(world.bouncing) do
    if release.name == name then return end
  end
  if not world.keyboard.held[name] then return end
  table.insert(world.bouncing, { name = name, time = world.now + world.debounce })
end

function EVENTS.move(world, device, name, x, y)
  local raw = world[device].raw[name] or { 0, 0 }
  if raw[1] == x and raw[2] == (y or 0) then return end
  world[device].raw[name] = { x, y or 0 }
  read_axes(world[device], true)
  if world[device].is_live then tell(world, "hear", world[device], name) end
end

function EVENTS.motion(world, x, y)
  if world.is_focused then tell(world, "hear_delta", world.mouse, "mouse:motion", x, y) end
end

local NOTCHES = { { "left", "right" }, { "up", "down" } }

function EVENTS.wheel(world, x, y)
  if not world.is_focused then return end
  tell(world, "hear_delta", world.mouse, "mouse:wheel", x, y)
  local turned = world.mouse.notches
  for axis, amount in ipairs { x, y } do
    turned[axis] = (amount * turned[axis] < 0 and 0 or turned[axis]) + amount
    while math.abs(turned[axis]) >= 1 do
      local name = "mouse:wheel." .. NOTCHES[axis][amount < 0 and 1 or 2]
      turned[axis] = turned[axis] + (amount < 0 and 1 or -1)
      set_held(world, world.mouse, name, true)
      set_held(world, world.mouse, name, false)
    end
  end
end

function EVENTS.focus(world, is_focused)
  world.is_focused = is_focused
  update_lives(world)
end

function EVENTS.plug(world, device)
  world[device].is_plugged, world[device].raw, world[device].past = true, {}, {}
  update_lives(world)
end

function EVENTS.unplug(world, device)
  world[device].is_plugged = false
  update_lives(world)
end

return devices
