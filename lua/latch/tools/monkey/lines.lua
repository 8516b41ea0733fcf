-- Writes a run as lines of Lua that do exactly the same.
local runs = require "latch.tools.monkey.runs"
local tables = require "latch.base.tables"
local text = require "latch.base.text"

local lines = {}

local ESCAPES = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n" }
local HIGHEST_RATE = 10000

---@param number number
---@return string
local function number_literal(number)
  return number == 0 and "0" or text.write_number(number)
end

---@param character string
---@return string
local function escape(character)
  return ESCAPES[character] or ("\\%03d"):format(character:byte())
end

---@param value any
---@return string
function lines.literal(value)
  if type(value) == "number" then return number_literal(value) end
  if type(value) == "string" then
    local escaped = text.length(value) and '[%z\1-\31\127"\\]' or '[%z\1-\31\127-\255"\\]'
    return '"' .. value:gsub(escaped, escape) .. '"'
  end
  if type(value) ~= "table" then return tostring(value) end
  if type(value.getSaveDirectory) == "function" then return "love.filesystem" end
  local items, fields = tables.map(value, lines.literal), {}
  for key, item in pairs(value) do
    local is_name = type(key) == "string" and key:find "^[a-z][a-z0-9_]*$"
    local is_plain = is_name and key ~= "return" and key ~= "end" -- two keys have such names
    local name = is_plain and key or "[" .. lines.literal(key) .. "]"
    if not items[key] then fields[#fields + 1] = name .. " = " .. lines.literal(item) end
  end
  table.sort(fields, tables.in_byte_order)
  for _, field in ipairs(fields) do
    items[#items + 1] = field
  end
  return items[1] and "{ " .. table.concat(items, ", ") .. " }" or "{}"
end

---@param seconds number
---@return string
function lines.seconds(seconds)
  local rate, decimal = math.floor(1 / seconds + 0.5), number_literal(seconds)
  local is_fraction = #decimal > 6 and rate <= HIGHEST_RATE and 1 / rate == seconds
  return is_fraction and ("1 / %d"):format(rate) or decimal
end

---@param list any[]
---@return string
function lines.arguments(list)
  local written = table.concat(tables.map(list, lines.literal), ", ")
  local is_bare = #list == 1 and (type(list[1]) == "string" or type(list[1]) == "table")
  return is_bare and " " .. written or "(" .. written .. ")"
end

---@param entry latch.Entry
---@param polls boolean whether the game polls for itself
---@return string
local function time_line(entry, polls)
  local line = "fake:advance(" .. lines.seconds(entry.seconds) .. ")"
  if entry.frames == 0 then return line end
  line = line .. (polls and "; update(game)" or "; input:poll(); update(game)")
  return entry.frames == 1 and line or ("for _ = 1, %d do %s end"):format(entry.frames, line)
end

---Pads and joysticks are numbered anew, in the order in which they come.
---@param written string[] to add to
---@param run latch.Entry[]
---@param plan latch.MonkeyPlan
---@param indent string
local function add_entries(written, run, plan, indent)
  local names, counts = { fake = "fake", input = "input" }, {}
  for _, entry in ipairs(run) do
    local line = entry.call and ":" .. entry.call .. lines.arguments(entry)
    if not line then
      line = time_line(entry, plan.polls)
    elseif not runs.PLUGS[entry.call] then
      line = names[entry.on] .. line
    elseif names[entry.on] then
      line = names[entry.on] .. " = fake" .. line
    else
      local kind = entry.on:match "^%a+"
      counts[kind] = (counts[kind] or 0) + 1
      names[entry.on] = counts[kind] > 1 and kind .. counts[kind] or kind
      line = "local " .. names[entry.on] .. " = fake" .. line
    end
    written[#written + 1] = indent .. line
  end
end

---@param plan latch.MonkeyPlan
---@param failure latch.Failure
---@return string[]
local function at_rates(plan, failure)
  local new = plan.note
    and ("function(input) return new(input, %s) end"):format(lines.literal(plan.note))
  local written = {
    ("latch.monkey { new = %s, update = update, state = state, %srates = %s,"):format(
      new or "new",
      next(plan.input) and "input = " .. lines.literal(plan.input) .. ", " or "",
      lines.literal(failure.rates)
    ),
    "  timeline = function(fake)",
  }
  for _, entry in ipairs(failure.run) do
    if entry.on == "input" then written[2] = "  timeline = function(fake, input)" end
  end
  add_entries(written, failure.run, plan, "    ")
  written[#written + 1] = "  end }"
  return written
end

---The lines of a spec that fails in the same way.
---@param plan latch.MonkeyPlan
---@param failure latch.Failure
---@return string[]
function lines.of(plan, failure)
  if failure.rates then return at_rates(plan, failure) end
  local written = {
    "local input, fake = latch.fake" .. lines.arguments { next(plan.input) and plan.input },
    ("local game = new(input%s)"):format(plan.note and ", " .. lines.literal(plan.note) or ""),
  }
  add_entries(written, failure.run, plan, "")
  return written
end

return lines
