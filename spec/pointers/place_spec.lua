local latch = require "latch"
local support = require "spec.support.game"
local near, raises = support.near, support.raises

local AIM = { "mouse:position", "touch:position", "pad:rightstick", "pad:dpad", "gyro:aim" }

describe("a pointer action", function()
  local game, fake, pad, player

  local function start(declaration)
    game = support.new(declaration, { hz = 50, max_steps = 10 })
    fake, player, pad = game.fake, game.player, game.fake:plug()
    fake:resize(800, 600)
    game.frame()
  end

  local function is_at(x, y, milliseconds)
    assert.same({}, game.frame(milliseconds))
    near({ x, y }, player:vector "aim")
  end

  before_each(function()
    start { actions = { aim = AIM }, contexts = { pause = { blocks = "all" } } }
  end)

  it("starts in the middle of the window, or of the viewport", function()
    assert.equal("pointer", player:get("aim", "type"))
    is_at(400, 300)
    game.input:viewport { width = 320, height = 240 }
    is_at(160, 120)
  end)

  it("is there as soon as it is made, as for a player who has just joined", function()
    local joined = game.input:controls { actions = { aim = AIM } }
    near({ 400, 300 }, joined:vector "aim")
    near({ 400, 300 }, joined:action("aim").x, joined:action("aim").y)
  end)

  it("reaches everywhere by a place, as the audit sees it", function()
    start { actions = { aim = { "mouse:position", "pad:rightstick" } } }
    assert.same({}, player:audit())
    player:set("aim", "rate", 0)
    assert.equal("aim cannot be reached on a pad: its rate is 0", player:audit()[1].message)
    player:reset()
    player:unbind("aim", "mouse:position")
    assert.equal("aim cannot be reached from the keyboard", player:audit()[1].message)
    assert.equal(1, #player:audit())
  end)

  it("goes where the mouse moves, and where a finger lands and moves", function()
    fake:point(10, 20)
    is_at(10, 20)
    fake:finger(1, 300, 200)
    is_at(300, 200)
    fake:finger(1, 310, 200)
    fake:lift(1)
    is_at(310, 200)
  end)

  it("follows the last finger that landed, and then those that are left", function()
    fake:finger(1, 10, 10)
    fake:finger(2, 50, 50)
    fake:finger(1, 11, 11)
    is_at(50, 50)
    fake:lift(2)
    is_at(50, 50)
    fake:finger(1, 12, 12)
    is_at(12, 12)
  end)

  it("moves at its rate, and a resting mouse does not pull it back until it presses", function()
    fake:point(100, 100)
    pad:move("rightstick", 1, 0)
    is_at(160, 100, 100)
    pad:move("rightstick", 0, 0)
    pad:press "dpad.down"
    is_at(160, 130, 50)
    pad:release "dpad.down"
    is_at(160, 130, 500)
    fake:press "mouse:left"
    is_at(100, 100)
  end)

  it("stops at its bounds, and comes back from there at once", function()
    start { actions = { aim = { "mouse:position", "pad:dpad", bounds = { 100, 100, 200, 100 } } } }
    is_at(200, 150)
    fake:point(0, 599)
    is_at(100, 200)
    pad:press "dpad.right"
    is_at(300, 200, 2000)
    pad:release "dpad.right"
    pad:press "dpad.left"
    is_at(240, 200, 100)
  end)

  it("stays inside a window that shrinks", function()
    fake:point(700, 500)
    fake:resize(400, 300)
    is_at(400, 300)
  end)

  it("adds deltas", function()
    start { actions = { aim = { "mouse:motion", type = "pointer", scale = 2 } } }
    fake:motion(5, -5)
    is_at(410, 290)
  end)

  it("is placed by inject", function()
    player:inject("aim", 5, 9000)
    is_at(5, 600)
  end)

  it("holds still while it is hidden or withheld, and says why", function()
    pad:press "dpad.right"
    is_at(460, 300, 100)
    player:push "pause"
    fake:point(1, 1)
    is_at(460, 300, 100)
    assert.equal("hidden", select(2, player:why "aim").reason)
    pad:release "dpad.right"
    player:pop "pause"
    game.input:withhold { "mouse" }
    fake:point(2, 2)
    is_at(460, 300, 100)
    assert.equal("withheld", select(2, player:why "aim").reason)
  end)

  it("shows each step its own place, at any frame rate", function()
    local function places(frames)
      start { actions = { aim = AIM } }
      local seen = {}
      for millisecond = 1, 200 do
        game.wait(1)
        if millisecond == 30 then fake:point(100, 100) end
        if millisecond == 70 then pad:press "dpad.right" end
        if millisecond == 150 then pad:release "dpad.right" end
        if millisecond % (200 / frames) == 0 then
          game.input:poll()
          game.steps(function()
            seen[#seen + 1] = ("%.0f"):format((player:vector "aim"))
          end)
        end
      end
      return table.concat(seen, " ")
    end
    for _, frames in ipairs { 1, 5, 10 } do
      assert.equal("400 100 100 106 118 130 142 148 148 148", places(frames))
    end
  end)

  it("has a table", function()
    local aim = player:action "aim"
    fake:point(10, 20)
    game.frame()
    near({ 10, 20 }, aim.x, aim.y)
  end)

  it("is each player's own", function()
    local second_pad = fake:plug()
    local declaration = { actions = { aim = { "pad:dpad", type = "pointer", rate = 100 } } }
    local first, second = game.input:controls(declaration), game.input:controls(declaration)
    first:assign { "pad1" }
    second:assign { "pad2" }
    second_pad:press "dpad.up"
    game.frame(1000)
    near({ 400, 300 }, first:vector "aim")
    near({ 400, 200 }, second:vector "aim")
  end)

  it("is rebound, saved and prompted like any other", function()
    player:unbind("aim", "pad:rightstick")
    player:bind("aim", "pad:leftstick")
    player:set("aim", "rate", 100)
    local text = player:save()
    start { actions = { aim = AIM } }
    assert.same({}, player:load(text))
    pad:move("leftstick", 0, 1)
    is_at(400, 400, 1000)
    assert.equal("Mouse", player:prompt("aim", "keyboard"))
  end)

  it("keeps its place through a redeclare", function()
    fake:point(10, 20)
    game.frame()
    player:redeclare { actions = { aim = AIM, zoom = "key:z" } }
    is_at(10, 20)
  end)

  it("is packed, with the origins of its buttons", function()
    start { actions = { aim = AIM, pick = { "pad:south", at = "aim" } } }
    local track = player:track()
    local function pass_step()
      game.step(function()
        track:advance(player:pack())
      end)
    end
    pass_step()
    assert.is_nil(track:origin "pick")
    fake:point(10.5, 20.25)
    pad:tap "south"
    fake:point(700, 500)
    pass_step()
    assert.is_true(track:pressed "pick")
    near({ 700, 500 }, track:vector "aim")
    near({ 10.5, 20.25 }, track:origin "pick")
  end)

  it("gives steps the origin of a drag whose start was skipped", function()
    start { actions = { aim = AIM, carry = { "mouse:left", at = "aim", drag = true } } }
    fake:point(10, 20)
    fake:press "mouse:left"
    fake:point(200, 200)
    game.frame(100)
    game.input:skip()
    local seen
    game.step(function()
      seen = { player:pressed "carry", player:down "carry", player:origin "carry" }
    end)
    assert.same({ false, true, 10, 20 }, seen)
  end)

  it("is replayed", function()
    local path = os.tmpname()
    finally(function()
      os.remove(path)
    end)
    assert(game.input:record(path))
    fake:point(100, 100)
    pad:press "dpad.right"
    is_at(160, 100, 100)
    game.input:close()
    local replay = assert(latch.replay(path))
    local again = replay:controls { actions = { aim = AIM } }
    replay:poll()
    near({ 160, 100 }, again:vector "aim")
  end)

  it("refuses what makes no sense", function()
    local mistakes = {
      ["mouse:position is a place"] = { a = { "mouse:position", type = "vector" } },
      ["at must name a pointer action, and b is none"] = { a = { "key:a", at = "b" }, b = "key:b" },
      ['unknown action "aiim"'] = { a = { "key:a", at = "aiim" }, aim = AIM },
      ["bounds.width must be"] = { a = { "mouse:position", bounds = { 0, 0, -1, 5 } } },
      ["click and drag cannot be combined"] = { a = { "key:a", click = true, drag = 5 } },
    }
    for words, actions in pairs(mistakes) do
      raises(words, function()
        game.input:controls { actions = actions }
      end)
    end
  end)
end)
