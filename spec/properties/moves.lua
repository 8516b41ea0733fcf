-- What each move of a scenario does to a stage. What it gives is its result.
local moves = { OF_DEVICES = {}, OF_SCRIPT = {} }
local DEVICES, SCRIPT = moves.OF_DEVICES, moves.OF_SCRIPT

local KINDS_OF_PAD = { pad1 = "playstation", pad2 = "nintendo" }

local function without_prefix(name)
  return name:sub(#"pad:" + 1)
end

for _, verb in ipairs { "press", "release", "move" } do
  DEVICES[verb] = function(stage, device, name, ...)
    local plugged = stage.plugged[device]
    if plugged then return plugged[verb](plugged, without_prefix(name), ...) end
    stage.fake[verb](stage.fake, name)
  end
end

for _, verb in ipairs { "gyro", "accelerometer", "battery" } do
  DEVICES[verb] = function(stage, pad, ...)
    stage.plugged[pad][verb](stage.plugged[pad], ...)
  end
end

--- A finger on a pad's touchpad, which with no position lifts.
function DEVICES.stroke(stage, pad, id, x, y)
  if x then return stage.plugged[pad]:finger(id, x, y) end
  stage.plugged[pad]:lift(id)
end

--- The gyro reads the same for long enough that it is taken for a bias.
function DEVICES.rest(stage, pad, bias)
  for _ = 1, 30 do
    stage.plugged[pad]:gyro(bias, bias, 0, 0.1)
  end
end

local FAKES_VERBS = "motion wheel point leave finger lift layout type compose focus resize"
for verb in FAKES_VERBS:gmatch "%a+" do
  DEVICES[verb] = function(stage, ...)
    stage.fake[verb](stage.fake, ...)
  end
end

--- A joystick may be found with a button held, and with its first axis at some position.
function DEVICES.plug(stage, device, held, position)
  local options, model = { serial = device, name = "Fake " .. device }, stage.models[device]
  if model then
    options.vendor, options.product = math.floor(model / 0x10000), model % 0x10000
    options.held, options.axes = { held and without_prefix(held) or nil }, { position or nil }
    stage.plugged[device] = stage.fake:plug_joystick(options)
  else
    options.kind = KINDS_OF_PAD[device]
    stage.plugged[device] = stage.fake:plug(options)
  end
end

function DEVICES.unplug(stage, device)
  stage.plugged[device]:unplug()
  stage.plugged[device] = nil
end

--- More events than any queue or listing holds: the mouse's motion, or with a key its taps.
function DEVICES.flood(stage, count, key)
  for number = 1, count do
    stage.fake:advance(number % 100 == 0 and 0.001 or 0)
    if key then
      stage.fake:tap(key)
    else
      stage.fake:motion(1, number % 3 - 1)
    end
  end
end

function SCRIPT.wait(stage, milliseconds)
  if stage.fake then stage.fake:advance(milliseconds / 1000) end
end

for verb in ("push pop assign bind rebind unbind reset set inject take clear"):gmatch "%a+" do
  SCRIPT[verb] = function(stage, number, ...)
    if verb == "push" or verb == "pop" then stage.pushed[number .. ...] = verb == "push" end
    return stage.players[number][verb](stage.players[number], ...)
  end
end

for verb in ("withhold skip viewport text_input clipboard zones"):gmatch "%S+" do
  SCRIPT[verb] = function(stage, ...)
    return stage.input[verb](stage.input, ...)
  end
end

--- A call of a Controls that may be a mistake. A message is given without its file and line.
function SCRIPT.try(stage, number, verb, ...)
  local results = { pcall(stage.players[number][verb], stage.players[number], ...) }
  if not results[1] then results[2] = results[2]:gsub("^[^:]*:%d+: ", "") end
  return results
end

function SCRIPT.capture(stage, number, options)
  stage.captures[number] = stage.players[number]:capture(options)
end

function SCRIPT.cancel(stage, number)
  if stage.captures[number] then stage.captures[number]:cancel() end
end

function SCRIPT.calibrate(stage, slot, seconds)
  return stage.input.pads[slot]:calibrate(seconds)
end

function SCRIPT.mode(stage, mode)
  return stage.input.mouse:mode(mode)
end

function SCRIPT.seat(stage, verb, ...)
  if verb ~= "update" then return stage.seats[verb](stage.seats, ...) end
  local changes = {}
  for change in stage.seats:update() do
    table.insert(changes, { change.kind, change.seat.number, change.device })
  end
  return changes
end

--- Makes a Controls that holds text input or a capture, and drops it without closing it.
function SCRIPT.abandon(stage, what)
  local scene = stage.input:controls { contexts = { chat = { text = true } } }
  if what == "text" then return scene:push "chat" end
  scene:capture { timeout = math.huge }
end

return moves
