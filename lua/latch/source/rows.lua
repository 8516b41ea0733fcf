-- Makes sources from the rows of the core's table.
local core = require "latch.core"

---@class (private) latch.Source
---@field name string in canonical spelling, with its prefix
---@field prefix string
---@field family string the devices that `rebind` replaces together
---@field id integer the core's number; for a character, that of its key on a US board
---@field form "button"|"axis"|"vector"
---@field nature "button"|"analog"|"delta"|"notch"|"group"|"any"|"position" in the core's table
---@field is_delta boolean
---@field dead_zone number? by default, if a stick or trigger has a part in it
---@field base string the name without its part
---@field part string? "left", "x" and so on
---@field character integer?
---@field model number? of the only joysticks that it stands for, as the core knows them
---@field owner number? the same, as source/joysticks.lua does
---@field find_part? fun(self: latch.Source, part: string?): latch.Source? if no name finds it
---@field alone latch.Binding? the binding of it alone, once there has been one

local rows = {}

rows.ALL_KINDS = core.kinds()

---The kinds of device that have sources, by their prefix and in the core's order.
---@type table<string|integer, latch.DeviceKind>
rows.KINDS = {}
for _, kind in ipairs(rows.ALL_KINDS) do
  if kind.prefix then
    rows.KINDS[kind.prefix], rows.KINDS[#rows.KINDS + 1] = kind, kind
  end
end

local FORMS = { x = "axis", y = "axis", whole = "vector", position = "vector" }

local function dead_zone_of(id)
  for _, single in ipairs(core.singles(id)) do
    local _, _, nature, _, dead_zone = core.source(single)
    if nature == "analog" then return dead_zone end
  end
end

---The source of a row, or nil if scripts cannot name it, as with a single direction of motion.
---@param id integer
---@param stem string? comes before the row's name, which keys and zones lack
---@return latch.Source?
function rows.source(id, stem)
  local prefix, name, nature, part, dead_zone = core.source(id)
  local form = FORMS[part or nature] or "button"
  if not (name or stem) or (nature == "delta" and form == "button") then return nil end
  name = prefix .. ":" .. (stem or "") .. (name or "")
  return {
    name = name,
    prefix = prefix,
    family = rows.KINDS[prefix].family,
    id = id,
    form = form,
    nature = nature,
    is_delta = nature == "delta",
    dead_zone = nature == "analog" and dead_zone or nature == "group" and dead_zone_of(id) or nil,
    base = name:match "^[^.]+",
    part = part ~= "whole" and part or nil,
  }
end

return rows
