-- The corrected results that are kept out of the games. Each has a name, and says whether a move
-- would meet it in the present situation.
local shaping = require "spec.model.shaping"
local sources = require "spec.model.sources"
local tablex = require "pl.tablex"

local keepers = {}

local function keep_out(name, meets)
  table.insert(keepers, { name = name, meets = meets })
end

local function is_midway(level, options)
  return shaping.is_past(level, true, options) and not shaping.is_past(level, false, options)
end

local function is_axis_midway(axis, options)
  local device = { is_live = true, raw = { [axis.base] = axis.raw } }
  for _, atom in ipairs(sources.analog_atoms(axis.base).flat) do
    local level = shaping.level(atom, shaping.past_dead_zone(device, atom, options))
    if is_midway(level, options) then return true end
  end
  return false
end

local function has_pull_midway(action, move, axes)
  for _, given in ipairs { action.options, action:options_after(move) } do
    local options = shaping.views(given).own
    for _, axis in pairs(axes) do
      if is_axis_midway(axis, options) and action:uses(axis.base, move) then return true end
    end
    for _, injected in pairs(move[1] ~= "move" and action.injected or {}) do
      local x, y = math.abs(injected[1]), math.abs(injected[2])
      if
        is_midway(x, options)
        or is_midway(y, options)
        or is_midway(shaping.length(x, y), options)
      then
        return true
      end
    end
  end
  return false
end

-- A capture can end at any event, so nothing gets midway while one runs.
keep_out(
  "a call took a pull between the release and the press point for held",
  function(present, move)
    return present:any(function(action)
      if move[1] == "move" then
        local axis = { base = move[3], raw = { move[4], move[5] or 0 } }
        return present:is_capturing() and has_pull_midway(action, move, { axis })
      end
      return present:may_show(action, move) and has_pull_midway(action, move, present.polled_axes)
        or move[1] == "capture" and has_pull_midway(action, move, present.unpolled_axes)
    end)
  end
)

--- The sticks of an action whose snapback may be watching, other than the one that a move is of.
local function has_busy_stick(present, action, move)
  local seconds = action.options.snapback or action:options_after(move).snapback
  for key, axis in pairs(seconds and present.axes or {}) do
    local is_busy = axis.raw[1] ~= 0
      or axis.raw[2] ~= 0
      or axis.time + seconds * 1000 >= present.frame_time * 1000
    local is_other = move[1] ~= "move" or key ~= move[2] .. move[3]
    if is_busy and is_other and key:find "stick" and action:uses(axis.base, move) then
      return true
    end
  end
  return false
end

keep_out("snapback watched one stick, and forgot it at a change", function(present, move)
  return present:any(function(action)
    local is_met = action:is_changed_by(move)
      or move[1] == "move" and move[3]:find "stick" and action:uses(move[3], move)
    return is_met and has_busy_stick(present, action, move)
  end)
end)

--- Whether a trigger could be held: a key or button that is, or an axis that is off its rest.
local function is_held(present, trigger)
  local base = trigger:gsub("nav", "leftstick"):match "^[^.]*"
  for _, axis in pairs(present.polled_axes) do
    if axis.base == base and (axis.raw[1] ~= 0 or axis.raw[2] ~= 0) then return true end
  end
  return present.held[trigger]
end

local function is_analog(trigger)
  return trigger:find "stick" or trigger:find "trigger" or trigger:find "nav"
end

local function may_meet(first, second)
  if first:match "^[^.]*" == second:match "^[^.]*" then return true end
  local is_wide = (first .. second):find ":any"
    or (first .. second):find "char:"
    or (first .. second):find ":nav"
    or (first .. second):find "key:[lr]?shift.*shift"
    or (first .. second):find "ctrl.*ctrl"
  return is_wide
    and first:gsub("^char", "key"):match "^%a+" == second:gsub("^char", "key"):match "^%a+"
end

--- Whether a player has a chord whose trigger is held, and could be this one.
local function has_held_chord(present, number, trigger)
  return present:any(function(action)
    for _, binding in ipairs(action.number == number and action:bindings() or {}) do
      if binding[2][1] and may_meet(binding[1], trigger) and is_held(present, binding[1]) then
        return true
      end
    end
  end)
