local effort = require "spec.support.effort"
local generator = require "spec.support.random"
local latch = require "latch"

local DECLARATION = {
  actions = {
    pause = { "key:escape" },
    jump = { "key:space" },
    crouch = { "key:c", toggle = true },
    charge = { "key:space", hold = 0.1 },
    sprint = { "key:lshift", carry = true },
    dive = { "key:lshift+c" },
    board = { "key:e" },
    move = { "pad:leftstick", left = "key:a" },
  },
  contexts = {
    menu = {
      actions = {
        confirm = { "key:return", "key:space" },
        close = { "key:escape" },
        swap = { "key:c" },
      },
    },
    car = {
      blocks = "bound",
      actions = { honk = { "key:space", turbo = 20 }, leave = { "key:e" } },
    },
  },
}
local SOURCES = { "key:escape", "key:space", "key:return", "key:c", "key:lshift", "key:e", "key:a" }

--- What the game does inside a step.
local function react(player, event)
  local top = player:context()
  if event.kind ~= "press" then return end
  if event.action == "pause" and top ~= "menu" then player:push "menu" end
  if event.action == "close" and top == "menu" then player:pop() end
  if event.action == "board" and not top then player:push "car" end
  if event.action == "leave" and top == "car" then player:pop() end
  if event.action == "swap" then
    player:rebind("jump", player:bindings("jump")[1] == "key:space" and "key:return" or "key:space")
  end
end

local function held_by(player)
  local names = {}
  for _, name in ipairs(player:actions()) do
    names[#names + 1] = player:down(name) and name or nil
  end
  return names
end

--- Plays { milliseconds, verb, ... } moves at a frame rate. Gives the edges that the steps saw, and
--- what the last frame and the last step had down.
local function play(timeline, frames_a_second, options)
  local input, fake = latch.fake(options)
  local player, pad = input:controls(DECLARATION), fake:plug()
  local edges, in_step, now, frame = {}, nil, 0, 1
  local function run_until(time)
    while frame * 1000 / frames_a_second < time do
      fake:advance((frame * 1000 / frames_a_second - now) / 1000)
      now, frame = frame * 1000 / frames_a_second, frame + 1
      input:poll()
      for _ in input:steps() do
        for event in player:events() do
          edges[#edges + 1] = event.action .. " " .. event.kind
          react(player, event)
        end
        in_step = held_by(player)
      end
    end
    fake:advance((time - now) / 1000)
    now = time
  end
  for _, move in ipairs(timeline) do
    run_until(move[1])
    if move[2] == "move" then
      pad:move("leftstick", move[3], 0)
    else
      fake[move[2]](fake, move[3])
    end
  end
  run_until(now + 2000)
  return edges, held_by(player), in_step
end

--- It starts with a lone press of Escape, and never has a press on the very end of a step.
local function random_timeline(seed, longest_gap)
  local random, is_down, time = generator.new(seed), {}, 100.3
  local timeline = { { 10.3, "tap", "key:escape" } }
  for _ = 1, 150 do
    local source = random:pick(SOURCES)
    time = time + random:integer(1, longest_gap)
    if random:chance(0.15) then
      timeline[#timeline + 1] = { time, "move", random:pick { -1, 0, 0, 0.5, 1 } }
    else
      is_down[source] = not is_down[source]
      timeline[#timeline + 1] = { time, is_down[source] and "press" or "release", source }
    end
  end
  timeline[#timeline + 1] = { time + 1, "release", "key:space" }
  return timeline
end

describe("a game that pushes, pops and rebinds inside its steps", function()
  local PAUSED_AND_CONFIRMED =
    { "pause press", "pause release", "confirm press", "confirm release" }

  it("gives the menu a press that one slow frame had with the one that opened it", function()
    local timeline = { { 10, "tap", "key:escape" }, { 20, "tap", "key:return" } }
    for _, rate in ipairs { 7, 15, 40, 60, 144, 1000 } do
      assert.same(PAUSED_AND_CONFIRMED, (play(timeline, rate)))
    end
  end)

  it("does so after a stall that loses steps", function()
    local timeline = { { 110, "tap", "key:escape" }, { 310, "tap", "key:space" } }
    assert.same(PAUSED_AND_CONFIRMED, (play(timeline, 1)))
  end)

  it("is told by why what the steps made of such a press", function()
    local input, fake = latch.fake()
    local player = input:controls(DECLARATION)
    fake:tap "key:escape"
    fake:advance(0.05)
    fake:tap "key:space"
    fake:advance(0.05)
    input:poll()
    for _ in input:steps() do
      if player:pressed "pause" then player:push "menu" end
    end
    assert.equal("pressed", select(2, player:why "confirm").reason)
    assert.equal("menu", select(2, player:why "jump").by)
  end)

  it("gets the same edges in the same order at any frame rate", function()
    for seed = 1, effort(4, 20, 500) do
      local timeline = random_timeline(seed, seed % 2 == 0 and 12 or 90)
      local expected = play(timeline, 1000, { max_steps = 10 })
      assert.is_true(#expected > 20)
      for _, rate in ipairs { 7, 24, 59, 60, 144 } do
        local edges, in_frame, in_step = play(timeline, rate, { max_steps = 10 })
        assert.same(expected, edges, ("seed %d at %d frames a second"):format(seed, rate))
        assert.same(in_step, in_frame)
      end
    end
  end)
end)
