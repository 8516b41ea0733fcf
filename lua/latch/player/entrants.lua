-- What can take a seat, from the options of `latch.seats`.
local action = require "latch.action.action"
local binding = require "latch.source.binding"
local check = require "latch.base.check"
local core = require "latch.core"
local declaration = require "latch.action.declaration"
local sources = require "latch.source.sources"
local tables = require "latch.base.tables"

---@class latch.KeyboardShare
---@field join string|string[] the keys that take its seat
---@field leave? string|string[] the keys that give it up
---@field bindings? table<string, string|table> its keys, as in `actions` but with no options
---@field mouse? boolean whether the mouse is this player's; by default only if there is one share

---Something that can take a seat: a pad slot, or a share of the keyboard.
---@class (private) latch.Entrant
---@field device string
---@field share integer?
---@field heard latch.DeviceSet
---@field map latch.Map
---@field join table<integer, true> by source
---@field leave table<integer, true>
---@field seat latch.Seat?
---@field fingerprint number|false of the pad that was last plugged into its slot

local entrants = {}

entrants.MOST_SHARES = 8

local SHARE_OPTIONS = { join = check.NONE, leave = {}, bindings = {}, mouse = check.NONE }
local MOST_SOURCES = 64

---Only what clicks can join or leave, so that no drift does.
---@param written any
---@param name string
---@param prefix "key"|"pad"
---@return table<integer, true>
function entrants.button_set(written, name, prefix)
  local set = {}
  for _, each in ipairs(check.list(written, name, MOST_SOURCES)) do
    local source = binding.check_button(each, "each of " .. name)
    for _, id in ipairs(sources.ids(source)) do
      if source.prefix ~= prefix or select(3, core.source(id)) ~= "button" then
        core.raise(
          check.problem("each of " .. name, prefix == "key" and "a key" or "a pad's button", each)
        )
      end
      set[id] = true
    end
  end
  return set
end

---@param map latch.Map
---@param name any
---@param written any
local function replace_keys(map, name, written)
  local target = declaration.target(map, name)
  local each, lane = target.action, target.lane
  local incoming = check.must(action.parse_list(check.list(written, name, action.MOST_BINDINGS)))
  local bindings = #incoming > 0 and action.replace_families(each.declared.lanes[lane], incoming)
  each.declared = check.must(action.with_lane(each, each.declared, lane, bindings or {}))
end

---A share's keys become its declaration, so that `reset` and `save` count from them.
---@param given any
---@param keys any
---@return latch.Map
local function map_with_keys(given, keys)
  local map = declaration.compile(given, {})
  for name, written in pairs(check.type(keys, "bindings", "table")) do
    local listed, has_directions = type(written) == "table" and tables.copy(written), false
    for key, value in pairs(listed or {}) do
      if type(key) == "string" then
        replace_keys(map, check.type(name, "name", "string") .. "." .. key, value)
        listed[key], has_directions = nil, true
      end
    end
    if not has_directions or next(listed or {}) then replace_keys(map, name, listed or written) end
  end
  return map
end

---@param options table
---@return latch.Entrant[]
function entrants.of(options)
  local list, map = {}, declaration.compile(options.controls, {})
  local shares = check.list(options.keyboards, "keyboards", entrants.MOST_SHARES)
  for number, given in ipairs(shares) do
    local share = check.options(given, "each of keyboards", SHARE_OPTIONS)
    if share.mouse == nil then share.mouse = #shares == 1 end
    list[number] = {
      device = "keyboard",
      share = number,
      heard = { keyboard = true, mouse = check.type(share.mouse, "mouse", "boolean") or nil },
      map = map_with_keys(options.controls, share.bindings),
      join = entrants.button_set(share.join, "join", "key"),
      leave = entrants.button_set(share.leave, "leave", "key"),
    }
  end
  local join, leave =
    entrants.button_set(options.join, "join", "pad"),
    entrants.button_set(options.leave, "leave", "pad")
  for slot = 1, core.numbers.pads do
    local device = "pad" .. slot
    list[#list + 1] = {
      device = device,
      heard = { [device] = true },
      map = map,
      join = join,
      leave = leave,
      fingerprint = false,
    }
  end
  return list
end

return entrants