end

keep_out(
  "a change, or the end of a withhold or capture, gave out again what was held",
  function(present, move)
    local is_filter = move[1] == "withhold" or move[1] == "capture" or move[1] == "cancel"
    local is_blocked = move[1] ~= "withhold" and present.withheld[1]
      or (move[1] == "withhold" or not is_filter) and present:is_capturing()
    return present:any(function(action)
      local is_changed = action:is_changed_by(move)
      for _, binding in ipairs((is_changed or is_filter) and action:bindings() or {}) do
        local trigger = binding[1]
        if (is_changed or is_analog(trigger)) and is_held(present, trigger) then
          if
            is_blocked and is_analog(trigger) or has_held_chord(present, action.number, trigger)
          then
            return true
          end
        end
      end
    end)
  end
)

--- Whether a move can hide some of an action's sources and not all, by a layer or what that binds.
local function may_hide_some(present, action, move)
  if move[2] ~= action.number then return false end
  if move[1] ~= "push" then return present:changes_a_layer(move) end
  local blocks = present:blocks(action.number, move[3])
  return blocks == "bound" or type(blocks) == "table"
end

--- A stick can press a vector and none of its directions, and such a press was no source's.
local function has_unclear_origins(action)
  local first = next(action.origins)
  return first
    and (next(action.origins, first) or first:find "stick" and action.declared.type == "vector")
end

local function loses_always(action, move)
  return action.options.always and not action:options_after(move).always and action.player:context()
end

-- Where only presses that a step has seen are at stake, the layer comes, and `take` is left out.
keep_out(
  "the latest press decided what a layer dropped, and `always` going off dropped nothing",
  function(present, move)
    return present:any(function(action)
      if move[1] == "take" then
        return action.is_in_doubt
          and move[2] == action.number
          and move[3]:match "^[^.]*" == action.name
      end
      local is_mixed = has_unclear_origins(action) and may_hide_some(present, action, move)
      if not (is_mixed or loses_always(action, move)) then return false end
      if action.is_waiting or action.is_injected then return true end
      action.is_in_doubt = true
    end)
  end
)

--- Whether a move could put down what a chord of the game has as a modifier.
local function presses_modifier(present, move)
  if move[1] ~= "press" and move[1] ~= "move" then return false end
  local either_side = move[3]:gsub(":[lr]([sc][ht][ir])", ":%1")
  return present.script:find(move[3] .. "+", 1, true)
    or present.script:find(either_side .. "+", 1, true)
end

local function is_listed(devices, device)
  return tablex.find(devices, device) or device:find "^pad" and tablex.find(devices, "pads")
end

keep_out("a modifier that was withheld or captured made chords", function(present, move)
  if presses_modifier(present, move) then
    return present:is_capturing() or is_listed(present.withheld, move[2])
  end
  if move[1] ~= "withhold" and move[1] ~= "capture" then return false end
  for _, event in ipairs(present.unpolled) do
    if
      presses_modifier(present, event) and (move[1] == "capture" or is_listed(move[2], event[2]))
    then
      return true
    end
  end
end)

keep_out("the same viewport again moved later positions into the next step", function(present, move)
  return move[1] == "viewport" and tablex.deepcompare(move[2], present.viewport)
end)

keep_out("a toggle with `carry` ended with a context", function(present, move)
  return present:any(function(action)
    local options = action:options_after(move)
    local may_be_on = action.is_waiting or action.is_injected or action.player:down(action.name)
    local may_hide = move[1] == "push" or move[1] == "pop" or present:changes_a_layer(move)
    return options.toggle
      and options.carry
      and may_be_on
      and (may_hide or action:is_changed_by(move))
      and move[2] == action.number
  end)
end)

keep_out("`conflicts` reported a tap beside a longer hold", function(present, move)
  local function has(option)
    return present:any(function(action)
      return action.number == move[2] and action.options[option]
    end)
  end
  return move[1] == "try" and move[3] == "conflicts" and has "within" and has "hold"
end)

keep_out("a pad's labels changed once it was unplugged", function(present, move)
  return move[1] == "try" and move[3] == "label" and present:may_prompt_otherwise(move[2])
end)

return keepers
