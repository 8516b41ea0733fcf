-- The tables that `action` gives say what the methods say: on every tick, after the steps, after
-- every call, and on a track that is rolled back now and then.
local readers = require "spec.properties.readers"
local stage = require "spec.properties.stage"
local verdict = require "spec.properties.verdict"

local FLAGS = { "down", "pressed", "released", "cancelled" }

local function expected_of(reader, subject)
  local expected = {}
  for _, flag in ipairs(FLAGS) do
    expected[flag] = reader[flag](reader, subject.name)
  end
  if subject.is_vector then
    expected.x, expected.y = reader:vector(subject.name)
  else
    expected.value = reader:value(subject.name)
  end
  return expected
end

--- Gives 1 if the action was doing anything.
local function compare(watched)
  local expected = expected_of(watched.reader, watched.subject)
  for _, side in ipairs { expected, watched.action } do
    for field in pairs(side) do
      local got, wanted = watched.action[field], expected[field]
      if got ~= wanted then
        verdict.fail(
          "%s of %s is %s, not %s",
          field,
          watched.subject.label,
          tostring(got),
          tostring(wanted)
        )
      end
    end
  end
  return (expected.down or expected.released or expected.cancelled) and 1 or 0
end

return function(scenario)
  local waiting, watched, tracks, players, ticks, cases = {}, {}, {}, nil, 0, 0
  local function check()
    for _, each in ipairs(watched) do
      cases = cases + compare(each)
    end
  end
  local function run_tracks()
    for number, each in ipairs(tracks) do
      each.track:advance(ticks % 23 > 0 and players[number]:pack() or nil)
      if ticks % 7 == 0 then each.snapshot = each.track:snapshot() end
      check()
      if ticks % 11 == 0 then each.track:restore(each.snapshot) end
    end
  end
  stage.play(scenario, {
    start = function(started)
      players = started.players
      for number, player in ipairs(players) do
        local track = player:track()
        tracks[number] = { track = track, snapshot = track:snapshot() }
      end
      for _, subject in ipairs(readers.subjects(scenario, started)) do
        for _, reader in
          ipairs(subject.player and { subject.reader, tracks[subject.player].track } or {})
        do
          waiting[#waiting + 1] = { subject = subject, reader = reader }
        end
      end
    end,
    -- The tables are asked for a few at a time, so that most begin in mid-game.
    ticked = function(clock)
      ticks = ticks + 1
      for _ = 1, math.min(4, #waiting) do
        local each = table.remove(waiting)
        each.action = each.reader:action(each.subject.name)
        watched[#watched + 1] = each
      end
      if clock == "step" then run_tracks() end
      check()
    end,
    moved = function(move)
      if not stage.is_event(move) then check() end
    end,
    stepped = check,
  })
  return cases
end
