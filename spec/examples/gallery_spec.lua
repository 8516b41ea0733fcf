local stage = require "spec.examples.stage"

-- The window has two of its units to each of the game's, and the first target is 20 degrees right.
describe("the shooting gallery", function()
  local game, fake, frame

  before_each(function()
    game, fake, frame = stage.new "gallery"
  end)

  local function plug(options)
    local pad = fake:plug(options)
    pad:accelerometer(0, 1, 0)
    fake:run()
    return pad
  end

  it("is played by the mouse, which a click locks and Escape frees", function()
    fake:tap "mouse:left"
    fake:run()
    assert.equal("locked", game.input.mouse:mode())
    fake:motion(200, 0)
    fake:tap "mouse:left"
    fake:tap "key:escape"
    fake:run()
    stage.shows(game, "Hits: 1 of 1", "Mouse: look  Left Click: fire  L: level")
    assert.equal("free", game.input.mouse:mode())
  end)

  for _, seconds in ipairs { 1 / 240, 1 / 10 } do
    it(("is aimed by the gyro alike at %.0f frames a second"):format(1 / seconds), function()
      local pad = plug()
      fake:frames(frame, 1 / seconds)
      for _ = 1, 0.5 / seconds do
        pad:gyro(0, -20, 0, seconds)
        fake:run()
      end
      fake:frames(frame)
      fake:run()
      fake:hold("pad:righttrigger", 1 / 60)
      assert.near(20, game.yaw, 1e-3)
      assert.equal(1, game.hits)
    end)
  end

  it("turns by a flick, and by the plain stick once that is chosen", function()
    local pad = plug { has = {} }
    pad:move("rightstick", 1, 0)
    fake:run(0.2)
    assert.near(90, game.yaw, 1e-3)
    stage.shows(game, "Flick Stick: look  RT: fire  RS: level  Y: stick")
    pad:move("rightstick", 0, 0)
    pad:tap "north"
    fake:run()
    pad:move("rightstick", 0, -1)
    fake:run(10 / 60)
    assert.near(90, game.yaw, 1e-3)
    assert.near(-20, game.pitch, 1e-3)
  end)

  it("stops drifting once the gyro is calibrated", function()
    local pad = plug()
    local function rest(frames)
      for _ = 1, frames do
        pad:gyro(0, 2, 0, 1 / 60)
        fake:run()
      end
    end
    rest(30)
    assert.is_true(game.yaw < -0.5)
    pad:tap "west"
    rest(1)
    stage.shows(game, "Put the pad down, and leave it")
    rest(125)
    local yaw = game.yaw
    rest(60)
    assert.near(yaw, game.yaw, 1e-3)
  end)

  it("is played by two thumbs, and shows its button to them alone", function()
    assert.not_matches("FIRE", stage.shown(game))
    fake:finger(1, 200, 300)
    fake:finger(1, 440, 300)
    fake:finger(2, 1170, 570)
    fake:finger(2, 1190, 590)
    fake:run()
    assert.near(20, game.yaw, 1e-3)
    stage.shows(game, "Hits: 1 of 1", "FIRE")
  end)

  it("adds up all that turns it in one step", function()
    local pad = plug()
    fake:motion(100, 0)
    pad:gyro(0, -100, 0, 0.01)
    fake:finger(1, 200, 300)
    fake:finger(1, 236, 300)
    fake:run()
    assert.near(10 + 2 + 3, game.yaw, 1e-3)
  end)
end)
