-- `controls:audit`: what a Controls' present bindings keep some players from doing.
local check = require "latch.base.check"
local core = require "latch.core"
local reach = require "latch.tools.audit.reach"
local sharing = require "latch.tools.audit.sharing"
local suggest = require "latch.base.suggest"
local tables = require "latch.base.tables"

---@alias latch.AuditRule "unreachable"|"stranded"|"shadowed"|"typing"|"hold"|"chord"|"analog"

---@class latch.Finding
---@field rule latch.AuditRule
---@field action string the action or direction; for a context, its first action
---@field message string

---@class latch.AuditOptions: latch.Strict
---@field except? string[] actions and contexts that are meant to be as they are
---@field families? latch.Family[] each must be enough to play with; by default, as declared

---@class (private) latch.Audit
---@field state latch.ControlsState
---@field actions latch.Action[] those that are not excepted
---@field findings latch.Finding[]
---@field shared table<string, integer> by the names of two actions, the families that they share
local Audit = {}
Audit.__index = Audit

local MOST_NAMES = core.numbers.actions + core.numbers.contexts
local OPTIONS = {
  except = check.rule({}, check.list, MOST_NAMES, check.type, "string"),
  families = check.rule(check.NONE, check.list, #reach.FAMILIES, check.choice, reach.FAMILIES),
}

---@param rule latch.AuditRule
---@param action string
---@param format string
---@param ... any
function Audit:find(rule, action, format, ...)
  table.insert(self.findings, { rule = rule, action = action, message = format:format(...) })
end

---@param map latch.Map
---@param except string[]
---@return latch.Action[]
local function actions_but(map, except)
  local known, left_out =
    tables.copy(map.contexts_by_name, tables.set(map.names)), tables.set(except)
  local actions = {}
  for _, name in ipairs(except) do
    if not known[name] then core.raise(suggest.unknown("action or context", name, known)) end
  end
  for _, action in ipairs(map.actions) do
    local context = map.contexts[action.context]
    -- A name that is both an action's and a context's means the action.
    local is_in_one = context and left_out[context.name] and not map.targets[context.name]
    if not left_out[action.name] and not is_in_one then actions[#actions + 1] = action end
  end
  return actions
end

---@class latch.Controls
local Controls = {}

---What the present bindings keep some players from doing.
---@param given? latch.AuditOptions
---@return latch.Finding[]
function Controls:audit(given)
  local state = core.state(self, core.classes.controls)
  local options = check.options(given, "audit", OPTIONS)
  local actions = actions_but(state.map, options.except)
  local audit =
    setmetatable({ state = state, actions = actions, findings = {}, shared = {} }, Audit)
  reach.audit(audit, options.families)
  sharing.audit(audit)
  return audit.findings
end

return Controls
