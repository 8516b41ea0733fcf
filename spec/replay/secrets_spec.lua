local Random = require "spec.support.random"
local Scratch = require "spec.support.scratch"
local latch = require "latch"
local support = require "spec.support.game"

local DECLARATION = {
  actions = {
    move = { left = "key:a", right = "key:d", up = "key:w", down = "key:s" },
    sprint = { "key:shift", carry = true },
    combo = { "key:q+key:e" },
    zoom = { "key:alt+mouse:wheel" },
    chat = { "key:return", always = true },
    anything = { "key:any", always = true },
  },
  contexts = {
    typing = {
      text = true,
      blocks = { "keyboard" },
      actions = { paste = { "key:ctrl+char:v", "key:shift+key:insert" } },
    },
  },
}

describe("a recording's secrets", function()
  local scratch, path

  before_each(function()
    scratch = Scratch.new()
    path = scratch.path "play.rec"
  end)

  after_each(function()
    scratch.remove()
  end)

  --- Gives the bytes that are recorded while `play` runs. It calls `start` to begin the recording.
  local function bytes_of(play, options)
    local game = support.new(DECLARATION)
    play(game, function()
      assert(game.input:record(path, nil, options))
    end)
    game.frame(10)
    assert(game.input:close())
    return scratch.read "play.rec"
  end

  local function type_word(game, word, modifier)
    game.fake:press(modifier)
    for letter in word:gmatch "." do
      game.fake:press("key:" .. letter)
      game.fake:type(letter)
      game.frame(30)
      game.fake:press("key:" .. letter) -- an auto-repeat
      game.fake:type(letter)
      game.fake:release("key:" .. letter)
      game.frame(30)
    end
    game.fake:release(modifier)
  end

  local WAYS = {
    ["typed in a context"] = function(game, start, word, modifier)
      start()
      game.player:push "typing"
      type_word(game, word, modifier)
    end,
    ["typed into a field of the host's"] = function(game, start, word, modifier)
      start()
      game.input:withhold { "keyboard" }
      type_word(game, word, modifier)
    end,
    ["composed, with its keys let go after the field has closed"] = function(game, start, word)
      start()
      game.player:push "typing"
      game.fake:compose(word)
      game.fake:press("key:" .. word:sub(1, 1))
      game.fake:type(word)
      game.frame(10)
      game.player:pop "typing"
      game.fake:release("key:" .. word:sub(1, 1))
    end,
    ["pasted"] = function(game, start, word)
      start()
      game.input:clipboard(word:rep(2000))
      assert.equal(word:rep(2000), game.input:clipboard())
    end,
    ["held when the recording starts"] = function(game, start, word)
      game.player:push "typing"
      game.fake:press("key:" .. word:sub(1, 1))
      game.frame(10)
      start()
      game.fake:release("key:" .. word:sub(1, 1))
    end,
  }

  for way, play in pairs(WAYS) do
    local function recorded(word, modifier, options)
      return bytes_of(function(game, start)
        play(game, start, word, modifier)
      end, options)
    end

    it("leave the same bytes for any password that is " .. way, function()
      assert.equal(recorded("pass1v", "key:lshift"), recorded("gz7kqe", "key:ralt"))
    end)

    it("are kept with `text`, if " .. way, function()
      local all = { text = true }
      assert.not_equal(recorded("pass1v", "key:ralt", all), recorded("gz7kqe", "key:ralt", all))
    end)
  end

  it("play as stand-ins of the same length, with the keys that edit and the shortcuts", function()
    bytes_of(function(game, start)
      start()
      game.input:text_input(true)
      game.fake:tap "key:p"
      game.fake:type "pé日😀"
      game.fake:tap "key:backspace"
      game.fake:press "key:lctrl"
      game.fake:tap "key:v"
      game.fake:compose "ni"
      game.frame(10)
      game.input:clipboard "one\ntwo"
      game.input:clipboard()
    end)
    local replay = assert(latch.replay(path))
    replay:text_input(true)
    replay:poll()
    assert.same({
      "press key:code232",
      "release key:code232",
      "text xäあ𝑥",
      "press key:backspace",
      "release key:backspace",
      "press key:lctrl",
      "press key:v",
      "release key:v",
      "compose",
    }, support.listed(replay:events { "keyboard" }, "kind", "source", "text"))
    assert.equal("xx", (replay.keyboard:composition()))
    assert.equal("xxx\nxxx", replay:clipboard())
    replay:close()
  end)

  it("are not the keys that a game reads itself while nobody types", function()
    bytes_of(function(game, start)
      start()
      game.fake:tap "key:p"
    end)
    local replay = assert(latch.replay(path))
    replay:poll()
    assert.is_true(replay.keyboard:pressed "p")
    replay:close()
  end)

  --- What the actions do in each tick of a game that chats, and now and then captures.
  local function actions_in(input, before_frame)
    local player, lines, capture = input:controls(DECLARATION), {}, nil
    local function note()
      lines[#lines + 1] = player:pack() .. player:vector "move" .. player:press_count "anything"
    end
    for frame = 1, 300 do
      before_frame()
      input:poll()
      note()
      if player:pressed "chat" then
        player[player:context() and "pop" or "push"](player, "typing")
      end
      if frame % 50 == 0 then input:text_input(frame % 100 == 0) end
      if frame % 70 == 0 then capture = player:capture { timeout = 0.1 } end
      lines[#lines + 1] = capture and tostring((select(2, capture:result())))
      for _ in input:steps() do
        note()
      end
    end
    assert(input:close())
    return lines
  end

  it("make no difference to the actions, even for a key that is held as a field closes", function()
    local KEYS = { "w", "a", "q", "e", "v", "p", "lshift", "lalt", "lctrl", "insert", "return" }
    for seed = 1, 20 do
      local input, fake = latch.fake { debounce = seed % 2 * 0.02 }
      local random = Random.new(seed)
      assert(input:record(path))
      local live = actions_in(input, function()
        for _ = 1, random:integer(0, 3) do
          fake[random:pick { "press", "release", "tap" }](fake, "key:" .. random:pick(KEYS))
          if random:chance(0.05) then fake:wheel(0, 1) end
          if random:chance(0.02) then fake:compose(random:pick { "", "ni" }) end
          if random:chance(0.02) then fake:type "t" end
          if random:chance(0.02) then fake:focus(random:chance(0.8)) end
          fake:advance(random:number(0, 0.02))
        end
      end)
      assert.same(live, actions_in(assert(latch.replay(path)), function() end))
    end
  end)

  it("are kept only on a plain request", function()
    support.raises('text must be a boolean, got "yes"', function()
      latch.fake():record(path, nil, { text = "yes" })
    end)
  end)
end)
