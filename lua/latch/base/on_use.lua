-- The rarer parts of latch are loaded when a game first uses them.
local core = require "latch.core"

local on_use = {}

---Adds public methods to a class, as `check.publish` does, without loading them yet.
---@param class table<string, function>
---@param names string with spaces between them
---@param load fun(): table
function on_use.publish(class, names, load)
  local methods
  for name in names:gmatch "%S+" do
    class[name] = core.guard(function(...)
      methods = methods or load()
      return methods[name](...)
    end)
  end
end

return on_use
