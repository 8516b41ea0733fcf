local latch = require "latch"
local support = require "spec.support.game"
local listed, raises = support.listed, support.raises

--- The usual declaration, with some actions added, changed, or with false left out.
local function declaration(changes, contexts)
  local actions = {
    crouch = { "key:c", toggle = true },
    jump = "key:space",
    look = { "mouse:motion", "pad:rightstick" },
    move = { "pad:leftstick", left = "key:a", right = "key:d" },
    save = { "key:ctrl+a" },
    swap = { "key:r", hold = 0.05 },
  }
  for name, action in pairs(changes or {}) do
    actions[name] = action or nil
  end
  local all = { hud = { blocks = "bound", actions = { use = "key:d" } }, menu = { text = true } }
  for name, context in pairs(contexts or {}) do
    all[name] = context or nil
  end
  return { actions = actions, contexts = all }
end

describe("redeclare", function()
  it("cancels a button at its pointer, though that has another place among the actions", function()
    local actions = { cursor = { "mouse:position" }, use = { "key:e", at = "cursor" } }
    local game = support.new { actions = actions }
    game.player:inject("cursor", 100, 50)
    game.fake:press "key:e"
    game.frame()
    actions.aim, actions.use.hold = "key:a", 1
    game.player:redeclare { actions = actions }
    assert.same({ "use cancelled" }, game.frame())
    for event in game.player:events() do
      assert.same({ 100, 50 }, { event.x, event.y })
    end
  end)

  local game, fake, player

  local function frame(milliseconds)
    fake:advance((milliseconds or 0) / 1000)
    game.input:poll()
    return listed(player:events(), "action", "kind")
  end

  before_each(function()
    game = support.new(declaration())
    fake, player = game.fake, game.player
  end)

  it(
    "cancels what is held on a binding that has gone, and waits for a new press of a new one",
    function()
      fake:press "key:space"
      fake:press "key:j"
      frame()
      player:redeclare(declaration { jump = "key:j", dash = "key:space" })
      assert.is_true(player:pressed "jump")
      assert.same({ "jump cancel" }, frame())
      fake:release "key:space"
      fake:tap "key:space"
      assert.same({ "dash press", "dash release" }, frame())
    end
  )

  it("changes nothing if it is refused", function()
    fake:press "key:space"
    frame()
    local layout = player:layout()
    raises("unknown", function()
      player:redeclare(declaration { jump = false, dash = "key:nonesuch" })
    end)
    assert.same({ {}, true, layout }, { frame(), player:down "jump", player:layout() })
  end)

  it("keeps the player's settings, even those of an action that has gone for a while", function()
    player:rebind("jump", "key:j")
    player:set("move", "deadzone", 0.3)
    player:rumble_strength(0.5)
    local saved = player:save()
    player:redeclare(declaration { jump = false })
    raises('unknown action "jump"', function()
      player:down "jump"
    end)
    assert.matches("jump = key:j", player:save())
    player:redeclare(declaration())
    assert.equal(saved, player:save())
    fake:press "key:j"
    assert.same({ "jump press" }, frame())
  end)

  it("keeps the stack, less the contexts that have gone or now share a group", function()
    player:contexts { "menu", "hud" }
    player:redeclare(declaration({}, { car = {} }))
    assert.same({ "menu", "hud" }, player:contexts())
    player:redeclare(declaration({}, { hud = { group = "g" }, menu = { group = "g" } }))
    assert.same({ "hud" }, player:contexts())
    player:redeclare(declaration({}, { hud = false }))
    fake:press "key:space"
    assert.same({ {}, { "jump press" } }, { player:contexts(), frame() })
  end)

  it("keeps action tables, and leaves at rest those of actions that have gone", function()
    local jump, move, crouch = player:action "jump", player:action "move", player:action "crouch"
    for _, source in ipairs { "key:space", "key:d", "key:c" } do
      fake:press(source)
    end
    frame()
    player:redeclare(declaration { aim = "key:x", jump = false, crouch = "pad:dpad" })
    collectgarbage()
    assert.same({ false, 1, false, 0 }, { jump.down, move.x, crouch.down, crouch.x })
    fake:release "key:d"
    frame()
    assert.same({ 0, true }, { move.x, move.released })
    assert.equal(move, player:action "move")
  end)

  it("leaves a track the actions that it was made with", function()
    local track = player:track()
    fake:press "key:space"
    game.step()
    local packed = player:pack()
    player:redeclare { actions = { fly = "key:f" } }
    collectgarbage()
    track:advance(packed)
    assert.is_true(track:down "jump")
    assert.same({ "fly" }, player:track():actions())
  end)

  it("keeps a capture, and the devices unless they are declared anew", function()
    player:assign { "keyboard" }
    local capture, pad, changed = player:capture(), fake:plug(), declaration()
    player:redeclare(declaration { jump = "pad:south" })
    pad:tap "south"
    fake:tap "key:k"
    assert.same({ {}, "done", "key:k" }, { frame(), capture:result() })
    changed.actions.jump, changed.devices = "pad:south", { "pads" }
    player:redeclare(changed)
    pad:press "south"
    assert.same({ "jump press" }, frame())
  end)

  it("keeps a seat its share of the keyboard", function()
    local seats = latch.seats(game.input, {
      controls = declaration(),
      keyboards = { { join = "key:f", bindings = { jump = "key:g", swap = "key:h" } } },
    })
    local own = seats:join("keyboard", 1).controls
    own:redeclare(declaration { swap = false })
    own:redeclare(declaration { aim = "key:x" })
    assert.same({ { "key:g" }, { "key:h" } }, { own:defaults "jump", own:defaults "swap" })
  end)

  it("changes no answer about the actions that stay, in frames or in steps", function()
    local SOURCES = { "key:c", "key:space", "key:a", "key:d", "key:r", "key:lctrl" }
    local NAMES = { "crouch", "jump", "look", "move", "move.left", "save", "swap", "use" }
    local function answers(reader)
      local all =
        { support.edges_of(reader, NAMES), { reader:vector "move" }, { reader:vector "look" } }
      for _, name in ipairs(NAMES) do
        all[name] = { reader:down(name), reader:duration(name), (reader:why(name)) }
      end
      all.taken, all.numpad, all.last =
        reader:take("jump", 0.1), reader:numpad "move", reader:last_device()
      return all
    end
    local twin, pad, held = game.input:controls(declaration()), fake:plug(), {}
    local random = require("spec.support.random").new(7)
    local function compare()
      if random:integer(1, 3) == 1 then
        local is_more = random:integer(1, 2) == 1
        player:redeclare(
          is_more and declaration({ aim = "pad:dpad" }, { car = {} }) or declaration()
        )
      end
      assert.same(answers(twin), answers(player))
    end
    for _ = 1, 200 do
      for _ = 1, random:integer(0, 4) do
        local source = SOURCES[random:integer(1, #SOURCES)]
        held[source] = not held[source]
        fake[held[source] and "press" or "release"](fake, source)
        pad:move(source == "key:c" and "leftstick" or "rightstick", random:integer(-2, 2) / 2, 0)
        fake:motion(1, 2)
        fake:advance(random:integer(0, 20) / 1000)
      end
      game.input:poll()
      compare()
      for _ in game.input:steps() do
        compare()
      end
      local stack = ({ {}, {}, { "hud" }, { "hud", "menu" } })[random:integer(1, 16)]
      player:contexts(stack)
      twin:contexts(stack)
      compare()
    end
  end)
end)
