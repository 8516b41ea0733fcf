local host = require "spec_host"
local puppet = require "spec.sdl.puppet"
local rig = require "spec.sdl.rig"

describe("keys inside LÖVE", function()
  local user, game

  before_each(function()
    user, game = rig.user(), puppet.launch(puppet.IN_LOVE)
    game:get "true"
    user:focus_on "Puppet"
  end)

  after_each(rig.clean_up)

  local function start()
    game:start():await_focus(true)
  end

  local function edges_while_typing()
    game:run "input:text_input(true)"
    return rig.edges_of(game:await("auto-repeat", "input.keyboard:text() ~= ''"))
  end

  it("have the X server's times", function()
    start()
    game:edges(user)
    user:play "+w"
    host.sleep(0.1)
    user:play "-w"
    local press, release = table.unpack(game:events(user))
    assert.is_true(release.time - press.time > 0.09)
  end)

  it("are no presses if they are held as focus returns, or before latch attaches", function()
    user:look_away()
    user:play "+w"
    user:come_back()
    game:run "love.event.pump()"
    start()
    assert.same({}, edges_while_typing())
    user:look_away()
    game:await_focus(false)
    user:come_back()
    assert.same({}, game:await_focus(true))
    assert.same({}, edges_while_typing())
    user:play "-w +w -w"
    assert.same({ "+key:w", "-key:w" }, game:edges(user))
  end)

  it("count in a chord if they are modifiers that were held before latch attached", function()
    user:play "+lctrl"
    rig.eventually("Ctrl", function()
      return game:run "love.event.pump() return love.keyboard.isDown 'lctrl'"
    end)
    start()
    user:play "+s -s"
    local events = game:events(user)
    assert.same({ "+key:s", "-key:s" }, rig.edges_of(events))
    assert.is_true(events[1].ctrl)
  end)

  it("are released, not cancelled, if they are let go just before focus is lost", function()
    start()
    user:play "+w +a -a"
    user:look_away()
    assert.same({ "+key:w", "+key:a", "-key:a", "!key:w" }, game:await_focus(false))
  end)
end)

for way, set_up in pairs {
  listening = "",
  fed = "require('latch.core').find_platform = function() return 'too old' end",
} do
  describe("LÖVE's text input, with latch " .. way .. ",", function()
    local game

    before_each(function()
      game = puppet.launch(puppet.IN_LOVE)
      game:run(set_up .. " switch = love.keyboard.setTextInput start {}")
    end)

    after_each(rig.clean_up)

    local function is_on_after(source)
      return game:run(source .. " frame() return love.keyboard.hasTextInput()")
    end

    it("goes off at the first poll, and is the game's own from then on", function()
      assert.is_false(is_on_after "")
      assert.is_true(game:get "love.keyboard.setTextInput == switch")
      assert.is_true(is_on_after "love.keyboard.setTextInput(true)")
      assert.is_true(is_on_after "start {}")
    end)

    it("stays on for a game that has love.textinput by then", function()
      local user = rig.user()
      assert.is_true(is_on_after "function love.textinput(text) typed = text end")
      assert.is_true(is_on_after "input:text_input(true) frame() input:text_input(false)")
      user:focus_on "Puppet"
      user:play "+a -a"
      game:await("the text", "typed == 'a'")
    end)

    it("stays on if the game has switched it on", function()
      assert.is_true(is_on_after "love.keyboard.setTextInput(true)")
    end)

    it("stays off if the game has switched it off", function()
      assert.is_false(is_on_after "love.textinput = print love.keyboard.setTextInput(false)")
    end)

    it("goes off only after a text field that was open from the start", function()
      assert.is_true(is_on_after "input:text_input(true)")
      assert.is_false(is_on_after "input:text_input(false)")
      assert.is_true(is_on_after "input:text_input(true)")
    end)
  end)
end

describe("attach in LÖVE", function()
  after_each(rig.clean_up)

  it("asks an IME to show its candidates", function()
    local hint = puppet.launch(puppet.IN_LOVE):start():run [[
      local ffi = require "ffi"
      ffi.cdef "const char *SDL_GetHint(const char *name);"
      return ffi.string(ffi.C.SDL_GetHint "SDL_IME_SHOW_UI")
    ]]
    assert.equal("1", hint)
  end)
end)
