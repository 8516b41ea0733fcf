-- Plays one seeded run. The input is made up as the game goes, from its bindings as they are then.
local binding = require "latch.source.binding"
local core = require "latch.core"
local devices = require "latch.device.devices"
local fake_pad = require "latch.host.fake_pad"
local hands = require "latch.tools.monkey.hands"
local new_random = require "latch.tools.monkey.random"
local options = require "latch.action.options"
local script = require "latch.tools.monkey.script"
local sources = require "latch.source.sources"
local stage = require "latch.tools.monkey.stage"
local tables = require "latch.base.tables"
local text = require "latch.base.text"
local watchers = require("latch.player.controls").watchers

---@class (private) latch.Improviser: latch.Hands
---@field made latch.Controls[] all that the game has made
---@field players latch.ControlsState[] of those that are open
---@field hitch_seconds number? that the next frame takes

-- How often each idea comes, against the others.
local SHARES = { act = 40, also = 8, stray = 8, flurry = 5, seat = 5, hitch = 4, unplug = 4 }
local STRAYS =
  text.words [[key:escape key:return key:up key:down key:left key:right key:backspace key:tab
  key:space key:delete key:shift key:ctrl key:any key:any mouse:right
  mouse:any mouse:motion mouse:wheel touch:any touch:any pad:any pad:any pad:leftstick
  pad:rightstick pad:lefttrigger pad:righttrigger pad:swipe]]
local TEXTS = { "a", "Z", " ", "7", "%", "é", "日本", "😀", ("word "):rep(20) }
local LAYOUTS = { {}, { q = "a", a = "q", w = "z", z = "w" }, { w = "ц", a = "ф", s = "ы" } }
local SIZES = { { 1280, 720 }, { 360, 640 }, { 2560, 1080 }, { 64, 48 } }
local CHORD_LEAD_SECONDS, INSTANT_SECONDS, LONGEST_WAIT_SECONDS, MOST_GADGETS = 0.02, 0.001, 10, 5

---How long to hold something: not at all, for a tap, or for a while.
---@param run latch.Improviser
---@return number
local function any_seconds(run)
  local longest = run.random:pick { 0, 0.01, 0.15, 0.15, 0.15, 0.15, 0.6, 0.6, 3 }
  return (run.stage.plan.without.flurry and 0.05 or 0) + run.random:below(longest)
end

---@param run latch.Improviser
---@param chord latch.Binding
---@param heard latch.DeviceSet
---@param time number
---@param seconds number
local function work(run, chord, heard, time, seconds)
  local lead = chord.modifiers[1] and CHORD_LEAD_SECONDS or 0
  for _, modifier in ipairs(chord.modifiers) do
    local held = lead + seconds * run.random:pick { 0.5, 1, 1.5 } + INSTANT_SECONDS
    run:work(modifier, heard, time, held)
  end
  run:work(chord.trigger, heard, time + lead, seconds)
end

