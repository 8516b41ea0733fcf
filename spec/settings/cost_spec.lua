local collect = require "spec.support.collect"
local latch = require "latch"
local shapes = require "spec.settings.shapes"

local MEBIBYTE = 1024 * 1024

--- The most bytes that loading a text takes at once, looked at every so many of Lua's instructions.
local function peak_bytes(text, counts_garbage)
  local player = latch.fake():controls(shapes.declaration(text))
  local before, peak = collect(), 0
  debug.sethook(function()
    if not counts_garbage then collectgarbage() end
    peak = math.max(peak, collectgarbage "count")
  end, "", 250000)
  local problems = player:load(text)
  debug.sethook()
  local after = collect()
  assert.is_table(problems)
  return (math.max(peak, after) - before) * 1024
end

describe("loading 1 MiB takes under 64 MiB, garbage included, for", function()
  for _, name in ipairs { "one junk letter", "chords of any key" } do
    it(name, function()
      local bytes = peak_bytes(shapes.text(name, MEBIBYTE), true)
      assert.is_true(bytes < 64 * MEBIBYTE, bytes)
    end)
  end
end)

-- Lua 5.1 has the largest tables.
local MOST_TIMES = (jit or _VERSION ~= "Lua 5.1") and 80 or 100

describe("loading holds a bounded multiple of the size of a shorter text, for", function()
  for name in pairs(shapes.LINES) do
    it(name, function()
      local text = shapes.text(name, MEBIBYTE / 32)
      local bytes = peak_bytes(text)
      assert.is_true(bytes <= MOST_TIMES * #text, bytes)
    end)
  end
end)

describe("a text with more than 1,000 problems", function()
  it("lists that many, counts the rest, and still applies and keeps its last lines", function()
    local player = latch.fake():controls { actions = { jump = "key:a" } }
    local rest = "y\njump = key:d\njump = key:c"
    local problems = player:load("jump = key:b\n" .. ("x\n"):rep(1001) .. rest)
    assert.equal(1002, #problems)
    assert.same({ line = 1, message = "line 1005 sets jump again" }, problems[1])
    assert.same({ line = 1001, message = 'expected "name = value", got "x"' }, problems[1001])
    assert.same(
      { line = 1002, message = "3 more were not applied, from this line on" },
      problems[1002]
    )
    assert.equal("# latch settings 1\njump = key:c\nx\ny\n", player:save())
  end)
end)
