-- Plays an example's game on a fake, and reads the text that it draws.
require "latch.busted"
local latch = require "latch"

-- The numbers that each method of the host's screen takes after its colour.
local NUMBERS = { fill = 4, outline = 4, line = 4, disc = 3, text = 2 }

--- Draws a game, and gives its texts, each between bars.
local function shown(game)
  local screen, texts = {}, {}
  for method, count in pairs(NUMBERS) do
    screen[method] = function(_, ...)
      for place = 1, 1 + count do
        local number = select(place, ...)
        assert(type(number) == "number" and number == number, method .. " was given a bad number")
      end
      if method == "text" then texts[#texts + 1] = assert(select(4, ...)) end
    end
  end
  game:draw(screen)
  return "|" .. table.concat(texts, "|") .. "|"
end

--- Gives the game, its fake and its frame, which has been played once.
local function new(name, ...)
  local input, fake = latch.fake { window = { width = 1280, height = 720 } }
  local game = require("examples." .. name).new(input, ...)
  local function frame()
    input:poll()
    game:update()
    if game.draw then shown(game) end
  end
  fake:frames(frame)
  fake:run()
  return game, fake, frame
end

--- Checks that the game draws these texts, one after another.
local function shows(game, ...)
  require("luassert").matches("|" .. table.concat({ ... }, "|") .. "|", shown(game), 1, true)
end

return { new = new, shown = shown, shows = shows }
