-- What the model knows of sources. An atom is one thing on a device that can be pressed or pushed:
-- a key, a button, a trigger, a pedal, or one direction of a stick. It has
--   name, base, part  such as "pad:leftstick.left", "pad:leftstick" and "left"
--   prefix, holder    its own prefix, and that of the devices that have it
--   model             if it is on the joysticks of one model only
--   worked            the name by which its device tells of it
--   axis              the base of which it is a reading: a pedal's is its joystick's axis
local words = require "spec.support.words"

local sources = {}

sources.SLACK = 1e-9

local STICK, TRIGGER = { dead_zone = 0.25, has_parts = true }, { dead_zone = 0.1 }
local ANALOG = {
  ["pad:lefttrigger"] = TRIGGER,
  ["pad:righttrigger"] = TRIGGER,
  ["pad:leftstick"] = STICK,
  ["pad:rightstick"] = STICK,
  ["touch:walk"] = { dead_zone = 10 / 75, has_parts = true },
}
local AXES_READ = { ["pad:flick"] = "pad:rightstick" }

--- The analog bases of each kind of device, in the order in which it tells of them.
-- The buttons that scenarios press, in the order in which they are found.
sources.BUTTONS = {
  pad = words "pad:south pad:east pad:dpad.left pad:dpad.right pad:dpad.up",
  joy = words "joy:button1 joy:button128 joy:hat4.left joy:hat4.right joy:hat4.up",
}

sources.ANALOG = {
  key = {},
  mouse = {},
  touch = { "touch:walk" },
  pad = { "pad:lefttrigger", "pad:righttrigger", "pad:leftstick", "pad:rightstick" },
  joy = {},
}

-- "" for a source with two axes, "x" for one that is an axis by itself.
local PARTS = { ["pad:flick"] = "x" }
local DELTAS = { ["pad:flick"] = true }
for _, name in ipairs(words "mouse:motion mouse:wheel pad:swipe gyro:aim touch:look") do
  PARTS[name], DELTAS[name] = "", true
end
for _, name in ipairs(words "pad:leftstick pad:rightstick pad:dpad pad:nav joy:hat4") do
  PARTS[name] = ""
end
PARTS["touch:walk"], PARTS["touch:cross"] = "", ""
for _, axis in ipairs { "joy:axis1", "joy:axis16" } do
  PARTS[axis] = "x"
  for _, base in ipairs { axis, axis .. ".rising", axis .. ".falling" } do
    ANALOG[base], AXES_READ[base] = { dead_zone = 0.02, has_parts = base == axis }, axis
    table.insert(sources.ANALOG.joy, base)
  end
end

local DIRECTIONS = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }
local HALVES = { negative = "left", positive = "right" }
local GROUPS = {
  ["key:shift"] = { "key:lshift", "key:rshift" },
  ["key:ctrl"] = { "key:lctrl", "key:rctrl" },
  ["mouse:any"] = { "mouse:left", "mouse:right", "mouse:button6", "mouse:button16" },
  ["touch:any"] = { "touch:finger1", "touch:finger2", "touch:finger3" },
  ["joy:any"] = words "joy:button1 joy:button128 joy:hat4.left joy:hat4.right joy:hat4.up",
}

--- A function of a name that works each answer out once. Nothing may change what it gives.
local function remembered(answer)
  local known = {}
  return function(name)
    known[name] = known[name] or answer(name)
    return known[name]
  end
end

local function without_model(name)
  return (name:gsub(":%x+/", ":")), tonumber(name:match ":(%x+)/" or "", 16)
end

local function new_atom(name)
  local base, part = name:match "^([^.]+)%.?(.*)$"
  if ANALOG[name] then
    base, part = name, ""
  end
  part = HALVES[part] or part
  local atom = { name = part == "" and base or base .. "." .. part, base = base, part = part }
  atom.prefix, atom.analog, atom.direction = name:match "^%a+", ANALOG[base], DIRECTIONS[part]
  atom.holder, atom.axis = atom.prefix == "gyro" and "pad" or atom.prefix, AXES_READ[base] or base
  atom.is_delta = DELTAS[base] and not atom.direction
  atom.worked = (atom.analog or atom.is_delta) and base or atom.name
  return atom
end

--- The atom that a device tells of by a name.
sources.atom = remembered(new_atom)

--- A trigger, or a stick as a whole and each of its directions. Those of the longer axis come
--- first, so there is an order for when it is "flat" and one for when it is "steep".
sources.analog_atoms = remembered(function(base)
  local orders = { flat = "left right up down", steep = "up down left right" }
  for slope, directions in pairs(orders) do
    orders[slope] = { sources.atom(base) }
    for direction in (ANALOG[base].has_parts and directions or ""):gmatch "%a+" do
      table.insert(orders[slope], sources.atom(base .. "." .. direction))
    end
  end
  return orders
end)

--- The atoms that a binding's name stands for.
sources.atoms = remembered(function(written)
  local name, model = without_model(written)
  local direction = name:match "^pad:nav(%.%a+)$"
  local names = direction and { "pad:dpad" .. direction, "pad:leftstick" .. direction }
  local atoms = {}
  for index, each in ipairs(names or GROUPS[name] or { name }) do
    local atom = new_atom(each)
    atom.retriggers, atom.all_or_nothing, atom.model = name:find ":any$", direction, model
    atoms[index] = atom
  end
  return atoms
end)

--- The name by which latch tells a game of an atom.
function sources.written(atom)
  if atom.analog and atom.prefix == "joy" and atom.direction then
    return atom.base .. (atom.part == "left" and ".negative" or ".positive")
  end
  return (atom.name:gsub("finger%d", "any"))
end

--- "" for a source with two axes, "x" or "y" for one with one, and nil for a button.
function sources.parts(name)
  return name:match "%.([xy])$" or PARTS[without_model(name)]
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

return sources
