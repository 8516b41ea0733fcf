-- The files beside this one are frozen. A later release adds its own, and keeps reading these.
local latch = require "latch"
local readfile = require("pl.utils").readfile
local support = require "spec.support.game"
local listed, near = support.listed, support.near

describe("settings of format 1", function()
  it("load, with every option and every named source", function()
    local actions = {
      crouch = "key:c",
      dash = "key:x",
      jump = "key:space",
      look = "mouse:motion",
      turn = "pad:leftstick.x",
    }
    local text = readfile "spec/samples/settings-1.ini"
    for name in text:gmatch "names%d+" do
      actions[name] = { type = "button" }
    end
    local player = support.new({ actions = actions }).player
    assert.same({}, player:load_file "spec/samples/settings-1.ini")
    assert.same({}, player:bindings "crouch")
    assert.same(
      { "key:j", "key:ctrl+shift+char:,", "key:alt+mouse:x1", "char:é", "key:code250" },
      player:bindings "jump"
    )
    assert.same({ "key:q" }, player:bindings("turn.negative", "keyboard"))
    assert.same({ 0.5, 0.25 }, player:get("jump", "repeats"))
    assert.equal(0.00001, player:get("look", "scale"))
    assert.equal("axial", player:get("look", "shape"))
    assert.is_true(player:get("jump", "toggle"))
    assert.equal(text, player:save())
  end)

  it("load the calibrations of a model, a twin, a guessed pedal and a pad", function()
    local path, game = "spec/samples/settings-1-calibration.ini", support.new {}
    assert.same({}, game.player:load_file(path))
    assert.equal(readfile(path), game.player:save())
    for product, position in ipairs { 0.45, -0.25, 0.3 } do
      game.fake:plug_joystick({ vendor = 1, product = product }):move("axis1", position)
    end
    game.frame()
    local joysticks = game.input.joysticks
    near({ 0.5, -0.5 }, joysticks[1]:raw "axis1", (joysticks[2]:raw "axis1"))
    near({ 0.5 }, joysticks[3]:raw "axis1.falling")
  end)
end)

