local support = require "spec.support.game"
local near, raises = support.near, support.raises

describe("rebinding", function()
  local game, fake, player, pad

  before_each(function()
    game = support.new {
      actions = {
        jump = { "key:space", "pad:south" },
        fire = { "mouse:left", "pad:righttrigger", "touch:any" },
        sprint = { "key:lshift" },
        move = { "pad:leftstick", left = "key:a", right = "key:d", up = "key:w", down = "key:s" },
      },
    }
    fake, player = game.fake, game.player
    pad = fake:plug()
    game.step()
  end)

  local function tap(source)
    fake:tap(source)
    return game.step()
  end

  describe("bindings", function()
    it("lists the list part of an action, or one direction", function()
      assert.same({ "key:space", "pad:south" }, player:bindings "jump")
      assert.same({ "pad:leftstick" }, player:bindings "move")
      assert.same({ "key:a", "pad:leftstick.left" }, player:bindings "move.left")
    end)

    it("spells sources canonically", function()
      player:unbind "jump"
      player:bind(
        "jump",
        "KEY:J",
        "pad:A",
        "key:Shift + key:Ctrl + S",
        "char:É",
        "key:alt+Mouse:X1"
      )
      assert.same(
        { "key:j", "pad:south", "key:ctrl+shift+s", "char:é", "key:alt+mouse:x1" },
        player:bindings "jump"
      )
    end)

    it("gives a copy", function()
      player:bindings("jump")[1] = "key:x"
      assert.same({ "key:space", "pad:south" }, player:bindings "jump")
    end)
  end)

  describe("bind", function()
    it("adds a source beside the others", function()
      player:bind("jump", "key:j")
      assert.same({ "jump pressed", "jump released" }, tap "key:j")
      assert.same({ "jump pressed", "jump released" }, tap "key:space")
    end)

    it("counts a source once, however it is spelt", function()
      player:bind("jump", "pad:a", "key:SPACE")
      assert.same({ "key:space", "pad:south" }, player:bindings "jump")
    end)

    it("changes nothing if one source is wrong", function()
      raises('unknown source "key:spcae" (did you mean "key:space"?)', function()
        player:bind("jump", "key:j", "key:spcae")
      end)
      assert.same({ "key:space", "pad:south" }, player:bindings "jump")
    end)

    it("refuses a source that does not fit the action", function()
      raises("key:j has no direction", function()
        player:bind("move", "key:j")
      end)
      raises("pad:rightstick is no button", function()
        player:bind("move.left", "pad:rightstick")
      end)
      raises("mouse:motion is a delta", function()
        player:bind("move", "mouse:motion")
      end)
    end)

    it("refuses an action's 65th binding, directions included", function()
      for code = 231 + 1, 231 + 25 do
        player:bind("move.left", "key:code" .. code)
        player:bind("move.up", "key:code" .. code)
      end
      for digit = 1, 9 do
        player:bind("move.down", "key:" .. digit)
      end
      raises("at most 64 bindings", function()
        player:bind("move.right", "key:0")
      end)
    end)
  end)

  describe("rebind", function()
    it("replaces the key and leaves the pad button", function()
      player:rebind("jump", "key:j")
      assert.same({ "key:j", "pad:south" }, player:bindings "jump")
      assert.same({ "jump pressed", "jump released" }, tap "key:j")
      assert.same({}, tap "key:space")
      pad:tap "south"
      assert.same({ "jump pressed", "jump released" }, game.step())
    end)

    it("has three families: keyboard with mouse, pads, and touch", function()
      player:rebind("fire", "key:f")
      assert.same({ "key:f", "pad:righttrigger", "touch:any" }, player:bindings "fire")
      player:rebind("fire", "pad:west", "mouse:right", "pad:north")
      assert.same({ "mouse:right", "pad:west", "pad:north", "touch:any" }, player:bindings "fire")
    end)

    it("adds a family that the action did not have", function()
      player:rebind("sprint", "pad:leftclick")
      assert.same({ "key:lshift", "pad:leftclick" }, player:bindings "sprint")
    end)

    it("changes one direction alone", function()
      player:rebind("move.left", "key:q")
      assert.same({}, tap "key:a")
      fake:press "key:q"
      fake:press "key:w"
      game.step()
      near({ -0.7071, -0.7071 }, player:vector "move")
    end)

    it("changes nothing when it is given what bindings lists", function()
      player:rebind("move.left", (table.unpack or unpack)(player:bindings "move.left"))
      assert.equal("# latch settings 1\n", player:save())
    end)

    it("leaves another player with the same declaration alone", function()
      local declaration = { actions = { duck = { "key:c" } } }
      local first, second = game.input:controls(declaration), game.input:controls(declaration)
      first:rebind("duck", "key:x")
      assert.same({ "key:c" }, second:bindings "duck")
      assert.same({ "key:c" }, declaration.actions.duck)
    end)
  end)

  describe("unbind", function()
    it("removes one source, in any spelling", function()
      player:unbind("jump", "PAD:A")
      assert.same({ "key:space" }, player:bindings "jump")
    end)

    it("removes all that bindings lists, and no direction with them", function()
      player:unbind "move"
      assert.same({}, player:bindings "move")
      assert.same({ "key:a" }, player:bindings "move.left")
      pad:move("leftstick", 1, 0)
      assert.same({}, game.step())
    end)

    it("removes a family from one row, with its part of a stick", function()
      player:unbind("jump", "keyboard")
      player:unbind("move.left", "pads")
      assert.same({ "pad:south" }, player:bindings "jump")
      assert.same({ "key:a" }, player:bindings "move.left")
      assert.same({ "pad:leftstick.right" }, player:bindings("move.right", "pads"))
    end)

    it("removes a family from every row, and needs a name for anything else", function()
      player:unbind(nil, "pads")
      assert.same({ "key:space" }, player:bindings "jump")
      assert.same({ "key:a" }, player:bindings "move.left")
      support.raises("name must be a string", function()
        player:unbind(nil, "key:space")
      end)
    end)

    it("does nothing for a source that is not bound", function()
      player:unbind("jump", "key:x")
      assert.same({ "key:space", "pad:south" }, player:bindings "jump")
    end)
  end)

  describe("reset", function()
    before_each(function()
      player:rebind("jump", "key:j")
      player:rebind("move.left", "key:q")
      player:rebind("move.up", "key:z")
      player:set("move", "deadzone", 0.1)
    end)

    it("restores one direction", function()
      player:reset "move.left"
      assert.equal(
        "# latch settings 1\njump = key:j, pad:south\nmove.up = key:z\nmove.deadzone = 0.1\n",
        player:save()
      )
    end)

    it("restores an action with its directions and options", function()
      player:reset "move"
      assert.equal("# latch settings 1\njump = key:j, pad:south\n", player:save())
    end)

    it("restores everything", function()
      player:reset()
      assert.equal("# latch settings 1\n", player:save())
      assert.same({ "jump pressed", "jump released" }, tap "key:space")
    end)
  end)

  describe("set and get", function()
    it("give the defaults, some of which follow the bindings or other options", function()
      assert.equal("vector", player:get("move", "type"))
      assert.equal("button", player:get("move.left", "type"))
      assert.equal(0.25, player:get("move", "deadzone"))
      assert.equal(0.1, player:get("fire", "deadzone"))
      assert.same({ 0.4, 0.1 }, player:get("jump", "repeats"))
      player:set("fire", "press", 0.8)
      assert.near(0.6, player:get("fire", "release"), 1e-12)
    end)

    it("change what a held stick reads, from the next tick", function()
      pad:move("leftstick", 0.5, 0)
      game.frame()
      player:set("move", "deadzone", 0.15)
      near({ 0.3333, 0 }, player:vector "move")
      game.frame()
      near({ 0.4118, 0 }, player:vector "move")
    end)

    it("turn a held button into a toggle", function()
      player:set("sprint", "toggle", true)
      assert.same({ "sprint pressed" }, tap "key:lshift")
      assert.same({ "sprint released" }, tap "key:lshift")
    end)

    it("restore the declared value for nil", function()
      player:set("move", "curve", 2)
      player:set("move", "curve", nil)
      assert.equal(1, player:get("move", "curve"))
    end)

    it("refuse what has no meaning, and change nothing", function()
      player:set("jump", "hold", 0.5)
      local before = player:save()
      for words, arguments in pairs {
        ["hold and within cannot be combined"] = { "jump", "within", 0.2 },
        ["deadzone must be a number from 0 to 1, got 2"] = { "move", "deadzone", 2 },
        ["deadzone must be below outer, got 0.25 and 0.2"] = { "move", "outer", 0.2 },
        ["hold has no meaning for an action of type vector"] = { "move", "hold", 1 },
        ['unknown option "deadzon" (did you mean "deadzone"?)'] = { "move", "deadzon", 0.1 },
        ['a direction has no options of its own: use "move"'] = { "move.left", "press", 0.1 },
        ["the type of an action cannot change"] = { "jump", "type", "axis" },
      } do
        raises(words, function()
          player:set(arguments[1], arguments[2], arguments[3])
        end)
      end
      assert.equal(before, player:save())
    end)
  end)

  describe("while a source is held", function()
    before_each(function()
      fake:press "key:space"
      assert.same({ "jump pressed" }, game.step())
    end)

    it("cancels the action that loses it, once on each clock", function()
      player:rebind("jump", "key:j")
      assert.is_true(player:down "jump")
      assert.same({ "jump cancelled" }, game.step())
      assert.same({ "jump cancelled" }, game.edges())
      fake:release "key:space"
      assert.same({}, game.step())
    end)

    it("keeps the press when other sources or options change", function()
      player:rebind("jump", "pad:east")
      player:bind("jump", "key:j")
      player:set("jump", "repeats", { 1, 1 })
      assert.same({}, game.step())
      fake:release "key:space"
      assert.same({ "jump released" }, game.step())
    end)

    it("keeps the press through a load of the same settings", function()
      player:bind("jump", "key:j")
      player:load(player:save())
      assert.same({}, game.step())
      assert.is_true(player:down "jump")
    end)

    it("gives the action that gains it no press until it is pressed anew", function()
      player:bind("sprint", "key:space")
      assert.same({}, game.step())
      fake:release "key:space"
      assert.same({ "jump released" }, game.step())
      fake:press "key:space"
      assert.same({ "jump pressed", "sprint pressed" }, game.step())
    end)

    it("stays down by another binding", function()
      pad:press "south"
      game.step()
      player:unbind("jump", "key:space")
      assert.same({}, game.step())
      pad:release "south"
      assert.same({ "jump released" }, game.step())
    end)

    it("cancels a direction that loses its key", function()
      fake:press "key:a"
      game.step()
      player:rebind("move.left", "key:q")
      assert.same({ "move cancelled", "move.left cancelled" }, game.step())
      near({ 0, 0 }, player:vector "move")
    end)

    it("ends what is down when a gesture is switched on or off", function()
      player:set("jump", "toggle", true)
      assert.same({ "jump cancelled" }, game.step())
      fake:release "key:space"
      assert.same({ "jump pressed" }, tap "key:space")
      player:set("jump", "toggle", false)
      assert.same({ "jump cancelled" }, game.step())
    end)
  end)

  it("still shows the steps a tap that was polled before the change", function()
    fake:tap "key:space"
    game.frame()
    player:rebind("jump", "key:j")
    assert.same({ "jump pressed", "jump released" }, game.step())
  end)
end)

describe("a held button", function()
  it("stays down when `any` takes its place, and when it takes the place of `any`", function()
    for old, new in pairs { ["pad:east"] = "pad:any", ["pad:any"] = "pad:east" } do
      local game = support.new { actions = { jump = { old } } }
      local pad = game.fake:plug()
      pad:press "east"
      assert.same({ "jump pressed" }, game.frame())
      game.player:rebind("jump", new)
      assert.same({}, game.frame())
      pad:release "east"
      assert.same({ "jump released" }, game.frame())
    end
  end)
end)
