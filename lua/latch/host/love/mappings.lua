-- Controller databases for a LÖVE that latch is fed by.
local files = require "latch.base.files"

local mappings = {}

local MOST_BYTES = files.MOST_MAPPINGS_BYTES

---The lines that have the form of a mapping. LÖVE would trip over the space around them, and takes
---the comma at their end for granted.
---@param contents string
---@return string[]
local function lines_of(contents)
  local lines = {}
  for line in contents:gsub("^\239\187\191", ""):gmatch "[^\r\n]+" do
    lines[#lines + 1] = line:match "^%s*(%w+,[^,]*,.*:.*[^%s,])"
  end
  return lines
end

---@param system latch.Files|false
---@param path string
---@return string? problem
function mappings.load(system, path)
  local contents, problem = files.read(system, path, MOST_BYTES + 1)
  if not contents then return "cannot read mappings from " .. problem end
  local lines = #contents <= MOST_BYTES and lines_of(contents)
  if not lines then
    problem = "it is larger than 8 MiB"
  elseif contents == "" then
    problem = "the file is missing or empty"
  elseif contents:find("\0", 1, true) then
    problem = "it is UTF-16 or binary; save it as UTF-8"
  elseif
    #lines == 0
    or not pcall(love.joystick.loadGamepadMappings, table.concat(lines, ",\n") .. ",")
  then
    problem = "no line is of the form GUID,name,a:b0,..."
  end
  return problem and ("cannot read mappings from %s: %s"):format(path, problem)
end

return mappings
