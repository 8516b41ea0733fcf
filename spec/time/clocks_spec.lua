local support = require "spec.support.game"
local near, raises, listed = support.near, support.raises, support.listed

local DECLARATION = {
  actions = { jump = { "key:space" }, fire = { "mouse:left" }, look = { "mouse:motion" } },
}

describe("the two clocks", function()
  local game, input, fake, player

  before_each(function()
    game = support.new(DECLARATION)
    input, fake, player = game.input, game.fake, game.player
  end)

  local function look()
    return (player:vector "look")
  end

  it("show a tap between two steps to the next step, once", function()
    game.wait(2)
    fake:press "key:space"
    game.wait(5)
    fake:release "key:space"
    assert.same({ "jump pressed", "jump released" }, game.step())
    assert.is_false(player:down "jump")
    assert.same({}, game.step())
  end)

  it("show nothing until the next poll", function()
    fake:press "key:space"
    assert.is_false(player:down "jump")
    assert.same({ "jump pressed" }, game.frame())
    assert.same({}, game.frame())
  end)

  it("put a key held from 105 to 255 ms on frames 7 to 15", function()
    local seen, now = {}, 0
    local events = { { 105, fake.press }, { 255, fake.release } }
    for frame = 1, 20 do
      while events[1] and events[1][1] <= frame * 1000 / 60 do
        local event = table.remove(events, 1)
        game.wait(event[1] - now)
        now = event[1]
        event[2](fake, "key:space")
      end
      local edges = game.frame(frame * 1000 / 60 - now)
      now = frame * 1000 / 60
      seen[frame] = edges[1] or player:down "jump" and "down" or "up"
    end
    for frame, state in ipairs(seen) do
      local held = frame > 7 and frame < 16 and "down" or "up"
      assert.equal(frame == 7 and "jump pressed" or frame == 16 and "jump released" or held, state)
    end
  end)

  it("keep a press from a frame with no step for the next step", function()
    fake:press "key:space"
    assert.same({ "jump pressed" }, game.frame(7))
    assert.same({}, game.steps())
    assert.same({}, game.frame(7))
    assert.same({}, game.steps())
    assert.same({}, game.frame(7))
    assert.same({ { "jump pressed" } }, game.steps())
  end)

  it("give each of a frame's steps the events up to its end, and the last the rest", function()
    game.wait(10)
    fake:press "key:space"
    game.wait(10)
    fake:release "key:space"
    game.wait(33)
    fake:press "mouse:left"
    assert.same({ "fire pressed", "jump pressed", "jump released" }, game.frame(1))
    assert.same({ { "jump pressed" }, { "jump released" }, { "fire pressed" } }, game.steps())
  end)

  it("count press, release, press in one tick", function()
    fake:tap "key:space"
    fake:press "key:space"
    assert.same({ "jump pressed x2", "jump released" }, game.step())
    assert.is_true(player:down "jump")
  end)

  it("add up the motion of frames with no step", function()
    fake:motion(10, 0)
    game.frame(5)
    assert.equal(10, look())
    fake:motion(8, 0)
    game.frame(12)
    assert.equal(8, look())
    assert.same({ 18 }, game.steps(look))
  end)

  it("give motion to one of two steps", function()
    fake:motion(10, 0)
    game.frame(34)
    assert.same({ 10, 0 }, game.steps(look))
  end)

  it("answer for the frame again after the steps", function()
    fake:tap "key:space"
    game.frame(40)
    assert.same({ { "jump pressed", "jump released" }, {} }, game.steps())
    assert.same({ "jump pressed", "jump released" }, game.edges())
  end)

  it("tell the time of the tick, the length of a step and what is left over", function()
    game.frame(40)
    near({ 0.04, 0.4 }, input:time(), input:alpha())
    local times = {}
    for dt in input:steps() do
      assert.equal(1 / 60, dt)
      times[#times + 1] = input:time()
    end
    assert.equal(2, #times)
    near({ 1 / 60, 2 / 60 }, times[1], times[2])
  end)

  it("owe exactly one step for each 1 / hz, at any rate", function()
    for _, hz in ipairs { 1, 7, 59.94, 60, 144, 1000 } do
      local other = support.new({}, { hz = hz })
      for _ = 1, 2000 do
        assert.same({}, other.step())
      end
    end
  end)

  it("drop the oldest time beyond max_steps, and never its events", function()
    fake:tap "key:space"
    game.frame(1000)
    local steps = game.steps()
    assert.equal(8, #steps)
    assert.same({ "jump pressed", "jump released" }, steps[1])
    assert.same({}, game.step())
  end)

  it("leave the remaining steps owed after a break", function()
    game.wait(20)
    fake:tap "key:space"
    game.frame(31)
    for _ in input:steps() do -- luacheck: ignore 512
      break
    end
    if _VERSION ~= "Lua 5.1" then near({ 0.051 }, input:time()) end
    assert.same({ { "jump pressed", "jump released" }, {} }, game.steps())
  end)

  it("end the loop when a step closes the input", function()
    game.frame(51)
    local count = 0
    for _ in input:steps() do
      count = count + 1
      input:close()
    end
    assert.equal(1, count)
  end)

  it("report a wish to quit on its frame alone", function()
    fake:quit()
    assert.same({ false, "quit" }, { input:poll() })
    assert.same({ true }, { input:poll() })
  end)

  it("belong to their own input", function()
    local other = support.new(DECLARATION, { hz = 30 })
    fake:tap "key:space"
    assert.same({}, other.step())
    assert.same({ "jump pressed", "jump released" }, game.step())
  end)

  describe("with the game's own accumulator", function()
    local function step_to(time)
      local edges
      input:step(function(dt)
        assert.equal(1 / 60, dt)
        edges = game.edges()
      end, time)
      return edges
    end

    it("give a step the polled events up to its time", function()
      game.wait(25)
      fake:tap "key:space"
      game.frame(25)
      assert.same({}, step_to(0.02))
      assert.same({ "jump pressed", "jump released" }, step_to(0.03))
      assert.same({}, step_to(0.05))
    end)

    it("give a step with no time all that was polled, and nothing that was not", function()
      fake:press "key:space"
      game.frame(1)
      fake:release "key:space"
      assert.same({ "jump pressed" }, step_to())
      assert.same({}, step_to())
    end)

    local unless_plain_51 = (jit or _VERSION ~= "Lua 5.1") and it or pending
    unless_plain_51("let a step yield, where a protected call can", function()
      fake:tap "key:space"
      game.frame(1)
      local scene = coroutine.wrap(function()
        input:step(function()
          coroutine.yield(input:time())
        end, 0)
        return input:time()
      end)
      near({ 0, 0.001 }, scene(), scene())
    end)

    it("end a step that raises, and pass on its error and its traceback", function()
      game.frame(1)
      local function move_hero(problem)
        error(problem, 0)
      end
      local function fail(problem)
        input:step(function()
          move_hero(problem)
        end, 0)
      end
      local problem = {}
      assert.same({ false, "boom" }, { pcall(fail, "boom") })
      assert.equal(
        problem,
        select(
          2,
          xpcall(function()
            fail(problem)
          end, debug.traceback)
        )
      )
      local _, traceback = xpcall(function()
        fail "boom"
      end, debug.traceback)
      assert.matches("^boom.*move_hero", traceback)
      near({ 0.001 }, input:time())
    end)

    it("land a press on the same step at every frame rate", function()
      for _, frame_ms in ipairs { 1, 7, 16, 50, 140 } do
        game = support.new(DECLARATION)
        input = game.input
        local step, landed = 0, {}
        for now = 1, 300 do
          game.wait(1)
          if now == 105 then game.fake:press "key:space" end
          if now % frame_ms == 0 then input:poll() end
          while (step + 1) / 60 <= input:time() do
            step = step + 1
            if step_to(step / 60)[1] then landed[#landed + 1] = step end
          end
        end
        assert.same({ 7 }, landed)
      end
    end)

    it("return to the frame after an error in the step", function()
      game.frame(40)
      assert.is_false(pcall(input.step, input, error, 0.01))
      near({ 0.04 }, input:time())
      assert.is_true(input:poll())
    end)
  end)

  describe("while paused", function()
    it("drop the time, presses and motion that no step has seen", function()
      fake:tap "key:space"
      fake:motion(5, 5)
      assert.same({ "jump pressed", "jump released" }, game.frame(100))
      input:skip()
      assert.same({}, game.steps())
      game.frame(17)
      assert.same(
        { { {}, 0 } },
        game.steps(function()
          return { game.edges(), look() }
        end)
      )
    end)

    it("cancel what ended meanwhile", function()
      fake:press "key:space"
      game.step()
      fake:release "key:space"
      assert.same({ "jump released" }, game.frame(50))
      input:skip()
      assert.same(
        { "cancel jump" },
        game.step(function()
          assert.same({ "jump cancelled" }, game.edges())
          return listed(player:events(), "kind", "action")
        end)
      )
    end)

    it("leave what went down held, without a press", function()
      fake:press "key:space"
      game.frame(50)
      input:skip()
      assert.same(
        { {}, true },
        game.step(function()
          return { game.edges(), player:down "jump" }
        end)
      )
      fake:release "key:space"
      assert.same({ "jump released" }, game.step())
    end)
  end)

  describe("wait", function()
    it("moves a fake's clock to the next step", function()
      game.frame(5)
      for step = 1, 200 do
        input:wait()
        input:poll()
        assert.equal(1, #game.steps())
        near({ step / 60 }, input:time())
      end
    end)

    it("moves it by the seconds given", function()
      input:wait(0.25)
      input:poll()
      near({ 0.25 }, input:time())
    end)

    it("does not wait when a step is overdue", function()
      game.wait(20)
      input:wait()
      input:poll()
      near({ 0.02 }, input:time())
    end)

    it("refuses a time that is none", function()
      raises("seconds must be a number from 0", function()
        input:wait(-1)
      end)
    end)
  end)

  it("fold a flood into exact counts, and cut only the listing", function()
    for _ = 1, 10000 do
      fake:tap "key:space"
      fake:motion(1, 0)
    end
    local function totals()
      local listing = listed(input:events(), "kind")
      return { game.edges(), look(), #listing + input:dropped(), input:dropped() > 0 }
    end
    local expected = { { "jump pressed x10000", "jump released x10000" }, 10000, 30000, true }
    assert.same(expected, game.step(totals))
    assert.same(expected, totals())
    assert.same({ {}, 0, 0, false }, game.step(totals))
  end)
end)
