local support = require "spec.support.game"
local listed = support.listed

describe("a listing", function()
  local game, input, fake

  before_each(function()
    game =
      support.new { actions = { jump = "key:space", tap = "touch:any", look = "mouse:motion" } }
    input, fake = game.input, game.fake
    input:text_input(true)
    game.step()
  end)

  --- Runs a frame of one step, and checks both ticks.
  local function on_both_clocks(check)
    game.step(check)
    check()
  end

  --- The tick's events that are not motion, the number of those that are, and their dx and dy.
  local function sorted_out()
    local others, count, x, y = {}, 0, 0, 0
    for event in input:events() do
      if event.kind == "move" or event.kind == "wheel" then
        count, x, y = count + 1, x + (event.dx or 0), y + (event.dy or 0)
      else
        others[#others + 1] = event.kind .. " " .. (event.source or event.text or event.device)
      end
    end
    return others, count, x, y
  end

  for name, move in pairs {
    ["the mouse's motion"] = function()
      fake:motion(2, -1)
      return 2, -1
    end,
    ["the wheel's turns"] = function(number)
      local notches = number % 2 == 0 and 0.25 or -0.125
      fake:wheel(0, notches)
      return 0, notches
    end,
    ["a finger's moves"] = function(number)
      fake:finger(1, number, 0)
      return 0, 0
    end,
    ["a stick's moves"] = function(number, pad)
      pad:move("leftstick", number % 2 / 10, 0.1)
      return 0, 0
    end,
  } do
    it("keeps a key, its text and a click through a flood of " .. name, function()
      local pad, total_x, total_y = fake:plug(), 0, 0
      fake:finger(1, 0, 0)
      game.step()
      fake:tap "key:h"
      fake:type "h"
      fake:tap "mouse:left"
      for number = 1, 5000 do
        local x, y = move(number, pad)
        total_x, total_y = total_x + x, total_y + y
      end
      on_both_clocks(function()
        local others, count, x, y = sorted_out()
        assert.same(
          { "press key:h", "release key:h", "text h", "press mouse:left", "release mouse:left" },
          others
        )
        assert.same({ 5000, total_x, total_y }, { count + input:dropped(), x, y })
      end)
    end)
  end

  it("keeps the newest 1,024 events that are not motion, and the motion's total", function()
    fake:tap "key:a"
    for _ = 1, 512 do
      fake:motion(1, 0)
      fake:tap "key:b"
    end
    on_both_clocks(function()
      local others, count, x = sorted_out()
      assert.same({ 1024, "press key:b", 512 }, { #others, others[1], x })
      assert.equal(2 + 512 - count, input:dropped())
    end)
  end)

  it("merges nothing up to 1,024 events", function()
    for _ = 1, 1024 do
      fake:motion(1, 0)
    end
    on_both_clocks(function()
      assert.same({ 1024, 0 }, { select(2, sorted_out()), input:dropped() })
    end)
  end)

  it("of a Controls keeps its edges through a flood of motion", function()
    fake:tap "key:space"
    for _ = 1, 5000 do
      fake:motion(1, 0)
    end
    on_both_clocks(function()
      assert.same({ "jump press", "jump release" }, listed(game.player:events(), "action", "kind"))
      assert.same({ 0, 5000 }, { game.player:dropped(), (game.player:vector "look") })
    end)
  end)

  it("has a press in the step that covers it, however much motion waits after it", function()
    game.wait(20)
    fake:press "key:space"
    for _ = 1, 5000 do
      fake:advance(1e-6)
      fake:motion(1, 0)
    end
    game.frame(30)
    local presses = game.steps(function()
      return { game.player:press_count "jump", #listed(input:events { "keyboard" }, "kind") }
    end)
    assert.same({ { 0, 0 }, { 1, 1 }, { 0, 0 } }, presses)
  end)

  it("of a Controls says which finger pressed and released", function()
    fake:finger(7, 10, 20)
    fake:lift(7)
    on_both_clocks(function()
      assert.same({ "press 7", "release 7" }, listed(game.player:events(), "kind", "id"))
    end)
  end)

  it("of a Controls has no id for what no finger did", function()
    fake:finger(7, 10, 20)
    game.step()
    fake:tap "key:space"
    on_both_clocks(function()
      assert.same({ "press", "release" }, listed(game.player:events(), "kind", "id"))
    end)
  end)

  it("has the edges of one instant in the order in which they happened", function()
    fake:press "key:space"
    game.frame()
    game.player:inject("tap", true)
    game.player:unbind "jump"
    assert.same(
      { "jump press", "tap press", "jump cancel" },
      game.step(function()
        return listed(game.player:events(), "action", "kind")
      end)
    )
  end)
end)

describe("a pointer that leaves the window and returns before a flood of motion", function()
  it("is inside on both clocks", function()
    local game = support.new()
    game.fake:point(5, 5)
    game.fake:leave()
    game.fake:point(6, 6)
    for _ = 1, 5000 do
      game.fake:motion(1, 0)
    end
    assert.is_true(game.step(function()
      return game.input.mouse:inside()
    end))
    assert.is_true(game.input.mouse:inside())
  end)
end)

describe("a slot that changes pads between two steps", function()
  it("has in each step the name and kind of the pad that was there", function()
    local game = support.new()
    local slot, first = game.input.pads[1], game.fake:plug { name = "First", kind = "xbox" }
    game.step()
    game.wait(20)
    first:unplug()
    game.wait(15)
    local second = game.fake:plug { name = "Second", kind = "nintendo" }
    game.wait(20)
    second:unplug()
    game.fake:plug { name = "Third" }
    game.frame(15)
    local pads = game.steps(function()
      return { slot:name(), slot:kind() }
    end)
    assert.same({ { "First", "xbox" }, {}, { "Second", "nintendo" }, { "Third", "generic" } }, pads)
  end)
end)
