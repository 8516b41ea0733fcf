local latch = require "latch"
local Scratch = require "spec.support.scratch"
local support = require "spec.support.game"

local game, input, fake, player

local function start(actions, contexts, devices)
  game = support.new { actions = actions, contexts = contexts, devices = devices }
  input, fake, player = game.input, game.fake, game.player
end

--- Checks the sentence, and the reason with its `by`.
local function says(sentence, reason, name)
  local said, why = player:why(name or "jump")
  assert.equal(sentence, said)
  assert.equal(reason, why.by and why.reason .. " by " .. why.by or why.reason)
end

describe("why", function()
  it("gives each of two seats the same table while its answer stays", function()
    start {}
    local seats = latch.seats(input, { controls = { actions = { jump = "pad:west" } } })
    local pads = { fake:plug(), fake:plug() }
    fake:run()
    local first, second = seats:join("pad1").controls, seats:join("pad2").controls
    fake:run()
    pads[1]:tap "west"
    fake:run()
    local _, why = first:why "jump"
    assert.not_equal(why.reason, select(2, second:why "jump").reason)
    assert.equal(why, (select(2, first:why "jump")))
  end)

  it("tells of nothing, and then of a press with its source, device and time", function()
    start { jump = { "key:space", "pad:south" } }
    fake:tap "key:a"
    game.frame(500)
    assert.same(
      { "Nothing that is bound to jump has been pressed", { reason = "none" } },
      { player:why "jump" }
    )
    fake:tap "key:space"
    game.frame(120)
    assert.same({
      "Space went down 0.12 s ago, and pressed jump",
      { reason = "pressed", source = "key:space", device = "keyboard", time = 0.5 },
    }, { player:why "jump" })
    fake:plug({ kind = "playstation" }):tap "south"
    game.frame()
    says("Cross went down 0.00 s ago, and pressed jump", "pressed")
    player:unbind("jump", "pad:south")
    says("Nothing that is bound to jump has been pressed", "none")
  end)

  it("names the context that hides an action, and not one that lets it through", function()
    start({ jump = "key:space" }, {
      menu = { actions = { back = "key:escape" } },
      car = { blocks = "bound", actions = { horn = "key:space" } },
      hud = { blocks = "pads" },
    })
    fake:tap "key:escape"
    game.frame()
    says(
      'Esc went down 0.00 s ago, but the context "menu", which has back, was not pushed',
      "hidden by menu",
      "back"
    )
    for _, context in ipairs { "menu", "car" } do
      player:push(context)
      player:push "hud"
      fake:tap "key:space"
      game.frame(120)
      says(
        ('Space went down 0.12 s ago, but the context "%s" hides jump'):format(context),
        "hidden by " .. context
      )
      player:pop()
      player:pop()
    end
  end)

  it("tells of a press that a context took from the step, and of none that a step saw", function()
    start({ jump = "key:space" }, { menu = {} })
    fake:tap "key:space"
    game.step()
    player:push "menu"
    says("Space went down 0.02 s ago, and pressed jump", "pressed")
    player:pop()
    fake:tap "key:space"
    game.frame()
    player:push "menu"
    says(
      'Space went down 0.00 s ago, but the context "menu" hid jump before a step saw it',
      "hidden by menu"
    )
    assert.same({}, game.step())
  end)

  it("tells of a key that was down too early, or beside another", function()
    start({ jump = { "key:space", "key:w" }, late = {} }, { menu = {} })
    player:push "menu"
    game.frame(250)
    fake:press "key:space"
    game.frame(250)
    player:pop()
    player:bind("late", "key:space")
    for _, name in ipairs { "jump", "late" } do
      says(
        "Space was down before it could count for " .. name .. ", and must be pressed anew",
        "held",
        name
      )
      assert.equal(0.25, select(2, player:why(name)).time)
    end
    fake:release "key:space"
    fake:press "key:space"
    fake:press "key:w"
    game.frame()
    says("W went down 0.00 s ago, but jump was down already", "held")
  end)

  it("names the chord that took a key, and the modifier that a chord lacked", function()
    start({ jump = "key:s", save = "key:ctrl+s", both = { "key:s", "key:ctrl+s" } }, {
      editor = { blocks = "bound", actions = { store = "key:ctrl+s" } },
    })
    fake:tap "key:s"
    game.frame()
    says("S went down 0.00 s ago, but save needs Ctrl held with it", "chord", "save")
    says("S went down 0.00 s ago, and pressed both", "pressed", "both")
    player:unbind("both", "key:ctrl+s")
    fake:press "key:ctrl"
    fake:tap "key:s"
    game.frame()
    says("S went down 0.00 s ago, but a chord of save took it from jump", "chord by save")
    player:push "editor"
    fake:tap "key:s"
    game.frame()
    says('S went down 0.00 s ago, but the context "editor" hides jump', "hidden by editor")
  end)

  for _, source in ipairs { { "south", "A" }, { "righttrigger", "RT" } } do
    it("tells who kept " .. source[1] .. " from the player", function()
      start({ jump = "pad:" .. source[1] }, nil, { "pad1" })
      local own, other = fake:plug { kind = "xbox" }, fake:plug { kind = "xbox" }
      local function tap(pad)
        if source[1] == "south" then
          pad:tap(source[1])
        else
          pad:move(source[1], 1)
          pad:move(source[1], 0)
        end
        assert.same({}, game.frame())
      end
      local went = source[2] .. " went down 0.00 s ago"
      tap(other)
      says(went .. " on pad2, which was not this player's", "device")
      input:withhold { "pads" }
      tap(own)
      says(went .. ", but pad1 was withheld", "withheld")
      input:withhold {}
      player:capture()
      tap(own)
      says(went .. ", but a capture was listening", "captured")
      if source[1] ~= "south" then return end
      latch.seats(input, { controls = {}, join = "pad:south" })
      tap(own)
      says(went .. ", but it was kept for joining a seat", "captured by seats")
    end)
  end

  it("does not tell of a weak pull to the side of a stick that a capture took", function()
    start { move = "pad:leftstick" }
    local pad = fake:plug()
    player:capture { type = "vector" }
    pad:move("leftstick", 0.4, -1)
    game.frame()
    assert.equal("captured", select(2, player:why "move").reason)
  end)

  it("gives the most that a weak pull reached, and does not take a release for one", function()
    start { jump = { "pad:righttrigger", deadzone = 0, press = 0.8 } }
    local pad = fake:plug { kind = "xbox" }
    for _, level in ipairs { 0.25, 0.75, 0.5, 0 } do
      pad:move("righttrigger", level)
      game.frame(10)
    end
    says("RT moved 0.04 s ago, and reached 0.75; jump needs 0.8", "weak")
    for _, level in ipairs { 0.25, 1, 0.5, 0.25, 0 } do
      pad:move("righttrigger", level)
      game.frame(10)
    end
    says("RT went down 0.04 s ago, and pressed jump", "pressed")
  end)

  it("tells of each direction, and of a vector by the one that counted", function()
    start { move = { "pad:leftstick", deadzone = 0 } }
    local pad = fake:plug()
    pad:move("leftstick", 0.9, 0)
    pad:move("leftstick", 0.9, 0.25)
    game.frame()
    local function reason(name)
      local _, why = player:why(name)
      return why.reason .. " " .. tostring(why.source)
    end
    assert.equal("pressed pad:leftstick.right", reason "move")
    assert.equal("weak pad:leftstick.down", reason "move.down")
    assert.equal("none nil", reason "move.up")
    pad:move("leftstick", 0, 0)
    pad:move("leftstick", -0.4, -0.4)
    game.frame()
    assert.matches("^pressed", reason "move")
    assert.matches("^weak", reason "move.left")
  end)

  it("times a hold", function()
    start { heavy = { "key:h", hold = 0.5 } }
    fake:press "key:h"
    game.frame(410)
    says("H has been held for 0.41 s; heavy needs 0.5", "gesture by hold", "heavy")
    fake:release "key:h"
    game.frame(100)
    says("H was held for 0.41 s; heavy needs 0.5", "gesture by hold", "heavy")
    fake:press "key:h"
    game.frame(500)
    says("H went down 0.50 s ago, and pressed heavy", "pressed", "heavy")
    fake:release "key:h"
    fake:press "key:h"
    game.wait(200)
    fake:focus(false)
    game.frame()
    says("H went down 0.20 s ago, but was cancelled after 0.2 s", "gesture by hold", "heavy")
  end)

  it("counts taps, times a tap, and knows toggles and cooldowns", function()
    start {
      dash = { "key:d", taps = 3 },
      flick = { "key:d", within = 0.2 },
      crouch = { "key:d", toggle = true },
      fire = { "key:d", cooldown = 0.5 },
    }
    fake:tap "key:d"
    game.wait(100)
    fake:press "key:d"
    game.wait(300)
    fake:release "key:d"
    game.frame()
    says("D went down 0.30 s ago as tap number 2; dash needs 3", "gesture by taps", "dash")
    says("D was held for 0.3 s; flick needs less than 0.2", "gesture by within", "flick")
    says("D went down 0.30 s ago, and switched crouch off", "gesture by toggle", "crouch")
    says(
      "D went down 0.30 s ago, 0.1 s after the last press; fire waits 0.5",
      "gesture by cooldown",
      "fire"
    )
  end)

  it("gives the age of a press at the first take that it was too old for", function()
    start { jump = "key:space" }
    fake:tap "key:space"
    game.frame()
    game.frame(300)
    assert.is_false(player:take("jump", 0.1))
    game.frame(100)
    assert.is_false(player:take("jump", 0.1))
    says(
      "Space went down 0.40 s ago, but was 0.3 s old at the next take, which allows 0.1",
      "expired"
    )
    assert.is_true(player:take("jump", 1))
    assert.is_false(player:take("jump", 0.1))
    says("Space went down 0.40 s ago, and pressed jump", "pressed")
  end)

  it("knows what is injected, joysticks and zones", function()
    game = support.new({ actions = { jump = { "touch:a", "joy:button3", "touch:any" } } }, nil, {
      a = { type = "button", x = 0, y = 0, width = 10, height = 10 },
    })
    fake, player = game.fake, game.player
    local function tells(source, device)
      assert.same({ "jump pressed", "jump released" }, game.frame())
      assert.same(
        { reason = "pressed", source = source, device = device, time = 0 },
        select(2, player:why "jump")
      )
    end
    player:inject("jump", true)
    player:inject("jump", false)
    tells(nil, "script")
    fake:plug_joystick():tap "button3"
    tells("joy:button3", "joy1")
    for source, x in pairs { ["touch:a"] = 5, ["touch:any"] = 50 } do
      fake:finger(1, x, 5)
      fake:lift(1)
      tells(source, "touch")
    end
  end)

  it("forgets a joystick's press once only another model's button is bound", function()
    start { jump = "joy:0001000a/button1" }
    fake:plug_joystick({ vendor = 1, product = 10 }):tap "button1"
    game.frame()
    assert.equal("pressed", select(2, player:why "jump").reason)
    player:rebind("jump", "joy:0001000b/button1")
    says("Nothing that is bound to jump has been pressed", "none")
  end)

  it("says the same in a replay", function()
    local scratch = Scratch.new()
    finally(function()
      scratch.remove()
    end)
    local actions = { heavy = { "key:h", hold = 0.5 } }
    start(actions)
    assert(input:record(scratch.path "why.rec"))
    fake:press "key:h"
    game.frame(410)
    fake:release "key:h"
    game.frame(10)
    assert(input:stop_recording())
    local replay = assert(latch.replay(scratch.path "why.rec"))
    player = replay:controls { actions = actions }
    repeat
    until not replay:poll()
    says("H was held for 0.41 s; heavy needs 0.5", "gesture by hold", "heavy")
  end)

  it("raises at the caller's line for an unknown action", function()
    start { jump = "key:space" }
    support.raises('did you mean "jump"', function()
      player:why "jmup"
    end)
  end)
end)
