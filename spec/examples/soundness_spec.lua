-- The audit and the monkey, on the examples as they are.
local effort = require "spec.support.effort"
local latch = require "latch"
local scratch = require "spec.support.scratch"
local stage = require "spec.examples.stage"

local RUNS = effort(2, 4, 500)
local WINDOW = { width = 1280, height = 720 }
local FRAMES_BETWEEN_PICTURES = 16

local function nothing() end

--- An object on which any call does nothing, and gives `result`.
local function willing(result)
  return setmetatable({}, {
    __index = function()
      return function()
        return result
      end
    end,
  })
end

local function assert_quiet(controls, options)
  local finding = controls:audit(options)[1]
  assert(not finding, finding and finding.message)
end

--- Runs a script with some modules and globals of its own.
local function run_script(path, modules, globals)
  local environment = setmetatable(globals, { __index = _G })
  function environment.require(name)
    local beside = not modules[name]
      and loadfile(path:gsub("[^/]*$", name .. ".lua", 1), "t", environment)
    modules[name] = modules[name] or beside and beside() or require(name)
    return modules[name]
  end
  assert(loadfile(path, "t", environment))()
end

local function upvalue(closure, wanted)
  for place = 1, math.huge do
    local name, value = debug.getupvalue(closure, place)
    if assert(name) == wanted then return value end
  end
end

