local child = require "spec.reliability.child"

describe("the parts that load on use", function()
  it("stay out of a game until it calls them", function()
    assert.equal("\nplayer.prompts\n", child.run_lua "loaded_parts")
  end)
end)

describe("a sandbox that hides `package`", function()
  it("can load latch, and ask it to attach", function()
    assert.equal("Cross\tnil\n", child.run_lua "sandboxed")
  end)
end)
