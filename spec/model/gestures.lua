-- The model's gestures: three stages, each of which passes edges on to the next.
-- A stage is a function of an edge ("press", "carry", "release", "cancel", or "time" when only time
-- has passed), its time in milliseconds, and where it came from.

local function milliseconds(seconds)
  return math.floor(seconds * 1000 + 0.5)
end

local function taps(options, pass)
  local count, last, is_down = 0, -math.huge, false
  return function(edge, time, origin)
    if edge == "press" then
      count = time - last <= milliseconds(options.gap or 0.3) and count + 1 or 1
      last, is_down = time, count == options.taps
      if is_down then
        count = 0
        pass(edge, time, origin)
      end
    elseif edge ~= "release" or is_down then
      if edge == "cancel" then count = 0 end
      pass(edge, time, origin)
    end
  end
end

local function hold(options, pass)
  local due, first, first_origin, is_down = nil, nil, nil, false
  return function(edge, time, origin)
    if edge == "press" or edge == "carry" then
      due, first, first_origin = time + milliseconds(options.hold), edge, origin
    elseif edge == "time" then
      if due and due <= time then
        pass(first, due, first_origin)
        due, is_down = nil, true
      end
    else
      if is_down or edge == "cancel" then pass(edge, time, origin) end
      due, is_down = nil, false
    end
  end
end

local function within(options, pass)
  local since = -math.huge
  return function(edge, time, origin)
    if edge == "press" then
      since = time
    elseif edge == "release" and time - since < milliseconds(options.within) then
      pass("press", time, origin)
      pass("release", time, origin)
    elseif edge == "cancel" then
      pass(edge, time, origin)
    end
  end
end

local function toggle(_, pass)
  local is_on = false
  return function(edge, time, origin)
    if edge == "press" or edge == "carry" and not is_on then
      is_on = not is_on
      pass(is_on and edge or "release", time, origin)
    end
  end
end

--- The first stage of an action's gestures; the last one calls `pass`.
return function(options, pass)
  if options.toggle then pass = toggle(options, pass) end
  if options.within then pass = within(options, pass) end
  if options.hold then pass = hold(options, pass) end
  if options.taps then pass = taps(options, pass) end
  return pass
end
