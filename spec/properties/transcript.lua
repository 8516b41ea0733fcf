-- Every answer that a scenario gets, in order, to compare with those of another run.
local readers = require "spec.properties.readers"
local stage = require "spec.properties.stage"
local tablex = require "pl.tablex"
local verdict = require "spec.properties.verdict"
local words = require "spec.support.words"
local written = require "spec.support.written"

local transcript = {}

local QUERIES = words "down press_count release_count cancelled duration repeated"
local QUERIES_OF_DEVICES = {
  keyboard = words "text composition",
  mouse = words "position moved inside mode",
  touch = words "fingers pinch",
  pad1 = words "connected name kind",
  pad2 = words "connected name kind",
}
local QUERIES_OF_KITS = {
  { "joy1", words "connected name model", kit = "joysticks" },
  { "pad1", words "fingers battery calibration", kit = "aiming" },
}
local NOTATIONS = words "[4]6P 236P 26K 66 44 P+K 2P 8K P"

local Scribe = {}
Scribe.__index = Scribe

--- Notes one answer, with the query that gave it and what that was about.
function Scribe:note(query, about, ...)
  local value = select("#", ...) > 1 and { n = select("#", ...), ... } or ...
  local count = self.count + 1
  self.count, self.queries[count], self.abouts[count], self.values[count] =
    count, query, about, value
end

function Scribe:ask(reader, about, query, ...)
  self:note(query, about, reader[query](reader, ...))
end

--- `reader` is the subject's own or its track, whose numpad is noted beside that of the Controls.
function Scribe:ask_subject(reader, about, subject)
  for _, query in ipairs(QUERIES) do
    self:ask(reader, about, query, subject.name)
  end
  self:ask(reader, about, subject.is_vector and "vector" or "value", subject.name)
  if subject.target and subject.target.kind == "vector" then
    self:note("numpad", about, reader:numpad(subject.name), subject.reader:numpad(subject.name))
  end
end

