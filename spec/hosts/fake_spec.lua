local latch = require "latch"
local pages = require "spec.docs.pages"
local support = require "spec.support.game"

local raises = support.raises

describe("an argument too many is refused by", function()
  local row = "\n| `(f[ae]%l+):([%l_]+)%((.-)%)`"
  for class, method, parameters in pages["docs/reference.md"]:gmatch(row) do
    it(class .. ":" .. method, function()
      local _, fake = latch[class == "feed" and "feed" or "fake"]()
      local pad, joystick = fake:plug(), fake:plug_joystick()
      local object = ({ fakeplug = pad, fakepad = pad, fakejoystick = joystick })[class] or fake
      local count = select(2, parameters:gsub("[%l_]+", ""))
      raises(method .. ' got an argument too many: "more"', function()
        object[method](object, (table.unpack or unpack)({ [count + 1] = "more" }, 1, count + 1))
      end)
    end)
  end

  it("a trigger, which has no y", function()
    local pad = select(2, latch.fake()):plug()
    raises("a trigger takes one value", function()
      pad:move("lefttrigger", 0, 1)
    end)
  end)
end)

describe("a fake", function()
  it("refuses the odd values that a feed takes", function()
    local _, fake = latch.fake()
    raises("x must be a number from -1 to 1", function()
      fake:plug():move("leftstick", -1.00003, 0)
    end)
  end)
end)

describe("a fake that is given a character", function()
  it("presses the key that a binding of it hears, in a layout not yet polled too", function()
    local game = support.new { actions = { undo = "char:z", ahead = "key:w", help = "char:?" } }
    game.fake:tap "char:z"
    game.fake:press "char:?"
    assert.same({ "help pressed", "undo pressed", "undo released" }, game.frame())
    game.fake:layout { w = "z", z = "w" }
    game.fake:press "char:Z"
    assert.same({ "ahead pressed", "undo pressed" }, game.frame())
  end)
end)
