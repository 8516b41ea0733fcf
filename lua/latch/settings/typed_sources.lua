-- Lists of sources as players type them. What has no single meaning is refused.
local action = require "latch.action.action"
local binding = require "latch.source.binding"
local labels = require "latch.source.labels"
local prefixes = require "latch.action.prefixes"
local rows = require "latch.source.rows"
local settings_text = require "latch.settings.settings_text"
local sources = require "latch.source.sources"
local suggest = require "latch.base.suggest"
local tables = require "latch.base.tables"
local text = require "latch.base.text"

local typed_sources = {}

local LONGEST_BYTES = 200
local JOYSTICK_WORDS = tables.set { "axis", "button", "hat" }

---A name without the marks between its words. A minus at either end is a sign, and stays.
local function joined(name)
  if #name == 1 or not name:find "[ \t_-]" then return name end
  return (name:gsub("[ \t_]", ""):gsub("([^-])%-%f[%w]", "%1"))
end

---@param name string in small letters
local function plain_zone(name, zones)
  local worded = next(zones) and name:gsub("[ \t-]", "_")
  return zones[worded] and worded or nil
end

---The plain spelling of one of a prefix's names. The numbers of mouse buttons are none, as systems
---disagree on them. A joystick's model may be written as the system lists it: "046d:c24f".
---@param name string in small letters
---@return string?
local function plain_name(prefix, name, zones)
  local known, plain = sources.by_prefix[prefix], joined(name)
  if prefix == "joy" then
    plain = plain:gsub("^(%x%x%x%x):(%x%x%x%x/)", "%1%2")
    return sources.find(prefix, plain) and plain
  end
  if known[plain] then return plain end
  if prefix == "touch" then return plain_zone(name, zones) end
  return not tonumber(name) and sources.known_as(prefix, plain) or nil
end

