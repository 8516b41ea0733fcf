-- Puts into words what the core has noted about an action's latest press.
local core = require "latch.core"
local declaration = require "latch.action.declaration"
local sources = require "latch.source.sources"
local tables = require "latch.base.tables"

---@alias latch.Reason
---| ("pressed"|"none"|"hidden"|"chord"|"withheld"|"captured")
---| ("device"|"held"|"weak"|"gesture"|"expired")

---@class latch.Why
---@field reason latch.Reason
---@field source? string nil for what was injected
---@field device? string
---@field time? number when it went down, as `input:time` counts
---@field by? string the context, action or option that kept it, or "seats" or "menu"

-- For each outcome of src/core/action/fate.h: the reason, the sentence, and what `by` is.
local OUTCOMES = {
  PRESSED = { "pressed", "$went, and pressed $name" },
  EXPIRED = { "expired", "$went, but was $got s old at the next take, which allows $needed" },
  DROPPED = { "hidden", '$went, but the context "$by" hid $name before a step saw it', "context" },
  ALREADY_DOWN = { "held", "$went, but $name was down already" },
  FEW_TAPS = { "gesture", "$went as tap number $got; $name needs $needed", "taps" },
  HOLDING = { "gesture", "$label has been held for $age s; $name needs $limit", "timer" },
  LET_GO = { "gesture", "$label was held for $got s; $name needs $limit", "timer" },
  INTERRUPTED = { "gesture", "$went, but was cancelled after $got s", "timer" },
  WAITING = { "gesture", "$went; $name counts only after $needed s with no further tap", "exact" },
  UNMOVED = { "gesture", "$went, but has not moved the $needed units that $name needs", "drag" },
  CLICKING = { "gesture", "$went, and $name waits for it to come up", "click" },
  STRAYED = { "gesture", "$went, but moved over the $needed units that $name allows", "click" },
  TOGGLED_OFF = { "gesture", "$went, and switched $name off", "toggle" },
  COOLING = { "gesture", "$went, $got s after the last press; $name waits $needed", "cooldown" },
  FOUND = { "held", "$label was down before it could count for $name, and must be pressed anew" },
  WEAK = { "weak", "$label moved $age s ago, and reached $got; $name needs $needed" },
  OUTDONE = { "chord", "$went, but a chord of $by took it from $name", "action" },
  NO_MODIFIER = { "chord", "$went, but $name needs $modifier held with it" },
  MUTED = { "hidden", "$went, but $by was down, which switches $name off", "action" },
  HIDDEN = { "hidden", '$went, but the context "$by" hides $name', "context" },
  HIDDEN_BY_MENU = { "hidden", "$went, but an open menu hides $name", "menu" },
  NOT_PUSHED = {
    "hidden",
    '$went, but the context "$by", which has $name, was not pushed',
    "context",
  },
  WITHHELD = { "withheld", "$went, but $device was withheld" },
  CAPTURED = { "captured", "$went, but a capture was listening" },
  JOINED = { "captured", "$went, but it was kept for joining a seat", "seats" },
  OTHER_DEVICE = { "device", "$went on $device, which was not this player's" },
}

---It rounds down, so that what fell short never reads as enough.
local function shortened(number)
  return ("%.14g"):format(math.floor(number * 1000 + 1e-6) / 1000)
end

local function name_of(map, kind, number)
  if kind == "context" then return map.contexts[number].name end
  if kind == "action" then return map.actions[number + 1].name end
  if kind == "timer" then return number == 1 and "within" or "hold" end
  return kind
end

local function label_of(controls, source, device)
  if not source then return "What was injected" end
  return controls:label(source.name, device:find "^pad" and device or nil)
end

---@param map latch.Map
---@param fate table
---@return string
---@return latch.Why
local function put_into_words(map, fate)
  local name, outcome, device, by = fate.name, fate.outcome, fate.device, fate.by
  if not outcome then
    return ("Nothing that is bound to %s has been pressed"):format(name), { reason = "none" }
  end
  if by == 0 and OUTCOMES[outcome][3] == "context" then outcome = "HIDDEN_BY_MENU" end
  local reason, sentence, kind = OUTCOMES[outcome][1], OUTCOMES[outcome][2], OUTCOMES[outcome][3]
  local source = sources.numbered(fate.id, map.zones)
  local words = {
    name = name,
    label = fate.label,
    device = device,
    by = name_of(map, kind, by),
    age = ("%.2f"):format(fate.age),
    got = shortened(fate.got),
    needed = shortened(fate.needed),
  }
  local is_place = source and source.nature == "position"
  words.went = ("%s %s %s s ago"):format(
    words.label,
    is_place and "moved" or "went down",
    words.age
  )
  if is_place and reason == "pressed" then sentence = "$went, and placed $name" end
  words.limit = words.by == "within" and "less than " .. words.needed or words.needed
  words.modifier = fate.modifier
  return (sentence:gsub("%$(%l+)", words)),
    {
      reason = reason,
      source = source and source.name,
      device = device,
      time = fate.time,
      by = words.by,
    }
end

---@class latch.Controls
local Controls = {}

---What became of the latest press of anything that an action is bound to.
---@param name string
---@return string sentence
---@return latch.Why
function Controls:why(name)
  local state = core.state(self, core.classes.controls)
  local map, latest = state.map, state.whys
  local own = latest[declaration.target(map, name).name] or { fate = { name = name } }
  local fate = own.fate
  fate.outcome, fate.id, fate.device, fate.time, fate.age, fate.by, fate.got, fate.needed =
    core.fate(self, name)
  if fate.outcome then
    local sentence = OUTCOMES[fate.outcome][2]
    if not (sentence:find "%$went" or sentence:find "%$age") then fate.age = 0 end
    fate.label = label_of(self, sources.numbered(fate.id, map.zones), fate.device)
    fate.modifier = fate.outcome == "NO_MODIFIER"
      and label_of(self, sources.numbered(fate.by, map.zones), fate.device)
  end
  local told = tables.reuse(own.told, fate)
  if told ~= own.told then
    own.sentence, own.truth = put_into_words(map, fate)
  end
  latest[name], own.told, own.given = own, told, tables.reuse(own.given, own.truth)
  return own.sentence, own.given
end

return Controls
