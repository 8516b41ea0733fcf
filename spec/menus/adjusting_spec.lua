local raises = require("spec.support.game").raises
local stage = require "spec.menus.stage"

local function game_with(fields, options)
  local items = stage.boxes { { 0, 0, 200, 200 }, { 200, 0, 50, 50 } }
  for key, value in pairs(fields) do
    items[1][key] = value
  end
  return stage.new(items, options), items[1]
end

describe("an item with a range", function()
  local function values(game, keys)
    local list = {}
    for key in keys:gmatch "%S+" do
      game.fake:tap("key:" .. key)
    end
    game.input:poll()
    for event in game.menu:update() do
      assert.equal(event.value, event.item.value)
      list[#list + 1] = event.value
    end
    return list
  end

  it("goes in exact steps, and tells of nothing at its ends", function()
    local game = game_with { adjusts = true, range = { max = 0.4, step = 0.1 }, value = 0.1 }
    assert.same({ 0, 0.1, 0.2, 0.3, 0.4 }, values(game, "left left right right right right right"))
  end)

  it("wraps round, in whole numbers", function()
    local game, item =
      game_with { adjusts = "steps", range = { min = 1, max = 3, wrap = true }, value = 2 }
    assert.same({ 3, 1, 3, 2 }, values(game, "right right left left"))
    assert.equal("2", tostring(item.value))
  end)

  it("takes the step that is nearest to the pointer, and reaches both ends", function()
    local game, item =
      game_with { adjusts = true, range = { min = -10, max = 11, step = 5 }, value = 0 }
    for _, case in ipairs { { 140, 5 }, { 900, 11 }, { -50, -10 } } do
      game.click(100, 9, case[1], 9)
      assert.equal(case[2], item.value)
    end
  end)

  it("names what is wrong with it", function()
    for words, fields in pairs {
      ["items[1].value must be a number"] = { range = { max = 1 } },
      ["items[1].range.max must be a number from 2"] = { range = { min = 2, max = 1 }, value = 1 },
      ["step must be a number"] = { range = { max = 1, step = 0 }, value = 1 },
    } do
      fields.adjusts = true
      raises(words, function()
        values((game_with(fields)), "right")
      end)
    end
  end)
end)

describe("a reel", function()
  it("is turned by the wheel, which then does not reach the game", function()
    local game = game_with({ adjusts = "reel" }, { blocks = "bound" })
    assert.same({ "focus 2" }, game.point(210, 9))
    game.fake:point(50, 50)
    game.fake:tap "mouse:wheel.up"
    game.fake:tap "mouse:wheel.down"
    game.fake:tap "mouse:wheel.down"
    assert.same({ "focus 1", "adjust 1 -1", "adjust 1 1", "adjust 1 1" }, game.frame())
    assert.equal(0, game.player:value "zoom")
    game.fake:point(500, 500)
    game.fake:tap "mouse:wheel.up"
    assert.same({ {}, 1 }, { game.frame(), math.abs(game.player:value "zoom") })
  end)

  it("turns once a notch where the wheel is a move too", function()
    local game = game_with({ adjusts = "reel" }, { also = { up = "mouse:wheel.up" } })
    game.point(50, 50)
    game.fake:tap "mouse:wheel.up"
    assert.same({ "adjust 1 -1" }, game.frame())
    game.point(210, 9)
    game.items[1].adjusts, game.items[2].y = nil, 300
    game.fake:tap "mouse:wheel.up"
    assert.same({ "focus 1" }, game.frame())
  end)

  it("follows a drag, which does not choose it", function()
    local game = game_with { adjusts = "reel" }
    assert.same({ "adjust 1 -1", "adjust 1 -1" }, game.click(50, 20, 50, 110))
    assert.same({ "adjust 1 1" }, game.click(50, 110, 50, 60))
    assert.same({ {}, { "choose 1" } }, { game.click(50, 50, 90, 50), game.click(50, 50) })
  end)
end)
