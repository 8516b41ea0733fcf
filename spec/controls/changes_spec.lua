local support = require "spec.support.game"
local listed, near = support.listed, support.near

describe("a change to an action", function()
  local CHANGES = {
    set = { "scale", 1 },
    bind = { "pad:dpad" },
    unbind = { "pad:leftstick" },
    reset = {},
  }

  local function change(player, verb, action)
    player[verb](player, action, (table.unpack or unpack)(CHANGES[verb]))
  end

  for verb in pairs(CHANGES) do
    it("by " .. verb .. " gives its chord no key that has an owner", function()
      local game = support.new {
        actions = { move = { down = "key:s" }, pan = { down = "key:ctrl+s", carry = true } },
      }
      game.player:set("pan", "curve", 2)
      game.fake:press "key:s"
      game.fake:press "key:lctrl"
      assert.same({ "move pressed", "move.down pressed" }, game.step())
      change(game.player, verb, "pan")
      assert.same({}, game.step())
      near({ 0, 1 }, game.player:vector "move")
      near({ 0, 0 }, game.player:vector "pan")
    end)

    it("by " .. verb .. " gives it no key that a chord has, or that was withheld", function()
      local game = support.new {
        actions = { move = { down = "key:s", left = "key:a" }, save = "key:ctrl+s" },
      }
      game.player:set("move", "curve", 2)
      game.fake:press "key:lctrl"
      game.fake:press "key:s"
      game.fake:release "key:lctrl"
      assert.same({ "save pressed" }, game.step())
      game.input:withhold { "keyboard" }
      game.fake:press "key:a"
      game.step()
      game.input:withhold {}
      change(game.player, verb, "move")
      assert.same({}, game.step())
      near({ 0, 0 }, game.player:vector "move")
    end)
  end

  it("leaves the actions on one key listed in the order of their names", function()
    local game = support.new { actions = { first = "key:a", second = "key:a", third = "key:b" } }
    game.player:bind("third", "key:a")
    for _, action in ipairs { "second", "third", "first" } do
      game.player:set(action, "scale", 2)
      game.fake:press "key:a"
      game.frame()
      assert.same({ "first", "second", "third" }, listed(game.player:events(), "action"))
      game.fake:release "key:a"
      game.frame()
      assert.same({ "first", "second", "third" }, listed(game.player:events(), "action"))
    end
  end)

  it("leaves a hold that is under way its time", function()
    local game = support.new { actions = { swap = { "key:r", hold = 0.2 } } }
    game.fake:press "key:r"
    assert.same({}, game.frame(150))
    game.player:bind("swap", "key:t")
    assert.same({ "swap pressed" }, game.frame(60))
  end)

  it("picks up what is held if it switches carry on", function()
    local game = support.new { actions = { run = "key:lshift" }, contexts = { menu = {} } }
    game.player:push "menu"
    game.fake:press "key:lshift"
    game.step()
    game.player:pop()
    game.player:set("run", "carry", true)
    assert.same({}, game.step())
    assert.is_true(game.player:down "run")
  end)

  it("applies a new dead zone to a stick that is held, with no press", function()
    local game = support.new { actions = { lean = { "pad:leftstick.x", deadzone = 0.5 } } }
    game.fake:plug():move("leftstick", 0.6, 0)
    assert.same({}, game.step())
    game.player:set("lean", "deadzone", 0)
    assert.same({}, game.step())
    near({ 0.6 }, game.player:value "lean")
  end)
end)

describe("a modifier that was withheld", function()
  for _, case in ipairs { { "mouse", "mouse:left" }, { "pads", "pad:south" } } do
    it("makes no chord, if it is " .. case[2], function()
      local game = support.new { actions = { chord = case[2] .. "+key:a", plain = "key:a" } }
      local pad = game.fake:plug()
      game.input:withhold { case[1] }
      game.fake:press "mouse:left"
      pad:press "south"
      game.fake:press "key:a"
      assert.same({ "plain pressed" }, game.step())
    end)
  end

  it("still makes one if it was down before the withhold", function()
    local game = support.new { actions = { chord = "mouse:left+key:a", plain = "key:a" } }
    game.fake:press "mouse:left"
    game.step()
    game.input:withhold { "mouse" }
    game.fake:press "key:a"
    assert.same({ "chord pressed" }, game.step())
  end)
end)

describe("snapback", function()
  local game

  before_each(function()
    game = support.new {
      actions = { move = { "pad:leftstick", "pad:rightstick", snapback = 0.05 } },
    }
  end)

  --- Each of `sticks` is a fake pad and a stick's name.
  local function expect_no_overshoot(sticks, meanwhile)
    for _, x in ipairs { 1, 0 } do
      for _, stick in ipairs(sticks) do
        stick[1]:move(stick[2], x, 0)
      end
      game.frame(5)
    end
    if meanwhile then meanwhile() end
    for _, stick in ipairs(sticks) do
      stick[1]:move(stick[2], -0.8, 0)
    end
    assert.same({}, game.frame(5))
    near({ 0, 0 }, game.player:vector "move")
    assert.same({ "move pressed", "move.left pressed" }, game.frame(50))
  end

  it("hides the overshoot of two pads that are let go together", function()
    expect_no_overshoot { { game.fake:plug(), "leftstick" }, { game.fake:plug(), "leftstick" } }
  end)

  it("hides that of both sticks of a pad", function()
    local pad = game.fake:plug()
    expect_no_overshoot { { pad, "leftstick" }, { pad, "rightstick" } }
  end)

  it("goes on through a change to its action", function()
    expect_no_overshoot({ { game.fake:plug(), "leftstick" } }, function()
      game.player:bind("move.up", "key:w")
    end)
  end)
end)
