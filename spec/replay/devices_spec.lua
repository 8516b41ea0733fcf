-- Joysticks, gyros, touchpads and zones in recordings and on tracks.
local latch = require "latch"
local Scratch = require "spec.support.scratch"

local function new_player(input)
  input:zones {
    walk = { type = "stick", x = 0, y = 0, width = 200, height = 200, mode = "floating" },
    a = { type = "button", x = 300, y = 0, width = 50, height = 50 },
  }
  return input:controls {
    actions = {
      look = { "gyro:aim", "pad:flick", "pad:swipe", space = "world", tighten = 5 },
      move = { "touch:walk", "joy:hat1" },
      gas = { "joy:00010002/axis1.falling", "joy:axis2.rising" },
      jump = { "touch:a", "joy:button100", "mouse:button9" },
    },
  }
end

--- Gives a function that plays one frame's worth of every new device.
local function new_hands(fake)
  local pad = fake:plug()
  local pedals = fake:plug_joystick { vendor = 1, product = 2, axes = { 1 } }
  return function(frame)
    local is_resting, angle = frame < 200, frame / 7
    for _ = 1, 4 do
      fake:advance(1 / 240)
      pad:accelerometer(is_resting and 0 or math.sin(angle) / 3, 1, 0.2)
      pad:gyro(1, is_resting and 2 or 80 * math.cos(angle), 0.5, 1 / 240)
    end
    if is_resting then return end
    pad:move(
      "rightstick",
      frame % 20 < 12 and math.sin(angle) or 0,
      frame % 20 < 12 and math.cos(angle) or 0
    )
    pad:finger(1, frame % 16 / 16, 0.5)
    pad:battery(frame % 50 < 25 and "low" or "wired")
    pedals:move("axis1", math.cos(angle))
    pedals:tap(frame % 3 == 0 and "button100" or "hat1.left")
    fake:finger(1, 100 + 60 * math.sin(angle), 90)
    if frame % 5 == 0 then fake:tap "mouse:button9" end
    if frame % 7 == 0 then fake:finger(2, 310, 10) end
    if frame % 7 == 2 then fake:lift(2) end
  end
end

local function answers(input, player)
  local pad, look_x, look_y = input.pads[1], player:vector "look"
  return {
    look = { look_x, look_y },
    move = { player:vector "move" },
    gas = player:value "gas",
    jumps = player:press_count "jump",
    pad = { pad:battery(), pad:calibration(), pad:has "gyro", pad:fingers() },
    model = input.joysticks[1]:model(),
    zone = input:zone "walk",
  }
end

describe("a replay of the newer devices", function()
  for _, first_frame in ipairs { 1, 100, 223 } do
    it("is exact from frame " .. first_frame .. " on", function()
      local scratch = Scratch.new()
      finally(scratch.remove)
      local input, fake = latch.fake()
      local player, hands, live = new_player(input), new_hands(fake), {}
      for frame = 1, 300 do
        if frame == first_frame then assert(input:record(scratch.path "play.rec")) end
        hands(frame)
        input:poll()
        live[frame] = answers(input, player)
      end
      input:close()

      input = assert(latch.replay(scratch.path "play.rec"))
      player = new_player(input)
      for frame = first_frame, 300 do
        assert(input:poll())
        assert.same(live[frame], answers(input, player))
      end
      assert.is_false((input:poll()))
      assert.equal("done", live[300].pad[2])
    end)
  end
end)

describe("a track of the newer devices", function()
  it("has their presses and totals", function()
    local input, fake = latch.fake()
    local player, hands = new_player(input), new_hands(fake)
    local track, behind, presses = player:track(), 0, 0
    track:advance(player:pack())
    for frame = 1, 300 do
      hands(frame)
      input:poll()
      for _ in input:steps() do
        track:advance(player:pack())
        behind = behind + player:vector "look" - track:vector "look"
        presses = presses + track:press_count "jump"
        assert.equal(player:press_count "jump", track:press_count "jump")
        assert.near(player:value "gas", track:value "gas", 1 / 255)
        assert.near(0, behind, 1 / 65536)
      end
    end
    assert.is_true(presses > 30)
  end)
end)

describe("a replay of a flick straight back", function()
  for side, x in pairs { right = 0, left = tonumber "-0.0" } do
    it("turns as the game did, if the sign of a zero says " .. side, function()
      local scratch = Scratch.new()
      finally(scratch.remove)
      local input, fake = latch.fake()
      new_player(input)
      assert(input:record(scratch.path "play.rec"))
      fake:plug():move("rightstick", x, 1)
      fake:advance(0.2)
      input:poll()
      input:close()

      input = assert(latch.replay(scratch.path "play.rec"))
      local player = new_player(input)
      input:poll()
      assert.near(side == "left" and -180 or 180, (player:vector "look"), 1e-9)
    end)
  end
end)
