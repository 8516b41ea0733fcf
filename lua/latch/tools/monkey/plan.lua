-- The options of `latch.monkey`.
local binding = require "latch.source.binding"
local check = require "latch.base.check"
local core = require "latch.core"
local suggest = require "latch.base.suggest"
local tables = require "latch.base.tables"

---@alias latch.Trouble "hitch"|"focus"|"unplug"|"battery"|"flurry"|"resize"|"layout"|"stray"

---@class latch.MonkeyOptions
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
---@class (private) latch.MonkeyPlan
---@field latch latch
---@field new function
---@field update function
---@field state function
---@field timeline function
---@field rates number[]
---@field seed integer
---@field runs integer
---@field seconds number
---@field patience number
---@field input table
---@field recording string?
---@field note string? the recording's
---@field also string[]
---@field avoided_sources string[]
---@field avoided_names string[]
---@field without table<latch.Trouble, true>
---@field step_seconds number
---@field max_steps integer
---@field polls boolean whether `update` polls
---@field plays integer
---@field names_met table<string, any> of the actions that the game has declared
---@field sources_met table<string, true> those of `also` and `avoid` that the game has
---@field has_compared boolean

local plan = {}

local OPTIONS = {
  new = check.NONE,
  update = check.NONE,
  state = check.NONE,
  rates = check.NONE,
  seed = 1,
  runs = 20,
  seconds = 30,
  input = {},
  also = {},
  avoid = {},
  without = {},
  recording = check.NONE,
  timeline = check.NONE,
  patience = 30,
}
local ONLY_FOR_SEEDS = { "seed", "runs", "seconds", "also", "avoid", "without" }
local TROUBLES = { "hitch", "focus", "unplug", "battery", "flurry", "resize", "layout", "stray" }
local GREATEST_SEED, MOST_RUNS, LONGEST_SECONDS = 2 ^ 40, 1e6, 3600
local MOST_SOURCES, MOST_RATES, HIGHEST_RATE, USUAL_MAX_STEPS = 512, 16, 100000, 8

---Sets the options of the game's inputs, and what follows from them.
---@param self latch.MonkeyPlan
---@param options latch.Options
function plan.set_input(self, options)
  local input = self.latch.fake(options)
  local hz = core.hz(input)
  input:close()
  self.input, self.step_seconds, self.max_steps =
    options, 1 / hz, options.max_steps or USUAL_MAX_STEPS
  local slowest = hz / self.max_steps
  self.rates = self.rates or { hz, hz * 12 / 5, self.max_steps > 1 and hz / 2 or nil }
  for _, rate in ipairs(self.rates) do
    if check.number(rate, "each of rates", 0, HIGHEST_RATE) < slowest then
      local expected = ("at least hz / max_steps, %.14g, below which time is dropped"):format(
        slowest
      )
      core.raise(check.problem("each of rates", expected, rate))
    end
  end
end

---@param given table
local function check_callbacks(given)
  check.type(given.new, "new", "function")
  check.type(given.update, "update", "function")
  for _, name in ipairs { "state", "timeline" } do
    if given[name] ~= nil then check.type(given[name], name, "function") end
  end
  for _, name in ipairs { "rates", "timeline" } do
    if given[name] ~= nil and not given.state then
      core.raise(name .. " needs a state to compare")
    end
  end
end

---@param given table
local function check_origin(given)
  if given.recording ~= nil then check.type(given.recording, "recording", "string") end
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
end

---Only the game can tell whether it has a zone.
---@param written any
---@return string
local function check_source(written)
  local has_zone = type(written) == "string" and written:find "touch:"
  return has_zone and written or check.must(binding.parse(written)).text
end

---@param self latch.MonkeyPlan
---@param avoid any
local function sort_avoided(self, avoid)
  self.avoided_sources, self.avoided_names = {}, {}
  for _, name in ipairs(check.list(avoid, "avoid", MOST_SOURCES)) do
    if check.type(name, "each of avoid", "string"):find(":", 1, true) then
      table.insert(self.avoided_sources, check_source(name))
    else
      table.insert(self.avoided_names, name)
    end
  end
end

---What `also` or `avoid` names, and no run has met.
---@param self latch.MonkeyPlan
---@return string? problem
function plan.unmet(self)
  for _, name in ipairs(self.avoided_names) do
    if not self.names_met[name] then
      return "avoid: " .. suggest.unknown("action", name, self.names_met)
    end
  end
  for _, list in ipairs { self.also, self.avoided_sources } do
    for _, written in ipairs(list) do
      if not self.sources_met[written] then
        return "the game has no source " .. suggest.quote(written)
      end
    end
  end
end

---@param latch latch
---@param given any
---@return latch.MonkeyPlan
function plan.check(latch, given)
  if given == latch then core.raise "call latch's own functions with a dot, as in latch.monkey" end
  local self = check.options(check.type(given, "options", "table"), "monkey", OPTIONS)
  check_callbacks(given)
  check.type(self.input, "input", "table")
  check_origin(given)
  self.seed = check.integer(self.seed, "seed", 0, GREATEST_SEED)
  self.runs = check.integer(self.runs, "runs", 1, MOST_RUNS)
  check.number(self.seconds, "seconds", 0.001, LONGEST_SECONDS)
  check.number(self.patience, "patience", 0, math.huge)
  self.also = tables.map(check.list(self.also, "also", MOST_SOURCES), check_source)
  sort_avoided(self, self.avoid)
  self.without =
    tables.set(tables.map(check.list(self.without, "without", MOST_SOURCES), function(name)
      return TROUBLES[check.must(check.choice(name, "each of without", TROUBLES))]
    end))
  if self.rates ~= nil then self.rates = check.list(self.rates, "rates", MOST_RATES) end
  if self.rates and not self.rates[1] then core.raise "rates must list a frame rate" end
  self.latch, self.polls, self.plays, self.has_compared = latch, false, 0, false
  self.names_met, self.sources_met = {}, {}
  if not self.recording then plan.set_input(self, self.input) end
  return self
end

return plan
