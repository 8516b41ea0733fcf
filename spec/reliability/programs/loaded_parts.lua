-- Plays as a small game would, and names the rarer parts that were loaded for it.
local RARE = "host.feed player.seats player.prompts player.rebinding player.storing player.tuning "
  .. "moves.motion source.joysticks settings.loading tools.monkey.monkey tools.audit.audit"

local function print_loaded()
  local loaded = {}
  for name in RARE:gmatch "%S+" do
    assert(require("pl.path").package_path("latch." .. name))
    if package.loaded["latch." .. name] then loaded[#loaded + 1] = name end
  end
  print(table.concat(loaded, " "))
end

local input, fake = require("latch").fake()
local player = input:controls { actions = { jump = { "key:space", "pad:south" } } }
fake:tap "key:space"
input:poll()
assert(player:pressed "jump")
print_loaded()
player:prompt "jump"
print_loaded()
