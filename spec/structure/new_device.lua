-- The game that spec/structure/new_device plays: new_device.lua with|without RECORDING
local core = require "latch.core"
local devices = require "latch.device.devices"
local latch = require "latch"
local sources = require "latch.source.sources"

local has_dials, path = arg[1] == "with", arg[2]

local function expect(wanted, ...)
  local answers = {}
  for place = 1, select("#", ...) do
    answers[place] = tostring((select(place, ...)))
  end
  local got = table.concat(answers, " ")
  if got ~= wanted then error(("expected %q, got %q"):format(wanted, got), 2) end
end

--- With no `send`, the events come from a recording.
local function play(input, send)
  local player = input:controls {
    actions = {
      fire = { "dial:red" },
      super = { "dial:blue+red" },
      steer = { "dial:lever" },
      brake = { "key:b" },
    },
  }
  local function frame(...)
    for _, event in ipairs(send and { ... } or {}) do
      send(table.unpack(event))
    end
    input:poll()
  end

  frame({ "CONNECT" }, { "PRESS", "red" }, { "RELEASE", "red" }, { "AXIS", "lever", 0, 1 })
  expect("1 dial2 0.0 1.0", player:press_count "fire", player:last_device(), player:vector "steer")
  expect("true false", input:device("dial2"):pressed "any", input.dials[1]:connected())

  frame({ "PRESS", "blue" }, { "PRESS", "red" })
  expect("true false", player:down "super", player:down "fire")

  local capture = player:capture()
  frame { "AXIS", "pedal", 1 }
  player:rebind("brake", (select(2, capture:result())))
  expect("brake = key:b, dial:pedal", player:save():match "brake[^\n]*")

  frame { "DISCONNECT" }
  expect("true true", player:cancelled "super", player:cancelled "steer.down")
end

local function count_pad_presses(input)
  local presses = 0
  while input:poll() do
    presses = presses + input.pads[1]:press_count "south"
  end
  return presses
end

if has_dials then
  local input, fake = latch.fake()
  assert(input:record(path))
  play(input, function(kind, name, ...)
    local source = name and sources.by_name["dial:" .. name].id or 0
    core.submit(fake, core.event_kinds[kind], devices.NUMBERS.dial2, source, ...)
  end)
  fake:plug():tap "south"
  input:poll()
  assert(input:close())
  play((assert(latch.replay(path))))
end
expect("1", count_pad_presses((assert(latch.replay(path)))))
