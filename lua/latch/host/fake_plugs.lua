-- What the pads and joysticks of a fake have in common.
local check = require "latch.base.check"
local checks = require "latch.host.fake_checks"
local core = require "latch.core"
local features = require "latch.device.features"
local pictures = require "latch.source.pictures"
local sources = require "latch.source.sources"

---@class latch.FakePlug
---@field slot integer its place in `input.pads` or `input.joysticks`
---@field device integer the core's number, which is for latch's own hosts
local FakePlug = {}

local plugs = {}

local EVENT = core.event_kinds

---@param plug any
---@param kind integer
---@param id integer
---@param ... number? the event's values
function plugs.submit(plug, kind, id, ...)
  if not plug.is_unplugged then return core.submit(plug.fake, kind, plug.device, id, ...) end
  -- A host may still have events of a device that has gone.
  if not checks.is_feed(plug.fake) then core.raise(("the %s is unplugged"):format(plug.noun)) end
end

---The position of an axis, or of a finger on a touchpad.
---@param plug any
---@param value any
---@param name string
---@param least number
---@return number
function plugs.position(plug, value, name, least)
  return checks.number(plug.fake, value, name, least, 1, checks.OVERSHOOT)
end

---What the script has asked of it, or nothing once it is unplugged.
---@param plug any
---@param which string
---@return any ...
function plugs.outputs(plug, which)
  if not plug.is_unplugged then return core.outputs(plug.fake, plug.device, which) end
end

---@param plug any
---@param name any
---@return latch.Source
function plugs.source(plug, name)
  return check.must(sources.find_on(plug.prefix, plug.noun, check.type(name, "name", "string")))
end

---@param plug any
---@param name any
---@return integer
function plugs.button(plug, name)
  local source = plugs.source(plug, plug.kind and pictures.button_for(name, plug.kind) or name)
  if source.nature ~= "button" then
    core.raise(check.problem("name", "a button (sticks, triggers and axes take move)", name))
  end
  return source.id
end

---@param name string a button, or a direction of the d-pad or a hat
function FakePlug:press(name)
  plugs.submit(self, EVENT.PRESS, plugs.button(self, name))
end

---@param name string
function FakePlug:release(name)
  plugs.submit(self, EVENT.RELEASE, plugs.button(self, name))
end

---@param name string
function FakePlug:tap(name)
  FakePlug.press(self, name)
  FakePlug.release(self, name)
end

function FakePlug:unplug()
  local plug = self --[[@as any]]
  plugs.submit(plug, EVENT.DISCONNECT, 0)
  if not plug.is_unplugged then core.free_slot(plug.fake, plug.device) end
  plug.is_unplugged = true
end

---The metatable of one kind of fake device.
---@param name string
---@param methods table its own
---@param counts table<string, integer> of their arguments
---@return table
function plugs.class(name, methods, counts)
  for key, method in pairs(FakePlug) do
    methods[key], counts[key] = method, key == "unplug" and 0 or 1
  end
  return check.class(name, methods, counts)
end

---Finds a slot, and reports the device's arrival in it.
---@param plug table has its `fake`, `prefix` and `noun`, and gets the rest
---@param first_device integer of its kind
---@param identity table its options, with a pad's maker and labels or else a model
---@return any plug nil if every slot is taken
---@return string? message
function plugs.plug(plug, first_device, identity)
  local bits = features.bits(identity.has)
  plug.slot, plug.device, plug.is_unplugged = 0, 0, false
  local slot, detail, fingerprint =
    core.take_slot(plug.fake, first_device, identity.serial, identity.name)
  if not slot then return nil, tostring(detail) end
  plug.slot, plug.device = slot, first_device + slot - 1
  core.submit_text(plug.fake, identity.name, EVENT.PIECE, plug.device)
  local model = identity.model or core.joystick_model(0, 0, identity.name)
  plugs.submit(plug, EVENT.FEATURES, 0, bits, model, identity.serial ~= "" and fingerprint or 0)
  local returning = detail and 1 or 0
  plugs.submit(plug, EVENT.CONNECT, 0, identity.maker, returning, fingerprint, identity.labels)
  local state = core.state(plug.fake, core.classes.fake)
  state.plugs[plug.device] = plug
  if state.is_feed then core.equip(plug.fake, plug.device, identity.led, identity.player) end
  return plug
end

return plugs
