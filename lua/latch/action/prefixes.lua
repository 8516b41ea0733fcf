-- The prefixes that an action can have options for, as in `pad.deadzone`.
local rows = require "latch.source.rows"
local sources = require "latch.source.sources"
local suggest = require "latch.base.suggest"

local prefixes = {}

---@type table<string, any>
prefixes.KNOWN = sources.by_prefix

-- Other words for the same sources.
local SYNONYMS = {
  char = "key",
  keys = "key",
  gamepad = "pad",
  controller = "pad",
  joystick = "joy",
  joysticks = "joy",
}
for _, kind in ipairs(rows.KINDS) do
  SYNONYMS[kind.name], SYNONYMS[kind.name .. "s"] = kind.prefix, kind.prefix
end

---The prefix that a word in small letters is, or is another word for.
---@param word string
---@return string?
function prefixes.named(word)
  return prefixes.KNOWN[word] and word or SYNONYMS[word]
end

---@param word string
---@return string
function prefixes.unknown(word)
  return suggest.unknown_among("prefix", word, prefixes.KNOWN, SYNONYMS[word])
end

return prefixes
