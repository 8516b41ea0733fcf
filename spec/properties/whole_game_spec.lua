local effort = require "spec.support.effort"
local latch = require "latch"
local new_random = require("spec.support.random").new
local scratch = require "spec.support.scratch"
local whole_game = require "spec.properties.whole_game"
local words = require "spec.support.words"

local SEEDS, FRAMES = effort(6, 30, 200), 150
local SOURCES = words [[key:return key:return key:f12 key:escape key:down key:right key:space key:s
  key:lshift key:lctrl mouse:left mouse:right pad:west pad:east pad:dpad.up pad:lefttrigger
  pad:leftstick.left pad:rightstick.down]]
local CONTEXTS, MENUS = words "car boat chat", words "hotbar pause options field"

--- What a script may do at any moment. None of it is an answer to a press.
local CHANGES = {
  function(game, random)
    game.player:contexts(random:chance(0.4) and {} or { random:pick(CONTEXTS) })
  end,
  function(game, random)
    local menu = game.menus[random:pick(MENUS)]
    menu[menu:is_open() and "close" or "open"](menu)
  end,
  function(game)
    game.player:redeclare(whole_game.DECLARATION)
  end,
  function(game, random)
    game.player:rebind("pick", random:pick { "mouse:left", "mouse:right" })
  end,
  function(game, random)
    game.player:inject("aim", random:integer(0, 600), random:integer(0, 500))
  end,
  function(game, random)
    game.player:clear(random:pick(words "carry move sprint"))
  end,
  function(game)
    table.insert(game.captures, game.player:capture { timeout = 0.1, chords = false })
  end,
  function(game, random)
    game.input:withhold(random:chance(0.7) and {} or { random:pick(words "keyboard mouse") })
  end,
}

--- What happens around the presses.
local UPSETS = {
  function(fake)
    fake:plug():unplug()
  end,
  function(fake)
    fake:layout { a = "q" }
  end,
  function(fake)
    fake:focus(false)
    fake:focus(true)
  end,
  function(fake, random)
    for _ = 1, random:chance(0.1) and 3000 or 1 do
      fake:motion(1, 0)
      fake:motion(-1, 0)
    end
  end,
}

local function work_devices(fake, random, held, presses)
  local source = random:pick(SOURCES)
  held[source] = not held[source] or nil
  if held[source] then presses[source] = (presses[source] or 0) + 1 end
  fake[held[source] and "press" or "release"](fake, source)
  if random:chance(0.3) then fake:point(random:integer(0, 600), random:integer(0, 500)) end
  if random:chance(0.1) then fake:finger(1, random:integer(0, 600), random:integer(0, 500)) end
  if random:chance(0.1) then fake:lift(1) end
  if random:chance(0.05) then fake:type "a" end
  if random:chance(0.05) then random:pick(UPSETS)(fake, random) end
end

--- Plays frames of all lengths, and then lets go of everything. A replay has no fake.
local function play(seed, input, fake, change_chance)
  local game, hands, script = whole_game.new(input), new_random(seed), new_random(-seed)
  local held, presses = {}, { ["key:return"] = 0, ["key:f12"] = 0 }
  local function meddle()
    if script:chance(change_chance) then script:pick(CHANGES)(game, script) end
  end
  for frame = 1, 2 * FRAMES do
    for _ = 1, fake and frame < FRAMES and hands:pick { 0, 1, 1, 2, 8 } or 0 do
      fake:advance(hands:pick { 0, 0.001, 0.02 })
      work_devices(fake, hands, held, presses)
    end
    for _, source in ipairs(fake and frame == FRAMES and SOURCES or {}) do
      if held[source] then fake:release(source) end
      fake:lift(1)
    end
    if fake then fake:advance(hands:pick { 0.001, 0.007, 0.016, 0.1 }) end
    game:frame(meddle)
    meddle()
  end
  return game, presses
end

local function for_seeds(check)
  for seed = 1, SEEDS do
    local input, fake = latch.fake { window = { width = 640, height = 480 }, max_steps = 100 }
    local is_fine, problem = pcall(check, seed, input, fake)
    assert(is_fine, ("seed %d: %s"):format(seed, tostring(is_fine or problem)))
    input:close()
  end
end

describe("a game with contexts, a pointer, menus and a field", function()
  it("sees each Enter once, in a menu or in the game", function()
    for_seeds(function(seed, input, fake)
      local game, presses = play(seed, input, fake, 0)
      assert.equal(presses["key:return"], game.counts.frame.enter + game.menu_enters)
    end)
  end)

  it("leaks no Enter, loses no `always` key and leaves nothing held, whatever it does", function()
    for_seeds(function(seed, input, fake)
      local game, presses = play(seed, input, fake, 0.1)
      for _, capture in ipairs(game.captures) do
        local source = select(2, capture:result())
        if presses[source] then presses[source] = presses[source] - 1 end
      end
      for clock, counts in pairs(game.counts) do
        assert.equal(presses["key:f12"], counts.f12, clock)
        assert.is_true(counts.enter + game.menu_enters <= presses["key:return"], clock)
        assert.same({}, game.held[clock])
      end
    end)
  end)

  it("does the same again in a replay", function()
    local folder = scratch.new()
    finally(folder.remove)
    for_seeds(function(seed, input, fake)
      local path = folder.path(seed .. ".rec")
      assert(input:record(path, "", { text = true }))
      local game = play(seed, input, fake, 0.1)
      assert(input:stop_recording())
      local replay = assert(latch.replay(path))
      assert.same(game.lines, play(seed, replay, nil, 0.1).lines)
      replay:close()
    end)
  end)
end)
