-- The picture and the label of one source. Games name their art and their translations by the
-- glyphs, so none may change.
local cells = require "latch.player.cells"
local common_label = require("latch.source.labels").common
local core = require "latch.core"
local equipment = require "latch.player.equipment"
local keys = require "latch.source.keys"
local pictures = require "latch.source.pictures"
local sources = require "latch.source.sources"
local tables = require "latch.base.tables"
local text = require "latch.base.text"

---@class latch.Glyph
---@field source string
---@field label string
---@field glyph string a stable name for its picture
---@field char string? its picture in PromptFont, if that has one
---@field device string? for a source of one model, a joystick of that model that is plugged in
---@field separator? "+"|"/" what goes between it and the part before

local glyphs = {}

-- The keys whose label follows the layout, though a US board has nothing in their place.
local EXTRA_PRINTED_KEYS =
  tables.set { "nonushash", "nonusbackslash", "international1", "international3" }
-- PromptFont has the keys of ASCII at Unicode's full-width forms.
local KEYCAP_OFFSET, LAST_KEYCAP = 0xFEE0, 0x7E

---@type table<integer, string>
local US_KEY_NAMES = {}
for key in keys.each() do
  if key.character then US_KEY_NAMES[key.character] = key.name end
end

---@return string glyph
---@return string label
---@return integer? code
local function keycap(character)
  local small, capital = text.small(character), text.capital(character)
  local glyph = "key_" .. (US_KEY_NAMES[small] or ("u%04x"):format(small))
  return glyph, text.encode(capital), capital <= LAST_KEYCAP and capital + KEYCAP_OFFSET or nil
end

---@param name string of a source, with no model, or of a direction of a delta
---@param kind string of pad
---@return string glyph
---@return string label
---@return integer? code
local function picture_of(name, kind)
  name = name:gsub("^pad:nav", "pad:dpad")
  local button, model = name:match "^pad:(.*)", pictures.MODELS[kind]
  local in_role = pictures.button_for(button, kind)
  if in_role then return picture_of("pad:" .. in_role, kind) end
  if model and not model[button] then return picture_of(name, "nintendo") end
  local row = (model or pictures.KINDS[kind])[button]
  local label = row and row[1]
  if label then return kind .. "_" .. button:gsub("%.", "_"), label, row[2] end
  return name:gsub("[:.]", "_"), common_label(name), (pictures.COMMON[name] or {})[2]
end

---@param input latch.Input? nil for a US board
---@return integer? character
local function printed_on(source, input)
  local key = not source.character and keys.by_code[source.id]
  if not key or not (key.character or EXTRA_PRINTED_KEYS[key.name]) then return source.character end
  local typed = input and core.character(input, key.code) or 0
  return typed > 0x20 and typed or key.character
end

local function look_up(source, input, kind, side)
  local character = printed_on(source, input)
  if character then return keycap(character) end
  local name = side and source.base .. "." .. side or source.name
  return picture_of((name:gsub("^joy:[%x.]+/", "joy:")), kind)
end

---@param input latch.Input
---@param source latch.Source
---@param kind string of pad
---@param side string? to show one direction of a source whose directions cannot be bound
---@return latch.Glyph
function glyphs.of(input, source, kind, side)
  local glyph, label, code = look_up(source, input, kind, side)
  local translations = core.state(input, core.classes.input).translations
  return {
    source = source.name,
    label = translations and translations[glyph] or label,
    glyph = glyph,
    char = code and text.encode(code),
    device = source.owner and equipment.of_model(input, source.owner)[1],
  }
end

---The English label of every glyph, but for the keys that a US board lacks.
---@param zones latch.ZoneSources
---@return table<string, string>
function glyphs.labels(zones)
  local labels = {}
  local function add(glyph, label)
    labels[glyph] = label
  end
  local function add_source(source)
    add(look_up(source, nil, "generic"))
    for _, side in ipairs(source.is_delta and cells.SIDES[source.part or "whole"] or {}) do
      add(look_up(source, nil, "generic", side))
    end
  end
  for id = 0, core.numbers.sources - 1 do
    local source = sources.by_id[id] or zones[id] or require("latch.source.joysticks").by_id[id]
    if source then add_source(source) end
  end
  for _, kinds in ipairs { pictures.KINDS, pictures.MODELS } do
    for kind, rows in pairs(kinds) do
      for button in pairs(rows) do
        add(picture_of("pad:" .. button, kind))
      end
    end
  end
  return labels
end

return glyphs
