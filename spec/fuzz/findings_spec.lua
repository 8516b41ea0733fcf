-- What the fuzzers have found, and its kin.
local core = require "latch.core"
local support = require "spec.support.game"

local DECLARATION = { actions = { jump = "key:space" } }

--- A snapshot starts with its step, in eight bytes with the lowest first.
local function at_step(snapshot, step)
  local bytes = {}
  for place = 1, 8 do
    bytes[place], step = string.char(step % 256), math.floor(step / 256)
  end
  return table.concat(bytes) .. snapshot:sub(9)
end

describe("a track", function()
  local game, track

  local function next_step()
    game.step()
    track:advance(game.player:pack())
    return support.edges_of(track, { "jump" })
  end

  local function start(hz)
    game = support.new(DECLARATION, { hz = hz })
    track = game.player:track()
    next_step()
  end

  it("refuses a snapshot whose edges lie after its step", function()
    start(60)
    game.fake:press "key:space"
    next_step()
    game.fake:release "key:space"
    next_step()
    assert.equal(track:snapshot(), at_step(track:snapshot(), 3))
    support.raises("the snapshot is damaged", function()
      track:restore(at_step(track:snapshot(), 2))
    end)
    assert.same({}, next_step())
  end)

  it("still counts steps after a year at 1,000 Hz", function()
    start(1000)
    track:restore(at_step(track:snapshot(), 365 * 24 * 3600 * 1000))
    game.fake:press "key:space"
    assert.same({ "jump pressed" }, next_step())
    assert.same({}, next_step())
    assert.equal(0.001, track:duration "jump")
  end)

  it("shows a press once even at the last step there is", function()
    start(1)
    track:restore(at_step(track:snapshot(), 4000000000))
    game.fake:press "key:space"
    assert.same({ "jump pressed" }, next_step())
    assert.same({}, next_step())
  end)
end)

describe("a byte-order mark", function()
  local MARK = "\239\187\191"

  it("is no character to bind, like everything else that a settings file loses", function()
    local player = support.new(DECLARATION).player
    for _, character in ipairs { MARK, "\194\160", "\r", "\n", "\0" } do
      support.raises("takes one printed character", function()
        player:bind("jump", "char:" .. character)
      end)
    end
    assert.same({ "key:space" }, player:bindings "jump")
  end)

  it("leaves a bad line bad, however often it is saved and loaded", function()
    local player = support.new(DECLARATION).player
    for _, split in ipairs { "\239|\187\191", "\239\187|\191", "\194|\160" } do
      local contents = "jump" .. split:gsub("|", MARK) .. " = key:x\n"
      for _ = 1, 3 do
        assert.equal(1, #player:load(contents))
        assert.same({ "key:space" }, player:bindings "jump")
        contents = player:save()
      end
    end
  end)
end)

describe("latch.core", function()
  it("refuses a binding that would add motion to an action that is no delta", function()
    local input, install = support.new().input, core.install
    finally(function()
      core.install = install
    end)
    function core.install(controls, numbers, setups)
      setups[2].lanes[0] = setups[1].lanes[0]
      install(controls, numbers, setups)
    end
    support.raises("action 1 cannot have those bindings", function()
      input:controls { actions = { look = "mouse:motion", turn = "pad:leftstick.x" } }
    end)
  end)
end)

describe("turbo", function()
  it("stops at the end of time", function()
    local game = support.new { actions = { fire = { "key:f", turbo = 0.1 } } }
    game.fake:press "key:f"
    game.frame()
    game.fake:advance(4e9)
    game.frame()
    assert.same({}, game.frame())
  end)
end)
