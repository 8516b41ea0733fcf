local devices = require "spec.love.devices"
local game = require "spec.love.game"
local latch = require "latch"
local support = require "spec.support.game"

local SONY = 0x054C

describe("a pad in LÖVE", function()
  local input, player, plugged

  local function plug(...)
    local pad = devices.plug(...)
    table.insert(plugged, pad)
    pad:move { lefttrigger = -1, righttrigger = -1 }
    for _ = 1, 3 do
      game.frame(input)
    end
    return pad
  end

  local function edges()
    return (table.concat(game.frame(input), " "):gsub("pad:", ""))
  end

  before_each(function()
    input, plugged = game.attach(), {}
    player = input:controls { actions = { move = { "pad:leftstick" }, fire = "pad:righttrigger" } }
  end)

  after_each(function()
    while #plugged > 0 do
      table.remove(plugged):unplug()
    end
    game.pump()
    input:close()
  end)

  it("has its name and kind, and a joystick that is no pad has no slot", function()
    plug("Wheel", 0, true)
    plug("Grey pad", SONY)
    assert.same({ "Grey pad", "playstation" }, { input.pads[1]:name(), input.pads[1]:kind() })
    assert.is_false(input.pads[2]:connected())
  end)

  it("is found by an input that comes later", function()
    local pad, later = plug "Pad", assert(latch.attach())
    assert.equal("connect", game.frame(later)[1])
    pad:play "+a"
    assert.same({ "+pad:south" }, game.frame(later))
    later:close()
  end)

  it("has its buttons by place, and loses no tap within a frame", function()
    local pad = plug "Pad"
    for sdl_name, name in
      ([[a=south b=east x=west y=north back=back start=start leftstick=leftclick
      rightstick=rightclick leftshoulder=leftshoulder rightshoulder=rightshoulder dpup=dpad.up
      dpdown=dpad.down dpleft=dpad.left dpright=dpad.right]]):gmatch "(%w+)=(%S+)"
    do
      pad:play((("+_ -_ +_ -_"):gsub("_", sdl_name)))
      game.frame(input)
      assert.same({ 2, 2 }, { input.pads[1]:press_count(name), input.pads[1]:release_count(name) })
      assert.equal(2, input.pads[1]:press_count "any")
    end
  end)

  it("moves a stick's two axes as one, and has triggers", function()
    local pad = plug "Pad"
    pad:move { leftx = 0.7, lefty = 0.01 }
    pad:move { leftx = 1 }
    game.frame(input)
    pad:move { leftx = 0, lefty = 1, righttrigger = 1 }
    local seen = edges()
    assert.equal(1, select(2, seen:gsub("move leftstick", "")))
    support.near({ 0, 1 }, player:vector "move")
    assert.is_false(player:released "move")
    assert.is_true(player:pressed "fire")
  end)

  it("presses nothing that it holds as it is plugged in", function()
    local pad = devices.plug "Pad"
    table.insert(plugged, pad)
    pad:move { lefttrigger = -1, righttrigger = 1 }
    pad:play "+a"
    for _ = 1, 3 do
      assert.not_matches("+", edges(), 1, true)
    end
    pad:play "-a +a"
    assert.equal("+south", edges())
  end)

  it("cancels what it holds as it is unplugged, and returns to its slot", function()
    local pad = plug "Pad"
    pad:play "+a"
    pad:move { leftx = 1 }
    game.frame(input)
    pad:unplug()
    assert.matches("disconnect", edges())
    local south = { input.pads[1]:cancelled "south", input.pads[1]:released "south" }
    assert.same({ true, false }, south)
    assert.same({ true, false }, { player:cancelled "move", player:released "move" })
    plug "Pad"
    assert.is_true(input.pads[1]:connected())
  end)

  it("rumbles as the next frame starts, and stops as the input closes", function()
    local pad = plug "Pad"
    player:rumble(0.25, 0, 30)
    player:rumble(0.25, 1, 30)
    game.pump()
    assert.same({ 0.5, 1 }, pad.motors)
    input:close()
    assert.same({ 0, 0 }, pad.motors)
  end)

  it("gets a rumble that its driver refused at first", function()
    local pad = plug "Pad"
    pad.refuses = true
    player:rumble(1, 0, 30)
    game.frame(input)
    pad.refuses = false
    assert.same({ 0, 0 }, pad.motors)
    game.frames_until(input, function()
      return pad.motors[1] == 1
    end)
  end)

  it("has a Switch pad's buttons by place, though SDL2 gives them by label", function()
    plug("Switch", 0x057E, false, 0x2009):play "+a"
    assert.equal(love.getVersion() < 12 and "+east" or "+south", edges())
  end)

  it("has the labels of an older Nintendo pad", function()
    plug("N64", 0x057E, false, 0x2019)
    assert.equal("Z", input:label "pad:lefttrigger")
  end)

  it("ends a rumble by itself", function()
    local pad = plug "Pad"
    player:rumble(1, 1, 0.0001)
    game.frames_until(input, function()
      return pad.motors[1] == 0 and input:time() > 0.01
    end)
  end)

  it("says what it lacks, and nothing raises at a wish for it", function()
    plug "Pad"
    local pad = input.pads[1]
    input:controls { actions = { look = { "gyro:aim", "pad:swipe" } } }
    assert.same({ true, false, false }, { pad:has "rumble", pad:has "gyro", pad:has "touchpad" })
    assert.is_false(pad:trigger_effect("left", { type = "weapon" }))
    assert.same({ false, false }, { pad:rumble_triggers(1, 1, 1), player:force(1) })
    pad:calibrate(1)
    game.pump()
    assert.equal("", edges())
  end)

  it("is made of a joystick by a mapping in the game's files", function()
    local pad = plug("Odd stick", 0x1234, true)
    local line = love.joystick.getJoysticks()[1]:getGUID() .. ",Odd stick,a:b1"
    love.filesystem.write("pads.txt", "\239\187\191# mine\r\n  " .. line .. "\r\n")
    input:close()
    input = game.attach { files = love.filesystem, mappings = "pads.txt" }
    pad:play "+b"
    assert.equal("+south", edges())
  end)

  it("takes the Mac's mappings on a Mac, under either of its names", function()
    local core, line = require "latch.core", ("0"):rep(32) .. ",Pad,a:b1,"
    for platform, count in pairs { ["Mac OS X"] = 1, macOS = 1, Linux = 0 } do
      local lines = core.mappings(line .. "platform:" .. platform .. ",", "OS X", function() end)
      assert.same({ count == 1 and line or nil }, lines)
    end
  end)

  it("is given no mappings by a file that has none, and the message says why", function()
    love.filesystem.write("prose.txt", "Dear player,\n")
    love.filesystem.write("wide.txt", "\255\254#\0")
    for path, reason in pairs { prose = "no line is", wide = "UTF-16", absent = "absent.txt: " } do
      support.fails(reason, latch.attach { files = love.filesystem, mappings = path .. ".txt" })
    end
  end)
end)
