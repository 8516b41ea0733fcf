-- Puts package.path back after loading latch, and then uses parts that load on use.
local latch = require "latch"
package.path = ""

local input, fake = latch.fake()
local player = input:controls { actions = { jump = "pad:south" } }
fake:plug({ kind = "playstation" }):tap "south"
input:poll()
print(player:prompt "jump", (pcall(require, "spec.support.words")))
