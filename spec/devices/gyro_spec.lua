local support = require "spec.support.game"
local near, raises = support.near, support.raises

local game, fake, player, pad

local function start(look, more)
  more = more or {}
  more.actions = more.actions or {}
  more.actions.look = look
  game = support.new(more)
  fake, player, pad = game.fake, game.player, game.fake:plug()
  pad:accelerometer(0, 1, 0)
end

--- Turns at some degrees a second, at 250 samples a second, and gives the total of the next frame.
local function turn(x, y, z, seconds, noise)
  for _ = 1, math.floor(seconds * 250 + 0.5) do
    fake:advance(0.004)
    if noise then pad:accelerometer(noise() / 100, 1 + noise() / 100, noise() / 100) end
    pad:gyro(
      x + (noise and noise() or 0),
      y + (noise and noise() or 0),
      z + (noise and noise() or 0),
      0.004
    )
  end
  game.frame()
  return player:vector "look"
end

--- Noise of about a tenth, the same on every Lua.
local function new_noise()
  local state = 1
  return function()
    local sum = 0
    for _ = 1, 4 do
      state = state * 16807 % 2147483647
      sum = sum + state / 2147483647 - 0.5
    end
    return sum * 0.17
  end
end

describe("a gyro", function()
  for _, space in ipairs { "player", "local", "world" } do
    it("aims by the degrees that a flat pad turns, in " .. space .. " space", function()
      start { "gyro:aim", space = space }
      near({ -90, 0 }, turn(0, 90, 0, 1))
      near({ 0, -1 }, turn(25, 0, 0, 0.04))
    end)
  end

  it("weighs a turn by how the pad is held", function()
    for space, speed in pairs { ["local"] = 100, world = 50, player = 70.5 } do
      start { "gyro:aim", space = space }
      pad:accelerometer(0, 0.5, -math.sqrt(0.75))
      near({ -speed * 0.004, 0 }, turn(0, 100, 0, 0.004))
    end
  end)

  it("follows gravity as the pad is raised, though it is shaken", function()
    start { "gyro:aim", space = "world" }
    pad:accelerometer(0, 1, 0)
    pad:gyro(0, 0, 0, 0.004)
    for sample = 1, 250 do
      local radians = math.rad(90 * sample / 250)
      pad:accelerometer(sample % 2 - 0.5, math.cos(radians), -math.sin(radians))
      pad:gyro(90, 0, 0, 0.004)
    end
    game.frame()
    local across = turn(0, 0, -100, 0.004)
    assert.near(-0.4, across, 0.005)
  end)

  it("tightens slow motion", function()
    start { "gyro:aim", tighten = 10 }
    near({ 2.5, 0 }, turn(0, -5, 0, 1))
    near({ 20, 0 }, turn(0, -20, 0, 1))
  end)

  it("smooths slow motion, and loses none", function()
    start { "gyro:aim", smooth = 10 }
    for sample, speed in ipairs { 4.6875, 0.9375, 0.9375, 0.9375, 0 } do
      pad:gyro(0, sample == 1 and -7.5 or 0, 0, 1 / 32)
      game.frame()
      near({ speed / 32, 0 }, player:vector "look")
    end
    near({ 3, 0 }, turn(0, -3, 0, 1) + turn(0, 0, 0, 0.128), 0)
    near({ 0.2, 0 }, turn(0, -50, 0, 0.004))
  end)

  it("drops what it was smoothing when a menu comes, though no sample comes under it", function()
    start({ "gyro:aim", smooth = 10 }, { contexts = { menu = {} } })
    assert.is_true(turn(0, -3, 0, 0.1) > 0)
    player:push "menu"
    game.frame(500)
    player:pop()
    near({ 0, 0 }, turn(0, 0, 0, 0.2))
  end)

  it(
    "gives a turn the same total on both clocks, at any frame rate and however samples arrive",
    function()
      for _, frames_per_second in ipairs { 9, 30, 144, 1000 } do
        start { "gyro:aim" }
        local on_frames, on_steps, samples = 0, 0, 0
        for frame = 1, 2 * frames_per_second do
          fake:advance(1 / frames_per_second)
          while samples < math.min(200 * frame / frames_per_second, 198) do
            for _ = 1, 3 do -- as a Switch pad sends them
              samples = samples + 1
              pad:gyro(0, -100, 0, 0.005)
            end
          end
          game.input:poll()
          on_frames = on_frames + player:vector "look"
          for _ in game.input:steps() do
            on_steps = on_steps + player:vector "look"
          end
        end
        near({ 99, 99 }, on_frames, on_steps)
      end
    end
  )

  it("aims in a chord only while the button is held", function()
    start { "pad:lefttrigger+gyro:aim" }
    near({ 0, 0 }, turn(0, -50, 0, 0.1))
    pad:move("lefttrigger", 1)
    near({ 5, 0 }, turn(0, -50, 0, 0.1))
  end)

  it(
    "is not heard under a context, without focus, withheld, or from another player's pad",
    function()
      start({ "gyro:aim" }, { contexts = { menu = {} } })
      for _, pair in ipairs {
        {
          function()
            player:push "menu"
          end,
          function()
            player:pop()
          end,
        },
        {
          function()
            fake:focus(false)
          end,
          function()
            fake:focus(true)
          end,
        },
        {
          function()
            game.input:withhold { "pads" }
          end,
          function()
            game.input:withhold {}
          end,
        },
        {
          function()
            player:assign { "pad2" }
          end,
          function()
            player:assign { "pad1" }
          end,
        },
      } do
        pair[1]()
        near({ 0, 0 }, turn(0, -50, 0, 0.1))
        pair[2]()
        near({ 5, 0 }, turn(0, -50, 0, 0.1))
      end
    end
  )

  it("does not make its pad the last device, and is not captured", function()
    start { "gyro:aim" }
    local capture = player:capture()
    turn(0, -50, 0, 0.1)
    assert.is_nil(player:last_device())
    assert.equal("waiting", capture:result())
  end)

  it("has options of its own beside the mouse, which are saved", function()
    start { "mouse:motion", "gyro:aim", scale = 0.1, gyro = { scale = 2 } }
    player:set("look", "gyro.invert_y", true)
    player:set("look", "space", "local")
    local saved = player:save()
    start { "mouse:motion", "gyro:aim", scale = 0.1, gyro = { scale = 2 } }
    assert.same({}, player:load(saved))
    fake:motion(10, 10)
    near({ 1, 1 + 2 }, turn(25, 0, 0, 0.04))
    assert.equal("local", player:get("look", "space"))
  end)

  it("is on only while something is bound to it", function()
    start { "mouse:motion" }
    local other = fake:plug { has = {} }
    game.frame()
    assert.is_false(pad:sensing())
    player:bind("look", "gyro:aim")
    assert.same({ true, false }, { pad:sensing(), other:sensing() })
    player:assign { "mouse" }
    assert.is_false(pad:sensing())
    player:assign { "pads" }
    player:close()
    assert.is_false(pad:sensing())
  end)
end)

