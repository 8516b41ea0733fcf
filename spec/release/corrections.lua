-- The wrong results of the release that have been corrected, and nothing else. Each is either kept
-- out of the games, by leaving out the move that would meet it, or recognised where it shows.
local keepers = require "spec.release.keepers"
local situation = require "spec.release.situation"
local tablex = require "pl.tablex"
local transcript = require "spec.properties.transcript"

local corrections = {}

local function without_ids(events)
  local stripped = {}
  for place, event in ipairs(events) do
    stripped[place] = tablex.copy(event)
    stripped[place].id = nil
  end
  return stripped
end

--- The events of each action or device at each instant, which leaves out the order among those.
local function by_action(events)
  local groups = {}
  for _, event in ipairs(events) do
    local key = (event.action or event.id or event.device) .. " " .. event.time
    groups[key] = groups[key] or {}
    table.insert(groups[key], event)
  end
  return groups
end

local function excuses_listing(present, about, expected, got, time)
  local number = tonumber(about:match "^player (%d)") or "input"
  -- The edges that a finger made had no `id`.
  got = number == "input" and got or without_ids(got)
  -- A change to an action moved it to the front, and a step listed the script's edges first.
  local is_reordered = time >= (present.first_changed[number] or math.huge)
    or about:find "step$" and present.called_before[number .. " " .. time]
  if is_reordered then return transcript.is_same(by_action(expected), by_action(got)) end
  return transcript.is_same(expected, got)
end

-- The games' modifiers on pads, by the labels that their pads have for them.
local GENERIC_LABELS = { L2 = "LT", ZL = "LT", Circle = "B", A = "B" }

local function with_generic_modifiers(prompt)
  return (prompt:gsub("%w+%f[+]", GENERIC_LABELS))
end

local function excuses_prompt(present, about, expected, got, time)
  -- Prompts flickered between the mouse and a pad, and changed when the pad was unplugged.
  if present.other_prompts[about:match "%d+$" .. " " .. time] then return true end
  if not expected then return false end
  -- A direction of an axis read "Mouse X Negative" and not "Mouse Left", or even "RT Negative".
  if expected:find " Negative$" or expected:find " Positive$" then return true end
  -- A pad's button in the chord of a key or the mouse had a generic label.
  return got and with_generic_modifiers(got) == with_generic_modifiers(expected)
end

--- Follows a game on the release, as an observer of its stage.
function corrections.watch(scenario)
  local present, watch, misled_tracks = situation.new(scenario), {}, {}
  for _, hook in ipairs { "start", "moved", "ticked" } do
    watch[hook] = function(...)
      present[hook](present, ...)
    end
  end

  --- The name of the correction that a move would meet, if there is one.
  function watch.objects_to(move)
    for _, keeper in ipairs(keepers) do
      if keeper.meets(present, move) then return keeper.name end
    end
  end

  function watch.excuses(query, about, expected, got, time)
    if query == "events" then return excuses_listing(present, about, expected, got, time) end
    if query == "prompt" then return excuses_prompt(present, about, expected, got, time) end
    -- A track's numpad was not its Controls', and its motions were matched against the wrong one.
    if query == "numpad" and got[1] == got[2] and got[2] == expected[2] then
      misled_tracks[about:match "player %d"] = true
      return true
    end
    return query == "match" and misled_tracks[about:match "player %d"]
  end

  return watch
end

return corrections
