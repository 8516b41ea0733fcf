-- The methods of a Controls that read and change its bindings.
local action = require "latch.action.action"
local binding = require "latch.source.binding"
local capture = require "latch.player.capture"
local check = require "latch.base.check"
local core = require "latch.core"
local declaration = require "latch.action.declaration"
local kept = require "latch.settings.kept"
local options = require "latch.action.options"
local rows = require "latch.source.rows"
local sources = require "latch.source.sources"
local suggest = require "latch.base.suggest"
local tables = require "latch.base.tables"
local wiring = require "latch.action.wiring"

---@alias latch.Family "keyboard"|"pads"|"touch"|"joysticks"|"gyro"|string

---@class latch.Controls
local Controls = {}

local CLASHES = { "keep", "steal", "swap" }

local function cells()
  return require "latch.player.cells"
end

local function editing()
  return require "latch.player.editing"
end

---@param controls latch.Controls
---@return latch.ControlsState
local function state_of(controls)
  return core.state(controls, core.classes.controls)
end

---@param controls latch.Controls
---@param name any
---@return latch.Target
---@return latch.Setup
local function look_up(controls, name)
  local state = state_of(controls)
  local target = declaration.target(state.map, name)
  return target, state.setups[target.action]
end

---@param family any
---@return string
local function check_family(family)
  if sources.FAMILIES[check.type(family, "family", "string")] then return family end
  local kind = rows.KINDS[family:match "^%l*"]
  local message = suggest.unknown_among("family", family, sources.FAMILIES, kind and kind.family)
  return check.must(family, message)
end

---@param target latch.Target
---@param setup latch.Setup
---@param family any
---@return string[]
local function listed(target, setup, family)
  if family == nil then return binding.texts(setup.lanes[target.lane]) end
  local all = cells().of(target.action, setup, target.lane)
  return binding.texts(cells().in_family(all, check_family(family)))
end

---The sources of a direction, or of an action's list part, in canonical spelling.
---@param name string
---@param family? latch.Family lists only that one's, and with them a direction's parts of sticks
---@return string[]
function Controls:bindings(name, family)
  local target, setup = look_up(self, name)
  return listed(target, setup, family)
end

---What `bindings` gives for the declaration.
---@param name string
---@param family? latch.Family
---@return string[]
function Controls:defaults(name, family)
  local target = look_up(self, name)
  return listed(target, target.action.declared, family)
end

---@param controls latch.Controls
---@param written any
---@return latch.Binding
local function parse(controls, written)
  return check.must(binding.parse(written, false, state_of(controls).map.zones))
end

---@param controls latch.Controls
---@param ... any
---@return latch.Binding[]
local function parse_arguments(controls, ...)
  local zones, written = state_of(controls).map.zones, { ... }
  for position = 1, math.max(select("#", ...), 1) do
    if written[position] == nil then parse(controls, nil) end
  end
  return check.must(action.parse_list(written, false, zones))
end

---Gives an action or direction the bindings that `change` makes of its present ones.
---@param controls latch.Controls
---@param name any
---@param change fun(current: latch.Binding[]): latch.Binding[]
local function change_lane(controls, name, change)
  local state, target, setup = state_of(controls), look_up(controls, name)
  local bindings = change(setup.lanes[target.lane])
  local changed = check.must(action.with_lane(target.action, setup, target.lane, bindings))
  wiring.install(controls, state, { [target.action] = changed })
  kept.drop(state.kept, target.name)
end

---Adds sources.
---@param name string
---@param ... string
function Controls:bind(name, ...)
  local added = parse_arguments(self, ...)
  change_lane(self, name, function(current)
    local bindings = tables.copy(current)
    for _, each in ipairs(added) do
      bindings[#bindings + 1] = each
    end
    return bindings
  end)
end

---Replaces the sources of the families that are given.
---@param name string
---@param ... string
function Controls:rebind(name, ...)
  local incoming = parse_arguments(self, ...)
  change_lane(self, name, function(current)
    return action.replace_families(current, incoming)
  end)
end

---Removes one source, or all that `bindings` lists without a family.
---@param name string
---@param source? string
function Controls:unbind(name, source)
  local target, setup = look_up(self, name)
  local removed = source ~= nil and parse(self, source) or nil
  local is_own = cells().place(setup.lanes[target.lane], removed)
  if not is_own and cells().place(cells().of(target.action, setup, target.lane), removed) then
    editing().replace(self, { target = target, old = removed, clash = "keep" })
    return
  end
  change_lane(self, name, function(current)
    local bindings = removed and tables.copy(current) or {}
    if is_own then table.remove(bindings, is_own) end
    return bindings
  end)
end

---Changes one binding in its place.
---@param name string
---@param old string? nil to add
---@param new string? nil to remove
---@param clash? "keep"|"steal"|"swap" what becomes of the others that have `new`
---@return string[] names of the actions and directions that lost it
function Controls:replace(name, old, new, clash)
  return editing().replace(self, {
    target = look_up(self, name),
    old = old ~= nil and parse(self, old) or nil,
    new = new ~= nil and parse(self, new) or nil,
    clash = clash == nil and "keep" or CLASHES[check.must(check.choice(clash, "clash", CLASHES))],
  })
end

---Restores the declaration of a direction, of an action with its options, or of everything.
---@param name? string
---@param family? latch.Family restores only that one's bindings and options
function Controls:reset(name, family)
  local state = state_of(self)
  local only = name ~= nil and declaration.target(state.map, name)
  local actions, setups = only and { only.action } or state.map.actions, {}
  if family ~= nil then check_family(family) end
  if only and only.lane > 0 then return editing().reset_direction(self, only, family) end
  if family then return editing().reset_family(self, actions, family) end
  for _, each in ipairs(actions) do
    setups[each] = each.declared
  end
  local left = kept.after_reset(state.kept, name)
  wiring.install(self, state, setups)
  if not only then core.rumble_strength(self, options.STRENGTH_RULE.default) end
  state.kept = left
end

---The other actions and directions that `source` would fire together with this one.
---@param name string
---@param source string
---@return string[] names
---@return table<string, string[]> bindings by those names, what to unbind to end the conflict
function Controls:conflicts(name, source)
  local target, names, bindings = look_up(self, name), {}, {}
  for _, rival in ipairs(editing().rivals(self, target, parse(self, source))) do
    local other = rival.target.name
    if not bindings[other] then
      names[#names + 1], bindings[other] = other, {}
    end
    table.insert(bindings[other], rival.binding.text)
  end
  return names, bindings
end

---Listens for the next deliberate input. It ends any capture that the input has running.
---@param given? latch.CaptureOptions
---@return latch.Capture
function Controls:capture(given)
  return capture.start(self, given)
end

return Controls
