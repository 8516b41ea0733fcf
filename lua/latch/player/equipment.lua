-- What is in the slots of pads and joysticks. An empty slot goes by what was in it last, so that
-- unplugging changes no prompt.
local core = require "latch.core"
local features = require "latch.device.features"
local pictures = require "latch.source.pictures"
local rows = require "latch.source.rows"

---@class (private) latch.Identity
---@field kind string? whose labels it has, if it is a pad
---@field features number
---@field model number
---@field owner number its model, with its number among twins

local equipment = {}

-- By the name of a source without its part, the feature that a pad needs for it.
local FEATURES = { ["gyro:aim"] = "gyro", ["pad:swipe"] = "touchpad" }

---@param device latch.Pad|latch.Joystick
---@return latch.Identity? nil if the slot has always been empty
function equipment.identity(device)
  local labels, maker, bits, model, twin = core.last_identity(device)
  if not labels then return nil end
  local is_pad = getmetatable(device) == "latch.pad"
  return {
    kind = is_pad and (pictures.NUMBERED[labels] or maker) or nil,
    features = bits,
    model = model,
    owner = model + twin * 2 ^ 32,
  }
end

---Those of a set that are connected, or else those that were.
local function identities(input, prefix, among)
  local kind, connected, unplugged = rows.KINDS[prefix], {}, {}
  for slot, device in ipairs(input[kind.family]) do
    local identity = among[kind[slot]] and equipment.identity(device)
    if identity then table.insert(device:connected() and connected or unplugged, identity) end
  end
  return connected[1] and connected or unplugged
end

---The kind of the first pad of a set.
---@param input latch.Input
---@param among latch.DeviceSet
---@return string
function equipment.kind(input, among)
  local first = identities(input, "pad", among)[1]
  return first and first.kind or "generic"
end

---Whether the devices of a set have a source, which they are taken to while none is known.
---@param input latch.Input
---@param among latch.DeviceSet
---@param source latch.Source
---@param stand_in latch.Identity? to ask in their place
---@return boolean
function equipment.offers(input, among, source, stand_in)
  local feature = FEATURES[source.base]
  if not feature and not source.model then return true end
  local known = stand_in and { stand_in } or identities(input, feature and "pad" or "joy", among)
  for _, identity in ipairs(known) do
    local has_feature = feature and features.include(identity.features, feature)
    if has_feature or identity.model == source.owner or identity.owner == source.owner then
      return true
    end
  end
  return known[1] == nil
end

---The names of the connected joysticks of a model, or the one twin.
---@param input latch.Input
---@param owner number
---@return string[]
function equipment.of_model(input, owner)
  local names = {}
  for slot, joystick in ipairs(input.joysticks) do
    local identity = core.features(joystick) and equipment.identity(joystick)
    if identity and (identity.model == owner or identity.owner == owner) then
      names[#names + 1] = rows.KINDS.joy[slot]
    end
  end
  return names
end

return equipment
