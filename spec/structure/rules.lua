-- Which way the files of latch may need each other. docs/architecture.md has the picture.
local needs = require "spec.structure.needs"
local words = require "spec.support.words"

-- A file may need those of its own layer, and of the layers before it.
local LAYERS = words [[
  src/core/base/ src/core/event/ src/core/recording/ src/core/board/ src/core/device/
  src/core/filter/ src/core/step/ src/core/wiring/ src/core/action/ src/core/controls/
  src/core/menu/ src/core/route/ src/core/input. src/backend/ src/bind/ src/embed/
  lua/latch/base/ lua/latch/source/ lua/latch/device/ lua/latch/action/ lua/latch/settings/
  lua/latch/player/ lua/latch/menu/ lua/latch/moves/ lua/latch/host/ lua/latch/tools/
  lua/latch/init.lua
  lua/latch/busted.lua lua/latch/types/
]]

-- How the headers and symbols of each library begin, and the only folders that may know them.
local LIBRARIES = {
  { name = "SDL", starts = words "SDL", homes = words "src/backend/sdl/" },
  { name = "Lua", starts = words "lua lauxlib", homes = words "src/bind/ src/embed/" },
}

--- The place of the first of `starts` that a name begins with.
local function place_among(starts, name)
  for place, start in ipairs(starts) do
    if name:sub(1, #start) == start then return place end
  end
end

local function check_layers(faults, list, files)
  for file in pairs(files) do
    if not place_among(LAYERS, file) then table.insert(faults, "in no layer: " .. file) end
  end
  for _, need in ipairs(list) do
    local from, to = place_among(LAYERS, need.from), place_among(LAYERS, need.to)
    if from and to and to > from then
      table.insert(faults, "the wrong way: " .. needs.describe(need))
    end
  end
end

--- The library's headers and symbols, and the project's headers that bring one of them along.
local function carriers_of(library, list, files)
  local carriers, has_grown = {}, true
  for _, need in ipairs(list) do
    carriers[need.to] = not files[need.to] and place_among(library.starts, need.to) or nil
  end
  while has_grown do
    has_grown = false
    for _, need in ipairs(list) do
      if carriers[need.to] and need.from:find "%.h$" and not carriers[need.from] then
        carriers[need.from], has_grown = true, true
      end
    end
  end
  return carriers
end

local function check_library(faults, list, files, library)
  local carriers = carriers_of(library, list, files)
  for _, need in ipairs(list) do
    if carriers[need.to] and not place_among(library.homes, need.from) then
      table.insert(faults, ("%s out of place: %s"):format(library.name, needs.describe(need)))
    end
  end
end

--- A C file and its own header count as one.
local function unit_of(file)
  return (file:gsub("%.[ch]$", ""))
end

--- For each unit, one need for every other unit that it has any of.
local function needs_by_unit(list, files)
  local by_unit, seen = {}, {}
  for _, need in ipairs(list) do
    local from, to = unit_of(need.from), unit_of(need.to)
    by_unit[from] = by_unit[from] or {}
    if files[need.to] and from ~= to and not seen[from .. " " .. to] then
      table.insert(by_unit[from], need)
      seen[from .. " " .. to] = true
    end
  end
  return by_unit
end

--- Walks in depth, and reports each need that leads back into the trail.
local function check_circles(faults, list, files)
  local by_unit, trail, depths, visited = needs_by_unit(list, files), {}, {}, {}
  local function visit(unit)
    if depths[unit] then
      return table.insert(faults, "a circle: " .. table.concat(trail, "; ", depths[unit]))
    end
    if visited[unit] then return end
    visited[unit], depths[unit] = true, #trail + 1
    for _, need in ipairs(by_unit[unit] or {}) do
      table.insert(trail, needs.describe(need))
      visit(unit_of(need.to))
      table.remove(trail)
    end
    depths[unit] = nil
  end
  for _, need in ipairs(list) do
    visit(unit_of(need.from))
  end
end

--- Lists what is wrong with a checkout, whose objects are in `build`.
return function(root, build)
  local faults, list, files = {}, needs.read(root, build)
  check_layers(faults, list, files)
  check_circles(faults, list, files)
  for _, library in ipairs(LIBRARIES) do
    check_library(faults, list, files, library)
  end
  table.sort(faults)
  return faults
end
