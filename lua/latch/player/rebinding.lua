-- The methods of a Controls that read and change its bindings.
local action = require "latch.action.action"
local answers = require "latch.player.answers"
local binding = require "latch.source.binding"
local cells = require "latch.player.cells"
local check = require "latch.base.check"
local conflicts = require "latch.player.conflicts"
local core = require "latch.core"
local declaration = require "latch.action.declaration"
local draft = require "latch.player.draft"
local kept = require "latch.settings.kept"
local options = require "latch.action.options"
local replace = require "latch.player.replacing"
local rows = require "latch.source.rows"
local sources = require "latch.source.sources"
local suggest = require "latch.base.suggest"
local tables = require "latch.base.tables"
local wiring = require "latch.action.wiring"

---@alias latch.Family "keyboard"|"pads"|"touch"|"joysticks"|"gyro"

---@class latch.Controls
local Controls = {}

local CLASHES = { "keep", "steal", "swap" }
local GYRO_OPTIONS = tables.set { "space", "tighten", "smooth" }

local function look_up(controls, name)
  local state = core.state(controls, core.classes.controls)
  return state, declaration.target(state.map, name)
end

local function check_family(family)
  if family == nil or sources.FAMILIES[check.type(family, "family", "string")] then
    return family
  end
  local kind = rows.KINDS[family:match "^%l*"]
  core.raise(suggest.unknown_among("family", family, sources.FAMILIES, kind and kind.family))
end

---The sources of an action's list part, or all that work a direction, in their standard spelling.
---@param name string
---@param family? latch.Family lists only that one's
---@return string[]
function Controls:bindings(name, family)
  local state, target = look_up(self, name)
  local all = cells.of(target.action, state.setups[target.action], target.lane)
  return binding.texts(cells.in_family(all, check_family(family)))
end

---What `bindings` gives for the declaration.
---@param name string
---@param family? latch.Family
---@return string[]
function Controls:defaults(name, family)
  local _, target = look_up(self, name)
  local all = cells.of(target.action, target.action.declared, target.lane)
  return binding.texts(cells.in_family(all, check_family(family)))
end

---@param controls latch.Controls
---@param name any
---@param combine fun(present: latch.Binding[], given: latch.Binding[]): latch.Binding[]
---@param ... any sources
local function add_sources(controls, name, combine, ...)
  local state, target = look_up(controls, name)
  local drafts, written, given = draft.begin(state), { ... }, {}
  if select("#", ...) > action.MOST_BINDINGS then core.raise(action.TOO_MANY) end
  for place = 1, math.max(select("#", ...), 1) do
    given[place] = binding.check(written[place], state.map.zones)
  end
  local own, lane = drafts[target.action], target.lane
  own.lanes[lane] = combine(own.lanes[lane], given)
  -- What a direction has through a whole stick is bound already.
  for _, cell in ipairs(cells.of(target.action, own.before, lane)) do
    if not cells.place(own.before.lanes[lane], cell) then own:substitute(lane, cell, {}) end
  end
  check.must(draft.commit(controls, state, drafts, { name }))
end

