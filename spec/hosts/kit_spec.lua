require "latch.busted"
local latch = require "latch"
local support = require "spec.support.game"

local raises, near = support.raises, support.near

local function new(actions, options)
  local input, fake = latch.fake(options)
  input:viewport { 320, 180 }
  input:zones {
    a = { type = "button", x = 300, y = 170, width = 4, height = 4 },
    walk = { type = "stick", x = 0, y = 100, width = 20, height = 20, mode = "floating" },
    cross = { type = "dpad", x = 40, y = 100, width = 20, height = 20 },
  }
  return fake, input:controls { actions = actions }, input
end

describe("a fake presses", function()
  for source in
    ([[key:any key:shift key:ctrl+alt+k key:ctrl+char:z char:? key:shift+mouse:x2 mouse:any
    pad:south pad:any pad:righttrigger pad:rightstick.up pad:nav.left pad:lefttrigger+north
    joy:any joy:button77 joy:hat2.down joy:axis3.negative joy:axis4.rising joy:axis4.falling
    joy:046dc24f/button5+046dc24f/axis1.positive joy:044fb10a.2/button1
    touch:any touch:a touch:walk.left touch:cross.up]]):gmatch "%S+"
  do
    it(source .. ", and lets go of it", function()
      local fake, player = new({ fire = source }, { window = { width = 1000, height = 1000 } })
      fake:hold(source, 0.1)
      assert.saw(player, { "fire pressed" })
      fake:run()
      assert.saw(player, { "fire released" })
      fake:tap(source)
      fake:run()
      assert.saw(player, { "fire pressed", "fire released" })
    end)
  end

  it("a side of the wheel as one notch", function()
    local fake, player = new { up = "mouse:wheel.up", left = "key:alt+mouse:wheel.left" }
    fake:tap "mouse:wheel.up"
    fake:tap "key:alt+mouse:wheel.left"
    fake:run()
    assert.saw(player, { "up pressed", "up released", "left pressed", "left released" })
  end)

  for _, stick in ipairs { "pad:leftstick", "touch:walk" } do
    it("two directions of " .. stick .. " as a diagonal", function()
      local fake, player = new { move = stick }
      fake:press(stick .. ".up")
      fake:hold(stick .. ".right", 0.1)
      near({ 0.5 ^ 0.5, -0.5 ^ 0.5 }, player:vector "move")
      fake:run()
      near({ 0, -1 }, player:vector "move")
    end)
  end

  it("on the first pad that is plugged in, and plugs in no other", function()
    local fake, player, input = new { jump = "pad:south" }
    local first = fake:plug()
    fake:plug()
    first:unplug()
    fake:hold("pad:south", 0)
    assert.equal("pad2", player:last_device())
    assert.is_false(input.pads[1]:connected() or input.pads[3]:connected())
  end)

  it("nothing of a binding that cannot be pressed", function()
    local fake, _, input = new {}
    raises(
      'source must be a key, a button or one direction, got "key:shift+pad:leftstick"',
      function()
        fake:hold("key:shift+pad:leftstick", 1)
      end
    )
    fake:run()
    assert.is_not.down(input.keyboard, "shift")
  end)
end)

