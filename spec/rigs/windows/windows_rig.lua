-- Wine makes Windows' messages of the X server's events, for SDL's own Windows driver to read.
local puppet = require "spec.sdl.puppet"
local quote = require("pl.utils").quote_arg
local rig = require "spec.sdl.rig"

local UNDER_WINE = ("-u LUA_PATH_5_4 -u LUA_CPATH_5_4 -u LUA_PATH -u LUA_CPATH wine %s %s"):format(
  quote(os.getenv "WINDOWS_LUA"),
  "spec/sdl/puppet/main.lua"
)

local user, game

local function launch()
  game = puppet.launch(UNDER_WINE)
  game:run "windows = require 'spec_windows'"
end

local function start()
  launch()
  game:start()
  user:focus_on "Puppet"
  game:await_focus(true)
end

local function set_layout(name)
  user:play "+lshift -lshift" -- the server gives XTest's keyboard a layout only once it is used
  rig.tool("setxkbmap " .. name)
  rig.afterwards(function()
    rig.tool "setxkbmap us"
  end)
end

local function leave()
  user:look_away()
  return game:await_focus(false)
end

local function come_back()
  user:come_back()
  return game:await_focus(true)
end

-- Lists the presses, each after the modifiers that it has.
local function chords()
  local found = {}
  for _, event in ipairs(game:events(user)) do
    if event.kind == "press" then
      found[#found + 1] = (event.ctrl and "ctrl+" or "")
        .. (event.alt and "alt+" or "")
        .. event.source
    end
  end
  return found
end

describe("under SDL's Windows driver", function()
  before_each(function()
    user = rig.user()
  end)

  after_each(rig.clean_up)

  describe("a keyboard", function()
    before_each(start)

    it("shows every tap between two polls", function()
      user:play(("+space -space "):rep(20))
      assert.equal(("+key:space-key:space"):rep(20), table.concat(game:edges(user)))
    end)

    it("takes auto-repeat for no press", function()
      user:play "+w"
      local events = game:await("a repeat", function(events)
        return events[1] and events[#events].kind == "repeat"
      end)
      assert.same({ "+key:w" }, rig.edges_of(events))
    end)

    it("cancels at a loss of focus, and takes nothing held on its return for a press", function()
      game:run "input:text_input(true)"
      user:play "+lshift +w"
      assert.same({ "+key:lshift", "+key:w" }, game:edges(user))
      assert.same({ "!key:w", "!key:lshift" }, leave())
      user:play "-w +a"
      assert.same({}, come_back())
      assert.same({}, rig.edges_of(game:await("auto-repeat", "input.keyboard:text() ~= ''")))
      user:play "-a -lshift +a -a"
      assert.same({ "+key:a", "-key:a" }, game:edges(user))
    end)

    it("counts the next press of a key that was let go without focus", function()
      user:play "+w"
      game:edges(user)
      leave()
      user:play "-w"
      come_back()
      user:play "+w -w"
      assert.same({ "+key:w", "-key:w" }, game:edges(user))
    end)

    it("counts a modifier that is held as focus returns in a chord, until it is let go", function()
      leave()
      user:play "+lctrl"
      assert.same({}, come_back())
      user:play "+s -s -lctrl +s -s"
      assert.same({ "ctrl+key:s", "key:s" }, chords())
    end)

    it("takes AltGr for neither Ctrl nor Alt, as it goes down and as it repeats", function()
      game:run "windows.altgr(true) windows.altgr(true)"
      user:play "+v -v"
      assert.same({ "key:ralt", "key:v" }, chords())
      assert.is_false(game:get "input.keyboard:down 'lctrl'")
      game:run "windows.altgr(false)"
      assert.same({ "-key:ralt" }, game:edges(user))
    end)

    it("takes left Ctrl and then right Alt for what they are", function()
      game:run "windows.altgr(true, 30)"
      user:play "+v -v"
      assert.equal("ctrl+alt+key:v", chords()[3])
      game:run "windows.altgr(false)"
    end)

    it("sees each of two keys that share a virtual key", function()
      for _, case in ipairs {
        { virtual = 0x26, 0x148, 0x48, "up", "kp8" },
        { virtual = 0x2E, 0x53, 0x153, "kpperiod", "delete" },
        { virtual = 0x0D, 0x1C, 0x11C, "return", "kpenter" },
        { virtual = 0x11, 0x1D, 0x11D, "lctrl", "rctrl" },
      } do
        for down, which in ("+1 +2 +2 -2 -1"):gmatch "([+-])(%d)" do
          game:run(("windows.key(%d, %d, %s)"):format(case.virtual, case[which + 0], down == "+"))
        end
        local first, second = "key:" .. case[3], "key:" .. case[4]
        assert.same({ "+" .. first, "+" .. second, "-" .. second, "-" .. first }, game:edges(user))
      end
    end)

    it("has the pointer's position, clicks and wheel", function()
      user:point(100, 50)
      user:play "+1 -1 +3 -3"
      assert.same(
        { "+mouse:left", "-mouse:left", "+mouse:right", "-mouse:right" },
        game:edges(user)
      )
      assert.same({ 100, 50 }, { game:get "input.mouse:position()" })
      user:play "+5 -5"
      game:await("the wheel", "input.mouse:value 'wheel.y' > 0")
    end)
  end)

  it("a French keyboard has keys by place, and labels and text by its layout", function()
    set_layout "fr"
    start()
    assert.equal("Z", game:get "input:label 'key:w'")
    game:run "input:text_input(true)"
    user:play "+w -w +leftbracket -leftbracket +e -e"
    local events = game:events(user)
    assert.equal("+key:w", rig.edges_of(events)[1])
    assert.equal("zê", rig.text_of(events))
  end)

  it("a German keyboard has characters on the keys that type them with Shift", function()
    set_layout "de"
    start()
    game:run "player = input:controls { actions = { command = 'char:/' } }"
    user:play "+slash"
    game:events(user)
    assert.is_false(game:get "player:down 'command'")
    user:play "-slash +lshift +seven"
    game:events(user)
    assert.is_true(game:get "player:down 'command'")
  end)

  it("labels follow a change of layout", function()
    start()
    assert.equal("Y", game:get "input:label 'key:y'")
    set_layout "de"
    game:events(user)
    game:run "windows.tell_of_layout()"
    assert.equal("layout", game:events(user)[1].kind)
    assert.equal("Z", game:get "input:label 'key:y'")
  end)

  it("an IME is asked to show its candidates", function()
    start()
    assert.equal("1", game:get "windows.hint 'SDL_IME_SHOW_UI'")
  end)

  it("a thread pumps the pads' messages only if there is no window", function()
    launch()
    game:run "input = assert(latch.open {})"
    game:await("the thread", "windows.has_joystick_thread()")
    start()
    assert.is_false(game:get "windows.has_joystick_thread()")
  end)

  -- At 144 dots an inch, 640 units are 960 pixels. Those hold 300 three times, from pixel 30.
  it("an integer viewport is in whole pixels on a dense screen", function()
    local function set_density(dots)
      local key = quote [[HKCU\Control Panel\Desktop]]
      rig.tool(("wine reg add %s /v LogPixels /t REG_DWORD /d %d /f"):format(key, dots))
    end
    set_density(144)
    rig.afterwards(function()
      set_density(96)
    end)
    start()
    assert.equal(640, (game:get "input:window()"))
    assert.matches("960x540", user:xdotool "getwindowgeometry WINDOW")
    game:run "input:viewport { width = 300, height = 180, fit = 'integer' }"
    user:point(30 + 3 * 100, 3 * 20)
    game:events(user)
    assert.same({ 100, 20 }, { game:get "input.mouse:position()" })
  end)
end)
