-- Plays the tutorials' games as they stand in the manual.
local excerpt = require "spec.docs.excerpt"
local lfs = require "lfs"
local pages = require "spec.docs.pages"
local scratch = require "spec.support.scratch"

local function nothing() end

describe("the tutorial for LÖVE", function()
  after_each(function()
    _G.love = nil
  end)

  --- The game as it is at the end of a page. `game.text` is all that its last frame printed.
  local function start(path)
    local game, graphics = {}, {}
    function graphics.rectangle(_, x, y)
      game.x, game.y, game.text = x, y, nil
    end
    function graphics.print(text)
      game.text = game.text and game.text .. ", " .. text or text
    end
    function graphics.getFont()
      return {
        getHeight = function()
          return 14
        end,
      }
    end
    local love = { graphics = graphics }
    _G.love = love -- for the options screen
    local options = excerpt.run(
      path,
      excerpt.everywhere,
      "options",
      { love = love },
      function(_, fake)
        game.fake = fake
      end
    )
    if options then options.draw = nothing end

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
    local game, fake = start "docs/tutorial-love.md"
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
      local game, fake = start "docs/tutorial-love.md"
      fake:tap "key:space"
      assert.near(116.67, game.second(frames), 0.01)
      assert.equal(0, game.second(frames))
    end)
  end

  describe("with its screens", function()
    local game, fake, home, folder

    local function tap(keys)
      for key in keys:gmatch "%S+" do
        fake:tap("key:" .. key)
        assert.equal(0, game.second(2))
      end
    end

    before_each(function()
      home, folder = lfs.currentdir(), scratch.new()
      assert(lfs.chdir(folder.path "."))
      game, fake = start "docs/screens.md"
      game.second(1)
    end)

    after_each(function()
      lfs.chdir(home)
      folder.remove()
    end)

    it("goes from the title to play, pause and back, and never jumps", function()
      tap "escape"
      assert.equal("Jump with Space, > Play, Options, Quit", game.text)
      tap "space escape"
      assert.equal("Jump with Space, > Resume, Options, Title", game.text)
      tap "escape"
      assert.equal("Jump with Space", game.text)
      tap "escape down down space"
      assert.equal("Jump with Space, > Play, Options, Quit", game.text)
    end)

    it("pauses when focus goes, and waits for the player when it is back", function()
      tap "space"
      fake:focus(false)
      game.second(2)
      fake:focus(true)
      game.second(2)
      assert.equal("Jump with Space, > Resume, Options, Title", game.text)
    end)

    it("rebinds in the options, goes back to the title, and has the key next time", function()
      tap "down return return w escape"
      assert.equal("Jump with W, Play, > Options, Quit", game.text)
      game, fake = start "docs/screens.md"
      game.second(1)
      tap "return"
      fake:tap "key:w"
      assert.near(116.67, game.second(60), 0.01)
    end)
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
