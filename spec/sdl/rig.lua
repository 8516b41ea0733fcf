-- What the specs on real SDL share. They run on the X server that spec/run starts.
local desktop = require "spec_desktop"
local host = require "spec_host"
local latch = require "latch"

local DEADLINE_SECONDS = 20

-- X keycodes, which name places as latch's keys do.
local KEYCODES = {
  q = 24,
  w = 25,
  e = 26,
  t = 28,
  p = 33,
  leftbracket = 34,
  a = 38,
  lshift = 50,
  slash = 61,
  space = 65,
  backspace = 22,
  escape = 9,
  one = 10,
  seven = 16,
  lctrl = 37,
  s = 39,
  v = 55,
  lalt = 64,
  capslock = 66,
  f9 = 75,
  ralt = 108,
}

local rig = {}

local clean_ups = {}

-- Has `clean_up` called after the running spec, the last one first.
function rig.afterwards(clean_up)
  clean_ups[#clean_ups + 1] = clean_up
end

function rig.clean_up()
  while #clean_ups > 0 do
    table.remove(clean_ups)()
  end
  host.quit()
end

local function kept(input, problem)
  assert(input, problem)
  rig.afterwards(function()
    input:close()
  end)
  return input
end

function rig.open(options)
  return kept(latch.open(options or {}))
end

function rig.attach(options)
  return kept(latch.attach(options or {}))
end

-- A path that is gone after the spec, to a file that holds `text`.
function rig.file(text)
  local path = os.tmpname()
  local file = assert(io.open(path, "wb"))
  assert(file:write(text))
  file:close()
  rig.afterwards(function()
    os.remove(path)
  end)
  return path
end

-- Runs a shell command that must succeed, and gives all that it printed.
function rig.run(command)
  local pipe = assert(io.popen(command .. " 2>&1"))
  local output = pipe:read "a"
  assert(pipe:close(), command .. " failed:\n" .. output)
  return output
end

-- Runs a program that is not ours, and so is not for a sanitizer to judge or another SDL to serve.
function rig.tool(command)
  return rig.run("env -u LD_PRELOAD -u LD_LIBRARY_PATH " .. command)
end

-- Runs Lua source in a process that has no display.
function rig.without_display(source)
  return rig.run("env -u DISPLAY -u SDL_VIDEODRIVER XDG_RUNTIME_DIR=/ lua5.4 " .. rig.file(source))
end

function rig.eventually(what, condition, seconds)
  local deadline = desktop.now() + (seconds or DEADLINE_SECONDS)
  while not condition() do
    assert(desktop.now() < deadline, "gave up waiting for " .. what)
    host.sleep(0.002)
  end
end

local EDGES = { press = "+", release = "-", cancel = "!" }

-- Lists the edges among events: "+key:a" is a press, "-key:a" a release, "!key:a" a cancel.
function rig.edges_of(events)
  local edges = {}
  for _, event in ipairs(events) do
    if EDGES[event.kind] then edges[#edges + 1] = EDGES[event.kind] .. event.source end
  end
  return edges
end

function rig.text_of(events)
  local pieces = {}
  for _, event in ipairs(events) do
    if event.kind == "text" then pieces[#pieces + 1] = event.text end
  end
  return table.concat(pieces)
end

-- Starts a frame and lists its edges.
function rig.edges(input)
  input:poll()
  return rig.edges_of(rig.listed(input))
end

-- The frame's events, or those of one kind.
function rig.listed(input, kind)
  local events = {}
  for event in input:events() do
    if event.kind == kind or not kind then events[#events + 1] = event end
  end
  return events
end

-- The user of the X server. What they do is ready to be pumped by the time that a call returns.
local User = {}
User.__index = User

function rig.user()
  local user = setmetatable({ desktop = desktop.connect(), held = {} }, User)
  user:xdotool "mousemove 1200 1000"
  rig.afterwards(function()
    user.window = nil
    for release in pairs(user.held) do
      user:xdotool(release)
    end
  end)
  return user
end

function User:sync()
  if self.window then self.id = desktop.sync(self.window) end
end

-- WINDOW stands for the window that is being used.
function User:xdotool(commands)
  local output = rig.tool("xdotool " .. commands:gsub("WINDOW", tostring(self.id)))
  self:sync()
  return output
end

-- Takes edges such as "+w -w +1": keys by place, and mouse buttons by X11's numbers.
function User:play(edges)
  local commands = {}
  for sign, name in edges:gmatch "([+-])(%w+)" do
    local pattern = KEYCODES[name] and ("key%%s %02d"):format(KEYCODES[name]) or "mouse%s " .. name
    self.held[pattern:format "up"] = sign == "+" or nil
    commands[#commands + 1] = pattern:format(sign == "+" and "down" or "up")
  end
  self:xdotool(table.concat(commands, " "))
end

-- Unlike `play`, it works in whichever layout is in use.
function User:tap(key)
  self.desktop:tap(KEYCODES[key])
  self:sync()
end

function User:point(x, y)
  self:xdotool(("mousemove --window WINDOW -- %d %d"):format(x, y))
end

function User:look_away()
  self.desktop:take_focus()
  self:sync()
end

function User:come_back()
  self:xdotool "windowfocus WINDOW"
end

-- Waits for another process's window, and gives it the focus.
function User:focus_on(title)
  -- A search fails if any window goes during it.
  local search = "sh -c \"xdotool search --onlyvisible --name '^%s$' || true\""
  rig.eventually("the window " .. title, function()
    self.id = tonumber(rig.tool(search:format(title)):match "^(%d+)\n")
    return self.id
  end)
  self:come_back()
end

function User:use(window)
  self.window = window
  self:sync()
  self:come_back()
end

-- Waits for a change of focus, which SDL puts off for a while after a change of display mode.
function rig.await_focus(input, focused, pump)
  local edges = {}
  rig.eventually("focus", function()
    if pump then pump() end
    for _, edge in ipairs(rig.edges(input)) do
      edges[#edges + 1] = edge
    end
    return input:focused() == focused
  end)
  return edges
end

-- Opens an input with a focused window of 640 by 360, and gives the edges seen on the way too.
function User:open(options)
  options = options or {}
  options.window = { title = "Spec", width = 640, height = 360 }
  local input = rig.open(options)
  self:use(select(3, input:window()))
  return input, rig.await_focus(input, true)
end

return rig
