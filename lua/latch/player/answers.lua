-- Remembers what prompts and their like have answered, since a HUD asks the same in every frame.
-- Whatever changes the state of a Controls that they depend on sets its `answers` to false.
local core = require "latch.core"
local tables = require "latch.base.tables"

local answers = {}

local label_stamp, reuse = core.label_stamp, tables.reuse
local MOST_ANSWERS, NONE = 20000, {}

---Forgets all answers, and notes what the next ones depend on.
---@param state table of an input or a Controls
---@param stamp number
---@return table
local function start_anew(state, stamp)
  local input = state.input and core.state(state.input, core.classes.input) or state
  state.answers = { count = 0, stamp = stamp, input = input, translations = input.translations }
  return state.answers
end

---Makes a method of an input or a Controls work out its answer only when that may have changed.
---@generic F: function
---@param method F takes at most two arguments, and gives one result
---@return F
local function remembered(method)
  return function(self, first, second)
    local state, stamp = label_stamp(self)
    local known, option = state.answers, second == nil and NONE or second
    if not known or known.stamp ~= stamp or known.translations ~= known.input.translations then
      known = start_anew(state, stamp)
    end
    local own = known[method]
    local by_first = own and own[option]
    local entry = by_first and by_first[first]
    if not entry then
      if known.count >= MOST_ANSWERS then known = start_anew(state, stamp) end
      local truth = method(self, first, second)
      entry, own = { truth = truth, is_table = type(truth) == "table" }, known[method] or {}
      known[method], known.count, own[option] = own, known.count + 1, own[option] or {}
      own[option][first] = entry
    end
    if not entry.is_table then return entry.truth end
    entry.given = reuse(entry.given, entry.truth)
    return entry.given
  end
end

---A copy of a class, in which some methods are remembered.
---@param class table
---@param names string with spaces between them
---@return table
function answers.remembering(class, names)
  local methods = tables.copy(class)
  for name in names:gmatch "%S+" do
    methods[name] = remembered(class[name])
  end
  return methods
end

return answers
