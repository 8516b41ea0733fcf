-- No action is pressed without a press of one of its own sources, made while it was visible.
--
-- Each event that could press an action earns it credit, and each press spends some. What is not
-- spent lapses with the frame, unless a timer or a release is still to bring the press.
local readers = require "spec.properties.readers"
local stage = require "spec.properties.stage"
local tablex = require "pl.tablex"
local verdict = require "spec.properties.verdict"

local DIRECTIONS = { "negative", "positive", "left", "right", "up", "down" }
local FAMILIES = { pad = "pads", joy = "joysticks" }
local ALIASES = {
  ["key:lshift"] = "key:shift",
  ["key:rshift"] = "key:shift",
  ["key:w"] = "char:w",
  ["key:a"] = "char:w",
  ["pad:leftstick"] = "pad:nav",
  ["pad:dpad"] = "pad:nav",
}

local function lists(devices, device)
  for _, name in ipairs(devices) do
    if name == device or name == FAMILIES[device:match "^%a+"] then return true end
  end
  return false
end

--- Which zone a finger works is left to the model, and so is a joystick's model.
local function trigger_of(binding)
  local prefix = binding:match "^.*%f[%a](%a+:)"
  return prefix .. (prefix == "touch:" and "any" or binding:match "[^+:/]*$")
end

--- The triggers of a direction, with its action's list part, or all those of an action.
local function triggers_of(player, target)
  local triggers = {}
  local function add(name)
    for _, binding in ipairs(player:bindings(name)) do
      triggers[trigger_of(binding):match "^[^.]*"] = true
    end
  end
  add(target.action)
  for _, direction in ipairs(DIRECTIONS) do
    local name = target.action .. "." .. direction
    local counts = target.name == name or target.name == target.action
    if counts and pcall(player.down, player, name) then add(name) end
  end
  return triggers
end

--- The device and source of an event that can press something, and how many times it can. An axis
--- of a joystick has three readings, and a finger can press two directions.
local function cause_of(move)
  if move[1] == "press" or move[1] == "move" then
    return move[2], move[3]:match "^[^.]*", move[3]:find "axis" and 3 or 1
  end
  if move[1] == "wheel" then return "mouse", "mouse:wheel", math.ceil(math.abs(move[3])) end
  if move[1] == "finger" then return "touch", "touch:any", 2 end
end

--- Whether a layer binds exactly this key or button, with no chord.
local function binds(player, context, source)
  for name in pairs(context.actions or {}) do
    for _, binding in ipairs(player:bindings(name)) do
      if
        binding == source
        and not (source:find "stick" or source:find "dpad" or source:find "^touch")
      then
        return true
      end
    end
  end
  return false
end

local function is_always(subject)
  return subject.reader:get(subject.target.action, "always")
end

local function is_visible(subject, seat, device, source)
  local is_above = subject.target.context == nil
  for _, name in ipairs(seat.stack) do
    local context = seat.contexts[name]
    local is_exempt = is_always(subject) or tablex.find(context.keeps or {}, subject.target.action)
    local blocks = is_above and not is_exempt and (context.blocks or "all")
    if blocks == "all" or type(blocks) == "table" and lists(blocks, device) then return false end
    if blocks == "bound" and source and binds(subject.reader, context, source) then return false end
    is_above = is_above or name == subject.target.context
  end
  return is_above and (device == "script" or lists(seat.devices, device))
end

local function note_script(state, move)
  local verb, seat = move[1], state.seats[move[2]]
  if verb == "withhold" then state.withheld = move[2] end
  if verb == "assign" then seat.devices = move[3] end
  if verb == "push" then table.insert(seat.stack, move[3]) end
  for depth, name in ipairs(verb == "pop" and seat.stack or {}) do
    if name == move[3] then table.remove(seat.stack, depth) end
  end
  for _, subject in ipairs(seat and verb ~= "take" and state.subjects or {}) do
    if subject.player == move[2] and subject.target.action == tostring(move[3]):match "^[^.]*" then
      subject.triggers = triggers_of(subject.reader, subject.target)
      local is_injected = verb == "inject" and is_visible(subject, seat, "script")
      if is_injected then subject.credit = subject.credit + 1 end
    end
  end
end

local function note_event(state, move)
  if move[1] == "focus" then state.is_focused = move[2] end
  local device, source, count = cause_of(move)
  if not device then return end
  if not (state.is_focused or state.background and device:find "%d$") then return end
  for _, subject in ipairs(state.subjects) do
    local triggers = subject.triggers
    local is_own = triggers[source]
      or triggers[ALIASES[source]]
      or triggers[source:match "^%a+:" .. "any"]
    local is_kept = lists(state.withheld, device) and not is_always(subject)
    if
      is_own
      and not is_kept
      and is_visible(subject, state.seats[subject.player], device, source)
    then
      subject.credit = subject.credit + count
    end
  end
end

--- An axis or vector is down by its length, which letting go of the opposite key also changes.
local function is_button(subject)
  return subject.target and subject.target.kind == "button"
end

local function may_wait(subject)
  local player, action = subject.reader, subject.target.action
  if player:get(action, "exact") or action == "click" or action == "drag" then return true end
  return player:get(action, "hold")
      + player:get(action, "within")
      + player:get(action, "pad.snapback")
      + player:get(action, "touch.snapback")
      + player:get(action, "joy.snapback")
    > 0
end

--- Its presses are a timer's, which the model checks.
local function has_turbo(subject)
  return subject.reader:get(subject.target.action, "turbo") > 0
end

local function settle(state)
  for _, subject in ipairs(state.subjects) do
    local presses = has_turbo(subject) and 0 or subject:ask "press_count"
    if presses > subject.credit then verdict.fail("%s is pressed with no cause", subject.label) end
    subject.credit = subject.credit > 0 and may_wait(subject) and subject.credit - presses or 0
    state.presses = state.presses + presses
  end
end

--- Gives the number of presses that it accounted for.
return function(scenario)
  local state = { seats = {}, subjects = {}, withheld = {}, is_focused = true, presses = 0 }
  local observer, unpolled = {}, {}
  state.background = scenario.options.background
  for player, declaration in ipairs(scenario.declarations) do
    local devices = declaration.devices or scenario.scope.all_devices
    state.seats[player] = { stack = {}, contexts = declaration.contexts, devices = devices }
  end

  function observer.start(played)
    for _, subject in ipairs(readers.subjects(scenario, played)) do
      if is_button(subject) then
        subject.credit, subject.triggers = 0, triggers_of(subject.reader, subject.target)
        table.insert(state.subjects, subject)
      end
    end
  end

  function observer.moved(move)
    if stage.is_event(move) then return table.insert(unpolled, move) end
    if move[1] ~= "wait" then note_script(state, move) end
  end

  function observer.ticked(clock)
    if clock == "step" then return end
    for _, move in ipairs(unpolled) do
      note_event(state, move)
    end
    unpolled = {}
    settle(state)
  end

  stage.play(scenario, observer)
  return state.presses
end
