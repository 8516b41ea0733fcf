local latch = require "latch"
local support = require "spec.support.game"
local raises = support.raises

local PLAYER = {
  actions = {
    jump = { "key:space", "pad:south" },
    move = { "pad:leftstick", left = "key:a", right = "key:d" },
  },
}

describe("seats", function()
  local game, input, fake, seats

  local function start(options)
    game = support.new { actions = { confirm = { "pad:south", "key:return" } } }
    input, fake = game.input, game.fake
    options = options or {}
    options.controls = PLAYER
    seats = latch.seats(input, options)
  end

  before_each(function()
    start()
  end)

  local function next_frame()
    game.frame(10)
    local changes = {}
    for change in seats:update() do
      changes[#changes + 1] = ("%s %d %s"):format(change.kind, change.seat.number, change.device)
    end
    return changes
  end

  local function jumps(number)
    return support.edges_of(seats:get(number).controls, { "jump" })
  end

  local function join(options)
    local pad = fake:plug(options)
    pad:tap "south"
    next_frame()
    return pad
  end

  it("are taken in the order of the presses, and light the pads", function()
    local one, two = fake:plug(), fake:plug()
    assert.same({}, next_frame())
    two:press "start"
    fake:press "key:return"
    one:press "south"
    assert.same({ "joined 1 pad2", "joined 2 keyboard", "joined 3 pad1" }, next_frame())
    assert.same({ 3, 1 }, { one:player(), two:player() })
    assert.equal(3, #seats:list())
    assert.is_nil(seats:update()())
  end)

  it("let the joining press do nothing else", function()
    local pad = fake:plug()
    pad:press "south"
    next_frame()
    assert.same({ {}, {} }, { game.edges(), jumps(1) })
    pad:release "south"
    next_frame()
    assert.same({ {}, {} }, { game.edges(), jumps(1) })
    pad:press "south"
    assert.same({}, next_frame())
    assert.same({ { "confirm pressed" }, { "jump pressed" } }, { game.edges(), jumps(1) })
  end)

  it("give each player their own pad alone", function()
    local _, two = join(), join()
    two:press "south"
    next_frame()
    assert.same({ {}, { "jump pressed" } }, { jumps(1), jumps(2) })
  end)

  it("never let drift join", function()
    start { join = "pad:any" }
    local pad = fake:plug()
    pad:move("leftstick", 1, 0)
    pad:move("righttrigger", 1)
    assert.same({}, next_frame())
    pad:press "north"
    assert.same({ "joined 1 pad1" }, next_frame())
    raises("each of join must be a pad's button", function()
      latch.seats(input, { controls = PLAYER, join = "pad:righttrigger" })
    end)
  end)

  it("run out at max, and the press is then an ordinary one", function()
    start { max = 1 }
    join()
    fake:plug():press "south"
    assert.same({}, next_frame())
    assert.same({ "confirm pressed" }, game.edges())
  end)

  it("let two players share the keyboard", function()
    start {
      keyboards = {
        { join = "key:space" },
        {
          join = "key:rshift",
          leave = "key:backspace",
          bindings = {
            jump = "key:rshift",
            move = { left = "key:left", right = "key:right" },
          },
        },
      },
    }
    fake:tap "key:rshift"
    fake:tap "key:space"
    assert.same({ "joined 1 keyboard", "joined 2 keyboard" }, next_frame())
    local arrows, letters = seats:get(1), seats:get(2)
    fake:press "key:left"
    fake:press "key:d"
    fake:press "key:space"
    next_frame()
    assert.same({ -1, 1 }, { (arrows.controls:vector "move"), (letters.controls:vector "move") })
    assert.same({ {}, { "jump pressed" } }, { jumps(1), jumps(2) })
    assert.same({ 2, "# latch settings 1\n" }, { arrows.share, arrows.controls:save() })
    fake:tap "key:backspace"
    assert.same({ "left 1 keyboard" }, next_frame())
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

  it("go by the slot among pads that nothing else tells apart", function()
    local first, second = fake:plug(), fake:plug()
    second:tap "south"
    first:tap "south"
    first:unplug()
    second:unplug()
    next_frame()
    fake:plug()
    assert.same({ "back 2 pad1" }, next_frame())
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

  it("give one seat for one press of a key that two shares join by", function()
    start { keyboards = { { join = "key:return" }, { join = "key:return" } } }
    for number = 1, 2 do
      fake:tap "key:return"
      assert.same({ ("joined %d keyboard"):format(number) }, next_frame())
    end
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

  it("can always be dismissed from the keyboard, a lost one first", function()
    local one = join { serial = "X" }
    join()
    join()
    seats:lock(true)
    one:unplug()
    fake:tap "key:delete"
    fake:tap "key:delete"
    assert.same({ "lost 1 pad1", "left 1 pad1", "left 3 pad3" }, next_frame())
  end)

  it("ignore the keyboard while text is typed", function()
    join()
    input:text_input(true)
    fake:tap "key:delete"
    fake:tap "key:return"
    assert.same({}, next_frame())
    assert.same({ "confirm pressed", "confirm released" }, game.edges())
  end)

  it("do not take the Enter that ends the text for a join", function()
    input:text_input(true)
    fake:tap "key:return"
    game.frame(10)
    input:text_input(false)
    assert.is_nil(seats:update()())
  end)

  for _, source in ipairs { "key:delete", "key:space", "pad:back" } do
    it("leave " .. source .. " to a capture that takes it", function()
      start { leave = "pad:back" }
      local pad, capture = join(), game.player:capture()
      if source == "pad:back" then
        pad:tap "back"
      else
        fake:tap(source)
      end
      assert.same({}, next_frame())
      assert.same({ "done", source }, { capture:result() })
    end)
  end

  it("see what happened in the frames that had no update", function()
    local pad = fake:plug()
    pad:tap "south"
    game.frame(5)
    pad:unplug()
    game.frame(5)
    assert.same({ "joined 1 pad1", "lost 1 pad1" }, next_frame())
    assert.same({}, next_frame())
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
    seats = latch.seats(input, { controls = PLAYER })
    assert.same({}, next_frame())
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
