-- Short timelines for rules that the random ones rarely reach.
local game_of = require "spec.support.game"

local near = game_of.near

describe("opposite directions", function()
  local function turning(opposite)
    local turn = { "pad:leftstick.x", negative = { "key:a", "key:left" }, positive = "key:d" }
    turn.opposite = opposite
    return game_of.new { actions = { turn = turn } }
  end

  local function with_three_keys(opposite)
    local game = turning(opposite)
    for _, key in ipairs { "key:a", "key:d", "key:left" } do
      game.fake:press(key)
    end
    game.frame()
    return game
  end

  it("are not settled by a stick that drifts beside the keys", function()
    local game = turning "last"
    game.fake:press "key:a"
    game.fake:press "key:d"
    game.fake:plug():move("leftstick", -0.3, 0)
    game.frame()
    near({ 1 }, game.player:value "turn")
  end)

  it("go back to the newest key that is still held", function()
    local game = with_three_keys "last"
    near({ -1 }, game.player:value "turn")
    game.fake:release "key:left"
    game.frame()
    near({ 1 }, game.player:value "turn")
  end)

  it("do not take a held key for new when it is bound again under another name", function()
    local game = turning "last"
    game.player:bind("turn.negative", "key:lshift")
    game.fake:press "key:lshift"
    game.fake:press "key:d"
    game.frame()
    game.player:bind("turn.negative", "key:shift")
    assert.same({}, game.frame())
    near({ 1 }, game.player:value "turn")
  end)

  it("stay with the first key when a second one joins its side", function()
    near({ -1 }, with_three_keys("first").player:value "turn")
  end)
end)

describe("two bindings of the same length", function()
  it("leave the value with one, however the other's length rounds", function()
    local game = game_of.new { actions = { move = { "pad:leftstick", "pad:rightstick" } } }
    local pad = game.fake:plug()
    pad:move("leftstick", -1, -1)
    for degrees = 0, 90 do
      pad:move("rightstick", 1, math.tan(math.rad(degrees / 2)))
      game.frame()
      near({ -0.7071, -0.7071 }, game.player:vector "move")
    end
  end)
end)

describe("a chord's modifier", function()
  it("counts on either spelling, though it went down while withheld", function()
    for _, modifier in ipairs { "key:ctrl", "key:lctrl" } do
      local game = game_of.new { actions = { save = { modifier .. "+s" }, walk = { "key:s" } } }
      game.input:withhold { "keyboard" }
      game.fake:press "key:lctrl"
      game.frame()
      game.input:withhold {}
      game.fake:press "key:s"
      assert.same({ "save pressed" }, game.frame())
    end
  end)

  it("is never its own trigger", function()
    for _, chord in ipairs { "key:ctrl+any", "key:lctrl+any", "key:any+ctrl", "key:ctrl+rctrl" } do
      local game = game_of.new { actions = { both = { chord } } }
      game.fake:tap "key:rctrl"
      game.fake:press "key:lctrl"
      assert.same({}, game.frame())
      game.fake:press "key:rctrl"
      assert.same({ "both pressed" }, game.frame())
    end
  end)
end)

describe("a layer that hides a whole action", function()
  local declaration = {
    actions = { jump = { "key:space" }, look = { "pad:rightstick", type = "delta" } },
    contexts = { menu = {} },
  }

  it("drops its unspent press though focus was lost in between", function()
    local game = game_of.new(declaration)
    game.fake:tap "key:space"
    game.fake:focus(false)
    game.fake:focus(true)
    assert.same({ "jump pressed", "jump released" }, game.frame())
    game.player:push "menu"
    assert.same({}, game.step())
    game.player:pop()
    game.frame()
    assert.is_false(game.player:take("jump", math.huge))
  end)

  it("drops the unseen motion of a stick that is short of the press point", function()
    local game = game_of.new(declaration)
    game.fake:plug():move("rightstick", 0.5, 0)
    game.frame(10)
    game.player:push "menu"
    game.step(function()
      near({ 0, 0 }, game.player:vector "look")
    end)
  end)
end)

describe("a stick that is short of the press point", function()
  it("is not carried down by a switch that has nothing to do with it", function()
    local game = game_of.new {
      actions = { turn = { "pad:leftstick.x", carry = true } },
      contexts = { hints = { blocks = "none" } },
    }
    local pad = game.fake:plug()
    pad:move("leftstick", 0.58, 0)
    game.frame()
    game.player:push "hints"
    game.frame()
    assert.is_false(game.player:down "turn")
    pad:move("leftstick", 1, 0)
    assert.same({ "turn pressed", "turn.positive pressed" }, game.frame())
  end)
end)

