-- Random scenarios: an input's options, a declaration for each player, and a timeline of moves.
-- A move is a list such as { "press", "keyboard", "key:a" }; stage.lua performs them.
local declarations = require "spec.properties.declarations"
local events = require "spec.properties.events"
local generator = require "spec.support.random"
local scope = require "spec.properties.scope"
local tablex = require "pl.tablex"

local scenarios = {}

local TILTS = events.TILTS
local MOST_UNSTEPPED_EVENTS = 150

-- The makers of the script's calls. Each also gets a player's number and one of their targets.
local MAKERS = {}

function MAKERS.switch(random, _, player)
  return { random:chance(0.4) and "push" or "pop", player, declarations.context(random) }
end

function MAKERS.assign(random, state, player)
  if random:chance(0.6) then return { "assign", player, state.scope.all_devices } end
  return { "assign", player, declarations.devices(random, state.scope) }
end

function MAKERS.withhold(random, state)
  return { "withhold", random:chance(0.7) and {} or declarations.devices(random, state.scope) }
end

function MAKERS.bind(random, state, player, target)
  if random:chance(0.4) then return { "unbind", player, target.name } end
  local kind = target.name == target.action and target.kind or "direction"
  local binding = declarations.binding(random, kind, state.scope)
  if target.declared.type == "delta" and target.kind == "button" and binding:find "wheel" then
    binding = "key:a"
  end
  local verb = state.scope.is_modelled and "bind" or random:pick { "bind", "rebind" }
  return { verb, player, target.name, binding }
end

function MAKERS.set(random, state, player, target)
  -- The model does not know that a direction's reset reaches into the list part's sticks.
  local restored = state.scope.is_modelled and target.action or target.name
  if random:chance(0.3) then return { "reset", player, restored } end
  local option, value = declarations.option(random, target, state.scope)
  return { "set", player, target.action, option, value }
end

function MAKERS.clear(_, _, player, target)
  return { "clear", player, target.name }
end

function MAKERS.inject(random, _, player, target)
  local x = target.kind == "button" and math.abs(random:pick(TILTS)) or random:pick(TILTS)
  local has_y = target.kind == "vector" or target.kind == "delta2"
  return { "inject", player, target.name, x, has_y and random:pick(TILTS) or nil }
end

function MAKERS.take(random, _, player, target)
  return { "take", player, target.name, random:pick { 0, 0, 0.05, 0.1, 1, math.huge } }
end

function MAKERS.zones(random)
  return { "zones", declarations.zones(random, 0.85) }
end

function MAKERS.calibrate(random)
  return { "calibrate", random:integer(1, 2), random:pick { 0.1, 1, "auto" } }
end

function MAKERS.capture(random, state, player)
  if random:chance(0.3) then return { "cancel", player } end
  local options = { devices = random:chance(0.4) and random:pick(state.scope.listened) or nil }
  options.cancel = random:pick(state.scope.cancels)
  options.timeout = random:pick { 0.03, 5 }
  options.type = random:pick { "button", "button", "axis", "vector" }
  options.chords = random:pick { true, false, state.scope.is_modelled or "all" }
  return { "capture", player, options }
end

function MAKERS.platform(random)
  return random:pick {
    { "viewport", { 320, 180, fit = random:pick { "letterbox", "integer", "stretch" } } },
    { "viewport" },
    { "text_input", random:chance(0.5) },
    { "clipboard", random:chance(0.5) and "copied" or nil },
    { "mode", random:pick { "free", "locked" } },
  }
end

function MAKERS.seat(random)
  if random:chance(0.8) then return { "seat", "update" } end
  return { "seat", "lock", random:chance(0.3) }
end

function MAKERS.menu(random, state, player, target)
  local binding = declarations.binding(random, random:pick { target.kind, "button" }, state.scope)
  return random:pick {
    { "try", player, "conflicts", target.name, binding },
    { "try", player, "conflicts", target.name, binding },
    { "try", player, "label", binding },
    { "try", player, "save" },
  }
