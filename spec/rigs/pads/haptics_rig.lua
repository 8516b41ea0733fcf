local bed = require "spec.rigs.pads.bed"
local host = require "spec_host"
local rig = require "spec.sdl.rig"
local tablex = require "pl.tablex"

local FEATURES = { "rumble", "trigger_rumble", "trigger_effects", "gyro", "touchpad" }
local HAS = {
  dualsense = "rumble trigger_effects gyro touchpad",
  switch_pro = "rumble gyro",
  xbox = "rumble",
  xbox_series = "rumble trigger_rumble",
}

local function block(start)
  return start .. (" 00"):rep(11 - math.ceil(#start / 3))
end

local OFF, STIFF = block "05", block "21 ff 03 ff ff ff 3f"
local BLOCKS = {
  { block "21 e0 03 00 80 6d 1b", { type = "feedback", from = 0.5, strength = 0.5 } },
  { block "25 24 00 07", { type = "weapon", from = 0.2, to = 0.5 } },
  { block "26 ff 03 ff ff ff 3f 00 00 1e", { type = "vibration" } },
  -- The nearest that the pad can do.
  { block "25 0c 00 00", { type = "weapon", from = 0, to = 0.01, strength = 0.01 } },
  { block "25 80 01 07", { type = "weapon", from = 0.99, to = 1 } },
  { block "21 00 02 00 00 00 38", { type = "feedback", from = 1 } },
}

local function describe_haptics(way)
  for name, expected in tablex.sort(HAS) do
    it(name .. " says what it has", function()
      local game = bed.start(way)
      game:plug(bed.device(name))
      local has = tablex.filter(FEATURES, function(feature)
        return game.pad:has(feature)
      end)
      assert.equal(expected, table.concat(has, " "))
      assert.equal(game.pad:has "trigger_rumble", game.pad:rumble_triggers(1, 1, 1))
      local effect = { type = "weapon" }
      assert.equal(game.pad:has "trigger_effects", game.pad:trigger_effect("left", effect))
      game:frame()
    end)
  end

  it("a DualSense gets each effect on the trigger that it is for", function()
    local game = bed.start(way)
    local pad = game:plug(bed.device "dualsense")
    game.pad:trigger_effect("left", { type = "feedback" })
    for _, case in ipairs(BLOCKS) do
      assert.is_true(game.pad:trigger_effect("right", case[2]))
      game:await_output(pad, { left_effect = STIFF, right_effect = case[1] })
    end
    game.pad:trigger_effect("left", nil)
    game:await_output(pad, { left_effect = OFF, right_effect = BLOCKS[#BLOCKS][1] })
  end)

  it("a DualSense rumbles on through a change of effect", function()
    local game = bed.start(way)
    local pad = game:plug(bed.device "dualsense")
    game.pad:rumble(1, 0, 1000)
    game:await_output(pad, { low = 65535 })
    game.pad:trigger_effect("left", { type = "feedback" })
    -- In a frame two seconds on, SDL itself would send the rumble again.
    rig.eventually("the rumble, with no frame", function()
      return pad:output().left_effect and pad:output().low > 0
    end)
    assert.same({ STIFF, 65535 }, { pad:output().left_effect, pad:output().low })
  end)

  it("a DualSense on Bluetooth gets its effects too", function()
    local game = bed.start(way)
    local pad = game:plug(bed.device "dualsense_bluetooth")
    game.pad:trigger_effect("right", { type = "feedback" })
    game:await_output(pad, { right_effect = STIFF })
  end)

  it("a DualSense is let go without focus and at the close", function()
    local game = bed.start_in_window(way)
    local pad = game:plug(bed.device "dualsense")
    game.pad:rumble(1, 1, 1000)
    game.pad:trigger_effect("right", { type = "feedback" })
    game:await_output(pad, { right_effect = STIFF, low = 65535 })
    game:set_focus(false)
    game:await_output(pad, { right_effect = OFF, low = 0 })
    game:set_focus(true)
    game:await_output(pad, { right_effect = STIFF, low = 0 })
    game.input:close()
    rig.eventually("the effect to end", function()
      return pad:output().right_effect == OFF
    end)
  end)

  it("a pad comes back from an unplug with nothing running", function()
    local game = bed.start(way)
    local outputs = { dualsense = { left_effect = STIFF }, xbox_series = { left = 100 } }
    for name, running in tablex.sort(outputs) do
      local pad = game:plug(bed.device(name))
      game.pad:trigger_effect("left", { type = "feedback" })
      game.pad:rumble_triggers(1, 1, 1000)
      game:await_output(pad, running)
      pad:unplug()
      game:await_connection(false)
      pad = game:plug(bed.device(name))
      game.pad:rumble(0, 1, 1000)
      game:await("the rumble", function()
        return (pad:output().high or 0) > 0
      end)
      assert.same({ false, 0 }, { pad:output().left_effect == STIFF, pad:output().left or 0 })
      pad:unplug()
      game:await_connection(false)
    end
  end)

  it("a DualSense that gets a new effect and rumble at each poll does not fall behind", function()
    local game = bed.start(way)
    local pad = game:plug(bed.device "dualsense")
    game.pad:rumble(1, 1, 1000, 0.3)
    for poll = 1, 300 do
      game.pad:trigger_effect("right", { type = "vibration", hz = 1 + poll % 200 })
      game:frame()
      host.sleep(0.001)
    end
    game.pad:trigger_effect("right", { type = "feedback" })
    local seconds = game.input:time()
    game:await_output(pad, { right_effect = STIFF, low = 65535 })
    assert.is_true(pad:output().writes <= 10 + seconds * 100)
  end)

  it("an Xbox pad runs its triggers' motors too, until the focus or the input goes", function()
    local game = bed.start_in_window(way)
    local pad = game:plug(bed.device "xbox_series")
    game.pad:rumble(1, 0, 1000)
    assert.is_true(game.pad:rumble_triggers(0.5, 1, 1000))
    game:await_output(pad, { left = 50, right = 100, low = 100, high = 0 })
    game:set_focus(false)
    game:await_output(pad, { left = 0, right = 0, low = 0 })
    game:set_focus(true)
    game.pad:rumble_triggers(1, 0, 1000)
    game:await_output(pad, { left = 100, right = 0, low = 0 })
    game.input:close()
    rig.eventually("the motor to stop", function()
      return pad:output().left == 0
    end)
  end)

  it("a rumble rises and fades from poll to poll", function()
    local game = bed.start(way)
    local pad, levels = game:plug(bed.device "xbox"), { 0 }
    game.pad:rumble(1, 0, 1000, 1000)
    game:await("three steps", function()
      local level = pad:output().low or 0
      if level ~= levels[#levels] then table.insert(levels, level) end
      return #levels > 3
    end)
    assert.is_true(levels[2] < levels[3] and levels[3] < levels[4] and levels[4] < 6000)
    game.pad:stop_rumble()
    game.pad:rumble(1, 0, 1000, 0, 1000)
    local start = pad:output().low
    game:await("a step down", function()
      return pad:output().low < start
    end)
    assert.is_true(pad:output().low > 60000)
    game.pad:stop_rumble()
    assert.equal(0, pad:output().low)
  end)
end

for _, way in ipairs { "open", "attach" } do
  describe("under " .. way, function()
    after_each(rig.clean_up)
    describe_haptics(way)
  end)
end
