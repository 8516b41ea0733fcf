-- Random declarations, bindings and options, made of what a scope has.
local tablex = require "pl.tablex"
local words = require "spec.support.words"

local declarations = {}

local DIRECTIONS = {
  axis = words "negative positive",
  vector = words "left right up down",
}
local KINDS = words "button button button button axis vector vector delta1 delta2"
local SHAPES = { delta1 = "axis", delta2 = "vector" }
local CONTEXTS = words "car chat menu"
local SHAPES_A_VALUE = tablex.makeset(words [[deadzone outer shape curve scale scale_x scale_y
  invert_x invert_y press release rate opposite snapback ways space tighten smooth unless]])

function declarations.devices(random, scope)
  return random:pick(scope.device_lists)
end

local function is_analog(source)
  for _, word in ipairs { "stick", "trigger", "nav", "axis", "walk" } do
    if source:find(word, 1, true) then return true end
  end
  return false
end

--- A source or chord that suits the list part of an action of `kind`, or a "direction".
function declarations.binding(random, kind, scope)
  local binding = random:pick(scope[kind])
  if (kind == "button" or kind == "direction") and not scope.is_modelled and random:chance(0.1) then
    binding = random:pick(scope.unmodelled)
  end
  local may_be_chord = not (scope.is_modelled and is_analog(binding))
  while may_be_chord and random:chance(0.2) and not binding:find "+.*+" do
    local modifier = random:pick(scope.modifiers)
    if not binding:find(modifier, 1, true) then binding = modifier .. "+" .. binding end
  end
  return binding
end

