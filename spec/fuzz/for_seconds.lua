-- Runs a Lua target on one seed after another: for_seconds.lua TARGET SECONDS [FIRST_SEED]
local random = require "spec.support.random"

local run_once = require("spec.fuzz." .. arg[1])
local start = os.time()
local first_seed = tonumber(arg[3]) or start
local runs, taken = 0, 0
while os.time() - start < tonumber(arg[2]) do
  local worked, outcome = pcall(run_once, random.new(first_seed + runs))
  if not worked then error(("seed %d: %s"):format(first_seed + runs, outcome), 0) end
  runs, taken = runs + 1, taken + (outcome and 1 or 0)
end
print(("Done %d runs from seed %d, of which latch took %d"):format(runs, first_seed, taken))
