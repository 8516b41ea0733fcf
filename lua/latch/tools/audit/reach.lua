-- The rules "unreachable", "stranded", "chord", "analog" and "hold": what some players cannot do.
-- What a player has chosen is no barrier to them, so the declaration must have a barrier too.
local cells = require "latch.player.cells"
local devices = require "latch.device.devices"
local options = require "latch.action.options"
local tables = require "latch.base.tables"

local reach = {}

reach.FAMILIES = { "keyboard", "pads", "touch", "joysticks" }
local WITH = {
  keyboard = "from the keyboard",
  pads = "on a pad",
  touch = "by touch",
  joysticks = "on a joystick",
}
local FIRST_DEVICES = { keyboard = "keyboard", pads = "pad1", touch = "touch", joysticks = "joy1" }
local RARE_PARTS = " pad:paddle pad:misc pad:touchpad pad:swipe gyro:aim "
local TOOL_KEYS = tables.set { "key:printscreen", "key:grave", "key:scrolllock" }
-- Every desktop's Sticky Keys can hold these for a player.
local STICKY = tables.set { "ctrl", "shift", "alt", "gui" }
local AIMS = tables.set { "delta", "pointer" }
local LONGEST_HOLD_SECONDS, MOST_SINGLE_FINDINGS = 5, 3

---@param source latch.Source?
---@return string? modifier that it is
local function sticky(source)
  local name = source and source.name:match "^key:[lr]?(%l+)$"
  return STICKY[name] and name or nil
end

