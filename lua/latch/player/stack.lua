-- The methods of a Controls that read and change its stack of contexts. They make no garbage.
local check = require "latch.base.check"
local core = require "latch.core"
local suggest = require "latch.base.suggest"
local tables = require "latch.base.tables"

local stack = {}

local CONTROLS = core.classes.controls

---@class latch.Controls
local Controls = {}

local function context_named(map, name)
  local context = map.contexts_by_name[check.type(name, "context", "string")]
  return context or core.raise(suggest.unknown("context", name, map.contexts_by_name))
end

local function refuse(name, problem)
  core.raise("context " .. suggest.quote(name) .. " " .. problem)
end

---Where a stack has a context, or else another of its group.
---@return integer? depth
---@return latch.Context? found
local function find(map, numbers, context)
  for depth = 1, #numbers do
    local other = map.contexts[numbers[depth]]
    if other == context or context.group and other.group == context.group then
      return depth, other
    end
  end
end

---Puts a context on top of a stack, and takes any other of its group off.
---@param map latch.Map
---@param numbers integer[]
---@param context latch.Context
function stack.add(map, numbers, context)
  local depth, found = find(map, numbers, context)
  if found == context then refuse(context.name, "is pushed already") end
  if depth then table.remove(numbers, depth) end
  numbers[#numbers + 1] = context.number
end

---Puts a context on top of the stack, in the place of any other of its group.
---@param name string
function Controls:push(name)
  local state = core.state(self, CONTROLS)
  stack.add(state.map, state.stack, context_named(state.map, name))
  core.restack(self, state.stack)
end

---Takes a context off the stack, by default the top one.
---@param name? string
function Controls:pop(name)
  local state = core.state(self, CONTROLS)
  local depth = #state.stack
  if name ~= nil then
    local place, found = find(state.map, state.stack, context_named(state.map, name))
    if not found or found.name ~= name then refuse(name, "is not pushed") end
    depth = place or depth
  elseif depth == 0 then
    core.raise "there is no context to pop"
  end
  table.remove(state.stack, depth)
  core.restack(self, state.stack)
end

---The top context, or nil at the base.
---@return string?
function Controls:context()
  local state = core.state(self, CONTROLS)
  local top = state.map.contexts[state.stack[#state.stack]]
  return top and top.name
end

local function is_stack(state, list)
  local contexts, numbers, count = state.map.contexts, state.stack, 0
  if type(list) ~= "table" then return #numbers == 1 and contexts[numbers[1]].name == list end
  for depth, name in pairs(list) do
    if not numbers[depth] or contexts[numbers[depth]].name ~= name then return false end
    count = count + 1
  end
  return count == #numbers
end

---@param controls latch.Controls
---@param state latch.ControlsState
---@param list any
local function set(controls, state, list)
  local names, numbers = check.list(list, "contexts", core.numbers.contexts), {}
  for depth, name in ipairs(names) do
    local context = context_named(state.map, name)
    local _, found = find(state.map, numbers, context)
    if found == context then refuse(name, "is listed twice") end
    if found then
      core.raise(
        ("contexts %s and %s are of one group, so only one can be on"):format(found.name, name)
      )
    end
    numbers[depth] = context.number
  end
  state.stack_names = names -- first, so that nothing can fail after the change
  core.restack(controls, numbers)
  state.stack = numbers
end

---The stack, bottom first, after setting it if a list is given. It is the same table until the
---stack changes.
---@param list? string[]
---@return string[]
function Controls:contexts(list)
  local state = core.state(self, CONTROLS)
  if list ~= nil and not is_stack(state, list) then set(self, state, list) end
  if not is_stack(state, state.stack_names) then
    state.stack_names = tables.map(state.stack, function(number)
      return state.map.contexts[number].name
    end)
  end
  return state.stack_names
end

stack.Controls = Controls

return stack
