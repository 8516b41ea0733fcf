-- Reads the monkey's reports, and runs the lines that they end with.
local assert = require "luassert"
local latch = require "latch"

local reports = {}

local OPENING_LINES = 3

--- The report on a game that has to fail, and its lines.
function reports.of(options)
  local worked, report = pcall(latch.monkey, options)
  assert(not worked, "the monkey found nothing")
  local lines = {}
  for line in (report:match "do it again[^\n]*:\n\n(.*)" or ""):gmatch "[^\n]+" do
    lines[#lines + 1] = line
  end
  return report, lines
end

--- Pastes lines into a spec that has only the game's functions. Gives what it raises.
function reports.paste(lines, game)
  local globals = { latch = latch, new = game.new, update = game.update, state = game.state }
  local spec = assert(load(table.concat(lines, "\n"), "=pasted", "t", globals))
  local worked, message = pcall(spec)
  assert(not worked, "the pasted lines raised nothing:\n" .. table.concat(lines, "\n"))
  return message
end

--- Checks that a game fails with these words, and does so again from at most eight pasted calls.
function reports.finds(words, options)
  local report, lines = reports.of(options)
  assert.matches(words, report, 1, true)
  assert(lines[1] and #lines <= OPENING_LINES + 8, report)
  assert.matches(words, reports.paste(lines, options), 1, true)
  return table.concat(lines, "\n"), report
end

return reports
