-- Scripted pads and joysticks behind SDL's real drivers. Each is described by a file in devices/,
-- whose `kernel` is hidraw.lua or evdev.lua.
--
-- A pad's state is a table by latch's names: `south = true`, `leftx = -1`, `righttrigger = 0.5`.
-- What it leaves out is at rest.
local assert = require "luassert"
local host = require "spec_host"
local nodes = require "spec_nodes"
local rig = require "spec.sdl.rig"
local tablex = require "pl.tablex"

local bed = {}

function bed.device(name)
  return (require("spec.rigs.pads.devices." .. name))
end

local Pad = {}
Pad.__index = Pad

local plug_count, plugged = 0, {}

-- The pad holds `state` as it arrives. A HID pad tells nobody until its first `send`. Its node has
-- a new number, unless one is given.
function bed.plug(device, state, node_number)
  plug_count = plug_count + 1
  local pad = setmetatable({ device = device, state = state or {} }, Pad)
  local entries
  pad.number = node_number or plug_count % 100
  pad.node, entries = device.kernel.create(device, pad.number, pad.state)
  pad.paths = {}
  for path in entries:gmatch "P: (%S+)" do
    pad.paths[#pad.paths + 1] = "/sys" .. path
  end
  plugged[pad] = true
  nodes.add_entries(entries)
  nodes.notify(pad.paths[1], "add")
  rig.afterwards(function()
    pad:unplug()
  end)
  return pad
end

-- Sends one report, with these changes to the state.
function Pad:send(changes)
  local before = self.state
  self.state = tablex.union(before, changes or {})
  self.device.kernel.send(self.device, self.node, self.state, before)
end

function Pad:tap(button)
  self:send { [button] = true }
  self:send { [button] = false }
end

function Pad:unplug()
  if not self.node then return end
  nodes.notify(self.paths[1], "remove")
  for _, path in ipairs(self.paths) do
    nodes.remove_entry(path)
  end
  self.node:destroy()
  self.node, plugged[self] = nil, nil
end

-- What the pad has been told to do by now, such as `{ low = 1, high = 0, red = 255 }`.
function Pad:output()
  self.told = self.told or { writes = 0 }
  for request in self.node.receive, self.node do
    self.device.hear(request, self.told)
    self.told.writes = self.told.writes + 1
  end
  return self.told
end

-- The part of a device's output that has these keys.
function bed.output_of(device, keys)
  local output, part = device:output(), {}
  for key in pairs(keys) do
    part[key] = output[key]
  end
  return part
end

local Game = {}
Game.__index = Game

-- Starts a game with `latch.open`, or with `latch.attach` in a host that keeps SDL's own hints.
function bed.start(way, options)
  local game = setmetatable({ is_attached = way == "attach" }, Game)
  if game.is_attached then host.start "offscreen" end
  game.input = rig[way](options)
  game.pad = game.input.pads[1]
  return game
end

-- The same in a window that has the focus.
function bed.start_in_window(way, options)
  local game = setmetatable({ is_attached = way == "attach", user = rig.user() }, Game)
  if game.is_attached then
    host.start "x11"
    game.user:use(host.open_window(64, 64))
    game.input = rig.attach(options)
    game:set_focus(true)
  else
    game.input = game.user:open(options)
  end
  game.pad = game.input.pads[1]
  return game
end

local function is_all_read()
  for pad in pairs(plugged) do
    if not pad.node:is_read() then return false end
  end
  return true
end

-- SDL's other thread writes once in 10 ms. Faster frames would give it more than it can get done.
local function each_frame_until(what, condition)
  rig.eventually(what, function()
    return condition() or host.sleep(1 / 60)
  end)
end

-- Runs the frame that reads what has been sent, and gives its edges. That may not be the next one:
-- the Switch driver reads nothing while SDL's other thread has something to write.
function Game:frame(after_poll)
  local edges = {}
  each_frame_until("SDL to read", function()
    if self.is_attached then host.pump() end
    tablex.insertvalues(edges, rig.edges(self.input))
    if after_poll then after_poll() end
    return is_all_read()
  end)
  return edges
end

-- Runs frames until the condition holds, and gives their edges.
function Game:await(what, condition)
  local edges = {}
  each_frame_until(what, function()
    tablex.insertvalues(edges, self:frame())
    return condition()
  end)
  return edges
end

function Game:await_connection(is_connected)
  return self:await(is_connected and "the pad" or "the pad to go", function()
    return self.pad:connected() == is_connected
  end)
end

function Game:set_focus(focused)
  self.user[focused and "come_back" or "look_away"](self.user)
  return self:await("the focus", function()
    return self.input:focused() == focused
  end)
end

-- Runs frames until the device has been told these things.
function Game:await_output(device, expected)
  local told
  pcall(self.await, self, "its output", function()
    told = bed.output_of(device, expected)
    return tablex.deepcompare(expected, told)
  end)
  assert.same(expected, told)
end

-- Plugs a joystick in. Gives it, the slot that it is to get, and the edges on the way.
function Game:plug_joystick(number, ...)
  local joystick, slot = bed.plug(...), self.input.joysticks[number]
  return joystick, slot, self:await("the joystick", function()
    return slot:connected()
  end)
end

-- Plugs a pad in and has it report once. Gives the pad, and the edges on the way.
function Game:plug(device, state)
  local pad = bed.plug(device, state)
  local edges = self:await_connection(true)
  pad:send()
  return pad, tablex.insertvalues(edges, self:frame())
end

return bed
