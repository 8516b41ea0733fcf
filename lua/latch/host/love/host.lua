-- `attach` in a LÖVE whose SDL latch cannot listen to: LÖVE's own events work a feed.
local check = require "latch.base.check"
local core = require "latch.core"
local feed = require "latch.host.feed"
local files = require "latch.base.files"
local input = require "latch.host.input"
local keyboard = require "latch.host.love.keyboard"
local pads = require "latch.host.love.pads"
local plugs = require "latch.host.love.plugs"
local queue = require "latch.host.love.queue"
local requests = require "latch.host.love.requests"
local sensors = require "latch.host.love.sensors"
local tables = require "latch.base.tables"
local window = require "latch.host.love.window"

---What is kept for one input.
---@class (private) latch.LoveHost
---@field feed latch.Feed
---@field changes latch.LoveChanges
---@field pump integer how many LÖVE has made
---@field with_focus boolean focus came earlier in this batch
---@field background boolean the input wants pads without focus
---@field characters table<integer, integer> by key
---@field units number window units to one of LÖVE's
---@field width integer?
---@field height integer?
---@field pixel_width integer?
---@field pixel_height integer?
---@field scale number? pixels to one of LÖVE's units
---@field fingers table<lightuserdata, integer> latch's ids by LÖVE's
---@field last_finger integer
---@field plugs latch.LovePlug[] in the order in which they came
---@field plug_of table<any, latch.LovePlug> by LÖVE's joystick
---@field wants_joysticks boolean

local love_host = {}

---latch needs these even in a game that has switched them off.
local MODULES = { "event", "joystick", "keyboard", "mouse", "system", "timer" }

---@type table<string, fun(host: latch.LoveHost, ...)>
local HANDLERS = {}
for _, part in ipairs { keyboard, window, plugs } do
  tables.copy(part.HANDLERS, HANDLERS)
end

function HANDLERS.focus(host, focused)
  if focused then
    keyboard.read_layout(host, false)
    requests.renew(host.changes)
  else
    host.fingers = {}
  end
  host.with_focus = focused
  host.feed:focus(focused)
  if focused then keyboard.find_modifiers(host) end
end

function HANDLERS.quit(host)
  host.feed:quit()
end

function HANDLERS.dropped() end

---The open inputs, by what each has changed. A collection takes an input out.
---@type table<latch.LoveChanges, latch.Input>
local inputs = setmetatable({}, { __mode = "v" })
---@type table<latch.LoveChanges, true>
local to_undo = {}

local function host_of(fed)
  return core.state(fed, core.classes.input).love
end

local function look_ahead(batch)
  for place = 1, batch.count do
    local event = batch[place]
    if event[1] == "focus" and not event[2] then keyboard.drop_resets(batch, place) end
    if event[1] == "touchpressed" then window.drop_pen(batch, place) end
    if event[1] == "joystickremoved" then plugs.drop_resets(batch, place) end
  end
  for place = 1, batch.count - 1 do
    if batch[place][1] == "gamepadaxis" then pads.join_axes(batch, place) end
  end
end

---@param batch latch.LoveBatch
local function deliver(batch)
  look_ahead(batch)
  for _, fed in pairs(inputs) do
    local host = host_of(fed)
    window.measure(host, core.submit)
    host.with_focus, host.pump = false, batch.pump
    sensors.time_samples(host, batch)
    for place = 1, batch.count do
      local event = batch[place]
      ---@diagnostic disable-next-line: deprecated
      HANDLERS[event[1]](host, unpack(event, 2, queue.MOST_ARGUMENTS + 1))
    end
  end
end

local function serve_all()
  for changes in pairs(to_undo) do
    if inputs[changes] then
      requests.serve(host_of(inputs[changes]))
    else
      to_undo[changes] = nil
      requests.undo(changes)
    end
  end
end

---The methods of an input that have more to do here.
local METHODS = {}

local function after_serving(...)
  serve_all()
  return ...
end

function METHODS.poll(self)
  local host = host_of(self)
  queue.flush()
  window.measure(host, core.submit)
  requests.serve(host)
  plugs.follow(host)
  return after_serving(core.methods.input.poll(self))
end

function METHODS.clipboard(self, contents)
  local host = host_of(self)
  if contents == nil and window.is_open() then
    host.feed:clipboard(love.system.getClipboardText())
  end
  return after_serving(core.methods.input.clipboard(self, contents))
end

function METHODS.close(self)
  for changes, fed in pairs(inputs) do
    if fed == self then inputs[changes] = nil end
  end
  return after_serving(core.methods.input.close(self))
end

---@param fed latch.Input
---@param background boolean
---@return latch.LoveHost
local function new_host(fed, background)
  return {
    feed = feed.create(fed),
    changes = { text = false, mouse = false, background = false, rumbling = {}, sensing = {} },
    pump = 0,
    with_focus = false,
    background = background,
    characters = {},
    units = 1,
    fingers = {},
    last_finger = 0,
    plugs = {},
    plug_of = {},
    wants_joysticks = false,
  }
end

---What was there before the input is no event. Pads are, as they are on SDL.
local function survey(host)
  window.measure(host, core.submit_found)
  window.find_pointer(host)
  if window.is_open() then
    keyboard.read_layout(host, true)
    keyboard.find_modifiers(host)
    if not love.window.hasFocus() then host.feed:focus(false) end
  end
  core.route(host.feed)
  plugs.find(host)
end

---LÖVE tells only from 11.3 on.
local function own_mapping(line)
  local find = love.joystick.getGamepadMappingString
  return find and find(line:match "[^,]*")
end

---@return string? problem
local function load_mappings(system, path)
  local contents, problem = files.read_mappings(system, path)
  if not contents then return problem end
  local lines, flaw = core.mappings(contents, love.system.getOS(), own_mapping)
  if not lines then return ("cannot read mappings from %s: %s"):format(path, flaw) end
  -- LÖVE raises if SDL takes none of them.
  pcall(love.joystick.loadGamepadMappings, table.concat(lines, "\n"))
end

---@param options table
---@return latch.Input? input
---@return string? message
function love_host.attach(options)
  for _, module in ipairs(MODULES) do
    require("love." .. module)
  end
  local problem = options.mappings and load_mappings(options.files, options.mappings)
  if problem then return nil, problem end
  queue.listen(deliver, serve_all)
  queue.flush()
  local fed = input.create(options.files, core.new_fed_input, options) --[[@as latch.Input]]
  local state, host = core.state(fed, core.classes.input), new_host(fed, options.background)
  state.love = host
  check.publish(state.methods, METHODS)
  survey(host)
  inputs[host.changes], to_undo[host.changes] = fed, true
  return fed
end

return love_host
