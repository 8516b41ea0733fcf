local latch = require "latch"
local process = require "spec.examples.process"
local rig = require "spec.sdl.rig"
local stage = require "spec.examples.stage"

local NO_DISPLAY = "env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER XDG_RUNTIME_DIR=/ "
-- What examples/run starts, without its visit to CMake.
local PLAY = '"$LATCH_BUILD/example_host" ROOT/examples/host/play.lua '

describe("examples/run", function()
  after_each(rig.clean_up)

  it("plays a scripted sequence when there is no display", function()
    local status, output = process.start(NO_DISPLAY .. "ROOT/examples/run"):finish()
    assert.equal(0, status, output)
    assert.matches("no display", output)
    assert.equal(
      "  0.10 s  jump\n"
        .. "  0.30 s  move  1.00  0.00\n"
        .. "  0.40 s  move  0.71 -0.71\n"
        .. "  0.50 s  move  0.00 -1.00\n"
        .. "  0.60 s  move  0.00  0.00\n"
        .. "  0.70 s  jump\n",
      output:match "instead%.\n(.*)"
    )
  end)

  it("shows real presses in a window", function()
    local user, hello = rig.user(), process.start "ROOT/examples/run"
    process.focus(user, "hello")
    -- A key that is down as the window starts to listen is no press, so this one may not count.
    rig.eventually("a first move", function()
      user:xdotool "keydown d sleep 0.1 keyup d"
      return hello:output():find "move  1.00  0.00"
    end)
    user:xdotool "key space space space"
    hello:await("jump", 3)
    user:xdotool "key Escape"
    local status, output = hello:finish()
    assert.same({ 0, 3 }, { status, (select(2, output:gsub("jump", ""))) })
  end)

  it("lists the examples for a name that it does not know", function()
    local status, output = process.start("ROOT/examples/run chess"):finish()
    assert.equal(2, status)
    assert.matches('no example "chess".*hello.*platformer.*arena.*strategy.*fighter.*love', output)
  end)

  it("says that a game needs a display", function()
    local status, output = process.start(NO_DISPLAY .. "ROOT/examples/run arena"):finish()
    assert.equal(1, status)
    assert.matches("cannot open a window", output)
  end)
end)

