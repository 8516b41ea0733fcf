-- What a change to a Controls costs in C, where Lua's hooks cannot look. Callgrind counts the
-- processor's instructions, which unlike time are the same on a busy machine.
local Scratch = require "spec.support.scratch"

-- By name, what comes first and then what is counted.
local CHANGES = {
  push = { "", "player:push 'menu'" },
  pop = { "player:push 'menu'", "player:pop()" },
  set = { "", "player:set('a2', 'deadzone', 0.1)" },
  load = { "", "player:load(text)" },
}

-- Only what runs in a coroutine is counted.
local PROGRAM = [[
  for _, count in ipairs { 40, 400 } do
    local actions, text = { a1 = "pad:leftshoulder+leftstick" }, ""
    for number = 2, count do
      actions["a" .. number] = "pad:leftstick"
      text = text .. "a" .. number .. " = pad:rightstick, pad:dpad\n"
    end
    local input, fake = require("latch").fake()
    local player = input:controls { actions = actions, contexts = { menu = {} } }
    fake:plug():move("leftstick", 1, 0)
    input:poll()
    player:load "a2.curve = 2" -- so that the parts which load on use are there
    collectgarbage "stop"
    %s
    coroutine.wrap(function() %s end)()
  end
]]
local COUNTED = "valgrind --quiet --tool=callgrind --callgrind-out-file=counts"
  .. " --toggle-collect=lua_resume --dump-after=lua_resume"

describe("with ten times the actions on a held stick, one of them a chord,", function()
  for name, change in pairs(CHANGES) do
    it(name .. " takes at most twelve times the instructions", function()
      local scratch = Scratch.new()
      finally(scratch.remove)
      assert.equal("", scratch.run(PROGRAM:format(change[1], change[2]), COUNTED))
      local few = tonumber(scratch.read("counts.1"):match "\ntotals: (%d+)")
      local many = tonumber(scratch.read("counts.2"):match "\ntotals: (%d+)")
      assert.is_true(few > 0 and many <= 12 * few, ("%d and %d"):format(few, many))
    end)
  end
end)

local BESIDE_OTHERS = [[
  for _, count in ipairs { 40, 4000 } do
    local actions = { jump = "key:space" }
    for number = 1, count do
      actions["a" .. number] = "key:" .. string.char(97 + number %% 26)
    end
    local input, fake = require("latch").fake()
    local player = input:controls { actions = actions, contexts = {
      overlay = { blocks = "none", actions = { help = "key:f1" } },
      car = { blocks = "bound", actions = { honk = "key:space" } },
    } }
    fake:press "key:a"
    input:poll()
    player:set("jump", "cooldown", 1)
    for _ = 1, 2 do
      fake:advance(1 / 60)
      input:poll()
      for _ in input:steps() do end
    end
    collectgarbage "stop"
    coroutine.wrap(function() %s input:poll() end)()
  end
]]

describe("beside a hundred times the actions that it does not affect,", function()
  for _, change in ipairs {
    "player:push 'overlay' player:pop()",
    "player:push 'car' player:pop()",
    "player:set('jump', 'cooldown', 2)",
  } do
    it(change .. " takes at most half as many instructions more", function()
      local scratch = Scratch.new()
      finally(scratch.remove)
      assert.equal("", scratch.run(BESIDE_OTHERS:format(change), COUNTED))
      local few = tonumber(scratch.read("counts.1"):match "\ntotals: (%d+)")
      local many = tonumber(scratch.read("counts.2"):match "\ntotals: (%d+)")
      assert.is_true(few > 0 and many <= 1.5 * few, ("%d and %d"):format(few, many))
    end)
  end
end)
