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

  it("keep the prompts of a lost pad, whatever gets its slot, until the seat is left", function()
    join({ kind = "playstation", serial = "X" }):unplug()
    fake:plug { kind = "nintendo", serial = "Z" }
    local controls = seats:get(1).controls
    assert.same({ "lost 1 pad1" }, next_frame())
    assert.same({ "Cross", "Circle" }, { controls:prompt "jump", controls:label "pad:east" })
    seats:leave(1)
    assert.is_nil(controls:prompt "jump")
  end)

  describe("join", function()
    it("seats the pad that started the game, whose held button does nothing more", function()
      seats:close()
      fake:plug()
      local pad = fake:plug()
      pad:press "south"
      assert.same({ "confirm pressed" }, game.frame())
      seats = latch.seats(input, { controls = PLAYER })
      local seat = seats:join(game.player:last_device())
      assert.same({ "joined 1 pad2" }, next_frame())
      assert.same({ {}, 1 }, { jumps(1), pad:player() })
      assert.equal(seat, seats:join "pad2")
      pad:release "south"
      pad:press "south"
      assert.same({ {}, { "jump pressed" } }, { next_frame(), jumps(1) })
    end)

    it("takes the mouse for the keyboard, and a share by its number, though locked", function()
      start { keyboards = { { join = "key:space" }, { join = "key:return" } } }
      seats:lock(true)
      assert.equal(2, seats:join("keyboard", 2).share)
      assert.equal(2, seats:join("mouse").share)
      assert.equal(1, seats:join("keyboard", 1).share)
      assert.same({ "joined 1 keyboard", "joined 2 keyboard" }, next_frame())
    end)

    it("says why it cannot", function()
      start { max = 1 }
      support.fails("pad1 is not connected", seats:join "pad1")
      support.fails("script cannot take a seat", seats:join "script")
      join()
      support.fails("every seat is taken", seats:join "keyboard")
      raises('unknown device "keybord" (did you mean "keyboard"?)', function()
        seats:join "keybord"
      end)
      raises("keyboards has no share 2", function()
        seats:join("keyboard", 2)
      end)
      assert.same({}, next_frame())
    end)
  end)

  describe("conflicts", function()
    local function clashes(number, source)
      local found = {}
      for place, clash in ipairs(seats:conflicts(number, "jump", source)) do
        found[place] = ("%d %s %s"):format(clash.seat.number, clash.name, clash.source)
      end
      return found
    end

    before_each(function()
      local arrows = { jump = "key:ctrl+up", move = { left = "key:left", right = "char:z" } }
      start {
        keyboards = { { join = "key:f1", mouse = true }, { join = "key:f2", bindings = arrows } },
      }
      seats:join("keyboard", 1)
      seats:join("keyboard", 2)
      join()
    end)

    it("are the keys of the others on the keyboard, by the layout", function()
      assert.same({ "2 move.left key:left" }, clashes(1, "key:left"))
      assert.same({ "1 jump key:space" }, clashes(2, "key:space"))
      assert.same({}, clashes(1, "key:a"))
      fake:layout { w = "z", z = "w" }
      next_frame()
      assert.same({ { "2 move.right char:z" }, {} }, { clashes(1, "key:w"), clashes(1, "key:z") })
    end)

    it("count the keys of a chord, which hides nothing from another player", function()
      assert.same({ "2 jump key:ctrl+up" }, clashes(1, "key:up"))
      assert.same({ "2 jump key:ctrl+up" }, clashes(1, "key:lctrl"))
      assert.same({ "1 move.left key:a" }, clashes(2, "key:shift+a"))
      assert.same({}, clashes(1, "key:alt+up"))
    end)

    it("leave out the devices that two players do not share", function()
      seats:get(1).controls:bind("jump", "mouse:left")
      assert.same({}, clashes(2, "mouse:left"))
      assert.same({ {}, {} }, { clashes(1, "pad:south"), clashes(3, "key:space") })
      raises("seat 4 is not taken", function()
        clashes(4, "key:a")
      end)
    end)
  end)

  describe("with a pad that shows as two", function()
    local pad, copy

    local function plug_both(mirror)
      start { mirror = mirror, leave = "pad:start" }
      pad, copy = fake:plug(), fake:plug()
    end

    --- Taps a button on two pads, with some milliseconds and a frame between.
    local function tap_both(first, second, button, milliseconds)
      first:tap(button)
      game.frame(milliseconds)
      second:tap(button)
      game.wait(100)
      return next_frame()
    end

    it("give two seats unless they are told", function()
      plug_both(nil)
      assert.same({ "joined 1 pad1", "joined 2 pad2" }, tap_both(pad, copy, "south", 4))
    end)

    it("give one seat, whichever of the two reports first later on", function()
      plug_both(0.02)
      assert.same({ "joined 1 pad1" }, tap_both(pad, copy, "south", 4))
      assert.same({}, tap_both(pad, copy, "south", 4))
      assert.same({}, tap_both(copy, pad, "south", 4))
      assert.same({ "left 1 pad1" }, tap_both(copy, pad, "start", 4))
      assert.same({ "joined 1 pad1" }, tap_both(pad, copy, "start", 4))
    end)

    it("seat two players who press further apart", function()
      plug_both(0.02)
      assert.same({ "joined 1 pad1", "joined 2 pad2" }, tap_both(pad, copy, "south", 21))
    end)

    it("seat a player who was taken for a copy at their next press", function()
      plug_both(0.02)
      tap_both(pad, copy, "south", 4)
      copy:tap "south"
      assert.same({}, next_frame())
      game.wait(11)
      assert.same({ "joined 2 pad2" }, next_frame())
    end)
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
