-- Lists of sources as players type them. What has no single meaning is refused.
local action = require "latch.action.action"
local binding = require "latch.source.binding"
local misnomers = require "latch.source.misnomers"
local prefixes = require "latch.action.prefixes"
local settings_text = require "latch.settings.settings_text"
local sources = require "latch.source.sources"
local suggest = require "latch.base.suggest"
local text = require "latch.base.text"

local typed_sources = {}

local LONGEST_BYTES = 200

---By a name in small letters, the prefixes that have it. The numbers of mouse buttons are left out,
---as systems disagree on them.
---@type table<string, string[]>?
local holders

---@param name string
---@return string[]?
local function holders_of(name)
  if holders then return holders[name] end
  local found = {}
  for _, prefix in ipairs(prefixes.SORTED) do
    for _, known in ipairs { sources.by_prefix[prefix], misnomers[prefix] } do
      for each, source in pairs(known) do
        if type(source) == "table" or not tonumber(each) then
          found[each] = found[each] or {}
          table.insert(found[each], prefix)
        end
      end
    end
  end
  holders = found
  return holders[name]
end

---The name of a source in its plain spelling.
---@param prefix string
---@param name string in small letters
---@return string?
local function plain_name(prefix, name)
  local known, joined = sources.by_prefix[prefix], name:gsub("[ \t_-]", "")
  if known[name] or known[joined] then return known[name] and name or joined end
  if tonumber(name) then return nil end
  return sources.meant(prefix, name, true) or sources.meant(prefix, joined, true)
end

---A binding in its plain spelling, if each of its sources has one meaning.
---@param item string
---@return string?
---@return string? problem
local function respell(item)
  local parts, prefix = {}, nil
  for part in (text.fold(item) .. "+"):gmatch "([^+]*)%+" do
    local own, name = part:match "^[ \t]*([a-z]+)[ \t]*:(.*)"
    name = text.trim(name or part)
    local candidates = not own and not prefix and holders_of(name:gsub("[ \t_-]", ""))
    if candidates and candidates[2] then
      local advice = table.concat(candidates, ":" .. name .. " or ") .. ":" .. name
      return nil, suggest.quote(name) .. " needs a prefix: " .. advice
    end
    prefix = own and prefixes.named(own) or not own and (prefix or candidates and candidates[1])
    local plain = own == "char" and name or prefix and plain_name(prefix, name)
    if not plain then return nil end
    parts[#parts + 1] = (own == "char" and own or prefix) .. ":" .. plain
  end
  return table.concat(parts, "+")
end

---@param item string
---@param is_terse boolean
---@return latch.Binding?
---@return string? problem
local function read_binding(item, is_terse)
  local parsed, problem = binding.parse(item, is_terse)
  if parsed or #item > LONGEST_BYTES then return parsed, problem end
  if settings_text.opens(item) then
    return nil, "a quote or bracket is not closed in " .. suggest.quote(item)
  end
  local plain, doubt = respell(item)
  parsed = plain and binding.parse(plain, true)
  return parsed, not parsed and (doubt or problem) or nil
end

---Adds the sources of an item that has only spaces between them. After a modifier, that may as
---well be a chord.
---@param item string
---@param bindings latch.Binding[]
---@return string? problem
local function add_spaced(item, bindings)
  local last
  for part in item:gsub("%f[ \t][ \t]+([A-Za-z]+:)", "\n%1"):gmatch "[^\n]+" do
    local parsed, problem = read_binding(part, true)
    if not parsed or #bindings > action.MOST_BINDINGS then return problem end
    for _, modifier in ipairs(last and sources.MODIFIERS or {}) do
      if last.trigger.name:find("^key:[lr]?" .. modifier .. "$") then
        return ('put "+" or "," between %s and %s'):format(last.text, parsed.text)
      end
    end
    bindings[#bindings + 1], last = parsed, parsed
  end
end

---@param written string without its comment
---@param is_terse boolean leaves suggestions out of the problem
---@return latch.Binding[]?
---@return string? problem
function typed_sources.read(written, is_terse)
  written = settings_text.unwrap(written)
  local bindings = {}
  if #written == 4 and text.fold(written) == "none" then return bindings end
  local items = settings_text.items(written, action.MOST_BINDINGS)
  if #items > action.MOST_BINDINGS then return nil, action.TOO_MANY end
  for _, item in ipairs(items) do
    item = settings_text.unquote(item)
    local parsed, problem = read_binding(item, is_terse)
    if parsed then
      bindings[#bindings + 1] = parsed
    elseif item:find "[ \t][A-Za-z]+:" then
      problem = add_spaced(item, bindings)
    end
    if problem then return nil, problem end
  end
  if #bindings > action.MOST_BINDINGS then return nil, action.TOO_MANY end
  return bindings
end

return typed_sources
