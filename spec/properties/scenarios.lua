-- Random scenarios: an input's options, a declaration for each player, and a timeline of moves.
-- A move is a list such as { "press", "keyboard", "key:a" }; stage.lua performs them.
local declarations = require "spec.properties.declarations"
local generator = require "spec.support.random"

local scenarios = {}

local BUTTONS = {
  keyboard = { "key:a", "key:s", "key:d", "key:w", "key:space", "key:lshift", "key:rshift" },
  mouse = { "mouse:left", "mouse:right" },
  pad = { "pad:south", "pad:east", "pad:dpad.left", "pad:dpad.right", "pad:dpad.up" },
}
table.insert(BUTTONS.keyboard, "key:lctrl")
local PADS = { "pad1", "pad1", "pad2" }
local HOLDERS = { "keyboard", "keyboard", "keyboard", "mouse", "pad1", "pad2" }
-- Sixteenths are exact in any floating-point format, and include the default press point.
local TILTS =
  { 0, 0, 0, 0, 0, 1, -1, 1, -1, 0.125, -0.25, 0.375, -0.5, 0.5625, 0.625, -0.625, 0.75 }
local WAITS_MS = { 1, 1, 2, 5, 5, 10, 10, 20, 25, 30, 50, 100 }

local MAKERS = {}

function MAKERS.wait(random)
  return { "wait", random:chance(0.01) and 500 or random:pick(WAITS_MS) }
end

function MAKERS.button(random, state)
  local device = random:pick(HOLDERS)
  local name = random:pick(BUTTONS[device] or BUTTONS.pad)
  if state.last and random:chance(0.4) then
    device, name = state.last[2], state.last[3]
  end
  local is_held = state.held[device .. name] and not random:chance(0.05)
  state.held[device .. name] = not is_held
  state.last = { is_held and "release" or "press", device, name }
  return state.last
end

function MAKERS.stick(random)
  local name = random:pick { "pad:leftstick", "pad:leftstick", "pad:rightstick" }
  return { "move", random:pick(PADS), name, random:pick(TILTS), random:pick(TILTS) }
end

function MAKERS.trigger(random)
  local name = random:pick { "pad:lefttrigger", "pad:righttrigger" }
  return { "move", random:pick(PADS), name, math.abs(random:pick(TILTS)) }
end

function MAKERS.motion(random)
  return { "motion", random:integer(-20, 20), random:integer(-20, 20) }
end

function MAKERS.wheel(random)
  return { "wheel", random:pick { 0, 0, 1, -0.5 }, random:pick { -1, -1, -0.5, -0.25, -3, 0.5, 1 } }
end

function MAKERS.finger(random)
  local id = random:integer(1, 3)
  if random:chance(0.5) then return { "lift", id } end
  return { "finger", id, random:integer(0, 60), random:integer(0, 60) }
end

function MAKERS.layout(random)
  return { "layout", random:pick { {}, { w = "a", a = "w" } } }
end

function MAKERS.focus(random)
  return { "focus", random:chance(0.8) }
end

function MAKERS.plug(random)
  return { random:chance(0.75) and "plug" or "unplug", random:pick(PADS) }
end

function MAKERS.switch(random, _, player)
  return { random:chance(0.4) and "push" or "pop", player, declarations.context(random) }
end

function MAKERS.assign(random, _, player)
  local all = { "keyboard", "mouse", "touch", "pads" }
  return { "assign", player, random:chance(0.6) and all or declarations.devices(random) }
end

function MAKERS.withhold(random)
  return { "withhold", random:chance(0.7) and {} or declarations.devices(random) }
end

function MAKERS.bind(random, state, player, target)
  if random:chance(0.4) then return { "unbind", player, target.name } end
  local binding = declarations.binding(random, target.kind, state.is_modelled)
  if target.declared.type == "delta" and target.kind == "button" and binding:find "wheel" then
    binding = "key:a"
  end
  local verb = state.is_modelled and "bind" or random:pick { "bind", "rebind" }
  return { verb, player, target.name, binding }
end

function MAKERS.set(random, state, player, target)
  if random:chance(0.3) then return { "reset", player, target.name } end
  return { "set", player, target.action, declarations.option(random, target, state.is_modelled) }
end

function MAKERS.inject(random, _, player, target)
  local x = target.kind == "button" and math.abs(random:pick(TILTS)) or random:pick(TILTS)
  local has_y = target.kind == "vector" or target.kind == "delta2"
  return { "inject", player, target.name, x, has_y and random:pick(TILTS) or nil }
end

function MAKERS.take(random, _, player, target)
  return { "take", player, target.name, random:pick { 0, 0, 0.05, 0.1, 1, math.huge } }
end

function MAKERS.desktop(random)
  local x, y = random:integer(1, 900), random:integer(1, 500)
  return random:pick {
    { "point", x, y },
    { "point", y, x },
    { "leave" },
    { "resize", x, y, random:pick { 1, 2 } },
    { "type", random:pick { "a", "é", ("日本語"):rep(20) } },
    { "compose", random:pick { "", "", "ni" } },
  }
