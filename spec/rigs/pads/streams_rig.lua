-- After any seeded stream of reports and replugs, latch's state is SDL's, and each press in the
-- stream has been counted once. LATCH_STREAMS asks for more streams.
local Random = require "spec.support.random"
local bed = require "spec.rigs.pads.bed"
local host = require "spec_host"
local rig = require "spec.sdl.rig"
local tablex = require "pl.tablex"

local STREAMS, FRAMES = tonumber(os.getenv "LATCH_STREAMS") or 4, 120

-- SDL's names. Guide is left out, because SDL runs its quick taps together.
local BUTTONS = {
  south = "a",
  east = "b",
  west = "x",
  north = "y",
  back = "back",
  start = "start",
  leftshoulder = "leftshoulder",
  rightshoulder = "rightshoulder",
  leftclick = "leftstick",
  rightclick = "rightstick",
  ["dpad.up"] = "dpup",
  ["dpad.left"] = "dpleft",
}
local BY_LABEL = { south = "b", east = "a", west = "y", north = "x" }

local function sorted_keys(set)
  local keys = tablex.keys(set)
  table.sort(keys)
  return keys
end

local BUTTON_NAMES, TRIGGERS = sorted_keys(BUTTONS), { "lefttrigger", "righttrigger" }

-- A stick's directions, each as the axis and the side that press it.
local DIRECTIONS = {}
for _, side in ipairs { "left", "right" } do
  DIRECTIONS[side .. "stick.left"] = { side .. "x", -1 }
  DIRECTIONS[side .. "stick.right"] = { side .. "x", 1 }
  DIRECTIONS[side .. "stick.up"] = { side .. "y", -1 }
  DIRECTIONS[side .. "stick.down"] = { side .. "y", 1 }
end
local SOURCES = tablex.insertvalues(sorted_keys(DIRECTIONS), TRIGGERS)
tablex.insertvalues(SOURCES, BUTTON_NAMES)

local function is_held(state, source)
  local direction = DIRECTIONS[source]
  if direction then return (state[direction[1]] or 0) * direction[2] > 0.5 end
  return state[source] == true or state[source] == 1
end

-- Levels keep clear of the press and release points, so that a press needs no model of its own. A
-- stick reports both axes, of which one may waver by less than SDL passes on.
local function changes_from(random)
  local changes = {}
  for _ = 1, random:integer(0, 3) do
    if random:chance(0.5) then
      changes[random:pick(BUTTON_NAMES)] = random:chance(0.5)
    elseif random:chance(0.4) then
      changes[random:pick(TRIGGERS)] = random:integer(0, 1)
    else
      local side = random:pick { "left", "right" }
      local levels = { -1, -0.9, -0.1, 0, 0, 0.008, 0.9, 1 }
      changes[side .. "x"], changes[side .. "y"] = random:pick(levels), random:pick(levels)
    end
  end
  return changes
end

-- A stick that starts in a corner is not believed, which pads_rig.lua shows.
local function first_state_from(random)
  local state = changes_from(random)
  state.lefty, state.righty = (state.lefty or 0) * 0.9, (state.righty or 0) * 0.9
  return state
end

local function level_of(raw)
  return raw / (raw < 0 and 32768 or 32767)
end

local function assert_state_is_sdls(pad, sdl_names, held_from_start)
  local state = host.pad_state(0)
  for _, side in ipairs { "left", "right" } do
    local stick = { level_of(state[side .. "x"]), level_of(state[side .. "y"]) }
    assert.same(stick, { pad:raw(side .. "stick") })
    assert.equal(level_of(state[side .. "trigger"]), pad:raw(side .. "trigger"))
  end
  for name, sdl_name in pairs(sdl_names) do
    assert.equal(state[sdl_name] and not held_from_start[name], pad:down(name), name)
  end
end

local function play(name, way, seed)
  local random, game, device = Random.new(seed), bed.start(way), bed.device(name)
  local is_by_label = way == "attach" and name == "switch_pro"
  local sdl_names = tablex.union(BUTTONS, is_by_label and BY_LABEL or {})
  local pad, held_from_start

  local function plug()
    held_from_start = first_state_from(random)
    local edges
    pad, edges = game:plug(device, tablex.copy(held_from_start))
    assert.same({}, edges)
  end

  local function unplug()
    pad:unplug()
    for _, edge in ipairs(game:await_connection(false)) do
      assert.matches("^!", edge)
    end
  end

  local function send_reports()
    local presses = {}
    for _ = 1, random:integer(0, 4) do
      local before = pad.state
      pad:send(changes_from(random))
      for _, source in ipairs(SOURCES) do
        if not is_held(pad.state, source) then
          held_from_start[source] = nil
        elseif not is_held(before, source) then
          presses[source] = (presses[source] or 0) + 1
        end
      end
    end
    return presses
  end

  plug()
  for frame = 1, FRAMES do
    if random:chance(0.04) then
      unplug()
      plug()
    end
    local sent, counted = send_reports(), {}
    game:frame()
    for _, source in ipairs(SOURCES) do
      counted[source] = game.pad:pressed(source) and game.pad:press_count(source) or nil
    end
    assert.same(sent, counted, "frame " .. frame)
    assert_state_is_sdls(game.pad, sdl_names, held_from_start)
  end
end

describe("a stream of reports and replugs", function()
  after_each(rig.clean_up)

  for _, name in ipairs { "dualsense", "switch_pro", "xbox" } do
    for seed = 1, STREAMS do
      local way = seed % 2 == 0 and "attach" or "open"
      it(("is followed on %s under %s, with seed %d"):format(name, way, seed), function()
        play(name, way, seed)
      end)
    end
  end
end)
