-- What a change of the Controls does to the sources that are held.
local support = require "spec.support.game"

local near = support.near

describe("a chord's modifier", function()
  it("counts on either spelling, though it went down while withheld", function()
    for _, modifier in ipairs { "key:ctrl", "key:lctrl" } do
      local game = support.new { actions = { save = { modifier .. "+s" }, walk = { "key:s" } } }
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
      local game = support.new { actions = { both = { chord } } }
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
    local game = support.new(declaration)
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
    local game = support.new(declaration)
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
    local game = support.new {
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
    local game = support.new { actions = { fire = { "pad:righttrigger" } } }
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
    local game = support.new({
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

describe("a stick that swung across before its action could see it", function()
  local declaration = { contexts = { menu = { actions = { back = { "pad:leftstick.left" } } } } }
  declaration.contexts.menu.actions.back.snapback = 0.05

  for how, withheld in pairs { hidden = {}, withheld = { "pads" } } do
    it("is no press when the snapback runs out, having been " .. how, function()
      local game = support.new(declaration)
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
      local game = support.new { actions = { tilt = { "gyro:aim.y", smooth = 100 } } }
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
    local game = support.new { contexts = { map = { actions = { move = move } } } }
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
    local game = support.new {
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

describe("a press that a push has dropped", function()
  it("has no release either, though a source that stays visible ended it", function()
    local game = support.new {
      actions = { move = { down = "pad:dpad.down", up = "key:w" } },
      contexts = { car = { blocks = { "pads" } } },
    }
    game.fake:plug():press "dpad.down"
    game.fake:press "key:w"
    game.frame()
    game.player:push "car"
    assert.same({ "move.up pressed" }, game.step())
  end)
end)
