local latch = require "latch"
local raises = require("spec.support.game").raises
local scratch = require "spec.support.scratch"
local stage = require "spec.menus.stage"

describe("a menu's moves", function()
  local function reached(boxes, from, direction)
    local game = stage.new(stage.boxes(boxes))
    game.menu:focus(game.items[from])
    return game.keys(direction)
  end

  it("prefer what is straight ahead, and pass over a wide row", function()
    local boxes = { { 0, 0, 40, 40 }, { 60, 50, 40, 40 }, { 300, 0, 40, 40 } }
    assert.same({ "focus 3" }, reached(boxes, 1, "right"))
    assert.same({}, reached({ { 0, 0, 100, 40 }, { 0, 50, 300, 40 } }, 1, "right"))
  end)

  it("take overlapping cards in turn, and a click takes the last", function()
    local cards = { { 0, 0, 100, 140 }, { 40, 0, 100, 140 }, { 80, 0, 100, 140 } }
    assert.same({ "focus 2" }, reached(cards, 3, "left"))
    assert.same({ "focus 3", "choose 3" }, stage.new(stage.boxes(cards)).click(90, 9))
  end)

  it("go through a grid whose last row is short", function()
    local game = stage.new(stage.list "a b c d", { columns = 3 })
    assert.same({ "focus b", "focus c", "focus d" }, game.keys "right right right down right")
    assert.same({ "focus c" }, game.keys "up")
  end)

  it("take sliders that are side by side in turn, and wrap past them", function()
    local boxes = { { 25, 279, 590, 20 }, { 25, 299, 590, 20 }, { 42, 385, 245, 30 } }
    boxes[4], boxes[5] = { 342, 385, 245, 30 }, { 270, 440, 100, 24 }
    for direction, order in pairs { down = "2345123451", up = "5432154321" } do
      local items = stage.boxes(boxes)
      for number = 1, 4 do
        items[number].adjusts = true
      end
      local lines = stage.new(items, { wrap = true }).keys((direction .. " "):rep(10))
      assert.equal(order, (table.concat(lines):gsub("focus ", "")))
    end
  end)

  it(
    "go by the list if there are columns, while the pointer and the view go by rectangles",
    function()
      local items = stage.boxes { { 0, 200, 40, 40 }, { 50, 0, 40, 40 }, { 0, 50, 40, 40 } }
      local view = { x = 0, y = 0, width = 100, height = 100 }
      local game = stage.new(items, { columns = 1, wrap = true, view = view })
      assert.same({ 0, 140 }, { game.menu:scroll() })
      assert.same(
        { "focus 2", "focus 3", "focus 1", "focus 2" },
        game.keys "right down down down down"
      )
      assert.same({ "focus 3", "choose 3" }, game.click(9, 60))
      assert.same({ items[3], 3 }, { game.menu:focus() })
      table.remove(items)
      assert.same({ "focus 2" }, game.frame())
    end
  )

  it("skip disabled items, and follow the links that items give", function()
    local game = stage.new(stage.list "a b c d")
    local items = game.items
    items[2].disabled, items[3].down, items[3].right = true, false, items[4]
    assert.same({ "focus c", "focus d" }, game.keys "down down right")
  end)

  it("repeat while held, stop at the end, and wrap on a new press", function()
    local game = stage.new(stage.list "a b c d", { wrap = true })
    game.fake:press "key:down"
    assert.same({ "focus b" }, game.frame(0.39))
    assert.same({ "focus c" }, game.frame(0.02))
    assert.same({ "focus d" }, game.frame(0.5))
    game.fake:release "key:down"
    assert.same({ "focus a" }, game.keys "down")
  end)

  it("do not run on into the next menu", function()
    local game = stage.new(stage.list "a b c")
    local next_menu = game.player:menu(stage.list "d e")
    game.fake:press "key:down"
    game.frame()
    next_menu:open()
    assert.same({ {}, {} }, { game.frame(1), stage.lines(next_menu) })
    next_menu:close()
    assert.same({}, game.frame(1))
  end)
end)

