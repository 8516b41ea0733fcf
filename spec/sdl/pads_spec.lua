local host = require "spec_host"
local latch = require "latch"
local pads = require "spec_pads"
local rig = require "spec.sdl.rig"
local support = require "spec.support.game"

local SWITCH_PRO = { 0x057e, 0x2009 }

local function tap(pad, button)
  pad:button(button, true)
  pads.update()
  pad:button(button, false)
  pads.update()
end

describe("a virtual pad", function()
  local input, pad, first

  before_each(function()
    input = rig.open()
    pad, first = pads.plug "First", input.pads[1]
    input:poll()
  end)

  after_each(rig.clean_up)

  it("connects late, with its name", function()
    assert.equal(1, #rig.listed(input, "connect"))
    assert.equal("First", first:name())
    assert.is_false(input.pads[2]:connected())
  end)

  it("is found by an input that starts after it", function()
    local later = rig.open()
    later:poll()
    assert.equal("First", later.pads[1]:name())
  end)

  it("gets its seat back in another slot, which a pad of another model does not", function()
    local seats = latch.seats(input, { controls = {} })
    local function changes()
      input:poll()
      return support.listed(seats:update(), "kind", "device")
    end
    tap(pad, "a")
    pad:unplug()
    assert.same({ "joined pad1", "lost pad1" }, changes())
    pads.plug "Second"
    assert.same({}, changes())
    pads.plug "First"
    assert.same({ "back pad2" }, changes())
  end)

  it("has each button under latch's name, and shows a tap between polls", function()
    for button, name in pairs {
      a = "south",
      b = "east",
      x = "west",
      y = "north",
      back = "back",
      start = "start",
      leftstick = "leftclick",
      rightstick = "rightclick",
      leftshoulder = "leftshoulder",
      rightshoulder = "rightshoulder",
      dpup = "dpad.up",
      dpdown = "dpad.down",
      dpleft = "dpad.left",
      dpright = "dpad.right",
      misc1 = "misc",
      paddle1 = "paddle1",
      paddle4 = "paddle4",
    } do
      tap(pad, button)
      assert.same({ "+pad:" .. name, "-pad:" .. name }, rig.edges(input))
    end
  end)

  it("reaches exactly 1 and -1, and its triggers rest at 0", function()
    assert.equal(0, first:raw "lefttrigger")
    pad:axis("leftx", 32767)
    pad:axis("righty", -32768)
    pad:axis("righttrigger", 32767)
    input:poll()
    assert.same({ 1, 0 }, { first:raw "leftstick" })
    assert.same({ 0, -1 }, { first:raw "rightstick" })
    assert.equal(1, first:raw "righttrigger")
    assert.equal(0, first:raw "lefttrigger")
  end)

  it("makes no false edge of a stick that turns a quarter in one update", function()
    pad:axis("leftx", 32767)
    input:poll()
    pad:axis("leftx", 0)
    pad:axis("lefty", 32767)
    input:poll()
    assert.equal(1, #rig.listed(input, "move"))
    assert.is_false(first:released "leftstick")
    assert.is_true(first:pressed "leftstick.down")
  end)

  it("cancels what it holds as it is unplugged", function()
    local player = input:controls { actions = { run = { "pad:leftstick.right" } } }
    pad:button("a", true)
    pad:axis("leftx", 32767)
    pad:axis("lefttrigger", 32767)
    input:poll()
    pad:unplug()
    assert.same({ "!pad:south", "!pad:lefttrigger" }, rig.edges(input))
    assert.same({ true, false }, { player:cancelled "run", player:released "run" })
    assert.same({ 0, 0 }, { first:raw "leftstick" })
    assert.is_false(first:connected())
  end)

  it("presses nothing that it holds as it arrives, while its axes follow", function()
    local second = pads.plug "Second"
    second:button("a", true)
    second:axis("leftx", 32767)
    assert.same({}, rig.edges(input))
    assert.same({}, rig.edges(input))
    assert.same({ 1, 0 }, { input.pads[2]:raw "leftstick" })
    assert.is_false(input.pads[2]:pressed "leftstick.right")
    second:button("a", false)
    pads.update()
    tap(second, "a")
    assert.same({ "+pad:south", "-pad:south" }, rig.edges(input))
  end)

  it("returns to its slot, whichever comes back first", function()
    local second = pads.plug "Second"
    input:poll()
    pad:unplug()
    second:unplug()
    pads.plug "Second"
    input:poll()
    assert.is_false(first:connected())
    assert.equal("Second", input.pads[2]:name())
    pads.plug "First"
    input:poll()
    assert.equal("First", first:name())
  end)

  it("waits for a slot when all sixteen are taken", function()
    for number = 2, 17 do
      pads.plug("Pad " .. number)
    end
    input:poll()
    assert.equal("Pad 16", input.pads[16]:name())
    pad:unplug()
    input:poll()
    assert.equal("Pad 17", first:name())
  end)

  it("takes no slot if it is a joystick but no pad", function()
    pads.plug("Wheel", 0, 0, true)
    pads.plug "Second"
    input:poll()
    assert.equal("Second", input.pads[2]:name())
    assert.is_false(input.pads[3]:connected())
  end)

  it("is of its maker's kind", function()
    pads.plug("Xbox", 0x045e, 0x028e)
    pads.plug("DualSense", 0x054c, 0x0ce6)
    pads.plug("Switch", table.unpack(SWITCH_PRO))
    input:poll()
    for slot, kind in ipairs { "generic", "xbox", "playstation", "nintendo" } do
      assert.equal(kind, input.pads[slot]:kind())
    end
  end)

  it("adds rumbles up, and ends each by itself", function()
    first:rumble(0.5, 0.25, 1000)
    assert.same({ 32768, 16384 }, { pad:motors() })
    first:rumble(0.25, 1, 0.5)
    assert.same({ 49151, 65535 }, { pad:motors() })
    input:wait(0.6)
    input:poll()
    assert.same({ 32768, 16384 }, { pad:motors() })
    first:stop_rumble()
    assert.same({ 0, 0 }, { pad:motors() })
  end)

  it("gets a rumble that its driver refused, if that is still due", function()
    pad:refuse(true)
    first:rumble(1, 0, 1000)
    first:rumble(0, 1, 0.01)
    input:wait(0.05)
    pad:refuse(false)
    assert.same({ 0, 0 }, { pad:motors() })
    input:wait(0.05)
    input:poll()
    assert.same({ 65535, 0 }, { pad:motors() })
  end)

  it("is still once its input has closed", function()
    rig.open()
    first:rumble(1, 1, 1000)
    input:close()
    assert.same({ 0, 0 }, { pad:motors() })
  end)

  it("shows a colour and a player's number", function()
    assert.is_true(first:led(1, 0.5, 0))
    assert.is_true(first:player(3))
    assert.same({ 255, 128, 0, 3 }, { pad:lights() })
    assert.is_false(input.pads[2]:led(1, 1, 1))
  end)
end)

describe("a pad without focus", function()
  local user, input, pad

  local function lose_focus_while_playing(options)
    user = rig.user()
    input = user:open(options)
    pad = pads.plug "First"
    input:poll()
    pad:button("a", true)
    input:poll()
    input.pads[1]:rumble(1, 1, 1000)
    user:look_away()
    return rig.await_focus(input, false)
  end

  after_each(rig.clean_up)

  it("is cancelled and still, and what it holds on the return is no press", function()
    assert.same({ "!pad:south" }, lose_focus_while_playing {})
    assert.same({ 0, 0 }, { pad:motors() })
    pad:button("b", true)
    assert.same({}, rig.edges(input))
    user:come_back()
    assert.same({}, rig.await_focus(input, true))
    assert.same({ true, false }, { input.pads[1]:down "east", input.pads[1]:pressed "east" })
  end)

  it("goes on working with `background`", function()
    assert.same({}, lose_focus_while_playing { background = true })
    assert.same({ 65535, 65535 }, { pad:motors() })
    tap(pad, "b")
    assert.same({ "+pad:east", "-pad:east" }, rig.edges(input))
  end)
end)

describe("a Nintendo pad", function()
  after_each(rig.clean_up)

  local function edges_of_a_and_x(input)
    local pad = pads.plug("Switch", table.unpack(SWITCH_PRO))
    input:poll()
    pad:button("a", true)
    pad:button("x", true)
    pads.update()
    return rig.edges(input)
  end

  it("is asked to report by place", function()
    assert.same({ "+pad:south", "+pad:west" }, edges_of_a_and_x(rig.open()))
    assert.equal("0", host.hint "SDL_GAMECONTROLLER_USE_BUTTON_LABELS")
  end)

  it("has A on the east and X on the north where a host takes it by label", function()
    host.start "dummy"
    -- sdl2-compat takes a virtual pad's buttons for places, and makes labels of them itself.
    local places = host.is_compat() and { "+pad:south", "+pad:west" }
      or { "+pad:east", "+pad:north" }
    assert.same(places, edges_of_a_and_x(rig.attach()))
  end)
end)

describe("a mappings file", function()
  local wheel

  local function south_with(text)
    local input = rig.open { mappings = rig.file((text:gsub("GUID", wheel:guid()))) }
    input:poll()
    tap(wheel, "y")
    return rig.edges(input)
  end

  local function problem_with(path)
    local input, problem = latch.open { mappings = path }
    assert.is_nil(input)
    return problem
  end

  before_each(function()
    rig.open()
    wheel = pads.plug("Wheel", 0x1234, 0x5678, true)
  end)

  after_each(rig.clean_up)

  for shape, text in pairs {
    ["as it is distributed"] = "# Game Controller DB\n\n# Windows\n"
      .. "GUID,Wheel,b:b3,platform:Windows,\n\n# Linux\nGUID,Wheel,a:b3,platform:Linux,\n\n"
      .. "GUID,Wheel,x:b3,platform:Mac OS X,\n",
    ["saved by Notepad"] = "\239\187\191GUID,Wheel,a:b3,platform:Linux,\r\n# the end\r\n",
    ["with no last comma or newline"] = "GUID,Wheel,platform:Linux,a:b3",
    ["with no platform"] = "  GUID,Wheel,a:b3\r\n",
  } do
    it("makes a pad of a joystick, " .. shape, function()
      assert.same({ "+pad:south", "-pad:south" }, south_with(text))
    end)
  end

  it("leaves out comments and other platforms", function()
    assert.same({}, south_with "#GUID,Wheel,a:b3,\nGUID,Wheel,a:b3,platform:Windows,\n")
  end)

  it("does not move a Nintendo pad's buttons", function()
    local pad = pads.plug("Switch", table.unpack(SWITCH_PRO))
    local input = rig.open()
    rig.open { mappings = rig.file(pad:guid() .. ",Switch,a:b1,b:b0,platform:Linux,\n") }
    tap(pad, "a")
    assert.same({ "+pad:south", "-pad:south" }, rig.edges(input))
  end)

  it("takes a line for a version of a Nintendo pad that SDL knows only in others", function()
    local line = "030000007e0500000920000034120000,Later Switch Pro,a:b0,"
    rig.open { mappings = rig.file(line) }
    assert.matches(line, table.concat(host.mappings(), "\n"), 1, true)
  end)

  it("leaves out a line for the very version that SDL knows", function()
    local known = table.concat(host.mappings(), "\n"):match "\n(050000007e050000%x+),"
    rig.open { mappings = rig.file(known .. ",Replaced,a:b0,") }
    assert.not_matches("Replaced", table.concat(host.mappings(), "\n"))
  end)

  it("gets a message if it is missing or senseless", function()
    local missing = rig.file "" .. ".missing"
    assert.matches(missing .. ": the file is missing", problem_with(missing), 1, true)
    assert.matches("no line is of the form", problem_with(rig.file "<html>Not found</html>"))
    assert.matches("no line is of the form", problem_with(rig.file ""))
    assert.matches("UTF%-16", problem_with(rig.file "\255\254#\0 \0"))
    assert.matches("cannot read mappings from spec", problem_with "spec")
  end)
end)
