-- Busted's helper. It fails a run in which no spec ran, which busted alone calls a success. For
-- each spec it appends "passed NAME" or "failed NAME" to the file that LATCH_TALLY names. A spec
-- has the same name in every run, so one that runs on several builds can be counted once.
local busted = require "busted"

local lines, namesakes = {}, {}

--- From the name of its file down, and with a number to tell it from others of that name.
local function name_of(element)
  local names = {}
  while element and element.descriptor ~= "suite" do
    table.insert(names, 1, element.name or element.descriptor)
    element = busted.parent(element)
  end
  local name = table.concat(names, " "):gsub("^%./", ""):gsub("%c", " ")
  namesakes[name] = (namesakes[name] or 0) + 1
  return name .. " " .. namesakes[name]
end

local function note(outcome, element)
  lines[#lines + 1] = ("%s %s\n"):format(outcome, name_of(element))
end

--- A fault outside any spec, as in a file that does not load.
local function note_fault(element)
  if element.descriptor ~= "it" then note("failed", element) end
  return nil, true
end

busted.subscribe({ "failure" }, note_fault)
busted.subscribe({ "error" }, note_fault)
busted.subscribe({ "test", "end" }, function(element, _, status)
  if status ~= "pending" then note(status == "success" and "passed" or "failed", element) end
  return nil, true
end)

busted.subscribe({ "exit" }, function()
  io.stdout:flush() -- a leak report ends the process without doing so
  local path = os.getenv "LATCH_TALLY"
  if path then
    local file = assert(io.open(path, "a"))
    file:setvbuf "no" -- one write, since other runs append at the same time
    file:write(table.concat(lines))
    file:close()
  end
  if not lines[1] then
    io.stderr:write "no spec ran\n"
    os.exit(1)
  end
  return nil, true
end)
