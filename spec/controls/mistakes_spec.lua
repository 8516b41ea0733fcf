local latch = require "latch"
local misnomers = require "latch.source.misnomers"
local support = require "spec.support.game"

describe("a newcomer's mistake", function()
  local game = support.new { actions = { jump = "key:space", turn = { negative = "key:a" } } }
  local input, player, pad = game.input, game.player, game.fake:plug()

  for words, call in pairs {
    ["call latch's own functions with a dot"] = { latch.open, latch, {} },
    ["save_file writes a file"] = { player.save, player, "controls.ini" },
    ["read an action of type axis with value()"] = { player.axis, player, "turn" },
    ["value and vector read the action itself"] = { player.get, player, "turn" },
    ["the axis turn has the directions negative, positive"] = { player.down, player, "turn.left" },
    ["the button jump has no directions"] = { player.bindings, player, "jump.up" },
    ['"esc" (did you mean "escape"?)'] = { input.keyboard.down, input.keyboard, "esc" },
    ['takes one source with no prefix, got "pad:south"'] = { pad.press, pad, "pad:south" },
    ["must be a table, got a latch controls"] = { latch.seats, input, { controls = player } },
    ["call input:poll() once a frame"] = { player.update, player },
    ["a Controls has no poll"] = { player.poll, player },
    ["an input has no update: call input:poll()"] = { input.update, input },
    ["ask the player that input:controls gives"] = { input.pressed, input, "jump" },
    ['"negative" (did you mean "turn.negative"?)'] = { player.down, player, "negative" },
    ["call them actions"] = { input.controls, input, { controls = {}, pairs = {} } },
    ["give one action the directions"] = { input.controls, input, { actions = {}, pairs = {} } },
    ["put it inside each action"] = { input.controls, input, { deadzone = 0.3 } },
    ["there are: joy1, joysticks, keyboard, mouse, pad1, pads, touch"] = {
      player.assign,
      player,
      { "gamepad" },
    },
    ["pads, playstation, steamdeck, touch, xbox"] = { player.prefer, player, "ps5" },
    ["call last_device()"] = { player.getActiveDevice, player },
    ["no key types char:é: give it one with layout"] = { game.fake.press, game.fake, "char:é" },
    ["from 0 to 4000000000, got -1"] = { game.fake.advance, game.fake, -1 },
  } do
    it("is met with: " .. words, function()
      support.raises(words, function()
        call[1](call[2], call[3])
      end)
    end)
  end

  for wrong, right in pairs {
    ["char:space"] = "key:space",
    ["char: "] = "key:space",
    ["char:Enter"] = "key:return",
    ["sc:w"] = "key:w",
    ["sc:kp+"] = "key:kpplus",
    ["sc:["] = "key:leftbracket",
    ["button:a"] = "pad:south",
    ["button:dpup"] = "pad:dpad.up",
    ["button:leftstick"] = "pad:leftclick",
    ["axis:leftx-"] = "pad:leftstick.left",
    ["axis:righty+"] = "pad:rightstick.down",
    ["axis:lefty"] = "pad:leftstick.y",
    ["axis:triggerleft+"] = "pad:lefttrigger",
    ["sc:kp."] = "key:kpperiod",
    ["button:3"] = "joy:button3",
    ["axis:2-"] = "joy:axis2.negative",
    ["hat:1u"] = "joy:hat1.up",
    ["hat:1ld"] = "joy:hat1.left",
  } do
    it(("of writing %q is led to %s"):format(wrong, right), function()
      support.raises(('(did you mean "%s"?)'):format(right), function()
        input:controls { actions = { jump = wrong } }
      end)
    end)
  end

  it("of a name that ends in a plus sign is quoted whole", function()
    for _, wrong in ipairs { "sc:kp+", "axis:leftx+" } do
      support.raises(('unknown source "%s" (did'):format(wrong), function()
        input:controls { actions = { jump = wrong } }
      end)
    end
  end)

  it("of a bare direction is led to the vector that has it, before any delta", function()
    local walker = input:controls { actions = { look = "mouse:motion", move = "pad:dpad" } }
    support.raises('"left" (did you mean "move.left"?)', function()
      walker:down "left"
    end)
  end)

  it("in a short name gets no far-fetched suggestion", function()
    local _, message = pcall(input.label, input, "key:kp")
    assert.matches('unknown source "key:kp"$', message)
  end)

  it("of a name from elsewhere is led to a source that exists", function()
    for prefix, names in pairs(misnomers) do
      for wrong, right in pairs(names) do
        support.raises(('(did you mean "%s:%s"?)'):format(prefix, right), function()
          input:label(prefix .. ":" .. wrong)
        end)
        assert.is_string(input:label(prefix .. ":" .. right))
      end
    end
  end)
end)
