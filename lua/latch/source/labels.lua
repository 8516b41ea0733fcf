-- The English label of a source, and the way back from a label that a player has typed.
local keys = require "latch.source.keys"
local pictures = require "latch.source.pictures"
local sources = require "latch.source.sources"
local text = require "latch.base.text"

local labels = {}

---@param word string
---@return string
local function capitalised(word)
  return text.encode(text.capital(word:byte())) .. word:sub(2)
end

---What a source is called on a US board or a generic pad.
---@param name string of a source
---@return string
function labels.common(name)
  local row, source = pictures.COMMON[name], sources.by_name[name]
  local key = source and keys.by_code[source.id]
  local label = row and row[1] or key and key.label
  if label then return label end
  local base, part = name:match "^(.*)%.(%l+)$"
  if base then
    return labels.common(base) .. (pictures.SUFFIXES[part] or (" " .. capitalised(part)))
  end
  local words = name:match("[^:]*$"):gsub("(%l)(%d)", "%1 %2"):gsub("[^_]+", capitalised)
  return (words:gsub("_", " "))
end

local function letters_of(label)
  return (text.fold(label):gsub("[ \t_]", ""):gsub("(%w)%-(%w)", "%1%2"))
end

---By the letters of a label, the sources that have it on any kind of pad.
---@type table<string, table<latch.Source, true>>?
local bearers

---Whoever types "Click" or "D-Pad" means neither every button nor the stick as well.
---@return table<string, table<latch.Source, true>>
local function index_bearers()
  local found = {}
  ---@param label any
  ---@param source any
  local function add(label, source)
    local letters = letters_of(label)
    found[letters] = found[letters] or {}
    found[letters][source] = true
  end
  for prefix, ids in pairs(sources.by_prefix) do
    for name, id in pairs(ids) do
      local source = sources.by_id[id]
      local is_other_name = source.base == "pad:nav"
        or prefix == "pad" and pictures.button_for(name, "")
      if name ~= "any" and not is_other_name then add(labels.common(source.name), source) end
    end
  end
  for _, rows in pairs(pictures.KINDS) do
    for button, row in pairs(rows) do
      add(row[1], sources.named("pad", button))
    end
  end
  return found
end

---The source that has a label, unless several have.
---@param label string in any letter case, with or without the marks between its words
---@param prefix string? to look only among its sources
---@return latch.Source?
function labels.bearer(label, prefix)
  bearers = bearers or index_bearers()
  local only
  for source in pairs(bearers[letters_of(label)] or {}) do
    if not prefix or source.prefix == prefix then
      if only then return nil end
      only = source
    end
  end
  return only
end

return labels
