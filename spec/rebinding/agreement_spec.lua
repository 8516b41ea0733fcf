-- Whatever a player does to a grid, its cells, the prompts, the conflicts and the actions tell one
-- story, before and after a save.
local Random = require "spec.support.random"
local deepcopy = require("pl.tablex").deepcopy
local latch = require "latch"
local words = require "spec.support.words"

local SEEDS, EDITS = 12, 25

local WHEEL, PEDALS = "joy:00010001/", "joy:00010002/"
local ZONES = {}
for place, name in ipairs(words "a:button b:button walk:stick cross:dpad swipe:drag") do
  ZONES[name:match "%l+"] =
    { type = name:match ":(.*)", x = 100 * place, y = 0, width = 100, height = 100 }
end

local DECLARATION = {
  actions = {
    jump = { "key:space", "pad:south", "key:w", "touch:a", WHEEL .. "button1" },
    fire = { "mouse:left", "pad:righttrigger", PEDALS .. "axis1.falling" },
    move = {
      "pad:leftstick",
      "pad:dpad",
      "touch:walk",
      WHEEL .. "hat1",
      left = "key:a",
      right = "key:d",
      up = "key:w",
    },
    turn = {
      "pad:rightstick.x",
      WHEEL .. "axis1",
      "touch:cross.x",
      negative = "key:q",
      positive = { "key:e", "pad:west" },
    },
    look = { "mouse:motion", "gyro:aim", "touch:swipe" },
    probe = {},
  },
}
local ROWS = words "fire jump move.left move.right move.up move.down turn.negative turn.positive"
local FAMILIES = words "keyboard pads joysticks touch"
local TILTS = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }
local SINGLES = {
  keyboard = words "key:space key:w key:a key:d key:q key:e mouse:left mouse:button9",
  pads = words "pad:south pad:west pad:north pad:righttrigger",
  joysticks = {
    WHEEL .. "button1",
    PEDALS .. "button1",
    WHEEL .. "axis1.negative",
    WHEEL .. "axis1.positive",
    PEDALS .. "axis1.falling",
    PEDALS .. "hat1.left",
  },
  touch = words "touch:a touch:b",
}
-- By family and action, what can be in its list part.
local WHOLES = {}
for family, vectors in pairs {
  pads = words "pad:leftstick pad:rightstick pad:dpad",
  joysticks = { WHEEL .. "hat1" },
  touch = words "touch:walk touch:cross",
} do
  WHOLES[family] = { move = vectors, turn = {} }
  for _, whole in ipairs(vectors) do
    for _, side in ipairs(words "left right up down") do
      table.insert(SINGLES[family], whole .. "." .. side)
    end
    table.insert(WHOLES[family].turn, whole .. ".x")
    table.insert(WHOLES[family].turn, whole .. ".y")
  end
end
table.insert(WHOLES.joysticks.turn, WHEEL .. "axis1")

-- Sources that are no cell above, each with a pattern for the cells that it overlaps.
local OVERLAPPING = {
  { "joy:button1", "/button1$" },
  { "joy:hat1.left", "/hat1%.left$" },
  { "joy:axis1.negative", "/axis1%.[nf]" },
  { WHEEL .. "axis1.rising", WHEEL .. "axis1" },
  { PEDALS .. "axis1.positive", PEDALS .. "axis1" },
}