describe("a gyro's bias", function()
  local device

  before_each(function()
    start { "gyro:aim" }
    device = game.input.pads[1]
  end)

  it(
    "of a degree a second leaves under a degree of drift a minute, once the pad has lain still",
    function()
      local noise = new_noise()
      game.frame()
      assert.equal("none", device:calibration())
      turn(1, 1, -1, 15, noise)
      assert.equal("done", device:calibration())
      local x, y = turn(1, 1, -1, 60, noise)
      assert.is_true(math.sqrt(x * x + y * y) < 1, x .. ", " .. y)
    end
  )

  it("is not learnt from a steady turn, or from a hand that wanders", function()
    near({ -300, 0 }, turn(0, 30, 0, 10))
    for part = 1, 40 do
      turn(0, part % 2 * 4, 0, 0.25)
    end
    assert.equal("none", device:calibration())
  end)

  it("waits longer for a wobbling pad once motion has interrupted its learning", function()
    local function wobble(seconds)
      local total = 0
      for _ = 1, math.floor(seconds * 125 + 0.5) do
        total = total + turn(0, 3, 0, 0.004) + turn(0, 3.152, 0, 0.004)
      end
      return total
    end
    turn(0, 0, 0, 2.2)
    assert.near(-3.076 * 2.8, wobble(2.8), 1e-6)
    wobble(6)
    assert.near(0, wobble(1), 0.01)
  end)

  it("is measured on request, with no aim meanwhile, and is then left alone", function()
    game.frame()
    assert.is_true(device:calibrate(1))
    near({ 0, 0 }, turn(0, 2, 0, 0.5))
    assert.equal("measuring", device:calibration())
    near({ 0, 0 }, turn(0, 2, 0, 1))
    assert.equal("done", device:calibration())
    near({ -10, 0 }, turn(0, 3, 0, 10))
    device:calibrate "auto"
    turn(0, 3, 0, 10)
    near({ 0, 0 }, turn(0, 3, 0, 1))
  end)

  it("is measured again if the pad is shaken or turned meanwhile", function()
    game.frame()
    device:calibrate(1)
    for part = 1, 6 do
      turn(0, part % 2 * 10, 0, 0.25)
    end
    turn(0, 30, 0, 2)
    turn(0, 2, 0, 0.9)
    assert.equal("measuring", device:calibration())
    turn(0, 2, 0, 0.2)
    assert.equal("done", device:calibration())
    near({ 0, 0 }, turn(0, 2, 0, 10))
  end)

  it("is not measured for ever in a pad that is never put down", function()
    game.frame()
    device:calibrate(1)
    turn(0, 30, 0, 10.1)
    assert.equal("none", device:calibration())
    near({ -30, 0 }, turn(0, 30, 0, 1))
  end)

  it("can be measured while nothing is bound", function()
    player:unbind "look"
    game.frame()
    device:calibrate()
    assert.is_true(pad:sensing())
    turn(0, 2, 0, 2)
    assert.is_false(pad:sensing())
  end)

  it("goes with its pad", function()
    turn(0, 2, 0, 3)
    pad:unplug()
    pad = fake:plug()
    game.frame()
    assert.equal("none", device:calibration())
  end)

  it("is no matter for a pad without a gyro", function()
    pad:unplug()
    fake:plug { has = { "rumble" } }
    game.frame()
    assert.same({ false, false }, { device:has "gyro", device:calibrate() })
    assert.is_nil(device:calibration())
    raises('a number or "auto"', function()
      device:calibrate "now"
    end)
  end)
end)

