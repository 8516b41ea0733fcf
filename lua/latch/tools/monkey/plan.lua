-- The options of `latch.monkey`.
local binding = require "latch.source.binding"
local check = require "latch.base.check"
local core = require "latch.core"
local suggest = require "latch.base.suggest"
local tables = require "latch.base.tables"

---@alias latch.Trouble "hitch"|"focus"|"unplug"|"battery"|"flurry"|"resize"|"layout"|"stray"

---@class latch.MonkeyOptions: latch.Strict
---@field new fun(input: latch.Input, note: string?): any makes a new game on this input
---@field update fun(game: any) plays one frame, with or without its `poll`
---@field state? fun(game: any): ... what must be the same after each step at every frame rate
---@field rates? number[] the frame rates to compare; `hz`, 2.4 times that, and half of it
---@field seed? integer of the first run; 1
---@field runs? integer 20
---@field seconds? number of play in each run; 30
---@field input? latch.Options for `latch.fake`
---@field also? string[] sources that the game reads from the devices themselves
---@field avoid? string[] actions and sources that are never pressed
---@field without? latch.Trouble[] troubles that are left out
---@field recording? string the path of a recording to play instead
---@field timeline? fun(fake: latch.Fake, input: latch.Input) makes the input to compare instead
---@field patience? number seconds of processor time for shrinking; 30

---The options as they were checked, and what the monkey learns on its way.
---@class (private) latch.MonkeyPlan: latch.MonkeyOptions
---@field latch latch
---@field without table<latch.Trouble, true>
---@field note string? the recording's
---@field hz number
---@field max_steps integer
---@field polls boolean? whether `update` polls
---@field plays integer
---@field names table<string, latch.Target> the actions that the game has declared
---@field zones latch.ZoneSources that it has had
---@field has_compared boolean?

local plan = {}

local ONLY_FOR_SEEDS = { "seed", "runs", "seconds", "also", "avoid", "without" }
local TROUBLES = { "hitch", "focus", "unplug", "battery", "flurry", "resize", "layout", "stray" }
local GREATEST_SEED, MOST_RUNS, LONGEST_SECONDS = 2 ^ 40, 1e6, 3600
local LONGEST_LIST, MOST_RATES, HIGHEST_RATE, USUAL_MAX_STEPS = 512, 16, 100000, 8
local OPTIONS = {
  new = check.rule(nil, check.type, "function"),
  update = check.rule(nil, check.type, "function"),
  state = check.rule(check.NONE, check.type, "function"),
  rates = check.rule(check.NONE, check.list, MOST_RATES),
  seed = check.rule(1, check.integer, 0, GREATEST_SEED),
  runs = check.rule(20, check.integer, 1, MOST_RUNS),
  seconds = check.rule(30, check.number, 0.001, LONGEST_SECONDS),
  input = check.rule({}, check.type, "table"),
  also = check.rule({}, check.list, LONGEST_LIST, check.type, "string"),
  avoid = check.rule({}, check.list, LONGEST_LIST, check.type, "string"),
  without = check.rule({}, check.list, LONGEST_LIST, check.choice, TROUBLES),
  recording = check.rule(check.NONE, check.type, "string"),
  timeline = check.rule(check.NONE, check.type, "function"),
  patience = check.rule(30, check.number, 0, math.huge),
}

---Sets the options of the game's inputs, and what follows from them.
---@param self latch.MonkeyPlan
---@param options latch.Options
function plan.set_input(self, options)
  local input = self.latch.fake(options)
  local hz, max_steps = core.hz(input), options.max_steps or USUAL_MAX_STEPS
  input:close()
  self.input, self.hz, self.max_steps = options, hz, max_steps
  self.rates = self.rates or { hz, hz * 12 / 5, max_steps > 1 and hz / 2 or nil }
  local enough = ("at least hz / max_steps, %.14g, below which time is dropped"):format(
    hz / max_steps
  )
  for _, rate in ipairs(self.rates) do
    local is_slow = check.number(rate, "each of rates", 0, HIGHEST_RATE) < hz / max_steps
    if is_slow then core.raise(check.problem("each of rates", enough, rate)) end
  end
end

---Only the game can tell whether it has an action or a zone, so those are checked after the runs.
---@param self latch.MonkeyPlan
---@param has_played boolean
function plan.check_names(self, has_played)
  for _, option in ipairs { "also", "avoid" } do
    for _, name in ipairs(self[option]) do
      if name:find ":" or option == "also" then
        if has_played or not name:find "touch:" then binding.check(name, self.zones) end
      elseif has_played and not self.names[name] then
        core.raise("avoid: " .. suggest.unknown("action", name, self.names))
      end
    end
  end
end

---Refuses the options that do not go together.
---@param given table
local function check_origin(given)
  if given.recording and given.timeline then
    core.raise "give a recording or a timeline, not both"
  end
  local origin = given.recording and "recording" or given.timeline and "timeline"
  for _, name in ipairs(origin and ONLY_FOR_SEEDS or {}) do
    if given[name] ~= nil then core.raise(("%s has no meaning with a %s"):format(name, origin)) end
  end
  for name in pairs(given.recording and given.input or {}) do
    if name ~= "files" then core.raise "a recording has its own input options: give only files" end
  end
  for _, name in ipairs(given.state and {} or { "rates", "timeline" }) do
    if given[name] then core.raise(name .. " needs a state to compare") end
  end
end

---@param latch latch
---@param given any
---@return latch.MonkeyPlan
function plan.check(latch, given)
  if given == latch then core.raise "call latch's own functions with a dot, as in latch.monkey" end
  local self = check.options(check.type(given, "options", "table"), "monkey", OPTIONS)
  check_origin(given)
  if self.rates and not self.rates[1] then core.raise "rates must list a frame rate" end
  self.latch, self.without, self.plays = latch, tables.set(self.without), 0
  self.names, self.zones = {}, {}
  plan.check_names(self, false)
  if not self.recording then plan.set_input(self, self.input) end
  return self
end

return plan
