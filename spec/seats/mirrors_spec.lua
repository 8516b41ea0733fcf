local couch = require "spec.seats.couch"

local next_frame = couch.next_frame

describe("seats", function()
  local game, fake

  local function start(options)
    game, fake = couch.start(options)
  end

  before_each(function()
    start()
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

    it("give two seats with a mirror of 0", function()
      plug_both(0)
      assert.same({ "joined 1 pad1", "joined 2 pad2" }, tap_both(pad, copy, "south", 4))
    end)

    it("give one seat, whichever of the two reports first later on", function()
      plug_both()
      assert.same({ "joined 1 pad1" }, tap_both(pad, copy, "south", 4))
      assert.same({}, tap_both(pad, copy, "south", 4))
      assert.same({}, tap_both(copy, pad, "south", 4))
      assert.same({ "left 1 pad1" }, tap_both(copy, pad, "start", 4))
      assert.same({ "joined 1 pad1" }, tap_both(pad, copy, "start", 4))
    end)

    it("seat two players who press further apart", function()
      plug_both()
      assert.same({ "joined 1 pad1", "joined 2 pad2" }, tap_both(pad, copy, "south", 21))
    end)

    it("seat a player who was taken for a copy at their next press", function()
      plug_both()
      tap_both(pad, copy, "south", 4)
      copy:tap "south"
      assert.same({}, next_frame(19))
      assert.same({ "joined 2 pad2" }, next_frame(1))
    end)
  end)
end)
