local support = require "spec.support.game"

describe("a battery", function()
  it("is unknown until the pad tells, and is listed when it changes", function()
    local game = support.new()
    local pad, device = game.fake:plug(), game.input.pads[1]
    game.frame()
    assert.is_nil(device:battery())
    pad:battery "low"
    pad:battery "low"
    game.frame()
    assert.equal("low", device:battery())
    assert.same({ "battery pad1" }, support.listed(game.input:events(), "kind", "device", "source"))
    pad:unplug()
    game.frame()
    assert.is_nil(device:battery())
  end)
end)
