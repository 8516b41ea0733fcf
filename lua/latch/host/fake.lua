-- Devices that a spec works by hand. Their events enter the core as real ones do.
local check = require "latch.base.check"
local checks = require "latch.host.fake_checks"
local core = require "latch.core"
local devices = require "latch.device.devices"
local frames = require "latch.host.fake_frames"
local keys = require "latch.source.keys"
local sources = require "latch.source.sources"
local tables = require "latch.base.tables"
local text = require "latch.base.text"

---@class (private) latch.FakeState
---@field methods table
---@field advance fun(fake: latch.Fake, seconds: number) with which `run` moves the clock
---@field is_feed boolean
---@field input latch.Input
---@field plugs table<integer, any> the latest pad or joystick by the core's number, or false
---@field held table<string, boolean> the directions of zones that `press` holds
---@field frame function|false as `frames` gave it
---@field rate number its frames a second
---@field next_request? fun(): latch.Request? of a feed

local fake = {}

local EVENT = core.event_kinds
local KEYBOARD, MOUSE, TOUCH =
  devices.NUMBERS.keyboard, devices.NUMBERS.mouse, devices.NUMBERS.touch
local BUTTON_DEVICES = { key = KEYBOARD, mouse = MOUSE }
local FARTHEST, MOST_NOTCHES = 1e9, 1000

---@class latch.Fake
local Fake = {}

local function check_self(self)
  core.state(self, core.classes.fake)
end

---Submits an event whose values start with a pair of coordinates.
local function submit_at(self, kind, device, x, y, id)
  local most = kind == EVENT.WHEEL and MOST_NOTCHES or FARTHEST
  x, y = checks.number(self, x, "x", -most, most), checks.number(self, y, "y", -most, most)
  core.submit(self, kind, device, 0, x, y, id)
end

---A host presses plain keys and buttons all the time, so those take a short way.
local function set_down(self, written, is_down)
  local source = sources.by_name[written]
  local device = source and source.nature == "button" and BUTTON_DEVICES[source.prefix]
  if not device then return require("latch.host.fake_presses").set(self, written, is_down) end
  core.submit(self, is_down and EVENT.PRESS or EVENT.RELEASE, device, source.id)
end

---Presses whatever a binding can say, and plugs in a pad or joystick if that takes one. For a key
---that is down, this is an auto-repeat.
---@param source string
function Fake:press(source)
  set_down(self, source, true)
end

---@param source string
function Fake:release(source)
  set_down(self, source, false)
end

---Presses and releases at the same instant.
---@param source string
function Fake:tap(source)
  set_down(self, source, true)
  set_down(self, source, false)
end

---Puts the pointer there, in window units, and taps the left button.
---@param x number
---@param y number
function Fake:click(x, y)
  Fake.point(self, x, y)
  Fake.tap(self, "mouse:left")
end

---Puts the pointer somewhere, in window units, with no motion.
---@param x number
---@param y number
function Fake:point(x, y)
  submit_at(self, EVENT.POINT, MOUSE, x, y)
end

---Moves the mouse by some counts, and leaves the pointer in place.
---@param x number
---@param y number
function Fake:motion(x, y)
  submit_at(self, EVENT.MOTION, MOUSE, x, y)
end

---Turns the wheel by some notches.
---@param x number
---@param y number
function Fake:wheel(x, y)
  submit_at(self, EVENT.WHEEL, MOUSE, x, y)
end

---Takes the pointer out of the window.
function Fake:leave()
  core.submit(self, EVENT.LEAVE, MOUSE, 0)
end

---@param width number
---@param height number
---@param density? number pixels to a window unit
function Fake:resize(width, height, density)
  if checks.is_feed(self) and (width == 0 or height == 0) then return end -- it is minimised
  width = checks.number(self, width, "width", 1, 1e6)
  height = checks.number(self, height, "height", 1, 1e6)
  density = density == nil and 1 or checks.number(self, density, "density", 1, 16)
  local across, down = width * density, height * density
  core.submit(self, EVENT.RESIZE, devices.WINDOW, 0, width, height, across, down)
end

local function check_text(typed)
  return text.length(check.type(typed, "text", "string")) or core.raise "text must be UTF-8"
end

---Commits text, which ends a composition.
---@param typed string
function Fake:type(typed)
  check_self(self)
  check_text(typed)
  core.submit_text(self, typed, EVENT.TEXT, KEYBOARD)
end

