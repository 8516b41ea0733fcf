-- One run on a changed source name. It is refused clearly and changes nothing, or it is bound, and
-- its canonical spelling then survives being bound, saved and loaded. Says whether it was bound.
local judge = require "spec.reliability.judge"
local mutate = require "spec.fuzz.mutate"
local subject = require "spec.fuzz.subject"

local WORDS = {
  "+",
  ":",
  ".",
  "key:",
  "char:",
  "pad:",
  "mouse:",
  "any",
  ".x",
  ".left",
  "shift+",
  "joy:",
  "gyro:",
  "touch:",
  "/",
  "0",
  "9",
  ".rising",
}

local input, fake, expect = subject.input, subject.fake, subject.expect
local player, twin = input:controls(subject.DECLARATION), input:controls(subject.DECLARATION)

local function attempt(object, method, ...)
  return judge.attempt(method .. judge.show { ... }, object[method], judge.pack(object, ...))
end

local function check_bound(name, written)
  local canonical = player:bindings(name)[1]
  expect(#player:bindings(name) == 1, "one binding", written)
  player:bind(name, canonical)
  expect(#player:bindings(name) == 1, "the canonical spelling to be the same source", written)
  expect(input:label(written) == input:label(canonical), "one label for both", written)
  expect(#twin:load(player:save()) == 0, "its settings to load", written)
  expect(twin:bindings(name)[1] == canonical, "its settings to give it back", written)
  local is_absent = (canonical:match "[:+](%x+)/[^+]*$" or "046dc24f") ~= "046dc24f"
  expect(is_absent or type(player:prompt(name)) == "string", "a prompt", written)
  player:conflicts("jump", written)
end

local function offer_elsewhere(random, written)
  local device =
    random:pick { input.keyboard, input.mouse, input.touch, input.pads[1], input:device "joy1" }
  attempt(device, random:pick { "down", "value", "vector" }, (written:gsub("^%a+:", "")))
  attempt(fake, "tap", written)
  local started = attempt(player, "capture", { cancel = written })
  if started then started[1]:cancel() end
  input:poll()
end

return function(random)
  local name, written =
    random:pick(subject.TARGETS), mutate(random, subject.source(random), WORDS, 2)
  player:unbind(name:match "^[^.]*")
  player:unbind(name)
  local is_bound = attempt(player, "bind", name, written) ~= nil
  if is_bound then check_bound(name, written) end
  expect(is_bound or #player:bindings(name) == 0, "a refusal to change nothing", written)
  offer_elsewhere(random, written)
  player:reset()
  return is_bound
end
