local Scratch = require "spec.support.scratch"
local Session = require "spec.replay.session"
local latch = require "latch"
local support = require "spec.support.game"

local fails = support.fails

describe("a recording", function()
  local scratch, path

  before_each(function()
    scratch = Scratch.new()
    path = scratch.path "play.rec"
  end)

  after_each(function()
    scratch.remove()
  end)

  --- Records the script while `player_for(input, fake)` plays, and compares a replay with it.
  local function compare(options, frames, player_for)
    local input, fake = latch.fake(options)
    assert(input:record(path, nil, { text = true }))
    local expected = Session.run(input, frames, player_for(input, fake))
    assert.is_true(input:close())
    local replay = assert(latch.replay(path))
    local lines = Session.run(replay, frames)
    for number = 1, math.max(#lines, #expected) do
      assert.equal(expected[number], lines[number])
    end
    assert.same({ false, "end" }, { replay:poll() })
    replay:close()
  end

  --- The presses of Space in each frame of a replay.
  local function presses_in(replay)
    local counts = {}
    while replay:poll() do
      counts[#counts + 1] = replay.keyboard:press_count "space"
    end
    replay:close()
    return table.concat(counts, " ")
  end

  --- Records frames with 1, 2 and 3 presses. Gives the bytes, and their number before each frame.
  local function record_three_frames()
    local input, fake = latch.fake()
    assert(input:record(path, "note"))
    local ends = { #scratch.read "play.rec" }
    for count = 1, 3 do
      for _ = 1, count do
        fake:advance(0.01)
        fake:tap "key:space"
      end
      input:poll()
      ends[#ends + 1] = #scratch.read "play.rec"
    end
    input:close()
    return scratch.read "play.rec", ends
  end

  describe("gives the same answer to every query on every tick", function()
    for name, options in pairs {
      ["by default"] = {},
      ["with a window and another rate"] = { hz = 119.88, max_steps = 3, window = { width = 800 } },
      ["with debounce and background"] = { debounce = 0.025, background = true },
    } do
      it(name, function()
        compare(options, 250, function(input, fake)
          return Session.random_player(input, fake, #name)
        end)
      end)
    end

    it("in floods that outgrow the queue", function()
      compare({ max_steps = 2 }, 2, function(_, fake)
        return function()
          for count = 1, 3000 do
            fake:advance(1e-5)
            fake:tap "key:space"
            fake:motion(count, -0.1)
          end
        end
      end)
    end)
  end)

  it("holds the events that were waiting when it began", function()
    local input, fake = latch.fake()
    fake:tap "key:space"
    assert(input:record(path))
    input:poll()
    input:close()
    assert.equal("1", presses_in(latch.replay(path)))
  end)

  it("gives back a note of any bytes, up to 1 MiB", function()
    for _, note in ipairs { "", "seed 7\0\255\r\n", ("x"):rep(1024), ("y"):rep(1024 * 1024) } do
      local input = latch.fake()
      assert(input:record(path, note ~= "" and note or nil))
      input:close()
      assert.is_true(note == select(2, latch.replay(path)))
    end
    support.raises("a note has at most 1 MiB", function()
      latch.fake():record(path, ("y"):rep(1024 * 1024 + 1))
    end)
  end)

  it("plays without waiting, and stays at its end", function()
    record_three_frames()
    local replay = latch.replay(path)
    for _ = 1, 3 do
      replay:wait(1e6)
      assert.is_true(replay:poll())
    end
    for _ = 1, 2 do
      assert.same({ false, "end" }, { replay:poll() })
      assert.is_false(replay.keyboard:pressed "space")
      assert.near(0.06, replay:time(), 1e-9)
    end
  end)

  it("keeps its frames for a script that reads the clipboard at other times", function()
    local input, fake = latch.fake()
    assert(input:record(path))
    input:clipboard "first"
    for _ = 1, 3 do
      input:clipboard()
      fake:tap "key:space"
      input:poll()
    end
    input:close()
    local replay = latch.replay(path)
    assert.same({ "xxxxx", "", "" }, { replay:clipboard(), replay:clipboard(), replay:clipboard() })
    assert.equal("1 1 1", presses_in(replay))
  end)

  it("that began in mid-game starts from the devices' state, with no press", function()
    local input, fake = latch.fake()
    local pad = fake:plug { name = "Old pad", kind = "playstation" }
    fake:resize(800, 600)
    fake:layout { w = "z" }
    fake:press "key:space"
    fake:point(30, 40)
    fake:finger(7, 1, 2)
    pad:press "south"
    pad:move("leftstick", 1, 0)
    fake:advance(100)
    input:poll()
    assert(input:record(path))
    for _, method in ipairs { "press", "release", "press" } do
      fake[method](fake, "key:space")
      input:wait()
      input:poll()
    end
    input:close()

    local replay = latch.replay(path)
    local player = replay:controls { actions = { jump = "key:space", move = "pad:leftstick" } }
    local steps = {}
    while replay:poll() do
      for _ in replay:steps() do
        steps[#steps + 1] = support.edges_of(player, { "jump" })
      end
      assert.is_false(replay.pads[1]:pressed "south")
    end
    assert.same({ {}, {}, { "jump pressed" } }, steps)
    assert.near(100.05, replay:time(), 1e-9)
    assert.same({ 1, 0 }, { player:vector "move" })
    assert.same({ 800, 600 }, { replay:window() })
    assert.same({ 30, 40 }, { replay.mouse:position() })
    assert.same({ { id = 7, x = 1, y = 2 } }, replay.touch:fingers())
    assert.same({ "Old pad", true }, { replay.pads[1]:name(), replay.pads[1]:down "south" })
    assert.same({ "Z", "Cross" }, { replay:label "key:w", replay:label "pad:south" })
  end)

  it("that began in mid-game shows both clocks only what changed from then on", function()
    local input, fake = latch.fake()
    fake:plug()
    fake:press "key:space"
    fake:advance(1)
    input:poll()
    assert(input:record(path))
    fake:release "key:space"
    input:wait()
    input:poll()
    input:close()
    local replay = latch.replay(path)
    assert.is_true(replay.keyboard:down "space" and replay.pads[1]:connected())
    replay:poll()
    local ticks = { support.listed(replay:events(), "kind") }
    for _ in replay:steps() do
      ticks[#ticks + 1] = support.listed(replay:events(), "kind")
    end
    assert.same({ { "release" }, { "release" } }, ticks)
  end)

  it("that began while a release was being debounced lets the key come up", function()
    local input, fake = latch.fake { debounce = 0.025 }
    fake:tap "key:space"
    fake:advance(0.01)
    input:poll()
    assert(input:record(path))
    fake:advance(0.03)
    input:poll()
    input:close()
    local replay = latch.replay(path)
    replay:poll()
    assert.is_true(replay.keyboard:released "space")
  end)

  it("that began without focus starts without it", function()
    local input, fake = latch.fake()
    fake:focus(false)
    input:poll()
    assert(input:record(path))
    fake:tap "key:space"
    input:poll()
    input:close()
    assert.equal("0", presses_in(latch.replay(path)))
  end)

  it("that is cut at any byte plays the frames before the cut", function()
    local bytes, ends = record_three_frames()
    for length = 0, #bytes do
      local replay, message = latch.replay(scratch.write("cut.rec", bytes:sub(1, length)))
      if length < ends[1] then
        fails(
          length < 9 and "not a latch recording" or "cut short before it starts",
          replay,
          message
        )
      else
        local expected = length < ends[2] and ""
          or length < ends[3] and "1"
          or length < ends[4] and "1 2"
          or "1 2 3"
        assert.equal(expected, presses_in(replay))
      end
    end
  end)

  it("has every frame that was polled before the game was killed", function()
    scratch.run [[
      local input, fake = require("latch").fake()
      assert(input:record "play.rec")
      for _ = 1, 2 do
        fake:tap "key:space"
        input:poll()
      end
      os.execute "kill -KILL $PPID"
      input:poll()
    ]]
    assert.equal("1 1", presses_in(latch.replay(path)))
  end)

  it("that is damaged at any byte gives a message", function()
    local bytes = record_three_frames()
    for place = 1, #bytes do
      for _, change in ipairs { 1, 128, 255 } do
        local byte = string.char((bytes:byte(place) + change) % 256)
        scratch.write("bad.rec", bytes:sub(1, place - 1) .. byte .. bytes:sub(place + 1))
        local words = place < 9 and "not a latch recording"
          or place == 9 and byte:byte() > 2 and "is newer than this latch, which reads up to 2"
          or "the recording is damaged"
        fails(words, latch.replay(scratch.path "bad.rec"))
      end
    end
  end)

  it("that is missing, foreign or a folder gives a message", function()
    fails("play.rec: No such file", latch.replay(path))
    fails("not a latch recording", latch.replay(scratch.write("keys.ini", "# latch settings 1\n")))
    fails("Is a directory", latch.replay(scratch.path "."))
  end)

  it("can be stopped, and another begun", function()
    local input, fake = latch.fake()
    assert.is_false(input:recording())
    for _, name in ipairs { "first.rec", "second.rec" } do
      assert.is_true(input:record(scratch.path(name)))
      assert.is_true(input:recording())
      support.raises("being recorded already", function()
        input:record(path)
      end)
      fake:tap "key:space"
      input:poll()
      assert.is_true(input:stop_recording())
      input:poll()
      assert.equal("1", presses_in(latch.replay(scratch.path(name))))
    end
  end)

  it("is not overwritten by the script that replays it", function()
    local bytes = record_three_frames()
    fails("a replay is not recorded again", latch.replay(path):record(path))
    assert.equal(bytes, scratch.read "play.rec")
  end)

  it("gives a message if it cannot begin", function()
    local input = latch.fake()
    fails("gone/play.rec: No such file", input:record(scratch.path "gone/play.rec"))
    assert.is_false(input:recording())
    local script = 'print(require("latch").fake():record("play.rec", ("x"):rep(9000)))'
    assert.equal("nil\tplay.rec: File too large\n", scratch.run(script, Scratch.FULL_DISK))
  end)

  it("reports a full disk, lets the game go on, and plays up to there", function()
    local script = [[
      local input, fake = require("latch").fake()
      assert(input:record "play.rec")
      local presses = 0
      for _ = 1, 500 do
        fake:tap "key:space"
        presses = presses + (input:poll() and input.keyboard:press_count "space")
      end
      print(presses, input:recording())
      print(input:close())
    ]]
    local failure = "nil\tcannot write the recording: File too large\n"
    assert.equal("500\t" .. failure .. failure, scratch.run(script, Scratch.FULL_DISK))
    assert.matches("^1 1 1 1[ 1]*$", presses_in(latch.replay(path)))
  end)
end)
