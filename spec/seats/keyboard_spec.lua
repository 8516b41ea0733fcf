local couch = require "spec.seats.couch"
local support = require "spec.support.game"

local join, jumps, next_frame = couch.join, couch.jumps, couch.next_frame
local raises = support.raises

describe("seats", function()
  local _, fake, seats

  local function start(options)
    _, fake, seats = couch.start(options)
  end

  before_each(function()
    start()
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

  it("give one seat for one press of a key that two shares join by", function()
    start { keyboards = { { join = "key:return" }, { join = "key:return" } } }
    for number = 1, 2 do
      fake:tap "key:return"
      assert.same({ ("joined %d keyboard"):format(number) }, next_frame())
    end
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
end)
