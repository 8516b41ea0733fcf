-- Prints latch's costs as ratios. spec/bench/run starts it.
local latch = require "latch"
local native = require "bench_native"
local peers = require "spec.bench.peers"
local workloads = require "spec.bench.workloads"

local FLOOR_CALLS = 23
local BATCH_SECONDS, ROUNDS = 0.002, 150

local function seconds_for(workload, count)
  local start = os.clock()
  workload(count)
  return os.clock() - start
end

local function batch_size(workload)
  local count = 1
  while seconds_for(workload, count) < BATCH_SECONDS do
    count = count * 2
  end
  return count
end

--- The seconds that one turn of each workload takes. They run in turn, in short batches, and the
--- median batch counts, so that whatever else the machine does weighs on both alike.
local function compare(first, second, rounds)
  local pair, counts, times =
    { first, second }, { batch_size(first), batch_size(second) }, { {}, {} }
  for round = 1, rounds or ROUNDS do
    for side = 1, 2 do
      if rounds then collectgarbage() end
      times[side][round] = seconds_for(pair[side], counts[side]) / counts[side]
    end
  end
  table.sort(times[1])
  table.sort(times[2])
  local middle = math.ceil(#times[1] / 2)
  return times[1][middle], times[2][middle]
end

local function report(measure, figure, unit, target, detail)
  local goal = target and "at most " .. target or ""
  print(("%-44s %8.2f %-14s %-13s %s"):format(measure, figure, unit, goal, detail or ""))
end

local function report_ratio(measure, unit, target, seconds, unit_seconds)
  local detail = ("%.0f ns / %.0f ns"):format(seconds * 1e9, unit_seconds * 1e9)
  report(measure, seconds / unit_seconds, unit, target, detail)
end

local floor = workloads.empty_calls(FLOOR_CALLS)

local function report_in_calls(measure, target, workload, parts)
  local seconds, floor_seconds = compare(workload, floor)
  report_ratio(measure, "empty calls", target, seconds / parts, floor_seconds / FLOOR_CALLS)
end

-- Lua 5.4 takes its memory from the C heap, and LuaJIT does not.
local function kibibytes_in_use()
  collectgarbage()
  collectgarbage()
  return native.heap_bytes() / 1024 + (jit and collectgarbage "count" or 0)
end

-- All of latch's memory is Lua's. LuaJIT's compiler allocates as well, so it is left out.
local function bytes_allocated(workload)
  if jit then jit.off() end
  collectgarbage "stop"
  workload(100)
  local before = collectgarbage "count"
  workload(1000)
  local bytes = (collectgarbage "count" - before) * 1024
  collectgarbage "restart"
  if jit then jit.on() end
  return bytes
end

local function report_memory()
  local busy = workloads.stream(0, " player:take('move.left', 0.1) input.mouse:position()")
  report("Allocated in 1,000 busy frames", bytes_allocated(busy), "bytes", 0)
  local sdl_keeper = assert(latch.open()) -- so that SDL's own start does not count
  local before = kibibytes_in_use()
  local player = assert(latch.open()):controls { actions = workloads.actions(16) }
  report("An input with one standard Controls", kibibytes_in_use() - before, "KiB", 1024)
  player:close()
  sdl_keeper:close()
end

local function report_peers(folder)
  for _, name in ipairs { "tactile", "baton" } do
    local workload = peers[name](dofile(folder .. "/" .. name .. ".lua"))
    report_ratio("The standard frame on " .. name, "x floor", nil, compare(workload, floor))
  end
end

print(jit and jit.version or _VERSION)
report_ratio("The standard frame", "x floor", 1.6, compare(workloads.standard_frame(), floor))
if arg[1] then report_peers(arg[1]) end
report_ratio(
  "An idle frame with 1,000 actions",
  "x 10 actions",
  1.5,
  compare(workloads.idle_frame(1000), workloads.idle_frame(10))
)
report_in_calls("One event of the stream", 4, workloads.stream(0), workloads.EVENTS_PER_FRAME)
report_ratio(
  "The stream with 1,000 more actions",
  "x without",
  nil,
  compare(workloads.stream(1000), workloads.stream(0))
)
report_in_calls("A restore and 8 advances", 150, workloads.rollback(), 1)
report_ratio(
  "Declaring 4,000 actions",
  "x 400 actions",
  12,
  compare(workloads.declaring(4000), workloads.declaring(400), 9)
)
report_memory()