---The prefixes that have a name. The first few buttons could be anything's, and punctuation is
---left to the labels, which have none that takes Shift.
---@param name string in small letters
---@return string[]
local function prefixes_with(name, zones)
  local found, plain = {}, joined(name)
  local is_numbered = JOYSTICK_WORDS[plain:match "^(%l+)%d"] and not plain:find "^button[1-5]$"
  for _, kind in ipairs(plain:find "^%p$" and {} or rows.KINDS) do
    local has = (kind.prefix ~= "joy" or is_numbered) and plain_name(kind.prefix, name, zones)
    found[#found + 1] = has and kind.prefix or nil
  end
  return found
end

---One part of a chord, which is a name or a label. A name beats a label of one word, so R is a
---key. It loses to a label of several, so "Left Click" is no `pad:leftclick`.
---@param part string in small letters
---@return string? prefix
---@return string? name or else the problem, if it has several meanings
local function respell_part(part, prefix_before, zones)
  local word, name = part:match "^[ \t]*([a-z]+)[ \t]*:(.*)"
  local own = word and prefixes.named(word)
  name = text.trim(name or part)
  if word and not own then return nil end
  if word == "char" then return word, name end
  local having = (own or prefix_before) and { own or prefix_before } or prefixes_with(name, zones)
  local plain = #having == 1 and plain_name(having[1], name, zones)
  local may_be_label = not (plain or having[2]) or name:find " " and not plain_zone(name, zones)
  local source = may_be_label and labels.bearer(name, own)
  if source then return source.name:match "^(%l+):(.*)" end
  if having[2] then
    local advice = table.concat(having, ":" .. name .. " or ") .. ":" .. name
    return nil, suggest.quote(name) .. " needs a prefix: " .. advice
  end
  plain = plain or having[1] and sources.hyphenated(having[1], name)
  return plain and having[1], plain
end

---A binding in its plain spelling, if each of its sources has one meaning.
---@return string?
---@return string? problem
local function respell(item, zones)
  local parts, prefix_before = {}, nil
  for part in (text.fold(item) .. "+"):gmatch "([^+]*)%+" do
    local prefix, name = respell_part(part, prefix_before, zones)
    if not prefix then return nil, name end
    parts[#parts + 1], prefix_before = prefix .. ":" .. name, prefixes.named(prefix)
  end
  return table.concat(parts, "+")
end

---@return latch.Binding?
---@return string? problem
local function read_respelt(item, zones)
  local plain, doubt = respell(item, zones)
  return plain and binding.read(plain, zones), doubt
end

---Half of an axis, written with a sign: "joy:axis1-".
local function read_half(item, zones)
  local whole = item:find ".[+-]$" and read_respelt(item:sub(1, -2), zones)
  return whole and binding.with_trigger(whole, sources.half(whole.trigger, item:sub(-1)))
end

---@param item string
---@param zones latch.ZoneSources
---@return latch.Binding?
---@return string? problem
local function read_binding(item, zones)
  local parsed, problem = binding.read(item, zones)
  if parsed or #item > LONGEST_BYTES then return parsed, problem end
  if settings_text.opens(item) then
    return nil, "a quote or bracket is not closed in " .. suggest.quote(item)
  end
  local respelt, doubt = read_respelt(item, zones)
  parsed = respelt or read_half(item, zones)
  return parsed, not parsed and (doubt or problem) or nil
end

---Adds the sources of an item that has only spaces between them. After a modifier, that may as
---well be a chord.
---@param item string
---@param bindings latch.Binding[]
---@param zones latch.ZoneSources
---@return string? problem
local function add_spaced(item, bindings, zones)
  local last
  for part in item:gsub("%f[ \t][ \t]+([A-Za-z]+:)", "\n%1"):gmatch "[^\n]+" do
    local parsed, problem = read_binding(part, zones)
    if not parsed or #bindings > action.MOST_BINDINGS then return problem end
    for _, modifier in ipairs(last and sources.MODIFIERS or {}) do
      if last.trigger.name:find("^key:[lr]?" .. modifier .. "$") then
        return ('put "+" or "," between %s and %s'):format(last.text, parsed.text)
      end
    end
    bindings[#bindings + 1], last = parsed, parsed
  end
end

---A comma or a comment's mark could be meant as its key where a source should stand, and a
---semicolon as a comma where a source follows it.
---@param written string
---@param comment string
---@param zones latch.ZoneSources
---@return string? problem
local function punctuation_problem(written, comment, zones)
  local is_source_due = written:find ",[ \t]*$" or not written:find "[^ \t]"
  local mark = written:match "^[ \t]*(,)"
    or written:match ",[ \t]*(,)"
    or is_source_due and (comment .. ","):match "^([#;])[ \t]*,"
  if mark then
    return ('"%s" could be a key or a slip: write char:%s or take it out'):format(mark, mark)
  end
  local after = text.trim(comment:match "^;([^#;,]*)" or "")
  -- After a space, a word such as "up" is more likely a comment.
  local read = written:find "[^ \t]$" and read_binding or binding.read
  if after ~= "" and read(after, zones) then
    return 'put commas between sources: ";" starts a comment'
  end
end

---@param value string
---@param zones latch.ZoneSources
---@param known table<string, latch.Binding> the items that this text has had, as respelling is slow
---@return latch.Binding[]?
---@return string? problem
function typed_sources.read(value, zones, known)
  local before, comment = settings_text.split_comment(value)
  local written = settings_text.unwrap(before)
  local doubt = value:find "[,#;]"
    and (punctuation_problem(before, comment, zones) or punctuation_problem(written, "", zones))
  if doubt then return nil, doubt end
  local bindings = {}
  if #written == 4 and text.fold(written) == "none" then return bindings end
  local items = settings_text.items(written, action.MOST_BINDINGS)
  if #items > action.MOST_BINDINGS then return nil, action.TOO_MANY end
  for _, item in ipairs(items) do
    item = settings_text.unquote(item)
    local parsed, problem = known[item], nil ---@type latch.Binding?, string?
    if not parsed then
      parsed, problem = read_binding(item, zones)
    end
    if parsed then
      bindings[#bindings + 1], known[item] = parsed, parsed
    elseif item:find "[ \t][A-Za-z]+:" then
      problem = add_spaced(item, bindings, zones)
    end
    if problem then return nil, problem end
  end
  if #bindings > action.MOST_BINDINGS then return nil, action.TOO_MANY end
  return bindings
end

return typed_sources
