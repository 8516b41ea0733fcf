-- Checks and compiles the table that `input:controls` takes.
local action = require "latch.action.action"
local check = require "latch.base.check"
local core = require "latch.core"
local devices = require "latch.device.devices"
local options = require "latch.action.options"
local suggest = require "latch.base.suggest"
local tables = require "latch.base.tables"

---@class (private) latch.Context
---@field name string
---@field number integer
---@field blocks number the devices that it hides, as the core takes them
---@field blocks_bound boolean
---@field text boolean
---@field group string?
---@field keeps table<string, true> the names of the actions that it does not hide

---What a name stands for: an action at lane 0, or one of its directions.
---@class (private) latch.Target
---@field name string
---@field action latch.Action
---@field lane integer

---@class (private) latch.Map
---@field zones latch.ZoneSources those of its input
---@field actions latch.Action[] sorted by name
---@field names string[] theirs
---@field contexts latch.Context[]
---@field contexts_by_name table<string, latch.Context>
---@field targets table<string, latch.Target>
---@field devices latch.DeviceSet
---@field share_keys (fun(map: latch.Map): latch.Map)? gives another map its seat's keys

local declaration = {}

local CONTROLS_OPTIONS = { actions = {}, contexts = {}, devices = check.NONE }
local CONTEXT_OPTIONS = {
  actions = {},
  blocks = "all",
  text = check.rule(false, check.type, "boolean"),
  keeps = check.rule({}, check.list, core.numbers.actions, check.type, "string"),
  group = check.rule(check.NONE, check.type, "string"),
}
local BLOCKS = { "all", "bound", "none" }
-- What those who come from baton leave in a declaration, and what to write instead.
local BATON_OPTIONS = {
  { "controls", "call them actions" },
  { "pairs", "give one action the directions left, right, up and down" },
  { "joystick", 'every pad works without it, and devices = { "keyboard", "pad1" } picks one' },
  { "deadzone", "put it inside each action that has a stick" },
  { "squareDeadzone", 'put shape = "axial" inside each action that has a stick' },
}

---@return integer room what is left of it
local function check_names(named, what, room, most)
  for name in pairs(check.type(named, what .. "s", "table")) do
    room = room - 1
    if room < 0 then core.raise(("a Controls has at most %d %ss"):format(most, what)) end
    if type(name) ~= "string" or not name:find "^[A-Za-z_][A-Za-z0-9_]*$" then
      core.raise(check.problem("the name of each " .. what, "a Lua identifier", name))
    end
  end
  return room
end

---@param name string
---@param number integer
---@param given table
---@return latch.Context
local function declare_context(name, number, given)
  local blocks = given.blocks
  if devices.is_name(blocks) then blocks = { blocks } end
  if type(blocks) ~= "table" then
    check.choice(blocks, "blocks, unless a list of devices,", BLOCKS)
  end
  local hides = type(blocks) == "table" and devices.set(blocks, "blocks") or {}
  return {
    name = name,
    number = number,
    blocks = blocks == "all" and devices.EVERYTHING or devices.bits(hides),
    blocks_bound = blocks == "bound",
    text = given.text,
    group = given.group,
    keeps = tables.set(given.keeps),
  }
end

---@param layers table<integer, table> the `actions` of the base, at 0, and of each context
---@param zones latch.ZoneSources
---@return latch.Action[]
local function declare_actions(layers, zones)
  local homes, room = {}, core.numbers.actions
  for number = 0, #layers do
    room = check_names(layers[number], "action", room, core.numbers.actions)
    for name in pairs(layers[number]) do
      if homes[name] then core.raise("action " .. suggest.quote(name) .. " is declared twice") end
      homes[name] = number
    end
  end
  local actions = {}
  for number, name in ipairs(tables.sorted_keys(homes)) do
    actions[number] = action.declare(name, layers[homes[name]][name], zones)
    actions[number].number, actions[number].context = number, homes[name]
  end
  return actions
end

---@param map latch.Map
local function index_targets(map)
  for _, each in ipairs(map.actions) do
    map.names[each.number] = each.name
    for lane = 0, #each.directions do
      local name = lane == 0 and each.name or each.name .. "." .. each.directions[lane]
      map.targets[name] = { name = name, action = each, lane = lane }
    end
    each.targets = map.targets
  end
  for _, each in ipairs(map.actions) do
    for key, value in pairs(each.declared.options) do
      action.insist(each.name, nil, options.naming_problem(each, key, value))
    end
  end
end

local function note_keeps(map, context)
  for _, name in ipairs(tables.sorted_keys(context.keeps)) do
    local kept = declaration.target(map, name).action
    if kept.name ~= name or kept.context == context.number then
      local message = "context %s can keep only whole actions from outside it, not %s"
      core.raise(message:format(context.name, name))
    end
    kept.keepers = kept.keepers or {}
    table.insert(kept.keepers, context.number)
  end
end

---@param given any
---@param zones latch.ZoneSources
---@return latch.Map
function declaration.compile(given, zones)
  check.type(given, "the declaration", "table")
  for _, option in ipairs(BATON_OPTIONS) do
    if rawget(given, option[1]) ~= nil then
      core.raise(suggest.mistaken("option", option[1]) .. " in the declaration: " .. option[2])
    end
  end
  given = check.options(given, "the declaration", CONTROLS_OPTIONS)
  local most = core.numbers.contexts
  local layers, contexts, contexts_by_name = { [0] = given.actions }, {}, {}
  check_names(given.contexts, "context", most, most)
  for number, name in ipairs(tables.sorted_keys(given.contexts)) do
    local context = check.options(given.contexts[name], "context " .. name, CONTEXT_OPTIONS)
    layers[number] = context.actions
    contexts[number] = declare_context(name, number, context)
    contexts_by_name[name] = contexts[number]
  end
  local map = {
    actions = declare_actions(layers, zones),
    zones = zones,
    contexts = contexts,
    contexts_by_name = contexts_by_name,
    names = {},
    targets = {},
    devices = given.devices == nil and devices.ALL or devices.set(given.devices, "devices"),
  }
  index_targets(map)
  for _, context in ipairs(contexts) do
    note_keeps(map, context)
  end
  return map
end

---The message for a name that is neither an action nor a direction.
---@param map latch.Map
---@param name string
---@return string
function declaration.unknown(map, name)
  local meant
  for _, each in ipairs(map.actions) do
    local direction = map.targets[each.name .. "." .. name]
    -- Few games ask for a direction of a delta.
    if direction and (not meant or meant.action.type == "delta") then meant = direction end
  end
  if meant then return suggest.mistaken("action", name, meant.name) end
  local owner = map.targets[name:match "^([^.]*)%."]
  if not owner then return suggest.unknown("action", name, map.targets) end
  local directions = table.concat(owner.action.directions, ", ")
  local advice = directions == "" and "has no directions" or "has the directions " .. directions
  local kind = owner.action.type
  return ("%s: the %s %s %s"):format(suggest.mistaken("action", name), kind, owner.name, advice)
end

---@param map latch.Map
---@param name any
---@return latch.Target
function declaration.target(map, name)
  local target = map.targets[check.type(name, "name", "string")]
  if not target then core.raise(declaration.unknown(map, name)) end
  return target
end

return declaration
