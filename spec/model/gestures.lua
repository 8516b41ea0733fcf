-- The model's gestures: stages, each of which passes edges on to the next.
-- A stage is a function of an edge ("press", "carry", "release", "cancel", or "time" when only time
-- has passed), its time in milliseconds, and where it came from.
local shaping = require "spec.model.shaping"

-- `exact` waits until just after the gap, since a press at its very end is still a further tap.
local INSTANT = 4e-6

local function milliseconds(seconds)
  return math.floor(seconds * 1000 + 0.5)
end

--- Whether two taps are near each other. Only a finger's has a place.
local function is_near(first, second)
  return not (first and second) or shaping.length(first.x - second.x, first.y - second.y) <= 32
end

local function taps(options, kept, pass, keep)
  return function(edge, time, origin)
    if edge == "press" then
      local is_soon = time - (kept.last_tap or -math.huge) <= milliseconds(options.gap or 0.3)
      local place = origin.device.place
      local follows = is_soon and is_near(kept.last_place, place)
      if kept.wait_due and not follows then kept.end_wait(time) end
      kept.taps = follows and kept.taps + 1 or 1
      kept.origin = origin
      kept.last_tap, kept.last_place, kept.is_tapped = time, place, kept.taps == (options.taps or 1)
      kept.wait_due, kept.has_press, kept.has_release = nil, nil, nil
      if kept.is_tapped and options.exact then
        kept.wait_due = time + milliseconds(options.gap or 0.3) + INSTANT
        pass(edge, time, origin)
      elseif kept.is_tapped then
        kept.taps = 0
        pass(edge, time, origin)
      else
        keep "taps"
      end
    elseif edge ~= "release" or kept.is_tapped then
      if edge == "cancel" then kept.taps = 0 end
      pass(edge, time, origin)
    end
  end
end

local function hold(options, kept, pass, keep)
  return function(edge, time, origin)
    if edge == "press" or edge == "carry" then
      kept.hold_due, kept.held_by, kept.held_from = time + milliseconds(options.hold), edge, origin
      if edge == "press" then keep "hold" end
    elseif edge == "time" then
      if kept.hold_due and kept.hold_due <= time then
        pass("time", kept.hold_due - INSTANT / 2)
        pass(kept.held_by, kept.hold_due, kept.held_from)
        kept.hold_due, kept.is_held = nil, true
      end
      pass(edge, time)
    else
      if kept.hold_due and kept.held_by == "press" then keep "hold" end
      if kept.is_held or edge == "cancel" then pass(edge, time, origin) end
      kept.hold_due, kept.is_held = nil, false
    end
  end
end

local function within(options, kept, pass, keep)
  return function(edge, time, origin)
    if edge == "time" then return pass(edge, time) end
    if edge == "release" and kept.since and time - kept.since < milliseconds(options.within) then
      pass("press", time, origin)
      pass("release", time, origin)
    elseif edge == "press" or kept.since then
      keep "within"
    end
    kept.since = edge == "press" and time
    if edge == "cancel" then pass(edge, time, origin) end
  end
end

--- Holds the edges back until `wait_due`, which `taps` sets.
local function exact(kept, pass, keep)
  function kept.end_wait(time)
    kept.wait_due = nil
    if kept.has_press then pass("press", time, kept.origin) end
    if kept.has_release then pass("release", time, kept.origin) end
    kept.off_from = kept.off_from and -math.huge
  end
  return function(edge, time, origin)
    if edge == "time" and kept.wait_due and kept.wait_due <= time then
      pass("time", kept.wait_due - INSTANT / 2)
      kept.end_wait(kept.wait_due)
    end
    if edge == "time" or not kept.wait_due then return pass(edge, time, origin) end
    kept.has_press, kept.has_release = edge ~= "cancel", edge == "release"
    if edge == "press" then keep "exact" end
  end
end

--- While a toggle by "tap" is held, `off_from` is the time from which its release switches it off.
local function toggle(options, kept, pass, keep)
  return function(edge, time, origin)
    local was_on = kept.is_toggled
    if edge == "time" then return pass(edge, time) end
    if edge == "press" and was_on then keep "toggle" end
    if edge == "press" or edge == "carry" and not was_on then
      local is_by_tap, may_stay = options.toggle == "tap", edge == "press" and not was_on
      kept.is_toggled = is_by_tap or not was_on
      kept.off_from = is_by_tap
        and (may_stay and time + milliseconds(options.gap or 0.3) or -math.huge)
      if kept.is_toggled ~= was_on then pass(was_on and "release" or edge, time, origin) end
    elseif edge ~= "carry" and kept.off_from then
      kept.is_toggled, kept.off_from = edge == "release" and time < kept.off_from, nil
      if not kept.is_toggled then pass(edge, time, origin) end
    end
  end
end

local function turbo(options, kept, pass)
  local half_period = 500 / options.turbo
  return function(edge, time, origin)
    if edge == "time" then
      while kept.beat_due and kept.beat_due <= time do
        kept.is_firing = not kept.is_firing
        pass(kept.is_firing and "press" or "release", kept.beat_due, kept.origin)
        kept.beat_due = kept.beat_due + half_period
      end
      return
    end
    local starts = edge == "press" or edge == "carry"
    if starts or kept.is_firing then pass(edge, time, origin) end
    kept.beat_due, kept.is_firing = starts and time + half_period or nil, starts
  end
end

--- An action's gestures at rest. `feed` is their first stage, `resume` switches the toggle on, and
--- the last stage calls `pass`. `accept` gets the time of each press that comes as far as the
--- toggle, and `keep` the name of a stage that holds one back. The presses that timers make come
--- from `origin`. The stages keep all their state in the same table.
return function(options, pass, accept, keep)
  local gesture = { is_toggled = false, taps = 0 }
  if options.turbo then pass = turbo(options, gesture, pass) end
  if options.toggle then pass = toggle(options, gesture, pass, keep) end
  local to_toggle = pass
  function gesture.resume(time)
    to_toggle("carry", time)
    gesture.off_from = nil
  end
  pass = function(edge, time, origin)
    if edge == "press" then accept(time) end
    to_toggle(edge, time, origin)
  end
  if options.exact then pass = exact(gesture, pass, keep) end
  if options.within then pass = within(options, gesture, pass, keep) end
  if options.hold then pass = hold(options, gesture, pass, keep) end
  gesture.feed = (options.taps or options.exact) and taps(options, gesture, pass, keep) or pass
  return gesture
end
