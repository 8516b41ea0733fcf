local new_random = require("spec.support.random").new
local raises = require("spec.support.game").raises
local stage = require "spec.menus.stage"
local text = require "latch.base.text"

describe("a field", function()
  local game, field

  local function open(options)
    game = stage.new()
    field = game.player:field(options)
    game.menu = field
    field:open()
  end

  local function paste(pasted)
    game.input:clipboard(pasted)
    game.fake:tap "key:ctrl+char:v"
    game.frame()
    return field:text()
  end

  it("says whether it is open, as a menu does", function()
    open {}
    local menu = game.player:menu {}
    assert.same({ true, false }, { field:is_open(), menu:is_open() })
    field:close()
    menu:open()
    assert.same({ false, true }, { field:is_open(), menu:is_open() })
  end)

  it("is not typed into by the key that opens it, though text input is on", function()
    game = stage.new(stage.list "name")
    field = game.player:field {}
    game.input:text_input(true)
    game.frame()
    for _, typed in ipairs { { "key:space", " " }, { "key:a", "a" } } do
      game.fake:press(typed[1])
      game.fake:type(typed[2])
    end
    game.input:poll()
    for _ in game.menu:update() do
      field:open()
    end
    assert.same({ { "change" }, "a" }, { stage.lines(field), field:text() })
  end)

  it("that blocks only the keyboard keeps a pad's confirm to itself", function()
    open { blocks = { "keyboard" } }
    game.fake:tap "pad:south"
    assert.same({ { "choose" }, false }, { game.frame(), game.player:pressed "jump" })
  end)

  it("edits whole characters at the caret, in the order of one slow frame", function()
    open { text = "añ日" }
    game.fake:tap "key:left"
    game.fake:tap "key:backspace"
    game.fake:type "é"
    assert.same({ "change", "change", "change" }, game.keys "home delete backspace right")
    assert.same({ "é", "", "日" }, { field:parts() })
    assert.same({ "choose", "back" }, game.keys "end delete return escape")
    assert.same({ "é日", "", "" }, { field:parts() })
  end)

  it("repeats a held key", function()
    open { text = "abcdef" }
    game.fake:press "key:backspace"
    game.frame(0.45)
    assert.equal("abc", field:text())
  end)

  it("keeps typing from the game, and gives what follows Enter to the next field", function()
    open()
    local second = game.player:field()
    game.fake:tap "key:space"
    game.fake:type "a"
    game.fake:tap "key:return"
    game.fake:type "b"
    game.input:poll()
    for event in field:update() do
      if event.kind == "choose" then second:open() end
    end
    assert.same({ "change" }, stage.lines(second))
    assert.same({ "a", "b", false }, { field:text(), second:text(), game.player:pressed "jump" })
  end)

  it("has text input on only while it is open, and shows a composition", function()
    open { text = "a" }
    game.fake:compose("に", 1)
    assert.same({ {}, "a", "に", "" }, { game.frame(), field:parts() })
    field:close()
    game.fake:type "b"
    assert.same({ {}, "a", "" }, { game.frame(), field:text(), game.input.keyboard:text() })
  end)

  it("pastes by the key that types V", function()
    open()
    game.fake:layout { v = "k", period = "v" }
    game.input:clipboard "x"
    game.fake:tap "key:ctrl+v"
    assert.same({}, game.frame())
    for _, keys in ipairs { "key:ctrl+period", "key:gui+period", "key:shift+insert" } do
      game.fake:tap(keys)
    end
    assert.same({ "change", "change", "change" }, game.frame())
  end)

  it("makes one valid line within max of whatever is pasted", function()
    open { max = 12 }
    assert.equal(
      "a b cdé",
      paste "\r\na\r\nb\tc\1\127\194\133\226\128\168d\128\255\237\160\128é\195\n"
    )
    assert.equal("a b cdé日日日日日", paste(("日"):rep(350000)))
    for seed = 1, 50 do
      local random, bytes = new_random(seed), {}
      for place = 1, 40 do
        bytes[place] = string.char(random:integer(1, 255))
      end
      field:text ""
      assert.is_true(text.length(paste(table.concat(bytes))) <= 12)
      assert.is_nil(field:text():find "[\1-\31\127]")
    end
  end)

  it("takes what allow accepts, from the game's own keys too, which make no event", function()
    open { text = "a1", allow = tonumber }
    field:type "2b3"
    field:erase()
    assert.same({ {}, "12" }, { game.frame(), field:text() })
  end)

  it("takes the character that allow gives in place of one, unless that has no place", function()
    local others = { a = "Ä", b = "\n", c = "", d = "\195", e = false }
    open {
      text = "abcde",
      allow = function(character)
        return others[character]
      end,
    }
    assert.equal("Äbcd", field:text())
  end)

  it("refuses options that it cannot use", function()
    for words, options in pairs {
      ["max must be"] = { max = 0 },
      ["allow must be a function"] = { allow = "%d" },
      ["text must be a string"] = { text = 1 },
      ["height must be"] = { x = 0, y = 0, width = 1 },
    } do
      raises(words, function()
        stage.new().player:field(options)
      end)
    end
  end)
end)
