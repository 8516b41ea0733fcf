-- Where an input's paths lead: to the system's files, or to those of love.filesystem.
local check = require "latch.base.check"
local core = require "latch.core"

---The part of love.filesystem that latch uses.
---@class latch.Files
---@field getInfo fun(path: string): table?
---@field read fun(path: string, most: integer?): string?, any
---@field createDirectory fun(path: string): boolean
---@field getSaveDirectory fun(): string

local files = {}

local MOST_MAPPINGS_BYTES = 8 * 1024 * 1024
local CALLS = { "getInfo", "read", "createDirectory", "getSaveDirectory" }

---@param given any
---@return latch.Files
function files.check(given)
  for _, name in ipairs(CALLS) do
    if type(given) ~= "table" or type(given[name]) ~= "function" then
      core.raise(check.problem("files", "love.filesystem", given))
    end
  end
  return given
end

---LÖVE finds no file at such a path, so one that was written there could not be read back.
---@return string? problem
local function path_problem(path)
  if check.type(path, "path", "string"):find("\0", 1, true) then
    core.raise "path must not hold a zero byte"
  end
  if not path:find "[\\:]" and not ("/" .. path .. "/"):find "/%.%.?/" then return nil end
  return path .. [[: a path of love.filesystem has no ".", "..", ":" or "\"]]
end

---@param system latch.Files?
---@param path string
---@param most integer? bytes to read; only love.filesystem can do without
---@return string? contents
---@return string? message
---@return boolean? is_missing
function files.read(system, path, most)
  if not system then return core.read_file(path, most) end
  local problem = path_problem(path)
  if problem then return nil, problem end
  local info = system.getInfo(path)
  if not info then return nil, path .. ": No such file or directory", true end
  if info.type == "directory" then return nil, path .. ": Is a directory" end
  local contents, message = system.read(path, most and math.min(most, info.size or most))
  if contents then return contents end
  return nil, path .. ": " .. tostring(message)
end

---Reads a byte more than the core takes of a controller database.
---@param system latch.Files?
---@param path string
---@return string? contents
---@return string? message
function files.read_mappings(system, path)
  local contents, message = files.read(system, path, MOST_MAPPINGS_BYTES + 1)
  return contents, message and "cannot read mappings from " .. message
end

---The system's own path of a file that is to be written. LÖVE cannot replace a file in one step,
---so latch does its own writing. A first run has no save directory until this makes it.
---@param system latch.Files?
---@param path string
---@return string? real_path
---@return string? message
function files.place_for(system, path)
  if not system then return path end
  local problem = path_problem(path)
  if problem then return nil, problem end
  system.createDirectory(path:match "^(.*)/" or "")
  return system.getSaveDirectory() .. "/" .. path
end

return files
