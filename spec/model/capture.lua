-- The model's capture. It has a `state`, and once that is "done" a `source`.
local shaping = require "spec.model.shaping"
local sources = require "spec.model.sources"

local Capture = {}
Capture.__index = Capture

local STANDING_MS, PEDAL_REST = 3000, 0.75
local MODIFIERS = { ["key:lctrl"] = "ctrl", ["key:lshift"] = "shift", ["key:rshift"] = "shift" }
local AXES = { left = ".x", right = ".x", up = ".y", down = ".y" }

function Capture:finish(state, source)
  if self.state ~= "waiting" then return end
  self.state, self.source, self.world.capture = state, source, nil
  self.world:update_withheld()
end

--- A stick or trigger that is found off centre has to come back first.
function Capture:hear_axis(device, base, how)
  local x, y = shaping.past_dead_zone(device, sources.atom(base), shaping.DEFAULTS)
  local is_centred = x == 0 and y == 0
  if is_centred or how == "found" then self.off_centre[device][base] = not is_centred end
end

--- Notes where a device's axes are. A joystick's rests where it has stood for a while.
function Capture:find(device)
  self.off_centre[device], self.rests[device] = {}, {}
  if device.prefix == "key" then self.modifiers = {} end
  for _, base in ipairs(sources.ANALOG[device.prefix]) do
    local history = device.histories[base]
    local has_stood = history and self.world:device_time() - history.since >= STANDING_MS
    self.rests[device][base] = has_stood and history.stand
    self:hear_axis(device, base, "found")
  end
end

--- An axis that rests at an end is a pedal, and any other has two halves.
function Capture:is_deliberate(device, atom)
  if not atom.analog then return true end
  if device.prefix ~= "joy" then return not self.off_centre[device][atom.base] end
  local history = device.histories[atom.axis]
  local rest = self.rests[device][atom.axis] or history.first
  if history.reports < 2 then return false end
  if math.abs(rest) < PEDAL_REST then return atom.base == atom.axis end
  return atom.base == atom.axis .. (rest < 0 and ".rising" or ".falling")
end

--- The model knows no calibration. A capture may make one for an axis that rests at an odd place,
--- or that has gone some way and come back.
function Capture:watch_travel(device, base, position)
  local history = device.histories[base]
  if not self.listens[device] or history.reports < 2 then return end
  local rest = self.rests[device][base] or history.first
  if rest % 1 ~= 0 or math.abs(position - rest) < 0.2 then self.world.is_open = true end
end

--- What a press comes to for this type of capture, if anything.
function Capture:name_for(atom)
  if self.type == "button" then return sources.written(atom) end
  local is_half = atom.analog and atom.prefix == "joy" and atom.direction
  local is_vector = atom.direction and not is_half and atom.base ~= "mouse:wheel"
  if self.type == "vector" then return is_vector and atom.base end
  return is_vector and atom.base .. AXES[atom.part] or atom.analog and atom.base
end

--- A key or click comes with the modifiers that went down for this capture and are still held.
function Capture:chord_with(name)
  local held, chord = {}, ""
  for key, modifier in pairs(MODIFIERS) do
    held[modifier] = held[modifier] or self.modifiers[key]
  end
  for _, modifier in ipairs { "ctrl", "shift" } do
    if held[modifier] then chord = chord .. modifier .. "+" end
  end
  return chord == "" and name or "key:" .. chord .. name:gsub("^key:", "")
end

--- Says whether it takes the press.
function Capture:hear_press(device, atom)
  if not self:is_deliberate(device, atom) then return false end
  if atom.name == self.cancel and self.may_cancel[device] then
    self:finish "cancelled"
    return true
  end
  local name = self.listens[device] and self:name_for(atom)
  if name and self.chords and MODIFIERS[name] then
    self.modifiers[name] = true
  elseif name and device.model then
    self:finish("done", ("joy:%08x/%s"):format(device.model, name:match ":(.*)"))
  elseif name then
    local has_modifiers = device.prefix == "key" or device.prefix == "mouse"
    self:finish("done", has_modifiers and self:chord_with(name) or name)
  end
  return self.listens[device]
end

--- A modifier alone is taken when it comes up.
function Capture:hear_release(name)
  if self.modifiers[name] then self:finish("done", name) end
end

--- One that has no devices to listen to is over at once.
local function new(world, player, options)
  local self = setmetatable({ world = world, player = player, state = "waiting" }, Capture)
  self.type, self.chords, self.cancel = options.type, options.chords, options.cancel
  self.due = world.now + options.timeout * 1000
  self.listens, self.may_cancel, self.off_centre, self.rests = {}, {}, {}, {}
  for _, device in ipairs(world.devices) do
    self.listens[device] = device:is_among(options.devices or player.devices)
    self.may_cancel[device] = not device.family
      or self.listens[device]
      or player.is_assigned[device]
    self:find(device)
  end
  if not (options.devices or player.devices[1]) then self.state = "cancelled" end
  return self
end

return { new = new }
