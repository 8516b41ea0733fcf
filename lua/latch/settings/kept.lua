-- The lines that a load could not apply, which each save writes back. They stay in the loaded text,
-- and are found again by their numbers.
local options = require "latch.action.options"

---@class (private) latch.Kept
---@field contents string the text that was loaded, or "" if all of it applied
---@field numbers table<string, integer> by key, its last line that was not applied
---@field junk table<string, integer> the same for the lines with no "=", by their text
---@field clashes table<string, latch.Setup> by key, the setup that its line clashed with

local kept = {}

---@return latch.Kept
function kept.none()
  return { contents = "", numbers = {}, junk = {}, clashes = {} }
end

---The key of a line that names no known action: its name and "=".
---@param line string
---@return string? key nil if it has no "="
function kept.key_of_unknown(line)
  return line:find("=", 1, true) and (line:match "^[^=]*[^= \t]" or "") .. "="
end

---What is left once one action is reset, or with no name all of them. Lines for unknown actions
---stay, since another version of the game may have those.
---@param self latch.Kept
---@param name string?
---@return latch.Kept
function kept.after_reset(self, name)
  local left = { contents = self.contents, numbers = {}, clashes = self.clashes }
  left.junk = name and self.junk or {}
  for key, number in pairs(self.numbers) do
    local is_anothers = name and (key == options.STRENGTH_KEY or key:match "^[^.]*" ~= name)
    if is_anothers or key:sub(-1) == "=" then left.numbers[key] = number end
  end
  return left
end

return kept
