local couch = require "spec.seats.couch"

local join, jumps, next_frame = couch.join, couch.jumps, couch.next_frame

describe("seats", function()
  local _, fake, seats

  local function start(options)
    _, fake, seats = couch.start(options)
  end

  before_each(function()
    start()
  end)

  it("wait for a lost pad", function()
    local x, y = join { serial = "X" }, join { serial = "Y" }
    local controls = seats:get(2).controls
    x:unplug()
    y:unplug()
    assert.same({ "lost 1 pad1", "lost 2 pad2" }, next_frame())
    y = fake:plug { serial = "Y" }
    assert.same({ "back 2 pad2" }, next_frame())
    y:press "south"
    next_frame()
    assert.same({ { "jump pressed" }, true }, { jumps(2), seats:get(1).lost })
    assert.equal(controls, seats:get(2).controls)
  end)

  it("do not hand a lost seat to a stranger until it presses to join", function()
    join({ serial = "X" }):unplug()
    next_frame()
    local stranger = fake:plug { serial = "Z" }
    stranger:move("leftstick", 1, 0)
    assert.same({}, next_frame())
    assert.same({ 0, 0 }, { seats:get(1).controls:vector "move" })
    stranger:press "south"
    assert.same({ "back 1 pad1" }, next_frame())
  end)

  it("do not take a stranger for the owner when it is plugged in twice", function()
    join({ serial = "X" }):unplug()
    fake:plug({ serial = "Z" }):unplug()
    local stranger = fake:plug { serial = "Z" }
    assert.same({ "lost 1 pad1" }, next_frame())
    stranger:unplug()
    fake:plug { serial = "X" }
    assert.same({ "back 1 pad1" }, next_frame())
  end)

  it("know a pad that returns in another slot, even that of another lost seat", function()
    local x, y = join { serial = "X" }, join { serial = "Y" }
    x:unplug()
    y:unplug()
    fake:plug { serial = "Z" }
    assert.same({ "lost 1 pad1", "lost 2 pad2" }, next_frame())
    x = fake:plug { serial = "X" }
    y = fake:plug { serial = "Y" }
    assert.same({ "back 1 pad2", "back 2 pad3" }, next_frame())
    x:press "south"
    next_frame()
    assert.same({ { "jump pressed" }, {} }, { jumps(1), jumps(2) })
    assert.same({ 1, 2 }, { x:player(), y:player() })
  end)

  it("know a pad with no serial by its model, whichever slot it gets", function()
    local idle = fake:plug { name = "A" }
    local seated = join { name = "A" }
    idle:unplug()
    seated:unplug()
    assert.same({ "lost 1 pad2" }, next_frame())
    fake:plug { name = "A" }
    assert.same({ "back 1 pad1" }, next_frame())
  end)

  it("let a press settle the seat of a pad that could be either of two", function()
    local first, second = join(), join()
    first:unplug()
    second:unplug()
    next_frame()
    local returned = fake:plug()
    assert.same({}, next_frame())
    returned:tap "south"
    assert.same({ "back 1 pad1" }, next_frame())
    fake:plug()
    assert.same({ "back 2 pad2" }, next_frame())
  end)

  it("go by the order of the presses when both such pads return", function()
    local first, second = join(), join()
    first:unplug()
    second:unplug()
    first, second = fake:plug(), fake:plug()
    assert.same({ "lost 1 pad1", "lost 2 pad2" }, next_frame())
    second:tap "south"
    first:tap "south"
    assert.same({ "back 1 pad2", "back 2 pad1" }, next_frame())
  end)

  it("while locked admit nobody, but let a spare pad take a lost seat", function()
    local lost, spare = join { serial = "X" }, fake:plug { serial = "Z" }
    seats:lock(true)
    spare:tap "south"
    assert.same({}, next_frame())
    lost:unplug()
    spare:tap "south"
    assert.same({ "lost 1 pad1", "back 1 pad2" }, next_frame())
    fake:plug { serial = "X" }
    assert.same({}, next_frame())
  end)

  it("keep the prompts of a lost pad, whatever gets its slot, until the seat is left", function()
    join({ kind = "playstation", serial = "X" }):unplug()
    fake:plug { kind = "nintendo", serial = "Z" }
    local controls = seats:get(1).controls
    assert.same({ "lost 1 pad1" }, next_frame())
    assert.same({ "Cross", "Circle" }, { controls:prompt "jump", controls:label "pad:east" })
    seats:leave(1)
    assert.is_nil(controls:prompt "jump")
  end)
end)
