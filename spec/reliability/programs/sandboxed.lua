-- Uses latch, and a part that loads on use, without the global `package`.
rawset(_G, "package", nil)
local latch = require "latch"

local input, fake = latch.fake()
local player = input:controls { actions = { jump = "pad:south" } }
fake:plug({ kind = "playstation" }):tap "south"
input:poll()
print(player:prompt "jump", (latch.attach()))
