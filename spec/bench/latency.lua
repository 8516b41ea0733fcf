-- How true the times of events are, and how soon a key can be queried. spec/bench/latency runs it.
-- A second thread taps Space through XTest, and notes the time just before each tap.
local desktop = require "spec_desktop"
local host = require "spec_host"
local latch = require "latch"
local puppet = require "spec.sdl.puppet"
local rig = require "spec.sdl.rig"

local TAPS = tonumber(arg[1]) or 600
local GOLDEN_RATIO = (1 + 5 ^ 0.5) / 2

local typist = desktop.connect()

-- Runs `frame` until it has seen every tap, and gives each one's delay in milliseconds, sorted.
-- A second list leaves out the time until the server confirmed the tap, long on a busy machine.
-- The gap is no multiple of a frame, so the taps spread evenly over its length.
local function delays(frame)
  local due, seen = {}, {}
  for tap = 1, TAPS do
    due[tap] = desktop.now() + 0.2 + tap * GOLDEN_RATIO / 60
  end
  typist:start_typing(due)
  while #seen < TAPS do
    assert(desktop.now() < due[TAPS] + 10, "a tap was lost")
    frame(seen)
  end
  local made, round_trips = typist:finish_typing()
  assert(#seen == TAPS, "a tap was doubled")
  local gross, net = {}, {}
  for tap = 1, TAPS do
    local delay = seen[tap] - made[tap]
    gross[tap] = math.abs(delay) * 1000
    net[tap] = math.max(-delay, delay - round_trips[tap], 0) * 1000
  end
  table.sort(gross)
  table.sort(net)
  return gross, net
end

local function report(name, sorted)
  local median, p99 = sorted[math.ceil(TAPS / 2)], sorted[math.ceil(TAPS * 0.99)]
  print(("  %-44s %7.2f %7.2f %7.2f"):format(name, median, p99, sorted[TAPS]))
  return median
end

local function open(hz)
  local input = assert(latch.open { hz = hz, window = { title = "Keys", width = 64, height = 64 } })
  repeat
    input:wait(0.05)
    input:poll()
  until input:focused()
  return input
end

local function next_frame(hz)
  return (math.floor(desktop.now() * hz) + 1) / hz
end

-- A game has `poll`, which gives its input's time, and `frame`, which gives the events of its next.
-- The input's clock runs at the rate of the typist's, so the least gap seen is their offset.
local function errors_in(game)
  local start = math.huge
  for _ = 1, 100 do
    local time = game.poll()
    start = math.min(start, desktop.now() - time)
  end
  return delays(function(seen)
    for _, event in ipairs(game.frame()) do
      if event.kind == "press" then seen[#seen + 1] = start + event.time end
    end
  end)
end

local function time_errors(input, pause)
  local gross, net = errors_in {
    poll = function()
      input:poll()
      return input:time()
    end,
    frame = function()
      pause(input)
      input:poll()
      return rig.listed(input)
    end,
  }
  input:close()
  return gross, net
end

local function note_presses(seen, count)
  for _ = 1, count do
    seen[#seen + 1] = desktop.now()
  end
end

local function in_bare_host(measure)
  host.start "x11"
  host.open_window(64, 64)
  desktop.bare_wait(desktop.now() + 0.3)
  local result = measure()
  host.quit()
  return result
end

local function polled_once_a_frame()
  return time_errors(open(60), function()
    desktop.sleep_until(next_frame(60))
  end)
end

local function waiting()
  return time_errors(open(60), function(input)
    input:wait()
  end)
end

local function inside_love()
  local game = puppet.launch(puppet.IN_LOVE):start()
  rig.user():focus_on "Puppet"
  game:await_focus(true)
  local gross, net = errors_in {
    poll = function()
      return game:run "input:poll() return input:time()"
    end,
    frame = function()
      desktop.sleep_until(next_frame(60))
      return game:get "frame()"
    end,
  }
  rig.clean_up()
  return gross, net
end

local function key_to_query(hz)
  local input = open(hz)
  local sorted = delays(function(seen)
    input:wait()
    input:poll()
    note_presses(seen, input.keyboard:press_count "space")
  end)
  input:close()
  return sorted
end

local function key_to_bare_loop(hz)
  return in_bare_host(function()
    return delays(function(seen)
      note_presses(seen, desktop.bare_wait(next_frame(hz)))
    end)
  end)
end

print(("%-46s %7s %7s %7s"):format(TAPS .. " taps a row, in ms", "median", "p99", "worst"))
print "Error of event.time at 60 frames a second"
local gross, net = polled_once_a_frame()
report("one poll a frame (target: p99 within 2)", gross)
report("  less the X server's own delay", net)
report("input:wait between frames", waiting())
gross, net = inside_love()
report("inside LOVE (target: p99 within 2)", gross)
report("  less the X server's own delay", net)
for _, hz in ipairs { 60, 1000 } do
  print(("From key to query at %d frames a second"):format(hz))
  local bare = report("a bare SDL loop", key_to_bare_loop(hz))
  local ours = report("input:wait, poll, press_count", key_to_query(hz))
  print(("  %-44s %+7.2f"):format("difference (target: within 0.5)", ours - bare))
end