---Sets the IME's pending text; "" ends the composition.
---@param pending string
---@param cursor? integer in characters; by default at the end
function Fake:compose(pending, cursor)
  check_self(self)
  local length = check_text(pending)
  cursor = cursor == nil and length or checks.number(self, cursor, "cursor", 0, length)
  check.integer(cursor, "cursor", 0, length)
  core.submit_text(self, pending, EVENT.PIECE, KEYBOARD)
  core.submit(self, EVENT.COMPOSE, KEYBOARD, 0, cursor)
end

---@param name string of the key
---@param given any
---@return integer[] characters alone, with Shift and with AltGr
local function check_levels(name, given)
  local levels = type(given) == "table" and given or { given }
  if not levels[1] or levels[4] then
    core.raise(check.problem(name, "a character, or a list of up to three", given))
  end
  return tables.map(levels, function(character)
    if character == "" and levels[2] then return 0 end
    return check.must(sources.find("char", check.type(character, name, "string"))).character
  end)
end

---Changes the layout: these keys type these characters, and the others what a US board does. A list
---has what a key types alone, with Shift and with AltGr, or "" for nothing.
---@param characters table<string, string|string[]>
function Fake:layout(characters)
  check_self(self)
  local typed = {}
  for name, given in pairs(check.type(characters, "layout", "table")) do
    local key = check.must(sources.find("key", check.type(name, "a key", "string")))
    if not keys.by_code[key.id] then core.raise(check.problem("a key", "one key", name)) end
    typed[key.id] = check_levels(name, given)
  end
  for key in keys.each() do
    local levels = typed[key.code] or { key.character, sources.US_SHIFTED[key.code] }
    core.submit(self, EVENT.CHARACTER, KEYBOARD, key.code, levels[1], levels[2], levels[3])
  end
  core.submit(self, EVENT.LAYOUT, KEYBOARD, 0)
end

---Some systems number fingers by their addresses, or from below zero.
local function finger_id(self, id)
  local is_folded = checks.is_feed(self) and type(id) == "number"
  return check.integer(is_folded and id % (FARTHEST + 1) or id, "id", 0, FARTHEST)
end

---Lands a finger, or moves it.
---@param id integer
---@param x number
---@param y number
function Fake:finger(id, x, y)
  submit_at(self, EVENT.LAND, TOUCH, x, y, finger_id(self, id))
end

---@param id integer
function Fake:lift(id)
  submit_at(self, EVENT.LIFT, TOUCH, 0, 0, finger_id(self, id))
end

---@param focused boolean
function Fake:focus(focused)
  check_self(self)
  check.type(focused, "focused", "boolean")
  core.submit(self, EVENT.FOCUS, devices.WINDOW, 0, focused and 1 or 0)
end

function Fake:quit()
  core.submit(self, EVENT.QUIT, devices.WINDOW, 0)
end

---Plugs in a pad.
---@param given? latch.FakePadOptions
---@return latch.FakePad? pad nil if every slot is taken
---@return string? message
function Fake:plug(given)
  return require("latch.host.fake_pad").plug(self, given)
end

---Plugs in a joystick that is no pad.
---@param given? latch.FakeJoystickOptions
---@return latch.FakeJoystick? joystick nil if every slot is taken
---@return string? message
function Fake:plug_joystick(given)
  return require("latch.host.fake_joystick").plug(self, given)
end

local ARGUMENTS =
  { point = 2, click = 2, motion = 2, wheel = 2, compose = 2, resize = 3, finger = 3 }
for name in ("press release tap type layout lift focus plug plug_joystick"):gmatch "%S+" do
  ARGUMENTS[name] = 1
end
local METHODS = check.publish(core.methods.fake, Fake, ARGUMENTS)
frames.publish(METHODS)

---@param input latch.Input
---@param window { width: integer, height: integer }?
---@param state table? a feed's own part of it
---@return latch.Fake
function fake.create(input, window, state)
  state = state or { methods = METHODS, is_feed = false }
  state.input, state.plugs, state.held = input, {}, {}
  state.frame, state.rate, state.advance = false, core.hz(input), METHODS.advance
  -- Each has its place from the start, so that plugging cannot run out of memory halfway.
  for device = 1, #devices.NAMES do
    state.plugs[device] = false
  end
  local created = core.new_fake(input, state)
  -- No key is known yet, but characters take Shift as they do on a US board.
  core.submit_found(created, EVENT.CHARACTER, KEYBOARD, 0, 0, 0, 0, 1)
  if window then
    local width, height = window.width, window.height
    core.submit_found(created, EVENT.RESIZE, devices.WINDOW, 0, width, height, width, height)
  end
  core.route(created)
  return created
end

return fake
