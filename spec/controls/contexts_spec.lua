local support = require "spec.support.game"
local near, raises = support.near, support.raises

describe("contexts", function()
  local game, fake, player

  before_each(function()
    game = support.new {
      actions = {
        jump = { "key:space", "pad:south" },
        enter = { "key:return" },
        aim = { "mouse:right", carry = true },
        walk = { negative = "key:a", positive = "key:d" },
        shot = { "key:f12", always = true },
      },
      contexts = {
        menu = { actions = { confirm = { "key:space" } } },
        car = { blocks = "bound", actions = { leave = { "key:return" }, save = { "key:ctrl+d" } } },
        overlay = { blocks = "none", actions = { poke = { "key:space" } } },
        console = { blocks = "keyboard" },
      },
    }
    fake, player = game.fake, game.player
  end)

  it("form a stack", function()
    assert.is_nil(player:context())
    player:push "car"
    player:push "menu"
    player:push "overlay"
    player:pop "menu"
    assert.equal("overlay", player:context())
    player:pop()
    assert.equal("car", player:context())
  end)

  it("refuse a second push, a pop of what is not there, and unknown names", function()
    raises("there is no context to pop", function()
      player:pop()
    end)
    player:push "menu"
    raises('context "menu" is pushed already', function()
      player:push "menu"
    end)
    raises('context "car" is not pushed', function()
      player:pop "car"
    end)
    raises('unknown context "mneu" (did you mean "menu"?)', function()
      player:push "mneu"
    end)
    assert.equal("menu", player:context())
  end)

  it("are silent until pushed", function()
    fake:press "key:space"
    assert.same({ "jump pressed" }, game.step())
  end)

  it("cancel a held jump when a menu opens, and give the menu no edge", function()
    fake:press "key:space"
    game.step()
    player:push "menu"
    assert.is_true(player:down "jump")
    assert.same({ "jump cancelled" }, game.step())
    assert.same({ "jump cancelled" }, game.edges())
    fake:release "key:space"
    assert.same({}, game.step())
    fake:press "key:space"
    assert.same({ "confirm pressed" }, game.step())
  end)

  it("do not let the press that closes the menu jump, on either clock", function()
    player:push "menu"
    fake:press "key:space"
    assert.same({ "confirm pressed" }, game.frame(5))
    player:pop()
    assert.same({}, game.step())
    assert.same({ "confirm cancelled" }, game.edges())
    fake:release "key:space"
    assert.same({}, game.step())
  end)

  it("leave the car once when Enter also enters it", function()
    local log = {}
    player:push "car"
    fake:press "key:return"
    game.frame(90)
    game.steps(function()
      if player:pressed "enter" then log[#log + 1] = "enter" end
      if not player:pressed "leave" then return end
      log[#log + 1] = "leave"
      player:pop()
    end)
    fake:release "key:return"
    assert.same({}, game.step())
    assert.same({ "leave" }, log)
  end)

  it("drop the presses that a hidden action has not seen or spent", function()
    fake:tap "key:space"
    game.step()
    fake:tap "key:space"
    game.frame(1)
    player:push "menu"
    player:pop()
    assert.same(
      { {}, false },
      game.step(function()
        return { game.edges(), player:take("jump", math.huge) }
      end)
    )
    assert.is_false(player:take("jump", math.huge))
  end)

  it("with bound hide only what they bind, and a chord only with its modifiers", function()
    player:push "car"
    fake:press "key:return"
    fake:press "key:space"
    fake:tap "key:d"
    assert.same({
      "jump pressed",
      "leave pressed",
      "walk pressed",
      "walk released",
      "walk.positive pressed",
      "walk.positive released",
    }, game.step())
    fake:press "key:lctrl"
    fake:press "key:d"
    assert.same({ "save pressed" }, game.step())
  end)

  it("with none share a press with the layers below", function()
    player:push "overlay"
    fake:press "key:space"
    assert.same({ "jump pressed", "poke pressed" }, game.step())
    player:pop()
    assert.same({ "poke cancelled" }, game.step())
  end)

  it("with a list hide those devices, and an action that a pad holds too stays down", function()
    local pad = fake:plug()
    fake:press "key:space"
    pad:press "south"
    game.step()
    player:push "console"
    fake:press "key:return"
    assert.same({}, game.step())
    pad:release "south"
    assert.same({ "jump released" }, game.step())
  end)

  it("hide through every layer below", function()
    player:push "overlay"
    player:push "menu"
    fake:press "key:space"
    assert.same({ "confirm pressed" }, game.step())
  end)

  it("never hide an action with always", function()
    fake:press "key:f12"
    game.step()
    player:push "menu"
    fake:release "key:f12"
    fake:press "key:f12"
    assert.same({ "shot pressed", "shot released" }, game.step())
  end)

  it("let an axis follow a held key at once, with no press", function()
    player:push "menu"
    fake:press "key:d"
    game.step()
    player:pop()
    assert.same({}, game.step())
    near({ 1 }, player:value "walk")
    fake:release "key:d"
    assert.same({}, game.step())
    near({ 0 }, player:value "walk")
  end)

  it("make a held button with carry down without a press", function()
    player:push "menu"
    fake:press "mouse:right"
    game.step()
    player:pop()
    assert.same({}, game.step())
    assert.same({ true, false }, { player:down "aim", player:take("aim", 1) })
    fake:release "mouse:right"
    assert.same({ "aim released" }, game.step())
  end)

  it("give a press that is not yet polled to the stack that the script left", function()
    fake:press "key:space"
    player:push "menu"
    assert.same({ "confirm pressed" }, game.step())
  end)
end)

describe("a carry that is released before a frame has seen it", function()
  it("has its release on both clocks", function()
    local game = support.new {
      actions = { sprint = { "key:lshift", carry = true } },
      contexts = { menu = {} },
    }
    game.player:push "menu"
    game.fake:press "key:lshift"
    assert.same({}, game.step())
    game.player:pop()
    game.wait(40)
    game.fake:release "key:lshift"
    assert.same({ "sprint released" }, game.frame(10))
    assert.same({ {}, {}, { "sprint released" } }, game.steps())
  end)
end)
