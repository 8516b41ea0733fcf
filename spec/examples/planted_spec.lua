-- Input bugs of real games, each planted in a copy of an example for the monkey to find.
local reports = require "spec.tools.reports"
local scratch = require "spec.support.scratch"
local stage = require "spec.examples.stage"
local utils = require "pl.utils"

--- A copy of an example, with the second of each two texts in the place of the first.
local function planted(name, ...)
  local source, texts = assert(utils.readfile("examples/" .. name .. ".lua")), { ... }
  for place = 1, #texts, 2 do
    local first, last = source:find(texts[place], 1, true)
    assert(first, "the example no longer has: " .. texts[place])
    source = source:sub(1, first - 1) .. texts[place + 1] .. source:sub(last + 1)
  end
  return assert(load(source, "@planted/" .. name .. ".lua"))()
end

describe("the monkey finds, and shrinks to eight calls,", function()
  local folder

  before_each(function()
    folder = scratch.new()
  end)

  after_each(function()
    folder.remove()
  end)

  local function platformer(...)
    local Platformer = planted("platformer", ...)
    local function new(input)
      os.remove(folder.path "settings.ini")
      return Platformer.new(input, folder.path "settings.ini")
    end
    return { new = new, update = Platformer.update }
  end

  it("a charge that sticks after an unplug", function()
    local Arena = planted(
      "arena",
      'if seat.controls:released "fire" then',
      [[if seat.controls:released "fire" then ship.is_charging = false end
      if seat.controls:pressed "fire" and seat.controls:down "fire" then ship.is_charging = true end
      assert(seat.controls:down "fire" or not ship.is_charging, "charging with no button down")
      if seat.controls:released "fire" then]]
    )
    local lines = reports.finds(
      "charging with no button down",
      { new = Arena.new, update = Arena.update, without = { "focus" } }
    )
    assert.matches("pad:unplug()", lines, 1, true)
  end)

  it("a jump that is read on the frame clock", function()
    local game = platformer(
      'player:take("jump", JUMP_BUFFER_SECONDS)',
      "self.wants_jump",
      "  for dt in input:steps() do",
      'self.wants_jump = self.player:pressed "jump" for dt in input:steps() do'
    )
    function game.state(playing)
      return playing.hero
    end
    local _, report = reports.finds("the state first differs after step", game)
    assert.matches("state.fall_speed is", report, 1, true)
  end)

  it("a menu that closes twice for two presses within one frame", function()
    local game = platformer(
      "  actions = {",
      'contexts = { paused = { actions = { yes = "key:y", no = "key:n" } } }, actions = {',
      "self.is_paused = true",
      'if not self.player:context() then self.player:push "paused" end',
      "  if self.is_paused then",
      [[local player = self.player
      if player:pressed "yes" then player:pop() end
      if player:pressed "no" then player:pop() end
      if player:context() then]]
    )
    local _, report = reports.finds("there is no context to pop", game)
    assert.matches("planted/platformer.lua:%d+: there is no context to pop", report)
  end)

  it("a hero who falls through the floor in a hitch", function()
    local game = platformer(
      "  for dt in input:steps() do",
      "for _, dt in ipairs { input:time() - (self.time or 0) } do",
      "  self.options:update()",
      "self.options:update() self.time = input:time()",
      "from_y <= ledge.y and hero.y >= ledge.y",
      "hero.fall_speed >= 0 and hero.y >= ledge.y and hero.y < ledge.y + 2 * SIZE"
    )
    local function update(playing)
      playing:update()
      assert(playing.hero.y < 360, "the hero is under the floor")
    end
    reports.finds("the hero is under the floor", { new = game.new, update = update })
    assert(
      require("latch").monkey { new = game.new, update = update, without = { "hitch" }, runs = 3 }
    )
  end)

  it("a click that comes before the pointer has a position", function()
    local Strategy = planted("strategy", "event.x or 0, event.y or 0", "event.x, event.y")
    reports.finds("arithmetic on a nil value", { new = Strategy.new, update = Strategy.update })
  end)

  it("a line that is cut in the middle of a character", function()
    local chat = require "examples.chat"
    package.loaded["examples.chat"] =
      planted("chat", "1, field:text())", "1, field:text():sub(1, -2))")
    local Strategy = planted "strategy"
    package.loaded["examples.chat"] = chat
    local function update(game)
      game:update()
      assert(not game.chat.lines[1] or utf8.len(stage.shown(game)), "the font cannot draw this")
    end
    reports.finds("the font cannot draw this", { new = Strategy.new, update = update })
  end)
end)
