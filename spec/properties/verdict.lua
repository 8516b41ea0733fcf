-- Checks a scenario. One that fails is cut down to a short one that still does, and printed.
local written = require "spec.support.written"

local verdict = {}

local Breach = {
  __tostring = function(breach)
    return breach.message
  end,
}

--- Ends a check with a finding. Any other error is a mistake in the scenario, or a crash.
function verdict.fail(format, ...)
  error(setmetatable({ message = format:format(...) }, Breach))
end

local function fails(check, scenario)
  local passed, problem = pcall(check, scenario)
  return not passed and getmetatable(problem) == Breach
end

local function shorten(check, scenario)
  local size = #scenario.moves
  while size >= 1 do
    for first = #scenario.moves - size + 1, 1, -size do
      local whole, kept = scenario.moves, {}
      for index, move in ipairs(whole) do
        if index < first or index >= first + size then kept[#kept + 1] = move end
      end
      scenario.moves = kept
      if not fails(check, scenario) then scenario.moves = whole end
    end
    size = math.floor(size / 2)
  end
end

--- Removes the entries of a declaration, at any depth, that the failure does not need.
local function thin(check, scenario, part)
  for index = #part, 1, -1 do
    local removed = table.remove(part, index)
    if not fails(check, scenario) then table.insert(part, index, removed) end
  end
  local keys = {}
  for key in pairs(part) do
    keys[#keys + 1] = type(key) == "string" and key ~= "type" and key or nil
  end
  table.sort(keys)
  for _, key in ipairs(keys) do
    local value = part[key]
    part[key] = nil
    if not fails(check, scenario) then
      part[key] = value
      local is_shared = key == "devices" or key == "blocks" or key == "repeats"
      if type(value) == "table" and not is_shared then thin(check, scenario, value) end
    end
  end
end

--- Gives what `check(scenario)` gives, or raises if it does.
function verdict.check(check, scenario)
  local passed, problem, more = pcall(check, scenario)
  if passed then return problem, more end
  if getmetatable(problem) ~= Breach then
    error(("seed %d: %s"):format(scenario.seed, tostring(problem)), 0)
  end
  for _ = 1, 2 do
    shorten(check, scenario)
    for _, declaration in ipairs(scenario.declarations) do
      thin(check, scenario, declaration)
    end
  end
  problem = select(2, pcall(check, scenario))
  local lines = { ("seed %d: %s"):format(scenario.seed, tostring(problem)) }
  for _, part in ipairs { "options", "models", "zones", "declarations", "moves" } do
    lines[#lines + 1] = scenario[part] and part .. " = " .. written(scenario[part])
  end
  error(table.concat(lines, "\n"), 0)
end

return verdict
