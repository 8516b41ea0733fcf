-- Busted's helper. It fails a run in which no spec ran, which busted alone calls a success, and
-- appends "PASSED FAILED" to the file that LATCH_TALLY names.
local busted = require "busted"

local passed, failed = 0, 0

local function count_failure()
  failed = failed + 1
  return nil, true
end

busted.subscribe({ "failure" }, count_failure)
busted.subscribe({ "error" }, count_failure)
busted.subscribe({ "test", "end" }, function(_, _, status)
  if status == "success" then passed = passed + 1 end
  return nil, true
end)

busted.subscribe({ "exit" }, function()
  io.stdout:flush() -- a leak report ends the process without doing so
  local path = os.getenv "LATCH_TALLY"
  if path then
    local file = assert(io.open(path, "a"))
    file:write(passed, " ", failed, "\n")
    file:close()
  end
  if passed + failed == 0 then
    io.stderr:write "no spec ran\n"
    os.exit(1)
  end
  return nil, true
end)
