local devices = require "spec.love.devices"
local game = require "spec.love.game"
local latch = require "latch"

local UP, RIGHT = 1, 2

describe("a joystick in LÖVE", function()
  local input, player, slot, plugged

  local function edges()
    local lines = {}
    for _, line in ipairs(game.frame(input)) do
      lines[#lines + 1] = line:match "^[-+!].*"
    end
    return (table.concat(lines, " "):gsub("joy:", ""))
  end

  local function settle()
    for _ = 1, 3 do
      assert.equal("", edges())
    end
  end

  local function plug(name, state)
    local stick = devices.plug_joystick(name or "Wheel")
    table.insert(plugged, stick)
    stick:set(state or {})
    settle()
    return stick
  end

  before_each(function()
    input, plugged = game.attach(), {}
    player = input:controls { actions = { gas = "joy:43210001/axis2.falling" } }
    slot = input.joysticks[1]
    game.frame(input)
  end)

  after_each(function()
    while #plugged > 0 do
      table.remove(plugged):unplug()
    end
    game.pump()
    input:close()
  end)

  it("has its name and model, no pad's slot and no forces", function()
    plug()
    assert.same({ "Wheel", "43210001" }, { slot:name(), slot:model() })
    assert.same({ false, false }, { slot:has "forces", slot:force(1, 1, 1) })
    assert.is_false(input.pads[1]:connected())
    assert.equal("", edges())
  end)

  it("loses no tap within a frame, and ignores what lies past the limits", function()
    local stick = plug()
    for _, level in ipairs { 1, 0, 1, 0 } do
      stick:set { button128 = level, button129 = level, axis17 = level, hat5 = level }
    end
    assert.equal("+button128 -button128 +button128 -button128", edges())
    stick:set { hat4 = UP + RIGHT }
    stick:set { hat4 = RIGHT }
    assert.equal("+hat4.right +hat4.up -hat4.up", edges())
    stick:set { axis16 = -1 }
    game.frame(input)
    assert.equal(-1, slot:value "axis16")
  end)

  it("presses nothing that it holds, and lets a capture find its pedal", function()
    local stick = plug("Wheel", { button3 = 1, hat1 = UP, axis2 = 1 })
    local capture = player:capture { devices = { "joysticks" } }
    settle()
    stick:set { axis2 = -1 }
    game.frame(input)
    assert.same({ "done", "joy:43210001/axis2.falling" }, { capture:result() })
  end)

  it("takes a pedal that has not reported for released", function()
    local stick = plug()
    assert.equal(0, player:value "gas")
    stick:set { axis2 = 0.5 }
    game.frame(input)
    assert.near(0.25, player:value "gas", 0.02)
  end)

  it("believes nothing of axes that are all at their lower end, until one moves", function()
    local unheard = {}
    for axis = 1, 17 do
      unheard["axis" .. axis] = -1
    end
    local stick = plug("Wheel", unheard)
    assert.equal(0, player:value "gas")
    stick:set { axis2 = 1, button3 = 1 }
    assert.not_matches("button", edges())
    assert.same({ 0, -1 }, { player:value "gas", slot:value "axis1" })
    stick:set { axis2 = -1 }
    game.frame(input)
    assert.is_true(player:pressed "gas")
  end)

  it("is found by an input that comes later, once that knows of joysticks", function()
    plug("Wheel", { axis2 = -1 })
    local later = assert(latch.attach())
    assert.same({}, game.frame(later))
    local found = later.joysticks[1]
    assert.is_false(found:connected())
    assert.equal("connect", game.frame(later)[1])
    assert.same({ -1, false }, { found:value "axis2", found:pressed "axis2.falling" })
    later:close()
  end)

  it("cancels what it holds as it is unplugged, and returns to its slot", function()
    local stick = plug("Wheel", { axis2 = 1 })
    stick:set { button1 = 1, hat1 = UP, axis2 = -1 }
    game.frame(input)
    stick:unplug()
    game.frame(input)
    assert.same({ true, false }, { player:cancelled "gas", player:released "gas" })
    assert.same({ true, true }, { slot:cancelled "button1", slot:cancelled "hat1.up" })
    plug()
    assert.is_true(slot:connected())
  end)

  it("waits for a slot as the ninth, and is no phone's accelerometer", function()
    plug "Android Accelerometer"
    for number = 1, 9 do
      plug("Stick " .. number)
    end
    assert.same({ "Stick 1", "Stick 8" }, { slot:name(), input.joysticks[8]:name() })
    plugged[4]:unplug()
    settle()
    assert.equal("Stick 9", input.joysticks[3]:name())
  end)
end)
