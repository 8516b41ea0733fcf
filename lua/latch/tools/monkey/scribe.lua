-- Writes down a recording's events as the calls of a fake that would make them.
local core = require "latch.core"
local devices = require "latch.device.devices"
local keys = require "latch.source.keys"
local plug_writers = require "latch.tools.monkey.scribe_plugs"
local runs = require "latch.tools.monkey.runs"
local sources = require "latch.source.sources"
local tables = require "latch.base.tables"
local text = require "latch.base.text"

---@class (private) latch.Scribe
---@field run latch.Entry[]
---@field frames integer
---@field written_ns number the time that the run has reached
---@field event_ns number that of the event in hand
---@field last_frame integer its place in the run
---@field merges_motion boolean
---@field pointing latch.Entry? the pointer's move, while more can be merged into it
---@field motion latch.Entry? likewise
---@field pieces table<integer, string> by device, of a name or a composition
---@field features table<integer, number[]> by device, the bits and the model of the next to connect
---@field used table<string, true> the slots that have had a device
---@field layout table<string, string|string[]>
---@field has_new_layout boolean
---@field down table<integer, true> the keys and buttons that it has pressed
---@field plugged table<latch.Subject, true>
---@field fingers table<number, integer> the fake's ids, by the recording's
---@field finger_count integer
local Scribe = {}
Scribe.__index = Scribe

local scribes = {}

local NANOSECONDS, WORD, LARGEST_WINDOW, NO_ZONES = 1e9, 65536, 16384, {}

---The `window` option that gives a fake this size, if there is such.
---@param width number
---@param height number
---@return latch.WindowOptions?
function scribes.window(width, height)
  local fits = math.min(width, height) >= 1 and math.max(width, height) <= LARGEST_WINDOW
  return fits and { width = math.floor(width), height = math.floor(height) } or nil
end

---@param start_ns number
---@param merges_motion boolean
---@return latch.Scribe
function scribes.new(start_ns, merges_motion)
  return setmetatable({
    run = {},
    frames = 0,
    written_ns = start_ns,
    event_ns = start_ns,
    last_frame = 1,
    merges_motion = merges_motion,
    pieces = {},
    features = {},
    used = {},
    down = {},
    plugged = {},
    fingers = {},
    finger_count = 0,
    layout = {},
    has_new_layout = false,
  }, Scribe)
end

---@param self latch.Scribe
---@param frames integer
local function catch_up(self, frames)
  local passed_ns = math.max(self.event_ns - self.written_ns, 0)
  if passed_ns + frames > 0 then
    table.insert(self.run, runs.time(passed_ns / NANOSECONDS, frames))
  end
  self.written_ns, self.pointing, self.motion = self.written_ns + passed_ns, nil, nil
end