end

function MAKERS.capture(random, _, player)
  if random:chance(0.3) then return { "cancel", player } end
  local devices = random:chance(0.4)
      and random:pick { { "keyboard" }, { "pads" }, { "mouse", "pad2" } }
    or nil
  local cancel = random:pick { {}, "key:s", "pad:east" }
  return {
    "capture",
    player,
    { timeout = random:pick { 0.03, 5 }, devices = devices, cancel = cancel },
  }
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

function MAKERS.menu(random, _, player, target)
  local binding = declarations.binding(random, random:pick { target.kind, "button" })
  return random:pick {
    { "try", player, "conflicts", target.name, binding },
    { "try", player, "conflicts", target.name, binding },
    { "try", player, "label", binding },
    { "try", player, "save" },
  }
end

local function weighted(weights, others)
  local list = {}
  for index, name in ipairs(others or {}) do
    list[index] = name
  end
  for index = 1, #weights, 2 do
    for _ = 1, weights[index + 1] do
      list[#list + 1] = weights[index]
    end
  end
  return list
end

-- stylua: ignore
local EVENTS = weighted {
  "wait", 24, "button", 40, "stick", 12, "trigger", 8, "motion", 3, "wheel", 3, "focus", 2,
  "plug", 2, "finger", 2, "layout", 1,
}
-- stylua: ignore
local SCRIPT = weighted {
  "switch", 8, "assign", 1, "withhold", 2, "bind", 2, "set", 1, "inject", 3, "take", 10,
}
-- What a scenario has on top of these when it is to use the whole API.
local WHOLE_EVENTS = weighted({ "desktop", 8 }, EVENTS)
local WHOLE_SCRIPT =
  weighted({ "capture", 2, "platform", 3, "seat", 4, "menu", 4, "set", 2 }, SCRIPT)
local UNMODELLED = { finger = true, layout = true, inject = true }

local function random_move(random, state, makers)
  local maker
  repeat
    maker = random:pick(makers)
  until not (state.is_modelled and UNMODELLED[maker])
  local player = random:integer(1, #state.targets)
  return MAKERS[maker](random, state, player, random:pick(state.targets[player]))
end

local function add_script(random, state, moves, in_step)
  while random:chance(0.25) do
    local move = random_move(random, state, state.is_whole and WHOLE_SCRIPT or SCRIPT)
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

local function use_whole_api(random, scenario, state)
  state.is_whole, scenario.has_seats = true, true
  scenario.options.window = random:chance(0.8) and { width = 640, height = 360 } or nil
  for _, declaration in ipairs(scenario.declarations) do
    declaration.contexts.chat.text = true
  end
end

--- `wanted.events` counts device events. With `wanted.events_only` there are no frames and no
--- script; with `wanted.is_modelled` there is only what spec/model knows; with `wanted.is_whole`
--- there are also text, windows, captures, seats and menus. `wanted.crowding` puts that many times
--- as many events into a tick.
function scenarios.random(seed, wanted)
  local random = generator.new(seed)
  local scenario = { seed = seed, declarations = {}, targets = {}, moves = {} }
  scenario.options = {
    hz = random:pick { 60, 60, 50, 125 },
    max_steps = random:pick { 8, 8, 2 },
    debounce = random:pick { 0, 0, 0.025 },
    background = random:chance(0.25),
  }
  for player = 1, random:integer(1, 2) do
    scenario.declarations[player], scenario.targets[player] =
      declarations.random(random, wanted.is_modelled)
  end
  local state = { held = {}, targets = scenario.targets, is_modelled = wanted.is_modelled }
  if wanted.is_whole then use_whole_api(random, scenario, state) end
  local frame_chance, events = random:pick { 0.05, 0.15, 0.4 }, 0
  local crowding = wanted.crowding or 1
  while events < wanted.events do
    local move = random_move(random, state, wanted.is_whole and WHOLE_EVENTS or EVENTS)
    if move[1] ~= "wait" or random:chance(1 / crowding) then table.insert(scenario.moves, move) end
    events = events + (move[1] == "wait" and 0 or 1)
    if not wanted.events_only and random:chance(frame_chance / crowding) then
      add_frame(random, state, scenario.moves)
    end
  end
  return scenario
end

--- Puts the move that `make` gives before each of a scenario's moves, with some probability.
function scenarios.sprinkle(scenario, probability, make)
  local random, moves = generator.new(scenario.seed + 1e6), {}
  for _, move in ipairs(scenario.moves) do
    if random:chance(probability) then
      local player = random:integer(1, #scenario.targets)
      local added = make(random, player, random:pick(scenario.targets[player]))
      added.in_step = move.in_step
      moves[#moves + 1] = added
    end
    moves[#moves + 1] = move
  end
  scenario.moves = moves
  return scenario
end

return scenarios
