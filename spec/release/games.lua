-- Plays a scenario on the release, which records it. This checkout then has to give the same
-- answers twice: to that game, and to that recording with the release's packed steps in its tracks.
local corrections = require "spec.release.corrections"
local transcript = require "spec.properties.transcript"

--- Gives the transcript, the moves that were left out, and the packed steps in their order.
local function play_release(old, scenario, path, watch)
  local observer, left_out, packed = { latch = old.latch }, {}, {}
  function observer.open(options)
    local input, fake = old.latch.fake(options)
    assert(input:record(path))
    return input, fake
  end
  function observer.admits(move)
    left_out[move] = watch.objects_to(move)
    return not left_out[move]
  end
  observer.start, observer.moved, observer.ticked = watch.start, watch.moved, watch.ticked
  local answers = transcript.of(scenario, observer)
  for index, query in ipairs(answers.queries) do
    if query == "pack" and answers.abouts[index]:find "step$" then
      table.insert(packed, answers.values[index])
    end
  end
  return answers, left_out, packed
end

--- Gives the number of answers, and by move the rule that kept it out of the game.
return function(old, new, scenario, path)
  local watch = corrections.watch(scenario)
  local expected, left_out, packed = play_release(old, scenario, path, watch)
  local observer, taken = { latch = new.latch }, 0
  function observer.admits(move)
    return not left_out[move]
  end
  local count = transcript.compare(expected, transcript.of(scenario, observer), watch.excuses)
  function observer.open()
    return (assert(new.latch.replay(path)))
  end
  function observer.packed()
    taken = taken + 1
    return packed[taken]
  end
  transcript.compare(expected, transcript.of(scenario, observer), watch.excuses)
  os.remove(path)
  return count, left_out
end