---Adds sources.
---@param name string
---@param ... string
function Controls:bind(name, ...)
  add_sources(self, name, function(present, given)
    for _, each in ipairs(given) do
      present[#present + 1] = each
    end
    return present
  end, ...)
end

---Replaces the sources of the families that are given. A whole stick stays as it is.
---@param name string
---@param ... string
function Controls:rebind(name, ...)
  add_sources(self, name, action.replace_families, ...)
end

---Removes one source, those of a family, or all but a direction's parts of whole sticks.
---@param name string? with a family, nil is every action and direction
---@param source? string|latch.Family
function Controls:unbind(name, source)
  local state = core.state(self, core.classes.controls)
  local drafts, is_family, targets = draft.begin(state), sources.FAMILIES[source], state.map.targets
  if name ~= nil or not is_family then targets = { declaration.target(state.map, name) } end
  for _, target in pairs(targets) do
    local own, lane = drafts[target.action], target.lane
    if source == nil then
      own.lanes[lane] = {}
    elseif is_family then
      if lane > 0 and name then own:spread(source) end
      own:restore(lane, source, {})
    else
      local removed = binding.check(source, state.map.zones)
      local is_part = not cells.place(own.lanes[lane], removed)
        and cells.place(cells.of(own.action, own, lane), removed)
      if is_part then own:spread(removed.trigger.family) end
      own:substitute(lane, removed, {})
    end
  end
  check.must(draft.commit(self, state, draft.settle(drafts), { name }))
end

---Changes one binding in its place.
---@param name string
---@param old string? nil to add
---@param new string? nil to remove
---@param clash? "keep"|"steal"|"swap" what becomes of the others that have `new`
---@return string[]? names of the actions and directions that lost it; nil if nothing was changed
---@return string? message
function Controls:replace(name, old, new, clash)
  local state, target = look_up(self, name)
  return replace(self, state, {
    target = target,
    old = old ~= nil and binding.check(old, state.map.zones) or nil,
    new = new ~= nil and binding.check(new, state.map.zones) or nil,
    clash = clash == nil and "keep" or CLASHES[check.choice(clash, "clash", CLASHES)],
  })
end

---With no family the list part stays as it is, unless that would leave a hole in a declared stick.
---@param own latch.Draft
---@param lane integer
---@param family string?
local function reset_direction(own, lane, family)
  local declared, families = own.action.declared, { family }
  if not family then own.lanes[lane] = tables.copy(declared.lanes[lane]) end
  for _, whole in ipairs(family and {} or declared.lanes[0]) do
    for other, part in pairs(cells.parts(own.action, whole)) do
      local is_loose = cells.place(own.lanes[other], part)
        and not cells.place(declared.lanes[other], part)
        and not cells.place(own.lanes[0], whole)
      if is_loose then families[#families + 1] = whole.trigger.family end
    end
  end
  for _, each in ipairs(families) do
    own:spread(each)
    own:restore(lane, each, cells.of(own.action, declared, lane))
  end
end

---Restores a family's bindings, and the options that are for it alone. Options that would then
---clash with the action's others stay as they are.
---@param own latch.Draft
---@param family string
---@param keys string[] gets those of the options
local function reset_family(own, family, keys)
  local declared, setup = own.action.declared, own.before
  for lane, bindings in pairs(declared.lanes) do
    own:restore(lane, family, bindings)
  end
  for _, given in ipairs { declared.options, setup.options } do
    for option in pairs(given) do
      local name, prefix = options.split(option)
      local kind, value =
        rows.KINDS[prefix or GYRO_OPTIONS[name] and "gyro"], declared.options[option]
      if kind and kind.family == family and setup.options[option] ~= value then
        setup = action.with_option(setup, option, value)
        keys[#keys + 1] = own.action.name .. "." .. option
      end
    end
  end
  if not options.clash(setup) then own.options = setup.options end
end

---Restores the declaration of a direction, of an action with its options, or of everything.
---@param name? string
---@param family? latch.Family restores only that one's bindings and options
function Controls:reset(name, family)
  local state = core.state(self, core.classes.controls)
  local only = name ~= nil and declaration.target(state.map, name)
  local drafts, keys, setups = draft.begin(state), {}, {}
  check_family(family)
  for _, each in ipairs(only and { only.action } or state.map.actions) do
    if only and only.lane > 0 then
      reset_direction(drafts[each], only.lane, family)
      keys[1] = name
    elseif family then
      reset_family(drafts[each], family, keys)
    else
      setups[each] = each.declared
    end
  end
  if next(drafts) or family then
    check.must(draft.commit(self, state, draft.settle(drafts), keys))
    return
  end
  local left = kept.after_reset(state.kept, name)
  wiring.install(self, state, setups)
  if not only then core.rumble_strength(self, options.STRENGTH_RULE.default) end
  state.kept = left
end

---The other actions and directions that `source` would fire with, hide or be hidden by.
---@param name string
---@param source string
---@return string[] names
---@return table<string, string[]> bindings by those names, what to unbind to end the conflict
---@return boolean is_fixed one of those cannot be unbound
function Controls:conflicts(name, source)
  local state, target = look_up(self, name)
  local own, names, bindings =
    conflicts.use(state, target.action, target.lane, binding.check(source, state.map.zones)), {}, {}
  local is_fixed = false
  for _, rival in ipairs(conflicts.of(state, own)) do
    local declared = rival.action.declared
    if declared.options.fixed and cells.place(declared.lanes[rival.lane], rival.binding) then
      is_fixed = true
    end
    if not bindings[rival.name] then
      names[#names + 1], bindings[rival.name] = rival.name, {}
    end
    table.insert(bindings[rival.name], rival.binding.text)
  end
  return names, bindings, is_fixed
end

---Listens for the next deliberate input. It ends any capture that the input has running.
---@param given? latch.CaptureOptions
---@return latch.Capture
function Controls:capture(given)
  return require "latch.player.capture"(self, given)
end

return answers.remembering(Controls, "bindings defaults")
