-- What can take a seat, from the options of `latch.seats`.
local action = require "latch.action.action"
local binding = require "latch.source.binding"
local check = require "latch.base.check"
local core = require "latch.core"
local declaration = require "latch.action.declaration"
local rows = require "latch.source.rows"
local tables = require "latch.base.tables"

---@class latch.KeyboardShare: latch.Strict
---@field join string|string[] the keys that take its seat
---@field leave? string|string[] the keys that give it up
---@field bindings? table<string, string|table> its keys, as in `actions` but with no options
---@field mouse? boolean whether the mouse is this player's; by default only if there is one share

---Something that can take a seat: a share of the keyboard, the touch screen, or the slot of a pad
---or joystick.
---@class (private) latch.Entrant
---@field device string
---@field share integer?
---@field is_pluggable boolean?
---@field heard latch.DeviceSet
---@field map latch.Map
---@field join table<integer, true> by source
---@field leave table<integer, true>
---@field seat latch.Seat|false the one that it took, or was added to
---@field fingerprint number|false of what was last plugged into its slot

local entrants = {}

entrants.MOST_SHARES = 8

local SHARE_OPTIONS = { join = check.NONE, leave = {}, bindings = {}, mouse = check.NONE }
local MOST_SOURCES = 64
-- The prefixes of the devices that have one player each.
local PREFIXES = { "pad", "joy", "touch" }
local KEYS = { prefixes = { "key" }, noun = "a key" }
local BUTTONS = { prefixes = PREFIXES, noun = "a pad's button, a joystick's or a zone's" }

entrants.MOST = entrants.MOST_SHARES
for _, prefix in ipairs(PREFIXES) do
  entrants.MOST = entrants.MOST + #rows.KINDS[prefix]
end

---Only what clicks can join or leave, so that no drift does.
---@param written any
---@param name string
---@param allowed { prefixes: string[], noun: string }
---@param zones latch.ZoneSources?
---@return table<string, table<integer, true>> sets by prefix
local function button_sets(written, name, allowed, zones)
  local sets, item = {}, "each of " .. name
  for _, prefix in ipairs(allowed.prefixes) do
    sets[prefix] = {}
  end
  for _, each in ipairs(check.list(written, name, MOST_SOURCES)) do
    local source = binding.check_button(each, item, zones)
    if source.model then core.raise(check.problem(item, "a source with no model", each)) end
    for _, id in ipairs(core.singles(source.id)) do
      local is_analog = select(3, core.source(id)) == "analog"
      if not sets[source.prefix] or is_analog and source.nature ~= "any" then
        core.raise(check.problem(item, allowed.noun, each))
      end
      sets[source.prefix][id] = not is_analog or nil
    end
  end
  return sets
end

---@param written any
---@param name string
---@return table<integer, true>
function entrants.key_set(written, name)
  return button_sets(written, name, KEYS).key
end

---@param is_redeclared boolean? then the action may have gone
local function replace_keys(map, name, written, is_redeclared)
  if is_redeclared and not map.targets[name] then return end
  local target = declaration.target(map, name)
  local each, lane = target.action, target.lane
  local incoming = check.must(action.parse_list(written, name, map.zones))
  local bindings = #incoming > 0 and action.replace_families(each.declared.lanes[lane], incoming)
  each.declared = check.must(action.with_lane(each, each.declared, lane, bindings or {}))
end

---A share's keys become its declaration, so that `reset` and `save` count from them.
---@param map latch.Map one for this share alone
---@param keys any
---@param is_redeclared boolean?
---@return latch.Map
local function with_keys(map, keys, is_redeclared)
  map.share_keys = function(other)
    return with_keys(other, keys, true)
  end
  for name, written in pairs(check.type(keys, "bindings", "table")) do
    local listed, has_directions = type(written) == "table" and tables.copy(written), false
    for key, value in pairs(listed or {}) do
      if type(key) == "string" then
        replace_keys(map, check.type(name, "name", "string") .. "." .. key, value, is_redeclared)
        listed[key], has_directions = nil, true
      end
    end
    if not has_directions or next(listed or {}) then
      replace_keys(map, name, listed or written, is_redeclared)
    end
  end
  return map
end

---@param options table
---@param zones latch.ZoneSources
---@return latch.Entrant[]
local function keyboard_shares(options, zones)
  local list, shares = {}, check.list(options.keyboards, "keyboards", entrants.MOST_SHARES)
  for number, given in ipairs(shares) do
    local share = check.options(given, "each of keyboards", SHARE_OPTIONS)
    if share.mouse == nil then share.mouse = #shares == 1 end
    list[number] = {
      device = "keyboard",
      share = number,
      heard = { keyboard = true, mouse = check.type(share.mouse, "mouse", "boolean") or nil },
      map = with_keys(declaration.compile(options.controls, zones), share.bindings),
      join = entrants.key_set(share.join, "join"),
      leave = entrants.key_set(share.leave, "leave"),
      seat = false,
      fingerprint = false,
    }
  end
  return list
end

---@param options table
---@param zones latch.ZoneSources
---@return latch.Entrant[]
function entrants.of(options, zones)
  local map, list = declaration.compile(options.controls, zones), keyboard_shares(options, zones)
  local join = button_sets(options.join, "join", BUTTONS, zones)
  local leave = button_sets(options.leave, "leave", BUTTONS, zones)
  for _, prefix in ipairs(PREFIXES) do
    for _, device in ipairs(rows.KINDS[prefix]) do
      list[#list + 1] = {
        device = device,
        is_pluggable = rows.KINDS[prefix].is_pluggable,
        heard = { [device] = true },
        map = map,
        join = join[prefix],
        leave = leave[prefix],
        seat = false,
        fingerprint = false,
      }
    end
  end
  return list
end

return entrants
