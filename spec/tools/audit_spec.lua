local game = require "spec.support.game"
local latch = require "latch"

local function controls(declaration)
  local input = latch.fake()
  input:zones { a = { type = "button", x = 0, y = 0, width = 9, height = 9 } }
  return input:controls(declaration)
end

local function listed(findings)
  local lines = {}
  for place, finding in ipairs(findings) do
    lines[place] = ("%s %s: %s"):format(finding.rule, finding.action, finding.message)
  end
  return lines
end

local function audit(actions, contexts, options)
  return listed(controls({ actions = actions, contexts = contexts }):audit(options))
end

local JUMP = { "key:space", "pad:south" }

describe("the audit of a context that keeps an action", function()
  local function findings(pause, menu)
    menu.keeps, menu.actions = "pause", menu.actions or { back = { "key:backspace", "pad:east" } }
    return audit({ jump = JUMP, pause = pause }, { menu = menu })
  end

  it("takes that for a way out", function()
    local found = findings({ "key:escape", "pad:start" }, { actions = { back = "key:backspace" } })
    assert.same({ "unreachable back: back cannot be reached on a pad" }, found)
  end)

  it("finds that it fires with the context's own, or while the player types", function()
    assert.same(
      { "shadowed back: pad:east of back also fires pause" },
      findings({ "key:escape", "pad:east" }, {})
    )
    assert.matches("^typing pause", findings({ "key:p", "pad:start" }, { text = true })[1])
  end)
end)

local SOUND = {
  actions = {
    move = { "pad:leftstick", left = "key:a", right = "key:d", up = "key:w", down = "key:s" },
    look = { "mouse:motion", "pad:rightstick", "gyro:aim", left = "key:left", right = "key:right" },
    jump = { "key:space", "pad:south", "touch:a" },
    dash = { "key:d", "pad:south", taps = 2 },
    fire = { "mouse:left", "pad:righttrigger", "joy:button1", turbo = 10 },
    crouch = { "key:s", "pad:leftstick.down" },
    pause = { "key:escape", "pad:start" },
    save = { "key:ctrl+s" },
    wake = { "key:any", "pad:any" },
    screenshot = { "key:f12", always = true },
    bot = {},
  },
  contexts = {
    menu = {
      actions = { confirm = { "key:return", "pad:south" }, back = { "key:escape", "pad:east" } },
    },
    car = { blocks = "bound", actions = { honk = { "key:space", "pad:west" } } },
    hud = { blocks = "none", actions = { hint = { "key:space", "pad:north" } } },
    chat = {
      text = true,
      blocks = { "keyboard" },
      actions = { send = "key:return", paste = "key:ctrl+char:v" },
    },
    cutscene = {},
  },
}

--- The findings once a player's settings have been loaded into the sound game.
local function with_settings(text)
  local player = controls(SOUND)
  assert.same({}, player:load(text))
  return listed(player:audit())
end

