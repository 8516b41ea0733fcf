local couch = require "spec.seats.couch"

local join, next_frame = couch.join, couch.next_frame

describe("seats", function()
  local game, fake, seats

  local function start(options)
    game, fake, seats = couch.start(options)
  end

  before_each(function()
    start()
  end)

  it("see what happened in the frames that had no update", function()
    local pad = fake:plug()
    pad:tap "south"
    game.frame(5)
    pad:unplug()
    game.frame(5)
    assert.same({ "joined 1 pad1", "lost 1 pad1" }, next_frame())
    assert.same({}, next_frame())
  end)

  it("report next time what a loop did not reach", function()
    fake:plug():tap "south"
    fake:plug():tap "south"
    game.frame()
    assert.equal("pad1", seats:update()().device)
    fake:tap "key:space"
    assert.same({ "joined 2 pad2", "joined 3 keyboard" }, next_frame())
    assert.same({}, next_frame())
  end)

  it("keep no changes for a game that never loops over them", function()
    fake:tap "key:space"
    game.frame()
    seats:update()
    seats:leave(1)
    assert.same({ "left 1 keyboard" }, next_frame())
  end)

  it("are listed rightly whatever the game did to the last list", function()
    join()
    join()
    local before = seats:list()
    table.remove(seats:list(), 1)
    assert.same({ 1, 2 }, { seats:list()[1].number, seats:list()[2].number })
    seats:leave(2)
    assert.same({ 1, 2 }, { #seats:list(), before[1].number })
  end)

  it("see a join in a flood of motion", function()
    fake:tap "key:space"
    for _ = 1, 5000 do
      fake:motion(1, 0)
    end
    assert.same({ "joined 1 keyboard" }, next_frame())
  end)

  it("hold the last 256 presses for an update", function()
    local one, two = fake:plug(), fake:plug()
    one:tap "south"
    two:tap "south"
    for _ = 1, 255 do
      fake:tap "key:x"
    end
    assert.same({ "joined 1 pad2" }, next_frame())
  end)

  it("judge a press by the seats as they were when it was polled", function()
    local one, two = join(), fake:plug()
    seats:lock(true)
    two:tap "south"
    game.frame(10)
    seats:lock(false)
    one:tap "south"
    game.frame(10)
    seats:leave(1)
    assert.same({ "left 1 pad1" }, next_frame())
  end)

  it("ignore the presses from before they were made", function()
    fake:tap "key:space"
    game.frame(10)
    seats = couch.new_seats()
    assert.same({}, next_frame())
  end)
end)
