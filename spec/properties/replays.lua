-- A replay gives every answer that the game got: under floods, with calls of the script between
-- events, and whenever the collector runs in either.
local latch = require "latch"
local scenarios = require "spec.properties.scenarios"
local transcript = require "spec.properties.transcript"

local replays = {}

local function random_hazard(random)
  if random:chance(0.12) then
    return { "flood", random:integer(600, 1500), random:chance(0.3) and "key:space" or nil }
  end
  if random:chance(0.25) then return { "abandon", random:pick { "text", "capture" } } end
  return { "collect", random:pick { "live", "replayed" }, is_extra = true }
end

--- Each flood comes with one of the script's calls, to meet its events before they are polled.
local function call_after_floods(scenario)
  local calls, moves = {}, {}
  for _, move in ipairs(scenario.moves) do
    local is_call = (" push pop withhold assign capture inject text_input seat "):find(
      " " .. move[1] .. " "
    )
    if is_call and not move.in_step then table.insert(calls, move) end
  end
  for _, move in ipairs(scenario.moves) do
    table.insert(moves, move)
    if move[1] == "flood" and not move.in_step then moves[#moves + 1] = table.remove(calls) end
  end
  scenario.moves = moves
  return scenario
end

function replays.scenario(seed, wanted)
  return call_after_floods(scenarios.sprinkle(scenarios.random(seed, wanted), 0.06, random_hazard))
end

--- The collector runs only where the scenario says, so that a failure can be repeated.
local function play(scenario, run, open)
  local verbs = {}
  function verbs.collect(_, wanted)
    if wanted == run then collectgarbage() end
  end
  collectgarbage "stop"
  local worked, answers = pcall(transcript.of, scenario, { open = open, verbs = verbs })
  collectgarbage "restart"
  if not worked then error(answers, 0) end
  return answers
end

function replays.check(scenario)
  local path = os.tmpname()
  local live = play(scenario, "live", function(options)
    local input, fake = latch.fake(options)
    assert(input:record(path, nil, { text = true }))
    return input, fake
  end)
  local replay = assert(latch.replay(path))
  local replayed = play(scenario, "replayed", function()
    return replay
  end)
  os.remove(path)
  return transcript.compare(live, replayed)
end

return replays
