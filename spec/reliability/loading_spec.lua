local child = require "spec.reliability.child"

describe("the parts that load on use", function()
  it("stay out of a game until it calls them", function()
    assert.equal("\nplayer.prompts\n", child.run_lua "loaded_parts")
  end)

  it("are found where latch was, and nothing else is", function()
    assert.equal("Cross\tfalse\n", child.run_lua "restored_path")
  end)
end)
