local latch = require "latch"
local raises = require("spec.support.game").raises

local function declare(declaration)
  local controls = latch.fake():controls(declaration)
  return controls
end

local function refuses(words, declaration)
  it("is refused with: " .. words, function()
    raises(words, function()
      declare(declaration)
    end)
  end)
end

local function many(count, make)
  local items = {}
  for number = 1, count do
    local key, value = make(number)
    items[key] = value
  end
  return items
end

describe("a declaration", function()
  it("gives each action the type that follows from its bindings", function()
    local types = {
      button = { { "key:a" }, { "pad:lefttrigger" }, { "mouse:wheel.up" }, {}, "key:a" },
      axis = {
        { "pad:leftstick.x" },
        { negative = "key:a" },
        { "pad:righttrigger", type = "axis" },
      },
      vector = { { "pad:dpad" }, { up = { "key:w", "key:up" } }, { type = "vector" } },
      delta = { { "mouse:motion", "pad:rightstick" }, { "mouse:wheel.y" }, { type = "delta" } },
    }
    for expected, declarations in pairs(types) do
      for _, action in ipairs(declarations) do
        assert.equal(expected, declare({ actions = { act = action } }):get("act", "type"))
      end
    end
  end)

  it("is copied", function()
    local input, fake = latch.fake()
    local declaration = { actions = { jump = { "key:space" } }, devices = { "keyboard" } }
    local player = input:controls(declaration)
    declaration.actions.jump[1], declaration.devices[1] = "key:j", "mouse"
    player:reset "jump"
    fake:press "key:space"
    input:poll()
    assert.is_true(player:pressed "jump")
  end)

  it("may be as large as the limits", function()
    local actions = many(4096, function(number)
      return "act" .. number, { "key:a" }
    end)
    actions.act1 = many(64, function(number)
      return number, "key:ctrl+shift+alt+" .. latch.fake().keyboard:sources()[number + 30]
    end)
    local contexts = many(64, function(number)
      return "layer" .. number, {}
    end)
    assert.equal(4096, #declare({ actions = actions, contexts = contexts }):actions())
  end)

  refuses('unknown option "action" (did you mean "actions"?)', { action = {} })
  refuses('"jump" in the declaration; there are: actions, contexts, devices', { jump = {} })
  refuses('unknown option "confirm" in context menu', { contexts = { menu = { confirm = {} } } })
  refuses('(did you mean "pads"?)', { devices = { "pad" } })
  refuses('unknown device "pad17"', { devices = { "pad17" } })
  refuses('must be a Lua identifier, got "move left"', { actions = { ["move left"] = {} } })
  refuses(
    'unknown option "block" (did you mean "blocks"?)',
    { contexts = { menu = { block = "all" } } }
  )
  refuses('"all", "bound" or "none", got "some"', { contexts = { menu = { blocks = "some" } } })
  refuses('action "jump" is declared twice', {
    actions = { jump = {} },
    contexts = { menu = { actions = { jump = {} } } },
  })
  refuses("at most 4096 actions", {
    actions = many(4097, function(number)
      return "act" .. number, {}
    end),
  })
  refuses("at most 64 contexts", {
    contexts = many(65, function(number)
      return "layer" .. number, {}
    end),
  })

  for words, action in pairs {
    ['action "act": unknown source "key:spcae" (did you mean "key:space"?)'] = { "key:spcae" },
    ['(did you mean "key:return"?)'] = { "key:enter" },
    ['(did you mean "key:slash"?)'] = { "key:?" },
    ['(did you mean "key:gui"?)'] = { "key:cmd+s" },
    ['(did you mean "key:ctrl+s"?)'] = { "key:ctrl-s" },
    ['(did you mean "mouse:left"?)'] = { "mouse:1" },
    ['(did you mean "pad:leftshoulder"?)'] = { "pad:LB" },
    ['"sc:w" needs another prefix: key:, char:'] = { "sc:w" },
    ["`devices` says which pads are heard"] = { "pad1:south" },
    ['"space" needs a prefix'] = { "space" },
    ["char: takes one printed character"] = { "char:ab" },
    ["a source must be a string"] = { 5 },
    ["must be a list with no gaps"] = { [1] = "key:a", [3] = "key:b" },
    ["a chord has at most 4 sources"] = { "key:a+b+c+d+e" },
    ["a chord has key:a twice"] = { "key:a+a" },
    ["mouse:wheel.up cannot be held"] = { "mouse:wheel.up+left" },
    ["a char: source can only come last"] = { "char:a+key:b" },
    ['unknown option "dedzone" (did you mean "deadzone"?)'] = { dedzone = 0.1 },
    ["deadzone must be a number from 0 to 1, got NaN"] = { deadzone = 0 / 0 },
    ["deadzone must be below outer"] = { deadzone = 0.5, outer = 0.5 },
    ["a stick's default: give deadzone too"] = { "pad:righttrigger", outer = 0.2 },
    ["release must not be above press"] = { press = 0.3, release = 0.4 },
    ['shape must be "radial" or "axial", got "square"'] = { shape = "square" },
    ['toggle must be true, false or "tap", got 1'] = { toggle = 1 },
    ["taps must be a whole number"] = { taps = 1.5 },
    ["repeats must be a delay and an interval"] = { repeats = 0.4 },
    ["hold and within cannot be combined"] = { hold = 1, within = 1 },
    ["carry and taps cannot be combined"] = { carry = true, taps = 2 },
    ["within and repeats cannot be combined"] = { within = 1, repeats = { 1, 1 } },
    ["gap has no meaning without taps"] = { gap = 0.2 },
    ["hold has no meaning for an action of type vector"] = { "pad:dpad", hold = 1 },
    ["rate has no meaning for an action of type button"] = { rate = 2 },
    ["mouse:motion is a delta"] = { "mouse:motion", type = "vector" },
    ["pad:dpad has two axes and the action one"] = { "pad:dpad", type = "axis" },
    ["key:a has no direction"] = { "key:a", "pad:dpad" },
    ["pad:dpad.x is no button"] = { left = "pad:dpad.x" },
    ["negative is no direction of this vector"] = { left = "key:a", negative = "key:b" },
    ["at most 64 bindings"] = many(65, function(number)
      return number, "key:a"
    end),
  } do
    refuses(words, { actions = { act = action } })
  end
end)
