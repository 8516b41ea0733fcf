-- Everything in a scenario that can be asked about: each action and direction, and device sources.
local tablex = require "pl.tablex"
local words = require "spec.support.words"

local readers = {}

local PAD = {
  "south",
  "any",
  "dpad",
  "dpad.x",
  "dpad.left",
  "nav",
  "nav.left",
  "leftstick",
  "leftstick.y",
  "leftstick.down",
  "righttrigger",
}
local DEVICES = {
  { "keyboard", { "a", "lshift", "shift", "any" } },
  { "mouse", { "left", "any", "wheel.up", "wheel", "motion" } },
  { "touch", { "any" } },
  { "pad1", PAD },
}
local DEVICES_OF_KITS = {
  { "joy1", words "button1 any hat4 hat4.up axis1 axis1.negative axis1.rising", kit = "joysticks" },
  { "touch", words "a b walk walk.left cross cross.y look", kit = "zones" },
  { "pad1", words "swipe", kit = "aiming" },
}
local DELTAS = tablex.makeset(words "wheel motion look swipe")
local VECTORS = tablex.makeset(words "dpad nav leftstick wheel motion hat4 walk cross look swipe")
local WAYS = words "ways key.ways mouse.ways touch.ways pad.ways joy.ways"

local Subject = {}
Subject.__index = Subject

function Subject:ask(query)
  return self.reader[query](self.reader, self.name)
end

--- Its value or vector, as two numbers.
function Subject:level()
  if self.is_vector then return self:ask "vector" end
  return self:ask "value", 0
end

--- Whether a direction that was tapped in the tick can give it a value.
function Subject:lingers()
  return self.target and self.reader:get(self.target.action, "linger")
end

--- Whether it can go down without a press: by `carry`, by its four ways, or by being found held.
function Subject:may_carry()
  if not self.target then return self.device == "joy1" or self.device == "pad1" end
  for _, option in ipairs(WAYS) do
    if self.reader:get(self.target.action, option) == 4 then return true end
  end
  return self.reader:get(self.target.action, "carry")
end

local function devices_in(scenario)
  local devices = tablex.copy(DEVICES)
  for _, device in ipairs(DEVICES_OF_KITS) do
    if scenario.scope.has[device.kit] then table.insert(devices, device) end
  end
  return devices
end

--- A list of { label, reader, name, is_delta }, with `player` and `target`, or with `device`.
function readers.subjects(scenario, stage)
  local subjects = {}
  local function add(subject, owner)
    subject.label = subject.name .. " of " .. owner
    subjects[#subjects + 1] = setmetatable(subject, Subject)
  end
  for player, reader in ipairs(stage.players) do
    local targets = scenario.targets[player]
    for _, target in ipairs(tablex.insertvalues(tablex.sub(targets), targets.watched or {})) do
      -- A scenario that has been cut down has lost some of its actions.
      if pcall(reader.down, reader, target.name) then
        local subject = { reader = reader, name = target.name, player = player, target = target }
        subject.is_vector = pcall(reader.vector, reader, target.name)
        subject.is_delta = target.kind:find "delta" ~= nil
        add(subject, "player " .. player)
      end
    end
  end
  for _, device in ipairs(devices_in(scenario)) do
    local reader = stage.input:device(device[1])
    for _, name in ipairs(device[2]) do
      local subject =
        { reader = reader, name = name, device = device[1], is_vector = VECTORS[name] }
      subject.is_delta = DELTAS[name]
      add(subject, device[1])
    end
  end
  return subjects
end

return readers
