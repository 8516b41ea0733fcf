local collect = require "spec.support.collect"
local made = require "spec.support.first_format"
local support = require "spec.support.game"

local K, LEFT_ALT = 14, 226

describe("capture", function()
  local game, fake, player, pad, capture

  before_each(function()
    game = support.new {
      actions = {
        confirm = { "key:return", "pad:south" },
        back = { "key:escape", "pad:east" },
        fire = { "mouse:left", "pad:righttrigger", "key:lctrl", "touch:any" },
        next_item = { "mouse:wheel.down" },
        zoom = { "mouse:wheel.y" },
        move = { "pad:leftstick", left = "key:a", right = "key:d" },
      },
      devices = { "keyboard", "mouse", "touch", "pad1" },
    }
    fake, player = game.fake, game.player
    pad = fake:plug()
    game.step()
  end)

  --- Runs a step in which no action may have an edge on either clock, and gives the result.
  local function result()
    assert.same({}, game.step())
    assert.same({}, game.edges())
    return { capture:result() }
  end

  describe("takes", function()
    before_each(function()
      capture = player:capture()
      assert.same({ "waiting" }, result())
    end)

    it("a key, whose press and release reach no action", function()
      fake:press "key:return"
      assert.same({ "done", "key:return" }, result())
      fake:release "key:return"
      assert.same({ "done", "key:return" }, result())
      fake:press "key:return"
      assert.same({ "confirm pressed" }, game.step())
    end)

    it("a mouse button", function()
      fake:tap "mouse:left"
      assert.same({ "done", "mouse:left" }, result())
    end)

    it("a whole notch of the wheel, which moves no action", function()
      fake:wheel(0, 0.5)
      assert.same({ "waiting" }, result())
      fake:wheel(0, 0.5)
      assert.same({ "done", "mouse:wheel.down" }, result())
      assert.equal(0, player:value "zoom")
    end)

    it("a pad button", function()
      pad:tap "south"
      assert.same({ "done", "pad:south" }, result())
    end)

    it("a direction of the d-pad", function()
      pad:tap "dpad.up"
      assert.same({ "done", "pad:dpad.up" }, result())
    end)

    it("a trigger, whose further travel reaches no action", function()
      pad:move("righttrigger", 0.3)
      assert.same({ "waiting" }, result())
      pad:move("righttrigger", 0.7)
      assert.same({ "done", "pad:righttrigger" }, result())
      pad:move("righttrigger", 1)
      result()
      pad:move("righttrigger", 0)
      result()
      pad:move("righttrigger", 1)
      assert.same({ "fire pressed" }, game.step())
    end)

    it("the longer direction of a stick, which moves nothing until it has been let go", function()
      pad:move("leftstick", 0.65, -0.75)
      assert.same({ "done", "pad:leftstick.up" }, result())
      pad:move("leftstick", 0, -1)
      result()
      support.near({ 0, 0 }, player:vector "move")
      pad:move("leftstick", 0, 0)
      pad:move("leftstick", 1, 0)
      assert.same({ "move pressed", "move.right pressed" }, game.step())
    end)

    it("a finger", function()
      fake:finger(1, 10, 10)
      assert.same({ "done", "touch:any" }, result())
    end)

    it("a chord, with its modifiers on either side", function()
      fake:press "key:rshift"
      fake:press "key:lctrl"
      assert.same({ "waiting" }, result())
      fake:tap "key:s"
      fake:release "key:lctrl"
      assert.same({ "done", "key:ctrl+shift+s" }, result())
    end)

    it("no more modifiers than a chord can have", function()
      for _, name in ipairs { "ctrl", "shift", "alt", "gui", "s" } do
        fake:press("key:" .. name)
      end
      assert.same({ "done", "key:ctrl+shift+alt+s" }, result())
    end)

    it("a chord that ends on the mouse", function()
      fake:press "key:lalt"
      fake:wheel(0, -1)
      assert.same({ "done", "key:alt+mouse:wheel.up" }, result())
    end)

    it("a modifier alone when it comes up", function()
      fake:press "key:lctrl"
      assert.same({ "waiting" }, result())
      fake:release "key:lctrl"
      assert.same({ "done", "key:lctrl" }, result())
    end)

    it("the first of two presses in a frame, and lets the second act in the next", function()
      fake:tap "key:x"
      fake:press "key:return"
      assert.same({}, game.frame())
      assert.same({ "done", "key:x" }, { capture:result() })
      assert.same({ "confirm pressed" }, game.step())
    end)

    it("every key and pad button, under a name that rebind takes", function()
      local function check(name, prefix, device)
        capture = player:capture { cancel = {} }
        device:tap(prefix == "key:" and prefix .. name or name)
        game.frame()
        local _, source = capture:result()
        assert.equal(prefix .. name, source)
        player:rebind("confirm", source)
      end
      local groups = { any = true, ctrl = true, shift = true, alt = true, gui = true }
      groups.confirm, groups.cancel = true, true
      for _, name in ipairs(game.input.keyboard:sources()) do
        if not groups[name] then check(name, "key:", fake) end
      end
      for _, name in ipairs(game.input.pads[1]:sources()) do
        if not groups[name] and pcall(pad.release, pad, name) then check(name, "pad:", pad) end
      end
    end)
  end)

  describe("ignores", function()
    it("the press that began it, its auto-repeat and its release", function()
      fake:press "key:return"
      game.step()
      capture = player:capture()
      fake:press "key:return"
      assert.same({ "waiting" }, result())
      fake:release "key:return"
      assert.same({ "confirm released" }, game.step())
      assert.equal("waiting", capture:result())
    end)

    it("a modifier that was held at the start", function()
      fake:press "key:lshift"
      game.step()
      capture = player:capture()
      fake:tap "key:x"
      assert.same({ "done", "key:x" }, result())
      capture = player:capture()
      fake:release "key:lshift"
      assert.same({ "waiting" }, result())
    end)

    --- What a capture makes of some records, and then of the key K.
    local function result_after(records)
      table.insert(records, made.press(K) .. made.POLL)
      local replay = made.replay(records)
      local started = replay:controls({}):capture()
      replay:poll()
      return { started:result() }
    end

    it("the Alt of an alt-tab, which is still held when focus returns", function()
      local away_and_back = made.focus(false) .. made.focus(true) .. made.found(LEFT_ALT)
      assert.same({ "done", "key:k" }, result_after { made.press(LEFT_ALT), away_and_back })
      assert.same(
        { "done", "key:k" },
        result_after { made.press(LEFT_ALT), away_and_back, made.release(LEFT_ALT) }
      )
    end)

    it("the codes with which a keyboard reports an error, and which name no key", function()
      for code = 0, 3 do
        assert.same({ "done", "key:k" }, result_after { made.press(code), made.release(code) })
      end
    end)

    it("drift and mouse motion", function()
      capture = player:capture()
      pad:move("leftstick", 0.3, -0.2)
      fake:motion(500, 0)
      fake:point(5, 5)
      assert.same({ "waiting" }, result())
    end)

    it("a stick that rests at -1, and takes the button", function()
      pad:move("rightstick", -1, 0)
      game.step()
      capture = player:capture()
      pad:move("rightstick", -0.9, 0)
      pad:move("rightstick", -0.7, 0.7)
      assert.same({ "waiting" }, result())
      pad:press "south"
      assert.same({ "done", "pad:south" }, result())
    end)

    it("a stuck trigger until it has come to rest", function()
      pad:move("lefttrigger", 0.5)
      game.step()
      capture = player:capture()
      pad:move("lefttrigger", 0.7)
      assert.same({ "waiting" }, result())
      pad:move("lefttrigger", 0)
      pad:move("lefttrigger", 1)
      assert.same({ "done", "pad:lefttrigger" }, result())
    end)

    it("another player's pad, which goes on working", function()
      local other = game.input:controls { actions = { jump = "pad:east" }, devices = { "pad2" } }
      local second = fake:plug()
      capture = player:capture { cancel = { "pad:east" } }
      second:press "east"
      assert.same({ "waiting" }, result())
      assert.is_true(other:pressed "jump")
    end)

    it("the devices that it was not given", function()
      capture = player:capture { devices = { "pads" } }
      fake:press "key:return"
      assert.same({ "confirm pressed" }, game.step())
      assert.equal("waiting", capture:result())
    end)
  end)

  describe("ends", function()
    it("on Escape, which reaches no action, even while it listens to a pad", function()
      capture = player:capture { devices = { "pad1" } }
      fake:tap "key:escape"
      assert.same({ "cancelled" }, result())
    end)

    it("on its own cancel sources, in place of Escape", function()
      capture = player:capture { cancel = { "pad:east" } }
      pad:tap "east"
      assert.same({ "cancelled" }, result())
      capture = player:capture { cancel = { "pad:east" } }
      fake:tap "key:escape"
      assert.same({ "done", "key:escape" }, result())
    end)

    it("on cancel, and gives the devices back", function()
      capture = player:capture()
      capture:cancel()
      assert.equal("cancelled", capture:result())
      fake:press "key:return"
      assert.same({ "confirm pressed" }, game.step())
    end)

    it("after five seconds", function()
      capture = player:capture()
      game.frame(4999)
      assert.equal("waiting", capture:result())
      game.frame(1)
      assert.equal("timeout", capture:result())
    end)

    it("by the time of the press, however slow the frame", function()
      capture = player:capture { timeout = 1 }
      game.wait(1001)
      fake:press "key:return"
      assert.same({}, game.frame(500))
      assert.equal("timeout", capture:result())
      assert.same({ "confirm pressed" }, game.frame())
      capture = player:capture { timeout = 1 }
      game.wait(999)
      fake:press "key:x"
      game.frame(500)
      assert.same({ "done", "key:x" }, { capture:result() })
    end)

    it("never, with an endless timeout", function()
      capture = player:capture { timeout = math.huge }
      game.frame(1e9)
      assert.equal("waiting", capture:result())
    end)

    it("when its Controls closes, but not when another does", function()
      local other = game.input:controls {}
      capture = other:capture()
      game.input:controls({}):close()
      assert.same({ "waiting" }, result())
      other:close()
      fake:press "key:return"
      assert.same({ "confirm pressed" }, game.step())
      assert.same({ "cancelled" }, { capture:result() })
    end)

    it("never because the script has let go of its Controls", function()
      capture = game.input:controls({}):capture()
      collect()
      assert.same({ "waiting" }, result())
    end)

    it("when its Controls loses a device, but not when it gains one", function()
      capture = player:capture { devices = { "keyboard" } }
      player:assign { "keyboard", "mouse", "touch", "pads" }
      assert.same({ "waiting" }, result())
      player:assign { "keyboard" }
      assert.same({ "cancelled" }, result())
    end)

    it("at once if its Controls has no device, and leaves the one that is running", function()
      capture = player:capture()
      local deaf = game.input:controls({ devices = {} }):capture()
      deaf:cancel()
      assert.same({ "cancelled" }, { deaf:result() })
      assert.same({ "waiting" }, result())
      support.raises("a capture needs at least one device", function()
        player:capture { devices = {} }
      end)
    end)

    it("when another starts, and keeps its own result", function()
      local first = player:capture()
      local second = player:capture()
      fake:tap "key:x"
      game.step()
      capture = player:capture()
      first:cancel()
      assert.same({ "waiting" }, result())
      assert.same({ "cancelled" }, { first:result() })
      assert.same({ "done", "key:x" }, { second:result() })
    end)
  end)

  it("is withheld from every Controls, and from no device query", function()
    local other = game.input:controls { actions = { talk = "key:t" } }
    capture = player:capture()
    fake:press "key:t"
    result()
    assert.is_false(other:down "talk")
    assert.is_true(game.input.keyboard:pressed "t")
  end)

  it("gives no press to the action that is rebound while the source is still held", function()
    capture = player:capture()
    fake:press "key:j"
    player:rebind("confirm", result()[2])
    capture = player:capture()
    pad:move("lefttrigger", 0.8)
    player:rebind("confirm", result()[2])
    pad:move("lefttrigger", 1)
    result()
    fake:release "key:j"
    pad:move("lefttrigger", 0)
    result()
    pad:move("lefttrigger", 1)
    assert.same({ "confirm pressed" }, game.step())
  end)
end)