---The bindings that lead to a lane, on the player's devices of one family. The gyro is a pad's.
---@param audit latch.Audit
---@param action latch.Action
---@param setup latch.Setup
---@param lane integer
---@param family string? nil for any
---@return latch.Binding[]
local function ways_to(audit, action, setup, lane, family)
  local ways = {}
  for _, chord in ipairs(cells.leading_to(action, setup, lane)) do
    local fits = devices.hear(audit.state.devices, chord)
    for place = 1, family and #chord.modifiers + 1 or 0 do
      local own = (chord.modifiers[place] or chord.trigger).family
      fits = fits and (own == "gyro" and "pads" or own) == family
    end
    ways[#ways + 1] = fits and chord or nil
  end
  return ways
end

---The first of some bindings, if there are any and all pass a test.
---@param bindings latch.Binding[]
---@param test fun(chord: latch.Binding): any
---@return latch.Binding?
local function only(bindings, test)
  for _, chord in ipairs(bindings) do
    if not test(chord) then return nil end
  end
  return bindings[1]
end

---Why a binding of the right family does not do, if it does not.
---@param action latch.Action
---@param setup latch.Setup
---@param lane integer
---@param chord latch.Binding
---@return string?
local function drawback(action, setup, lane, chord)
  for place = 1, #chord.modifiers + 1 do
    local part = (chord.modifiers[place] or chord.trigger).base:gsub("%d$", "")
    local is_rare = RARE_PARTS:find(" " .. part .. " ", 1, true)
    if is_rare and cells.place(cells.leading_to(action, action.declared, lane), chord) then
      return ": many pads have no " .. chord.text
    end
  end
  if chord.trigger.nature == "position" then return nil end
  local factor = AIMS[action.type] and not chord.trigger.is_delta and "rate" or "scale"
  if action.type ~= "button" and options.get(setup, factor, chord.trigger.prefix) == 0 then
    return (": its %s is 0"):format(factor)
  end
end

---Why a family cannot reach a lane, or nil if it can. It is "" if it has no binding at all.
---@param audit latch.Audit
---@param action latch.Action
---@param setup latch.Setup
---@param lane integer
---@param family string
---@return string?
local function obstacle(audit, action, setup, lane, family)
  local problem = "" ---@type string?
  for _, chord in ipairs(ways_to(audit, action, setup, lane, family)) do
    problem = problem and drawback(action, setup, lane, chord)
  end
  return problem
end

---Whether an action is one for developers and for the desktop, such as a screenshot or a console:
---it is declared on keys that are kept for those, or as a shortcut such as Alt+Enter.
---@param action latch.Action
---@return any
local function is_tool(action)
  return action.type == "button"
    and only(action.declared.lanes[0], function(chord)
      local name, modifier = chord.trigger.name, sticky(chord.modifiers[1])
      local is_shortcut = modifier and modifier ~= "shift" and chord.trigger.prefix ~= "mouse"
      return TOOL_KEYS[name] or name:find "^key:f%d+$" or is_shortcut
    end)
end

---Adds what a family should reach of an action, and does not. It should reach what it was declared
---to, and if it must be enough, also what any other was declared to.
---@param lacks { name: string, action: latch.Action, cause: string }[]
---@param audit latch.Audit
---@param action latch.Action
---@param family string
---@param must_be_enough boolean?
---@return boolean reaches_some
local function add_lacks(lacks, audit, action, family, must_be_enough)
  local own, reaches_some = {}, false
  for lane = math.min(#action.directions, 1), #action.directions do
    local cause = obstacle(audit, action, audit.state.setups[action], lane, family)
    local is_needed = must_be_enough and cells.leading_to(action, action.declared, lane)[1]
    local is_wanted = is_needed and not is_tool(action)
      or not obstacle(audit, action, action.declared, lane, family)
    if cause and is_wanted then
      own[#own + 1] = { name = cells.row_name(action, lane), action = action, cause = cause }
    end
    reaches_some = reaches_some or not cause
  end
  if own[1] and not reaches_some then
    own = { { name = action.name, action = action, cause = own[1].cause } }
  end
  for _, lack in ipairs(own) do
    lacks[#lacks + 1] = lack
  end
  return reaches_some
end

---@param audit latch.Audit
---@param context latch.Context? nil for the base
---@param actions latch.Action[]
---@param family string
---@param must_be_enough boolean?
local function audit_layer(audit, context, actions, family, must_be_enough)
  local lacks, reaches_some = {}, false
  for _, action in ipairs(actions) do
    reaches_some = add_lacks(lacks, audit, action, family, must_be_enough) or reaches_some
  end
  for name in pairs(context and context.keeps or {}) do
    reaches_some = reaches_some
      or add_lacks({}, audit, audit.state.map.targets[name].action, family)
  end
  local is_blocked = context and devices.is_in(FIRST_DEVICES[family], context.blocks)
  if context and is_blocked and lacks[1] and not reaches_some then
    local message = 'the context "%s" hides what is below it, and nothing in it can be reached %s'
    return audit:find("stranded", lacks[1].action.name, message, context.name, WITH[family])
  end
  -- A text field is for whoever has a keyboard, as long as others are not shut in it.
  if must_be_enough and context and context.text and family ~= "keyboard" then
    return audit_layer(audit, nil, actions, family, false)
  end
  if #lacks > MOST_SINGLE_FINDINGS then
    local names = tables.map(lacks, function(lack)
      return lack.name
    end)
    local message = "%s cannot be reached %s"
    return audit:find("unreachable", names[1], message, table.concat(names, ", "), WITH[family])
  end
  for _, lack in ipairs(lacks) do
    local message = "%s cannot be reached %s%s"
    audit:find("unreachable", lack.name, message, lack.name, WITH[family], lack.cause)
  end
end

---The keyboard and the pads, as far as they are heard and the game has bound them. If that leaves
---a player with nothing at all, whatever is heard. A few zones or a wheel are often an addition to
---a game, and not meant to be enough for it.
---@param audit latch.Audit
---@return table<string, true?>
local function usual_families(audit)
  local bound = {}
  for _, action in ipairs(audit.actions) do
    for lane = 0, is_tool(action) and -1 or #action.directions do
      for _, chord in ipairs(ways_to(audit, action, action.declared, lane)) do
        bound[chord.trigger.family] = true
      end
    end
  end
  for device in pairs(next(bound) == nil and audit.state.devices or {}) do
    bound[device:find "^pad" and "pads" or device] = true
  end
  return { keyboard = bound.keyboard, pads = bound.pads }
end

---@param chord latch.Binding
---@return boolean
local function takes_two_at_once(chord)
  for _, modifier in ipairs(chord.modifiers) do
    if not sticky(modifier) then return true end
  end
  return false
end

---A trigger or a pedal can be pressed like a button.
---@param chord latch.Binding
---@return any
local function is_stick(chord)
  return chord.trigger.nature == "analog" and (chord.trigger.part or chord.trigger.form == "vector")
end

---A binding that passes a test, if a lane has no other kind, and was declared with none.
---@param audit latch.Audit
---@param action latch.Action
---@param family string?
---@param test fun(chord: latch.Binding): any
---@return latch.Binding?
local function imposed(audit, action, family, test)
  for lane = math.min(#action.directions, 1), #action.directions do
    local chord = only(ways_to(audit, action, audit.state.setups[action], lane, family), test)
    if chord and only(ways_to(audit, action, action.declared, lane, family), test) then
      return chord
    end
  end
end

---@param audit latch.Audit
---@param action latch.Action
---@param enough table<string, true?> the families that must each be enough
local function audit_barriers(audit, action, enough)
  local name, seconds = action.name, options.get(audit.state.setups[action], "hold")
  if seconds > LONGEST_HOLD_SECONDS then
    local message = "%s has to be held for %.14g s, which not every player can do"
    audit:find("hold", name, message, name, seconds)
  end
  for _, family in ipairs(reach.FAMILIES) do
    local chord = enough[family] and imposed(audit, action, family, takes_two_at_once)
    local message = "%s can be reached %s only by a chord, %s, which not every player can press"
    if chord then audit:find("chord", name, message, name, WITH[family], chord.text) end
  end
  local stick = not AIMS[action.type] and imposed(audit, action, nil, is_stick)
  local message = "%s has only analog sources, such as %s: give it keys or buttons too"
  if stick then audit:find("analog", name, message, name, stick.text) end
end

---@param audit latch.Audit
---@param families string[]? that must each be enough, if the script has said which
function reach.audit(audit, families)
  local contexts, layers = audit.state.map.contexts, {}
  local enough = families and tables.set(families) or usual_families(audit)
  for _, action in ipairs(audit.actions) do
    layers[action.context] = layers[action.context] or {}
    table.insert(layers[action.context], action)
  end
  for _, family in ipairs(families or reach.FAMILIES) do
    for number = 0, #contexts do
      audit_layer(audit, contexts[number], layers[number] or {}, family, enough[family])
    end
  end
  for _, action in ipairs(audit.actions) do
    audit_barriers(audit, action, enough)
  end
end

return reach
