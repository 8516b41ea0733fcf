-- Loads each module that the checkout has, from wherever latch is installed. Many load on first
-- use, so a game can play well without them. SPEC_FOLDER is latch's name, if it has another.
local folder = os.getenv "SPEC_FOLDER" or "latch"
local files =
  assert(io.popen [[cd "$LATCH_ROOT/lua/latch" && find * -name '*.lua' ! -path 'types/*']])

local latch, count = require(folder), 0
for file in files:lines() do
  require(((folder .. "/" .. file):gsub("%.lua$", ""):gsub("/init$", ""):gsub("/", ".")))
  count = count + 1
end
files:close()
assert(count > 0 and latch.fake():poll())
print "every module loads"
