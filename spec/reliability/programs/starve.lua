-- Makes every public call with each of its allocations failing in turn. However often it failed,
-- the world then has to be as if it had been made once. starve.lua MOST_FAILURES_A_CALL
local allocator = require "spec_allocator"
local calls = require "spec.reliability.calls"
local world = require "spec.reliability.world"

local most = tonumber(arg[1])
if jit then jit.off() end -- its compiler allocates too, and does not survive this treatment

local function prepared(call)
  -- The collections that a failed allocation sets off run no finalizers, so worlds would pile up.
  collectgarbage()
  local self = world.new()
  local arguments = call.arguments(self)
  return self,
    function()
      call.subject((table.unpack or unpack)(arguments, 1, arguments.n))
    end
end

--- A closed world has no story, only a message.
local function story(self)
  return select(2, pcall(world.story, self))
end

local function check_unchanged(call, turn, untouched)
  local self, make = prepared(call)
  local _, _, problem = allocator.starve(make, turn)
  if problem then
    assert(story(self) == untouched, call.label .. " failed, and changed something")
  end
end

--- Gives the number of failures.
local function starve(call, untouched)
  local unharmed, make_unharmed = prepared(call)
  local allocations = allocator.count(make_unharmed)
  local expected, stride = story(unharmed), math.max(1, math.ceil(allocations / most))
  local self, make = prepared(call)
  local failures = 0
  for turn = 1, math.huge, stride do
    local _, _, problem = allocator.starve(make, turn)
    if not problem then break end
    assert(problem:find "not enough memory", call.label .. ": " .. problem)
    failures = failures + 1
  end
  assert(story(self) == expected, call.label .. " left another world after it had failed")
  -- What a call does last is the most likely to come after its change.
  for turn = math.max(1, allocations - most / 10), allocations do
    check_unchanged(call, math.floor(turn), untouched)
  end
  return failures
end

local leave_folder = world.enter_folder()
local open_files, untouched, failures = world.open_files(), story(world.new()), 0
for _, call in ipairs(calls.SAMPLED) do
  failures = failures + starve(call, untouched)
end
assert(world.open_files() == open_files, "a file stayed open")
leave_folder()
print(failures .. " failures survived")
