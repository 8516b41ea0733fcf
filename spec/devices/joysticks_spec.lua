local latch = require "latch"
local support = require "spec.support.game"
local near, raises = support.near, support.raises

local WHEEL = { name = "Wheel", vendor = 0x046d, product = 0xc24f, axes = { 0 } }
local PEDALS = { name = "Pedals", vendor = 0x0eb7, product = 0x183b, axes = { 1, -1 }, has = {} }
local SHIFTER = { name = "Shifter", has = {} }

local game, fake, player

local function start(declaration)
  game = support.new(declaration)
  fake, player = game.fake, game.player
end

describe("a joystick", function()
  it("has a slot, a name and a model, and answers queries", function()
    start()
    local joystick, wheel = game.input.joysticks[1], fake:plug_joystick(WHEEL)
    wheel:press "button128"
    wheel:press "hat4.up"
    wheel:move("axis16", -0.51)
    game.frame()
    assert.same({ 1, 8 }, { wheel.slot, #game.input.joysticks })
    assert.same({ "Wheel", "046dc24f" }, { joystick:name(), joystick:model() })
    assert.equal(joystick, game.input:device "joy1")
    assert.is_true(joystick:pressed "button128" and joystick:pressed "any")
    near({ 0, -1 }, joystick:vector "hat4")
    near(
      { -0.5, -0.51, 0.5 },
      joystick:value "axis16",
      joystick:raw "axis16",
      joystick:value "axis16.negative"
    )
    assert.is_false(game.input.pads[1]:connected())
  end)

  it("lists each report once", function()
    start()
    local pedals = fake:plug_joystick(PEDALS)
    game.frame()
    pedals:move("axis1", -0.5)
    pedals:tap "button3"
    game.frame()
    assert.same(
      { "move joy1 joy:axis1 -0.5", "press joy1 joy:button3", "release joy1 joy:button3" },
      support.listed(game.input:events(), "kind", "device", "source", "raw_x", "raw_y")
    )
  end)

  it("cannot be the ninth", function()
    start()
    for _ = 1, 8 do
      assert(fake:plug_joystick())
    end
    support.fails("all 8 joy slots are taken", fake:plug_joystick())
  end)

  it("has no source past its limits", function()
    start { actions = { fire = {} } }
    for source, words in pairs {
      ["joy:button129"] = '"joy:button129" is out of range: '
        .. "a joystick's buttons count from 1 to 128",
      ["joy:axis17.rising"] = "axes count from 1 to 16",
      ["joy:hat5"] = "hats count from 1 to 4",
      ["joy:button0"] = "buttons count from 1 to 128",
      ["joy:buton3"] = 'did you mean "joy:button3"',
      ["joy:G29/button1"] = "needs a model of eight hex digits",
    } do
      raises(words, function()
        player:bind("fire", source)
      end)
    end
  end)

  it("cancels what it held when it is unplugged", function()
    start { actions = { fire = "joy:button1", gas = "joy:axis1.falling" } }
    local pedals = fake:plug_joystick(PEDALS)
    pedals:press "button1"
    pedals:move("axis1", -1)
    assert.same({ "fire pressed", "gas pressed" }, game.frame())
    pedals:unplug()
    assert.same({ "fire cancelled", "gas cancelled" }, game.frame())
    assert.equal(0, player:value "gas")
  end)
end)

describe("a pedal", function()
  before_each(function()
    start {
      actions = {
        gas = { "joy:axis1.falling", deadzone = 0 },
        brake = { "joy:axis2.rising", deadzone = 0 },
      },
    }
  end)

  it("goes from 0 to 1 over its whole travel, either way", function()
    local pedals = fake:plug_joystick(PEDALS)
    assert.same({}, game.frame())
    pedals:move("axis1", 0)
    pedals:move("axis2", -0.5)
    assert.same({ "gas pressed" }, game.frame())
    near({ 0.5, 0.25 }, player:value "gas", player:value "brake")
  end)

  it("counts as released until its axis has reported", function()
    fake:plug_joystick()
    assert.same({}, game.frame())
    near({ 0, 0 }, player:value "gas", player:value "brake")
  end)
end)

describe("a source with a model", function()
  local DRIVING = {
    actions = {
      steer = "joy:046dc24f/axis1",
      gas = "joy:0EB7183B/axis1.falling",
      horn = "joy:046dc24f/button1",
      any_first = "joy:button1",
    },
  }

  it("hears only that model, in any plug order", function()
    for _, wheel_first in ipairs { true, false } do
      start(DRIVING)
      local wheel = wheel_first and fake:plug_joystick(WHEEL)
      local pedals = fake:plug_joystick(PEDALS)
      wheel = wheel or fake:plug_joystick(WHEEL)
      pedals:move("axis1", -1)
      pedals:tap "button1"
      assert.same({ "any_first pressed", "any_first released", "gas pressed" }, game.frame())
      assert.equal(0, player:value "steer")
      wheel:move("axis1", 0.265)
      assert.same({}, game.frame())
      near({ 0.25, 1 }, player:value "steer", player:value "gas")
    end
  end)

  it("follows the model when another takes its slot", function()
    start(DRIVING)
    fake:plug_joystick(WHEEL):unplug()
    fake:plug_joystick(SHIFTER):tap "button1"
    assert.same({ "any_first pressed", "any_first released" }, game.frame())
  end)

  it("makes a chord across two joysticks, which one without a model does not", function()
    start {
      actions = {
        shifted = "joy:0eb7183b/button2+046dc24f/button1",
        local_chord = "joy:button2+button1",
      },
    }
    local wheel, pedals = fake:plug_joystick(WHEEL), fake:plug_joystick(PEDALS)
    pedals:press "button2"
    wheel:press "button1"
    assert.same({ "shifted pressed" }, game.frame())
  end)

  it("makes no chord with that button of another model", function()
    start { actions = { shifted = "joy:0eb7183b/button2+key:a", plain = "key:a" } }
    fake:plug_joystick(WHEEL):press "button2"
    fake:press "key:a"
    assert.same({ "plain pressed" }, game.frame())
  end)

  it("takes no press from another model's plain binding", function()
    start { actions = { chord = "key:ctrl+joy:046dc24f/button1", plain = "joy:button1" } }
    fake:press "key:lctrl"
    fake:plug_joystick(PEDALS):press "button1"
    assert.same({ "plain pressed" }, game.frame())
  end)

  it("is hidden by a bound context only on that model, and in every reading of the axis", function()
    start {
      actions = { gas = "joy:axis1.falling" },
      contexts = { car = { blocks = "bound", actions = { steer = "joy:046dc24f/axis1" } } },
    }
    player:push "car"
    local wheel, pedals = fake:plug_joystick(WHEEL), fake:plug_joystick(PEDALS)
    wheel:move("axis1", -0.4)
    assert.same({}, game.frame())
    assert.equal(0, player:value "gas")
    pedals:move("axis1", -1)
    assert.same({ "gas pressed" }, game.frame())
  end)

  it("conflicts with the same model or none, in any reading of the axis", function()
    start(DRIVING)
    assert.same({ "any_first" }, (player:conflicts("gas", "joy:0eb7183b/button1")))
    assert.same({ "any_first", "horn" }, (player:conflicts("gas", "joy:button1")))
    assert.same({ "gas" }, (player:conflicts("horn", "joy:0eb7183b/axis1.positive")))
  end)
end)

describe("a capture", function()
  local function captured(options, play)
    local capture = player:capture(options)
    play()
    game.frame()
    return select(2, capture:result())
  end

  local function sweep(joystick, axis, ...)
    for _, position in ipairs { ... } do
      joystick:move(axis, position)
    end
  end

  before_each(function()
    start { actions = { gas = {}, steer = { type = "axis" }, gear = {} } }
  end)

  it("finds out which way a pedal runs", function()
    local pedals = fake:plug_joystick(PEDALS)
    game.frame()
    assert.equal(
      "joy:0eb7183b/axis1.falling",
      captured(nil, function()
        sweep(pedals, "axis1", 0.6, 0.2, -0.6, -1)
      end)
    )
    assert.equal(
      "joy:0eb7183b/axis2.rising",
      captured(nil, function()
        sweep(pedals, "axis1", 0, 1) -- the first is let go meanwhile
        sweep(pedals, "axis2", -0.6, 0.6)
      end)
    )
  end)

  it("takes half of an axis that rests in the middle, or on request all of it", function()
    local wheel = fake:plug_joystick(WHEEL)
    game.frame()
    assert.equal(
      "joy:046dc24f/axis1.negative",
      captured(nil, function()
        sweep(wheel, "axis1", -0.2, -0.6)
      end)
    )
    assert.equal(
      "joy:046dc24f/axis1",
      captured({ type = "axis" }, function()
        sweep(wheel, "axis1", 0, 0.6)
      end)
    )
    assert.equal(
      "joy:046dc24f/hat1",
      captured({ type = "vector" }, function()
        sweep(wheel, "axis1", 0, -1)
        wheel:press "hat1.up"
      end)
    )
  end)

  it("forgets where the axes of the joystick that had the slot were resting", function()
    fake:plug_joystick(WHEEL):unplug()
    local pedals = fake:plug_joystick(PEDALS)
    game.frame()
    assert.equal(1, pedals.slot)
    assert.equal(
      "joy:0eb7183b/axis1.falling",
      captured(nil, function()
        sweep(pedals, "axis1", 0.6, 0.2, -0.6, -1)
      end)
    )
  end)

  it("is not fooled by a switch that is always on", function()
    local stick = fake:plug_joystick { vendor = 1, product = 2, held = { "button24" } }
    assert.is_nil(captured(nil, function()
      stick:press "button24"
    end))
    assert.equal(
      "joy:00010002/button2",
      captured(nil, function()
        stick:press "button2"
      end)
    )
  end)

  it("is not fooled by the first report of an axis", function()
    local pedals = fake:plug_joystick { vendor = 1, product = 2 }
    assert.is_nil(captured(nil, function()
      sweep(pedals, "axis1", 0.98, 0.97)
      sweep(pedals, "axis2", -0.6)
    end))
    assert.equal(
      "joy:00010002/axis1.falling",
      captured(nil, function()
        sweep(pedals, "axis1", 0.5, -0.5)
      end)
    )
  end)

  it("takes a switch that is wired as an axis at its second press", function()
    local stick = fake:plug_joystick { vendor = 1, product = 2 }
    assert.equal(
      "joy:00010002/axis1.positive",
      captured(nil, function()
        sweep(stick, "axis1", 1, 0, 1)
      end)
    )
  end)

  it("takes where a throttle has been left as its rest", function()
    local throttle = fake:plug_joystick { vendor = 1, product = 2, axes = { 1 } }
    throttle:move("axis1", -1)
    game.frame(3000)
    assert.equal(
      "joy:00010002/axis1.rising",
      captured(nil, function()
        sweep(throttle, "axis1", -0.5, 0.5)
      end)
    )
  end)

  it("gives bindings that survive a restart in another plug order", function()
    local wheel, pedals, shifter =
      fake:plug_joystick(WHEEL), fake:plug_joystick(PEDALS), fake:plug_joystick(SHIFTER)
    game.frame()
    player:rebind(
      "steer",
      captured({ type = "axis" }, function()
        wheel:move("axis1", 1)
      end)
    )
    player:rebind(
      "gas",
      captured(nil, function()
        pedals:move("axis1", -1)
      end)
    )
    player:rebind(
      "gear",
      captured(nil, function()
        shifter:tap "button1"
      end)
    )
    local saved = player:save()

    start { actions = { gas = {}, steer = { type = "axis" }, gear = {} } }
    assert.same({}, player:load(saved))
    shifter, pedals, wheel =
      fake:plug_joystick(SHIFTER), fake:plug_joystick(PEDALS), fake:plug_joystick(WHEEL)
    wheel:tap "button1"
    pedals:move("axis1", -1)
    assert.same({ "gas pressed" }, game.frame())
    shifter:press "button1"
    wheel:move("axis1", 0.265)
    assert.same({ "gear pressed" }, game.frame())
    near({ 0.25 }, player:value "steer")
  end)
end)

describe("a feed", function()
  local function asks_for_joysticks(feed)
    local count = 0
    for request in feed:requests() do
      if request.kind == "joysticks" then count = count + 1 end
    end
    return count
  end

  it(
    "asks its host for joysticks once, and only when the game shows that it knows of them",
    function()
      for _, show in ipairs {
        function(input)
          return input.joysticks[1]:value "axis1"
        end,
        function(input)
          return input:controls { actions = { fire = "joy:button1" } }
        end,
        function(input)
          return input:controls { devices = { "joysticks" } }
        end,
        function(input)
          return input:controls({}):capture { devices = { "joy2" } }
        end,
      } do
        local input, feed = latch.feed()
        input:controls({ actions = { fire = "pad:any" } }):capture()
        assert.equal(8, #input.joysticks)
        input:poll()
        assert.equal(0, asks_for_joysticks(feed))
        assert(show(input))
        input:poll()
        input:poll()
        assert.equal(1, asks_for_joysticks(feed))
      end
    end
  )
end)

describe("a mouse", function()
  it("has sixteen buttons", function()
    start { actions = { macro = "mouse:button16", any = "mouse:any" } }
    fake:press "mouse:button16"
    assert.same({ "any pressed", "macro pressed" }, game.frame())
    assert.is_true(game.input.mouse:down "button16")
  end)
end)
