local child = require "spec.reliability.child"

describe("the parts that load on use", function()
  it("are found where latch was, and nothing else is", function()
    assert.equal("Cross\tfalse\n", child.run_lua "restored_path")
  end)
end)
