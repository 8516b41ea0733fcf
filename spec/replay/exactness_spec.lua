local Scratch = require "spec.support.scratch"
local collect = require "spec.support.collect"
local latch = require "latch"
local support = require "spec.support.game"

local DECLARATION = { actions = { jump = "key:space" }, contexts = { menu = {} } }

describe("a replay", function()
  local scratch, path

  before_each(function()
    scratch = Scratch.new()
    path = scratch.path "play.rec"
  end)

  after_each(function()
    scratch.remove()
  end)

  --- Runs `script(input, fake)` live and then, with no fake, on its recording. Gives its answers.
  local function answers_of_both(script)
    local input, fake = latch.fake { window = { width = 640, height = 360 } }
    assert(input:record(path, nil, { text = true }))
    local live = script(input, fake)
    assert(input:close())
    assert.same(live, script((assert(latch.replay(path)))))
    return live
  end

  it("knows of a modifier that was found held before the recording began", function()
    local core, KEYBOARD, LEFT_CTRL = require "latch.core", 0, 224
    local input, fake = latch.fake()
    core.submit(fake, core.event_kinds.HELD, KEYBOARD, LEFT_CTRL, 0)
    input:poll()
    assert(input:record(path))
    fake:tap "key:s"
    input:poll()
    assert(input:close())

    local replay = assert(latch.replay(path))
    local player = replay:controls { actions = { save = "key:ctrl+s", walk = "key:s" } }
    replay:poll()
    assert.same({ true, false }, { player:pressed "save", player:pressed "walk" })
  end)

  -- Each is a call, and then the presses, the text and the call's result that it leads to.
  for name, case in pairs {
    pop = {
      function(_, player)
        player:pop()
      end,
      { 1, "" },
    },
    push = {
      function(_, player)
        player:push "menu"
      end,
      { 0, "" },
    },
    withhold = {
      function(input)
        input:withhold { "keyboard" }
      end,
      { 0, "" },
    },
    assign = {
      function(_, player)
        player:assign { "pads" }
      end,
      { 0, "" },
    },
    unbind = {
      function(_, player)
        player:unbind "jump"
      end,
      { 0, "" },
    },
    capture = {
      function(_, player)
        player:capture()
      end,
      { 0, "" },
    },
    inject = {
      function(_, player)
        player:inject("jump", true)
      end,
      { 1, "" },
    },
    text_input = {
      function(input)
        input:text_input(true)
      end,
      { 1, " " },
    },
    window = {
      function(input)
        return (input:window())
      end,
      { 1, "", 640 },
    },
    ["seats:update"] = {
      function(_, _, seats)
        return #support.listed(seats:update())
      end,
      { 1, "", 0 },
    },
  } do
    it("meets " .. name .. " as the game did, with a flood of events still to be polled", function()
      assert.same(
        case[2],
        answers_of_both(function(input, fake)
          local player = input:controls(DECLARATION)
          local seats = latch.seats(input, { controls = {}, keyboards = { { join = "key:j" } } })
          if name == "pop" then player:push "menu" end
          input:poll()
          if fake then
            fake:tap "key:space"
            fake:type " "
            fake:tap "key:j"
            fake:resize(800, 600)
            for _ = 1, 3000 do
              fake:motion(1, 0)
            end
          end
          local result = case[1](input, player, seats)
          input:poll()
          return { player:press_count "jump", input.keyboard:text(), result }
        end)
      )
    end)
  end

  local function abandon(input, held)
    local scene = input:controls { contexts = { chat = { text = true } } }
    if held == "text input" then return scene:push "chat" end
    scene:capture { timeout = math.huge }
  end

  for held, answers in pairs {
    ["text input"] = { [true] = { 1, "" }, [false] = { 1, " " } },
    ["a capture"] = { [true] = { 1, "" }, [false] = { 0, "" } },
  } do
    for is_collected_live, expected in pairs(answers) do
      local when = is_collected_live and "the game" or "the replay"
      it(
        ("has %s of a dropped Controls as the game did, if only %s collects"):format(held, when),
        function()
          collectgarbage "stop"
          finally(function()
            collectgarbage "restart"
          end)
          assert.same(
            expected,
            answers_of_both(function(input, fake)
              local player = input:controls(DECLARATION)
              abandon(input, held)
              input:poll()
              if (fake ~= nil) == is_collected_live then collect() end
              input:poll()
              if fake then
                fake:tap "key:space"
                fake:type " "
              end
              input:poll()
              return { player:press_count "jump", input.keyboard:text() }
            end)
          )
        end
      )
    end
  end

  it("is refused by the platform wherever the game was, in the same words #sdl", function()
    local output = scratch.run(
      [[
        local latch = require "latch"
        local function script(input)
          input:poll()
          print(input.mouse:mode "locked")
          print(input.mouse:mode(), input:clipboard "copied")
          print(input:clipboard(), input.pads[16]:led(1, 0, 0), input.pads[16]:player(1))
          input:close()
        end
        local input = assert(latch.open())
        assert(input:record "play.rec")
        script(input)
        print "--"
        script((assert(latch.replay "play.rec")))
      ]],
      "SDL_VIDEODRIVER=dummy"
    )
    local live, replayed = output:match "^(.*\n)%-%-\n(.*)$"
    assert.matches("^nil\t", live)
    assert.equal(live, replayed)
  end)

  it("has a pad take a colour only where it did, between two polls too", function()
    local results = answers_of_both(function(input, fake)
      local pad = fake and fake:plug()
      input:poll()
      local first = input.pads[1]:led(1, 0, 0)
      if pad then pad:unplug() end
      local second = input.pads[1]:player(2)
      input:poll()
      return { first, second, input.pads[1]:led(0, 1, 0) }
    end)
    assert.same({ true, false }, { results[1], results[3] })
  end)

  describe("of a file that a power cut has left", function()
    local bytes, ends

    before_each(function()
      local input, fake = latch.fake()
      assert(input:record(path))
      ends = {}
      for frame = 1, 3 do
        fake:tap "key:space"
        input:poll()
        ends[frame] = #scratch.read "play.rec"
      end
      input:close()
      bytes = scratch.read "play.rec"
    end)

    local function frames_in(contents)
      local replay, frames = assert(latch.replay(scratch.write("left.rec", contents))), 0
      while replay:poll() do
        assert.equal(1, replay.keyboard:press_count "space")
        frames = frames + 1
      end
      replay:close()
      return frames
    end

    it("with zero bytes after its last frame plays them all", function()
      for _, count in ipairs { 1, 7, 8, 9, 4096, 100000 } do
        assert.equal(3, frames_in(bytes .. ("\0"):rep(count)))
      end
    end)

    it("with zero bytes from inside a frame on plays those before", function()
      local last_not_zero = #bytes:sub(1, ends[3]):match "^.*[^%z]"
      for length = ends[2], last_not_zero - 1 do
        assert.equal(2, frames_in(bytes:sub(1, length) .. ("\0"):rep(4096)))
      end
    end)

    it("with zero bytes in the middle is refused as damaged", function()
      local holed = bytes:sub(1, ends[1]) .. ("\0"):rep(ends[2] - ends[1]) .. bytes:sub(ends[2] + 1)
      support.fails("damaged", latch.replay(scratch.write("holed.rec", holed)))
    end)
  end)

  it(
    "of an older recording still plays after a full disk has refused a new one in its place",
    function()
      local input = latch.fake()
      assert(input:record(path, "older"))
      input:close()
      local older = scratch.read "play.rec"
      local script = 'print(require("latch").fake():record("play.rec", ("x"):rep(9000)))'
      assert.matches("^nil\t.*File too large", scratch.run(script, Scratch.FULL_DISK))
      assert.equal(older, scratch.read "play.rec")
      assert.equal("play.rec\n", scratch.shell "ls")
    end
  )
end)

describe("a track's numpad", function()
  it("is its Controls' while two bindings hold opposite directions", function()
    local game = support.new { actions = { move = { "pad:leftstick", "pad:dpad" } } }
    local player, pad, track = game.player, game.fake:plug(), game.player:track()
    track:advance(player:pack())
    pad:press "dpad.left"
    local digits = {}
    for _, x in ipairs { 0.8, 1, 1, 0.8, 0 } do
      pad:move("leftstick", x, 0)
      game.step()
      track:advance(player:pack())
      assert.equal(player:numpad "move", track:numpad "move")
      digits[#digits + 1] = track:numpad "move"
    end
    assert.same({ 4, 6, 6, 4, 4 }, digits)
  end)
end)
