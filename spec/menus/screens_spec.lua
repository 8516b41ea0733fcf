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

describe("a game that hears Pause from a menu", function()
  --- The loop of docs/screens.md. Gives its screen, its events, and its jumps on both clocks.
  local function play(sources, frame_seconds)
    local actions = { jump = { "key:space", "pad:south" }, pause = { "key:escape", "pad:start" } }
    local game = stage.new(nil, nil, { actions = actions })
    local input, player, screen, told, jumps = game.input, game.player, "play", {}, { 0, 0 }
    local menus = {
      play = player:menu({}, { extra = { "pause" }, bindings = false, blocks = "bound" }),
      paused = player:menu(stage.list "play title", { also = { back = "pause" } }),
      title = player:menu {},
    }
    local function shown()
      return menus[screen]
    end
    local function frame()
      input:poll()
      jumps[1] = jumps[1] + player:press_count "jump"
      assert.is_false(player:pressed "pause")
      if screen ~= "play" then input:skip() end
      for _ in input:steps() do
        jumps[2] = jumps[2] + player:press_count "jump"
      end
      for event in player:menus(shown) do
        told[#told + 1] = event.kind
        local after = { pause = "paused", back = "play", choose = event.item and event.item.label }
        screen = after[event.kind] or screen
      end
    end
    game.fake:plug()
    frame()
    local since = 0
    for tick = 1, 144 do
      if sources[tick / 6] then game.fake:tap(sources[tick / 6]) end
      game.fake:advance(1 / 144)
      since = since + 1 / 144
      if since >= frame_seconds then
        since = 0
        frame()
      end
    end
    return { screen, table.concat(told, " "), jumps[1], jumps[2] }
  end

  for _, case in ipairs {
    { { "key:escape", "key:escape" }, { "play", "pause back", 0, 0 } },
    { { "key:escape", "key:down", "key:return" }, { "title", "pause focus choose", 0, 0 } },
    { { "key:space", "key:escape" }, { "paused", "pause", 1, 1 } },
    { { "pad:start", "pad:south" }, { "play", "pause choose", 0, 0 } },
    { { "key:escape", "key:space", "key:space" }, { "play", "pause choose", 1, 1 } },
  } do
    it("does the same at any frame rate for " .. table.concat(case[1], ", "), function()
      for _, seconds in ipairs { 1 / 144, 1 / 60, 1 / 30, 0.1, 0.3 } do
        assert.same(case[2], play(case[1], seconds), seconds)
      end
    end)
  end
end)
