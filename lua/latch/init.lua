-- latch turns keyboards, mice, touch screens and gamepads into named actions.
require((...):gsub("[./]init$", "") .. ".base.loader").adopt_caller()

local check = require "latch.base.check"
local core = require "latch.core"
local files = require "latch.base.files"
local input = require "latch.host.input"

---@class latch.WindowOptions: latch.Strict
---@field title? string
---@field width? integer
---@field height? integer

---@class latch.Options: latch.Strict
---@field hz? number steps a second; 60
---@field max_steps? integer the most steps that one frame runs; 8
---@field debounce? number seconds that a key has to stay up for its release to count; 0
---@field background? boolean keeps pads working without focus
---@field mappings? string the path of an SDL controller database
---@field files? latch.Files love.filesystem, to take every path there
---@field window? latch.WindowOptions|lightuserdata one to open, or for `attach` the one to hear

---@class latch
local latch = {}

local OPTIONS = {
  hz = 60,
  max_steps = 8,
  debounce = 0,
  background = check.rule(false, check.type, "boolean"),
  mappings = check.rule(check.NONE, check.type, "string"),
  files = check.rule(check.NONE, files.check),
  window = check.NONE,
}
local REPLAY_OPTIONS = { files = OPTIONS.files }
local LARGEST_WINDOW = 16384
local WINDOW = {
  title = check.rule("latch", check.type, "string"),
  width = check.rule(640, check.integer, 1, LARGEST_WINDOW),
  height = check.rule(360, check.integer, 1, LARGEST_WINDOW),
}

---@param given any
---@param is_attached boolean?
---@return table
local function check_options(given, is_attached)
  if given == latch then core.raise "call latch's own functions with a dot, as in latch.open" end
  local options = check.options(given, "options", OPTIONS)
  if options.window ~= nil and not is_attached then
    options.window = check.options(
      options.window,
      "window",
      WINDOW,
      {},
      { "title", "width", "height" }
    )
  end
  return options
end

---@param options table
---@param is_attached boolean
---@return latch.Input?
---@return string?
local function open_platform(options, is_attached)
  local system, path, text, problem = options.files, options.mappings, nil, nil
  if path and system then
    text, problem = files.read_mappings(system, path)
  end
  if problem then return nil, problem end
  local window = not is_attached and options.window or {}
  local title, width, height = window.title, window.width, window.height
  local created, message =
    input.create(system, core.open, options, is_attached, path, title, width, height, text)
  if created then return created end
  return nil, message
end

---An input that owns SDL's event queue.
---@param given? latch.Options
---@return latch.Input? input
---@return string? message
function latch.open(given)
  local options = check_options(given)
  local problem = core.find_platform(true)
  if problem then return nil, problem end
  return open_platform(options, false)
end

---The major version of the LÖVE that this runs in, or nil.
---@return integer?
local function love_version()
  local love = rawget(_G, "love")
  return type(love) == "table" and love._version_major or nil
end

---An input inside a host that owns the window and the queue.
---@param given? latch.Options
---@return latch.Input? input
---@return string? message
function latch.attach(given)
  local options = check_options(given, true)
  if options.window ~= nil and type(options.window) ~= "userdata" then
    core.raise "attach opens no window: its window option is the host's SDL_Window *"
  end
  local version, problem = love_version(), core.find_platform(false)
  local attached
  -- A rock brings an SDL2 of its own, even into the LÖVE that runs on SDL3.
  if version and (problem or version >= 12) then
    attached, problem = require("latch.host.love.host").attach(options)
  elseif not problem then
    attached, problem = open_platform(options, true)
  end
  if not attached then return nil, problem end
  if version then require("latch.host.love.text").choose_at_poll(attached) end
  return attached
end

---An input with no SDL, and the fake that works its devices and its clock.
---@param given? latch.Options
---@return latch.Input input
---@return latch.Fake fake
function latch.fake(given)
  local options = check_options(given)
  local created = input.create(options.files, core.new_input, options) --[[@as latch.Input]]
  return created, require("latch.host.fake").create(created, options.window)
end

---An input with no SDL on the real clock, and the feed through which a host works its devices.
---@param given? latch.Options
---@return latch.Input input
---@return latch.Feed feed
function latch.feed(given)
  local options = check_options(given)
  local created = input.create(options.files, core.new_fed_input, options) --[[@as latch.Input]]
  return created, require("latch.host.feed").create(created, options.window)
end

---An input that plays a recording.
---@param path string
---@param given? { files: latch.Files? }
---@return latch.Input? input
---@return string note or why there is no input
function latch.replay(path, given)
  local system, contents, problem = check.options(given, "options", REPLAY_OPTIONS).files, nil, nil
  if system then
    contents, problem = files.read(system, path)
  end
  if problem then return nil, problem end
  return input.create(system, core.replay, path, contents)
end

---Seats for an input, in the place of any that it had.
---@param for_input latch.Input
---@param given latch.SeatsOptions
---@return latch.Seats
function latch.seats(for_input, given)
  return require "latch.player.seats"(for_input, given)
end

---Compiles a move list.
---@param given latch.MotionOptions
---@return latch.Motion
function latch.motion(given)
  return require "latch.moves.motion"(given)
end

check.publish(latch, latch)

---Plays a game on fakes, and raises with the few lines that make it fail. It has no guard, because
---it runs the game, whose mistakes belong at the game's own lines.
---@param given latch.MonkeyOptions
---@return true
function latch.monkey(given)
  local problem = require "latch.tools.monkey.monkey"(latch, given)
  if problem then error(problem, 2) end
  return true
end

check.publish_on_use(core.methods.controls, "audit", "latch.tools.audit.audit")

latch.version = "1.2.0"

return latch
