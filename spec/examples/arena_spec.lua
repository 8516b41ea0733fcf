local stage = require "spec.examples.stage"

describe("the arena", function()
  local game, fake

  local function join(serial)
    local pad = fake:plug { serial = serial }
    pad:tap "south"
    fake:run(2 / 60) -- long enough that the next pad is not taken for a copy
    return pad
  end

  before_each(function()
    game, fake = stage.new "arena"
  end)

  it("seats four in the order that they press, and nobody fires by joining", function()
    fake:tap "key:return"
    join "A"
    fake:tap "key:space"
    join "B"
    join "C"
    local seated = {}
    for number, seat in ipairs(game.seats:list()) do
      seated[number] = seat.device .. (seat.share or "")
    end
    assert.same({ "keyboard2", "pad1", "keyboard1", "pad2" }, seated)
    assert.same({}, game.shots)
  end)

  it("moves each half of the keyboard's ship alone", function()
    fake:tap "key:space"
    fake:tap "key:return"
    fake:run()
    fake:press "key:down"
    fake:run(0.5)
    assert.equal(110, game.ships[1].y)
    assert.near(180, game.ships[2].y, 1e-6)
  end)

  it("scores a hit, and rumbles the pad that took it", function()
    local shooter, target = join "A", join "B"
    shooter:tap "south"
    fake:run(95 / 60)
    assert.same({ 1, 0 }, { game.ships[1].score, game.ships[2].score })
    assert.near(0.5, target:motors(), 1e-3)
    assert.same({ 0, 0 }, { shooter:motors() })
    fake:run(20 / 60)
    assert.same({ 0, 0 }, { target:motors() })
  end)

  it("waits for a pad that drops out, and does not fire its charge", function()
    local staying, dropping = join "A", join "B"
    dropping:press "south"
    fake:run(20 / 60)
    dropping:unplug()
    staying:move("leftstick", 1, 0)
    fake:run(20 / 60)
    stage.shows(game, "Player 2's pad dropped out")
    assert.equal(120, game.ships[1].x)

    local back = fake:plug { serial = "B" }
    fake:run(2 / 60)
    assert.is_true(game.ships[1].x > 120)
    assert.same({}, game.shots)
    back:tap "south"
    fake:run()
    assert.equal(game.ships[2], next(game.shots).owner)
  end)

  it("goes on without a pad that Delete dismisses", function()
    join "A"
    join("B"):unplug()
    fake:run()
    fake:tap "key:delete"
    fake:run()
    assert.is_nil(game.lost)
    assert.equal(1, #game.seats:list())
    assert.is_nil(game.ships[2])
  end)
end)
