-- Loads a seeded and mistyped text of settings on both builds, and then what the release saves from
-- it. The lines that the release reports are taken out, since they may have gained a meaning.
local declarations = require "spec.properties.declarations"
local generator = require "spec.support.random"
local mutate = require "spec.fuzz.mutate"
local stringx = require "pl.stringx"
local words = require "spec.support.words"
local written = require "spec.support.written"

local OPTIONS =
  words [[deadzone outer shape curve scale invert_x invert_y press release rate opposite
  snapback repeats taps gap hold within toggle retrigger carry always]]
local VALUES = words "0 0.1 0.30000000000000004 .75 1 2 1,0.5 0,5 true false axial last"
local SLIPS = { "\n", "\r", "=", ",", "#", ";", ".", "+", ":", '"', "char:", "\n \t\n" }

local function random_text(random, targets)
  local lines = {}
  for place = 1, random:integer(1, 30) do
    local target, sources = random:pick(targets), {}
    for index = 1, random:integer(0, 3) do
      sources[index] = declarations.binding(random, random:pick { target.kind, "button" })
    end
    lines[place] = random:pick {
      target.name .. " = " .. table.concat(sources, ", "),
      ("%s.%s = %s"):format(target.action, random:pick(OPTIONS), random:pick(VALUES)),
    }
  end
  return mutate(random, table.concat(lines, "\n"), SLIPS, 6)
end

local function without_problems(player, text)
  local lines = stringx.splitlines(text)
  repeat
    text = table.concat(lines, "\n")
    local problems = player:load(text) or {}
    for _, problem in ipairs(problems) do
      lines[problem.line] = ""
    end
  until not problems[1]
  return text
end

local function settings_of(player, targets)
  local answers = { player:save() }
  for _, target in ipairs(targets) do
    answers[target.name:gsub("%.", "_")] = player:bindings(target.name)
    for _, option in ipairs(OPTIONS) do
      answers[target.action .. "_" .. option] = player:get(target.action, option)
    end
  end
  return answers
end

local function answers_to(player, targets, path)
  local answers = { { player:load_file(path) }, settings_of(player, targets) }
  player:set(targets[1].action, "always", not player:get(targets[1].action, "always"))
  player:reset(targets[#targets].name)
  answers[#answers + 1] = player:save()
  return written(answers)
end

return function(old, new, seed, path)
  local random = generator.new(seed)
  local declaration, targets = declarations.random(random)
  local first, second =
    old.latch.fake():controls(declaration), new.latch.fake():controls(declaration)
  local function compare()
    local expected, got = answers_to(first, targets, path), answers_to(second, targets, path)
    if got == expected then return end
    error(("the settings of seed %d give\n%s\nand not\n%s"):format(seed, got, expected), 0)
  end
  local text = without_problems(first, random_text(random, targets))
  assert(require("pl.utils").writefile(path, text, true))
  compare()
  assert(first:save_file(path, { overwrite = true }))
  compare()
  os.remove(path)
end
