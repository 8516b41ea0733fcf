local support = require "spec.support.game"

local near = support.near

local DECLARATION = {
  actions = {
    steer = { "pad:leftstick.x", negative = "key:a", positive = "key:d", ramp = 0.2 },
    move = { right = "key:l", down = "key:k", ramp = 0.2, scale = 3 },
  },
  contexts = { menu = {} },
}

describe("ramp", function()
  local game, player, fake

  local function start()
    game = support.new(DECLARATION, { hz = 100 })
    player, fake = game.player, game.fake
  end
  before_each(start)

  local function steer_after(milliseconds)
    game.frame(milliseconds)
    return player:value "steer"
  end

  it("takes its time to drive an axis fully, and as long to return", function()
    fake:press "key:d"
    assert.same({ "steer pressed", "steer.positive pressed" }, game.frame())
    near({ 0.25, 1, 1 }, steer_after(50), steer_after(150), steer_after(500))
    fake:release "key:d"
    near({ 0.5, 0, 0 }, steer_after(100), steer_after(100), steer_after(100))
  end)

  it("turns back from where it has got to, within one frame", function()
    fake:press "key:d"
    game.wait(100)
    fake:release "key:d"
    fake:press "key:a"
    near({ -0.25 }, steer_after(150))
  end)

  it("takes as long for a diagonal and for any scale", function()
    fake:press "key:l"
    fake:press "key:k"
    game.frame(100)
    near({ 1.5 * math.sqrt(0.5), 1.5 * math.sqrt(0.5) }, player:vector "move")
  end)

  it("goes on through a redeclare", function()
    fake:press "key:d"
    game.frame(50)
    player:redeclare(DECLARATION)
    near({ 0.5 }, steer_after(50))
  end)

  it("lets a stick take over, and let go, at once", function()
    local pad = fake:plug()
    fake:press "key:d"
    game.wait(200)
    fake:release "key:d"
    pad:move("leftstick", -1, 0)
    near({ -1 }, steer_after(10))
    pad:move("leftstick", 0, 0)
    near({ 0 }, steer_after(0))
  end)

  it("stops at once for a context, a loss of focus or clear, even on its way back", function()
    for _, stop in ipairs { "player:push 'menu'", "fake:focus(false)", "player:clear 'steer'" } do
      start()
      fake:press "key:d"
      game.wait(200)
      fake:release "key:d"
      near({ 0.75 }, steer_after(50))
      assert(load("local player, fake = ... " .. stop))(player, fake)
      assert.equal(0, steer_after(10))
    end
  end)

  it("gives the steps, and a track, the same values at any frame rate", function()
    local function play(frame_milliseconds)
      start()
      local values, track = {}, player:track()
      for now = 1, 630 do
        if now == 13 or now == 171 then fake:press "key:d" end
        if now == 95 or now == 402 then fake:release "key:d" end
        game.wait(1)
        if now % frame_milliseconds == 0 then
          game.frame()
          game.steps(function()
            track:advance(player:pack())
            values[#values + 1] = player:value "steer"
            assert.near(values[#values], track:value "steer", 0.005)
            return true
          end)
        end
      end
      return values
    end
    local values = play(1)
    near({ 0.04, 0.09 }, values[2], values[3])
    assert.same(values, play(7))
    assert.same(values, play(45))
  end)

  it("is typed and saved, and refused where it has no meaning", function()
    assert.same({}, player:load "steer.ramp = 150 ms\nmove.ramp = off")
    assert.equal("# latch settings 1\nmove.ramp = 0\nsteer.ramp = 0.15\n", player:save())
    support.raises("linger and ramp cannot be combined", function()
      player:set("steer", "linger", true)
    end)
    support.raises("ramp has no meaning for an action of type button", function()
      game.input:controls { actions = { jump = { "key:space", ramp = 1 } } }
    end)
  end)
end)
