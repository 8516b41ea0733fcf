-- One of every kind of object in mid-game, and a way to tell whether two such worlds differ.
local collect = require "spec.support.collect"
local judge = require "spec.reliability.judge"
local latch = require "latch"
local lfs = require "lfs"

local world = {}

local STEP_SECONDS = 1 / 60

function world.declaration()
  return {
    actions = {
      jump = { "key:space", "pad:south" },
      move = { "pad:leftstick", left = "key:a", right = { "key:d" }, deadzone = 0.2 },
    },
    contexts = {
      hud = { blocks = { "touch" } },
      menu = { actions = { back = { "key:ctrl+q", repeats = { 0.3, 0.1 } } }, text = false },
    },
    devices = { "keyboard", "mouse", "pads" },
  }
end

function world.zones()
  return { walk = { type = "stick", x = 400, y = 0, width = 100, height = 100, radius = 30 } }
end

function world.move_list()
  return {
    direction = "move",
    buttons = { J = "jump" },
    moves = { { "dive", "6J", window = 0.2 }, { "dash", "66" } },
    buffer = 0.1,
  }
end

local function begin_play(self)
  local fake = self.fake
  self.controls:push "hud"
  self.controls:bind("jump", "key:j")
  self.track:advance(self.controls:pack())
  self.input:text_input(true)
  fake:press "key:d"
  fake:press "key:space"
  fake:type "é"
  fake:point(10, 20)
  fake:finger(1, 5, 5)
  self.fake_pad:move("leftstick", 0.3, 0)
  self.fake_pad:tap "start"
  fake:advance(2 * STEP_SECONDS)
  self.input:poll()
  self.seats:update()
  self.input:step(function() end, STEP_SECONDS)
  self.track:advance(self.controls:pack())
end

--- Its fields are the objects. One step is still owed.
function world.new()
  local input, fake = latch.fake { window = { width = 640, height = 360 } }
  input:zones(world.zones())
  local controls = input:controls(world.declaration())
  local self = {
    input = input,
    keyboard = input.keyboard,
    mouse = input.mouse,
    touch = input.touch,
    pad = input.pads[1],
    joystick = input.joysticks[1],
    fake = fake,
    fake_pad = fake:plug(),
    fake_joystick = fake:plug_joystick(),
    controls = controls,
    track = controls:track(),
    capture = controls:capture { devices = { "pad2" } },
    seats = latch.seats(input, { controls = {}, join = "pad:start", keyboards = {} }),
    motion = latch.motion(world.move_list()),
    menu = controls:menu({ { x = 0, y = 0, width = 50, height = 50 }, {} }, { blocks = "none" }),
    field = controls:field { blocks = "none" },
  }
  begin_play(self)
  return self
end

local function collected(iterator)
  local items = {}
  for item in iterator do
    items[#items + 1] = item
  end
  return items
end

local function answers(self)
  local input, controls = self.input, self.controls
  return {
    { input:time(), input:focused(), input:clipboard(), input:recording(), input:window() },
    { collected(input:events()), collected(controls:events()), controls:pack() },
    { controls:save(), controls:context(), controls:take("jump", 1), self.track:snapshot() },
    { self.keyboard:text(), self.mouse:mode(), self.touch:fingers(), self.mouse:position() },
    { { self.fake_pad:motors() }, { self.fake_pad:led() }, self.fake_pad:player() },
    { { self.fake_joystick:force() }, self.fake_pad:trigger_effect "left", input:zone "walk" },
    { collected(self.menu:update()), collected(self.field:update()), self.field:parts() },
    { collected(self.seats:update()), self.seats:list(), self.capture:result() },
  }
end

--- Plays on for a while, and gives everything that the world answered, as text.
function world.story(self)
  local told, fake = { answers(self) }, self.fake
  fake:release "key:space"
  for _, key in ipairs { "key:j", "key:k", "key:ctrl", "key:q", "key:a" } do
    fake:press(key)
  end
  fake:type "x"
  fake:point(30, 40)
  fake:plug():tap "east" -- for the capture
  fake:plug():tap "start" -- for a seat
  fake:advance(STEP_SECONDS)
  self.input:poll()
  told[#told + 1] = answers(self)
  for _ in self.input:steps() do
    told[#told + 1] = self.controls:pack()
  end
  return judge.show(told)
end

--- Moves into a new folder that holds "played.rec" and "saved.ini", so that any string is a safe
--- path. Gives the function that moves back and removes it.
function world.enter_folder()
  local home, folder = lfs.currentdir(), os.tmpname()
  assert(os.remove(folder) and lfs.mkdir(folder) and lfs.chdir(folder))
  local self = world.new()
  assert(self.controls:save_file "saved.ini")
  assert(self.input:record("played.rec", "a note"))
  world.story(self)
  assert(self.input:close())
  return function()
    for name in lfs.dir(folder) do
      os.remove(folder .. "/" .. name)
    end
    assert(lfs.chdir(home) and lfs.rmdir(folder))
  end
end

--- How many files the process has open, once its garbage is gone.
function world.open_files()
  collect()
  local count = 0
  for _ in lfs.dir "/dev/fd" do
    count = count + 1
  end
  return count
end

return world
