-- The values of options as players type them. What has no single meaning is refused.
local names = require "latch.settings.names"
local settings_text = require "latch.settings.settings_text"
local suggest = require "latch.base.suggest"
local text = require "latch.base.text"

local typed_options = {}

local BOOLEANS = { ["true"] = true, yes = true, on = true, enabled = true, ["1"] = true }
for _, word in ipairs { "false", "no", "off", "disabled", "none", "0" } do
  BOOLEANS[word] = false
end

-- By the unit of an option, how many of each suffix make one.
local SUFFIXES = {
  seconds = { s = 1, sec = 1, second = 1, seconds = 1, ms = 1000 },
  share = { ["%"] = 100 },
}

---A number, or the text as it is, for the option's own check to refuse.
---@param rule latch.OptionRule
---@param written string
---@return number|string|nil
---@return string? problem
local function read_number(rule, written)
  if rule.is_off_at_zero and BOOLEANS[written] == false then return 0 end
  local digits, suffix = written:match "^([0-9.,e+-]*)[ \t]*(.*)"
  local per_unit = suffix == "" and 1 or rule.unit and SUFFIXES[rule.unit][suffix]
  local number = per_unit and text.read_number((digits:gsub(",", ".")))
  if not number or digits:sub(-1) == "," then return written end
  local thousands = digits:find "^%+?[1-9][0-9]?[0-9]?,[0-9][0-9][0-9]$" and digits:gsub(",", "")
  if thousands and tonumber(thousands) / per_unit <= (rule.most or math.huge) then
    local advice = ("%s or %s"):format(digits:gsub(",", "."), thousands)
    return nil, ("%s has two readings: write %s"):format(suggest.quote(written), advice)
  end
  return per_unit == 1 and number or number / per_unit
end

---Where a comma stands between two digits, a space or a point has to show what it is.
local function split_pair(written)
  local items = settings_text.items(written, 4)
  if #items == 2 and (written:find(".", 1, true) or not written:find "[0-9],[0-9]") then
    return items
  end
  local first, second = written:match "^([^ \t]*[^ \t,])[ \t,]*[ \t]([0-9.][^ \t]*)$"
  if first then return { first, second } end
  if #items ~= 4 then return {} end
  return { items[1] .. "," .. items[2], items[3] .. "," .. items[4] }
end

---@return any[]?
---@return string? problem
local function read_pair(rule, written)
  local pair = split_pair(written)
  if not pair[2] then
    local cause = written:find "[0-9],[0-9]"
      and suggest.quote(written) .. " may have a decimal comma: "
    return nil, (cause or "") .. "repeats takes a delay and an interval, such as 0.4, 0.1"
  end
  local delay, problem = read_number(rule, settings_text.unwrap(pair[1]))
  local interval, later_problem = read_number(rule, settings_text.unwrap(pair[2]))
  return { delay, interval }, problem or later_problem
end

---@param rule latch.OptionRule
---@param written string
---@param map latch.Map
---@return any
---@return string? problem
function typed_options.read(rule, written, map)
  written = settings_text.unwrap((settings_text.split_comment(written)))
  local named = rule.kind == "action" and names.target(map, written)
  if named then return named end
  written = settings_text.shown(text.fold(written))
  if rule.kind == "action" and (written == "" or BOOLEANS[written] == false) then return false end
  if rule.kind == "distance" and BOOLEANS[written] ~= nil and written ~= "1" then
    return BOOLEANS[written]
  end
  if rule.kind == "number" or rule.kind == "distance" then return read_number(rule, written) end
  if rule.kind == "pair" then return read_pair(rule, written) end
  if (rule.kind == "boolean" or rule.kind == "switch") and BOOLEANS[written] ~= nil then
    return BOOLEANS[written]
  end
  return written
end

return typed_options
