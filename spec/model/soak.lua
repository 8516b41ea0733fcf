-- Compares the core with the model over many scenarios: soak.lua EVENTS [FIRST_SEED]
local compare = require "spec.model.compare"
local scenarios = require "spec.properties.scenarios"
local verdict = require "spec.properties.verdict"

local wanted, first_seed = tonumber(arg[1]), tonumber(arg[2] or 1)
assert(wanted and first_seed, "usage: spec/model/soak EVENTS [FIRST_SEED]")

-- How many times as many events a tick has as in the specs. A tick costs as much as several events.
local CROWDINGS = { 1, 8, 16, 16, 32, 32, 32, 32, 32, 32 }

-- Asking why of every action in every tick takes longer than all the rest.
local WHY_STRIDE = 7

--- The model branches too much for LuaJIT's compiler, which is left only the making of scenarios.
local function make(seed)
  local crowding = CROWDINGS[seed % #CROWDINGS + 1]
  local events = crowding == 1 and 1000 or 5000
  jit.on()
  local scenario =
    scenarios.random(seed, { events = events, crowding = crowding, is_modelled = true })
  jit.off()
  scenario.skips_why = seed % WHY_STRIDE ~= 0
  return scenario
end

collectgarbage("setpause", 400)
local events, ticks, seed = 0, 0, first_seed
while events < wanted do
  local more_events, more_ticks = verdict.check(compare, make(seed))
  events, ticks, seed = events + more_events, ticks + more_ticks, seed + 1
  if seed % 100 == 0 or events >= wanted then
    print(("seeds %d to %d agree: %d events, %d ticks"):format(first_seed, seed - 1, events, ticks))
    io.stdout:flush()
  end
end
