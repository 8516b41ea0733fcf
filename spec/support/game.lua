-- A fake input with one Controls, and the means to read its ticks as lists of edges.
local assert = require "luassert"
local latch = require "latch"

local DIRECTIONS = {
  axis = { "negative", "positive" },
  vector = { "left", "right", "up", "down" },
}

local function add_edge(edges, name, edge, count)
  if count > 0 then
    edges[#edges + 1] = name .. " " .. edge .. (count > 1 and " x" .. count or "")
  end
end

--- What `names` did in the current tick, such as { "jump pressed x2", "jump released" }.
local function edges_of(reader, names)
  local edges = {}
  for _, name in ipairs(names) do
    assert.equal(reader:press_count(name) > 0, reader:pressed(name))
    assert.equal(reader:release_count(name) > 0, reader:released(name))
    add_edge(edges, name, "pressed", reader:press_count(name))
    add_edge(edges, name, "released", reader:release_count(name))
    add_edge(edges, name, "cancelled", reader:cancelled(name) and 1 or 0)
  end
  return edges
end

--- Every action of a Controls, each followed by its directions.
local function names_of(controls)
  local names = {}
  for _, name in ipairs(controls:actions()) do
    names[#names + 1] = name
    for _, direction in ipairs(DIRECTIONS[controls:get(name, "type")] or {}) do
      names[#names + 1] = name .. "." .. direction
    end
  end
  return names
end

--- `declaration` is that of the Controls, `options` those of the input, and `zones` its zones.
local function new(declaration, options, zones)
  local input, fake = latch.fake(options)
  if zones then input:zones(zones) end
  local player = input:controls(declaration or {})
  local game = { input = input, fake = fake, player = player }
  local names, step_seconds = names_of(player), 1 / (options and options.hz or 60)

  --- The edges of the current tick.
  function game.edges()
    return edges_of(player, names)
  end

  --- Polls after some milliseconds, and gives the frame's edges.
  function game.frame(milliseconds)
    fake:advance((milliseconds or 0) / 1000)
    input:poll()
    return game.edges()
  end

  --- Runs the steps that are owed, and gives what `read` (by default `edges`) gives in each.
  function game.steps(read)
    local results = {}
    for _ in input:steps() do
      results[#results + 1] = (read or game.edges)()
    end
    return results
  end

  --- Runs a frame of exactly one step, and gives what `read` gives in the step.
  function game.step(read)
    fake:advance(step_seconds)
    input:poll()
    local results, count = nil, 0
    for _ in input:steps() do
      results, count = (read or game.edges)(), count + 1
    end
    assert.equal(1, count)
    return results
  end

  --- Lets some milliseconds pass with no poll.
  function game.wait(milliseconds)
    fake:advance(milliseconds / 1000)
  end

  return game
end

--- Checks a list of numbers to four decimal places.
local function near(expected, ...)
  assert.equal(#expected, select("#", ...))
  for index, number in ipairs(expected) do
    assert.near(number, (select(index, ...)), 1e-4)
  end
end

--- Checks that `mistake` raises a message that holds `words`, at a line of a spec.
local function raises(words, mistake)
  local worked, message = pcall(mistake)
  assert(not worked, "no error, though one about this was expected: " .. words)
  assert.matches(words, message, 1, true)
  assert.matches("^[^:]*_%a+%.lua:%d+: ", message)
end

--- Checks that a call gave nil and a message that holds `words`.
local function fails(words, result, message)
  assert.is_nil(result)
  assert.matches(words, message, 1, true)
end

--- A listing as strings made of the given fields, such as "press key:a".
local function listed(iterator, ...)
  local lines = {}
  for event in iterator do
    local words = {}
    for _, field in ipairs { ... } do
      words[#words + 1] = event[field] ~= nil and tostring(event[field]) or nil
    end
    lines[#lines + 1] = table.concat(words, " ")
  end
  return lines
end

return {
  new = new,
  edges_of = edges_of,
  near = near,
  raises = raises,
  fails = fails,
  listed = listed,
}
