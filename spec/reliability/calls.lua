-- Every public function, found by looking at the objects, with arguments that suit a new world.
local child = require "spec.reliability.child"
local effort = require "spec.support.effort"
local judge = require "spec.reliability.judge"
local latch = require "latch"
local world = require "spec.reliability.world"

local calls = {}

local function fixed(...)
  local arguments = judge.pack(...)
  return function()
    return (table.unpack or unpack)(arguments, 1, arguments.n)
  end
end

--- The same, for a fake whose frames start no tick.
local function with_frames(...)
  local arguments = fixed(...)
  return function(self)
    pcall(self.fake.frames, self.fake, tostring)
    return arguments()
  end
end

local OPTIONS = {
  hz = 30,
  max_steps = 4,
  debounce = 0.01,
  background = true,
  window = { title = "Test", width = 64, height = 48 },
}

-- By "object.name", else by name. A function that is not here gets no arguments.
local ARGUMENTS = {
  ["latch.fake"] = fixed(OPTIONS),
  ["latch.feed"] = fixed(OPTIONS),
  ["latch.open"] = fixed(OPTIONS),
  ["latch.attach"] = fixed(OPTIONS),
  ["latch.replay"] = fixed("played.rec", {}),
  ["latch.monkey"] = fixed {
    new = tostring,
    update = tostring,
    runs = 1,
    seconds = 0.01,
    also = { "key:j" },
  },
  ["latch.motion"] = world.move_list,
  ["latch.seats"] = function(self)
    local share = { join = "key:f", leave = "key:g", bindings = { jump = "key:h" }, mouse = true }
    local controls = { actions = { jump = "key:j" } }
    return self.input, { controls = controls, max = 2, keyboards = { share }, dismiss = "key:x" }
  end,
  ["input.controls"] = world.declaration,
  ["input.step"] = fixed(function() end, 1),
  ["input.wait"] = fixed(0.01),
  ["input.clipboard"] = fixed "copied",
  ["input.record"] = fixed("new.rec", "note", { text = true }),
  ["input.withhold"] = fixed { "keyboard" },
  ["input.viewport"] = fixed { width = 320, height = 180, fit = "integer" },
  ["input.text_input"] = fixed(false, { x = 1, y = 2, width = 3, height = 4 }),
  ["input.label"] = fixed("key:ctrl+s", "pad1"),
  events = fixed { "keyboard" },
  rumble = fixed(0.5, 0.5, 1, 0.1, 0.2),
  rumble_triggers = fixed(0.5, 0.5, 1),
  trigger_effect = fixed("left", { type = "feedback", from = 0.2, strength = 0.5 }),
  force = fixed(0.5, 0.2, 0.1),
  has = fixed "gyro",
  ["input.zones"] = world.zones,
  ["input.zone"] = fixed "walk",
  ["joystick.raw"] = fixed "axis1",
  ["joystick.calibrate"] = fixed "axes",
  ["pad.calibrate"] = fixed(1),
  ["input.device"] = fixed "pad2",
  ["controls.label"] = fixed "pad:south",
  numpad = fixed "move",
  action = fixed "move",
  why = fixed "jump",
  take = fixed("jump", 0.1),
  ["mouse.mode"] = fixed "locked",
  ["mouse.warp"] = fixed(10, 20),
  ["pad.raw"] = fixed "leftstick",
  ["pad.led"] = fixed(1, 0, 1),
  ["pad.player"] = fixed(3),
  origin = fixed "move",
  ["controls.analog"] = fixed "move",
  ["controls.inject"] = fixed("move", 0, 1),
  ["controls.clear"] = fixed "move",
  ["controls.rumble_strength"] = fixed(0.5),
  ["controls.assign"] = fixed { "pad1" },
  ["controls.prompt"] = fixed("move", "pads"),
  ["controls.glyphs"] = fixed("move", "keyboard"),
  ["controls.prefer"] = fixed "nintendo",
  ["input.labels"] = fixed { key_j = "Jot" },
  ["controls.contexts"] = fixed { "menu", "hud" },
  ["controls.redeclare"] = function()
    local changed = world.declaration()
    changed.actions.fly, changed.contexts.hud.keeps = "key:k", { "jump" }
    return changed
  end,
  ["controls.push"] = fixed "menu",
  ["controls.pop"] = fixed "hud",
  ["controls.bindings"] = fixed "jump",
  ["controls.bind"] = fixed("jump", "key:k", "pad:east"),
  ["controls.rebind"] = fixed("jump", "key:k"),
  ["controls.unbind"] = fixed("jump", "key:j"),
  ["controls.defaults"] = fixed("move.left", "pads"),
  ["controls.replace"] = fixed("jump", "key:j", "pad:leftstick.left", "swap"),
  ["controls.reset"] = fixed "jump",
  ["controls.set"] = fixed("jump", "hold", 0.5),
  ["controls.get"] = fixed("back", "repeats"),
  ["controls.conflicts"] = fixed("jump", "key:a"),
  ["controls.audit"] = fixed { except = { "jump" }, families = { "pads" } },
  ["controls.capture"] = fixed { cancel = { "key:q" }, timeout = 1, devices = { "keyboard" } },
  ["controls.load"] = fixed "move.left = key:k\nmove.curve = 2\nfly = key:f\n",
  ["controls.load_file"] = fixed "saved.ini",
  ["controls.save_file"] = fixed("new.ini", { overwrite = false }),
  ["track.advance"] = function(self)
    return self.controls:pack()
  end,
  ["track.restore"] = function(self)
    return self.controls:track():snapshot()
  end,
  ["fake.advance"] = fixed(0.01),
  ["fake.press"] = fixed "key:k",
  ["fake.release"] = fixed "key:d",
  ["fake.tap"] = fixed "mouse:left",
  ["fake.frames"] = fixed(tostring, 30),
  ["fake.run"] = with_frames(0.05),
  ["fake.hold"] = with_frames("pad:leftstick.up", 0.05),
  ["fake.click"] = fixed(1, 2),
  ["fake.drag"] = with_frames(1, 2, 30, 40, 0.05),
  ["fake.point"] = fixed(1, 2),
  ["fake.motion"] = fixed(1, 2),
  ["fake.wheel"] = fixed(0, 1),
  ["fake.resize"] = fixed(800, 600, 2),
  ["fake.type"] = fixed "ü",
  ["fake.compose"] = fixed("ni", 1),
  ["fake.layout"] = fixed { w = "z" },
  ["fake.finger"] = fixed(2, 3, 4),
  ["fake.lift"] = fixed(1),
  ["fake.focus"] = fixed(false),
  ["fake.plug"] = fixed { name = "Other", serial = "B2", kind = "xbox" },
  ["fake_pad.press"] = fixed "east",
  ["fake_pad.release"] = fixed "east",
  ["fake_pad.tap"] = fixed "south",
  ["fake_pad.move"] = fixed("leftstick", 1, 0),
  ["fake_pad.gyro"] = fixed(1, 2, 3, 0.004),
  ["fake_pad.accelerometer"] = fixed(0, 1, 0),
  ["fake_pad.finger"] = fixed(1, 0.5, 0.5),
  ["fake_pad.lift"] = fixed(1),
  ["fake_pad.battery"] = fixed "low",
  ["fake_pad.trigger_effect"] = fixed "left",
  ["fake.plug_joystick"] = fixed { vendor = 1, product = 2, axes = { 1 }, held = { "button2" } },
  ["fake_joystick.press"] = fixed "button1",
  ["fake_joystick.release"] = fixed "button1",
  ["fake_joystick.tap"] = fixed "hat1.up",
  ["fake_joystick.move"] = fixed("axis1", 0.5),
  ["fake_joystick.force"] = fixed(),
  ["controls.menu"] = fixed(
    { { x = 1, y = 2, width = 3, height = 4 } },
    { also = { choose = "jump" } }
  ),
  ["controls.field"] = fixed { text = "a", max = 3 },
  ["controls.menus"] = fixed(function() end),
  ["menu.prompt"] = fixed "choose",
  ["field.type"] = fixed "typed",
  ["seats.get"] = fixed(1),
  ["seats.join"] = fixed "pad1",
  ["seats.add"] = fixed(1, "joy1"),
  ["seats.conflicts"] = fixed(1, "jump", "key:k"),
  ["seats.leave"] = fixed(1),
  ["seats.lock"] = fixed(true),
  ["motion.match"] = function(self)
    return self.controls, "right"
  end,
}

