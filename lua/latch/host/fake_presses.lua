-- Presses whatever a binding can say, with a fake's plainer calls.
local binding = require "latch.source.binding"
local check = require "latch.base.check"
local core = require "latch.core"
local devices = require "latch.device.devices"
local sources = require "latch.source.sources"
local tables = require "latch.base.tables"

local presses = {}

local EVENT = core.event_kinds
-- The same key as Right Alt, which a layout can make into AltGr.
local ALTGR = tables.copy(sources.by_name["key:ralt"])
local SIDES = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }
local PEDAL_RESTS = { rising = -1, falling = 1 }
presses.SIDES, presses.PEDAL_RESTS = SIDES, PEDAL_RESTS
local WORD = 65536
-- Far from the ids that a spec gives its own fingers.
local FIRST_FINGER = 1000000

---The keys, buttons and single directions that can each work a source.
---@param source latch.Source
---@param zones latch.ZoneSources
---@return latch.Source[]
function presses.members(source, zones)
  local is_several = source.nature == "group" or source.nature == "any"
  if not is_several or source.name == "touch:any" then return { source } end
  local members = {}
  for _, id in ipairs(core.singles(source.id)) do
    members[#members + 1] = sources.numbered(id, zones, source.model)
  end
  return members
end

---The options that plug in a joystick of a model.
---@param model number?
---@return latch.FakeJoystickOptions?
function presses.joystick_of(model)
  return model and { vendor = math.floor(model / WORD), product = math.floor(model % WORD) }
end

---The first pad or joystick that has a source. One is plugged in if there is none.
local function device_for(fake, state, source)
  for _, plug in ipairs(state.plugs) do
    local fits = plug and not plug.is_unplugged and plug.prefix == source.prefix
    if fits and (source.model or plug.model) == plug.model then return plug end
  end
  if source.prefix == "pad" then return check.must(fake:plug()) end
  return check.must(fake:plug_joystick(presses.joystick_of(source.model)))
end

---Notes one direction, and gives where all that are held push their stick.
---@param held table<string, boolean> by name
---@return integer x
---@return integer y
local function tilt(held, source, is_down)
  local x, y = 0, 0
  held[source.base .. "." .. (source.part or "")] = is_down
  for part, side in pairs(SIDES) do
    if held[source.base .. "." .. part] then
      x, y = x + side[1], y + side[2]
    end
  end
  return x, y
end

---@param plug any a pad or a joystick
---@param source latch.Source
---@param is_down boolean
local function work_plug(plug, source, is_down)
  local name, axis = source.name:match "[^:/]*$", source.base:match "[^:/]*$"
  if source.nature == "button" or source.nature == "group" then
    return plug[is_down and "press" or "release"](plug, name)
  end
  local rest = PEDAL_RESTS[name:match "%a*$"]
  if rest then
    plug:move(axis, rest) -- a pedal counts once it has reported its rest
    return is_down and plug:move(axis, -rest)
  end
  if not source.part then return plug:move(axis, is_down and 1 or 0) end
  plug.held = plug.held or {}
  local x, y = tilt(plug.held, source, is_down)
  plug:move(axis, x, source.prefix == "pad" and y or nil)
end

---Each zone has a finger, which lands in its middle and pushes from there.
---@param fake latch.Fake
---@param state latch.FakeState
---@param source latch.Source
---@param is_down boolean
local function touch(fake, state, source, is_down)
  local input, name = state.input, source.base:match ":(.*)"
  local zone = name ~= "any" and input:zone(name)
  if name ~= "any" and not zone and is_down then core.raise(source.base .. " is not shown") end
  local finger = FIRST_FINGER + (source.part and sources.part(source) or source).id
  local x, y = tilt(state.held, source, is_down)
  if not is_down and (x == 0 and y == 0 or not zone) then return fake:lift(finger) end
  if not zone then return fake:finger(finger, 0, 0) end
  if is_down and (not source.part or x == SIDES[source.part][1] and y == SIDES[source.part][2]) then
    fake:finger(finger, core.to_window(input, zone.x, zone.y))
  end
  if not source.part then return end
  fake:finger(finger, core.to_window(input, zone.x + x * zone.radius, zone.y + y * zone.radius))
end

local function work(fake, state, source, is_down)
  local side = SIDES[source.part]
  if source.prefix == "touch" then return touch(fake, state, source, is_down) end
  if source.nature == "notch" then return is_down and fake:wheel(side[1], side[2]) end
  if source.family ~= "keyboard" then
    return work_plug(device_for(fake, state, source), source, is_down)
  end
  local is_altgr = is_down and source == ALTGR and 1 or 0
  local device = devices.NUMBERS[source.prefix == "key" and "keyboard" or "mouse"]
  core.submit(fake, is_down and EVENT.PRESS or EVENT.RELEASE, device, source.id, is_altgr)
end

---The sources that a hand presses for a binding, in their order.
---@param fake latch.Fake
---@param zones latch.ZoneSources
---@param written any
---@return latch.Source[]
local function strokes_of(fake, zones, written)
  local chord = binding.check(written, zones)
  local strokes, trigger = tables.copy(chord.modifiers), chord.trigger
  if trigger.character then
    local key, modifier = sources.keystroke(trigger, fake)
    local problem = "no key types " .. trigger.name .. ": give it one with layout"
    strokes[#strokes + 1] = modifier and modifier.name == ALTGR.name and ALTGR or modifier
    trigger = check.must(key, not key and problem or nil)
  end
  strokes[#strokes + 1] = trigger
  return tables.map(strokes, function(source)
    if source.form ~= "button" then
      core.raise(check.problem("source", "a key, a button or one direction", written))
    end
    return presses.members(source, zones)[1]
  end)
end

---Presses a binding, its modifiers first, or lets go of it in the other order.
---@param fake latch.Fake
---@param written any
---@param is_down boolean
function presses.set(fake, written, is_down)
  local state = core.state(fake, core.classes.fake)
  local strokes =
    strokes_of(fake, core.state(state.input, core.classes.input).zone_sources, written)
  for place = 1, #strokes do
    work(fake, state, strokes[is_down and place or #strokes + 1 - place], is_down)
  end
end

return presses
