-- What a latch that was built without SDL can do, and what it says of the rest.
local latch = require "latch"

local input, feed = latch.feed()
local player = input:controls { actions = { jump = "key:space" } }
for _ = 1, 5 do
  feed:tap "key:space"
end
input:poll()
assert(player:press_count "jump" == 5)
assert(select(2, latch.open()):find "built without SDL")
print "5 fed jumps"
