-- Prints what a game's start costs. It uses only what the first release had, and runs on that too.
local ACTIONS, ROUNDS = 400, 41

local function kibibytes_in_use()
  collectgarbage()
  collectgarbage()
  return collectgarbage "count"
end

local before = kibibytes_in_use()
local latch = require "latch"
print(('  require "latch": %.0f KiB'):format(kibibytes_in_use() - before))

local actions = {}
for number = 1, ACTIONS do
  actions["b" .. number] = { "key:" .. string.char(("a"):byte() + number % 26), "pad:south" }
end

local input, times = latch.fake(), {}
for round = 1, ROUNDS do
  collectgarbage()
  local start = os.clock()
  local player = input:controls { actions = actions }
  times[round] = os.clock() - start
  player:close()
end
local first = times[1]
table.sort(times)
local median = times[math.ceil(ROUNDS / 2)]
print(
  ("  declaring %d actions: %.2f ms; the first time, %.2f"):format(
    ACTIONS,
    median * 1e3,
    first * 1e3
  )
)
