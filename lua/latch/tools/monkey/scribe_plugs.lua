-- The scribe's writers for what only pads and joysticks report.
local fake_pad = require "latch.host.fake_pad"
local features = require "latch.device.features"

local PAD_KINDS, STEAM_DECK_LABELS = { [0] = "generic", "xbox", "playstation", "nintendo" }, 7
local WORD = 65536

---@type latch.Writers
local writers = {}

function writers.FEATURES(scribe, event, bits, model)
  scribe.features[event.device] = { bits, model }
end

---A fake gives a new device the lowest free slot, so others have to take those below for a moment.
---@param scribe latch.Scribe
---@param on latch.Subject
---@param options table
local function plug(scribe, on, options)
  local kind, slot = on:match "^(%a+)(%d+)$"
  local call, fillers = kind == "pad" and "plug" or "plug_joystick", {}
  for lower = 1, tonumber(slot) - 1 do
    if not scribe.plugged[kind .. lower] and not scribe.used[on] then
      fillers[#fillers + 1] = scribe:write(kind .. lower, call, { name = "Filler" }).on
    end
  end
  scribe:write(on, call, options)
  scribe.plugged[on], scribe.used[on] = true, true
  for _, filler in ipairs(fillers) do
    scribe:write(filler, "unplug")
  end
end

function writers.CONNECT(scribe, event, maker, _, fingerprint, labels)
  local told = scribe.features[event.device]
  local options = {
    name = scribe:take_pieces(event.device),
    serial = ("%.0f"):format(fingerprint),
    has = told and features.names(told[1]),
  }
  if event.on:find "^pad" then
    options.kind = labels == STEAM_DECK_LABELS and "steamdeck" or PAD_KINDS[maker]
  elseif told and told[2] > 0 then
    options.vendor, options.product = math.floor(told[2] / WORD), math.floor(told[2] % WORD)
  end
  scribe.features[event.device] = nil
  plug(scribe, event.on, options)
end

function writers.DISCONNECT(scribe, event)
  scribe.plugged[event.on] = nil
  scribe:write(event.on, "unplug")
end

function writers.TURN(scribe, event, x, y, z, seconds)
  scribe:write(event.on, "gyro", x, y, z, seconds)
end

function writers.PULL(scribe, event, x, y, z)
  scribe:write(event.on, "accelerometer", x, y, z)
end

function writers.STROKE(scribe, event, x, y, finger, is_down)
  local id = math.floor(finger) + 1
  if is_down == 0 then
    scribe:write(event.on, "lift", id)
  else
    scribe:write(event.on, "finger", id, x, y)
  end
end

function writers.BATTERY(scribe, event, level)
  scribe:write(event.on, "battery", fake_pad.BATTERIES[level])
end

return writers
