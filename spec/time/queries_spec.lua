local support = require "spec.support.game"
local near, raises, listed = support.near, support.raises, support.listed

describe("queries", function()
  local game, input, fake, player

  before_each(function()
    game = support.new {
      actions = {
        jump = { "key:space" },
        back = { "key:a" },
        ahead = { "key:d", repeats = { 0.2, 0.05 } },
        move = { "pad:leftstick" },
        a_name_that_is_too_long_for_lua_to_intern_it = { "key:l" },
      },
    }
    input, fake, player = game.input, game.fake, game.player
  end)

  it("give the duration while down, on the release, and 0 after", function()
    game.wait(10)
    fake:press "key:space"
    game.frame(20)
    near({ 0.02 }, player:duration "jump")
    game.wait(30)
    fake:release "key:space"
    game.frame(40)
    near({ 0.05 }, player:duration "jump")
    game.frame(1)
    assert.equal(0, player:duration "jump")
  end)

  it("give no negative duration for a press after the last step's end", function()
    game.wait(20)
    fake:press "key:space"
    game.frame(1)
    assert.same(
      { 0 },
      game.steps(function()
        return player:down "jump" and player:duration "jump"
      end)
    )
  end)

  local function repeat_times(name, source)
    local times = {}
    fake:press(source)
    for now = 10, 600, 10 do
      game.frame(10)
      if player:repeated(name) then times[#times + 1] = now end
    end
    return times
  end

  it("repeat on the press, after 0.4 s, and every 0.1 s", function()
    assert.same({ 10, 400, 500, 600 }, repeat_times("jump", "key:space"))
  end)

  it("repeat as the action's option says", function()
    assert.same({ 10, 200, 250, 300, 350, 400, 450, 500, 550, 600 }, repeat_times("ahead", "key:d"))
  end)

  it("make an axis of two buttons", function()
    fake:press "key:a"
    game.frame()
    assert.equal(-1, player:axis("back", "ahead"))
    fake:press "key:d"
    game.frame()
    assert.equal(0, player:axis("back", "ahead"))
    fake:release "key:a"
    game.frame()
    assert.equal(1, player:axis("back", "ahead"))
    assert.equal(1, input.keyboard:axis("a", "d"))
  end)

  it("find a name however the string was made", function()
    fake:press "key:l"
    game.frame()
    assert.is_true(player:down("a_name_that_is_too_long_" .. ("for_lua_to_intern_it"):lower()))
  end)

  it("refuse the value of a vector and the vector of a button", function()
    raises('"move" is a vector', function()
      player:value "move"
    end)
    raises('"jump" is no vector', function()
      player:vector "jump"
    end)
  end)

  it("name an unknown action, and the one that was meant", function()
    raises('unknown action "jmup" (did you mean "jump"?)', function()
      player:pressed "jmup"
    end)
    raises("name must be a string, got nil", function()
      player:pressed()
    end)
  end)

  it("list the actions in sorted order", function()
    local expected =
      { "a_name_that_is_too_long_for_lua_to_intern_it", "ahead", "back", "jump", "move" }
    assert.same(expected, player:actions())
  end)

  describe("take", function()
    local function take(seconds)
      return function()
        return player:take("jump", seconds)
      end
    end

    it("spends each press of the tick once, and changes no other answer", function()
      fake:tap "key:space"
      fake:tap "key:space"
      game.frame()
      assert.same({ true, true, false }, { take()(), take()(), take()() })
      assert.same({ "jump pressed x2", "jump released x2" }, game.edges())
    end)

    it("does not reach back by default, even to a frame of the same time", function()
      fake:tap "key:space"
      game.frame()
      game.frame()
      assert.is_false(player:take "jump")
      assert.is_true(player:take("jump", 0.001))
    end)

    it("reaches back by whole steps on the step clock", function()
      for idle_steps, expected in pairs { [5] = true, [6] = false } do
        fake:tap "key:space"
        for _ = 0, idle_steps do
          game.step()
        end
        assert.equal(expected, game.step(take(0.1)))
      end
    end)

    it("reaches back by time on the frame clock", function()
      fake:tap "key:space"
      game.frame(5)
      game.frame(101)
      assert.is_false(player:take("jump", 0.1))
      game.frame(1e6)
      assert.is_true(player:take("jump", math.huge))
    end)

    it("spends the oldest press first", function()
      fake:tap "key:space"
      game.step()
      fake:tap "key:space"
      assert.is_true(game.step(take(1)))
      assert.is_true(game.step(take(1 / 60)))
      assert.is_false(game.step(take(1)))
    end)

    it("keeps each clock's presses apart", function()
      fake:tap "key:space"
      assert.is_true(game.step(take()))
      assert.is_true(player:take "jump")
    end)

    it("remembers the presses of the latest 16 ticks that had one", function()
      for _ = 1, 20 do
        fake:tap "key:space"
        game.frame(1)
      end
      local count = 0
      while player:take("jump", math.huge) do
        count = count + 1
      end
      assert.equal(16, count)
    end)

    it("forgets the oldest tick whole, however many sources pressed in it", function()
      player:bind("jump", "key:j")
      fake:tap "key:j"
      for _ = 1, 17 do
        fake:tap "key:space"
        game.frame(1)
      end
      local count = 0
      while player:take("jump", math.huge) do
        count = count + 1
      end
      assert.equal(16, count)
    end)
  end)

  describe("events", function()
    local function play()
      fake:plug()
      local second = fake:plug()
      fake:press "key:b"
      game.step()
      fake:press "mouse:left"
      fake:press "key:a"
      fake:motion(3, 4)
      second:press "south"
      fake:release "key:b"
    end

    local ALL = {
      "mouse press mouse:left",
      "keyboard press key:a",
      "mouse move mouse:motion",
      "pad2 press pad:south",
      "keyboard release key:b",
    }

    local function list(filter)
      return listed(input:events(filter), "device", "kind", "source")
    end

    it("keep one order across devices, on both clocks", function()
      play()
      assert.same(ALL, game.step(list))
      assert.same(ALL, list())
      assert.same({}, game.step(list))
    end)

    it("keep the order under a filter", function()
      play()
      game.frame()
      assert.same({ ALL[2], ALL[4], ALL[5] }, list { "pad2", "keyboard" })
      assert.same({ ALL[4] }, list { "pads" })
      assert.same({}, list {})
      raises('unknown device "keybord" (did you mean "keyboard"?)', function()
        input:events { "keybord" }
      end)
    end)

    it("carry the time, pointer and modifiers as of each event", function()
      fake:point(10, 20)
      fake:press "key:lshift"
      game.wait(3)
      fake:press "mouse:left"
      fake:release "key:lshift"
      fake:press "key:rctrl"
      fake:point(50, 60)
      game.frame(10)
      local events = {}
      for event in input:events { "mouse" } do
        events[#events + 1] = event
      end
      assert.same({
        kind = "press",
        device = "mouse",
        source = "mouse:left",
        time = 0.003,
        x = 10,
        y = 20,
        shift = true,
        ctrl = false,
        alt = false,
        gui = false,
      }, events[2])
      assert.same({ 50, false, true }, { events[3].x, events[3].shift, events[3].ctrl })
    end)

    it("of a Controls are its actions' edges in order", function()
      fake:press "key:space"
      fake:tap "key:a"
      fake:tap "key:x"
      fake:focus(false)
      game.frame()
      assert.same(
        { "jump press key:space", "back press key:a", "back release key:a", "jump cancel" },
        listed(player:events(), "action", "kind", "source")
      )
    end)
  end)
end)
