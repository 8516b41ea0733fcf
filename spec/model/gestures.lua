-- The model's gestures: stages, each of which passes edges on to the next.
-- A stage is a function of an edge ("press", "carry", "release", "cancel", or "time" when only time
-- has passed), its time in milliseconds, and where it came from.
local shaping = require "spec.model.shaping"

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
      kept.taps = is_soon and is_near(kept.last_place, place) and kept.taps + 1 or 1
      kept.last_tap, kept.last_place, kept.is_tapped = time, place, kept.taps == options.taps
      if kept.is_tapped then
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
        pass("time", kept.hold_due - 0.5)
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

local function toggle(gesture, pass, keep)
  return function(edge, time, origin)
    if edge == "press" or edge == "carry" and not gesture.is_toggled then
      gesture.is_toggled = not gesture.is_toggled
      if not gesture.is_toggled then keep "toggle" end
      pass(gesture.is_toggled and edge or "release", time, origin)
    elseif edge == "time" then
      pass(edge, time)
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

--- An action's gestures at rest. `feed` is their first stage and `resume` the toggle, and the last
--- one calls `pass`. `accept` gets the time of each press that comes as far as the toggle, and
--- `keep` the name of a stage that holds one back. Turbo's presses come from the `origin` that the
--- action puts in. The stages keep all their state in the same table.
return function(options, pass, accept, keep)
  local gesture = { is_toggled = false, taps = 0 }
  if options.turbo then pass = turbo(options, gesture, pass) end
  gesture.resume = options.toggle and toggle(gesture, pass, keep) or pass
  pass = function(edge, time, origin)
    if edge == "press" then accept(time) end
    gesture.resume(edge, time, origin)
  end
  if options.within then pass = within(options, gesture, pass, keep) end
  if options.hold then pass = hold(options, gesture, pass, keep) end
  gesture.feed = options.taps and taps(options, gesture, pass, keep) or pass
  return gesture
end
