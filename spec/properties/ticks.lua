-- What holds on every tick. Each check gives the number of cases that put it to the test.
local readers = require "spec.properties.readers"
local stage = require "spec.properties.stage"
local verdict = require "spec.properties.verdict"

local ticks = {}

--- Plays a scenario, and calls `ticked(subjects, clock, played)` at the start of each tick.
local function on_each_tick(scenario, ticked, moved, start)
  local subjects, played
  stage.play(scenario, {
    start = function(started)
      subjects, played = readers.subjects(scenario, started), started
      if start then start(subjects) end
    end,
    ticked = function(clock)
      ticked(subjects, clock, played)
    end,
    moved = moved,
  })
end

--- The tick's listed edges: for each Controls and name, a string such as "press release ".
local function listed_edges(players)
  local edges = {}
  for _, player in ipairs(players) do
    edges[player] = {}
    for event in player:events() do
      edges[player][event.action] = (edges[player][event.action] or "") .. event.kind .. " "
    end
  end
  return edges
end

local function count(text, word)
  return select(2, text:gsub(word, ""))
end

--- Going down without a press takes `carry`, four ways or a skip. A frame also has it after a
--- change in a step, which gave the press to another action. It is never listed.
local function check_balance(subject, was_down, may_carry, listed)
  local presses, releases = subject:ask "press_count", subject:ask "release_count"
  local is_cancelled = subject:ask "cancelled"
  local cancels = listed and count(listed, "cancel") or is_cancelled and 1 or 0
  local starts = presses + (was_down and 1 or 0)
  local ends = releases + cancels + (subject:ask "down" and 1 or 0)
  if ends < starts and (listed or not is_cancelled) then
    verdict.fail("%s went down %d times, and ended or holds %d", subject.label, starts, ends)
  end
  -- Each release may be that of a carry in the same tick.
  if ends > starts + (may_carry and releases + (subject:ask "down" and 1 or 0) or 0) then
    verdict.fail("%s went down %d times, but ended or holds %d", subject.label, starts, ends)
  end
  local is_listed = not listed
    or count(listed, "press") == presses
      and count(listed, "release") == releases
      and (cancels > 0) == is_cancelled
  if not is_listed then verdict.fail("%s is listed as %q", subject.label, listed) end
  return releases + cancels
end

--- On each clock, whatever went down ends exactly once, by a release or a cancel.
function ticks.balance(scenario)
  local downs, ends, has_dropped = { frame = {}, step = {} }, 0, false
  local carriers, everyone, has_switched = {}, {}, false
  local function note_carriers()
    for _, subject in ipairs(everyone) do
      carriers[subject] = carriers[subject] or subject:may_carry()
    end
  end
  on_each_tick(scenario, function(subjects, clock, played)
    local edges = listed_edges(played.players)
    for _, subject in ipairs(subjects) do
      local listed = subject.player and (edges[subject.reader][subject.name] or "")
      local may_carry = clock == "step" and has_dropped
        or clock == "frame" and has_switched
        or carriers[subject]
      ends = ends + check_balance(subject, downs[clock][subject], may_carry, listed)
      downs[clock][subject] = subject:ask "down"
    end
    has_dropped = has_dropped and clock == "frame"
  end, function(move)
    has_dropped = has_dropped or move[1] == "skip"
    has_switched = has_switched or move.in_step
    if move[1] == "set" then note_carriers() end
  end, function(subjects)
    everyone = subjects
    note_carriers()
  end)
  return ends
end

--- The scenario with no pads in the background, and no `inject` that could follow a loss of focus.
local function in_the_foreground(scenario)
  local options = { hz = scenario.options.hz, debounce = scenario.options.debounce }
  local moves, is_focused, is_polled = {}, true, true
  for _, move in ipairs(scenario.moves) do
    if move[1] == "focus" then
      is_focused, is_polled = move[2], false
    end
    is_polled = is_polled or move[1] == "poll"
    if move[1] ~= "inject" or is_focused and is_polled then table.insert(moves, move) end
  end
  return setmetatable({ options = options, moves = moves }, { __index = scenario })
end

--- Nothing is down, or has a level, while the window has no focus. What the script does shows in
--- the very next step, which may still be in a spell without focus that the frame has left behind.
function ticks.blur(scenario)
  local blurred, frame_time, script_time = 0, 0, -1
  on_each_tick(in_the_foreground(scenario), function(subjects, clock, played)
    if clock == "frame" then frame_time = played.input:time() end
    if played.input:focused() or clock == "step" and played.input:time() <= script_time then
      return
    end
    blurred = blurred + 1
    for _, subject in ipairs(subjects) do
      local x, y = subject:level()
      if
        subject:ask "down"
        or not (subject.is_delta or subject.name == "cursor" or subject:lingers())
          and (x ~= 0 or y ~= 0)
      then
        verdict.fail("%s is held in a %s without focus", subject.label, clock)
      end
    end
  end, function(move)
    if not stage.is_event(move) and move[1] ~= "wait" then script_time = frame_time end
  end)
  return blurred
end

local QUERIES = { "down", "press_count", "release_count", "cancelled", "duration", "repeated" }

local function answers_of(subjects, played)
  local answers = { played.input:time(), played.input:focused(), played.input.touch:pinch() }
  for _, subject in ipairs(subjects) do
    for _, query in ipairs(QUERIES) do
      answers[#answers + 1] = subject:ask(query)
    end
    local x, y = subject:level()
    answers[#answers + 1], answers[#answers + 2] = x, y
  end
  for _, player in ipairs(played.players) do
    answers[#answers + 1] = player:last_device() or "none"
    for event in player:events() do
      answers[#answers + 1] = event.action .. event.kind
    end
  end
  return answers
end

--- Answers never change within a tick, and the frame's come back after its steps.
function ticks.frozen(scenario)
  local subjects, played, first, clock, checks = nil, nil, {}, "frame", 0
  local function check(move)
    local answers = answers_of(subjects, played)
    for index = 1, math.max(#answers, #first[clock]) do
      local before, after = first[clock][index], answers[index]
      if before ~= after then
        local change = tostring(before) .. " to " .. tostring(after)
        verdict.fail("%s changed answer %d of a %s from %s", move[1], index, clock, change)
      end
    end
    checks = checks + 1
  end
  stage.play(scenario, {
    start = function(started)
      subjects, played = readers.subjects(scenario, started), started
      first.frame = answers_of(subjects, played)
    end,
    ticked = function(ticking)
      clock, first[ticking] = ticking, answers_of(subjects, played)
    end,
    moved = function(move)
      if not stage.is_event(move) then check(move) end
    end,
    stepped = function(move)
      clock = "frame"
      check(move)
    end,
  })
  return checks
end

return ticks