describe("the examples' host", function()
  local user, running

  after_each(rig.clean_up)

  --- The game as the recording has it so far, and whether its window had the focus by then.
  local function replayed(name)
    local input = latch.replay(running.folder.path "recording")
    if not input then return end
    local game = require("examples." .. name).new(input, running.folder.path "replayed.ini")
    while input:poll() do
      game:update()
    end
    local is_listening = input:focused() and input:time() > 0.1
    return game, is_listening, input
  end

  local function await(name, what, condition)
    rig.eventually(what, function()
      local game, is_listening, input = replayed(name)
      local holds = is_listening and condition(game)
      if input then input:close() end
      return holds
    end)
  end

  local function start(name)
    user, running = rig.user(), process.start(PLAY .. name .. " --record recording")
    process.focus(user, name)
    await(name, "the focus", stage.shown)
  end

  local function close()
    user.desktop:ask_to_close(user.id)
    assert.same({ 0, "" }, { running:finish() })
  end

  it("saves the platformer's new key in the user's folder", function()
    start "platformer"
    for _, turn in ipairs {
      { "Escape", "PAUSED" },
      { "Down Return", "OPTIONS" },
      { "Return", "Press a key" },
      { "j", "Saved" },
    } do
      user:xdotool("key " .. turn[1])
      await("platformer", turn[1], function(game)
        return stage.shown(game):find(turn[2])
      end)
    end
    close()
    assert.matches("run.negative = key:j", running.folder.read "latch/examples/platformer.ini")
  end)

  it("seats two players at the arena's keyboard", function()
    start "arena"
    user:xdotool "key space Return"
    await("arena", "two seats", function(game)
      return #game.seats:list() == 2
    end)
    close()
  end)

  it("selects and chats on the strategy map, through a renderer's logical size", function()
    start "strategy"
    user:point(380, 220)
    user:play "+1"
    user:point(580, 260)
    user:play "-1"
    user:xdotool "key Return"
    await("strategy", "a selection and the chat", function(game)
      local units = game.units
      local is_exact = units[1].is_selected and units[2].is_selected and not units[5].is_selected
      return is_exact and game.chat.field:is_open()
    end)
    user:xdotool "key w a v e Return"
    await("strategy", "the line", function(game)
      return game.chat.lines[1] == "xxxx" and game.camera.y == 800 -- as recorded
    end)
    close()
  end)

  it("sorts a bag by a drag, and takes its owner's name", function()
    start "inventory"
    user:point(200, 134)
    user:play "+1"
    user:point(200, 230)
    user:play "-1"
    user:point(200, 40)
    user:play "+1 -1"
    await("inventory", "the drop and the field", function(game)
      return stage.shown(game):find "^|Ada_|" and game.bags[1].items[5].label == "Sword"
    end)
    user:xdotool "key BackSpace e l e Return"
    await("inventory", "the name", function(game)
      return stage.shown(game):find "^|Adxxx's bag|Shield|Rope|Sword|" -- as recorded
    end)
    close()
  end)

  it("punches in the training room", function()
    start "fighter"
    user:xdotool "key j"
    await("fighter", "a punch", function(game)
      return game.latest and game.latest.move == "Punch"
    end)
    close()
  end)

  it("drives off, and saves the wheel's set-up in the user's folder", function()
    start "driving"
    user:play "+w"
    await("driving", "some speed", function(game)
      return game.car.speed > 1
    end)
    user:play "-w"
    for _, turn in ipairs { { "Tab", "WHEEL AND PEDALS" }, { "Escape", "km/h" } } do
      user:xdotool("key " .. turn[1])
      await("driving", turn[1], function(game)
        return stage.shown(game):find(turn[2])
      end)
    end
    close()
    assert.equal("# latch settings 1\n", running.folder.read "latch/examples/driving.ini")
  end)

  it("locks the mouse at the gallery's first click, and shoots at the second", function()
    start "gallery"
    user:point(640, 360)
    for shots = 0, 1 do
      user:play "+1 -1"
      await("gallery", "the click", function(game)
        return game.shots == shots and game.input.mouse:mode() == "locked"
      end)
    end
    close()
  end)

  it("counts taps in the inspector, and opens their recording", function()
    start "inspector"
    user:xdotool "key space space space"
    await("inspector", "three jumps", function(game)
      return game.frames.presses.jump == 3 and game.steps.presses.jump == 3
    end)
    close()
    running = process.start(PLAY .. "inspector " .. running.folder.path "recording")
    process.focus(user, "inspector")
    close()
  end)

  for arguments, message in pairs {
    ["inspector missing"] = "missing",
    ["arena --record missing/recording"] = "missing/recording",
    ["arena extra"] = "cannot take these arguments",
    ["platformer --record"] = "cannot take these arguments",
  } do
    it(("refuses %q with a message"):format(arguments), function()
      local status, output = process.start(PLAY .. arguments):finish()
      assert.equal(1, status)
      assert.matches(message, output, 1, true)
    end)
  end

  it("draws each shape where it is asked to", function()
    local script = rig.file [[
      local host = require "host"
      local screen = host.screen(host.open_window "shapes")
      screen:clear(0x000001)
      screen:fill(0x000002, 10, 10, 10, 10)
      screen:outline(0x000003, 30, 10, 10, 10)
      screen:line(0x000004, 50, 15, 60, 15)
      screen:disc(0x000005, 75, 15, 5)
      screen:text(0x000006, 90, 10, "█")
      screen:show()
    ]]
    local drawn = process.start(
      'SDL_VIDEODRIVER=dummy SDL_VIDEO_DUMMY_SAVE_FRAMES=1 "$LATCH_BUILD/example_host" ' .. script
    )
    assert.same({ 0, "" }, { drawn:finish() })
    -- A 24-bit BMP of 1280 by 720, from the bottom row up, with blue first.
    local picture, blues = drawn.folder.shell "cat *.bmp", {}
    for place, x in ipairs { 5, 15, 30, 35, 55, 75, 94, 99 } do
      blues[place] = picture:byte(-3 * 1280 * 31 + 3 * 2 * x)
    end
    assert.same({ 1, 2, 3, 1, 4, 5, 6, 1 }, blues)
  end)
end)
