local Scratch = require "spec.support.scratch"

-- A finalizer that is older than latch's module runs after those of everything in it.
local PROGRAM = [[
  local input, player
  local function finalize()
    print(pcall(function() %s end) and "worked" or "raised")
  end
  KEPT = newproxy and newproxy(true) or setmetatable({}, { __gc = finalize })
  if newproxy then getmetatable(KEPT).__gc = finalize end
  local latch = require "latch"
  input = latch.fake()
  player = input:controls { actions = { jump = "key:space" } }
]]

describe("as Lua's state closes, the program ends cleanly if a finalizer", function()
  for name, call in pairs {
    ["makes a Controls"] = 'input:controls { actions = { jump = "key:space" } }',
    ["makes an input and a Controls"] = 'require("latch").fake():controls { actions = {} }',
    ["makes a track"] = "player:track()",
    -- Lua finalizes nothing that is made this late, so what holds memory is closed by hand.
    ["makes seats"] = [[
      local own = require("latch").fake()
      require("latch").seats(own, { controls = {} })
      own:close()
    ]],
  } do
    for _, age in ipairs { "older", "younger" } do
      it(("that is %s than latch %s"):format(age, name), function()
        local scratch, program = Scratch.new(), PROGRAM:format(call)
        finally(scratch.remove)
        if age == "younger" then
          program = program:gsub("(  KEPT = .-)(  local latch.*)", "%2%1")
        end
        local output = scratch.run(program, "trap 'echo $?' EXIT;")
        assert.matches("^%a+\n0\n$", output)
      end)
    end
  end
end)
