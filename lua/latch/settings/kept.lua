-- The lines that a load could not apply, which each save writes back. A text can have half a
-- million of them, so they stay in that text, and are looked for again when they are wanted.
local options = require "latch.action.options"
local tables = require "latch.base.tables"

---@class (private) latch.Kept
---@field contents string the text that was loaded, or "" if all of it applied
---@field numbers table<string, integer> by a key that `names` finds, its last line not applied
---@field clashes table<string, latch.Setup> by key, the setup that its line clashed with
---@field has_keyless boolean whether the lines that have no "=" are still kept

local kept = {}

---@return latch.Kept
function kept.none()
  return { contents = "", numbers = {}, clashes = {}, has_keyless = true }
end

---Drops the line for an action, a direction or an option. It allocates nothing.
---@param self latch.Kept
---@param key string
function kept.drop(self, key)
  self.numbers[key] = nil
end

---What is left once one action is reset, or with no name all of them.
---@param self latch.Kept
---@param name string?
---@return latch.Kept
function kept.after_reset(self, name)
  local left = tables.copy(self)
  left.numbers, left.has_keyless = {}, self.has_keyless and name ~= nil
  for key, number in pairs(name and self.numbers or {}) do
    local is_its_own = key ~= options.STRENGTH_KEY and key:match "^[^.]*" == name
    if not is_its_own then left.numbers[key] = number end
  end
  return left
end

return kept
