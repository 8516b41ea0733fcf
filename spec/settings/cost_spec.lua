local collect = require "spec.support.collect"
local latch = require "latch"
local shapes = require "spec.settings.shapes"

-- Tables grow by doubling, so a part that is a power of two takes the same share of the memory.
local TEXT_BYTES, MOST_BYTES_A_BYTE = 1024 * 1024 / 32, 64

--- The most KiB that `work` has in use at once, looked at every so many of Lua's instructions.
local function peak_kibibytes(work)
  local before, peak = collect(), 0
  if jit then jit.off() end
  debug.sethook(function()
    collectgarbage()
    peak = math.max(peak, collectgarbage "count")
  end, "", 50000)
  local result = work()
  debug.sethook()
  if jit then jit.on() end
  return math.max(peak, collect()) - before, result
end

describe("loading takes at most 64 times the size of the text, for", function()
  for name in pairs(shapes.LINES) do
    it(name, function()
      local text = shapes.text(name, TEXT_BYTES)
      local player = latch.fake():controls(shapes.declaration(text))
      local kibibytes, problems = peak_kibibytes(function()
        return player:load(text)
      end)
      assert.is_table(problems)
      assert.is_true(kibibytes * 1024 <= MOST_BYTES_A_BYTE * TEXT_BYTES, kibibytes)
    end)
  end
end)
