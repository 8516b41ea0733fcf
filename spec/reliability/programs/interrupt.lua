-- Makes every public call while a finalizer meddles, at one of its allocations after another.
-- interrupt.lua MOST_TRIES_A_CALL
local allocator = require "spec_allocator"
local calls = require "spec.reliability.calls"
local world = require "spec.reliability.world"

local most = tonumber(arg[1])
if jit then jit.off() end -- its compiler allocates too, and does not survive this treatment

local MEDDLERS = {
  function(self)
    self.input:close()
  end,
  function(self)
    self.controls:close()
    self.seats:close()
  end,
  function(self)
    self.controls:rebind("jump", "key:f1")
    self.controls:rebind("back", "key:f2")
    self.controls:capture():cancel()
    self.fake:advance(1)
    self.input:poll()
  end,
}

local function on_collection(finalizer)
  if not newproxy then return setmetatable({}, { __gc = finalizer }) end
  local proxy = newproxy(true)
  getmetatable(proxy).__gc = finalizer
  return proxy
end

--- What the Lua side lists as bound has to be what the core hears.
local function check_agreement(self, label)
  local controls = self.controls
  if not pcall(controls.context, controls) then return end
  controls:capture():cancel()
  controls:assign { "keyboard" }
  controls:set("jump", "hold", nil)
  self.input:withhold {}
  self.fake:focus(false)
  self.fake:focus(true)
  while controls:context() do
    controls:pop()
  end
  for _, pair in ipairs { { "jump", "key:f1" }, { "back", "key:f2" } } do
    if pair[1] == "back" then controls:push "menu" end
    self.fake:tap(pair[2])
    self.input:poll()
    local is_listed = table.concat(controls:bindings(pair[1])):find(pair[2]) ~= nil
    assert(controls:pressed(pair[1]) == is_listed, label .. " lists other bindings than it hears")
  end
end

--- A meddler closes something, or takes away the binding that `replace` is to change.
local function is_meddlers_doing(refusal)
  return refusal:find "closed" or refusal:find "jump is not bound to key:j$"
end

--- Says whether the finalizer ran inside the call.
local function interrupt(call, meddle, turn)
  local self = world.new()
  local arguments, is_inside, has_meddled = call.arguments(self), true, false
  collectgarbage "step"
  collectgarbage "stop"
  on_collection(function()
    has_meddled = is_inside and pcall(meddle, self)
  end)
  local _, _, problem = allocator.collect(function()
    local _, refusal = calls.attempt(call, self, arguments)
    assert(not refusal or is_meddlers_doing(refusal), refusal)
  end, turn)
  is_inside = false
  collectgarbage "restart"
  assert(not problem, problem and call.label .. ": " .. problem)
  check_agreement(self, call.label)
  return has_meddled
end

local function count_allocations(call)
  local self = world.new()
  local arguments = call.arguments(self)
  return allocator.count(function()
    call.subject((table.unpack or unpack)(arguments, 1, arguments.n))
  end)
end

-- Either way, one step of the collector runs every finalizer that is due.
if _VERSION == "Lua 5.1" then
  collectgarbage("setstepmul", 0)
else
  collectgarbage "generational"
end

local leave_folder = world.enter_folder()
local open_files, interruptions = world.open_files(), 0
for _, call in ipairs(calls.SAMPLED) do
  local allocations = count_allocations(call)
  local stride = math.ceil(allocations / most)
  for number, meddle in ipairs(allocations > 0 and MEDDLERS or {}) do
    for turn = math.ceil(stride * number / #MEDDLERS), allocations, stride do
      if interrupt(call, meddle, turn) then interruptions = interruptions + 1 end
    end
  end
end
assert(world.open_files() == open_files, "a file stayed open")
leave_folder()
print(interruptions .. " interruptions survived")
