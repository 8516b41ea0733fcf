local couch = require "spec.seats.couch"
local support = require "spec.support.game"

local join, next_frame = couch.join, couch.next_frame
local raises = support.raises

describe("seats", function()
  local game, fake, seats

  local function start(options)
    game, fake, seats = couch.start(options)
  end

  before_each(function()
    start()
  end)

  it("go on when the game has closed a seat's Controls", function()
    local pad = join()
    seats:get(1).controls:close()
    pad:unplug()
    fake:plug()
    assert.same({ "lost 1 pad1", "back 1 pad1" }, next_frame())
    seats:leave(1)
    assert.same({ "left 1 pad1" }, next_frame())
  end)

  it("are freed by Delete only if they are lost", function()
    join({ serial = "X" }):unplug()
    fake:tap "key:delete"
    fake:tap "key:space"
    fake:tap "key:delete"
    assert.same({ "lost 1 pad1", "left 1 pad1", "joined 1 keyboard" }, next_frame())
  end)

  it("are freed by the game's own dismiss key, a lost one first", function()
    start { dismiss = "key:delete" }
    local one = join { serial = "X" }
    join()
    join()
    one:unplug()
    fake:tap "key:delete"
    fake:tap "key:delete"
    assert.same({ "lost 1 pad1", "left 1 pad1", "left 3 pad3" }, next_frame())
  end)

  it("while locked are dismissed only if they are lost", function()
    start { dismiss = "key:delete" }
    local one = join { serial = "X" }
    join()
    seats:lock(true)
    fake:tap "key:delete"
    assert.same({}, next_frame())
    one:unplug()
    fake:tap "key:delete"
    fake:tap "key:delete"
    assert.same({ "lost 1 pad1", "left 1 pad1" }, next_frame())
  end)

  it("are left by a button or by the game, and the lowest is taken next", function()
    start { leave = "pad:back" }
    local one, two = join(), join()
    local controls = seats:get(1).controls
    one:press "south"
    one:press "back"
    assert.same({ "left 1 pad1" }, next_frame())
    seats:leave(2)
    two:tap "south"
    assert.same({ "left 2 pad2", "joined 1 pad2" }, next_frame())
    assert.same({ "jump cancelled" }, support.edges_of(controls, { "jump" }))
  end)

  it("still the pad of a player who leaves, and no other", function()
    local one, two = join(), join()
    for _, seat in ipairs(seats:list()) do
      seat.controls:rumble(1, 0, 60)
    end
    seats:leave(1)
    assert.same({ 0, 1 }, { (one:motors()), (two:motors()) })
  end)

  it("give the join buttons back when they close", function()
    seats:close()
    fake:plug():press "south"
    assert.same({ "confirm pressed" }, game.frame())
    raises("these seats were closed", function()
      seats:update()
    end)
  end)
end)