---Picks a binding of one player, mostly from the top context.
---@param run latch.Improviser
---@return latch.Binding?
---@return latch.DeviceSet heard
---@return latch.Setup
local function choose(run)
  local random, reachable = run.random, {}
  local state = random:pick(run.players)
  local action = state and random:pick(state.map.actions)
  if not action then return end ---@diagnostic disable-line: missing-return-value
  for _ = 1, random:chance(0.85) and 8 or 0 do
    if action.context == (state.stack[#state.stack] or 0) then break end
    action = random:pick(state.map.actions)
  end
  -- A menu's Controls has no devices of its own.
  local heard = next(state.devices) and state.devices or devices.ALL
  for lane = 0, #action.directions do
    for _, chord in ipairs(state.setups[action].lanes[lane]) do
      reachable[#reachable + 1] = devices.hear(heard, chord) and chord or nil
    end
  end
  return random:pick(reachable), heard, state.setups[action]
end

---Each idea adds calls from a time on. It may give a time until which it is to be left alone.
---@type table<string, fun(run: latch.Improviser, time: number): number?>
local ideas = {}

-- Uses an action, with an eye on the times that its gestures turn on.
function ideas.act(run, time)
  local random, chord, heard, setup = run.random, choose(run)
  if not chord then return end
  local function get(name)
    return tonumber(options.get(setup, name)) or 0
  end
  local function about(seconds)
    return math.min(seconds, LONGEST_WAIT_SECONDS) * random:pick { 0.9, 1, 1.1, 1.1, 2 }
  end
  local limit = math.max(get "hold", get "within", get "turbo" > 0 and 3 / get "turbo" or 0)
  for _ = 2, random:chance(0.8) and get "taps" or 1 do
    work(run, chord, heard, time, get "gap" / 4)
    time = time + get "gap" * random:pick { 0.5, 0.5, 0.5, 1 }
  end
  local seconds = limit > 0 and random:chance(0.7) and about(limit) or any_seconds(run)
  work(run, chord, heard, time, seconds)
  if get "cooldown" > 0 then
    work(run, chord, heard, time + math.max(about(get "cooldown"), seconds), any_seconds(run))
  end
  return limit > 0 and random:chance(0.3) and time + seconds or nil
end

function ideas.flurry(run, time)
  local random, chord, heard = run.random, choose(run)
  for _ = 1, random:whole(2, 4) do
    if chord then work(run, chord, heard, time, random:pick { 0, 0, INSTANT_SECONDS, 0.1 }) end
    if random:chance(0.5) then
      chord, heard = choose(run)
    end
    time = time + random:pick { 0, INSTANT_SECONDS }
  end
end

function ideas.also(run, time)
  local chord = binding.read(run.random:pick(run.stage.plan.also), run.zones)
  if chord then work(run, chord, devices.ALL, time, any_seconds(run)) end
end

-- Presses to join, or less often to leave or to dismiss.
function ideas.seat(run, time)
  local seats, random = core.state(run.stage.input, core.classes.input).seats, run.random
  local willing, ids = {}, {}
  for _, entrant in ipairs(seats and seats.roster.entrants or {}) do
    local slot = tonumber(entrant.device:match "%d+") or 1
    local is_near = slot <= math.min(#run.gadgets + 1, MOST_GADGETS)
    willing[#willing + 1] = is_near and next(entrant.join) and entrant or nil
  end
  local entrant = random:pick(willing)
  if not entrant then return end
  local wish = random:pick { entrant.join, entrant.join, entrant.leave, seats.roster.dismiss }
  for id in pairs(wish) do
    ids[#ids + 1] = id
  end
  table.sort(ids)
  local source = ids[1] and sources.numbered(random:pick(ids), run.zones)
  if source then run:work(source, entrant.heard, time, any_seconds(run)) end
end

-- Types, and may take some of it back. That counts only while the game has text input on.
function ideas.text(run, time)
  local random, typed = run.random, run.random:pick(TEXTS)
  if random:chance(0.2) then
    run:at(time, "fake", "compose", typed)
    time = time + any_seconds(run)
    if random:chance(0.3) then return run:at(time, "fake", "compose", "") end
  end
  if random:chance(0.1) then run:at(time, "input", "clipboard", typed .. "\n" .. typed) end
  run:at(time, "fake", "type", typed)
  if run.stage.plan.without.stray or random:chance(0.5) then return end
  run:work(sources.by_name["key:backspace"], devices.ALL, time, any_seconds(run))
end

function ideas.stray(run, time)
  if run.random:chance(0.05) then return run:at(time, "fake", "leave") end
  if run.random:chance(0.2) then return run:at(time, "fake", "point", run:somewhere()) end
  local name = run.random:chance(0.3) and "mouse:left" or run.random:pick(STRAYS)
  run:work(sources.by_name[name], devices.ALL, time, any_seconds(run))
end

function ideas.hitch(run)
  run.hitch_seconds = run.random:whole(50, run.random:pick { 100, 100, 400, 3000 }) / 1000
end

function ideas.focus(run, time)
  run:at(time, "fake", "focus", false)
  run:at(time + any_seconds(run), "fake", "focus", true)
end

function ideas.plug(run)
  if run.gadgets[1] and #run.gadgets < MOST_GADGETS then run:plug "pad" end
end

function ideas.unplug(run, time)
  local call = (run.random:pick(run.gadgets) or {}).plugging
  if not call then return end
  run:at(time, call.on, "unplug")
  run:at(time + any_seconds(run) * run.random:pick { 1, 3 }, call.on, call.name, call[1])
end

function ideas.battery(run, time)
  local gadget, level = run.random:pick(run.gadgets), run.random:whole(0, #fake_pad.BATTERIES)
  if not gadget or gadget.prefix ~= "pad" then return end
  run:at(time, gadget.plugging.on, "battery", fake_pad.BATTERIES[level])
end

function ideas.resize(run, time)
  local size = run.random:pick(SIZES)
  run:at(time, "fake", "resize", size[1], size[2])
end

function ideas.layout(run, time)
  run:at(time, "fake", "layout", run.random:pick(LAYOUTS))
end

---Looks at the game's Controls, and at what the names in `avoid` stand for now.
---@param run latch.Improviser
local function look(run)
  run.players, run.avoided, run.side = {}, {}, run.random:whole(0, 59)
  for _, controls in ipairs(run.made) do
    local state = core.is_open(controls) and core.state(controls, core.classes.controls)
    run.players[#run.players + 1] = state or nil
  end
  for _, name in ipairs(run.stage.plan.avoid) do
    local chord = name:find ":" and binding.read(name, run.zones)
    if chord then run:avoid(chord.trigger) end
    for _, state in ipairs(run.players) do
      local target = state.map.targets[name]
      for lane, bindings in pairs(target and state.setups[target.action].lanes or {}) do
        local is_meant = target.lane == 0 or lane == 0 or lane == target.lane
        for _, each in ipairs(is_meant and bindings or {}) do
          run:avoid(each.trigger)
        end
      end
    end
  end
end

---Makes the calls that fall in a frame, each at its own millisecond, and then plays the frame.
---@param run latch.Improviser
---@param start number
---@param seconds number
---@param rate number
local function play_frame(run, start, seconds, rate)
  local on, times, spent_ms = run.stage, run.times, 0
  local function pass(until_ms)
    if until_ms > spent_ms then
      on:call(script.call("fake", "advance", (until_ms - spent_ms) / 1000))
    end
    spent_ms = math.max(spent_ms, until_ms)
  end
  while times[1] and times[#times] < start + seconds do
    pass(math.floor((table.remove(times) - start) * 1000))
    on:call(table.remove(run.agenda))
  end
  pass(math.ceil((seconds - 1 / rate) * 1000))
  on:call(script.call("fake", "run", math.max(seconds - spent_ms / 1000, 0)))
end

---Each run leaves some ideas out and has more of others. That reaches states which an even mix of
---everything would seldom hold for long.
---@param run latch.Improviser
local function improvise(run)
  local on, plan, random, bag = run.stage, run.stage.plan, run.random, {}
  for _, name in ipairs(tables.sorted_keys(ideas)) do
    local factor = name == "act" and 1 or random:pick { 0, 1, 1, 3 }
    for _ = 1, plan.without[name] and 0 or (SHARES[name] or 1) * factor do
      bag[#bag + 1] = ideas[name]
    end
  end
  local rate, gap_seconds =
    random:pick { 60, 60, 60, 144, 144, 30, 47 }, random:pick { 0.1, 0.3, 1 }
  local now, next_idea = 0, random:pick { 0, gap_seconds }
  on:start(rate ~= plan.hz and rate or nil)
  while now < plan.seconds do
    while next_idea < now + (run.hitch_seconds or (1 / rate)) do
      look(run)
      local is_typing = core.wants_text(on.input) and random:chance(0.4)
      next_idea = (is_typing and ideas.text or random:pick(bag))(run, next_idea) or next_idea
      next_idea = next_idea + random:below(random:chance(0.02) and 3 or gap_seconds)
    end
    local next_time = math.min(next_idea, plan.seconds, run.times[#run.times] or math.huge)
    local idle_seconds = run.hitch_seconds and 0 or math.floor((next_time - now) * rate) / rate
    local seconds = idle_seconds > 0 and idle_seconds or run.hitch_seconds or (1 / rate)
    if idle_seconds > 0 then
      on:call(script.call("fake", "run", seconds))
    else
      play_frame(run, now, seconds, rate)
    end
    now, run.hitch_seconds = now + seconds, nil
  end
end

---It also notes in the plan which actions and zones the game has.
---@param plan latch.MonkeyPlan
---@param seed integer
---@return latch.Failure?
---@return latch.Script played
return function(plan, seed)
  local state
  local failure, played = stage.play(plan, function(on)
    local run = hands.new(on, new_random(seed)) --[[@as latch.Improviser]]
    run.made, state = {}, core.state(on.input, core.classes.input)
    function watchers.monkey(input, controls)
      run.made[#run.made + 1] = input == on.input and controls or nil
      tables.copy(core.state(controls, core.classes.controls).map.targets, plan.names)
    end
    improvise(run)
  end)
  watchers.monkey = nil
  if state.seats then tables.copy(state.seats.roster.entrants[1].map.targets, plan.names) end
  tables.copy(state.zone_sources, plan.zones)
  return failure, played
end
