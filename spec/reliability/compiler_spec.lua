local child = require "spec.reliability.child"

if jit then
  describe("LuaJIT's compiler", function()
    it("compiles a game and none of latch, and the game sees each press", function()
      assert.equal("compiled.lua\n2000\t2000\t2000\n", child.run_lua "compiled")
    end)
  end)
end
