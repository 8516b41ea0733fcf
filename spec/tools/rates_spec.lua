local games = require "spec.tools.games"
local latch = require "latch"
local raises = require("spec.support.game").raises
local reports = require "spec.tools.reports"

local JUMP, finds = games.JUMP, reports.finds

local function count_of(game)
  return game.count
end

local function add(game, amount)
  game.count = (game.count or 0) + amount
end

--- Counts the presses of the frame in each of its steps.
local function counts_on_frames(player, game)
  local presses = player:press_count "jump"
  for _ in game.input:steps() do
    add(game, presses)
  end
end

local function tap_in_step_4(fake)
  fake:advance(0.051)
  fake:tap "key:space"
end

describe("the monkey, at several frame rates,", function()
  local EVERYTHING = {
    actions = {
      jump = { "key:space", "pad:south" },
      heavy = { "key:h", hold = 0.123 },
      dash = { "key:d", taps = 2, cooldown = 0.07 },
      fire = { "mouse:left", turbo = 17 },
      crouch = { "key:c", toggle = true },
      move = { "pad:leftstick", left = "key:a", right = "key:s", ways = 4, linger = true },
      look = { "mouse:motion", "pad:rightstick", rate = 90 },
    },
  }

  local function read_all(player, game)
    local seen = { player:take("jump", 0.1), { player:vector "move" }, { player:vector "look" } }
    for _, name in ipairs(player:actions()) do
      seen[name] = { player:down(name), player:press_count(name), player:duration(name) }
    end
    game.count = seen
  end

  for _, input in ipairs { {}, { hz = 50, debounce = 0.025 }, { hz = 59.94, max_steps = 20 } } do
    it("is quiet on a game that reads all in steps, at " .. (input.hz or 60) .. " Hz", function()
      local options =
        { state = count_of, input = input, rates = { 60, 144, 30, 47.3, 9 }, runs = 4, seconds = 3 }
      assert(latch.monkey(games.of(EVERYTHING, function(player, game)
        for _ in game.input:steps() do
          read_all(player, game)
        end
        game.input:wait()
      end, options)))
    end)
  end

  it("is quiet on a game with its own accumulator, and finds one without times", function()
    local function game(has_times)
      return games.of(JUMP, function(player, playing)
        playing.steps = playing.steps or 0
        while (playing.steps + 1) / 60 <= playing.input:time() + 1e-9 do
          playing.steps = playing.steps + 1
          playing.input:step(function()
            add(playing, player:press_count "jump")
          end, has_times and playing.steps / 60 or nil)
        end
      end, { state = count_of, runs = 2, seconds = 5 })
    end
    assert(latch.monkey(game(true)))
    finds("first differs", game(false))
  end)

  it("gives the first step that differs, the two rates and the values", function()
    local options = { state = count_of, timeline = tap_in_step_4, patience = 0 }
    local _, report = finds("first differs", games.of(JUMP, counts_on_frames, options))
    assert.matches(
      "on the timeline: the state first differs after step 3:\n"
        .. "\tat 60 frames a second, state is 0\n\tat 30 frames a second, state is 1\n",
      report,
      1,
      true
    )
    options.rates = { 60, 144 }
    _, report = finds("first differs", options)
    assert.matches(
      "step 4:\n\tat 60 frames a second, state is 1\n\tat 144 frames a second, state is 0",
      report,
      1,
      true
    )
  end)

  it("finds a game that runs one step a frame at most", function()
    finds(
      "first differs",
      games.of(JUMP, function(_, game)
        for _ in game.input:steps() do -- luacheck: ignore 512
          game.count = game.input:time()
          break
        end
      end, { state = count_of })
    )
  end)

  it("compares several results, and tables whole, whatever their keys and cycles", function()
    local function state(game)
      local node = { tags = { [{ 1 }] = true, [{ 2 }] = 0 / 0 }, act = function() end, game.count }
      node.self = node
      return "same", { node = node }
    end
    local _, report = finds("first differs", games.of(JUMP, counts_on_frames, { state = state }))
    assert.matches("frames a second, result 2.node[1] is 1\n", report, 1, true)
  end)

  it("stops comparing at a skip, and says when that leaves nothing", function()
    local function pausing(is_paused)
      return games.of(JUMP, function(player, game)
        if is_paused(player) then game.input:skip() end
        for _ in game.input:steps() do
          game.count = game.input:time()
        end
      end, { state = count_of, runs = 3, seconds = 3 })
    end
    assert(latch.monkey(pausing(function(player)
      return player:down "jump"
    end)))
    raises("state was never compared", function()
      latch.monkey(pausing(tostring))
    end)
  end)

  it("reports an error that needs one of the rates, or that state raises", function()
    local game = games.of(JUMP, function(player, playing)
      playing.count = 0
      for _ in playing.input:steps() do
        add(playing, 1)
      end
      assert(not (player:pressed "jump" and playing.count == 4), "four steps")
    end, { state = function() end, rates = { 60, 15 }, timeline = tap_in_step_4 })
    assert.matches("rates = { 15 }", finds("at 15 frames a second, ", game), 1, true)
    finds(
      "no state",
      games.of(JUMP, counts_on_frames, {
        state = function()
          error "no state"
        end,
      })
    )
  end)

  it("does not blame the frame rate for a game that differs by itself", function()
    local calls = 0
    local report = reports.of(games.of(JUMP, counts_on_frames, {
      state = function()
        calls = calls + 1
        return calls
      end,
    }))
    assert.matches("did not do the same again", report, 1, true)
  end)

  it("takes pads in a timeline, and refuses its mistakes at their lines", function()
    local game = games.of(JUMP, counts_on_frames, { state = count_of })
    function game.timeline(fake)
      fake:plug():unplug()
      fake:advance(0.051)
      fake:plug({ kind = "xbox" }):tap "south"
    end
    assert.matches('pad:tap "south"', finds("first differs", game), 1, true)
    function game.timeline(fake)
      fake:tap "key:spcae"
    end
    assert.error_matches(function()
      latch.monkey(game)
    end, "unknown source")
    assert.matches("^[^:]*rates_spec.lua:%d+: unknown source", select(2, pcall(latch.monkey, game)))
  end)
end)
