-- The ways that a player has to work an action.
local cells = require "latch.player.cells"
local sources = require "latch.source.sources"

local ways = {}

---How messages say "with this family alone".
ways.WITH = {
  keyboard = "from the keyboard",
  pads = "on a pad",
  touch = "by touch",
  joysticks = "on a joystick",
}

---@param chord latch.Binding
---@param test fun(source: latch.Source): any
---@return boolean
function ways.holds_for_all(chord, test)
  for place = 1, #chord.modifiers + 1 do
    if not test(chord.modifiers[place] or chord.trigger) then return false end
  end
  return true
end

---Whether one family has all of a binding. The gyro is a part of a pad.
---@param chord latch.Binding
---@param family string
---@return boolean
function ways.is_in(chord, family)
  return ways.holds_for_all(chord, function(source)
    return (source.family == "gyro" and "pads" or source.family) == family
  end)
end

local STICKY = {}
for _, name in ipairs(sources.MODIFIERS) do
  STICKY["key:" .. name], STICKY["key:l" .. name], STICKY["key:r" .. name] = true, true, true
end

---Whether a source is a modifier key, which every desktop's Sticky Keys can hold for a player.
---@param source latch.Source
---@return boolean
function ways.is_sticky(source)
  return STICKY[source.name] or false
end

---A button's one lane, or the directions of any other action.
---@param action latch.Action
---@return integer first
---@return integer last
function ways.lanes(action)
  return math.min(#action.directions, 1), #action.directions
end

---Every binding of an action, with its lane.
---@param action latch.Action
---@param setup latch.Setup
---@return { chord: latch.Binding, lane: integer }[]
function ways.all(action, setup)
  local found = {}
  for lane = 0, #action.directions do
    for _, chord in ipairs(setup.lanes[lane]) do
      found[#found + 1] = { chord = chord, lane = lane }
    end
  end
  return found
end

---Whether the game gave an action a binding, in any of its lanes.
---@param action latch.Action
---@param chord latch.Binding
---@return boolean
function ways.is_declared(action, chord)
  for lane = 0, #action.directions do
    if cells.place(cells.of(action, action.declared, lane), chord) then return true end
  end
  return false
end

return ways
