-- On LuaJIT, the `require` that latch's own files see. It keeps the compiler out of them, and finds
-- "latch.x" in the folder that a game carries under any name.
--
-- LuaJIT from September 2021 to April 2022, which Debian 12 has, can compile a `pairs` loop on x64
-- into code that crashes, and its version string does not tell it from others. The work of a frame
-- is done in C, so little is lost, and the game's own code is compiled as before.
local FOLDER = (...):sub(1, -#".base.loader" - 1)
local jit = rawget(_G, "jit")

-- A game's folder refuses any other Lua here, in one sentence.
require(FOLDER .. ".core")

if not jit then return { require = require, adopt_caller = function() end } end
jit.off(true, true)

local loader = {}

-- A sandbox may hide the global.
local package = require "package"
local setfenv = rawget(_G, "setfenv")
local globals = setmetatable({}, { __index = _G })

---@type table<string, any>
local modules = {}

---The static library's chunks are behind a function in C, which calls this with them.
---@param chunk function
---@return function chunk
local function adopt(chunk)
  if pcall(setfenv, chunk, globals) then jit.off(chunk, true) end
  return chunk
end

local function load_own(name)
  for _, search in ipairs(rawget(package, "loaders")) do
    local chunk = search(name)
    if type(chunk) == "function" then
      package.loaded[name] = adopt(chunk)(name, adopt) or true
      return
    end
  end
end

---@param name string
---@return any
function loader.require(name)
  if modules[name] then return modules[name] end
  local real_name, is_own = name:gsub("^latch%f[.]", { latch = FOLDER })
  if is_own == 1 and not package.loaded[real_name] then load_own(real_name) end
  modules[name] = require(real_name)
  return modules[name]
end

globals.require = loader.require

---Makes the file that calls this one of latch's own. Only a file that games require needs to.
function loader.adopt_caller()
  setfenv(2, globals)
  -- A tail call, so that "the current function and those inside it" are the caller's.
  return jit.off(true, true)
end

return loader
