local support = require "spec.support.game"

local game, fake, player

local function start(declaration, options)
  game = support.new(declaration, options)
  fake, player = game.fake, game.player
end

describe("two sticks of one model", function()
  local FLIGHT = { actions = { strafe = { type = "axis" }, roll = { type = "axis" }, fire = {} } }

  local function plug(serial)
    return fake:plug_joystick { vendor = 0x044f, product = 0xb10a, serial = serial, axes = { 0 } }
  end

  local function bind(name, stick)
    game.frame()
    local capture = player:capture { type = "axis" }
    stick:move("axis1", 1)
    stick:move("axis1", 0)
    game.frame()
    player:rebind(name, (select(2, capture:result())))
    return player:bindings(name)[1]
  end

  local function flown(stick)
    stick:move("axis1", 1)
    game.frame()
    local values = { player:value "strafe", player:value "roll" }
    stick:move("axis1", 0)
    return values
  end

  before_each(function()
    start(FLIGHT)
  end)

  it("are bound apart, and known by their serials in any order or alone", function()
    local left, right = plug "L", plug "R"
    assert.are_not.equal(bind("strafe", left), bind("roll", right))
    local saved = player:save()
    start(FLIGHT)
    assert.same({}, player:load(saved))
    assert.same({ 0, 1 }, flown(plug "R"))
    assert.same({ 1, 0 }, flown(plug "L"))
    assert.equal("joy2", player:glyphs("strafe")[1].device)
  end)

  for kind, serial in pairs { ["no serial"] = "", ["the same serial"] = "0000" } do
    it("with " .. kind .. " go by the order in which they came", function()
      local left, right = plug(serial), plug(serial)
      bind("strafe", left)
      bind("roll", right)
      left:unplug()
      assert.same({ 0, 1 }, flown(right))
      assert.same({ 1, 0 }, flown(plug(serial)))
    end)
  end

  it("conflict with their model and not with each other, and make chords", function()
    local left, right = plug(), plug()
    assert.equal("joy:044fb10a.2/axis1", bind("roll", right))
    assert.same({}, (player:conflicts("strafe", "joy:044fb10a.1/axis1")))
    assert.same({ "roll" }, (player:conflicts("strafe", "joy:044fb10a/axis1")))
    assert.equal("Axis 1", player:prompt "roll")
    player:bind("fire", "joy:044fb10a.1/button2+044fb10a.2/button1")
    left:press "button2"
    left:tap "button1"
    assert.same({}, game.frame())
    right:press "button1"
    assert.same({ "fire pressed" }, game.frame())
    assert.equal("joy2", select(2, player:why "fire").device)
  end)

  it("are not told apart while there is only one", function()
    assert.equal("joy:044fb10a/axis1", bind("roll", plug "R"))
  end)
end)

describe("a pad that shows up twice", function()
  local pad, copy

  before_each(function()
    start {
      actions = { jump = "pad:south", fire = "pad:righttrigger", right = "pad:leftstick.right" },
      contexts = { menu = { actions = { resume = "pad:south" } } },
    }
    pad, copy = fake:plug { kind = "playstation" }, fake:plug { kind = "xbox" }
    game.frame()
  end)

  it("presses once, whichever comes first, and keeps its prompts", function()
    for first, second in pairs { [pad] = copy, [copy] = pad } do
      first:tap "south"
      assert.same({ "jump pressed", "jump released" }, game.frame(20))
      second:tap "south"
      assert.same({}, game.frame(100))
      assert.equal("pad" .. first.slot, player:prompt_device())
      assert.equal(1, game.input.pads[second.slot]:press_count "south")
    end
  end)

  it("does not press what a menu has just uncovered", function()
    player:push "menu"
    pad:press "south"
    assert.same({ "resume pressed" }, game.frame(4))
    player:pop()
    copy:press "south"
    assert.same({ "resume cancelled" }, game.frame())
  end)

  it("pulls a trigger and tilts a stick once", function()
    for place, each in ipairs { pad, copy } do
      each:move("righttrigger", 1)
      each:move("leftstick", 1, 0)
      each:move("righttrigger", 0)
      each:move("leftstick", 0, 0)
      assert.equal(place == 1 and 4 or 0, #game.frame(4))
    end
  end)

  it("gives the press that a capture took to no action", function()
    local capture = player:capture()
    pad:tap "south"
    game.frame(4)
    copy:tap "south"
    assert.same({}, game.frame())
    assert.equal("pad1", capture:device())
  end)

  it("is two pads if they press further apart, or if a player has only one", function()
    pad:tap "south"
    game.frame(21)
    copy:tap "south"
    assert.same({ "jump pressed", "jump released" }, game.frame(100))
    local second = game.input:controls { actions = { jump = "pad:south" }, devices = { "pad2" } }
    pad:tap "south"
    game.frame(1)
    copy:tap "south"
    game.frame()
    assert.is_true(second:pressed "jump")
  end)
end)

describe("a button", function()
  for source, plug in pairs {
    ["mouse:left"] = false,
    ["pad:dpad.up"] = "plug",
    ["joy:button3"] = "plug_joystick",
  } do
    local device, name

    local function start_with(options)
      start({ actions = { fire = source, gear = { source, carry = true } } }, options)
      device, name = plug and fake[plug](fake) or fake, plug and source:match ":(.*)" or source
      game.frame()
    end

    it("such as " .. source .. " chatters unheard with debounce", function()
      start_with { debounce = 0.025 }
      for _ = 1, 3 do
        device:tap(name)
        game.wait(10)
      end
      assert.same({ "fire pressed", "gear pressed" }, game.frame(14))
      assert.same({ "fire released", "gear released" }, game.frame(1))
      assert.near(0.045, player:duration "fire", 1e-9)
    end)

    if plug then
      it("such as " .. source .. " is found again if it is held as focus returns", function()
        start_with()
        for _, is_held in ipairs { true, false } do
          fake:focus(false)
          device[is_held and "press" or "release"](device, name)
          fake:focus(true)
          game.frame()
          assert.same({ is_held, false }, { player:down "gear", player:pressed "gear" })
          assert.is_false(player:down "fire")
        end
      end)
    end
  end
end)
