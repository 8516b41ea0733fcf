-- The `events` listings.
local core = require "latch.core"
local devices = require "latch.device.devices"
local sources = require "latch.source.sources"

---@alias latch.EventKind
---| ("press"|"release"|"cancel"|"repeat"|"move"|"wheel"|"text"|"compose")
---| ("connect"|"disconnect"|"leave"|"focus"|"blur"|"resize"|"layout"|"quit")
---| "battery"

---@class latch.Event
---@field kind latch.EventKind
---@field time number
---@field device string "keyboard", "pad2" and so on, "window", or "script" for what a script did
---@field source string? with its prefix
---@field x number? the pointer as of the event; for touch, the finger
---@field y number?
---@field shift boolean
---@field ctrl boolean
---@field alt boolean
---@field gui boolean
---@field action string? in `controls:events()`
---@field dx number? of the "move" or "wheel" of the mouse or a drag area
---@field dy number?
---@field raw_x number? of the "move" of a stick, trigger or axis
---@field raw_y number?
---@field id integer? of a finger
---@field text string? of "text"
---@field returning boolean? of "connect": whether the pad had this slot before

local events = {}

local function add_details(event, source, first, second)
  if event.kind == "text" then
    event.text = first
  elseif event.kind == "connect" then
    event.returning = second ~= 0
  elseif source and source.is_delta then
    event.dx, event.dy = first, second
  elseif event.kind == "move" and source and source.nature == "analog" then
    event.raw_x, event.raw_y = first, source.form ~= "axis" and second or nil
  end
end

local function nothing() end

---With nothing to list, it makes no garbage.
---@param owner latch.Input|latch.Controls
---@param zones latch.ZoneSources
---@param filter any a list of devices, or nil
---@param names table<integer, string>? of the actions, by cell, for a Controls
---@return fun(): latch.Event?
function events.each(owner, zones, filter, names)
  local list
  if filter ~= nil then devices.check_list(filter, "filter") end
  for index = 0, math.huge do
    local kind, time, device, id, cell, held, finger, x, y, first, second =
      core.listed(owner, index)
    if not kind then break end
    if not filter or devices.is_among(devices.NAMES[device], filter) then
      local source = sources.numbered(id, zones)
      local event = {
        kind = kind,
        time = time,
        device = devices.NAMES[device],
        source = source and source.name,
        x = x,
        y = y,
        ctrl = held % 2 >= 1,
        shift = held % 4 >= 2,
        alt = held % 8 >= 4,
        gui = held % 16 >= 8,
        action = names and names[cell],
        id = device == devices.NUMBERS.touch and finger or nil,
      }
      if not names then add_details(event, source, first, second) end
      list = list or {}
      list[#list + 1] = event
    end
  end
  if not list then return nothing end
  local position = 0
  return function()
    position = position + 1
    return list[position]
  end
end

return events
