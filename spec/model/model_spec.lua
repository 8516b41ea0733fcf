local compare = require "spec.model.compare"
local effort = require "spec.support.effort"
local scenarios = require "spec.properties.scenarios"
local verdict = require "spec.properties.verdict"

describe("the core", function()
  it("gives the model's answers on every tick of random timelines", function()
    for seed = 1, effort(15, 60, 600) do
      local scenario = scenarios.random(seed, { events = 400, is_modelled = true })
      local _, ticks = verdict.check(compare, scenario)
      assert.is_true(ticks > 0)
    end
  end)
end)
