-- A menu works out again only the links that a change can reach.
local effort = require "spec.support.effort"
local layouts = require "spec.menus.layouts"
local new_random = require("spec.support.random").new
local stage = require "spec.menus.stage"

--- Where each direction leads from each enabled item, with no way back.
local function links_of(game)
  local items, links = game.items, {}
  for number, item in ipairs(items) do
    for _, direction in ipairs(item.disabled and {} or { "left", "right", "up", "down" }) do
      game.menu:focus(items[number == 1 and 2 or 1])
      game.menu:focus(item)
      game.keys(direction)
      links[item.label .. " " .. direction] = game.menu:focus().label
    end
  end
  return links
end

--- Leaves the first two in the list, and enabled.
local function change(items, random, label)
  local place = random:integer(3, #items + 1)
  local item, field = items[place], random:pick { "x", "y", "width", "disabled", "adjusts", "gone" }
  if not item then
    items[place] = { label = label, x = random:integer(0, 400), y = 90, width = 30, height = 30 }
  elseif field == "gone" then
    table.remove(items, place)
  elseif field == "disabled" or field == "adjusts" then
    item[field] = not item[field]
  else
    item[field] = random:integer(0, 300)
  end
end

describe("a menu whose items have changed", function()
  it("moves as a new menu over them does", function()
    for kind, make in pairs(layouts) do
      for seed = 1, effort(3, 10, 200) do
        local random = new_random(seed)
        local items = stage.boxes(make(random))
        local game = stage.new(items, { wrap = seed % 2 == 0 })
        links_of(game)
        for turn = 1, 4 do
          change(items, random, "new" .. turn)
          local fresh = stage.new(items, { wrap = seed % 2 == 0 })
          assert.same(links_of(fresh), links_of(game), kind .. " " .. seed)
        end
      end
    end
  end)
end)
