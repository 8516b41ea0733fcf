-- What is left of an action when a context hides only some of what it binds.
local support = require "spec.support.game"
local near = support.near

local game, fake, player, pad

local function start(actions, layer)
  game = support.new { actions = actions, contexts = { layer = layer } }
  fake, player = game.fake, game.player
  pad = fake:plug()
end

local function start_under(source, actions)
  start(actions, { blocks = "bound", actions = { upper = { source } } })
  player:push "layer"
end

describe("a chord under a bound context", function()
  local function hold(source)
    local name = source:match "^pad:(.*)"
    if source == "touch:any" then return fake:finger(1, 5, 5) end
    if not name then return fake:press(source) end
    if name == "leftstick.left" then return pad:move("leftstick", -1, 0) end
    if name == "lefttrigger" then return pad:move(name, 1) end
    pad:press(name)
  end

  local function tap_with(held, modifier, bound)
    start_under(bound, { plain = { "pad:south" }, chord = { modifier .. "+pad:south" } })
    hold(held)
    game.step()
    pad:press "south"
    return game.step()
  end

  -- Each row: the modifier, what holds it and is bound above, and another thing that holds it.
  for _, row in ipairs {
    { "pad:leftshoulder", "pad:leftshoulder" },
    { "pad:lefttrigger", "pad:lefttrigger" },
    { "touch:any", "touch:any" },
    { "key:shift", "key:lshift", "key:rshift" },
    { "key:gui", "key:rgui", "key:lgui" },
    { "key:any", "key:a", "key:b" },
    { "mouse:any", "mouse:x2", "mouse:left" },
    { "pad:any", "pad:dpad.down", "pad:east" },
    { "pad:dpad.y", "pad:dpad.down", "pad:dpad.up" },
    { "pad:leftstick.x", "pad:leftstick.left" },
    { "pad:dpad", "pad:dpad.left", "pad:dpad.down" },
    { "pad:nav.left", "pad:leftstick.left", "pad:dpad.left" },
    { "pad:nav", "pad:dpad.up", "pad:leftstick.left" },
  } do
    local modifier, bound, other = row[1], row[2], row[3]
    it(("does not get %s from %s, which that binds"):format(modifier, bound), function()
      assert.same({ "plain pressed" }, tap_with(bound, modifier, bound))
      assert.same({ "chord pressed" }, tap_with(bound, modifier, "pad:north"))
      if other then assert.same({ "chord pressed" }, tap_with(other, modifier, bound)) end
    end)
  end

  it("shares a modifier with that context's chords", function()
    assert.same({ "chord pressed" }, tap_with("key:lctrl", "key:ctrl", "key:ctrl+s"))
  end)

  it("is no rival to a binding that hides it while it is held", function()
    start_under("pad:rightstick.x", { save = { "key:ctrl+s" } })
    fake:press "key:lctrl"
    fake:press "key:s"
    game.step()
    player:bind("upper.positive", "key:s")
    assert.same({ "save cancelled" }, game.step())
    near({ 1 }, player:value "upper")
  end)

  it("keeps its modifier with always", function()
    start_under("key:shift", { shot = { "key:shift+f12", always = true } })
    fake:press "key:lshift"
    fake:press "key:f12"
    assert.same({ "shot pressed", "upper pressed" }, game.step())
  end)
end)

describe("a delta", function()
  local function scroll(x, y)
    fake:wheel(x, y)
    game.step()
    return player:vector "scroll"
  end

  it("loses to a bound context only the axis that it binds", function()
    start_under("mouse:wheel.x", { scroll = { "mouse:wheel" } })
    near({ 0, 1 }, scroll(2, 1))
    near({ 2 }, player:value "upper")
  end)

  it("loses only the direction that it binds", function()
    start_under("mouse:wheel.up", { scroll = { "mouse:wheel" } })
    near({ 0, 1 }, scroll(0, 1))
    near({ 2, 0 }, scroll(2, -1))
  end)

  it("loses to a chord only the part that the chord ends on", function()
    start({ scroll = { "mouse:wheel" }, zoom = { "key:ctrl+mouse:wheel.y" } }, {})
    fake:press "key:lctrl"
    near({ 2, 0 }, scroll(2, 1))
    near({ 1 }, player:value "zoom")
  end)

  it("in a chord does not win the part that is hidden from it", function()
    start_under("mouse:wheel.x", { scroll = { "key:ctrl+mouse:wheel" } })
    fake:press "key:lctrl"
    near({ 0, 1 }, scroll(2, 1))
    near({ 2 }, player:value "upper")
  end)
end)

describe("the waiting presses of an action that is hidden in part", function()
  local function step_under_layer()
    game.frame(1)
    player:push "layer"
    return game.step()
  end

  before_each(function()
    start({ jump = { "key:space", "pad:south" } }, { blocks = { "keyboard" } })
  end)

  it("stay if they came from a source that is still visible", function()
    fake:tap "key:space"
    pad:tap "south"
    assert.same({ "jump pressed", "jump released" }, step_under_layer())
  end)

  it("go if they came from a hidden one, whichever was later", function()
    pad:tap "south"
    fake:tap "key:space"
    assert.same({ "jump pressed", "jump released" }, step_under_layer())
  end)
end)

describe("two presses in one tick", function()
  it("are spent oldest first, so that a layer drops the right one", function()
    for first, is_left in pairs { key = true, pad = false } do
      start({ jump = { "key:space", "pad:south" } }, { blocks = { "keyboard" } })
      if first == "key" then fake:tap "key:space" end
      pad:tap "south"
      if first == "pad" then fake:tap "key:space" end
      game.frame()
      assert.is_true(player:take("jump", 1))
      player:push "layer"
      game.frame()
      assert.equal(is_left, player:take("jump", 1))
      assert.is_false(player:take("jump", 1))
    end
  end)
end)

describe("an action that was cleared, and then hidden", function()
  it("has no value in the steps that are owed", function()
    start({ walk = { "pad:leftstick.x" } }, {})
    player:clear "walk"
    pad:move("leftstick", 0.4, 0)
    game.wait(40)
    pad:move("leftstick", 0, 0)
    game.frame(10)
    player:push "layer"
    local values = game.steps(function()
      return player:value "walk"
    end)
    assert.same({ 0, 0, 0 }, values)
  end)
end)
