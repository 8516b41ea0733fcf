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

  it("is worked by the keyboard alone, and is as it was left after a restart", function()
    press_keys "Tab"
    shows "Flap|Space|Left Click|A|Glide|Left Shift|-|RT|Left|A|Left|Left Stick Left|"
    shows "Enter|Change|Delete|Clear|Backspace|Default|Esc|Back|"
    press_keys "Return"
    shows "Press a key or click ("
    press_keys "Shift_L"
    shows "Flap|Left Shift|Left Click|A|Glide|Space|-|RT|"
    shows "Swapped with Glide|"
    press_keys "Down Right Return d"
    shows "Glide|Space|D|RT|Left|A|Left|Left Stick Left|Right|Right|-|"
    press_keys "Right Return Escape Left Down Delete"
    shows "Glide|Space|D|RT|Left|A|-|"
    press_keys "Down BackSpace"
    shows "Glide|Space|-|RT|Left|A|-|Left Stick Left|Right|D|Right|"
    press_keys "Down Down Right Right Down Left Down Left Down Return Down Down Right"
    shows "Lenktempo|120%|Totzone des Sticks|20%|Vibration|90%|Gleitflug|< Umschalten >|"
    assert.equal(
      table.concat({
        "# latch settings 1",
        "flap = key:lshift, mouse:left, pad:south",
        "glide = key:space, pad:righttrigger",
        "glide.toggle = true",
        "steer.negative = key:a",
        "steer.pad.deadzone = 0.2",
        "steer.scale = 1.2",
        "rumble.strength = 0.9\n",
      }, "\n"),
      game.folder.read(SAVED)
    )
    press_keys "Escape Shift_L Shift_L space"
    user:xdotool "key r"
    game:await "2 flaps"
    game:await "2 flaps.*shown |"
    shows "Umschalt links|Flattern|Leertaste|Gleiten|A|D|Lenken|Tab|Optionen|"
  end)

  it("is worked by a pad alone, whose prompts it shows", function()
    work_pad "plug start"
    shows "A|Change|X|Clear|Y|Default|B|Back|"
    work_pad "a start dpleft a"
    shows "Press a button or push a stick ("
    work_pad "leftx-"
    shows "Flap|Space|Left Click|Left Stick Left|Glide|Left Shift|-|RT|Left|A|Left|A|"
    shows "Right|D|Right|Left Stick Right|"
    shows "Swapped with Left|"
    work_pad "lefty+ a b"
    shows "Glide|Left Shift|-|B|"
    work_pad "dpup dpup dpup dpup dpright dpright"
    shows "Restart|R|-|L1|"
    shows "Prompts|< PlayStation >|"
    work_pad "dpdown a dpup dpup a dpup leftx- leftx- dpup dpup dpup dpup dpup"
    shows "Vibration|80%|Gleitflug|< Umschalten >|"
    assert.matches("\nsteer.negative = key:a, key:left, pad:south\n", game.folder.read(SAVED))
    work_pad "b leftx- a leftx- start dpup dpup dpup a"
    shows "Die Steuerung ist zurückgesetzt|"
    assert.equal("# latch settings 1\n", game.folder.read(SAVED))
    work_pad "b"
    user:xdotool "key Escape"
    game:await "2 flaps"
  end)
end)
