-- Plays each recipe as it stands in the manual.
local excerpt = require "spec.docs.excerpt"

local STEP_SECONDS = 1 / 60

--- A hero that notes what it is told to do.
local function new_hero()
  local hero = { grounded = true, jumps = 0, walked = {} }
  function hero.jump()
    hero.jumps, hero.grounded = hero.jumps + 1, false
  end
  function hero.update() end
  function hero.walk(_, x, y)
    table.insert(hero.walked, x .. "," .. y)
  end
  return hero
end

--- A recipe that is ready to play, and the values of `locals`.
local function cook(title, locals)
  local game = { hero = new_hero() }
  local function is_wanted(heading)
    return heading == "" or heading == title
  end
  local function on_open(input, fake)
    game.input, game.fake = input, fake
  end
  local results = "update, { " .. (locals or "") .. " }"
  local update, values =
    excerpt.run("docs/recipes.md", is_wanted, results, { hero = game.hero }, on_open)

  --- Runs frames of one step each, and gives what the last `update` gave.
  function game.frames(count, ...)
    local result
    for _ = 1, count do
      game.fake:advance(STEP_SECONDS)
      game.input:poll()
      result = update(...)
    end
    return result
  end

  return game, game.fake, values
end

describe("the recipe for a jump buffer", function()
  for frames_early, jumps in pairs { [4] = 1, [9] = 0 } do
    it(("makes %d jumps of a press %d steps before landing"):format(jumps, frames_early), function()
      local game, fake = cook "Jump buffer"
      game.hero.grounded = false
      fake:tap "key:space"
      game.frames(frames_early)
      assert.equal(0, game.hero.jumps)
      game.hero.grounded = true
      game.frames(10)
      assert.equal(jumps, game.hero.jumps)
    end)
  end

  for frames_late, jumps in pairs { [2] = 1, [6] = 0 } do
    it(("makes %d jumps of two presses %d steps off a ledge"):format(jumps, frames_late), function()
      local game, fake = cook "Jump buffer"
      game.frames(1)
      game.hero.grounded = false
      game.frames(frames_late)
      fake:tap "key:space"
      fake:tap "key:space"
      game.frames(10)
      assert.equal(jumps, game.hero.jumps)
    end)
  end
end)

describe("the recipe for grid movement", function()
  it("walks every tap of one frame, in order", function()
    local game, fake = cook "Grid movement"
    for key in ("awwds"):gmatch "." do
      fake:tap("key:" .. key)
    end
    game.frames(30)
    assert.same({ "-1,0", "0,-1", "0,-1", "1,0", "0,1" }, game.hero.walked)
  end)

  it("keeps walking one way while a slanting stick is held", function()
    local game, fake = cook "Grid movement"
    local pad = fake:plug()
    pad:move("leftstick", 0.8, 0.6)
    game.frames(14)
    assert.same({ "1,0" }, game.hero.walked)
    game.frames(10)
    pad:move("leftstick", 0, 0)
    game.frames(30)
    assert.same({ "1,0", "1,0", "1,0" }, game.hero.walked)
  end)
end)

describe("the recipe for typing with a pad", function()
  it("takes letters from the grid and from the keyboard, and either can finish", function()
    for _, last in ipairs { "pad:south", "key:return" } do
      local game, fake = cook "Typing with a pad"
      assert.is_nil(game.frames(1))
      for button in ("south dpad.right south east dpad.down south"):gmatch "%S+" do
        fake:tap("pad:" .. button)
      end
      fake:type "d"
      assert.is_nil(game.frames(1))
      for button in ("dpad.left dpad.left dpad.down dpad.down"):gmatch "%S+" do
        fake:tap("pad:" .. button)
      end
      fake:tap(last)
      assert.equal("AId", game.frames(1))
    end
  end)
end)

describe("the recipe for rollback", function()
  local function new_peer()
    local locals = "receive = receive, saved = saved, world = function() return world end"
    local game, fake, peer = cook("Rollback", locals)
    peer.outbox = {}
    function peer.step(is_punching)
      if is_punching then fake:tap "key:j" end
      game.frames(1, function(packed)
        table.insert(peer.outbox, packed)
      end)
    end
    function peer.play_alone()
      fake:tap "key:j"
      game.input:poll()
      game.input:step(function() end)
    end
    return peer
  end

  local function deliver(from, to, left_on_the_way)
    while #from.outbox > left_on_the_way do
      to.receive(table.remove(from.outbox, 1))
    end
  end

  it("agrees on a match that follows another, whose presses the strings still count", function()
    local first, second = new_peer(), new_peer()
    first.play_alone()
    for number = 1, 3 do
      first.step(number == 1)
      second.step(false)
    end
    deliver(first, second, 0)
    deliver(second, first, 0)
    assert.same({ my_punches = 1, rival_punches = 0 }, first.world())
    assert.same({ my_punches = 0, rival_punches = 1 }, second.world())
  end)

  for _, delay in ipairs { 0, 1, 7 } do
    it(("ends in the same world on both machines, %d steps apart"):format(delay), function()
      local first, second = new_peer(), new_peer()
      for number = 1, 60 do
        first.step(number % 5 == 1)
        deliver(first, second, delay)
        second.step(number % 3 == 0)
        deliver(second, first, delay)
      end
      assert.equal(20 - math.ceil(delay / 3), first.world().rival_punches)
      deliver(first, second, 0)
      deliver(second, first, 0)
      assert.same({ my_punches = 12, rival_punches = 20 }, first.world())
      assert.same({ my_punches = 20, rival_punches = 12 }, second.world())
      assert.same({ {}, {} }, { first.saved, second.saved })
    end)
  end
end)
