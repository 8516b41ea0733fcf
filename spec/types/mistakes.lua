-- A game for lua-language-server to check, and never to run. `.ci/run types` wants a warning on
-- each line that ends in a comment, and on no other.
local latch = require "latch"

local input = assert(latch.open { window = { title = "Demo" } })
local player = input:controls {
  actions = { move = { "pad:leftstick", left = "key:a", pad = { deadzone = 0.2 }, fine = true } },
  contexts = { chat = { blocks = "keyboard", actions = { send = "key:return" } } },
  devices = { "keyboard", "pad16" },
}
local items = { { label = "Play", anything = true } }
local menu = player:menu(items, { wrap = true, bindings = { choose = { "key:z", hold = 1 } } })
for event in input:events "pads" do
  player:assign { "keyboard", event.device }
end

latch.open { windw = { title = "Demo" } } -- a misspelt option
latch.open { hz = "60" } -- an option of the wrong type
input:controls { jump = { "key:space" } } -- an action outside `actions`
input:controls { actions = { move = { "pad:dpad", deadzon = 0.2 } } } -- a misspelt option
input:controls { actions = { fire = { "key:x", toggle = "yes" } } } -- a word for a boolean
input:controls { actions = { move = { "pad:dpad", shape = "round" } } } -- no such choice
input:controls { devices = { "keyboard", "gamepad1" } } -- no such device
input:controls { contexts = { pause = { blocks = "everything" } } } -- no such choice
input:pressed "move" -- the wrong object
player:presed "move" -- a misspelt method
player:pressed() -- a missing argument
player.pressed "move" -- a dot for a colon
player:assign { "gamepad" } -- no such device
player:bindings("move", "gamepad") -- no such family
player:prompt("move", "ps4") -- no such kind of pad
player:menu(items, { wrap = "yes" }) -- an option of the wrong type
player:menu(items, { colums = 3 }) -- a misspelt option
player:menu(items, { bindings = { choose = { "key:z", hold = "long" } } }) -- a word for a number
for event in menu:update() do
  print(event.itme) -- a misspelt field
end

---@type latch.EventKind[], latch.Reason[], latch.RequestKind[]
local kinds, reasons, requests = { "quit" }, { "expired" }, { "clipboard" }
return kinds, reasons, requests