describe("the audit and the monkey find nothing in", function()
  local folder

  before_each(function()
    folder = scratch.new()
  end)

  after_each(function()
    folder.remove()
  end)

  --- Options for a game of the example host. It is drawn now and then, and `check` sees each frame.
  local function hosted(name, check)
    local Game, path = require("examples." .. name), folder.path "keys.ini"
    local options = { runs = RUNS, seconds = 15, input = { window = WINDOW } }
    function options.new(input)
      os.remove(path)
      return { game = Game.new(input, path), frames = 0 }
    end
    function options.update(playing)
      playing.game:update()
      playing.frames = playing.frames + 1
      if playing.frames % FRAMES_BETWEEN_PICTURES == 0 then stage.shown(playing.game) end
      if check then check(playing.game, playing) end
    end
    return options
  end

  --- Audits a player again whenever the settings have changed.
  local function audit_changes(player, memory, options)
    local settings = player:save()
    if settings ~= memory.settings then assert_quiet(player, options) end
    memory.settings = settings
  end

  it("the platformer, whatever its options screen binds", function()
    local options = hosted("platformer", function(game, playing)
      if playing.frames == 1 or game.options.message ~= playing.message then
        audit_changes(game.player, playing)
      end
      playing.message = game.options.message
      assert(game.hero.y <= 310, "the hero is under the floor")
    end)
    assert(latch.monkey(options))
    function options.state(playing)
      return playing.game.hero
    end
    options.avoid, options.without, options.seconds = { "pause" }, { "focus" }, 3
    assert(latch.monkey(options))
  end)

  it("the arena, and each of its seats", function()
    assert(latch.monkey(hosted("arena", function(game, playing)
      for _, seat in ipairs(game.seats:list()) do
        if not playing[seat] then assert_quiet(seat.controls) end
        playing[seat] = assert(game.ships[seat.number], "a seat has no ship")
      end
    end)))
  end)

  it("the strategy game", function()
    assert(latch.monkey(hosted("strategy", function(game, playing)
      if playing.frames == 1 then assert_quiet(game.player) end
      assert(not game.corner or game.player:down "select", "a box is open with no button down")
      assert(game.chat.field:is_open() or game.chat.field:text() == "", "a closed chat has a draft")
      assert(game.camera.x >= 0 and game.camera.x <= 1600, "the camera is off the map")
    end)))
  end)

  it("the inventory, which loses nothing", function()
    assert(latch.monkey(hosted("inventory", function(game)
      assert(#game.bags[1].items + #game.bags[2].items == 32, "a thing is lost, or is there twice")
    end)))
  end)

  it("the fighter", function()
    local options = hosted("fighter", function(game, playing)
      if playing.frames == 1 then assert_quiet(game.player) end
    end)
    function options.state(playing)
      return playing.game.history[1], playing.game.facing
    end
    options.seconds = 4
    assert(latch.monkey(options))
  end)

  it("the driving game, whatever its set-up binds", function()
    local options = hosted("driving", function(game, playing)
      if playing.frames == 1 or playing.was_in_setup and not game.setup then
        audit_changes(game.player, playing)
      end
      playing.was_in_setup = game.setup ~= nil
      assert(game.car.speed >= 0 and game.car.speed <= 60, "the car is too fast")
    end)
    options.also = { "joy:axis1", "joy:axis2.falling", "joy:axis3.rising", "joy:button1" }
    assert(latch.monkey(options))
    function options.state(playing)
      return playing.game.car
    end
    options.avoid, options.seconds = { "setup" }, 3
    assert(latch.monkey(options))
  end)

  it("the gallery, but for the actions that set up one device", function()
    local options = hosted("gallery", function(game, playing)
      local except = { "stick", "calibrate", "free_mouse" }
      if playing.frames == 1 then assert_quiet(game.player, { except = except }) end
      assert(math.abs(game.yaw) <= 180 and math.abs(game.pitch) <= 40, "the view is lost")
    end)
    assert(latch.monkey(options))
    function options.state(playing)
      return playing.game.yaw, playing.game.pitch, playing.game.shots
    end
    options.avoid, options.seconds = { "stick", "calibrate" }, 3
    assert(latch.monkey(options))
  end)

  it("the inspector", function()
    local options = hosted("inspector", function(game, playing)
      if playing.frames == 1 then assert_quiet(game.player) end
    end)
    options.seconds = 4
    assert(latch.monkey(options))
  end)

  it("hello", function()
    local function new(input)
      local played = setmetatable({ wait = coroutine.yield }, {
        __index = function(_, name)
          return function(_, ...)
            if name ~= "controls" then return input[name](input, ...) end
            local player = input:controls(...)
            assert_quiet(player)
            return player
          end
        end,
      })
      local modules = {
        latch = {
          open = function()
            return played
          end,
        },
        host = willing(willing()),
      }
      return coroutine.wrap(function()
        run_script("examples/hello.lua", modules, { print = nothing, io = { stdout = willing() } })
      end)
    end
    local function update(resume)
      resume()
    end
    assert(
      latch.monkey { new = new, update = update, runs = RUNS, seconds = 5, avoid = { "quit" } }
    )
  end)

  describe("the LÖVE game,", function()
    local files = willing(true)
    files.getInfo, files.read = nothing, nothing

    function files.getSaveDirectory()
      return folder.path "."
    end

    local function new(input)
      local love = {
        filesystem = files,
        keyboard = willing(),
        event = willing(),
        graphics = willing(willing(8)),
      }
      love.graphics.getWidth = willing(640).getWidth
      local modules = {
        latch = {
          attach = function()
            return input
          end,
        },
      }
      run_script("examples/love/main.lua", modules, { love = love })
      love.load()
      return { love = love, frames = 0, player = upvalue(love.load, "player") }
    end

    -- Its options screen lets a player empty a cell, but not those of a fixed action.
    it("whatever its options screen binds", function()
      local function update(game)
        game.love.update()
        game.frames = game.frames + 1
        if game.frames % FRAMES_BETWEEN_PICTURES ~= 1 then return end
        game.love.draw()
        local settings = game.player:save()
        for _, finding in ipairs(settings ~= game.settings and game.player:audit() or {}) do
          local is_chosen = game.settings
            and finding.rule ~= "shadowed"
            and finding.action ~= "options"
          assert(is_chosen, finding.message)
        end
        game.settings = settings
      end
      assert(latch.monkey {
        new = new,
        update = update,
        runs = RUNS,
        seconds = 15,
        input = { files = files },
      })
    end)
  end)
end)
