-- Changes to one action change no answer of another, unless the two compete. The one that changes
-- here cannot compete: it is in the lowest layer, and has no chord. Nothing changes inside a step,
-- which would alter how far all later steps reach.
local declarations = require "spec.properties.declarations"
local scenarios = require "spec.properties.scenarios"
local transcript = require "spec.properties.transcript"

local bystander = {}

-- Among the names of the other actions, since actions hear a source in that order.
local NAME = "base1b"
local TARGET = { declared = { type = "button" } }

local function random_change(random, player, _, scope)
  local source = declarations.binding(random, "button", scope):match "[^+]*$"
  local change = random:pick {
    { "bind", player, NAME, source },
    { "rebind", player, NAME, source },
    { "unbind", player, NAME },
    { "reset", player, NAME },
    { "set", player, NAME, declarations.option(random, TARGET, scope) },
  }
  change.is_extra = true
  return change
end

function bystander.scenario(seed, wanted)
  local scenario = scenarios.random(seed, wanted)
  for _, declaration in ipairs(scenario.declarations) do
    declaration.actions[NAME] = { "key:a", "pad:righttrigger", "pad:leftstick.left" }
  end
  return scenarios.sprinkle(scenario, 0.2, random_change)
end

local function of_others(events)
  local others = {}
  for _, event in ipairs(events) do
    others[#others + 1] = event.action ~= NAME and event or nil
  end
  return others
end

--- Packed steps and listings hold its own edges too. Tracks show the rest of what is packed.
--- A stick is in use as soon as it moves any action.
local function is_its_own(query, _, expected, got)
  return query == "pack"
    or query == "last_device"
    or query == "prompt"
    or query == "events" and transcript.is_same(of_others(expected), of_others(got))
end

function bystander.check(scenario)
  local function play(is_changed)
    return transcript.of(scenario, {
      admits = function(move)
        return move[1] ~= "try" and not move.in_step and (is_changed or not move.is_extra)
      end,
    })
  end
  return transcript.compare(play(false), play(true), is_its_own)
end

return bystander
