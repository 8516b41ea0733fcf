local raises = require("spec.support.game").raises
local stage = require "spec.menus.stage"

describe("a player's `menus`", function()
  local game, player, screens, state, told

  before_each(function()
    game = stage.new()
    player, state, told = game.player, "title", {}
    screens = {
      title = player:menu(stage.list "options play"),
      options = player:menu(stage.list "a title"),
    }
  end)

  local function shown()
    return screens[state]
  end

  --- A frame of a game that goes to the screen that a chosen item names.
  local function frame()
    game.input:poll()
    for _ = 1, player:press_count "jump" do
      told[#told + 1] = "jump"
    end
    for event, menu in player:menus(shown) do
      assert.equal(screens[state], menu)
      told[#told + 1] = stage.line(event)
      if event.kind == "choose" then state = event.item.label end
    end
  end

  for _, keys_a_frame in ipairs { 1, 2, 6 } do
    it(("follow its state between presses, with %d in a frame"):format(keys_a_frame), function()
      frame()
      for count, key in ipairs { "space", "down", "space", "down", "space", "space" } do
        game.fake:tap("key:" .. key)
        if count % keys_a_frame == 0 then frame() end
      end
      frame()
      local expected = "choose options, focus title, choose title, focus play, choose play, jump"
      assert.equal(expected, table.concat(told, ", "))
      assert.is_false(screens.title:is_open() or screens.options:is_open())
    end)
  end

  it(
    "lay several in order, and leave alone those that stay below or were opened by hand",
    function()
      local field, by_hand, is_naming = player:field(), player:menu(stage.list "z"), false
      local function keys(names)
        for name in names:gmatch "%S+" do
          game.fake:tap("key:" .. name)
        end
        game.input:poll()
        local lines = {}
        for event, from in
          player:menus(function()
            return screens.title, is_naming and field
          end)
        do
          lines[#lines + 1] = (from == field and "field " or "") .. stage.line(event)
        end
        return lines
      end
      keys ""
      screens.title:focus().drags, is_naming = true, false
      assert.same({}, keys "return")
      is_naming = true
      keys ""
      assert.same({ "field choose" }, keys "return")
      assert.equal("options", screens.title:held().label)
      is_naming = false
      by_hand:open()
      assert.same({ {}, { "back" } }, { keys "escape", stage.lines(by_hand) })
      assert.same({ false, true }, { field:is_open(), by_hand:is_open() })
    end
  )

  it("say what is wrong with the function", function()
    raises("choose must be a function, got a table", function()
      player:menus(screens.title)
    end)
    screens.title = "title"
    raises('what choose gives must be a menu, a field or nil, got "title"', frame)
  end)
end)

describe("a menu's capture", function()
  local game, told

  before_each(function()
    game, told = stage.new(stage.list "a b c"), {}
  end)

  --- A frame of a game that asks for the chosen item's key, and goes on to those after it.
  local function frame()
    game.input:poll()
    for event in game.menu:update() do
      told[#told + 1] = stage.line(event) .. " " .. (event.source or event.cancelled_by or "-")
      local following = event.kind == "capture" and game.items[event.index + 1]
      if following then game.menu:focus(following) end
      if following or event.kind == "choose" then
        game.menu:capture { cancel = "key:tab", timeout = 1 }
      end
    end
  end

  it("ends as an event, and one after another loses no press of a frame", function()
    game.fake:tap "key:return"
    frame()
    for _, key in ipairs { "down", "tab", "return", "escape" } do
      game.fake:tap("key:" .. key)
    end
    for _ = 1, 5 do
      frame()
    end
    assert.same(
      { "choose a -", "capture a key:down", "capture b key:tab", "capture c key:return", "back -" },
      told
    )
  end)

  it("tells of a timeout, for the item that it began on", function()
    local capture = game.menu:capture { timeout = 1 }
    game.menu:focus(game.items[2])
    assert.same({ {}, 0.5 }, { game.frame(0.5), capture:remaining() })
    assert.same({ { "capture a" }, {} }, { game.frame(0.5), game.frame(1) })
  end)

  it("leaves the menu the devices that it does not listen to, in their order", function()
    game.fake:plug()
    game.frame()
    game.menu:capture { devices = { "pads" } }
    game.fake:tap "key:down"
    game.fake:tap "pad:south"
    assert.same({ "focus b", "capture a" }, game.frame())
  end)

  it("is cancelled as the menu closes, with no event", function()
    local capture = game.menu:capture()
    game.menu:close()
    assert.equal("cancelled", capture:result())
    game.menu:open()
    assert.same({ "focus b" }, game.keys "down")
  end)
end)
