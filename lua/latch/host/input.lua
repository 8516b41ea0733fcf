-- The methods of an input that take tables, and what every kind of input starts from.
local check = require "latch.base.check"
local controls = require "latch.player.controls"
local core = require "latch.core"
local declaration = require "latch.action.declaration"
local devices = require "latch.device.devices"
local events = require "latch.device.events"
local files = require "latch.base.files"
local tables = require "latch.base.tables"

require "latch.device.features"

---@class (private) latch.InputState
---@field methods table its methods, and its devices
---@field clipboard string as last set, which the backend may refer to
---@field capture latch.Outcome|false that of the latest capture
---@field seats latch.Seats|false the latest
---@field files latch.Files? where its paths lead
---@field translations table<string, string>? labels by glyph
---@field zone_sources latch.ZoneSources
---@field zones table<string, { type: string, number: integer }> all that it has had, by name
---@field shown_zones table<string, table> the shapes of those that are shown
---@field read_menus fun()? what a poll calls before it routes a click
---@field love latch.LoveHost? if LÖVE feeds it

---@class latch.Viewport: latch.Strict
---@field width? number or the first item
---@field height? number or the second
---@field fit? "letterbox"|"integer"|"stretch"

---@class latch.Rectangle
---@field x number
---@field y number
---@field width number
---@field height number

local input = {}

---@class latch.Input
local Input = {}

local FARTHEST = 1e9
local FITS = { "letterbox", "integer", "stretch" }
local VIEWPORT =
  { width = check.NONE, height = check.NONE, fit = check.rule(FITS[1], check.choice, FITS) }
local PLACE = check.rule(nil, check.number, -FARTHEST, FARTHEST)
local LENGTH = check.rule(nil, check.number, 0, FARTHEST)
local RECTANGLE = { x = PLACE, y = PLACE, width = LENGTH, height = LENGTH }
local SIZE, SIDES = { "width", "height" }, { "x", "y", "width", "height" }
local RECORD = { text = check.rule(false, check.type, "boolean") }
-- Used again and again, since a game may move its viewport or its text field in every frame.
local checked = {}

---Makes one player's action map.
---@param given latch.Declaration
---@return latch.Controls
function Input:controls(given)
  local map = declaration.compile(given, core.state(self, core.classes.input).zone_sources)
  return controls.create(self, map, map.devices)
end

---The device that an event, a seat or `last_device` names; nil for "window" and "script".
---@param name string
---@return latch.Keyboard|latch.Mouse|latch.Touch|latch.Pad|latch.Joystick|nil
function Input:device(name)
  return devices.named(core.state(self, core.classes.input).methods, name)
end

---Lists the tick's device events in order.
---@param filter? latch.Devices
---@return fun(): latch.Event?
function Input:events(filter)
  return events.each(self, core.state(self, core.classes.input).zone_sources, filter)
end

---Keeps new presses and deltas of these devices from every Controls, until the next call. With
---`over`, the mouse and touch lose only what lands on one of those rectangles.
---@param list { [integer]: latch.DeviceName, over: latch.Rectangle[]? }
function Input:withhold(list)
  core.state(self, core.classes.input)
  devices.check_list(list, "devices", "over")
  if type(list) == "string" then list = { list } end
  if type(list.over) == "table" and rawget(list.over, "x") then
    core.raise "over must be a list of rectangles, even of one"
  end
  core.withhold(self, list, devices.BITS, list.over)
end

---Makes mouse and touch positions logical. With nil they are in window units again.
---@param given latch.Viewport?
function Input:viewport(given)
  core.state(self, core.classes.input)
  if given == nil then return core.viewport(self, 0, 1, 1) end
  local viewport = check.options(given, "viewport", VIEWPORT, checked, SIZE)
  core.viewport(self, viewport.fit, viewport.width, viewport.height)
end

---Switches text input and the IME. A context with `text` keeps them on regardless.
---@param on boolean
---@param rectangle? latch.Rectangle the text field, in the viewport's units
function Input:text_input(on, rectangle)
  core.state(self, core.classes.input)
  check.type(on, "on", "boolean")
  if rectangle == nil then return core.text_input(self, on) end
  local field = check.options(rectangle, "rectangle", RECTANGLE, checked, SIDES)
  core.text_input(self, on, field.x, field.y, field.width, field.height)
end

---Starts to write a recording. What the player types or pastes is left out, unless `text` is true.
---@param path string
---@param note? string
---@param given? { text: boolean? }
---@return true? started
---@return string? message
function Input:record(path, note, given)
  local system = core.state(self, core.classes.input).files
  local keeps_text = check.options(given, "options", RECORD).text
  local real_path, message = files.place_for(system, path)
  if message then return nil, message end
  return core.record(self, real_path or path, note, keeps_text)
end

check.publish(core.methods.input, Input)
if _VERSION == "Lua 5.1" then core.methods.input.step = require "latch.host.step" end
check.publish_on_use(core.methods.input, "zones zone", "latch.device.zones")
check.publish_on_use(core.methods.input, "label labels", "latch.player.prompts", "Input")
check.publish_on_use(core.methods.controls, "menu menus", "latch.menu.menu")
check.publish_on_use(core.methods.controls, "field", "latch.menu.field")

-- Games on baton mostly call their player `input`.
local ASK = "ask the player that input:controls gives"
local ADVICE =
  { update = "call input:poll()", down = ASK, pressed = ASK, released = ASK, get = ASK }
check.advise(core.methods.input, "an input", ADVICE)

---Makes an input with a function of the core, and gives it its devices.
---@param system latch.Files?
---@param make fun(state: latch.InputState, ...): latch.Input?, string?
---@return latch.Input?
---@return any detail a replay's note, or why there is no input
function input.create(system, make, ...)
  -- Every field has its place from the start, so that setting one cannot run out of memory.
  local state = {
    methods = tables.copy(core.methods.input),
    clipboard = "",
    capture = false,
    seats = false,
    files = system,
    zone_sources = {},
    zones = {},
    shown_zones = {},
  }
  local created, detail = make(state, ...)
  if created then devices.create(created, state.methods, state.zone_sources) end
  return created, detail
end

return input
