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