function Scribe:list(reader, about)
  local events = {}
  for event in reader:events() do
    events[#events + 1] = event
  end
  self:note("events", about .. " in a " .. self.clock, events)
  self:ask(reader, about, "dropped")
end

function Scribe:ask_input(input)
  for _, query in ipairs { "time", "alpha", "focused", "window" } do
    self:ask(input, "the input", query)
  end
  self:list(input, "the input")
  for _, device in ipairs { "keyboard", "mouse", "touch", "pad1", "pad2" } do
    for _, query in ipairs(QUERIES_OF_DEVICES[device]) do
      self:ask(input:device(device), device, query)
    end
  end
  self:ask(input.pads[2], "pad2", "raw", "leftstick")
  for _, device in ipairs(QUERIES_OF_KITS) do
    for _, query in ipairs(self.scenario.scope.has[device.kit] and device[2] or {}) do
      self:ask(input:device(device[1]), device[1], query)
    end
  end
  for name in tablex.sort(self.scenario.zones or {}) do
    self:ask(input, name, "zone", name)
  end
end

function Scribe:ask_player(number, player)
  local about = "player " .. number
  self:list(player, about)
  self:ask(player, about, "last_device")
  self:ask(player, about, "context")
  self:ask(player, about .. " in a " .. self.clock, "pack")
  local capture = self.stage.captures[number]
  if capture then self:ask(capture, about, "result") end
  if self.clock ~= "step" then return end
  local track, moves = self.tracks[number], self.move_lists[number]
  track:advance(self.observer.packed and self.observer.packed() or player:pack())
  if moves then self:ask(moves, "the track of " .. about, "match", track) end
end

function Scribe:ask_everything()
  self:ask_input(self.stage.input)
  for number, player in ipairs(self.stage.players) do
    self:ask_player(number, player)
  end
  for _, subject in ipairs(self.subjects) do
    self:ask_subject(subject.reader, subject.label, subject)
    if subject.player and self.clock == "step" then
      self:ask_subject(self.tracks[subject.player], "the track's " .. subject.label, subject)
    elseif subject.player then
      self:ask(subject.reader, subject.label, "prompt", subject.name)
    end
    if subject.player and subject.name == subject.target.action then
      self:ask(subject.reader, subject.label, "analog", subject.name)
    end
  end
  for _, seat in ipairs(self.stage.seats and self.stage.seats:list() or {}) do
    self:note("the seat", "number " .. seat.number, seat.device, seat.lost, seat.controls:down "go")
  end
end

--- A list of moves on a player's first vector and buttons, if it has both.
local function move_list(latch, subjects, number)
  local direction, buttons, moves = nil, {}, {}
  for _, subject in ipairs(subjects) do
    local kind = subject.player == number and subject.target.kind
    direction = direction or kind == "vector" and subject.name
    if kind == "button" and not subject.name:find "%." then table.insert(buttons, subject.name) end
  end
  if not (direction and buttons[2]) then return nil end
  for place, notation in ipairs(NOTATIONS) do
    moves[place] = { notation, notation, charge = 0.05 }
  end
  buttons = { P = buttons[1], K = buttons[2] }
  return latch.motion { direction = direction, buttons = buttons, moves = moves }
end

function Scribe:start(scenario, played)
  self.scenario, self.stage, self.subjects = scenario, played, readers.subjects(scenario, played)
  for number, player in ipairs(played.players) do
    self.tracks[number] = player:track()
    self.tracks[number]:advance(player:pack())
    self.move_lists[number] = move_list(played.latch, self.subjects, number)
  end
end

--- Plays a scenario with an observer as stage.lua has them. Its `packed`, if it has one, gives the
--- strings for the tracks. Moves that are marked `is_extra` leave no result.
function transcript.of(scenario, observer)
  local self = setmetatable({ count = 0, queries = {}, abouts = {}, values = {} }, Scribe)
  self.observer, self.tracks, self.move_lists = observer, {}, {}
  local hooks = setmetatable({}, { __index = observer })
  function hooks.start(played)
    self:start(scenario, played)
    if observer.start then observer.start(played) end
  end
  function hooks.moved(move, ...)
    if not (move.is_extra or stage.is_event(move)) then self:note(move[1], "the script", ...) end
    if observer.moved then observer.moved(move, ...) end
  end
  function hooks.ticked(clock, move)
    self.clock = clock
    self:ask_everything()
    if observer.ticked then observer.ticked(clock, move) end
  end
  stage.play(scenario, hooks)
  return self
end

local function is_same(first, second)
  if first == second or type(first) ~= "table" or type(second) ~= "table" then
    return first == second
  end
  for key, value in pairs(first) do
    if not is_same(value, second[key]) then return false end
  end
  for key in pairs(second) do
    if first[key] == nil then return false end
  end
  return true
end
transcript.is_same = is_same

--- Of two listings, the parts from their first difference on.
local function differing(first, second)
  local place = 1
  while first[place] and is_same(first[place], second[place]) do
    place = place + 1
  end
  return { first[place], first[place + 1] }, { second[place], second[place + 1] }
end

--- Fails at the first answer that differs, unless `excuses(query, about, expected, got, time)` says
--- that it may. Gives the number of answers.
function transcript.compare(expected, got, excuses)
  local time
  for index = 1, math.max(expected.count, got.count) do
    local query, about = expected.queries[index], expected.abouts[index]
    local first, second = expected.values[index], got.values[index]
    if query ~= got.queries[index] then
      verdict.fail("after %s, %s stands for %s", time, got.queries[index], query)
    end
    time = query == "time" and first or time
    if not (is_same(first, second) or excuses and excuses(query, about, first, second, time)) then
      if query == "events" then
        first, second = differing(first, second)
      end
      verdict.fail(
        "%s of %s is %s, not %s, at %s",
        query,
        about,
        written(second),
        written(first),
        time
      )
    end
  end
  return expected.count
end

return transcript
