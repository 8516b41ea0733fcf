-- Tells the tools of each Controls that is made, be it for a game, a seat or a menu.
local core = require "latch.core"

local players = {}

local new_controls = core.new_controls

---Each is called with the input and its new Controls.
---@type table<string, fun(input: latch.Input, controls: latch.Controls)?> by the tool's name
players.watchers = {}

function core.new_controls(input, ...) ---@diagnostic disable-line: duplicate-set-field
  local controls = new_controls(input, ...)
  for _, watch in pairs(players.watchers) do
    watch(input, controls)
  end
  return controls
end

return players
