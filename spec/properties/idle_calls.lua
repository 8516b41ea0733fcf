-- Calls that should change nothing, put anywhere in a timeline, change no answer.
local scenarios = require "spec.properties.scenarios"
local tablex = require "pl.tablex"
local transcript = require "spec.properties.transcript"
local words = require "spec.support.words"

local unpack = table.unpack or unpack

local idle_calls = {}

local ALL_DEVICES = { "keyboard", "mouse", "touch", "pads", "joysticks" }
local OPTIONS =
  words [[deadzone outer shape curve scale invert_x press release rate opposite snapback
  repeats taps hold within toggle turbo cooldown retrigger carry always scale_y ways linger space
  tighten smooth exact ramp unless]]

-- Each takes what the script has last set, a Controls and its number, and a target.
local CALLS = {}

local function is_saved(player, key)
  return player:save():find("\n" .. key, 1, true) ~= nil
end

--- `deadzone` and `release` follow other settings until they are given, so giving them is a change.
function CALLS.set(_, player, _, target, option)
  local follows = option == "deadzone" or option == "release"
  if follows and not is_saved(player, target.action .. "." .. option) then
    return player:set(target.action, option, nil)
  end
  player:set(target.action, option, player:get(target.action, option))
end

function CALLS.bind(_, player, _, target)
  local bindings = player:bindings(target.name)
  if #bindings > 0 then
    player[#bindings == 1 and "rebind" or "bind"](player, target.name, bindings[1])
  end
end

function CALLS.unbind(_, player, _, target)
  player:unbind(target.name, "key:f9")
end

function CALLS.reload(_, player)
  assert(#player:load(player:save()) == 0)
end

function CALLS.reset(_, player, _, target)
  if not is_saved(player, target.name) then player:reset(target.name) end
end

function CALLS.assign(present, player, number)
  player:assign(present.devices[number])
end

function CALLS.withhold(present)
  present.stage.input:withhold(ALL_DEVICES)
  present.stage.input:withhold(present.withheld)
end

--- A new capture would end one that is waiting.
function CALLS.capture(present, player)
  for _, capture in pairs(present.stage.captures) do
    if capture:result() == "waiting" then return end
  end
  player:capture({ devices = ALL_DEVICES }):cancel()
end

for _, blocks in ipairs { "none", "bound" } do
  CALLS[blocks] = function(_, player)
    player:push(blocks)
    player:pop()
  end
end

function CALLS.viewport(present)
  present.stage.input:viewport(present.viewport)
end

function CALLS.zones(present)
  present.stage.input:zones(present.zones)
end

--- Outputs, and asking what a device has.
function CALLS.haptics(present, player)
  player:rumble(1, 1, 0.1)
  player:force(0.5, 0, 0)
  present.stage.input.joysticks[1]:has "forces"
end

function CALLS.text_input(present)
  present.stage.input:text_input(present.wants_text)
end

function CALLS.inject(present, player, number, target)
  local latest = present.injected[number .. target.action]
  if target.kind:find "delta" then
    player:inject(target.name, 0, target.kind == "delta2" and 0 or nil)
  elseif not latest then
    player:inject(target.name, 0, target.kind == "vector" and 0 or nil)
  elseif latest.is_level then
    player:inject(unpack(latest.move, 3))
  end
end

local NAMES = {}
for name in pairs(CALLS) do
  NAMES[#NAMES + 1] = name
end
table.sort(NAMES)

--- Keeps `present` up with a move. A loss of focus ends what was injected, at a poll to come.
local function follow(present, move)
  local verb = move[1]
  if verb == "assign" then present.devices[move[2]] = move[3] end
  if verb == "withhold" then present.withheld = move[2] end
  if verb == "viewport" then present.viewport = move[2] end
  if verb == "zones" then present.zones = move[2] end
  if verb == "text_input" then present.wants_text = move[2] end
  if verb == "focus" and not move[2] then present.is_losing_focus = true end
  if verb == "clear" then present.injected[move[2] .. move[3]:match "^[^.]*"] = {} end
  if verb == "inject" then
    local action = move[3]:match "^[^.]*"
    local is_delta = present.stage.players[move[2]]:get(move[3], "type") == "delta"
    present.injected[move[2] .. action] = { move = move, is_level = not is_delta }
  end
end

local function observer_for(scenario)
  local present = { devices = {}, withheld = {}, wants_text = false, injected = {} }
  present.zones = scenario.zones or {}
  for number, declaration in ipairs(scenario.declarations) do
    present.devices[number] = declaration.devices or ALL_DEVICES
  end
  local observer = { verbs = {} }
  function observer.verbs.idle(stage, call, number, name, option)
    for _, target in ipairs(scenario.targets[number]) do
      if target.name == name then
        CALLS[call](present, stage.players[number], number, target, option)
      end
    end
  end
  function observer.start(stage)
    present.stage = stage
  end
  function observer.moved(move)
    follow(present, move)
  end
  function observer.ticked(clock)
    if clock ~= "frame" or not present.is_losing_focus then return end
    present.is_losing_focus = false
    for _, latest in pairs(present.injected) do
      latest.is_level = false
    end
  end
  return observer
end

local WITHOUT_EXTRAS = {
  admits = function(move)
    return not move.is_extra
  end,
}

--- A scenario with such calls in it.
function idle_calls.scenario(seed, wanted)
  local scenario = scenarios.random(seed, wanted)
  for _, declaration in ipairs(scenario.declarations) do
    declaration.contexts.none, declaration.contexts.bound =
      { blocks = "none" }, { blocks = "bound" }
  end
  scenarios.sprinkle(scenario, 0.4, function(random, player, target)
    local call = random:pick(NAMES)
    local option = call == "set" and random:pick(OPTIONS) or nil
    return { "idle", call, player, target.name, option, is_extra = true }
  end)
  -- The first rerouting inside a step alters how far all later steps reach, and one outside the
  -- steps makes its frame's events final, even an idle one. So a timeline either has no change in
  -- its steps, or starts with one and has its idle calls only there.
  local is_in_steps = seed % 2 == 1
  scenario.moves = tablex.filter(scenario.moves, function(move)
    if is_in_steps then return move.in_step or not move.is_extra end
    return not move.in_step
  end)
  if not is_in_steps then return scenario end
  local devices = scenario.declarations[1].devices or scenario.scope.all_devices
  table.insert(scenario.moves, 1, { "step", 0 })
  table.insert(scenario.moves, 2, { "assign", 1, ALL_DEVICES, in_step = 1 })
  table.insert(scenario.moves, 3, { "assign", 1, devices, in_step = 1 })
  return scenario
end

function idle_calls.check(scenario)
  local expected = transcript.of(scenario, WITHOUT_EXTRAS)
  return transcript.compare(expected, transcript.of(scenario, observer_for(scenario)))
end

return idle_calls