-- A button and a vector of each reader. The keyboard has no vector.
for object, names in pairs {
  controls = { "jump", "move" },
  track = { "jump", "move" },
  keyboard = { "SPACE" },
  mouse = { "left", "wheel" },
  touch = { "any", "walk" },
  pad = { "south", "leftstick" },
  joystick = { "button1", "hat1" },
} do
  for query in
    ([[down pressed released cancelled press_count release_count duration repeated
    value]]):gmatch "%S+"
  do
    ARGUMENTS[object .. "." .. query] = fixed(names[1])
  end
  ARGUMENTS[object .. ".axis"] = fixed(names[1], names[1])
  ARGUMENTS[object .. ".vector"] = fixed(names[2] or names[1])
end

-- No seat of a new world is taken.
local ALWAYS_REFUSED =
  { ["keyboard.vector"] = true, ["seats.add"] = true, ["seats.conflicts"] = true }

local function describe(object, name, subject)
  local label = object .. "." .. name
  local given = ARGUMENTS[label] or ARGUMENTS[name] or fixed()
  return {
    label = label,
    object = object,
    name = name,
    subject = subject,
    is_method = object ~= "latch",
    is_always_refused = ALWAYS_REFUSED[label],
    opens_sdl = label == "latch.open" or label == "latch.attach",
    arguments = function(self)
      if object == "latch" then return judge.pack(given(self)) end
      return judge.pack(self[object], given(self))
    end,
  }
end

--- Sorted by label.
calls.ALL = {}
local classes = { latch = latch }
for object, value in pairs(world.new()) do
  classes[object] = debug.getmetatable(value).__index
end
for object, functions in pairs(classes) do
  for name, subject in pairs(functions) do
    if type(subject) == "function" then table.insert(calls.ALL, describe(object, name, subject)) end
  end
end
table.sort(calls.ALL, function(first, second)
  return first.label < second.label
end)

--- Those that work in a new world, and need no SDL.
calls.WORKING = {}
for _, call in ipairs(calls.ALL) do
  if not call.opens_sdl and not call.is_always_refused then table.insert(calls.WORKING, call) end
end

-- A call that plays several of the game's frames cannot take back those before a failure.
local PLAYING, whole = { ["fake.run"] = true, ["fake.hold"] = true, ["fake.drag"] = true }, {}
for _, call in ipairs(calls.WORKING) do
  if not PLAYING[call.label] then table.insert(whole, call) end
end

--- Those that happen whole or not at all, or a part of them in the builds that get less work.
calls.SAMPLED = child.sample(whole, effort(5, 1, 1))

--- Makes the call with its ordinary arguments, as `judge.attempt` does.
function calls.attempt(call, self, arguments)
  return judge.attempt(call.label, call.subject, arguments or call.arguments(self))
end

return calls
