-- A short, seeded pass over the targets that spec/fuzz/run works on for minutes.
local child = require "spec.reliability.child"
local effort = require "spec.support.effort"
local random = require "spec.support.random"

describe("fuzzing", function()
  for target, runs in pairs {
    sources = effort(40, 100, 5000),
    settings = effort(20, 40, 2000),
  } do
    it("finds no fault in how " .. target .. " are read", function()
      local run_once, taken = require("spec.fuzz." .. target), 0
      for seed = 1, runs do
        if run_once(random.new(seed)) then taken = taken + 1 end
      end
      assert.is_true(taken > runs / 10 and taken < runs)
    end)
  end

  for _, target in
    ipairs(child.HAS_NATIVE_PARTS and { "events", "recording", "packed", "snapshots" } or {})
  do
    it("finds no fault with the C target " .. target, function()
      local runs = effort(20, 100, 5000)
      assert.equal(runs .. " runs\n", child.run_built("fuzz_" .. target, runs))
    end)
  end
end)
