-- What the two Lua targets work on: Controls with every type of action, and all the source names.
local latch = require "latch"

local subject = {}

subject.DECLARATION = {
  actions = {
    jump = { "key:space", "pad:south" },
    turn = { "pad:leftstick.x", negative = "key:a", positive = "key:d" },
    move = { "pad:leftstick", left = "key:a", up = "key:w", deadzone = 0.2 },
    look = { "mouse:motion", "pad:rightstick", rate = 180 },
    zoom = { "mouse:wheel.y" },
  },
  contexts = { menu = { actions = { back = { "key:escape", hold = 0.5 } }, blocks = "bound" } },
}
subject.TARGETS =
  { "jump", "turn", "turn.negative", "move", "move.left", "look", "look.up", "zoom", "back" }

subject.input, subject.fake = latch.fake()

local FAMILIES = { { "char:z", "char:É", "char:+", "char:,", "char:#", "char:;", "char:=" } }
local input = subject.input
for _, each in ipairs {
  { "key:", input.keyboard },
  { "mouse:", input.mouse },
  { "touch:", input.touch },
  { "pad:", input.pads[1] },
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
