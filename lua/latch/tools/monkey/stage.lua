-- One new game on one new input. It does for each entry of a run just what that entry's line does.
local core = require "latch.core"
local runs = require "latch.tools.monkey.runs"

---What went wrong in a run.
---@class (private) latch.Failure
---@field message string
---@field signature string the same for failures of one cause
---@field run latch.Entry[] as far as it was played
---@field frames integer? that were begun
---@field rates number[]? the frame rates that it takes, if the run has no frames of its own

---@class (private) latch.Stage
---@field plan latch.MonkeyPlan
---@field input latch.Input
---@field methods table<string, function> the input's own, where calls can be watched
---@field present table<latch.Subject, any>
---@field run latch.Entry[] what has been played
---@field frames integer
---@field game any
---@field is_in_game boolean whether a function of the script is running
local Stage = {}
Stage.__index = Stage

local stage = {}

---@diagnostic disable-next-line: deprecated
local unpack = table.unpack or unpack -- luacheck: ignore 113 143
local THIS_FILE = debug.getinfo(1, "S").short_src
-- Lua's collector lags behind a loop that makes inputs.
local PLAYS_BETWEEN_COLLECTIONS = 200

---Makes the game.
function Stage:start()
  self.is_in_game = true
  if self.plan.note then
    self.game = self.plan.new(self.input, self.plan.note)
  else
    self.game = self.plan.new(self.input)
  end
  self.is_in_game = false
end

function Stage:update()
  self.frames = self.frames + 1
  if not self.plan.polls then self.input:poll() end
  self.is_in_game = true
  self.plan.update(self.game)
  self.is_in_game = false
end

---@param seconds number
function Stage:advance(seconds)
  self.run[#self.run + 1] = runs.time(seconds, 0)
  self.present.fake:advance(seconds)
end

---@param seconds number
function Stage:frame(seconds)
  local last = self.run[#self.run]
  if last and last.seconds == seconds and last.frames > 0 then
    last.frames = last.frames + 1
  else
    self.run[#self.run + 1] = runs.time(seconds, 1)
  end
  self.present.fake:advance(seconds)
  self:update()
end

---Makes a call, if it can be made.
---@param entry latch.Entry
function Stage:call(entry)
  local present = self.present
  if not runs.is_possible(entry, present) then return end
  local subject = present[entry.on] or present.fake
  local plugged = subject[entry.call](subject, unpack(entry))
  self.run[#self.run + 1] = entry
  if runs.PLUGS[entry.call] or entry.call == "unplug" then present[entry.on] = plugged end
end

---@param run latch.Entry[]
function Stage:perform(run)
  for _, entry in ipairs(run) do
    if entry.call then
      self:call(entry)
    elseif entry.frames == 0 then
      self:advance(entry.seconds)
    end
    for _ = 1, entry.frames or 0 do
      self:frame(entry.seconds)
    end
  end
end

---An error is told by its place, or else by its words.
---@param problem any
---@return table
local function describe(problem)
  local message = tostring(problem)
  local calls = debug.traceback("", 2)
  local own = calls:find("\n\t" .. THIS_FILE, 1, true)
  return {
    message = message .. calls:sub(1, own and own - 1),
    signature = message:match "^[^\n]-:%d+:" or message:gsub("0x%x+", ""):gsub("[-%d.]+", ""),
  }
end

---Has `direct` play a game on a new fake, or on `input`. A game that closes its input is over.
---@param plan latch.MonkeyPlan
---@param direct fun(stage: latch.Stage)
---@param input latch.Input?
---@return latch.Failure?
---@return latch.Entry[] run as far as it was played
function stage.play(plan, direct, input)
  local fake
  if not input then
    input, fake = plan.latch.fake(plan.input)
  end
  local self = setmetatable({
    plan = plan,
    input = input,
    methods = core.state(input, core.classes.input).methods,
    present = { fake = fake, input = input },
    run = {},
    frames = 0,
    is_in_game = false,
  }, Stage)
  local worked, failure = xpcall(function()
    direct(self)
  end, describe)
  local is_open = pcall(input.time, input)
  input:close()
  plan.plays = plan.plays + 1
  if plan.plays % PLAYS_BETWEEN_COLLECTIONS == 0 then collectgarbage() end
  if worked or not (self.is_in_game or is_open) then return nil, self.run end
  -- Lua calls no handler when memory has run out.
  if type(failure) ~= "table" then error(failure, 0) end
  if not self.is_in_game then error(failure.message, 0) end
  failure.run, failure.frames = self.run, self.frames
  return failure, self.run
end

---Plays a run on a new game.
---@param plan latch.MonkeyPlan
---@param run latch.Entry[]
---@return latch.Failure?
function stage.replay(plan, run)
  return (stage.play(plan, function(self)
    self:start()
    self:perform(run)
  end))
end

---Whether the game's update calls `poll` itself.
---@param plan latch.MonkeyPlan
---@return boolean
function stage.finds_polling(plan)
  local polls = false
  stage.play(plan, function(self)
    local poll = self.methods.poll
    self:start()
    function self.methods.poll(input)
      polls = polls or self.is_in_game
      return poll(input)
    end
    self:frame(plan.step_seconds)
  end)
  return polls
end

return stage
