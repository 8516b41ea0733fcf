-- A run is a list of entries, each of which is one line of a spec. No entry changes once it is in
-- a finished run, so runs share them.

---Either time passes, or a call is made. The list part has the call's arguments.
---@class (private) latch.Entry
---@field [integer] any
---@field seconds number? that pass, before each frame if there are any
---@field frames integer?
---@field call string? the name of a method
---@field on latch.Subject? whose method; for a call that plugs, what it gives

---"fake", "input", or a pad or joystick such as "pad2". Its number need not be its slot.
---@alias (private) latch.Subject string

local runs = {}

runs.PLUGS = { plug = true, plug_joystick = true }

---@param seconds number
---@param frames integer
---@return latch.Entry
function runs.time(seconds, frames)
  return { seconds = seconds, frames = frames }
end

---@param on latch.Subject
---@param call string
---@param ... any
---@return latch.Entry
function runs.call(on, call, ...)
  return { on = on, call = call, ... }
end

---@param entry latch.Entry
---@return number seconds
function runs.length(entry)
  return entry.call and 0 or entry.seconds * math.max(entry.frames, 1)
end

---Whether a call can be made: a pad must be plugged in for all but its plugging.
---@param entry latch.Entry
---@param present table<latch.Subject, any>
---@return boolean
function runs.is_possible(entry, present)
  return (present[entry.on] == nil) == (runs.PLUGS[entry.call] == true)
end

---One entry that passes the time of two, if there is such.
---@param first latch.Entry?
---@param second latch.Entry
---@return latch.Entry?
local function joined(first, second)
  if not first or first.call then return nil end
  if first.frames == 0 and second.frames <= 1 then
    return runs.time(first.seconds + second.seconds, second.frames)
  end
  local is_alike = first.seconds == second.seconds and first.frames > 0 and second.frames > 0
  return is_alike and runs.time(first.seconds, first.frames + second.frames) or nil
end

---A run without the calls that cannot be made, and with its times joined.
---@param run latch.Entry[]
---@return latch.Entry[]
function runs.tidy(run)
  local tidy, present = {}, { fake = true, input = true }
  for _, entry in ipairs(run) do
    if not entry.call then
      local both = joined(tidy[#tidy], entry)
      tidy[#tidy + (both and 0 or 1)] = both or entry
    elseif runs.is_possible(entry, present) then
      tidy[#tidy + 1], present[entry.on] = entry, entry.call ~= "unplug" or nil
    end
  end
  return tidy
end

---The same calls at the same times, with no frames.
---@param run latch.Entry[]
---@return latch.Entry[]
function runs.without_frames(run)
  local bare = {}
  for place, entry in ipairs(run) do
    bare[place] = entry.call and entry or runs.time(runs.length(entry), 0)
  end
  return runs.tidy(bare)
end

return runs
