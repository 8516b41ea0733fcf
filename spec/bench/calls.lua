-- Times every public call in a small game and in a large one, and prints them, the dearest first.
local calls = require "spec.reliability.calls"
local native = require "bench_native"
local workloads = require "spec.bench.workloads"
local world = require "spec.reliability.world"

local ROUNDS, BATCH_SECONDS, MOST_CALLS = 5, 0.001, 500
local unpack = table.unpack or unpack
local small = world.declaration

--- The small game with 400 more actions, in 20 more contexts.
local function large()
  local declaration, actions = small(), workloads.actions(400)
  for number = 1, 400 do
    local name, action = "mode" .. number % 20, actions["b" .. number]
    local context = declaration.contexts[name] or { blocks = number % 2 == 0 and "bound" or "all" }
    if number % 3 == 0 then action[3] = "key:shift+f" .. number % 12 + 1 end
    declaration.contexts[name], context.actions = context, context.actions or {}
    context.actions["b" .. number] = action
  end
  return declaration
end

local function batch(subject, count, ...)
  local start = native.seconds()
  for _ = 1, count do
    subject(...)
  end
  return (native.seconds() - start) / count
end

local empty = native.new_empty()

--- Its cost in empty calls, and its bytes of garbage. A call that cannot be made again and again,
--- such as `pop`, is timed in new worlds.
local function measure(call)
  local arguments, ratios, bytes = call.arguments(world.new()), {}, 0
  local function try(count)
    return pcall(batch, call.subject, count, unpack(arguments, 1, arguments.n))
  end
  local can_repeat, seconds = try(3)
  can_repeat = can_repeat and call.name ~= "close"
  for round = 1, ROUNDS do
    local count = can_repeat and math.ceil(math.min(BATCH_SECONDS / seconds, MOST_CALLS)) or 1
    if not can_repeat then arguments = call.arguments(world.new()) end
    collectgarbage "stop"
    local before = collectgarbage "count"
    local has_worked
    has_worked, seconds = try(count)
    if not has_worked then error(call.label .. ": " .. seconds) end
    bytes = (collectgarbage "count" - before) * 1024 / count
    collectgarbage "restart"
    ratios[round] = seconds / batch(empty.call, MOST_CALLS, empty, "name")
  end
  table.sort(ratios)
  return { calls = ratios[math.ceil(ROUNDS / 2)], bytes = bytes }
end

local leave_folder, rows = world.enter_folder(), {}
for place, call in ipairs(calls.WORKING) do
  rows[place] = { label = call.label }
  for size, declaration in ipairs { small, large } do
    world.declaration = declaration
    rows[place][size] = measure(call)
  end
end
leave_folder()
table.sort(rows, function(first, second)
  return first[2].calls > second[2].calls
end)
print(jit and jit.version or _VERSION, "empty calls and bytes: small game, large game")
for _, row in ipairs(rows) do
  local line = "%-28s %10.1f %9.0f %10.1f %9.0f"
  print(line:format(row.label, row[1].calls, row[1].bytes, row[2].calls, row[2].bytes))
end
