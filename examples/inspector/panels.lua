-- The inspector's panels for the devices: what each reports, before any action has a say.
local colour = require "examples.host.palette"

local panels = {}

---@type table<string, latch.ZoneDeclaration>
panels.ZONES = {
  stick = { type = "stick", x = 412, y = 130, width = 48, height = 44, radius = 20 },
  dpad = { type = "dpad", x = 466, y = 130, width = 48, height = 44, radius = 20 },
  drag = { type = "drag", x = 520, y = 130, width = 48, height = 44 },
  button = { type = "button", x = 574, y = 130, width = 48, height = 44 },
}

local STICK_RADIUS, DIAL_RADIUS, MOST_HELD, AXES_IN_ROW, GRID = 22, 18, 5, 8, 12
local HAPTICS =
  { { "rumble", "rumble" }, { "trigger_rumble", "triggers" }, { "trigger_effects", "effects" } }

---@param screen example.Screen
---@param title string
---@param x number
---@param y number
---@param width number
---@param height number
function panels.frame(screen, title, x, y, width, height)
  screen:fill(colour.panel, x, y, width, height)
  screen:text(colour.dim, x + 8, y + 5, title)
end

---The first characters of a text. A device's name need not be UTF-8.
---@param text string
---@param count integer
---@return string
function panels.cut(text, count)
  return text:sub(1, utf8.len(text) and (utf8.offset(text, count + 1) or 0) - 1 or count)
end

---@param is_on any
---@return integer
local function lamp(is_on)
  return is_on and colour.green or colour.faint
end

---The dead zone, the stick's raw position in white, its action's value, and the trigger below it.
---@param screen example.Screen
---@param game example.Inspector
---@param x number
---@param action string
---@param side "left"|"right"
local function draw_stick(screen, game, x, action, side)
  local pad, y = game.input:device(game.pad), 60
  local raw_x, raw_y = pad:raw(side .. "stick")
  local value_x, value_y = game.player:vector(action)
  screen:disc(colour.background, x, y, STICK_RADIUS)
  screen:disc(colour.faint, x, y, STICK_RADIUS * game.player:get(action, "deadzone"))
  screen:disc(colour.green, x + STICK_RADIUS * value_x, y + STICK_RADIUS * value_y, 4)
  screen:disc(colour.text, x + STICK_RADIUS * raw_x, y + STICK_RADIUS * raw_y, 2)
  screen:fill(colour.background, x - STICK_RADIUS, 87, 2 * STICK_RADIUS, 5)
  screen:fill(colour.text, x - STICK_RADIUS, 87, 2 * STICK_RADIUS * pad:raw(side .. "trigger"), 5)
end

---@param screen example.Screen
---@param game example.Inspector
local function draw_pad(screen, game)
  local pad = game.input:device(game.pad)
  local title = ("PAD %s: %s"):format(game.pad:sub(4), pad:name() or "none")
  panels.frame(screen, panels.cut(title, 23), 8, 18, 200, 92)
  draw_stick(screen, game, 38, "move", "left")
  draw_stick(screen, game, 92, "aim", "right")
  for row, haptic in ipairs(HAPTICS) do
    screen:text(lamp(pad:has(haptic[1])), 132, 29 + 14 * row, haptic[2])
  end
  screen:text(colour.dim, 16, 97, "battery: " .. (pad:battery() or "unknown"))
end

