-- The prefixes that an action can have options for, as in `pad.deadzone`.
local core = require "latch.core"
local sources = require "latch.source.sources"
local suggest = require "latch.base.suggest"
local tables = require "latch.base.tables"

local prefixes = {}

---@type string[]
prefixes.SORTED = tables.sorted_keys(sources.by_prefix)
prefixes.KNOWN = tables.set(prefixes.SORTED)

-- Other words for the same sources.
local SYNONYMS = {
  char = "key",
  keys = "key",
  gamepad = "pad",
  controller = "pad",
  joystick = "joy",
  joysticks = "joy",
}
for _, kind in ipairs(core.kinds()) do
  if kind.prefix then
    SYNONYMS[kind.name], SYNONYMS[kind.name .. "s"] = kind.prefix, kind.prefix
  end
end

---The prefix that a word in small letters is, or is another word for.
---@param word string
---@return string?
function prefixes.named(word)
  return prefixes.KNOWN[word] and word or SYNONYMS[word]
end

---@param word string
---@param is_terse boolean? leaves out the search by spelling, which is slow
---@return string
function prefixes.unknown(word, is_terse)
  local meant = SYNONYMS[word] or not is_terse and suggest.nearest(word, prefixes.KNOWN) or nil
  local message = suggest.mistaken("prefix", word, meant)
  return meant and message or message .. "; there are: " .. table.concat(prefixes.SORTED, ", ")
end

return prefixes
