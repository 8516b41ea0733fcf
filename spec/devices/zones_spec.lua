local latch = require "latch"
local support = require "spec.support.game"
local near, raises = support.near, support.raises

local game, input, fake, player

local function area(kind, x, options)
  local zone = { type = kind, x = x, y = 0, width = 200, height = 200 }
  for name, value in pairs(options or {}) do
    zone[name] = value
  end
  return zone
end

local function start(zones, actions, contexts)
  game = support.new({ actions = actions, contexts = contexts }, nil, zones)
  input, fake, player = game.input, game.fake, game.player
end

describe("a button zone", function()
  before_each(function()
    start({ a = area("button", 0) }, { jump = "touch:a", fire = "touch:any" })
  end)

  it("owns its finger until it lifts, in the frame in which it lands", function()
    fake:finger(7, 10, 10)
    assert.same({ "jump pressed" }, game.frame())
    assert.same({ "press touch:a 7" }, support.listed(player:events(), "kind", "source", "id"))
    assert.is_true(input.touch:pressed "a" and input:zone("a").down)
    assert.same({}, input.touch:fingers())
    fake:finger(7, 500, 500)
    assert.same({}, game.frame())
    fake:lift(7)
    assert.same({ "jump released" }, game.frame())
  end)

  it("counts taps within one step, and stays down under either of two fingers", function()
    for _ = 1, 2 do
      fake:finger(1, 10, 10)
      fake:lift(1)
    end
    assert.same({ "jump pressed x2", "jump released x2" }, game.step())
    fake:finger(1, 10, 10)
    fake:finger(2, 20, 20)
    fake:lift(1)
    assert.same({ "jump pressed" }, game.step())
  end)

  it("leaves alone a finger that lands outside it", function()
    fake:finger(1, 200, 10)
    fake:finger(1, 10, 10)
    assert.same({ "fire pressed" }, game.frame())
  end)

  it("is cancelled by a loss of focus", function()
    fake:finger(1, 10, 10)
    game.frame()
    fake:focus(false)
    assert.same({ "jump cancelled" }, game.frame())
    assert.is_false(input:zone("a").down)
  end)

  it("is in the viewport's units", function()
    fake:resize(800, 800)
    input:viewport { 400, 400 }
    fake:finger(1, 390, 390)
    assert.same({ "jump pressed" }, game.frame())
  end)
end)

describe("sliding", function()
  it("lets go of one button and presses the next", function()
    start(
      { a = area("button", 0, { slide = true }), b = area("button", 300, { slide = true }) },
      { a = "touch:a", b = "touch:b", plain = "touch:any" }
    )
    for _, move in ipairs {
      { 250, { "plain pressed" } },
      { 100, { "a pressed", "plain cancelled" } },
      { 250, { "a released" } },
      { 350, { "b pressed" } },
      { 100, { "a pressed", "b released" } },
    } do
      fake:finger(1, move[1], 10)
      assert.same(move[2], game.frame())
    end
  end)
end)

describe("zones that overlap", function()
  it("go by priority, then by a true hit, then by the nearer middle", function()
    local actions = { a = "touch:a", b = "touch:b" }
    for _, case in ipairs {
      { area("button", 0), area("button", 100), 160, "b pressed" },
      { area("button", 0), area("button", 100), 140, "a pressed" },
      { area("button", 0, { priority = 1 }), area("button", 100), 160, "a pressed" },
      {
        area("button", 0, { width = 1000 }),
        area("button", 1000, { slop = 50 }),
        990,
        "a pressed",
      },
      { area("button", 0), area("button", 300, { slop = 50 }), 260, "b pressed" },
    } do
      start({ a = case[1], b = case[2] }, actions)
      fake:finger(1, case[3], 100)
      assert.same({ case[4] }, game.frame())
    end
  end)
end)

describe("a stick zone", function()
  local function start_stick(mode)
    start({ walk = area("stick", 0, { mode = mode }) }, { move = "touch:walk" }, { menu = {} })
  end

  local function drawn()
    local zone = input:zone "walk"
    return zone.x, zone.y, zone.knob_x, zone.knob_y
  end

  it("that is fixed tilts from its middle, past a dead zone", function()
    start_stick "fixed"
    near({ 100, 100, 100, 100 }, drawn())
    fake:finger(1, 142.5, 100)
    game.frame()
    near({ 0.5, 0 }, player:vector "move")
    fake:finger(1, 100, 900)
    game.frame()
    near({ 0, 1 }, player:vector "move")
    near({ 100, 100, 100, 175 }, drawn())
    fake:lift(1)
    assert.same({ "move released", "move.down released" }, game.frame())
  end)

  it("that floats is centred where the finger lands", function()
    start_stick "floating"
    fake:finger(1, 10, 20)
    assert.same({}, game.frame())
    fake:finger(1, 210, 20)
    fake:finger(1, 110, 20)
    game.frame()
    near({ 1, 0 }, player:vector "move")
    near({ 10, 20, 85, 20 }, drawn())
  end)

  it("that follows is dragged along", function()
    start_stick "following"
    fake:finger(1, 10, 20)
    fake:finger(1, 210, 20)
    fake:finger(1, 92.5, 20)
    game.frame()
    near({ -0.5, 0 }, player:vector "move")
    near({ 135, 20, 92.5, 20 }, drawn())
  end)

  it("ignores a second finger", function()
    start_stick "fixed"
    fake:finger(1, 199, 100)
    game.frame()
    fake:finger(2, 0, 100)
    fake:lift(2)
    assert.same({}, game.frame())
    near({ 1, 0 }, player:vector "move")
  end)

  it("is hidden by a context, and followed again after it", function()
    start_stick "fixed"
    fake:finger(1, 199, 100)
    game.frame()
    player:push "menu"
    assert.same({ "move cancelled", "move.right cancelled" }, game.frame())
    player:pop()
    assert.same({}, game.frame())
    near({ 1, 0 }, player:vector "move")
  end)
end)

