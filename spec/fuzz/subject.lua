-- What the two Lua targets work on: Controls with every type of action, and all the source names.
local latch = require "latch"

local subject = {}

subject.DECLARATION = {
  actions = {
    jump = { "key:space", "pad:south" },
    turn = { "pad:leftstick.x", negative = "key:a", positive = "key:d" },
    move = { "pad:leftstick", left = "key:a", up = "key:w", deadzone = 0.2 },
    look = { "mouse:motion", "pad:rightstick", rate = 180 },
    aim = { "gyro:aim", "pad:flick", "touch:pan", gyro = { smooth = 5 } },
    gas = { "joy:046dc24f/axis2.rising", "touch:a", fine = true },
    zoom = { "mouse:wheel.y" },
  },
  contexts = { menu = { actions = { back = { "key:escape", hold = 0.5 } }, blocks = "bound" } },
}
subject.TARGETS = {
  "jump",
  "turn",
  "turn.negative",
  "move",
  "move.left",
  "look",
  "look.up",
  "zoom",
  "back",
  "aim",
  "gas",
}

subject.input, subject.fake = latch.fake()
subject.input:zones {
  a = { type = "button", x = 0, y = 0, width = 40, height = 40 },
  walk = { type = "stick", x = 40, y = 0, width = 40, height = 40 },
  cross = { type = "dpad", x = 80, y = 0, width = 40, height = 40 },
  pan = { type = "drag", x = 120, y = 0, width = 40, height = 40 },
}
subject.fake:plug_joystick { vendor = 0x046d, product = 0xc24f }
subject.input:poll()

local FAMILIES = {
  { "char:z", "char:É", "char:+", "char:,", "char:#", "char:;", "char:=" },
  { "gyro:aim", "gyro:aim.x", "gyro:aim.up", "pad:flick", "pad:swipe" },
}
local input = subject.input
for _, each in ipairs {
  { "key:", input.keyboard },
  { "mouse:", input.mouse },
  { "touch:", input.touch },
  { "pad:", input.pads[1] },
  { "joy:", input:device "joy1" },
  { "joy:046DC24F/", input:device "joy1" },
} do
  local names = {}
  for place, name in ipairs(each[2]:sources()) do
    names[place] = each[1] .. name
  end
  FAMILIES[#FAMILIES + 1] = names
end

--- A source, or a chord of up to five that need not go together.
function subject.source(random)
  local written = random:pick(random:pick(FAMILIES))
  for _ = 1, random:chance(0.3) and random:integer(1, 4) or 0 do
    local modifier = random:chance(0.5) and random:pick { "key:ctrl", "key:shift", "key:lalt" }
    written = (modifier or random:pick(random:pick(FAMILIES))) .. "+" .. written
  end
  return written
end

--- Raises unless `holds`, showing the text that led there.
function subject.expect(holds, what, text)
  if not holds then error(("expected %s, for %q"):format(what, text), 2) end
end

return subject
