-- Runs programs in a process of their own, where a crash is a failure and memory can be capped.
local quote = require("pl.utils").quote_arg

local child = {}

local CAP_MEBIBYTES = 256
local BUILD = require("pl.path").package_path("latch.core"):match "^(.*)/latch/core%.so$"

local function build_has(pattern)
  local cache = assert(io.open(BUILD .. "/CMakeCache.txt"))
  local found = cache:read("*a"):find(pattern)
  cache:close()
  return found ~= nil
end

--- The build for LuaJIT has only latch itself.
child.HAS_NATIVE_PARTS = build_has "\nLATCH_SPECS:BOOL=ON"

--- Every `stride`th item of a list, from the first.
function child.sample(list, stride)
  local sampled = {}
  for place = 1, #list, stride do
    sampled[#sampled + 1] = list[place]
  end
  return sampled
end

--- Gives the output, with "exit N" added if the program failed.
local function run(prelude, ...)
  local words = { ... }
  for place, word in ipairs(words) do
    words[place] = quote(tostring(word))
  end
  local command = ('(%s exec %s) 2>&1 || echo "exit $?"'):format(prelude, table.concat(words, " "))
  local pipe = assert(io.popen(command))
  local output = pipe:read "*a"
  pipe:close()
  return output
end

function child.run_built(program, ...)
  return run("", BUILD .. "/" .. program, ...)
end

-- ASan reserves terabytes of addresses and holds on to freed blocks, so it has to do the capping.
local ASAN_CAP = "log_path=stderr:quarantine_size_mb=16:mmap_limit_mb=" .. CAP_MEBIBYTES
local CAP = build_has "\nLATCH_SANITIZE:STRING=[^\n]*address"
    and ("export ASAN_OPTIONS=$ASAN_OPTIONS:%s;"):format(ASAN_CAP)
  or ("ulimit -v %d;"):format(CAP_MEBIBYTES * 1024)

--- Runs spec/reliability/programs/NAME.lua in 256 MiB.
function child.run_lua(name, ...)
  return run(
    CAP,
    require "spec.support.interpreter",
    "spec/reliability/programs/" .. name .. ".lua",
    ...
  )
end

return child
