-- The standard frame on tactile and baton. They read LÖVE's devices, for which C calls stand in.
local native = require "bench_native"
local workloads = require "spec.bench.workloads"

local peers = {}

local function stand_in_for_love()
  local call = native.new_empty().call
  local joystick = {
    isGamepadDown = call,
    getGamepadAxis = function()
      return 0
    end,
  }
  local joysticks = { joystick }
  _G.unpack = unpack or table.unpack
  _G.love = {
    keyboard = { isDown = call },
    joystick = {
      getJoysticks = function()
        return joysticks
      end,
    },
  }
  return joystick
end

function peers.tactile(library)
  stand_in_for_love()
  local locals = {}
  for number = 1, 16 do
    locals["b" .. number] = library
      .newControl()
      :addButton(library.keys(workloads.KEYS[number]))
      :addButton(library.gamepadButtons(1, "a"))
  end
  for name, keys in pairs { x = { "a", "d" }, y = { "w", "s" } } do
    locals[name] = library
      .newControl()
      :addAxis(library.gamepadAxis(1, "left" .. name))
      :addButtonPair(library.keys(keys[1]), library.keys(keys[2]))
  end
  local body = workloads.for_each_button "b#:update() b#:pressed()"
  return workloads.loop(body .. " x:update() y:update() x:getValue() y:getValue()", locals)
end

function peers.baton(library)
  local controls = {
    left = { "key:a", "axis:leftx-" },
    right = { "key:d", "axis:leftx+" },
    up = { "key:w", "axis:lefty-" },
    down = { "key:s", "axis:lefty+" },
  }
  for number = 1, 16 do
    controls["b" .. number] = { "key:" .. workloads.KEYS[number], "button:a" }
  end
  local player = library.new {
    controls = controls,
    pairs = { move = { "left", "right", "up", "down" } },
    joystick = stand_in_for_love(),
  }
  local body = workloads.for_each_button "player:pressed 'b#'"
  return workloads.loop("player:update() " .. body .. " player:get 'move'", { player = player })
end

return peers
