-- The options that spare a player from holding, mashing and pressing twice.
local support = require "spec.support.game"

local game, player, fake

local function declare(action)
  local contexts = { pause = {}, chat = { blocks = { "keyboard" } } }
  game = support.new { actions = { act = action }, contexts = contexts }
  player, fake = game.player, game.fake
end

local function times_of(kind)
  local times = {}
  for event in player:events() do
    if event.kind == kind then times[#times + 1] = math.floor(event.time * 1000 + 0.5) end
  end
  return times
end

describe("turbo", function()
  it("presses at once and then that many times a second, down for half of each", function()
    declare { "key:x", turbo = 10 }
    fake:press "key:x"
    game.wait(220)
    fake:release "key:x"
    game.frame(1000)
    assert.same({ 0, 100, 200 }, times_of "press")
    assert.same({ 50, 150, 220 }, times_of "release")
  end)

  for _, frame_ms in ipairs { 1, 16, 125 } do
    it(("gives both clocks every press at %d ms a frame"):format(frame_ms), function()
      declare { "key:x", turbo = 30 }
      local on_frames, on_steps = 0, 0
      fake:press "key:x"
      for _ = 1, 2000 / frame_ms do
        game.frame(frame_ms)
        on_frames = on_frames + player:press_count "act"
        game.steps(function()
          while player:take "act" do
            on_steps = on_steps + 1
          end
          return true
        end)
      end
      assert.same({ 61, 61 }, { on_frames, on_steps })
    end)
  end

  it("adds no edge when it is let go between two presses", function()
    declare { "key:x", turbo = 10 }
    fake:press "key:x"
    assert.same({ "act pressed", "act released" }, game.frame(70))
    fake:release "key:x"
    assert.same({}, game.frame(1000))
  end)

  it("starts after a hold, and runs from one press to the next with a toggle", function()
    declare { "key:x", hold = 0.2, toggle = true, turbo = 4 }
    for _, wait_ms in ipairs { 300, 1000 } do
      fake:press "key:x"
      game.wait(300)
      fake:release "key:x"
      game.wait(wait_ms)
    end
    game.frame()
    assert.same({ 200, 450, 700 }, times_of "press")
    assert.is_false(player:down "act")
  end)

  for name, interrupt in pairs {
    ["a context"] = function()
      player:push "pause"
    end,
    ["a loss of focus"] = function()
      fake:focus(false)
    end,
    ["a change of its rate"] = function()
      player:set("act", "turbo", 20)
    end,
  } do
    it("is stopped by " .. name, function()
      declare { "key:x", turbo = 10 }
      fake:press "key:x"
      game.frame(10)
      interrupt()
      assert.same({ "act cancelled" }, game.frame(1000))
    end)
  end

  it("goes on from a carried key with presses of that key's device", function()
    declare { "key:x", turbo = 10, carry = true }
    player:push "pause"
    fake:press "key:x"
    game.frame()
    player:pop()
    game.frame(100)
    local listed = support.listed(player:events(), "kind", "device")
    assert.same({ "press keyboard" }, { listed[#listed] })
    assert.equal(1, player:press_count "act")
  end)

  it("makes the presses of only the last minute of a longer stall", function()
    declare { "key:x", turbo = 100 }
    fake:press "key:x"
    game.frame(1e11)
    assert.near(6000, player:press_count "act", 2)
    game.frame(1000)
    assert.equal(100, player:press_count "act")
  end)
end)

describe("a toggle with carry", function()
  before_each(function()
    declare { "key:c", "pad:east", toggle = true, carry = true }
    fake:tap "key:c"
    game.step()
  end)

  it("is still down, with no press, after a pause menu has come and gone", function()
    for _ = 1, 2 do
      player:push "pause"
      fake:tap "key:c"
      assert.same({ "act cancelled" }, game.step())
      player:pop()
      assert.same({}, game.step())
      assert.is_true(player:down "act")
      assert.equal(1, player:value "act")
    end
    fake:tap "key:c"
    assert.same({ "act released" }, game.step())
  end)

  it("outlasts a menu that opens before its key has come up", function()
    fake:tap "key:c"
    fake:press "key:c"
    game.step()
    player:push "pause"
    fake:release "key:c"
    assert.same({ "act cancelled" }, game.step())
    player:pop()
    assert.same({}, game.step())
    assert.is_true(player:down "act")
  end)

  it("outlasts changes to the action in that menu", function()
    player:push "pause"
    player:bind("act", "key:x")
    player:set("act", "cooldown", 0.1)
    player:pop()
    game.frame()
    assert.is_true(player:down "act")
    fake:focus(false)
    assert.same({ "act cancelled" }, game.frame())
  end)

  it("follows a pad's presses while only the keyboard is hidden", function()
    local pad = fake:plug()
    player:push "chat"
    game.frame()
    pad:tap "east"
    pad:tap "east"
    assert.same({ "act pressed", "act released" }, game.frame())
    player:pop()
    game.frame()
    assert.is_false(player:down "act")
  end)

  for name, meanwhile in pairs {
    ["a clear"] = function()
      player:clear "act"
    end,
    ["a loss of focus"] = function()
      fake:focus(false)
      fake:focus(true)
    end,
    ["the unbinding of its key"] = function()
      player:unbind("act", "key:c")
    end,
    ["the loss of its device"] = function()
      player:assign { "pads" }
      player:assign { "keyboard" }
    end,
    ["the end of its toggle"] = function()
      player:set("act", "toggle", false)
    end,
    ["the end of its carry"] = function()
      player:set("act", "carry", false)
    end,
  } do
    it("does not come back after " .. name, function()
      player:push "pause"
      meanwhile()
      game.frame()
      player:pop()
      assert.same({}, game.frame())
      assert.is_false(player:down "act")
    end)
  end

  it("outlasts the popping of its own context", function()
    local lights = { "key:l", toggle = true, carry = true, turbo = 1 }
    local driver = game.input:controls { contexts = { car = { actions = { lights = lights } } } }
    driver:push "car"
    fake:tap "key:l"
    game.frame()
    driver:pop()
    game.frame(5000)
    assert.equal(0, driver:press_count "lights")
    driver:push "car"
    game.frame(2000)
    assert.equal(2, driver:press_count "lights")
  end)
end)

describe("a toggle on a vector", function()
  before_each(function()
    declare { "pad:leftstick", left = "key:a", right = "key:d", up = "key:w", toggle = true }
    fake:tap "key:w"
    assert.same({ "act pressed", "act.up pressed" }, game.frame())
  end)

  it("keeps each direction down until its next press, or that of its opposite", function()
    fake:tap "key:a"
    assert.same({ "act.left pressed" }, game.frame())
    support.near({ -math.sqrt(0.5), -math.sqrt(0.5) }, player:vector "act")
    fake:tap "key:d"
    fake:tap "key:w"
    assert.same({ "act.left released", "act.right pressed", "act.up released" }, game.frame())
    support.near({ 1, 0 }, player:vector "act")
    fake:plug():move("leftstick", 0.9, 0.3)
    assert.same({ "act released", "act.right released" }, game.frame())
    support.near({ 0, 0 }, player:vector "act")
  end)

  it("keeps the release that a pad made when the key of that direction is hidden", function()
    game = support.new {
      actions = { act = { "pad:dpad", left = "key:a", toggle = true } },
      contexts = { car = { blocks = "bound", actions = { honk = { "key:a" } } } },
    }
    game.fake:tap "key:a"
    game.step()
    game.fake:plug():tap "dpad.right"
    game.frame()
    game.player:push "car"
    assert.same({ "act.left released", "act.right pressed" }, game.step())
  end)

  it("keeps one direction down with 4 ways", function()
    player:set("act", "ways", 4)
    fake:tap "key:a"
    assert.same({ "act.left pressed", "act.up released" }, game.frame())
  end)

  for _, carry in ipairs { false, true } do
    it("is cancelled by a context, and with carry = " .. tostring(carry) .. " so again", function()
      player:set("act", "carry", carry)
      player:push "pause"
      assert.same({ "act cancelled", "act.up cancelled" }, game.frame())
      player:pop()
      assert.same({}, game.frame())
      assert.same({ carry, carry }, { player:down "act", player:down "act.up" })
      support.near({ 0, carry and -1 or 0 }, player:vector "act")
    end)
  end
end)

describe("a cooldown", function()
  it("ignores the presses that come too soon after one that counted, however long held", function()
    declare { "key:x", "key:y", cooldown = 0.5 }
    for _, key in ipairs { "key:x", "key:y", "key:x", "key:x" } do
      fake:tap(key)
      game.wait(200)
    end
    fake:press "key:x"
    game.frame(1000)
    assert.same({ 0, 600 }, times_of "press")
    assert.is_false(player:down "act")
  end)

  it("keeps a tremor from undoing a toggle, on or off", function()
    declare { "key:x", toggle = true, cooldown = 0.5 }
    for _, edges in ipairs { { "act pressed" }, { "act released" } } do
      fake:tap "key:x"
      game.wait(100)
      fake:tap "key:x"
      assert.same(edges, game.frame(400))
    end
  end)

  it("counts from the end of a gesture, and does not slow turbo", function()
    declare { "key:x", taps = 2, turbo = 10, cooldown = 1 }
    fake:tap "key:x"
    fake:press "key:x"
    game.wait(120)
    fake:release "key:x"
    fake:tap "key:x"
    fake:tap "key:x"
    game.frame()
    assert.same({ 0, 100 }, times_of "press")
  end)

  it("leaves a trigger its level", function()
    declare { "pad:righttrigger", deadzone = 0, cooldown = 0.5 }
    fake:plug():move("righttrigger", 0.7)
    assert.same({ "act pressed" }, game.frame())
    support.near({ 0.7 }, player:value "act")
  end)

  it("keeps an axis with carry up, whatever else the script hides or shows", function()
    declare { "pad:dpad.x", cooldown = 0.5, carry = true }
    local pad = fake:plug()
    pad:tap "dpad.left"
    pad:press "dpad.left"
    game.frame()
    player:push "chat"
    game.frame()
    assert.is_false(player:down "act")
  end)

  it("spaces the presses of all directions, and leaves the value alone", function()
    declare { "pad:leftstick", right = "key:d", up = "key:w", cooldown = 0.5 }
    fake:tap "key:w"
    game.frame(100)
    fake:plug():move("leftstick", 0.95, 0.1)
    fake:press "key:d"
    assert.same({}, game.frame(400))
    support.near({ 1, 0 }, player:vector "act")
    fake:press "key:w"
    assert.same({ "act pressed", "act.up pressed" }, game.frame())
  end)
end)
