-- `require "latch.busted"` gives luassert the matchers of docs/testing.md.
require((...):gsub("[./]busted$", "") .. ".base.loader").adopt_caller()

local check = require "latch.base.check"
local core = require "latch.core"
local luassert = require "luassert"
local watchers = require("latch.player.controls").watchers

local EDGES = { press = "pressed", release = "released", cancel = "cancelled" }

---The edges of each Controls since the last look, such as "jump pressed".
---@type table<latch.Controls, string[]>
local unseen = setmetatable({}, { __mode = "k" })

---@param controls latch.Controls
local function note_edges(controls)
  local edges = unseen[controls]
  for event in controls:events() do
    edges[#edges + 1] = EDGES[event.kind] and event.action .. " " .. EDGES[event.kind]
  end
  if controls:dropped() > 0 then edges[#edges + 1] = "more than a frame can list" end
end

---@type table<latch.Input, table<latch.Controls, true>>
local watched = setmetatable({}, { __mode = "k" })

---Has each `poll` of an input note the frame's edges.
---@param input latch.Input
local function watch_polls(input)
  local methods, own = core.state(input, core.classes.input).methods, {}
  local poll = methods.poll
  local function note_all(...)
    for controls in pairs(own) do
      if core.is_open(controls) then note_edges(controls) end
    end
    return ...
  end
  watched[input] = setmetatable(own, { __mode = "k" })
  methods.poll = core.guard(function(...)
    return note_all(poll(...))
  end)
end

function watchers.busted(input, controls)
  if not watched[input] then watch_polls(input) end
  watched[input][controls], unseen[controls] = true, {}
end

---@param reader any a Controls, a track or a device
---@param name string
---@return string sentence on a line of its own, or "" if the reader cannot tell
local function why(reader, name)
  local is_told, sentence = pcall(reader.why, reader, name)
  return is_told and "\n" .. sentence or ""
end

---@param edges string[]
---@return string
local function listed(edges)
  return edges[1] and table.concat(edges, ", ") or "nothing"
end

---Registers a matcher, whose `judge` gives whether it holds, what is expected, and what there is.
---@param name string
---@param judge fun(reader: any, expected: any): boolean, string, string
local function register(name, judge)
  local guarded = core.guard(judge)
  luassert:register("assertion", name, function(state, arguments, level)
    local is_judged, holds, expected, found = pcall(guarded, arguments[1], arguments[2])
    if not is_judged then error(holds, level + 1) end
    local words = (state.mod and "expected %s, but %s" or "did not expect %s, but %s")
    state.failure_message = words:format(expected, found)
    return holds
  end)
end

for _, query in ipairs { "down", "pressed", "released", "cancelled" } do
  register(query, function(reader, name)
    if type(reader) ~= "userdata" or not reader[query] then
      core.raise(check.problem("the first argument", "a Controls, a track or a device", reader))
    end
    local holds = reader[query](reader, name)
    return holds, name .. " " .. query, (holds and "it is" or "it is not") .. why(reader, name)
  end)
end

register("saw", function(controls, given)
  local edges = unseen[controls]
  if not edges then
    local wanted = 'a Controls that was made after require "latch.busted"'
    core.raise(check.problem("the first argument", wanted, controls))
  end
  local expected, place = check.list(given, "edges", 1e6), 1
  for _, edge in ipairs(expected) do
    local name, kind = check.type(edge, "an edge", "string"):match "^(.*) (%a+)$"
    if kind ~= "pressed" and kind ~= "released" and kind ~= "cancelled" then
      core.raise(check.problem("an edge", 'a name and "pressed", "released" or "cancelled"', edge))
    end
    controls:down(name) -- refuses a name that it does not have
  end
  while edges[place] and edges[place] == expected[place] do
    place = place + 1
  end
  unseen[controls] = {}
  local odd = expected[place] or edges[place]
  local reason = odd and why(controls, odd:match "^(.*) ") or ""
  return not odd, listed(expected), "saw " .. listed(edges) .. reason
end)
