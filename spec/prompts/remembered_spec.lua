-- Answers are remembered, so each thing that one depends on is changed here between two calls.
local latch = require "latch"

describe("an answer that was given before", function()
  local input, fake, player

  before_each(function()
    input, fake = latch.fake()
    player = input:controls { actions = { jump = { "key:w", "pad:south" } } }
  end)

  it("follows the bindings, the layout, the translations and the player's devices", function()
    local told = { player:prompt "jump" }
    for _, change in ipairs {
      { player.rebind, player, "jump", "key:q" },
      { fake.layout, fake, { q = "a" } },
      { input.labels, input, { key_a = "Ah" } },
      { fake.plug, fake, { kind = "playstation" } },
      { fake.tap, fake, "key:q" },
      { player.prefer, player, "nintendo" },
      { player.prefer, player },
      { player.assign, player, { "pads" } },
      { player.reset, player },
      { player.redeclare, player, { actions = { jump = "pad:north" } } },
    } do
      change[1](change[2], change[3], change[4])
      input:poll()
      told[#told + 1] = player:prompt "jump"
    end
    assert.equal("W Q A Ah Cross Ah B Ah Cross Cross Triangle", table.concat(told, " "))
  end)

  it("follows a pad that takes another's slot, on each clock as it sees that", function()
    local pad = fake:plug { kind = "xbox" }
    fake:run()
    input:step(function() end)
    fake:advance(1)
    pad:unplug()
    fake:plug { kind = "playstation" }
    local function ask()
      return input:label("pad:south", "pad1") .. " " .. input:label "pad:south"
    end
    local told = { ask() }
    input:poll()
    told[2] = ask()
    input:step(function()
      told[3] = ask()
    end, 0.5)
    assert.same({ "A A", told[2], "A A" }, told)
    assert.matches("Cross$", told[2])
  end)

  it("is neither spoilt by a game that changes it, nor changed for one that keeps it", function()
    fake:finger(1, 10, 20)
    input:poll()
    local kept, fingers = player:bindings "jump", input.touch:fingers()
    player:glyphs("jump")[1].label = "mine"
    player:get("jump", "repeats")[1] = 9
    table.remove(player:defaults "jump")
    assert.same(
      { "W", 0.4, 2 },
      { player:glyphs("jump")[1].label, player:get("jump", "repeats")[1], #player:defaults "jump" }
    )
    player:unbind "jump"
    fake:finger(1, 11, 20)
    input:poll()
    input.touch:fingers()[1].x = 0
    assert.same({ 2, 10, 11 }, { #kept, fingers[1].x, input.touch:fingers()[1].x })
  end)
end)
