-- With the default dead zone, a trigger presses at 0.55 and releases below 0.4375.
local support = require "spec.support.game"

describe("a pull that is under way", function()
  local game, player, pad

  before_each(function()
    game = support.new {
      actions = { fire = { "pad:righttrigger" }, lean = { "pad:leftstick.x" } },
      contexts = {
        menu = {},
        typing = { blocks = "pads" },
        car = { blocks = "bound", actions = { gas = { "pad:righttrigger", type = "axis" } } },
      },
    }
    player, pad = game.player, game.fake:plug()
    game.step()
  end)

  --- The edges of `fire` in a step that follows the trigger's move.
  local function pull_to(level)
    pad:move("righttrigger", level)
    return game.step(function()
      return support.edges_of(player, { "fire" })
    end)
  end

  for name, call in pairs {
    ["set"] = function(action)
      player:set(action, "scale", 2)
    end,
    ["bind"] = function(action)
      player:bind(action, "key:f")
    end,
    ["rebind of the keys"] = function(action)
      player:rebind(action, "key:f")
    end,
    ["load"] = function(action)
      player:load(action .. ".curve = 2")
    end,
    ["a set and a reset"] = function(action)
      player:set(action, "curve", 2)
      player:reset()
    end,
    ["a withhold and its end"] = function()
      game.input:withhold { "pads" }
      game.input:withhold {}
    end,
    ["a capture and its end"] = function()
      player:capture():cancel()
    end,
    ["a push and a pop"] = function()
      player:push "menu"
      player:pop()
    end,
    ["an assign away and back"] = function()
      player:assign {}
      player:assign { "pads" }
    end,
  } do
    it("presses once after " .. name, function()
      assert.same({}, pull_to(0.5))
      call "fire"
      assert.same({ "fire pressed" }, pull_to(0.75))
      assert.same({}, pull_to(1))
      assert.same({ "fire released" }, pull_to(0))
    end)

    it("of a stick presses its action and direction once after " .. name, function()
      pad:move("leftstick", 0.6, 0)
      assert.same({}, game.step())
      call "lean"
      pad:move("leftstick", 1, 0)
      assert.same({ "lean pressed", "lean.positive pressed" }, game.step())
    end)
  end

  it("counts every time, with a set in every frame", function()
    local presses = 0
    for pull = 1, 100 do
      local frames = pull % 12 + 1
      for frame = 0, frames do
        pad:move("righttrigger", frame / frames)
        game.frame(5)
        presses = presses + player:press_count "fire"
        player:set("fire", "scale", frame + 1)
      end
    end
    assert.equal(100, presses)
  end)

  for name, spell in pairs {
    ["a context"] = function(is_on)
      player[is_on and "push" or "pop"](player, "menu")
    end,
    ["a context that blocks pads"] = function(is_on)
      player[is_on and "push" or "pop"](player, "typing")
    end,
    ["a context that binds it"] = function(is_on)
      player[is_on and "push" or "pop"](player, "car")
    end,
    ["a withhold"] = function(is_on)
      game.input:withhold(is_on and { "pads" } or {})
    end,
  } do
    it("presses if it began behind " .. name .. ", and gets there after it", function()
      spell(true)
      assert.same({}, pull_to(0.5))
      spell(false)
      assert.same({ "fire pressed" }, pull_to(1))
    end)

    it("is no press if it got there behind " .. name .. ", and only wavers after it", function()
      spell(true)
      assert.same({}, pull_to(1))
      assert.same({}, pull_to(0.5))
      spell(false)
      assert.same({}, pull_to(1))
      assert.same({}, pull_to(0.4))
      assert.same({ "fire pressed" }, pull_to(1))
    end)
  end

  it("presses an action that it was bound to on its way up", function()
    player:unbind "fire"
    pull_to(0.5)
    player:bind("fire", "pad:righttrigger")
    assert.same({ "fire pressed" }, pull_to(1))
  end)

  it("does not press an action that it was bound to on its way down", function()
    player:unbind "fire"
    pull_to(1)
    pull_to(0.5)
    player:bind("fire", "pad:righttrigger")
    assert.same({}, pull_to(1))
  end)

  it("does not press if it is found past the release point as focus returns", function()
    game.fake:focus(false)
    pull_to(0.5)
    game.fake:focus(true)
    assert.same({}, pull_to(1))
  end)

  it("is not made a press by a press point that is set below it", function()
    pull_to(0.5)
    player:set("fire", "press", 0.2)
    assert.same({}, game.step())
    assert.same({}, pull_to(1))
  end)
end)
