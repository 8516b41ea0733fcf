local support = require "spec.support.game"

describe("a capture", function()
  local game, fake, player, pad, capture

  before_each(function()
    game = support.new {
      actions = { jump = { "key:space", "pad:south", "pad:lefttrigger" }, move = "pad:nav" },
    }
    fake, player = game.fake, game.player
    pad = fake:plug()
    game.step()
  end)

  --- Runs a step in which no action may have an edge, and gives the source or else the state.
  local function result()
    assert.same({}, game.step())
    local state, source = capture:result()
    return source or state
  end

  for _, case in ipairs {
    { "vector", "pad:leftstick", "move", "leftstick", 0.3, -0.9 },
    { "vector", "pad:dpad", "press", "dpad.down" },
    { "vector", "waiting", "move", "lefttrigger", 1 },
    { "vector", "waiting", "press", "south" },
    { "axis", "pad:leftstick.y", "move", "leftstick", 0.65, -0.75 },
    { "axis", "pad:rightstick.x", "move", "rightstick", 1, 0 },
    { "axis", "pad:dpad.x", "press", "dpad.left" },
    { "axis", "pad:lefttrigger", "move", "lefttrigger", 1 },
    { "axis", "waiting", "press", "south" },
  } do
    it(("of type %s makes %s of %s"):format(case[1], case[2], case[4]), function()
      capture = player:capture { type = case[1] }
      pad[case[3]](pad, case[4], case[5], case[6])
      assert.equal(case[2], result())
    end)
  end

  it("of a vector passes over keys and the wheel, and can be cancelled", function()
    capture = player:capture { type = "vector" }
    fake:tap "key:lctrl"
    fake:tap "key:space"
    fake:wheel(0, 1)
    assert.equal("waiting", result())
    fake:tap "key:escape"
    assert.equal("cancelled", result())
  end)

  it("with no chords takes a modifier as it goes down", function()
    capture = player:capture { chords = false }
    fake:press "key:lshift"
    assert.equal("key:lshift", result())
  end)

  it("takes the first of two pad buttons by default", function()
    capture = player:capture()
    pad:press "leftshoulder"
    pad:press "north"
    game.input:poll()
    assert.equal("pad:leftshoulder", result())
  end)

  describe("of all chords", function()
    before_each(function()
      capture = player:capture { chords = "all" }
    end)

    it("takes pad buttons when the first of them comes up, as a chord that then fires", function()
      pad:press "rightshoulder"
      pad:move("lefttrigger", 1)
      pad:press "south"
      assert.equal("waiting", result())
      pad:move("lefttrigger", 0)
      assert.equal("pad:lefttrigger+rightshoulder+south", result())
      player:rebind("jump", result())
      pad:release "south"
      pad:move("lefttrigger", 1)
      pad:press "south"
      assert.same({ "jump pressed" }, game.step())
    end)

    it("takes one button alone", function()
      pad:tap "south"
      assert.equal("pad:south", result())
    end)

    it("ends at once on a stick", function()
      pad:press "leftshoulder"
      pad:move("rightstick", 0.7, -0.71)
      assert.equal("pad:leftshoulder+rightstick.up", result())
    end)

    it("takes no more buttons than a chord can have", function()
      for _, name in ipairs { "back", "east", "north", "west", "start" } do
        pad:press(name)
      end
      assert.equal("pad:back+east+north+start", result())
    end)

    it("makes no chord of two pads, or of a pad and a key", function()
      pad:press "west"
      fake:plug():tap "north"
      assert.equal("pad:north", result())
      capture = player:capture { chords = "all" }
      pad:press "east"
      fake:press "key:lctrl"
      fake:tap "key:k"
      assert.equal("key:ctrl+k", result())
    end)

    it("forgets what a pad held when it was unplugged", function()
      pad:press "west"
      pad:unplug()
      assert.equal("waiting", result())
      fake:plug():tap "north"
      assert.equal("pad:north", result())
    end)
  end)

  it("lets go of a trigger that it took, when the pad is unplugged", function()
    capture = player:capture()
    pad:move("lefttrigger", 1)
    assert.equal("pad:lefttrigger", result())
    pad:unplug()
    fake:plug():move("lefttrigger", 1)
    assert.same({ "jump pressed" }, game.step())
  end)

  it("lets go of a pedal that it took, when that comes up before it is bound", function()
    local pedals = fake:plug_joystick { axes = { -1 } }
    capture = player:capture { devices = { "joysticks" } }
    pedals:move("axis1", 1)
    local source = result()
    pedals:move("axis1", -1)
    assert.same({}, game.step())
    player:bind("jump", source)
    pedals:move("axis1", 1)
    assert.same({ "jump pressed" }, game.step())
  end)

  it("counts down the seconds that remain, to 0 once it has ended", function()
    capture = player:capture { timeout = 3 }
    assert.equal(3, capture:remaining())
    game.frame(1250)
    support.near({ 1.75 }, capture:remaining())
    local endless = player:capture { timeout = math.huge }
    assert.same({ 0, math.huge }, { capture:remaining(), endless:remaining() })
    fake:tap "key:x"
    game.frame()
    assert.equal(0, endless:remaining())
  end)

  it("refuses an unknown type or kind of chord", function()
    support.raises('type must be "button", "axis" or "vector", got "stick"', function()
      player:capture { type = "stick" }
    end)
    support.raises('chords must be true, false or "all", got "pads"', function()
      player:capture { chords = "pads" }
    end)
  end)
end)
