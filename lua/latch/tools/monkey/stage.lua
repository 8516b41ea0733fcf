-- One new game on one new input, and the calls that have been made on it.
local core = require "latch.core"
local script = require "latch.tools.monkey.script"

---@class (private) latch.Failure
---@field message string
---@field signature string the same for failures of one cause
---@field script latch.Script as far as it was played
---@field frames integer? that were begun
---@field rates number[]? the frame rates that it takes, in the place of the script's own frames

---@class (private) latch.Stage
---@field plan latch.MonkeyPlan
---@field input latch.Input
---@field methods table<string, function> the input's own, where calls can be watched
---@field present table<string, any> what calls can be made on, by its name in the script
---@field script latch.Script
---@field frames integer
---@field game any
---@field is_in_game boolean? whether one of the game's functions is running
local Stage = {}
Stage.__index = Stage

local stage = {}

local unpack = script.unpack
local THIS_FILE = debug.getinfo(1, "S").short_src
local PLAYS_FRAMES = { run = true, advance = true, hold = true, drag = true }
-- Lua's collector lags behind a loop that makes inputs.
local PLAYS_BETWEEN_COLLECTIONS = 200

---Plays a frame of the game.
function Stage:update()
  self.frames = self.frames + 1
  if not self.plan.polls then self.input:poll() end
  self.is_in_game = true
  self.plan.update(self.game)
  self.is_in_game = false
end

---Makes the game, whose frames the fake then plays.
---@param rate number?
function Stage:start(rate)
  self.is_in_game, self.script.rate = true, rate
  self.game = self.plan.new(self.input, unpack { self.plan.note })
  self.is_in_game = false
  if not self.present.fake then return end
  self.present.fake:frames(function()
    self:update()
  end, rate)
end

---Makes a call. One that the fake refuses, as on a pad that is gone, is left out of the script.
---@param call latch.Call
function Stage:call(call)
  local present, is_plugging = self.present, script.PLUGS[call.name] == true
  if is_plugging ~= (present[call.on] == nil) then return end
  local subject = present[call.on] or present.fake
  table.insert(self.script, call)
  if PLAYS_FRAMES[call.name] then return subject[call.name](subject, unpack(call)) end
  local worked, result = pcall(subject[call.name], subject, unpack(call))
  if not worked then return table.remove(self.script) end
  if is_plugging or call.name == "unplug" then present[call.on] = result end
end

---An error is told from others by its place, or else by its words.
---@param problem any
---@return table
local function describe(problem)
  local message, calls = tostring(problem), debug.traceback("", 2)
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
---@return latch.Script played
function stage.play(plan, direct, input)
  local self = setmetatable({ plan = plan, present = {}, script = {}, frames = 0 }, Stage)
  if not input then
    input, self.present.fake = plan.latch.fake(plan.input)
  end
  self.input, self.present.input = input, input
  self.methods = core.state(input, core.classes.input).methods
  local worked, failure = xpcall(function()
    direct(self)
  end, describe)
  local is_open = pcall(input.time, input)
  input:close()
  plan.plays = plan.plays + 1
  if plan.plays % PLAYS_BETWEEN_COLLECTIONS == 0 then collectgarbage() end
  if worked or not (self.is_in_game or is_open) then return nil, self.script end
  if type(failure) ~= "table" then error(failure, 0) end -- out of memory, with no handler called
  if not self.is_in_game then error(failure.message, 0) end
  failure.script, failure.frames = self.script, self.frames
  return failure, self.script
end

---Plays a script on a new game.
---@param plan latch.MonkeyPlan
---@param calls latch.Script
---@return latch.Failure?
function stage.replay(plan, calls)
  local failure = stage.play(plan, function(self)
    self:start(calls.rate)
    for _, call in ipairs(calls) do
      self:call(call)
    end
  end)
  return failure
end

---Notes in the plan whether the game's update calls `poll` itself.
---@param plan latch.MonkeyPlan
function stage.find_polling(plan)
  stage.play(plan, function(self)
    local poll = self.methods.poll
    self:start()
    function self.methods.poll(input)
      plan.polls = plan.polls or self.is_in_game
      return poll(input)
    end
    self.present.fake:run()
  end)
end

return stage
