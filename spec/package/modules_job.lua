-- Loads each module that the checkout has, from wherever latch is installed. Many load on first
-- use, so a game can play well without them. SPEC_FOLDER is latch's name, if it has another.
local folder = os.getenv "SPEC_FOLDER" or "latch"
local files =
  assert(io.popen [[cd "$LATCH_ROOT/lua/latch" && find * -name '*.lua' ! -path 'types/*']])

local latch, count = require(folder), 0
local loader = require(folder .. ".base.loader")
if not love then package.loaded["love.keyboard"] = {} end -- which a part for LÖVE requires
for file in files:lines() do
  local is_part = file ~= "init.lua" and file ~= "busted.lua"
  if is_part then loader.require("latch." .. file:sub(1, -5):gsub("/", ".")) end
  count = count + 1
end
files:close()
assert(count > 0 and latch.fake():poll())
print "every module loads"
