-- The ready options screen on a fake, with just enough of LÖVE to read what it draws.
require "latch.busted"
local Screen = require "examples.love.options_screen"
local latch = require "latch"
local scratch = require "spec.support.scratch"
local words = require "spec.support.words"

local ACTIONS = {
  jump = { "key:space", "pad:south" },
  move = { "pad:leftstick.x", negative = "key:a", positive = "key:d" },
  options = { "key:tab", "pad:start", fixed = true },
  run = { "key:lshift", "pad:west" },
}

describe("the ready options screen", function()
  local folder, input, fake, player, screen, texts, pad

  local function nothing() end

  local function pretend_to_be_love()
    local font = {}
    function font.getHeight()
      return 14
    end
    function font.getWidth(_, text)
      return 7 * #text
    end
    local graphics = { push = nothing, pop = nothing, origin = nothing, scale = nothing }
    graphics.setColor, graphics.rectangle = nothing, nothing
    function graphics.getFont()
      return font
    end
    function graphics.getWidth()
      return 640
    end
    function graphics.print(text, x, y)
      table.insert(texts, { text, x = x, y = y })
    end
    _G.love = { graphics = graphics }
  end

  local function frame()
    input:poll()
    if player:pressed "options" then screen:open() end
    screen:update()
    texts = {}
    screen:draw()
  end

  local function start(actions, config, height)
    input, fake = latch.fake { window = { width = 640, height = height or 360 } }
    player = input:controls { actions = actions or ACTIONS }
    config = config or { also = { back = "options" } }
    config.file = config.file or folder.path "controls.ini"
    screen = Screen.new(input, player, config)
    pad = fake:plug { name = "Worn pad", kind = "xbox" }
    fake:frames(frame)
    fake:run()
    screen:open()
    fake:run()
  end

  local function tap(prefix, names)
    for _, name in ipairs(words(names)) do
      fake:tap(prefix .. name)
      fake:run(2 / 60)
    end
  end

  local function keys(names)
    tap("key:", names)
  end

  local function buttons(names)
    tap("pad:", names)
  end

  local function shown()
    local parts = {}
    for place, text in ipairs(texts) do
      parts[place] = text[1]
    end
    return "|" .. table.concat(parts, "|") .. "|"
  end

  local function shows(wanted)
    assert.matches("|" .. wanted, shown(), 1, true)
  end

  local function find(wanted)
    for _, text in ipairs(texts) do
      if text[1] == wanted then return text.x + 2, text.y + 5 end
    end
    error(wanted .. " is not shown in " .. shown())
  end

  local function click(wanted)
    fake:click(find(wanted))
    fake:run(2 / 60)
  end

  local function saved()
    return (folder.read("controls.ini"):gsub("^# latch settings 1\n", ""))
  end

  before_each(function()
    folder = scratch.new()
    pretend_to_be_love()
    start()
  end)

  after_each(function()
    _G.love = nil
    folder.remove()
  end)

  it("has a row for each button and direction, and what can be tuned", function()
    shows "Jump|Space|-|A|Hold|Move -|A|-|Left Stick Left|Move +|D|-|Left Stick Right|"
    shows "Options|Tab|-|Menu|Run|Left Shift|-|X|Hold|Move dead zone|25%|Rumble|100%|Worn pad|"
  end)

  it("captures a key, swaps it with its rival, and has it in the next run", function()
    keys "return"
    shows "Press a key or click (6)"
    keys "lshift"
    shows "Swapped with Run"
    assert.equal("jump = key:lshift, pad:south\nrun = key:space, pad:west\n", saved())
    assert.saw(player, {})
    start()
    shows "Jump|Left Shift|-|A|"
  end)

  it("is worked by a pad alone, which can back out of a key's cell", function()
    buttons "south east"
    shows "Jump|Space|-|A|"
    buttons "dpad.right dpad.right south east"
    shows "Jump|Space|-|B|"
    buttons "west"
    shows "Jump|Space|-|-|"
    buttons "north start"
    assert.equal("", saved())
    assert.is_false(screen.menu:is_open())
    assert.saw(player, {})
  end)

  it("shows a pointer's stick, and keeps its place sources as that is rebound", function()
    local pick = { "mouse:left", "pad:south", at = "aim", click = true }
    start { aim = { "mouse:position", "pad:rightstick" }, pick = pick, options = "key:tab" }
    click "Right Stick Up"
    buttons "dpad.up"
    assert.same({ "pad:dpad.up" }, player:bindings "aim.up")
    assert.same({ "mouse:position" }, player:bindings("aim", "keyboard"))
    shows "Pick|Left Click|"
    assert.saw(player, {})
  end)

  it("takes back a default from the row that has got it since", function()
    keys "delete down down down return space up up up backspace"
    shows "Taken from Run"
    assert.equal("run = pad:west\n", saved())
  end)

  it("keeps a fixed action's bindings, and lets it have more", function()
    click "Tab"
    assert.is_nil(screen.capture)
    click "Space"
    keys "tab"
    shows "Options needs that"
    keys "right down down down return o"
    assert.equal("options = key:tab, pad:start, key:o\n", saved())
  end)

  it("makes a button a toggle, then either, and then as it was", function()
    click "Hold"
    assert.equal("jump.toggle = true\n", saved())
    click "Toggle"
    assert.equal("tap", player:get("jump", "toggle"))
    click "Tap or hold"
    assert.equal("", saved())
  end)

  it("sets a dead zone by a drag and by keys", function()
    local x, y = find "25%"
    fake:drag(x, y, 2000, y)
    fake:run(3 / 60)
    keys "left"
    assert.equal("move.pad.deadzone = 0.55\n", saved())
  end)

  it("calibrates a worn stick without its moving the focus, saves that, and forgets it", function()
    pad:move("leftstick", 0.2, 0)
    click "Calibrate"
    buttons "south"
    for _, x in ipairs { 1, -1, 0.2 } do
      pad:move("leftstick", x, 0)
      fake:run()
    end
    buttons "south"
    assert.near(0, input.pads[1]:raw "leftstick", 1e-6)
    assert.matches("^calibration.*leftstick.x = %-1, 0.2", saved())
    buttons "dpad.right south"
    assert.equal("", saved())
  end)

  it("asks before it resets everything", function()
    keys "delete"
    click "Reset all"
    keys "escape"
    assert.equal("jump = pad:south\n", saved())
    keys "return right return"
    assert.equal("", saved())
    shows "Jump|Space|"
  end)

  it("scrolls under a finger, which can then leave it", function()
    start(nil, nil, 220)
    assert.not_matches("|Calibrate|", shown(), 1, true)
    for y = 150, -50, -50 do
      fake:finger(1, 100, y)
      fake:run()
    end
    fake:lift(1)
    fake:run()
    shows "Calibrate|"
    fake:finger(1, find "Back")
    fake:lift(1)
    fake:run()
    assert.is_false(screen.menu:is_open())
  end)

  it("binds a joystick, and is worked by one, if the game has such bindings", function()
    start { fire = { "key:f", "joy:button3" }, options = { "key:tab" } }
    local stick = assert(fake:plug_joystick { name = "Stick", vendor = 1, product = 2 })
    fake:run()
    shows "Stick|Calibrate|"
    for _, name in ipairs(words "hat1.right hat1.right hat1.right button1 button5") do
      stick:tap(name)
      fake:run(2 / 60)
    end
    assert.equal("fire = key:f, joy:00010002/button5\n", saved())
  end)

  it("shows the game's own choice of actions, titles, words and sliders", function()
    local volume = 0.5
    local slider = { title = "Laut", most = 1, step = 0.1 }
    function slider.get()
      return volume
    end
    function slider.set(value)
      volume = value
    end
    start(nil, {
      actions = { "run" },
      families = { "keyboard" },
      titles = { run = "Rennen" },
      words = { hold = "Halten" },
      sliders = { slider },
    })
    keys "down right"
    shows "Rennen|Left Shift|-|Halten|Laut|60%|"
  end)

  it("says what it cannot read or save", function()
    folder.write("controls.ini", "jmup = key:j")
    start()
    shows 'Settings: unknown action "jmup"'
    start(nil, { file = folder.path "missing/controls.ini" })
    keys "delete"
    shows "Not saved: "
  end)
end)
