-- Compares this checkout with a release: compare.lua RELEASE_FOLDER [GAMES [FIRST_SEED]]
local builds = require "spec.release.builds"
local calls = require "spec.release.calls"
local games = require "spec.release.games"
local scenarios = require "spec.properties.scenarios"
local settings = require "spec.release.settings"
local tablex = require "pl.tablex"
local verdict = require "spec.properties.verdict"

local GAMES, FIRST_SEED = tonumber(arg[2] or 100), tonumber(arg[3] or 1)

local old, new = builds.load(arg[1])
local path = os.tmpname()

local function play(scenario)
  return games(old, new, scenario, path)
end

local answers, moves, tallies = 0, 0, {}
for seed = FIRST_SEED, FIRST_SEED + GAMES - 1 do
  local scenario = scenarios.random(seed, { events = 200, is_whole = true })
  local count, left_out = verdict.check(play, scenario)
  answers, moves = answers + count, moves + #scenario.moves
  for _, rule in pairs(left_out) do
    tallies[rule] = (tallies[rule] or 0) + 1
  end
  settings(old, new, seed, path)
end
print(
  ("%d games of %d moves in all, and as many settings: %d answers agree"):format(
    GAMES,
    moves,
    answers
  )
)
for rule, count in tablex.sort(tallies) do
  print(("  %d moves were left out for %s"):format(count, rule))
end

local taken, differences, refused = calls(old, new)
print(("%d calls that the release takes: %d differ"):format(taken, #differences))
for _, difference in ipairs(differences) do
  print("  " .. difference)
end
print(
  ("%d that it refuses: %d have another message, %d are now taken"):format(
    refused.count,
    #refused.reworded,
    #refused.taken
  )
)
for _, kind in ipairs(os.getenv "LATCH_VERBOSE" and { "reworded", "taken" } or {}) do
  print("  " .. table.concat(refused[kind], "\n  "))
end
os.exit(#differences == 0)
