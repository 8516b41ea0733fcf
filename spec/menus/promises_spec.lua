-- The six promises of docs/menus.md, each on seeded layouts or timelines.
local effort = require "spec.support.effort"
local layouts = require "spec.menus.layouts"
local new_random = require("spec.support.random").new
local stage = require "spec.menus.stage"

local SEEDS = effort(8, 60, 1000)
local DIRECTIONS = { "left", "right", "up", "down" }
local OPPOSITES = { left = "right", right = "left", up = "down", down = "up" }

--- Calls `check(game, random, name)` for each kind of layout and each seed.
local function for_layouts(with_sliders, check, options)
  for kind, make in pairs(layouts) do
    for seed = 1, SEEDS do
      local random = new_random(seed)
      local items = stage.boxes(make(random))
      for number, item in ipairs(items) do
        item.disabled = number > 2 and random:chance(0.1)
        item.adjusts = with_sliders and seed % 2 == 0 and random:chance(0.3)
        if with_sliders and seed % 4 == 3 then item.adjusts = random:pick { true, "reel" } end
      end
      check(stage.new(items, options), random, kind .. " " .. seed)
    end
  end
end

local function enabled(items)
  local list = {}
  for _, item in ipairs(items) do
    if not item.disabled then list[#list + 1] = item end
  end
  return list
end

local function step(game, direction)
  game.keys(direction)
  return game.menu:focus()
end

--- Puts the focus on an item, with no way back.
local function start_from(game, item)
  game.menu:focus(game.items[item == game.items[1] and 2 or 1])
  game.menu:focus(item)
end

describe("a menu promises that", function()
  it("every enabled item can be reached, by presses alone", function()
    for_layouts(true, function(game, random, name)
      local start = random:pick(enabled(game.items))
      local walks, seen = { { path = "", item = start } }, {}
      for _, walk in ipairs(walks) do
        for _, direction in ipairs(DIRECTIONS) do
          start_from(game, start)
          local path = walk.path .. " " .. direction
          local item = step(game, path)
          local move = walk.item.label .. direction -- where it came from decides the way back
          if not seen[move] and item ~= walk.item and direction ~= walk.back then
            walks[#walks + 1] = { path = path, item = item, back = OPPOSITES[direction] }
            seen[move] = true
          end
        end
        seen[walk.item] = true
      end
      for _, item in ipairs(enabled(game.items)) do
        assert.is_true(seen[item], name)
      end
    end)
  end)

  it("with wrap, going on in one direction leads to the start", function()
    for_layouts(true, function(game, _, name)
      local items = enabled(game.items)
      for _, direction in ipairs(DIRECTIONS) do
        local is_across = direction == "left" or direction == "right"
        local along, size = is_across and "x" or "y", is_across and "width" or "height"
        local function is_start(item) -- nothing lies wholly behind it
          for _, other in ipairs(items) do
            local first, second = other, item
            if direction:find "^[lu]" then
              first, second = item, other
            end
            if first[along] + first[size] < second[along] then return false end
          end
          return true
        end
        for _, item in ipairs(items) do
          start_from(game, item)
          local visits, is_free = {}, false
          while visits[item] ~= 2 do -- the second visits are those of the round that it ends in
            visits[item] = (visits[item] or 0) + 1
            local is_adjusted = item.adjusts and is_across == (item.adjusts ~= "reel")
            is_free = is_free or is_adjusted or visits[item] == 2 and is_start(item)
            item = step(game, direction)
          end
          assert.is_true(is_free, name .. " " .. direction)
        end
      end
    end, { wrap = true })
  end)

  it("the opposite directions undo its moves", function()
    for_layouts(false, function(game, random, name)
      local trail = {}
      for _ = 1, 12 do
        local from, direction, last = game.menu:focus(), random:pick(DIRECTIONS), trail[#trail]
        local is_back = last and last.back == direction
        if not is_back and step(game, direction) ~= from then
          trail[#trail + 1] = { item = from, back = OPPOSITES[direction] }
        end
      end
      for place = #trail, 1, -1 do
        assert.equal(trail[place].item, step(game, trail[place].back), name)
      end
    end)
  end)

  it("a move goes where the eye expects", function()
    local moves, backward = 0, 0
    for_layouts(false, function(game, _, name)
      if name:find "heap" then return end
      local items = enabled(game.items)
      for _, from in ipairs(items) do
        for _, direction in ipairs(DIRECTIONS) do
          local is_across = direction == "left" or direction == "right"
          local along, size = is_across and "x" or "y", is_across and "width" or "height"
          local side, sign = is_across and "y" or "x", direction:find "^[lu]" and -1 or 1
          local function ahead(item)
            return sign * (item[along] + item[size] / 2 - from[along] - from[size] / 2)
          end
          start_from(game, from)
          local to = step(game, direction)
          moves, backward = moves + 1, backward + (ahead(to) < -1 and 1 or 0)
          for _, other in ipairs(name:find "grid" and items or {}) do
            if other[side] == from[side] and ahead(other) > 1 then -- the next in its row or column
              assert.is_true(to[side] == from[side] and ahead(to) > 0, name)
              assert.is_true(ahead(to) <= ahead(other), name)
            end
          end
        end
      end
    end)
    assert.is_true(backward <= moves / 500, backward .. " of " .. moves .. " go backward")
  end)

  --- A game with a hotbar, a menu, a submenu and a field. Gives all that it saw, in two lists.
  local function play(timeline, frame_seconds)
    local game = stage.new()
    local player, told, jumps = game.player, {}, { frames = 0, steps = 0 }
    local function count(clock)
      jumps[clock] = jumps[clock] + player:press_count "jump" + 1000 * player:press_count "fire"
    end
    local hotbar = player:menu(stage.boxes { { 300, 0, 40, 40 } }, {
      blocks = "bound",
      bindings = { move = {}, choose = { "key:tab" }, back = {}, page = {} },
    })
    local main, sub = player:menu(stage.rows "a b c"), player:menu(stage.rows "d e f g")
    local parts = { main, sub, hotbar }
    local function frame()
      game.input:poll()
      count "frames"
      for _ in game.input:steps() do
        count "steps"
        player:set("run", "scale", 0.5 + jumps.steps % 2) -- steps may change the player too
      end
      for number, part in ipairs(parts) do
        for event in part:update() do
          told[#told + 1] = number .. " " .. stage.line(event)
          if event.kind == "back" or event.kind == "choose" and part == sub then part:close() end
          if event.kind == "choose" and part ~= sub then (part == main and sub or main):open() end
        end
      end
    end
    hotbar:open()
    local since = 0
    for _, entry in ipairs(timeline) do
      for _ = 1, entry.wait do
        game.fake:advance(0.007)
        since = since + 0.007
        if since >= frame_seconds then
          since = 0
          frame()
        end
      end
      game.fake[entry.call](game.fake, entry[1], entry[2])
    end
    for _ = 1, #timeline do
      game.fake:advance(0.02)
      frame()
    end
    return told, jumps
  end

  local function timeline_of(random)
    local sources = { "key:down", "key:up", "key:return", "key:space", "key:escape", "key:tab" }
    local places = { { 20, 20 }, { 20, 100 }, { 310, 10 }, { 500, 500 } }
    sources[#sources + 1] = "mouse:left"
    local timeline, held = {}, {}
    local function add(call, first, second)
      timeline[#timeline + 1] = { first, second, call = call, wait = random:integer(1, 9) }
    end
    for _ = 1, 60 do
      local source = random:pick(sources)
      add(held[source] and "release" or "press", source)
      held[source] = not held[source]
      if source == "mouse:left" and held[source] then -- a frame sees no hover in passing
        local place = random:pick(places)
        table.insert(timeline, #timeline, { place[1], place[2], call = "point", wait = 1 })
      end
    end
    for _, source in ipairs(sources) do
      if held[source] then add("release", source) end
    end
    return timeline
  end

  it("no press leaks or is lost, at any frame rate", function()
    local seen = 0
    for seed = 1, 4 * SEEDS do
      local timeline = timeline_of(new_random(seed))
      local told, presses = play(timeline, 0.007)
      assert.equal(presses.frames, presses.steps, "seed " .. seed)
      seen = seen + math.min(#told, presses.frames)
      for _, seconds in ipairs { 0.05, 0.3 } do
        assert.same({ told, presses }, { play(timeline, seconds) }, "seed " .. seed)
      end
    end
    assert.is_true(seen > 4 * SEEDS)
  end)

  it("devices do not fight", function()
    for_layouts(false, function(game, random, name)
      local x, y = random:integer(0, 300), random:integer(0, 200)
      game.point(x, y)
      for _ = 1, 6 do
        local item = step(game, random:pick(DIRECTIONS))
        assert.same({}, game.point(x + random:integer(-1, 1), y + random:integer(-1, 1)), name)
        game.menu:close()
        game.menu:open()
        assert.equal(item, game.menu:focus(), name)
      end
      local gone = game.menu:focus()
      local function distance(item)
        return (item.x + item.width / 2 - gone.x - gone.width / 2) ^ 2
          + (item.y + item.height / 2 - gone.y - gone.height / 2) ^ 2
      end
      table.remove(game.items, tonumber(gone.label))
      assert.same({ "focus " .. game.menu:focus().label }, game.frame(), name)
      for _, item in ipairs(enabled(game.items)) do
        assert.is_true(distance(game.menu:focus()) <= distance(item) + 0.01, name)
      end
    end)
  end)

  it("each player has a focus of their own", function()
    for_layouts(false, function(game, random, name)
      game.player:assign { "keyboard" }
      local pad = game.fake:plug()
      local second = game.input:controls({ devices = { "pad1" } }):menu(game.items)
      local alone = { stage.new(game.items), stage.new(game.items) }
      second:open()
      for _ = 1, 10 do
        local keyed, pushed = random:pick(DIRECTIONS), random:pick(DIRECTIONS)
        pad:tap("dpad." .. pushed)
        assert.same(alone[1].keys(keyed), game.keys(keyed), name)
        assert.same(alone[2].keys(pushed), stage.lines(second), name)
      end
    end)
  end)
end)
