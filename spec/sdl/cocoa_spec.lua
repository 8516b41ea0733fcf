-- No Mac runs this: spec/native/cocoa.c answers for one.
local Scratch = require "spec.support.scratch"

describe("a keyboard under a stand-in for macOS", function()
  -- In the timeline, `handle` sets the event that Cocoa is handling, and `tap` is the key that SDL
  -- makes of it.
  local function presses_in(timeline)
    local scratch = Scratch.new()
    finally(scratch.remove)
    return scratch.run(([[
      assert(package.loadlib(package.searchpath("spec_cocoa", package.cpath), "*"))
      local handle, pushed = require("spec_cocoa").handle, require "spec_pushed"
      local input <close> = assert(require("latch").open {})
      local SHIFT, COMMAND, LEFT_SHIFT_CODE = 1 << 17, 1 << 20, 56
      local function tap(key)
        pushed.key(key, true)
        pushed.key(key, false)
      end
      local function frame()
        input:poll()
        for event in input:events() do
          if event.kind == "press" then print((event.gui and "gui+" or "") .. event.source) end
        end
      end
      %s
      frame()
    ]]):format(timeline))
  end

  it("takes a repeat for no press, though SDL has forgotten that the key is down", function()
    local timeline = "handle 'repeat' tap 'W' handle 'press' tap 'A' tap 'W'"
    assert.equal("key:a\nkey:w\n", presses_in(timeline))
  end)

  it("sees Caps Lock, whose event cannot be asked whether it repeats", function()
    assert.equal("key:capslock\n", presses_in "handle 'flags' tap 'CapsLock'")
  end)

  it("counts a modifier that SDL never saw go down in a chord, until it is let go", function()
    local timeline = "handle('press', COMMAND) tap 'S' handle 'press' tap 'S'"
    assert.equal("gui+key:s\nkey:s\n", presses_in(timeline))
  end)

  it("lets go of such a modifier with no key to tell of it", function()
    local timeline = [[
      handle('press', COMMAND) tap 'S' frame()
      handle 'flags' frame()
      pushed.finger("down", 1, 0, 0)
    ]]
    assert.equal("gui+key:s\ntouch:any\n", presses_in(timeline))
  end)

  it("takes it for no press when SDL finds it at another modifier's", function()
    local timeline = [[
      handle('flags', COMMAND | SHIFT, LEFT_SHIFT_CODE)
      pushed.key("Left Shift", true)
      pushed.key("Left GUI", true)
    ]]
    assert.equal("gui+key:lshift\n", presses_in(timeline))
  end)
end)
