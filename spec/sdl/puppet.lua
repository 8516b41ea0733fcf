-- Drives puppet/main.lua, a game in another process, frame by frame.
local quote = require("pl.utils").quote_arg
local rig = require "spec.sdl.rig"
local scratch = require "spec.support.scratch"
local tablex = require "pl.tablex"

local puppet = {
  IN_LOVE = "love spec/sdl/puppet",
  IN_LUA = "lua5.4 spec/sdl/puppet/main.lua",
}

local Puppet = {}
Puppet.__index = Puppet

-- Starts the process. It has no input until `start`.
function puppet.launch(command)
  local folder = scratch.new()
  local commands = quote(folder.path "commands")
  folder.shell "mkfifo commands"
  local line = "XDG_DATA_HOME=%s exec timeout 300 env %s <%s 2>&1"
  local game = setmetatable({}, Puppet)
  game.results = assert(io.popen(line:format(quote(folder.path ""), command, commands)))
  -- Through `cat`, whose end of the pipe no later process inherits.
  game.commands = assert(io.popen("exec cat >" .. commands, "w"))
  rig.afterwards(function()
    game.commands:close()
    game.results:close()
    folder.remove()
  end)
  return game
end

-- `options` is Lua source.
function Puppet:start(options)
  self:run(("start(%s)"):format(options or "{}"))
  return self
end

-- Runs Lua source there, in which `input` is its input, and gives the results.
function Puppet:run(source)
  self.commands:write(source:gsub("\n", " "), "\n"):flush()
  local printed = {}
  for line in self.results:lines() do
    local results = line:match "^puppet: (.*)"
    if results then
      results = assert(load("return " .. results))()
      assert(results[1], results[2])
      return table.unpack(results, 2, math.max(table.unpack(tablex.keys(results))))
    end
    printed[#printed + 1] = line
  end
  error("the puppet has ended:\n" .. table.concat(printed, "\n"))
end

function Puppet:get(expression)
  return self:run("return " .. expression)
end

-- Runs frames until the condition holds, and gives their events. The condition is an expression
-- there, or a function here that is given the events so far.
function Puppet:await(what, condition)
  local events = {}
  rig.eventually(what, function()
    tablex.insertvalues(events, self:get "frame()")
    if type(condition) == "string" then return self:get(condition) end
    return condition(events)
  end)
  return events
end

function Puppet:await_focus(focused)
  return rig.edges_of(self:await("focus", "input:focused() == " .. tostring(focused)))
end

-- Gives the events of all that the user has done so far. It knows the end by a tap of F9, which
-- takes the same way and is left out.
function Puppet:events(user)
  user:play "+f9 -f9"
  local events = self:await("F9", function(events)
    return tablex.find(rig.edges_of(events), "-key:f9")
  end)
  return tablex.filter(events, function(event)
    return event.source ~= "key:f9"
  end)
end

function Puppet:edges(user)
  return rig.edges_of(self:events(user))
end

return puppet
