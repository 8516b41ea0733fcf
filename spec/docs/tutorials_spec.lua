-- Plays the tutorials' games as they stand in the manual.
local excerpt = require "spec.docs.excerpt"
local pages = require "spec.docs.pages"

local function nothing() end

describe("the tutorial for LÖVE", function()
  --- The game as it is after a numbered section. `settings` is the text of controls.ini.
  local function start(section, settings)
    local files = { createDirectory = nothing, getSaveDirectory = nothing }
    function files.getInfo(path)
      return path == "controls.ini" and { type = "file" } or nil
    end
    function files.read()
      return settings
    end
    local game, graphics = {}, { line = nothing }
    function graphics.rectangle(_, x, y)
      game.x, game.y = x, y
    end
    function graphics.print(text)
      game.text = text
    end
    local love = { graphics = graphics, filesystem = files }
    local function is_wanted(heading)
      return (tonumber(heading:match "^%d") or 0) <= section
    end
    excerpt.run("docs/tutorial-love.md", is_wanted, "", { love = love }, function(_, fake)
      game.fake = fake
    end)

    --- Plays for a second, and gives how high the square got.
    function game.second(frames)
      local top = math.huge
      for _ = 1, frames do
        game.fake:advance(1 / frames)
        love.update(1 / frames)
        love.draw()
        top = math.min(top, game.y)
      end
      return 368 - top
    end

    return game, game.fake
  end

  it("runs on keys and on a pad, and names the pad's button", function()
    local game, fake = start(3)
    fake:press "key:d"
    game.second(30)
    assert.near(684, game.x, 1e-6)
    assert.equal("Jump with Space", game.text)
    fake:release "key:d"
    fake:plug({ kind = "playstation" }):move("leftstick", -1, 0)
    game.second(30)
    assert.near(384, game.x, 1e-6)
    assert.equal("Jump with Cross", game.text)
  end)

  for _, frames in ipairs { 20, 60, 240 } do
    it(("jumps as high for the briefest tap at %d frames a second"):format(frames), function()
      local game, fake = start(4)
      fake:tap "key:space"
      assert.near(116.67, game.second(frames), 0.01)
      assert.equal(0, game.second(frames))
    end)
  end

  it("takes its keys from the page's file", function()
    local settings = pages["docs/tutorial-love.md"]:match "```ini\n(.-)```"
    local game, fake = start(5, settings)
    fake:tap "key:space"
    assert.equal(0, game.second(60))
    fake:tap "key:w"
    assert.near(116.67, game.second(60), 0.01)
    assert.equal("Jump with W", game.text)
  end)
end)

describe("the tutorial for plain Lua", function()
  --- Plays the game, calling `script[frame](fake)` before those frames. Gives the lines it showed.
  local function play(script)
    local lines, fake = {}, nil
    local io = { flush = nothing }
    function io.write(text)
      lines[#lines + 1] = text:match "^\r(.-) *$"
      assert(#lines < 600, "the game does not end")
      if text ~= "\n" and script[#lines] then script[#lines](fake) end
    end
    excerpt.run("docs/tutorial-lua.md", excerpt.everywhere, "", { io = io }, function(_, opened)
      fake = opened
    end)
    return lines
  end

  local function doing(verb, source)
    return function(fake)
      fake[verb](fake, source)
    end
  end

  it("starts as the page shows, and ends when the window is closed", function()
    local shown = pages["docs/tutorial-lua.md"]:match "```text\n(.-)\n```"
    assert.same({ shown }, play { doing "quit" })
  end)

  it("walks to the coin, jumps for it, and ends on Escape", function()
    local lines = play {
      [1] = doing("press", "key:d"),
      [61] = doing("release", "key:d"),
      [70] = doing("tap", "key:space"),
      [110] = doing("tap", "key:escape"),
    }
    assert.equal("______________@_______________  coins: 0  jump: Space", lines[70])
    assert.equal("______________^___________$___  coins: 1  jump: Space", lines[71])
    assert.equal("______________@___________$___  coins: 1  jump: Space", lines[110])
    assert.equal(110, #lines)
  end)
end)
