-- Prints latch's costs as ratios. spec/bench/run starts it.
local collect = require "spec.support.collect"
local latch = require "latch"
local native = require "bench_native"
local peers = require "spec.bench.peers"
local shapes = require "spec.settings.shapes"
local tables = require "latch.base.tables"
local workloads = require "spec.bench.workloads"

local FLOOR_CALLS, MONKEY_SECONDS = 23, 600
local BATCH_SECONDS, ROUNDS = 0.002, 150

--- A workload that times only a part of itself gives that time.
local function seconds_for(workload, count)
  local start = os.clock()
  return workload(count) or os.clock() - start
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

--- Lua counts its own memory, and the core what it has taken from Lua's allocator.
local function kibibytes_in_use(input)
  return collect() + (input and native.held_bytes(input) / 1024 or 0)
end

--- What an input with the standard Controls and one pad takes after ten seconds of `play`.
local function kibibytes_after(play)
  if jit then jit.off() end
  local before = kibibytes_in_use()
  local input, fake = latch.fake()
  local player, pad = input:controls { actions = workloads.actions(16) }, fake:plug()
  for frame = 1, 600 do
    fake:tap("key:" .. workloads.KEYS[frame % 16 + 1])
    for turn = 1, 16 do -- a mouse and a pad at 1,000 Hz
      fake:point(frame, turn)
      pad:move("leftstick", math.cos(frame + turn), math.sin(frame + turn))
    end
    fake:advance(1 / 60)
    input:poll()
    play(input)
  end
  local kibibytes = kibibytes_in_use(input) - before
  player:close()
  if jit then jit.on() end
  return kibibytes
end

--- What `open` takes beyond a fake: the backend's own state, in Lua's memory and on the C heap.
local function kibibytes_of_sdl()
  local keeper = assert(latch.open()) -- so that SDL's own start does not count
  local function cost(make)
    local counted, heap = kibibytes_in_use(), native.heap_bytes()
    local input = assert(make())
    counted = kibibytes_in_use(input) - counted
    return (native.heap_bytes() - heap) / 1024 + (jit and counted or 0), input:close()
  end
  local kibibytes = cost(latch.open) - cost(latch.fake)
  keeper:close()
  return kibibytes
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
  for _, name in ipairs { "sensor_stream", "joystick_stream", "quiet_calls", "realistic_frame" } do
    report("The same, of " .. name:gsub("_", " "), bytes_allocated(workloads[name]()), "bytes", 0)
  end
  local backend = kibibytes_of_sdl()
  local stepping = kibibytes_after(function(input)
    for _ in input:steps() do
    end
  end)
  report("An input, the standard Controls and a pad", stepping + backend, "KiB", 320)
  report("The same, if it never runs a step", kibibytes_after(function() end) + backend, "KiB")
end

local function report_settings()
  local slowest, slowest_name = 0, nil
  for _, name in ipairs(tables.sorted_keys(shapes.LINES)) do
    local text = shapes.text(name, 2 ^ 20)
    local player = latch.fake():controls(shapes.declaration(text))
    collectgarbage()
    local seconds = seconds_for(function()
      assert(player:load(text))
    end)
    if name == "one junk letter" or name == "chords of any key" then
      report("Loading 1 MiB of settings", seconds, "s", 1, name)
    end
    if seconds > slowest then
      slowest, slowest_name = seconds, name
    end
  end
  report("Loading the slowest 1 MiB of settings", slowest, "s", nil, slowest_name)
end

local function report_monkey()
  local seconds = seconds_for(workloads.monkey(MONKEY_SECONDS))
  local detail = ("%.0f x real time"):format(MONKEY_SECONDS / seconds)
  report(
    "A second of the monkey, on an empty game",
    1000 * seconds / MONKEY_SECONDS,
    "ms",
    1,
    detail
  )
end

