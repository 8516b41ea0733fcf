local devices = require "spec.love.devices"
local game = require "spec.love.game"
local latch = require "latch"
local words = require "spec.support.words"

describe("attached to LÖVE", function()
  local input

  before_each(function()
    love.keyboard.setTextInput(false) -- An earlier check may have left it on.
    input = game.attach()
  end)

  after_each(function()
    input:close()
  end)

  local function edges(commands)
    local lines = {}
    for _, line in ipairs(game.play(input, commands)) do
      lines[#lines + 1] = line:find "^[-+!]" and line or nil
    end
    return table.concat(lines, " ")
  end

  it("an input takes the way that was meant", function()
    assert.equal(game.is_fed and 2 or 3, select("#", input:window()))
    assert.same({ 640, 360 }, { unpack({ input:window() }, 1, 2) })
  end)

  it("an input starts with what is there, and no event", function()
    local second = assert(latch.attach())
    assert.same({}, game.frame(second))
    assert.same({ 100, 100 }, { second.mouse:position() })
    assert.is_true(second:focused())
    second:close()
  end)

  it("each key of a keyboard has its name", function()
    local expected, codes = {}, {}
    local names = words [[escape 1 2 3 4 5 6 7 8 9 0 minus equals backspace tab q w e r t y u i o p
      leftbracket rightbracket return lctrl a s d f g h j k l semicolon apostrophe grave lshift
      backslash z x c v b n m comma period slash rshift kpmultiply lalt space _ f1 f2 f3 f4 f5 f6
      f7 f8 f9 f10 _ scrolllock kp7 kp8 kp9 kpminus kp4 kp5 kp6 kpplus kp1 kp2 kp3 kp0 kpperiod _ _
      nonusbackslash f11 _ _ _ _ _ _ _ _ kpenter rctrl kpdivide printscreen ralt _ home up pageup
      left right end down pagedown insert delete]]
    for place, name in ipairs(names) do
      if name ~= "_" then
        codes[#codes + 1] = ("%03d"):format(place + 8)
        expected[#expected + 1] = ("+key:%s -key:%s"):format(name, name)
      end
    end
    assert.equal(table.concat(expected, " "), edges("key --delay 1 " .. table.concat(codes, " ")))
  end)

  it("the game gets every event too, through callbacks that it sets at any time", function()
    local seen = {}
    love.keypressed = function(key)
      seen[#seen + 1] = key
    end
    finally(function()
      love.keypressed = nil
    end)
    assert.equal("+key:a -key:a", edges "key a")
    assert.same({ "a", "f12" }, seen)
  end)

  it("a held key repeats for latch, and for the game only if it asks", function()
    local presses = 0
    love.keypressed = function(key)
      presses = presses + (key == "a" and 1 or 0)
    end
    finally(function()
      love.keypressed = nil
      love.keyboard.setKeyRepeat(false)
      game.play(input, "keyup a")
    end)
    game.xdotool "keydown a"
    assert.equal("+key:a", game.frames_until(input, "*key:a")[1])
    assert.same({ 1, false }, { presses, love.keyboard.hasKeyRepeat() })
    love.keyboard.setKeyRepeat(true)
    game.frames_until(input, "*key:a")
    assert.is_true(presses > 1)
  end)

  it("a release is seen though the game clears its events", function()
    assert.equal("+key:lshift", edges "keydown 50")
    game.xdotool "keyup 50"
    game.frames_until(input, function()
      love.event.clear()
      return not input.keyboard:down "lshift"
    end)
  end)

  it("a loss of focus cancels what is held, and its return presses nothing", function()
    assert.equal("+key:lshift +key:lalt", edges "keydown 50 keydown 64")
    game.xdotool "windowfocus ROOT"
    local lines = game.frames_until(input, "blur")
    table.sort(lines)
    assert.same({ "!key:lalt", "!key:lshift", "blur" }, lines)
    game.xdotool "windowfocus WINDOW"
    assert.same({ "focus" }, game.frames_until(input, "focus"))
    assert.equal("", edges "keyup 64 keyup 50")
  end)

  it("a new layout changes the labels", function()
    finally(function()
      os.execute "setxkbmap us"
    end)
    os.execute "setxkbmap fr"
    local lines = table.concat(game.play(input, "key 25"), " ")
    assert.matches("layout.* %+key:w %-key:w$", lines)
    assert.equal("Z", input:label "key:w")
  end)

  it("each mouse button has its name, and the wheel its direction", function()
    local expected = "+left -left +middle -middle +right -right +x1 -x1 +x2 -x2"
    assert.equal(expected, (edges("click 1 click 2 click 3 click 8 click 9"):gsub("mouse:", "")))
    game.xdotool "click 5"
    game.frames_until(input, "wheel mouse:wheel")
    assert.same({ 0, 1 }, { input.mouse:vector "wheel" })
  end)

  it("a mouse has buttons up to the sixteenth", function()
    assert.equal("+mouse:button6 -mouse:button6", edges "click 10")
    devices.click(16)
    devices.click(17)
    assert.same({ "+mouse:button16", "-mouse:button16" }, game.frame(input))
  end)

  it("the pointer moves, and leaves", function()
    game.xdotool "mousemove --window WINDOW 130 90"
    assert.same({ "move mouse:motion" }, game.frames_until(input, "move mouse:motion"))
    assert.same({ 130, 90 }, { input.mouse:position() })
    assert.same({ 30, -10 }, { input.mouse:vector "motion" })
    game.play(input, "mousemove 1270 1000")
    assert.is_false(input.mouse:inside())
  end)

  it("a warp moves the cursor, and is no motion", function()
    assert.is_true(input.mouse:warp(300, 200))
    game.frame(input)
    assert.same({}, game.play(input, "sleep 0"))
    assert.same({ 300, 200 }, { input.mouse:position() })
    game.xdotool "mousemove_relative 5 0"
    game.frames_until(input, "move mouse:motion")
    assert.same({ 305, 200 }, { input.mouse:position() })
    assert.same({ 5, 0 }, { input.mouse:vector "motion" })
  end)

  it("a locked pointer gives motion and stays, until the input closes", function()
    assert.equal("locked", input.mouse:mode "locked")
    game.play(input, "sleep 0")
    assert.is_true(love.mouse.getRelativeMode())
    game.xdotool "mousemove_relative 7 0"
    game.frames_until(input, "move mouse:motion")
    assert.is_true(input.mouse:vector "motion" > 0)
    assert.same({ 100, 100 }, { input.mouse:position() })
    input:close()
    assert.is_false(love.mouse.getRelativeMode())
  end)

  it("a pointer is freed where it was locked", function()
    input.mouse:mode "locked"
    game.play(input, "sleep 0")
    game.xdotool "mousemove_relative 180 120"
    game.frames_until(input, "move mouse:motion")
    input.mouse:mode "free"
    assert.same({}, game.play(input, "sleep 0"))
    game.play(input, "mousemove_relative 5 0")
    assert.same({ 105, 100 }, { input.mouse:position() })
  end)

  it("a finger that the system took away is cancelled as it lands again", function()
    devices.finger("down", 1, 0.25, 0.5)
    devices.finger("down", 1, 0.5, 0.5)
    devices.finger("up", 1, 0.5, 0.5)
    assert.same({ "+touch:any", "!touch:any", "+touch:any", "-touch:any" }, game.frame(input))
  end)

  it("fingers are seen, and the clicks that are made of them are not", function()
    devices.finger("down", 2, 0.25, 0.5)
    devices.touch_click()
    devices.finger("down", 1, 0.5, 0.5)
    devices.finger("move", 2, 0.125, 0.25)
    game.frame(input)
    local fingers = { { id = 1, x = 80, y = 90 }, { id = 2, x = 320, y = 180 } }
    assert.same(fingers, input.touch:fingers())
    assert.is_false(input.mouse:pressed "left")
    devices.finger("up", 2, 0, 0)
    devices.finger("up", 1, 0, 0)
    game.frame(input)
    assert.same({}, input.touch:fingers())
    assert.equal(1, input.touch:release_count "any")
  end)

  it("text comes while it is on, and a game that had it on keeps it", function()
    input:text_input(true, { x = 10, y = 10, width = 100, height = 20 })
    game.frame(input)
    assert.is_true(love.keyboard.hasTextInput())
    local typed = table.concat(game.play(input, "type Hi"), ","):gsub("[-+]key:%w+,?", "")
    assert.equal("text H,text i,", typed)
    input:text_input(false)
    game.frame(input)
    assert.is_false(love.keyboard.hasTextInput())
    love.keyboard.setTextInput(true)
    input:text_input(true)
    game.frame(input)
    input:close()
    assert.is_true(love.keyboard.hasTextInput())
  end)

  it("a composition is pending text", function()
    input:text_input(true)
    game.frame(input)
    devices.compose("にほ", 1)
    assert.same({ "compose" }, game.frame(input))
    assert.same({ "にほ", 1 }, { input.keyboard:composition() })
  end)

  it("the clipboard is the system's", function()
    assert.is_true(input:clipboard "from latch")
    assert.equal("from latch", love.system.getClipboardText())
    love.system.setClipboardText "from LÖVE"
    assert.equal("from LÖVE", input:clipboard())
  end)

  it("a new mode is a new size", function()
    finally(function()
      love.window.setMode(640, 360)
    end)
    love.window.setMode(800, 400)
    game.frames_until(input, function()
      return input:window() == 800
    end)
    assert.equal(400, (select(2, input:window())))
  end)

  it("a frame does not ask for the window's mode, which waits for the window system", function()
    local get_mode = spy.on(love.window, "getMode")
    finally(function()
      get_mode:revert()
    end)
    assert.equal("+key:a -key:a", edges "key a")
    assert.spy(get_mode).was_not_called()
  end)

  it("a new window has the text input and the locked pointer of the last", function()
    input:text_input(true)
    input.mouse:mode "locked"
    game.frame(input)
    love.window.close()
    love.window.setMode(640, 360)
    game.play(input, "windowfocus WINDOW")
    assert.matches("text a", table.concat(game.play(input, "key a"), ","))
    assert.is_true(love.mouse.getRelativeMode())
  end)

  it("closing the window is a wish to quit, and love.event.quit is not", function()
    love.event.quit()
    assert.same({}, game.frame(input))
    devices.close_window()
    game.pump()
    assert.same({ false, "quit" }, { input:poll() })
  end)

  it("events that the game makes up badly are left to the game", function()
    love.event.push("keypressed", "a")
    love.event.push("keypressed", "a", "no such key")
    love.event.push("mousemoved", 0 / 0, 1, 1, 1)
    love.event.push("textinput", "\255")
    assert.same({ "keypressed", "keypressed", "mousemoved", "textinput" }, game.pump())
    assert.same({}, game.frame(input))
  end)

  it("an input that is collected gives back text input", function()
    local function forget_one()
      local forgotten = assert(latch.attach())
      forgotten:text_input(true)
      forgotten:poll()
    end
    forget_one()
    assert.is_true(love.keyboard.hasTextInput())
    jit.flush()
    require "spec.support.collect"()
    assert.equal("+key:a -key:a", edges "key a")
    assert.is_false(love.keyboard.hasTextInput())
  end)

  it("a mistake is raised at the game's line", function()
    input:close()
    require("spec.support.game").raises("attempt to use a closed input", function()
      input:poll()
    end)
  end)
end)
