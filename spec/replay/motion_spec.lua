local Fighter = require "spec.replay.fighter"
local Random = require "spec.support.random"
local latch = require "latch"
local support = require "spec.support.game"

for _, kind in ipairs { "Controls", "a track" } do
  describe("a fighter's move list on " .. kind, function()
    local game, track, reader, moves, facing

    before_each(function()
      game = support.new(Fighter.DECLARATION)
      track = game.player:track()
      track:advance(game.player:pack())
      reader = kind == "Controls" and game.player or track
      moves, facing = Fighter.moves, nil
    end)

    local function step(is_busy)
      return game.step(function()
        track:advance(game.player:pack())
        return not is_busy and moves:match(reader, facing) or nil
      end)
    end

    --- Plays a word a step: a direction, then the buttons that are tapped, then "*n" to hold the
    --- direction for n steps. In a step with "!" the fighter is busy and no move is matched.
    --- Gives the moves and their steps, such as "fireball 3".
    local function play(script)
      local matched, number = {}, 0
      for word in (script .. " 5*40"):gmatch "%S+" do
        Fighter.point(game.fake, tonumber(word:sub(1, 1)))
        for button in word:gmatch "%u" do
          game.fake:tap("key:" .. button)
        end
        for _ = 1, tonumber(word:match "%*(%d+)" or 1) do
          number = number + 1
          local name = step(word:find "!")
          matched[#matched + 1] = name and name .. " " .. number
        end
      end
      return table.concat(matched, ", ")
    end

    local function use(options)
      options.direction, options.buttons = "move", Fighter.BUTTONS
      moves = latch.motion(options)
    end

    for _, case in ipairs {
      { "matches 236P on the step of the press", "2 3 6P", "fireball 3" },
      { "matches 623P", "6 5 2 3P", "uppercut 4" },
      { "matches 214K", "2*3 1*2 4*2 4K", "spin 8" },
      { "matches 63214K, though it ends in 214K", "6 3 2 1 4K", "grab 5" },
      { "matches 236236P, though it ends in 236P and holds 623P", "2 3 6 2 3 6P", "super 6" },
      { "prefers the earlier move of the list", "6 2 3 6P", "uppercut 4" },
      { "allows other directions in between", "2 1 2 3 6 9 8P", "fireball 7" },
      { "needs every direction, in order", "2 6P 5*30 3 2 6P", "overhead 5, overhead 38" },
      { "does not count a button before the last direction", "2 3P 6", "jab 5" },
      { "starts the window on leaving the first direction", "2*99 3*15 6P", "fireball 115" },
      { "ends the window after 0.25 s", "2*99 3*16 6P", "overhead 119" },
      { "does not keep a motion while its last direction is held", "2 3 6*30 6P", "overhead 36" },
      { "gives a move its own window", "6 3*9 2*9 1*6 4K", "grab 26" },
      { "takes any of a move's notations", "1K*9 2K*9 3K*9", "sweep 4, sweep 13, sweep 22" },
      { "reads one direction as of the press", "6 5P 6", "dash 3, jab 5" },
      { "matches 720 before 360", "6 2 4 8 6 2 4 8P", "cyclone 8" },
      { "takes a half circle for no 360", "6 3 2 1 4P", "jab 8" },
      { "matches a double tap", "6*3 5*3 6*20 5*20 4 5 4", "dash 7, backdash 49" },
      { "takes a walk and a tap for no double tap", "6*30 5 6", "" },
      { "takes slow taps for no double tap", "6 5*15 6", "" },
      { "takes no double tap with another direction in it", "6 5 2 5 6 3 6", "" },
      { "lets 66 lead on to 66S, once", "6 5 6 6 6S 6S", "dash 3, lunge 5, slash 6" },
      { "takes the end of a motion for no first tap", "2 3 6P 5 6", "fireball 3" },
      { "spends both taps", "6 5 6 5 6 5 6", "dash 3, dash 7" },
      { "lets a move with no button pass through neutral", "2 5 8 5*30 2 8", "leap 3, leap 35" },
      { "matches a charge of 0.75 s", "4*45 5 6P", "boom 47" },
      { "refuses a shorter charge", "4*44 5 6P", "overhead 49" },
      { "charges back with down-back", "1*20 4*10 1*15 6P", "boom 46" },
      { "charges down with down-back", "1*45 7K", "flash 46" },
      { "loses a charge that is let go", "4*30 5 4*30 6P", "overhead 65" },
      { "loses a charge after the window", "4*60 5*16 6P", "overhead 80" },
      { "spends a charge", "4*60 6P 5 6P", "boom 61, overhead 66" },
      { "matches buttons in one step", "5PK", "throw 1" },
      { "matches buttons up to 0.05 s apart, in any order", "5K 5 5 5P", "throw 4" },
      { "takes buttons further apart one by one", "5P 5 5 5 5K", "jab 4, kick 8" },
      { "does not hold back a button that no move combines", "5S", "slash 1" },
      { "spends each press once", "2 3 6P 6 6P", "fireball 3, overhead 8" },
      { "spends the way to the last direction", "2 3 6P 5 6P", "fireball 3, overhead 8" },
      { "gives a move for each press", "5SS", "slash 1, slash 2" },
      { "keeps up with mashing", "5P 5 5P 5 5P 5 5P", "jab 4, jab 6, jab 8, jab 10" },
      { "cancels 236P into 236236P", "2 3 6P 2 3 6P", "fireball 3, super 6" },
      { "buffers a move while the fighter is busy", "2! 3! 6P! 5*8!", "fireball 12" },
      { "forgets a move after the buffer", "2! 3! 6P! 5*9!", "" },
      { "buffers a double tap", "6! 5! 6! 5*3!", "dash 7" },
      { "prefers the earlier move among buffered presses", "2P! 3! 6P!", "fireball 4, jab 5" },
    } do
      it(case[1], function()
        assert.equal(case[3], play(case[2]))
      end)
    end

    it("matches a 360 from any side, either way round", function()
      for _, round in ipairs { "6321478963214789", "6987412369874123" } do
        for first = 1, 7, 2 do
          local script = round:sub(first, first + 6):gsub(".", " %0*3") .. " 5P"
          assert.equal("piledriver 22", play(script))
        end
      end
    end)

    it("mirrors the moves when facing left", function()
      facing = "left"
      assert.equal("fireball 3", play "2 1 4P")
      assert.equal("boom 46", play "3*45 4P")
      assert.equal("backdash 3", play "6 5 6")
    end)

    it("applies the facing at the time of the match", function()
      for _, digit in ipairs { 2, 1, 4 } do
        Fighter.point(game.fake, digit)
        step()
      end
      facing = "left"
      assert.equal("fireball 1", play "4P")
    end)

    it("is not held up by a press that made no move", function()
      use { moves = { { "fireball", "236P" } } }
      assert.equal("fireball 3", play "2P 3 6P")
    end)

    it("takes its times from the options", function()
      use {
        moves = { { "boom", "[4]6P" }, { "quick", "[2]8P", charge = 0.1 }, { "throw", "P+K" } },
        charge = 0.5,
        window = 0.05,
        together = 0,
        buffer = 0,
      }
      assert.equal("boom 34", play "4*30 5*3 6P")
      assert.equal("quick 7", play "2*6 8P")
      assert.equal("", play "4*30 5*4 6P 5*9 5P 5K 5*9 5PK!")
    end)

    it("shares the presses with take", function()
      game.fake:tap "key:s"
      assert.equal("slash", step())
      game.fake:tap "key:s"
      step "busy"
      game.step(function()
        assert.is_true(reader:take("slash", math.huge))
        assert.is_false(reader:take("slash", math.huge))
      end)
      assert.equal("", play "5")
    end)

    for carry, digit in pairs { [true] = 2, [false] = 5 } do
      it(
        ("reads down held through a pause as %d with carry %s"):format(digit, tostring(carry)),
        function()
          game.player:set("move", "carry", carry)
          Fighter.point(game.fake, 2)
          game.player:push "pause"
          step()
          game.player:pop()
          assert.is_nil(step())
          assert.equal(digit, reader:numpad "move")
        end
      )
    end

    it("counts a direction that is tapped within a step as one tap", function()
      game.fake:tap "key:right"
      assert.equal("", play "5")
      game.fake:tap "key:right"
      assert.equal("dash 3", play "5 5 6")
    end)

    it("ends a motion on a direction that is tapped within the step of the press", function()
      for _, digit in ipairs { 2, 3, 5 } do
        Fighter.point(game.fake, digit)
        step()
      end
      game.fake:tap "key:right"
      assert.equal("fireball 1", play "5P")
    end)

    it("reads a stick in eight directions", function()
      local pad = game.fake:plug()
      for _, position in ipairs { { 0.1, 1 }, { 0.7, 0.7 }, { 1, 0.2 } } do
        pad:move("leftstick", position[1], position[2])
        step()
      end
      pad:tap "west"
      assert.equal("fireball", step())
    end)

    if kind == "a track" then
      it("has all its state in the snapshot", function()
        local function show(digit, button)
          Fighter.point(game.fake, digit)
          if button then game.fake:tap(button) end
          step "busy"
        end
        show(2)
        show(3)
        show(6, "key:p")
        local before = track:snapshot()
        assert.equal("fireball", moves:match(track))
        local after = track:snapshot()
        play "4*60 6P"
        track:restore(before)
        assert.equal("fireball", moves:match(track))
        assert.is_nil(moves:match(track))
        track = game.player:track()
        track:restore(after)
        assert.is_nil(moves:match(track))
      end)
    else
      it("forgets a motion that a menu interrupted", function()
        for _, digit in ipairs { 2, 3, 6 } do
          Fighter.point(game.fake, digit)
          step()
        end
        game.player:push "pause"
        step()
        game.player:pop()
        assert.equal("jab 4", play "5P")
      end)
    end
  end)
end

describe("latch.motion", function()
  it("matches the same moves on a Controls and on its track, in random play", function()
    local game, random, seen = support.new(Fighter.DECLARATION), Random.new(1), {}
    local track, play = game.player:track(), Fighter.masher(game.fake, random)
    track:advance(game.player:pack())
    for number = 1, 6000 do
      play()
      game.step(function()
        track:advance(game.player:pack())
        if random:chance(0.3) then return end
        local name = Fighter.moves:match(game.player)
        assert(name == Fighter.moves:match(track), "they differ on step " .. number)
        seen[name or "none"] = true
      end)
    end
    for _, name in ipairs { "piledriver", "uppercut", "fireball", "boom", "throw", "dash" } do
      assert.is_true(seen[name], name)
    end
  end)

  for written, words in pairs {
    ["236X"] = 'unknown button "X"',
    ["6"] = "it needs a button or two directions",
    ["360"] = "a circle needs a button",
    ["[4]P"] = "a charge needs a direction after it",
    ["2[4]6P"] = "a charge can only come first",
    ["[46]P"] = "a charge is one digit in brackets",
    ["P+P"] = "it has P twice",
    ["55"] = "5 cannot be tapped twice",
    [("236"):rep(6) .. "P"] = "it has more than 16 directions",
  } do
    it("refuses " .. written, function()
      support.raises(('move "%s": %s'):format(written, words), function()
        latch.motion { direction = "move", buttons = Fighter.BUTTONS, moves = { { "x", written } } }
      end)
    end)
  end

  it("names a direction that is no vector", function()
    local moves = latch.motion { direction = "punch", moves = { { "dash", "66" } } }
    support.raises('"punch" is no vector action', function()
      moves:match(support.new(Fighter.DECLARATION).player)
    end)
  end)
end)
