local stage = require "spec.examples.stage"

-- The window is twice the screen, so a row of a list is 48 high, and Sword's middle is at 134.
describe("the inventory", function()
  local game, fake

  local function things(player, count)
    local labels = {}
    for place = 1, count do
      labels[place] = game.bags[player].items[place + 2].label
    end
    return table.concat(labels, " ")
  end

  local function tap(sources)
    for source in sources:gmatch "%S+" do
      fake:tap(source)
      fake:run()
    end
  end

  before_each(function()
    game, fake = stage.new "inventory"
  end)

  it("sorts by a drag, in that player's bag alone", function()
    fake:drag(200, 134, 200, 230)
    fake:run()
    assert.same({ "Shield Rope Sword", "Sword Shield Rope" }, { things(1, 3), things(2, 3) })
  end)

  it("sorts by keys and by the d-pad, both at once", function()
    tap "key:down pad:dpad.down pad:dpad.down key:return pad:south key:down pad:dpad.up"
    tap "key:return pad:south"
    assert.same({ "Shield Sword Rope", "Shield Sword Rope" }, { things(1, 3), things(2, 3) })
  end)

  it("gives a thing that the pad's cursor drags to the box, and leaves the mouse's", function()
    fake:hold("pad:leftstick.up", 0.3)
    fake:press "pad:south"
    fake:hold("pad:leftstick.down", 2 / 3)
    fake:release "pad:south"
    fake:run()
    assert.same({ "Rope Sword", "Sword Shield Lantern" }, { things(1, 2), things(2, 3) })
    assert.same({ 220, 200 }, { game.bags[1].player:vector "cursor" })
  end)

  it("scrolls one list by the wheel, and drags what is then under the mouse", function()
    fake:point(200, 134)
    fake:wheel(0, 9)
    fake:run()
    stage.shows(game, "Apple", "Gem", "Drop here to give")
    fake:drag(200, 134, 200, 620)
    fake:run()
    assert.equal("Map Sword", things(2, 2))
  end)

  it("takes a name from the keyboard while the pad spells another", function()
    fake:click(200, 40)
    tap "pad:south"
    tap "key:backspace"
    fake:type "é"
    tap "pad:east pad:dpad.right pad:south"
    stage.shows(game, "Adé_")
    stage.shows(game, "BB_")
    tap "key:return pad:dpad.left pad:dpad.left pad:dpad.up pad:south"
    stage.shows(game, "Adé's bag")
    stage.shows(game, "BB's bag")
  end)
end)
