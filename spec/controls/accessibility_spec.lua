-- Each row of docs/accessibility.md. The game is always the same, and only its settings differ.
local support = require "spec.support.game"

local near = support.near

local DECLARATION = {
  actions = {
    aim = { "mouse:right" },
    dash = { "key:lshift", taps = 2 },
    fire = { "mouse:left", "pad:righttrigger" },
    jump = { "key:z", "pad:south" },
    look = { "mouse:motion", "pad:rightstick", scale = 0.1, rate = 180 },
    move = { "pad:leftstick", left = "key:a", right = "key:d" },
    open = { "key:e", hold = 1 },
    reload = { "key:r", within = 0.2 },
    super = { "pad:leftshoulder+rightshoulder" },
    turn = { type = "axis" },
    walk = { type = "axis" },
  },
  contexts = {
    menu = {
      actions = {
        navigate = { "pad:nav", down = "key:down", ways = 4 },
        next = { "key:tab" },
        select = { "key:return" },
      },
    },
  },
}

describe("with settings alone, a player can", function()
  local game, player, fake, pad

  local function settings(...)
    assert.same({}, player:load(table.concat({ ... }, "\n")))
  end

  before_each(function()
    game = support.new(DECLARATION)
    player, fake, pad = game.player, game.fake, game.fake:plug { kind = "xbox" }
    game.frame()
  end)

  local function hold(source, milliseconds)
    fake:press(source)
    game.wait(milliseconds)
    fake:release(source)
    return game.frame()
  end

  local function look_after_a_second()
    game.frame(1000)
    return player:vector "look"
  end

  it("remap an action, and see it in the prompt", function()
    settings "jump = key:j, pad:east"
    pad:tap "south"
    assert.same({}, game.frame())
    pad:press "east"
    assert.same({ "jump pressed" }, game.frame())
    assert.equal("B", player:prompt "jump")
  end)

  it("use several devices at once", function()
    pad:press "south"
    fake:press "mouse:right"
    fake:press "key:d"
    assert.same(
      { "aim pressed", "jump pressed", "move pressed", "move.right pressed" },
      game.frame()
    )
  end)

  it("look around with keys", function()
    settings "look.left = key:j"
    fake:press "key:j"
    near({ -180, 0 }, look_after_a_second())
  end)

  it("walk and turn with one stick", function()
    settings("move =", "walk = pad:leftstick.y", "turn = pad:leftstick.x")
    pad:move("leftstick", 0.6, -0.8)
    game.frame()
    near({ -0.8, 0.6, 0, 0 }, player:value "walk", player:value "turn", player:vector "move")
  end)

  it("press one button in the place of a chord", function()
    settings "super = pad:north"
    pad:press "north"
    assert.same({ "super pressed" }, game.frame())
  end)

  it("do several things with one press", function()
    settings("aim = key:q", "fire = key:q")
    fake:press "key:q"
    assert.same({ "aim pressed", "fire pressed" }, game.frame())
  end)

  it("work a menu with one switch", function()
    settings("select = key:space", "select.hold = 0.5", "next = key:space", "next.within = 0.5")
    player:push "menu"
    assert.same({ "next pressed", "next released" }, hold("key:space", 499))
    assert.same({ "select pressed", "select released" }, hold("key:space", 500))
  end)

  it("change to another profile, which keeps nothing of the last", function()
    settings("aim.toggle = true", "rumble.strength = 0")
    settings "jump = key:j"
    assert.equal("# latch settings 1\njump = key:j\n", player:save())
  end)

  it("aim and walk with nothing held", function()
    settings("aim.toggle = true", "move.toggle = true")
    fake:tap "mouse:right"
    fake:tap "key:d"
    game.frame()
    assert.same({}, game.frame(5000))
    near({ 1, 1, 0 }, player:value "aim", player:vector "move")
  end)

  it("skip a hold that confirms", function()
    settings "open.hold = 0"
    assert.same({ "open pressed", "open released" }, hold("key:e", 10))
  end)

  it("fire ten times a second from one click to the next", function()
    settings("fire.turbo = 10", "fire.toggle = true")
    fake:tap "mouse:left"
    game.wait(990)
    fake:tap "mouse:left"
    assert.same({ "fire pressed x10", "fire released x10" }, game.frame(1000))
  end)

  it("have a second press within half a second ignored", function()
    settings "jump.cooldown = 0.5"
    assert.same({ "jump pressed", "jump released" }, hold("key:z", 499))
    assert.same({}, hold("key:z", 1))
    assert.same({ "jump pressed", "jump released" }, hold("key:z", 1))
  end)

  it("take a second over a double tap, or tap once", function()
    settings "dash.gap = 1"
    assert.same({}, hold("key:lshift", 1000))
    assert.same({ "dash pressed", "dash released" }, hold("key:lshift", 10))
    settings "dash.taps = 1"
    assert.same({ "dash pressed", "dash released" }, hold("key:lshift", 10))
  end)

  it("take longer over a tap", function()
    assert.same({}, hold("key:r", 900))
    settings "reload.within = 1"
    assert.same({ "reload pressed", "reload released" }, hold("key:r", 900))
  end)

  it("slow down a menu's repeat", function()
    settings "navigate.repeats = 1, 0.5"
    player:push "menu"
    fake:press "key:down"
    local times = {}
    for time = 0, 1500, 100 do
      game.frame(time > 0 and 100 or 0)
      if player:repeated "navigate.down" then times[#times + 1] = time end
    end
    assert.same({ 0, 1000, 1500 }, times)
  end)

  it("halve the mouse's speed, and add half to the stick's", function()
    settings("look.mouse.scale = 0.05", "look.pad.rate = 270")
    fake:motion(0, 100)
    pad:move("rightstick", 1, 0)
    near({ 270, 5 }, look_after_a_second())
  end)

  it("invert each axis of a stick, and not the mouse", function()
    pad:move("rightstick", 0.6, 0.8)
    game.frame()
    settings "look.pad.invert_x = true"
    near({ -108, 144 }, look_after_a_second())
    settings "look.pad.invert_y = true"
    fake:motion(0, 100)
    near({ 108, -134 }, look_after_a_second())
  end)

  it("reach full speed with a small movement, and ignore an unsteady thumb", function()
    settings("move.outer = 0.6", "move.deadzone = 0.4")
    pad:move("leftstick", 0.39, 0)
    game.frame()
    near({ 0, 0 }, player:vector "move")
    pad:move("leftstick", 0.6, 0)
    game.frame()
    near({ 1, 0 }, player:vector "move")
  end)

  it("press a trigger lightly", function()
    settings "fire.press = 0.1"
    pad:move("righttrigger", 0.2)
    assert.same({ "fire pressed" }, game.frame())
  end)

  for _, strength in ipairs { 0.5, 0 } do
    it("weaken rumble to " .. strength, function()
      settings("rumble.strength = " .. strength)
      player:rumble(1, 0.5, 1)
      game.frame()
      near({ strength, strength / 2 }, pad:motors())
    end)
  end

  it("move through a menu by one stick flick, d-pad press or key at a time", function()
    local ONE_MOVE = { "navigate pressed", "navigate.down pressed" }
    player:push "menu"
    pad:move("leftstick", 0.6, 0.8)
    assert.same(ONE_MOVE, game.frame())
    pad:move("leftstick", 0, 0)
    game.frame()
    pad:press "dpad.down"
    assert.same(ONE_MOVE, game.frame())
    pad:release "dpad.down"
    game.frame()
    fake:press "key:down"
    assert.same(ONE_MOVE, game.frame())
  end)

  it("keep a pad's glyphs while its trackpad moves the mouse", function()
    pad:press "south"
    fake:motion(200, 0)
    game.frame(100)
    assert.equal("xbox_south", player:glyphs("jump")[1].glyph)
  end)
end)
