-- Calls that may be refused, but only with a message that a script's author can act on.
local unpack = table.unpack or unpack

local judge = {}

local INTERNAL = {
  "attempt to [^u]",
  "bad argument",
  "table index is",
  "stack overflow",
  "no integer representation",
  "invalid ",
  "%.lua:%d+:",
}

function judge.pack(...)
  return { n = select("#", ...), ... }
end

local function call(subject, arguments)
  return judge.pack(subject(unpack(arguments, 1, arguments.n)))
end

local CALLER = debug.getinfo(call, "S")
local CALLERS_LINE = ("%s:%d: "):format(CALLER.short_src, CALLER.linedefined + 1)

--- Gives the results as a packed list, or nil and the message without its place. An error that
--- points elsewhere than at the call, or that is Lua's own, is raised again.
function judge.attempt(label, subject, arguments)
  local worked, outcome = pcall(call, subject, arguments)
  if worked then return outcome end
  local message = tostring(outcome)
  if message:sub(1, #CALLERS_LINE) ~= CALLERS_LINE then
    error(label .. " raised elsewhere than at its caller: " .. message, 0)
  end
  message = message:sub(#CALLERS_LINE + 1)
  for _, pattern in ipairs(INTERNAL) do
    if message:find(pattern) then error(label .. " raised an internal error: " .. message, 0) end
  end
  return nil, message
end

--- Any value as text, in which equal tables read the same.
function judge.show(value, seen)
  if type(value) == "string" then return ("%q"):format(value) end
  if type(value) == "number" or type(value) == "boolean" then return tostring(value) end
  seen = seen or {}
  if type(value) ~= "table" or getmetatable(value) or seen[value] then return type(value) end
  seen[value] = true
  local fields = {}
  for key, item in pairs(value) do
    fields[#fields + 1] = judge.show(key, seen) .. "=" .. judge.show(item, seen)
  end
  seen[value] = nil
  table.sort(fields)
  return "{" .. table.concat(fields, " ") .. "}"
end

return judge
