local latch = require "latch"

describe("a capture that has ended", function()
  local CANCEL = { "key:escape", "KEY:Tab", "key:ctrl", "pad:cancel" }

  local function ended_by(source, cancel)
    local input, fake = latch.fake()
    local player = input:controls {}
    local capture = player:capture { cancel = cancel }
    if source then
      fake:tap(source)
    else
      capture:cancel()
    end
    input:poll()
    player:capture() -- the core forgets the first
    return { (capture:result()), capture:cancelled_by() }
  end

  it("says which entry of `cancel` did it, as that was written", function()
    assert.same({ "cancelled", "key:escape" }, ended_by "key:escape")
    assert.same({ "cancelled", "KEY:Tab" }, ended_by("key:tab", CANCEL))
    assert.same({ "cancelled", "key:ctrl" }, ended_by("key:rctrl", CANCEL))
    assert.same({ "cancelled", "pad:cancel" }, ended_by("pad:east", CANCEL))
  end)

  it("names none if none did", function()
    assert.same({ "done" }, ended_by("key:x", CANCEL))
    assert.same({ "cancelled" }, ended_by(nil, "key:any"))
  end)
end)
