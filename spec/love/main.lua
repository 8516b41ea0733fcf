-- Runs busted inside LÖVE. The checks play the game's loop themselves.
if os.getenv "SPEC_WAY" == "fed" then
  require("latch.core").find_platform = function()
    return "the SDL in this process is too old"
  end
end

function love.load(arguments)
  _G.arg = { [0] = "busted", "--ignore-lua", "--pattern=_check", "spec/love", unpack(arguments) }
  require "busted.runner" { standalone = false }
  love.event.quit()
end
