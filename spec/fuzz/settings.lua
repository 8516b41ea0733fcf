-- One run on a changed settings text. Loading never raises; a refusal changes nothing; what loads
-- is saved in a form that loads to the same. Says whether the text changed a setting.
local judge = require "spec.reliability.judge"
local mutate = require "spec.fuzz.mutate"
local subject = require "spec.fuzz.subject"

local FLAGS, LEVELS, SECONDS =
  { "true", "false" }, { "0", "0.1", ".3", "0.75", "1" }, { "0", "2e-1" }
local VALUES = {
  deadzone = LEVELS,
  outer = LEVELS,
  press = LEVELS,
  release = LEVELS,
  curve = { "0.01", "2" },
  scale = { "0", "1e9", "0.30000000000000004" },
  rate = { "1", "90" },
  shape = { "axial", "radial" },
  opposite = { "last", "neutral" },
  snapback = SECONDS,
  hold = SECONDS,
  within = SECONDS,
  gap = SECONDS,
  taps = { "1", "2", "2.0" },
  repeats = { "0.4, 0.1", "1,0.5" },
  toggle = FLAGS,
  carry = FLAGS,
  always = FLAGS,
  retrigger = FLAGS,
  invert_x = FLAGS,
  invert_y = FLAGS,
  linger = { "yes", "off" },
  ways = { "4", "8", "off" },
  turbo = { "0", "7,5" },
  cooldown = { "0", "500 ms" },
  scale_x = { "50%", "1,500" },
  scale_y = { "0", "2" },
  fine = FLAGS,
  space = { "player", "local", "world" },
  tighten = { "0", "5" },
  smooth = { "off", "1000" },
  ["gyro.scale"] = { "2.5", "0" },
  ["gyro.smooth"] = { "0", "8" },
  ["joy.deadzone"] = LEVELS,
  ["touch.ways"] = { "4", "8" },
  ["pad.deadzone"] = LEVELS,
  ["pad.outer"] = LEVELS,
  ["pad.press"] = LEVELS,
  ["pad.release"] = LEVELS,
  ["mouse.invert_y"] = FLAGS,
}
local WORDS =
  { "\n", "\r", "=", ",", "#", ";", ".", "-", "e999", "nan", "char:", "# latch settings 2", "%s" }

for word in ([[" ' “ ” [ ] : _ // rumble.strength= / joy: touch: gyro.]]):gmatch "[^ ]+" do
  WORDS[#WORDS + 1] = word
end

local OPTIONS = {}
for option in pairs(VALUES) do
  OPTIONS[#OPTIONS + 1] = option
end
table.sort(OPTIONS)

local expect = subject.expect
local player = subject.input:controls(subject.DECLARATION)
local twin = subject.input:controls(subject.DECLARATION)

local function write_line(random)
  if random:chance(0.6) then
    local option = random:pick(OPTIONS)
    return ("%s.%s = %s"):format(random:pick(player:actions()), option, random:pick(VALUES[option]))
  end
  local sources = {}
  for place = 1, random:integer(0, 3) do
    sources[place] = subject.source(random)
  end
  return random:pick(subject.TARGETS) .. " = " .. table.concat(sources, ", ")
end

local function write_text(random)
  local lines = { "# latch settings 1" }
  for place = 2, random:integer(2, 16) do
    lines[place] = write_line(random)
  end
  return mutate(random, table.concat(lines, "\n"), WORDS, 4)
end

local function settings_of(controls)
  local words = { controls:rumble_strength() }
  for _, name in ipairs(subject.TARGETS) do
    words[#words + 1] = table.concat(controls:bindings(name), " ")
  end
  for _, name in ipairs(controls:actions()) do
    for _, option in ipairs(OPTIONS) do
      local value = controls:get(name, option)
      for _, item in ipairs(type(value) == "table" and value or { value }) do
        -- Adding 0 makes a negative zero plain.
        words[#words + 1] = type(item) == "number" and ("%.17g"):format(item + 0)
          or judge.show(item)
      end
    end
  end
  return table.concat(words, "\n")
end

local DECLARED = settings_of(player)

local function check_problems(problems, text)
  local last, line_count = 1, select(2, text:gsub("[\r\n]", "")) + 1
  for _, problem in ipairs(problems) do
    expect(problem.line >= last and problem.line <= line_count, "problems in line order", text)
    expect(problem.message:find "^[^\n]+$", "a message of one line", text)
    last = problem.line
  end
end

return function(random)
  local text, before = write_text(random), player:save()
  local worked, problems, message = pcall(player.load, player, text)
  expect(worked, "no error, but got " .. tostring(problems), text)
  if not problems then
    expect(type(message) == "string" and player:save() == before, "a clean refusal", text)
    return false
  end
  check_problems(problems, text)
  local loaded = settings_of(player)
  expect(twin:load(player:save()), "what was saved to load", text)
  expect(settings_of(twin) == loaded, "what was saved to give the same settings", text)
  expect(twin:save() == player:save(), "a second save to change nothing", text)
  return loaded ~= DECLARED
end
