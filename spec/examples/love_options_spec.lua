local process = require "spec.examples.process"
local rig = require "spec.sdl.rig"
local words = require "spec.support.words"

local SAVED = "love/latch-flight/controls.ini"

describe("the LÖVE game's options screen", function()
  local user, game, pictures

  local function await_picture()
    pictures = pictures + 1
    game:await("shown |", pictures)
  end

  before_each(function()
    user, game, pictures = rig.user(), process.start "love ROOT/spec/examples/love_options", 0
    await_picture()
  end)

  after_each(rig.clean_up)

  local function press_keys(names)
    for _, name in ipairs(words(names)) do
      user:xdotool("key --delay 0 " .. name)
      await_picture()
    end
  end

  local function work_pad(moves)
    for _, move in ipairs(words(moves)) do
      local file = assert(io.open(game.folder.path "moves", "a"))
      file:write(move, "\n")
      file:close()
      await_picture()
    end
  end

  --- Checks that the last picture has these texts, one after another.
  local function shows(texts)
    assert.matches("|" .. texts, game:output():match ".*shown (|[^\n]*)", 1, true)
  end

  it("is worked by keys and clicks, and is as it was left after a restart", function()
    press_keys "Tab"
    shows "Flap|Space|Left Click|A|Hold|Glide|Left Shift|-|RT|Hold|Left|A|Left|Left Stick Left|"
    press_keys "Return"
    shows "Press a key or click ("
    press_keys "Shift_L"
    shows "Swapped with Glide|"
    user:xdotool "mousemove --window $(xdotool getwindowfocus) 570 72 click 1"
    await_picture()
    shows "Flap|Left Shift|Left Click|A|Hold|Glide|Space|-|RT|Toggle|"
    press_keys "Tab Shift_L Shift_L space"
    assert.equal(
      "# latch settings 1\nflap = key:lshift, mouse:left, pad:south\n"
        .. "glide = key:space, pad:righttrigger\nglide.toggle = true\n",
      game.folder.read(SAVED)
    )
    user:xdotool "key r"
    game:await "2 flaps.*shown |"
    shows "Left Shift|flap|Space|glide|"
  end)

  it("is worked by a pad alone, whose prompts it shows", function()
    work_pad "plug start"
    shows "A: Choose     B: Back     X: Clear     Y: Default"
    work_pad "dpright dpright a"
    shows "Press a button or push a stick ("
    work_pad "leftx-"
    shows "Flap|Space|Left Click|Left Stick Left|Hold|Glide|Left Shift|-|RT|Hold|Left|A|Left|A|"
    shows "Swapped with Left|"
    work_pad "b leftx- a leftx-"
    assert.matches("\nsteer.negative = key:a, key:left, pad:south\n", game.folder.read(SAVED))
    user:xdotool "key Escape"
    game:await "2 flaps"
  end)
end)
