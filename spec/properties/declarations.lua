-- Random declarations. They draw on few sources, so that actions, chords and contexts collide.
-- With `is_modelled` they keep to what spec/model knows.
local words = require "spec.support.words"

local declarations = {}

local SOURCES = {
  button = words [[key:a key:a key:s key:s key:d key:w key:space key:shift key:lctrl mouse:left
    mouse:right mouse:any mouse:wheel.up pad:south pad:south pad:east pad:dpad.left pad:dpad.up
    pad:righttrigger pad:lefttrigger pad:leftstick.left pad:leftstick.down pad:nav.left]],
  axis = words "pad:leftstick.x pad:rightstick.y pad:dpad.x pad:nav.y pad:righttrigger",
  vector = words "pad:leftstick pad:leftstick pad:rightstick pad:dpad pad:nav",
  delta1 = words "mouse:wheel.y mouse:motion.x mouse:motion.y",
  delta2 = words "mouse:motion mouse:motion mouse:wheel",
  unmodelled = words "key:any pad:any touch:any char:w",
}
local MODIFIERS = words "key:shift key:shift key:ctrl key:lshift key:space pad:east pad:lefttrigger"
local DIRECTIONS = {
  axis = words "negative positive",
  vector = words "left right up down",
}
local KINDS = words "button button button button axis vector vector delta1 delta2"
local SHAPES = { delta1 = "axis", delta2 = "vector" }
local CONTEXTS = words "car chat menu"
local DEVICE_LISTS = {
  { "keyboard", "mouse", "touch", "pads" },
  { "keyboard", "mouse", "pad1" },
  { "keyboard" },
  { "mouse" },
  { "pads" },
  { "pad2" },
  {},
}

local OPTIONS = {
  { "deadzone", { 0, 0.15, 0.4 } },
  { "outer", { 0.8, 0.95 } },
  { "shape", { "axial" } },
  { "curve", { 0.5, 2 } },
  { "scale", { 0.1, 3 } },
  { "press", { 0.3, 0.8, 1 } },
  { "release", { 0, 0.1, 0.3 } },
  { "always", { true } },
  { "carry", { true } },
  { "repeats", { { 0.05, 0.02 }, { 0.001, 0.1 } } },
  { "snapback", { 0.02, 0.08 }, is_unmodelled = true },
  { "invert_x", { true }, kinds = "axis vector delta1 delta2" },
  { "invert_y", { true }, kinds = "axis vector delta1 delta2" },
  { "opposite", { "last", "first", "up" }, kinds = "axis vector delta1 delta2", chance = 0.5 },
  { "rate", { 0.5, 180 }, kinds = "delta1 delta2", chance = 0.5 },
  { "hold", { 0.02, 0.1 }, kinds = "button" },
  { "within", { 0.03, 0.2 }, kinds = "button" },
  { "taps", { 2, 2, 3 }, kinds = "button" },
  { "gap", { 0.01, 0.02, 0.05, 1 }, kinds = "button", chance = 0.6 },
  { "toggle", { true }, kinds = "button" },
  { "retrigger", { true }, kinds = "button" },
}

function declarations.devices(random)
  return random:pick(DEVICE_LISTS)
end

local function is_analog(source)
  return source:find "stick" or source:find "trigger" or source:find "nav"
end

--- A source or chord that suits the list part of an action of `kind`, or a direction ("button").
function declarations.binding(random, kind, is_modelled)
  local binding = random:pick(SOURCES[kind])
  if kind == "button" and not is_modelled and random:chance(0.1) then
    binding = random:pick(SOURCES.unmodelled)
  end
  local may_be_chord = not (is_modelled and is_analog(binding))
  while may_be_chord and random:chance(0.2) and not binding:find "+.*+" do
    local modifier = random:pick(MODIFIERS)
    if not binding:find(modifier, 1, true) then binding = modifier .. "+" .. binding end
  end
  return binding
end

local function bindings(random, kind, count, is_modelled)
  local list, seen = {}, {}
  for _ = 1, count do
    local binding = declarations.binding(random, kind, is_modelled)
    if not seen[binding] then list[#list + 1] = binding end
    seen[binding] = true
  end
  return list
end

local function add_options(random, action, kind, is_modelled)
  for _, option in ipairs(OPTIONS) do
    local suits = not option.kinds or option.kinds:find(kind, 1, true)
    if suits and not (is_modelled and option.is_unmodelled) then
      if random:chance(option.chance or 0.15) then action[option[1]] = random:pick(option[2]) end
    end
  end
  if not action.taps then action.gap = nil end
  if action.within then
    action.hold, action.repeats = nil, nil
  end
  if action.within or action.taps then action.carry = nil end
end

--- Adds the action's name and kind to `targets`, and those of its directions.
local function random_action(random, name, targets, is_modelled)
  local kind = random:pick(KINDS)
  local shape = SHAPES[kind] or kind
  local action = bindings(random, kind, random:integer(1, kind == "button" and 3 or 2), is_modelled)
  action.type = SHAPES[kind] and "delta" or kind
  if SHAPES[kind] and random:chance(0.6) then
    table.insert(action, declarations.binding(random, shape, is_modelled))
  end
  table.insert(targets, { name = name, kind = kind, action = name, declared = action })
  for _, direction in ipairs(DIRECTIONS[shape] or {}) do
    action[direction] = bindings(random, "button", random:integer(0, 2), is_modelled)
    if SHAPES[kind] and table.concat(action[direction]):find "wheel" then action[direction] = {} end
    local target = { name = name .. "." .. direction, kind = "button", action = name }
    target.declared = action
    table.insert(targets, target)
  end
  add_options(random, action, kind, is_modelled)
  return action
end

--- A declaration, and what can be asked about in it: { name, kind, action, declared, context }.
function declarations.random(random, is_modelled)
  local targets = {}
  local function actions(context, count)
    local made, first = {}, #targets + 1
    for number = 1, count do
      local name = (context or "base") .. number
      made[name] = random_action(random, name, targets, is_modelled)
    end
    for index = first, #targets do
      targets[index].context = context
    end
    return made
  end
  local declaration = { actions = actions(nil, random:integer(1, 4)), contexts = {} }
  for _, name in ipairs(CONTEXTS) do
    local blocks = random:pick { "all", "bound", "bound", "none", declarations.devices(random) }
    declaration.contexts[name] = { actions = actions(name, random:integer(0, 2)), blocks = blocks }
  end
  if random:chance(0.3) then declaration.devices = declarations.devices(random) end
  return declaration, targets
end

function declarations.context(random)
  return random:pick(CONTEXTS)
end

--- An option that suits the target's action whatever else is set, and a value or nil for it.
function declarations.option(random, target, is_modelled)
  local option, declared = random:pick(OPTIONS), target.declared
  local name, kind = option[1], declared.type == "delta" and "delta1" or declared.type
  local clashes = name == "within"
    or name == "taps"
    or declared.within and (name == "hold" or name == "repeats")
    or (declared.within or declared.taps) and name == "carry"
  local suits = not option.kinds or option.kinds:find(kind, 1, true)
  if clashes or not suits or is_modelled and option.is_unmodelled then return "always", true end
  return name, random:chance(0.7) and random:pick(option[2]) or nil
end

return declarations
