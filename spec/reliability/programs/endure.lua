-- Long runs, each of which prints what it counted. endure.lua NAME SIZE
local core = require "latch.core"
local latch = require "latch"

local ACTIONS = { actions = { jump = { "key:space" }, look = { "mouse:motion" } } }
local EVENT, KEYBOARD, MOUSE, SPACE = core.event_kinds, 0, 1, 44

local runs = {}

--- As `fake:tap` does it, without the checks that would take most of the time.
local function tap(fake)
  core.submit(fake, EVENT.PRESS, KEYBOARD, SPACE)
  core.submit(fake, EVENT.RELEASE, KEYBOARD, SPACE)
end

local function new_counts()
  return { presses = 0, releases = 0, key_presses = 0, x = 0 }
end

local function add_tick(counts, input, player)
  counts.presses = counts.presses + player:press_count "jump"
  counts.releases = counts.releases + player:release_count "jump"
  counts.key_presses = counts.key_presses + input.keyboard:press_count "space"
  counts.x = counts.x + player:vector "look"
end

local function report(clock, counts)
  local form = "%s: %d presses, %d releases, %d on the key, %d counts of motion"
  print(form:format(clock, counts.presses, counts.releases, counts.key_presses, counts.x))
end

local function report_steps(input, player)
  local counts = new_counts()
  for _ in input:steps() do
    add_tick(counts, input, player)
  end
  report("steps", counts)
end

function runs.taps(count)
  local input, fake = latch.fake()
  local player, counts = input:controls(ACTIONS), new_counts()
  for number = 1, count do
    tap(fake)
    if number % 1000 == 0 then
      fake:advance(0.001)
      fake:motion(1, 0)
    end
  end
  input:poll()
  add_tick(counts, input, player)
  report("frames", counts)
  local listed = 0
  for _ in input:events() do
    listed = listed + 1
  end
  print(("%d events listed or dropped"):format(listed + input:dropped()))
  report_steps(input, player)
end

function runs.frames(count)
  local input, fake = latch.fake()
  local player, counts = input:controls(ACTIONS), new_counts()
  for number = 1, count do
    local is_busy = number % 5 == 0
    if is_busy then
      tap(fake)
      core.submit(fake, EVENT.MOTION, MOUSE, 0, 1)
    end
    fake:advance(1 / 144)
    input:poll()
    if is_busy then add_tick(counts, input, player) end
  end
  report("frames", counts)
  report_steps(input, player)
end

--- Polls, steps and counts until `next_frame` says that there is none. Also gives the KiB by which
--- the Lua heap, which is stopped, and the process grew after the first ten seconds.
local function play(input, next_frame)
  local function kibibytes()
    local status = assert(io.open "/proc/self/status")
    local resident = status:read("*a"):match "VmRSS:%s*(%d+)"
    status:close()
    return tonumber(resident)
  end
  local player, counts, settled = input:controls(ACTIONS), new_counts(), nil
  collectgarbage "stop"
  while next_frame() do
    for _ in input:steps() do
      add_tick(counts, input, player)
    end
    settled = settled or input:time() >= 10 and kibibytes()
  end
  local growth = kibibytes() - settled
  assert(growth < 512, ("memory grew by %d KiB"):format(growth))
  assert(input:close())
  return counts
end

function runs.recording(seconds)
  local path, frames = os.tmpname(), 0
  local input, fake = latch.fake { hz = 125 }
  assert(input:record(path))
  local function next_frame()
    frames = frames + 1
    for _ = 1, 8000 / 125 do
      fake:advance(1 / 8000)
      core.submit(fake, EVENT.POINT, MOUSE, 0, frames % 640, 100, 1, -1)
    end
    tap(fake)
    return frames <= seconds * 125 and input:poll()
  end
  report("recorded", play(input, next_frame))
  local replay = assert(latch.replay(path))
  os.remove(path)
  report(
    "replayed",
    play(replay, function()
      return replay:poll()
    end)
  )
end

--- Asks each of many short-lived readers for an action's table.
function runs.readers(count)
  local declaration, peak_mib = { actions = { jump = "key:space" } }, 0
  local function repeat_with(times, make)
    for _ = 1, times do
      make():action "jump"
      peak_mib = math.max(peak_mib, collectgarbage "count" / 1024)
    end
  end
  local input = latch.fake()
  local player = input:controls(declaration)
  repeat_with(count, function()
    return player:track()
  end)
  repeat_with(count / 10, function()
    return input:controls(declaration)
  end)
  repeat_with(count / 100, function()
    return latch.fake():controls(declaration)
  end)
  print(peak_mib < 30 and "the heap stays level" or peak_mib .. " MiB")
end

--- Shows that the cap is real.
function runs.hoard(mebibytes)
  local hoard = {}
  for number = 1, mebibytes do
    hoard[number] = ("%04d"):format(number):rep(256 * 1024)
  end
  print(#hoard .. " MiB held")
end

runs[arg[1]](tonumber(arg[2]))
