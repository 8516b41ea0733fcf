-- Makes each public call of the release on both builds: as it should be made, and with each odd
-- value in each place. What the release takes has to give the same results, and as many. What it
-- refuses may get another message, or a meaning.
local tablex = require "pl.tablex"

local DEEPEST_TABLE = 6

local function outcome_of(build, call, self, arguments)
  local results, message = build.calls.attempt(call, self, arguments)
  -- A snapshot is for the build that made it.
  if results and call.name == "snapshot" then results[1] = type(results[1]) end
  return { text = message or build.judge.show(results), is_taken = results ~= nil }
end

--- By a description of the arguments. A call that is taken may change the world, so the next one
--- gets a new world.
local function outcomes_of(build, call)
  local self, outcomes = build.world.new(), {}
  local spoilers = build.junk.spoilers(call.arguments(self), 1, DEEPEST_TABLE)
  table.insert(spoilers, { position = 0 })
  for _, spoiler in ipairs(spoilers) do
    local arguments = build.junk.spoiled(call.arguments(self), spoiler)
    local outcome = outcome_of(build, call, self, arguments)
    local case = ("%s with %s as argument %d"):format(
      call.label,
      build.judge.show(spoiler.value),
      spoiler.position
    )
    outcomes[case] = outcomes[case] or outcome
    if outcome.is_taken then self = build.world.new() end
  end
  return outcomes
end

local function in_a_folder(build, call)
  local leave_folder = build.world.enter_folder()
  local outcomes = outcomes_of(build, call)
  leave_folder()
  return outcomes
end

--- Gives the number of calls that the release takes, those of them that differ, and of the others
--- their `count`, and those that are `reworded` or now `taken`.
return function(old, new)
  local twins, count, differences = {}, 0, {}
  local refused = { count = 0, reworded = {}, taken = {} }
  for _, call in ipairs(new.calls.WORKING) do
    twins[call.label] = call
  end
  for _, call in ipairs(old.calls.WORKING) do
    local outcomes = in_a_folder(new, assert(twins[call.label], call.label .. " is gone"))
    for case, expected in tablex.sort(in_a_folder(old, call)) do
      local got, list = outcomes[case], differences
      if expected.is_taken then
        count = count + 1
      else
        refused.count, list = refused.count + 1, got.is_taken and refused.taken or refused.reworded
      end
      if got.text ~= expected.text then
        table.insert(list, ("%s gives %s, not %s"):format(case, got.text, expected.text))
      end
    end
  end
  return count, differences, refused
end
