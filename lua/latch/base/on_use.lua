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
    local stub
    stub = core.guard(function(...)
      methods = methods or load()
      if class[name] == stub then class[name] = core.guard(methods[name]) end
      return methods[name](...)
    end)
    class[name] = stub
  end
end

return on_use
