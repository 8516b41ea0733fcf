-- The calls of every frame that could make garbage.
local collect = require "spec.support.collect"
local latch = require "latch"

local FRAMES = 200

--- The KiB that `call` allocates over many frames, after as many in which it may make room.
local function garbage_of(prepare, call)
  local total = 0
  collectgarbage "stop"
  for frame = 1, 2 * FRAMES do
    prepare(frame)
    local before = collectgarbage "count"
    call()
    total = total + (frame > FRAMES and collectgarbage "count" - before or 0)
  end
  collectgarbage "restart"
  return total
end

describe("in a frame", function()
  for _, mirror in ipairs { 0, 0.02 } do
    it("seats make no garbage while none changes, with mirror " .. mirror, function()
      local input, fake = latch.fake()
      local seats = latch.seats(input, { controls = {}, mirror = mirror, max = 1 })
      local pads, changes = { fake:plug(), fake:plug() }, 0
      local function play(frame)
        pads[frame < 10 and 1 or frame % 2 + 1]:tap "south"
        if frame % 3 > 0 then pads[2 - frame % 2]:tap "south" end
        fake:tap "key:space"
        fake:advance(0.05)
        input:poll()
      end
      local garbage = garbage_of(play, function()
        for _ in seats:update() do
          changes = changes + 1
        end
        seats:list()
      end)
      assert.same({ 0, 1 }, { garbage, changes })
    end)
  end

  it("an idle menu and field make no garbage", function()
    local input = latch.fake()
    local player = input:controls { actions = { jump = { "key:j" } } }
    local menu, field = player:menu({ {}, {} }, { also = { choose = "jump" } }), player:field()
    menu:open()
    field:open()
    local function shown()
      return menu, field
    end
    local garbage = garbage_of(function()
      input:poll()
    end, function()
      for _ in menu:update() do
      end
      for _ in field:update() do
      end
      for _ in player:menus(shown) do
      end
      return menu:focus(), menu:held(), menu:scroll(), field:text(), field:parts()
    end)
    assert.equal(0, garbage)
  end)

  for call in
    ([[
    player:prompt "move" | player:glyphs "move"
    player:label "key:ctrl+s" | input:label "pad:south"
    player:prompt_device() | player:last_device() | player:actions() | player:context()
    player:contexts() | player:contexts(stack) | player:push "menu" player:pop()
    player:bindings "move.left" | player:defaults "move" | player:get("move", "pad.deadzone")
    player:get("move", "repeats") | player:why "move" | player:why "back" | input:zone "walk"
    input.touch:fingers() | input.pads[1]:fingers() | input.pads[1]:sources()
    input:viewport(size) | input:text_input(true, field) | player:trigger_effect("left", effect)
  ]]):gmatch "[^%s|][^|\n]*"
  do
    it(call .. " makes no garbage while its answer stays", function()
      local self = require("spec.reliability.world").new()
      local locals = "local input, player = ... local stack, size = { 'hud' }, { 320, 180 } "
        .. "local field, effect = { 1, 2, 3, 4 }, { type = 'feedback', from = 0, strength = 1 } "
      local chunk = assert((loadstring or load)(locals .. "return function() " .. call .. " end"))
      local ask = chunk(self.input, self.controls)
      if jit then jit.off(ask) end
      assert.equal(
        0,
        garbage_of(function()
          self.input:poll()
        end, ask)
      )
    end)
  end

  it("a moving pointer, its clicks and a panel make no garbage", function()
    local input, fake = latch.fake { window = { width = 800, height = 600 } }
    local aim = { "mouse:position", "pad:rightstick" }
    local player =
      input:controls { actions = { aim = aim, pick = { "mouse:left", at = "aim", click = true } } }
    local panels, picks = { "mouse", over = { { x = 0, y = 0, width = 50, height = 50 } } }, 0
    fake:plug():move("rightstick", 0.5, 0)
    local function play(frame)
      fake:click(frame % 2 * 100, 10)
      fake:advance(0.01)
    end
    local garbage = garbage_of(play, function()
      input:withhold(panels)
      input:poll()
      picks = picks + player:press_count "pick"
      return player:vector "aim", player:origin "pick"
    end)
    assert.same({ 0, FRAMES }, { garbage, picks })
  end)

  it("a capture makes no garbage while it waits", function()
    local input = latch.fake()
    local capture = input:controls({}):capture()
    local garbage = garbage_of(function()
      input:poll()
    end, function()
      assert(capture:result() == "waiting" and capture:remaining() == 5)
    end)
    assert.equal(0, garbage)
  end)

  it("events makes no garbage with nothing to list, whatever other devices do", function()
    local input, fake = latch.fake()
    local player, filter =
      input:controls { actions = { jump = "key:space" } }, { "keyboard", "pads" }
    local function play(frame)
      fake:point(frame, 0)
      input:poll()
    end
    local garbage = garbage_of(play, function()
      assert(not (input:events(filter)() or input:events "touch"() or player:events()()))
    end)
    assert.equal(0, garbage)
  end)

  it("action tables make no garbage as they change, or are asked for again", function()
    local input, fake = latch.fake()
    local player, presses = input:controls { actions = { jump = "key:space" } }, 0
    local function play(frame)
      fake[frame % 2 == 0 and "press" or "release"](fake, "key:space")
    end
    local garbage = garbage_of(play, function()
      input:poll()
      if player:action("jump").pressed then presses = presses + 1 end
    end)
    assert.same({ 0, FRAMES }, { garbage, presses })
  end)

  it("motion:match makes no garbage, whether or not a move is made", function()
    local input, fake = latch.fake()
    local player =
      input:controls { actions = { move = "pad:dpad", p = "pad:west", k = "pad:south" } }
    local motion = latch.motion {
      direction = "move",
      buttons = { P = "p", K = "k" },
      moves = { { "throw", "P+K" }, { "fireball", "236P" }, { "dash", "66" } },
    }
    local pad, fireballs = fake:plug(), 0
    local turns = {
      "press dpad.down",
      "press dpad.right",
      "release dpad.down",
      "tap west",
      "release dpad.right",
    }
    local function play(frame)
      local method, name = (turns[frame % 20] or ""):match "(%S+) (%S+)"
      if method then pad[method](pad, name) end
      fake:advance(1 / 60)
      input:poll()
      input:step(function() end)
    end
    local garbage = garbage_of(play, function()
      if motion:match(player, "right") == "fireball" then fireballs = fireballs + 1 end
    end)
    assert.same({ 0, 2 * FRAMES / 20 }, { garbage, fireballs })
  end)
end)

describe("a move list", function()
  it("keeps no player alive", function()
    local motion, held =
      latch.motion { direction = "move", moves = {} }, setmetatable({}, { __mode = "k" })
    local function use()
      local player = latch.fake():controls { actions = { move = "pad:dpad" } }
      held[player] = motion:match(player) or true
    end
    use()
    collect()
    assert.is_nil(next(held))
  end)
end)
