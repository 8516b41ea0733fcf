-- A game's spec, for busted to run wherever latch is installed. SPEC_FOLDER is latch's name, if it
-- has another.
local folder = os.getenv "SPEC_FOLDER" or "latch"
require(folder .. ".busted")

it("holds a pad's button, and says why it did nothing", function()
  local input, fake = require(folder).fake()
  local player = input:controls { actions = { charge = { "pad:west", hold = 0.5 } } }
  fake:hold("pad:west", 0.25)
  fake:run()
  assert.error_matches(function()
    assert.saw(player, { "charge pressed" })
  end, "held for 0.25 s; charge needs 0.5", 1, true)
end)
