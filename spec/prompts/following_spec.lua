local support = require "spec.support.game"

describe("prompts, with a pad and the mouse in use together,", function()
  local game, fake, player, pad

  before_each(function()
    game = support.new { actions = { jump = { "key:space", "pad:south" } } }
    fake, player = game.fake, game.player
    pad = fake:plug { kind = "playstation" }
  end)

  local function prompt_after_mouse(milliseconds)
    game.wait(milliseconds)
    fake:motion(30, 0)
    fake:tap "mouse:left"
    game.frame()
    return player:prompt "jump"
  end

  it("stay with a pad that is tapped until it has rested for a second", function()
    for _ = 1, 3 do
      pad:tap "south"
      assert.equal("Cross", prompt_after_mouse(999))
      assert.equal("mouse", player:last_device())
    end
    game.frame(5000)
    assert.equal("Cross", player:prompt "jump")
    assert.equal("Space", prompt_after_mouse(0))
  end)

  it("stay with a stick or button that is held, however long", function()
    pad:move("leftstick", 0, -1)
    assert.equal("Cross", prompt_after_mouse(5000))
    pad:move("leftstick", 0, 0)
    assert.equal("Cross", prompt_after_mouse(100))
    pad:press "west"
    assert.equal("Cross", prompt_after_mouse(5000))
    pad:release "west"
    assert.equal("Space", prompt_after_mouse(1000))
  end)

  it("are not kept by drift", function()
    pad:tap "south"
    game.wait(900)
    pad:move("leftstick", 0.35, 0)
    assert.equal("Space", prompt_after_mouse(100))
  end)

  it("go to the keyboard at its first key, and to the mouse if the pad is taken away", function()
    pad:press "west"
    fake:tap "key:x"
    assert.equal("Space", prompt_after_mouse(0))
    pad:tap "south"
    assert.equal("Cross", prompt_after_mouse(0))
    player:assign { "keyboard", "mouse" }
    assert.equal("Space", prompt_after_mouse(0))
  end)
end)

describe("prompts, after a finger,", function()
  it("are for the touch screen", function()
    local game = support.new { actions = { jump = { "key:space", "touch:any" } } }
    game.fake:finger(1, 10, 10)
    game.frame()
    assert.equal("Touch", game.player:prompt "jump")
  end)
end)

describe("prompts, before any press,", function()
  local game, player

  before_each(function()
    game = support.new { actions = { jump = { "key:space", "pad:south", "touch:any" } } }
    player = game.player
  end)

  local function shown()
    game.frame()
    return { player:prompt_device(), player:prompt "jump" }
  end

  it("are for a pad while one is connected, and from then on for what is used", function()
    assert.same({ "keyboard", "Space" }, shown())
    local deck = game.fake:plug { kind = "steamdeck" }
    game.fake:plug { kind = "playstation" }
    assert.same({ "pad1", "A" }, shown())
    deck:unplug()
    assert.same({ "pad2", "Cross" }, shown())
    game.fake:motion(30, 0)
    assert.same({ "keyboard", "Space" }, shown())
    player:prefer "nintendo"
    assert.same({ "nintendo", "B" }, shown())
  end)

  it("are not for another player's pad", function()
    game.fake:plug()
    player:assign { "keyboard", "pad2" }
    assert.same({ "keyboard", "Space" }, shown())
  end)

  it("are for the touch screen in LÖVE on a phone", function()
    rawset(_G, "love", { _os = "Android" })
    finally(function()
      rawset(_G, "love", nil)
    end)
    assert.same({ "touch", "Touch" }, shown())
  end)
end)
