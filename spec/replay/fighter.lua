-- A fighting game's controls and move list.
local latch = require "latch"

local DECLARATION = {
  actions = {
    move = {
      "pad:leftstick",
      left = "key:left",
      right = "key:right",
      up = "key:up",
      down = "key:down",
    },
    punch = { "key:p", "pad:west" },
    kick = { "key:k", "pad:south" },
    slash = { "key:s", "pad:north" },
  },
  contexts = { pause = {} },
}
local BUTTONS = { P = "punch", K = "kick", S = "slash" }

local moves = latch.motion {
  direction = "move",
  buttons = BUTTONS,
  moves = {
    { "cyclone", "720P", window = 1 },
    { "piledriver", "360P", window = 0.5 },
    { "super", "236236P", window = 0.5 },
    { "grab", "63214K", window = 0.4 },
    { "uppercut", "623P" },
    { "fireball", "236P" },
    { "spin", "214K" },
    { "boom", "[4]6P" },
    { "flash", "[2]8K" },
    { "throw", "P+K" },
    { "lunge", "66S" },
    { "overhead", "6P" },
    { "sweep", "1K", "2K", "3K" },
    { "jab", "P" },
    { "kick", "K" },
    { "slash", "S" },
    { "dash", "66" },
    { "backdash", "44" },
    { "leap", "28" },
  },
}

local SIDES = { left = "147", right = "369", up = "789", down = "123" }

--- Holds the arrow keys of a numpad digit.
local function point(fake, digit)
  for _, side in ipairs { "left", "right", "up", "down" } do
    local method = SIDES[side]:find(tostring(digit)) and fake.press or fake.release
    method(fake, "key:" .. side)
  end
end

local MOTIONS = { "236", "623", "63214", "656", "6321478", "5", "28", ("1"):rep(50) .. "6" }

--- Gives a function that plays a step of random motions, with random taps among them.
local function masher(fake, random)
  local rest = ""
  return function()
    if rest == "" then rest = random:pick(MOTIONS) end
    if random:chance(0.7) then
      point(fake, tonumber(rest:sub(1, 1)))
      rest = rest:sub(2)
    end
    for _ = 1, random:chance(rest == "" and 0.8 or 0.05) and random:pick { 1, 1, 2 } or 0 do
      fake:tap(random:pick { "key:p", "key:p", "key:k", "key:s", "key:right" })
    end
  end
end

return {
  DECLARATION = DECLARATION,
  BUTTONS = BUTTONS,
  moves = moves,
  point = point,
  masher = masher,
}
