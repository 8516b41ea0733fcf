-- Plays one seeded run. The input is made up as the game goes, from its bindings as they are then.
local agendas = require "latch.tools.monkey.agenda"
local ideas = require "latch.tools.monkey.ideas"
local randoms = require "latch.tools.monkey.random"
local runs = require "latch.tools.monkey.runs"
local sights = require "latch.tools.monkey.sights"

-- How often each idea comes, against the others.
local SHARES = {
  { "act", 40 },
  { "flurry", 5 },
  { "also", 8 },
  { "seat", 5 },
  { "text", 3 },
  { "stray", 6 },
  { "focus", 1 },
  { "unplug", 2 },
  { "battery", 1 },
  { "resize", 1 },
  { "layout", 1 },
}
local FRAME_RATES, LONGEST_HITCH_MS = { 60, 60, 60, 144, 144, 30, 0 }, { 100, 100, 400, 3000 }

---Each run leaves some ideas out and has more of others. That reaches states which an even mix of
---everything would seldom hold for long.
---@param plan latch.MonkeyPlan
---@param random latch.Random
---@return function[] bag an idea is in it once for each of its shares
local function fill_bag(plan, random)
  local bag = {}
  for _, share in ipairs(SHARES) do
    local name = share[1]
    local factor = name == "act" and 1 or random:pick { 0, 1, 1, 3 }
    for _ = 1, plan.without[name] and 0 or share[2] * factor do
      bag[#bag + 1] = ideas[name]
    end
  end
  return bag
end

---@param plan latch.MonkeyPlan
---@param random latch.Random
---@return fun(): number seconds that the next frame takes
local function frame_lengths(plan, random)
  local rate = random:pick(FRAME_RATES) -- 0 for one that jitters
  local hitch_chance = plan.without.hitch and 0 or random:pick { 0, 0.002, 0.02 }
  return function()
    if hitch_chance > 0 and random:chance(hitch_chance) then
      return random:whole(50, random:pick(LONGEST_HITCH_MS)) / 1000
    end
    return rate > 0 and 1 / rate or random:whole(4, 33) / 1000
  end
end

---Makes the calls that fall in a frame, each at its own millisecond, and then plays the frame.
---@param on latch.Stage
---@param agenda latch.Agenda
---@param start number
---@param seconds number
local function play_frame(on, agenda, start, seconds)
  local spent_ms = 0
  while agenda:has_call_before(start + seconds) do
    local entry, time = agenda:take()
    local due_ms = math.floor((time - start) * 1000)
    if due_ms > spent_ms then on:advance((due_ms - spent_ms) / 1000) end
    spent_ms = math.max(spent_ms, due_ms)
    on:call(entry)
    if runs.PLUGS[entry.call] then agenda:note_slots(on.present) end
  end
  on:frame(math.max(seconds - spent_ms / 1000, 0))
end

---@param on latch.Stage
---@param seed integer
return function(on, seed)
  local plan, random = on.plan, randoms.new(seed)
  local agenda = agendas.new(random, sights.watch(on))
  local bag, next_length = fill_bag(plan, random), frame_lengths(plan, random)
  local gap_seconds = random:pick { 0.05, 0.15, 0.15, 0.5 }
  local now, next_idea = 0, random:pick { 0, gap_seconds }
  on:start()
  while now < plan.seconds do
    local seconds = next_length()
    while next_idea < now + seconds do
      next_idea = random:pick(bag)(agenda, next_idea) or next_idea
      next_idea = next_idea + random:between(0, random:chance(0.02) and 3 or 2 * gap_seconds)
    end
    play_frame(on, agenda, now, seconds)
    now = now + seconds
  end
end
