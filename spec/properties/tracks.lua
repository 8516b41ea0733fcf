-- A track that is given every packed step has the edges and the motion of its Controls.
local readers = require "spec.properties.readers"
local stage = require "spec.properties.stage"
local verdict = require "spec.properties.verdict"

local MOST_PRESSES, RESOLUTION = 6, 1 / 65536

local function compare_edges(subject, track)
  local presses = subject:ask "press_count"
  local expected = { down = subject:ask "down", press_count = math.min(presses, MOST_PRESSES) }
  if presses <= MOST_PRESSES then
    expected.release_count, expected.cancelled =
      subject:ask "release_count", subject:ask "cancelled"
  end
  for query, answer in pairs(expected) do
    if track[query](track, subject.name) ~= answer then
      verdict.fail("%s of %s is not %s on its track", query, subject.label, tostring(answer))
    end
  end
  return presses
end

--- What a step's string leaves out of a delta comes with a later one.
local function compare_motion(subject, track)
  local x, y = subject:level()
  local track_x, track_y = track[subject.is_vector and "vector" or "value"](track, subject.name)
  subject.owed_x = (subject.owed_x or 0) + x - track_x
  subject.owed_y = (subject.owed_y or 0) + y - (track_y or 0)
  if math.max(math.abs(subject.owed_x), math.abs(subject.owed_y)) > RESOLUTION then
    verdict.fail(
      "%s is ahead of its track by %g, %g",
      subject.label,
      subject.owed_x,
      subject.owed_y
    )
  end
end

--- Gives the number of presses that it compared.
return function(scenario)
  local observer, players, subjects, tracks, presses = {}, nil, nil, {}, 0

  function observer.start(played)
    players, subjects = played.players, readers.subjects(scenario, played)
    for number, player in ipairs(players) do
      tracks[number] = player:track()
      tracks[number]:advance(player:pack())
    end
  end

  function observer.ticked(clock)
    if clock ~= "step" then return end
    for number, player in ipairs(players) do
      tracks[number]:advance(player:pack())
    end
    for _, subject in ipairs(subjects) do
      local track = tracks[subject.player]
      if track then presses = presses + compare_edges(subject, track) end
      if track and subject.is_delta then compare_motion(subject, track) end
    end
  end

  stage.play(scenario, observer)
  return presses
end
