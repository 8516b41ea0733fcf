local collect = require "spec.support.collect"
local latch = require "latch"
local raises = require("spec.support.game").raises

describe("opening and closing", function()
  for words, options in pairs {
    ['unknown option "hx" (did you mean "hz"?)'] = { hx = 60 },
    ["hz must be a number from 1 to 10000, got 0"] = { hz = 0 },
    ["hz must be a number from 1 to 10000, got NaN"] = { hz = 0 / 0 },
    ['hz must be a number from 1 to 10000, got "60"'] = { hz = "60" },
    ["max_steps must be a whole number, got 1.5"] = { max_steps = 1.5 },
    ["debounce must be a number from 0 to 10, got -1"] = { debounce = -1 },
    ["background must be a boolean, got 1"] = { background = 1 },
    ['unknown option "titel" (did you mean "title"?)'] = { window = { titel = "x" } },
    ["width must be a number from 1 to 16384"] = { window = { width = 0 } },
    ["options must be a table"] = 60,
  } do
    it("says: " .. words, function()
      raises(words, function()
        latch.fake(options)
      end)
    end)
  end

  it("leaves the window to the host", function()
    raises("attach opens no window", function()
      latch.attach { window = {} }
    end)
  end)

  it("gives a fake the window that is asked for", function()
    assert.is_nil(latch.fake():window())
    assert.same({ 320, 200 }, { latch.fake({ window = { "Demo", 320, 200 } }):window() })
  end)

  it("closes once, and raises on any use after that", function()
    local input, fake = latch.fake()
    local player = input:controls { actions = { jump = { "key:space" } } }
    assert.is_true(input:close())
    assert.is_true(input:close())
    for _, use in ipairs {
      function()
        input:poll()
      end,
      function()
        player:down "jump"
      end,
      function()
        input.keyboard:down "a"
      end,
      function()
        fake:tap "key:a"
      end,
    } do
      raises("attempt to use a closed input", use)
    end
  end)

  it("closes one Controls and leaves the others", function()
    local input, fake = latch.fake()
    local declaration = { actions = { jump = { "key:space" } } }
    local first, second = input:controls(declaration), input:controls(declaration)
    first:close()
    fake:press "key:space"
    input:poll()
    assert.is_true(second:pressed "jump")
    raises("attempt to use a closed controls", function()
      first:pressed "jump"
    end)
  end)

  it("keeps an input alive for as long as one of its objects is", function()
    local _, fake = latch.fake()
    local keyboard = latch.fake().keyboard
    collect()
    fake:tap "key:a"
    assert.is_false(keyboard:down "a")
  end)

  it("tells a dot from a colon", function()
    local input = latch.fake()
    raises("self must be a latch input, got no value (call methods with a colon)", function()
      input.poll()
    end)
  end)

  if _VERSION ~= "Lua 5.1" then
    it("closes at the end of a block", function()
      local input = latch.fake()
      assert(load "local input <close> = ...")(input)
      raises("attempt to use a closed input", function()
        input:poll()
      end)
    end)
  end
end)