local function report_menus()
  local idle = workloads.MENUS.idle
  report_in_calls("An idle menu of 1,000 items", 10, idle(1000), 1)
  report_ratio("The same", "x 10 items", 1.1, compare(idle(1000), idle(10)))
  report("Allocated in 1,000 of its updates", bytes_allocated(idle(1000)), "bytes", 0)
  for _, name in ipairs { "move", "hover", "edge", "changed", "relink", "scattered", "worst" } do
    local seconds, fewer = compare(workloads.MENUS[name](1000), workloads.MENUS[name](100), 30)
    report(name .. " among 1,000 items", 100 * 60 * seconds, "% of a frame", 1)
    report_ratio("The same", "x 100 items", 12, seconds, fewer)
  end
end

local function report_peers(folder)
  for _, name in ipairs { "tactile", "baton" } do
    local workload = peers[name](dofile(folder .. "/" .. name .. ".lua"))
    report_ratio("The standard frame on " .. name, "x floor", nil, compare(workload, floor))
  end
end

local function floors_of(workload)
  local seconds, floor_seconds = compare(workload, floor)
  return seconds / floor_seconds
end

local function report_table_frames(suffix)
  local still, changing = workloads.table_frame(false), workloads.table_frame(true)
  report_ratio("Through tables" .. suffix, "x floor", jit and 1 or 0.8, compare(still, floor))
  local whole = floors_of(changing)
  local keys = floors_of(workloads.routing_frame()) - floors_of(workloads.idle_frame(17))
  report("With four changing" .. suffix, whole, "x floor", 1.3)
  report("The same, less the keys' own cost", whole - keys, "x floor")
end

print(jit and jit.version or _VERSION)
report_ratio(
  "The standard frame, through methods",
  "x floor",
  not jit and 1.7,
  compare(workloads.standard_frame(), floor)
)
report_table_frames ""
if jit then
  jit.off()
  jit.flush()
  report_table_frames ", compiler off"
  jit.on()
end
if arg[1] then report_peers(arg[1]) end
report_ratio(
  "An idle frame with 1,000 actions",
  "x 10 actions",
  1.5,
  compare(workloads.idle_frame(1000), workloads.idle_frame(10))
)
report_in_calls("One event of the stream", 7, workloads.stream(0), workloads.EVENTS_PER_FRAME)
report_ratio(
  "The stream with 1,000 more actions",
  "x without",
  nil,
  compare(workloads.stream(1000), workloads.stream(0))
)
report_in_calls(
  "A gyro sample, with its accelerometer's",
  7,
  workloads.sensor_stream(),
  workloads.EVENTS_PER_FRAME / 2
)
report_in_calls("A joystick event", 7, workloads.joystick_stream(), workloads.EVENTS_PER_FRAME)
report_in_calls("A restore and 8 advances", 150, workloads.rollback(), 1)
report_ratio(
  "Declaring 4,000 actions",
  "x 400 actions",
  12,
  compare(workloads.declaring(4000), workloads.declaring(400), 9)
)
for _, count in ipairs { 40, 400 } do
  local seconds, declaring = compare(workloads.redeclaring(count), workloads.declaring(count), 15)
  report_ratio("Redeclaring " .. count .. " actions", "x declaring", 1.5, seconds, declaring)
end
report_in_calls("A prompt", 10, workloads.prompt(), 1)
report_ratio("A realistic frame", "x floor", nil, compare(workloads.realistic_frame(), floor))
for _, call in ipairs { "push", "pop", "set", "load" } do
  local change = workloads.CHANGES[call]
  report_ratio(
    call .. " with 400 actions",
    "x 40 actions",
    12,
    compare(change(400), change(40), 30)
  )
end
report_ratio(
  "push, pop and set beside 4,000 actions",
  "x 40 actions",
  2,
  compare(workloads.bystanders(4000), workloads.bystanders(40))
)
report_menus()
report_settings()
report_memory()
report_monkey()
