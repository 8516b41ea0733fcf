local couch = require "spec.seats.couch"
local latch = require "latch"
local support = require "spec.support.game"

local join, jumps, next_frame = couch.join, couch.jumps, couch.next_frame
local raises = support.raises

describe("seats", function()
  local game, fake, seats

  local function start(options)
    game, fake, seats = couch.start(options)
  end

  before_each(function()
    start()
  end)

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
      latch.seats(game.input, { controls = couch.PLAYER, join = "pad:righttrigger" })
    end)
  end)

  it("run out at max, and the press is then an ordinary one", function()
    start { max = 1 }
    join()
    fake:plug():press "south"
    assert.same({}, next_frame())
    assert.same({ "confirm pressed" }, game.edges())
  end)

  describe("join", function()
    it("seats the pad that started the game, whose held button does nothing more", function()
      seats:close()
      fake:plug()
      local pad = fake:plug()
      pad:press "south"
      assert.same({ "confirm pressed" }, game.frame())
      seats = couch.new_seats()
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

  it("ignore the keyboard while text is typed", function()
    join()
    game.input:text_input(true)
    fake:tap "key:delete"
    fake:tap "key:return"
    assert.same({}, next_frame())
    assert.same({ "confirm pressed", "confirm released" }, game.edges())
  end)

  it("do not take the Enter that ends the text for a join", function()
    game.input:text_input(true)
    fake:tap "key:return"
    game.frame(10)
    game.input:text_input(false)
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
end)