local function bindings(random, kind, count, scope)
  local list, seen = {}, {}
  for _ = 1, count do
    local binding = declarations.binding(random, kind, scope)
    if not seen[binding] then list[#list + 1] = binding end
    seen[binding] = true
  end
  return list
end

local function pick_options(random, into, kind, scope, is_for_prefix)
  for _, option in ipairs(scope.options) do
    local suits = not option.kinds or option.kinds:find(kind, 1, true)
    if suits and (SHAPES_A_VALUE[option[1]] or not is_for_prefix) then
      if random:chance(option.chance or 0.15) then into[option[1]] = random:pick(option[2]) end
    end
  end
  return into
end

local function add_advanced_options(random, action, kind, scope)
  while random:chance(0.3) do
    action[random:pick(scope.prefixes)] = pick_options(random, {}, kind, scope, true)
  end
  if action.toggle and random:chance(0.4) then action.carry = true end
  if action.type ~= "delta" and random:chance(0.2) then action.fine = true end
end

local function add_options(random, action, kind, scope)
  pick_options(random, action, kind, scope)
  add_advanced_options(random, action, kind, scope)
  if not (action.taps or action.exact or action.toggle == "tap") then action.gap = nil end
  if action.within then
    action.hold, action.repeats = nil, nil
  end
  if action.within or action.taps or action.exact then action.carry = nil end
  if action.toggle == "tap" and (action.hold or action.within) then action.toggle = true end
  if action.ramp then action.linger = nil end
end

--- For `unless`, an earlier action that can be down, so that none goes round in a circle.
local function pick_earlier(random, target)
  return target.earlier and target.earlier[1] and random:pick(target.earlier) or nil
end

local function name_conditions(random, target, scope)
  local action = target.declared
  action.unless = action.unless and pick_earlier(random, target)
  for _, prefix in ipairs(scope.prefixes) do
    local own = action[prefix]
    if own and own.unless then own.unless = pick_earlier(random, target) end
  end
end

--- Adds the action's name and kind to `targets`, and those of its directions.
local function random_action(random, name, targets, scope)
  local kind = random:pick(KINDS)
  local shape = SHAPES[kind] or kind
  local action = bindings(random, kind, random:integer(1, kind == "button" and 3 or 2), scope)
  action.type = SHAPES[kind] and "delta" or kind
  if SHAPES[kind] and random:chance(0.6) then
    table.insert(action, declarations.binding(random, shape, scope))
  end
  local whole = { name = name, kind = kind, action = name, declared = action, earlier = {} }
  for _, other in ipairs(targets) do
    if other.earlier and other.declared.type ~= "delta" then
      table.insert(whole.earlier, other.name)
    end
  end
  table.insert(targets, whole)
  for _, direction in ipairs(DIRECTIONS[shape] or {}) do
    action[direction] = bindings(random, "direction", random:integer(0, 2), scope)
    if SHAPES[kind] and table.concat(action[direction]):find "wheel" then action[direction] = {} end
    local target = { name = name .. "." .. direction, kind = "button", action = name }
    target.declared = action
    table.insert(targets, target)
  end
  add_options(random, action, kind, scope)
  name_conditions(random, whole, scope)
  return action
end

--- Has each context keep some of the actions of the others.
local function add_keeps(random, contexts, targets)
  for _, name in ipairs(CONTEXTS) do
    local keeps = {}
    for _, target in ipairs(random:chance(0.4) and targets or {}) do
      if target.earlier and target.context ~= name and random:chance(0.3) then
        table.insert(keeps, target.name)
      end
    end
    contexts[name].keeps = keeps[1] and keeps
  end
end

--- A pointer, and buttons that go by distance. They are asked about, but no move changes them.
local function add_pointing(random, actions, targets, scope)
  actions.cursor = bindings(random, "vector", 1, scope)
  tablex.insertvalues(actions.cursor, { "mouse:position", "touch:position" })
  actions.cursor.rate = random:pick { 60, 600 }
  targets.watched = { { name = "cursor", kind = "pointer", action = "cursor" } }
  for _, name in ipairs { "click", "drag" } do
    actions[name] = bindings(random, "button", 3, scope)
    actions[name][name], actions[name].at = true, random:chance(0.7) and "cursor" or nil
    table.insert(targets.watched, { name = name, kind = "button", action = name })
  end
end

--- A declaration, and what can be asked about in it: { name, kind, action, declared, context }.
function declarations.random(random, scope)
  local targets = {}
  local function actions(context, count)
    local made, first = {}, #targets + 1
    for number = 1, count do
      local name = (context or "base") .. number
      made[name] = random_action(random, name, targets, scope)
    end
    for index = first, #targets do
      targets[index].context = context
    end
    return made
  end
  local declaration = { actions = actions(nil, random:integer(1, 4)), contexts = {} }
  for _, name in ipairs(CONTEXTS) do
    local devices = declarations.devices(random, scope)
    local blocks = random:pick { "all", "bound", "bound", "none", devices }
    declaration.contexts[name] = { actions = actions(name, random:integer(0, 2)), blocks = blocks }
  end
  add_keeps(random, declaration.contexts, targets)
  if not scope.is_modelled and random:chance(0.5) then
    add_pointing(random, declaration.actions, targets, scope)
  end
  if random:chance(0.3) then declaration.devices = declarations.devices(random, scope) end
  return declaration, targets
end

function declarations.context(random)
  return random:pick(CONTEXTS)
end

--- Of two options that clash, only one is ever set. The declaration decides which.
local function may_clash(declared, name, value)
  local may_tap = declared.toggle == "tap"
    or not (declared.hold or declared.within or declared.turbo)
  local may_be_exact = declared.exact or declared.taps or declared.within
  local may_ramp = declared.ramp or declared.opposite and not declared.linger
  if value == "tap" then return not may_tap end
  if name == "exact" then return not may_be_exact end
  if name == "ramp" then return not may_ramp end
  return name == "hold" and may_tap or name == "linger" and may_ramp
end

--- An option that suits the target's action whatever else is set, and a value or nil for it.
function declarations.option(random, target, scope)
  local option, declared = random:pick(scope.options), target.declared
  local name, kind = option[1], declared.type == "delta" and "delta1" or declared.type
  local clashes = name == "within"
    or name == "taps"
    or declared.within and (name == "hold" or name == "repeats")
    or (declared.within or declared.taps or declared.exact) and name == "carry"
    or may_clash(declared, name, option[2][1])
  if clashes or option.kinds and not option.kinds:find(kind, 1, true) then return "always", true end
  if SHAPES_A_VALUE[name] and random:chance(0.3) then
    name = random:pick(scope.prefixes) .. "." .. name
  end
  if option[1] == "unless" then return name, pick_earlier(random, target) end
  return name, random:chance(0.7) and random:pick(option[2]) or nil
end

local SCREEN = 64
local ZONE_TYPES = { a = "button", b = "button", cross = "dpad", look = "drag", walk = "stick" }

local function random_zone(random, kind)
  local zone = { type = kind, width = random:pick { 16, 32 }, height = random:pick { 16, 32 } }
  zone.x, zone.y = random:integer(0, 3) * SCREEN / 4, random:integer(0, 3) * SCREEN / 4
  zone.slop, zone.priority = random:pick { 0, 0, 6 }, random:pick { 0, 0, 1 }
  if kind == "button" then zone.slide = random:chance(0.6) end
  if kind == "dpad" then zone.ways = random:pick { 4, 8 } end
  if kind == "dpad" or kind == "stick" then
    zone.mode = random:pick { "fixed", "floating", "following" }
    zone.radius = random:chance(0.5) and 10 or nil
  end
  return zone
end

--- On-screen controls that often overlap. Each is there with the given probability.
function declarations.zones(random, probability)
  local zones = {}
  for name, kind in tablex.sort(ZONE_TYPES) do
    zones[name] = random:chance(probability) and random_zone(random, kind) or nil
  end
  return zones
end

--- A point among the zones.
function declarations.point(random)
  return random:integer(0, SCREEN), random:integer(0, SCREEN)
end

return declarations
