-- Draws prompts. A game with art would look up an image by each part's `glyph`; this one has a few
-- shapes, and puts every other label on a key cap.
local graphics = love.graphics

local prompts = {}

local HEIGHT, PADDING, GAP = 18, 5, 3
local CAP, INK = { 0.25, 0.28, 0.36 }, { 0.92, 0.93, 0.96 }

-- Each is a colour and some lines around the centre.
local SHAPES = {
  playstation_south = { { 0.55, 0.7, 1 }, { -4, -4, 4, 4 }, { -4, 4, 4, -4 } },
  playstation_east = { { 1, 0.5, 0.5 } },
  playstation_west = { { 1, 0.6, 0.85 }, { -4, -4, 4, -4, 4, 4, -4, 4, -4, -4 } },
  playstation_north = { { 0.4, 0.9, 0.75 }, { 0, -5, 5, 3, -5, 3, 0, -5 } },
}

local function draw_shape(shape, x, y)
  graphics.push()
  graphics.translate(x + HEIGHT / 2, y + HEIGHT / 2)
  graphics.setColor(CAP)
  graphics.circle("fill", 0, 0, HEIGHT / 2)
  graphics.setColor(shape[1])
  if not shape[2] then graphics.circle("line", 0, 0, 4.5) end
  for place = 2, #shape do
    graphics.line(shape[place])
  end
  graphics.pop()
  return HEIGHT
end

local function draw_cap(part, x, y)
  local width = math.max(graphics.getFont():getWidth(part.label) + 2 * PADDING, HEIGHT)
  graphics.setColor(CAP)
  graphics.rectangle("fill", x, y, width, HEIGHT, part.source:find "^pad:" and HEIGHT / 2 or 3)
  graphics.setColor(INK)
  graphics.printf(part.label, x, y + 2, width, "center")
  return width
end

--- Draws the parts that `glyphs` gave, and gives the x after them.
function prompts.draw(parts, x, y)
  for _, part in ipairs(parts) do
    local shape = SHAPES[part.glyph]
    x = x + GAP + (shape and draw_shape(shape, x, y) or draw_cap(part, x, y))
  end
  return x
end

--- Draws a line of prompts with their actions, for the device that the player is using.
function prompts.draw_help(player, names)
  local x, y = 12, 334
  for _, name in ipairs(names) do
    local parts = player:glyphs(name)
    if parts[1] then
      x = prompts.draw(parts, x, y)
      graphics.setColor(INK)
      graphics.print(name, x + 2, y + 2)
      x = x + graphics.getFont():getWidth(name) + 16
    end
  end
end

return prompts
