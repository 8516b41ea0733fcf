-- Calls each function of latch.core with the arguments that the Lua side gave it, spoiled in one
-- place after another, and then uses whatever came back. pry.lua STRIDE
if jit then jit.off() end -- see lua/latch/base/loader.lua
local core = require "latch.core"
local judge = require "spec.reliability.judge"
local unpack = table.unpack or unpack

local MOUSE = 1
local originals, samples, is_listening = {}, {}, false
for name, original in pairs(core) do
  if type(original) == "function" then
    originals[name] = original
    core[name] = function(...)
      -- Each spoiler copies a table, and the states of the other devices have hundreds of sources.
      local is_large = name == "new_device" and select(3, ...) ~= MOUSE
      if is_listening and not is_large then samples[name] = judge.pack(...) end
      return original(...)
    end
  end
end

local calls = require "spec.reliability.calls"
local junk = require "spec.reliability.junk"
local world = require "spec.reliability.world"

local stride = tonumber(arg[1])
local DEEPEST_TABLE = 3

--- Asks a handle everything, with each of the names that it may know.
local function use(handle)
  local metatable = type(handle) == "userdata" and debug.getmetatable(handle)
  for name, method in pairs(metatable and metatable.__index or {}) do
    for _, argument in ipairs(name ~= "close" and { "jump", "move", "south" } or {}) do
      pcall(method, handle, argument)
    end
  end
end

local function try(name, arguments)
  local _, result = pcall(originals[name], unpack(arguments, 1, arguments.n))
  pcall(use, result)
end

local leave_folder = world.enter_folder()
is_listening = true
for _, call in ipairs(calls.WORKING) do
  if call.name ~= "close" then calls.attempt(call, world.new()) end
end
is_listening = false

local self, count = world.new(), 0
-- Past its checks, `open` would reach for real devices.
originals.open = nil
for name in pairs(originals) do
  local arguments = samples[name] or judge.pack(self.controls, "jump", 1)
  try(name, arguments)
  -- A device's state leads to every source of its kind, which the core never looks into.
  local spoilers = junk.spoilers(arguments, 1, name == "new_device" and 2 or DEEPEST_TABLE)
  for position = 1, arguments.n do
    for _, object in pairs(self) do
      spoilers[#spoilers + 1] = { position = position, value = object }
    end
  end
  for place = 1, #spoilers, stride * math.ceil(#spoilers / 500) do
    try(name, junk.spoiled(arguments, spoilers[place]))
    count = count + 1
  end
  for position = 1, arguments.n do
    pcall(use, arguments[position])
  end
end
leave_folder()
print(count .. " calls survived")
