local support = require "spec.support.game"
local near, raises, listed = support.near, support.raises, support.listed

describe("pads", function()
  local game, input, fake, first

  local function start(options)
    game = support.new({
      actions = {
        jump = { "pad:south" },
        menu = { "pad:dpad.up" },
        move = { "pad:leftstick" },
        fire = { "pad:righttrigger" },
      },
    }, options)
    input, fake, first = game.input, game.fake, game.input.pads[1]
  end

  before_each(function()
    start()
  end)

  it("answer that nothing is held in an empty slot", function()
    assert.equal(16, #input.pads)
    local last = input.pads[16]
    assert.same(
      { false, false, 0, 0 },
      { last:connected(), last:down "a", last:vector "leftstick" }
    )
    assert.is_nil(last:name())
    assert.is_nil(last:kind())
    assert.is_false(last:led(1, 1, 1))
  end)

  it("arrive with a name and a kind", function()
    local name = ("A pad with a long name, é"):rep(3)
    fake:plug { name = name, kind = "playstation" }
    game.frame()
    assert.same({ true, name, "playstation" }, { first:connected(), first:name(), first:kind() })
    assert.same({ "connect pad1 false" }, listed(input:events(), "kind", "device", "returning"))
  end)

  it("keep each slot's buttons apart, and know the Xbox aliases", function()
    fake:plug()
    fake:plug():press "a"
    game.frame()
    assert.same({ false, true }, { first:pressed "south", input.pads[2]:pressed "A" })
    assert.is_true(input.pads[2]:pressed "any")
  end)

  it("fill sixteen slots and no more", function()
    for slot = 1, 16 do
      assert.equal(slot, fake:plug().slot)
    end
    assert.same({ nil, "all 16 pad slots are taken" }, { fake:plug() })
  end)

  it("give a returning pad its old slot, by serial", function()
    local x, y = fake:plug { serial = "X" }, fake:plug { serial = "Y" }
    x:unplug()
    y:unplug()
    assert.equal(2, fake:plug({ serial = "Y" }).slot)
    assert.equal(1, fake:plug({ serial = "X" }).slot)
  end)

  it("give a returning pad its old slot by model, and a new one the lowest", function()
    local pads = { fake:plug { name = "A" }, fake:plug { name = "B" }, fake:plug { name = "C" } }
    for _, pad in ipairs(pads) do
      pad:unplug()
    end
    assert.equal(3, fake:plug({ name = "C" }).slot)
    assert.equal(1, fake:plug({ name = "D" }).slot)
  end)

  it("give a stick after its dead zone, and raw", function()
    local pad = fake:plug()
    pad:move("rightstick", 0, -0.625)
    pad:move("lefttrigger", 0.55)
    game.frame()
    near({ 0, -0.5 }, first:vector "rightstick")
    near({ 0, -0.625 }, first:raw "rightstick")
    near({ -0.5, 0 }, first:value "rightstick.y", first:value "rightstick.x")
    near({ 0.5, 0 }, first:value "rightstick.up", first:value "rightstick.down")
    near({ 0.5, 0.55 }, first:value "lefttrigger", first:raw "lefttrigger")
    assert.is_true(first:pressed "rightstick.up")
  end)

  it("press nav at 0.625 and not at 0.6, and with the d-pad", function()
    local pad = fake:plug()
    pad:move("leftstick", 0.6, 0)
    game.frame()
    assert.is_false(first:down "nav.right")
    pad:move("leftstick", 0.625, 0)
    pad:press "dpad.up"
    game.frame()
    assert.is_true(first:pressed "nav.right")
    near({ 0.7071, -0.7071 }, first:vector "nav")
    near({ 0, -1 }, first:vector "dpad")
  end)

  it("count three pulls of a trigger, and are up at rest", function()
    local pad = fake:plug()
    for _ = 1, 3 do
      for _, level in ipairs { 0.3, 0.7, 1, 0.6, 0.2, 0 } do
        pad:move("righttrigger", level)
      end
    end
    assert.same({ "fire pressed x3", "fire released x3" }, game.step())
    assert.same({ false, 0 }, { game.player:down "fire", game.player:value "fire" })
  end)

  it("cancel what an unplugged pad held, once each", function()
    local pad = fake:plug()
    pad:press "dpad.up"
    pad:move("leftstick", 1, 0)
    game.step()
    pad:unplug()
    assert.same({ "menu cancelled", "move cancelled", "move.right cancelled" }, game.step())
    assert.same({ 0, 0 }, { game.player:vector "move" })
    assert.same({ 0, 0 }, { first:vector "leftstick" })
    assert.same({ "nav cancelled" }, support.edges_of(first, { "nav" }))
    assert.same({}, game.step())
    raises("the pad is unplugged", function()
      pad:press "south"
    end)
  end)

  it("keep an action down while another pad holds it", function()
    local one, two = fake:plug(), fake:plug()
    one:press "south"
    two:press "south"
    assert.same({ "jump pressed" }, game.frame())
    one:unplug()
    assert.same({}, game.frame())
  end)

  it("stop without focus; on its return axes follow and buttons wait", function()
    local pad = fake:plug()
    pad:press "south"
    game.frame()
    fake:focus(false)
    pad:move("leftstick", 1, 0)
    assert.same({ "jump cancelled" }, game.frame())
    fake:focus(true)
    assert.same({}, game.frame())
    assert.same({ 1, 0 }, { game.player:vector "move" })
    pad:release "south"
    pad:move("leftstick", 0, 0)
    assert.same({}, game.frame())
  end)

  it("go on without focus if background is set", function()
    start { background = true }
    local pad = fake:plug()
    pad:press "south"
    game.frame()
    fake:focus(false)
    pad:press "dpad.up"
    assert.same({ "menu pressed" }, game.frame())
    first:rumble(1, 1, 1)
    assert.same({ 1, 1 }, { pad:motors() })
  end)

  it("label south as the lower button of each kind", function()
    for slot, kind in ipairs { "xbox", "playstation", "nintendo" } do
      fake:plug { kind = kind }
      game.frame()
      assert.equal(({ "A", "Cross", "B" })[slot], input:label("pad:south", "pad" .. slot))
    end
    assert.equal("LT+Left Stick Up", input:label "pad:lefttrigger+leftstick.up")
    for _, name in ipairs(first:sources()) do
      assert.matches("^%u", input:label("pad:" .. name))
    end
  end)

  it("list every source that they answer for, as the mouse does", function()
    local Set = require "pl.Set"
    assert.is_true(Set(first:sources()).swipe and Set(input.mouse:sources()).button16)
    assert.is_nil(Set(first:sources()).flick)
  end)

  it("show a colour and a player number", function()
    local pad = fake:plug()
    game.frame()
    assert.is_true(first:led(1, 0.5, 0))
    assert.is_true(first:player(3))
    assert.same({ 3, 1, 0.5, 0 }, { pad:player(), pad:led() })
    raises("green must be a number from 0 to 1, got 255", function()
      first:led(0, 255, 0)
    end)
  end)

  describe("rumble", function()
    local pad

    before_each(function()
      pad = fake:plug()
      game.frame()
    end)

    it("adds up, and each request ends by itself", function()
      first:rumble(0.3, 1, 0.1)
      first:rumble(0.5, 0.5, 0.2)
      near({ 0.8, 1 }, pad:motors())
      game.wait(100)
      near({ 0.5, 0.5 }, pad:motors())
      game.wait(100)
      near({ 0, 0 }, pad:motors())
    end)

    it("of a Controls drives its own pads", function()
      local other = fake:plug()
      game.frame()
      game.player:assign { "pad2" }
      game.player:rumble(0.25, 0, 1)
      assert.same({ 0, 0.25 }, { (pad:motors()), (other:motors()) })
    end)

    it("stops when it is told to, on a Controls' own pads or on one", function()
      local other = fake:plug()
      game.frame()
      game.player:rumble(0.5, 0, 30)
      game.player:assign { "pad2" }
      game.player:stop_rumble()
      assert.same({ 0.5, 0 }, { (pad:motors()), (other:motors()) })
      first:stop_rumble()
      first:rumble(0, 0.25, 1)
      near({ 0, 0.25 }, pad:motors())
    end)

    it("stops without focus, and does not start again", function()
      first:rumble(1, 1, 5)
      fake:focus(false)
      game.frame()
      first:rumble(1, 1, 5)
      near({ 0, 0 }, pad:motors())
      fake:focus(true)
      game.frame()
      near({ 0, 0 }, pad:motors())
    end)

    it("makes room for a 33rd request by dropping the one that ends first", function()
      first:rumble(0.5, 0, 1)
      for _ = 1, 32 do
        first:rumble(0, 0.01, 2)
      end
      near({ 0, 0.32 }, pad:motors())
    end)

    it("is silent after the input closes", function()
      first:rumble(1, 1, 5)
      input:close()
      near({ 0, 0 }, pad:motors())
    end)
  end)
end)
