local support = require "spec.support.game"
local raises, listed = support.raises, support.listed

describe("text", function()
  local game, input, fake, player

  before_each(function()
    game = support.new {
      actions = { walk = { "key:w" }, talk = { "key:t" }, pause = { "key:escape" } },
      contexts = {
        chat = { text = true, actions = { send = { "key:return" }, leave = { "key:escape" } } },
      },
    }
    input, fake, player = game.input, game.fake, game.player
  end)

  local function text()
    return input.keyboard:text()
  end

  local function type_key(character)
    fake:press("key:" .. character)
    fake:type(character)
  end

  it("is off during play", function()
    type_key "w"
    assert.same({ "walk pressed" }, game.frame())
    assert.equal("", text())
  end)

  it("reaches each clock once", function()
    input:text_input(true, { x = 10, y = 10, width = 100, height = 20 })
    fake:type "é"
    game.frame(5)
    assert.equal("é", text())
    fake:type "日本"
    game.frame(30)
    assert.equal("日本", text())
    assert.same({ "text 日本" }, listed(input:events(), "kind", "text"))
    assert.same({ "é日本", "" }, game.steps(text))
    input:text_input(false)
    fake:type "x"
    assert.equal("", game.step(text))
  end)

  it("comes whole, however long, up to 64 KiB a frame", function()
    input:text_input(true)
    local long = ("aé日😀"):rep(6000)
    for _ = 1, 5 do
      fake:type(long)
      assert.equal(long, game.step(text))
    end
    fake:type(("日"):rep(30000))
    local kept = game.step(text)
    assert.is_true(#kept > 65000 and #kept <= 65536)
    assert.equal(("日"):rep(math.floor(#kept / 3)), kept)
  end)

  it("keeps the latest of it for a step that is long overdue", function()
    input:text_input(true)
    for _ = 1, 5 do
      fake:type(("日"):rep(20000))
      game.frame()
    end
    assert.equal(("日"):rep(43690), game.step(text))
  end)

  it("types in a chat and does not move; the first Escape only closes it", function()
    player:push "chat"
    type_key "w"
    assert.same({}, game.frame())
    assert.equal("w", text())
    fake:press "key:escape"
    assert.same({ "leave pressed" }, game.frame())
    player:pop()
    assert.same({ "leave cancelled" }, game.frame())
    fake:release "key:escape"
    fake:type "x"
    assert.same({}, game.frame())
    assert.equal("", text())
    fake:press "key:escape"
    assert.same({ "pause pressed" }, game.frame())
  end)

  it("does not type the key that opens the chat, nor its repeats", function()
    type_key "t"
    game.frame()
    player:push "chat"
    type_key "t"
    game.frame()
    assert.equal("", text())
    fake:release "key:t"
    type_key "t"
    type_key "t"
    game.frame()
    assert.equal("tt", text())
  end)

  it("shows a composition with its cursor, and Enter in one does not send", function()
    player:push "chat"
    fake:compose("にほ", 1)
    game.frame()
    assert.same({ "にほ", 1 }, { input.keyboard:composition() })
    fake:press "key:return"
    fake:type "日本"
    fake:release "key:return"
    assert.same({}, game.frame())
    assert.same({ "日本", "", 0 }, { text(), input.keyboard:composition() })
    fake:tap "key:return"
    assert.same({ "send pressed", "send released" }, game.frame())
  end)

  it("ends a composition when the chat closes", function()
    player:push "chat"
    fake:compose "ni"
    game.frame()
    player:pop()
    fake:press "key:w"
    assert.same({ "walk pressed" }, game.frame())
    assert.equal("", (input.keyboard:composition()))
  end)

  it("lists repeats of Backspace between the text", function()
    player:push "chat"
    fake:type "a"
    fake:press "key:backspace"
    fake:press "key:backspace"
    game.frame()
    assert.same(
      { "text", "press key:backspace", "repeat key:backspace" },
      listed(input:events(), "kind", "source")
    )
  end)

  it("has a clipboard", function()
    assert.equal("", input:clipboard())
    assert.is_true(input:clipboard "%s é")
    assert.equal("%s é", input:clipboard())
  end)

  it("from a fake has to be UTF-8", function()
    raises("text must be UTF-8", function()
      fake:type "\233"
    end)
  end)
end)
