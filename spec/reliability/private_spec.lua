-- latch.core is private, but a script can reach it. Its errors may be rough; it must not crash.
local child = require "spec.reliability.child"
local effort = require "spec.support.effort"

describe("latch.core", function()
  it("survives wrong arguments to each of its functions", function()
    local output = child.run_lua("pry", effort(40, 8, 1))
    assert.matches("^%d%d%d+ calls survived\n$", output)
  end)
end)
