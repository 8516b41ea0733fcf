local desktop = require "spec_desktop"
local host = require "spec_host"
local pads = require "spec_pads"
local pushed = require "spec_pushed"
local rig = require "spec.sdl.rig"

describe("latch.open", function()
  after_each(rig.clean_up)

  it("gives nil and a message for a window with no display, and leaves nothing running", function()
    local output = rig.without_display [[
      print(require("latch").open { window = { title = "Spec", width = 64, height = 64 } })
      print(require("spec_host").running())
    ]]
    assert.matches("nil\tcannot open a window: no display[^\n]*\nfalse\tfalse\n$", output)
  end)

  it("reads pads with no window and no display, and counts as focused", function()
    local output = rig.without_display [[
      local input <close> = assert(require("latch").open {})
      local pad = require("spec_pads").plug "First"
      input:poll()
      pad:button("a", true)
      input:poll()
      print(input.pads[1]:pressed "south", input:focused(), input:window())
    ]]
    assert.equal("true\ttrue\tnil\n", output)
  end)

  it("counts as focused under a dummy driver that was asked for", function()
    host.hint("SDL_VIDEODRIVER", "dummy")
    local input = rig.open { window = { title = "Spec", width = 64, height = 64 } }
    local pad = pads.plug "First"
    input:poll()
    pad:button("a", true)
    assert.same({ "+pad:south" }, rig.edges(input))
    assert.is_true(input:focused())
  end)

  it("leaves signals alone", function()
    rig.user():open()
    assert.is_true(host.can_be_terminated())
  end)

  it("says once that the window is asked to close", function()
    local user = rig.user()
    local input = user:open()
    user.desktop:ask_to_close(user.id)
    user:sync()
    assert.same({ false, "quit" }, { input:poll() })
    assert.equal(1, #rig.listed(input, "quit"))
    assert.is_true(input:poll())
  end)

  it("reads a window that another library opens later, and outlives it", function()
    local user, input = rig.user(), rig.open()
    host.start "x11"
    user:use(host.open_window(300, 200))
    rig.await_focus(input, true)
    user:play "+w"
    assert.same({ "+key:w" }, rig.edges(input))
    assert.equal(300, (input:window()))
    assert.is_false(host.text_input())
    host.close_window(user.window)
    assert.same({ "!key:w" }, rig.edges(input))
    assert.is_true(input:focused())
  end)

  it("cancels what is held as a window is destroyed, and reads the next one's keys", function()
    local user, input = rig.user(), rig.open()
    host.start "x11"
    user:use(host.open_window(300, 200))
    rig.await_focus(input, true)
    user:play "+lshift +a +s"
    input:poll()
    user:play "-s"
    host.pump()
    host.close_window(user.window)
    assert.same({ "-key:s", "!key:a", "!key:lshift" }, rig.edges(input))
    user:use(host.open_window(300, 200))
    assert.same({}, rig.await_focus(input, true))
    user:play "-a -lshift +w -w"
    assert.same({ "+key:w", "-key:w" }, rig.edges(input))
  end)

  it("has no window once that is destroyed, and has the next one", function()
    host.start "dummy"
    local input, window = rig.open(), host.open_window(320, 200)
    input:poll()
    assert.same({ 320, 200, window }, { input:window() })
    host.close_window(window)
    input:poll()
    assert.is_nil(input:window())
    assert.same({}, rig.listed(input, "resize"))
    window = host.open_window(320, 200)
    input:poll()
    assert.same({ 320, 200, window }, { input:window() })
  end)

  it("gives two inputs every event, and closing one does not harm the other", function()
    local user, other = rig.user(), rig.open()
    local input = user:open()
    input:text_input(true)
    other:text_input(true)
    user:play "+w -w"
    assert.same({ "+key:w", "-key:w" }, rig.edges(input))
    assert.same({ "+key:w", "-key:w" }, rig.edges(other))
    other:close()
    user:play "+a -a"
    assert.same({ "+key:a", "-key:a" }, rig.edges(input))
    assert.equal("a", input.keyboard:text())
    input:close()
    assert.same({ false, false }, { host.running() })
  end)

  it("keeps counts, levels and totals through a flood", function()
    local input, taps = rig.open(), 40000
    for _ = 1, taps do
      for _, down in ipairs { true, false } do
        pushed.key("A", down)
        pushed.button(1, down)
        pushed.finger(down and "down" or "up", 1, 0.5, 0.5)
      end
      pushed.motion(5, 5, 2, -1)
      pushed.wheel(0, 1)
    end
    pushed.key("A", true)
    input:poll()
    assert.equal(taps + 1, input.keyboard:press_count "a")
    assert.is_true(input.keyboard:down "a")
    assert.equal(taps, input.mouse:press_count "left")
    assert.is_false(input.mouse:down "left")
    assert.equal(taps, input.touch:press_count "any")
    assert.same({ 2 * taps, -taps }, { input.mouse:vector "motion" })
    assert.near(-taps, input.mouse:value "wheel.y", 1e-6)
  end)

  it("records play that replays with no display, giving the same answers", function()
    local game = [[
      local input = ...
      local player = input:controls {
        actions = {
          jump = { "key:space", "pad:south" },
          move = { "pad:leftstick", left = "key:a", up = "key:w" },
          look = { "mouse:motion" },
        },
      }
      local lines = {}
      local function note(clock)
        local x, y = player:vector "move"
        lines[#lines + 1] = ("%s %a %d %s %a %a %a %a %s\n"):format(clock, input:time(),
          player:press_count "jump", player:cancelled "move.up", player:duration "move.up", x, y,
          player:vector "look", input.mouse:position())
      end
      return function()
        if not input:poll() then return false end
        note "frame"
        for _ in input:steps() do note "step" end
        return true
      end, lines
    ]]
    local user, path = rig.user(), rig.file ""
    local input = rig.open { window = { title = "Spec", width = 640, height = 360 } }
    local pad = pads.plug "First"
    assert(input:record(path))
    local frame, lines = assert(load(game))(input)
    user:use(select(3, input:window()))
    for _, act in ipairs {
      { user.play, user, "+space -space +space -space +w" },
      { user.point, user, 10, 20 },
      { user.point, user, 40, 25 },
      { pad.axis, pad, "leftx", 20000 },
      { pad.button, pad, "a", true },
      { user.look_away, user },
    } do
      act[1](table.unpack(act, 2))
      input:wait()
      frame()
    end
    assert(input:close())
    local replayed = rig.without_display(([[
      local frame, lines = load(%q)((assert(require("latch").replay(%q))))
      while frame() do end
      io.write(table.concat(lines))
    ]]):format(game, path))
    assert.matches("^frame %S+ 2 false", replayed)
    assert.equal(table.concat(lines), replayed)
  end)
end)

describe("event times", function()
  after_each(rig.clean_up)

  -- Each tap is made before the pause that follows it begins, whatever the load.
  it("are those of the X server, not of the poll", function()
    local user = rig.user()
    local input = user:open()
    user:play "+a -a"
    input:poll()
    user:play "+w -w"
    host.sleep(0.1)
    input:poll()
    assert.is_true(input:time() - rig.listed(input, "press")[1].time > 0.09)
  end)

  it("never run backwards or ahead, whatever the server's clock does", function()
    local input = rig.open()
    local stamp, last_time = 2 ^ 32 - 500, 0
    local jumps = { 1, 7, 300, -3, -90000, 2 ^ 31, 2 ^ 31 - 1, 3600000, 0 }
    for frame = 1, 100 do
      for tap = 1, 4 do
        stamp = (stamp + jumps[frame * tap % #jumps + 1]) % 2 ^ 32
        pushed.key("A", true, stamp)
        pushed.key("A", false)
      end
      input:poll()
      assert.equal(4, input.keyboard:press_count "a")
      for event in input:events() do
        assert.is_true(event.time >= last_time and event.time <= input:time())
        last_time = event.time
      end
      last_time = input:time()
    end
  end)

  it("follow a server whose clock is not ours, across its wrap", function()
    local input = rig.open()
    local start = desktop.now()
    local function stamp_now()
      return math.floor((desktop.now() - start) * 1000 - 50) % 2 ^ 32
    end
    for _ = 1, 20 do
      pushed.key("W", false, stamp_now())
    end
    host.sleep(0.06)
    input:poll()
    local stamp = stamp_now()
    host.sleep(0.1)
    pushed.key("A", true, stamp)
    input:poll()
    assert.is_true(input:time() - rig.listed(input, "press")[1].time > 0.09)
  end)

  it("come from `wait` for a pad, which has no times of its own", function()
    local input = rig.open()
    local pad = pads.plug "First"
    input:poll()
    pad:button("a", true)
    local start = input:time()
    input:wait(0.2)
    host.sleep(0.1)
    input:poll()
    assert.is_true(input:time() - start >= 0.3)
    assert.is_true(input:time() - rig.listed(input, "press")[1].time > 0.09)
  end)
end)
