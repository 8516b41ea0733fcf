-- A game that does what a spec says: it reads a line of Lua, and prints the results as a line of
-- Lua. It runs in LÖVE, where it attaches, and as a plain script, where it opens a window.
local latch = require "latch"

local function literal(value)
  if type(value) == "string" then return (("%q"):format(value):gsub("\n", "n")) end
  if type(value) == "number" then return ("%.17g"):format(value) end
  if type(value) ~= "table" then return tostring(type(value) == "userdata" or value) end
  local fields = {}
  for key, field in pairs(value) do
    fields[#fields + 1] = ("[%s]=%s"):format(literal(key), literal(field))
  end
  return "{" .. table.concat(fields, ",") .. "}"
end

local scope = setmetatable({ latch = latch }, { __index = _G })

function scope.start(options)
  if not love and options.window == nil then
    options.window = { title = "Puppet", width = 640, height = 360 }
  end
  scope.input = assert(latch[love and "attach" or "open"](options))
end

-- Gives the frame's events.
function scope.frame()
  if love then love.event.pump() end
  scope.input:poll()
  local events = {}
  for event in scope.input:events() do
    local copy = {}
    for name, value in pairs(event) do
      copy[name] = value
    end
    events[#events + 1] = copy
  end
  return events
end

local function obey()
  local line = io.read()
  if not line then return false end
  local results = { pcall(assert(load(line, line, "t", scope))) }
  io.write("puppet: ", literal(results), "\n")
  io.flush()
  return true
end

if love then
  function love.update()
    if not obey() then love.event.quit() end
  end
  love.errorhandler = print
else
  repeat
  until not obey()
end
