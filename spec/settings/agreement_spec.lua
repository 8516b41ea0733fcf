-- Whatever a player does to a grid, its cells, the prompts, the conflicts and the actions tell one
-- story, before and after a save.
local Random = require "spec.support.random"
local latch = require "latch"
local words = require "spec.support.words"

local SEEDS, EDITS = 12, 25

local DECLARATION = {
  actions = {
    jump = { "key:space", "pad:south", "key:w" },
    fire = { "mouse:left", "pad:righttrigger" },
    move = { "pad:leftstick", "pad:dpad", left = "key:a", right = "key:d", up = "key:w" },
    turn = { "pad:rightstick.x", negative = "key:q", positive = { "key:e", "pad:west" } },
    probe = {},
  },
}
local ROWS = words "fire jump move.left move.right move.up move.down turn.negative turn.positive"
local FAMILIES = words "keyboard pads"
local TILTS = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }
local SINGLES = {
  keyboard = words "key:space key:w key:a key:d key:q key:e key:j mouse:left",
  pads = words "pad:south pad:west pad:north pad:righttrigger",
}
local WHOLES = { move = {}, turn = {} }
for _, whole in ipairs(words "pad:leftstick pad:rightstick pad:dpad") do
  for _, side in ipairs(words "left right up down") do
    table.insert(SINGLES.pads, whole .. "." .. side)
  end
  table.insert(WHOLES.move, whole)
  table.insert(WHOLES.turn, whole .. ".x")
  table.insert(WHOLES.turn, whole .. ".y")
end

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
  player:replace(row, old, new, clash)
  replace_in(grid[family], row, old, new, clash)
  return grid
end

function edits.whole(random, player)
  local name = random:pick(words "move turn")
  local old, new = player:bindings(name, "pads")[1], random:pick(WHOLES[name])
  player:replace(name, old, new, "steal")
  assert.same({}, (player:conflicts(name, new)))
end

function edits.swap_wholes(random, player)
  local name = random:pick(words "move turn")
  player:replace(name, player:bindings(name, "pads")[1], random:pick(WHOLES[name]), "swap")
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

local EDIT_NAMES = words "cell cell cell cell cell whole swap_wholes reset rebind"

local function hold(world, source, is_down)
  local name, level = source:match "^pad:(.*)", is_down and 1 or 0
  local stick, side = source:match "^pad:(%l+stick)%.(%l+)"
  if stick then
    world.pad:move(stick, TILTS[side][1] * level, TILTS[side][2] * level)
  elseif name == "righttrigger" then
    world.pad:move(name, level)
  else
    local device = name and world.pad or world.fake
    device[is_down and "press" or "release"](device, name or source)
  end
  world.input:poll()
end

local function check_source(world, rows, source)
  local rivals, explained = world.players[1]:conflicts("probe", source), {}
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
end

describe("after each random edit", function()
  for seed = 1, SEEDS do
    it("the cells, prompts, conflicts, actions and save agree, with seed " .. seed, function()
      local random, input, fake = Random.new(seed), latch.fake()
      local players = { input:controls(DECLARATION), input:controls(DECLARATION) }
      local world = { input = input, fake = fake, pad = fake:plug(), players = players }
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
      for _, family in ipairs(FAMILIES) do
        players[1]:reset(nil, family)
      end
      assert.equal("# latch settings 1\n", players[1]:save())
    end)
  end
end)