-- Each delta with its family, and a way to make it move.
local DELTAS = {}
local function add_delta(source, family, move)
  DELTAS[#DELTAS + 1] = { source = source, family = family, move = move }
end
add_delta("mouse:motion", "keyboard", function(world)
  world.fake:motion(1, 0)
end)
add_delta("gyro:aim", "gyro", function(world)
  world.pad:gyro(0, 90, 0, 0.01)
end)
add_delta("pad:swipe", "pads", function(world)
  world.pad:finger(1, 0, 0)
  world.pad:finger(1, 1, 0)
  world.pad:lift(1)
end)
add_delta("pad:flick", "pads", function(world)
  world.pad:move("rightstick", 1, 0)
  world.fake:advance(0.2)
  world.pad:move("rightstick", 0, 0)
end)
add_delta("touch:swipe", "touch", function(world)
  world.fake:finger(1, 510, 50)
  world.fake:finger(1, 520, 50)
  world.fake:lift(1)
end)

local function place_of(list, wanted)
  for place, item in ipairs(list) do
    if item == wanted then return place end
  end
end

--- By family and row, what `bindings` or `defaults` lists.
local function grid_of(player, method)
  local grid = {}
  for _, family in ipairs(FAMILIES) do
    grid[family] = {}
    for _, row in ipairs(ROWS) do
      grid[family][row] = player[method or "bindings"](player, row, family)
    end
  end
  return grid
end

--- What `replace` does to one family's rows, as a player would put it.
local function replace_in(rows, name, old, new, clash)
  for row, cells in pairs(rows) do
    local twin, place = place_of(cells, new), place_of(cells, old)
    if row == name and place and twin and clash == "swap" then
      cells[place], cells[twin] = new, old
    elseif row == name then
      cells[place or twin or #cells + 1] = new or cells[place]
      local emptied = not new and place or place and twin ~= place and twin
      if emptied then table.remove(cells, emptied) end
    elseif twin and clash == "swap" and old and (not place or place == twin) then
      cells[twin] = old
    elseif twin and clash ~= "keep" then
      table.remove(cells, twin)
    end
  end
end

--- Each makes one edit. Those that can tell bring `grid` to what it should now be, and give it.
local edits = {}

function edits.cell(random, player, grid)
  local family, row = random:pick(FAMILIES), random:pick(ROWS)
  local old = grid[family][row][random:integer(1, 2)]
  local new = random:chance(0.85) and random:pick(SINGLES[family]) or nil
  local clash = random:pick(words "keep steal swap swap")
  local rows, empties_a_row = deepcopy(grid[family]), false
  replace_in(rows, row, old, new, clash)
  for other, cells in pairs(rows) do
    if other ~= row and grid[family][other][1] and not cells[1] then empties_a_row = true end
  end
  local is_refused = clash == "swap" and empties_a_row
  assert.equal(is_refused, player:replace(row, old, new, clash) == nil)
  if not is_refused then grid[family] = rows end
  return grid
end

local function replace_whole(random, player, clash)
  local name, family = random:pick(words "move turn"), random:pick(words "pads joysticks touch")
  local new = random:pick(WHOLES[family][name])
  player:replace(name, player:bindings(name, family)[1], new, clash)
  return name, new
end

function edits.whole(random, player)
  assert.same({}, (player:conflicts(replace_whole(random, player, "steal"))))
end

function edits.swap_wholes(random, player)
  player:unbind("look", "pad:flick") -- or a stick would go where the grid has no row
  replace_whole(random, player, "swap")
end

function edits.overlap(random, player, grid)
  local overlapping = random:pick(OVERLAPPING)
  player:replace("probe", nil, overlapping[1], "steal")
  assert.same({}, (player:conflicts("probe", overlapping[1])))
  player:unbind "probe"
  for _, cells in pairs(grid.joysticks) do
    for place = #cells, 1, -1 do
      if cells[place]:find(overlapping[2]) then table.remove(cells, place) end
    end
  end
  return grid
end

function edits.delta(random, player, grid)
  local delta = random:pick(DELTAS)
  local old = player:bindings("look", delta.family)[1]
  if random:chance(0.3) then
    player:replace("look", old, nil)
    return grid
  end
  player:replace("look", old, delta.source, "steal")
  assert.equal(delta.source, player:bindings("look", delta.family)[1])
  assert.same({}, (player:conflicts("look", delta.source)))
  return delta.source ~= "pad:flick" and grid or nil
end

function edits.reset(random, player, grid)
  local family, name = random:pick(FAMILIES), random:pick { false, "move", random:pick(ROWS) }
  player:reset(name or nil, family)
  for row, cells in pairs(grid_of(player, "defaults")[family]) do
    if not name or row == name or row:match "^%l+" == name then grid[family][row] = cells end
  end
  return grid
end

function edits.rebind(random, player)
  local method = random:pick(words "bind rebind unbind")
  player[method](player, random:pick(ROWS), random:pick(SINGLES[random:pick(FAMILIES)]))
end

local EDIT_NAMES = words "cell cell cell cell cell whole swap_wholes overlap delta reset rebind"

-- By prefix, what puts a source to a level of 1 or 0.
local workers = {}

local function work_button(device, name, level)
  device[level == 1 and "press" or "release"](device, name)
end

function workers.key(world, source, level)
  work_button(world.fake, source, level)
end

workers.mouse = workers.key

function workers.pad(world, source, level)
  local stick, side = source:match "^pad:(%l+stick)%.(%l+)"
  if stick then return world.pad:move(stick, TILTS[side][1] * level, TILTS[side][2] * level) end
  if source == "pad:righttrigger" then return world.pad:move("righttrigger", level) end
  work_button(world.pad, source:match ":(.*)", level)
end

function workers.joy(world, source, level)
  local model, name = source:match "^(.*/)(.*)"
  local positions = { negative = -level, positive = level, falling = 1 - 2 * level }
  local position = positions[name:match "^axis1%.(.*)"]
  if position then return world[model]:move("axis1", position) end
  work_button(world[model], name, level)
end

function workers.touch(world, source, level)
  if level == 0 then return world.fake:lift(1) end
  local name, side = source:match "^touch:(%l+)%.?(.*)"
  local tilt = TILTS[side] or { 0, 0 }
  world.fake:finger(1, ZONES[name].x + 50 + 49 * tilt[1], 50 + 49 * tilt[2])
end

local function hold(world, source, is_down)
  workers[source:match "^%l+"](world, source, is_down and 1 or 0)
  world.input:poll()
end

local function check_source(world, rows, source)
  local rivals, explained = world.players[1]:conflicts("probe", source), {}
  local has_flick = place_of(world.players[1]:bindings "look", "pad:flick")
  explained.look = has_flick and source:find "rightstick"
  hold(world, source, true)
  for row, cells in pairs(rows) do
    local is_bound = place_of(cells, source) ~= nil
    for _, player in ipairs(world.players) do
      if player:down(row) ~= is_bound then error(("%s and %s disagree"):format(row, source)) end
    end
    -- A conflict with a part of a stick goes by the name of the action that has the stick.
    local owner = row:match "^%l+"
    if is_bound then
      assert(place_of(rivals, row) or place_of(rivals, owner), "no conflict with " .. row)
      explained[row], explained[owner] = true, true
    end
  end
  for _, rival in ipairs(rivals) do
    assert(explained[rival], "a false conflict with " .. rival)
  end
  hold(world, source, false)
end

local function check_deltas(world)
  world.fake:advance(1)
  world.input:poll()
  for _, delta in ipairs(DELTAS) do
    delta.move(world)
    world.input:poll()
    for _, player in ipairs(world.players) do
      local cells = player:bindings("look", delta.family)
      assert((player:vector "look" ~= 0) == (cells[1] == delta.source), delta.source)
      assert(player:prompt("look", delta.family) == (cells[1] and player:label(cells[1])))
    end
  end
end

local function new_world()
  local input, fake = latch.fake()
  input:zones(ZONES)
  local world = { input = input, fake = fake, pad = fake:plug() }
  world.players = { input:controls(DECLARATION), input:controls(DECLARATION) }
  world[WHEEL] = fake:plug_joystick { vendor = 1, product = 1, axes = { 0 } }
  world[PEDALS] = fake:plug_joystick { vendor = 1, product = 2, axes = { 1 } }
  world.pad:accelerometer(0, 1, 0)
  input:poll()
  return world
end

local function check_agreement(world, grid)
  local player = world.players[1]
  for family, rows in pairs(grid) do
    for row, cells in pairs(rows) do
      local glyph = player:glyphs(row, family)[1]
      assert(player:prompt(row, family) == (cells[1] and player:label(cells[1])), row)
      assert((glyph and glyph.source) == cells[1], row)
    end
    for _, source in ipairs(SINGLES[family]) do
      check_source(world, rows, source)
    end
  end
  check_deltas(world)
end

describe("after each random edit", function()
  for seed = 1, SEEDS do
    it("the cells, prompts, conflicts, actions and save agree, with seed " .. seed, function()
      local random, world = Random.new(seed), new_world()
      local players = world.players
      for _ = 1, EDITS do
        local edited, loaded = players[1], players[2]
        local expected = edits[random:pick(EDIT_NAMES)](random, edited, grid_of(edited))
        local grid, saved = grid_of(edited), edited:save()
        assert.same(expected or grid, grid)
        assert.same({}, loaded:load(saved))
        assert.same({ grid, saved }, { grid_of(loaded), loaded:save() })
        check_agreement(world, grid)
        if random:chance(0.5) then
          players[1], players[2] = loaded, edited
        end
      end
      players[1]:reset(nil, "gyro")
      for _, family in ipairs(FAMILIES) do
        players[1]:reset(nil, family)
      end
      assert.equal("# latch settings 1\n", players[1]:save())
    end)
  end
end)
