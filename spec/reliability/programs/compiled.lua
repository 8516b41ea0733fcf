-- Changes settings and plays a game, both often enough for LuaJIT's compiler. Prints the files that
-- it compiled code of, and how many presses the game saw in each way.
local util = require "jit.util"

local TAPS = 2000

local compiled, in_trace = {}, {}

local function note_instruction(_, running)
  table.insert(in_trace, util.funcinfo(running).source or "")
end

local function note_trace(stage)
  for _, source in ipairs(stage == "stop" and in_trace or {}) do
    compiled[source] = true
  end
  in_trace = {}
end

local function play(input, fake, player)
  local jump, by_table, by_method, by_event = player:action "jump", 0, 0, 0
  for _ = 1, TAPS do
    fake:tap "key:space"
    fake:advance(1 / 60)
    input:poll()
    for _ in input:steps() do
      if jump.pressed then by_table = by_table + 1 end
      if player:pressed "jump" then by_method = by_method + 1 end
    end
    for event in player:events() do
      if event.kind == "press" then by_event = by_event + 1 end
    end
  end
  return by_table, by_method, by_event
end

jit.attach(note_instruction, "record")
jit.attach(note_trace, "trace")
local latch = require "latch"
local input, fake = latch.fake()
local player = input:controls { actions = { jump = "key:space", move = "pad:leftstick" } }
for percent = 1, 80 do
  player:set("move", "deadzone", percent / 100)
  player:load(player:save())
  latch.fake():close()
end
local counts = { play(input, fake, player) }
jit.off()

for source in pairs(compiled) do
  if source:find "latch/" or source:find "compiled%.lua$" then print(source:match "[^/]*$") end
end
print(unpack(counts))