describe("a trigger that was pulled before its pad was withheld", function()
  it("reads 0 from the moment it comes up", function()
    local game = game_of.new { actions = { fire = { "pad:righttrigger" } } }
    local pad = game.fake:plug()
    pad:move("righttrigger", 1)
    game.frame()
    game.input:withhold { "pads" }
    pad:move("righttrigger", 0.3)
    assert.same({ "fire released" }, game.frame())
    near({ 0 }, game.player:value "fire")
  end)
end)

describe("a layer that hides one binding of a delta", function()
  it("leaves it its motion while another binding moves it", function()
    local game = game_of.new({
      actions = { pan = { "pad:leftstick.x", positive = "key:d", type = "delta" } },
      contexts = { map = { blocks = { "pads" } } },
    }, { hz = 10 })
    game.fake:press "key:d"
    game.fake:plug():move("leftstick", 1, 0)
    game.frame(100)
    game.player:push "map"
    local pans = game.steps(function()
      return game.player:value "pan"
    end)
    near({ 0.2 }, pans[1])
  end)
end)

describe("a source that is both in the list part and a direction", function()
  it("keeps its place in the order of presses when the action gets another binding", function()
    local turn = { "pad:dpad.x", negative = "pad:dpad.left", positive = "pad:dpad.left" }
    turn.opposite = "last"
    local game = game_of.new { actions = { turn = turn } }
    game.fake:plug():press "dpad.left"
    game.frame()
    local before = game.player:value "turn"
    game.player:bind("turn", "pad:rightstick.x")
    assert.same({}, game.frame())
    assert.equal(before, game.player:value "turn")
  end)
end)

describe("a gesture's limit", function()
  it("lets a second tap come at the very end of the gap, and no later", function()
    for gap, edges in pairs { [100] = { "dash pressed" }, [101] = {} } do
      local game = game_of.new { actions = { dash = { "key:a", taps = 2, gap = 0.1 } } }
      game.fake:tap "key:a"
      game.wait(gap)
      game.fake:press "key:a"
      assert.same(edges, game.frame())
    end
  end)
end)

describe("debounced keys that come up at one instant", function()
  it("are released in the order in which they did", function()
    local game = game_of.new({}, { debounce = 0.025 })
    local keys = { "key:m", "key:z", "key:a" }
    for _, verb in ipairs { "press", "release" } do
      game.frame()
      for _, key in ipairs(keys) do
        game.fake[verb](game.fake, key)
      end
    end
    game.frame(25)
    assert.same(keys, game_of.listed(game.input:events(), "source"))
  end)
end)

describe("a stick that swung across before its action could see it", function()
  local declaration = { contexts = { menu = { actions = { back = { "pad:leftstick.left" } } } } }
  declaration.contexts.menu.actions.back.snapback = 0.05

  for how, withheld in pairs { hidden = {}, withheld = { "pads" } } do
    it("is no press when the snapback runs out, having been " .. how, function()
      local game = game_of.new(declaration)
      local pad = game.fake:plug()
      if how == "withheld" then game.player:push "menu" end
      game.input:withhold(withheld)
      pad:move("leftstick", 1, 0)
      pad:move("leftstick", -1, 0)
      game.frame()
      if how == "hidden" then game.player:push "menu" end
      game.input:withhold {}
      assert.same({}, game.frame(100))
    end)
  end
end)

describe("a gyro's smoothing", function()
  it("ends with its pad, though it had given the action nothing", function()
    local function tilt_after(yaw)
      local game = game_of.new { actions = { tilt = { "gyro:aim.y", smooth = 100 } } }
      local pad = game.fake:plug()
      pad:gyro(0, yaw, 0, 0.004)
      pad:unplug()
      game.fake:plug():gyro(-20, 0, 0, 0.004)
      game.frame()
      return game.player:value "tilt"
    end
    assert.equal(tilt_after(0), tilt_after(-20))
  end)
end)

describe("a change to an action", function()
  it("keeps the way that a d-pad and nav together had chosen", function()
    local move = { "pad:dpad", "pad:nav", ways = 4 }
    local game = game_of.new { contexts = { map = { actions = { move = move } } } }
    local pad = game.fake:plug()
    pad:move("leftstick", 1, 0)
    pad:press "dpad.up"
    game.frame()
    game.player:push "map"
    game.frame()
    near({ 0, -1 }, game.player:vector "move")
    game.player:bind("move.right", "key:d")
    game.frame()
    near({ 0, -1 }, game.player:vector "move")
  end)
end)

describe("presses from more sources than are told apart", function()
  it("are all hidden by a context, though their pads have gone", function()
    local game = game_of.new {
      actions = { jump = "pad:south" },
      contexts = { menu = { blocks = { "pads" } } },
    }
    for _ = 1, 12 do
      game.fake:plug():tap "south"
    end
    local last = game.fake:plug()
    last:tap "south"
    last:unplug()
    game.frame()
    game.player:push "menu"
    game.frame()
    assert.is_false(game.player:take("jump", 1))
  end)
end)
