-- What the model knows of sources. An atom is one thing on a device that can be pressed or pushed:
-- a key, a button, a trigger, or one direction of a stick.
local sources = {}

sources.SLACK = 1e-9
sources.ANALOG = { "pad:lefttrigger", "pad:righttrigger", "pad:leftstick", "pad:rightstick" }

local VECTORS = {
  ["pad:leftstick"] = true,
  ["pad:rightstick"] = true,
  ["pad:dpad"] = true,
  ["pad:nav"] = true,
  ["mouse:motion"] = true,
  ["mouse:wheel"] = true,
}
local DIRECTIONS = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }
local GROUPS = {
  ["key:shift"] = { "key:lshift", "key:rshift" },
  ["key:ctrl"] = { "key:lctrl", "key:rctrl" },
  ["mouse:any"] = { "mouse:left", "mouse:right" },
}

function sources.length(x, y)
  return math.sqrt(x * x + y * y)
end

--- Whether an analog level counts as down, given whether it did before.
function sources.is_past(level, was_past, options)
  local press = options.press or 0.5
  local point = was_past and (options.release or press * 0.75) or press
  return level > 0 and level >= point - sources.SLACK
end

local function atom_of(name)
  local base, part = name:match "^([^.]+)%.?(.*)$"
  local is_analog = base:find "stick$" ~= nil or base:find "trigger$" ~= nil
  return { name = name, prefix = name:match "^%a+", base = base, part = part, analog = is_analog }
end

--- The stick of which an atom is a direction, a trigger itself, or nil.
function sources.whole_of(atom)
  return atom.analog and atom_of(atom.base) or nil
end

--- A trigger, or a stick as a whole and each of its directions.
function sources.analog_atoms(base)
  local atoms = { atom_of(base) }
  for direction in pairs(base:find "stick" and DIRECTIONS or {}) do
    table.insert(atoms, atom_of(base .. "." .. direction))
  end
  return atoms
end

function sources.atoms(name)
  local direction = name:match "^pad:nav(%.%a+)$"
  local names = direction and { "pad:dpad" .. direction, "pad:leftstick" .. direction }
  local atoms = {}
  for index, each in ipairs(names or GROUPS[name] or { name }) do
    atoms[index] = atom_of(each)
    atoms[index].retriggers, atoms[index].all_or_nothing = name:find ":any$", direction
  end
  return atoms
end

--- "" for a source with two axes, "x" or "y" for one with one, and nil for a button.
function sources.parts(name)
  return name:match "%.([xy])$" or VECTORS[name] and "" or nil
end

--- Splits "key:ctrl+s" into "key:s" and { "key:ctrl" }.
function sources.split(binding)
  local names, prefix = {}, nil
  for word in binding:gmatch "[^+]+" do
    prefix = word:match "^%a+:" or prefix
    names[#names + 1] = word:find ":" and word or prefix .. word
  end
  return table.remove(names), names
end

local function stretched(length, zone, options)
  return math.min(math.max((length - zone) / ((options.outer or 1) - zone), 0), 1)
end

local function scaled_to(x, y, wanted)
  local length = sources.length(x, y)
  if length == 0 then return 0, 0 end
  return x / length * wanted, y / length * wanted
end

function sources.clamped(x, y)
  return scaled_to(x, y, math.min(sources.length(x, y), 1))
end

function sources.curved(x, y, options)
  return scaled_to(x, y, sources.length(x, y) ^ (options.curve or 1))
end

local function past_dead_zone(device, base, options)
  local raw = device.raw[base]
  if not raw then return 0, 0 end
  local x, y, zone = raw[1], raw[2], options.deadzone or base:find "trigger" and 0.1 or 0.25
  if options.shape ~= "axial" then
    return scaled_to(x, y, stretched(sources.length(x, y), zone, options))
  end
  x = scaled_to(x, 0, stretched(math.abs(x), zone, options))
  y = scaled_to(y, 0, stretched(math.abs(y), zone, options))
  return x, y
end

--- An atom's level on a device, from 0 to 1.
function sources.level(device, atom, options)
  if not atom.analog then return device.held[atom.name] and 1 or 0 end
  if not device.is_live then return 0 end
  local x, y = past_dead_zone(device, atom.base, options)
  local direction = DIRECTIONS[atom.part]
  if not direction then return sources.length(x, y) end
  return math.max(x * direction[1] + y * direction[2], 0)
end

return sources
