-- Compares the core with the model over many scenarios: soak.lua EVENTS [FIRST_SEED]
local compare = require "spec.model.compare"
local scenarios = require "spec.properties.scenarios"
local verdict = require "spec.properties.verdict"

local wanted, first_seed = tonumber(arg[1]), tonumber(arg[2] or 1)
assert(wanted and first_seed, "usage: spec/model/soak EVENTS [FIRST_SEED]")

local events, ticks, seed = 0, 0, first_seed
while events < wanted do
  local crowding = seed % 4 == 0 and 1 or 8
  local scenario =
    scenarios.random(seed, { events = 2000, crowding = crowding, is_modelled = true })
  local more_events, more_ticks = verdict.check(compare, scenario)
  events, ticks, seed = events + more_events, ticks + more_ticks, seed + 1
  if seed % 100 == 0 or events >= wanted then
    print(("seeds %d to %d agree: %d events, %d ticks"):format(first_seed, seed - 1, events, ticks))
    io.stdout:flush()
  end
end
