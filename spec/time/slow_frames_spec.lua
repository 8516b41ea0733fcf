local stage = require "spec.menus.stage"
local support = require "spec.support.game"

describe("a menu", function()
  for upset, happen in pairs {
    ["a pad is plugged in"] = function(fake)
      fake:plug()
    end,
    ["the layout changes"] = function(fake)
      fake:layout { a = "q" }
    end,
    ["the mouse floods"] = function(fake)
      for _ = 1, 5000 do
        fake:motion(1, 0)
      end
    end,
  } do
    it("gives the game the press after its closing, in a frame in which " .. upset, function()
      local game, told, jumps = stage.new(stage.list "a b"), {}, 0
      game.fake:tap "key:escape"
      game.fake:tap "key:space"
      happen(game.fake)
      for _ = 1, 3 do
        game.input:poll()
        jumps = jumps + game.player:press_count "jump"
        for event in game.menu:update() do
          told[#told + 1] = stage.line(event)
          game.menu:close()
        end
      end
      assert.same({ { "back" }, 1 }, { told, jumps })
    end)
  end

  it(
    "that opens at an event hears a later press of a key that it has only then borrowed",
    function()
      local game = stage.new(stage.list "a b")
      local next_menu = game.player:menu(stage.list "c", { also = { choose = "jump" } })
      game.player:rebind("jump", "key:j")
      game.fake:tap "key:escape"
      game.fake:press "key:j"
      game.input:poll()
      for _ in game.menu:update() do
        game.menu:close()
        next_menu:open()
      end
      assert.same({ "choose c" }, stage.lines(next_menu))
    end
  )

  it("gives a capture that its event starts the next press, and no more", function()
    local game, told = stage.new(stage.list "a b"), {}
    for key in ("return space down return k"):gmatch "%S+" do
      game.fake:tap("key:" .. key)
    end
    game.input:poll()
    for event in game.menu:update() do
      told[#told + 1] = stage.line(event)
      if event.kind == "choose" then told[#told + 1] = select(2, game.player:capture():result()) end
    end
    assert.same({ "choose a", "key:space", "focus b", "choose b", "key:k" }, told)
    assert.same({}, game.frame())
  end)

  it(
    "gives such a capture a stick too, which moves the focus only once it has come back",
    function()
      local game, told = stage.new(stage.list "a b c"), {}
      local pad = game.fake:plug()
      pad:tap "south"
      for _, tilt in ipairs { 0.8, 1, 0, 1 } do
        pad:move("leftstick", 0, tilt)
      end
      game.input:poll()
      for event in game.menu:update() do
        told[#told + 1] = stage.line(event)
        if event.kind == "choose" then
          told[#told + 1] = select(2, game.player:capture():result())
        end
      end
      assert.same({ "choose a", "pad:leftstick.down", "focus b" }, told)
    end
  )
end)

describe("a step", function()
  it("has its push come before a press that it has not reached, in a frame of no length", function()
    local game = support.new { contexts = { car = { actions = { honk = "key:h" } } } }
    game.frame(20)
    game.player:assign { "keyboard" }
    game.fake:press "key:h"
    game.frame()
    game.input:step(function()
      game.player:push "car"
    end, 0.01)
    game.input:step(function()
      assert.same({ "honk pressed" }, game.edges())
    end)
  end)

  it("lists a press before the cancel that an earlier step gave it", function()
    local game, listed = support.new { actions = { jump = { "key:space" } } }, {}
    game.wait(40)
    game.fake:press "key:space"
    game.frame(20)
    game.steps(function()
      for event in game.player:events() do
        listed[#listed + 1] = ("%s %.2f"):format(event.kind, event.time)
      end
      game.input:withhold { "mouse" }
      game.player:assign { "pads" }
    end)
    assert.same({ "press 0.04", "cancel 0.04" }, listed)
  end)
end)