---@param on latch.Subject
---@param call string
---@param ... any
---@return latch.Entry
function Scribe:write(on, call, ...)
  catch_up(self, 0)
  table.insert(self.run, runs.call(on, call, ...))
  return self.run[#self.run]
end

---The name or the composition that a device has sent in pieces.
---@param device integer
---@return string
function Scribe:take_pieces(device)
  local joined = self.pieces[device] or ""
  self.pieces[device] = nil
  return (joined:gsub("%z", ""))
end

---@param device integer
---@return latch.Subject
local function subject_of(device)
  local name = devices.NAMES[device]
  return name:find "%d" and name:gsub("^joy", "joystick") or "fake"
end

---@class (private) latch.Heard
---@field device integer
---@field on latch.Subject
---@field source integer
---@field is_found boolean

---@param event latch.Heard
---@return string? name as its subject takes it
local function source_name(event)
  local source = sources.numbered(event.source, NO_ZONES)
  return source and (event.on == "fake" and source.name or source.name:match ":(.*)")
end

---By the name of a kind of event, what writes it down.
---@alias (private) latch.Writers table<string, fun(scribe: latch.Scribe, event: latch.Heard, ...)>

---@type latch.Writers
local writers = {}

-- A fake has no button that was down all along. Such a one presses nothing, so it is left out.
function writers.PRESS(scribe, event)
  if not event.is_found then writers.HELD(scribe, event) end
end

function writers.HELD(scribe, event)
  scribe.down[event.source] = true
  if source_name(event) then scribe:write(event.on, "press", source_name(event)) end
end

function writers.REPEAT(scribe, event)
  if scribe.down[event.source] then writers.HELD(scribe, event) end
end

function writers.RELEASE(scribe, event)
  scribe.down[event.source] = nil
  if source_name(event) then scribe:write(event.on, "release", source_name(event)) end
end

function writers.AXIS(scribe, event, x, y)
  local name = source_name(event) or ""
  if name:find "stick$" then
    scribe:write(event.on, "move", name, x, y)
  else
    scribe:write(event.on, "move", name, name:find "trigger$" and math.max(x, 0) or x)
  end
end

function writers.MOTION(scribe, _, x, y)
  if scribe.merges_motion and scribe.motion then
    scribe.motion[1], scribe.motion[2] = scribe.motion[1] + x, scribe.motion[2] + y
  elseif x ~= 0 or y ~= 0 then
    local pointing = scribe.pointing
    scribe.motion = scribe:write("fake", "motion", x, y)
    scribe.pointing = pointing
  end
end

function writers.POINT(scribe, event, x, y, motion_x, motion_y)
  if scribe.merges_motion and scribe.pointing then
    scribe.pointing[1], scribe.pointing[2] = x, y
  else
    scribe.pointing = scribe:write("fake", "point", x, y)
  end
  if not event.is_found then writers.MOTION(scribe, event, motion_x, motion_y) end
end

function writers.LEAVE(scribe)
  scribe:write("fake", "leave")
end

function writers.WHEEL(scribe, _, x, y)
  scribe:write("fake", "wheel", x, y)
end

---A platform's ids can be any number, and a fake's cannot.
---@param scribe latch.Scribe
---@param id number
---@return integer
local function finger_of(scribe, id)
  if not scribe.fingers[id] then
    scribe.finger_count = scribe.finger_count + 1
    scribe.fingers[id] = id >= 0 and id < WORD and id % 1 == 0 and id or WORD + scribe.finger_count
  end
  return scribe.fingers[id]
end

function writers.LAND(scribe, event, x, y, id)
  if not event.is_found then scribe:write("fake", "finger", finger_of(scribe, id), x, y) end
end

function writers.DRAG(scribe, _, x, y, id)
  if scribe.fingers[id] then scribe:write("fake", "finger", scribe.fingers[id], x, y) end
end

function writers.LIFT(scribe, _, _, _, id)
  if scribe.fingers[id] then scribe:write("fake", "lift", scribe.fingers[id]) end
  scribe.fingers[id] = nil
end

function writers.TEXT(scribe, _, typed)
  if text.length(typed) then scribe:write("fake", "type", typed) end
end

function writers.PIECE(scribe, event, piece)
  scribe.pieces[event.device] = (scribe.pieces[event.device] or "") .. piece
end

function writers.COMPOSE(scribe, event, cursor)
  local pending = scribe:take_pieces(event.device)
  local length = text.length(pending)
  if length then
    scribe:write("fake", "compose", pending, math.floor(math.max(math.min(cursor, length), 0)))
  end
end

function writers.FOCUS(scribe, event, focused)
  if focused == 0 then scribe.down = {} end
  if focused == 0 or not event.is_found then scribe:write("fake", "focus", focused ~= 0) end
end

function writers.RESIZE(scribe, event, width, height, pixels)
  local density = math.max(1, math.min(pixels / width, 16))
  local is_option = event.is_found and scribe.frames == 0 and density == 1
  if scribes.window(width, height) and not is_option then
    scribe:write("fake", "resize", width, height, density)
  end
end

---@param code number
---@return string character "" for one that cannot be bound
local function character_of(code)
  local source = code > 0 and sources.find("char", text.encode(math.floor(code)))
  return source and text.encode(source.character) or ""
end

function writers.CHARACTER(scribe, event, ...)
  local key = keys.by_code[event.source]
  if not key then return end
  local plain, shifted, with_altgr = ...
  local levels = tables.map({ plain, shifted, with_altgr }, character_of)
  if levels[2] == levels[1] then levels[2] = "" end
  local is_as_us = plain == key.character
    and levels[3] == ""
    and (levels[2] == "" or shifted == sources.US_SHIFTED[key.code])
  while levels[#levels] == "" do
    levels[#levels] = nil
  end
  local typed = not is_as_us and (levels[2] and levels or levels[1]) or nil
  if scribe.layout[key.name] ~= typed then
    scribe.layout[key.name], scribe.has_new_layout = typed, true
  end
end

---@param scribe latch.Scribe
local function write_layout(scribe)
  scribe:write("fake", "layout", tables.copy(scribe.layout))
  scribe.has_new_layout = false
end

function writers.LAYOUT(scribe, event)
  if scribe.has_new_layout or not event.is_found then write_layout(scribe) end
end

function writers.QUIT(scribe)
  scribe:write("fake", "quit")
end

local WRITERS = {}
for name, kind in pairs(core.event_kinds) do
  WRITERS[kind] = writers[name] or plug_writers[name]
end

---Takes what `core.transcribe` gives.
---@param kind integer|"frame"|"clipboard"
---@param first any
---@param device integer
---@param source integer
---@param is_found boolean
---@param ... any
function Scribe:hear(kind, first, device, source, is_found, ...)
  if kind == "clipboard" then
    table.insert(self.run, self.last_frame, runs.call("input", "clipboard", (first:gsub("%z", ""))))
    return
  end
  self.event_ns = first
  if kind == "frame" then
    if self.has_new_layout then write_layout(self) end
    catch_up(self, 1)
    self.frames, self.last_frame = self.frames + 1, #self.run
  elseif WRITERS[kind] then
    WRITERS[kind](
      self,
      { device = device, on = subject_of(device), source = source, is_found = is_found },
      ...
    )
  end
end

return scribes
