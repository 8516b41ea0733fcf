local game_of = require("spec.support.game").new
local latch = require "latch"

describe("pad:confirm and pad:cancel", function()
  local ACTIONS = { yes = { "pad:confirm" }, no = { "pad:cancel" } }

  for kind, labels in pairs { xbox = "AB", nintendo = "AB", snes = "AB", n64 = "AB" } do
    it("are the buttons with A and B on a pad of the kind " .. kind, function()
      local game = game_of { actions = ACTIONS }
      local pad = game.fake:plug { kind = kind }
      pad:press((kind == "nintendo" or kind == "snes") and "east" or "south")
      assert.same({ "yes pressed" }, game.frame())
      assert.is_true(game.input.pads[1]:down "confirm" and not game.input.pads[1]:down "cancel")
      assert.equal(labels, game.player:prompt "yes" .. game.player:prompt "no")
      pad:release "confirm"
      game.fake:press "pad:cancel"
      assert.same({ "no pressed", "yes released" }, game.frame())
    end)
  end

  it("are modifiers, and hide only their own button of each pad", function()
    local game = game_of {
      actions = { low = { "pad:south" }, both = { "pad:cancel+north" } },
      contexts = { ask = { blocks = "bound", actions = { yes = { "pad:confirm" } } } },
    }
    game.player:push "ask"
    local xbox, nintendo = game.fake:plug { kind = "xbox" }, game.fake:plug { kind = "nintendo" }
    xbox:press "south"
    xbox:press "north"
    assert.same({ "yes pressed" }, game.frame())
    nintendo:press "south"
    nintendo:press "north"
    assert.same({ "both pressed", "low pressed" }, game.frame())
  end)

  it("conflict with both buttons, and not with each other", function()
    local player = game_of({ actions = { yes = { "pad:confirm" }, use = { "key:e" } } }).player
    assert.same({ "yes" }, (player:conflicts("use", "pad:east")))
    assert.same({ "yes" }, (player:conflicts("use", "pad:south")))
    assert.same({}, (player:conflicts("use", "pad:cancel")))
  end)

  it("are saved by their names", function()
    local first, second = game_of { actions = ACTIONS }, game_of { actions = ACTIONS }
    first.player:rebind("yes", "pad:cancel")
    assert.same({}, second.player:load(first.player:save()))
    assert.same({ "pad:cancel" }, second.player:bindings "yes")
  end)

  it("cancel a capture", function()
    for button, result in pairs { south = "cancelled", east = "done" } do
      local game = game_of { actions = ACTIONS }
      local capture = game.player:capture { cancel = { "pad:cancel" } }
      game.fake:plug({ kind = "nintendo" }):tap(button)
      game.frame()
      assert.equal(result, (capture:result()))
    end
  end)

  it("join and leave seats", function()
    local input, fake = latch.fake()
    local seats = latch.seats(input, { controls = {}, join = "pad:confirm", leave = "pad:cancel" })
    local pad = fake:plug { kind = "nintendo" }
    for _, case in ipairs { { "south", 0 }, { "east", 1 }, { "east", 1 }, { "south", 0 } } do
      pad:tap(case[1])
      fake:advance(0.1)
      input:poll()
      for _ in seats:update() do
      end
      assert.equal(case[2], #seats:list())
    end
  end)
end)
