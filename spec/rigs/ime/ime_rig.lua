local host = require "spec_host"
local puppet = require "spec.sdl.puppet"
local rig = require "spec.sdl.rig"

local function describe_game(command)
  local user, game

  local function type_keys(keys)
    user:xdotool("key --delay 0 " .. keys:gsub("%f[%a]%l+", function(letters)
      return letters == "space" and letters or letters:gsub(".", "%0 ")
    end))
  end

  local function await_composition(text)
    return game:await(text, ("input.keyboard:composition() == %q"):format(text))
  end

  -- Gives the text of the next commit, and the edges until then.
  local function await_commit()
    local events = game:await("a commit", "input.keyboard:text() ~= ''")
    assert.equal("", (game:get "input.keyboard:composition()"))
    return rig.text_of(events), rig.edges_of(events)
  end

  -- An engine is a process that starts late, and keys pass it by until then.
  local function start(engine)
    user, game = rig.user(), puppet.launch(command)
    game:start()
    user:focus_on "Puppet"
    game:await_focus(true)
    game:run "input:text_input(true)"
    rig.eventually(engine, function()
      game:get "frame()"
      return rig
        .tool(("sh -c 'ibus engine %s; ibus engine; true'"):format(engine))
        :find(engine .. "\n$")
    end)
  end

  after_each(rig.clean_up)

  it("composes and commits Japanese, and its keys press nothing", function()
    start "anthy"
    type_keys "nihongo"
    assert.same({}, rig.edges_of(await_composition "にほんご"))
    assert.same({ "にほんご", 4 }, { game:get "input.keyboard:composition()" })
    type_keys "space"
    assert.same({}, rig.edges_of(await_composition "日本語"))
    type_keys "Return"
    assert.same({ "日本語", {} }, { await_commit() })
  end)

  -- sdl2-compat cuts a commit at 31 bytes. Without a hint that LÖVE leaves off, it cuts a
  -- composition there too.
  it("shows and commits as much of a long text as SDL passes on, in whole characters", function()
    local whole = ("あいうえお"):rep(4)
    local committed = host.is_compat() and ("あいうえお"):rep(2) or whole
    local shown = command == puppet.IN_LOVE and committed or whole
    start "anthy"
    type_keys(("aiueo"):rep(4))
    await_composition(shown)
    assert.same({ shown, utf8.len(shown) }, { game:get "input.keyboard:composition()" })
    type_keys "Return"
    assert.same({ committed, {} }, { await_commit() })
  end)

  it("types into a field, whose Backspace and Enter are the IME's while it composes", function()
    local function await_parts(parts)
      game:await(parts, ("update() and table.concat({ field:parts() }, '|') == %q"):format(parts))
    end
    start "anthy"
    game:run [[input:text_input(false)
      chosen = 0
      field = input:controls {}:field { text = "ab", x = 9, y = 9, width = 99, height = 20 }
      function update()
        for event in field:update() do chosen = chosen + (event.kind == "choose" and 1 or 0) end
        return true
      end
      field:open()]]
    user:xdotool "key Home"
    await_parts "||ab"
    type_keys "nihongoa"
    await_parts "|にほんごあ|ab"
    user:xdotool "key BackSpace space Return"
    await_parts "日本語||ab"
    assert.equal(0, game:get "chosen")
    user:xdotool "key BackSpace Return"
    await_parts "日本||ab"
    game:await("Enter", "update() and chosen == 1")
  end)

  it("commits Chinese", function()
    start "libpinyin"
    type_keys "nihao space"
    assert.same({ "你好", {} }, { await_commit() })
  end)

  it("leaves the keys to the game once text is off", function()
    start "anthy"
    type_keys "ni"
    await_composition "に"
    game:run "input:text_input(false)"
    user:play "+w -w +a -a"
    local events = game:events(user)
    assert.same({ "+key:w", "-key:w", "+key:a", "-key:a" }, rig.edges_of(events))
    assert.same({ "", "" }, { rig.text_of(events), (game:get "input.keyboard:composition()") })
  end)

  it("swallows no key of a game that never asked for text", function()
    start "anthy" -- The engine now stays on for every window.
    game = puppet.launch(command)
    game:run "if love then love.window.setTitle 'Plain' end"
    game:start "{ window = not love and { title = 'Plain' } or nil }"
    user:focus_on "Plain"
    game:await_focus(true)
    user:play "+w -w +a -a"
    assert.same({ "+key:w", "-key:w", "+key:a", "-key:a" }, game:edges(user))
  end)

  it("releases a key that was held as text went on", function()
    start "anthy"
    game:run "input:text_input(false)"
    user:play "+w"
    assert.same({ "+key:w" }, game:edges(user))
    game:run "input:text_input(true)"
    user:play "-w"
    game:await("the release", "not input.keyboard:down 'w'")
  end)
end

describe("IBus under latch.open", function()
  describe_game(puppet.IN_LUA)
end)

describe("IBus inside LÖVE", function()
  describe_game(puppet.IN_LOVE)
end)
