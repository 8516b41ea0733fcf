local games = require "spec.tools.games"
local latch = require "latch"
local raises = require("spec.support.game").raises
local reports = require "spec.tools.reports"
local scratch = require "spec.support.scratch"

local JUMP, on_press, finds = games.JUMP, games.on_press, reports.finds
local START = [[
local input, fake = latch.fake()
local game = new(input)
fake:frames(function() input:poll(); update(game) end)
]]
local FRAME = "fake:run(1 / 60)"

local function nothing() end

describe("the monkey", function()
  it("gives true for a sound game, after as many runs and seconds as it was told", function()
    local times = {}
    local game = games.of(JUMP, function(_, playing)
      times[playing] = playing.input:time()
    end, { runs = 3, seconds = 2, without = { "hitch" } })
    assert.is_true(latch.monkey(game))
    local whole_runs = 0
    for _, time in pairs(times) do
      if time > 1.99 and time < 2.04 then whole_runs = whole_runs + 1 end
    end
    assert.equal(3, whole_runs)
  end)

  it("raises at its caller, with the seed, the game's error and stack, and the lines", function()
    local game = games.of({ actions = { fire = "key:j" } }, function(player)
      if player:pressed "fire" then error "fired" end
    end)
    local lines, report = finds("fired", game)
    assert.equal(START .. 'fake:tap "key:j"\n' .. FRAME, lines)
    assert.matches(
      "the game fails with seed 1: [^\n]*monkey_spec.lua:%d+: fired\nstack traceback",
      report
    )
    assert.not_matches("tools/monkey/", report, 1, true)
    raises("the game fails", function()
      latch.monkey(on_press { "key:j" })
    end)
  end)

  it("names a seed that fails by itself", function()
    local function game(options)
      return games.of(JUMP, function(_, playing)
        for event in playing.input:events() do
          assert(event.kind ~= "resize" or event.time > 0.5, "resized early")
        end
      end, options)
    end
    local lines, report = finds("resized early", game { runs = 200, seconds = 1 })
    local seed = tonumber(report:match "seed (%d+)")
    assert.is_true(seed > 1)
    assert.equal(lines, (finds("resized early", game { seed = seed, runs = 1, seconds = 1 })))
  end)

  it("leaves a mistake in a call of latch at the game's own line", function()
    local _, report = finds(
      "did you mean",
      games.of(JUMP, function(player)
        player:bindings "jmup"
      end)
    )
    assert.matches('seed 1: [^\n]*monkey_spec.lua:%d+: unknown action "jmup"', report)
  end)

  it("reports a game that fails as it is made", function()
    local lines, report =
      finds("unknown source", games.of({ actions = { a = "key:spcae" } }, nothing))
    assert.equal(START, lines .. "\n")
    assert.matches("seed 1: [^\n]*games.lua:%d+: ", report)
  end)

  it("lets an update poll for itself, and then does not poll", function()
    local lines = finds(
      "jumped",
      games.of(JUMP, function(player, game)
        game.input:poll()
        if player:pressed "jump" and player:last_device() == "keyboard" then error "jumped" end
      end)
    )
    assert.equal(START:gsub("input:poll%(%); ", "") .. 'fake:tap "key:space"\n' .. FRAME, lines)
  end)

  it("ends a run when the game closes its input", function()
    local closed = 0
    assert.is_true(latch.monkey(games.of(JUMP, function(player, game)
      if player:pressed "jump" then closed = closed + (game.input:close() and 1 or 0) end
    end, { runs = 5 })))
    assert.equal(5, closed)
  end)

  it("makes the inputs with the options that it is given, and prints them", function()
    local lines =
      finds("fired", on_press({ "key:j" }, { input = { hz = 50, window = { width = 320 } } }))
    assert.matches("latch.fake { hz = 50, window = { width = 320 } }\n", lines, 1, true)
    assert.matches("fake:run(0.02)", lines, 1, true)
  end)

  it("keeps to one error while it shrinks", function()
    local game = games.of(
      { actions = { fire = { "key:j", hold = 0.5 } } },
      function(player, playing)
        playing.frames = (playing.frames or 0) + 1
        if player:pressed "fire" and playing.frames < 5 then error "too soon" end
        if player:pressed "fire" then error "held" end
      end,
      { without = { "hitch" } }
    )
    local lines = finds("held", game)
    assert.matches('fake:press "key:j"\nfake:run(0.5)', lines, 1, true)
  end)

  it("takes an error that is a table, or has no place", function()
    for _, problem in ipairs {
      setmetatable({}, {
        __tostring = function()
          return "odd 1"
        end,
      }),
      "odd 1",
    } do
      local report, lines = reports.of(games.of(JUMP, function(player)
        if player:pressed "jump" then error(problem, 0) end
      end))
      assert.matches("odd 1", report, 1, true)
      assert.is_true(#lines >= 5 and #lines <= 6)
    end
  end)

  it("says so when the same input does not fail again", function()
    local frames = 0
    local report, lines = reports.of(games.of(JUMP, function()
      frames = frames + 1
      assert(frames ~= 50, "the fiftieth frame of all")
    end))
    assert.matches("the fiftieth frame of all.*did not do the same again", report)
    assert.same({}, lines)
  end)

  it("prints lines that fail even when it has no patience to shrink them", function()
    local game = games.of(JUMP, function(player, playing)
      playing.jumps = (playing.jumps or 0) + player:press_count "jump"
      assert(playing.jumps < 60, "tired")
    end, { patience = 0 })
    local report, lines = reports.of(game)
    assert.matches("more patience may shorten them", report, 1, true)
    assert.is_true(#lines > 100)
    assert.matches("tired", reports.paste(lines, game), 1, true)
  end)

  it("prints lines that fail in a spec of busted's own", function()
    local folder = scratch.new()
    finally(folder.remove)
    local source = [[
      local latch = require "latch"
      local function new(input) return input:controls { actions = { jump = { "pad:south" } } } end
      local function update(player) assert(not player:cancelled "jump", "cut short") end
    ]]
    local report = folder.run(source .. "latch.monkey { new = new, update = update }")
    local lines = assert(report:match "again:\n\n(.-)\n\n", report)
    folder.write("pasted_spec.lua", source .. 'it("jumps", function()\n' .. lines .. "\nend)")
    local output = folder.shell(
      ("%s $(command -v busted) --ignore-lua pasted_spec.lua"):format(
        require "spec.support.interpreter"
      )
    )
    assert.matches("0 successes / 1 failure / 0 errors", output, 1, true)
    assert.matches("cut short", output, 1, true)
  end)

  it("is not loaded until it is used, and neither is the audit", function()
    local folder = scratch.new()
    finally(folder.remove)
    assert.equal(
      "",
      folder.run [[
      require("latch").fake():controls { actions = { jump = { "key:space" } } }
      for name in pairs(package.loaded) do if name:find "tools" then print(name) end end
    ]]
    )
  end)
end)

describe("the monkey refuses", function()
  for words, options in pairs {
    ["new must be a function, got a table"] = { new = {} },
    ['update must be a function, got "update"'] = { update = "update" },
    ["state must be a function, got false"] = { state = false },
    ["timeline must be a function"] = { state = nothing, timeline = 1 },
    ['unknown option "sede" (did you mean "seed"?)'] = { sede = 1 },
    ["seed must be a whole number, got 0.5"] = { seed = 0.5 },
    ["runs must be a number from 1"] = { runs = 0 },
    ["seconds must be a number from 0.001 to 3600, got NaN"] = { seconds = 0 / 0 },
    ["patience must be a number"] = { patience = "long" },
    ["hz must be a number from 1"] = { input = { hz = 0 } },
    ["rates needs a state"] = { rates = { 60, 30 } },
    ["rates must list a frame rate"] = { state = nothing, rates = {} },
    ["at least hz / max_steps, 7.5, below which time is dropped, got 7"] = {
      state = nothing,
      rates = { 7 },
    },
    ['(did you mean "key:space"?)'] = { also = { "key:spcae" } },
    ['avoid: unknown action "jmup" (did you mean "jump"?)'] = { avoid = { "jmup" }, runs = 1 },
    ['unknown source "touch:b"'] = { also = { "touch:b" }, runs = 1 },
    ['each of without must be "hitch", '] = { without = { "hitches" } },
    ["recording must be a string"] = { recording = true },
    ["seed has no meaning with a recording"] = { recording = "a", seed = 1 },
    ["give only files"] = { recording = "a", input = { hz = 30 } },
    ["a recording or a timeline, not both"] = {
      recording = "a",
      state = nothing,
      timeline = nothing,
    },
    ["missing.latch: No such file"] = { recording = "missing.latch" },
  } do
    it("at the caller's line, with " .. words, function()
      local game = games.of(JUMP, nothing)
      for name, value in pairs(options) do
        game[name] = value
      end
      raises(words, function()
        latch.monkey(game)
      end)
    end)
  end

  it("no options, and a colon", function()
    raises("options must be a table, got nil", function()
      latch.monkey()
    end)
    raises("with a dot", function()
      latch:monkey {}
    end)
  end)
end)
