-- The window fills sway's one output, of 1024 by 768 pixels in the X screen's top left corner.
local host = require "spec_host"
local puppet = require "spec.sdl.puppet"
local rig = require "spec.sdl.rig"
local tablex = require "pl.tablex"

local user, game

local function sway(command)
  return rig.tool("swaymsg -- " .. command)
end

local function set_layout(name)
  sway("input type:keyboard xkb_layout " .. name)
end

local function await_position(x, y)
  local condition = "(function(x, y) return x == %s and y == %s end)(input.mouse:position())"
  game:await(("the pointer at %s, %s"):format(x, y), condition:format(x, y))
end

local function start(command, scale)
  sway("output X11-1 scale " .. scale)
  sway "workspace 1"
  set_layout "us"
  user = rig.user()
  rig.eventually("sway's window", function()
    user.id = user:xdotool("mousemove 500 500 getmouselocation"):match "window:(%d+)"
    return user:xdotool("getwindowgeometry WINDOW"):find "1024x768"
  end)
  user:come_back()
  game = puppet.launch(command):start()
  game:await_focus(true)
  game:await("the size", "input:window() == " .. 1024 / (host.is_compat() and 1 or scale))
end

-- The pointer finds the window only once that has been drawn at its full size.
local function point(x, y, expected_x, expected_y)
  rig.eventually("the pointer in the window", function()
    user:point(1020, 760)
    user:point(1022, 762)
    game:get "frame()"
    return game:get "input.mouse:moved()"
  end)
  user:point(x, y)
  await_position(expected_x, expected_y)
end

local function describe_game(command)
  before_each(function()
    start(command, 1)
  end)

  after_each(rig.clean_up)

  it("shows every tap, though the game draws nothing", function()
    user:play(("+space -space "):rep(20))
    assert.equal(("+key:space -key:space "):rep(20), table.concat(game:edges(user), " ") .. " ")
  end)

  it("takes auto-repeat for no press", function()
    user:play "+w"
    local edges = rig.edges_of(game:await("a repeat", function(events)
      return events[1] and events[#events].kind == "repeat"
    end))
    assert.same({ "+key:w" }, edges)
  end)

  it("types text", function()
    game:run "input:text_input(true)"
    user:play "+lshift +a -a -lshift +e -e"
    assert.equal("Ae", rig.text_of(game:events(user)))
  end)

  it("follows a change of layout with labels", function()
    set_layout "fr"
    game:await("the French layout", "input:label 'key:w' == 'Z'")
    user:play "+w -w"
    assert.same({ "+key:w", "-key:w" }, game:edges(user))
  end)

  -- SDL2 itself does not tell AltGr from right Alt here.
  if host.is_compat() then
    it("takes AltGr for no Alt", function()
      set_layout "de"
      game:await("the German layout", "input:label 'key:y' == 'Z'")
      user:play "+ralt +one -one -ralt"
      local events = tablex.filter(game:events(user), function(event)
        return event.kind == "press"
      end)
      assert.same({ "+key:ralt", "+key:1" }, rig.edges_of(events))
      assert.is_falsy(events[2].alt)
    end)
  end

  it("has the pointer's position, clicks and wheel", function()
    point(1000, 700, 1000, 700)
    user:play "+1 -1 +3 -3"
    assert.same({ "+mouse:left", "-mouse:left", "+mouse:right", "-mouse:right" }, game:edges(user))
    user:play "+5 -5"
    game:await("the wheel", "input.mouse:value 'wheel.y' > 0")
  end)

  it("cancels at a loss of focus, and takes nothing held on its return for a press", function()
    user:play "+w +lshift"
    assert.same({ "+key:w", "+key:lshift" }, game:edges(user))
    sway "workspace 2"
    assert.same({ "!key:w", "!key:lshift" }, game:await_focus(false))
    sway "workspace 1"
    assert.same({}, game:await_focus(true))
    user:play "-w -lshift +w -w"
    assert.same({ "+key:w", "-key:w" }, game:edges(user))
  end)

  it("counts a modifier that is held as focus returns in a chord", function()
    sway "workspace 2"
    game:await_focus(false)
    user:play "+lshift"
    sway "workspace 1"
    game:await_focus(true)
    user:play "+w"
    assert.is_true(game:events(user)[1].shift)
  end)
end

describe("on Wayland, a window that latch opens", function()
  describe_game(puppet.IN_LUA)

  it("takes the program's renderer after latch has painted it", function()
    game:run "require('spec_host').render(select(3, input:window()), 320, 180)"
    game:await_focus(true)
    user:play "+w -w"
    assert.same({ "+key:w", "-key:w" }, game:edges(user))
  end)
end)

describe("on Wayland, LÖVE's window", function()
  describe_game(puppet.IN_LOVE)
end)

describe("on a Wayland output that is scaled twice", function()
  local unit = host.is_compat() and 1 or 2 -- sdl2-compat's window units are pixels

  after_each(rig.clean_up)

  it("LÖVE's pointer is in window units", function()
    start(puppet.IN_LOVE, 2)
    point(1000, 700, 1000 / unit, 700 / unit)
  end)

  -- 1024 pixels hold 200 five times, from pixel 12. 512 window units would hold them twice.
  it("the pointer is in window units, and an integer viewport in whole pixels", function()
    start(puppet.IN_LUA, 2)
    point(1000, 700, 1000 / unit, 700 / unit)
    game:run "input:viewport { width = 200, height = 100, fit = 'integer' }"
    point(12 + 5 * 180, 134 + 5 * 20, 180, 20)
  end)
end)
