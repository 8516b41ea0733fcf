-- latch turns keyboards, mice, touch screens and gamepads into named actions.
local check = require "latch.base.check"
local core = require "latch.core"
local fake = require "latch.host.fake"
local input = require "latch.host.input"

---@class latch.WindowOptions
---@field title? string
---@field width? integer
---@field height? integer

---@class latch.Options
---@field hz? number steps a second; 60
---@field max_steps? integer the most steps that one frame runs; 8
---@field debounce? number seconds that a key has to stay up for its release to count; 0
---@field background? boolean keeps pads working without focus
---@field mappings? string the path of an SDL controller database
---@field window? latch.WindowOptions a window to open; not for `attach`

---@class latch
local latch = {}

local OPTIONS = {
  hz = 60,
  max_steps = 8,
  debounce = 0,
  background = false,
  mappings = check.NONE,
  window = check.NONE,
}
local WINDOW = { title = "latch", width = 640, height = 360 }
local LARGEST_WINDOW = 16384

---@param given any
---@return table
local function check_options(given)
  if given == latch then core.raise "call latch's own functions with a dot, as in latch.open" end
  local options = check.options(given, "options", OPTIONS)
  check.type(options.background, "background", "boolean")
  if options.mappings ~= nil then check.type(options.mappings, "mappings", "string") end
  if options.window == nil then return options end
  options.window =
    input.check_named(options.window, "window", WINDOW, { "title", "width", "height" })
  check.type(options.window.title, "title", "string")
  check.integer(options.window.width, "width", 1, LARGEST_WINDOW)
  check.integer(options.window.height, "height", 1, LARGEST_WINDOW)
  return options
end

---@param created latch.Input?
---@param message string?
---@return latch.Input?
---@return string?
local function opened(created, message)
  if created then return created end
  return nil, message
end

---An input that owns SDL's event queue.
---@param given? latch.Options
---@return latch.Input? input
---@return string? message
function latch.open(given)
  local options = check_options(given)
  local window = options.window or {}
  return opened(
    input.create(
      core.open,
      options,
      false,
      options.mappings,
      window.title,
      window.width,
      window.height
    )
  )
end

---An input inside a host that owns the window and the queue.
---@param given? latch.Options
---@return latch.Input? input
---@return string? message
function latch.attach(given)
  local options = check_options(given)
  if options.window then core.raise "attach takes no window option: the host owns the window" end
  return opened(input.create(core.open, options, true, options.mappings))
end

---An input with no SDL, and the fake that works its devices and its clock.
---@param given? latch.Options
---@return latch.Input input
---@return latch.Fake fake
function latch.fake(given)
  local options = check_options(given)
  local created = input.create(core.new_input, options) --[[@as latch.Input]]
  return created, fake.create(created, options.window)
end

---An input that plays a recording.
---@param path string
---@return latch.Input? input
---@return string note or why there is no input
function latch.replay(path)
  local created, detail = input.create(core.replay, path)
  return created, detail --[[@as string]]
end

latch.seats = require "latch.player.seats"
latch.motion = require "latch.moves.motion"

check.publish(latch, latch)

latch.version = "1.0.0"

return latch