end

local function random_move(random, state, names)
  local name = random:pick(names)
  local player = random:integer(1, #state.targets)
  local target = random:pick(state.targets[player])
  return (events.MAKERS[name] or MAKERS[name])(random, state, player, target)
end

local function add_script(random, state, moves, in_step)
  while random:chance(0.25) do
    local move = random_move(random, state, state.scope.script)
    move.in_step = in_step and random:integer(1, 2) or nil
    moves[#moves + 1] = move
  end
end

local function add_frame(random, state, moves)
  moves[#moves + 1] = { "poll" }
  add_script(random, state, moves)
  local fate = random:integer(1, 20)
  if fate == 1 then
    moves[#moves + 1] = { "skip" }
  elseif fate > 2 then
    moves[#moves + 1] = fate == 3 and { "step", random:pick { 0, 0, 4, 30 } } or { "steps" }
    add_script(random, state, moves, true)
  end
  add_script(random, state, moves)
end

local function use_whole_api(random, scenario)
  scenario.has_seats = true
  scenario.options.window = random:chance(0.8) and { width = 640, height = 360 } or nil
  for _, declaration in ipairs(scenario.declarations) do
    declaration.contexts.chat.text = true
  end
end

--- The model keeps every change until a step takes it, and latch only so many.
local function catch_up(moves)
  tablex.insertvalues(moves, { { "wait", 20 }, { "poll" }, { "steps" } })
end

local function add_moves(random, scenario, wanted)
  local state = { held = {}, thumbs = {}, targets = scenario.targets, scope = scenario.scope }
  local frame_chance, count, moves = random:pick { 0.05, 0.15, 0.4 }, 0, scenario.moves
  local crowding = wanted.crowding or 1
  while count < wanted.events do
    local move = random_move(random, state, state.scope.events)
    if move[1] ~= "wait" or random:chance(1 / crowding) then moves[#moves + 1] = move end
    if move[1] ~= "wait" then
      count = count + 1
      if wanted.is_modelled and count % MOST_UNSTEPPED_EVENTS == 0 then catch_up(moves) end
    end
    if not wanted.events_only and random:chance(frame_chance / crowding) then
      add_frame(random, state, moves)
    end
  end
end

--- What is `wanted`:
---   events       how many device events
---   events_only  no frames and no script
---   crowding     puts that many times as many events into a tick
---   is_modelled  only what spec/model knows
---   is_whole     also text, windows, captures, seats and menus
function scenarios.random(seed, wanted)
  local random = generator.new(seed)
  local own = scope.random(random, wanted)
  local scenario = { seed = seed, scope = own, declarations = {}, targets = {}, moves = {} }
  scenario.options = {
    hz = random:pick { 60, 60, 50, 125 },
    max_steps = random:pick { 8, 8, 2 },
    debounce = random:pick { 0, 0, 0.025 },
    background = random:chance(0.25),
  }
  scenario.zones = own.has.zones and declarations.zones(random, 1)
  scenario.models = own.has.joysticks
    and { joy1 = 0x1000a, joy2 = random:pick { 0x1000a, 0x1000b } }
  for player = 1, random:integer(1, 2) do
    scenario.declarations[player], scenario.targets[player] = declarations.random(random, own)
  end
  if wanted.is_whole then use_whole_api(random, scenario) end
  add_moves(random, scenario, wanted)
  return scenario
end

--- Puts the move that `make` gives before each of a scenario's moves, with some probability.
function scenarios.sprinkle(scenario, probability, make)
  local random, moves = generator.new(scenario.seed + 1e6), {}
  for _, move in ipairs(scenario.moves) do
    if random:chance(probability) then
      local player = random:integer(1, #scenario.targets)
      local added = make(random, player, random:pick(scenario.targets[player]), scenario.scope)
      added.in_step = move.in_step
      moves[#moves + 1] = added
    end
    moves[#moves + 1] = move
  end
  scenario.moves = moves
  return scenario
end

return scenarios
