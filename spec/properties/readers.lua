-- Everything in a scenario that can be asked about: each action and direction, and device sources.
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
local VECTORS = { dpad = true, nav = true, leftstick = true, wheel = true, motion = true }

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

--- A list of { label, reader, name, is_delta }, with `player` and `target`, or with `device`.
function readers.subjects(scenario, stage)
  local subjects = {}
  local function add(subject, owner)
    subject.label = subject.name .. " of " .. owner
    subjects[#subjects + 1] = setmetatable(subject, Subject)
  end
  for player, reader in ipairs(stage.players) do
    for _, target in ipairs(scenario.targets[player]) do
      -- A scenario that has been cut down has lost some of its actions.
      if pcall(reader.down, reader, target.name) then
        local subject = { reader = reader, name = target.name, player = player, target = target }
        subject.is_vector = pcall(reader.vector, reader, target.name)
        subject.is_delta = target.kind:find "delta" ~= nil
        add(subject, "player " .. player)
      end
    end
  end
  for _, device in ipairs(DEVICES) do
    local reader = stage.input[device[1]] or stage.input.pads[1]
    for _, name in ipairs(device[2]) do
      local subject =
        { reader = reader, name = name, device = device[1], is_vector = VECTORS[name] }
      subject.is_delta = name == "wheel" or name == "motion"
      add(subject, device[1])
    end
  end
  return subjects
end

return readers