describe("a fake runs", function()
  local function lengths(rate, ...)
    local input, fake = latch.fake { hz = 50 }
    local found = {}
    fake:frames(function(dt)
      found[#found + 1] = ("%.3f"):format(dt)
    end, rate)
    fake:run(...)
    input:poll()
    return ("%s by %.3f"):format(table.concat(found, " "), input:time())
  end

  it("one frame by default, at the input's rate by default", function()
    assert.equal("0.020 by 0.020", lengths())
    assert.equal("0.100 by 0.100", lengths(10))
  end)

  it("for just that long, and ends with a frame", function()
    assert.equal("0.100 0.100 0.100 by 0.300", lengths(10, 0.3))
    assert.equal("0.100 0.050 by 0.150", lengths(10, 0.15))
    assert.equal("0.000 by 0.000", lengths(10, 0))
  end)

  for _, rate in ipairs { 8, 60, 144 } do
    it("every step once, at " .. rate .. " frames a second", function()
      local fake, player, input = new { charge = { "pad:west", hold = 0.5 } }
      local steps = 0
      fake:frames(function()
        input:poll()
        for _ in input:steps() do
          steps = steps + 1
        end
      end, rate)
      fake:hold("pad:west", 0.49)
      fake:run(0.51)
      assert.saw(player, {})
      fake:hold("pad:west", 0.51)
      fake:run(58.49)
      assert.saw(player, { "charge pressed", "charge released" })
      assert.equal(3600, steps)
    end)
  end

  it("a game whose mistakes stay at its own lines", function()
    local fake, player = new {}
    local line = debug.getinfo(1, "l").currentline + 2
    fake:frames(function()
      player:bindings "jmup"
    end)
    raises(":" .. line .. ": unknown action", function()
      fake:hold("key:a", 1)
    end)
  end)

  it("nothing for a bad argument, or as a feed", function()
    local fake = new {}
    for words, call in pairs {
      ["seconds must be a number from 0"] = { "run", -1 },
      ["got nil"] = { "hold", "key:a" },
      ["frame must be a function"] = { "frames", 60 },
      ["rate must be a number"] = { "frames", print, 0 },
      ["to_y must be a number"] = { "drag", 1, 2, 3 },
    } do
      raises(words, function()
        fake[call[1]](fake, call[2], call[3], call[4])
      end)
    end
    raises("a feed runs on the real clock", function()
      select(2, latch.feed()):run()
    end)
  end)
end)

describe("a fake's mouse", function()
  it("clicks at a place", function()
    local input, fake = latch.fake()
    fake:click(30.5, 4.5)
    fake:run()
    assert.same(
      { "move 30.5 4.5", "press 30.5 4.5", "release 30.5 4.5" },
      support.listed(input:events(), "kind", "x", "y")
    )
  end)

  it("drags a part of the way in each frame", function()
    local input, fake = latch.fake()
    local path = {}
    fake:frames(function()
      input:poll()
      local mouse = input.mouse
      local words = "%s %.0f %.0f"
      path[#path + 1] =
        words:format(tostring(mouse:down "left"), mouse:position(), (mouse:vector "motion"))
    end, 10)
    fake:drag(10, 0, 100, 0, 0.3)
    fake:run()
    assert.same({ "true 40 30", "true 70 30", "true 100 30", "false 100 0" }, path)
  end)
end)

describe("a matcher", function()
  local fake, player, input

  before_each(function()
    input, fake = latch.fake()
    player =
      input:controls { actions = { jump = "key:space" }, contexts = { menu = { blocks = "all" } } }
  end)

  it("sees each edge once, however the frames were played", function()
    fake:press "key:space"
    input:poll()
    assert.pressed(player, "jump")
    input:poll()
    assert.down(player, "jump")
    player:push "menu"
    fake:run()
    assert.cancelled(player, "jump")
    assert.is_not.released(player, "jump")
    assert.saw(player, { "jump pressed", "jump cancelled" })
    assert.saw(player, {})
  end)

  it("says why an edge is missing", function()
    player:push "menu"
    fake:hold("key:space", 0.1)
    local why = '\nSpace went down 0.10 s ago, but the context "menu" hides jump'
    raises("expected jump pressed, but saw nothing" .. why, function()
      assert.saw(player, { "jump pressed" })
    end)
    raises("expected jump down, but it is not" .. why, function()
      assert.down(player, "jump")
    end)
  end)

  it("says why there is one too many", function()
    fake:hold("key:space", 0.1)
    raises("expected nothing, but saw jump pressed\nSpace went down", function()
      assert.saw(player, {})
    end)
    raises("did not expect jump down, but it is\nSpace went down", function()
      assert.is_not.down(player, "jump")
    end)
  end)

  it("refuses a slip, even where it expects nothing", function()
    raises('unknown action "jmup"', function()
      assert.is_not.saw(player, { "jmup pressed" })
    end)
    raises("an edge must be a name and", function()
      assert.is_not.saw(player, { "jump down" })
    end)
    raises("must be a Controls, a track or a device, got nil", function()
      assert.is_not.down(nil, "jump")
    end)
  end)
end)
