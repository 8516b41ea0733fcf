-- What differs from one model of pad to the next.
local bed = require "spec.rigs.pads.bed"
local host = require "spec_host"
local rig = require "spec.sdl.rig"
local tablex = require "pl.tablex"

local PS4_HINT, PS5_HINT = "SDL_JOYSTICK_HIDAPI_PS4_RUMBLE", "SDL_JOYSTICK_HIDAPI_PS5_RUMBLE"

local online = bed.device "switch_online"

local GAMECUBE_PLACES = { A = "south", B = "west", X = "east", Y = "north" }

-- For each: the device, and where some of its buttons are, by what is printed on them.
local OLDER_PADS = {
  -- SDL3 reaches Nintendo's own adapter only through libusb.
  GameCube = not host.is_compat() and { bed.device "gamecube", GAMECUBE_PLACES } or nil,
  ["PC mode GameCube"] = { bed.device "gamecube_pc", GAMECUBE_PLACES },
  ["two-port GameCube"] = { bed.device "gamecube_evdev"(0x1844), GAMECUBE_PLACES },
  ["four-port GameCube"] = { bed.device "gamecube_evdev"(0x1843), GAMECUBE_PLACES },
  NES = { online.nes, { A = "south", B = "east" } },
  SNES = { online.snes, { A = "east", B = "south", X = "north", Y = "west" } },
  N64 = { online.n64, { A = "south", B = "east", Z = "lefttrigger" } },
  Genesis = { online.genesis, { A = "south", B = "east" } },
}

for _, way in ipairs { "open", "attach" } do
  describe("under " .. way, function()
    local game

    before_each(function()
      game = bed.start(way)
    end)

    after_each(rig.clean_up)

    local function source_of(pad, button)
      pad:tap(button)
      local edges = game:frame()
      local source = assert(edges[1], button .. " made no edge"):sub(2)
      assert.same({ "+" .. source, "-" .. source }, edges)
      return source
    end

    for name, model in tablex.sort(OLDER_PADS) do
      local device, places = table.unpack(model)

      it("a " .. name .. " pad has its buttons in their places, with their labels", function()
        local pad = game:plug(device)
        for button, place in pairs(places) do
          assert.equal("pad:" .. place, source_of(pad, button), button)
          assert.equal(button, game.input:label("pad:" .. place, "pad1"))
        end
      end)
    end

    it(
      "a GameCube adapter has its buttons in their places with a line that goes by place",
      function()
        local line = "03000000790000004418000010010000,GameCube,a:b1,b:b0,x:b2,y:b3,"
        game = bed.start(way, { mappings = rig.file(line) })
        local pad = game:plug(bed.device "gamecube_evdev"(0x1844))
        assert.same({ "pad:west", "pad:east" }, { source_of(pad, "B"), source_of(pad, "X") })
      end
    )

    it("a DualSense on USB shows a colour, and needs no hint for it", function()
      local pad = game:plug(bed.device "dualsense")
      assert.is_true(game.pad:led(1, 0.5, 0))
      game:await("the colour", function()
        return tablex.deepcompare({ 255, 128, 0 }, pad:output().colour)
      end)
      assert.is_nil(host.hint(PS5_HINT))
    end)

    it("a DualSense on Bluetooth keeps its mode until it is to rumble", function()
      local pad = game:plug(bed.device "dualsense_bluetooth")
      assert.is_nil(host.hint(PS5_HINT))
      game.pad:rumble(1, 0, 1000)
      game:await("the motors", function()
        return (pad:output().low or 0) > 0
      end)
    end)

    for _, hint in ipairs { PS4_HINT, PS5_HINT } do
      it("a DualSense on Bluetooth keeps its mode if " .. hint .. " is off", function()
        host.hint(hint, "0")
        game:plug(bed.device "dualsense_bluetooth")
        assert.is_false(game.pad:led(1, 1, 1))
      end)
    end
  end)
end

describe("a d-pad that is mapped from a stick's axes", function()
  after_each(rig.clean_up)

  it("is pressed by its first move, after a first report in a corner", function()
    local line =
      "030000005e0400008e02000014010000,Retro,dpleft:-a0,dpright:+a0,dpup:-a1,dpdown:+a1,"
    local game = bed.start("open", { mappings = rig.file(line) })
    local pad, edges = game:plug(bed.device "xbox", { leftx = -1, lefty = -1 })
    pad:send { leftx = 0, lefty = 0 }
    assert.same({}, tablex.insertvalues(edges, game:frame()))
    pad:send { lefty = -1 }
    assert.same({ "+pad:dpad.up" }, game:frame())
  end)
end)
