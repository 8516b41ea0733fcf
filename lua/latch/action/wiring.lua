-- Hands an action's bindings and options to the core, which compiles them to wires.
local check = require "latch.base.check"
local core = require "latch.core"
local options = require "latch.action.options"
local prefixes = require "latch.action.prefixes"
local tables = require "latch.base.tables"

local wiring = {}

local DEFAULT_DEAD_ZONE = -1

---What x and y are multiplied by. An action of one dimension has only x, which takes both.
---@param action latch.Action
---@param setup latch.Setup
---@param name "scale"|"rate"
---@param prefix string?
---@return number x
---@return number y
local function factors(action, setup, name, prefix)
  local function get(option)
    return options.get(setup, option, prefix) --[[@as number]]
  end
  local x, y, flips_x =
    get(name) * 1.0 * get "scale_x", get(name) * 1.0 * get "scale_y", get "invert_x"
  if action.dimensions == 1 then
    x, flips_x = x * get "scale_y", flips_x or get "invert_y"
  end
  return flips_x and -x or x, get "invert_y" and -y or y
end

---@param action latch.Action
---@param setup latch.Setup
---@param prefix string?
---@return table
local function compile_shaping(action, setup, prefix)
  local function get(name)
    return options.get(setup, name, prefix)
  end
  local shaping = {
    deadzone = options.given(setup, "deadzone", prefix) or DEFAULT_DEAD_ZONE,
    outer = get "outer",
    axial = get "shape" == "axial",
    curve = get "curve",
    press = get "press",
    release = get "release",
    opposite = check.choice(get "opposite", "", options.RULES.opposite.choices) - 1,
    snapback = get "snapback",
    ways = get "ways",
    space = check.choice(get "space", "", options.RULES.space.choices) - 1,
    tighten = get "tighten",
    smooth = get "smooth",
  }
  shaping.motion_x, shaping.motion_y = factors(action, setup, "scale", prefix)
  shaping.level_x, shaping.level_y = shaping.motion_x, shaping.motion_y
  if action.type == "delta" then
    shaping.level_x, shaping.level_y = factors(action, setup, "rate", prefix)
  end
  return shaping
end

-- Most actions have few options or none, and the defaults are the same for every type.
local ANY_ACTION, NO_OPTIONS =
  {}, --[[@as latch.Action]]
  { lanes = {}, options = {} }
local DEFAULT_SHAPING = compile_shaping(ANY_ACTION, NO_OPTIONS)

---The first of its `shapings` is the action's own, and `places` has the others by prefix.
---@param action latch.Action
---@param setup latch.Setup
---@return table
local function compile_options(action, setup)
  local own = options.is_shaped(setup) and compile_shaping(action, setup) or DEFAULT_SHAPING
  local shapings, places = { own }, {}
  for place, prefix in ipairs(options.prefixes(setup)) do
    shapings[1 + place], places[prefix] = compile_shaping(action, setup, prefix), place
  end
  places.char = places[prefixes.named "char"]
  ---@type table
  local compiled = { shapings = shapings, places = places }
  for name, rule in pairs(options.RULES) do
    if not rule.shapes then compiled[name] = options.get(setup, name) end
  end
  compiled.delay, compiled.interval = compiled.repeats[1], compiled.repeats[2]
  return compiled
end

local DEFAULTS = compile_options(ANY_ACTION, NO_OPTIONS)

---@param action latch.Action
---@param setup latch.Setup
---@return table
local function compile(action, setup)
  local compiled = next(setup.options) and compile_options(action, setup) or DEFAULTS
  return { action = action.number, lanes = setup.lanes, options = compiled }
end

---Puts new setups into effect: all of them or, if memory runs out, none.
---@param controls latch.Controls
---@param state latch.ControlsState
---@param setups table<latch.Action, latch.Setup>
function wiring.install(controls, state, setups)
  local compiled, changed = {}, {}
  for action, setup in pairs(setups) do
    if setup ~= state.setups[action] then
      compiled[#compiled + 1], changed[action] = action.number, setup
    end
  end
  table.sort(compiled)
  for place, number in ipairs(compiled) do
    local action = state.map.actions[number]
    compiled[place] = compile(action, changed[action])
  end
  core.install(controls, compiled)
  -- Only what the core got: a finalizer may have changed the others meanwhile.
  for action, setup in pairs(changed) do
    state.setups[action] = setup
  end
end

---The most that x and y of an action can be as it is declared, whichever prefix gives them.
---@param action latch.Action
---@return number x
---@return number y
local function declared_range(action)
  if not options.is_shaped(action.declared) then return 1, 1 end
  local x, y = factors(action, action.declared, "scale")
  x, y = math.abs(x), math.abs(y)
  for _, prefix in ipairs(options.prefixes(action.declared)) do
    local own_x, own_y = factors(action, action.declared, "scale", prefix)
    x, y = math.max(x, math.abs(own_x)), math.max(y, math.abs(own_y))
  end
  return x, y
end

---What the core's schema needs to know of the actions. Each lists the names of its cells.
---@param actions latch.Action[]
---@return table[]
function wiring.schema(actions)
  return tables.map(actions, function(action)
    local repeats = options.get(action.declared, "repeats")
    local range_x, range_y = declared_range(action)
    local described = {
      action.name,
      type = action.dimensions + (action.type == "delta" and 2 or 0),
      context = action.context,
      range_x = range_x,
      range_y = range_y,
      fine = options.get(action.declared, "fine"),
      delay = repeats[1],
      interval = repeats[2],
    }
    for lane, direction in ipairs(action.directions) do
      described[1 + lane] = action.name .. "." .. direction
    end
    return described
  end)
end

return wiring
