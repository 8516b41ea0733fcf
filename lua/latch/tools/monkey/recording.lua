-- Writes down a player's recording as the calls of a fake that would make its events.
local check = require "latch.base.check"
local core = require "latch.core"
local devices = require "latch.device.devices"
local fake_pad = require "latch.host.fake_pad"
local features = require "latch.device.features"
local files = require "latch.base.files"
local keys = require "latch.source.keys"
local pictures = require "latch.source.pictures"
local plans = require "latch.tools.monkey.plan"
local presses = require "latch.host.fake_presses"
local script = require "latch.tools.monkey.script"
local sources = require "latch.source.sources"
local tables = require "latch.base.tables"
local text = require "latch.base.text"

---@class (private) latch.Recording
---@field contents string
---@field frames integer
---@field start_ns number when the fake's clock is 0: the end of a step

---What has been written so far, and the event in hand.
---@class (private) latch.Scribe
---@field calls latch.Script
---@field written_ns number the time that the calls have reached
---@field event_ns number
---@field on string the event's subject in the script
---@field source integer
---@field is_found boolean
---@field merged table<string, latch.Call>? the mouse's calls that can take more, if any may
---@field pieces table<string, string> by subject, of a name or a composition
---@field features table<string, number[]> by subject, the bits and model of the next to connect
---@field plugged table<string, boolean> false for a slot that has had a device
---@field down table<integer|string, true> the keys, buttons and fingers
---@field layout table<string, string|string[]>
---@field has_new_layout boolean?
---@field has_frames boolean?

local recordings = {}

local MOST_BYTES, MOST_CALLS, NANOSECONDS, FINGER_IDS = 256 * 1024 * 1024, 1000000, 1e9, 65536
local USUAL = { hz = 60, max_steps = 8, debounce = 0, background = false }
local LARGEST_WINDOW, NO_ZONES = 16384, {}

---Reads the plan's recording, and gives the plan its note and its input's options.
---@param plan latch.MonkeyPlan
---@return latch.Recording
function recordings.open(plan)
  local path, frames, options = assert(plan.recording), 0, { files = plan.input.files }
  local input, note = plan.latch.replay(path, options)
  check.must(input, not input and note or nil):close()
  local contents = assert(files.read(options.files, path, MOST_BYTES + 1))
  if #contents > MOST_BYTES then core.raise(path .. ": the monkey takes up to 256 MiB") end
  local function listen(kind, _, _, _, is_found, width, height)
    if kind == "frame" then frames = frames + 1 end
    if kind ~= core.event_kinds.RESIZE or not is_found or frames > 0 then return end
    local fits = math.min(width, height) >= 1 and math.max(width, height) <= LARGEST_WINDOW
    options.window = fits and { width = math.floor(width), height = math.floor(height) } or nil
  end
  local start_ns
  start_ns, options.hz, options.max_steps, options.debounce, options.background =
    core.transcribe(contents, listen)
  for name, usual in pairs(USUAL) do
    if options[name] == usual then options[name] = nil end
  end
  plan.note = note ~= "" and note or nil
  plans.set_input(plan, options)
  local steps = math.floor(start_ns / NANOSECONDS * plan.hz)
  start_ns = math.floor(steps / plan.hz * NANOSECONDS + 0.5)
  return { contents = contents, frames = frames, start_ns = start_ns }
end

---Adds a call on the event's subject, at the event's time. The fake may refuse it later.
---@param scribe latch.Scribe
---@param name string
---@param ... any
local function write(scribe, name, ...)
  local seconds = (scribe.event_ns - scribe.written_ns) / NANOSECONDS
  if seconds > 0 then table.insert(scribe.calls, script.call("fake", "advance", seconds)) end
  table.insert(scribe.calls, script.call(scribe.on, name, ...))
  scribe.written_ns = math.max(scribe.written_ns, scribe.event_ns)
  if scribe.merged and next(scribe.merged) and name ~= "point" and name ~= "motion" then
    scribe.merged = {}
  end
end

