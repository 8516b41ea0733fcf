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
  ["lone left Joy-Con"] = {
    online.left_joy_con,
    {
      Down = "south",
      Right = "east",
      Left = "west",
      Up = "north",
      SL = "leftshoulder",
      Minus = "start",
      ZL = "paddle4",
    },
  },
  ["lone right Joy-Con"] = {
    online.right_joy_con,
    { A = "south", X = "east", B = "west", Y = "north", SR = "rightshoulder", R = "paddle1" },
  },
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

describe("a pad behind Steam Input", function()
  local REAL_PADS = table.concat({
    "[slot 0]\nname=Steam Deck\nVID=0x28de\nPID=0x1205\ntype=unknown\nhandle=0x1",
    "[slot 1]\r\nname=DualSense\r\nVID=0x054c\r\nPID=0x0ce6\r\ntype=ps5",
    "[slot 2]\nVID=0x0f0d\nPID=0x00c1\ntype=switchpro",
  }, "\n")

  -- Gives the labels of the button that was pressed, and of the left shoulder.
  local function labels_in(slot, environment)
    environment.SDL_GAMECONTROLLER_ALLOW_STEAM_VIRTUAL_GAMEPAD = "1"
    for name, value in pairs(environment) do
      host.environment(name, value)
      rig.afterwards(function()
        host.environment(name, "")
      end)
    end
    local game = bed.start "open"
    local ids =
      { name = "Microsoft X-Box 360 pad " .. slot, vendor = 0x28DE, product = 0x11FF, version = 1 }
    game:plug(tablex.union(bed.device "xbox", ids)):send { south = true }
    assert.same({ "+pad:south" }, game:frame())
    return { game.input:label "pad:south", game.input:label "pad:leftshoulder" }
  end

  after_each(rig.clean_up)

  local LABELS = { [0] = { "A", "L1" }, { "Cross", "L1" }, { "B", "L" }, { "A", "LB" } }
  for slot, labels in pairs(LABELS) do
    it("has the labels of the real pad in slot " .. slot .. ", if Steam lists one", function()
      assert.same(labels, labels_in(slot, { SteamVirtualGamepadInfo = rig.file(REAL_PADS) }))
    end)
  end

  it("is the Deck itself if it is the first on one, and Steam lists none", function()
    assert.same({ "A", "L1" }, labels_in(0, { SteamDeck = "1" }))
  end)
end)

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
