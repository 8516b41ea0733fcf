-- What needs SDL's virtual joysticks. The rest is in spec/rigs/pads, behind real drivers.
local pads = require "spec_pads"
local rig = require "spec.sdl.rig"

local UP, LEFT = 1, 8

describe("a virtual joystick", function()
  local input, slot, stick

  before_each(function()
    input = rig.open()
    slot, stick = input.joysticks[1], pads.plug("Stick", 0x1234, 0x5678, true, 3, 4, 6)
    assert.is_false(slot:connected())
    input:poll()
  end)

  after_each(rig.clean_up)

  it("has four hats, and a fifth is ignored", function()
    stick:hat(4, UP + LEFT)
    stick:hat(5, UP)
    assert.same({ "+joy:hat4.left", "+joy:hat4.up" }, rig.edges(input))
  end)

  it("keeps the presses and levels of each control through a flood", function()
    local taps = 17000
    for _ = 1, taps do
      for _, down in ipairs { true, false } do
        stick:button(1, down)
        stick:button(2, down)
        pads.update()
      end
    end
    stick:axis(1, 32767)
    stick:axis(2, -32768)
    stick:hat(1, UP)
    stick:hat(2, LEFT)
    input:poll()
    assert.same({ taps, taps }, { slot:press_count "button1", slot:press_count "button2" })
    assert.same({ 1, -1 }, { slot:value "axis1", slot:value "axis2" })
    assert.same({ true, true }, { slot:down "hat1.up", slot:down "hat2.left" })
  end)

  it("gives up its slot as a mapping makes a pad of it", function()
    rig.open { mappings = rig.file(stick:guid() .. ",Stick,a:b0,\n") }
    rig.eventually("the pad", function()
      input:poll()
      return input.pads[1]:connected()
    end)
    assert.is_false(slot:connected())
    stick:button(1, true)
    assert.same({ "+pad:south" }, rig.edges(input))
  end)
end)
