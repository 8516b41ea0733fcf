-- What the monkey may think of doing. Each idea adds calls to the agenda, from a given time on. It
-- may give a time until which it is not to be disturbed.
local devices = require "latch.device.devices"
local fake_pad = require "latch.host.fake_pad"
local hands = require "latch.tools.monkey.hands"
local options = require "latch.action.options"
local sources = require "latch.source.sources"

---@type table<string, fun(agenda: latch.Agenda, time: number): number?>
local ideas = {}

local STRAYS = {}
for name in
  ([[key:escape key:return key:backspace key:tab key:space key:delete key:shift key:ctrl
  key:any key:any mouse:left mouse:right mouse:any mouse:motion mouse:wheel touch:any touch:any
  pad:any pad:any pad:leftstick pad:rightstick pad:lefttrigger pad:righttrigger
  pad:swipe]]):gmatch "%S+"
do
  STRAYS[#STRAYS + 1] = sources.by_name[name]
end
local TEXTS = { "a", "Z", " ", "7", "%", "é", "日本", "😀", ("word "):rep(20) }
local LAYOUTS =
  { {}, { q = "a", a = "q", w = "z", z = "w" }, { w = "ц", a = "ф", s = "ы", d = "в" } }
local SIZES = { { 1280, 720 }, { 360, 640 }, { 2560, 1080 }, { 64, 48 } }
local CHORD_LEAD_SECONDS, SAME_FRAME_SECONDS, LONGEST_WAIT_SECONDS = 0.02, 0.001, 10

---How long to hold something: not at all, for a tap, or for a while.
---@param agenda latch.Agenda
---@return number
local function any_seconds(agenda)
  local random = agenda.random
  local longest = random:pick { 0, 0.01, 0.15, 0.15, 0.15, 0.15, 0.6, 0.6, 3 }
  local least = agenda.sights.plan.without.flurry and 0.05 or 0
  return least + random:between(0, longest)
end

---A time close to one that an option of the action names.
---@param agenda latch.Agenda
---@param seconds number
---@return number
local function about(agenda, seconds)
  return math.min(seconds, LONGEST_WAIT_SECONDS) * agenda.random:pick { 0.9, 1, 1.1, 1.1, 2 }
end

---@param agenda latch.Agenda
---@param chord latch.Binding
---@param heard latch.DeviceSet
---@param time number
---@param seconds number
---@param holders table<string, latch.Subject>
local function work_binding(agenda, chord, heard, time, seconds, holders)
  local lead = chord.modifiers[1] and CHORD_LEAD_SECONDS or 0
  for _, modifier in ipairs(chord.modifiers) do
    local held = lead + seconds * agenda.random:pick { 0.5, 1, 1.5 } + SAME_FRAME_SECONDS
    hands.work(agenda, modifier, heard, time, held, holders)
  end
  hands.work(agenda, chord.trigger, heard, time + lead, seconds, holders)
end

---@class (private) latch.Choice
---@field chord latch.Binding
---@field setup latch.Setup
---@field heard latch.DeviceSet

---Picks a binding of one player, mostly from the top context.
---@param agenda latch.Agenda
---@return latch.Choice?
local function choose(agenda)
  local random = agenda.random
  local state = random:pick(agenda.sights:players())
  local action = state and random:pick(state.map.actions)
  if not action then return nil end
  for _ = 1, random:chance(0.85) and 8 or 0 do
    if action.context == (state.stack[#state.stack] or 0) then break end
    action = random:pick(state.map.actions)
  end
  local setup, reachable = state.setups[action], {}
  for lane = 0, #action.directions do
    for _, chord in ipairs(setup.lanes[lane]) do
      if hands.can_reach(state.devices, chord.trigger) then reachable[#reachable + 1] = chord end
    end
  end
  return reachable[1] and { chord = random:pick(reachable), setup = setup, heard = state.devices }
end

---Uses an action, with an eye on the times that its gestures turn on.
function ideas.act(agenda, time)
  local choice, random, holders = choose(agenda), agenda.random, {}
  if not choice then return end
  local function get(name)
    return options.get(choice.setup, name) --[[@as number]]
  end
  local limit = math.max(get "hold", get "within", get "turbo" > 0 and 3 / get "turbo" or 0)
  for _ = 2, random:chance(0.8) and get "taps" or 1 do
    work_binding(agenda, choice.chord, choice.heard, time, get "gap" / 4, holders)
    time = time + get "gap" * random:pick { 0.5, 0.5, 0.5, 1 }
  end
  local seconds = limit > 0 and random:chance(0.7) and about(agenda, limit) or any_seconds(agenda)
  work_binding(agenda, choice.chord, choice.heard, time, seconds, holders)
  if get "cooldown" > 0 then
    time = time + math.max(about(agenda, get "cooldown"), seconds)
    work_binding(agenda, choice.chord, choice.heard, time, any_seconds(agenda), holders)
  end
  -- Other ideas would seldom leave a long hold alone.
  return limit > 0 and random:chance(0.3) and time + seconds or nil
end

---Presses several bindings, or one several times, within one frame.
function ideas.flurry(agenda, time)
  local choice, random, holders = choose(agenda), agenda.random, {}
  for _ = 1, random:whole(2, 4) do
    local seconds = random:pick { 0, 0, SAME_FRAME_SECONDS, 0.1 }
    if choice then work_binding(agenda, choice.chord, choice.heard, time, seconds, holders) end
    if random:chance(0.5) then choice = choose(agenda) end
    time = time + random:pick { 0, SAME_FRAME_SECONDS }
  end
end

function ideas.also(agenda, time)
  local chord = agenda.random:pick(agenda.sights.also)
  if chord then work_binding(agenda, chord, devices.ALL, time, any_seconds(agenda), {}) end
end

---@param set table<integer, true>
---@return integer[]
local function sorted_ids(set)
  local ids = {}
  for id in pairs(set) do
    ids[#ids + 1] = id
  end
  table.sort(ids)
  return ids
end

---Presses to join, or less often to leave or to dismiss.
function ideas.seat(agenda, time)
  local seats, random = agenda.sights:seats(), agenda.random
  if not seats then return end
  local willing = {}
  for _, entrant in ipairs(seats.roster.entrants) do
    local slot = tonumber(entrant.device:match "%d+") or 1
    if slot <= agenda.pad_count and next(entrant.join) then willing[#willing + 1] = entrant end
  end
  local entrant = random:pick(willing)
  if not entrant then return end
  local other = random:pick { entrant.leave, seats.roster.dismiss }
  local id = random:pick(sorted_ids(random:chance(0.6) and entrant.join or other))
  local source = id and sources.numbered(id, agenda.sights:zones())
  if source then hands.work(agenda, source, entrant.heard, time, any_seconds(agenda), {}) end
end

---Types, which counts only while the game has text input on.
function ideas.text(agenda, time)
  local random = agenda.random
  local typed = random:pick(TEXTS)
  if random:chance(0.2) then
    agenda:at(time, "fake", "compose", typed)
    time = time + any_seconds(agenda)
    if random:chance(0.3) then return agenda:at(time, "fake", "compose", "") end
  end
  if random:chance(0.1) then agenda:at(time, "input", "clipboard", typed .. "\n" .. typed) end
  agenda:at(time, "fake", "type", typed)
end

---Does what no binding asks for.
function ideas.stray(agenda, time)
  local random = agenda.random
  if random:chance(0.05) then return agenda:at(time, "fake", "leave") end
  if random:chance(0.2) then return agenda:at(time, "fake", "point", agenda:somewhere()) end
  hands.work(agenda, random:pick(STRAYS), devices.ALL, time, any_seconds(agenda), {})
end

function ideas.focus(agenda, time)
  agenda:at(time, "fake", "focus", false)
  agenda:at(time + any_seconds(agenda), "fake", "focus", true)
end

function ideas.unplug(agenda, time)
  local gadget = agenda.random:pick(agenda.gadgets)
  if not gadget then return end
  agenda:at(time, gadget.name, "unplug")
  agenda:add(time + any_seconds(agenda) * agenda.random:pick { 1, 3 }, gadget.plugging)
end

function ideas.battery(agenda, time)
  local pad, levels = agenda.random:pick(agenda.pads), fake_pad.BATTERIES
  if pad then agenda:at(time, pad.name, "battery", levels[agenda.random:whole(0, #levels)]) end
end

function ideas.resize(agenda, time)
  local size = agenda.random:pick(SIZES)
  agenda.width, agenda.height = size[1], size[2]
  agenda:at(time, "fake", "resize", size[1], size[2])
end

function ideas.layout(agenda, time)
  agenda:at(time, "fake", "layout", agenda.random:pick(LAYOUTS))
end

return ideas
