local process = require "spec.examples.process"
local rig = require "spec.sdl.rig"

describe("inside LÖVE", function()
  after_each(rig.clean_up)

  it("latch sees every key in the frame that LÖVE does, across restarts", function()
    local user, game = rig.user(), process.start "love ROOT/spec/examples/love"
    local keys, expected = {}, {}
    for key in ("abcdefghijklmnopqstuvwxyz"):gmatch "." do
      keys[#keys + 1] = key
      keys[#keys + 1] = "space"
    end
    for run = 1, 3 do
      game:await("listening", run)
      user:xdotool("key --delay 2 " .. table.concat(keys, " "))
      game:await("key:space", 25 * run)
      -- A frame may run no step, so time for one passes before the game ends.
      user:xdotool("sleep 0.05 key " .. (run < 3 and "r" or "Escape"))
      expected[run] = ("listening\nkey:%s\nkey:%s\n25 flaps\n"):format(
        table.concat(keys, "\nkey:"),
        run < 3 and "r" or "escape"
      )
    end
    local status, output = game:finish()
    assert.equal(table.concat(expected), (output:gsub(", best %d+", "")))
    assert.equal(0, status)
  end)

  it("examples/run starts the game, and Escape ends it", function()
    local user, game = rig.user(), process.start "ROOT/examples/run love"
    process.focus(user, "love")
    rig.eventually("the score", function()
      user:xdotool "key Escape sleep 0.1"
      return game:output():find "0 flaps, best 0"
    end)
    assert.equal(0, (game:finish()))
  end)
end)
