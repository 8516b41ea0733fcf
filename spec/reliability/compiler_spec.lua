local child = require "spec.reliability.child"
local dir = require "pl.dir"
local utils = require "pl.utils"

describe("LuaJIT's compiler", function()
  it("is turned away by each file of latch", function()
    local files, open = dir.getallfiles("lua/latch", "*.lua"), {}
    for _, file in ipairs(files) do
      local needs_it = not (file:find "/types/" or file:find "/no_jit%.lua$")
      local has_it = utils.readfile(file):find('\nrequire "latch.base.no_jit"()\n', 1, true)
      if needs_it and not has_it then table.insert(open, file) end
    end
    assert.is_true(#files > 0)
    assert.same({}, open)
  end)

  if jit then
    it("compiles a game and none of latch, and the game sees each press", function()
      assert.equal("compiled.lua\n2000\t2000\t2000\n", child.run_lua "compiled")
    end)
  end
end)
