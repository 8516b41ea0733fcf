local bed = require "spec.rigs.pads.bed"
local host = require "spec_host"
local rig = require "spec.sdl.rig"
local tablex = require "pl.tablex"

local KINDS = { dualsense = "playstation", switch_pro = "nintendo", xbox = "xbox" }
local DIRECTIONS = { "dpad.up", "dpad.down", "dpad.left", "dpad.right" }

local function assert_stick(pad, x, y)
  local found_x, found_y = pad:raw "leftstick"
  assert.near(x, found_x, 0.01)
  assert.near(y, found_y, 0.01)
end

local function describe_pad(name, way)
  local device, game, pad = bed.device(name), nil, nil

  before_each(function()
    game = bed.start(way)
  end)

  after_each(rig.clean_up)

  describe("plugged in at rest", function()
    before_each(function()
      local edges
      pad, edges = game:plug(device)
      assert.same({}, edges)
    end)

    it("is of its maker's kind, and has each button in its place", function()
      assert.equal(KINDS[name], game.pad:kind())
      for _, button in ipairs(tablex.insertvalues(tablex.keys(device.buttons), DIRECTIONS)) do
        pad:tap(button)
        -- SDL holds Guide down for a quarter of a second.
        local edges = game:await(button, function()
          return game.pad:released(button)
        end)
        assert.same({ "+pad:" .. button, "-pad:" .. button }, edges)
      end
    end)

    it("counts every tap between two polls", function()
      for _ = 1, 25 do
        pad:tap "south"
      end
      game:frame()
      assert.same({ 25, 25 }, { game.pad:press_count "south", game.pad:release_count "south" })
      assert.same({}, game:frame())
    end)

    it("shows the first pull of a trigger at once, and a first tap of the other", function()
      pad:send { righttrigger = 1 }
      assert.same({ "+pad:righttrigger" }, game:frame())
      pad:send { lefttrigger = 1 }
      pad:send { lefttrigger = 0, righttrigger = 0 }
      game:frame()
      assert.equal(1, game.pad:press_count "lefttrigger")
      assert.same({ 0, 0 }, { game.pad:raw "lefttrigger", (game.pad:raw "righttrigger") })
    end)

    it("has both axes of a stick's first diagonal, in one move", function()
      pad:send { leftx = 1, lefty = -1 }
      game:frame()
      assert_stick(game.pad, 1, -1)
      assert.equal(1, #rig.listed(game.input, "move"))
    end)

    it("makes no false edge of a stick that turns a quarter in one report", function()
      pad:send { leftx = 1 }
      game:frame()
      pad:send { leftx = 0, lefty = 1 }
      game:frame()
      assert.is_false(game.pad:released "leftstick")
      assert.is_true(game.pad:pressed "leftstick.down")
    end)

    it("cancels what it holds as it is unplugged, and returns to its slot", function()
      pad:send { south = true, lefttrigger = 1, leftx = 1 }
      game:frame()
      pad:unplug()
      assert.same({ "!pad:south", "!pad:lefttrigger" }, game:await_connection(false))
      assert.is_true(game.pad:cancelled "leftstick.right")
      bed.plug(device)
      game:await_connection(true)
      assert.is_true(rig.listed(game.input, "connect")[1].returning)
    end)

    it("presses nothing as it is unplugged, wherever SDL takes its axes to rest", function()
      pad:send { righttrigger = 1 }
      pad:send { righttrigger = 0 }
      assert.same({ "+pad:righttrigger", "-pad:righttrigger" }, game:frame())
      pad:unplug()
      assert.same({}, game:await_connection(false))
    end)

    it("rumbles, and stops", function()
      local function await_motors(strength)
        game:await("the motors", function()
          return pad:output().low == strength and pad:output().high == strength
        end)
      end
      game.pad:rumble(1, 1, 1000)
      await_motors(65535)
      game.pad:stop_rumble()
      await_motors(0)
    end)
  end)

  it("takes the button that woke it for held, and its next press for a press", function()
    local edges
    pad, edges = game:plug(device, { south = true, righttrigger = 1, leftx = 1 })
    assert.same({}, edges)
    assert_stick(game.pad, 1, 0)
    assert.is_false(game.pad:pressed "leftstick.right")
    pad:send { south = false }
    pad:tap "south"
    assert.same({ "+pad:south", "-pad:south" }, game:frame())
  end)

  -- Nothing in SDL3 marks the end of a DualSense's first report.
  local where_told = name == "dualsense" and host.is_compat() and pending or it

  where_told("counts a tap that comes in the frame of its first report", function()
    pad = bed.plug(device, { south = true })
    game:await_connection(true)
    pad:send()
    pad:tap "east"
    pad:send { leftx = 1 }
    assert.same({ "+pad:east", "-pad:east" }, game:frame())
    assert.is_true(game.pad:pressed "leftstick.right")
  end)

  it("counts the first press of a pad that reports only when it is touched", function()
    pad = bed.plug(device)
    game:await_connection(true)
    host.sleep(0.51) -- latch waits half a second for a first report
    game:frame()
    pad:send { south = true }
    assert.same({ "+pad:south" }, game:frame())
  end)

  describe("whose stick starts in a corner", function()
    before_each(function()
      pad = game:plug(device, { leftx = -1, lefty = -1 })
    end)

    it("is centred, and stays so when SDL drops those values without an event", function()
      assert_stick(game.pad, 0, 0)
      pad:send { leftx = 0.1, lefty = 0 }
      game:frame()
      assert.near(0.12, game.pad:raw "leftstick", 0.04)
      assert.is_false(game.pad:down "leftstick")
    end)

    it("presses only the direction of its first move", function()
      pad:send { leftx = 1, lefty = 0 }
      game:frame()
      assert_stick(game.pad, 1, 0)
      assert.is_true(game.pad:pressed "leftstick.right")
      assert.is_false(game.pad:pressed "leftstick.left" or game.pad:pressed "leftstick.up")
    end)

    it("is believed once it moves along the edge", function()
      pad:send { leftx = 1 }
      game:frame()
      assert_stick(game.pad, 1, -1)
    end)
  end)

  it("follows a stick that is let go from the edge at which it was found", function()
    pad = game:plug(device, { leftx = -1 })
    assert_stick(game.pad, -1, 0)
    pad:send { leftx = 0 }
    game:frame()
    assert_stick(game.pad, 0, 0)
  end)
end

for name in tablex.sort(KINDS) do
  for _, way in ipairs { "open", "attach" } do
    describe(("%s under %s"):format(name, way), function()
      describe_pad(name, way)
    end)
  end
end