describe("a menu", function()
  it("works on a pad, and its prompts follow", function()
    local game = stage.new(stage.list "a b")
    local pad = game.fake:plug { kind = "nintendo" }
    game.items[2].adjusts = true
    pad:move("leftstick", 0.6, 0.8)
    for _, button in ipairs { "dpad.left", "east", "south", "rightshoulder" } do
      pad:tap(button)
    end
    assert.same({ "focus b", "adjust b -1", "choose b", "back", "page 1" }, game.frame())
    assert.equal("A", game.menu:prompt "choose")
    game.keys "x"
    assert.equal("Enter", game.menu:prompt "choose")
  end)

  it("works two nested menus in one slow frame, and then the game", function()
    local game = stage.new(stage.list "a b")
    local sub, told = game.player:menu(stage.list "c d"), {}
    for key in ("down return down return space"):gmatch "%S+" do
      game.fake:tap("key:" .. key)
    end
    game.input:poll()
    for event in game.menu:update() do
      told[#told + 1] = stage.line(event)
      if event.kind == "choose" then
        game.menu:close()
        sub:open()
      end
    end
    for event in sub:update() do
      told[#told + 1] = stage.line(event)
      if event.kind == "choose" then sub:close() end
    end
    assert.same({ "focus b", "choose b", "focus d", "choose d" }, told)
    game.frame(1 / 60)
    assert.equal(1, game.player:press_count "jump")
    local stepped = 0
    for _ in game.input:steps() do
      stepped = stepped + game.player:press_count "jump"
    end
    assert.equal(1, stepped)
  end)

  it("hides the player's actions, says so, and leaves the layout", function()
    local game = stage.new()
    local layout = game.player:layout()
    game.fake:press "key:d"
    game.input:poll()
    game.menu = game.player:menu(stage.list "a")
    game.menu:open()
    assert.same({ "choose a" }, game.keys "space")
    assert.is_true(game.player:cancelled "run" and not game.player:pressed "jump")
    assert.matches("an open menu hides jump", (game.player:why "jump"))
    game.menu:close()
    game.frame()
    assert.same({ 1, layout }, { game.player:value "run", game.player:layout() })
  end)

  it("holds nothing up while the game leaves it alone", function()
    local game = stage.new(stage.list "a", { blocks = "bound" })
    game.fake:tap "key:return"
    game.fake:press "key:d"
    for _ = 1, 5 do
      game.input:poll()
    end
    assert.equal(1, game.player:value "run")
    assert.same({ "choose a" }, game.frame())
  end)

  it("hears more presses in a frame than the log has room for", function()
    local game = stage.new(stage.list "a")
    for _ = 1, 5000 do
      game.fake:tap "key:return"
    end
    game.fake:tap "key:escape"
    assert.equal("back", table.remove(game.frame()))
  end)

  it("follows the player's devices, and ends with the player", function()
    local game = stage.new(stage.list "a b")
    game.player:assign { "pads" }
    assert.same({}, game.keys "down")
    game.player:assign { "keyboard" }
    assert.same({ "focus b" }, game.keys "down")
    game.player:close()
    assert.error_matches(game.frame, "attempt to use a closed controls")
    game.menu:close()
  end)

  it("has prompts for the devices that the player is assigned", function()
    local game = stage.new(stage.list "a")
    game.fake:plug { kind = "xbox" }
    game.fake:plug { kind = "playstation" }
    game.keys "x"
    assert.equal("Enter", game.menu:prompt "choose")
    for _, case in ipairs { { "pad2", "Cross" }, { "pad1", "A" }, { "keyboard", "Enter" } } do
      game.player:assign { case[1] }
      game.frame()
      assert.equal(case[2], game.menu:prompt "choose")
    end
    game.player:prefer "pads"
    for _, case in ipairs { { "pad2", "Cross" }, { "pad1", "A" }, { "pad2", "Cross" } } do
      game.player:assign { case[1] }
      assert.equal(case[2], game.menu:prompt "choose")
    end
  end)

  it('hides the trigger of a chord while its modifier is down, if it blocks "bound"', function()
    local bindings =
      { choose = { "key:ctrl+space" }, page = { negative = "key:ctrl+mouse:wheel.up" } }
    local game = stage.new(stage.list "a b", { blocks = "bound", bindings = bindings })
    local function seen(sources)
      for _, source in ipairs(sources) do
        game.fake:tap(source)
      end
      local told = game.frame(1 / 60)
      local jumps = game.player:press_count "jump"
      for _ in game.input:steps() do
        jumps = jumps + game.player:press_count "jump"
      end
      return { table.concat(told, ", "), jumps, math.abs(game.player:value "zoom") }
    end
    assert.same({ "", 2, 1 }, seen { "key:space", "mouse:wheel.up" })
    assert.same({ "choose a", 0, 0 }, seen { "key:ctrl+space" })
    assert.same({ "page -1", 0, 0 }, seen { "key:ctrl+mouse:wheel.up" })
    assert.same({ "", 0, 1 }, seen { "key:ctrl+mouse:wheel.down" })
    assert.same({ "", 2, 0 }, seen { "key:space" })
  end)

  it("gives each item's place in the list, as it is at the event", function()
    local game = stage.new(stage.list "a b c")
    local places = {}
    game.items[2].drags = true
    for key in ("down return down return return escape"):gmatch "%S+" do
      game.fake:tap("key:" .. key)
    end
    game.input:poll()
    for event in game.menu:update() do
      places[#places + 1] = ("%s %s"):format(event.kind, tostring(event.index))
      if event.kind == "drop" then table.remove(game.items, 1) end
    end
    assert.same({ "focus 2", "focus 3", "drop 2", "choose 2", "back nil" }, places)
  end)

  it("turns a reel by up and down, leaves it sideways, and chooses it by a click", function()
    local game = stage.new(stage.boxes { { 0, 0, 50, 99 }, { 50, 0, 50, 99 }, { 50, 99, 50, 50 } })
    game.items[2].adjusts = "reel"
    assert.same(
      { "focus 2", "adjust 2 1", "adjust 2 -1", "focus 1" },
      game.keys "right down up left"
    )
    assert.same({ "focus 2", "choose 2" }, game.click(60, 9))
  end)

  it("leads from a reel to a slider below it and back, though they share no direction", function()
    local game = stage.new(stage.list "a b")
    game.items[1].adjusts, game.items[2].adjusts = "reel", true
    assert.same({ "adjust a 1", "focus b" }, game.keys "down right")
    assert.same({ "adjust b -1", "focus a" }, game.keys "left up")
  end)

  it("stays over a player who is redeclared, even in the middle of a frame", function()
    local game = stage.new(stage.list "a b c", { also = { choose = "jump" } })
    game.fake:tap "key:down"
    game.fake:tap "key:down"
    game.input:poll()
    game.player:redeclare { actions = { duck = { "key:x" }, jump = { "key:j" } } }
    assert.same({ "focus b", "focus c" }, stage.lines(game.menu))
    assert.same({ { "choose c" }, false }, { game.keys "x j", game.player:pressed "duck" })
  end)

  it("does the same in a replay, though recordings hide the keys that type", function()
    local folder = scratch.new()
    finally(folder.remove)
    local game = stage.new(stage.rows "a b")
    assert(game.input:record(folder.path "menu.rec"))
    local told = { game.keys "down space", game.click(9, 9) }
    game.input:close()
    local replay = assert(latch.replay(folder.path "menu.rec"))
    local menu = replay:controls({}):menu(game.items)
    menu:open()
    assert.same({ "focus b", "choose b" }, told[1])
    for _, lines in ipairs(told) do
      replay:poll()
      assert.same(lines, stage.lines(menu))
    end
    replay:close()
  end)

  it("has no focus while it is empty or all disabled, and still goes back", function()
    local game = stage.new {}
    assert.same({ "back" }, game.keys "down return escape")
    game.items[1] = { label = "a", disabled = true }
    assert.same({ "back" }, game.keys "down return escape")
    assert.is_nil(game.menu:focus())
    game.items[1].disabled = false
    assert.same({ "focus a" }, game.frame())
  end)

  it("loses no press to a list that changes inside the loop", function()
    local game = stage.new(stage.list "a b c")
    local told = {}
    game.menu:focus(game.items[3])
    for _ = 1, 3 do
      game.fake:tap "key:return"
    end
    game.input:poll()
    for event in game.menu:update() do
      told[#told + 1] = stage.line(event)
      if event.kind == "choose" then table.remove(game.items) end
    end
    assert.same({ "choose c", "focus b", "choose b", "focus a", "choose a" }, told)
  end)

  it("reads fields that an item has from its class", function()
    local class = { __index = { x = 0, width = 50, height = 50 } }
    local game = stage.new { setmetatable({ label = "a", y = 9 }, class) }
    assert.same({ "choose a" }, game.click(9, 9))
  end)

  it("names what is wrong with an item, and loses no press for it", function()
    local game = stage.new(stage.rows "a b")
    game.items[2].width = -1
    game.fake:tap "key:down"
    game.fake:tap "key:escape"
    game.input:poll()
    raises("items[2].width must be a number from 0", function()
      for _ in game.menu:update() do
      end
    end)
    game.items[2].width = 200
    assert.same({ "focus b", "back" }, game.frame())
    for words, items in pairs {
      ["items[1].y must be a number"] = stage.boxes { { 0, 0 / 0, 1, 1 } },
      ["items[1].height must be a number"] = stage.boxes { { 0, 0, 1 } },
      ['items[1] must be a table, got "Play"'] = { "Play" },
      ["items[1].up must be an item or false, got 2"] = { { up = 2 } },
      ["10000"] = stage.list(("a "):rep(10001)),
    } do
      raises(words, function()
        game.player:menu(items)
      end)
    end
  end)

  it("refuses options that it cannot use", function()
    local player = stage.new().player
    for words, options in pairs {
      ['did you mean "wrap"'] = { warp = true },
      ["columns must be"] = { columns = 0 },
      ["view.width must be"] = { view = { x = 0, y = 0 } },
      ["also.move must be an action of the type vector"] = { also = { move = "jump" } },
      ["repeats must be a boolean"] = { repeats = 0 },
      ["extra cannot have the name back"] = { extra = { back = "key:q" } },
      ["extra cannot have the name capture"] = { extra = { capture = "key:q" } },
      ['did you mean "jump"'] = { extra = { "jmup" } },
      ["extra.go must be an action of the type button"] = { extra = { go = "run" } },
      ['did you mean "pads"'] = { also = { choose = { "jump", family = "pad" } } },
      ['did you mean "key:delete"'] = { also = { back = "key:delte" } },
      ["key:w has no direction"] = { also = { move = "key:w" } },
      ["at must be an action of the type pointer"] = { at = "jump" },
    } do
      raises(words, function()
        player:menu({}, options)
      end)
    end
  end)
end)
