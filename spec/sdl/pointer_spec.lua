local host = require "spec_host"
local pushed = require "spec_pushed"
local rig = require "spec.sdl.rig"

describe("a mouse under X11", function()
  local user, input

  local function position()
    input:poll()
    return { input.mouse:position() }
  end

  before_each(function()
    user = rig.user()
    input = user:open()
  end)

  after_each(rig.clean_up)

  it("has a position once it has been over the window, and says when it leaves", function()
    assert.same({}, position())
    user:point(100, 50)
    assert.same({ 100, 50 }, position())
    assert.is_true(input.mouse:inside())
    user:point(112, 47)
    input:poll()
    assert.same({ 12, -3 }, { input.mouse:vector "motion" })
    user:point(700, 50)
    input:poll()
    assert.is_false(input.mouse:inside())
  end)

  it("names its five buttons", function()
    user:point(100, 50)
    for number, name in pairs { "left", "middle", "right", [8] = "x1", [9] = "x2" } do
      user:play(("+%d -%d"):format(number, number))
      assert.same({ "+mouse:" .. name, "-mouse:" .. name }, rig.edges(input))
    end
  end)

  it("has further buttons, up to the sixteenth", function()
    user:point(100, 50)
    user:play "+10 -10"
    assert.same({ "+mouse:button6", "-mouse:button6" }, rig.edges(input))
    for number = 7, 17 do -- Xvfb's mouse has no more
      pushed.button(number, true)
      local expected = number <= 16 and "+mouse:button" .. number or nil
      assert.same({ expected }, rig.edges(input))
    end
  end)

  it("counts the wheel towards the player and to the right", function()
    user:point(100, 50)
    user:play "+4 -4 +4 -4 +4 -4 +7 -7"
    input:poll()
    assert.same({ 1, -3 }, { input.mouse:vector "wheel" })
    assert.equal(3, input.mouse:press_count "wheel.up")
    assert.is_false(input.mouse:down "wheel.up")
  end)

  it("sees the next click of a button that was let go over another window", function()
    user:point(100, 50)
    user:play "+1"
    user:look_away()
    assert.same({ "+mouse:left", "!mouse:left" }, rig.await_focus(input, false))
    user:point(700, 50)
    user:play "-1"
    user:come_back()
    user:point(100, 50)
    user:play "+1"
    assert.same({ "+mouse:left" }, rig.await_focus(input, true))
    user:play "-1"
    assert.same({ "-mouse:left" }, rig.edges(input))
  end)

  it("keeps a confined pointer in the window until it is freed", function()
    user:point(100, 50)
    input:poll()
    input.mouse:mode "confined"
    user:xdotool "mousemove_relative 800 0"
    assert.same({ 639, 50 }, position())
    assert.is_true(input.mouse:inside())
    input.mouse:mode "free"
    user:sync()
    user:xdotool "mousemove_relative 100 0"
    input:poll()
    assert.is_false(input.mouse:inside())
  end)

  it("gives a locked pointer motion past the window's edge, and no new position", function()
    user:point(100, 50)
    input:poll()
    input.mouse:mode "locked"
    user:sync()
    input:poll()
    for _ = 1, 3 do
      user:xdotool "mousemove_relative 150 20 mousemove_relative 151 21"
      assert.same({ 100, 50 }, position())
      assert.same({ 301, 41 }, { input.mouse:vector "motion" })
      user:sync()
    end
  end)

  it("frees a pointer where it was locked", function()
    user:point(100, 50)
    input:poll()
    input.mouse:mode "locked"
    user:sync()
    user:xdotool "mousemove_relative 180 120"
    input:poll()
    input.mouse:mode "free"
    user:sync()
    assert.same({ 100, 50 }, position())
    assert.is_false(input.mouse:moved())
    user:xdotool "mousemove_relative 5 0"
    assert.same({ 105, 50 }, position())
    assert.same({ 5, 0 }, { input.mouse:vector "motion" })
  end)

  it("is warped with no motion, and moves on from there", function()
    input:viewport { width = 320, height = 180, fit = "letterbox" }
    user:point(100, 50)
    input:poll()
    for x = 10, 30, 10 do
      assert.is_true(input.mouse:warp(x, 100))
    end
    user:sync()
    assert.same({ 30, 100 }, position())
    assert.is_false(input.mouse:moved())
    assert.same({}, rig.listed(input))
    user:xdotool "mousemove_relative 6 0"
    assert.same({ 33, 100 }, position())
    assert.same({ 6, 0 }, { input.mouse:vector "motion" })
  end)

  it("keeps a click from before a warp at its own place, and counts no jump as motion", function()
    user:point(100, 50)
    input:poll()
    user:xdotool "mousemove_relative 2 0 click 1"
    input.mouse:warp(400, 300)
    user:sync()
    assert.same({ 400, 300 }, position())
    assert.equal(102, rig.listed(input, "press")[1].x)
    assert.is_true(math.abs((input.mouse:vector "motion")) <= 2)
  end)

  it("keeps positions logical through a resize", function()
    input:viewport { width = 320, height = 180, fit = "letterbox" }
    user:point(320, 180)
    assert.same({ 160, 90 }, position())
    user:xdotool "windowsize WINDOW 640 600"
    user:point(320, 100)
    assert.same({ 160, -10 }, position())
    assert.same({ 640, 600 }, { (input:window()), (select(2, input:window())) })
    assert.equal(1, #rig.listed(input, "resize"))
  end)
end)

describe("pushed pointer events", function()
  local input

  before_each(function()
    host.hint("SDL_VIDEODRIVER", "dummy")
    input = rig.open { window = { title = "Spec", width = 800, height = 400 } }
    input:poll()
  end)

  after_each(rig.clean_up)

  -- sdl2-compat rounds a pushed wheel.
  local on_sdl2 = host.is_compat() and pending or it

  on_sdl2("keep fractions of a notch", function()
    pushed.wheel(0.25, 0.5)
    input:poll()
    assert.same({ 0.25, -0.5 }, { input.mouse:vector "wheel" })
  end)

  it("give fingers small lasting ids, and positions in window units", function()
    local address = 0x7fff12345678
    pushed.finger("down", address, 0.25, 0.5)
    pushed.finger("move", address, 0.5, 0.25)
    input:poll()
    assert.same({ { id = 1, x = 400, y = 100 } }, input.touch:fingers())
    pushed.finger("up", address, 0.5, 0.25)
    pushed.finger("down", address, 0.125, 0.125)
    input:poll()
    assert.same({ { id = 2, x = 100, y = 50 } }, input.touch:fingers())
  end)

  it("pinch", function()
    pushed.finger("down", 7, 0.25, 0.5)
    pushed.finger("down", 8, 0.5, 0.5)
    pushed.finger("move", 8, 0.625, 0.5)
    input:poll()
    assert.near(1.5, input.touch:pinch(), 1e-9)
  end)

  it("make no click of a touch", function()
    pushed.motion(200, 200, 5, 5, true)
    pushed.button(1, true, true)
    pushed.finger("down", 7, 0.25, 0.5)
    input:poll()
    assert.equal(1, input.touch:press_count "any")
    assert.is_false(input.mouse:pressed "left")
    assert.is_false(input.mouse:moved())
  end)

  for name, device in pairs { mouse = -1, pen = -2 } do
    it("make no touch of a " .. name .. "'s click", function()
      pushed.button(1, true)
      pushed.finger("down", 7, 0.25, 0.5, device)
      assert.same({ "+mouse:left" }, rig.edges(input))
      assert.same({}, input.touch:fingers())
    end)
  end

  it("cancel a finger that lands again without having lifted", function()
    pushed.finger("down", 7, 0.25, 0.5)
    pushed.finger("down", 7, 0.5, 0.5)
    assert.same({ "+touch:any", "!touch:any", "+touch:any" }, rig.edges(input))
    assert.same({ { id = 2, x = 400, y = 200 } }, input.touch:fingers())
  end)
end)
