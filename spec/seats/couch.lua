-- The seats that a spec is trying, on a fake input whose own Controls has a "confirm".
local latch = require "latch"
local support = require "spec.support.game"

local couch = {}

local game, seats

couch.PLAYER = {
  actions = {
    jump = { "key:space", "pad:south" },
    move = { "pad:leftstick", left = "key:a", right = "key:d" },
  },
}

--- Gives the same input new seats.
function couch.new_seats(options)
  options = options or {}
  options.controls = couch.PLAYER
  seats = latch.seats(game.input, options)
  return seats
end

--- Gives a new game, its fake and its seats.
function couch.start(options)
  game = support.new { actions = { confirm = { "pad:south", "key:return" } } }
  return game, game.fake, couch.new_seats(options)
end

--- The changes of the next frame, such as "joined 1 pad2". By default it is long enough that no
--- later press is taken for a copy.
function couch.next_frame(milliseconds)
  game.frame(milliseconds or 25)
  local changes = {}
  for change in seats:update() do
    changes[#changes + 1] = ("%s %d %s"):format(change.kind, change.seat.number, change.device)
  end
  return changes
end

--- The edges of a seat's "jump".
function couch.jumps(number)
  return support.edges_of(seats:get(number).controls, { "jump" })
end

--- Plugs in a pad, and has it join.
function couch.join(options)
  local pad = game.fake:plug(options)
  pad:tap "south"
  couch.next_frame()
  return pad
end

return couch
