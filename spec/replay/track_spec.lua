local Random = require "spec.support.random"
local Scratch = require "spec.support.scratch"
local collect = require "spec.support.collect"
local support = require "spec.support.game"
local near, raises = support.near, support.raises

local DECLARATION = {
  actions = {
    jump = { "key:space", "pad:south" },
    gas = { "pad:righttrigger", deadzone = 0 },
    turn = { "pad:rightstick.x", deadzone = 0, scale = 3 },
    move = { "pad:leftstick", left = "key:a", right = "key:d", up = "key:w", down = "key:s" },
    look = { "mouse:motion", scale = 0.1 },
    zoom = { "mouse:wheel.y" },
  },
  contexts = { menu = {} },
}
local NAMES = { "jump", "gas", "turn", "turn.positive", "move", "move.left", "move.up" }

local function hex(bytes)
  return (bytes:gsub(".", function(byte)
    return ("%02x"):format(byte:byte())
  end))
end

describe("a track", function()
  local game, fake, player, pad, track

  before_each(function()
    game = support.new(DECLARATION)
    fake, player = game.fake, game.player
    pad, track = fake:plug(), player:track()
    track:advance(player:pack())
  end)

  local function packed_step()
    return game.step(function()
      return player:pack()
    end)
  end

  local function advance(packed)
    track:advance(packed)
    return support.edges_of(track, NAMES)
  end

  local function step()
    return advance(packed_step())
  end

  it("has the actions and the layout of its Controls", function()
    assert.same(player:actions(), track:actions())
    assert.equal(player:layout(), track:layout())
  end)

  it("shows a tap within a step, once", function()
    fake:tap "key:space"
    assert.same({ "jump pressed", "jump released" }, step())
    assert.same({}, step())
  end)

  it("adds no press and no motion when a string is repeated", function()
    fake:press "key:space"
    fake:motion(12, 0)
    local packed = packed_step()
    assert.same({ "jump pressed" }, advance(packed))
    near({ 1.2, 0 }, track:vector "look")
    for _ = 11, 13 do
      assert.same({}, advance(packed))
      assert.is_true(track:down "jump")
      near({ 0, 0 }, track:vector "look")
    end
  end)

  it("catches up on the presses and motion of strings that it missed", function()
    for _ = 1, 7 do
      fake:tap "key:space"
      fake:wheel(0, -1)
      packed_step()
    end
    assert.same({ "jump pressed x7", "jump released x7" }, step())
    assert.equal(-7, track:value "zoom")
  end)

  it("takes its first string as the baseline alone", function()
    fake:press "key:space"
    fake:motion(50, 0)
    track = player:track()
    assert.same({}, step())
    assert.is_true(track:down "jump")
    near({ 0, 0 }, track:vector "look")
    fake:release "key:space"
    assert.same({ "jump released" }, step())
  end)

  it("cancels everything on nil, and forgets its presses and its baseline", function()
    fake:press "key:space"
    fake:motion(50, 0)
    step()
    assert.same({ "jump cancelled" }, advance(nil))
    near({ 0, 0 }, track:vector "look")
    assert.is_false(track:take("jump", math.huge))
    assert.same({}, advance(nil))
    fake:release "key:space"
    fake:tap "key:space"
    assert.same({}, step())
  end)

  it("tells a cancel from a release", function()
    fake:press "key:space"
    step()
    fake:focus(false)
    assert.same({ "jump cancelled" }, step())
  end)

  it("shows the cancel of an action that is carried back down in the same step", function()
    player:set("jump", "carry", true)
    fake:press "key:space"
    step()
    player:push "menu"
    player:pop()
    assert.same({ "jump cancelled" }, step())
    assert.is_true(track:down "jump")
  end)

  it("counts time in whole steps", function()
    fake:press "key:space"
    local repeats = {}
    for number = 0, 30 do
      step()
      repeats[#repeats + 1] = track:repeated "jump" and number or nil
      assert.near(number / 60, track:duration "jump", 1e-8)
    end
    assert.same({ 0, 24, 30 }, repeats)
    fake:release "key:space"
    step()
    assert.near(31 / 60, track:duration "jump", 1e-8)
    assert.is_false(track:take("jump", 30 / 60))
    assert.is_true(track:take("jump", 31 / 60))
  end)

  it("is given the last step, not the frame", function()
    local before = packed_step()
    fake:press "key:space"
    game.frame()
    assert.equal(before, player:pack())
  end)

  it("reads a button in 255ths and an axis in 127ths of the declared scale", function()
    pad:move("righttrigger", 0.3)
    pad:move("rightstick", -0.4, 0)
    step()
    assert.equal(77 / 255, track:value "gas")
    assert.equal(-51 / 127 * 3, track:value "turn")
    player:set("turn", "scale", 30)
    step()
    assert.equal(-3, track:value "turn")
  end)

  it("keeps a vector no longer than 1", function()
    fake:press "key:w"
    fake:press "key:d"
    step()
    near({ 0.7071, -0.7071 }, track:vector "move")
  end)

  it("loses no motion to rounding, or when the totals wrap", function()
    for _, counts in ipairs { 0.00003, -299999.7 } do
      local sum = 0
      for _ = 1, 100 do
        fake:motion(counts, 0)
        step()
        sum = sum + track:vector "look"
      end
      assert.near(counts * 10, sum, 1 / 65536)
    end
  end)

  it("saturates at six presses and 32,768 units of motion in a step", function()
    for _ = 1, 20 do
      fake:tap "key:space"
    end
    fake:press "key:space"
    fake:motion(1e6, -1e6)
    assert.same({ "jump pressed x6", "jump released x5" }, step())
    assert.is_true(track:down "jump")
    near({ 32768, -32768 }, track:vector "look")
  end)

  it("has the edges of its Controls on every step of random play", function()
    local random = Random.new(6)
    local moves = {
      function()
        fake[random:pick { "press", "release", "tap" }](fake, random:pick { "key:space", "key:a" })
      end,
      function()
        pad:move(random:pick { "leftstick", "rightstick" }, random:number(-1, 1), -0.5)
        pad:move("righttrigger", random:number(0, 1))
      end,
      function()
        fake:focus(random:chance(0.9))
        player[player:context() and "pop" or "push"](player, "menu")
        if player:context() and random:chance(0.8) then player:pop() end
      end,
    }
    for number = 1, 1500 do
      for _ = 1, random:integer(0, 4) do
        random:pick(moves)()
      end
      game.step(function()
        assert.same(support.edges_of(player, NAMES), advance(player:pack()), "step " .. number)
        assert(player:down "move" == track:down "move")
        assert(math.abs(player:value "turn" - track:value "turn") <= 3 / 254)
      end)
    end
  end)

  describe("snapshot", function()
    it("brings back levels, edges, motion, durations and unspent presses", function()
      fake:press "key:a"
      step()
      fake:tap "key:space"
      fake:motion(10, 0)
      step()
      local snapshot = track:snapshot()
      assert.is_true(track:take "jump")
      advance(nil)
      track:restore(snapshot)
      assert.same({ "jump pressed", "jump released" }, support.edges_of(track, NAMES))
      near({ -1, 0 }, track:vector "move")
      near({ 1, 0 }, track:vector "look")
      assert.near(1 / 60, track:duration "move.left", 1e-8)
      assert.is_true(track:take "jump")
      assert.equal(false, track:take "jump")
    end)

    it("of another layout or length is refused, and changes nothing", function()
      local first = game.input:controls({ actions = { fire = "key:f" } }):track()
      local second = game.input:controls({ actions = { duck = "key:f" } }):track()
      local before = first:snapshot()
      raises("belongs to another layout", function()
        first:restore(second:snapshot())
      end)
      raises("a snapshot of this layout has", function()
        first:restore(before .. "x")
      end)
      assert.equal(before, first:snapshot())
    end)
  end)

  it("refuses a string of another length or layout, and changes nothing", function()
    local packed, before = player:pack(), track:snapshot()
    raises(("a packed step of this layout has %d bytes, not 0"):format(#packed), function()
      track:advance ""
    end)
    raises("the packed step belongs to another layout", function()
      track:advance(string.char((packed:byte() + 1) % 256) .. packed:sub(2))
    end)
    assert.equal(before, track:snapshot())
  end)

  it("outlives its Controls and its input", function()
    fake:press "key:space"
    local packed = packed_step()
    game.input:close()
    game, fake, player, pad = nil, nil, nil, nil
    collect()
    assert.same({ "jump pressed" }, advance(packed))
  end)
end)

describe("a packed step", function()
  local function controls(actions)
    return support.new({ actions = actions }).player
  end

  it("holds twelve buttons and a vector in 32 bytes", function()
    local actions = { move = { "pad:leftstick" } }
    for number = 1, 12 do
      actions["button" .. number] = "key:f" .. number
    end
    assert.equal(32, #controls(actions):pack())
  end)

  it("has a layout that follows names and types, and not bindings", function()
    local layout = controls({ jump = "key:space", turn = "pad:leftstick.x" }):layout()
    assert.equal(layout, controls({ jump = "pad:south", turn = { positive = "key:d" } }):layout())
    assert.not_equal(layout, controls({ leap = "key:space", turn = "pad:leftstick.x" }):layout())
    assert.not_equal(layout, controls({ jump = "key:space", turn = "mouse:motion.x" }):layout())
  end)

  it("has a layout that follows all else that a track depends on", function()
    local function layout(hz, move)
      move[1] = "pad:leftstick"
      return support.new({ actions = { move = move } }, { hz = hz }).player:layout()
    end
    local seen = {}
    for _, each in ipairs {
      layout(60, {}),
      layout(30, {}),
      layout(60, { scale = 2 }),
      layout(60, { scale_y = 2 }),
      layout(60, { pad = { scale_x = 2 } }),
      layout(60, { repeats = { 0.2, 0.1 } }),
      layout(60, { repeats = { 0.4, 0.2 } }),
      layout(60, { fine = true }),
    } do
      assert.is_nil(seen[each])
      seen[each] = true
    end
    assert.equal(layout(60, {}), layout(60, { deadzone = 0.5, invert_y = true }))
  end)

  it("has the same layout and bytes in another process", function()
    local script = [[
      local input, fake = require("latch").fake()
      local actions = { move = { left = "key:a" }, look = "mouse:motion" }
      for letter in ("qwertyuiop"):gmatch "." do
        actions[letter], actions[letter:upper()] = "key:" .. letter, "key:space"
      end
      local player = input:controls { actions = actions }
      fake:tap "key:e"; fake:press "key:a"; fake:motion(-1.5, 7)
      input:poll()
      input:step(function() end)
      return player:layout() .. player:pack()
    ]]
    local scratch = Scratch.new()
    finally(scratch.remove)
    scratch.write("game.lua", script)
    local theirs = scratch.run "io.write(dofile 'game.lua')"
    assert.equal(hex(dofile(scratch.path "game.lua")), hex(theirs))
  end)
end)
