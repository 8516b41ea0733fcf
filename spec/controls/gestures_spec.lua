local support = require "spec.support.game"

describe("gestures", function()
  local game, fake, player

  local function declare(action)
    game = support.new { actions = { act = action }, contexts = { menu = {} } }
    fake, player = game.fake, game.player
  end

  -- Plays "+0 -100": Space goes down at 0 ms and up at 100. Whatever the frames, the action's
  -- edges must be the expected ones, at the same times.
  local function check_timeline(options, timeline, expected)
    local events = {}
    for sign, time in timeline:gmatch "([+-])(%d+)" do
      events[tonumber(time)] = sign == "+" and "press" or "release"
    end
    for _, frame_ms in ipairs { 1, 16, 250, 2000 } do
      options[1] = "key:space"
      declare(options)
      local edges = {}
      for now = 0, 2000 do
        if events[now] then fake[events[now]](fake, "key:space") end
        if now % frame_ms == 0 then
          game.input:poll()
          for event in player:events() do
            edges[#edges + 1] = ("%s%.0f"):format(
              event.kind == "press" and "+" or "-",
              event.time * 1000
            )
          end
        end
        game.wait(1)
      end
      assert.equal(expected, table.concat(edges, " "))
    end
  end

  it("hold is down only once held that long", function()
    check_timeline({ hold = 0.3 }, "+0 -299 +400 -900", "+700 -900")
  end)

  it("within taps on a release that comes in time", function()
    check_timeline({ within = 0.2 }, "+0 -199 +400 -601", "+199 -199")
  end)

  it("taps is down on the nth press, and then counts anew", function()
    check_timeline({ taps = 2 }, "+0 -50 +300 -350 +400 -450 +500 -550", "+300 -350 +500 -550")
  end)

  it("taps starts again after the gap", function()
    check_timeline(
      { taps = 3, gap = 0.1 },
      "+0 -9 +100 -109 +201 -209 +300 -309 +400 -409",
      "+400 -409"
    )
  end)

  it("toggle flips on each press", function()
    check_timeline({ toggle = true }, "+0 -50 +100 -150 +200", "+0 -100 +200")
  end)

  it("apply in the order taps, hold, toggle", function()
    local options = { taps = 2, hold = 0.2, toggle = true }
    check_timeline(options, "+0 -400 +500 -550 +600 -900 +1000 -1050 +1100 -1400", "+800 -1300")
  end)

  it("let a tap toggle", function()
    check_timeline({ within = 0.1, toggle = true }, "+0 -50 +100 -300 +400 -450", "+50 -450")
  end)

  it("give a tap and a hold on one key one outcome each time", function()
    game = support.new {
      actions = { reload = { "key:r", within = 0.25 }, swap = { "key:r", hold = 0.25 } },
    }
    for held_ms, name in pairs { [249] = "reload", [250] = "swap", [251] = "swap" } do
      game.fake:press "key:r"
      game.wait(held_ms)
      game.fake:release "key:r"
      assert.same({ name .. " pressed", name .. " released" }, game.frame())
    end
  end)

  it("land a hold on the step of its time", function()
    declare { "key:space", hold = 0.04 }
    fake:press "key:space"
    game.frame(70)
    assert.same({ {}, {}, { "act pressed" }, {} }, game.steps())
  end)

  it("want the clicks of a double click near each other", function()
    declare { "mouse:left", taps = 2 }
    for _, x in ipairs { 0, 100 } do
      fake:point(x, 0)
      fake:tap "mouse:left"
    end
    assert.same({}, game.frame())
    fake:point(103, 2)
    fake:press "mouse:left"
    assert.same({ "act pressed" }, game.frame())
  end)

  it("fire nothing when focus is lost midway", function()
    for _, action in ipairs { { "key:space", hold = 0.1 }, { "key:space", within = 0.1 } } do
      declare(action)
      fake:press "key:space"
      fake:focus(false)
      assert.same({}, game.frame(500))
    end
  end)

  it("cancel a toggle that is hidden or loses focus", function()
    declare { "key:space", toggle = true }
    fake:tap "key:space"
    assert.same({ "act pressed" }, game.step())
    player:push "menu"
    assert.same({ "act cancelled" }, game.step())
    player:pop()
    fake:tap "key:space"
    assert.same({ "act pressed" }, game.step())
    fake:focus(false)
    assert.same({ "act cancelled" }, game.step())
  end)

  it("do not count a pull that a new press point cancelled as the first of two taps", function()
    declare { "pad:lefttrigger", taps = 2 }
    local pad = fake:plug()
    pad:move("lefttrigger", 0.6)
    assert.same({}, game.frame())
    player:set("act", "press", 0.9)
    pad:move("lefttrigger", 1)
    assert.same({}, game.frame())
    pad:move("lefttrigger", 0)
    pad:move("lefttrigger", 1)
    assert.same({ "act pressed" }, game.frame())
  end)

  it("do not count a press that was cancelled as the first of two taps", function()
    declare { "key:space", taps = 2 }
    fake:press "key:space"
    fake:focus(false)
    fake:focus(true)
    fake:release "key:space"
    fake:tap "key:space"
    assert.same({}, game.step())
    fake:tap "key:space"
    assert.same({ "act pressed", "act released" }, game.step())
  end)

  it("retrigger releases and presses again for a second binding", function()
    declare { "key:z", "key:x", retrigger = true }
    fake:press "key:z"
    game.frame()
    fake:press "key:x"
    assert.same({ "act pressed", "act released" }, game.frame())
    fake:release "key:z"
    assert.same({}, game.frame())
  end)

  describe("snapback", function()
    local pad

    before_each(function()
      declare { "pad:leftstick.x", snapback = 0.05 }
      pad = fake:plug()
      pad:move("leftstick", 1, 0)
      assert.same({ "act pressed", "act.positive pressed" }, game.frame(100))
      pad:move("leftstick", 0, 0)
      game.wait(20)
      pad:move("leftstick", -0.7, 0)
      assert.same({ "act released", "act.positive released" }, game.frame())
    end)

    it("makes one menu move of a stick that overshoots", function()
      assert.equal(0, player:value "act")
      game.wait(10)
      pad:move("leftstick", 0, 0)
      assert.same({}, game.frame(100))
    end)

    it("lets a turn through that lasts", function()
      assert.same({}, game.frame(29))
      assert.same({ "act pressed", "act.negative pressed" }, game.frame(1))
    end)
  end)
end)
