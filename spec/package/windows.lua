-- What differs on Windows besides the keyboard: pads and files. .ci/windows runs it, without
-- busted, in an empty folder.
local latch = require "latch"
local pads = require "spec_pads"

local declaration = {
  actions = { jump = { "key:space", "pad:south" }, move = { "pad:leftstick" } },
}

local function expect(what, expected, found)
  assert(found == expected, ("%s: expected %s, found %s"):format(what, expected, found))
end

do
  local input = assert(latch.open {})
  local player = input:controls(declaration)
  local pad = pads.plug "Virtual pad"
  input:poll()
  expect("connected", true, input.pads[1]:connected())

  pad:button("a", true)
  pads.update()
  pad:button("a", false)
  pad:axis("leftx", 32767)
  pads.update()
  input:poll()
  expect("presses", 1, player:press_count "jump")
  expect("releases", 1, player:release_count "jump")
  expect("stick", 1, (player:vector "move"))

  pad:unplug()
  input:poll()
  expect("cancelled by unplugging", true, player:cancelled "move.right")
  input:close()
  print "a virtual pad was tapped between polls, pushed and unplugged"
end

for _, path in ipairs { "settings.ini", "réglages 設定.ini" } do
  local player = latch.fake({}):controls(declaration)
  for _, key in ipairs { "key:j", "key:k" } do
    player:rebind("jump", key)
    assert(player:save_file(path))
  end

  local returning = latch.fake({}):controls(declaration)
  expect("problems", 0, #assert(returning:load_file(path)))
  expect("settings", player:save(), returning:save())
  expect("the last key", "key:k", returning:save():match "key:%a")
  expect("saving into a missing folder", nil, (player:save_file("missing/" .. path)))
end
print "save_file replaced an existing file, also under a name outside ASCII"
