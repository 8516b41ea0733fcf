-- The rarer parts of latch load on use. By then a program may have put back the package.path that
-- it set in order to load latch. So `require` tries that one too: last, and only for latch's files.
local PREFIX = (...):sub(1, -#"base.parts" - 1)

-- A sandbox that hides `package` has latch built in.
if not package then return end
local PATH = package.path

-- luacheck: read globals package.searchpath package.searchers
---@param name string
---@return function?
local function search(name)
  local file = name:sub(1, #PREFIX) == PREFIX and package.searchpath(name, PATH)
  return file and assert(loadfile(file)) or nil
end

table.insert(package.searchers or rawget(package, "loaders"), search)
