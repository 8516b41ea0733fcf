local support = require "spec.support.game"
local text = require "latch.base.text"
local raises = support.raises

describe("a prompt", function()
  local game, input, fake, player

  before_each(function()
    game = support.new {
      actions = {
        jump = { "key:space", "pad:south" },
        save = { "key:ctrl+s" },
        move = { "pad:leftstick", left = "key:a", right = "key:d", up = "key:w", down = "key:s" },
        turn = { "pad:rightstick.x" },
        look = { "mouse:motion" },
      },
    }
    input, fake, player = game.input, game.fake, game.player
  end)

  --- The parts of a prompt as "glyph label code", with their separators between.
  local function parts(name, device)
    local written = {}
    for place, part in ipairs(player:glyphs(name, device)) do
      local code = part.char and ("%X"):format(text.decode(part.char)) or "none"
      written[place] = ("%s%s %s %s"):format(part.separator or "", part.glyph, part.label, code)
    end
    return table.concat(written)
  end

  local function use_pad(kind)
    local pad = fake:plug { kind = kind }
    pad:tap "north"
    game.frame()
    return pad
  end

  for kind, expected in pairs {
    generic = "pad_south A 21A7",
    xbox = "xbox_south A 21D3",
    playstation = "playstation_south Cross 21E3",
    nintendo = "nintendo_south B 21D2",
    steamdeck = "steamdeck_south A 21D3",
  } do
    it(
      "has the glyphs of a pad of kind " .. kind .. ": asked for, in use, and unplugged",
      function()
        assert.equal(expected, parts("jump", kind))
        assert.equal(expected:match " (%a+) ", input:label("pad:south", kind))
        local pad = use_pad(kind)
        assert.equal(expected, parts "jump")
        pad:unplug()
        game.frame()
        assert.same({ expected, expected }, { parts "jump", parts("jump", "pad1") })
      end
    )
  end

  it("comes in parts for chords and directions", function()
    assert.equal("key_ctrl Ctrl 2427+key_s S FF33", parts "save")
    assert.equal("key_w W FF37/key_a A FF21/key_s S FF33/key_d D FF24", parts "move")
    assert.same(
      { { source = "key:space", label = "Space", glyph = "key_space", char = "␺" } },
      player:glyphs "jump"
    )
  end)

  it("shows a direction as its part of the stick or the mouse", function()
    assert.equal("pad_rightstick_left Right Stick Left 21BD", parts "turn.negative")
    assert.equal("mouse_motion_up Mouse Up 27FB", parts "look.up")
  end)

  it("shows a direction as the first in the list part that leads there", function()
    player = input:controls { actions = { look = { "mouse:motion", "mouse:wheel" } } }
    assert.equal("Mouse Up", player:prompt "look.up")
  end)

  it("can be had for any source, with no character where the font has none", function()
    assert.equal("mouse_right Right Click 27F6", parts "mouse:right")
    assert.equal("steamdeck_paddle2 L4 2276", parts("pad:paddle2", "steamdeck"))
    assert.equal("pad_dpad_up D-Pad Up 219F", parts "pad:nav.up")
    assert.equal("key_u003f ? FF1F", parts "char:?")
    assert.equal("key_kp7 Num 7 none", parts "key:kp7")
  end)

  it("shows the key as the layout has it", function()
    fake:layout { w = "z", a = "é" }
    game.frame()
    assert.same({ "key_z Z FF3A", "key_u00e9 É none" }, { parts "move.up", parts "move.left" })
  end)

  it("for a device is that device's, or none", function()
    use_pad "xbox"
    use_pad "playstation"
    local prompts = {}
    for place, device in ipairs { "keyboard", "pad1", "pads", "pad9", "mouse", "touch" } do
      prompts[place] = player:prompt("jump", device) or "none"
    end
    assert.same({ "Space", "A", "Cross", "A", "none", "none" }, prompts)
    assert.same({ "Mouse", "" }, { player:prompt("look", "keyboard"), parts("save", "xbox") })
    assert.equal("ZL", player:label("pad:lefttrigger", "nintendo"))
  end)

  it("is pinned by prefer, until nil frees it", function()
    player:prefer "playstation"
    fake:tap "key:x"
    use_pad "xbox"
    assert.same({ "Cross", "Circle" }, { player:prompt "jump", player:label "pad:east" })
    assert.same({ "Cross", "Ctrl+S" }, { player:prompt("jump", "pads"), player:prompt "save" })
    player:prefer "keyboard"
    assert.equal("Space", player:prompt "jump")
    player:prefer(nil)
    assert.equal("A", player:prompt "jump")
  end)

  it("is for no unknown device", function()
    for _, call in ipairs {
      { player.prompt, player, "jump", "playstaton" },
      { player.glyphs, player, "jump", "playstaton" },
      { player.label, player, "pad:south", "playstaton" },
      { input.label, input, "pad:south", "playstaton" },
      { player.prefer, player, "playstaton" },
    } do
      raises('unknown device "playstaton" (did you mean "playstation"?)', function()
        call[1](call[2], call[3], call[4])
      end)
    end
  end)

  describe("is translated", function()
    it("by glyph, for one input, until other translations replace those", function()
      input:labels { key_space = "Leertaste", key_ctrl = "Strg %s", playstation_south = "Kreuz" }
      assert.same({ "Leertaste", "Strg %s+S" }, { player:prompt "jump", player:prompt "save" })
      assert.equal("playstation_south Kreuz 21E3", parts("jump", "playstation"))
      assert.equal("Space", support.new().input:label "key:space")
      input:labels { key_u00e9 = "E aigu" }
      assert.same({ "Space", "E aigu" }, { player:prompt "jump", input:label "char:é" })
    end)

    it("from a list that has every glyph that a prompt can show", function()
      local labels = input:labels()
      assert.same({ "Space", "Mouse Up" }, { labels.key_space, labels.mouse_motion_up })
      for glyph in pairs(labels) do
        labels[glyph] = "<" .. glyph .. ">"
      end
      input:labels(labels)
      assert.same(labels, input:labels())
      for prefix, device in pairs { key = "keyboard", mouse = "mouse", pad = "pad1" } do
        for _, name in ipairs(input:device(device):sources()) do
          for _, kind in ipairs { "generic", "xbox", "playstation", "nintendo", "steamdeck" } do
            local part = player:glyphs(prefix .. ":" .. name, kind)[1]
            assert(part.label == "<" .. part.glyph .. ">", part.glyph)
          end
        end
      end
    end)

    it("not at all by a table with a mistake", function()
      raises('unknown glyph "key_spcae" (did you mean "key_space"?)', function()
        input:labels { key_ctrl = "Strg", key_spcae = "Leertaste" }
      end)
      raises("the label of key_space must be a string, got true", function()
        input:labels { key_ctrl = "Strg", key_space = true }
      end)
      assert.equal("Ctrl", input:label "key:ctrl")
    end)
  end)
end)
