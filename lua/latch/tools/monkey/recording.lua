-- A player's recording: playing it as it is, and making a run of it.
local check = require "latch.base.check"
local core = require "latch.core"
local files = require "latch.base.files"
local plans = require "latch.tools.monkey.plan"
local scribes = require "latch.tools.monkey.scribe"
local stage = require "latch.tools.monkey.stage"

---@class (private) latch.Recording
---@field contents string
---@field frames integer
---@field start_ns number when the fake's clock is 0: the end of a step
---@field files latch.Files?

local recordings = {}

local MOST_BYTES, MOST_ENTRIES, NANOSECONDS = 256 * 1024 * 1024, 1000000, 1e9
local USUAL = { hz = 60, max_steps = 8, debounce = 0, background = false }

---Reads the plan's recording, and gives the plan its note and its input's options.
---@param plan latch.MonkeyPlan
---@return latch.Recording
function recordings.open(plan)
  local path, system = assert(plan.recording), plan.input.files
  local input, note = plan.latch.replay(path, { files = system })
  check.must(input, not input and note or nil):close()
  local contents = check.must(files.read(system or false, path, MOST_BYTES + 1)) --[[@as string]]
  if #contents > MOST_BYTES then
    core.raise(path .. ": the monkey takes recordings of up to 256 MiB")
  end
  local frames, options = 0, { files = system }
  local function listen(kind, _, _, _, is_found, width, height)
    if kind == "frame" then frames = frames + 1 end
    if kind == core.event_kinds.RESIZE and is_found and frames == 0 then
      options.window = scribes.window(width, height)
    end
  end
  local start_ns, hz, max_steps, debounce, background = core.transcribe(contents, listen)
  for name, value in pairs {
    hz = hz,
    max_steps = max_steps,
    debounce = debounce,
    background = background,
  } do
    if value ~= USUAL[name] then options[name] = value end
  end
  plan.note = note ~= "" and note or nil
  plans.set_input(plan, options)
  start_ns = math.floor(math.floor(start_ns / NANOSECONDS * hz) / hz * NANOSECONDS + 0.5)
  return { contents = contents, frames = frames, start_ns = start_ns, files = system }
end

---@param plan latch.MonkeyPlan
---@param recording latch.Recording
---@return latch.Failure?
function recordings.replay(plan, recording)
  local input = assert(plan.latch.replay(plan.recording, { files = recording.files }))
  return (
    stage.play(plan, function(on)
      on:start()
      for _ = 1, recording.frames do
        on:update()
      end
    end, input)
  )
end

---The calls that do to a fake what the recording's first frames hold.
---@param recording latch.Recording
---@param frames integer? by default all
---@param merges_motion boolean whether the mouse moves at most once between two other events
---@return latch.Entry[]?
---@return string? problem
function recordings.run(recording, frames, merges_motion)
  local scribe = scribes.new(recording.start_ns, merges_motion)
  core.transcribe(recording.contents, function(...)
    if #scribe.run > MOST_ENTRIES then return true end
    -- The last frame's clipboard comes after it.
    if scribe.frames == frames and ... ~= "clipboard" then return true end
    scribe:hear(...)
  end)
  if #scribe.run <= MOST_ENTRIES then return scribe.run end
  return nil, "The recording is too long to play on fakes: the limit is 1,000,000 lines."
end

return recordings