---@param screen example.Screen
---@param game example.Inspector
local function draw_held(screen, game)
  panels.frame(screen, "HELD", 214, 18, 184, 92)
  local labels = {}
  for _, label in pairs(game.held) do
    labels[#labels + 1] = label
  end
  table.sort(labels)
  for row = 1, math.min(#labels, MOST_HELD) do
    screen:text(colour.text, 222, 25 + 12 * row, panels.cut(labels[row], 21))
  end
  local x, y = game.input.mouse:position()
  if x then screen:text(colour.dim, 222, 97, ("pointer  %.0f, %.0f"):format(x, y)) end
end

---A needle that has turned to the right by some degrees.
---@param screen example.Screen
---@param x number
---@param degrees number
local function draw_dial(screen, x, degrees)
  local angle, y = math.rad(degrees), 152
  screen:disc(colour.background, x, y, DIAL_RADIUS)
  screen:line(
    colour.green,
    x,
    y,
    x + DIAL_RADIUS * math.sin(angle),
    y - DIAL_RADIUS * math.cos(angle)
  )
end

---@param screen example.Screen
---@param game example.Inspector
local function draw_motion(screen, game)
  local pad, gyro, flick = game.input:device(game.pad), game.totals.gyro, game.totals.flick
  panels.frame(screen, "GYRO   FLICK  TOUCHPAD", 8, 114, 200, 78)
  draw_dial(screen, 34, gyro.x)
  screen:fill(colour.green, 56, 151 + DIAL_RADIUS * math.sin(math.rad(gyro.y)), 4, 2)
  screen:text(colour.text, 16, 179, pad:has "gyro" and ("%.0f°"):format(gyro.x % 360) or "none")
  draw_dial(screen, 90, flick.x)
  screen:text(colour.text, 72, 179, ("%.0f°"):format(flick.x % 360))
  screen:fill(colour.background, 128, 134, 72, 36)
  for _, finger in ipairs(pad:fingers()) do
    screen:disc(colour.green, 128 + 72 * finger.x, 134 + 36 * finger.y, 3)
  end
  screen:text(colour.text, 128, 179, pad:has "touchpad" and #pad:fingers() .. " down" or "none")
end

---Each axis is a bar from its middle. The buttons and hats are among what is held.
---@param screen example.Screen
---@param game example.Inspector
local function draw_joystick(screen, game)
  local joystick = game.input:device(game.joystick)
  local title = ("JOY %s: %s"):format(game.joystick:sub(4), joystick:name() or "none")
  panels.frame(screen, panels.cut(title, 21), 214, 114, 184, 78)
  for place = 0, 2 * AXES_IN_ROW - 1 do
    local x, y = 222 + 88 * math.floor(place / AXES_IN_ROW), 132 + 5 * (place % AXES_IN_ROW)
    local reach = 40 * joystick:raw("axis" .. place + 1)
    screen:fill(colour.background, x, y, 80, 4)
    screen:fill(colour.green, x + 40 + math.min(reach, 0), y, math.abs(reach), 4)
  end
  screen:text(colour.dim, 222, 179, joystick:model() or "")
  screen:text(lamp(joystick:has "forces"), 342, 179, "forces")
end

---A drag zone shows a grid of dots that has moved with its finger.
---@param screen example.Screen
---@param place latch.ZoneDeclaration
---@param total { x: number, y: number }
local function draw_dots(screen, place, total)
  for x = total.x % GRID, place.width - 2, GRID do
    for y = total.y % GRID, place.height - 2, GRID do
      screen:fill(colour.dim, place.x + x, place.y + y, 2, 2)
    end
  end
end

---@param screen example.Screen
---@param game example.Inspector
local function draw_touch(screen, game)
  panels.frame(screen, "TOUCH ZONES", 404, 114, 228, 78)
  for _, name in ipairs { "stick", "dpad", "drag", "button" } do
    local place, zone = panels.ZONES[name], assert(game.input:zone(name))
    screen:fill(colour.background, place.x, place.y, place.width, place.height)
    screen:text(zone.down and colour.green or colour.text, place.x, 179, name)
    if name == "drag" then
      draw_dots(screen, place, game.totals.drag)
    else
      screen:disc(lamp(zone.down), zone.knob_x, zone.knob_y, name == "button" and 16 or 6)
    end
  end
end

---@param screen example.Screen
---@param game example.Inspector
function panels.draw(screen, game)
  draw_pad(screen, game)
  draw_held(screen, game)
  draw_motion(screen, game)
  draw_joystick(screen, game)
  draw_touch(screen, game)
end

return panels
