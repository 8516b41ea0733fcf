-- Controller databases for a LÖVE that latch is fed by.
local core = require "latch.core"
local files = require "latch.base.files"

local mappings = {}

---LÖVE tells only from 11.3 on.
---@param line string
---@return string?
local function own_mapping(line)
  local find = love.joystick.getGamepadMappingString
  return find and find(line:match "[^,]*")
end

---@param system latch.Files|false
---@param path string
---@return string? problem
function mappings.load(system, path)
  local contents, problem = files.read(system, path, files.MOST_MAPPINGS_BYTES + 1)
  if not contents then return "cannot read mappings from " .. problem end
  local lines, flaw = core.mappings(contents, love.system.getOS(), own_mapping)
  if not lines then return ("cannot read mappings from %s: %s"):format(path, flaw) end
  -- LÖVE raises if SDL takes none of them.
  pcall(love.joystick.loadGamepadMappings, table.concat(lines, "\n"))
end

return mappings
