-- What a random scenario may draw on. Each list is short, so that actions, chords and contexts
-- collide, and a name that is there twice is twice as likely.
local tablex = require "pl.tablex"
local words = require "spec.support.words"

local scope = {}

local function weighted(weights)
  local list = {}
  for index = 1, #weights, 2 do
    for _ = 1, weights[index + 1] do
      list[#list + 1] = weights[index]
    end
  end
  return list
end

local NOT_BUTTONS = "axis vector delta1 delta2"

-- What every scenario has, with ADVANCED. `events` and `script` name the makers of moves.
local BASIC = {
  button = words [[key:a key:a key:s key:s key:d key:w key:space key:shift key:lctrl mouse:left
    mouse:right mouse:any mouse:wheel.up pad:south pad:south pad:east pad:dpad.left pad:dpad.up
    pad:righttrigger pad:lefttrigger pad:leftstick.left pad:leftstick.down pad:nav.left]],
  axis = words "pad:leftstick.x pad:rightstick.y pad:dpad.x pad:nav.y pad:righttrigger",
  vector = words "pad:leftstick pad:leftstick pad:rightstick pad:dpad pad:nav",
  delta1 = words "mouse:wheel.y mouse:motion.x mouse:motion.y",
  delta2 = words "mouse:motion mouse:motion mouse:wheel",
  unmodelled = words "key:any pad:any touch:any char:w",
  modifiers = words "key:shift key:shift key:ctrl key:lshift key:space pad:east pad:lefttrigger",
  mouse_buttons = words "mouse:left mouse:right",
  prefixes = {},
  all_devices = words "keyboard mouse touch pads",
  device_lists = {
    { "keyboard", "mouse", "touch", "pads" },
    { "keyboard", "mouse", "pad1" },
    { "keyboard" },
    { "mouse" },
    { "pads" },
    { "pad2" },
    {},
  },
  listened = { { "keyboard" }, { "pads" }, { "mouse", "pad2" } },
  cancels = { {}, "key:s", "pad:east" },
  options = {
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
    { "invert_x", { true }, kinds = NOT_BUTTONS },
    { "invert_y", { true }, kinds = NOT_BUTTONS },
    { "opposite", { "last", "first", "up" }, kinds = NOT_BUTTONS, chance = 0.5 },
    { "rate", { 0.5, 180 }, kinds = "delta1 delta2", chance = 0.5 },
    { "hold", { 0.02, 0.1 }, kinds = "button" },
    { "within", { 0.03, 0.2 }, kinds = "button" },
    { "taps", { 2, 2, 3 }, kinds = "button" },
    { "gap", { 0.01, 0.02, 0.05, 1 }, kinds = "button", chance = 0.6 },
    { "toggle", { true }, kinds = "button" },
    { "retrigger", { true }, kinds = "button" },
  },
  -- stylua: ignore
  events = weighted {
    "wait", 24, "button", 40, "stick", 12, "trigger", 8, "motion", 3, "wheel", 3, "focus", 2,
    "plug", 2, "finger", 2, "layout", 1,
  },
  -- stylua: ignore
  script = weighted {
    "switch", 8, "assign", 1, "withhold", 2, "bind", 2, "set", 1, "inject", 3, "take", 10,
  },
}

local WHOLE = {
  events = weighted { "desktop", 8 },
  script = weighted { "capture", 2, "platform", 3, "seat", 4, "menu", 4, "set", 2 },
}

local MODELLED = { script = weighted { "capture", 2 } }

local ADVANCED = {
  button = words "mouse:button16",
  modifiers = words "mouse:button6",
  mouse_buttons = words "mouse:button6 mouse:button16",
  prefixes = words "key mouse pad pad",
  all_devices = words "joysticks",
  options = {
    { "scale_x", { 0.5, 2 }, kinds = NOT_BUTTONS },
    { "scale_y", { 0.5, 2 }, kinds = NOT_BUTTONS },
    { "ways", { 4, 4, 8 }, kinds = "vector", chance = 0.3 },
    { "linger", { true }, kinds = "axis vector", chance = 0.3 },
    { "toggle", { true }, kinds = NOT_BUTTONS },
    { "turbo", { 10, 25 }, kinds = "button" },
    { "cooldown", { 0.01, 0.1 } },
    { "exact", { true }, kinds = "button" },
    { "toggle", { "tap" } },
    { "ramp", { 0.02, 0.3 }, kinds = "axis vector", chance = 0.3 },
    { "unless", { true }, chance = 0.25 }, -- declarations.lua puts a name in
  },
  script = weighted { "clear", 1 },
}

-- A scenario has each of these or not.
local KITS = {
  {
    name = "joysticks",
    button = words [[joy:button1 joy:button1 joy:button128 joy:0001000a/button1 joy:any
      joy:0001000b/button1 joy:0001000a/any joy:hat4.left joy:hat4.up joy:axis1.negative
      joy:axis1.positive joy:axis1.rising joy:axis16.falling joy:0001000a/axis1.falling]],
    axis = words "joy:axis1 joy:axis1 joy:0001000b/axis1 joy:axis16.rising joy:hat4.x",
    vector = words "joy:hat4 joy:0001000a/hat4",
    modifiers = words "joy:button128 joy:button128 joy:0001000b/button1 joy:axis16.rising",
    prefixes = words "joy joy",
    device_lists = { { "joysticks" }, { "keyboard", "pads", "joy1" }, { "touch", "joy2" } },
    listened = { { "joysticks" }, { "joysticks" }, { "joy2", "keyboard" } },
    cancels = { "joy:button128" },
    events = weighted { "wait", 10, "joy_button", 20, "joy_axis", 20, "joy_plug", 2 },
  },
  {
    name = "zones",
    button = words [[touch:a touch:a touch:b touch:b touch:any touch:walk.left touch:walk.down
      touch:cross.left touch:cross.up]],
    axis = words "touch:walk.x touch:cross.y",
    vector = words "touch:walk touch:walk touch:cross",
    delta1 = words "touch:look.x touch:look.y",
    delta2 = words "touch:look touch:look",
    modifiers = words "touch:b touch:cross.up",
    prefixes = words "touch touch",
    device_lists = { { "touch" }, { "keyboard", "touch", "joysticks" } },
    listened = { { "touch" }, { "touch", "pad1" } },
    cancels = { "touch:b" },
    events = weighted { "wait", 10, "thumb", 40 },
    script = weighted { "zones", 2 },
  },
  {
    name = "aiming",
    delta1 = words "gyro:aim.x gyro:aim.y pad:flick pad:flick pad:swipe.x",
    delta2 = words "gyro:aim gyro:aim gyro:aim pad:flick pad:swipe",
    prefixes = words "gyro",
    options = {
      { "space", { "local", "world" }, kinds = "delta1 delta2", chance = 0.4 },
      { "tighten", { 5, 50 }, kinds = "delta1 delta2", chance = 0.3 },
      { "smooth", { 10, 100 }, kinds = "delta1 delta2", chance = 0.3 },
    },
    events = weighted { "wait", 5, "gyro", 8, "flick", 5, "swipe", 6, "sensors", 2 },
    script = weighted { "calibrate", 1 },
  },
}

local UNMODELLED = { layout = true, inject = true, sensors = true, calibrate = true }

local function is_modelled(entry)
  return not (UNMODELLED[entry] or entry.is_unmodelled)
end

--- The model has no rule for how old an `any` is, beside another direction.
local function is_one_button(source)
  return not source:find "any$"
end

local function add(whole, part)
  for field, list in pairs(part) do
    if field ~= "name" then tablex.insertvalues(whole[field], list) end
  end
end

--- The scope for what scenarios.random is asked for. Its `has` is the set of its kits' names.
function scope.random(random, wanted)
  local own = tablex.map(tablex.copy, BASIC)
  own.is_modelled, own.has = wanted.is_modelled, {}
  if wanted.is_whole then add(own, WHOLE) end
  if wanted.is_modelled then add(own, MODELLED) end
  add(own, ADVANCED)
  for _, kit in ipairs(KITS) do
    own.has[kit.name] = random:chance(0.45) or nil
    if own.has[kit.name] then add(own, kit) end
  end
  for _, field in ipairs(wanted.is_modelled and { "options", "events", "script" } or {}) do
    own[field] = tablex.filter(own[field], is_modelled)
  end
  own.direction = wanted.is_modelled and tablex.filter(own.button, is_one_button) or own.button
  return own
end

return scope