describe("a recording of format 1", function()
  it("plays", function()
    local input, note = assert(latch.replay "spec/samples/recording-1.rec")
    local keyboard, mouse, pad = input.keyboard, input.mouse, input.pads[1]
    local function events(filter, ...)
      return table.concat(listed(input:events(filter), ...), ", ")
    end
    input:text_input(true)
    assert.equal("seed 42", note)

    assert.is_true(input:poll())
    near({ 1.02, 640, 360 }, input:time(), input:window())
    assert.same({ "Sample pad", "playstation" }, { pad:name(), pad:kind() })
    assert.equal(
      "1.005 press key:a true, 1.005 repeat key:a true, 1.015 release key:a true, "
        .. "1.015 release key:lctrl false",
      events({ "keyboard" }, "time", "kind", "source", "ctrl")
    )

    assert.is_true(input:poll())
    assert.equal(
      "move mouse:motion, move mouse:motion, wheel mouse:wheel, press mouse:left, "
        .. "press mouse:right, press mouse:middle, press mouse:x1, press mouse:x2, leave",
      events(nil, "kind", "source")
    )
    assert.same({ 100, 50.5 }, { mouse:position() })
    assert.same({ -300, 0.1 }, { mouse:vector "motion" })
    assert.same({ 0, -1 }, { mouse:vector "wheel" })

    assert.is_true(input:poll())
    assert.equal("press 3, move 3, release 3", events({ "touch" }, "kind", "id"))
    assert.same({ "é", "ni", 1 }, { keyboard:text(), keyboard:composition() })
    assert.same({ "Z", "pasted" }, { input:label "key:w", input:clipboard() })

    assert.is_true(input:poll())
    assert.equal(
      "south, east, west, north, back, guide, start, leftclick, rightclick, leftshoulder, "
        .. "rightshoulder, misc, paddle1, paddle2, paddle3, paddle4, touchpad, dpad.left, "
        .. "dpad.right, dpad.up, dpad.down, lefttrigger, righttrigger, leftstick, rightstick",
      (events(nil, "source"):gsub("pad:", ""))
    )
    assert.same({ 0.5, 0.1, 0.2 }, { pad:raw "righttrigger", pad:raw "rightstick" })

    assert.is_true(input:poll())
    assert.same({ false, true, true }, { input:focused(), mouse:cancelled "x2", pad:down "south" })

    assert.same({ false, "quit" }, { input:poll() })
    near({ 2.1, 800, 600 }, input:time(), input:window())
    assert.same({ "Other pad", "nintendo" }, { pad:name(), pad:kind() })
    local steps = {}
    for seconds in input:steps() do
      steps[#steps + 1] = seconds
    end
    assert.same({ 0.02, 0.02, 0.02, 0.02 }, steps)
    assert.same({ false, "end" }, { input:poll() })
  end)

  it("tells its two pads apart", function()
    local input = assert(latch.replay "spec/samples/recording-1.rec")
    local seats = latch.seats(input, { controls = {}, keyboards = {} })
    repeat
    until not input:poll()
    assert.same({ "joined pad1", "lost pad1" }, listed(seats:update(), "kind", "device"))
    input:close()
  end)
end)

describe("a recording of format 2", function()
  it("plays its state, its events, the platform's answers and the end of a Controls", function()
    local input, note = assert(latch.replay "spec/samples/recording-2.rec")
    local pad, chat = input.pads[1], input:controls { contexts = { chat = { text = true } } }
    chat:push "chat"
    assert.same({ "seed 2", true }, { note, input.keyboard:down "a" })
    assert.same(
      { "A pad whose name is longer than one piece", "playstation" },
      { pad:name(), pad:kind() }
    )
    near({ 1, 640, 360 }, input:time(), input:window())
    near({ 0.5, -0.25 }, pad:raw "leftstick")

    assert.is_true(input:poll())
    assert.same({
      "press mouse:x2 true",
      "release mouse:x2 true",
      "text é true",
      "press pad:dpad.up true",
      "release pad:dpad.up true",
      "move pad:righttrigger 0.75 true",
      "press pad:righttrigger true",
      "press touch:any 7 true",
    }, listed(input:events(), "kind", "source", "text", "raw_x", "id", "ctrl"))
    assert.same({ true, "pasted" }, { input:clipboard "other", input:clipboard() })
    assert.same({ true, false }, { pad:led(1, 0, 0), input.pads[2]:led(1, 0, 0) })

    assert.same({ false, "quit" }, { input:poll() })
    assert.same({ "", false }, { input.keyboard:text(), pad:connected() })
    near({ 1.2, 0, 1.5 }, input:time(), input.mouse:vector "wheel")
    assert.same({ false, "end" }, { input:poll() })
    chat:close()
  end)

  it("plays stand-ins, and the key behind one that worked an action", function()
    local input = assert(latch.replay "spec/samples/recording-2-stand-ins.rec")
    input:text_input(true)
    input:poll()
    assert.same({
      "press key:code232",
      "release key:code232",
      "text x",
      "press key:w",
      "release key:w",
      "text x",
    }, listed(input:events(), "kind", "source", "text"))
    input:close()
  end)
end)

local function packed_in(path)
  local strings = {}
  for line in io.lines(path) do
    strings[#strings + 1] = line:gsub(" ?(%x%x)", function(digits)
      return string.char(tonumber(digits, 16))
    end)
  end
  return strings
end

describe("packed steps of format 1", function()
  local NAMES = { "jump", "move", "move.left", "move.right", "move.up", "move.down" }
  local game, strings

  before_each(function()
    game = support.new {
      actions = {
        jump = "key:space",
        look = "mouse:motion",
        move = { right = "key:d", up = "key:w" },
        turn = { "pad:leftstick.x", deadzone = 0 },
        zoom = "mouse:wheel.y",
      },
    }
    strings = packed_in "spec/samples/packed-1.hex"
  end)

  it("drive a track", function()
    local track = game.player:track()
    local function advance(number)
      track:advance(strings[number])
      return support.edges_of(track, NAMES)
    end
    assert.equal("eb77bf72", track:layout())
    assert.same({}, advance(1))
    assert.same({ "jump pressed x2", "jump released" }, advance(2))
    near({ 1, -1, 1.5, -2 }, track:value "jump", track:value "zoom", track:vector "look")
    assert.same(
      { "jump released", "move pressed", "move.right pressed", "move.up pressed" },
      advance(3)
    )
    near({ 0, 0.5, 0 }, track:value "zoom", track:vector "look")
    near({ -32 / 127, 0.7071, -0.7071 }, track:value "turn", track:vector "move")
    assert.same({ "move cancelled", "move.right cancelled", "move.up cancelled" }, advance(4))
  end)

  it("drive a track whose hz and scale are not the usual ones", function()
    local actions = {
      jump = "key:space",
      look = "mouse:motion",
      move = "pad:leftstick",
      turn = { "pad:leftstick.x", scale = 127 },
      zoom = "mouse:wheel.y",
    }
    local track = support.new({ actions = actions }, { hz = 30 }).player:track()
    track:advance(strings[3])
    near({ -32 }, track:value "turn")
  end)

  it("give a track a pointer and the origin of a button, and are what is packed", function()
    local aim = { "mouse:position", bounds = { -100, 0, 400, 200 } }
    game = support.new { actions = { aim = aim, pick = { "mouse:left", at = "aim" } } }
    local track, fake = game.player:track(), game.fake
    strings = packed_in "spec/samples/packed-1-pointer.hex"
    local function advance(number)
      game.step()
      assert.equal(strings[number], game.player:pack())
      track:advance(strings[number])
      return support.edges_of(track, { "pick" })
    end
    assert.equal("06c9fb57", track:layout())
    assert.same({}, advance(1))
    near({ 100, 100 }, track:vector "aim")
    assert.is_nil(track:origin "pick")
    fake:point(10.5, 20.25)
    fake:press "mouse:left"
    fake:point(-30, 150)
    assert.same({ "pick pressed" }, advance(2))
    local snapshot = track:snapshot()
    fake:release "mouse:left"
    fake:click(7, 8)
    assert.same({ "pick pressed", "pick released x2" }, advance(3))
    near({ 7, 8 }, track:origin "pick")
    track:restore(snapshot)
    near({ -30, 150 }, track:vector "aim")
    near({ 10.5, 20.25 }, track:origin "pick")
  end)

  it("are what a Controls packs", function()
    local fake, pad = game.fake, game.fake:plug()
    local function packs(number)
      game.step()
      assert.equal(strings[number], game.player:pack())
    end
    packs(1)
    fake:tap "key:space"
    fake:press "key:space"
    fake:motion(1.5, -2)
    fake:wheel(0, -1)
    packs(2)
    fake:release "key:space"
    fake:press "key:d"
    fake:press "key:w"
    fake:motion(0.5, 0)
    pad:move("leftstick", -0.25, 0)
    packs(3)
    fake:focus(false)
    packs(4)
  end)
end)
