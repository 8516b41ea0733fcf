local Scratch = require "spec.support.scratch"
local host = require "spec_host"
local pushed = require "spec_pushed"
local rig = require "spec.sdl.rig"
local support = require "spec.support.game"

describe("a keyboard under X11", function()
  local user, input

  -- Polls until the server has repeated the held key a few times, and gives the edges meanwhile.
  local function edges_while_repeating(has_repeated)
    local edges, frames = {}, 0
    rig.eventually("auto-repeat", function()
      for _, edge in ipairs(rig.edges(input)) do
        edges[#edges + 1] = edge
      end
      if has_repeated() then frames = frames + 1 end
      return frames == 3
    end)
    return edges
  end

  local function lists_repeat()
    return #rig.listed(input, "repeat") > 0
  end

  local function has_typed()
    return input.keyboard:text() ~= ""
  end

  before_each(function()
    user = rig.user()
  end)

  after_each(rig.clean_up)

  it("shows every tap between two polls, once to each clock", function()
    input = user:open()
    local player = input:controls { actions = { jump = { "key:space" } } }
    user:play(("+space -space "):rep(25))
    input:wait()
    input:poll()
    assert.equal(25, player:press_count "jump")
    assert.equal(25, player:release_count "jump")
    local presses = 0
    for _ in input:steps() do
      presses = presses + player:press_count "jump"
    end
    assert.equal(25, presses)
    assert.same({}, rig.edges(input))
  end)

  describe("with actions", function()
    local player

    local function frame_after(edges)
      user:play(edges)
      input:poll()
      return support.listed(player:events(), "kind", "action")
    end

    before_each(function()
      input = user:open()
      player = input:controls {
        actions = {
          walk = { "key:w" },
          wave = { "key:shift+w" },
          dash = { "key:space", taps = 2, gap = 60 },
          help = { "char:?" },
        },
        contexts = { car = { blocks = "bound", actions = { boost = { "key:lshift" } } } },
      }
    end)

    it("gives a chord its key, and letting go of Shift does not fire the plain one", function()
      assert.same({ "press wave" }, frame_after "+lshift +w")
      assert.same({}, frame_after "-lshift")
      assert.same({ "release wave" }, frame_after "-w")
    end)

    it("gives a chord no modifier that a context above binds", function()
      player:push "car"
      assert.same({ "press boost", "press walk" }, frame_after "+lshift +w")
    end)

    it("finds a character that takes Shift", function()
      assert.same({ "press help", "release help" }, frame_after "+lshift +slash -slash -lshift")
    end)

    it("takes for a chord only the axis of the wheel that it ends on", function()
      local map =
        input:controls { actions = { pan = "mouse:wheel", zoom = "key:shift+mouse:wheel.y" } }
      user:point(100, 50)
      assert.same({}, frame_after "+lshift +4 -4 +7 -7")
      assert.same({ -1, 1, 0 }, { map:value "zoom", map:vector "pan" })
    end)

    it("makes a double tap of the second press", function()
      assert.same({}, frame_after "+space -space")
      assert.same({ "press dash", "release dash" }, frame_after "+space -space")
    end)

    it("captures a chord, which reaches no action", function()
      local capture = player:capture { timeout = math.huge }
      assert.same({}, frame_after "+lshift +w -w -lshift")
      assert.same({ "done", "key:shift+w" }, { capture:result() })
    end)
  end)

  it("lists a held key's auto-repeat, and counts one press", function()
    input = user:open()
    user:play "+backspace"
    assert.same({ "+key:backspace" }, edges_while_repeating(lists_repeat))
    user:play "-backspace"
    assert.same({ "-key:backspace" }, rig.edges(input))
  end)

  it("cancels held keys when focus is lost, and releases the one let go just before", function()
    input = user:open()
    user:play "+w +lshift +a -a"
    user:look_away()
    assert.same(
      { "+key:w", "+key:lshift", "+key:a", "-key:a", "!key:w", "!key:lshift" },
      rig.await_focus(input, false)
    )
  end)

  it("takes no key that was held before the start for a press", function()
    user:play "+lshift +p"
    local edges
    input, edges = user:open()
    assert.same({}, edges)
    input:text_input(true)
    assert.same({}, edges_while_repeating(has_typed))
    user:play "-p -lshift +p -p"
    assert.same({ "+key:p", "-key:p" }, rig.edges(input))
  end)

  it("takes no modifier that is held as SDL's video starts for a press", function()
    input = rig.open()
    user:play "+lshift"
    host.start "x11"
    assert.same({}, rig.edges(input))
  end)

  it("takes no key that is held as focus returns for a press", function()
    input = user:open()
    input:text_input(true)
    user:look_away()
    rig.await_focus(input, false)
    user:play "+lshift +w"
    user:come_back()
    assert.same({}, edges_while_repeating(has_typed))
    user:play "-w -lshift +lshift -lshift"
    assert.same({ "+key:lshift", "-key:lshift" }, rig.edges(input))
  end)

  it("sees a modifier that goes down in the frame in which the pointer enters", function()
    input = user:open()
    user:point(10, 10)
    user:play "+lshift"
    assert.same({ "+key:lshift" }, rig.edges(input))
  end)

  describe("with a chord on Ctrl", function()
    local function presses()
      local player = input:controls { actions = { walk = "key:s", save = "key:ctrl+s" } }
      return function(edges)
        user:play(edges)
        input:poll()
        assert.is_false(input.keyboard:pressed "lctrl" and not edges:find "+lctrl")
        return { walk = player:press_count "walk", save = player:press_count "save" }
      end
    end

    it("counts a modifier that is held as focus returns, until it is let go", function()
      input = user:open()
      local presses_after = presses()
      user:look_away()
      rig.await_focus(input, false)
      user:play "+lctrl"
      user:come_back()
      assert.same({}, rig.await_focus(input, true))
      assert.same({ walk = 0, save = 1 }, presses_after "+s -s")
      assert.is_false(input.keyboard:down "lctrl")
      assert.same({ walk = 1, save = 0 }, presses_after "-lctrl +s -s")
    end)

    it("counts a modifier that was held before the start", function()
      user:play "+lctrl"
      input = user:open()
      assert.same({ walk = 0, save = 1 }, presses() "+s -s")
    end)

    it("does not count a modifier early for the pointer's entering in its frame", function()
      input = user:open()
      local presses_after = presses()
      user:point(10, 10)
      assert.same({ walk = 1, save = 0 }, presses_after "+s -s +lctrl")
    end)
  end)

  it("types nothing until text input is on", function()
    input = user:open()
    assert.is_false(host.text_input())
    user:play "+a -a"
    input:poll()
    assert.equal("", input.keyboard:text())
    input:text_input(true)
    user:play "+lshift +a -a -lshift +e -e"
    input:poll()
    assert.equal("Ae", input.keyboard:text())
    input:text_input(false)
    assert.is_false(host.text_input())
  end)

  it("does not type the key that opens chat, however long it is held", function()
    input = user:open()
    local player = input:controls {
      actions = { chat = { "key:t" } },
      contexts = { chat = { actions = { send = { "key:return" } }, text = true } },
    }
    user:play "+t"
    input:poll()
    assert.is_true(player:pressed "chat")
    player:push "chat"
    edges_while_repeating(function()
      assert.equal("", input.keyboard:text())
      return lists_repeat()
    end)
    user:play "-t +a -a +t -t"
    input:poll()
    assert.equal("at", input.keyboard:text())
  end)

  it("shares the clipboard with SDL", function()
    input = user:open()
    assert.is_true(input:clipboard "größer 日本")
    assert.equal("größer 日本", host.clipboard())
    assert.equal("größer 日本", input:clipboard())
  end)

  describe("with another layout", function()
    local function set_layout(name)
      rig.tool("setxkbmap " .. name)
      user:sync()
    end

    before_each(function()
      -- The server gives XTest's keyboard the layout only once that keyboard has been used.
      user:play "+lshift -lshift"
      rig.afterwards(function()
        rig.tool "setxkbmap us -option ''"
      end)
    end)

    it("keeps keys in their places, and follows the change with labels and char:", function()
      input = user:open()
      local player = input:controls { actions = { up = { "key:w" }, undo = { "char:z" } } }
      assert.equal("W", input:label "key:w")
      set_layout "fr"
      rig.eventually("the new layout", function()
        input:poll()
        return #rig.listed(input, "layout") > 0
      end)
      assert.equal("Z", input:label "key:w")
      user:play "+w"
      input:poll()
      assert.is_true(player:pressed "up")
      assert.is_true(player:pressed "undo")
    end)

    it("follows a switch between the layouts of one keymap, before the next key", function()
      set_layout "us,fr,ru -option grp:caps_toggle"
      input = user:open()
      local player = input:controls { actions = { undo = { "char:z" } } }
      user:tap "capslock"
      user:tap "w"
      input:poll()
      assert.same({ "Z", "^" }, { input:label "key:w", input:label "key:leftbracket" })
      assert.is_true(player:pressed "undo")
      assert.equal(1, #rig.listed(input, "layout"))
      for _, label in ipairs { "Ц", "W" } do
        user:tap "capslock"
        input:poll()
        assert.equal(label, input:label "key:w")
      end
    end)

    it("finds characters on the keys that type them with Shift and AltGr", function()
      input = user:open()
      local player = input:controls { actions = { command = "char:/", mail = "char:@" } }
      local function presses_of(edges)
        user:play(edges)
        input:poll()
        return { player:press_count "command", player:press_count "mail" }
      end
      assert.same({ 1, 0 }, presses_of "+slash -slash +q -q")
      set_layout "de"
      rig.eventually("the new layout", function()
        input:poll()
        return input:label "key:slash" == "-"
      end)
      assert.same({ 0, 0 }, presses_of "+slash -slash")
      assert.same({ 1, 0 }, presses_of "+lshift +seven -seven -lshift")
      assert.same({ 0, 1 }, presses_of "+ralt +q -q -ralt")
    end)

    it("labels the number row of each layout of a keymap", function()
      set_layout "us,hu,fr -option grp:caps_toggle"
      input = user:open()
      for _, label in ipairs { "Ö", "0", "0" } do
        user:tap "capslock"
        input:poll()
        assert.equal(label, input:label "key:0")
      end
    end)

    for layout, is_alt in pairs { us = true, de = false } do
      local name = is_alt and "takes right Alt for Alt" or "takes AltGr for no Alt"
      it(name .. " in a chord, held or pressed, and binds it alone", function()
        set_layout(layout)
        input = user:open()
        local player = input:controls { actions = { slot = "key:alt+1", aim = "key:ralt" } }
        user:play "+ralt +one -one"
        input:poll()
        assert.same({ is_alt, true }, { player:pressed "slot", player:pressed "aim" })
        user:look_away()
        rig.await_focus(input, false)
        user:come_back()
        assert.same({}, rig.await_focus(input, true))
        user:play "+one -one -ralt"
        input:poll()
        assert.equal(is_alt, player:pressed "slot")
        user:play "+lalt +one -one -lalt"
        input:poll()
        assert.is_true(player:pressed "slot")
      end)
    end

    it("has Escape and Caps Lock where the user has swapped them to", function()
      set_layout "us -option caps:swapescape"
      input = user:open()
      user:play "+capslock -capslock"
      assert.same({ "+key:escape", "-key:escape" }, rig.edges(input))
      user:play "+escape -escape +escape -escape"
      assert.equal(("+key:capslock-key:capslock"):rep(2), table.concat(rig.edges(input)))
    end)

    it("labels a dead key, sees it pressed, and types its accent", function()
      set_layout "fr"
      input = user:open()
      assert.equal("^", input:label "key:leftbracket")
      user:play "+leftbracket -leftbracket"
      assert.same({ "+key:leftbracket", "-key:leftbracket" }, rig.edges(input))
      input:text_input(true)
      user:play "+leftbracket -leftbracket +e -e"
      input:poll()
      assert.equal("ê", input.keyboard:text())
    end)
  end)
end)

-- It stands in for one of SDL's functions, which takes a core that is linked to SDL.
describe("the text field's rectangle #linked", function()
  it("reaches SDL in window units, and again at each start, focus and new viewport", function()
    local scratch = Scratch.new()
    finally(scratch.remove)
    local placed = scratch.run [[
      assert(package.loadlib(package.searchpath("spec_ime", package.cpath), "*"))
      local input = assert(require("latch").open { window = { width = 640, height = 400 } })
      repeat input:poll() until input:focused()
      input:text_input(true, { x = 8, y = 160, width = 100, height = 10 })
      print "on"
      input:viewport { width = 320, height = 180 }
      input:text_input(false)
      input:poll()
      print "off"
      input:text_input(true)
      print "on again"
      require("spec_pushed").focus(select(3, input:window()))
      input:poll()
    ]]
    local first, second = "8 160 100 10\n", "16 340 200 20\n"
    local timeline = { first, first, "on\n", second, "off\n", second, "on again\n", second }
    assert.equal(table.concat(timeline), placed)
  end)
end)

-- sdl2-compat cannot take a pushed text event.
local on_sdl2 = host.is_compat() and pending or describe

on_sdl2("an input method", function()
  local input

  before_each(function()
    input = rig.open()
    input:text_input(true)
    input:poll()
  end)

  after_each(rig.clean_up)

  it("commits text of any length", function()
    local text = ("日本語é"):rep(40)
    pushed.text(text)
    input:poll()
    assert.equal(text, input.keyboard:text())
  end)

  it("shows a composition with its cursor, short or long", function()
    for _, text in ipairs { "にほ", ("にほんご"):rep(12) } do
      pushed.compose(text, 2)
      input:poll()
      assert.same({ text, 2 }, { input.keyboard:composition() })
    end
  end)

  it("leaves out a character that was cut in two", function()
    pushed.text(("あ"):rep(11):sub(1, 31))
    input:poll()
    assert.equal(("あ"):rep(10), input.keyboard:text())
  end)

  it("keeps the Enter that accepts a composition", function()
    pushed.compose("にほ", 2)
    pushed.key("Return", true)
    pushed.text "日本"
    pushed.key("Return", false)
    assert.same({}, rig.edges(input))
    assert.equal("日本", input.keyboard:text())
  end)
end)
