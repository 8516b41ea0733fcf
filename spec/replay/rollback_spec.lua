-- Two peers run one game. Each predicts the other's input by repeating the last string that it has,
-- and rolls back when the real one differs.
local Fighter = require "spec.replay.fighter"
local Random = require "spec.support.random"
local effort = require "spec.support.effort"
local latch = require "latch"

local STEPS = effort(20000, 100000, 100000)
local LONGEST_DELAY_STEPS = 6

local DECLARATION = {
  actions = {
    move = Fighter.DECLARATION.actions.move,
    punch = "key:p",
    kick = "key:k",
    slash = "key:s",
    aim = "mouse:motion.x",
  },
}
local moves = latch.motion {
  direction = "move",
  buttons = Fighter.BUTTONS,
  moves = { { "fireball", "236P" }, { "boom", "[4]6P" }, { "throw", "P+K" }, { "dash", "66" } },
}
local CODES = { fireball = 1, boom = 2, throw = 3, dash = 4 }

--- The game's state is one number, on which every later step depends: it sets a fighter's facing,
--- and whether he is free to make a move.
local function simulate(state, tracks, strings, made)
  for side, track in ipairs(tracks) do
    track:advance(strings[side])
    local move = state % 4 == 0 and moves:match(track, state % 5 == 0 and "left" or "right")
    local slash = state % 3 == 0 and track:take("slash", 0.2)
    local x, y = track:vector "move"
    local levels = x * 100 + y * 10 + track:value "aim" * 64 + track:duration "move.down" * 600
    local edges = (CODES[move] or 0) * 7 + (slash and 50 or 0) + track:press_count "punch"
    state = (state * 31 + math.floor(levels) + edges) % 1000003
    if made and move then made[move] = (made[move] or 0) + 1 end
  end
  return state
end

--- Gives a player's strings from step 0, the baseline, and the Controls that packed them.
local function play(seed)
  local input, fake = latch.fake()
  local player, random = input:controls(DECLARATION), Random.new(seed)
  local mash, strings = Fighter.masher(fake, random), { [0] = player:pack() }
  for step = 1, STEPS do
    mash()
    if random:chance(0.02) then fake:motion(random:number(-50, 50), 0) end
    if random:chance(0.01) then fake:focus(random:chance(0.9)) end
    input:wait()
    input:poll()
    for _ in input:steps() do
      strings[step] = player:pack()
    end
  end
  return strings, player
end

local function new_tracks(player, sent)
  local tracks = { player:track(), player:track() }
  for side, track in ipairs(tracks) do
    track:advance(sent[side][0])
  end
  return tracks
end

--- Gives a peer's state after each step, as it stood in the end, and how often it rolled back.
local function run_peer(side, player, sent, random)
  local tracks, remote = new_tracks(player, sent), sent[3 - side]
  local states, snapshots, used, received, rollbacks = { [0] = 1 }, {}, {}, 0, 0
  local function run(step)
    local slot, strings = step % (LONGEST_DELAY_STEPS + 1), {}
    used[slot] = remote[math.min(step, received)]
    snapshots[slot] = step > received and { tracks[1]:snapshot(), tracks[2]:snapshot() }
    strings[side], strings[3 - side] = sent[side][step], used[slot]
    states[step] = simulate(states[step - 1], tracks, strings)
  end
  for now = 1, STEPS do
    local first_wrong = received + 1
    local delay = now < STEPS and random:integer(0, LONGEST_DELAY_STEPS) or 0
    received = math.max(received, now - delay)
    local last = math.min(received, now - 1)
    while
      first_wrong <= last and used[first_wrong % (LONGEST_DELAY_STEPS + 1)] == remote[first_wrong]
    do
      first_wrong = first_wrong + 1
    end
    if first_wrong <= last then
      for number, track in ipairs(tracks) do
        track:restore(snapshots[first_wrong % (LONGEST_DELAY_STEPS + 1)][number])
      end
      rollbacks = rollbacks + 1
    end
    for step = first_wrong <= last and first_wrong or now, now do
      run(step)
    end
  end
  return states, rollbacks
end

describe("two peers with random delay, prediction and rollback", function()
  it("agree on every step, with each other and with a game that has no delay", function()
    local first, first_player = play(1)
    local second, second_player = play(2)
    local sent = { first, second }
    local ours, our_rollbacks = run_peer(1, first_player, sent, Random.new(3))
    local theirs, their_rollbacks = run_peer(2, second_player, sent, Random.new(4))
    local tracks, state, made = new_tracks(first_player, sent), 1, {}
    for step = 1, STEPS do
      state = simulate(state, tracks, { first[step], second[step] }, made)
      if ours[step] ~= state or theirs[step] ~= state then error("they part at step " .. step) end
    end
    assert.is_true(our_rollbacks > STEPS / 20 and their_rollbacks > STEPS / 20)
    for name in pairs(CODES) do
      assert.is_true(made[name] > STEPS / 5000, name)
    end
  end)
end)
