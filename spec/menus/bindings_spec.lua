local stage = require "spec.menus.stage"

describe("a menu", function()
  it("takes other bindings, and follows the player's as they are rebound", function()
    local actions = { use = { "key:e" }, walk = { "pad:leftstick", up = "key:w", down = "key:s" } }
    local options = { bindings = { back = { "key:q" } }, also = { choose = "use", move = "walk" } }
    local game = stage.new(stage.list "a b c", options, { actions = actions })
    assert.same({ "focus b", "choose b", "choose b", "back" }, game.keys "s e return escape q")
    game.player:rebind("use", "key:f", "key:q")
    game.frame()
    game.fake:plug():move("leftstick", 0, 1)
    assert.same({ "focus c", "choose c", "back" }, game.keys "e f q")
  end)

  it("borrows several actions for one job, and buttons for directions", function()
    local actions = { use = { "key:e" }, fire = { "key:f" }, duck = { "key:s" } }
    local also = { choose = { "use", "fire" }, down = "duck" }
    local game = stage.new(stage.list "a b", { also = also }, { actions = actions })
    assert.same({ "choose a", "focus b", "choose b" }, game.keys "e s f")
  end)

  it("repeats a held page", function()
    local game = stage.new {}
    game.fake:press "key:pagedown"
    assert.same({ "page 1", "page 1" }, game.frame(0.45))
  end)

  it("tells of extra buttons", function()
    local game = stage.new(stage.list "a b", { extra = { throw_away = { "key:delete" } } })
    assert.same({ "focus b", "throw_away b" }, game.keys "down delete")
    assert.equal("Delete", game.menu:prompt "throw_away")
  end)

  it("tells of the player's actions as extra buttons, and can do without its defaults", function()
    local extra = { "jump", go = { "key:g", "fire", family = "pads" } }
    local actions = { jump = { "key:space" }, fire = { "key:f", "pad:south" } }
    local game = stage.new(
      stage.list "a b",
      { extra = extra, bindings = false },
      { actions = actions }
    )
    game.fake:plug():tap "south"
    assert.same({ "go a", "jump a", "go a" }, game.keys "space f g down return escape pagedown")
    game.player:rebind("jump", "key:j")
    game.frame()
    assert.same({ "jump a" }, game.keys "space j")
  end)

  it("repeats nothing if it is told not to", function()
    local game = stage.new(stage.list "a b c", { repeats = false })
    game.fake:press "key:down"
    game.fake:press "key:pagedown"
    assert.same({ "focus b", "page 1" }, game.frame(5))
  end)

  it("can wait for any press", function()
    local game = stage.new(
      {},
      { extra = { start = { "key:any", "mouse:any", "touch:any", "pad:any" } } }
    )
    for _, source in ipairs { "key:q", "key:return", "mouse:left", "pad:north" } do
      game.fake:tap(source)
      assert.same({ "start" }, game.frame())
    end
  end)

  it("works on a joystick if the game has opened those, and opens none itself", function()
    local TOLD = { ["joy:button9"] = { "focus b", "choose b", "back" }, ["key:x"] = {} }
    for binding, told in pairs(TOLD) do
      local game = stage.new(stage.list "a b", nil, { actions = { fire = { binding } } })
      local has_joysticks = require("latch.core").has_joysticks(game.input)
      assert.equal(told[1] ~= nil, has_joysticks)
      local joystick = game.fake:plug_joystick()
      for _, source in ipairs { "hat1.down", "button1", "button2" } do
        joystick:tap(source)
      end
      assert.same(told, game.frame())
    end
  end)
end)

describe("a menu's `also`", function()
  local function game_with(also, actions)
    return stage.new(stage.list "a b", { also = also }, { actions = actions })
  end

  local function tapped(game, kind, buttons)
    local pad = game.fake:plug { kind = kind }
    for button in buttons:gmatch "%S+" do
      pad:tap(button)
    end
    return game.frame(1)
  end

  it("adds sources to the defaults, which keep the prompt", function()
    local also = { back = { "key:backspace", "quit" }, choose = "key:return", down = "key:s" }
    local game = game_with(also, { quit = { "key:q" } })
    assert.same({ "back", "back", "back", "focus b" }, game.keys "escape backspace q s")
    assert.same({ "Enter", "Esc" }, { game.menu:prompt "choose", game.menu:prompt "back" })
  end)

  it("takes one family of an action", function()
    local game = game_with(
      { choose = { "use", family = "pads" } },
      { use = { "key:e", "pad:west" } }
    )
    assert.same({ {}, { "choose a" } }, { game.keys "e", tapped(game, "xbox", "west") })
  end)

  it("gives south to a choose that has lost its defaults", function()
    local options = { bindings = false, also = { choose = "jump" } }
    assert.same({ "choose a" }, tapped(stage.new(stage.list "a", options), "xbox", "south"))
  end)

  it("wins over a default, which comes back after a rebinding", function()
    local game = game_with({ back = "pause" }, { pause = { "key:space" } })
    assert.same({ "back", "choose a" }, game.keys "space return")
    game.player:rebind("pause", "key:p")
    game.frame()
    assert.same({ "choose a", "back" }, game.keys "space p")
  end)

  it("leaves a default that is all its job has in that family", function()
    local game = game_with({ choose = "jump" }, { jump = { "key:down", "key:escape", "pad:east" } })
    assert.same({ "focus b", "back" }, game.keys "down escape")
    assert.same({ "back", "choose b" }, tapped(game, "xbox", "east south"))
  end)

  it("lets a player have two jobs change places", function()
    local actions = { yes = { "key:escape", "pad:east" }, no = { "key:return", "pad:south" } }
    local game = game_with({ choose = "yes", back = "no" }, actions)
    assert.same({ "choose a", "back" }, game.keys "escape return")
    assert.same({ "choose a", "back" }, tapped(game, "xbox", "east south"))
  end)

  it("leaves each pad its own confirm and cancel beside a jump on south", function()
    local actions = { jump = { "pad:south" }, pause = { "pad:start" } }
    local game = game_with({ choose = "jump", back = "pause" }, actions)
    assert.same({ "choose a", "back", "back" }, tapped(game, "xbox", "south east start"))
    assert.same({ "back", "choose a", "back" }, tapped(game, "nintendo", "south east start"))
  end)
end)