describe("a flick stick", function()
  local function point(degrees, length)
    length = length or 1
    pad:move(
      "rightstick",
      length * math.sin(math.rad(degrees)),
      -length * math.cos(math.rad(degrees))
    )
  end

  local function turned(milliseconds)
    game.frame(milliseconds)
    return player:value "look"
  end

  before_each(function()
    start { "pad:flick" }
  end)

  it("turns by its angle in a tenth of a second, easing out", function()
    point(90)
    near({ 67.5, 22.5, 0 }, turned(50), turned(50), turned(50))
  end)

  it("turns as much on the step clock, after a long frame", function()
    point(-135)
    game.frame(125)
    local steps = game.steps(function()
      return player:value "look"
    end)
    near(
      { -135 * 0.75, -135 },
      steps[1] + steps[2] + steps[3],
      steps[1] + steps[2] + steps[3] + steps[4] + steps[5] + steps[6]
    )
  end)

  it("follows the rim the short way round", function()
    point(170)
    turned(100)
    point(-170)
    near({ 20 }, turned(0))
  end)

  it("loses nothing of a flick that the next one overtakes", function()
    point(90)
    near({ 67.5 }, turned(50))
    point(0, 0)
    point(-30)
    near({ 22.5, -30 }, turned(0), turned(100))
  end)

  it("smooths small moves along the rim, and loses none", function()
    point(0)
    point(1)
    near({ 0, 0.5, 0.5, 0 }, turned(0), turned(32), turned(32), turned(32))
  end)

  it("starts at the rim, and lets go a little inside it", function()
    point(90, 0.85)
    near({ 0 }, turned(200))
    point(90, 0.95)
    point(100, 0.85)
    near({ 100 }, turned(200))
    point(120, 0.8)
    point(-90, 0.9001)
    near({ -90 }, turned(200))
  end)

  it(
    "does not flick for a stick that is held as focus returns, and ends at a loss of focus",
    function()
      point(90)
      near({ 67.5 }, turned(50))
      fake:focus(false)
      fake:focus(true)
      point(100)
      near({ 10 }, turned(200))
    end
  )

  it("is the x of a look, and conflicts with its stick", function()
    start({ "gyro:aim", "pad:flick" }, { actions = { aim = "pad:rightstick" } })
    point(90)
    game.frame(100)
    near({ 90, 0 }, player:vector "look")
    assert.same({ "aim" }, (player:conflicts("look", "pad:flick")))
    raises("pad:flick is for Controls only", function()
      game.input.pads[1]:value "flick"
    end)
  end)
end)
