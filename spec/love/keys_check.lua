-- Keys that the window system reports in ways of its own.
local game = require "spec.love.game"
local words = require "spec.support.words"

describe("attached to LÖVE", function()
  local input

  before_each(function()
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

    it("a French number row, as SDL3 names it, is labelled by its digits", function()
      local row = words [[& unknown " ' ( - unknown _ unknown unknown]]
      local names = stub(love.keyboard, "getKeyFromScancode", function(scancode)
        return tonumber(scancode) and row[(scancode - 1) % 10 + 1] or scancode
      end)
      finally(function()
        names:revert()
      end)
      local french = assert(require("latch").attach())
      assert.same({ "1", "2" }, { french:label "key:1", french:label "key:2" })
      french:close()
    end)

    it("a pen, as SDL3 reports it, is a click and no finger", function()
      local any_id = love.mouse.getSystemCursor "arrow"
      love.event.push("mousepressed", 100, 100, 1, false)
      love.event.push("touchpressed", any_id, 100, 100)
      assert.same({ "+mouse:left" }, game.frame(input))
    end)
  end
end)