describe("a d-pad zone", function()
  it("has eight ways, or four, around a hub", function()
    for ways, cases in pairs {
      [8] = { [0] = 6, [22] = 6, [23] = 3, [67] = 3, [68] = 2, [200] = 4, [225] = 7 },
      [4] = { [44] = 6, [46] = 2, [226] = 8 },
    } do
      start({ cross = area("dpad", 0, { ways = ways }) }, { move = "touch:cross" })
      fake:finger(1, 110, 100)
      assert.same({}, game.frame())
      for degrees, digit in pairs(cases) do
        fake:finger(
          1,
          100 + 50 * math.cos(math.rad(degrees)),
          100 + 50 * math.sin(math.rad(degrees))
        )
        game.step()
        assert.equal(digit, player:numpad "move")
      end
    end
  end)
end)

describe("a drag zone", function()
  it("gives its finger's motion, and no pinch", function()
    start({ view = area("drag", 0) }, { look = { "touch:view", scale = 2 } })
    fake:finger(1, 10, 10)
    fake:finger(2, 500, 10)
    fake:finger(1, 300, 0)
    game.frame()
    near({ 580, -20 }, player:vector "look")
    assert.equal(1, input.touch:pinch())
    assert.same(
      { "press touch:any", "move touch:view" },
      support.listed(input:events(), "kind", "source")
    )
  end)
end)

describe("calling zones again", function()
  local BOTH = { a = area("button", 0), walk = area("stick", 300) }

  before_each(function()
    start(BOTH, { jump = "touch:a", move = "touch:walk", fire = "touch:any" })
    fake:finger(1, 10, 10)
    fake:finger(2, 499, 100)
    game.frame()
  end)

  it("moves them, and they keep their fingers", function()
    input:zones { a = area("button", 1000), walk = BOTH.walk }
    assert.same({}, game.frame())
    assert.equal(1100, input:zone("a").x)
    fake:lift(1)
    fake:finger(1, 1010, 10)
    assert.same({ "jump pressed", "jump released" }, game.frame())
  end)

  it("cancels those that are left out, whose fingers then do nothing", function()
    input:zones {}
    assert.same({ "jump cancelled", "move cancelled", "move.right cancelled" }, game.frame())
    assert.is_nil(input:zone "a")
    input:zones(BOTH)
    fake:finger(1, 20, 20)
    fake:lift(1)
    assert.same({}, game.frame())
  end)

  it("changes nothing if it has a mistake", function()
    local many = {}
    for number = 1, 4 do
      many["stick" .. number] = area("stick", 0)
    end
    for words, zones in pairs {
      ['zone "a" is a button, and cannot become a stick'] = { a = area("stick", 0) },
      ['zone "b": width must be a number'] = { b = area("button", 0, { width = "wide" }) },
      ['unknown option "radious" (did you mean "radius"?)'] = {
        b = area("stick", 0, { radious = 1 }),
      },
      ['zone "b": type must be "button", "stick"'] = { b = area("wheel", 0) },
      ['zone "b": ways must be 4 or 8'] = { b = area("dpad", 0, { ways = 6 }) },
      ["a zone's name must be up to 40 small letters"] = { ["a.b"] = area("button", 0) },
      ["at most 4 zones of type stick"] = many,
    } do
      raises(words, function()
        input:zones(zones)
      end)
    end
    assert.same({}, game.frame())
    assert.is_true(input:zone("a").down)
  end)
end)

describe("a zone's name", function()
  it("belongs to its input, and must come before the Controls", function()
    start({ walk = area("stick", 0) }, {})
    raises('did you mean "touch:walk"', function()
      input:controls { actions = { move = "touch:wlak" } }
    end)
    raises("a zone needs input:zones first", function()
      latch.fake():controls { actions = { move = "touch:walk" } }
    end)
    raises('unknown zone "wlak"', function()
      input:zone "wlak"
    end)
  end)
end)
