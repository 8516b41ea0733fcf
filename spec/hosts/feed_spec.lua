local Scratch = require "spec.support.scratch"
local latch = require "latch"
local support = require "spec.support.game"

local raises = support.raises

describe("a feed", function()
  local input, feed, player

  before_each(function()
    input, feed = latch.feed { window = { width = 640, height = 360 } }
    player = input:controls {
      actions = { jump = { "key:space", "pad:south" } },
      contexts = { chat = { text = true } },
    }
  end)

  local function requests()
    local list = {}
    for request in feed:requests() do
      list[#list + 1] = request
    end
    return list
  end

  local function plugged(options)
    local pad = feed:plug(options)
    input:poll()
    return pad, input.pads[pad.slot]
  end

  describe("takes what real hosts send:", function()
    it("axes that overshoot, but not those that were never scaled", function()
      local pad, device = plugged { has = { "touchpad", "gyro" } }
      local joystick = feed:plug_joystick { axes = { 1.0001 } }
      pad:move("leftstick", -32768 / 32767, 0)
      pad:move("lefttrigger", -0.001)
      pad:move("righttrigger", 1.001)
      pad:finger(1, 1.01, -0.01)
      pad:gyro(0, 0, 0, 30)
      joystick:move("axis2", -32768 / 32767)
      input:poll()
      assert.same(
        { -1, 0, 1 },
        { device:raw "leftstick", device:raw "lefttrigger", device:raw "righttrigger" }
      )
      assert.same({ { id = 1, x = 1, y = 0 } }, device:fingers())
      assert.same({ 1, -1 }, { input.joysticks[1]:raw "axis1", input.joysticks[1]:raw "axis2" })
      raises("x must be a number from -1 to 1, got -32768", function()
        pad:move("leftstick", -32768, 0)
      end)
    end)

    it("a minimised window, and one that is zoomed out", function()
      feed:resize(800, 600, 0.75)
      feed:resize(0, 0)
      input:poll()
      assert.same({ 800, 600 }, { input:window() })
    end)

    it("fingers with any number, a spun wheel, and a cursor past the text", function()
      input:text_input(true)
      feed:finger(-1, 10, 10)
      feed:finger(2 ^ 40, 20, 20)
      feed:lift(-1)
      feed:wheel(0, 5000)
      feed:compose("ab", 3)
      input:poll()
      assert.same({ 1, 20 }, { #input.touch:fingers(), input.touch:fingers()[1].x })
      assert.equal(1000, input.mouse:value "wheel.y")
      assert.same({ "ab", 2 }, { input.keyboard:composition() })
    end)

    it("the last events of a pad that has gone, which leave the next one alone", function()
      local gone = plugged()
      gone:unplug()
      local _, device = plugged()
      gone:press "south"
      gone:unplug()
      input:poll()
      assert.same({ true, false }, { device:connected(), device:down "south" })
    end)
  end)

  it("shows each tap to one frame and to one step", function()
    local on_frames, on_steps = 0, 0
    for taps = 0, 4 do
      for _ = 1, taps do
        feed:tap "key:space"
      end
      input:wait(1 / 60)
      input:poll()
      on_frames = on_frames + player:press_count "jump"
      assert.equal(taps, player:press_count "jump")
      for _ in input:steps() do
        on_steps = on_steps + player:press_count "jump"
      end
    end
    assert.same({ 10, 10 }, { on_frames, on_steps })
    assert.same({}, requests())
  end)

  it("dates an event to the call that reports it, on the real clock", function()
    feed:press "key:space"
    input:wait(0.02)
    feed:release "key:space"
    input:poll()
    assert.is_true(player:duration "jump" >= 0.02)
    assert.is_true(input:time() >= player:duration "jump")
    raises("a feed runs on the real clock", function()
      feed:advance(1)
    end)
  end)

  describe("with the host's own times", function()
    local HOST_NOW = 1.7e9

    local function times()
      input:poll()
      local list = {}
      for event in input:events() do
        list[#list + 1] = event.time
      end
      return list
    end

    it("dates each event as long ago as the host says, on any device, until the poll", function()
      local pad = plugged()
      input:wait(0.02)
      feed:at(HOST_NOW - 0.015, HOST_NOW)
      feed:press "key:space"
      pad:press "south"
      local pressed = times()
      assert.equal(pressed[1], pressed[2])
      assert.is_true(pressed[1] >= 0.005 and pressed[1] <= input:time() - 0.0149)
      local polled = input:time()
      input:wait(0.002)
      feed:release "key:space"
      assert.is_true(times()[1] >= polled + 0.002)
    end)

    it("keeps them between the last poll and now, and in their order", function()
      input:poll()
      local polled = input:time()
      feed:at(0, HOST_NOW)
      feed:press "key:a"
      feed:at(HOST_NOW + 60, HOST_NOW)
      feed:press "key:b"
      feed:at(0, HOST_NOW)
      feed:press "key:c"
      local pressed = times()
      assert.same({ polled, pressed[2], pressed[2] }, pressed)
      assert.is_true(input:time() < polled + 60)
    end)

    it("needs both times", function()
      raises("now must be a number", function()
        feed:at(1)
      end)
    end)
  end)

  it("asks once for the sum of the rumbles, and once for their end", function()
    local pad = plugged()
    player:rumble(0.25, 0, 30)
    player:rumble(0.25, 1, 50)
    local asked = requests()
    assert.is_true(asked[1].seconds > 0 and asked[1].seconds <= 30)
    asked[1].seconds = nil
    assert.same({ { kind = "rumble", pad = pad, low = 0.5, high = 1 } }, asked)
    input:poll()
    assert.same({}, requests())
    player:stop_rumble()
    assert.same({ { kind = "rumble", pad = pad, low = 0, high = 0, seconds = 0 } }, requests())
  end)

  it("gives a late host the whole of a short rumble", function()
    plugged()
    player:rumble(1, 1, 0.25)
    input:wait(0.25)
    assert.is_true(requests()[1].seconds > 0)
    input:poll()
    assert.equal(0, requests()[1].low)
  end)

  it("asks for a long rumble a minute at a time", function()
    plugged()
    player:rumble(1, 1, 1000)
    assert.equal(60, requests()[1].seconds)
    input:poll()
    assert.same({}, requests())
  end)

  it("gives no pad the rumble of the one that had its slot", function()
    local first = plugged()
    player:rumble(1, 1, 30)
    first:unplug()
    assert.same({}, requests())
    assert.equal(first.slot, feed:plug().slot)
    input:text_input(false)
    input:poll()
    assert.same({}, requests())
  end)

  it("grants the lights that the host says it can set", function()
    local _, plain = plugged()
    assert.same({ false, false }, { plain:led(1, 0, 0), plain:player(1) })
    assert.same({}, requests())
    local fed, pad = plugged { name = "Lit", led = true, player = true }
    assert.same({ true, true }, { pad:led(1, 0.5, 0), pad:player(3) })
    assert.same({
      { kind = "led", pad = fed, red = 1, green = 0.5, blue = 0 },
      { kind = "player", pad = fed, number = 3 },
    }, requests())
  end)

  it("asks for text input when a call or a context changes it", function()
    player:push "chat"
    input:poll()
    assert.same({ { kind = "text", on = true } }, requests())
    input:viewport { width = 320, height = 180 }
    local field = { x = 10, y = 20, width = 100, height = 8 }
    input:text_input(true, field)
    local placed = { kind = "text", on = true, x = 20, y = 40, width = 200, height = 16 }
    assert.same({ placed }, requests())
    input:text_input(true, field)
    player:pop()
    assert.same({}, requests())
    input:text_input(false)
    placed.on = false
    assert.same({ placed }, requests())
  end)

  it("asks for the latest mouse mode", function()
    input.mouse:mode "confined"
    assert.equal("locked", input.mouse:mode "locked")
    assert.same({ { kind = "mouse", mode = "locked" } }, requests())
  end)

  it("passes the clipboard both ways", function()
    input:clipboard(("copied "):rep(9))
    feed:clipboard(("pasted "):rep(9))
    collectgarbage()
    assert.equal(("pasted "):rep(9), input:clipboard())
    assert.same({ { kind = "clipboard", text = ("copied "):rep(9) } }, requests())
  end)

  it("allocates nothing in a frame with no request", function()
    local function frames()
      for _ = 1, 1000 do
        feed:tap "key:space"
        input:poll()
        for request in feed:requests() do
          error(request.kind)
        end
        input:skip()
      end
    end
    collectgarbage "stop"
    finally(function()
      collectgarbage "restart"
    end)
    frames()
    local before = collectgarbage "count"
    frames()
    assert.near(before, collectgarbage "count", 8)
  end)

  it("is replayed as it was played", function()
    local scratch = Scratch.new()
    finally(scratch.remove)
    local function frame(played)
      played:poll()
      local events = support.listed(played:events(), "kind", "source", "time")
      return { played:time(), played:clipboard(), events }
    end
    assert(input:record(scratch.path "fed.rec", nil, { text = true }))
    local frames = {}
    for number = 1, 3 do
      feed:tap "key:space"
      feed:clipboard("page " .. number)
      frames[number] = frame(input)
    end
    assert(input:close())
    local replay = assert(latch.replay(scratch.path "fed.rec"))
    assert.same(frames, { frame(replay), frame(replay), frame(replay) })
  end)

  it("refuses a mistake at the caller's line", function()
    raises("led must be a boolean", function()
      feed:plug { led = 1 }
    end)
    raises("text must be a string", function()
      feed:clipboard(5)
    end)
    raises("self must be a latch feed", function()
      feed.requests((select(2, latch.fake())))
    end)
    local next_request = feed:requests()
    input:close()
    raises("attempt to use a closed input", function()
      next_request()
    end)
  end)
end)
