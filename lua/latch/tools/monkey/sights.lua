-- What the monkey can see of a game: its Controls, their present bindings, its seats, its zones
-- and its viewport.
local binding = require "latch.source.binding"
local core = require "latch.core"
local sources = require "latch.source.sources"
local tables = require "latch.base.tables"

---@class (private) latch.Sights
---@field input latch.Input
---@field plan latch.MonkeyPlan
---@field made latch.Controls[]
---@field also latch.Binding[] those of the option, but for zones that the game has not named yet
---@field avoided latch.Binding[] likewise
---@field viewport table? as the game last gave it
local Sights = {}
Sights.__index = Sights

local sights = {}

local NO_ZONES = {}
---What the sources that stand for several are made of. Those of no model outlast any run.
---@type table<string, latch.Source[]>
local members = {}

---@param self latch.Sights
---@param list string[]
---@return latch.Binding[]
local function known_of(self, list)
  local zones, known = self:zones(), {}
  for _, written in ipairs(list) do
    local chord = binding.parse(written, true, zones)
    if chord then
      known[#known + 1], self.plan.sources_met[written] = chord, true
    end
  end
  return known
end

---@param self latch.Sights
local function read_options(self)
  self.also, self.avoided =
    known_of(self, self.plan.also), known_of(self, self.plan.avoided_sources)
end

---Starts to watch a stage, before its game is made.
---@param on latch.Stage
---@return latch.Sights
function sights.watch(on)
  local self = setmetatable({ input = on.input, plan = on.plan, made = {} }, Sights)
  local controls, viewport, zones = on.methods.controls, on.methods.viewport, on.methods.zones
  on.methods.controls = core.guard(function(input, declaration)
    local made = controls(input, declaration)
    self.made[#self.made + 1] = made
    self:meet(core.state(made, core.classes.controls).map)
    return made
  end)
  on.methods.viewport = core.guard(function(input, given)
    viewport(input, given)
    self.viewport = given and tables.copy(given)
  end)
  on.methods.zones = core.guard(function(input, given)
    zones(input, given)
    read_options(self)
  end)
  read_options(self)
  return self
end

---@param map latch.Map
function Sights:meet(map)
  for name in pairs(self.plan.avoided_names[1] and map.targets or {}) do
    self.plan.names_met[name] = true
  end
end

---@return latch.ZoneSources
function Sights:zones()
  return core.state(self.input, core.classes.input).zone_sources
end

---@return any seats false if the game has none
function Sights:seats()
  return core.state(self.input, core.classes.input).seats
end

---The states of the Controls that are open.
---@return latch.ControlsState[]
function Sights:players()
  local list, open, seats = {}, {}, self:seats()
  for _, controls in ipairs(self.made) do
    if core.is_open(controls) then open[#open + 1] = controls end
  end
  self.made = tables.copy(open)
  for _, seat in ipairs(seats and seats:list() or {}) do
    if core.is_open(seat.controls) then open[#open + 1] = seat.controls end
  end
  for place, controls in ipairs(open) do
    list[place] = core.state(controls, core.classes.controls)
  end
  if seats then self:meet(seats.roster.entrants[1].map) end
  return list
end

---The keys, buttons, sticks and so on that can work a source. A character may have no key.
---@param source latch.Source
---@return latch.Source[]
function Sights:workers(source)
  local is_several = source.nature == "group" or source.nature == "any"
  if source.name == "pad:flick" then return { sources.by_name["pad:rightstick"] } end
  if source.character then return { (sources.keystroke(source, self.input)) } end
  if source.prefix == "touch" or not is_several then return { source } end
  if members[source.name] then return members[source.name] end
  local found = {}
  for _, id in ipairs(sources.ids(source)) do
    found[#found + 1] = sources.numbered(id, NO_ZONES, source.model)
  end
  members[source.name] = found
  return found
end

---A stick or a wheel is avoided whole, and a joystick's source on every model.
---@param worker latch.Source
---@return string
local function handle_of(worker)
  local is_apart = worker.nature == "button" and worker.prefix ~= "touch"
  return ((is_apart and worker.name or worker.base):gsub("^joy:%x+/", "joy:"))
end

---@param self latch.Sights
---@return latch.Source[]
local function avoided_sources(self)
  local list = tables.map(self.avoided, function(chord)
    return chord.trigger
  end)
  for _, state in ipairs(self.plan.avoided_names[1] and self:players() or {}) do
    for _, name in ipairs(self.plan.avoided_names) do
      local target = state.map.targets[name]
      for lane, bindings in pairs(target and state.setups[target.action].lanes or {}) do
        local is_meant = target.lane == 0 or lane == 0 or lane == target.lane
        for _, each in ipairs(is_meant and bindings or {}) do
          list[#list + 1] = each.trigger
        end
      end
    end
  end
  return list
end

---Whether the options forbid one of a source's `workers`.
---@param worker latch.Source
---@return boolean
function Sights:is_avoided(worker)
  if not self.avoided[1] and not self.plan.avoided_names[1] then return false end
  local handle = handle_of(worker)
  for _, source in ipairs(avoided_sources(self)) do
    if source.name == "touch:any" and worker.prefix == "touch" then return true end
    for _, other in ipairs(self:workers(source)) do
      -- A stray finger could land in any zone.
      if handle_of(other) == handle or handle == "touch:any" and other.prefix == "touch" then
        return true
      end
    end
  end
  return false
end

---Gives a function from the viewport's units to those of a window. A fake of its own finds it out.
---@param width number
---@param height number
---@return fun(x: number, y: number): number, number
function Sights:to_window(width, height)
  local input, fake = self.plan.latch.fake()
  local function logical(x, y)
    fake:point(x, y)
    input:poll()
    return input.mouse:position()
  end
  if width > 0 then fake:resize(width, height) end
  input:viewport(self.viewport)
  local left, top = logical(0, 0)
  local right, bottom = logical(100, 100)
  input:close()
  return function(x, y)
    return 100 * (x - left) / (right - left), 100 * (y - top) / (bottom - top)
  end
end

return sights
