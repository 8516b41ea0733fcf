-- The lines that a load could not apply, which each save writes back. A text can have half a
-- million of them, so they stay in that text, and are looked for again when they are wanted.
local names = require "latch.settings.names"
local options = require "latch.action.options"
local settings_text = require "latch.settings.settings_text"
local tables = require "latch.base.tables"
local text = require "latch.base.text"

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
    local is_its_own = key ~= options.STRENGTH_KEY and settings_text.split_key(key) == name
    if not is_its_own then left.numbers[key] = number end
  end
  return left
end

---Adds the numbers of the lines that name no known action. Of those with one key, or with the same
---text and no key, it takes the last.
---@param self latch.Kept
---@param map latch.Map
---@param wanted table<integer, true>
local function add_strangers(self, map, wanted)
  local lasts = {}
  for number, line in settings_text.lines(self.contents) do
    if not names.split(map, line) then
      local key = settings_text.split(line)
      if key or self.has_keyless then lasts[key and text.trim(key) or "=" .. line] = number end
    end
  end
  for _, number in pairs(lasts) do
    wanted[number] = true
  end
end

---Adds the kept lines to a save, in their order. One that clashed with its action is left out once
---that has changed, or it could apply at the next load.
---@param state latch.ControlsState
---@param written table<string, true> the keys that the save has a line for
---@param lines string[]
function kept.write(state, written, lines)
  local self, wanted = state.kept, {}
  for key, number in pairs(self.numbers) do
    local clash, owner = self.clashes[key], state.map.targets[settings_text.split_key(key)]
    if not written[key] and (not clash or clash == state.setups[owner.action]) then
      wanted[number] = true
    end
  end
  add_strangers(self, state.map, wanted)
  for number, line in settings_text.lines(self.contents) do
    if wanted[number] then lines[#lines + 1] = line end
  end
end

return kept
