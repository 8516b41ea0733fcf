local scratch = require "spec.support.scratch"
local stage = require "spec.examples.stage"

describe("the platformer", function()
  local folder, game, fake

  local function start(name)
    game, fake = stage.new("platformer", folder.path(name or "settings.ini"))
  end

  local function keys(names)
    for name in names:gmatch "%S+" do
      fake:tap("key:" .. name)
      fake:run()
    end
  end

  local function jumps_with(name)
    keys(name)
    local jumped = not game.hero.is_grounded
    fake:run(1)
    return jumped
  end

  before_each(function()
    folder = scratch.new()
    start()
  end)

  after_each(function()
    folder.remove()
  end)

  it("runs, and twice as fast with sprint", function()
    fake:press "key:d"
    fake:run(0.5)
    assert.near(60 + 65, game.hero.x, 1e-6)
    fake:press "key:lshift"
    fake:run(0.5)
    assert.near(60 + 65 + 130, game.hero.x, 1e-6)
  end)

  for steps_early, is_kept in pairs { [3] = true, [12] = false } do
    local verb = is_kept and "keeps" or "forgets"
    it(("%s a jump pressed %d steps before landing"):format(verb, steps_early), function()
      local flight = 0
      keys "space"
      repeat
        fake:run()
        flight = flight + 1
      until game.hero.is_grounded
      keys "space"
      fake:run((flight - steps_early) / 60)
      keys "space"
      fake:run((steps_early + 1) / 60)
      assert.equal(is_kept, not game.hero.is_grounded)
    end)
  end

  it("stands still while paused, and does not jump on the press that resumes", function()
    fake:press "key:d"
    keys "escape"
    local x = game.hero.x
    fake:run(0.5)
    stage.shows(game, "PAUSED")
    assert.equal(x, game.hero.x)
    fake:press "key:space"
    fake:run(2 / 60)
    assert.is_false(game.menu:is_open())
    assert.is_true(game.hero.is_grounded)
    assert.near(x + 130 / 60, game.hero.x, 1e-6)
  end)

  it("pauses when focus is lost", function()
    fake:focus(false)
    fake:run()
    stage.shows(game, "PAUSED")
  end)

  it("quits from the menu", function()
    keys "escape up"
    assert.is_falsy(game.is_over)
    keys "return"
    assert.is_true(game.is_over)
  end)

  describe("options screen", function()
    local function choose_jump()
      keys "escape down return down down return"
    end

    it("rebinds, and the next run has the binding", function()
      choose_jump()
      stage.shows(game, "jump", "...")
      keys "j"
      stage.shows(game, "jump", "J")
      assert.equal("# latch settings 1\njump = key:j, pad:south\n", folder.read "settings.ini")
      start()
      assert.is_false(jumps_with "space")
      assert.is_true(jumps_with "j")
    end)

    it("refuses a key that another action has", function()
      choose_jump()
      keys "a"
      stage.shows(game, "A is used for left")
      stage.shows(game, "jump", "Space")
    end)

    it("stays open when Escape ends a capture", function()
      choose_jump()
      keys "escape"
      fake:run()
      stage.shows(game, "jump", "Space")
      keys "escape"
      stage.shows(game, "PAUSED")
    end)

    it("is worked by a pad, and shows its buttons", function()
      fake:plug { kind = "playstation" }
      for name in ("start dpad.down south dpad.down dpad.down south north"):gmatch "%S+" do
        fake:tap("pad:" .. name)
        fake:run()
      end
      stage.shows(game, "jump", "Triangle")
      assert.same({ "key:space", "pad:north" }, game.player:bindings "jump")
    end)

    it("resets", function()
      choose_jump()
      keys "j down down return"
      stage.shows(game, "jump", "Space")
      assert.equal("# latch settings 1\n", folder.read "settings.ini")
    end)

    it("says when it cannot save, and keeps the binding", function()
      start "missing/settings.ini"
      choose_jump()
      keys "j"
      assert.matches("|Not saved: ", stage.shown(game))
      stage.shows(game, "jump", "J")
    end)
  end)

  it("names a bad line of the settings, and uses the others", function()
    folder.write("settings.ini", "jump = key:j\nsprnt = key:k\n")
    start()
    assert.matches('|Settings, line 2: unknown action "sprnt"', stage.shown(game))
    assert.is_true(jumps_with "j")
  end)
end)
