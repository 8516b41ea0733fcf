-- Keys that the window system reports in ways of its own.
local game = require "spec.love.game"

describe("attached to LÖVE", function()
  local input

  before_each(function()
    love.keyboard.setTextInput(false)
    input = game.attach()
  end)

  after_each(function()
    input:close()
  end)

  it("a modifier that is held as focus returns counts in a chord", function()
    finally(function()
      game.xdotool "keyup 39 keyup 37"
    end)
    local player = input:controls { actions = { save = { "key:ctrl+s" }, walk = { "key:s" } } }
    game.xdotool "windowfocus ROOT"
    game.frames_until(input, "blur")
    game.xdotool "keydown 37 windowfocus WINDOW"
    assert.same({ "focus" }, game.frames_until(input, "focus"))
    game.play(input, "keydown 39")
    assert.same({ true, false }, { player:down "save", player:down "walk" })
  end)

  it("a modifier that was held before latch attached counts in a chord", function()
    finally(function()
      game.xdotool "keyup 39 keyup 37"
    end)
    game.play(input, "keydown 37")
    input:close()
    input = game.attach()
    local player = input:controls { actions = { save = { "key:ctrl+s" }, walk = { "key:s" } } }
    game.play(input, "keydown 39")
    assert.same({ true, false }, { player:down "save", player:down "walk" })
  end)

  it("Escape is on the Caps Lock key if the user has swapped them", function()
    finally(function()
      os.execute "setxkbmap -option ''"
    end)
    os.execute "setxkbmap -option caps:swapescape"
    game.play(input, "sleep 0")
    assert.same({ "+key:escape", "-key:escape" }, game.play(input, "key 66"))
  end)

  if game.is_fed then
    it("AltGr, as SDL3 names it, is no Alt in a chord", function()
      local player = input:controls { actions = { tab = { "key:alt+1" }, aim = { "key:ralt" } } }
      love.event.push("keypressed", "mode", "ralt", false)
      love.event.push("keypressed", "1", "1", false)
      game.frame(input)
      assert.same({ false, true }, { player:down "tab", player:down "aim" })
    end)
  end
end)
