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

local function taps(options, pass, keep)
  local count, last, last_place, is_down = 0, -math.huge, nil, false
  return function(edge, time, origin)
    if edge == "press" then
      local is_soon, place = time - last <= milliseconds(options.gap or 0.3), origin.device.place
      count = is_soon and is_near(last_place, place) and count + 1 or 1
      last, last_place, is_down = time, place, count == options.taps
      if is_down then
        count = 0
        pass(edge, time, origin)
      else
        keep "taps"
      end
    elseif edge ~= "release" or is_down then
      if edge == "cancel" then count = 0 end
      pass(edge, time, origin)
    end
  end
end

local function hold(options, pass, keep)
  local due, first, first_origin, is_down = nil, nil, nil, false
  return function(edge, time, origin)
    if edge == "press" or edge == "carry" then
      due, first, first_origin = time + milliseconds(options.hold), edge, origin
      if edge == "press" then keep "hold" end
    elseif edge == "time" then
      if due and due <= time then
        pass("time", due - 0.5)
        pass(first, due, first_origin)
        due, is_down = nil, true
      end
      pass(edge, time)
    else
      if due and first == "press" then keep "hold" end
      if is_down or edge == "cancel" then pass(edge, time, origin) end
      due, is_down = nil, false
    end
  end
end

local function within(options, pass, keep)
  local since
  return function(edge, time, origin)
    if edge == "time" then return pass(edge, time) end
    if edge == "release" and since and time - since < milliseconds(options.within) then
      pass("press", time, origin)
      pass("release", time, origin)
    elseif edge == "press" or since then
      keep "within"
    end
    since = edge == "press" and time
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

local function turbo(options, gesture, pass)
  local half_period, due, is_down = 500 / options.turbo, nil, false
  return function(edge, time, origin)
    if edge == "time" then
      while due and due <= time do
        is_down = not is_down
        pass(is_down and "press" or "release", due, gesture.origin)
        due = due + half_period
      end
      return
    end
    local starts = edge == "press" or edge == "carry"
    if starts or is_down then pass(edge, time, origin) end
    due, is_down = starts and time + half_period or nil, starts
  end
end

--- An action's gestures at rest. `feed` is their first stage and `resume` the toggle, and the last
--- one calls `pass`. `accept` gets the time of each press that comes as far as the toggle, and
--- `keep` the name of a stage that holds one back. Turbo's presses come from the `origin` that the
--- action puts in.
return function(options, pass, accept, keep)
  local gesture = { is_toggled = false }
  if options.turbo then pass = turbo(options, gesture, pass) end
  gesture.resume = options.toggle and toggle(gesture, pass, keep) or pass
  pass = function(edge, time, origin)
    if edge == "press" then accept(time) end
    gesture.resume(edge, time, origin)
  end
  if options.within then pass = within(options, pass, keep) end
  if options.hold then pass = hold(options, pass, keep) end
  gesture.feed = options.taps and taps(options, pass, keep) or pass
  return gesture
end
