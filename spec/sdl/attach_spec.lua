local host = require "spec_host"
local latch = require "latch"
local pads = require "spec_pads"
local pushed = require "spec_pushed"
local rig = require "spec.sdl.rig"

local BACKGROUND_HINT = "SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS"

describe("latch.attach", function()
  local user, input

  local function start_host()
    host.start "x11"
    user:use(host.open_window(640, 480))
    host.pump()
  end

  local function edges()
    host.pump()
    return rig.edges(input)
  end

  local function switch_focus(focused)
    user[focused and "come_back" or "look_away"](user)
    return rig.await_focus(input, focused, host.pump)
  end

  before_each(function()
    user = rig.user()
    start_host()
  end)

  after_each(rig.clean_up)

  it("gives nil and a message where there is no host", function()
    host.quit()
    assert.same({ nil, "no host has started SDL2 in this process: use latch.open" }, {
      latch.attach {},
    })
  end)

  it("leaves the host all its events, and adds no input", function()
    input = rig.attach()
    user:point(30, 40)
    user:play "+a -a +1 -1"
    input:wait(0.01)
    assert.same({}, rig.edges(input))
    assert.same({ "down A", "text a", "up A", "click 30 40" }, host.pump())
    assert.same({ "+key:a", "-key:a", "+mouse:left", "-mouse:left" }, rig.edges(input))
  end)

  it("leaves the host's hints and text input as they were", function()
    input = rig.attach()
    input:poll()
    assert.is_nil(host.hint(BACKGROUND_HINT))
    assert.is_nil(host.hint "SDL_GAMECONTROLLER_USE_BUTTON_LABELS")
    input:text_input(true)
    input:text_input(false)
    input:close()
    assert.is_true(host.text_input())
    assert.is_true((host.running()))
  end)

  it("gives back what the script asked for as it closes", function()
    host.text_input(false)
    input = rig.attach { background = true }
    input:text_input(true)
    input.mouse:mode "locked"
    local function switches()
      return { host.text_input(), host.is_pointer_locked(), host.hint(BACKGROUND_HINT) }
    end
    assert.same({ true, true, "1" }, switches())
    input:close()
    assert.same({ false, false, "0" }, switches())
  end)

  it("has raw events on while it listens, and after that only if the host had", function()
    input = rig.attach()
    assert.is_true(host.raw_events())
    input:close()
    assert.is_false(host.raw_events())
    host.raw_events(true)
    rig.attach():close()
    assert.is_true(host.raw_events())
  end)

  it("finds the host's window and pointer", function()
    user:point(30, 40)
    host.pump()
    input = rig.attach()
    input:poll()
    assert.same({ 640, 480, user.window }, { input:window() })
    assert.same({ 30, 40 }, { input.mouse:position() })
    assert.is_false(input.mouse:moved())
  end)

  it("cancels on the loss of focus, and takes nothing held on its return for a press", function()
    input = rig.attach()
    local pad = pads.plug "First"
    edges()
    user:play "+w +lshift"
    assert.same({ "+key:w", "+key:lshift", "!key:w", "!key:lshift" }, switch_focus(false))
    user:play "-w"
    pad:button("a", true)
    assert.same({}, edges())
    assert.same({}, switch_focus(true))
    assert.same({}, edges())
  end)

  describe("to one of two windows", function()
    local game, editor

    local function use(window)
      user:use(window)
      return rig.await_focus(input, window == game, host.pump)
    end

    before_each(function()
      game, editor = user.window, host.open_window(200, 100)
      user:use(editor)
      user:xdotool "windowmove WINDOW 60 0"
      host.pump()
      input = rig.attach { window = game }
      input:poll()
    end)

    it("hears no key, text or click of the other, and does not count its focus", function()
      input:text_input(true)
      user:point(10, 10)
      user:play "+w -w +1 -1"
      host.pump()
      input:poll()
      assert.same({}, rig.listed(input))
      assert.is_false(input:focused())
      assert.is_nil(input.mouse:position())
      assert.same({ 640, 480, game }, { input:window() })
    end)

    it("cancels what is held as the other gets focus, and hears again after", function()
      use(game)
      user:play "+w +lshift"
      assert.same({ "+key:w", "+key:lshift" }, edges())
      assert.same({ "!key:w", "!key:lshift" }, use(editor))
      user:play "-w -lshift"
      assert.same({}, use(game))
      user:play "+w -w"
      assert.same({ "+key:w", "-key:w" }, edges())
      assert.is_false(rig.listed(input, "press")[1].shift)
    end)

    it("takes the pointer over the other as gone, even while it has the focus", function()
      use(game)
      user:point(100, 50)
      edges()
      user:xdotool "mousemove 70 10 click 1 click 4"
      assert.same({}, edges())
      assert.is_false(input.mouse:inside())
    end)

    it("takes only its own window's close as a wish to quit", function()
      user.desktop:ask_to_close(user.id)
      use(game)
      user:sync()
      host.pump()
      assert.is_true(input:poll())
      user.desktop:ask_to_close(user.id)
      rig.eventually("the wish to quit", function()
        host.pump()
        return not input:poll()
      end)
    end)

    it("does not turn to the other when its own is gone, and then refuses that handle", function()
      use(game)
      host.close_window(game)
      use(editor)
      user:play "+w -w"
      assert.same({}, edges())
      assert.is_nil(input:window())
      assert.same(
        { nil, "the window is not one that SDL has open" },
        { latch.attach { window = game } }
      )
    end)

    it("leaves the window open as it closes", function()
      input:close()
      assert.equal(game, select(3, rig.attach({ window = game }):window()))
    end)
  end)

  describe("after a button was let go over another window", function()
    before_each(function()
      input = rig.attach()
      user:point(100, 50)
      user:play "+1"
      switch_focus(false)
      user:point(700, 50)
      user:play "-1"
      edges()
      switch_focus(true)
      user:point(100, 50)
      host.sleep(0.02) -- SDL passes over a click within 10 ms of the focus
      edges()
    end)

    it("sees its next click between two polls", function()
      user:play "+1 -1"
      assert.same({ "+mouse:left", "-mouse:left" }, edges())
    end)

    it("sees its next press before it comes up", function()
      user:play "+1"
      assert.same({ "+mouse:left" }, edges())
      user:play "-1"
      assert.same({ "-mouse:left" }, edges())
    end)
  end)

  it("has the server's times", function()
    input = rig.attach()
    user:play "+a -a"
    edges()
    user:play "+w -w"
    host.sleep(0.1)
    edges()
    assert.is_true(input:time() - rig.listed(input, "press")[1].time > 0.09)
  end)

  it("presses nothing that a pad holds in its very first update", function()
    input = rig.attach()
    local pad = pads.plug "First"
    pad:button("a", true)
    pad:axis("righttrigger", 32767)
    assert.same({}, rig.edges(input))
    assert.same({}, edges())
    assert.equal(1, input.pads[1]:raw "righttrigger")
  end)

  it("takes a pad that the host maps later", function()
    input = rig.attach()
    local wheel = pads.plug("Wheel", 0x1234, 0x5678, true)
    edges()
    assert.is_false(input.pads[1]:connected())
    host.add_mapping(wheel:guid() .. ",Wheel,a:b0,")
    rig.eventually("the pad", function()
      edges()
      return input.pads[1]:connected()
    end)
  end)

  for _, order in ipairs { "before", "after" } do
    it("gives window units under a logical size that was set " .. order .. " it", function()
      if order == "after" then input = rig.attach() end
      local window = user.window
      host.render(window, 160, 90)
      rig.afterwards(function()
        host.close_window(window)
      end)
      if order == "before" then input = rig.attach() end
      user:sync()
      user:point(101, 203)
      edges()
      user:point(141, 223)
      user:play "+1"
      assert.same({ "click 35 40" }, host.pump())
      input:poll()
      assert.same({ 141, 223 }, { input.mouse:position() })
      assert.same({ 40, 20 }, { input.mouse:vector "motion" })
    end)
  end

  describe("when the host quits SDL", function()
    local function assert_all_cancelled()
      local ended = rig.edges(input)
      table.sort(ended)
      assert.same({ "!key:a", "!pad:south" }, ended)
    end

    before_each(function()
      input = rig.attach()
      local pad = pads.plug "First"
      edges()
      pad:button("a", true)
      pushed.key("A", true)
      assert.same({ "+key:a", "+pad:south" }, edges())
      input.pads[1]:rumble(1, 1, 1000)
      host.quit()
    end)

    it("cancels everything, answers every call, and does not start SDL", function()
      assert.is_false(input.pads[1]:led(1, 1, 1))
      input.pads[1]:rumble(0.5, 0.5, 1)
      input:text_input(true)
      assert.equal("", input:clipboard())
      assert_all_cancelled()
      assert.is_false(input.pads[1]:connected())
      assert.is_nil(input:window())
      input:wait(0.001)
      assert.same({ false, false }, { host.running() })
    end)

    it("joins again after the next start", function()
      start_host()
      pads.plug "First"
      assert_all_cancelled()
      rig.await_focus(input, true, host.pump)
      user:play "+w -w"
      assert.same({ "+key:w", "-key:w" }, edges())
      assert.equal("First", input.pads[1]:name())
    end)

    it("does not shut the new SDL down as it closes", function()
      start_host()
      input:close()
      local pad = pads.plug "First"
      local later = rig.attach()
      later:poll()
      pad:button("a", true)
      assert.same({ "pad 0" }, host.pump())
    end)
  end)
end)

describe("a C engine", function()
  it("loses no tap from another thread, and survives lua_close under a stream of them", function()
    local build = assert(package.searchpath("spec_host", package.cpath)):match "^(.*)/"
    -- ThreadSanitizer cannot start under the widest randomisation of addresses.
    local output = rig.run(("setarch -R '%s/threaded_host'"):format(build))
    assert.equal("5000 of 5000\n5000 of 5000\n", output)
  end)
end)
