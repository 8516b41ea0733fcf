-- No Mac runs this: spec/native/cocoa.c answers for one.
local Scratch = require "spec.support.scratch"

describe("a keyboard under a stand-in for macOS", function()
  -- Each turn is the event that Cocoa is handling, and the key that SDL makes of it.
  local function presses_in(turns)
    local scratch = Scratch.new()
    finally(scratch.remove)
    return scratch.run(([[
      assert(package.loadlib(package.searchpath("spec_cocoa", package.cpath), "*"))
      local cocoa, pushed = require "spec_cocoa", require "spec_pushed"
      local input <close> = assert(require("latch").open {})
      for kind, key in (%q):gmatch "(%%a+) (%%a+)" do
        cocoa.handle(kind)
        pushed.key(key, true)
        pushed.key(key, false)
      end
      input:poll()
      for event in input:events() do
        if event.kind == "press" then print(event.source) end
      end
    ]]):format(turns))
  end

  it("takes a repeat for no press, though SDL has forgotten that the key is down", function()
    assert.equal("key:a\nkey:w\n", presses_in "repeat W, press A, press W")
  end)

  it("sees Caps Lock, whose event cannot be asked whether it repeats", function()
    assert.equal("key:capslock\n", presses_in "flags CapsLock")
  end)
end)
