-- What a pad or a joystick can do, and the effects of a pad's triggers.
local check = require "latch.base.check"
local core = require "latch.core"
local suggest = require "latch.base.suggest"
local tables = require "latch.base.tables"

---@alias latch.Feature "rumble"|"trigger_rumble"|"trigger_effects"|"gyro"|"touchpad"|"forces"

---Places along the trigger's travel, and the strength, are from 0 to 1.
---@class latch.TriggerEffect: latch.Strict
---@field type "feedback"|"weapon"|"vibration"
---@field from? number where it starts
---@field to? number where a weapon gives way
---@field strength? number
---@field hz? number of a vibration

local features = {}

---As in the core's latch_features.
local BITS =
  { rumble = 1, trigger_rumble = 2, trigger_effects = 4, gyro = 8, touchpad = 16, forces = 32 }
local MOST_NAMES = 16

features.SIDES = { "left", "right" }
local EFFECT_TYPES = { "feedback", "weapon", "vibration" }
local EFFECT_OPTIONS = {
  feedback = { type = true, from = 0, strength = 1 },
  weapon = { type = true, from = 0.2, to = 0.6, strength = 1 },
  vibration = { type = true, from = 0, strength = 1, hz = 30 },
}

---@param bits number
---@param name any
---@return boolean
function features.include(bits, name)
  local bit = BITS[check.type(name, "a feature", "string")]
  if not bit then core.raise(suggest.unknown_among("feature", name, BITS)) end
  return bits % (2 * bit) >= bit
end

---@param names any a list
---@return integer
function features.bits(names)
  local bits = 0
  for _, name in ipairs(check.list(names, "has", MOST_NAMES)) do
    if not features.include(bits, name) then bits = bits + BITS[name] end
  end
  return bits
end

---@param bits number
---@return latch.Feature[] sorted
function features.names(bits)
  local names = {}
  for _, name in ipairs(tables.sorted_keys(BITS)) do
    if features.include(bits, name) then names[#names + 1] = name end
  end
  return names
end

---The effect that the core's numbers stand for.
---@param type_number integer?
---@return latch.TriggerEffect?
function features.effect(type_number, from, to, strength, hz)
  local name = EFFECT_TYPES[type_number]
  if not name then return nil end
  local known = EFFECT_OPTIONS[name]
  to, hz = known.to and to, known.hz and hz
  return { type = name, from = from, to = to, strength = strength, hz = hz }
end

-- Used again and again, since a game may set an effect in every frame.
local checked = {}

---@param owner latch.Pad|latch.Controls
---@param side any
---@param given any
---@return boolean
local function set_effect(owner, side, given)
  core.state(owner, core.classes.pad + core.classes.controls)
  local side_number = check.choice(side, "side", features.SIDES)
  if given == nil then return core.set_trigger_effect(owner, side_number, 0) end
  local name = check.type(given, "effect", "table").type
  local kind = check.choice(name, "type", EFFECT_TYPES)
  local effect = check.options(given, "a " .. name .. " effect", EFFECT_OPTIONS[name], checked)
  local from, to = check.number(effect.from, "from", 0, 1), effect.to
  if to and check.number(to, "to", 0, 1) <= from then
    core.raise(("to must be more than from, got %.14g and %.14g"):format(to, from))
  end
  return core.set_trigger_effect(owner, side_number, kind, from, to, effect.strength, effect.hz)
end

---@class latch.Pluggable
local Pluggable = {}

---Whether what is plugged in has a feature.
---@param feature latch.Feature
---@return boolean
function Pluggable:has(feature)
  return features.include(core.features(self) or 0, feature)
end

---@class latch.Joystick
local Joystick = {}

---What a binding calls its model, such as "046dc24f"; nil while the slot is empty.
---@return string?
function Joystick:model()
  core.state(self, core.classes.joy)
  local _, model = core.features(self)
  return model and ("%08x"):format(model)
end

---@class latch.Pad
local Pad = {}

---Gives a trigger an effect until the next call, or with nil none.
---@param side "left"|"right"
---@param effect? latch.TriggerEffect
---@return boolean taken false if the pad has no such triggers
function Pad:trigger_effect(side, effect)
  return set_effect(self, side, effect)
end

---@class latch.Controls
local Controls = {}

---The same, for the player's pads.
---@param side "left"|"right"
---@param effect? latch.TriggerEffect
---@return boolean taken
function Controls:trigger_effect(side, effect)
  return set_effect(self, side, effect)
end

check.publish(check.publish(core.methods.pad, Pluggable), Pad)
check.publish(check.publish(core.methods.joy, Pluggable), Joystick)
check.publish(core.methods.controls, Controls)

return features
