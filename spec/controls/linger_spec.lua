local support = require "spec.support.game"

local near, HALF = support.near, math.sqrt(0.5)

describe("linger", function()
  local game, player

  local function declare(options)
    options.left, options.right, options.up, options.down = "key:a", "key:d", "key:w", "key:s"
    options[1], options.linger = "pad:leftstick", options.linger ~= false
    game = support.new { actions = { move = options }, contexts = { menu = {} } }
    player = game.player
  end

  local function vector()
    return { player:vector "move" }
  end

  local function step_gives(x, y)
    local got = game.step(vector)
    near({ x, y }, got[1], got[2])
  end

  it("walks for one step when W is tapped between two", function()
    declare {}
    game.fake:tap "key:w"
    step_gives(0, -1)
    step_gives(0, 0)
    player:set("move", "linger", false)
    game.fake:tap "key:w"
    step_gives(0, 0)
  end)

  it("takes the straight one of 8 ways when a tap leaves it on a border", function()
    declare { ways = 8 }
    game.fake:plug():move("leftstick", 0.75, 0.75)
    game.fake:tap "key:w"
    step_gives(math.sqrt(2 - math.sqrt(2)), 0)
  end)

  it("counts once on each clock, whichever has the shorter ticks", function()
    declare {}
    game.fake:tap "key:w"
    game.frame(1)
    assert.same({ 0, -1 }, vector())
    game.frame(1)
    assert.same({ 0, 0 }, vector())
    game.wait(20)
    game.fake:tap "key:d"
    game.frame(30)
    assert.same({ 1, 0 }, vector())
    assert.same({ { 0, -1 }, { 1, 0 }, { 0, 0 } }, game.steps(vector))
  end)

  it("does not lengthen a hold that an earlier tick has seen", function()
    declare {}
    game.fake:press "key:w"
    step_gives(0, -1)
    game.fake:release "key:w"
    step_gives(0, 0)
  end)

  it("gives with a held key what holding both would, shaped for its prefix", function()
    declare { key = { scale_x = 2, invert_y = true } }
    game.fake:press "key:d"
    game.fake:tap "key:w"
    step_gives(2 * HALF, HALF)
    step_gives(2, 0)
  end)

  for opposite, x in pairs { neutral = 0, last = 1, first = -1, up = 0 } do
    it("meets a held or tapped opposite as " .. opposite .. " says", function()
      declare { opposite = opposite }
      game.fake:tap "key:a"
      game.fake:tap "key:d"
      step_gives(x, 0)
      game.fake:press "key:a"
      step_gives(-1, 0)
      game.fake:tap "key:d"
      step_gives(x, 0)
      assert.equal(5 + x, player:numpad "move")
      step_gives(-1, 0)
      assert.equal(4, player:numpad "move")
    end)
  end

  it("takes the latest press with 4 ways", function()
    declare { ways = 4 }
    game.fake:tap "key:w"
    game.fake:tap "key:d"
    step_gives(1, 0)
    game.fake:tap "key:w"
    game.fake:press "key:a"
    step_gives(-1, 0)
  end)

  it("counts a flick of a stick, but not one that stayed short of the press point", function()
    declare {}
    local pad = game.fake:plug()
    for _, case in ipairs { { 0.9, 1 }, { 0.5, 0 } } do
      pad:move("leftstick", case[1], 0)
      pad:move("leftstick", 0, 0)
      step_gives(case[2], 0)
    end
  end)

  it("goes with the press that a context or a skip drops", function()
    declare {}
    game.fake:tap "key:w"
    game.frame(1)
    player:push "menu"
    player:pop()
    step_gives(0, 0)
    game.fake:tap "key:w"
    game.frame(1)
    game.input:skip()
    step_gives(0, 0)
  end)

  it("works on an axis", function()
    game = support.new { actions = { turn = { negative = "key:q", linger = true, scale = 3 } } }
    game.fake:tap "key:q"
    game.frame()
    assert.equal(-3, game.player:value "turn")
  end)
end)
