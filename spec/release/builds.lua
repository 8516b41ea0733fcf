-- Loads a release and this checkout side by side. Each comes with its own copy of the release's
-- list of public calls, so that list cannot change with the API.
local builds = {}

local function is_of_a_build(module)
  return module:find "^latch" or module:find "^spec%.reliability%."
end

local function load_with(path, cpath)
  local usual_path, usual_cpath = package.path, package.cpath
  -- The build that comes last stays in package.loaded, where the parts that it loads on use look.
  for module in pairs(package.loaded) do
    if is_of_a_build(module) then package.loaded[module] = nil end
  end
  package.path, package.cpath = path .. usual_path, cpath .. usual_cpath
  local build = { latch = require "latch" }
  for _, name in ipairs { "calls", "judge", "junk", "world" } do
    build[name] = require("spec.reliability." .. name)
  end
  build.core_path = package.searchpath("latch.core", package.cpath)
  package.path, package.cpath = usual_path, usual_cpath
  return build
end

--- `release` is the folder of its files, and has its build in .build.
function builds.load(release)
  local specs = release .. "/?.lua;"
  local scripts = ("%s/lua/?.lua;%s/lua/?/init.lua;"):format(release, release)
  local old = load_with(scripts .. specs, release .. "/.build/?.so;")
  local new = load_with(specs, "")
  assert(old.latch ~= new.latch and old.core_path ~= new.core_path, "the same build, twice")
  return old, new
end

return builds
