-- Seeded layouts, each a list of { x, y, width, height }.
local layouts = {}

local function times(count, make)
  local boxes = {}
  for number = 1, count do
    boxes[#boxes + 1] = make(number - 1)
  end
  return boxes
end

function layouts.scattered(random)
  return times(random:integer(2, 24), function()
    local width, height = random:integer(20, 90), random:integer(15, 50)
    return { random:integer(0, 400), random:integer(0, 300), width, height }
  end)
end

--- With holes, and sizes that do not add up exactly.
function layouts.grid(random)
  local columns, pitch = random:integer(2, 8), random:pick { 40.1, 50 }
  return times(random:integer(4, 48), function(place)
    if place > 1 and random:chance(0.25) then return nil end
    return { place % columns * pitch, math.floor(place / columns) * pitch, 40.1, 40.1 }
  end)
end

--- Rows that are cut into uneven parts, as a form or a keyboard is.
function layouts.rows(random)
  local x, y = 0, 0
  return times(random:integer(3, 30), function()
    local width = random:pick { 40, 40, 90, 140, 290 }
    if x + width > 440 then
      x, y = random:pick { 0, 0, 25 }, y + 36
    end
    x = x + width + 10
    return { x - width - 10, y, width, 28 }
  end)
end

function layouts.ring(random)
  local count, turn = random:integer(3, 16), random:number(0, 1)
  return times(count, function(place)
    local angle = turn + 2 * math.pi * place / count
    return { 200 + 150 * math.cos(angle), 160 + 150 * math.sin(angle), 36, 36 }
  end)
end

--- Boxes on and inside each other, some the same and some with no size.
function layouts.heap(random)
  return times(random:integer(2, 14), function()
    local width, height = 60 * random:integer(0, 4), 50 * random:integer(0, 4)
    return { 60 * random:integer(0, 3), 50 * random:integer(0, 3), width, height }
  end)
end

return layouts
