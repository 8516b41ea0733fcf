-- Runs examples as programs, on the X server that spec/run starts.
local quote = require("pl.utils").quote_arg
local rig = require "spec.sdl.rig"
local scratch = require "spec.support.scratch"

-- Drawing in software spares the specs a GL driver, and the window being made again for one.
local ENVIRONMENT = "XDG_DATA_HOME=. SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0"
local BUILD_AND_START_SECONDS = 120

local Process = {}
Process.__index = Process

--- Starts `command`, in which ROOT is the checkout, in `process.folder`: a new and empty one.
local function start(command)
  local folder = scratch.new()
  local root = quote(os.getenv "LATCH_ROOT")
  local line = "cd %s; echo $$; exec timeout 300 env %s %s >output 2>&1"
  command = command:gsub("ROOT", (root:gsub("%%", "%%%%")))
  folder.write("output", "")
  local pipe = assert(io.popen(line:format(quote(folder.path ""), ENVIRONMENT, command)))
  local process = setmetatable({ folder = folder, pipe = pipe, id = pipe:read "l" }, Process)
  rig.afterwards(function()
    if not process.status then os.execute("kill " .. process.id .. " 2>/dev/null") end
    process:finish()
    folder.remove()
  end)
  return process
end

function Process:output()
  return self.folder.read "output"
end

--- Waits for it to end, and gives its exit status and all that it printed.
function Process:finish()
  self.status = self.status or select(3, self.pipe:close())
  return self.status, self:output()
end

--- Waits until it has printed a pattern, by default once.
function Process:await(pattern, times)
  rig.eventually(pattern, function()
    return select(2, self:output():gsub(pattern, "")) >= (times or 1)
  end)
end

--- Waits for an example's window, and gives it to the user with the focus.
local function focus(user, name)
  -- A search also fails when any window goes during it, and LÖVE makes one only to try OpenGL.
  local search = "xdotool search --onlyvisible --name '^latch: %s$' || sleep 0.1"
  rig.eventually("the window of " .. name, function()
    user.id = tonumber(rig.tool("sh -c " .. quote(search:format(name))):match "^(%d+)\n")
    return user.id
  end, BUILD_AND_START_SECONDS)
  user:come_back()
end

return { start = start, focus = focus }