describe("an audit", function()
  it("is quiet on a sound game, whichever devices it hears", function()
    local player = controls(SOUND)
    assert.same({}, player:audit())
    player:assign { "keyboard", "mouse" }
    assert.same({}, player:audit())
    player:assign {}
    assert.same({}, player:audit())
  end)

  it("is quiet on a game for the keyboard, for pads or for touch alone", function()
    assert.same({}, audit { jump = "key:space", fire = "mouse:left" })
    assert.same({}, audit { jump = "pad:south", fire = "pad:righttrigger", console = "key:grave" })
    assert.same({}, audit { jump = "touch:a" })
  end)

  it("changes nothing, even in a step with a press and a capture under way", function()
    local playing = game.new { actions = { jump = JUMP } }
    playing.fake:press "key:space"
    assert.same(
      { "jump pressed" },
      playing.step(function()
        local capture = playing.player:capture()
        playing.player:audit()
        assert.equal("waiting", capture:result())
        return playing.edges()
      end)
    )
    assert.same({}, playing.step())
    assert.is_true(playing.player:down "jump")
  end)

  it("leaves out the actions and contexts that are excepted", function()
    local actions, contexts =
      { jump = JUMP, slot = "key:1", same = "key:space" }, { map = { actions = { pan = "key:p" } } }
    assert.equal(4, #audit(actions, contexts))
    assert.same({}, audit(actions, contexts, { except = { "slot", "same", "map" } }))
  end)

  it("refuses a bad option at the caller's line", function()
    local player = controls(SOUND)
    for words, options in pairs {
      ['unknown action or context "jmup" (did you mean "jump"?)'] = { except = { "jmup" } },
      ['each of families must be "keyboard", "pads", "touch" or "joysticks"'] = {
        families = { "pad" },
      },
      ['unknown option "exept"'] = { exept = {} },
      ["audit must be a table"] = "jump",
    } do
      game.raises(words, function()
        player:audit(options)
      end)
    end
  end)
end)

describe("an audit's work", function()
  local function thousands_of_instructions(action_count, declare, setting)
    local actions, lines, count = {}, {}, 0
    for number = 1, action_count do
      actions["a" .. number], lines[number] = declare(number), setting and "a" .. number .. setting
    end
    local player = controls { actions = actions }
    assert.same({}, player:load(table.concat(lines, "\n")))
    debug.sethook(function()
      count = count + 1
    end, "", 1000)
    player:audit()
    debug.sethook()
    return count
  end

  local function letter(number)
    return "key:" .. string.char(97 + number % 26)
  end

  local function hold(number)
    return { "key:a", hold = number / 1000 }
  end

  local function chord(number)
    return ("joy:button%d+button%d+button1"):format(2 + number % 60, 64 + math.floor(number / 60))
  end

  local function model(number)
    return ("joy:%08x/button1"):format(number)
  end

  for name, case in pairs {
    ["on the letters"] = { letter },
    ["that settings have tuned"] = { hold, ".cooldown = 1" },
    ["that settings have put on one key"] = { hold, " = key:b" },
    ["whose chords end alike"] = { chord },
    ["on one button of many models"] = { model },
  } do
    it("grows no faster than the number of actions " .. name, function()
      local few = thousands_of_instructions(50, case[1], case[2])
      assert.is_true(thousands_of_instructions(400, case[1], case[2]) < 10 * few)
    end)
  end
end)

describe("a fixed action", function()
  it("keeps its bindings whatever the settings say, for the audit and for why", function()
    local pause = { "key:escape", "pad:start", fixed = true }
    local playing = game.new { actions = { jump = JUMP, pause = pause } }
    playing.player:load "pause = key:p"
    assert.same({}, playing.player:audit())
    playing.fake:hold("pad:start", 0.1)
    assert.equal("pressed", select(2, playing.player:why "pause").reason)
  end)
end)

describe("an audit finds", function()
  it("an action that a pad or a keyboard alone cannot reach", function()
    assert.same({
      "unreachable kick: kick cannot be reached from the keyboard",
      "unreachable mixed: mixed cannot be reached from the keyboard",
      "unreachable map: map cannot be reached on a pad",
      "unreachable mixed: mixed cannot be reached on a pad",
    }, audit { jump = JUMP, map = "key:m", kick = "pad:west", mixed = "key:shift+pad:north" })
  end)

  it("a direction that one of them lacks", function()
    assert.same(
      { "unreachable move.up: move.up cannot be reached from the keyboard" },
      audit { move = { "pad:dpad", left = "key:a", right = "key:d", down = "key:s" } }
    )
    assert.same({}, audit { move = { "pad:dpad.x", left = "key:a", right = "key:d" } })
  end)

  it("an action that needs what many pads lack, unless the player chose it", function()
    assert.same(
      {
        "unreachable aim: aim cannot be reached on a pad: many pads have no gyro:aim",
        "unreachable map: map cannot be reached on a pad: many pads have no pad:touchpad",
      },
      audit {
        jump = JUMP,
        map = { "key:m", "pad:touchpad" },
        aim = { "mouse:motion", "gyro:aim", left = "key:j" },
      }
    )
    assert.same({}, with_settings "pause = key:escape, pad:paddle1")
  end)

  it("what needs a device that the player has not got", function()
    local player =
      controls { actions = { jump = "key:space", fire = "mouse:left" }, devices = { "keyboard" } }
    assert.same(
      { "unreachable fire: fire cannot be reached from the keyboard" },
      listed(player:audit())
    )
    player:assign { "pad2" }
    assert.equal(2, #player:audit())
  end)

  it("what touch or a joystick cannot reach, if they are to be enough", function()
    local actions =
      { jump = { "key:space", "touch:a", "joy:button1" }, map = { "key:m", "joy:button2" } }
    assert.same({}, audit(actions))
    assert.same(
      { "unreachable map: map cannot be reached by touch" },
      audit(actions, nil, { families = { "touch", "joysticks" } })
    )
  end)

  it("a context with no way to act on a device, once", function()
    local actions = { back = "key:escape", confirm = "key:return" }
    local stranded = 'stranded back: the context "menu" hides what is below it, '
      .. "and nothing in it can be reached on a pad"
    assert.same({ stranded }, audit({ jump = JUMP }, { menu = { actions = actions } }))
    assert.same({ stranded }, audit({ jump = JUMP }, { menu = { actions = actions, text = true } }))
    assert.same({
      "unreachable back: back cannot be reached on a pad",
      "unreachable confirm: confirm cannot be reached on a pad",
    }, audit({ jump = JUMP }, { menu = { actions = actions, blocks = "bound" } }))
  end)

  it("settings that lock a player out", function()
    assert.same(
      { "unreachable pause: pause cannot be reached on a pad" },
      with_settings "pause = key:p"
    )
    assert.same({
      'stranded back: the context "menu" hides what is below it, '
        .. "and nothing in it can be reached from the keyboard",
    }, with_settings "confirm = pad:south\nback = pad:east")
    assert.same(
      { "unreachable fire: fire cannot be reached on a joystick" },
      with_settings "fire = mouse:left, pad:righttrigger"
    )
    assert.same(
      { "unreachable screenshot: screenshot cannot be reached from the keyboard" },
      with_settings "screenshot ="
    )
    assert.same(
      { "unreachable move: move cannot be reached on a pad: its scale is 0" },
      with_settings "move.pad.scale = 0"
    )
    assert.same(
      { "hold pause: pause has to be held for 60 s, which not every player can do" },
      with_settings "pause.hold = 60"
    )
  end)

  it("a binding that always fires another action too, once for each pair", function()
    assert.same(
      { "shadowed dash: pad:south of dash also fires jump" },
      audit { jump = JUMP, dash = { "key:lshift", "pad:south" } }
    )
    assert.same(
      { "shadowed run: key:shift of run also fires sneak, by key:lshift" },
      audit { run = "key:shift", sneak = "key:lshift" }
    )
    assert.same(
      { "shadowed turn.negative: key:a of turn.negative also fires turn.positive" },
      audit { turn = { negative = "key:a", positive = "key:a" } }
    )
    assert.same(
      { "shadowed back: key:return of back also fires confirm" },
      with_settings "back = key:return, pad:east"
    )
    assert.same(
      {},
      audit { half = { "pad:lefttrigger", press = 0.2 }, full = { "pad:lefttrigger", press = 0.9 } }
    )
  end)

  it("the same on a joystick of any model, a zone, the gyro and the flick stick", function()
    for _, pair in ipairs {
      { "joy:button1", "joy:046dc24f/button1" },
      { "joy:axis1.positive", "joy:axis1.positive" },
      { "touch:a", "touch:a" },
      { "gyro:aim", "gyro:aim" },
      { "pad:flick", "pad:rightstick" },
    } do
      assert.matches(
        "shadowed a: ",
        table.concat(audit { a = pair[1], b = pair[2] }),
        1,
        true,
        pair[1]
      )
    end
    assert.same({}, audit { a = "joy:046dc24f/button1", b = "joy:0eb7183b/button1" })
  end)

  it("one that does so through a context", function()
    local menu = { actions = { back = { "key:escape", "pad:east" } } }
    assert.same(
      { "shadowed back: key:escape of back also fires pause" },
      audit({ pause = { "key:escape", "pad:start", always = true } }, { menu = menu })
    )
    menu.blocks = { "keyboard" }
    assert.same(
      { "shadowed back: pad:east of back also fires roll" },
      audit({ roll = { "key:r", "pad:east" } }, { menu = menu })
    )
    assert.same(
      { "shadowed hint: key:escape of hint also fires pause" },
      with_settings "hint = key:escape, pad:north"
    )
  end)

  it("one that settings have put under a context's", function()
    assert.same({
      'shadowed pause: pad:start of pause goes to honk instead while the context "car" is pushed',
    }, with_settings "honk = key:space, pad:start")
    assert.same({}, with_settings "honk = key:j, pad:west\njump = key:j, pad:south, touch:a")
  end)

  it("a key that fires while it is typed", function()
    assert.same(
      { 'typing screenshot: key:p fires screenshot while the player types in the context "chat"' },
      with_settings "screenshot = key:p"
    )
    assert.same(
      { 'typing send: key:space fires send while the player types in the context "chat"' },
      with_settings "send = key:space"
    )
  end)

  it("a very long hold, until the settings take it away", function()
    local actions = { skip = { "key:e", hold = 6 }, use = { "key:u", hold = 1.5 } }
    local player = controls { actions = actions }
    assert.same(
      { "hold skip: skip has to be held for 6 s, which not every player can do" },
      listed(player:audit())
    )
    player:set("skip", "hold", 0)
    assert.same({}, player:audit())
  end)

  it("many actions that a pad lacks, as one", function()
    assert.same(
      { "unreachable a: a, b, c, d cannot be reached on a pad" },
      audit { jump = JUMP, a = "key:1", b = "key:2", c = "key:3", d = "key:4" }
    )
  end)

  it("in a game with modes, only the sharing that settings have added", function()
    local player = controls {
      actions = {
        jump = "key:space",
        accept = "key:space",
        use = "key:e",
        equip = "key:e",
        pause = "key:escape",
        back = "key:escape",
        map = "key:m",
      },
    }
    assert.same({}, player:audit())
    player:rebind("map", "key:e")
    assert.same({ "shadowed equip: key:e of equip also fires map" }, { listed(player:audit())[1] })
  end)

  it("a chord that has no single press beside it", function()
    local player = controls { actions = { super = { "key:shift+q", "pad:lefttrigger+south" } } }
    assert.same({
      "chord super: super can be reached on a pad only by a chord, pad:lefttrigger+south, "
        .. "which not every player can press",
    }, listed(player:audit()))
    player:bind("super", "pad:north")
    assert.same({}, player:audit())
    assert.same({}, with_settings "pause = key:escape, pad:back+start")
  end)

  it("an action that has only analog sources", function()
    for _, source in ipairs { "pad:leftstick", "pad:rightstick.up", "joy:axis1" } do
      assert.same({
        ("analog go: go has only analog sources, such as %s: give it keys or buttons too"):format(
          source
        ),
      }, audit { go = source })
    end
    assert.same({}, audit { go = "pad:nav", brake = "pad:lefttrigger" })
    assert.same({}, audit { look = { "mouse:motion", "pad:rightstick" } })
  end)
end)
