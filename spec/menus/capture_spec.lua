local stage = require "spec.menus.stage"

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

  it("keeps the focus from other devices while it waits", function()
    game = stage.new(stage.rows "a b c")
    game.fake:plug()
    game.frame()
    game.menu:capture { devices = { "pads" } }
    assert.same({ {}, {} }, { game.keys "down pagedown", game.point(9, 50) })
    game.fake:tap "key:down"
    game.fake:tap "pad:south"
    assert.same({ { "capture a" }, { "focus b" } }, { game.frame(), game.keys "down" })
  end)

  it("is cancelled before a click, a choice or an extra button does its job", function()
    game = stage.new(stage.rows "a b", { extra = { skip = "key:tab" } })
    local capture = game.menu:capture { devices = { "pads" } }
    assert.same({ "focus b", "capture a", "choose b" }, game.click(9, 50))
    assert.same({ "cancelled", {} }, { capture:result(), game.frame() })
    for key, line in pairs { tab = "skip b", space = "choose b" } do
      game.menu:capture { devices = { "pads" } }
      assert.same({ "capture b", line }, game.keys(key))
    end
  end)

  it("is cancelled by Back, which does nothing else", function()
    game.menu:capture { devices = { "keyboard" } }
    game.fake:plug():tap "east"
    game.input:poll()
    assert.equal("back", game.menu:update()().cancelled_by)
    assert.same({ {}, false }, { game.frame(), game.input:capturing() })
  end)

  for _, keys_a_frame in ipairs { 1, 2, 7 } do
    local function play(keys, hear)
      local count = 0
      for key in (keys .. (" f12"):rep(14)):gmatch "%S+" do
        count = count + 1
        if key ~= "f12" then game.fake:tap("key:" .. key) end
        if count % keys_a_frame == 0 then
          game.input:poll()
          for event in game.menu:update() do
            told[#told + 1] = stage.line(event) .. (event.source and " " .. event.source or "")
            hear(event)
          end
        end
      end
      return table.concat(told, ", ")
    end

    it(("takes the press after its event, with %d in a frame"):format(keys_a_frame), function()
      local lines = play("return i down return k", function(event)
        if event.kind == "choose" then game.menu:capture() end
      end)
      assert.equal("choose a, capture a key:i, focus b, choose b, capture b key:k", lines)
      assert.is_false(game.input:capturing())
    end)

    it(("passes over what allow refuses, with %d in a frame"):format(keys_a_frame), function()
      local taken, count = {}, 0
      local function allow(source)
        return not taken[source] and not source:find "^key:f%d"
      end
      local lines = play("return f1 i i k down", function(event)
        taken[event.source or ""], count = true, count + 1
        if count < 3 then game.menu:capture { allow = allow } end
      end)
      assert.equal("choose a, capture a key:i, capture a key:k, focus b", lines)
    end)
  end

  it("is cancelled as the menu closes, with no event", function()
    local capture = game.menu:capture()
    game.menu:close()
    assert.equal("cancelled", capture:result())
    game.menu:open()
    assert.same({ "focus b" }, game.keys "down")
  end)
end)