---Adds a `point` or a `motion`, or merges it into one that no other call has followed.
---@param scribe latch.Scribe
---@param name "point"|"motion"
---@param x number
---@param y number
local function write_mouse(scribe, name, x, y)
  local call = scribe.merged and scribe.merged[name]
  if call and name == "motion" then
    call[1], call[2] = call[1] + x, call[2] + y
  elseif call then
    call[1], call[2] = x, y
  elseif name == "point" or x ~= 0 or y ~= 0 then
    write(scribe, name, x, y)
    if scribe.merged then scribe.merged[name] = scribe.calls[#scribe.calls] end
  end
end

---@param scribe latch.Scribe
---@return string name of the event's source, as its subject takes it
local function source_name(scribe)
  local name = (sources.numbered(scribe.source, NO_ZONES) or {}).name or ""
  return scribe.on == "fake" and name or name:match "[^:]*$"
end

---@param scribe latch.Scribe
---@return string text that the event's subject has sent in pieces
local function take_pieces(scribe)
  local joined = scribe.pieces[scribe.on] or ""
  scribe.pieces[scribe.on] = nil
  return (joined:gsub("%z", ""))
end

---What writes each kind of event, from its values.
---@type table<string, fun(scribe: latch.Scribe, ...: any)>
local writers = {}

function writers.HELD(scribe)
  scribe.down[scribe.source] = true
  write(scribe, "press", source_name(scribe))
end

-- A fake has no button that was down all along. Such a one presses nothing, so it is left out.
function writers.PRESS(scribe)
  if not scribe.is_found then writers.HELD(scribe) end
end

function writers.REPEAT(scribe)
  if scribe.down[scribe.source] then writers.HELD(scribe) end
end

function writers.RELEASE(scribe)
  scribe.down[scribe.source] = nil
  write(scribe, "release", source_name(scribe))
end

function writers.AXIS(scribe, x, y)
  local name = source_name(scribe)
  if name:find "trigger$" then return write(scribe, "move", name, math.max(x, 0)) end
  write(scribe, "move", name, x, name:find "stick$" and y or nil)
end

function writers.MOTION(scribe, x, y)
  write_mouse(scribe, "motion", x, y)
end

function writers.POINT(scribe, x, y, motion_x, motion_y)
  write_mouse(scribe, "point", x, y)
  if not scribe.is_found then write_mouse(scribe, "motion", motion_x, motion_y) end
end

function writers.LAND(scribe, x, y, id)
  scribe.down["finger" .. id] = not scribe.is_found or nil
  writers.DRAG(scribe, x, y, id)
end

function writers.DRAG(scribe, x, y, id)
  if scribe.down["finger" .. id] then write(scribe, "finger", math.floor(id) % FINGER_IDS, x, y) end
end

function writers.LIFT(scribe, _, _, id)
  write(scribe, "lift", math.floor(id) % FINGER_IDS)
end

function writers.STROKE(scribe, x, y, finger, is_down)
  if is_down == 0 then return write(scribe, "lift", finger + 1) end
  write(scribe, "finger", finger + 1, x, y)
end

function writers.PIECE(scribe, piece)
  scribe.pieces[scribe.on] = (scribe.pieces[scribe.on] or "") .. piece
end

function writers.COMPOSE(scribe, cursor)
  local pending = take_pieces(scribe)
  write(scribe, "compose", pending, math.min(cursor, text.length(pending) or 0))
end

function writers.FOCUS(scribe, focused)
  if focused == 0 then scribe.down = {} end
  if focused == 0 or not scribe.is_found then write(scribe, "focus", focused ~= 0) end
end

function writers.RESIZE(scribe, width, height, pixels)
  if width == 0 or scribe.is_found and pixels <= width and not scribe.has_frames then return end
  write(scribe, "resize", width, height, math.max(1, math.min(pixels / width, 16)))
end

function writers.CHARACTER(scribe, plain, shifted, with_altgr)
  local key = keys.by_code[scribe.source]
  if not key then return end
  local levels = tables.map({ plain, shifted, with_altgr }, function(code)
    local source = code > 0 and sources.find("char", text.encode(math.floor(code)))
    return source and text.encode(source.character) or ""
  end)
  if levels[2] == levels[1] then levels[2] = "" end
  local is_as_us = levels[2] == "" or shifted == sources.US_SHIFTED[key.code]
  is_as_us = is_as_us and plain == key.character and levels[3] == ""
  while levels[#levels] == "" do
    levels[#levels] = nil
  end
  local typed = not is_as_us and (levels[2] and levels or levels[1]) or nil
  scribe.has_new_layout = scribe.has_new_layout or scribe.layout[key.name] ~= typed
  scribe.layout[key.name] = typed
end

function writers.LAYOUT(scribe)
  if scribe.has_new_layout or not scribe.is_found then
    write(scribe, "layout", tables.copy(scribe.layout))
  end
  scribe.has_new_layout = false
end

function writers.BATTERY(scribe, level)
  write(scribe, "battery", fake_pad.BATTERIES[level])
end

function writers.FEATURES(scribe, bits, model)
  scribe.features[scribe.on] = { bits, model }
end

-- A fake gives a new device the lowest free slot, so others have to take those below for a moment.
function writers.CONNECT(scribe, maker, _, fingerprint, labels)
  local on, told, fillers = scribe.on, scribe.features[scribe.on], {}
  local kind, slot = on:match "^(%a+)(%d+)$"
  local call = kind == "pad" and "plug" or "plug_joystick"
  local model = kind == "joy" and told and told[2] > 0 and told[2] or nil
  local options = presses.joystick_of(model) or {} ---@type table
  options.name, options.serial = take_pieces(scribe), ("%.0f"):format(fingerprint)
  options.has = told and features.names(told[1])
  options.kind = kind == "pad" and pictures.kind_of(maker, labels) or nil
  for lower = 1, scribe.plugged[on] == nil and tonumber(slot) - 1 or 0 do
    if not scribe.plugged[kind .. lower] then
      table.insert(scribe.calls, script.call(kind .. lower, call, { name = "Filler" }))
      fillers[#fillers + 1] = script.call(kind .. lower, "unplug")
    end
  end
  write(scribe, call, options)
  scribe.plugged[on], scribe.features[on] = true, nil
  for _, unplugging in ipairs(fillers) do
    table.insert(scribe.calls, unplugging)
  end
end

function writers.DISCONNECT(scribe)
  scribe.plugged[scribe.on] = false
  write(scribe, "unplug")
end

---@param name string of a call that takes an event's first values as they are
---@param count integer how many
local function plainly(name, count)
  return function(scribe, ...)
    write(scribe, name, script.unpack({ ... }, 1, count))
  end
end

writers.LEAVE = plainly("leave", 0)
writers.QUIT = plainly("quit", 0)
writers.TEXT = plainly("type", 1)
writers.WHEEL = plainly("wheel", 2)
writers.PULL = plainly("accelerometer", 3)
writers.TURN = plainly("gyro", 4)

local WRITERS = {}
for name, kind in pairs(core.event_kinds) do
  WRITERS[kind] = writers[name]
end

---The calls that do to a fake what the recording's first frames hold, or nil if they are too many.
---@param recording latch.Recording
---@param most_frames integer? by default all
---@param merges_motion boolean whether the mouse moves at most once between two other events
---@return latch.Script?
function recordings.script(recording, most_frames, merges_motion)
  local calls, frames, last_frame = {}, 0, 1
  local scribe = { calls = calls, written_ns = recording.start_ns, merged = merges_motion and {} }
  scribe.pieces, scribe.features, scribe.plugged, scribe.down, scribe.layout = {}, {}, {}, {}, {}
  core.transcribe(recording.contents, function(kind, first, device, source, is_found, ...)
    if kind == "clipboard" then -- it is read in the frame before
      return table.insert(calls, last_frame, script.call("input", kind, (first:gsub("%z", ""))))
    end
    if frames == most_frames or #calls > MOST_CALLS then return true end
    local name = devices.NAMES[device] or ""
    scribe.event_ns, scribe.on = first, name:find "%d" and name or "fake"
    scribe.source, scribe.is_found = source, is_found
    if kind ~= "frame" then return WRITERS[kind] and WRITERS[kind](scribe, ...) end
    if scribe.has_new_layout then writers.LAYOUT(scribe) end
    write(scribe, "run", 0)
    frames, last_frame, scribe.has_frames = frames + 1, #calls, true
  end)
  return #calls <= MOST_CALLS and calls or nil
end

return recordings
